// Parses times of day, timecode and dates, as people's tables spell them.
#pragma once

#include <stdbool.h>

#define SECONDS_PER_HOUR 3600.0
#define SECONDS_PER_DAY 86400.0

typedef struct {
    double seconds;     // of the day or the hour, less any time zone's offset
    double frames;      // of timecode; otherwise NAN
    bool is_drop_frame; // of timecode
    bool has_date;      // before the time
    bool has_hours;
} ClockTime;

// Parses "[date] [hh:]mm:ss[.fff] [AM] [zone]". After a colon, three digits are thousandths, and
// two digits after the seconds are frames.
bool parse_clock_time(const char *text, ClockTime *time);
double timecode_seconds(ClockTime time, double fps);
// The seconds that a number in the form hhmmss or yyyymmddhhmmss stands for, or else NAN.
double packed_clock_seconds(double packed);
// A cell's number, or its clock's seconds, or else NAN. The seconds ignore any date and only order
// timecode's frames, so they are only good for comparing.
double cell_time_or_nan(const char *text);

typedef enum { DATE_ORDER_YMD, DATE_ORDER_DMY, DATE_ORDER_MDY, DATE_ORDER_COUNT } DateOrder;

// A date's day number in each order of its parts, or NAN where that order gives no date.
typedef struct {
    double days[DATE_ORDER_COUNT];
} AmbiguousDate;

// A date has three numbers with marks between, or six or eight digits, or a month's name.
AmbiguousDate parse_date(const char *text);

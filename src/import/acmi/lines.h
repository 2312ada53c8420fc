// The text of an ACMI file as lines in time order, for read.c.
#pragma once

#include <stdint.h>

#include "base/memory.h"

typedef enum { LINE_OF_DATA, LINE_OF_TIME, LINE_OF_HEADER } AcmiLineKind;

typedef struct {
    AcmiLineKind kind;
    char *text;
    double time; // of its frame
    size_t number;
    size_t run;      // counts the times that the file's clock has started again
    bool is_unended; // it is the file's last, and has no line end
} AcmiLine;

typedef ARRAY(AcmiLine) AcmiLines;

// lines.c

// Lists the lines in the file's order, ending each with a zero. Lines before any frame have the
// time -INFINITY. Messages name `path` and the line.
bool acmi_split_lines(char *text, const char *path, AcmiLines *lines, Report *report);
char *acmi_trim(char *text);
// Takes the text up to the next `separator` that no backslash hides. NULL once there is none.
char *acmi_next_field(char **rest, char separator);
bool acmi_read_number(const char *text, const char *what, double *number, Report *report);
bool acmi_read_id(const char *text, uint64_t *id);
// A copy of a property's value, for free(); or NULL if the line lacks it.
char *acmi_copy_property(const char *line, const char *key);

typedef struct {
    char text[17];
} IdKey;

IdKey acmi_id_key(uint64_t id);

// In the order of the longest form of T.
enum {
    T_LONGITUDE,
    T_LATITUDE,
    T_ALTITUDE,
    T_ROLL,
    T_PITCH,
    T_YAW,
    T_U,
    T_V,
    T_HEADING,
    T_MEMBERS
};

typedef struct {
    double values[T_MEMBERS];
    unsigned given; // a bit for each member that was not left empty
    int fields;
} AcmiTransform;

bool acmi_read_transform(char *text, AcmiTransform *transform, Report *report);

// runs.c: sets each line's run, puts the runs one after another in time, and sorts the lines.
void acmi_order_lines(AcmiLines *lines, const char *path, Report *report);

// last_line.c: whether the last line is a part of a longer one, judged by its object's others.
bool acmi_last_line_is_cut(const AcmiLines *lines);

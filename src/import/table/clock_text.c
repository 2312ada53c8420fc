// Parses the text of clocks and dates.
#include "import/table/clock_text.h"

#include <math.h>
#include <stdlib.h>

#include "import/ascii.h"
#include "import/table/cells.h"

static const char *const month_names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul",
                                          "Aug", "Sep", "Oct", "Nov", "Dec", NULL};
static const char *const weekday_names[] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", NULL};

// ---- Dates

// NAN if there can be no such date. A year of two digits is in this century.
static double day_number(long year, long month, long day) {
    if (month < 1 || month > 12 || day < 1 || day > 31 || year < 0 || year > 9999)
        return NAN;
    GDate first_of_month = {0};
    g_date_set_dmy(&first_of_month, 1, (GDateMonth)month,
                   (GDateYear)(year < 100 ? year + 2000 : year));
    return (double)(g_date_get_julian(&first_of_month) + day);
}

// The month, from 1, whose name starts `text`; or 0.
static long month_at(const char *text) {
    for (long month = 1; month_names[month - 1]; month++) {
        if (starts_with_ignoring_case(text, month_names[month - 1]))
            return month;
    }
    return 0;
}

// Parses a date such as "04-Mar-2024" or "Mon Mar 4 12:30:00 2024". NAN if it names no month.
static double parse_date_with_month_name(const char *text) {
    long month = 0;
    long numbers[2] = {0}; // the day and the year, in either order
    size_t number_count = 0;
    const char *at = text;
    while (*at) {
        if (!g_ascii_isdigit(*at)) {
            if (!month)
                month = month_at(at);
            at++;
            continue;
        }
        char *end;
        const long number = strtol(at, &end, 10);
        at = end;
        if (*at == ':') // it is the time of day
            at += strspn(at, DIGITS ":.");
        else if (number_count < 2)
            numbers[number_count++] = number;
    }
    const bool is_year_first = numbers[0] > 31;
    return is_year_first ? day_number(numbers[0], month, numbers[1])
                         : day_number(numbers[1], month, numbers[0]);
}

AmbiguousDate parse_date(const char *text) {
    enum { MIN_PACKED_DIGITS = 5 }; // six, less a leading zero
    const bool may_name_month = strpbrk(text, "JFMASONDjfmasond");
    const double day = may_name_month ? parse_date_with_month_name(text) : NAN;
    if (!isnan(day))
        return (AmbiguousDate){.days = {day, day, day}};
    char *end;
    long parts[3] = {strtol(text, &end, 10)};
    if (end - text >= MIN_PACKED_DIGITS) {
        const long packed = parts[0];
        parts[0] = packed / 10000;
        parts[1] = packed / 100 % 100;
        parts[2] = packed % 100;
    }
    for (int i = 1; i < 3 && !parts[2] && *end && strchr("-/.", *end); i++)
        parts[i] = strtol(end + 1, &end, 10);
    return (AmbiguousDate){.days = {
                               [DATE_ORDER_YMD] = day_number(parts[0], parts[1], parts[2]),
                               [DATE_ORDER_DMY] = day_number(parts[2], parts[1], parts[0]),
                               [DATE_ORDER_MDY] = day_number(parts[2], parts[0], parts[1]),
                           }};
}

// ---- Clocks

static int two_digit_number(const char *digits) {
    return 10 * (digits[0] - '0') + (digits[1] - '0');
}

// Of +01:00, -0530 or +02; or 0 if there is no zone.
static double zone_offset_seconds(const char *text) {
    text += strspn(text, " UTCGM"); // skips "UTC" or "GMT"
    if ((*text != '+' && *text != '-') || strspn(text + 1, DIGITS) < 2)
        return 0;
    const long hours = two_digit_number(text + 1);
    const char *minutes_text = text[3] == ':' ? text + 4 : text + 3;
    const long minutes = 60 * hours + strtol(minutes_text, NULL, 10) % 60;
    return (*text == '-' ? -60.0 : 60.0) * (double)minutes;
}

static bool starts_with_month_or_weekday(const char *text) {
    char name[4];
    g_strlcpy(name, text, sizeof name);
    return is_any_word(month_names, name) || is_any_word(weekday_names, name);
}

// Each of the next three functions moves `*at` past what it reads.

// Reads up to three numbers with colons between, and returns how many.
static int read_clock_fields(const char **at, double fields[3]) {
    int count = 0;
    while (g_ascii_isdigit(**at)) {
        char *end;
        fields[count++] = (double)strtol(*at, &end, 10);
        *at = end;
        if (*end != ':' || count == 3)
            break;
        const bool has_thousandths_next = count == 2 && strspn(end + 1, DIGITS) > 2;
        if (has_thousandths_next)
            break;
        ++*at;
    }
    return count;
}

static void read_timecode_frames(const char **at, ClockTime *time) {
    const char *separator = *at;
    if ((*separator != ':' && *separator != ';') || strspn(separator + 1, DIGITS) != 2)
        return;
    time->is_drop_frame = *separator == ';';
    time->frames = two_digit_number(separator + 1);
    *at += 3;
}

static double read_fraction(const char **at) {
    const char *digit = *at;
    if (*digit && strchr(".,:", *digit) && g_ascii_isdigit(digit[1]))
        digit++;
    double fraction = 0;
    double place_value = 1;
    for (; g_ascii_isdigit(*digit); digit++) {
        place_value /= 10;
        fraction += place_value * (*digit - '0');
    }
    *at = digit;
    return fraction;
}

bool parse_clock_time(const char *text, ClockTime *time) {
    const char *at = strchr(text, ':');
    if (!at || !(g_ascii_isdigit(*text) || starts_with_month_or_weekday(text)))
        return false;
    while (at > text && g_ascii_isdigit(at[-1]))
        at--;
    *time = (ClockTime){.frames = NAN, .has_date = at > text};
    double fields[3] = {0};
    const int field_count = read_clock_fields(&at, fields);
    if (field_count == 3)
        read_timecode_frames(&at, time);
    const double fraction = read_fraction(&at);
    if (*at == ' ')
        at++;
    const bool is_pm = starts_with_ignoring_case(at, "pm");
    const bool is_12_hour = is_pm || starts_with_ignoring_case(at, "am");
    if (is_12_hour)
        fields[0] = fmod(fields[0], 12) + (is_pm ? 12 : 0);
    time->has_hours = field_count == 3 || time->has_date || is_12_hour;
    time->seconds = time->has_hours ? SECONDS_PER_HOUR * fields[0] + 60 * fields[1] + fields[2]
                                    : 60 * fields[0] + fields[1];
    time->seconds += fraction - zone_offset_seconds(at);
    const bool has_valid_end = !*at || is_12_hour || time->has_date || strchr("ZU+-", *at);
    return field_count > 1 && has_valid_end;
}

// Drop-frame timecode skips a fifteenth of a second's frame numbers, in nine minutes of ten.
double timecode_seconds(ClockTime time, double fps) {
    const double nominal_fps = round(fps);
    const double minutes = floor(time.seconds / 60);
    const double dropped_frames =
        time.is_drop_frame ? round(nominal_fps / 15) * (minutes - floor(minutes / 10)) : 0;
    return (time.seconds * nominal_fps + time.frames - dropped_frames) / fps;
}

double packed_clock_seconds(double packed) {
    const bool has_date = packed > 1970e10 && packed < 2100e10; // yyyymmddhhmmss, in those years
    if (has_date) {
        const long date = (long)(packed / 1e6);
        return SECONDS_PER_DAY * day_number(date / 10000, date / 100 % 100, date % 100) +
               packed_clock_seconds(fmod(packed, 1e6));
    }
    const double hours = floor(packed / 10000);
    const double minutes = fmod(floor(packed / 100), 100);
    const double seconds = fmod(packed, 100);
    const bool is_valid = packed >= 0 && packed < 240000 && minutes < 60 && seconds < 60;
    return is_valid ? SECONDS_PER_HOUR * hours + 60 * minutes + seconds : NAN;
}

double cell_time_or_nan(const char *text) {
    static const double MAX_FPS = 1000; // the real rate is not needed for comparing
    ClockTime time;
    if (!parse_clock_time(text, &time))
        return cell_number_or_nan(text);
    return time.seconds + fmax(time.frames, 0) / MAX_FPS;
}

// Times that are more than one number: clocks, timecode, packed clocks, dates, and seconds with
// their fraction in the next column.
#include <glib.h>
#include <strings.h>

#include "import/table/table.h"

#define MONTHS "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"

static const double HOUR = 3600, DAY = 86400;

typedef struct {
    double seconds;
    double frames; // of timecode; otherwise NAN
    bool drops_frames, has_date, has_hours;
} ClockTime;

// Of +01:00, -0530 or +02, in seconds.
static double zone_offset(const char *text) {
    text += strspn(text, " UTCGM");
    if ((*text != '+' && *text != '-') || strspn(text + 1, DIGITS) < 2)
        return 0;
    long minutes = 600 * (text[1] - '0') + 60 * (text[2] - '0') +
                   strtol(text + 3 + (text[3] == ':'), NULL, 10) % 60;
    return (*text == '-' ? -60.0 : 60.0) * (double)minutes;
}

static bool starts_with_date_name(const char *text) {
    char name[4];
    g_strlcpy(name, text, sizeof name);
    return rank_among(MONTHS "|Mon|Tue|Wed|Thu|Fri|Sat|Sun", name);
}

// [date] [hh:]mm:ss[.fff] [AM] [zone]. After a colon, three digits are thousandths, and two after
// the seconds are frames.
static bool parse_clock(const char *text, ClockTime *time) {
    const char *at = strchr(text, ':');
    if (!at || !(strspn(text, DIGITS) || starts_with_date_name(text)))
        return false;
    while (at > text && strchr(DIGITS, at[-1]))
        at--;
    *time = (ClockTime){.frames = NAN, .has_date = at > text};
    double parts[3] = {0}, fraction = 0, worth = 1;
    int count = 0;
    char *end;
    for (bool goes_on = true; goes_on && strspn(at, DIGITS); at = end + goes_on) {
        parts[count++] = (double)strtol(at, &end, 10);
        goes_on = *end == ':' && count < 3 && (count == 1 || strspn(end + 1, DIGITS) <= 2);
    }
    if (count == 3 && (*at == ':' || *at == ';') && strspn(at + 1, DIGITS) == 2) {
        time->drops_frames = *at == ';';
        time->frames = 10 * (at[1] - '0') + (at[2] - '0');
        at += 3;
    }
    for (at += *at && strchr(".,:", *at) && strspn(at + 1, DIGITS); *at >= '0' && *at <= '9'; at++)
        fraction += (worth /= 10) * (*at - '0');
    at += *at == ' ';
    const bool is_of_12 = strncasecmp(at, "am", 2) == 0 || strncasecmp(at, "pm", 2) == 0;
    if (is_of_12)
        parts[0] = fmod(parts[0], 12) + (*at == 'p' || *at == 'P' ? 12 : 0);
    time->has_hours = count == 3 || time->has_date || is_of_12;
    time->seconds =
        time->has_hours ? HOUR * parts[0] + 60 * parts[1] + parts[2] : 60 * parts[0] + parts[1];
    time->seconds += fraction - zone_offset(at);
    return count > 1 && (!*at || is_of_12 || time->has_date || strchr("ZU+-", *at));
}

double cell_time(const char *text) {
    ClockTime time;
    return parse_clock(text, &time) ? time.seconds + fmax(time.frames, 0) / 1000
                                    : cell_any_number(text);
}

static double day_number(long year, long month, long day) {
    if (month < 1 || month > 12 || day < 1 || day > 31 || year < 0 || year > 9999)
        return NAN;
    GDate date = {0};
    g_date_set_dmy(&date, 1, (GDateMonth)month, (GDateYear)(year < 100 ? year + 2000 : year));
    return (double)(g_date_get_julian(&date) + day);
}

// As in "04-Mar-2024" or "Mon Mar 4 12:30:00 2024". NAN if it names no month.
static double day_with_month_name(const char *text) {
    long month = 0, numbers[2] = {0}, count = 0;
    for (const char *at = text; *at;) {
        char *end = (char *)at + 1, name[4];
        g_strlcpy(name, at, sizeof name);
        if (g_ascii_isdigit(*at)) {
            const long number = strtol(at, &end, 10);
            if (*end == ':')
                end += strspn(end, DIGITS ":.");
            else if (count < 2)
                numbers[count++] = number;
        } else if (!month && g_ascii_isalpha(*at)) {
            name[0] = g_ascii_toupper(name[0]);
            name[1] = g_ascii_tolower(name[1]);
            name[2] = name[1] ? g_ascii_tolower(name[2]) : '\0';
            month = 1 + rt_word_list_find(MONTHS, name);
        }
        at = end;
    }
    const bool is_year_first = numbers[0] > 31;
    return day_number(numbers[!is_year_first], month, numbers[is_year_first]);
}

// Three numbers with any marks between, or packed into six or eight digits; or with a month's name.
static TableDate parse_date(const char *text) {
    const double named = strpbrk(text, "JFMASONDjfmasond") ? day_with_month_name(text) : NAN;
    if (!isnan(named))
        return (TableDate){{named, named, named}};
    char *end;
    long parts[3] = {strtol(text, &end, 10)};
    if (end - text >= 5) {
        const long packed = parts[0];
        parts[0] = packed / 10000;
        parts[1] = packed / 100 % 100;
        parts[2] = packed % 100;
    }
    for (int i = 1; i < 3 && !parts[2] && *end && strchr("-/.", *end); i++)
        parts[i] = strtol(end + 1, &end, 10);
    return (TableDate){{day_number(parts[0], parts[1], parts[2]),
                        day_number(parts[2], parts[1], parts[0]),
                        day_number(parts[2], parts[0], parts[1])}};
}

// Only the days from the first date matter, so the order of a date's parts is the one that makes
// those fewest. NAN if it is no date.
static double days_from_first(Table *table, const char *text) {
    TableClock *clock = &table->clock;
    const TableDate date = parse_date(text);
    if (!clock->has_date)
        clock->first_date = date;
    double fewest = NAN, most = 0;
    for (size_t order = 0; order < COUNT_OF(date.days); order++) {
        const double days = date.days[order] - clock->first_date.days[order];
        fewest = fabs(days) < fabs(fewest) || isnan(fewest) ? days : fewest;
        most = fmax(most, fabs(days));
    }
    clock->has_date |= !isnan(fewest);
    if (fabs(fewest) > 1 && most > fabs(fewest) && !clock->has_warned_of_date) {
        table_warn(table,
                   "the date in \"%.40s\" was taken to be %g days after the first; write dates as "
                   "2024-01-31 to settle it",
                   text, fewest);
        clock->has_warned_of_date = true;
    }
    return fewest;
}

// Drop-frame timecode skips a fifteenth of a second's numbers in nine minutes of ten.
static double timecode_seconds(ClockTime time, double rate) {
    const double nominal = round(rate), minutes = floor(time.seconds / 60);
    const double dropped =
        time.drops_frames ? round(nominal / 15) * (minutes - floor(minutes / 10)) : 0;
    return (time.seconds * nominal + time.frames - dropped) / rate;
}

// Of hhmmss or yyyymmddhhmmss; NAN if it cannot be that.
static double unpack_clock(double packed) {
    if (packed > 1970e10 && packed < 2100e10) {
        const long date = (long)(packed / 1e6);
        return DAY * day_number(date / 10000, date / 100 % 100, date % 100) +
               unpack_clock(fmod(packed, 1e6));
    }
    const double seconds = fmod(packed, 100), minutes = fmod(floor(packed / 100), 100);
    const bool is_valid = packed >= 0 && packed < 240000 && minutes < 60 && seconds < 60;
    return is_valid ? HOUR * floor(packed / 10000) + 60 * minutes + seconds : NAN;
}

bool table_read_clock(Table *table, const CsvRow *row, double number, double *seconds) {
    TableClock *clock = &table->clock;
    const char *text = row_cell(row, clock->time->cell);
    ClockTime time = {.seconds = number, .frames = NAN, .has_hours = true};
    const bool is_packed = table->mapping.time_unit == TIME_HHMMSS, is_clock = isnan(number);
    if (is_clock ? !parse_clock(text, &time)
                 : is_packed && isnan(time.seconds = unpack_clock(number)))
        return false;
    clock->is_clock |= is_clock;
    if (!time.has_hours && (table->mapping.time_unit == TIME_MINUTES ||
                            (clock->date && !table->mapping.time_unit && !strpbrk(text, ".,"))))
        time = (ClockTime){.seconds = 60 * time.seconds, .frames = NAN, .has_hours = true};
    *seconds = isnan(time.frames) ? time.seconds : timecode_seconds(time, table->mapping.rate);
    if (clock->fraction)
        *seconds += fmax(cell_any_number(row_cell(row, clock->fraction->cell)), 0) *
                    clock->fraction->unit->size;
    if (!is_clock && !is_packed)
        return true;
    const char *date = time.has_date ? text : clock->date ? row_cell(row, clock->date->cell) : "";
    const double days = *date && time.has_hours ? days_from_first(table, date) : NAN;
    clock->period = !isnan(days) ? 0 : time.has_hours ? DAY : HOUR;
    *seconds += isnan(days) ? 0 : DAY * days;
    return !isnan(*seconds);
}

// A column holds the time's fraction if a small unit is all that its title says, or if it has the
// time's title with that unit: "stamp.sec", "stamp.nanosec".
static bool is_fraction(const Table *table, const TableColumn *time, const TableColumn *column) {
    if (!column->unit || column->unit->kind != UNIT_TIME || column->unit->size >= 1 ||
        !(unit_named(column->key) || same_letters(column->key, time->key)))
        return false;
    EACH (row, table->data) {
        if (fmod(cell_time(row_cell(row, time->cell)), 1) > 0 ||
            cell_any_number(row_cell(row, column->cell)) * column->unit->size >= 1)
            return false;
    }
    return time->unit ? time->unit->choice == TIME_S : !column_counts_ticks(time);
}

TableColumn *table_find_fraction(const Table *table, const TableColumn *time) {
    EACH (column, table->columns) {
        if (labs(column - time) == 1 && is_fraction(table, time, column))
            return column;
    }
    return NULL;
}

// A count of seconds would not leap from 59 to the next hundred, nor start with a zero.
static bool looks_packed(const Table *table) {
    bool has_evidence = false;
    double previous = NAN;
    EACH (row, table->data) {
        const char *text = row_cell(row, table->clock.time->cell);
        const double packed = cell_any_number(text);
        const size_t digits = strspn(text, DIGITS);
        if (isnan(packed))
            continue;
        if (isnan(unpack_clock(packed)) ||
            (isnan(previous) && digits != 5 && digits != 6 && digits != 14))
            return false;
        const double step = fmod(unpack_clock(packed) - unpack_clock(previous) + DAY, DAY);
        has_evidence |= digits == 14 || (digits == 6 && *text == '0') ||
                        (step < 30 && fabs(packed - previous) > 40);
        previous = packed;
    }
    return has_evidence;
}

// Timecode shows its rate by the highest frame before a new second.
static bool settle_timecode(Table *table) {
    ClockTime time = {0};
    double highest = -1, first = NAN, last = NAN;
    EACH (row, table->data) {
        if (!parse_clock(row_cell(row, table->clock.time->cell), &time))
            continue;
        table->clock.is_clock = true;
        highest = fmax(highest, floor(time.frames));
        first = isnan(first) ? time.seconds : first;
        last = time.seconds;
    }
    table->clock.is_timecode = highest >= 0;
    if (table->mapping.rate > 0 && highest >= round(table->mapping.rate))
        return rt_fail(table->report,
                       "the timecode counts to frame %g, so --rate must be over that", highest);
    if (highest < 0 || table->mapping.rate > 0)
        return true;
    if (first == last)
        return rt_fail(table->report, "the time is timecode, at a rate that is not written; give "
                                      "--rate with the frames in a second");
    static const double rates[] = {24, 25, 30, 48, 50, 60, 72, 90, 100};
    const double *rate = rates;
    while (*rate <= highest)
        rate++;
    table->mapping.rate = time.drops_frames ? *rate / 1.001 : *rate;
    table_warn(table,
               "the time is timecode, which counts to frame %g; it was taken to be %.4g frames a "
               "second. --rate settles it",
               highest, table->mapping.rate);
    return true;
}

// With no date, 12:30 may be a time of day. A stopwatch would start near zero, or pass 23.
static void warn_if_time_of_day(const Table *table) {
    ClockTime time;
    EACH (row, table->data) {
        const char *text = row_cell(row, table->clock.time->cell);
        if (!parse_clock(text, &time) || time.has_hours || strpbrk(text, ".,") ||
            time.seconds >= 24 * 60 || (row == table->data.items && time.seconds < 60))
            return;
    }
    table_warn(table,
               "\"%s\" was taken to be minutes and seconds. --time-unit s settles it, or min for "
               "hours and minutes",
               table->clock.time->title);
}

bool table_settle_clock(Table *table) {
    TableClock *clock = &table->clock;
    ImportMapping *mapping = &table->mapping;
    if (!clock->time)
        return true;
    clock->fraction = table_find_fraction(table, clock->time);
    EACH (column, table->columns) {
        if (column != clock->time && mentions(column->key, "date") &&
            !mentions(column->key, "update") &&
            (!clock->date || labs(column - clock->time) < labs(clock->date - clock->time)))
            clock->date = column;
    }
    if (!mapping->time_unit && !(table->given->rate > 0) && looks_packed(table)) {
        mapping->time_unit = TIME_HHMMSS;
        table_warn(table,
                   "\"%s\" has no unit; it was taken to be hours, minutes and seconds, as hhmmss. "
                   "--time-unit settles it",
                   clock->time->title);
    }
    if (table->data.count && !mapping->time_unit && !clock->date)
        warn_if_time_of_day(table);
    return settle_timecode(table);
}

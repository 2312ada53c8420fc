// Reads a table's time where it is more than one number: a clock (12:30:05), timecode
// (12:30:05:24), a packed clock (123005), a date in another column, or seconds with their fraction
// in the next column.
#include "import/table/table.h"

// ---- One row's time

// Only the days since the first date matter, so the order of a date's parts is taken to be the one
// that makes those fewest. NAN if the text is no date.
static double days_since_first_date(Table *table, const char *text) {
    TableClock *clock = &table->clock;
    const AmbiguousDate date = parse_date(text);
    if (!clock->has_first_date)
        clock->first_date = date;
    double nearest = NAN;
    double max_magnitude = 0;
    for (DateOrder order = 0; order < DATE_ORDER_COUNT; order++) {
        const double days = date.days[order] - clock->first_date.days[order];
        if (isnan(nearest) || fabs(days) < fabs(nearest))
            nearest = days;
        max_magnitude = fmax(max_magnitude, fabs(days));
    }
    clock->has_first_date |= !isnan(nearest);
    const bool is_doubtful = fabs(nearest) > 1 && max_magnitude > fabs(nearest);
    if (is_doubtful && !clock->has_warned_of_date) {
        table_warn(table,
                   "the date in \"%.40s\" was taken to be %g days after the first; write dates as "
                   "2024-01-31 to settle it",
                   text, nearest);
        clock->has_warned_of_date = true;
    }
    return nearest;
}

// Whether a clock with two fields is hh:mm, and not mm:ss.
static bool is_hours_and_minutes(const Table *table, const char *text) {
    const TimeUnit unit = table->mapping.time_unit;
    return unit == TIME_MINUTES ||
           (unit == TIME_AUTO && table->clock.date_column && !strpbrk(text, ".,"));
}

// The days since the first date, by the row's time cell or its date cell; or NAN if it has no date.
static double row_days(Table *table, const CsvRow *row, const ClockTime *time) {
    const TableClock *clock = &table->clock;
    const TableColumn *column = time->has_date ? clock->time_column : clock->date_column;
    const char *text = column ? row_cell(row, column->cell) : "";
    return *text && time->has_hours ? days_since_first_date(table, text) : NAN;
}

bool table_read_time(Table *table, const CsvRow *row, double number, double *time) {
    TableClock *clock = &table->clock;
    const char *text = row_cell(row, clock->time_column->cell);
    const bool is_clock_cell = isnan(number);
    const bool is_packed = table->mapping.time_unit == TIME_HHMMSS;
    ClockTime parsed = {.seconds = number, .frames = NAN, .has_hours = true};
    if (is_clock_cell) {
        if (!parse_clock_time(text, &parsed))
            return false;
        clock->has_clock_cells = true;
    } else if (is_packed) {
        parsed.seconds = packed_clock_seconds(number);
        if (isnan(parsed.seconds))
            return false;
    }
    if (!parsed.has_hours && is_hours_and_minutes(table, text))
        parsed = (ClockTime){.seconds = 60 * parsed.seconds, .frames = NAN, .has_hours = true};
    *time = isnan(parsed.frames) ? parsed.seconds : timecode_seconds(parsed, table->mapping.rate);
    if (clock->fraction_column) {
        const double fraction = cell_number_or_nan(row_cell(row, clock->fraction_column->cell));
        *time += fmax(fraction, 0) * clock->fraction_column->unit->size;
    }
    if (!is_clock_cell && !is_packed)
        return true;

    const double days = row_days(table, row, &parsed);
    if (isnan(days)) {
        clock->period_seconds = parsed.has_hours ? SECONDS_PER_DAY : SECONDS_PER_HOUR;
    } else {
        clock->period_seconds = 0;
        *time += SECONDS_PER_DAY * days;
    }
    return !isnan(*time);
}

// ---- Working out the clock from the first rows

// A column holds the time's fraction if a small unit is all that its title says, or if it has the
// time's title with that unit: "stamp.sec", "stamp.nanosec".
static bool is_fraction_column(const Table *table, const TableColumn *time_column,
                               const TableColumn *column) {
    const Unit *unit = column->unit;
    const bool has_small_unit = unit && unit->kind == UNIT_TIME && unit->size < 1;
    if (!has_small_unit ||
        !(unit_named(column->key) || same_letters(column->key, time_column->key)))
        return false;
    EACH (row, table->first_data_rows) {
        const double seconds = cell_time_or_nan(row_cell(row, time_column->cell));
        const double fraction = cell_number_or_nan(row_cell(row, column->cell)) * unit->size;
        if (fmod(seconds, 1) > 0 || fraction >= 1)
            return false;
    }
    return time_column->unit ? time_column->unit->choice == TIME_S
                             : !column_counts_ticks(time_column);
}

TableColumn *table_find_fraction_column(const Table *table, const TableColumn *time_column) {
    EACH (column, table->columns) {
        if (llabs(column - time_column) == 1 && is_fraction_column(table, time_column, column))
            return column;
    }
    return NULL;
}

// The column nearest to the time whose title mentions a date, or NULL.
static TableColumn *find_date_column(const Table *table) {
    const TableColumn *time_column = table->clock.time_column;
    TableColumn *nearest = NULL;
    EACH (column, table->columns) {
        const bool is_date = strstr(column->key, "date") && !strstr(column->key, "update");
        if (is_date && column != time_column &&
            (!nearest || llabs(column - time_column) < llabs(nearest - time_column)))
            nearest = column;
    }
    return nearest;
}

// A count of seconds would not leap from 59 to the next hundred, nor start with a zero.
static bool looks_like_packed_clock(const Table *table) {
    enum { TIME_DIGITS = 6, DATE_AND_TIME_DIGITS = 14 };
    static const double MAX_STEP_SECONDS = 30, MIN_LEAP = 40;
    bool has_evidence = false;
    double previous = NAN;
    EACH (row, table->first_data_rows) {
        const char *text = row_cell(row, table->clock.time_column->cell);
        const double packed = cell_number_or_nan(text);
        if (isnan(packed))
            continue;
        const size_t digits = strspn(text, DIGITS);
        const bool has_clock_length =
            digits == TIME_DIGITS - 1 || digits == TIME_DIGITS || digits == DATE_AND_TIME_DIGITS;
        const double seconds = packed_clock_seconds(packed);
        if (isnan(seconds) || (isnan(previous) && !has_clock_length))
            return false;
        const double step_seconds =
            fmod(seconds - packed_clock_seconds(previous) + SECONDS_PER_DAY, SECONDS_PER_DAY);
        const bool leaps = step_seconds < MAX_STEP_SECONDS && fabs(packed - previous) > MIN_LEAP;
        has_evidence |=
            leaps || digits == DATE_AND_TIME_DIGITS || (digits == TIME_DIGITS && *text == '0');
        previous = packed;
    }
    return has_evidence;
}

// The lowest usual rate that has a frame with this number. The number is at most 99, so there is
// one.
static double guess_timecode_fps(double max_frame, bool is_drop_frame) {
    static const double rates[] = {24, 25, 30, 48, 50, 60, 72, 90, 100};
    size_t index = 0;
    while (rates[index] <= max_frame)
        index++;
    return is_drop_frame ? rates[index] / 1.001 : rates[index];
}

// Timecode shows its rate by the highest frame number before a new second.
static bool resolve_timecode(Table *table) {
    ClockTime time = {0};
    double max_frame = -1;
    double first_seconds = NAN;
    double last_seconds = NAN;
    EACH (row, table->first_data_rows) {
        if (!parse_clock_time(row_cell(row, table->clock.time_column->cell), &time))
            continue;
        table->clock.has_clock_cells = true;
        max_frame = fmax(max_frame, time.frames);
        if (isnan(first_seconds))
            first_seconds = time.seconds;
        last_seconds = time.seconds;
    }
    table->clock.is_timecode = max_frame >= 0;
    if (!table->clock.is_timecode)
        return true;
    if (table->mapping.rate > 0)
        return max_frame < round(table->mapping.rate) ||
               rt_fail(table->report,
                       "the timecode counts to frame %g, so --rate must be over that", max_frame);
    if (first_seconds == last_seconds)
        return rt_fail(table->report, "the time is timecode, at a rate that is not written; give "
                                      "--rate with the frames in a second");
    table->mapping.rate = guess_timecode_fps(max_frame, time.is_drop_frame);
    table_warn(table,
               "the time is timecode, which counts to frame %g; it was taken to be %.4g frames a "
               "second. --rate settles it",
               max_frame, table->mapping.rate);
    return true;
}

// With no date, 12:30 may be a time of day. A stopwatch would start near zero, or pass 23.
static bool may_be_time_of_day(const Table *table) {
    EACH (row, table->first_data_rows) {
        const char *text = row_cell(row, table->clock.time_column->cell);
        ClockTime time;
        if (!parse_clock_time(text, &time) || time.has_hours || strpbrk(text, ".,"))
            return false;
        const bool starts_near_zero = row == table->first_data_rows.items && time.seconds < 60;
        if (starts_near_zero || time.seconds >= 24 * 60)
            return false;
    }
    return table->first_data_rows.count > 0;
}

bool table_resolve_clock(Table *table) {
    TableClock *clock = &table->clock;
    ImportMapping *mapping = &table->mapping;
    if (!clock->time_column)
        return true;
    clock->fraction_column = table_find_fraction_column(table, clock->time_column);
    clock->date_column = find_date_column(table);
    if (!mapping->time_unit && !(table->user_mapping->rate > 0) && looks_like_packed_clock(table)) {
        mapping->time_unit = TIME_HHMMSS;
        table_warn(table,
                   "\"%s\" has no unit; it was taken to be hours, minutes and seconds, as hhmmss. "
                   "--time-unit settles it",
                   clock->time_column->title);
    }
    if (!mapping->time_unit && !clock->date_column && may_be_time_of_day(table))
        table_warn(table,
                   "\"%s\" was taken to be minutes and seconds. --time-unit s settles it, or min "
                   "for hours and minutes",
                   clock->time_column->title);
    return resolve_timecode(table);
}

// Reads a table's rows into samples, which are still in the table's own units and axes.
#include "base/encoding.h"
#include "import/ascii.h"
#include "import/table/table.h"

enum { MAX_TRACKS = 1 << 18 };

// The rows of one name or id are a series, and each series keeps its own time.
typedef struct {
    size_t row_count;
    double last_time;
    double last_step;
    double restart_offset; // added to its times once its clock has started again
    double wrap_offset;    // added for each midnight, or each hour of a clock that has no hours
} RowSeries;

typedef struct {
    Table *table;
    const CsvRow *row; // the current one
    ARRAY(RowSeries) series;
    NameMap series_by_key;        // by name or id
    double first_time, last_time; // of the rows of any series
    bool has_failed;
} RowReader;

static const char *current_cell(const RowReader *reader, const TableColumn *column) {
    return row_cell(reader->row, column->cell);
}

// Adds the current line, and the column unless that is NULL, to the recorded failure.
static bool fail_in_cell(const RowReader *reader, const TableColumn *column) {
    Report *report = reader->table->report;
    const size_t line = reader->row->line;
    if (!column)
        return rt_fail_in(report, "line %zu", line);
    if (!*column->title)
        return rt_fail_in(report, "line %zu, column %zu", line, column->cell + 1);
    return rt_fail_in(report, "line %zu, column %zu (\"%s\")", line, column->cell + 1,
                      column->title);
}

// ---- Numbers

// The used columns of the first rows vote. If none of their numbers tells, read_number decides
// later.
static DecimalMark vote_on_decimal_mark(const Table *table) {
    size_t votes[DECIMAL_COMMA + 1] = {0};
    EACH (column, table->columns) {
        if (!column->is_used || column->component_count)
            continue;
        EACH (row, table->first_data_rows) {
            char buffer[CELL_TEXT_SIZE];
            votes[cell_decimal_mark(column_text(column, row, buffer))]++;
        }
    }
    if (votes[DECIMAL_COMMA] > votes[DECIMAL_POINT])
        return DECIMAL_COMMA;
    return votes[DECIMAL_POINT] ? DECIMAL_POINT : DECIMAL_AUTO;
}

// For a number that could have either mark, the delimiter may tell. Semicolons are there to free
// the comma for decimals, and with any other delimiter a point is decimal.
static DecimalMark infer_decimal_mark(const Table *table, const char *text) {
    const DecimalMark mark = cell_decimal_mark(text);
    if (mark != DECIMAL_AUTO)
        return mark;
    const bool has_semicolons = table->file.delimiter == ';';
    if (strchr(text, ','))
        return has_semicolons ? DECIMAL_COMMA : DECIMAL_AUTO;
    return has_semicolons ? DECIMAL_AUTO : DECIMAL_POINT;
}

// `value` is left alone unless the cell is a number.
static CellKind read_number(const RowReader *reader, const TableColumn *column, double *value) {
    ImportMapping *mapping = &reader->table->mapping;
    char buffer[CELL_TEXT_SIZE];
    const char *text = column_text(column, reader->row, buffer);
    DecimalMark mark = mapping->decimal;
    // A vector is an engine's own text, whatever the locale of the rest, and never groups digits.
    if (column->component_count)
        mark = strchr(text, ',') ? DECIMAL_COMMA : DECIMAL_POINT;
    double number;
    CellKind kind = cell_parse_number(text, mark, &number);
    if (kind == CELL_TEXT && !mapping->decimal && !isnan(cell_number_or_nan(text))) {
        mapping->decimal = infer_decimal_mark(reader->table, text);
        kind = cell_parse_number(text, mapping->decimal, &number);
    }
    if (kind != CELL_NUMBER)
        return kind;
    number *= column->scale;
    const Unit *unit =
        column->has_unit_in_cells ? cell_parse_unit(current_cell(reader, column), buffer) : NULL;
    if (unit && unit != column->unit) {
        if (unit->kind != column->unit->kind)
            return CELL_TEXT;
        number *= unit->size / column->unit->size;
    }
    *value = number;
    return CELL_NUMBER;
}

static bool fail_on_number(const RowReader *reader, const TableColumn *column) {
    const Table *table = reader->table;
    const char *text = current_cell(reader, column);
    if (column->component_count || isnan(cell_number_or_nan(text)))
        rt_fail(table->report, "expected %s, not \"%.40s\"",
                column->component_count ? "a vector like those above" : "a number", text);
    else if (column == table->clock.time_column && table->mapping.time_unit == TIME_HHMMSS)
        rt_fail(table->report, "\"%.40s\" is not hhmmss; if it is seconds, give --time-unit s",
                text);
    else if (!table->mapping.decimal)
        rt_fail(table->report,
                "\"%.40s\" may be a fraction, or over a thousand; give --decimal point or "
                "--decimal comma",
                text);
    else
        rt_fail(table->report, "\"%.40s\" has another decimal mark than the rest; mend it", text);
    return fail_in_cell(reader, column);
}

// Reads a longitude or a latitude.
static CellKind read_coordinate(const RowReader *reader, const TableColumn *column,
                                double *degrees) {
    CellKind kind = read_number(reader, column, degrees);
    // The S of 33.5S, and the first mark of 33° 30', may have been taken for a unit.
    const bool may_have_marks = kind == CELL_TEXT || column->has_unit_in_cells;
    if (may_have_marks && !column->component_count &&
        cell_parse_coordinate(current_cell(reader, column), degrees)) {
        *degrees *= column->scale;
        kind = CELL_NUMBER;
    }
    const char *hemisphere = column->hemisphere ? current_cell(reader, column->hemisphere) : "";
    if (kind == CELL_NUMBER && *hemisphere && strchr("SWsw", *hemisphere))
        *degrees = -fabs(*degrees);
    return kind;
}

// ---- Series

// `series_name` may be empty. The result is for free().
static char *entity_name(const Table *table, const char *series_name, const PoseGroup *group) {
    const bool has_owner = is_valid_name(group->owner);
    if (!*series_name)
        return rt_copy_text(has_owner ? group->owner : "subject");
    if (has_owner && table->groups.count > 1)
        return rt_format("%s %s", series_name, group->owner);
    return rt_copy_text(series_name);
}

// Adds a series with its entities and inputs. `name_column` may be NULL.
static bool add_series(RowReader *reader, const char *key, const TableColumn *name_column) {
    Table *table = reader->table;
    const char *name = name_column ? current_cell(reader, name_column) : "";
    if (*name && !is_valid_name(name)) {
        rt_fail_not_utf8(name, strlen(name), table->report);
        return fail_in_cell(reader, name_column);
    }
    const size_t tracks_per_series = table->groups.count + table->input_columns.count;
    if ((reader->series.count + 1) * tracks_per_series > MAX_TRACKS) {
        rt_fail(table->report, "there are too many names; the limit is %d, with their inputs",
                MAX_TRACKS);
        return fail_in_cell(reader, name_column);
    }
    EACH (group, table->groups) {
        const size_t width = SAMPLE_ROTATION + (size_t)role_width(group->rotation_role);
        TableEntity entity = {.name = entity_name(table, name, group),
                              .group = group,
                              .samples = spool_pool_add(&table->spool_pool, width),
                              .stand_in = NO_CHOICE};
        quat_store(QUAT_IDENTITY, entity.last_sample + SAMPLE_ROTATION);
        PUSH(table->entities, entity);
    }
    for (size_t i = 0; i < table->input_columns.count; i++)
        PUSH(table->inputs,
             (TableInput){.samples = spool_pool_add(&table->spool_pool, INPUT_SAMPLE_WIDTH),
                          .last_value = NAN});
    rt_name_map_set(&reader->series_by_key, key, (int)reader->series.count);
    PUSH(reader->series, (RowSeries){.last_time = -INFINITY});
    return true;
}

// The index of the current row's series, or -1 on failure.
static int find_or_add_series(RowReader *reader) {
    const TableColumn *name_column = reader->table->name_column;
    const TableColumn *id_column = reader->table->id_column;
    if (!name_column && !id_column && reader->series.count)
        return 0;
    const char *name = name_column ? current_cell(reader, name_column) : "";
    const char *id = id_column ? current_cell(reader, id_column) : "";
    // Players may share a name, and bots share the id 0.
    const bool is_bot = *name && strcmp(id, "0") == 0;
    const char *key = *id && !is_bot ? id : name;
    const int index = rt_name_map_find(&reader->series_by_key, key);
    if (index >= 0)
        return index;
    if (!add_series(reader, key, *name || !id_column ? name_column : id_column))
        return -1;
    return (int)reader->series.count - 1;
}

// ---- Times

// Notices when a clock wraps round, as at midnight. Each series wraps by itself, since the table
// may list one after another. A new series starts near the table's first row or near the row
// before, whichever is closer.
static void update_wrap_offset(const RowReader *reader, RowSeries *series, double time) {
    static const double MIN_WRAP_PERIODS = 0.9, MAX_START_PERIODS = 0.1;
    const double period = reader->table->clock.period_seconds;
    if (series->row_count) {
        const double unwrapped = time + series->wrap_offset + series->restart_offset;
        if (unwrapped < series->last_time - MIN_WRAP_PERIODS * period)
            series->wrap_offset += period;
    } else if (reader->table->row_count) {
        const double from_first = fabs(remainder(reader->first_time - time, period));
        const double from_last = fabs(remainder(reader->last_time - time, period));
        const double nearest = from_first <= from_last ? reader->first_time : reader->last_time;
        if (fmin(from_first, from_last) < MAX_START_PERIODS * period)
            series->wrap_offset = period * round((nearest - time) / period);
    }
}

static double unwrap_time(RowReader *reader, RowSeries *series, double time) {
    const double period = reader->table->clock.period_seconds;
    if (period > 0 && time < period)
        update_wrap_offset(reader, series, time);
    reader->last_time = time + series->wrap_offset;
    if (!reader->table->row_count)
        reader->first_time = reader->last_time;
    return reader->last_time;
}

// Adds a row to the series. If its time runs backwards, the mapping's policy may shift `*time`.
static bool advance_series(const RowReader *reader, RowSeries *series, double *time) {
    const Table *table = reader->table;
    const bool runs_backwards = *time + series->restart_offset < series->last_time;
    if (runs_backwards && table->mapping.backwards == BACKWARDS_REFUSE) {
        const bool has_entity_column = table->name_column || table->id_column;
        rt_fail(table->report,
                "time runs backwards, from %.15g to %.15g. If the rows are out of order, give "
                "--backwards sort; if the clock starts again, --backwards continue%s",
                series->last_time, *time,
                has_entity_column ? "" : "; if they are of several things, --column entity=NAME");
        return fail_in_cell(reader, table->clock.time_column);
    }
    if (runs_backwards && table->mapping.backwards == BACKWARDS_SHIFT_LATER_ROWS)
        series->restart_offset = series->last_time + series->last_step - *time;
    *time += series->restart_offset;
    if (*time > series->last_time && series->row_count)
        series->last_step = *time - series->last_time;
    series->last_time = *time;
    series->row_count++;
    return true;
}

// Returns whether the row has a time. A row with neither a time nor a position, as a GPS receiver
// writes before it has a fix, is as good as blank and is no fault.
static bool read_time(const RowReader *reader, double *time) {
    Table *table = reader->table;
    const TableColumn *column = table->clock.time_column;
    double number = NAN;
    const CellKind kind = read_number(reader, column, &number);
    if (table_read_time(table, reader->row, number, time))
        return true;
    const PoseGroup *group = &table->groups.items[0];
    const TableColumn *position = group->columns[group->position_role];
    if (kind != CELL_EMPTY) {
        fail_on_number(reader, column); // only to word the fault's message
        table_add_fault(table, FAULT_FOOTER, "%s", table->report->message);
    } else if (!position || *current_cell(reader, position)) {
        table_add_fault(table, FAULT_NO_TIME, "line %zu has no time", reader->row->line);
    }
    return false;
}

// ---- Poses and inputs

// Gives an axis its first value in all earlier samples too, as when a GPS receiver has a position
// before it has a height.
static void backfill_axis(TableEntity *entity, int axis, double first_value) {
    Spool *samples = entity->samples;
    entity->has_axis_value[axis] = true;
    spool_load_all(samples);
    for (size_t i = 0; i < samples->count; i++)
        samples->buffer.items[i * samples->width + SAMPLE_POSITION + (size_t)axis] = first_value;
}

// A tracker that is lost writes zeroes, which are no rotation, nor a position for a head or a hand.
// Whatever is lost keeps its last value. Returns whether the position is lost.
static bool hold_if_tracking_lost(const RowReader *reader, const TableEntity *entity,
                                  double *sample) {
    const Quat rotation = quat_load(sample + SAMPLE_ROTATION);
    const bool is_rotation_lost =
        entity->group->rotation_role == ROLE_QX && quat_dot(rotation, rotation) == 0;
    const bool is_position_lost = (is_rotation_lost || reader->table->is_headset) &&
                                  vec_length(vec_load(sample + SAMPLE_POSITION)) == 0;
    if (!is_rotation_lost && !is_position_lost)
        return false;
    table_add_fault(reader->table, FAULT_TRACKING_LOST,
                    "line %zu: a pose is zeroes, as when tracking is lost", reader->row->line);
    const size_t first = is_position_lost ? SAMPLE_POSITION : SAMPLE_ROTATION;
    memcpy(sample + first, entity->last_sample + first,
           (SAMPLE_MAX_WIDTH - first) * sizeof *sample);
    return is_position_lost;
}

// An empty cell keeps its last value, and a pose that is all empty is no sample. An entity's first
// sample must have a position, and an altitude alone is none.
static bool read_pose(const RowReader *reader, TableEntity *entity, double time) {
    const PoseGroup *group = entity->group;
    double sample[SAMPLE_MAX_WIDTH];
    memcpy(sample, entity->last_sample, sizeof sample);
    sample[SAMPLE_TIME] = time;
    bool has_position = false;
    bool has_any_value = false;
    const int value_count = 3 + role_width(group->rotation_role);
    for (int i = 0; i < value_count; i++) {
        const bool is_axis = i < 3;
        const ColumnRole role = is_axis ? group->position_role + i : group->rotation_role + i - 3;
        const TableColumn *column = group->columns[role];
        if (!column)
            continue;
        double *value = sample + SAMPLE_POSITION + i;
        const CellKind kind = role == ROLE_LONGITUDE || role == ROLE_LATITUDE
                                  ? read_coordinate(reader, column, value)
                                  : read_number(reader, column, value);
        if (kind == CELL_TEXT)
            return fail_on_number(reader, column);
        if (kind == CELL_EMPTY)
            continue;
        has_any_value = true;
        has_position |= is_axis && role != ROLE_ALTITUDE;
        if (is_axis && !entity->has_axis_value[i])
            backfill_axis(entity, i, *value);
    }
    if (!has_any_value)
        return true;
    if (hold_if_tracking_lost(reader, entity, sample))
        has_position = false;
    memcpy(entity->last_sample, sample, sizeof sample);
    if (has_position || entity->samples->count)
        spool_append(entity->samples, sample);
    return true;
}

// A column that the user did not ask for, such as a gear of "N", must not stop the import.
static bool read_input(const RowReader *reader, TableInput *input, const TableColumn *column,
                       double time) {
    Table *table = reader->table;
    const char *text = current_cell(reader, column);
    double value = NAN;
    if (equals_ignoring_case(text, "true")) {
        value = 1;
    } else if (equals_ignoring_case(text, "false")) {
        value = 0;
    } else if (read_number(reader, column, &value) == CELL_TEXT) {
        fail_on_number(reader, column);
        if (table->user_mapping->inputs)
            return false;
        table_add_fault(table, FAULT_BAD_INPUT, "%s", table->report->message);
    }
    if (isnan(value))
        return true;
    // Only changes are kept, unless the rows are yet to be sorted.
    if (value != input->last_value || table->mapping.backwards == BACKWARDS_SORT) {
        const double sample[] = {[INPUT_SAMPLE_TIME] = time, [INPUT_SAMPLE_VALUE] = value};
        spool_append(input->samples, sample);
    }
    input->last_value = value;
    return true;
}

static bool read_series_values(const RowReader *reader, size_t series_index, double time) {
    Table *table = reader->table;
    const size_t group_count = table->groups.count;
    for (size_t i = 0; i < group_count; i++) {
        if (!read_pose(reader, &table->entities.items[series_index * group_count + i], time))
            return false;
    }
    const size_t input_count = table->input_columns.count;
    for (size_t i = 0; i < input_count; i++) {
        TableInput *input = &table->inputs.items[series_index * input_count + i];
        if (!read_input(reader, input, table->input_columns.items[i], time))
            return false;
    }
    return true;
}

// ---- Rows

// A row with too few or too many cells may have every value under the wrong title, so it is a
// fault.
static bool fits_titles(Table *table, const CsvRow *row) {
    size_t count = row->count;
    while (count > table->max_cells && !*row->cells[count - 1])
        count--;
    if (count < table->min_cells)
        table_add_fault(table, FAULT_CELL_COUNT, "line %zu ends after %zu of its %zu cells",
                        row->line, count, table->min_cells);
    if (count > table->max_cells)
        table_add_fault(table, FAULT_CELL_COUNT, "line %zu has %zu cells, under %zu titles%s",
                        row->line, count, table->max_cells,
                        table->file.delimiter == ',' ? " (a decimal comma needs quotes)" : "");
    return count >= table->min_cells && count <= table->max_cells;
}

// Whether the row repeats the titles or the units, going by its time cell.
static bool repeats_header(const Table *table, const CsvRow *row) {
    const size_t cell = table->clock.time_column ? table->clock.time_column->cell : 0;
    const char *text = row_cell(row, cell);
    if (!table->title_row || !*text || g_ascii_isdigit(*text))
        return false;
    for (const CsvRow *header = table->title_row; header < table->first_data_rows.items; header++) {
        if (equals_ignoring_case(text, row_cell(header, cell)))
            return true;
    }
    return false;
}

// Rows that are not data are those above the data or with another tag, comments, and repeated
// headers. A spreadsheet's error starts with "#" as a comment does, but its row is data.
static bool is_data_row(const Table *table, const CsvRow *row) {
    static const char *const spreadsheet_errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                                     "#NUM!", "#NAME?",  "#NULL!",  NULL};
    const char *first_cell = row->cells[0];
    if (row->line < table->first_data_rows.items[0].line)
        return false;
    if (table->row_tag && strcmp(first_cell, table->row_tag) != 0)
        return false;
    const bool starts_with_name = table->name_column && table->name_column->cell == 0;
    if (*first_cell == '#' && !starts_with_name)
        return is_any_word(spreadsheet_errors, first_cell);
    return !repeats_header(table, row);
}

// A row with a fault is skipped, which is no failure.
static bool read_data_row(RowReader *reader) {
    Table *table = reader->table;
    const bool has_time_column = table->clock.time_column != NULL;
    double time = 0;
    if ((has_time_column && !read_time(reader, &time)) || !fits_titles(table, reader->row))
        return true;
    const TableFault *footer = &table->faults[FAULT_FOOTER];
    if (footer->count) // data follows it, so it was a bad row and not a footer
        return rt_fail(table->report, "%s", footer->first.message);
    const int series_index = find_or_add_series(reader);
    if (series_index < 0)
        return false;
    RowSeries *series = &reader->series.items[series_index];
    time = has_time_column ? unwrap_time(reader, series, time) : (double)series->row_count;
    table->row_count++;
    return advance_series(reader, series, &time) &&
           read_series_values(reader, (size_t)series_index, time);
}

static bool visit_row(void *user, const CsvRow *row) {
    RowReader *reader = user;
    reader->row = row;
    reader->has_failed = is_data_row(reader->table, row) && !read_data_row(reader);
    return !reader->has_failed;
}

// A few bad rows are left out. With over a tenth, the titles are likelier to be wrong.
static bool check_fault_counts(const Table *table) {
    const TableFault *misfits = &table->faults[FAULT_CELL_COUNT];
    const size_t total_count = misfits->count + table->row_count;
    if (10 * misfits->count > total_count)
        return rt_fail(table->report,
                       "%s. %zu of %zu rows do not fit the titles; if those are wrong, list the "
                       "right ones with --titles",
                       misfits->first.message, misfits->count, total_count);
    const TableFault *footer = &table->faults[FAULT_FOOTER];
    return footer->count <= table->row_count || rt_fail(table->report, "%s", footer->first.message);
}

// Whether the last cell of a row may hold a value that is read.
static bool uses_last_cell(const Table *table) {
    EACH (column, table->input_columns) {
        if ((*column)->cell + 1 == table->max_cells)
            return true;
    }
    return table->columns.items[table->columns.count - 1].is_used ||
           table->first_data_rows.items[0].count < table->max_cells;
}

bool table_read_rows(Table *table) {
    if (!table->first_data_rows.count)
        return rt_fail(table->report, "the table has titles, and no rows");
    if (!table->mapping.decimal)
        table->mapping.decimal = vote_on_decimal_mark(table);
    table->file.uses_last_cell = uses_last_cell(table);
    RowReader reader = {.table = table};
    const bool is_read =
        csv_file_visit_rows(&table->file, visit_row, &reader, table->report) && !reader.has_failed;
    rt_name_map_free(&reader.series_by_key);
    free(reader.series.items);
    return is_read && check_fault_counts(table) &&
           spool_pool_check(&table->spool_pool, table->report);
}

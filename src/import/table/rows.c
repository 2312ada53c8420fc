// Reads a table's rows into samples, still in the table's own units and axes.
#include <strings.h>

#include "base/encoding.h"
#include "import/table/table.h"

enum { MOST_TRACKS = 1 << 18 };

// Each name in the table keeps its own time.
typedef struct {
    double last, step;
    double delay;   // added once its clock has started again
    double wrapped; // added for each midnight, or each hour of a clock that has no hours
    size_t rows;
} Timeline;

typedef struct {
    Table *table;
    const CsvRow *row;
    NameMap names; // to their places in `timelines`
    ARRAY(Timeline) timelines;
    double first_time, last_time; // of any name
    bool has_failed;
} Reader;

static bool fail_at(const Reader *reader, const TableColumn *column) {
    if (!column)
        return rt_fail_in(reader->table->report, "line %zu", reader->row->line);

    return rt_fail_in(reader->table->report, "line %zu, column %zu%s%s%s", reader->row->line,
                      column->cell + 1, *column->title ? " (\"" : "", column->title,
                      *column->title ? "\")" : "");
}

// By the columns that are used. If none of their first numbers tells, read_number decides later.
static DecimalMark vote_on_decimal(const Table *table) {
    size_t votes[3] = {0};
    EACH (column, table->columns) {
        char buffer[TEXT_SIZE];
        for (size_t i = 0; column->is_used && !column->parts && i < table->data.count; i++)
            votes[cell_decimal(column_text(column, &table->data.items[i], buffer))]++;
    }
    if (votes[DECIMAL_COMMA] > votes[DECIMAL_POINT])
        return DECIMAL_COMMA;
    return votes[DECIMAL_POINT] ? DECIMAL_POINT : DECIMAL_AUTO;
}

// Where commas part the cells, a point is always decimal; and semicolons are there to free the
// comma.
static DecimalMark decimal_of(const Table *table, const char *text) {
    const bool has_comma = strchr(text, ',');
    if (cell_decimal(text) || has_comma != (table->sheet.delimiter == ';'))
        return cell_decimal(text);
    return has_comma ? DECIMAL_COMMA : DECIMAL_POINT;
}

// `value` is left alone unless it is a number.
static CellKind read_number(const Reader *reader, const TableColumn *column, double *value) {
    DecimalMark *decimal = &reader->table->mapping.decimal;
    char buffer[TEXT_SIZE];
    const char *text = column_text(column, reader->row, buffer);
    double number;
    // A vector is an engine's own text, whatever the locale of the rest, and never groups digits.
    const DecimalMark own = !column->parts      ? *decimal
                            : strchr(text, ',') ? DECIMAL_COMMA
                                                : DECIMAL_POINT;
    CellKind kind = cell_number(text, own, &number);
    if (kind == CELL_TEXT && !*decimal && !isnan(cell_any_number(text)))
        kind = cell_number(text, *decimal = decimal_of(reader->table, text), &number);
    if (kind != CELL_NUMBER)
        return kind;
    const Unit *unit =
        column->has_unit_in_cells ? cell_unit(row_cell(reader->row, column->cell), buffer) : NULL;
    if (unit && unit->kind != column->unit->kind)
        return CELL_TEXT;
    *value = number * column->scale *
             (unit && unit != column->unit ? unit->size / column->unit->size : 1);
    return kind;
}

static bool fail_on_number(const Reader *reader, const TableColumn *column) {
    Report *report = reader->table->report;
    const char *text = row_cell(reader->row, column->cell);
    if (column->parts || isnan(cell_any_number(text)))
        rt_fail(report, "expected %s, not \"%.40s\"",
                column->parts ? "a vector like those above" : "a number", text);
    else if (column == reader->table->clock.time && reader->table->mapping.time_unit == TIME_HHMMSS)
        rt_fail(report, "\"%.40s\" is not hhmmss; if it is seconds, give --time-unit s", text);
    else if (!reader->table->mapping.decimal)
        rt_fail(report,
                "\"%.40s\" may be a fraction, or over a thousand; give --decimal point or "
                "--decimal comma",
                text);
    else
        rt_fail(report, "\"%.40s\" has another decimal mark than the rest; mend it", text);
    return fail_at(reader, column);
}

static CellKind read_coordinate(const Reader *reader, const TableColumn *column, double *degrees) {
    CellKind kind = read_number(reader, column, degrees);
    // The S of 33.5S, and the first mark of 33° 30', may have been taken for a unit.
    if ((kind == CELL_TEXT || column->has_unit_in_cells) && !column->parts &&
        cell_coordinate(row_cell(reader->row, column->cell), degrees)) {
        *degrees *= column->scale;
        kind = CELL_NUMBER;
    }
    const char *hemisphere =
        column->hemisphere ? row_cell(reader->row, column->hemisphere->cell) : "";
    if (kind == CELL_NUMBER && *hemisphere && strchr("SWsw", *hemisphere))
        *degrees = -fabs(*degrees);
    return kind;
}

static bool add_name(Reader *reader, const char *key, const TableColumn *column) {
    Table *table = reader->table;
    const char *name = column ? row_cell(reader->row, column->cell) : "";
    if (*name && !rt_check_text(name, "", &(Report){0}))
        return rt_fail_not_utf8(name, strlen(name), table->report) || fail_at(reader, column);
    if (table->movers.count + table->inputs.count + table->groups.count +
            table->input_columns.count >
        MOST_TRACKS)
        return rt_fail(table->report,
                       "there are too many names; the limit is %d, with their inputs",
                       MOST_TRACKS) ||
               fail_at(reader, column);
    EACH (group, table->groups) {
        const bool has_owner =
            (!*name || table->groups.count > 1) && rt_check_text(group->owner, "", &(Report){0});
        TableEntity mover = {
            .name = has_owner ? rt_format("%s%s%s", name, *name ? " " : "", group->owner)
                              : rt_copy_text(*name ? name : "subject"),
            .group = group,
            .samples = spool_pool_add(&table->spooler,
                                      SAMPLE_ROTATION + (size_t)role_width(group->rotation_role)),
            .last[SAMPLE_ROTATION + 3] = 1};
        PUSH(table->movers, mover);
    }
    for (size_t i = 0; i < table->input_columns.count; i++)
        PUSH(table->inputs,
             (TableInput){.samples = spool_pool_add(&table->spooler, 2), .last = NAN});
    rt_name_map_set(&reader->names, key, (int)reader->timelines.count);
    PUSH(reader->timelines, (Timeline){.last = -INFINITY});
    return true;
}

// The place of the row's name in `timelines`, or -1 on failure. Bots share the id 0, and players
// may share a name.
static int find_name(Reader *reader) {
    const Table *table = reader->table;
    if (!table->name && !table->id && reader->timelines.count)
        return 0;
    const char *name = table->name ? row_cell(reader->row, table->name->cell) : "";
    const char *id = table->id ? row_cell(reader->row, table->id->cell) : "";
    const char *key = *id && (!*name || strcmp(id, "0") != 0) ? id : name;
    const int known = rt_name_map_find(&reader->names, key);
    if (known >= 0 || !add_name(reader, key, *name || !table->id ? table->name : table->id))
        return known;
    return (int)reader->timelines.count - 1;
}

// A name's clock wraps by itself, since names may come one after another. A new name starts with
// the table's first row or with the row before, whichever is nearer.
static double unwrap_clock(Reader *reader, Timeline *timeline, double time) {
    const double period = reader->table->clock.period;
    if (period > 0 && time < period && timeline->rows) {
        if (time + timeline->wrapped + timeline->delay < timeline->last - 0.9 * period)
            timeline->wrapped += period;
    } else if (period > 0 && time < period && reader->table->rows) {
        const double from_first = fabs(remainder(reader->first_time - time, period));
        const double from_last = fabs(remainder(reader->last_time - time, period));
        const double near = from_first <= from_last ? reader->first_time : reader->last_time;
        if (fmin(from_first, from_last) < 0.1 * period)
            timeline->wrapped = period * round((near - time) / period);
    }
    reader->last_time = time + timeline->wrapped;
    if (!reader->table->rows)
        reader->first_time = reader->last_time;
    return reader->last_time;
}

static bool keep_order(const Reader *reader, Timeline *timeline, double *time) {
    const Table *table = reader->table;
    const bool goes_back = *time + timeline->delay < timeline->last;
    if (goes_back && table->mapping.backwards == BACKWARDS_REFUSE) {
        rt_fail(table->report,
                "time runs backwards, from %.15g to %.15g. If the rows are out of order, give "
                "--backwards sort; if the clock starts again, --backwards continue%s",
                timeline->last, *time,
                table->name || table->id ? ""
                                         : "; if they are of several things, --column entity=NAME");
        return fail_at(reader, table->clock.time);
    }
    if (goes_back && table->mapping.backwards == BACKWARDS_CONTINUE)
        timeline->delay = timeline->last + timeline->step - *time;
    *time += timeline->delay;
    if (*time > timeline->last && timeline->rows)
        timeline->step = *time - timeline->last;
    timeline->last = *time;
    timeline->rows++;
    return true;
}

// As when a receiver has a place before it has a height.
static void fill_back(TableEntity *mover, int axis, double first) {
    Spool *spool = mover->samples;
    mover->is_known[axis] = true;
    spool_load_all(spool);
    for (size_t i = 0; i < spool->count; i++)
        spool->buffer.items[i * spool->width + SAMPLE_POSITION + (size_t)axis] = first;
}

// A tracker that is lost writes zeroes, which are no rotation, nor any place for a head or a hand.
// What is lost keeps its last value. Returns whether the place is lost.
static bool hold_if_lost(const Reader *reader, const TableEntity *mover, double *sample) {
    const Quat turn = quat_load(sample + SAMPLE_ROTATION);
    const bool has_no_rotation =
        mover->group->rotation_role == ROLE_QX && quat_dot(turn, turn) == 0;
    const bool has_no_position = (has_no_rotation || reader->table->is_headset) &&
                                 vec_length(vec_load(sample + SAMPLE_POSITION)) == 0;
    if (!has_no_rotation && !has_no_position)
        return false;
    table_fault(reader->table, FAULT_LOST, "line %zu: a pose is zeroes, as when tracking is lost",
                reader->row->line);
    const size_t first = has_no_position ? SAMPLE_POSITION : SAMPLE_ROTATION;
    memcpy(sample + first, mover->last + first, (SAMPLE_MAX_WIDTH - first) * sizeof *sample);
    return has_no_position;
}

// An empty cell keeps its value, and a pose that is all empty is no sample.
static bool read_pose(const Reader *reader, TableEntity *mover, double time) {
    const TablePoseColumns *group = mover->group;
    double sample[SAMPLE_MAX_WIDTH];
    memcpy(sample, mover->last, sizeof sample);
    sample[SAMPLE_TIME] = time;
    bool has_position = false, has_any = false;
    for (int i = 0; i < 3 + role_width(group->rotation_role); i++) {
        const ColumnRole role = i < 3 ? group->position_role + i : group->rotation_role + i - 3;
        const TableColumn *column = group->columns[role];
        if (!column)
            continue;
        double *value = sample + SAMPLE_POSITION + i;
        const bool is_coordinate = role == ROLE_LONGITUDE || role == ROLE_LATITUDE;
        const CellKind kind =
            (is_coordinate ? read_coordinate : read_number)(reader, column, value);
        if (kind == CELL_TEXT)
            return fail_on_number(reader, column);
        has_position |= kind == CELL_NUMBER && role < ROLE_ALTITUDE;
        has_any |= kind == CELL_NUMBER;
        if (kind == CELL_NUMBER && i < 3 && !mover->is_known[i])
            fill_back(mover, i, *value);
    }
    has_position &= has_any && !hold_if_lost(reader, mover, sample);
    memcpy(mover->last, sample, sizeof sample);
    if (has_position || (has_any && mover->samples->count))
        spool_append(mover->samples, sample);
    return true;
}

// A column that nobody asked for, such as a gear of "N", must not stop the rest.
static bool read_input(const Reader *reader, TableInput *input, const TableColumn *column,
                       double time) {
    Table *table = reader->table;
    const char *text = row_cell(reader->row, column->cell);
    double value = NAN;
    if (*text > '9' && (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)) {
        value = strcasecmp(text, "true") == 0;
    } else if (read_number(reader, column, &value) == CELL_TEXT) {
        fail_on_number(reader, column);
        if (table->given->inputs)
            return false;
        table_fault(table, FAULT_INPUT, "%s", table->report->message);
    }
    if (!isnan(value) && (value != input->last || table->mapping.backwards == BACKWARDS_SORT))
        spool_append(input->samples, (double[]){time, value});
    input->last = isnan(value) ? input->last : value;
    return true;
}

// A row with too few or too many cells may have every value under the wrong title.
static bool fits_titles(Table *table, const CsvRow *row) {
    size_t count = row->count;
    while (count > table->most_cells && !*row->cells[count - 1])
        count--;
    if (count < table->least_cells)
        table_fault(table, FAULT_MISFIT, "line %zu ends after %zu of its %zu cells", row->line,
                    count, table->least_cells);
    if (count > table->most_cells)
        table_fault(table, FAULT_MISFIT, "line %zu has %zu cells, under %zu titles%s", row->line,
                    count, table->most_cells,
                    table->sheet.delimiter == ',' ? " (a decimal comma needs quotes)" : "");
    return count >= table->least_cells && count <= table->most_cells;
}

// A row above the data, of another kind, a comment, or the titles and units again.
static bool is_remark(const Table *table, const CsvRow *row) {
    const char *first = row->cells[0];
    if (row->line < table->data.items->line || (table->tag && strcmp(first, table->tag) != 0))
        return true;
    if (*first == '#' && !(table->name && table->name->cell == 0))
        return !rank_among("#N/A|#DIV/0!|#VALUE!|#REF!|#NUM!|#NAME?|#NULL!", first);
    const size_t cell = table->clock.time ? table->clock.time->cell : 0;
    const char *text = row_cell(row, cell);
    for (const CsvRow *above = table->titles; above && above < table->data.items; above++) {
        if (*text && (*text > '9' || *text < '0') && strcasecmp(text, row_cell(above, cell)) == 0)
            return true;
    }
    return false;
}

// A row with neither a time nor a position, as a receiver writes before it has a fix, is as good as
// blank.
static bool read_time(const Reader *reader, double *time) {
    Table *table = reader->table;
    const TableColumn *column = table->clock.time,
                      *place = table->groups.items->columns[table->groups.items->position_role];
    double number = NAN;
    const CellKind kind = read_number(reader, column, &number);
    if (table_read_clock(table, reader->row, number, time))
        return true;
    if (kind != CELL_EMPTY) {
        fail_on_number(reader, column);
        table_fault(table, FAULT_FOOTER, "%s", table->report->message);
    } else if (!place || *row_cell(reader->row, place->cell)) {
        table_fault(table, FAULT_NO_TIME, "line %zu has no time", reader->row->line);
    }
    return false;
}

static bool read_data(Reader *reader) {
    Table *table = reader->table;
    double time = 0;
    if ((table->clock.time && !read_time(reader, &time)) || !fits_titles(table, reader->row))
        return true;
    if (table->faults[FAULT_FOOTER].count) // it was no footer
        return rt_fail(table->report, "%s", table->faults[FAULT_FOOTER].first.message);
    const int name = find_name(reader);
    if (name < 0)
        return false;
    Timeline *timeline = &reader->timelines.items[name];
    time = table->clock.time ? unwrap_clock(reader, timeline, time) : (double)timeline->rows;
    bool valid = keep_order(reader, timeline, &time);
    const size_t groups = table->groups.count, inputs = table->input_columns.count;
    for (size_t i = 0; valid && i < groups; i++)
        valid = read_pose(reader, &table->movers.items[(size_t)name * groups + i], time);
    for (size_t i = 0; valid && i < inputs; i++)
        valid = read_input(reader, &table->inputs.items[(size_t)name * inputs + i],
                           table->input_columns.items[i], time);
    table->rows++;
    return valid;
}

static bool read_row(void *user, const CsvRow *row) {
    Reader *reader = user;
    reader->row = row;
    reader->has_failed = !is_remark(reader->table, row) && !read_data(reader);
    return !reader->has_failed;
}

// A few bad rows are left out. With many, the titles are likelier to be wrong.
static bool check_faults(const Table *table) {
    const TableFault *misfits = &table->faults[FAULT_MISFIT],
                     *footer = &table->faults[FAULT_FOOTER];
    if (9 * misfits->count > table->rows)
        return rt_fail(table->report,
                       "%s. %zu of %zu rows do not fit the titles; if those are wrong, list the "
                       "right ones with --titles",
                       misfits->first.message, misfits->count, misfits->count + table->rows);
    return footer->count <= table->rows || rt_fail(table->report, "%s", footer->first.message);
}

bool table_read_rows(Table *table) {
    if (!table->data.count)
        return rt_fail(table->report, "the table has titles, and no rows");
    if (!table->mapping.decimal)
        table->mapping.decimal = vote_on_decimal(table);
    table->sheet.uses_last_cell = table->columns.items[table->columns.count - 1].is_used;
    EACH (input, table->input_columns)
        table->sheet.uses_last_cell |= (*input)->cell + 1 == table->most_cells;
    table->sheet.uses_last_cell |= table->data.items->count < table->most_cells;
    Reader reader = {.table = table};
    const bool valid =
        sheet_read(&table->sheet, read_row, &reader, table->report) && !reader.has_failed;
    rt_name_map_free(&reader.names);
    free(reader.timelines.items);
    return valid && check_faults(table) && spool_pool_check(&table->spooler, table->report);
}

// Reads a table's rows into samples, still in the table's own units and axes.
#include <string.h>
#include <strings.h>

#include "import/table/cells.h"
#include "import/table/table.h"

enum { MOST_TRACKS = 1 << 18 };
static const double DAY = 86400;

typedef struct {
    Table *table;
    Report *report;
    const Row *row;
    Names actors;  // by what tells them apart
    size_t needed; // cells, for every column that is used
    size_t footer; // the line of a row with no time, which is allowed only after the last that has
    Report excuse; // for that
    double days;   // that a clock with no date has gone round
    double last_clock;
    bool has_failed, has_excused_input;
} Reading;

static bool fail_at(const Reading *reading, Report *report, int column) {
    const Columns *columns = &reading->table->heading.columns;
    const char *title =
        (size_t)column < columns->titles.count ? columns->titles.items[column].text : "";
    return rt_fail_in(report, "line %zu, column %d%s%s%s", reading->row->line, column + 1,
                      *title ? " (\"" : "", title, *title ? "\")" : "");
}

// Leaves `value` alone if the cell is empty.
static CellKind read_cell(Reading *reading, int column, double *value, Report *report) {
    Heading *heading = &reading->table->heading;
    const char *text = row_cell(reading->row, column);
    double number;
    if (!heading->decimal && !heading_learn_decimal(heading, text, report)) {
        fail_at(reading, report, column);
        return CELL_TEXT;
    }
    CellKind kind = cell_number(text, heading->decimal, &number);
    if (kind == CELL_NUMBER)
        *value = number;
    if (kind != CELL_TEXT)
        return kind;
    if (cell_is_number(text))
        rt_fail(report,
                "\"%.40s\" has another decimal mark than the rest; mend it, or give --decimal",
                text);
    else
        rt_fail(report, "expected a number, not \"%.40s\"", text);
    fail_at(reading, report, column);
    return kind;
}

static bool read_time(Reading *reading, double *time, Report *report) {
    int column = reading->table->heading.columns.time;
    const char *text = row_cell(reading->row, column);
    if (strchr(text, ':') && cell_clock(text, time)) {
        reading->days += *time < reading->last_clock - 0.9 * DAY && reading->last_clock < DAY;
        reading->last_clock = *time;
        reading->table->has_clock = true;
        *time += DAY * reading->days;
        return true;
    }
    CellKind kind = read_cell(reading, column, time, report);
    return kind == CELL_NUMBER || (kind == CELL_EMPTY && (rt_fail(report, "the row has no time") ||
                                                          fail_at(reading, report, column)));
}

static bool is_text(const char *name) {
    return !*name || rt_check_text(name, "", &(Report){0});
}

static Actor *add_actor(Reading *reading, const char *key) {
    Table *table = reading->table;
    const Columns *columns = &table->heading.columns;
    int column = *row_cell(reading->row, columns->entity) ? columns->entity : columns->id;
    const char *name = row_cell(reading->row, column);
    if (!is_text(name)) {
        rt_fail(reading->report, "the name is not UTF-8; save the file as UTF-8");
        fail_at(reading, reading->report, column);
        return NULL;
    }
    if ((table->actors.count + 1) * (columns->groups.count + columns->inputs.count) > MOST_TRACKS) {
        rt_fail(reading->report, "there are too many names; the limit is %d, with their inputs",
                MOST_TRACKS);
        fail_at(reading, reading->report, column);
        return NULL;
    }
    Actor actor = {rt_alloc(columns->groups.count, sizeof(Mover)),
                   rt_alloc(columns->inputs.count, sizeof(Lever)), -INFINITY};
    for (size_t i = 0; i < columns->groups.count; i++) {
        const Group *group = &columns->groups.items[i];
        const char *owner =
            (*name && columns->groups.count == 1) || !is_text(group->owner) ? "" : group->owner;
        actor.movers[i] = (Mover){
            *name || *owner ? rt_format("%s%s%s", name, *name && *owner ? " " : "", owner)
                            : rt_copy_text("subject"),
            group,
            spooler_add(&table->spooler, SAMPLE_TURN + (size_t)role_width(group_turn(group))),
            .last[SAMPLE_TURN + 3] = 1};
    }
    for (size_t i = 0; i < columns->inputs.count; i++)
        actor.levers[i] = (Lever){spooler_add(&table->spooler, 2), NAN};
    rt_names_set(&reading->actors, key, (int)table->actors.count);
    PUSH(table->actors, actor);
    return &table->actors.items[table->actors.count - 1];
}

// Bots share an id, and players may share a name.
static Actor *actor_of(Reading *reading) {
    const Columns *columns = &reading->table->heading.columns;
    const char *name = row_cell(reading->row, columns->entity),
               *id = row_cell(reading->row, columns->id);
    const char *key = *id && (!*name || strcmp(id, "0") != 0) ? id : name;
    int known = rt_names_find(&reading->actors, key);
    return known >= 0 ? &reading->table->actors.items[known] : add_actor(reading, key);
}

static bool keep_order(Reading *reading, Actor *actor, double *time) {
    const Table *table = reading->table;
    Backwards rule = table->mapping->backwards;
    if (*time + actor->delay < actor->last_time && rule == BACKWARDS_REFUSE) {
        rt_fail(reading->report,
                "time runs backwards, from %.15g to %.15g. If the rows are out of order, give "
                "--backwards sort; if the clock starts again, --backwards continue%s",
                actor->last_time, *time,
                table->heading.columns.entity < 0 && table->heading.columns.id < 0
                    ? "; if they are of several things, --column entity=NAME"
                    : "");
        return fail_at(reading, reading->report, table->heading.columns.time);
    }
    if (*time + actor->delay < actor->last_time && rule == BACKWARDS_CONTINUE)
        actor->delay = actor->last_time + actor->last_step - *time;
    *time += actor->delay;
    actor->last_step = *time > actor->last_time && isfinite(actor->last_time)
                           ? *time - actor->last_time
                           : actor->last_step;
    actor->last_time = *time;
    return true;
}

// As when a receiver has a place before it has a height.
static void fill_back(Mover *mover, int axis, double first) {
    Spool *spool = mover->samples;
    mover->is_known[axis] = true;
    spool_hold(spool);
    for (size_t i = 0; i < spool->count; i++)
        spool->held.items[i * spool->width + SAMPLE_PLACE + (size_t)axis] = first;
}

// An empty cell keeps its value, and a pose that is all empty is no sample.
static bool read_pose(Reading *reading, Mover *mover, double time) {
    const ColumnRole firsts[] = {group_place(mover->group), group_turn(mover->group)};
    bool has[2] = {false};
    double sample[SAMPLE_MOST];
    memcpy(sample, mover->last, sizeof sample);
    sample[SAMPLE_TIME] = time;
    for (int part = 0; part < 2; part++) {
        for (int i = 0; i < role_width(firsts[part]); i++) {
            int column = mover->group->columns[firsts[part] + i];
            CellKind kind = column < 0 ? CELL_EMPTY
                                       : read_cell(reading, column,
                                                   &sample[(part ? SAMPLE_TURN : SAMPLE_PLACE) + i],
                                                   reading->report);
            if (kind == CELL_TEXT)
                return false;
            has[part] |= kind == CELL_NUMBER;
            if (!part && kind == CELL_NUMBER && !mover->is_known[i])
                fill_back(mover, i, sample[SAMPLE_PLACE + i]);
        }
    }
    Quat turn = quat_load(sample + SAMPLE_TURN);
    if (firsts[1] == ROLE_QX && quat_dot(turn, turn) == 0) // as trackers write while they are lost
        memcpy(sample + SAMPLE_TURN, mover->last + SAMPLE_TURN, 4 * sizeof *sample);
    if (has[0] || (has[1] && mover->samples->count))
        spool_put(mover->samples, memcpy(mover->last, sample, sizeof sample));
    return true;
}

// A column that nobody asked for, such as a gear of "N", must not stop the rest.
static bool excuses_input(Reading *reading) {
    const Table *table = reading->table;
    if (table->mapping->inputs)
        return false;
    if (!reading->has_excused_input)
        rt_warn(reading->report, "%s: %s. An input keeps its value through such cells",
                table->source->path, reading->report->message);
    return reading->has_excused_input = true;
}

static bool read_lever(Reading *reading, Lever *lever, int column, double time) {
    const char *text = row_cell(reading->row, column);
    double value = NAN;
    if (*text > '9' && (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0))
        value = strcasecmp(text, "true") == 0;
    else if (read_cell(reading, column, &value, reading->report) == CELL_TEXT &&
             !excuses_input(reading))
        return false;
    if (!isnan(value) &&
        (value != lever->last || reading->table->mapping->backwards == BACKWARDS_SORT))
        spool_put(lever->samples, (double[]){time, lever->last = value});
    return true;
}

static bool check_width(Reading *reading) {
    const Row *row = reading->row;
    const Heading *heading = &reading->table->heading;
    size_t width = heading->columns.titles.count, count = row->count;
    while (count > width && !*row->cells[count - 1])
        count--;
    if (count > width)
        return rt_fail(reading->report,
                       "line %zu, column %zu: the row has %zu cells, under %zu titles%s", row->line,
                       width + 1, count, width,
                       heading->delimiter == ','
                           ? "; numbers with decimal commas need quotes, or semicolons between them"
                           : "");
    return count >= reading->needed ||
           rt_fail(reading->report, "the row ends after %zu of its %zu cells", count, width) ||
           fail_at(reading, reading->report, (int)count);
}

// A comment, or the titles again.
static bool is_remark(const Reading *reading) {
    const Heading *heading = &reading->table->heading;
    const Row *row = reading->row;
    const char *time = row_cell(row, heading->columns.time);
    if (*time >= '0' && *time <= '9' && row->count >= reading->needed &&
        (*row->cells[0] != '#' || heading->columns.entity == 0))
        return false;
    for (const Row *above = heading->titles;
         above && above < heading->sample.rows.items + heading->sample.rows.count &&
         above->line < heading->first_line;
         above++) {
        if (*time && strcasecmp(time, row_cell(above, heading->columns.time)) == 0)
            return true;
    }
    return *row->cells[0] == '#' && heading->columns.entity != 0 && !cell_is_error(row->cells[0]);
}

static bool is_lone_word(const Row *row) {
    for (size_t i = 1; i < row->count; i++) {
        if (*row->cells[i])
            return false;
    }
    return !cell_is_number(row->cells[0]);
}

static bool read_data(Reading *reading) {
    Table *table = reading->table;
    const Columns *columns = &table->heading.columns;
    double time = 0;
    Report *report = reading->report;
    if (!strpbrk(row_cell(reading->row, columns->time), "0123456789") ||
        is_lone_word(reading->row)) {
        if (!reading->footer && read_time(reading, &time, &reading->excuse))
            return check_width(reading);
        reading->footer = reading->footer ? reading->footer : reading->row->line;
        return true;
    }
    if (reading->footer)
        return rt_fail(report, "%s", reading->excuse.message);
    if (reading->row->is_cut && reading->row->count < columns->titles.count && table->rows) {
        rt_warn(report, "%s: line %zu, the last, is cut short, and was left out",
                table->source->path, reading->row->line);
        return true;
    }
    Actor *actor =
        check_width(reading) && read_time(reading, &time, report) ? actor_of(reading) : NULL;
    bool valid = actor && keep_order(reading, actor, &time);
    for (size_t i = 0; valid && i < columns->groups.count; i++)
        valid = read_pose(reading, &actor->movers[i], time);
    for (size_t i = 0; valid && i < columns->inputs.count; i++)
        valid = read_lever(reading, &actor->levers[i], columns->inputs.items[i], time);
    table->rows++;
    return valid;
}

static bool read_row(void *user, const Row *row) {
    Reading *reading = user;
    reading->row = row;
    reading->has_failed = row->line >= reading->table->heading.first_line && !is_remark(reading) &&
                          !read_data(reading);
    return !reading->has_failed;
}

static size_t count_needed(const Columns *columns) {
    int last = columns->time > columns->entity ? columns->time : columns->entity;
    EACH (group, columns->groups) {
        for (ColumnRole role = ROLE_X; role < ROLES; role++)
            last = group->columns[role] > last ? group->columns[role] : last;
    }
    return (size_t)last + 1;
}

bool table_read_rows(Table *table, FILE *file, Report *report) {
    Reading reading = {table, report, .needed = count_needed(&table->heading.columns)};
    bool valid = sheet_read(file, table->heading.delimiter, read_row, &reading, report) &&
                 !reading.has_failed;
    rt_names_free(&reading.actors);
    if (valid && reading.footer && !table->rows)
        return rt_fail(report, "%s", reading.excuse.message);
    if (valid && reading.footer)
        rt_warn(report, "%s: from line %zu on there are no times, and that was left out",
                table->source->path, reading.footer);
    return valid && spooler_check(&table->spooler, report);
}

// Tells the user how a table was understood, and what was done about its faults.
#include <glib.h>

#include "import/table/table.h"

enum { MOST_NAMED = 6 };

static void add_column(GString *line, const char *role, const TableColumn *column) {
    if (!column)
        return;
    g_string_append_printf(line, " %s%s%s", role, *role ? "=" : "", column->scale < 0 ? "-" : "");
    if (*column->title)
        g_string_append_printf(line, "\"%s\"", column->title);
    else
        g_string_append_printf(line, "%zu", column->cell + 1);
}

// `count` is of the things that it would have named.
static void print(const Table *table, const char *topic, GString *line, size_t count) {
    if (count > MOST_NAMED)
        g_string_append_printf(line, " and %zu more", count - MOST_NAMED);
    if (line->len)
        rt_note(table->report, "  %s:%s", topic, line->str);
    g_string_truncate(line, 0);
}

static void print_columns(const Table *table, GString *line) {
    add_column(line, "time", table->clock.time);
    add_column(line, "fraction", table->clock.fraction);
    add_column(line, "date", table->clock.has_date ? table->clock.date : NULL);
    add_column(line, "entity", table->id ? table->id : table->name);
    for (size_t i = 0; i < table->groups.count && i < MOST_NAMED; i++) {
        for (ColumnRole role = ROLE_X; role < ROLE_COUNT; role++)
            add_column(line, choice_name(ROLE_NAMES, role).text,
                       table->groups.items[i].columns[role]);
        print(table, "columns", line, 0);
    }
    for (size_t i = 0; i < table->input_columns.count && i < MOST_NAMED; i++)
        add_column(line, "", table->input_columns.items[i]);
    print(table, "inputs", line, table->input_columns.count);
}

static void print_choices(const Table *table) {
    json_t *choices = mapping_choices(&table->mapping), *stated = mapping_choices(&table->stated),
           *value;
    if (table->is_on_globe)
        json_object_del(choices, "axes");
    const char *key;
    json_object_foreach (choices, key, value)
        rt_note(table->report, "  %s: %s%s", key, json_string_value(value),
                json_object_get(stated, key) ? "" : " (assumed)");
    if (table->mapping.time_unit == TIME_TICKS)
        rt_note(table->report, "  rate: %g", table->mapping.rate);
    json_decref(choices);
    json_decref(stated);
}

static void print_faults(const Table *table) {
    static const char *const outcomes[FAULTS] = {
        [FAULT_MISFIT] = "the row was left out",
        [FAULT_NO_TIME] = "it was left out",
        [FAULT_FOOTER] = "it was taken to be a footer, and left out",
        [FAULT_INPUT] = "the input keeps its value",
        [FAULT_LOST] = "the pose before is held",
        [FAULT_NO_FIX] = "it was left out",
        [FAULT_REPEAT] =
            ("the later counts. If they are of several things, give --column entity=NAME; "
             "if the clock is too coarse, give --column time= and --rate with the rows in a "
             "second"),
        [FAULT_GAP] = "it waits, and then teleports. --gap settles it",
        [FAULT_TELEPORT] = "that was taken to be a teleport. --jump settles it",
        [FAULT_OUTLIER] = "the row was left out. A --jump longer than its steps keeps it"};
    for (TableFaultKind kind = 0; kind < FAULTS; kind++) {
        const TableFault *fault = &table->faults[kind];
        if (fault->count == 1)
            table_warn(table, "%s; %s", fault->first.message, outcomes[kind]);
        else if (fault->count)
            table_warn(table, "%s (the first of %zu); %s", fault->first.message, fault->count,
                       outcomes[kind]);
    }
    if (table->sheet.cut_line)
        table_warn(table, "line %zu, the last, is cut short, and was left out",
                   table->sheet.cut_line);
}

void table_print_summary(const Table *table) {
    rt_note(table->report, "%s: a table of %zu rows, over %.6g s", table->path, table->rows,
            table_seconds(table, table->end));
    GString *line = g_string_new("");
    print_columns(table, line);
    print_choices(table);
    size_t count = 0;
    EACH (mover, table->movers) {
        if (mover->poses->count && count++ < MOST_NAMED)
            g_string_append_printf(line, " \"%s\"", mover->name);
    }
    print(table, "entities", line, count);
    g_string_free(line, true);
    print_faults(table);
}

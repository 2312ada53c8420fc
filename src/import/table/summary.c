// Tells the user how a table was read, and what was done about its faults.
#include <glib.h>
#include <stdarg.h>

#include "import/table/table.h"

enum { MAX_LISTED = 6 }; // groups, inputs or entities

void table_warn(const Table *table, const char *format, ...) {
    char text[sizeof table->report->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rt_warn(table->report, "%s: %s", table->path, text);
}

void table_add_fault(Table *table, TableFaultKind kind, const char *format, ...) {
    TableFault *fault = &table->faults[kind];
    fault->count++;
    if (fault->count > 1)
        return;
    char text[sizeof fault->first.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rt_set_error(&fault->first, "%s", text);
}

// `role` may be empty, and `column` NULL.
static void append_column(GString *line, const char *role, const TableColumn *column) {
    if (!column)
        return;
    g_string_append_printf(line, " %s%s%s", role, *role ? "=" : "", column->scale < 0 ? "-" : "");
    if (*column->title)
        g_string_append_printf(line, "\"%s\"", column->title);
    else
        g_string_append_printf(line, "%zu", column->cell + 1);
}

static void append_unlisted_count(GString *line, size_t total_count) {
    if (total_count > MAX_LISTED)
        g_string_append_printf(line, " and %zu more", total_count - MAX_LISTED);
}

// Prints the line unless it is empty, and empties it.
static void flush_line(const Table *table, const char *label, GString *line) {
    if (line->len)
        rt_note(table->report, "  %s:%s", label, line->str);
    g_string_truncate(line, 0);
}

static void print_columns(const Table *table, GString *line) {
    const TableClock *clock = &table->clock;
    append_column(line, "time", clock->time_column);
    append_column(line, "fraction", clock->fraction_column);
    append_column(line, "date", clock->has_first_date ? clock->date_column : NULL);
    append_column(line, "entity", table->id_column ? table->id_column : table->name_column);
    for (size_t i = 0; i < table->groups.count && i < MAX_LISTED; i++) {
        for (ColumnRole role = ROLE_X; role < ROLE_COUNT; role++)
            append_column(line, column_role_names[role], table->groups.items[i].columns[role]);
        flush_line(table, "columns", line);
    }
    for (size_t i = 0; i < table->input_columns.count && i < MAX_LISTED; i++)
        append_column(line, "", table->input_columns.items[i]);
    append_unlisted_count(line, table->input_columns.count);
    flush_line(table, "inputs", line);
}

static void print_choices(const Table *table) {
    json_t *choices = mapping_choices_json(&table->mapping);
    json_t *stated_choices = mapping_choices_json(&table->stated_mapping);
    if (table->is_geographic)
        json_object_del(choices, "axes");
    const char *key;
    json_t *value;
    json_object_foreach (choices, key, value)
        rt_note(table->report, "  %s: %s%s", key, json_string_value(value),
                json_object_get(stated_choices, key) ? "" : " (assumed)");
    if (table->mapping.time_unit == TIME_TICKS)
        rt_note(table->report, "  rate: %g", table->mapping.rate);
    json_decref(choices);
    json_decref(stated_choices);
}

static void print_entities(const Table *table, GString *line) {
    size_t count = 0;
    EACH (entity, table->entities) {
        if (!entity->keyframes->count)
            continue;
        if (count < MAX_LISTED)
            g_string_append_printf(line, " \"%s\"", entity->name);
        count++;
    }
    append_unlisted_count(line, count);
    flush_line(table, "entities", line);
}

static void print_faults(const Table *table) {
    static const char *const outcomes[FAULT_KIND_COUNT] = {
        [FAULT_CELL_COUNT] = "the row was left out",
        [FAULT_NO_TIME] = "it was left out",
        [FAULT_FOOTER] = "it was taken to be a footer, and left out",
        [FAULT_BAD_INPUT] = "the input keeps its value",
        [FAULT_TRACKING_LOST] = "the pose before is held",
        [FAULT_NO_GPS_FIX] = "it was left out",
        [FAULT_REPEATED_TIME] =
            ("the later counts. If they are of several things, give --column entity=NAME; "
             "if the clock is too coarse, give --column time= and --rate with the rows in a "
             "second"),
        [FAULT_GAP] = "it waits, and then teleports. --gap settles it",
        [FAULT_TELEPORT] = "that was taken to be a teleport. --jump settles it",
        [FAULT_OUTLIER] = "the row was left out. A --jump longer than its steps keeps it"};
    for (TableFaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        const TableFault *fault = &table->faults[kind];
        if (fault->count == 1)
            table_warn(table, "%s; %s", fault->first.message, outcomes[kind]);
        else if (fault->count)
            table_warn(table, "%s (the first of %zu); %s", fault->first.message, fault->count,
                       outcomes[kind]);
    }
    if (table->file.truncated_line)
        table_warn(table, "line %zu, the last, is cut short, and was left out",
                   table->file.truncated_line);
}

void table_print_summary(const Table *table) {
    rt_note(table->report, "%s: a table of %zu rows, over %.6g s", table->path, table->row_count,
            table_seconds(table, table->end_time));
    GString *line = g_string_new("");
    print_columns(table, line);
    print_choices(table);
    print_entities(table, line);
    g_string_free(line, true);
    print_faults(table);
}

// Reads and writes mapping files: those of the known loggers, which the build embeds, and the one
// that records how a table was read. A logger is a program that writes tables, and a mapping says
// how to read a table's columns, units and axes.
#include <glib.h>

#include "base/embedded.h"
#include "base/json.h"
#include "import/table/table.h"
#include "import/wildcard.h"

extern const EmbeddedFile logger_files[];

// An enum member of ImportMapping, whose value 0 leaves the choice open.
typedef struct {
    const char *key;
    const char *const *names;
    size_t offset;
} MappingChoice;

#define CHOICE(member, value_names)                                                                \
    { .key = #member, .names = (value_names), .offset = offsetof(ImportMapping, member) }

// A logger may make these choices. Summaries and saved mappings list them in this order.
static const MappingChoice mapping_choices[] = {
    CHOICE(time_unit, time_unit_names),   CHOICE(length_unit, length_unit_names),
    CHOICE(angle_unit, angle_unit_names), CHOICE(geo_unit, geo_unit_names),
    CHOICE(axes, engine_names),           CHOICE(euler, euler_order_names),
    CHOICE(facing, facing_mode_names),    CHOICE(backwards, backwards_time_names),
};

// ---- Known loggers

// Returns a new reference to the file's `import` section, with the logger's name added as "logger".
static json_t *load_logger(const EmbeddedFile *file) {
    json_t *document = rt_json_parse(file->text, strlen(file->text), &(Report){0});
    json_t *section = json_incref(json_object_get(document, "import"));
    json_object_set_new(section, "logger", json_string(file->name));
    json_decref(document);
    return section;
}

bool table_load_named_logger(Table *table) {
    const char *name = table->user_mapping->logger;
    if (!name || strcmp(name, "none") == 0)
        return true;
    NameSuggestions suggestions = {.query = name};
    for (const EmbeddedFile *file = logger_files; file->name; file++) {
        if (strcmp(file->name, name) == 0)
            table->logger = load_logger(file);
        rt_suggestions_offer(&suggestions, file->name);
    }
    if (!table->logger)
        return rt_fail(table->report, "--logger: there is no logger \"%s\"; the nearest is \"%s\"",
                       name, suggestions.best);
    if (!table->mapping.titles)
        table->mapping.titles = json_object_get(table->logger, "titles");
    return true;
}

// `keys` has each column's key between commas. Returns whether any of the pattern's alternatives,
// which "|" separates, matches some consecutive keys.
static bool matches_keys(const char *pattern, const char *keys) {
    bool is_match = false;
    while (!is_match && *pattern) {
        const size_t length = strcspn(pattern, "|");
        char *wildcard = rt_format("*,%.*s,*", (int)length, pattern);
        is_match = wildcard_matches(wildcard, keys);
        free(wildcard);
        pattern += pattern[length] ? length + 1 : length;
    }
    return is_match;
}

// How many patterns recognise the logger, if they all match; otherwise 0.
static size_t logger_match_strength(const json_t *logger, const char *keys) {
    const json_t *patterns = json_object_get(logger, "recognised_by");
    for (size_t i = 0; i < json_array_size(patterns); i++) {
        if (!matches_keys(json_string_value(json_array_get(patterns, i)), keys))
            return 0;
    }
    return json_array_size(patterns);
}

void table_recognise_logger(Table *table) {
    if (table->user_mapping->logger)
        return;
    GString *keys = g_string_new(",");
    EACH (column, table->columns)
        g_string_append_printf(keys, "%s,", column->key);
    json_decref(table->logger);
    table->logger = NULL;
    size_t best_strength = 0;
    for (const EmbeddedFile *file = logger_files; file->name; file++) {
        json_t *logger = load_logger(file);
        const size_t strength = logger_match_strength(logger, keys->str);
        if (strength > best_strength) {
            json_decref(table->logger);
            table->logger = json_incref(logger);
            best_strength = strength;
        }
        json_decref(logger);
    }
    g_string_free(keys, true);
}

void table_apply_logger(Table *table) {
    ImportMapping *mapping = &table->mapping;
    for (size_t i = 0; i < COUNT_OF(mapping_choices); i++) {
        const MappingChoice *choice = &mapping_choices[i];
        int *value = (int *)((char *)mapping + choice->offset);
        const char *name = json_string_value(json_object_get(table->logger, choice->key));
        if (name && !*value)
            *value = rt_choices_find(choice->names, name);
    }
    if (table->logger)
        mapping->logger = json_string_value(json_object_get(table->logger, "logger"));
    if (!(mapping->rate > 0))
        mapping->rate = json_number_value(json_object_get(table->logger, "rate"));
    if (!(mapping->max_gap_seconds > 0))
        mapping->max_gap_seconds = json_number_value(json_object_get(table->logger, "gap"));
}

// ---- Saving a mapping

json_t *mapping_choices_json(const ImportMapping *mapping) {
    json_t *object = json_object();
    if (mapping->logger)
        json_object_set_new(object, "logger", json_string(mapping->logger));
    for (size_t i = 0; i < COUNT_OF(mapping_choices); i++) {
        const MappingChoice *choice = &mapping_choices[i];
        const int value = *(const int *)((const char *)mapping + choice->offset);
        if (value)
            json_object_set_new(object, choice->key, json_string(choice->names[value]));
    }
    return object;
}

// A column is named by its title, or by its number if that title is blank or not UTF-8.
static json_t *column_json(const Table *table, const TableColumn *column) {
    if (!column)
        return json_string("");
    json_t *title =
        *column->title ? json_sprintf("%s%s", column->scale < 0 ? "-" : "", column->title) : NULL;
    return title ? title : json_integer(column - table->columns.items + 1);
}

// A mapping cannot describe several groups, nor both a name and an id. Those are left to be found
// again.
static json_t *roles_json(const Table *table) {
    json_t *roles = json_pack("{so}", "time", column_json(table, table->clock.time_column));
    const TableColumn *entity_column = table->name_column ? table->name_column : table->id_column;
    if (entity_column && !(table->name_column && table->id_column))
        json_object_set_new(roles, "entity", column_json(table, entity_column));
    if (table->groups.count > 1)
        return roles;
    for (ColumnRole role = ROLE_X; role < ROLE_COUNT; role++) {
        const TableColumn *column = table->groups.items[0].columns[role];
        if (column)
            json_object_set_new(roles, column_role_names[role], column_json(table, column));
    }
    return roles;
}

void table_save_mapping(const Table *table, json_t *saved) {
    json_t *roles = roles_json(table);
    json_object_update_missing(roles, json_object_get(saved, "columns"));
    json_object_set_new(saved, "columns", roles);

    json_t *inputs = json_array();
    EACH (column, table->input_columns)
        json_array_append_new(inputs, json_string((*column)->title));
    json_object_set(saved, "inputs", json_array_size(inputs) ? inputs : json_false());
    json_decref(inputs);

    json_object_update_new(saved, mapping_choices_json(&table->mapping));
    if (table->mapping.time_unit == TIME_TICKS || table->clock.is_timecode)
        json_object_set_new(saved, "rate", json_real(table->mapping.rate));
}

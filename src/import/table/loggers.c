// Known loggers, whose mapping files the build embeds; and saving how a table was read as one.
#include <fnmatch.h>
#include <glib.h>

#include "base/embedded.h"
#include "base/json.h"
#include "import/table/table.h"

extern const EmbeddedFile logger_files[];

static const struct {
    const char *key, *names;
    size_t offset;
} choices[] = {
    {"time_unit", TIME_UNIT_NAMES, offsetof(ImportMapping, time_unit)},
    {"length_unit", LENGTH_UNIT_NAMES, offsetof(ImportMapping, length_unit)},
    {"angle_unit", ANGLE_UNIT_NAMES, offsetof(ImportMapping, angle_unit)},
    {"geo_unit", GEO_UNIT_NAMES, offsetof(ImportMapping, geo_unit)},
    {"axes", ENGINE_NAMES, offsetof(ImportMapping, axes)},
    {"euler", EULER_NAMES, offsetof(ImportMapping, euler)},
    {"facing", FACING_NAMES, offsetof(ImportMapping, facing)},
    {"backwards", BACKWARDS_NAMES, offsetof(ImportMapping, backwards)},
};

// The keys of a logger's `import`, with its name as "logger".
static json_t *load_logger(const EmbeddedFile *file) {
    json_t *whole = rt_json_parse(file->text, strlen(file->text), &(Report){0});
    json_t *keys = json_incref(json_object_get(whole, "import"));
    json_object_set_new(keys, "logger", json_string(file->name));
    json_decref(whole);
    return keys;
}

bool table_load_named_logger(Table *table) {
    const char *name = table->given->logger;
    if (!name || strcmp(name, "none") == 0)
        return true;
    NameSuggestions nearest = {.query = name};
    for (const EmbeddedFile *file = logger_files; file->name; file++) {
        if (strcmp(file->name, name) == 0)
            table->logger = load_logger(file);
        rt_suggestions_offer(&nearest, file->name);
    }
    if (!table->mapping.titles)
        table->mapping.titles = json_object_get(table->logger, "titles");
    return table->logger ||
           rt_fail(table->report, "--logger: there is no logger \"%s\"; the nearest is \"%s\"",
                   name, nearest.best);
}

// Whether any of the alternatives in `pattern` matches a run of the keys, which commas part.
static bool has_titles(const char *keys, const char *pattern) {
    bool matches = false;
    for (size_t length; !matches && *pattern; pattern += length + (pattern[length] == '|')) {
        length = strcspn(pattern, "|");
        char *whole = rt_format("*,%.*s,*", (int)length, pattern);
        matches = fnmatch(whole, keys, 0) == 0;
        free(whole);
    }
    return matches;
}

// Of those whose patterns all match, the one with the most patterns.
void table_recognise_logger(Table *table) {
    if (table->given->logger)
        return;
    GString *keys = g_string_new(",");
    EACH (column, table->columns)
        g_string_append_printf(keys, "%s,", column->key);
    json_decref(table->logger);
    table->logger = NULL;
    size_t most = 0;
    for (const EmbeddedFile *file = logger_files; file->name; file++) {
        json_t *logger = load_logger(file), *patterns = json_object_get(logger, "recognised_by");
        size_t count = 0;
        while (count < json_array_size(patterns) &&
               has_titles(keys->str, json_string_value(json_array_get(patterns, count))))
            count++;
        if (count == json_array_size(patterns) && count > most) {
            json_decref(table->logger);
            table->logger = json_incref(logger);
            most = count;
        }
        json_decref(logger);
    }
    g_string_free(keys, true);
}

void table_fill_from_logger(Table *table) {
    ImportMapping *mapping = &table->mapping;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        int *choice = (int *)((char *)mapping + choices[i].offset);
        const char *name = json_string_value(json_object_get(table->logger, choices[i].key));
        if (name && !*choice)
            *choice = rt_word_list_find(choices[i].names, name);
    }
    if (table->logger)
        mapping->logger = json_string_value(json_object_get(table->logger, "logger"));
    if (!(mapping->rate > 0))
        mapping->rate = json_number_value(json_object_get(table->logger, "rate"));
    if (!(mapping->gap > 0))
        mapping->gap = json_number_value(json_object_get(table->logger, "gap"));
}

json_t *mapping_choices(const ImportMapping *mapping) {
    json_t *keys = json_object();
    if (mapping->logger)
        json_object_set_new(keys, "logger", json_string(mapping->logger));
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const int choice = *(const int *)((const char *)mapping + choices[i].offset);
        if (choice)
            json_object_set_new(keys, choices[i].key,
                                json_string(choice_name(choices[i].names, choice).text));
    }
    return keys;
}

// By its title, or by its number if that is blank or not UTF-8.
static json_t *column_json(const Table *table, const TableColumn *column) {
    if (!column)
        return json_string("");
    json_t *name =
        *column->title ? json_sprintf("%s%s", column->scale < 0 ? "-" : "", column->title) : NULL;
    return name ? name : json_integer(column - table->columns.items + 1);
}

// Several groups, or a name with an id too, are left to be found again.
void table_save_mapping(const Table *table, json_t *saved) {
    json_t *roles = json_pack("{so}", "time", column_json(table, table->clock.time));
    if (!table->name != !table->id)
        json_object_set_new(roles, "entity",
                            column_json(table, table->name ? table->name : table->id));
    const TablePoseColumns *group = table->groups.items;
    for (ColumnRole role = ROLE_X; table->groups.count == 1 && role < ROLE_COUNT; role++) {
        if (group->columns[role])
            json_object_set_new(roles, choice_name(ROLE_NAMES, role).text,
                                column_json(table, group->columns[role]));
    }
    json_object_update_missing(roles, json_object_get(saved, "columns"));
    json_object_set_new(saved, "columns", roles);
    json_t *inputs = json_array();
    EACH (column, table->input_columns)
        json_array_append_new(inputs, json_string((*column)->title));
    json_object_set(saved, "inputs", json_array_size(inputs) ? inputs : json_false());
    json_decref(inputs);
    json_object_update_new(saved, mapping_choices(&table->mapping));
    if (table->mapping.time_unit == TIME_TICKS || table->clock.is_timecode)
        json_object_set_new(saved, "rate", json_real(table->mapping.rate));
}

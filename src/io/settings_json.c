// Walks a JSON object's nested keys, and matches each with a row of a table of settings.
#include "io/settings_json.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/names.h"

enum { MAX_PATH_SIZE = 128 }; // far beyond any known key, so that a cut path is still unknown

typedef struct {
    const Setting *const *tables; // ends with NULL
    char *target;                 // or NULL, to only check
    bool checks_list_items;
    Report *report;
} ObjectReader;

size_t setting_list_count(SettingList list) {
    return json_is_object(list.json) ? 1 : json_array_size(list.json);
}

static json_t *list_item_json(SettingList list, size_t index) {
    return json_is_object(list.json) ? list.json : json_array_get(list.json, index);
}

void setting_list_read_item(SettingList list, size_t index, void *target) {
    assert(index < setting_list_count(list));
    rt_settings_store_defaults(list.item_settings, target);
    // This cannot fail, since the list has been checked.
    settings_read_json(list.item_settings, list_item_json(list, index), target, &(Report){0});
}

static bool check_is_object(json_t *json, Report *report) {
    return json_is_object(json) || rt_fail_expected("an object, {...}", json, report);
}

static bool check_list_items(const Setting *setting, json_t *json, Report *report) {
    const SettingList list = {.json = json, .item_settings = setting->item_settings};
    for (size_t i = 0; i < setting_list_count(list); i++) {
        json_t *item = list_item_json(list, i);
        if (!check_is_object(item, report) ||
            !settings_read_json(list.item_settings, item, NULL, report))
            return rt_fail_in(report, "%s[%zu]", setting->key, i);
    }
    return true;
}

// The setting whose key is `path`, or the first one in the section `path`; or NULL.
static const Setting *find_within(const Setting *const *tables, const char *path) {
    for (; *tables; tables++) {
        for (const Setting *setting = *tables; setting->key; setting++) {
            if (rt_setting_is_within(setting, path))
                return setting;
        }
    }
    return NULL;
}

// A top-level key is compared with the names of sections too, so that "blurr" finds "blur".
static bool fail_unknown_key(const Setting *const *tables, const char *path, Report *report) {
    const bool is_top_level = !strchr(path, '.');
    ARRAY(char *) section_names = {0}; // kept to the end, since the suggestions borrow them
    NameSuggestions suggestions = {.query = path};
    for (; *tables; tables++) {
        for (const Setting *setting = *tables; setting->key; setting++) {
            rt_suggestions_offer(&suggestions, setting->key);
            if (is_top_level && strchr(setting->key, '.')) {
                char *section = rt_format("%.*s", (int)strcspn(setting->key, "."), setting->key);
                PUSH(section_names, section);
                rt_suggestions_offer(&suggestions, section);
            }
        }
    }
    rt_fail(report, "unknown key \"%s\"; the nearest known one is \"%s\"", path, suggestions.best);
    EACH (section, section_names)
        free(*section);
    free(section_names.items);
    return false;
}

static bool read_setting(const ObjectReader *reader, const Setting *setting, json_t *json) {
    void *member = reader->target ? reader->target + setting->offset : NULL;
    if (!setting_read_json(setting, json, member, reader->report))
        return rt_fail_in(reader->report, "%s", setting->key);
    if (setting->type == SETTING_LIST && reader->checks_list_items)
        return check_list_items(setting, json, reader->report);
    return true;
}

// `section` is the path of `object`, or "" at the top level.
static bool read_object(const ObjectReader *reader, const char *section, json_t *object) {
    Report *report = reader->report;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        char path[MAX_PATH_SIZE];
        snprintf(path, sizeof path, "%s%s%s", section, *section ? "." : "", key);
        const Setting *setting = find_within(reader->tables, path);
        if (!setting)
            return fail_unknown_key(reader->tables, path, report);
        if (strchr(key, '.'))
            return rt_fail(report, "\"%s\": write nested objects, not a key with dots", path);
        if (strcmp(setting->key, path) == 0) {
            if (!read_setting(reader, setting, value))
                return false;
        } else if (!check_is_object(value, report)) {
            return rt_fail_in(report, "%s", path);
        } else if (!read_object(reader, path, value)) {
            return false;
        }
    }
    return true;
}

bool settings_read_json(const Setting *table, json_t *object, void *target, Report *report) {
    const Setting *const tables[] = {table, NULL};
    const ObjectReader reader = {
        .tables = tables, .target = target, .checks_list_items = true, .report = report};
    return read_object(&reader, "", object);
}

bool settings_read_validated_json(const Setting *table, json_t *object, void *target,
                                  Report *report) {
    const Setting *const tables[] = {table, NULL};
    const ObjectReader reader = {.tables = tables, .target = target, .report = report};
    return read_object(&reader, "", object);
}

bool settings_check_json(const Setting *const *tables, json_t *object, Report *report) {
    const ObjectReader reader = {.tables = tables, .checks_list_items = true, .report = report};
    return read_object(&reader, "", object);
}

#include "io/settings_json.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "base/color.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/word_list.h"

bool rt_fail_expected(const char *what, json_t *value, Report *report) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        rt_out_of_memory();
    rt_json_write(stream, value);
    fclose(stream);
    rt_fail(report, "expected %s, not %.60s%s", what, text, size > 60 ? "..." : "");
    free(text);
    return false;
}

static bool in_range(const Setting *field, double number) {
    return number >= field->min && number <= field->max;
}

static bool fail_range(const Setting *field, const char *noun, json_t *value, Report *report) {
    char what[128];
    snprintf(what, sizeof what, "%s from %g to %g", noun, field->min, field->max);
    return rt_fail_expected(what, value, report);
}

bool SETTING_NUMBER(const Setting *field, json_t *value, void *out, Report *report) {
    if (!json_is_number(value) || !in_range(field, json_number_value(value)))
        return fail_range(field, "a number", value, report);
    *(double *)out = json_number_value(value);
    return true;
}

bool SETTING_INTEGER(const Setting *field, json_t *value, void *out, Report *report) {
    double number = json_number_value(value);
    if (!json_is_number(value) || !in_range(field, number) || number != floor(number))
        return fail_range(field, "a whole number", value, report);
    *(int64_t *)out = (int64_t)number;
    return true;
}

bool SETTING_BOOLEAN(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(bool *)out = json_is_true(value);
    return json_is_boolean(value) || rt_fail_expected("true or false", value, report);
}

bool SETTING_TEXT(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(const char **)out = json_string_value(value);
    return json_string_length(value) > 0 || rt_fail_expected("some text in quotes", value, report);
}

bool SETTING_CHOICE(const Setting *field, json_t *value, void *out, Report *report) {
    *(int *)out = rt_word_list_find(field->choices, json_string_value(value));
    if (*(int *)out >= 0)
        return true;
    char what[256];
    snprintf(what, sizeof what, "one of %s", field->choices);
    return rt_fail_expected(what, value, report);
}

bool rt_json_get_numbers(const json_t *value, double *numbers, size_t count) {
    if (json_array_size(value) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(value, i)))
            return false;
        numbers[i] = json_number_value(json_array_get(value, i));
    }
    return true;
}

bool SETTING_VECTOR(const Setting *field, json_t *value, void *out, Report *report) {
    double v[3];
    if (!rt_json_get_numbers(value, v, 3) || !in_range(field, v[0]) || !in_range(field, v[1]) ||
        !in_range(field, v[2]))
        return fail_range(field, "[x, y, z], each", value, report);
    *(Vec3 *)out = vec_load(v);
    return true;
}

bool SETTING_ROTATION(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    double v[4];
    // Rounded quaternions are normalised where they are used. One far from unit length is a
    // mistake, such as Euler angles.
    if (!rt_json_get_numbers(value, v, 4) ||
        fabs(sqrt(quat_dot(quat_load(v), quat_load(v))) - 1) > 0.5)
        return rt_fail_expected("a unit quaternion [x, y, z, w]", value, report);
    *(Quat *)out = quat_load(v);
    return true;
}

bool SETTING_COLOR(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    return rt_color_parse(json_string_value(value), out) ||
           rt_fail_expected("a colour such as \"#ffe020\"", value, report);
}

bool SETTING_LIST(const Setting *field, json_t *value, void *out, Report *report) {
    *(SettingList *)out = (SettingList){value, field->item_settings};
    return json_is_array(value) || json_is_object(value) ||
           rt_fail_expected("a list of objects, [{...}]", value, report);
}

size_t setting_list_count(SettingList list) {
    return json_is_object(list.json) ? 1 : json_array_size(list.json);
}

static json_t *item_at(SettingList list, size_t index) {
    return json_is_object(list.json) ? list.json : json_array_get(list.json, index);
}

void setting_list_read_item(SettingList list, size_t index, void *target) {
    rt_settings_store_defaults(list.item_settings, target);
    settings_read_json(list.item_settings, item_at(list, index), target, &(Report){0});
}

static bool check_items(SettingList list, const char *path, Report *report) {
    for (size_t i = 0; i < setting_list_count(list); i++) {
        json_t *item = item_at(list, i);
        if (!(json_is_object(item) ? settings_read_json(list.item_settings, item, NULL, report)
                                   : rt_fail_expected("an object, {...}", item, report)))
            return rt_fail_in(report, "%s[%zu]", path, i);
    }
    return true;
}

// The field with that path, or the first one in the section with that path.
static const Setting *find_field(const Setting *fields, const char *path) {
    size_t length = strlen(path);
    for (const Setting *field = fields; field->key; field++) {
        if (strncmp(field->key, path, length) == 0 &&
            (!field->key[length] || field->key[length] == '.'))
            return field;
    }
    return NULL;
}

// Compares with each known key and each section, so that "blurr" finds "blur".
static bool fail_unknown(const Setting *fields, const char *path, Report *report) {
    ARRAY(char *) sections = {0};
    NameSuggestions nearest = {.query = path};
    for (const Setting *field = fields; field->key; field++) {
        rt_suggestions_offer(&nearest, field->key);
        if (!strchr(path, '.') && strchr(field->key, '.')) {
            PUSH(sections, rt_format("%.*s", (int)strcspn(field->key, "."), field->key));
            rt_suggestions_offer(&nearest, sections.items[sections.count - 1]);
        }
    }
    rt_fail(report, "unknown key \"%s\"; the nearest known one is \"%s\"", path, nearest.best);
    EACH (section, sections)
        free(*section);
    free(sections.items);
    return false;
}

static bool read_object(const Setting *fields, const char *prefix, json_t *object, char *target,
                        bool checks_items, Report *report) {
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        char path[128];
        snprintf(path, sizeof path, "%s%s%s", prefix, *prefix ? "." : "", key);
        const Setting *field = find_field(fields, path);
        if (!field)
            return fail_unknown(fields, path, report);
        if (strchr(key, '.'))
            return rt_fail(report, "\"%s\": write nested objects, not a key with dots", path);
        if (strcmp(field->key, path) == 0) {
            max_align_t scratch[4];
            void *out = target ? (void *)(target + field->offset) : (void *)scratch;
            if (!field->type(field, value, out, report))
                return rt_fail_in(report, "%s", path);
            if (checks_items && field->item_settings &&
                !check_items((SettingList){value, field->item_settings}, path, report))
                return false;
        } else if (!json_is_object(value)) {
            rt_fail_expected("an object, {...}", value, report);
            return rt_fail_in(report, "%s", path);
        } else if (!read_object(fields, path, value, target, checks_items, report)) {
            return false;
        }
    }
    return true;
}

bool settings_read_json(const Setting *fields, json_t *object, void *target, Report *report) {
    return read_object(fields, "", object, target, true, report);
}

bool settings_read_validated_json(const Setting *fields, json_t *object, void *target,
                                  Report *report) {
    return read_object(fields, "", object, target, false, report);
}

void rt_settings_store_defaults(const Setting *fields, void *target) {
    for (const Setting *field = fields; field->key; field++) {
        if (field->type == SETTING_NUMBER || field->type == SETTING_VECTOR ||
            field->type == SETTING_ROTATION || field->type == SETTING_COLOR)
            memcpy((char *)target + field->offset, &(double){NAN}, sizeof(double));
        if (!field->initial)
            continue;
        assert(field->type != SETTING_TEXT); // the text would not outlive this call
        Report report = {0};
        json_t *value = json_loads(field->initial, JSON_DECODE_ANY, NULL);
        bool valid = field->type(field, value, (char *)target + field->offset, &report);
        assert(valid);
        (void)valid;
        json_decref(value);
    }
}

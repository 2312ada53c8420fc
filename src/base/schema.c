#include "base/schema.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "base/choice.h"
#include "base/color.h"
#include "base/memory.h"
#include "base/names.h"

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

static bool in_range(const Field *field, double number) {
    return number >= field->low && number <= field->high;
}

static bool fail_range(const Field *field, const char *noun, json_t *value, Report *report) {
    char what[128];
    snprintf(what, sizeof what, "%s from %g to %g", noun, field->low, field->high);
    return rt_fail_expected(what, value, report);
}

bool rt_read_number(const Field *field, json_t *value, void *out, Report *report) {
    if (!json_is_number(value) || !in_range(field, json_number_value(value)))
        return fail_range(field, "a number", value, report);
    *(double *)out = json_number_value(value);
    return true;
}

bool rt_read_integer(const Field *field, json_t *value, void *out, Report *report) {
    double number = json_number_value(value);
    if (!json_is_number(value) || !in_range(field, number) || number != floor(number))
        return fail_range(field, "a whole number", value, report);
    *(int64_t *)out = (int64_t)number;
    return true;
}

bool rt_read_flag(const Field *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(bool *)out = json_is_true(value);
    return json_is_boolean(value) || rt_fail_expected("true or false", value, report);
}

bool rt_read_text(const Field *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(const char **)out = json_string_value(value);
    return json_string_length(value) > 0 || rt_fail_expected("some text in quotes", value, report);
}

bool rt_read_choice(const Field *field, json_t *value, void *out, Report *report) {
    *(int *)out = rt_choice_place(field->choices, json_string_value(value));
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

bool rt_read_vector(const Field *field, json_t *value, void *out, Report *report) {
    double v[3];
    if (!rt_json_get_numbers(value, v, 3) || !in_range(field, v[0]) || !in_range(field, v[1]) ||
        !in_range(field, v[2]))
        return fail_range(field, "[x, y, z], each", value, report);
    *(Vec3 *)out = vec_load(v);
    return true;
}

bool rt_read_rotation(const Field *field, json_t *value, void *out, Report *report) {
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

bool rt_read_color(const Field *field, json_t *value, void *out, Report *report) {
    (void)field;
    return rt_color_parse(json_string_value(value), out) ||
           rt_fail_expected("a colour such as \"#ffe020\"", value, report);
}

bool rt_read_list(const Field *field, json_t *value, void *out, Report *report) {
    *(List *)out = (List){value, field->items};
    return json_is_array(value) || json_is_object(value) ||
           rt_fail_expected("a list of objects, [{...}]", value, report);
}

size_t rt_list_size(List list) {
    return json_is_object(list.json) ? 1 : json_array_size(list.json);
}

static json_t *item_at(List list, size_t index) {
    return json_is_object(list.json) ? list.json : json_array_get(list.json, index);
}

void rt_list_item(List list, size_t index, void *target) {
    rt_schema_defaults(list.items, target);
    rt_schema_read(list.items, item_at(list, index), target, &(Report){0});
}

static bool check_items(List list, const char *path, Report *report) {
    for (size_t i = 0; i < rt_list_size(list); i++) {
        json_t *item = item_at(list, i);
        if (!(json_is_object(item) ? rt_schema_read(list.items, item, NULL, report)
                                   : rt_fail_expected("an object, {...}", item, report)))
            return rt_fail_in(report, "%s[%zu]", path, i);
    }
    return true;
}

// The field with that path, or the first one in the section with that path.
static const Field *find_field(const Field *fields, const char *path) {
    size_t length = strlen(path);
    for (const Field *field = fields; field->path; field++) {
        if (strncmp(field->path, path, length) == 0 &&
            (!field->path[length] || field->path[length] == '.'))
            return field;
    }
    return NULL;
}

// Compares with each known key and each section, so that "blurr" finds "blur".
static bool fail_unknown(const Field *fields, const char *path, Report *report) {
    ARRAY(char *) sections = {0};
    Nearest nearest = {.wanted = path};
    for (const Field *field = fields; field->path; field++) {
        rt_nearest_offer(&nearest, field->path);
        if (!strchr(path, '.') && strchr(field->path, '.')) {
            PUSH(sections, rt_format("%.*s", (int)strcspn(field->path, "."), field->path));
            rt_nearest_offer(&nearest, sections.items[sections.count - 1]);
        }
    }
    rt_fail(report, "unknown key \"%s\"; the nearest known one is \"%s\"", path, nearest.best);
    EACH (section, sections)
        free(*section);
    free(sections.items);
    return false;
}

static bool read_object(const Field *fields, const char *prefix, json_t *object, char *target,
                        bool checks_items, Report *report) {
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        char path[128];
        snprintf(path, sizeof path, "%s%s%s", prefix, *prefix ? "." : "", key);
        const Field *field = find_field(fields, path);
        if (!field)
            return fail_unknown(fields, path, report);
        if (strchr(key, '.'))
            return rt_fail(report, "\"%s\": write nested objects, not a key with dots", path);
        if (strcmp(field->path, path) == 0) {
            max_align_t scratch[4];
            void *out = target ? (void *)(target + field->offset) : (void *)scratch;
            if (!field->read(field, value, out, report))
                return rt_fail_in(report, "%s", path);
            if (checks_items && field->items &&
                !check_items((List){value, field->items}, path, report))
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

bool rt_schema_read(const Field *fields, json_t *object, void *target, Report *report) {
    return read_object(fields, "", object, target, true, report);
}

bool rt_schema_read_validated(const Field *fields, json_t *object, void *target, Report *report) {
    return read_object(fields, "", object, target, false, report);
}

void rt_schema_defaults(const Field *fields, void *target) {
    for (const Field *field = fields; field->path; field++) {
        if (field->read == rt_read_number || field->read == rt_read_vector ||
            field->read == rt_read_rotation || field->read == rt_read_color)
            memcpy((char *)target + field->offset, &(double){NAN}, sizeof(double));
        if (!field->initial)
            continue;
        assert(field->read != rt_read_text); // the text would not outlive this call
        Report report = {0};
        json_t *value = json_loads(field->initial, JSON_DECODE_ANY, NULL);
        bool valid = field->read(field, value, (char *)target + field->offset, &report);
        assert(valid);
        (void)valid;
        json_decref(value);
    }
}

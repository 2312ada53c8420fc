#include "base/json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"

// What other dialects of JSON allow, and people therefore write. NULL if the error is none of
// those.
static const char *foreign_syntax(const char *text, size_t size, const json_error_t *error) {
    if (error->position < 1 || (size_t)error->position > size ||
        json_error_code(error) == json_error_duplicate_key)
        return NULL;
    const char *last = text + error->position - 1, *before = last;
    while (before > text && isspace((unsigned char)before[-1]))
        before--;
    if ((*last == '}' || *last == ']') && before > text && before[-1] == ',')
        return "JSON allows no comma before a closing bracket; remove the trailing comma";
    if (strstr(error->text, "near '/'") || strstr(error->text, "near '#'"))
        return "JSON has no comments; remove the comment";
    if (strstr(error->text, "near '''") || strstr(error->text, "near '\u201c'"))
        return "JSON's text goes in straight double quotes, \"like this\"";
    return NULL;
}

static void explain(const char *text, size_t size, const json_error_t *error, Report *report) {
    if (json_error_code(error) == json_error_stack_overflow) {
        rt_fail(report, "its brackets are nested too deep; the limit is %d", JSON_PARSER_MAX_DEPTH);
        return;
    }
    const char *foreign = foreign_syntax(text, size, error);
    if (json_error_code(error) == json_error_invalid_utf8)
        rt_fail_not_utf8(text, size, report);
    else
        rt_fail(report, "%s", foreign ? foreign : error->text);
    if (memchr(text, '\n', size))
        rt_fail_in(report, "line %d, column %d", error->line, error->column);
    else
        rt_fail_in(report, "column %d", error->column);
}

json_t *rt_json_parse(const char *text, size_t size, Report *report) {
    json_error_t error;
    json_t *value =
        json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (json_is_object(value))
        return value;
    if (value)
        rt_fail(report, "expected a JSON object, {...}");
    else
        explain(text, size, &error, report);
    json_decref(value);
    return NULL;
}

json_t *json_file_load(const char *path, Report *report) {
    Bytes text = {0};
    json_t *json = NULL;
    if (io_read_text_file(path, JSON_MAX_MIB, &text, report) &&
        !(json = rt_json_parse((const char *)text.items, text.count, report)))
        rt_add_context(report, "%s", path);
    rt_bytes_free(&text);
    return json;
}

json_t *rt_json_parse_user_input(const char *text) {
    json_t *parsed = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    char *end;
    double number = strtod(text, &end);
    return parsed ? parsed : *text && !*end && !strpbrk(text, "xX") ? json_real(number) : NULL;
}

void rt_json_write_number(FILE *stream, double value) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    fputs(text, stream);
}

void rt_json_write(FILE *stream, json_t *value) {
    const char *key;
    size_t index = 0;
    json_t *item;
    if (json_is_real(value)) {
        rt_json_write_number(stream, json_real_value(value));
    } else if (json_is_array(value)) {
        fputc('[', stream);
        json_array_foreach (value, index, item) {
            fputs(index ? "," : "", stream);
            rt_json_write(stream, item);
        }
        fputc(']', stream);
    } else if (json_is_object(value)) {
        fputc('{', stream);
        json_object_foreach (value, key, item) {
            json_t *name = json_string_nocheck(key);
            fputs(index++ ? "," : "", stream);
            rt_json_write(stream, name);
            fputc(':', stream);
            rt_json_write(stream, item);
            json_decref(name);
        }
        fputc('}', stream);
    } else {
        json_dumpf(value, stream, JSON_ENCODE_ANY);
    }
}

json_t *rt_json_number_array(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(values[i]));
    return array;
}

void rt_json_set_path(json_t *object, const char *path, json_t *value) {
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
        size_t length = (size_t)(dot - path);
        if (!json_is_object(json_object_getn(object, path, length)))
            json_object_setn_new(object, path, length, json_object());
        object = json_object_getn(object, path, length);
    }
    json_object_set_new(object, path, value);
}

json_t *rt_json_get_path(const json_t *object, const char *path) {
    size_t length = strcspn(path, ".");
    json_t *value = json_object_getn(object, path, length);
    return path[length] ? rt_json_get_path(value, path + length + 1) : value;
}

void rt_json_remove_path(json_t *object, const char *path) {
    size_t length = strcspn(path, ".");
    json_t *inner = json_object_getn(object, path, length);
    if (path[length])
        rt_json_remove_path(inner, path + length + 1);
    if (!path[length] || !json_object_size(inner))
        json_object_deln(object, path, length);
}

// Parsing JSON with helpful errors, writing it with exact numbers, and paths into nested objects.
#include "base/json.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"

enum { NUMBER_TEXT_SIZE = 32 };

static bool follows_comma(const char *text, const char *character) {
    while (character > text && isspace((unsigned char)character[-1]))
        character--;
    return character > text && character[-1] == ',';
}

// Other dialects of JSON allow trailing commas, comments and other quotes, so people write them.
// Returns advice for such an error, or NULL for any other.
static const char *dialect_advice(const char *text, size_t size, const json_error_t *error) {
    if (error->position < 1 || (size_t)error->position > size ||
        json_error_code(error) == json_error_duplicate_key)
        return NULL;
    const char *last_read = text + error->position - 1;
    if ((*last_read == '}' || *last_read == ']') && follows_comma(text, last_read))
        return "JSON allows no comma before a closing bracket; remove the trailing comma";
    if (strstr(error->text, "near '/'") || strstr(error->text, "near '#'"))
        return "JSON has no comments; remove the comment";
    if (strstr(error->text, "near '''") || strstr(error->text, "near '\u201c'"))
        return "JSON's text goes in straight double quotes, \"like this\"";
    return NULL;
}

static void report_parse_error(const char *text, size_t size, const json_error_t *error,
                               Report *report) {
    if (json_error_code(error) == json_error_stack_overflow) {
        rt_fail(report, "its brackets are nested too deep; the limit is %d", JSON_PARSER_MAX_DEPTH);
        return;
    }
    const char *advice = dialect_advice(text, size, error);
    if (json_error_code(error) == json_error_invalid_utf8)
        rt_fail_not_utf8(text, size, report);
    else
        rt_fail(report, "%s", advice ? advice : error->text);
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
        report_parse_error(text, size, &error, report);
    json_decref(value);
    return NULL;
}

json_t *rt_json_parse_user_input(const char *text) {
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (value)
        return value;
    char *end;
    const double number = strtod(text, &end);
    const bool is_decimal_number = *text && !*end && !strpbrk(text, "xX");
    return is_decimal_number ? json_real(number) : NULL;
}

static void format_number(double value, char text[NUMBER_TEXT_SIZE]) {
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            return;
    }
}

void rt_json_append_number(GString *text, double value) {
    char number[NUMBER_TEXT_SIZE];
    format_number(value, number);
    g_string_append(text, number);
}

void rt_json_write_number(FILE *stream, double value) {
    char number[NUMBER_TEXT_SIZE];
    format_number(value, number);
    fputs(number, stream);
}

static int append_piece(const char *piece, size_t size, void *text) {
    g_string_append_len(text, piece, (gssize)size);
    return 0;
}

static void append_array(GString *text, json_t *array) {
    size_t index;
    json_t *item;
    g_string_append_c(text, '[');
    json_array_foreach (array, index, item) {
        if (index > 0)
            g_string_append_c(text, ',');
        rt_json_append(text, item);
    }
    g_string_append_c(text, ']');
}

static void append_object(GString *text, json_t *object) {
    const char *separator = "";
    const char *key;
    json_t *member;
    g_string_append_c(text, '{');
    json_object_foreach (object, key, member) {
        g_string_append(text, separator);
        separator = ",";
        json_t *key_string = json_string_nocheck(key);
        rt_json_append(text, key_string);
        json_decref(key_string);
        g_string_append_c(text, ':');
        rt_json_append(text, member);
    }
    g_string_append_c(text, '}');
}

void rt_json_append(GString *text, json_t *value) {
    if (json_is_real(value))
        rt_json_append_number(text, json_real_value(value));
    else if (json_is_array(value))
        append_array(text, value);
    else if (json_is_object(value))
        append_object(text, value);
    else
        json_dump_callback(value, append_piece, text, JSON_ENCODE_ANY);
}

void rt_json_write(FILE *stream, json_t *value) {
    GString *text = g_string_new(NULL);
    rt_json_append(text, value);
    fwrite(text->str, 1, text->len, stream);
    g_string_free(text, true);
}

json_t *rt_json_from_string_list(const StringList *list) {
    json_t *array = json_array();
    EACH (item, *list)
        json_array_append_new(array, json_string_nocheck(*item));
    return array;
}

StringList rt_json_to_string_list(const json_t *array) {
    StringList list = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (text)
            PUSH(list, rt_copy_text(text));
    }
    return list;
}

json_t *rt_json_number_array(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(values[i]));
    return array;
}

json_t *rt_json_get_path(const json_t *object, const char *path) {
    const size_t key_length = strcspn(path, ".");
    json_t *member = json_object_getn(object, path, key_length);
    return path[key_length] ? rt_json_get_path(member, path + key_length + 1) : member;
}

void rt_json_set_path(json_t *object, const char *path, json_t *value) {
    const size_t key_length = strcspn(path, ".");
    if (!path[key_length]) {
        json_object_set_new(object, path, value);
        return;
    }
    if (!json_is_object(json_object_getn(object, path, key_length)))
        json_object_setn_new(object, path, key_length, json_object());
    rt_json_set_path(json_object_getn(object, path, key_length), path + key_length + 1, value);
}

void rt_json_remove_path(json_t *object, const char *path) {
    const size_t key_length = strcspn(path, ".");
    const bool is_last_key = !path[key_length];
    json_t *member = json_object_getn(object, path, key_length);
    if (!is_last_key)
        rt_json_remove_path(member, path + key_length + 1);
    if (is_last_key || json_object_size(member) == 0)
        json_object_deln(object, path, key_length);
}

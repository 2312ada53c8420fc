// Splits an ACMI line into fields, and reads numbers, ids and transforms.
#include "import/acmi/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "import/ascii.h"

char *acmi_trim(char *text) {
    text += strspn(text, ACMI_BLANKS);
    size_t length = strlen(text);
    while (length && strchr(ACMI_BLANKS, text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

char *acmi_next_field(char **rest, char separator) {
    char *start = *rest;
    if (!start)
        return NULL;
    char *from = start;
    char *to = start;
    while (*from && *from != separator) {
        if (from[0] == '\\' && from[1] == separator)
            from++;
        *to++ = *from++;
    }
    *rest = *from ? from + 1 : NULL;
    *to = '\0';
    return acmi_trim(start);
}

bool acmi_read_number(const char *text, const char *what, double *number, Report *report) {
    static const double MAX_MAGNITUDE = 1e12;
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end || !(fabs(value) < MAX_MAGNITUDE))
        return rt_fail(report, "%s is \"%.40s\", which is not a number", what, text);
    *number = value;
    return true;
}

bool acmi_read_id(const char *text, uint64_t *id) {
    char *end;
    *id = strtoull(text, &end, 16);
    return g_ascii_isxdigit(*text) && !*end;
}

AcmiIdKey acmi_id_key(uint64_t id) {
    AcmiIdKey key;
    snprintf(key.text, sizeof key.text, "%" PRIx64, id);
    return key;
}

static bool starts_field(const char *text, const char *at) {
    if (at == text)
        return true;
    const bool is_comma_escaped = at > text + 1 && at[-2] == '\\';
    return at[-1] == ',' && !is_comma_escaped;
}

const char *acmi_find_property(const char *text, const char *end, const char *key) {
    const size_t key_length = strlen(key);
    for (const char *at = text; at < end; at++) {
        if (!starts_field(text, at))
            continue;
        const char *field = at + strspn(at, " \t");
        if (starts_with_ignoring_case(field, key) && field[key_length] == '=')
            return field + key_length + 1;
    }
    return NULL;
}

char *acmi_copy_property(const char *line, const char *key) {
    const char *value_start = acmi_find_property(line, line + strlen(line), key);
    if (!value_start)
        return NULL;
    char *copy = rt_copy_text(value_start);
    char *rest = copy;
    const char *value = acmi_next_field(&rest, ',');
    return memmove(copy, value, strlen(value) + 1);
}

static int count_transform_fields(const char *text) {
    int count = 1;
    for (const char *bar = strchr(text, '|'); bar; bar = strchr(bar + 1, '|')) {
        if (bar == text || bar[-1] != '\\')
            count++;
    }
    return count;
}

bool acmi_read_transform(char *text, AcmiTransform *transform, Report *report) {
    static const char *const field_names[T_FIELD_COUNT] = {[T_LONGITUDE] = "longitude",
                                                           [T_LATITUDE] = "latitude",
                                                           [T_ALTITUDE] = "altitude",
                                                           [T_ROLL] = "roll",
                                                           [T_PITCH] = "pitch",
                                                           [T_YAW] = "yaw",
                                                           [T_U] = "U",
                                                           [T_V] = "V",
                                                           [T_HEADING] = "heading"};
    const int count = count_transform_fields(text);
    if (count != T_FORM_POSITION && count != T_FORM_MAP_POSITION && count != T_FORM_POSE &&
        count != T_FORM_MAP_POSE)
        return rt_fail(report, "T has %d fields, and needs 3, 5, 6 or 9", count);
    *transform = (AcmiTransform){.form = (AcmiTransformForm)count};
    for (int i = 0; i < count; i++) {
        const bool skips_attitude = count == T_FORM_MAP_POSITION && i > T_ALTITUDE;
        const int field = skips_attitude ? i - T_ROLL + T_U : i;
        const char *value = acmi_next_field(&text, '|');
        if (!*value)
            continue;
        if (!acmi_read_number(value, field_names[field], &transform->values[field], report))
            return false;
        transform->given_fields |= 1U << field;
    }
    return true;
}

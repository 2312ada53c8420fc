#include "io/setting_values.h"

#include <stdlib.h>
#include <string.h>

#include "base/color.h"

enum { MAX_SIDE = 8192 };

// Reads "<digits><separator><digits>" and nothing else.
static bool parse_pair(const char *text, const char *separators, long *first, long *second) {
    static const char digits[] = "0123456789";
    size_t length = text ? strspn(text, digits) : 0;
    if (!length || !text[length] || !strchr(separators, text[length]))
        return false;
    const char *rest = text + length + 1;
    *first = strtol(text, NULL, 10);
    *second = strtol(rest, NULL, 10);
    return *rest && !rest[strspn(rest, digits)];
}

bool SETTING_IMAGE_SIZE(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    long width, height;
    if (!parse_pair(json_string_value(value), "xX", &width, &height) || width < 1 || height < 1 ||
        width > MAX_SIDE || height > MAX_SIDE)
        return rt_fail_expected("a size such as 1920x1080, at most 8192 a side", value, report);
    *(ImageSize *)out = (ImageSize){(int)width, (int)height};
    return true;
}

// 23.976, 29.97 and their like are how people write the rates that end in /1001.
static FrameRate rate_from_number(double fps) {
    double nominal = round(fps * 1.001);
    if (nominal >= 24 && fps != floor(fps) && fabs(fps - nominal / 1.001) < 0.005)
        return (FrameRate){(int)nominal * 1000, 1001};
    return (FrameRate){(int)lround(fps * 1000), 1000};
}

bool SETTING_FRAME_RATE(const Setting *field, json_t *value, void *out, Report *report) {
    const char *text = json_string_value(value);
    long numerator = 0, denominator = 1;
    bool is_ratio = parse_pair(text, "/", &numerator, &denominator);
    char *end = NULL;
    double fps = is_ratio ? (double)numerator / (double)denominator
                 : text   ? strtod(text, &end)
                          : json_number_value(value);
    if ((end && *end) || !(fps >= field->min && fps <= field->max) || numerator > 1000000 ||
        denominator > 1000000)
        return rt_fail_expected("a frame rate from 0.01 to 1000, such as 30 or 24000/1001", value,
                                report);
    FrameRate rate =
        is_ratio ? (FrameRate){(int)numerator, (int)denominator} : rate_from_number(fps);
    int divisor = rate.numerator;
    for (int other = rate.denominator, rest; other; other = rest) {
        rest = divisor % other;
        divisor = other;
    }
    *(FrameRate *)out = (FrameRate){rate.numerator / divisor, rate.denominator / divisor};
    return true;
}

bool SETTING_ENTITY_OR_POINT(const Setting *field, json_t *value, void *out, Report *report) {
    EntityOrPoint *aim = out;
    *aim = (EntityOrPoint){true, json_string_value(value)};
    return aim->entity || SETTING_VECTOR(field, value, &aim->point, report) ||
           rt_fail_expected("an entity's name or a point [x, y, z]", value, report);
}

static bool is_list_of(json_t *value, json_type type) {
    size_t i;
    json_t *item;
    json_array_foreach (value, i, item) {
        if (json_typeof(item) != type)
            return false;
    }
    return json_is_array(value);
}

bool SETTING_NAMES(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    return json_is_string(value) || is_list_of(value, JSON_STRING) ||
           rt_fail_expected("a name, or a list of names", value, report);
}

bool SETTING_CLIPS(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    return is_list_of(value, JSON_OBJECT) ||
           rt_fail_expected("a list of clips, [{...}]", value, report);
}

bool SETTING_VERSION(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    if (json_number_value(value) > 1)
        return rt_fail(report, "version %g needs a newer Retake; this one reads 1",
                       json_number_value(value));
    return json_number_value(value) == 1 || rt_fail_expected("1", value, report);
}

bool SETTING_WORLD_TIME(const Setting *field, json_t *value, void *out, Report *report) {
    TimeReference *when = out;
    *when = (TimeReference){true, json_string_value(value)};
    return json_string_length(value) || SETTING_NUMBER(field, value, &when->seconds, report) ||
           rt_fail_expected("seconds, or an event such as \"hit#2-1.5\"", value, report);
}

bool SETTING_ENTITY_OR_NULL(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(EntityOrPoint *)out = (EntityOrPoint){true, json_string_value(value)};
    return json_string_length(value) || json_is_null(value) ||
           rt_fail_expected("an entity's name, or null for none", value, report);
}

bool SETTING_SCREEN_POINT(const Setting *field, json_t *value, void *out, Report *report) {
    double v[2];
    if (!rt_json_get_numbers(value, v, 2) || fmin(v[0], v[1]) < field->min ||
        fmax(v[0], v[1]) > field->max)
        return rt_fail_expected("a screen point [x, y], from [0, 0] at top left to [1, 1]", value,
                                report);
    *(ScreenPoint *)out = (ScreenPoint){true, v[0], v[1]};
    return true;
}

bool SETTING_FOCUS_TARGET(const Setting *field, json_t *value, void *out, Report *report) {
    FocusTarget *focal = out;
    *focal = (FocusTarget){.distance_metres = json_number_value(value)};
    return focal->distance_metres > 0 ||
           SETTING_ENTITY_OR_POINT(field, value, &focal->target, report) ||
           rt_fail_expected("an entity's name, a point [x, y, z], or metres above 0", value,
                            report);
}

bool SETTING_FILE(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(const char **)out = json_string_value(value);
    return json_string_length(value) || json_is_null(value) ||
           rt_fail_expected("a file's name, or null for none", value, report);
}

bool SETTING_COLORS(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    const char *word = json_string_value(value);
    bool valid = word || is_list_of(value, JSON_STRING);
    for (size_t i = 0; valid && i < name_list_count(value); i++)
        valid = rt_color_parse(name_list_at(value, i), &(Vec3){0});
    return valid || json_is_null(value) || (word && strcmp(word, "each") == 0) ||
           rt_fail_expected("a colour such as \"#40c0ff\", a list of them, or \"each\"", value,
                            report);
}

bool SETTING_NAMES_OR_BOOLEAN(const Setting *field, json_t *value, void *out, Report *report) {
    return SETTING_NAMES(field, value, out, report) || json_is_boolean(value) ||
           rt_fail_expected("true, false, a name or a list of names", value, report);
}

bool SETTING_TABLE_COLUMN(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    double number = json_number_value(value);
    return json_is_string(value) || (number >= 1 && number <= 1e6 && number == floor(number)) ||
           rt_fail_expected("a column's name, its number from 1, or \"\" for none", value, report);
}

bool SETTING_MODEL_MAP(const Setting *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    bool valid = json_is_object(value);
    const char *name;
    json_t *model;
    json_object_foreach (value, name, model)
        valid &= json_string_length(model) > 0;
    return valid ||
           rt_fail_expected("a model for each name, as in {\"car 1\": \"car.glb\"}", value, report);
}

size_t name_list_count(const json_t *names) {
    return json_is_string(names) ? 1 : json_array_size(names);
}

const char *name_list_at(const json_t *names, size_t index) {
    return json_string_value(json_is_string(names) ? names : json_array_get(names, index));
}

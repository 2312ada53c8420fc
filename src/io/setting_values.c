// One reader for each type of setting, from JSON to the member of a struct.
#include "io/setting_values.h"

#include <assert.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "base/memory.h"

enum {
    MAX_QUOTED_BYTES = 60, // of a wrong value, in a message
    MAX_IMAGE_SIDE = 8192,
    MAX_RATE_TERM = 1000000, // of a frame rate's numerator or denominator
    MAX_COLUMN_NUMBER = 1000000,
    MAX_ARRAY_LENGTH = 128, // of a SETTING_NUMBER_ARRAY
};

typedef bool ValueReader(const Setting *setting, json_t *json, void *member, Report *report);

bool rt_fail_expected(const char *expected, json_t *json, Report *report) {
    GString *text = g_string_new(NULL);
    rt_json_append(text, json);
    rt_fail(report, "expected %s, not %.*s%s", expected, MAX_QUOTED_BYTES, text->str,
            text->len > MAX_QUOTED_BYTES ? "..." : "");
    g_string_free(text, true);
    return false;
}

bool rt_json_get_numbers(const json_t *json, double *numbers, size_t count) {
    if (json_array_size(json) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(json, i);
        if (!json_is_number(item))
            return false;
        numbers[i] = json_number_value(item);
    }
    return true;
}

size_t name_list_count(const json_t *names) {
    return json_is_string(names) ? 1 : json_array_size(names);
}

const char *name_list_at(const json_t *names, size_t index) {
    return json_string_value(json_is_string(names) ? names : json_array_get(names, index));
}

static bool is_in_range(const Setting *setting, double number) {
    return number >= setting->min && number <= setting->max;
}

static bool is_nonempty_text(const json_t *json) {
    return json_string_length(json) > 0;
}

static bool is_array_of(const json_t *json, json_type item_type) {
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (json_typeof(json_array_get(json, i)) != item_type)
            return false;
    }
    return json_is_array(json);
}

static bool is_name_list(const json_t *json) {
    return json_is_string(json) || is_array_of(json, JSON_STRING);
}

static bool fail_out_of_range(const Setting *setting, const char *noun, json_t *json,
                              Report *report) {
    char expected[128];
    snprintf(expected, sizeof expected, "%s from %g to %g", noun, setting->min, setting->max);
    return rt_fail_expected(expected, json, report);
}

static bool read_number(const Setting *setting, json_t *json, void *member, Report *report) {
    if (!json_is_number(json) || !is_in_range(setting, json_number_value(json)))
        return fail_out_of_range(setting, "a number", json, report);
    *(double *)member = json_number_value(json);
    return true;
}

static bool read_integer(const Setting *setting, json_t *json, void *member, Report *report) {
    double number = json_number_value(json);
    if (!json_is_number(json) || !is_in_range(setting, number) || number != floor(number))
        return fail_out_of_range(setting, "a whole number", json, report);
    *(int64_t *)member = (int64_t)number;
    return true;
}

static bool read_boolean(const Setting *setting, json_t *json, void *member, Report *report) {
    (void)setting;
    if (!json_is_boolean(json))
        return rt_fail_expected("true or false", json, report);
    *(bool *)member = json_is_true(json);
    return true;
}

static bool read_text(const Setting *setting, json_t *json, void *member, Report *report) {
    bool is_allowed_null = setting->type == SETTING_TEXT_OR_NULL && json_is_null(json);
    if (!is_nonempty_text(json) && !is_allowed_null)
        return rt_fail_expected("some text in quotes", json, report);
    *(const char **)member = json_string_value(json);
    return true;
}

static bool read_choice(const Setting *setting, json_t *json, void *member, Report *report) {
    int value = rt_choices_find(setting->choices, json_string_value(json));
    if (value == NO_CHOICE) {
        char *expected = rt_format("one of %s", rt_choices_join(setting->choices).text);
        rt_fail_expected(expected, json, report);
        free(expected);
        return false;
    }
    *(int *)member = value;
    return true;
}

static bool read_vector(const Setting *setting, json_t *json, void *member, Report *report) {
    double xyz[3];
    if (!rt_json_get_numbers(json, xyz, 3) || !is_in_range(setting, xyz[0]) ||
        !is_in_range(setting, xyz[1]) || !is_in_range(setting, xyz[2]))
        return fail_out_of_range(setting, "[x, y, z], each", json, report);
    *(Vec3 *)member = vec_load(xyz);
    return true;
}

static bool read_extents(const Setting *setting, json_t *json, void *member, Report *report) {
    if (!json_is_number(json))
        return read_vector(setting, json, member, report);
    double side = 0;
    if (!read_number(setting, json, &side, report))
        return false;
    *(Vec3 *)member = (Vec3){side, side, side};
    return true;
}

// Rounded quaternions are normalised where they are used. One far from unit length is a mistake,
// such as Euler angles.
static bool is_near_unit_length(Quat rotation) {
    const double tolerance = 0.5;
    return fabs(sqrt(quat_dot(rotation, rotation)) - 1) <= tolerance;
}

static bool read_rotation(const Setting *setting, json_t *json, void *member, Report *report) {
    (void)setting;
    double xyzw[4];
    if (!rt_json_get_numbers(json, xyzw, 4) || !is_near_unit_length(quat_load(xyzw)))
        return rt_fail_expected("a unit quaternion [x, y, z, w]", json, report);
    *(Quat *)member = quat_load(xyzw);
    return true;
}

static bool read_color(const Setting *setting, json_t *json, void *member, Report *report) {
    (void)setting;
    return rt_color_parse(json_string_value(json), member) ||
           rt_fail_expected("a colour such as \"#ffe020\"", json, report);
}

static bool read_number_array(const Setting *setting, json_t *json, void *member, Report *report) {
    assert(setting->array_length <= MAX_ARRAY_LENGTH);
    if (rt_json_get_numbers(json, member, setting->array_length))
        return true;
    char expected[64];
    snprintf(expected, sizeof expected, "a list of %zu numbers", setting->array_length);
    return rt_fail_expected(expected, json, report);
}

static bool read_list(const Setting *setting, json_t *json, void *member, Report *report) {
    if (!json_is_array(json) && !json_is_object(json))
        return rt_fail_expected("a list of objects, [{...}]", json, report);
    *(SettingList *)member = (SettingList){.json = json, .item_settings = setting->item_settings};
    return true;
}

// Reads "<digits><one of the separators><digits>" and nothing else. `text` may be NULL.
static bool parse_integer_pair(const char *text, const char *separators, long *first,
                               long *second) {
    static const char digits[] = "0123456789";
    size_t first_length = text ? strspn(text, digits) : 0;
    if (!first_length || !text[first_length] || !strchr(separators, text[first_length]))
        return false;
    const char *rest = text + first_length + 1;
    *first = strtol(text, NULL, 10);
    *second = strtol(rest, NULL, 10);
    return *rest && !rest[strspn(rest, digits)];
}

static bool read_image_size(const Setting *setting, json_t *json, void *member, Report *report) {
    (void)setting;
    long width, height;
    if (!parse_integer_pair(json_string_value(json), "xX", &width, &height) || width < 1 ||
        height < 1 || width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE)
        return rt_fail_expected("a size such as 1920x1080, at most 8192 a side", json, report);
    *(ImageSize *)member = (ImageSize){.width = (int)width, .height = (int)height};
    return true;
}

// 23.976, 29.97 and their like are how people write the NTSC rates, which end in /1001.
static FrameRate frame_rate_from_number(double fps) {
    const double ntsc_ratio = 1.001, min_ntsc_fps = 24, tolerance_fps = 0.005;
    double nominal_fps = round(fps * ntsc_ratio);
    if (nominal_fps >= min_ntsc_fps && fps != floor(fps) &&
        fabs(fps - nominal_fps / ntsc_ratio) < tolerance_fps)
        return (FrameRate){(int)nominal_fps * 1000, 1001};
    return (FrameRate){(int)lround(fps * 1000), 1000};
}

static FrameRate in_lowest_terms(FrameRate rate) {
    int divisor = rate.numerator;
    int remainder = rate.denominator;
    while (remainder != 0) {
        int next_remainder = divisor % remainder;
        divisor = remainder;
        remainder = next_remainder;
    }
    return (FrameRate){rate.numerator / divisor, rate.denominator / divisor};
}

// The value of a number, or of a text that is one number; or else NAN.
static double number_from_json_or_text(const json_t *json) {
    const char *text = json_string_value(json);
    if (!text)
        return json_is_number(json) ? json_number_value(json) : NAN;
    char *end;
    double number = strtod(text, &end);
    return *end ? NAN : number;
}

static bool read_frame_rate(const Setting *setting, json_t *json, void *member, Report *report) {
    long numerator = 0, denominator = 1;
    bool is_ratio = parse_integer_pair(json_string_value(json), "/", &numerator, &denominator);
    double fps =
        is_ratio ? (double)numerator / (double)denominator : number_from_json_or_text(json);
    if (!is_in_range(setting, fps) || numerator > MAX_RATE_TERM || denominator > MAX_RATE_TERM)
        return rt_fail_expected("a frame rate from 0.01 to 1000, such as 30 or 24000/1001", json,
                                report);
    FrameRate rate =
        is_ratio ? (FrameRate){(int)numerator, (int)denominator} : frame_rate_from_number(fps);
    *(FrameRate *)member = in_lowest_terms(rate);
    return true;
}

static bool read_world_time(const Setting *setting, json_t *json, void *member, Report *report) {
    TimeReference time = {.is_set = true, .event = json_string_value(json)};
    if (!is_nonempty_text(json) && !read_number(setting, json, &time.seconds, report))
        return rt_fail_expected("seconds, or an event such as \"hit#2-1.5\"", json, report);
    *(TimeReference *)member = time;
    return true;
}

static bool read_screen_point(const Setting *setting, json_t *json, void *member, Report *report) {
    double xy[2];
    if (!rt_json_get_numbers(json, xy, 2) || !is_in_range(setting, xy[0]) ||
        !is_in_range(setting, xy[1]))
        return rt_fail_expected("a screen point [x, y], from [0, 0] at top left to [1, 1]", json,
                                report);
    *(ScreenPoint *)member = (ScreenPoint){.is_set = true, .x = xy[0], .y = xy[1]};
    return true;
}

static bool read_entity_or_point(const Setting *setting, json_t *json, void *member,
                                 Report *report) {
    EntityOrPoint target = {.is_set = true, .entity = json_string_value(json)};
    if (!target.entity && !read_vector(setting, json, &target.point, report))
        return rt_fail_expected("an entity's name or a point [x, y, z]", json, report);
    *(EntityOrPoint *)member = target;
    return true;
}

static bool read_entity_or_null(const Setting *setting, json_t *json, void *member,
                                Report *report) {
    (void)setting;
    if (!is_nonempty_text(json) && !json_is_null(json))
        return rt_fail_expected("an entity's name, or null for none", json, report);
    *(EntityOrPoint *)member = (EntityOrPoint){.is_set = true, .entity = json_string_value(json)};
    return true;
}

static bool read_focus_target(const Setting *setting, json_t *json, void *member, Report *report) {
    FocusTarget focus = {.distance_metres = json_number_value(json)};
    // JSON that is no number has given a distance of 0.
    if (focus.distance_metres <= 0 && !read_entity_or_point(setting, json, &focus.target, report))
        return rt_fail_expected("an entity's name, a point [x, y, z], or metres above 0", json,
                                report);
    *(FocusTarget *)member = focus;
    return true;
}

static bool read_file(const Setting *setting, json_t *json, void *member, Report *report) {
    (void)setting;
    if (!is_nonempty_text(json) && !json_is_null(json))
        return rt_fail_expected("a file's name, or null for none", json, report);
    *(const char **)member = json_string_value(json);
    return true;
}

static bool is_color_list(const json_t *json) {
    if (json_is_null(json) ||
        (json_is_string(json) && strcmp(json_string_value(json), "each") == 0))
        return true;
    for (size_t i = 0; i < name_list_count(json); i++) {
        if (!rt_color_parse(name_list_at(json, i), &(Vec3){0}))
            return false;
    }
    return is_name_list(json);
}

static bool are_increasing_times(const json_t *json) {
    const double min_gap_seconds = 0.001, max_seconds = 1e7;
    double previous = -max_seconds;
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        const double time = json_number_value(item);
        if (!json_is_number(item) || time < previous + min_gap_seconds || time > max_seconds)
            return false;
        previous = time;
    }
    return json_array_size(json) >= 2;
}

static bool is_table_column(const json_t *json) {
    double number = json_number_value(json);
    return json_is_string(json) ||
           (number >= 1 && number <= MAX_COLUMN_NUMBER && number == floor(number));
}

static bool is_model_map(json_t *json) {
    const char *name;
    json_t *model;
    json_object_foreach (json, name, model) {
        if (!is_nonempty_text(model))
            return false;
    }
    return json_is_object(json);
}

static bool check_version(json_t *json, Report *report) {
    double version = json_number_value(json);
    if (version > 1)
        return rt_fail(report, "version %g needs a newer Retake; this one reads 1", version);
    return version == 1 || rt_fail_expected("1", json, report);
}

// Reads the types whose member is the JSON itself.
static bool read_as_json(const Setting *setting, json_t *json, void *member, Report *report) {
    *(json_t **)member = json;
    switch (setting->type) {
    case SETTING_NAMES:
        return is_name_list(json) || rt_fail_expected("a name, or a list of names", json, report);
    case SETTING_NAMES_OR_BOOLEAN:
        return is_name_list(json) || json_is_boolean(json) ||
               rt_fail_expected("true, false, a name or a list of names", json, report);
    case SETTING_TIMES:
        return are_increasing_times(json) ||
               rt_fail_expected("two or more times in seconds, each later than the one before",
                                json, report);
    case SETTING_COLORS:
        return is_color_list(json) ||
               rt_fail_expected("a colour such as \"#40c0ff\", a list of them, or \"each\"", json,
                                report);
    case SETTING_TABLE_COLUMN:
        return is_table_column(json) ||
               rt_fail_expected("a column's name, its number from 1, or \"\" for none", json,
                                report);
    case SETTING_MODEL_MAP:
        return is_model_map(json) ||
               rt_fail_expected("a model for each name, as in {\"car 1\": \"car.glb\"}", json,
                                report);
    case SETTING_CLIPS:
        return is_array_of(json, JSON_OBJECT) ||
               rt_fail_expected("a list of clips, [{...}]", json, report);
    default:
        assert(setting->type == SETTING_VERSION);
        return check_version(json, report);
    }
}

static ValueReader *const readers[SETTING_TYPE_COUNT] = {
    [SETTING_NUMBER] = read_number,
    [SETTING_INTEGER] = read_integer,
    [SETTING_BOOLEAN] = read_boolean,
    [SETTING_TEXT] = read_text,
    [SETTING_TEXT_OR_NULL] = read_text,
    [SETTING_CHOICE] = read_choice,
    [SETTING_VECTOR] = read_vector,
    [SETTING_EXTENTS] = read_extents,
    [SETTING_ROTATION] = read_rotation,
    [SETTING_COLOR] = read_color,
    [SETTING_NUMBER_ARRAY] = read_number_array,
    [SETTING_LIST] = read_list,
    [SETTING_IMAGE_SIZE] = read_image_size,
    [SETTING_FRAME_RATE] = read_frame_rate,
    [SETTING_WORLD_TIME] = read_world_time,
    [SETTING_SCREEN_POINT] = read_screen_point,
    [SETTING_ENTITY_OR_POINT] = read_entity_or_point,
    [SETTING_ENTITY_OR_NULL] = read_entity_or_null,
    [SETTING_FOCUS_TARGET] = read_focus_target,
    [SETTING_FILE] = read_file,
    [SETTING_NAMES] = read_as_json,
    [SETTING_NAMES_OR_BOOLEAN] = read_as_json,
    [SETTING_TIMES] = read_as_json,
    [SETTING_COLORS] = read_as_json,
    [SETTING_TABLE_COLUMN] = read_as_json,
    [SETTING_MODEL_MAP] = read_as_json,
    [SETTING_CLIPS] = read_as_json,
    [SETTING_VERSION] = read_as_json,
};

bool setting_read_json(const Setting *setting, json_t *json, void *member, Report *report) {
    // A number array is the largest member of any type.
    max_align_t scratch[MAX_ARRAY_LENGTH * sizeof(double) / sizeof(max_align_t)];
    return readers[setting->type](setting, json, member ? member : scratch, report);
}

bool setting_accepts_json(const Setting *setting, json_t *json) {
    return setting_read_json(setting, json, NULL, &(Report){0});
}

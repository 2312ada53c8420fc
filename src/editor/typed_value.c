// Converts between JSON and what people type.
#include "editor/typed_value.h"

#include <string.h>

#include "editor/edit/scope.h"
#include "editor/view_angles.h"

// As with --set, typed text is JSON if that suits the setting, and is otherwise a string. A text
// setting takes JSON only for a string with a line break, which the field could not hold.
static bool is_meant_as_json(const Setting *setting, json_t *parsed) {
    if (setting->type == SETTING_TEXT)
        return json_is_string(parsed) && strchr(json_string_value(parsed), '\n');
    return parsed && (setting_accepts_json(setting, parsed) || json_is_array(parsed) ||
                      setting->type == SETTING_NUMBER);
}

// Reads numbers that have commas or spaces between them, and no brackets. NULL unless there are
// several.
static json_t *parse_numbers(const char *text) {
    char **words = g_strsplit_set(text, ", ", 0);
    json_t *numbers = json_array();
    bool are_numbers = true;
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        json_t *number = rt_json_parse_user_input(*word);
        are_numbers &= json_is_number(number);
        json_array_append_new(numbers, number);
    }
    g_strfreev(words);
    if (are_numbers && json_array_size(numbers) > 1)
        return numbers;
    json_decref(numbers);
    return NULL;
}

json_t *typed_value_from_angles(const double degrees[3]) {
    const ViewAngles angles = {degrees[0] * RADIANS_PER_DEGREE, degrees[1] * RADIANS_PER_DEGREE,
                               degrees[2] * RADIANS_PER_DEGREE};
    double numbers[4];
    quat_store(view_angles_to_rotation(angles), numbers);
    return create_rounded_array(numbers, 4);
}

bool typed_value_to_angles(const json_t *rotation, double degrees[3]) {
    double numbers[4];
    if (!rt_json_get_numbers(rotation, numbers, 4))
        return false;
    const ViewAngles angles = view_angles_from_rotation(quat_load(numbers));
    const double radians[] = {angles.yaw, angles.pitch, angles.roll};
    // A stored rotation is good to a thousandth of a degree. Adding 0.0 turns -0 into 0.
    for (size_t i = 0; i < COUNT_OF(radians); i++)
        degrees[i] = round(1e3 * radians[i] / RADIANS_PER_DEGREE) / 1e3 + 0.0;
    return true;
}

json_t *typed_value_parse(const Setting *setting, const char *text) {
    if (!*text)
        return NULL;
    json_t *parsed = rt_json_parse_user_input(text);
    if (is_meant_as_json(setting, parsed))
        return parsed;
    json_decref(parsed);
    parsed = parse_numbers(text);
    double degrees[3] = {0};
    if (setting->type == SETTING_ROTATION &&
        (rt_json_get_numbers(parsed, degrees, 2) || rt_json_get_numbers(parsed, degrees, 3))) {
        json_decref(parsed);
        return typed_value_from_angles(degrees);
    }
    if (parsed && setting_accepts_json(setting, parsed))
        return parsed;
    json_decref(parsed);
    return json_string(text);
}

bool typed_value_format(json_t *value, char *text, size_t size) {
    GString *formatted = g_string_new(NULL);
    const char *string = json_string_value(value);
    if (string && !strchr(string, '\n'))
        g_string_append(formatted, string);
    else if (value)
        rt_json_append(formatted, value);
    const bool fits = g_strlcpy(text, formatted->str, size) + 2 < size;
    g_string_free(formatted, true);
    return fits;
}

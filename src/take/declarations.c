// Checks the recorder's public structs and stores them as properties; and answers what a
// property's key means.
#include "take/declarations.h"

#include <string.h>

#include "base/memory.h"

enum { MAX_CODE_POINT = 0x10ffff, FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff };

// The length of the UTF-8 sequence that starts with this byte, or 0 if none can.
static size_t utf8_sequence_length(uint8_t first_byte) {
    if (first_byte < 0x80)
        return 1;
    if (first_byte < 0xc0)
        return 0;
    if (first_byte < 0xe0)
        return 2;
    if (first_byte < 0xf0)
        return 3;
    return first_byte < 0xf8 ? 4 : 0;
}

// The bytes of the character at `text`, or 0 if it is not valid UTF-8.
static size_t utf8_character_size(const uint8_t *text) {
    static const uint32_t min_code_point_by_size[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = utf8_sequence_length(*text);
    if (size < 2)
        return size;
    uint32_t code_point = *text & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        bool is_continuation = (text[i] & 0xc0) == 0x80;
        if (!is_continuation)
            return 0;
        code_point = code_point << 6 | (text[i] & 0x3fU);
    }
    bool is_overlong = code_point < min_code_point_by_size[size];
    bool is_surrogate = code_point >= FIRST_SURROGATE && code_point <= LAST_SURROGATE;
    return is_overlong || is_surrogate || code_point > MAX_CODE_POINT ? 0 : size;
}

bool rt_check_text(const char *text, const char *what, Report *report) {
    if (!text || !*text)
        return rt_fail(report, "%s is missing or empty", what);
    while (*text) {
        size_t size = utf8_character_size((const uint8_t *)text);
        if (size == 0)
            return rt_fail(report, "%s is not UTF-8 text", what);
        text += size;
    }
    return true;
}

static bool encode_numbers(Bytes *properties, const Setting *setting, const void *member,
                           bool omits_zeros, Report *report) {
    const size_t count = rt_setting_width(setting);
    double numbers[MAX_PROPERTY_NUMBERS];
    memcpy(numbers, member, count * sizeof *numbers);
    size_t leading_zero_count = 0;
    while (leading_zero_count < count && numbers[leading_zero_count] == 0)
        leading_zero_count++;
    if (omits_zeros && leading_zero_count == count)
        return true;
    for (size_t i = 0; i < count; i++) {
        if (!(numbers[i] >= setting->min && numbers[i] <= setting->max))
            return rt_fail(report, "%s is %g, not from %g to %g", setting->key, numbers[i],
                           setting->min, setting->max);
    }
    rt_properties_put_numbers(properties, setting->key, numbers, count);
    return true;
}

bool rt_check_color(const char *text, const char *what, Report *report) {
    if (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6 && !text[7])
        return true;
    return rt_check_text(text, what, report) &&
           rt_fail(report, "%s is \"%s\", not a colour such as \"#ffe020\"", what, text);
}

static bool encode_text(Bytes *properties, const Setting *setting, const char *text,
                        Report *report) {
    if (!text || !*text) // a foreign function interface may have no other way to say NULL
        return true;
    if (!rt_check_text(text, setting->key, report))
        return false;
    if (setting->type == SETTING_COLOR && !rt_check_color(text, setting->key, report))
        return false;
    rt_properties_put_text(properties, setting->key, text);
    return true;
}

static bool encode_member(Bytes *properties, const Setting *setting, const void *member,
                          bool omits_zeros, Report *report) {
    switch (setting->type) {
    case SETTING_TEXT:
    case SETTING_COLOR:
        return encode_text(properties, setting, *(const char *const *)member, report);
    case SETTING_CHOICE: {
        int value = *(const int *)member;
        if (omits_zeros && value == 0)
            return true;
        return rt_properties_put_choice(properties, setting->key, setting->choices, value) ||
               rt_fail(report, "%s is %d, which is none of its enum's values", setting->key, value);
    }
    case SETTING_BOOLEAN:
        if (*(const int32_t *)member)
            rt_properties_put_boolean(properties, setting->key, true);
        return true;
    default:
        return encode_numbers(properties, setting, member, omits_zeros, report);
    }
}

bool rt_properties_encode(Bytes *properties, const Setting *table, const void *public_struct,
                          bool omits_zeros, Report *report) {
    for (const Setting *setting = table; setting->key; setting++) {
        const void *member = (const char *)public_struct + setting->public_offset;
        if (setting->is_public && !encode_member(properties, setting, member, omits_zeros, report))
            return false;
    }
    return true;
}

bool rt_properties_put_shake(Bytes *properties, const Shake *shake, Report *report) {
    rt_properties_put_number(properties, "seed", shake->seed);
    return rt_properties_encode(properties, rt_shake_settings, shake, false, report) ||
           rt_fail_in(report, "the shake (start from retake_shake_default)");
}

// Whether `key` starts with all of the setting's key up to its last dot.
static bool shares_section(const Setting *setting, const char *key) {
    const char *last_dot = strrchr(setting->key, '.');
    return last_dot && strncmp(setting->key, key, (size_t)(last_dot - setting->key) + 1) == 0;
}

bool rt_property_has_flag(const char *key, SettingFlag flag) {
    static const Setting *const tables[] = {rt_entity_settings, rt_recording_settings,
                                            rt_shake_settings, rt_rig_input_settings};
    // A key that a newer Retake adds is taken to have these flags if another in its section does.
    const bool is_section_wide =
        flag & (SETTING_FLAG_NAMES_FILE | SETTING_FLAG_NAMES_INPUT | SETTING_FLAG_ENVIRONMENT);
    bool has_flagged_sibling = false;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Setting *setting = tables[i]; setting->key; setting++) {
            if (strcmp(setting->key, key) == 0)
                return setting->flags & flag;
            has_flagged_sibling |=
                is_section_wide && setting->flags & flag && shares_section(setting, key);
        }
    }
    return has_flagged_sibling;
}

bool rt_property_names_asset(const char *key) {
    return rt_property_has_flag(key, SETTING_FLAG_NAMES_FILE);
}

DefinitionKind rt_property_referent_kind(const char *key) {
    if (rt_property_names_asset(key))
        return KIND_ASSET;
    if (rt_property_has_flag(key, SETTING_FLAG_NAMES_ENTITY))
        return KIND_ENTITY;
    if (rt_property_has_flag(key, SETTING_FLAG_NAMES_CAMERA))
        return KIND_FOCUS;
    if (rt_property_has_flag(key, SETTING_FLAG_NAMES_INPUT))
        return KIND_INPUT;
    return KIND_UNKNOWN;
}

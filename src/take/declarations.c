#include "take/declarations.h"

#include <stdio.h>

#include "base/word_list.h"

// The bytes of the character at `text`, or 0 if it is not UTF-8.
static size_t character_size(const uint8_t *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return 1;
    size_t size = *text >= 0xf8 ? 0 : *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : *text >= 0xc0 ? 2 : 0;
    uint32_t code = *text & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    return code >= least[size] && code <= 0x10ffff && code >> 11 != 0x1b ? size : 0;
}

bool rt_check_text(const char *text, const char *what, Report *report) {
    if (!text || !*text)
        return rt_fail(report, "%s is missing or empty", what);
    for (size_t size; *text; text += size) {
        size = character_size((const uint8_t *)text);
        if (!size)
            return rt_fail(report, "%s is not UTF-8 text", what);
    }
    return true;
}

bool rt_member_allows(const Member *member, const double *numbers) {
    bool valid = true;
    for (size_t i = 0; valid && i < member_width(member); i++)
        valid = numbers[i] >= member->low && numbers[i] <= member->high;
    return valid;
}

static bool put_numbers(Bytes *props, const Member *member, const void *value, bool leave_out_zero,
                        Report *report) {
    double numbers[3] = {0};
    memcpy(numbers, value, member_width(member) * sizeof *numbers);
    if (leave_out_zero && numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0)
        return true;
    for (size_t i = 0; i < member_width(member); i++) {
        if (!(numbers[i] >= member->low && numbers[i] <= member->high))
            return rt_fail(report, "%s is %g, not from %g to %g", member->key, numbers[i],
                           member->low, member->high);
    }
    rt_properties_put_numbers(props, member->key, numbers, member_width(member));
    return true;
}

static bool put_text(Bytes *props, const Member *member, const char *text, Report *report) {
    if (!text || !*text) // an FFI may have no other way to say NULL
        return true;
    if (!rt_check_text(text, member->key, report))
        return false;
    if (member->type == MEMBER_COLOR &&
        (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7]))
        return rt_fail(report, "%s is \"%s\", not a colour such as \"#ffe020\"", member->key, text);
    rt_properties_put_text(props, member->key, text);
    return true;
}

bool rt_properties_encode(Bytes *props, const Member *members, const void *source,
                          bool leave_out_zero, Report *report) {
    bool valid = true;
    for (const Member *member = members; valid && member->key; member++) {
        const void *value = (const char *)source + member->offset;
        if (member->type == MEMBER_NUMBER || member->type == MEMBER_VECTOR)
            valid = put_numbers(props, member, value, leave_out_zero, report);
        else if (member->type == MEMBER_TEXT || member->type == MEMBER_COLOR)
            valid = put_text(props, member, *(const char *const *)value, report);
        else if (member->type == MEMBER_CHOICE)
            valid = rt_properties_put_choice(props, member->key, member->choices,
                                             *(const int *)value) ||
                    rt_fail(report, "%s is %d, which is none of its enum's values", member->key,
                            *(const int *)value);
        else if (*(const int32_t *)value)
            rt_properties_put_boolean(props, member->key, true);
    }
    return valid;
}

void rt_properties_apply(const Bytes *props, const Member *members, void *target) {
    for (const Member *member = members; member->key; member++) {
        void *value = (char *)target + member->offset;
        if (member->type == MEMBER_CHOICE) {
            int place =
                rt_word_list_find(member->choices, rt_properties_get_text(props, member->key));
            if (place >= 0)
                *(int *)value = place;
        } else if (member->type == MEMBER_NUMBER || member->type == MEMBER_VECTOR) {
            double numbers[3];
            if (rt_properties_get_numbers(props, member->key, numbers, member_width(member)) &&
                rt_member_allows(member, numbers))
                memcpy(value, numbers, member_width(member) * sizeof *numbers);
        }
    }
}

bool rt_property_names_asset(const char *key) {
    return rt_word_list_find("model|level|image", key) >= 0 || strncmp(key, "sky.", 4) == 0;
}

Shake rt_properties_get_shake(const Bytes *props, Shake shake) {
    shake.seed =
        (uint32_t)(int64_t)clamp(rt_properties_get_number(props, "seed", shake.seed), -9e18, 9e18);
    rt_properties_apply(props, rt_shake_settings, &shake);
    return shake;
}

bool rt_properties_put_shake(Bytes *props, const Shake *shake, Report *report) {
    rt_properties_put_number(props, "seed", shake->seed);
    return rt_properties_encode(props, rt_shake_settings, shake, false, report) ||
           rt_fail_in(report, "the shake (start from retake_shake_default)");
}

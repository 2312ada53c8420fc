// What a table of settings can do without JSON: look-up, defaults and ranges.
#include "base/setting.h"

#include <math.h>
#include <string.h>

const Setting *rt_settings_find(const Setting *table, const char *key) {
    for (const Setting *setting = table; setting->key; setting++) {
        if (strcmp(setting->key, key) == 0)
            return setting;
    }
    return NULL;
}

bool rt_setting_is_within(const Setting *setting, const char *path) {
    const char *key = setting->key;
    while (*path && *key == *path) {
        key++;
        path++;
    }
    return !*path && (*key == '\0' || *key == '.');
}

static void store_default(const Setting *setting, void *member) {
    const double first = setting->default_value[0];
    switch (setting->type) {
    case SETTING_BOOLEAN:
        *(bool *)member = first != 0;
        break;
    case SETTING_INTEGER:
        *(int64_t *)member = (int64_t)first;
        break;
    case SETTING_CHOICE:
        *(int *)member = (int)first;
        break;
    case SETTING_NUMBER:
        *(double *)member = first;
        break;
    case SETTING_VECTOR:
    case SETTING_EXTENTS:
    case SETTING_COLOR:
        memcpy(member, setting->default_value, sizeof setting->default_value);
        break;
    default: // no other type can have a default
        break;
    }
}

static void mark_unset(const Setting *setting, void *member) {
    switch (setting->type) {
    case SETTING_INTEGER:
        *(int64_t *)member = UNSET_INTEGER;
        break;
    case SETTING_CHOICE:
        *(int *)member = NO_CHOICE;
        break;
    case SETTING_NUMBER:
    case SETTING_VECTOR:
    case SETTING_EXTENTS:
    case SETTING_ROTATION:
    case SETTING_COLOR:
        *(double *)member = NAN;
        break;
    default:
        break;
    }
}

void rt_settings_store_defaults(const Setting *table, void *target) {
    for (const Setting *setting = table; setting->key; setting++) {
        void *member = (char *)target + setting->offset;
        if (setting->has_default)
            store_default(setting, member);
        else
            mark_unset(setting, member);
    }
}

size_t rt_setting_width(const Setting *setting) {
    switch (setting->type) {
    case SETTING_VECTOR:
    case SETTING_EXTENTS:
        return 3;
    case SETTING_ROTATION:
        return 4;
    case SETTING_NUMBER_ARRAY:
        return setting->array_length;
    default:
        return 1;
    }
}

bool rt_setting_allows(const Setting *setting, const double *numbers) {
    for (size_t i = 0; i < rt_setting_width(setting); i++) {
        // The test is negated so that NAN fails it.
        if (!(numbers[i] >= setting->min && numbers[i] <= setting->max))
            return false;
    }
    return true;
}

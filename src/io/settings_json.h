// Tables of known JSON keys. One table both checks an object and reads it into a struct.
#pragma once

#include <stddef.h>

#include "base/json.h"

typedef struct Setting Setting;
// Checks `value` and stores it at `out`. A failure says what was expected.
typedef bool FieldReader(const Setting *field, json_t *value, void *out, Report *report);

struct Setting {
    const char *key; // keys from the top, joined by dots. NULL ends a table
    FieldReader *type;
    size_t offset;       // of the value in the struct
    double min, max;     // inclusive, for numbers and for each part of a vector
    const char *choices; // as "off|fast|max"
    const char *initial; // the default, as JSON. NULL where leaving the key out has its own meaning
    const char *help;
    unsigned flags;               // the table's own
    const Setting *item_settings; // of SETTING_LIST: the keys of each item
};

// Objects of one kind. A lone object counts as a list of one. It lives as long as the JSON.
typedef struct {
    json_t *json; // NULL if it was left out
    const Setting *item_settings;
} SettingList;

FieldReader SETTING_NUMBER;   // double
FieldReader SETTING_INTEGER;  // int64_t
FieldReader SETTING_BOOLEAN;  // bool
FieldReader SETTING_TEXT;     // const char *, which lives as long as the JSON
FieldReader SETTING_CHOICE;   // int: the place in `choices`
FieldReader SETTING_VECTOR;   // Vec3
FieldReader SETTING_ROTATION; // Quat, as written
FieldReader SETTING_COLOR;    // Vec3, linear
FieldReader SETTING_LIST;     // List

// Reads every key of `object` into `target`, or only checks them if `target` is NULL. A failure
// names the key's path; for an unknown key, also the nearest known one.
bool settings_read_json(const Setting *fields, json_t *object, void *target, Report *report);
// The same for an object that has passed that check. It does not go through lists again.
bool settings_read_validated_json(const Setting *fields, json_t *object, void *target,
                                  Report *report);
// Stores every default. A number, vector, rotation or colour that has none starts with NAN.
void rt_settings_store_defaults(const Setting *fields, void *target);
size_t setting_list_count(SettingList list);
// Stores the defaults, and then an item, which was checked as the list was read.
void setting_list_read_item(SettingList list, size_t index, void *target);
// Reads an array of exactly `count` numbers, failing silently.
bool rt_json_get_numbers(const json_t *value, double *numbers, size_t count);
// Fails with "expected <what>, not <the value>".
bool rt_fail_expected(const char *what, json_t *value, Report *report);

// Tables of known JSON keys. One table both checks an object and reads it into a struct.
#pragma once

#include <stddef.h>

#include "base/json.h"

typedef struct Field Field;
// Checks `value` and stores it at `out`. A failure says what was expected.
typedef bool FieldReader(const Field *field, json_t *value, void *out, Report *report);

struct Field {
    const char *path; // keys from the top, joined by dots. NULL ends a table
    FieldReader *read;
    size_t offset;       // of the value in the struct
    double low, high;    // inclusive, for numbers and for each part of a vector
    const char *choices; // as "off|fast|max"
    const char *initial; // the default, as JSON. NULL where leaving the key out has its own meaning
    const char *help;
    unsigned tags;      // the table's own
    const Field *items; // of rt_read_list: the keys of each item
};

// Objects of one kind. A lone object counts as a list of one. It lives as long as the JSON.
typedef struct {
    json_t *json; // NULL if it was left out
    const Field *items;
} List;

FieldReader rt_read_number;   // double
FieldReader rt_read_integer;  // int64_t
FieldReader rt_read_flag;     // bool
FieldReader rt_read_text;     // const char *, which lives as long as the JSON
FieldReader rt_read_choice;   // int: the place in `choices`
FieldReader rt_read_vector;   // Vec3
FieldReader rt_read_rotation; // Quat, as written
FieldReader rt_read_color;    // Vec3, linear
FieldReader rt_read_list;     // List

// Reads every key of `object` into `target`, or only checks them if `target` is NULL. A failure
// names the key's path; for an unknown key, also the nearest known one.
bool rt_schema_read(const Field *fields, json_t *object, void *target, Report *report);
// The same for an object that has passed that check. It does not go through lists again.
bool rt_schema_read_validated(const Field *fields, json_t *object, void *target, Report *report);
// Stores every default. A number, vector, rotation or colour that has none starts with NAN.
void rt_schema_defaults(const Field *fields, void *target);
size_t rt_list_size(List list);
// Stores the defaults, and then an item, which was checked as the list was read.
void rt_list_item(List list, size_t index, void *target);
// Reads an array of exactly `count` numbers, failing silently.
bool rt_json_get_numbers(const json_t *value, double *numbers, size_t count);
// Fails with "expected <what>, not <the value>".
bool rt_fail_expected(const char *what, json_t *value, Report *report);

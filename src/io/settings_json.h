// Checks a JSON object against a table of settings, and reads it into the table's struct.
#pragma once

#include "io/setting_values.h"

// Reads every key of `object` into `target`, or only checks them if `target` is NULL. A failure
// names the key's path, and for an unknown key also the nearest known one.
bool settings_read_json(const Setting *table, json_t *object, void *target, Report *report);
// The same for an object that has passed that check. It skips the items of lists, which may be
// long.
bool settings_read_validated_json(const Setting *table, json_t *object, void *target,
                                  Report *report);
// Checks an object that may have the keys of several tables. `tables` ends with NULL.
bool settings_check_json(const Setting *const *tables, json_t *object, Report *report);

size_t setting_list_count(SettingList list);
// Stores the defaults of the list's table in `target`, and then the keys of one item. The list must
// have been checked.
void setting_list_read_item(SettingList list, size_t index, void *target);

// Which key runs which action: the table's defaults, and over them the user's own choices, which
// are kept in a file among the user's settings. A shortcut is spelt as in the table.
#pragma once

#include "base/json.h"
#include "editor/action_id.h"

// All zeroes has the defaults.
typedef struct {
    json_t *bindings;        // for the label of each rebound action, its shortcut or ""
    bool is_file_unreadable; // so it is kept as a backup when it is replaced
} Keymap;

// A file that cannot be read leaves the defaults, with a warning.
void keymap_load(Keymap *keymap, Report *report);
void keymap_free(Keymap *keymap);
// Returns whether an action has this shortcut.
bool keymap_find(const Keymap *keymap, const char *shortcut, ActionId *id);
// The one that menus show, or "".
const char *keymap_shortcut(const Keymap *keymap, ActionId id);
// Copies `text`, with each action's label in braces replaced by its shortcut. For free().
char *keymap_expand(const Keymap *keymap, const char *text);

// These two also write the file. The first takes the shortcut from any action that had it.
bool keymap_bind(Keymap *keymap, ActionId id, const char *shortcut, Report *report);
bool keymap_reset(Keymap *keymap, Report *report);

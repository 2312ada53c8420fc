// Everything that a key, a menu or a button can do, declared once for all three and for the list of
// keys.
#pragma once

#include "editor/editor.h"

typedef enum { WITH_CONTROL = 1, WITH_SHIFT = 2 } Modifiers;

typedef struct {
    const char *menu, *label; // a NULL menu ends the table
    const char *keys;         // as "Ctrl+Shift+Z|Ctrl+Y", by SDL's names for keys
    void (*run)(Editor *editor, int value);
    int value;
    enum {
        ACTION_REPEATS = 1,
        ACTION_ALWAYS = 2,
        ACTION_AFTER_RULE = 4,
        ACTION_ENDS_TYPING = 8
    } flags; // the second: with no document too
    bool (*is_on)(const Editor *editor, int value);
} Action;

extern const Action actions[];

const Action *action_named(const char *label);
const Action *action_for_key(const char *key, unsigned modifiers); // or NULL
void action_run(const Action *action, Editor *editor);

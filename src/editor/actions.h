// Everything that a key, a menu item or a button can do. One table declares each action for all
// three, and for the list of shortcuts.
#pragma once

#include "editor/editor.h"

typedef enum {
    ACTION_FLAG_REPEATS = 1 << 0,           // it runs again while its key is held
    ACTION_FLAG_NEEDS_NO_DOCUMENT = 1 << 1, // it is also available when no document is open
    ACTION_FLAG_STARTS_GROUP = 1 << 2,      // its menu has a separator above it
    ACTION_FLAG_ENDS_TYPING = 1 << 3,       // its key works in a text field, and leaves the field
    // Without one of these, an action is available only while the film is shown.
    ACTION_FLAG_ALSO_IN_SOURCE = 1 << 4, // it acts in the source viewer too
    ACTION_FLAG_CLOSES_SOURCE = 1 << 5,  // it goes back to the film first
    ACTION_FLAG_ONLY_IN_SOURCE = 1 << 6
} ActionFlag;

enum { MAX_ACTION_SHORTCUTS = 3 };

typedef struct {
    const char *menu, *label;
    // The defaults, as "Ctrl+Shift+Z" with SDL's names for keys. Unused ones are NULL.
    const char *shortcuts[MAX_ACTION_SHORTCUTS];
    unsigned flags; // ActionFlag bits
    // An action has one of these two functions.
    void (*run)(Editor *editor);
    void (*run_with)(Editor *editor, int argument);
    int argument;
    // Of an action that toggles something: whether that is on. Otherwise NULL.
    bool (*is_checked)(const Editor *editor, int argument);
} Action;

extern const Action action_table[ACTION_COUNT];

bool action_is_available(ActionId id, const Editor *editor);
bool action_is_checked(ActionId id, const Editor *editor);
// Does nothing if the action is not available.
void action_run(ActionId id, Editor *editor);

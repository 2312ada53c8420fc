// Everything that a key, a menu item or a button can do. One table declares each action for all
// three, and for the list of shortcuts.
#pragma once

#include "editor/editor.h"

// In the order of the menus.
typedef enum {
    ACTION_OPEN,
    ACTION_SAVE,
    ACTION_SAVE_AS,
    ACTION_EXPORT_VIDEO,
    ACTION_EXPORT_STILL,
    ACTION_QUIT,

    ACTION_UNDO,
    ACTION_REDO,
    ACTION_RUN_DIRECTOR,
    ACTION_TRIM_START,
    ACTION_TRIM_END,
    ACTION_SPLIT_CLIP,
    ACTION_DUPLICATE_CLIP,
    ACTION_MOVE_CLIP_EARLIER,
    ACTION_MOVE_CLIP_LATER,
    ACTION_DELETE,
    ACTION_DESELECT,

    ACTION_ADD_BULLET_TIME,
    ACTION_ADD_RAMP,
    ACTION_ADD_SLOW_MOTION,
    ACTION_ADD_HIT_STOP,
    ACTION_ADD_SHAKE,
    ACTION_LOCK_ON,
    ACTION_ADD_CAMERA_KEY,
    ACTION_ADD_INTEREST_POINT,
    ACTION_ADD_MARKER,

    ACTION_PLAY_OR_PAUSE,
    ACTION_SHUTTLE_BACKWARDS,
    ACTION_PAUSE,
    ACTION_SHUTTLE_FORWARDS,
    ACTION_PREVIOUS_FRAME,
    ACTION_NEXT_FRAME,
    ACTION_BACK_TEN_FRAMES,
    ACTION_FORWARD_TEN_FRAMES,
    ACTION_PREVIOUS_TICK,
    ACTION_NEXT_TICK,
    ACTION_PREVIOUS_EVENT,
    ACTION_NEXT_EVENT,
    ACTION_GO_TO_START,
    ACTION_GO_TO_END,
    ACTION_LOOP_FILM,
    ACTION_LOOP_CLIP,

    ACTION_TOGGLE_FREE_CAMERA,
    ACTION_FOCUS_ON_SELECTION,
    ACTION_TOGGLE_FOLLOW_SUBJECT,
    ACTION_TOGGLE_THIRDS,
    ACTION_TOGGLE_SAFE_AREA,
    ACTION_TOGGLE_DEAD_ZONE,
    ACTION_TOGGLE_INTEREST_POINTS,
    ACTION_TOGGLE_INPUTS,
    ACTION_TOGGLE_ACTUAL_PIXELS,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_ZOOM_TO_FIT,
    ACTION_LARGER_TEXT,
    ACTION_SMALLER_TEXT,

    ACTION_TOGGLE_REVIEW,
    ACTION_NEXT_FINDING,
    ACTION_PREVIOUS_FINDING,
    ACTION_FLIP_SIDES,
    ACTION_KEEP_AS_A,
    ACTION_TOGGLE_ONION_SKIN,

    ACTION_SHOW_SHORTCUTS,
    ACTION_COUNT
} ActionId;

typedef enum {
    ACTION_FLAG_REPEATS = 1 << 0,           // it runs again while its key is held
    ACTION_FLAG_NEEDS_NO_DOCUMENT = 1 << 1, // it is also available when no document is open
    ACTION_FLAG_STARTS_GROUP = 1 << 2,      // its menu has a separator above it
    ACTION_FLAG_ENDS_TYPING = 1 << 3        // its key works in a text field, and leaves the field
} ActionFlag;

enum { MAX_ACTION_SHORTCUTS = 3 };

typedef struct {
    const char *menu, *label;
    // As "Ctrl+Shift+Z", with SDL's names for keys. The first is shown, and unused ones are NULL.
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

// Finds the action with this shortcut, spelt as in the table. Returns whether there is one.
bool action_find_by_shortcut(const char *shortcut, ActionId *id);
bool action_is_available(ActionId id, const Editor *editor);
bool action_is_checked(ActionId id, const Editor *editor);
// Does nothing if the action is not available.
void action_run(ActionId id, Editor *editor);

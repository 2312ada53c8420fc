// The list of keys.
#include <string.h>

#include "base/word_list.h"
#include "editor/panels/panels.h"

enum { ROWS = 28 };
static const double COLUMN_WIDTH = 255, ROW_HEIGHT = 19;

static const Action mouse[] = {
    {"In the picture", "Select an entity", "Click"},
    {"In the picture", "Orbit", "Drag"},
    {"In the picture", "Look", "Right drag"},
    {"In the picture", "Pan", "Middle drag"},
    {"In the picture", "Nearer, farther", "Wheel"},
    {"In the picture", "Zoom the lens", "Right + wheel"},
    {"In the picture", "Fly (Shift: faster)", "W A S D Q E"},
    {"On the timeline", "Scrub", "Drag"},
    {"On the timeline", "Trim, reorder", "Drag a clip"},
    {"On the timeline", "Ramp's time, speed", "Drag its dot"},
    {"On the timeline", "Zoom", "Wheel"},
    {"On the timeline", "Pan", "Right drag"},
    {"Gamepad", "Fly, look", "Sticks"},
    {"Gamepad", "Down, up", "Triggers"},
    {"Gamepad", "Step a frame", "Shoulders"},
    {"Gamepad", "Play", "A"},
    {"Gamepad", "Camera key", "X"},
    {"Gamepad", "Free camera", "Y"},
    {0},
};

// A menu is never split between two columns.
static void list(const Action *action, UiPoint corner, int *column, int *row) {
    while (action->menu) {
        const Action *end = action;
        while (end->menu && strcmp(end->menu, action->menu) == 0)
            end++;
        if (*row + 1 + (end - action) > ROWS) {
            ++*column;
            *row = 0;
        }
        double x = corner.x + *column * COLUMN_WIDTH;
        ui_write((UiPoint){x, corner.y + (*row)++ * ROW_HEIGHT}, INK_ACCENT, action->menu);
        for (; action < end; action++, ++*row) {
            char keys[32];
            rt_word_list_get(action->keys, 0, keys, sizeof keys);
            ui_write((UiPoint){x, corner.y + *row * ROW_HEIGHT}, INK_DIM, action->label);
            ui_write((UiPoint){x + COLUMN_WIDTH - 26 - ui_text_size(keys).x,
                               corner.y + *row * ROW_HEIGHT},
                     INK_TEXT, keys);
        }
        ++*row;
    }
}

void keys_draw(void) {
    ui_gap(ROWS * ROW_HEIGHT);
    UiPoint corner = {ui_last_place().x, ui_last_place().y};
    int column = 0, row = 0;
    list(actions, corner, &column, &row);
    list(mouse, corner, &column, &row);
}

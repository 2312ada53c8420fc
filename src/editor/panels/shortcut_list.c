// The content of the Keys dialog: each action's shortcut, and what the mouse and a gamepad do.
#include <string.h>

#include "editor/panels/panels.h"

enum { ROWS_PER_COLUMN = 28 };
static const double COLUMN_WIDTH = 255, COLUMN_GAP = 26, ROW_HEIGHT = 19;

typedef struct {
    const char *heading, *description, *input;
} ShortcutRow;

static const ShortcutRow MOUSE_AND_GAMEPAD_ROWS[] = {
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
};

enum { SHORTCUT_ROW_COUNT = ACTION_COUNT + COUNT_OF(MOUSE_AND_GAMEPAD_ROWS) };

static ShortcutRow row_at(size_t index) {
    if (index >= ACTION_COUNT)
        return MOUSE_AND_GAMEPAD_ROWS[index - ACTION_COUNT];
    const Action *action = &action_table[index];
    return (ShortcutRow){
        .heading = action->menu, .description = action->label, .input = action->shortcuts[0]};
}

// How many rows, from `first` on, share its heading.
static size_t group_size(size_t first) {
    size_t end = first;
    while (end < SHORTCUT_ROW_COUNT && strcmp(row_at(end).heading, row_at(first).heading) == 0)
        end++;
    return end - first;
}

static void draw_group(size_t first, size_t size, UiPoint position) {
    ui_draw_text(position, UI_COLOR_ACCENT, row_at(first).heading);
    for (size_t i = first; i < first + size; i++) {
        const ShortcutRow row = row_at(i);
        position.y += ROW_HEIGHT;
        const double input_x = position.x + COLUMN_WIDTH - COLUMN_GAP - ui_text_size(row.input).x;
        ui_draw_text(position, UI_COLOR_DIM_TEXT, row.description);
        ui_draw_text((UiPoint){input_x, position.y}, UI_COLOR_TEXT, row.input);
    }
}

// A group is never split between two columns.
void shortcut_list_draw(void) {
    ui_vertical_space(ROWS_PER_COLUMN * ROW_HEIGHT);
    const UiRect area = ui_last_control_rect();
    double x = area.x;
    size_t used_rows = 0; // of the current column
    for (size_t first = 0; first < SHORTCUT_ROW_COUNT; first += group_size(first)) {
        const size_t size = group_size(first), rows_with_heading = size + 1;
        if (used_rows + rows_with_heading > ROWS_PER_COLUMN) {
            x += COLUMN_WIDTH;
            used_rows = 0;
        }
        draw_group(first, size, (UiPoint){x, area.y + (double)used_rows * ROW_HEIGHT});
        used_rows += rows_with_heading + 1; // and an empty row
    }
}

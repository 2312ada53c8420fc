// The content of the Keys dialog: each action's shortcut, which a click rebinds, and what the mouse
// and a gamepad do.
#include <string.h>

#include "editor/panels/panels.h"

enum { ROWS_PER_COLUMN = 30, COLUMN_COUNT = 5 };
static const double COLUMN_GAP = 20, ROW_HEIGHT = 18;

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
    {"In the picture", "Move a key or title", "Drag it"},
    {"On the timeline", "Scrub", "Drag"},
    {"On the timeline", "Trim, reorder", "Drag a clip"},
    {"On the timeline", "Slip", "Ctrl+drag a clip"},
    {"On the timeline", "Roll", "Ctrl+drag a cut"},
    {"On the timeline", "Slip the music", "Ctrl+drag it"},
    {"On the timeline", "No snapping", "Shift+drag"},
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
    return (ShortcutRow){.heading = action->menu, .description = action->label};
}

// How many rows, from `first` on, share its heading.
static size_t group_size(size_t first) {
    size_t end = first;
    while (end < SHORTCUT_ROW_COUNT && strcmp(row_at(end).heading, row_at(first).heading) == 0)
        end++;
    return end - first;
}

static void draw_row(DialogState *state, const Editor *editor, size_t index, UiRect rect) {
    ShortcutRow row = row_at(index);
    UiColor input_color = UI_COLOR_TEXT;
    if (index < ACTION_COUNT) {
        const UiMouse mouse = ui_mouse_area(row.description, rect);
        if (mouse.was_released) {
            state->is_rebinding = true;
            state->rebound_action = (ActionId)index;
        }
        const bool is_rebinding = state->is_rebinding && state->rebound_action == index;
        if (mouse.is_hovering || is_rebinding)
            ui_fill_rect(rect, UI_COLOR_CONTROL, 2);
        row.input =
            is_rebinding ? "Press a key" : keymap_shortcut(&editor->keymap, (ActionId)index);
        input_color = is_rebinding ? UI_COLOR_YELLOW : UI_COLOR_TEXT;
    }
    ui_draw_text((UiPoint){rect.x, rect.y}, UI_COLOR_DIM_TEXT, row.description);
    ui_draw_text((UiPoint){rect_right(rect) - ui_text_size(row.input).x, rect.y}, input_color,
                 row.input);
}

// Each group goes into the first column that has room for all of it.
void shortcut_list_draw(DialogState *state, const Editor *editor) {
    const double column_width = (ui_available_width() + COLUMN_GAP) / COLUMN_COUNT;
    ui_list_begin(ROWS_PER_COLUMN * ROW_HEIGHT + 20);
    ui_vertical_space(1);
    const UiRect area = ui_last_control_rect();
    size_t used_rows[COLUMN_COUNT] = {0};
    for (size_t first = 0; first < SHORTCUT_ROW_COUNT; first += group_size(first)) {
        const size_t size = group_size(first);
        size_t column = 0;
        while (column + 1 < COLUMN_COUNT && used_rows[column] + size + 1 > ROWS_PER_COLUMN)
            column++;
        UiRect rect = {area.x + (double)column * (column_width - 4),
                       area.y + (double)used_rows[column] * ROW_HEIGHT,
                       column_width - 4 - COLUMN_GAP, ROW_HEIGHT};
        ui_draw_text((UiPoint){rect.x, rect.y}, UI_COLOR_ACCENT, row_at(first).heading);
        for (size_t i = first; i < first + size; i++) {
            rect.y += ROW_HEIGHT;
            draw_row(state, editor, i, rect);
        }
        used_rows[column] += size + 2; // with the heading and an empty row
    }
    ui_list_end();
}

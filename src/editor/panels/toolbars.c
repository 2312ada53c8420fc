// The menu bar, and the rows of buttons and readouts around the picture.
#include <inttypes.h>
#include <string.h>

#include "editor/panels/panels.h"
#include "measure/readout.h"

static const double ICON_BUTTON_WIDTH = 30, ICON_HALF_HEIGHT = 5;
static const double CLOCK_DETAILS_X = 290, CLOCK_END_X = 540;
// What a button adds to the width of its label, and the gap between two buttons.
static const double BUTTON_PADDING = 14, BUTTON_GAP = 6;

static void draw_menu_item(Editor *editor, ActionId id) {
    const Action *action = &action_table[id];
    if (action->flags & ACTION_FLAG_STARTS_GROUP)
        ui_separator();
    if (ui_menu_item(action->label, keymap_shortcut(&editor->keymap, id),
                     action_is_checked(id, editor), action_is_available(id, editor)))
        action_run(id, editor);
}

double menu_bar_draw(Editor *editor) {
    if (!ui_menu_bar_begin())
        return 0;
    ActionId id = 0;
    while (id < ACTION_COUNT) {
        const char *menu = action_table[id].menu;
        const bool is_open = ui_menu_begin(menu);
        for (; id < ACTION_COUNT && strcmp(action_table[id].menu, menu) == 0; id++) {
            if (is_open)
                draw_menu_item(editor, id);
        }
        if (is_open)
            ui_menu_end();
    }
    return ui_menu_bar_end();
}

void action_tooltip_draw(const Editor *editor, ActionId id) {
    const char *shortcut = keymap_shortcut(&editor->keymap, id);
    char tooltip[128];
    snprintf(tooltip, sizeof tooltip, "%s  (%s)", action_table[id].label,
             *shortcut ? shortcut : "no key");
    ui_tooltip(tooltip);
}

// Gives the last button the action's tooltip, and runs the action if the button was pressed.
static void bind_last_button(Editor *editor, ActionId id, bool was_pressed) {
    action_tooltip_draw(editor, id);
    if (was_pressed)
        action_run(id, editor);
    ui_same_line();
}

void action_button_draw(Editor *editor, ActionId id, const char *label) {
    ui_disabled_begin(!action_is_available(id, editor));
    const bool was_pressed =
        ui_button(label ? label : action_table[id].label, 0, action_is_checked(id, editor));
    ui_disabled_end();
    bind_last_button(editor, id, was_pressed);
}

// An icon is a row of symbols: | for a bar, < or > for an arrow, and a space for a gap.
static double icon_symbol_width(char symbol) {
    if (symbol == ' ')
        return 2;
    return symbol == '|' ? 3 : 8;
}

static void draw_icon_symbol(char symbol, double left, double middle_y) {
    const double right = left + icon_symbol_width(symbol);
    const double top = middle_y - ICON_HALF_HEIGHT, bottom = middle_y + ICON_HALF_HEIGHT;
    if (symbol == '|')
        ui_fill_rect((UiRect){left, top, right - left, bottom - top}, UI_COLOR_TEXT, 0);
    else if (symbol == '>')
        ui_fill_polygon((UiPoint[]){{left, top}, {right, middle_y}, {left, bottom}}, 3,
                        UI_COLOR_TEXT);
    else if (symbol == '<')
        ui_fill_polygon((UiPoint[]){{right, bottom}, {left, middle_y}, {right, top}}, 3,
                        UI_COLOR_TEXT);
}

static void draw_icon_button(Editor *editor, ActionId id, const char *icon) {
    ui_push_index(id);
    const bool was_pressed = ui_button("", ICON_BUTTON_WIDTH, false);
    ui_pop_id();
    double icon_width = 0;
    for (const char *symbol = icon; *symbol; symbol++)
        icon_width += icon_symbol_width(*symbol);
    const UiPoint centre = rect_centre(ui_last_control_rect());
    double x = round(centre.x - icon_width / 2);
    for (const char *symbol = icon; *symbol; symbol++) {
        draw_icon_symbol(*symbol, x, centre.y);
        x += icon_symbol_width(*symbol);
    }
    bind_last_button(editor, id, was_pressed);
}

static void draw_group_gap(void) {
    ui_text(UI_COLOR_DIM_TEXT, "  ");
    ui_same_line();
}

// One of the pair of buttons that choose between the shot's camera and the free camera.
static void draw_camera_button(Editor *editor, const char *label, bool is_free_camera) {
    const bool is_current = editor->uses_free_camera == is_free_camera;
    const bool was_pressed = ui_button(label, 0, is_current);
    bind_last_button(editor, ACTION_TOGGLE_FREE_CAMERA, was_pressed && !is_current);
}

static const char *preview_quality_name(const Editor *editor) {
    const Preview *preview = &editor->preview;
    if (!preview_is_current(preview) || preview->image_quality == PREVIEW_QUALITY_DRAFT)
        return "Draft";
    if (preview->image_quality == PREVIEW_QUALITY_SHARP)
        return "Refining";
    const PreviewKey *key = &preview->image_key;
    const bool is_film_frame = !key->uses_free_camera && key->offset_seconds == 0 &&
                               !key->has_onion_skin &&
                               !ab_comparison_is_showing_a(&editor->comparison);
    return is_film_frame ? "As exported" : "Refined";
}

static void draw_preview_quality(const Editor *editor) {
    const Preview *preview = &editor->preview;
    if (preview->image_quality == PREVIEW_QUALITY_NONE)
        return;
    char text[64];
    snprintf(text, sizeof text, "%s, %dx%d", preview_quality_name(editor), preview->image.width,
             preview->image.height);
    if (ui_available_width() <= ui_text_size(text).x)
        return;
    const bool is_final =
        preview_is_current(preview) && preview->image_quality == PREVIEW_QUALITY_FINAL;
    ui_same_line_at(-ui_text_size(text).x);
    ui_text(is_final ? UI_COLOR_GREEN : UI_COLOR_DIM_TEXT, text);
}

void view_toolbar_draw(Editor *editor, UiRect rect) {
    ui_panel_begin("view toolbar", rect, UI_PANEL_ROW);
    draw_camera_button(editor, "Shot camera", false);
    draw_camera_button(editor, "Free camera", true);
    draw_group_gap();
    action_button_draw(editor, ACTION_TOGGLE_THIRDS, NULL);
    action_button_draw(editor, ACTION_TOGGLE_SAFE_AREA, NULL);
    action_button_draw(editor, ACTION_TOGGLE_DEAD_ZONE, NULL);
    action_button_draw(editor, ACTION_TOGGLE_INTEREST_POINTS, NULL);
    action_button_draw(editor, ACTION_TOGGLE_INPUTS, NULL);
    action_button_draw(editor, ACTION_TOGGLE_ACTUAL_PIXELS, "1:1");
    draw_group_gap();
    action_button_draw(editor, ACTION_TOGGLE_REVIEW, "Review");
    draw_preview_quality(editor);
    ui_panel_end();
}

static void draw_clock(const Editor *editor) {
    char timecode[READOUT_TEXT_SIZE], world_time[READOUT_TEXT_SIZE];
    readout_format_timecode(editor->playhead.frame, editor_timeline(editor)->output.fps, timecode);
    readout_format_time(editor_world_time(editor), world_time);
    const double speed = clip_speed_at(editor_clip(editor), editor_clip_seconds(editor));
    const double rounded_speed = round(100 * speed) / 100 + 0.0; // adding 0.0 turns -0 into 0
    char details[160];
    snprintf(details, sizeof details, "frame %" PRId64 "%s    world %s    %.2fx",
             editor->playhead.frame, editor->playhead.offset_seconds != 0 ? "+" : "", world_time,
             rounded_speed);
    ui_text(UI_COLOR_TEXT, timecode);
    ui_same_line_at(CLOCK_DETAILS_X);
    ui_text(UI_COLOR_DIM_TEXT, details);
}

// The buttons are aligned with the right edge. In a narrow window, the first few are left out.
static void draw_editing_tools(Editor *editor, double available_width) {
    static const struct {
        ActionId action;
        const char *label;
    } tools[] = {
        {ACTION_LOOP_FILM, "Loop"},
        {ACTION_TOGGLE_KEEP_CUTS, "Keep cuts"},
        {ACTION_TRIM_START, "In"},
        {ACTION_TRIM_END, "Out"},
        {ACTION_SPLIT_CLIP, "Split"},
        {ACTION_TOGGLE_TRANSITION, "Dissolve"},
        {ACTION_ADD_TITLE, "Title"},
        {ACTION_ADD_BULLET_TIME, "Bullet time"},
        {ACTION_ADD_RAMP, "Ramp"},
        {ACTION_LOCK_ON, "Lock on"},
        {ACTION_ADD_CAMERA_KEY, "Camera key"},
        {ACTION_EXPORT_VIDEO, "Export"},
    };
    size_t first = COUNT_OF(tools);
    double total_width = -BUTTON_GAP;
    for (; first > 0; first--) {
        const double width = ui_text_size(tools[first - 1].label).x + BUTTON_PADDING + BUTTON_GAP;
        if (total_width + width > available_width)
            break;
        total_width += width;
    }
    ui_same_line_at(-total_width);
    for (size_t i = first; i < COUNT_OF(tools); i++)
        action_button_draw(editor, tools[i].action, tools[i].label);
}

void transport_bar_draw(Editor *editor, UiRect rect) {
    ui_panel_begin("transport bar", rect, UI_PANEL_ROW);
    draw_icon_button(editor, ACTION_GO_TO_START, "|<<");
    draw_icon_button(editor, ACTION_PREVIOUS_FRAME, "< |");
    draw_icon_button(editor, ACTION_PLAY_OR_PAUSE, editor->playhead.rate != 0 ? "| |" : ">");
    draw_icon_button(editor, ACTION_NEXT_FRAME, "| >");
    draw_icon_button(editor, ACTION_GO_TO_END, ">>|");
    draw_group_gap();
    draw_clock(editor);
    draw_editing_tools(editor, rect.width - CLOCK_END_X);
    ui_panel_end();
}

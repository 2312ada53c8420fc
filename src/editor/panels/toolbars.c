// The menus, and the rows of buttons and readings around the picture.
#include <inttypes.h>
#include <string.h>

#include "base/word_list.h"

#include "editor/panels/panels.h"
#include "measure/readout.h"

static bool is_on(const Editor *editor, const Action *action) {
    return action->is_on && action->is_on(editor, action->value);
}

static void menu_item(Editor *editor, const Action *action) {
    char keys[32];
    rt_word_list_get(action->keys, 0, keys, sizeof keys);
    if (action->flags & ACTION_AFTER_RULE)
        ui_rule();
    if (ui_menu_item(action->label, keys, is_on(editor, action),
                     editor->document || action->flags & ACTION_ALWAYS))
        action_run(action, editor);
}

double menus_draw(Editor *editor) {
    if (!ui_menu_bar_begin())
        return 0;
    for (const Action *action = actions; action->menu;) {
        const char *menu = action->menu;
        bool is_open = ui_menu_begin(menu);
        for (; action->menu && strcmp(action->menu, menu) == 0; action++) {
            if (is_open)
                menu_item(editor, action);
        }
        if (is_open)
            ui_menu_end();
    }
    return ui_menu_bar_end();
}

static void finish_button(Editor *editor, const Action *action, bool pressed) {
    char keys[32], tip[128];
    rt_word_list_get(action->keys, 0, keys, sizeof keys);
    snprintf(tip, sizeof tip, "%s  (%s)", action->label, keys);
    ui_tip(tip);
    if (pressed)
        action_run(action, editor);
    ui_same_line();
}

void action_button(Editor *editor, const char *name, const char *label) {
    const Action *action = action_named(name);
    finish_button(editor, action, ui_button(label ? label : name, 0, is_on(editor, action)));
}

// `shape` is a row of | for a bar, and < or > for an arrow.
static void icon_button(Editor *editor, const char *name, const char *shape) {
    ui_push(name);
    bool pressed = ui_button("", 30, false);
    ui_pop();
    UiRect place = ui_last_place();
    double width = 0, y = place.y + place.height / 2;
    for (const char *part = shape; *part; part++)
        width += *part == '|' ? 3 : *part == ' ' ? 2 : 8;
    for (double x = round(place.x + (place.width - width) / 2); *shape; shape++) {
        if (*shape == '|')
            ui_fill((UiRect){x, y - 5, 3, 10}, INK_TEXT, 0);
        if (*shape == '>')
            ui_polygon((UiPoint[]){{x, y - 5}, {x + 8, y}, {x, y + 5}}, 3, INK_TEXT);
        if (*shape == '<')
            ui_polygon((UiPoint[]){{x + 8, y + 5}, {x, y}, {x + 8, y - 5}}, 3, INK_TEXT);
        x += *shape == '|' ? 3 : *shape == ' ' ? 2 : 8;
    }
    finish_button(editor, action_named(name), pressed);
}

static void space(void) {
    ui_text(INK_DIM, "  ");
    ui_same_line();
}

static const char *fineness_of(const Editor *editor) {
    const Preview *monitor = &editor->monitor;
    if (!monitor_is_current(monitor) || monitor->fineness < FINENESS_SHARP)
        return "Draft";
    return monitor->fineness == FINENESS_SHARP ? "Refining"
           : monitor->sighting.is_free || monitor->sighting.phase != 0 ||
                   monitor->sighting.has_onion_skin || editor->trial.shows_a
               ? "Refined"
               : "As exported";
}

void view_bar_draw(Editor *editor, UiRect place) {
    ui_panel_begin("view bar", place, PANEL_ROW);
    const Action *toggle = action_named("Free camera");
    finish_button(editor, toggle, ui_button("Shot camera", 0, !editor->is_free) && editor->is_free);
    finish_button(editor, toggle, ui_button("Free camera", 0, editor->is_free) && !editor->is_free);
    space();
    static const char *const guides[] = {"Thirds", "Safe area", "Dead zone", "Interest", "Inputs"};
    for (size_t i = 0; i < COUNT_OF(guides); i++)
        action_button(editor, guides[i], NULL);
    action_button(editor, "Actual pixels", "1:1");
    space();
    action_button(editor, "Review feel", "Review");
    char text[64];
    const Preview *monitor = &editor->monitor;
    snprintf(text, sizeof text, "%s, %dx%d", fineness_of(editor), monitor->image.width,
             monitor->image.height);
    if (monitor->fineness > FINENESS_NONE && ui_width_left() > ui_text_size(text).x) {
        ui_same_line_at(-ui_text_size(text).x);
        ui_text(monitor_is_current(monitor) && monitor->fineness == FINENESS_FINAL ? INK_GREEN
                                                                                   : INK_DIM,
                text);
    }
    ui_panel_end();
}

static void clock_draw(const Editor *editor) {
    const Clip *clip = editor_clip(editor);
    char film[READOUT_TEXT_SIZE], world[READOUT_TEXT_SIZE], text[160];
    readout_format_timecode(editor->playhead.frame, editor_timeline(editor)->output.fps, film);
    readout_format_time(clip_world_time(clip, editor_seconds(editor)), world);
    ui_text(INK_TEXT, film);
    ui_same_line_at(300);
    snprintf(text, sizeof text, "frame %" PRId64 "%s    world %s    %.2fx", editor->playhead.frame,
             editor->playhead.phase != 0 ? "+" : "", world,
             round(100 * clip_speed_at(clip, editor_seconds(editor))) / 100 + 0.0);
    ui_text(INK_DIM, text);
}

void transport_draw(Editor *editor, UiRect place) {
    ui_panel_begin("transport", place, PANEL_ROW);
    icon_button(editor, "Start", "|<<");
    icon_button(editor, "Previous frame", "< |");
    icon_button(editor, "Play or pause", editor->playhead.rate != 0 ? "| |" : ">");
    icon_button(editor, "Next frame", "| >");
    icon_button(editor, "End", ">>|");
    space();
    clock_draw(editor);
    static const char *const tools[][2] = {
        {"Loop film", "Loop"},  {"Start clip here", "In"},      {"End clip here", "Out"},
        {"Split", "Split"},     {"Bullet time", "Bullet time"}, {"Speed ramp", "Ramp"},
        {"Lock on", "Lock on"}, {"Camera key", "Camera key"},   {"Export video", "Export"}};
    double width = -6;
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        width += ui_text_size(tools[i][1]).x + 20;
    ui_same_line_at(-width);
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        action_button(editor, tools[i][0], tools[i][1]);
    ui_panel_end();
}

// A control for any setting in the table, chosen by the setting's type and flags.
#include <glib.h>
#include <string.h>

#include "base/color.h"
#include "editor/edit/edits.h"
#include "editor/panels/setting_row.h"
#include "editor/typed_value.h"
#include "os/path.h"
#include "shot/settings_reference.h"

static const double MIN_LABEL_MARGIN = 18, NEW_F_STOP = 1.4;
static const double RESET_BUTTON_WIDTH = 22, RESET_BUTTON_GAP = 4;

static bool apply_value(SettingRow *row, const json_t *value) {
    Editor *editor = row->target.editor;
    const Clip *clip = row->target.clip;
    if (row->list)
        return edit_set_item_setting(editor->document, clip, row->list->key, &row->list_index,
                                     row->setting->key, value);
    // Some types of camera need more settings before they are valid.
    if (row->setting->offset == offsetof(Settings, camera.type)) {
        const int type = rt_choices_find(camera_type_names, json_string_value(value));
        if (type != NO_CHOICE)
            return edit_set_camera_type(editor->document, clip, (CameraType)type,
                                        editor_view(editor));
    }
    if (clip && row->setting->offset == offsetof(Settings, camera.relative_to))
        return edit_set_path_parent(editor->document, clip, value);
    return edit_set_setting(editor->document, clip, row->setting->key, value);
}

// A pinhole has everything in focus, so choosing a focus opens the aperture.
static void open_aperture_for_focus(const SettingRow *row) {
    Editor *editor = row->target.editor;
    const Clip *clip = row->target.clip;
    if (row->setting->type != SETTING_FOCUS_TARGET || !clip || clip->settings.lens.f_stop > 0)
        return;
    json_t *f_stop = json_real(NEW_F_STOP);
    if (editor_report_result(editor, edit_set_setting(editor->document,
                                                      document_clip(editor->document, clip->index),
                                                      "lens.f_stop", f_stop)))
        editor_notify(editor, NOTICE_INFO, "The aperture is now f/%g, so that the focus shows",
                      NEW_F_STOP);
    json_decref(f_stop);
}

void setting_row_adopt_value(SettingRow *row, json_t *value) {
    if (editor_report_trim(row->target.editor, apply_value(row, value)) && value)
        open_aperture_for_focus(row);
    json_decref(value);
}

// A file is shown by its name, which counts as unchanged until something else is typed.
static void draw_text_control(SettingRow *row) {
    Editor *editor = row->target.editor;
    char text[UI_MAX_TEXT_SIZE], hint[64];
    setting_row_format_hint(row, hint, sizeof hint);
    const char *path = row->setting->type == SETTING_FILE ? json_string_value(row->value) : NULL;
    const bool takes_focus = editor->should_focus_title_field && row->list;
    if (takes_focus)
        editor->should_focus_title_field = false;
    if (path)
        g_strlcpy(text, os_path_base_name(path), sizeof text);
    if (!path && !typed_value_format(row->value, text, sizeof text))
        ui_text(UI_COLOR_DIM_TEXT, "Too long to edit here");
    else if (ui_text_field(text, sizeof text, hint, takes_focus) &&
             (!path || strcmp(text, os_path_base_name(path)) != 0))
        setting_row_adopt_value(row, typed_value_parse(row->setting, text));
}

static void draw_choice_control(SettingRow *row) {
    const char *current_name = json_string_value(row->value);
    if (!ui_combo_begin(current_name ? current_name : "auto"))
        return;
    for (const char *const *name = row->setting->choices; *name; name++) {
        const bool is_current = current_name && strcmp(*name, current_name) == 0;
        if (ui_selectable(*name, is_current) && !is_current)
            setting_row_adopt_value(row, json_string(*name));
    }
    ui_combo_end();
}

static void draw_color_control(SettingRow *row, Vec3 linear) {
    float srgb[3] = {(float)rt_srgb_from_linear(linear.x), (float)rt_srgb_from_linear(linear.y),
                     (float)rt_srgb_from_linear(linear.z)};
    if (!ui_color_editor(srgb))
        return;
    const Vec3 new_linear = {rt_linear_from_srgb(srgb[0]), rt_linear_from_srgb(srgb[1]),
                             rt_linear_from_srgb(srgb[2])};
    char text[sizeof "#rrggbb"];
    rt_color_format(new_linear, text);
    setting_row_adopt_value(row, json_string(text));
}

// How much a number changes for each point that it is dragged.
static double drag_step(const Setting *setting, double value) {
    const double range = setting->max - setting->min;
    if (setting->type == SETTING_INTEGER)
        return 0.2;
    if (setting->type == SETTING_VECTOR)
        return 0.02;
    if (setting->type == SETTING_EXTENTS)
        return 0.002;
    if (setting->flags & SETTING_FLAG_ANGLE)
        return 1;
    if (setting->type == SETTING_ROTATION)
        return 0.25;
    // A narrow range is crossed in 300 points. In a wide one, each point is 1% of the value.
    return range <= 2 ? range / 300 : fmax(fabs(value), 0.5) / 100;
}

static const char *number_format(const Setting *setting, double value) {
    if (setting->type == SETTING_INTEGER)
        return "%.0f";
    return setting->type == SETTING_NUMBER && fabs(value) >= 10 ? "%.6g" : "%.4g";
}

// Returns how many numbers the row's value is, or 0 if it is not to be edited as numbers.
static size_t read_numbers(const SettingRow *row, double values[UI_MAX_DRAG_NUMBERS]) {
    switch (row->setting->type) {
    case SETTING_NUMBER:
    case SETTING_INTEGER:
        values[0] = json_number_value(row->value);
        return json_is_number(row->value) ? 1 : 0;
    case SETTING_SCREEN_POINT:
        return rt_json_get_numbers(row->value, values, 2) ? 2 : 0;
    case SETTING_EXTENTS:
        values[0] = values[1] = values[2] = json_number_value(row->value);
        return json_is_number(row->value) || rt_json_get_numbers(row->value, values, 3) ? 3 : 0;
    case SETTING_VECTOR:
        return rt_json_get_numbers(row->value, values, 3) ? 3 : 0;
    case SETTING_ROTATION:
        if (!typed_value_to_angles(row->value, values))
            return 0;
        return row->list ? 2 : 3; // a camera key's roll has a row of its own
    default:
        return 0;
    }
}

static void draw_numbers_control(SettingRow *row, double *values, size_t count) {
    const Setting *setting = row->setting;
    const bool is_rotation = setting->type == SETTING_ROTATION;
    const UiNumbersResult result = ui_drag_numbers(
        values, (int)count, drag_step(setting, values[0]), is_rotation ? -360 : setting->min,
        is_rotation ? 360 : setting->max, number_format(setting, values[0]));
    if (result == UI_NUMBERS_MISTYPED)
        editor_notify(row->target.editor, NOTICE_ERROR,
                      "%s: expected a number such as 1.5, so it is unchanged", setting->key);
    else if (result == UI_NUMBERS_CHANGED && is_rotation)
        setting_row_adopt_value(row, typed_value_from_angles(values));
    else if (result == UI_NUMBERS_CHANGED)
        setting_row_adopt_value(row, count > 1 ? rt_json_number_array(values, count)
                                               : json_real(values[0]));
}

// A setting with no value, or with a value that its own control cannot show, gets a text field.
static void draw_value_control(SettingRow *row) {
    const SettingType type = row->setting->type;
    double numbers[UI_MAX_DRAG_NUMBERS];
    const size_t number_count = read_numbers(row, numbers);
    Vec3 color;
    if (type == SETTING_BOOLEAN) {
        if (ui_checkbox("", json_is_true(row->value)))
            setting_row_adopt_value(row, json_boolean(!json_is_true(row->value)));
    } else if (type == SETTING_CHOICE) {
        draw_choice_control(row);
    } else if (type == SETTING_COLOR && rt_color_parse(json_string_value(row->value), &color)) {
        draw_color_control(row, color);
    } else if (number_count > 0) {
        draw_numbers_control(row, numbers, number_count);
    } else {
        draw_text_control(row);
    }
}

// Drops backquotes, and keeps only the text of each link.
static void append_markdown_as_text(GString *text, const char *markdown) {
    for (const char *next = markdown; *next; next++) {
        const bool starts_link = *next == '[' && strstr(next, "](");
        if (g_str_has_prefix(next, "]("))
            next += strcspn(next + 1, ")") + 1; // to the end of the link's address
        else if (*next != '`' && !starts_link)
            g_string_append_c(text, *next);
    }
}

void setting_tooltip_draw(const Setting *list, const Setting *setting) {
    GString *text = g_string_new(NULL);
    if (list)
        g_string_append_printf(text, "%s[].", list->key);
    g_string_append_printf(text, "%s\n", setting->key);
    if (setting->help)
        append_markdown_as_text(text, setting->help);
    ui_tooltip(text->str);
    g_string_free(text, true);
}

static void draw_label(const SettingRow *row, const char *label) {
    char words[64];
    g_strlcpy(words, row->setting->label ? row->setting->label : label, sizeof words);
    g_strdelimit(words, "_.", ' ');
    words[0] = g_ascii_toupper(words[0]);
    ui_text(row->is_explicit ? UI_COLOR_ACCENT : UI_COLOR_TEXT, words);
    setting_tooltip_draw(row->list, row->setting);
    ui_same_line_at(fmax(LABEL_WIDTH, ui_text_size(words).x + MIN_LABEL_MARGIN));
}

bool reset_button_draw(const char *tooltip) {
    ui_same_line_at(-RESET_BUTTON_WIDTH);
    const bool was_pressed = ui_button("\u00d7", RESET_BUTTON_WIDTH, false);
    ui_tooltip(tooltip);
    return was_pressed;
}

// A transition's type has its default only once there is a transition.
static json_t *create_default_value(const SettingRow *row) {
    if (row->setting->choices == transition_type_names &&
        !json_object_get(row->target.merged_json, "transition"))
        return json_string(transition_type_names[TRANSITION_CUT]);
    return setting_default_json(row->setting);
}

static void draw_row(SettingRow *row, const char *label) {
    json_t *default_value = NULL;
    if (!row->value) {
        default_value = create_default_value(row);
        row->value = default_value;
    }
    ui_push_id(row->setting->key);
    draw_label(row, label);
    ui_set_next_width(
        -(RESET_BUTTON_WIDTH + RESET_BUTTON_GAP + setting_chooser_width(row->setting)));
    draw_value_control(row);
    setting_chooser_draw(row);
    if (row->is_explicit && reset_button_draw("Leave it out"))
        setting_row_adopt_value(row, NULL);
    ui_pop_id();
    json_decref(default_value);
}

size_t list_item_controls_draw(SettingsTarget target, const Setting *list, size_t list_index) {
    json_t *items = rt_json_get_path(target.merged_json, list->key);
    // A lone object stands for a list of one.
    const json_t *item = json_is_array(items) ? json_array_get(items, list_index) : items;
    for (const Setting *setting = list->item_settings; setting->key; setting++) {
        json_t *value = json_object_get(item, setting->key);
        SettingRow row = {.target = target,
                          .setting = setting,
                          .list = list,
                          .list_index = list_index,
                          .value = value,
                          .is_explicit = value != NULL};
        draw_row(&row, setting->key);
        list_index = row.list_index;
    }
    return list_index;
}

static void add_list_item(SettingsTarget target, const Setting *list) {
    Editor *editor = target.editor;
    if (list->timeline_item == TIMELINE_ITEM_CAMERA_KEY) {
        action_run(ACTION_ADD_CAMERA_KEY, editor);
        return;
    }
    const NewItemContext context = {.clip = editor_clip(editor),
                                    .clip_seconds = editor_clip_seconds(editor),
                                    .selected_body = editor_selected_body(editor),
                                    .camera_focus = editor_shot_camera(editor).focus};
    editor_report_result(editor,
                         edit_add_list_item(editor->document, target.clip, list->key, context));
}

static void draw_list_item(SettingsTarget target, const Setting *list, size_t index, size_t count) {
    char title[48];
    snprintf(title, sizeof title, "%zu of %zu", index + 1, count);
    ui_push_index(index);
    ui_separator();
    ui_text(UI_COLOR_DIM_TEXT, title);
    ui_same_line_at(LABEL_WIDTH);
    if (ui_button("Delete", 0, false))
        editor_report_result(target.editor, edit_delete_list_item(target.editor->document,
                                                                  target.clip, list->key, index));
    list_item_controls_draw(target, list, index);
    ui_pop_id();
}

static void draw_list(SettingRow *row, const char *label) {
    const Setting *list = row->setting;
    const size_t count = setting_list_count((SettingList){.json = row->value});
    ui_push_id(list->key);
    draw_label(row, label);
    // A camera key is always added to the clip under the playhead.
    ui_disabled_begin(!row->target.clip && list->timeline_item == TIMELINE_ITEM_CAMERA_KEY);
    if (ui_button("Add", 0, false))
        add_list_item(row->target, list);
    ui_disabled_end();
    if (row->is_explicit && reset_button_draw("Leave the list out"))
        setting_row_adopt_value(row, NULL);
    for (size_t i = 0; i < count; i++)
        draw_list_item(row->target, list, i, count);
    if (count)
        ui_separator();
    ui_pop_id();
}

void setting_control_draw(SettingsTarget target, const Setting *setting, const char *label) {
    const bool is_in_clip = target.clip && clip_has_own_json(target.clip) &&
                            !(setting->flags & SETTING_FLAG_WHOLE_FILM);
    const json_t *scope =
        is_in_clip ? target.clip->source_json : document_json(target.editor->document);
    SettingRow row = {.target = target,
                      .setting = setting,
                      .value = rt_json_get_path(target.merged_json, setting->key),
                      .is_explicit = rt_json_get_path(scope, setting->key) != NULL};
    // A description is of the layer that has it, and not of those that build on that.
    if (!row.is_explicit && strcmp(setting->key, "description") == 0)
        row.value = NULL;
    if (setting->type == SETTING_LIST)
        draw_list(&row, label);
    else
        draw_row(&row, label);
}

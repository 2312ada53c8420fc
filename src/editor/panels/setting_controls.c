// A control for any setting in the table, chosen by the setting's type and flags.
#include <glib.h>
#include <string.h>

#include "base/color.h"
#include "editor/edit/edits.h"
#include "editor/panels/panels.h"
#include "shot/settings_reference.h"

enum { MAX_SUGGESTED_ENTITIES = 300 };
static const double LABEL_WIDTH = 126, MIN_LABEL_MARGIN = 24;
static const double RESET_BUTTON_WIDTH = 22, RESET_BUTTON_GAP = 4, SUGGESTIONS_WIDTH = 29;

// One row of the inspector: a setting of the shot, or of an item in one of its lists.
typedef struct {
    SettingsTarget target;
    const Setting *setting;
    const Setting *list; // NULL unless the setting is an item's
    size_t list_index;
    json_t *value;    // the value in force, or NULL
    bool is_explicit; // the target sets it, and does not inherit it or use the default
} SettingRow;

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
    return edit_set_setting(editor->document, clip, row->setting->key, value);
}

// Changes the setting to `value`, or removes it with NULL, and shows any failure.
static void adopt_value(SettingRow *row, json_t *value) {
    editor_report_result(row->target.editor, apply_value(row, value));
    json_decref(value);
}

// As with --set, typed text is JSON if that suits the setting, and is otherwise a string. A text
// setting takes JSON only for a string with a line break, which the field could not hold.
static bool is_meant_as_json(const Setting *setting, json_t *parsed) {
    if (setting->type == SETTING_TEXT)
        return json_is_string(parsed) && strchr(json_string_value(parsed), '\n');
    return parsed && (setting_accepts_json(setting, parsed) || json_is_array(parsed) ||
                      setting->type == SETTING_NUMBER);
}

// Returns a new reference, or NULL for an empty field.
static json_t *parse_typed_value(const Setting *setting, const char *text) {
    if (!*text)
        return NULL;
    json_t *parsed = rt_json_parse_user_input(text);
    if (is_meant_as_json(setting, parsed))
        return parsed;
    json_decref(parsed);
    return json_string(text);
}

// Writes a value as parse_typed_value reads it. Returns whether it fits, with room to spare.
static bool format_value(json_t *value, char *text, size_t size) {
    GString *formatted = g_string_new(NULL);
    const char *string = json_string_value(value);
    if (string && !strchr(string, '\n'))
        g_string_append(formatted, string);
    else if (value)
        rt_json_append(formatted, value);
    const bool fits = g_strlcpy(text, formatted->str, size) + 2 < size;
    g_string_free(formatted, true);
    return fits;
}

static void draw_text_control(SettingRow *row) {
    char text[UI_MAX_TEXT_SIZE];
    const char *hint = row->list && row->setting->type == SETTING_TEXT ? "" : "auto";
    if (!format_value(row->value, text, sizeof text))
        ui_text(UI_COLOR_DIM_TEXT, "Too long to edit here");
    else if (ui_text_field(text, sizeof text, hint))
        adopt_value(row, parse_typed_value(row->setting, text));
}

static void draw_entity_suggestions(SettingRow *row) {
    const Clip *clip = row->target.clip ? row->target.clip : editor_clip(row->target.editor);
    size_t count = 0;
    EACH (body, clip->replay->scene->bodies) {
        // Skip a body that is no recorded entity, and an entity that is attached to another, unless
        // it is a node of an animated model.
        if (body->track < 0 || (body->parent != LEVEL_BODY && !body->is_model_node))
            continue;
        if (ui_selectable(body->name, false))
            adopt_value(row, json_string(body->name));
        count++;
        if (count == MAX_SUGGESTED_ENTITIES)
            break;
    }
}

static bool has_suggestions(const Setting *setting) {
    return setting->flags & SETTING_FLAG_NAMES_ENTITY || setting->type == SETTING_NAMES_OR_BOOLEAN;
}

// A drop-down list beside a text field, of values that could be typed in it.
static void draw_suggestions(SettingRow *row) {
    if (!ui_combo_begin(NULL))
        return;
    if (row->setting->type == SETTING_NAMES_OR_BOOLEAN) {
        if (ui_selectable("false", json_is_false(row->value)))
            adopt_value(row, json_false());
        if (ui_selectable("true", json_is_true(row->value)))
            adopt_value(row, json_true());
    }
    if (row->setting->type == SETTING_ENTITY_OR_NULL &&
        ui_selectable("null", json_is_null(row->value)))
        adopt_value(row, json_null());
    if (row->setting->flags & SETTING_FLAG_NAMES_ENTITY)
        draw_entity_suggestions(row);
    ui_combo_end();
}

static void draw_choice_control(SettingRow *row) {
    const char *current_name = json_string_value(row->value);
    if (!ui_combo_begin(current_name ? current_name : "auto"))
        return;
    for (const char *const *name = row->setting->choices; *name; name++) {
        const bool is_current = current_name && strcmp(*name, current_name) == 0;
        if (ui_selectable(*name, is_current) && !is_current)
            adopt_value(row, json_string(*name));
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
    adopt_value(row, json_string(text));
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
    default:
        return 0;
    }
}

static void draw_numbers_control(SettingRow *row, double *values, size_t count) {
    const Setting *setting = row->setting;
    if (ui_drag_numbers(values, (int)count, drag_step(setting, values[0]), setting->min,
                        setting->max, number_format(setting, values[0])))
        adopt_value(row, count > 1 ? rt_json_number_array(values, count) : json_real(values[0]));
}

// A setting with no value, or with a value that its own control cannot show, gets a text field.
static void draw_value_control(SettingRow *row) {
    const SettingType type = row->setting->type;
    double numbers[UI_MAX_DRAG_NUMBERS];
    const size_t number_count = read_numbers(row, numbers);
    Vec3 color;
    if (type == SETTING_BOOLEAN) {
        if (ui_checkbox("", json_is_true(row->value)))
            adopt_value(row, json_boolean(!json_is_true(row->value)));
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
    g_strlcpy(words, label, sizeof words);
    g_strdelimit(words, "_.", ' ');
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

static void draw_row(SettingRow *row, const char *label) {
    json_t *default_value = NULL;
    if (!row->value) {
        default_value = setting_default_json(row->setting);
        row->value = default_value;
    }
    ui_push_id(row->setting->key);
    draw_label(row, label);
    const double suggestions_width = has_suggestions(row->setting) ? SUGGESTIONS_WIDTH : 0;
    ui_set_next_width(-(RESET_BUTTON_WIDTH + RESET_BUTTON_GAP + suggestions_width));
    draw_value_control(row);
    if (has_suggestions(row->setting)) {
        ui_same_line();
        draw_suggestions(row);
    }
    if (row->is_explicit && reset_button_draw("Leave it out"))
        adopt_value(row, NULL);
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
        adopt_value(row, NULL);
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
    if (setting->type == SETTING_LIST)
        draw_list(&row, label);
    else
        draw_row(&row, label);
}

// What helps a user to fill in a setting: suggestions, browsing for a file, and the value that
// holds if it is left out. Also the row that chooses an entity's model.
#include "editor/edit/edits.h"
#include "editor/panels/setting_row.h"
#include "os/path.h"
#include "shot/titles.h"

enum { MAX_SUGGESTED_ENTITIES = 300, CONTROL_GAP = 6 };

static void draw_entity_suggestions(SettingRow *row) {
    size_t count = 0;
    EACH (body, setting_row_clip(row)->replay->scene->bodies) {
        // Skip a body that is no recorded entity, and an entity that is attached to another, unless
        // it is a node of an animated model.
        if (body->track < 0 || (body->parent != LEVEL_BODY && !body->is_model_node))
            continue;
        if (ui_selectable(body->name, false))
            setting_row_adopt_value(row, json_string(body->name));
        count++;
        if (count == MAX_SUGGESTED_ENTITIES)
            break;
    }
}

static void draw_value_suggestions(SettingRow *row) {
    if (ui_selectable(WORLD_TIME_VALUE, false))
        setting_row_adopt_value(row, json_string(WORLD_TIME_VALUE));
    EACH (definition, rt_take_catalog(setting_row_clip(row)->replay->take)->definitions) {
        if (definition->kind == KIND_VALUE && ui_selectable(definition->name, false))
            setting_row_adopt_value(row, json_string(definition->name));
    }
}

static bool has_suggestions(const Setting *setting) {
    return setting->flags & (SETTING_FLAG_NAMES_ENTITY | SETTING_FLAG_NAMES_VALUE) ||
           setting->type == SETTING_NAMES_OR_BOOLEAN;
}

// A drop-down list beside a text field, of values that could be typed in it.
static void draw_suggestions(SettingRow *row) {
    if (!ui_combo_begin(NULL))
        return;
    if (row->setting->type == SETTING_NAMES_OR_BOOLEAN) {
        if (ui_selectable("false", json_is_false(row->value)))
            setting_row_adopt_value(row, json_false());
        if (ui_selectable("true", json_is_true(row->value)))
            setting_row_adopt_value(row, json_true());
    }
    if (row->setting->type == SETTING_ENTITY_OR_NULL &&
        ui_selectable("null", json_is_null(row->value)))
        setting_row_adopt_value(row, json_null());
    if (row->setting->flags & SETTING_FLAG_NAMES_ENTITY)
        draw_entity_suggestions(row);
    if (row->setting->flags & SETTING_FLAG_NAMES_VALUE)
        draw_value_suggestions(row);
    ui_combo_end();
}

static bool is_one_file(const Setting *setting) {
    return setting->type == SETTING_FILE || setting == shot_setting_find("replay");
}

static void draw_browse_button(const SettingRow *row) {
    if (!ui_button("Browse", BROWSE_BUTTON_WIDTH, false))
        return;
    const bool is_music = !row->list && row->setting == shot_setting_find("sound.music");
    const Clip *clip = row->target.clip;
    editor_ask_for_file(row->target.editor,
                        (FileRequest){.use = is_music ? FILE_USE_MUSIC : FILE_USE_SETTING,
                                      .setting = row->setting,
                                      .clip_index = clip ? clip->index : WHOLE_FILM_INDEX,
                                      .list = row->list,
                                      .list_index = row->list_index});
}

double setting_chooser_width(const Setting *setting) {
    if (is_one_file(setting))
        return BROWSE_BUTTON_WIDTH + CONTROL_GAP;
    return has_suggestions(setting) ? SUGGESTIONS_WIDTH : 0;
}

void setting_chooser_draw(SettingRow *row) {
    if (setting_chooser_width(row->setting) == 0)
        return;
    ui_same_line();
    if (is_one_file(row->setting))
        draw_browse_button(row);
    else
        draw_suggestions(row);
}

// NAN if it is not known.
static double automatic_number(const Editor *editor, const Clip *clip, size_t offset) {
    const Camera *camera = document_camera(editor->document, clip);
    const CameraType type = camera_type(camera);
    const BeatGrid *beats = editor_beats(editor);
    if (offset == offsetof(Settings, from))
        return clip->time_map.from;
    if (offset == offsetof(Settings, to))
        return clip->time_map.to;
    if (offset == offsetof(Settings, length_seconds))
        return clip->length_seconds;
    if (offset == offsetof(Settings, length_beats) && beats)
        return clip_length_beats(clip, beats);
    if (type != CAMERA_FOLLOW && type != CAMERA_ORBIT && type != CAMERA_LOCK_ON)
        return NAN;
    if (offset == offsetof(Settings, camera.distance))
        return camera_follow_values(camera).distance;
    if (offset == offsetof(Settings, camera.height))
        return camera_follow_values(camera).height;
    return offset == offsetof(Settings, camera.fov_degrees)
               ? camera_follow_values(camera).fov_degrees
               : NAN;
}

void setting_row_format_hint(const SettingRow *row, char *text, size_t size) {
    const Setting *setting = row->setting;
    const bool is_text = setting->type == SETTING_TEXT || setting->type == SETTING_FILE;
    snprintf(text, size, "%s",
             is_text && !(setting->flags & SETTING_FLAG_NAMES_ENTITY) ? "" : "auto");
    const Editor *editor = row->target.editor;
    const Clip *clip = row->target.clip;
    if (row->list || !clip || clip->index >= document_timeline(editor->document)->clips.count)
        return;
    const double number = automatic_number(editor, clip, setting->offset);
    const int subject = editor->document->snapshot->prepared_shot.clips[clip->index].subject_body;
    if (!isnan(number))
        snprintf(text, size, "%.2f", number);
    else if (setting->offset == offsetof(Settings, camera.subject) && subject > LEVEL_BODY)
        snprintf(text, size, "%s", clip->replay->scene->bodies.items[subject].name);
}

// ---- Models

static void draw_model_names(Editor *editor, const char *entity, const char *const *names,
                             size_t count) {
    for (size_t i = 0; i < count && names[i]; i++) {
        if (ui_selectable(names[i], false))
            editor_report_result(editor, edit_set_model(editor->document, entity, names[i]));
    }
}

static void draw_model_list(Editor *editor, const Replay *replay, const char *entity) {
    if (ui_selectable("As recorded", false))
        editor_report_result(editor, edit_set_model(editor->document, entity, NULL));
    if (ui_selectable("Browse for a glTF file", false))
        editor_ask_for_file(editor, (FileRequest){.use = FILE_USE_MODEL, .entity = entity});
    ui_separator();
    StringList names = import_game_model_names(replay->paths.items[0], &editor->import_options);
    draw_model_names(editor, entity, string_list_items(&names), names.count);
    if (names.count)
        ui_separator();
    string_list_free(&names);
    draw_model_names(editor, entity, rt_stand_in_names, SIZE_MAX);
}

void model_control_draw(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const int selected_body = editor_selected_body(editor);
    const int body = selected_body != LEVEL_BODY
                         ? selected_body
                         : snapshot_subject_body(editor->document->snapshot, clip);
    if (body <= LEVEL_BODY)
        return;
    const char *entity = clip->replay->scene->bodies.items[body].name;
    const char *model = json_string_value(json_object_get(clip->settings.import.models, entity));
    char text[160];
    snprintf(text, sizeof text, "%s: %s", entity, model ? os_path_base_name(model) : "as recorded");
    ui_push_id("model");
    ui_text(model ? UI_COLOR_ACCENT : UI_COLOR_TEXT, "Model");
    ui_tooltip("What the selected entity, or else the subject, is drawn as");
    ui_same_line_at(LABEL_WIDTH);
    ui_set_next_width(UI_FILL_WIDTH);
    if (ui_combo_begin(text)) {
        draw_model_list(editor, clip->replay, entity);
        ui_combo_end();
    }
    ui_pop_id();
}

// The inspector: the selected handle, the settings that are used most, the presets, and then every
// setting in the sections of its table.
#include <glib.h>
#include <string.h>

#include "editor/edit/edits.h"
#include "editor/panels/panels.h"
#include "shot/automatic_camera.h"

static const double DELETE_BUTTON_WIDTH = 64, BUTTON_GAP = 6;

// What decides which settings are listed.
typedef struct {
    CameraType camera_type;
    const char *search_text;
} SettingFilter;

// Letter case is ignored, and a space also matches the _ and the . in a key.
static bool matches_character(char character, char search_character) {
    return g_ascii_tolower(character) == g_ascii_tolower(search_character) ||
           (search_character == ' ' && (character == '_' || character == '.'));
}

// `text` may be NULL.
static bool contains_search_text(const char *text, const char *search_text) {
    for (; text && *text; text++) {
        size_t length = 0;
        while (search_text[length] && matches_character(text[length], search_text[length]))
            length++;
        if (!search_text[length])
            return true;
    }
    return false;
}

static bool passes_filter(const Setting *setting, SettingFilter filter) {
    // The timeline is the control for the list of clips.
    if (setting->type == SETTING_CLIPS || !setting_applies_to_camera(setting, filter.camera_type))
        return false;
    return contains_search_text(setting->key, filter.search_text) ||
           contains_search_text(setting->label, filter.search_text) ||
           contains_search_text(setting->help, filter.search_text);
}

static const char *label_in_section(const Setting *setting, const SettingSection *section) {
    if (section->key_prefix && g_str_has_prefix(setting->key, section->key_prefix))
        return setting->key + strlen(section->key_prefix);
    return setting->key;
}

// Draws the section that begins at `first`. Returns whether any of its settings pass the filter.
static bool draw_section(SettingsTarget target, const Setting *first, SettingFilter filter) {
    // Only the first setting of a section has `section` set, and a NULL key ends the table.
    const Setting *end = first + 1;
    while (end->key && !end->section)
        end++;
    const Setting *setting = first;
    while (setting < end && !passes_filter(setting, filter))
        setting++;
    if (setting == end)
        return false;
    const SettingSection *section = first->section;
    const bool is_searching = *filter.search_text != '\0';
    if (!ui_section(section->title, false, is_searching))
        return true;
    for (; setting < end; setting++) {
        if (passes_filter(setting, filter))
            setting_control_draw(target, setting, label_in_section(setting, section));
    }
    return true;
}

// Returns whether any setting of the sections with this rank passes the filter.
static bool draw_sections_of_rank(SettingsTarget target, int rank, SettingFilter filter) {
    bool has_match = false;
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->section && setting->section->inspector_rank == rank)
            has_match |= draw_section(target, setting, filter);
    }
    return has_match;
}

// Sections are drawn in order of rank, from 1. Those with rank 0 have none, and come last.
static void draw_sections(SettingsTarget target, SettingFilter filter) {
    int last_rank = 0;
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->section)
            last_rank = MAX(last_rank, setting->section->inspector_rank);
    }
    bool has_match = false;
    for (int rank = 1; rank <= last_rank; rank++)
        has_match |= draw_sections_of_rank(target, rank, filter);
    has_match |= draw_sections_of_rank(target, 0, filter);
    if (!has_match)
        ui_paragraph(UI_COLOR_DIM_TEXT, "No setting matches, for this type of camera.");
}

// Each list ends with NULL.
static const char *const COMMON_CLIP_KEYS[] = {"camera.type",
                                               "camera.subject",
                                               "camera.target",
                                               "camera.relative_to",
                                               "camera.fov",
                                               "camera.distance",
                                               "camera.height",
                                               "camera.angle",
                                               "speed",
                                               "length",
                                               "beats",
                                               "transition.type",
                                               "transition.seconds",
                                               "description",
                                               NULL};
static const char *const COMMON_SOUND_KEYS[] = {
    "sound.music",     "sound.offset", "sound.gain", "sound.fade_out",
    "sound.game_gain", "volume",       NULL};
static const char *const COMMON_PICTURE_KEYS[] = {
    "look.exposure", "lens.f_stop", "lens.focus", "shake.scale",
    "blur.quality",  "output.size", "output.fps", NULL};

// Some say nothing until the film has music, or a cut before the clip.
static bool is_relevant(SettingsTarget target, const Setting *setting) {
    if (setting->offset == offsetof(Settings, length_beats))
        return editor_beats(target.editor) != NULL;
    if (setting->offset == offsetof(Settings, transition.seconds))
        return json_object_get(target.merged_json, "transition") != NULL;
    if (setting->offset == offsetof(Settings, transition.type))
        return !target.clip || target.clip->index > 0;
    return true;
}

static bool draw_common_section(SettingsTarget target, const char *title, const char *const *keys,
                                SettingFilter filter) {
    if (!ui_section(title, keys == COMMON_CLIP_KEYS, false))
        return false;
    for (; *keys; keys++) {
        const Setting *setting = shot_setting_find(*keys);
        const char *last_dot = strrchr(setting->key, '.');
        if (passes_filter(setting, filter) && is_relevant(target, setting))
            setting_control_draw(target, setting, last_dot ? last_dot + 1 : setting->key);
    }
    return true;
}

static void draw_common_settings(SettingsTarget target, SettingFilter filter) {
    ui_push_id("common");
    draw_common_section(target, "Camera and time", COMMON_CLIP_KEYS, filter);
    draw_common_section(target, "Music and sound", COMMON_SOUND_KEYS, filter);
    if (draw_common_section(target, "Picture", COMMON_PICTURE_KEYS, filter))
        model_control_draw(target.editor);
    ui_pop_id();
}

static bool film_has_preset(const Document *document, const char *name) {
    const json_t *names = json_object_get(document_json(document), "presets");
    for (size_t i = 0; i < name_list_count(names); i++) {
        if (strcmp(name_list_at(names, i), name) == 0)
            return true;
    }
    return false;
}

// The width of the first of two buttons that share a line.
static double half_line_width(void) {
    return (ui_available_width() - BUTTON_GAP) / 2;
}

// The button copies the preset's keys into `clip` or, with NULL, toggles the preset for the film.
static void draw_preset_button(Editor *editor, const Clip *clip, const EmbeddedFile *preset,
                               double width) {
    json_t *json = rt_json_parse(preset->text, strlen(preset->text), &(Report){0});
    const bool is_on = !clip && film_has_preset(editor->document, preset->name);
    if (ui_button(preset->name, width, is_on))
        editor_report_result(editor, clip ? edit_apply_layer(editor->document, clip, json)
                                          : edit_toggle_preset(editor->document, preset->name));
    ui_tooltip(json_string_value(json_object_get(json, "description")));
    json_decref(json);
}

static void draw_presets(SettingsTarget target) {
    if (!ui_section("Presets", false, false))
        return;
    // A clip cannot have presets, so their keys are copied into it.
    const Clip *clip = target.clip && clip_has_own_json(target.clip) ? target.clip : NULL;
    ui_paragraph(
        UI_COLOR_DIM_TEXT,
        clip ? "A preset's keys are copied into this clip or, if it sets the output, into the film."
             : "The film builds on these. Its own keys win.");
    bool starts_line = true;
    for (const EmbeddedFile *preset = preset_files; preset->name; preset++) {
        if (!clip && strcmp(preset->name, BASE_PRESET_NAME) == 0)
            continue; // every film builds on it
        if (!starts_line)
            ui_same_line();
        draw_preset_button(target.editor, clip, preset,
                           starts_line ? half_line_width() : ui_available_width());
        starts_line = !starts_line;
    }
}

// With NULL for `clip`, the film's own settings.
static json_t *create_merged_json(const Editor *editor, const Clip *clip) {
    return clip ? json_incref(clip->merged_json) : document_merge_film_settings(editor->document);
}

static void draw_selected_handle(Editor *editor) {
    const TimelineHandle *handle = editor_selected_handle(editor);
    if (!handle)
        return;
    const TimelineHandleId id = handle->id;
    const Setting *list = timeline_item_setting(id.kind);
    const Clip *clip = timeline_handle_clip(editor->document, id);
    ui_push_id("selected handle");
    ui_text(UI_COLOR_YELLOW, list->item_noun);
    ui_same_line_at(-DELETE_BUTTON_WIDTH);
    if (ui_button("Delete", DELETE_BUTTON_WIDTH, false)) {
        action_run(ACTION_DELETE, editor);
    } else {
        json_t *merged_json = create_merged_json(editor, clip);
        const SettingsTarget target = {.editor = editor, .clip = clip, .merged_json = merged_json};
        editor->selection.handle_id.list_index =
            list_item_controls_draw(target, list, id.list_index);
        json_decref(merged_json);
    }
    ui_pop_id();
    ui_vertical_space(4);
}

static void draw_target_buttons(Inspector *inspector, const Clip *clip) {
    char label[32];
    snprintf(label, sizeof label, "Clip %zu", clip->index + 1);
    if (ui_button(label, half_line_width(), !inspector->edits_whole_film))
        inspector->edits_whole_film = false;
    ui_tooltip("The clip under the playhead");
    ui_same_line();
    if (ui_button("Whole film", ui_available_width(), inspector->edits_whole_film))
        inspector->edits_whole_film = true;
    ui_tooltip("What every clip has, unless it says otherwise");
}

// The type of camera that the target's settings give. The film's own settings have no camera to
// ask, so `auto` is resolved here, by the recording under the playhead.
static CameraType target_camera_type(SettingsTarget target) {
    const char *type_name = json_string_value(rt_json_get_path(target.merged_json, "camera.type"));
    const int type = rt_choices_find(camera_type_names, type_name);
    if (type != NO_CHOICE && type != CAMERA_AUTO)
        return (CameraType)type;
    const bool has_file = rt_json_get_path(target.merged_json, "camera.file") != NULL;
    const RecordedCamera *recording =
        camera_recording(document_camera(target.editor->document, editor_clip(target.editor)));
    return automatic_camera_type(has_file, recording);
}

void inspector_draw(Inspector *inspector, Editor *editor, UiRect rect) {
    ui_panel_begin("inspector", rect, UI_PANEL_SCROLLING);
    const size_t original_clip_index = editor_clip(editor)->index;
    // What has just been selected is at the top, and must be seen.
    const TimelineHandleId selected_id =
        editor->selection.has_handle ? editor->selection.handle_id : (TimelineHandleId){0};
    if (selected_id.kind != TIMELINE_ITEM_NONE &&
        !timeline_handle_id_equals(selected_id, inspector->last_selected_id))
        ui_scroll_to_top();
    inspector->last_selected_id = selected_id;
    draw_selected_handle(editor);

    const Clip *clip = editor_clip(editor);
    if (clip_has_own_json(clip)) {
        draw_target_buttons(inspector, clip);
        if (inspector->edits_whole_film)
            clip = NULL;
    }
    json_t *merged_json = create_merged_json(editor, clip);
    const SettingsTarget target = {.editor = editor, .clip = clip, .merged_json = merged_json};
    const SettingFilter filter = {.camera_type = target_camera_type(target),
                                  .search_text = inspector->search_text};
    ui_set_next_width(UI_FILL_WIDTH);
    ui_live_text_field(inspector->search_text, sizeof inspector->search_text, "Search the settings",
                       false);
    if (!*inspector->search_text) {
        draw_common_settings(target, filter);
        draw_presets(target);
        ui_text(UI_COLOR_DIM_TEXT, "All settings");
    }
    draw_sections(target, filter);
    json_decref(merged_json);

    // Otherwise a control that has shortened the clip would go on to edit the next clip.
    editor_keep_playhead_in_clip(editor, original_clip_index);
    ui_panel_end();
}

// Every setting, by the sections of their table; the presets; and whatever is selected.
#include <ctype.h>
#include <string.h>

#include "base/word_list.h"
#include "editor/edit/edits.h"
#include "editor/panels/panels.h"
#include "shot/settings_reference.h"

// What people reach for most comes first. A section that is not named here comes after these.
#define FIRST_SECTIONS "Camera|Time|Shake|Look|Lens|Blur|Overlays|Output"

typedef struct {
    Inspector *inspector;
    Editor *editor;
    const Clip *clip; // or NULL, for the film
    json_t *merged;
    unsigned camera; // the tag of its type
    bool has_any;    // setting been shown
} Page;

static bool has_words(const char *text, const char *wanted) {
    for (; text && *text; text++) {
        size_t i = 0;
        while (wanted[i] && (tolower((unsigned char)text[i]) == tolower((unsigned char)wanted[i]) ||
                             (wanted[i] == ' ' && (text[i] == '_' || text[i] == '.'))))
            i++;
        if (!wanted[i])
            return true;
    }
    return false;
}

// The timeline is the control for `clips`.
static bool is_shown(const Page *page, const Setting *field) {
    unsigned types = field->camera_types;
    const char *search = page->inspector->search;
    return field->type != SETTING_CLIPS && (!types || types & page->camera) &&
           (!*search || has_words(field->key, search) || has_words(field->help, search));
}

// Without the section's own name.
static const char *label_of(const Setting *field) {
    static const char *const sections[] = {"camera.rig.", "camera.", "output.",   "blur.",
                                           "look.",       "lens.",   "overlays.", "interest.",
                                           "shake.",      "sound."};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (strncmp(field->key, sections[i], strlen(sections[i])) == 0)
            return field->key + strlen(sections[i]);
    }
    return field->key;
}

static void section_draw(Page *page, const Setting *first) {
    const char *title = setting_section_title(first);
    const Setting *end = first + 1;
    bool has_any = is_shown(page, first);
    for (; end->key && !setting_section_title(end); end++)
        has_any |= is_shown(page, end);
    page->has_any |= has_any;
    if (!has_any ||
        !ui_section(title, rt_word_list_find(FIRST_SECTIONS, title) == 0, *page->inspector->search))
        return;
    for (const Setting *field = first; field < end; field++) {
        if (is_shown(page, field))
            field_draw(page->editor, page->clip, field, page->merged, label_of(field));
    }
}

static bool is_listed(const json_t *names, const char *name) {
    for (size_t i = 0; i < name_list_count(names); i++) {
        if (strcmp(name_list_at(names, i), name) == 0)
            return true;
    }
    return false;
}

// The film builds on its presets. A clip can have none, so their keys are copied into it.
static void presets_draw(const Page *page) {
    Editor *editor = page->editor;
    if (*page->inspector->search || !ui_section("Presets", false, false))
        return;
    bool copies = page->clip && page->clip->source_json;
    ui_paragraph(
        INK_DIM,
        copies
            ? "A preset's keys are copied into this clip or, if it sets the output, into the film."
            : "The film builds on these. Its own keys win.");
    size_t count = 0;
    for (const EmbeddedFile *preset = preset_files; preset->name; preset++) {
        if (!copies && strcmp(preset->name, "cinematic") == 0)
            continue;
        json_t *json = rt_json_parse(preset->text, strlen(preset->text), &(Report){0});
        bool is_on =
            !copies &&
            is_listed(json_object_get(document_json(editor->document), "presets"), preset->name);
        if (count++ % 2)
            ui_same_line();
        if (ui_button(preset->name, count % 2 ? ui_width_left() / 2 - 3 : ui_width_left(), is_on))
            editor_did(editor, copies ? edit_apply_layer(editor->document, page->clip, json)
                                      : edit_toggle_preset(editor->document, preset->name));
        ui_tip(json_string_value(json_object_get(json, "description")));
        json_decref(json);
    }
}

static void handle_draw(Editor *editor) {
    const TimelineHandle *selected = editor_handle(editor);
    if (!selected)
        return;
    TimelineHandle handle = *selected;
    const Clip *clip = &editor_timeline(editor)->clips.items[handle.clip];
    ui_push("selected");
    ui_text(INK_YELLOW, handle_lists[handle.kind].noun);
    ui_same_line_at(-64);
    if (ui_button("Delete", 64, false))
        action_run(action_named("Delete selected, or clip"), editor);
    else
        editor->selection.item =
            item_draw(editor, clip, shot_setting_find(handle_lists[handle.kind].path),
                      clip->merged_json, handle.item);
    ui_pop();
    ui_gap(4);
}

static void scope_draw(Inspector *inspector, const Clip *clip) {
    char label[32];
    snprintf(label, sizeof label, "Clip %zu", clip->index + 1);
    if (ui_button(label, ui_width_left() / 2 - 3, !inspector->is_for_film))
        inspector->is_for_film = false;
    ui_tip("The clip under the playhead");
    ui_same_line();
    if (ui_button("Whole film", ui_width_left(), inspector->is_for_film))
        inspector->is_for_film = true;
    ui_tip("What every clip has, unless it says otherwise");
}

static unsigned camera_tag(const Editor *editor, const json_t *merged) {
    int type = rt_word_list_find(CAMERA_TYPE_NAMES,
                                 json_string_value(rt_json_get_path(merged, "camera.type")));
    const RecordedCamera *recorded =
        camera_recording(document_setup(editor->document, editor_clip(editor))->camera);
    return 1U << (type > CAMERA_AUTO                                             ? type
                  : rt_json_get_path(merged, "camera.file")                      ? CAMERA_FILE
                  : recorded->unshaken_track >= 0 || recorded->shaken_track >= 0 ? CAMERA_GAME
                                                                                 : CAMERA_FOLLOW);
}

void inspector_draw(Inspector *inspector, Editor *editor, UiRect place) {
    ui_panel_begin("inspector", place, PANEL_SCROLLING);
    size_t number = editor_clip(editor)->index;
    handle_draw(editor);
    const Clip *clip = editor_clip(editor);
    if (clip->source_json)
        scope_draw(inspector, clip);
    clip = clip->source_json && inspector->is_for_film ? NULL : clip;
    Page page = {inspector, editor, clip,
                 clip ? json_incref(clip->merged_json)
                      : shot_merge_clip(editor->document->cut->shot, SIZE_MAX)};
    page.camera = camera_tag(editor, page.merged);
    ui_next_width(-0.01);
    ui_text_live(inspector->search, sizeof inspector->search, "Search the settings", false);
    presets_draw(&page);
    int ranks = rt_word_list_count(FIRST_SECTIONS);
    for (int rank = 0; rank <= ranks; rank++) {
        for (const Setting *field = shot_settings; field->key; field++) {
            const char *title = setting_section_title(field);
            if (title && rt_word_list_find(FIRST_SECTIONS, title) == (rank < ranks ? rank : -1))
                section_draw(&page, field);
        }
    }
    if (!page.has_any)
        ui_paragraph(INK_DIM, "No setting matches, for this type of camera.");
    json_decref(page.merged);
    editor_keep_to_clip(editor,
                        number); // or the field that shortened it would go on to edit the next
    ui_panel_end();
}

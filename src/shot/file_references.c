// Finds the paths in a layer of settings, and applies the rules of allowed paths to them.
#include "shot/file_references.h"

#include "io/allowed_paths.h"
#include "io/input_files.h"
#include "io/remembered_paths.h"
#include "os/path.h"

static void visit_if_text(json_t *reference, FileReferenceVisitor *visit, const void *context) {
    if (json_string_length(reference) > 0)
        visit(reference, context);
}

// A list may be written as its one item.
static size_t item_count(const json_t *list) {
    return json_is_array(list) ? json_array_size(list) : 1;
}

static json_t *item_at(json_t *list, size_t index) {
    return json_is_array(list) ? json_array_get(list, index) : list;
}

// Each value is a file, or the name of a stand-in or of one of the game's own models.
static void visit_model_map(json_t *models, FileReferenceVisitor *visit, const void *context) {
    const char *entity_pattern;
    json_t *model;
    json_object_foreach (models, entity_pattern, model) {
        if (json_is_string(model) && mapping_model_is_file(json_string_value(model)))
            visit_if_text(model, visit, context);
    }
}

static bool has_file_settings(const Setting *table) {
    for (const Setting *setting = table; setting->key; setting++) {
        if (setting->flags & SETTING_FLAG_NAMES_FILE)
            return true;
    }
    return false;
}

static void visit_object(const Setting *table, json_t *object, FileReferenceVisitor *visit,
                         const void *context) {
    for (const Setting *setting = table; setting->key; setting++) {
        if (setting->type == SETTING_LIST && has_file_settings(setting->item_settings)) {
            json_t *list = rt_json_get_path(object, setting->key);
            for (size_t i = 0; i < item_count(list); i++)
                visit_object(setting->item_settings, item_at(list, i), visit, context);
        } else if (setting->type == SETTING_MODEL_MAP) {
            visit_model_map(rt_json_get_path(object, setting->key), visit, context);
        } else if (setting->flags & SETTING_FLAG_NAMES_FILE) {
            visit_if_text(rt_json_get_path(object, setting->key), visit, context);
        }
    }
}

void file_references_visit_settings(json_t *layer, FileReferenceVisitor *visit,
                                    const void *context) {
    visit_object(shot_settings, layer, visit, context);
}

void file_references_visit_all(json_t *layer, FileReferenceVisitor *visit, const void *context) {
    json_t *replays = json_object_get(layer, "replay");
    for (size_t i = 0; i < item_count(replays); i++)
        visit_if_text(item_at(replays, i), visit, context);

    json_t *presets = json_object_get(layer, "presets");
    for (size_t i = 0; i < item_count(presets); i++) {
        json_t *preset = item_at(presets, i);
        if (json_is_string(preset) && !rt_embedded_find(preset_files, json_string_value(preset)))
            visit_if_text(preset, visit, context);
    }
    file_references_visit_settings(layer, visit, context);

    json_t *clips = json_object_get(layer, "clips");
    for (size_t i = 0; i < json_array_size(clips); i++)
        file_references_visit_all(json_array_get(clips, i), visit, context);
}

static void add_as_input(json_t *reference, const void *unused) {
    (void)unused;
    input_files_add_to_current(json_string_value(reference));
}

void file_references_add_inputs(json_t *layer) {
    file_references_visit_settings(layer, add_as_input, NULL);
}

static void add_as_key(json_t *reference, const void *object) {
    json_object_set_nocheck((json_t *)object, json_string_value(reference), json_null());
}

// Each of the layer's references once, as it is written.
static StringList list_references(const json_t *layer) {
    json_t *unique = json_object();
    file_references_visit_all((json_t *)layer, add_as_key, unique);
    StringList references = {0};
    const char *reference;
    json_t *unused;
    json_object_foreach (unique, reference, unused)
        PUSH(references, rt_copy_text(reference));
    json_decref(unique);
    return references;
}

static void convert_backslashes(json_t *reference, const void *layer_path) {
    char *text = rt_copy_text(json_string_value(reference));
    os_path_convert_backslashes(layer_path, text);
    json_string_set_nocheck(reference, text);
    free(text);
}

bool file_references_check(json_t *layer, const char *path, Report *report) {
    file_references_visit_all(layer, convert_backslashes, path);
    StringList references = list_references(layer);
    StringList files = {0};
    bool is_allowed = true;
    EACH (reference, references) {
        is_allowed = allowed_paths_check_not_url(*reference, report);
        if (!is_allowed)
            break;
        PUSH(files, os_path_beside(path, *reference));
    }
    if (is_allowed)
        is_allowed = allowed_paths_check_all(path, files.items, files.count, report);
    string_list_free(&files);
    string_list_free(&references);
    return is_allowed || rt_fail_in(report, "%s", path);
}

void file_references_allow_folder(const char *shot_path) {
    char *folder = os_path_folder(shot_path);
    allowed_paths_add_for_shot(folder);
    free(folder);
}

void file_references_allow(const json_t *layer) {
    StringList references = list_references(layer);
    EACH (reference, references)
        allowed_paths_add_for_shot(*reference);
    string_list_free(&references);
}

static void remember_file(const char *real_path, const char *shot_path, Report *report) {
    Report failure = {0};
    if (remembered_paths_add(real_path, &failure))
        rt_note(report, "remembered that your shots may name %s", real_path);
    else
        rt_warn(report, "%s will need --allow for %s, which cannot be remembered: %s", shot_path,
                real_path, failure.message);
}

void file_references_remember(const json_t *layer, const char *path, Report *report) {
    if (allowed_paths_is_confined())
        return;
    PathSet allowed_paths = remembered_paths_load();
    path_set_add_folder_of(&allowed_paths, path);
    StringList references = list_references(layer);
    EACH (reference, references) {
        char *file = os_path_beside(path, *reference);
        char *real_path = os_path_real(file);
        if (real_path && !path_set_contains(&allowed_paths, real_path) &&
            !allowed_paths_is_for_this_run_only(real_path))
            remember_file(real_path, path, report);
        free(real_path);
        free(file);
    }
    string_list_free(&references);
    path_set_free(&allowed_paths);
}

#include "shot/file_references.h"

#include "base/word_list.h"
#include "import/stand_ins.h"
#include "io/allowed_paths.h"
#include "io/input_files.h"
#include "io/read.h"
#include "io/remembered_paths.h"

static void visit_name(json_t *name, FileReferenceVisitor *visit, const void *user) {
    if (json_string_length(name))
        visit(name, user);
}

// A list may be written as its one item.
static size_t item_count(const json_t *list) {
    return json_is_array(list) ? json_array_size(list) : 1;
}

static json_t *item_at(json_t *list, size_t index) {
    return json_is_array(list) ? json_array_get(list, index) : list;
}

void file_references_visit_settings(json_t *layer, FileReferenceVisitor *visit, const void *user) {
    static const char *const keys[] = {"look.lut", "camera.file", "import.level", "sound.music"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        visit_name(rt_json_get_path(layer, keys[i]), visit, user);
    json_t *sounds = rt_json_get_path(layer, "sound.events"), *model;
    for (size_t i = 0; i < item_count(sounds); i++)
        visit_name(json_object_get(item_at(sounds, i), "file"), visit, user);
    const char *key;
    json_object_foreach (rt_json_get_path(layer, "import.models"), key, model) {
        if (rt_word_list_find(STAND_IN_NAMES, json_string_value(model)) < 0)
            visit_name(model, visit, user);
    }
}

void file_references_visit_all(json_t *layer, FileReferenceVisitor *visit, const void *user) {
    json_t *replays = json_object_get(layer, "replay"),
           *presets = json_object_get(layer, "presets"), *clips = json_object_get(layer, "clips");
    for (size_t i = 0; i < item_count(replays); i++)
        visit_name(item_at(replays, i), visit, user);
    for (size_t i = 0; i < item_count(presets); i++) {
        json_t *name = item_at(presets, i);
        if (json_is_string(name) && !rt_embedded_find(preset_files, json_string_value(name)))
            visit_name(name, visit, user);
    }
    file_references_visit_settings(layer, visit, user);
    for (size_t i = 0; i < json_array_size(clips); i++)
        file_references_visit_all(json_array_get(clips, i), visit, user);
}

static void add_input(json_t *name, const void *unused) {
    (void)unused;
    input_files_add_to_current(json_string_value(name));
}

void file_references_add_inputs(json_t *layer) {
    file_references_visit_settings(layer, add_input, NULL);
}

static void add_as_key(json_t *name, const void *names) {
    json_object_set_nocheck((json_t *)names, json_string_value(name), json_null());
}

// Each name once, as it is written, as the keys of an object.
static json_t *names_in(const json_t *layer) {
    json_t *names = json_object();
    file_references_visit_all((json_t *)layer, add_as_key, names);
    return names;
}

bool file_references_check(const json_t *layer, const char *path, Report *report) {
    json_t *names = names_in(layer), *unused;
    StringList files = {0};
    const char *name;
    bool allowed = true;
    json_object_foreach (names, name, unused) {
        allowed = allowed && allowed_paths_check_not_url(name, report);
        PUSH(files, os_path_beside(path, name));
    }
    allowed = allowed && allowed_paths_check_all(path, files.items, files.count, report);
    string_list_free(&files);
    json_decref(names);
    return allowed || rt_fail_in(report, "%s", path);
}

void file_references_allow_folder(const char *shot_path) {
    char *folder = os_path_folder(shot_path);
    allowed_paths_add_for_shot(folder);
    free(folder);
}

void file_references_allow(const json_t *layer) {
    json_t *names = names_in(layer), *unused;
    const char *name;
    json_object_foreach (names, name, unused)
        allowed_paths_add_for_shot(name);
    json_decref(names);
}

void file_references_remember(const json_t *layer, const char *path, Report *report) {
    if (allowed_paths_is_confined())
        return;
    PathSet known = remembered_paths_load();
    path_set_add_folder_of(&known, path);
    json_t *names = names_in(layer), *unused;
    const char *name;
    json_object_foreach (names, name, unused) {
        char *file = os_path_beside(path, name), *real = realpath(file, NULL);
        Report failure = {0};
        if (real && !path_set_contains(&known, real) && !allowed_paths_is_for_this_run_only(real)) {
            if (remembered_paths_add(real, &failure))
                rt_note(report, "remembered that your shots may name %s", real);
            else
                rt_warn(report, "%s will need --allow for %s, which cannot be remembered: %s", path,
                        real, failure.message);
        }
        free(real);
        free(file);
    }
    json_decref(names);
    path_set_free(&known);
}

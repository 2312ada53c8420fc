#include "shot/references.h"

#include "base/choice.h"
#include "base/file.h"
#include "base/inputs.h"
#include "base/places.h"
#include "base/remembered.h"
#include "import/stand_ins.h"

static void visit_name(json_t *name, ReferenceVisitor *visit, const void *user) {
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

void references_in_settings(json_t *layer, ReferenceVisitor *visit, const void *user) {
    static const char *const keys[] = {"look.lut", "camera.file", "import.level", "sound.music"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        visit_name(rt_json_get_path(layer, keys[i]), visit, user);
    json_t *sounds = rt_json_get_path(layer, "sound.events"), *model;
    for (size_t i = 0; i < item_count(sounds); i++)
        visit_name(json_object_get(item_at(sounds, i), "file"), visit, user);
    const char *key;
    json_object_foreach (rt_json_get_path(layer, "import.models"), key, model) {
        if (rt_choice_place(STAND_IN_NAMES, json_string_value(model)) < 0)
            visit_name(model, visit, user);
    }
}

void references_visit(json_t *layer, ReferenceVisitor *visit, const void *user) {
    json_t *replays = json_object_get(layer, "replay"),
           *presets = json_object_get(layer, "presets"), *clips = json_object_get(layer, "clips");
    for (size_t i = 0; i < item_count(replays); i++)
        visit_name(item_at(replays, i), visit, user);
    for (size_t i = 0; i < item_count(presets); i++) {
        json_t *name = item_at(presets, i);
        if (json_is_string(name) && !rt_embedded_find(preset_files, json_string_value(name)))
            visit_name(name, visit, user);
    }
    references_in_settings(layer, visit, user);
    for (size_t i = 0; i < json_array_size(clips); i++)
        references_visit(json_array_get(clips, i), visit, user);
}

static void add_input(json_t *name, const void *unused) {
    (void)unused;
    rt_inputs_add(json_string_value(name));
}

void references_add_inputs(json_t *layer) {
    references_in_settings(layer, add_input, NULL);
}

static void add_as_key(json_t *name, const void *names) {
    json_object_set_nocheck((json_t *)names, json_string_value(name), json_null());
}

// Each name once, as it is written, as the keys of an object.
static json_t *names_in(const json_t *layer) {
    json_t *names = json_object();
    references_visit((json_t *)layer, add_as_key, names);
    return names;
}

bool references_check(const json_t *layer, const char *path, Report *report) {
    json_t *names = names_in(layer), *unused;
    Paths files = {0};
    const char *name;
    bool allowed = true;
    json_object_foreach (names, name, unused) {
        allowed = allowed && rt_check_not_url(name, report);
        PUSH(files, rt_path_beside(path, name));
    }
    allowed = allowed && rt_check_named_files(path, files.items, files.count, report);
    paths_free(&files);
    json_decref(names);
    return allowed || rt_fail_in(report, "%s", path);
}

void references_allow_folder(const char *shot_path) {
    char *folder = rt_folder_of(shot_path);
    rt_allow_for_shot(folder);
    free(folder);
}

void references_allow(const json_t *layer) {
    json_t *names = names_in(layer), *unused;
    const char *name;
    json_object_foreach (names, name, unused)
        rt_allow_for_shot(name);
    json_decref(names);
}

void references_remember(const json_t *layer, const char *path, Report *report) {
    if (rt_is_confined())
        return;
    Places known = rt_remembered();
    rt_places_add_beside(&known, path);
    json_t *names = names_in(layer), *unused;
    const char *name;
    json_object_foreach (names, name, unused) {
        char *file = rt_path_beside(path, name), *real = realpath(file, NULL);
        Report failure = {0};
        if (real && !rt_places_contain(&known, real) && !rt_is_allowed_only_once(real)) {
            if (rt_remember(real, &failure))
                rt_note(report, "remembered that your shots may name %s", real);
            else
                rt_warn(report, "%s will need --allow for %s, which cannot be remembered: %s", path,
                        real, failure.message);
        }
        free(real);
        free(file);
    }
    json_decref(names);
    rt_places_free(&known);
}

#include "shot/references.h"

#include "base/choice.h"
#include "base/file.h"
#include "base/names.h"
#include "base/places.h"
#include "import/stand_ins.h"

#define MODELS "glb|gltf"
#define CAMERAS "chan|cam"
#define REPLAYS "take|jsonl|replay|acmi|csv|tsv|txt|" MODELS "|" CAMERAS
#define SOUNDS "wav|flac|mp3|ogg|oga|opus|m4a|aac|aif|aiff|mka"

static bool visit_name(json_t *name, const char *extensions, ReferenceVisitor *visit,
                       const void *user) {
    return !json_string_length(name) || visit(name, extensions, user);
}

// A list may be written as its one item.
static size_t item_count(const json_t *list) {
    return json_is_array(list) ? json_array_size(list) : 1;
}

static json_t *item_at(json_t *list, size_t index) {
    return json_is_array(list) ? json_array_get(list, index) : list;
}

bool references_in_settings(json_t *layer, ReferenceVisitor *visit, const void *user) {
    static const struct {
        const char *key, *extensions;
    } keys[] = {{"look.lut", "cube"},
                {"camera.file", CAMERAS},
                {"import.level", MODELS},
                {"sound.music", SOUNDS}};
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < COUNT_OF(keys); i++)
        goes_on = visit_name(rt_json_get_path(layer, keys[i].key), keys[i].extensions, visit, user);
    json_t *sounds = rt_json_get_path(layer, "sound.events"), *model;
    for (size_t i = 0; goes_on && i < item_count(sounds); i++)
        goes_on = visit_name(json_object_get(item_at(sounds, i), "file"), SOUNDS, visit, user);
    const char *key;
    json_object_foreach (rt_json_get_path(layer, "import.models"), key, model) {
        if (goes_on && rt_choice_place(STAND_IN_NAMES, json_string_value(model)) < 0)
            goes_on = visit_name(model, MODELS, visit, user);
    }
    return goes_on;
}

static bool visit_all(json_t *layer, ReferenceVisitor *visit, const void *user) {
    json_t *replays = json_object_get(layer, "replay"),
           *presets = json_object_get(layer, "presets"), *clips = json_object_get(layer, "clips");
    bool goes_on = references_in_settings(layer, visit, user);
    for (size_t i = 0; goes_on && i < item_count(replays); i++)
        goes_on = visit_name(item_at(replays, i), REPLAYS, visit, user);
    for (size_t i = 0; goes_on && i < item_count(presets); i++) {
        json_t *name = item_at(presets, i);
        if (json_is_string(name) && !rt_embedded_find(preset_files, json_string_value(name)))
            goes_on = visit_name(name, "json", visit, user);
    }
    for (size_t i = 0; goes_on && i < json_array_size(clips); i++)
        goes_on = visit_all(json_array_get(clips, i), visit, user);
    return goes_on;
}

static bool has_one_of(const char *path, const char *extensions) {
    for (int i = 0; i < rt_choice_count(extensions); i++) {
        char extension[16] = ".";
        rt_choice_name(extensions, i, extension + 1, sizeof extension - 1);
        if (rt_has_extension(path, extension))
            return true;
    }
    return false;
}

typedef struct {
    const char *path;
    Names *noted;
    Report *report;
} Check;

// People keep their replays and music anywhere, and their own shots must find them.
static bool check_path(const Check *check, const char *path, const char *extensions) {
    Report refusal = {0};
    if (rt_places_check(NULL, check->path, path, &refusal))
        return true;
    char *real = rt_is_confined() ? NULL : realpath(path, NULL);
    bool suits = real && has_one_of(real, extensions);
    if (suits && rt_names_find(check->noted, real) < 0) {
        rt_names_set(check->noted, real, 0);
        rt_note(check->report, "%s uses %s, from outside its folder", check->path, real);
    }
    if (real && !suits)
        rt_fail_in(&refusal, "only a file that ends in %s may be elsewhere", extensions);
    free(real);
    return suits || rt_fail(check->report, "%s", refusal.message);
}

static bool check_one(json_t *name, const char *extensions, const void *user) {
    const Check *check = user;
    char *path = rt_path_beside(check->path, json_string_value(name));
    bool allowed = rt_check_not_url(json_string_value(name), check->report) &&
                   check_path(check, path, extensions);
    free(path);
    return allowed;
}

bool references_check(json_t *layer, const char *path, Report *report) {
    Names noted = {0};
    bool allowed = visit_all(layer, check_one, &(Check){path, &noted, report}) ||
                   rt_fail_in(report, "%s", path);
    rt_names_free(&noted);
    return allowed;
}

void references_allow_given(const char *shot, const Paths *replays) {
    char *folder = rt_folder_of(shot);
    rt_allow(folder, &(Report){0});
    free(folder);
    for (size_t i = 0; replays && i < replays->count; i++) {
        if (rt_is_file(replays->items[i]))
            rt_allow(replays->items[i], &(Report){0});
    }
}

static bool allow_one(json_t *name, const char *extensions, const void *user) {
    (void)extensions, (void)user;
    rt_allow(json_string_value(name), &(Report){0}); // whoever opens it will say what is wrong
    return true;
}

void references_allow(const json_t *layer) {
    visit_all((json_t *)layer, allow_one, NULL);
}

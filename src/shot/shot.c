// Loads a shot's layers from files, presets and options, and merges them for a clip.
#include "shot/shot.h"

#include <assert.h>
#include <string.h>

#include "base/names.h"
#include "io/json_file.h"
#include "io/read.h"
#include "os/file.h"
#include "os/path.h"
#include "shot/file_references.h"

enum { MAX_PRESET_DEPTH = 8, MAX_LAYERS = 256 };

// The key of a clip in Shot.clip_overrides.
typedef struct {
    char text[32];
} ClipIndexKey;

static ClipIndexKey clip_index_key(size_t clip_index) {
    ClipIndexKey key;
    snprintf(key.text, sizeof key.text, "%zu", clip_index);
    return key;
}

// ---- Adding layers

// `parent_path` is the file that names the preset. `depth` counts the presets that led to it.
static bool add_preset(Shot *shot, const char *name, const char *parent_path, int depth,
                       Report *report);

static StringList replay_paths_in(const json_t *layer, const char *layer_path) {
    const json_t *names = json_object_get(layer, "replay");
    StringList paths = {0};
    for (size_t i = 0; i < name_list_count(names); i++)
        PUSH(paths, os_path_beside(layer_path, name_list_at(names, i)));
    return paths;
}

// A merged layer no longer knows which file it came from, so its paths are made to start from the
// working folder.
static void rebase_reference(json_t *reference, const void *layer_path) {
    char *path = os_path_beside(layer_path, json_string_value(reference));
    json_string_set_nocheck(reference, path);
    free(path);
}

// Adds the layer's presets, and then the layer, to which it keeps a reference.
static bool add_layer(Shot *shot, json_t *layer, const char *path, int depth, Report *report) {
    if (!shot_check_layer(layer, report))
        return false;
    json_t *clips = json_object_get(layer, "clips");
    for (size_t i = 0; i < json_array_size(clips); i++) {
        json_t *clip = json_array_get(clips, i);
        if (!shot_check_clip(clip, report))
            return rt_fail_in(report, "clips[%zu]", i);
        file_references_visit_settings(clip, rebase_reference, path);
    }
    file_references_visit_settings(layer, rebase_reference, path);

    const json_t *presets = json_object_get(layer, "presets");
    for (size_t i = 0; i < name_list_count(presets); i++) {
        if (!add_preset(shot, name_list_at(presets, i), path, depth + 1, report))
            return false;
    }
    if (json_object_get(layer, "replay")) {
        string_list_free(&shot->replay_paths);
        shot->replay_paths = replay_paths_in(layer, path);
    }
    if (clips) {
        shot->clips = json_array_size(clips) ? clips : NULL;
        free(shot->clips_path);
        shot->clips_path = rt_copy_text(path);
    }
    PUSH(shot->layers, json_incref(layer));
    return true;
}

static bool add_file(Shot *shot, const char *path, int depth, Report *report) {
    json_t *layer = json_file_load(path, report);
    if (!layer)
        return false;
    if (shot->is_replay_overridden)
        json_object_del(layer, "replay"); // that file is not read, so needs no permission
    bool is_added = file_references_check(layer, path, report);
    if (is_added && !add_layer(shot, layer, path, depth, report))
        is_added = rt_fail_in(report, "%s", path);
    json_decref(layer);
    return is_added;
}

static bool add_shipped_preset(Shot *shot, const char *name, const char *text, int depth,
                               Report *report) {
    json_t *layer = rt_json_parse(text, strlen(text), report);
    bool is_added = layer && add_layer(shot, layer, name, depth, report);
    json_decref(layer);
    return is_added || rt_fail_in(report, "%s", name);
}

bool shot_check_preset_name(const char *name, Report *report) {
    bool looks_like_path = strchr(name, '.') || os_path_has_folder(name);
    if (rt_embedded_find(preset_files, name) || looks_like_path || os_is_file(name))
        return true;
    NameSuggestions suggestions = {.query = name};
    for (const EmbeddedFile *preset = preset_files; preset->name; preset++)
        rt_suggestions_offer(&suggestions, preset->name);
    return rt_fail(report,
                   "unknown preset \"%s\"; the nearest is \"%s\", and `retake presets` lists them",
                   name, suggestions.best);
}

static bool add_preset(Shot *shot, const char *name, const char *parent_path, int depth,
                       Report *report) {
    if (depth > MAX_PRESET_DEPTH || shot->layers.count > MAX_LAYERS)
        return rt_fail(report,
                       "presets form a loop, or are too many; the limit is %d deep, and %d in all",
                       MAX_PRESET_DEPTH, MAX_LAYERS);
    const char *shipped_text = rt_embedded_find(preset_files, name);
    if (shipped_text)
        return add_shipped_preset(shot, name, shipped_text, depth, report);
    char *path = os_path_beside(parent_path, name);
    bool is_added = (os_is_file(path) || shot_check_preset_name(name, report)) &&
                    add_file(shot, path, depth, report);
    PUSH(shot->preset_paths, path);
    return is_added;
}

Shot *shot_create(void) {
    Shot *shot = rt_alloc(1, sizeof *shot);
    shot->overrides = json_object();
    shot->clip_overrides = json_object();
    bool is_added = shot_add_preset(shot, BASE_PRESET_NAME, &(Report){0});
    assert(is_added);
    (void)is_added;
    shot->layers_below_clips = shot->layers.count;
    return shot;
}

void shot_destroy(Shot *shot) {
    if (!shot)
        return;
    EACH (layer, shot->layers)
        json_decref(*layer);
    free(shot->layers.items);
    string_list_free(&shot->replay_paths);
    string_list_free(&shot->preset_paths);
    json_decref(shot->overrides);
    json_decref(shot->clip_overrides);
    free(shot->clips_path);
    free(shot->path);
    free(shot);
}

bool shot_add_file(Shot *shot, const char *path, Report *report) {
    assert(!shot->path);
    shot->path = rt_copy_text(path);
    bool is_added = add_file(shot, path, 0, report);
    shot->layers_below_clips = shot->layers.count;
    return is_added;
}

bool shot_add_json(Shot *shot, const json_t *json, Report *report) {
    json_t *layer = json_deep_copy(json);
    bool is_added = add_layer(shot, layer, "", 0, report);
    json_decref(layer);
    shot->layers_below_clips = shot->layers.count;
    return is_added;
}

bool shot_add_preset(Shot *shot, const char *name_or_path, Report *report) {
    return add_preset(shot, name_or_path, "", 0, report);
}

// ---- Carrying a shot to another process

json_t *shot_to_json(const Shot *shot) {
    json_t *layers = json_array();
    EACH (layer, shot->layers)
        json_array_append_new(layers, json_deep_copy(*layer));
    json_t *json = json_pack("{so}", "layers", layers);
    if (shot->path)
        json_object_set_new(json, "path", json_string_nocheck(shot->path));
    if (shot->clips_path)
        json_object_set_new(json, "clips_path", json_string_nocheck(shot->clips_path));
    json_object_set_new(json, "replay_paths", rt_json_from_string_list(&shot->replay_paths));
    json_object_set_new(json, "preset_paths", rt_json_from_string_list(&shot->preset_paths));
    json_object_set_new(json, "is_replay_overridden", json_boolean(shot->is_replay_overridden));
    json_object_set_new(json, "layers_below_clips", json_real((double)shot->layers_below_clips));
    json_object_set_new(json, "variation_count", json_real((double)shot->variation_count));
    json_object_set_new(json, "overrides", json_deep_copy(shot->overrides));
    json_object_set_new(json, "clip_overrides", json_deep_copy(shot->clip_overrides));
    return json;
}

// NULL if the object lacks the key.
static char *copy_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? rt_copy_text(text) : NULL;
}

Shot *shot_from_json(const json_t *json) {
    Shot *shot = rt_alloc(1, sizeof *shot);
    *shot = (Shot){
        .path = copy_text_at(json, "path"),
        .replay_paths = rt_json_to_string_list(json_object_get(json, "replay_paths")),
        .is_replay_overridden = json_is_true(json_object_get(json, "is_replay_overridden")),
        .preset_paths = rt_json_to_string_list(json_object_get(json, "preset_paths")),
        .layers_below_clips =
            (size_t)json_number_value(json_object_get(json, "layers_below_clips")),
        .variation_count = (size_t)json_number_value(json_object_get(json, "variation_count")),
        .clips_path = copy_text_at(json, "clips_path"),
        .overrides = json_deep_copy(json_object_get(json, "overrides")),
        .clip_overrides = json_deep_copy(json_object_get(json, "clip_overrides")),
    };
    const json_t *layers = json_object_get(json, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_t *layer = json_deep_copy(json_array_get(layers, i));
        PUSH(shot->layers, layer);
        json_t *clips = json_object_get(layer, "clips");
        if (clips)
            shot->clips = json_array_size(clips) ? clips : NULL;
    }
    return shot;
}

// ---- Telling a shot from a replay

static bool is_top_level_key(const char *key) {
    if (strchr(key, '.'))
        return false;
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (rt_setting_is_within(setting, key))
            return true;
    }
    return false;
}

// Whether at least half of the file's top-level keys are a shot's. Other programs' JSON has few of
// those. A file that does not parse is taken for a shot, whose reader then explains the error.
static bool has_mostly_shot_keys(const char *path) {
    Bytes text = {0};
    if (!io_read_text_file(path, JSON_MAX_MIB, &text, &(Report){0})) {
        rt_bytes_free(&text);
        return false;
    }
    json_t *json = json_loadb((const char *)text.items, text.count, 0, NULL);
    rt_bytes_free(&text);
    if (!json)
        return true;
    size_t known_key_count = 0;
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        if (is_top_level_key(key))
            known_key_count++;
    }
    const bool is_shot = json_is_object(json) && 2 * known_key_count >= json_object_size(json);
    json_decref(json);
    return is_shot;
}

bool shot_recognise(const char *path) {
    char start[4096];
    if (!io_peek_file(path, start, sizeof start, &(Report){0}) || strstr(start, "\"retake_log\""))
        return false;
    if (strstr(start, "\"retake_shot\""))
        return true;
    return os_path_has_extension(path, ".json") && strchr(start, '{') && has_mostly_shot_keys(path);
}

// ---- Overrides and variations

typedef bool LayerCheck(json_t *layer, Report *report);

static bool check_override(json_t *layer, const char *key, Report *report) {
    if (json_object_get(layer, "clips") || json_object_get(layer, "presets") ||
        json_object_get(layer, "replay"))
        return rt_fail(report, "\"%s\" can only be given in a shot file", key);
    return true;
}

static bool set_json(json_t *overrides, LayerCheck *check_layer, const char *key, json_t *value,
                     Report *report) {
    json_t *layer = json_object();
    rt_json_set_path(layer, key, json_incref(value));
    bool is_valid = check_layer(layer, report) && check_override(layer, key, report);
    if (is_valid)
        shot_merge_override(overrides, layer);
    json_decref(layer);
    return is_valid;
}

// Tries `text` as JSON, and then as a string, since a name such as 7 or true is still a name. If
// both fail, the first failure is the one that is reported.
static bool set_user_input(json_t *overrides, LayerCheck *check_layer, const char *key,
                           const char *text, Report *report) {
    json_t *as_json = rt_json_parse_user_input(text);
    json_t *as_string = json_string(text);
    bool is_set = as_json && set_json(overrides, check_layer, key, as_json, report);
    if (!is_set && as_string)
        is_set = set_json(overrides, check_layer, key, as_string, as_json ? &(Report){0} : report);
    if (!as_json && !as_string)
        rt_fail(report, "the value is not UTF-8 text");
    json_decref(as_json);
    json_decref(as_string);
    return is_set;
}

// `key` is what follows "clips.".
static bool set_in_clip(Shot *shot, const char *key, const char *value, Report *report) {
    char *index_end;
    size_t clip_index = strtoul(key, &index_end, 10);
    if (index_end == key || *index_end != '.' || clip_index >= shot_clip_count(shot))
        return rt_fail(report, "expected clips.N.key, with N from 0 to %zu",
                       shot_clip_count(shot) - 1);
    const ClipIndexKey index_key = clip_index_key(clip_index);
    if (!json_object_get(shot->clip_overrides, index_key.text))
        json_object_set_new(shot->clip_overrides, index_key.text, json_object());
    json_t *overrides = json_object_get(shot->clip_overrides, index_key.text);
    return set_user_input(overrides, shot_check_clip, index_end + 1, value, report);
}

bool shot_set(Shot *shot, const char *key, const char *value, Report *report) {
    static const char clip_prefix[] = "clips.";
    if (strncmp(key, clip_prefix, strlen(clip_prefix)) == 0)
        return set_in_clip(shot, key + strlen(clip_prefix), value, report);
    return set_user_input(shot->overrides, shot_check_layer, key, value, report);
}

bool shot_variation_is_setting(const char *variation) {
    return strchr(variation, '=') && !os_is_file(variation);
}

static bool add_setting_layer(Shot *shot, const char *assignment, Report *report) {
    const char *equals = strchr(assignment, '=');
    char *key = rt_format("%.*s", (int)(equals - assignment), assignment);
    json_t *layer = json_object();
    PUSH(shot->layers, layer);
    bool is_valid = set_user_input(layer, shot_check_layer, key, equals + 1, report);
    free(key);
    return is_valid;
}

bool shot_add_variation(Shot *shot, const char *variation, Report *report) {
    const size_t old_layer_count = shot->layers.count;
    bool is_valid = shot_variation_is_setting(variation)
                        ? add_setting_layer(shot, variation, report)
                        : shot_add_preset(shot, variation, report);
    shot->variation_count += shot->layers.count - old_layer_count;
    return is_valid;
}

// ---- Clips

size_t shot_clip_count(const Shot *shot) {
    return shot->clips ? json_array_size(shot->clips) : 1;
}

StringList shot_clip_replay_paths(const Shot *shot, size_t clip_index) {
    return replay_paths_in(json_array_get(shot->clips, clip_index), shot->clips_path);
}

// `recorded_layer` may be NULL.
static json_t *merge_without_variations(const Shot *shot, size_t clip_index,
                                        json_t *recorded_layer) {
    json_t *merged = json_object();
    for (size_t i = 0; i < shot->layers.count - shot->variation_count; i++) {
        shot_merge_layer(merged, shot->layers.items[i]);
        if (i == 0) // the base preset
            shot_merge_layer(merged, recorded_layer);
        if (i + 1 == shot->layers_below_clips)
            shot_merge_layer(merged, json_array_get(shot->clips, clip_index));
    }
    json_t *overrides = json_copy(shot->overrides);
    if (shot->clips) { // with clips, these two trim the whole film; see timeline.c
        json_object_del(overrides, "from");
        json_object_del(overrides, "to");
    }
    shot_merge_layer(merged, overrides);
    json_decref(overrides);
    shot_merge_layer(merged,
                     json_object_get(shot->clip_overrides, clip_index_key(clip_index).text));
    return merged;
}

json_t *shot_merge_clip_without_variations(const Shot *shot, size_t clip_index) {
    return merge_without_variations(shot, clip_index, NULL);
}

json_t *shot_merge_clip(const Shot *shot, size_t clip_index) {
    return shot_merge_clip_over(shot, clip_index, NULL);
}

json_t *shot_merge_clip_over(const Shot *shot, size_t clip_index, json_t *recorded_layer) {
    json_t *merged = merge_without_variations(shot, clip_index, recorded_layer);
    for (size_t i = shot->layers.count - shot->variation_count; i < shot->layers.count; i++)
        shot_merge_layer(merged, shot->layers.items[i]);
    return merged;
}

json_t *shot_import_mapping(const Shot *shot) {
    json_t *merged = shot_merge_clip(shot, SIZE_MAX);
    json_t *mapping = json_incref(json_object_get(merged, "import"));
    json_decref(merged);
    return mapping ? mapping : json_object();
}

#include "shot/shot.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/names.h"
#include "base/word_list.h"
#include "io/read.h"
#include "shot/file_references.h"

enum { MAX_PRESET_DEPTH = 8, MAX_LAYERS = 256, MOST_CLIPS = 10000, MOST_REPLAYS = 1024 };

// Each of these pairs says one thing in two ways, so the later way displaces the earlier.
static const struct {
    const char *owners, *keys[2];
} rivals[] = {{"clips", {"speed", "duration"}},
              {"camera|keys", {"rot", "look_at"}},
              {"camera", {"distance", "coverage"}},
              {"camera", {"spin", "orbit"}},
              {"slow_motion|hit_stop|bullet_time|trauma|events", {"at", "every"}},
              {"points", {"entity", "pos"}}};

// Fails on an object, at any depth but in clips, that has both of a pair.
static bool check_rivals(const char *owner, json_t *object, Report *report) {
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        const char *const *keys = rivals[i].keys;
        if (rt_word_list_find(rivals[i].owners, owner) >= 0 && json_object_get(object, keys[0]) &&
            json_object_get(object, keys[1]))
            return rt_fail(report, "give %s or %s, not both", keys[0], keys[1]);
    }
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (!check_rivals(key, value, report))
            return rt_fail_in(report, "%s", key);
        for (size_t i = 0; strcmp(key, "clips") != 0 && i < json_array_size(value); i++) {
            if (!check_rivals(key, json_array_get(value, i), report))
                return rt_fail_in(report, "%s[%zu]", key, i);
        }
    }
    return true;
}

static bool check_layer(json_t *layer, Report *report) {
    const json_t *speed = json_object_get(layer, "speed");
    if (json_is_number(speed) && json_number_value(speed) <= 0)
        return rt_fail(report, "speed: it must be above 0. To play backwards, put from after to; "
                               "to freeze, make them equal and give a duration");
    if (json_array_size(json_object_get(layer, "clips")) > MOST_CLIPS)
        return rt_fail(report, "clips: there are too many; the limit is %d", MOST_CLIPS);
    if (json_array_size(json_object_get(layer, "replay")) > MOST_REPLAYS)
        return rt_fail(report, "replay: too many play together; the limit is %d", MOST_REPLAYS);
    return settings_read_json(shot_settings, layer, NULL, report) &&
           check_rivals(SHOT_TOP, layer, report);
}

static bool check_clip(json_t *clip, Report *report) {
    for (const Setting *field = shot_settings; field->key; field++) {
        size_t length = strcspn(field->key, ".");
        if (field->flags & SETTING_FLAG_WHOLE_FILM && json_object_getn(clip, field->key, length))
            return rt_fail(report, "\"%.*s\" belongs at the top level, not in a clip", (int)length,
                           field->key);
    }
    return check_layer(clip, report);
}

static bool add_preset(Shot *shot, const char *name, const char *named_in, int depth,
                       Report *report);

static StringList replays_in(const json_t *layer, const char *path) {
    const json_t *names = json_object_get(layer, "replay");
    StringList paths = {0};
    for (size_t i = 0; i < name_list_count(names); i++)
        PUSH(paths, os_path_beside(path, name_list_at(names, i)));
    return paths;
}

StringList shot_clip_replay_paths(const Shot *shot, size_t clip) {
    return replays_in(json_array_get(shot->clips, clip), shot->clips_path);
}

// A merged layer no longer knows which file it came from.
static void anchor_path(json_t *name, const void *path) {
    char *anchored = os_path_beside(path, json_string_value(name));
    json_string_set_nocheck(name, anchored);
    free(anchored);
}

static bool add_layer(Shot *shot, json_t *layer, const char *path, int depth, Report *report) {
    if (!check_layer(layer, report))
        return false;
    size_t i;
    json_t *clip, *clips = json_object_get(layer, "clips");
    json_array_foreach (clips, i, clip) {
        if (!check_clip(clip, report))
            return rt_fail_in(report, "clips[%zu]", i);
        file_references_visit_settings(clip, anchor_path, path);
    }
    file_references_visit_settings(layer, anchor_path, path);
    const json_t *presets = json_object_get(layer, "presets");
    for (i = 0; i < name_list_count(presets); i++) {
        if (!add_preset(shot, name_list_at(presets, i), path, depth + 1, report))
            return false;
    }
    if (json_object_get(layer, "replay")) {
        string_list_free(&shot->replay_paths);
        shot->replay_paths = replays_in(layer, path);
    }
    if (clips) {
        shot->clips = json_array_size(clips) ? clips : NULL;
        free(shot->clips_path);
        shot->clips_path = rt_copy_text(path);
    }
    PUSH(shot->layers, json_incref(layer));
    return true;
}

// Takes the caller's reference to `layer`, which is NULL if it could not be parsed.
static bool add_parsed(Shot *shot, json_t *layer, const char *path, int depth, Report *report) {
    bool added = layer && add_layer(shot, layer, path, depth, report);
    json_decref(layer);
    return added || rt_fail_in(report, "%s", path);
}

static bool add_file(Shot *shot, const char *path, int depth, Report *report) {
    json_t *layer = json_file_load(path, report);
    if (shot->is_replay_overridden)
        json_object_del(layer, "replay"); // which is never read, and so needs no permission
    if (layer && !file_references_check(layer, path, report)) {
        json_decref(layer);
        return false;
    }
    return layer && add_parsed(shot, layer, path, depth, report);
}

bool shot_check_preset_name(const char *name, Report *report) {
    if (rt_embedded_find(preset_files, name) || strpbrk(name, "./") || os_is_file(name))
        return true;
    NameSuggestions nearest = {name};
    for (const EmbeddedFile *preset = preset_files; preset->name; preset++)
        rt_suggestions_offer(&nearest, preset->name);
    return rt_fail(report,
                   "unknown preset \"%s\"; the nearest is \"%s\", and `retake presets` lists them",
                   name, nearest.best);
}

static bool add_preset(Shot *shot, const char *name, const char *named_in, int depth,
                       Report *report) {
    if (depth > MAX_PRESET_DEPTH || shot->layers.count > MAX_LAYERS)
        return rt_fail(report,
                       "presets form a loop, or are too many; the limit is %d deep, and %d in all",
                       MAX_PRESET_DEPTH, MAX_LAYERS);
    const char *text = rt_embedded_find(preset_files, name);
    if (text)
        return add_parsed(shot, rt_json_parse(text, strlen(text), report), name, depth, report);
    char *path = os_path_beside(named_in, name);
    bool added = (os_is_file(path) || shot_check_preset_name(name, report)) &&
                 add_file(shot, path, depth, report);
    PUSH(shot->preset_paths, path);
    return added;
}

Shot *shot_create(void) {
    Shot *shot = rt_alloc(1, sizeof *shot);
    shot->overrides = json_object();
    shot->clip_overrides = json_object();
    bool added = shot_add_preset(shot, "cinematic", &(Report){0});
    assert(added);
    (void)added;
    shot->layers_below_clips = shot->layers.count;
    return shot;
}

void shot_destroy(Shot *shot) {
    if (!shot)
        return;
    EACH (layer, shot->layers)
        json_decref(*layer);
    string_list_free(&shot->replay_paths);
    string_list_free(&shot->preset_paths);
    json_decref(shot->overrides);
    json_decref(shot->clip_overrides);
    free(shot->layers.items);
    free(shot->clips_path);
    free(shot->path);
    free(shot);
}

// Other programs' JSON shares few keys with a shot. What does not parse is taken for a shot, whose
// reader then explains the error.
static bool has_keys_of_shot(const char *path) {
    Bytes text = {0};
    const bool is_small = io_read_text_file(path, JSON_MAX_MIB, &text, &(Report){0});
    json_t *json = is_small ? json_loadb((const char *)text.items, text.count, 0, NULL) : NULL;
    rt_bytes_free(&text);
    size_t known = 0;
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        const Setting *field = shot_settings;
        while (field->key &&
               (strcspn(field->key, ".") != strlen(key) || !g_str_has_prefix(field->key, key)))
            field++;
        known += field->key != NULL;
    }
    const bool fits = json ? json_is_object(json) && 2 * known >= json_object_size(json) : is_small;
    json_decref(json);
    return fits;
}

bool shot_recognise(const char *path) {
    char start[4096];
    return io_peek_file(path, start, sizeof start, &(Report){0}) &&
           !strstr(start, "\"retake_log\"") &&
           (strstr(start, "\"retake_shot\"") ||
            (os_path_has_extension(path, ".json") && strchr(start, '{') && has_keys_of_shot(path)));
}

bool shot_load(Shot *shot, const char *path, Report *report) {
    shot->path = rt_copy_text(path);
    bool added = add_file(shot, path, 0, report);
    shot->layers_below_clips = shot->layers.count;
    return added;
}

bool shot_load_json(Shot *shot, const json_t *json, Report *report) {
    json_t *layer = json_deep_copy(json);
    bool added = add_layer(shot, layer, "", 0, report);
    json_decref(layer);
    shot->layers_below_clips = shot->layers.count;
    return added;
}

bool shot_add_preset(Shot *shot, const char *name_or_path, Report *report) {
    return add_preset(shot, name_or_path, "", 0, report);
}

size_t shot_clip_count(const Shot *shot) {
    return shot->clips ? json_array_size(shot->clips) : 1;
}

// A camera that named no type keeps the keys that suit the type which it now gets.
static void drop_foreign_keys(json_t *camera, const char *type) {
    const char *key;
    json_t *value;
    void *next;
    int place = rt_word_list_find(CAMERA_TYPE_NAMES, type);
    assert(place >= 0); // its layer was checked
    json_object_foreach_safe (camera, next, key, value) {
        unsigned tags = camera_key_types(key);
        if (tags && !(tags & 1U << place))
            json_object_del(camera, key);
    }
}

static void drop_rivals(const char *owner, json_t *merged, const json_t *layer) {
    for (size_t i = 0; i < 2 * COUNT_OF(rivals); i++) {
        const char *const *keys = rivals[i / 2].keys;
        if (rt_word_list_find(rivals[i / 2].owners, owner) >= 0 &&
            json_object_get(layer, keys[i % 2]))
            json_object_del(merged, keys[1 - i % 2]);
    }
    if (strcmp(owner, "output") == 0 && json_object_get(layer, "size"))
        json_object_del(merged, "max_side");
}

// Objects are copied, since later layers merge into them. Lists are only ever replaced.
static json_t *copy_objects(json_t *json) {
    if (!json_is_object(json))
        return json_incref(json);
    json_t *copy = json_object(), *value;
    const char *key;
    json_object_foreach (json, key, value)
        json_object_set_new(copy, key, copy_objects(value));
    return copy;
}

void shot_merge(const char *owner, json_t *merged, json_t *layer) {
    drop_rivals(owner, merged, layer);
    const char *key;
    json_t *value;
    json_object_foreach (layer, key, value) {
        json_t *old = json_object_get(merged, key);
        const json_t *type = json_object_get(value, "type"),
                     *old_type = json_object_get(old, "type");
        if (strcmp(key, "camera") != 0)
            type = old_type = NULL;
        if (type && !old_type)
            drop_foreign_keys(old, json_string_value(type));
        if (json_is_object(value) && json_is_object(old) &&
            (!type || !old_type || json_equal(type, old_type)))
            shot_merge(key, old, value);
        else
            json_object_set_new(merged, key, copy_objects(value));
    }
}

// Takes the caller's reference to `value`.
static bool try_set(json_t *target, bool in_clip, const char *key, json_t *value, Report *report) {
    json_t *layer = json_object();
    rt_json_set_path(layer, key, value);
    bool valid = value && (in_clip ? check_clip : check_layer)(layer, report);
    if (valid && (json_object_get(layer, "clips") || json_object_get(layer, "presets") ||
                  json_object_get(layer, "replay")))
        valid = rt_fail(report, "\"%s\" can only be given in a shot file", key);
    if (valid) {
        // The layer is one chain of objects, down to its one value.
        const char *owner = SHOT_TOP;
        for (json_t *old = target, *own = layer; json_object_size(own);) {
            drop_rivals(owner, old, own);
            owner = json_object_iter_key(json_object_iter(own));
            old = json_object_get(old, owner);
            own = json_object_get(own, owner);
        }
        json_object_update_recursive(target, layer);
    }
    json_decref(layer);
    return valid;
}

static bool set_typed(json_t *target, bool in_clip, const char *key, const char *value,
                      Report *report) {
    json_t *parsed = rt_json_parse_user_input(value);
    if (parsed && try_set(target, in_clip, key, parsed, report))
        return true;
    // A name such as 7 or true is still a name. If that fails too, the first complaint stands.
    Report unheard;
    rt_fail(parsed ? &unheard : report, "the value is not UTF-8 text");
    return try_set(target, in_clip, key, json_string(value), parsed ? &unheard : report);
}

bool shot_set(Shot *shot, const char *key, const char *value, Report *report) {
    json_t *target = shot->overrides;
    if (strncmp(key, "clips.", 6) == 0) {
        char *end, name[32];
        size_t clip = strtoul(key + 6, &end, 10);
        if (end == key + 6 || *end != '.' || clip >= shot_clip_count(shot))
            return rt_fail(report, "expected clips.N.key, with N from 0 to %zu",
                           shot_clip_count(shot) - 1);
        snprintf(name, sizeof name, "%zu", clip);
        if (!json_object_get(shot->clip_overrides, name))
            json_object_set_new(shot->clip_overrides, name, json_object());
        target = json_object_get(shot->clip_overrides, name);
        key = end + 1;
    }
    return set_typed(target, target != shot->overrides, key, value, report);
}

bool shot_variation_is_setting(const char *change) {
    return strchr(change, '=') && !os_is_file(change);
}

bool shot_add_variation(Shot *shot, const char *change, Report *report) {
    size_t had = shot->layers.count;
    bool valid;
    if (shot_variation_is_setting(change)) {
        char *key = rt_format("%.*s", (int)strcspn(change, "="), change);
        PUSH(shot->layers, json_object());
        valid = set_typed(shot->layers.items[had], false, key, change + strlen(key) + 1, report);
        free(key);
    } else {
        valid = shot_add_preset(shot, change, report);
    }
    shot->variation_count += shot->layers.count - had;
    return valid;
}

json_t *shot_merge_clip(const Shot *shot, size_t clip) {
    json_t *merged = json_object();
    size_t unvaried = shot->layers.count - shot->variation_count;
    for (size_t i = 0; i < unvaried; i++) {
        shot_merge(SHOT_TOP, merged, shot->layers.items[i]);
        if (i + 1 == shot->layers_below_clips)
            shot_merge(SHOT_TOP, merged, json_array_get(shot->clips, clip));
    }
    json_t *overrides = json_copy(shot->overrides);
    if (shot->clips) { // there, these two trim the film; see timeline.c
        json_object_del(overrides, "from");
        json_object_del(overrides, "to");
    }
    shot_merge(SHOT_TOP, merged, overrides);
    json_decref(overrides);
    char name[32];
    snprintf(name, sizeof name, "%zu", clip);
    shot_merge(SHOT_TOP, merged, json_object_get(shot->clip_overrides, name));
    for (size_t i = unvaried; i < shot->layers.count; i++)
        shot_merge(SHOT_TOP, merged, shot->layers.items[i]);
    return merged;
}

json_t *shot_import_mapping(const Shot *shot) {
    json_t *merged = shot_merge_clip(shot, SIZE_MAX), *mapping = json_object_get(merged, "import");
    mapping = mapping ? json_incref(mapping) : json_object();
    json_decref(merged);
    return mapping;
}

// The rules for layers beyond each setting's own type: limits, exclusive keys, and merging.
#include "shot/layer.h"

#include <assert.h>
#include <string.h>

enum { MAX_CLIPS = 10000, MAX_REPLAYS_TOGETHER = 1024 };

// Says which rows of a table describe the keys of one JSON object.
typedef struct {
    const Setting *table;
    char prefix[128]; // of those rows' keys: "" at the table's top, or a section and a dot
} KeyScope;

static const KeyScope TOP_LEVEL = {.table = shot_settings};

// The setting's key within the scope's object, or NULL if it is not directly in that object.
static const char *key_in_scope(const KeyScope *scope, const Setting *setting) {
    const size_t length = strlen(scope->prefix);
    if (strncmp(setting->key, scope->prefix, length) != 0 || strchr(setting->key + length, '.'))
        return NULL;
    return setting->key + length;
}

// The scope of the object under `key`, or of each item of the list there.
static KeyScope inner_scope(const KeyScope *scope, const char *key) {
    for (const Setting *setting = scope->table; setting->key; setting++) {
        const char *list_key = setting->item_settings ? key_in_scope(scope, setting) : NULL;
        if (list_key && strcmp(list_key, key) == 0)
            return (KeyScope){.table = setting->item_settings};
    }
    KeyScope inner = *scope;
    const size_t length = strlen(inner.prefix);
    snprintf(inner.prefix + length, sizeof inner.prefix - length, "%s.", key);
    return inner;
}

// Fails on an object, at any depth but in clips, that has two keys which exclude each other.
static bool check_exclusions(const KeyScope *scope, json_t *object, Report *report) {
    if (!json_is_object(object))
        return true;
    for (const Setting *setting = scope->table; setting->key; setting++) {
        const char *key = setting->excludes ? key_in_scope(scope, setting) : NULL;
        if (key && json_object_get(object, key) && json_object_get(object, setting->excludes))
            return rt_fail(report, "give %s or %s, not both", key, setting->excludes);
    }
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (!(json_is_object(value) || json_is_array(value)) || strcmp(key, "clips") == 0)
            continue;
        const KeyScope inner = inner_scope(scope, key);
        if (!check_exclusions(&inner, value, report))
            return rt_fail_in(report, "%s", key);
        for (size_t i = 0; i < json_array_size(value); i++) {
            if (!check_exclusions(&inner, json_array_get(value, i), report))
                return rt_fail_in(report, "%s[%zu]", key, i);
        }
    }
    return true;
}

bool shot_check_layer(json_t *layer, Report *report) {
    const json_t *speed = json_object_get(layer, "speed");
    if (json_is_number(speed) && json_number_value(speed) <= 0)
        return rt_fail(report, "speed: it must be above 0. To play backwards, put from after to; "
                               "to freeze, make them equal and give a duration");
    if (json_array_size(json_object_get(layer, "clips")) > MAX_CLIPS)
        return rt_fail(report, "clips: there are too many; the limit is %d", MAX_CLIPS);
    if (json_array_size(json_object_get(layer, "replay")) > MAX_REPLAYS_TOGETHER)
        return rt_fail(report, "replay: too many play together; the limit is %d",
                       MAX_REPLAYS_TOGETHER);
    return settings_read_json(shot_settings, layer, NULL, report) &&
           check_exclusions(&TOP_LEVEL, layer, report);
}

bool shot_check_clip(json_t *clip, Report *report) {
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (!(setting->flags & SETTING_FLAG_WHOLE_FILM))
            continue;
        const size_t length = strcspn(setting->key, ".");
        if (json_object_getn(clip, setting->key, length))
            return rt_fail(report, "\"%.*s\" belongs at the top level, not in a clip", (int)length,
                           setting->key);
    }
    return shot_check_layer(clip, report);
}

// Removes from `merged` the keys that the layer's keys exclude or cancel, in this one object.
static void remove_displaced_keys(const KeyScope *scope, json_t *merged, const json_t *layer) {
    for (const Setting *setting = scope->table; setting->key; setting++) {
        if (!setting->excludes && !setting->cancels)
            continue;
        const char *key = key_in_scope(scope, setting);
        if (!key)
            continue;
        const bool has_key = json_object_get(layer, key) != NULL;
        if (has_key && setting->cancels)
            json_object_del(merged, setting->cancels);
        if (has_key && setting->excludes)
            json_object_del(merged, setting->excludes);
        if (setting->excludes && json_object_get(layer, setting->excludes))
            json_object_del(merged, key);
    }
}

static void remove_keys_of_other_cameras(json_t *camera, CameraType type) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (camera, next, key, value) {
        if (!camera_key_applies(key, type))
            json_object_del(camera, key);
    }
}

// Whether a later layer's camera merges into an earlier one, and does not replace it. An earlier
// camera that named no type is first cut down to the keys that suit the type which it now gets.
static bool prepare_camera_merge(json_t *earlier, const json_t *later) {
    const json_t *earlier_type = json_object_get(earlier, "type");
    const json_t *later_type = json_object_get(later, "type");
    if (earlier_type && later_type)
        return json_equal(earlier_type, later_type);
    if (later_type) {
        int type = rt_choices_find(camera_type_names, json_string_value(later_type));
        assert(type != NO_CHOICE);
        remove_keys_of_other_cameras(earlier, (CameraType)type);
    }
    return true;
}

// Objects are copied, since later layers merge into them. Arrays are only ever replaced, and so are
// shared.
static json_t *copy_objects(json_t *json) {
    if (!json_is_object(json))
        return json_incref(json);
    json_t *copy = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value)
        json_object_set_new(copy, key, copy_objects(value));
    return copy;
}

static void merge_object(const KeyScope *scope, json_t *merged, json_t *layer) {
    if (!json_object_size(layer))
        return;
    remove_displaced_keys(scope, merged, layer);
    const char *key;
    json_t *value;
    json_object_foreach (layer, key, value) {
        json_t *earlier = json_object_get(merged, key);
        bool merges = json_is_object(value) && json_is_object(earlier);
        if (merges && strcmp(key, "camera") == 0)
            merges = prepare_camera_merge(earlier, value);
        if (merges) {
            const KeyScope inner = inner_scope(scope, key);
            merge_object(&inner, earlier, value);
        } else {
            json_object_set_new(merged, key, copy_objects(value));
        }
    }
}

void shot_merge_layer(json_t *merged, json_t *layer) {
    merge_object(&TOP_LEVEL, merged, layer);
}

void shot_merge_list_item(const Setting *list, json_t *merged, json_t *item) {
    assert(list->type == SETTING_LIST);
    merge_object(&(KeyScope){.table = list->item_settings}, merged, item);
}

void shot_merge_override(json_t *merged, json_t *layer) {
    // The layer is one chain of objects, down to the value that the option gave.
    KeyScope scope = TOP_LEVEL;
    json_t *earlier = merged;
    json_t *later = layer;
    while (json_object_size(later) > 0) {
        remove_displaced_keys(&scope, earlier, later);
        const char *key = json_object_iter_key(json_object_iter(later));
        scope = inner_scope(&scope, key);
        earlier = json_object_get(earlier, key);
        later = json_object_get(later, key);
    }
    json_object_update_recursive(merged, layer);
}

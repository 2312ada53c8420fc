// Changing any setting by its key, and applying presets. A layer is a partial shot, which is merged
// over others.
#include <string.h>

#include "editor/edit/scope.h"
#include "shot/shot_file.h"

// Checks one value, and merges it into `object` as a layer would be merged, which removes any key
// that it excludes. `object` is an item of `list`, or a scope if that is NULL.
static bool merge_value(const Setting *list, json_t *object, const char *key, const json_t *value,
                        Report *report) {
    json_t *layer = json_object();
    rt_json_set_path(layer, key, json_deep_copy(value));
    const bool is_valid =
        settings_read_json(list ? list->item_settings : shot_settings, layer, NULL, report);
    if (is_valid && list)
        shot_merge_list_item(list, object, layer);
    else if (is_valid)
        shot_merge_layer(object, layer);
    json_decref(layer);
    return is_valid;
}

bool edit_set_setting(Document *document, const Clip *clip, const char *key, const json_t *value) {
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, scope_clip_for_key(clip, key));
    if (!value) {
        rt_json_remove_path(scope, key);
        return document_adopt_change(document, shot, "Reset setting");
    }
    if (!merge_value(NULL, scope, key, value, document_report(document))) {
        json_decref(shot);
        return false;
    }
    return document_adopt_change(document, shot, "Change setting");
}

bool edit_set_item_setting(Document *document, const Clip *clip, const char *list_key,
                           size_t *list_index, const char *item_key, const json_t *value) {
    json_t *shot = document_copy_json(document);
    json_t *item = scope_ensure_list_item(shot, document, scope_clip_for_key(clip, list_key),
                                          list_key, list_index);
    if (!value) {
        json_object_del(item, item_key);
    } else if (!merge_value(shot_setting_find(list_key), item, item_key, value,
                            document_report(document))) {
        json_decref(shot);
        return false;
    }
    return document_adopt_change(document, shot, "Change setting");
}

bool edit_toggle_preset(Document *document, const char *name) {
    const json_t *old_names = json_object_get(document_json(document), "presets");
    json_t *names = json_array();
    for (size_t i = 0; i < name_list_count(old_names); i++) {
        if (strcmp(name_list_at(old_names, i), name) != 0)
            json_array_append_new(names, json_string(name_list_at(old_names, i)));
    }
    const bool was_absent = json_array_size(names) == name_list_count(old_names);
    if (was_absent)
        json_array_append_new(names, json_string(name));
    json_t *shot = document_copy_json(document);
    json_object_set_new(shot, "presets", names);
    if (!json_array_size(names))
        json_object_del(shot, "presets");
    return document_adopt_change(document, shot, "Preset");
}

// Whether the clip has this top-level key, or a key that excludes it.
static bool clip_overrides_key(json_t *clip_json, const char *key) {
    const char *clip_key;
    json_t *value;
    json_object_foreach (clip_json, clip_key, value) {
        if (strcmp(clip_key, key) == 0 || shot_keys_exclude_each_other(clip_key, key))
            return true;
    }
    return false;
}

static void merge_into_overriding_clips(json_t *shot, const char *key, json_t *layer) {
    size_t i;
    json_t *clip_json;
    json_array_foreach (json_object_get(shot, "clips"), i, clip_json) {
        if (clip_overrides_key(clip_json, key))
            shot_merge_layer(clip_json, layer);
    }
}

bool edit_apply_layer(Document *document, const Clip *clip, const json_t *layer) {
    json_t *settings = json_deep_copy(layer);
    json_object_del(settings, "description");
    json_object_del(settings, "presets");
    shot_make_paths_absolute(settings, "", NULL);
    const char *key;
    json_t *value;
    // One key that is only for the whole film makes `clip` NULL for them all.
    json_object_foreach (settings, key, value)
        clip = scope_clip_for_key(clip, key);
    json_t *shot = document_copy_json(document);
    json_object_foreach (settings, key, value) {
        json_t *one_key_layer = json_pack("{sO}", key, value);
        shot_merge_layer(scope_for_clip(shot, clip), one_key_layer);
        if (!clip)
            merge_into_overriding_clips(shot, key, one_key_layer);
        json_decref(one_key_layer);
    }
    json_decref(settings);
    return document_adopt_change(document, shot, "Preset");
}

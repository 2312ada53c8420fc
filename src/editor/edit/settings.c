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

// An end that is set past the other one moves the whole clip, and does not reverse it. A clip's own
// time effects must stay within it.
static void follow_new_end(json_t *scope, const Clip *clip, const char *key) {
    const bool is_start = strcmp(key, "from") == 0;
    const Settings settings = settings_from_json(scope);
    double time;
    if (clip_is_frozen(clip) ||
        !event_index_resolve_time(&clip->replay->events, is_start ? settings.from : settings.to,
                                  &time, &(Report){0}))
        return;
    PlayedRange range = {.from = clip->time_map.from, .to = clip->time_map.to};
    const double world_seconds = range.to - range.from;
    *(is_start ? &range.from : &range.to) = time;
    if ((range.to - range.from) * world_seconds <= 0) {
        const Take *take = clip->replay->take;
        double *other_end = is_start ? &range.to : &range.from;
        *other_end = clamp(round_for_file(time + (is_start ? world_seconds : -world_seconds)),
                           rt_take_start(take), rt_take_end(take));
        set_json_number(scope, is_start ? "to" : "from", *other_end);
    }
    if (clip_has_own_json(clip))
        scope_fit_time_effects(scope, clip, range);
}

bool edit_set_setting(Document *document, const Clip *clip, const char *key, const json_t *value) {
    clip = scope_clip_for_key(clip, key);
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, clip);
    if (!value) {
        rt_json_remove_path(scope, key);
        return adopt_retiming(document, shot, clip, "Reset setting");
    }
    if (!merge_value(NULL, scope, key, value, document_report(document))) {
        json_decref(shot);
        return false;
    }
    if (clip && shot_setting_find(key)->type == SETTING_WORLD_TIME)
        follow_new_end(scope, clip, key);
    return adopt_retiming(document, shot, clip, "Change setting");
}

bool edit_set_model(Document *document, const char *entity, const char *model) {
    json_t *shot = document_copy_json(document);
    json_t *models = json_object();
    json_object_update(models, rt_json_get_path(shot, "import.models"));
    json_object_del(models, entity);
    if (model)
        json_object_set_new(models, entity, json_string_nocheck(model));
    rt_json_set_path(shot, "import.models", models);
    if (!json_object_size(models))
        rt_json_remove_path(shot, "import.models");
    return document_adopt_change(document, shot, "Model");
}

bool edit_set_item_setting(Document *document, const Clip *clip, const char *list_key,
                           size_t *list_index, const char *item_key, const json_t *value) {
    json_t *shot = document_copy_json(document);
    clip = scope_clip_for_key(clip, list_key);
    json_t *item = scope_ensure_list_item(shot, document, clip, list_key, list_index);
    if (!value) {
        json_object_del(item, item_key);
    } else if (!merge_value(shot_setting_find(list_key), item, item_key, value,
                            document_report(document))) {
        json_decref(shot);
        return false;
    }
    return adopt_retiming(document, shot, clip, "Change setting");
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

// Setting any key, by its path in the table of settings.
#include <string.h>

#include "editor/edit/scope.h"
#include "shot/shot_file.h"

// Takes over `value`. As in any layer, it displaces a key that says the same another way.
static bool lay_over(const Setting *list, json_t *target, const char *path, json_t *value,
                     Report *report) {
    json_t *layer = json_object();
    rt_json_set_path(layer, path, value);
    bool valid =
        settings_read_json(list ? list->item_settings : shot_settings, layer, NULL, report);
    if (valid && list)
        shot_merge_list_item(list, target, layer);
    else if (valid)
        shot_merge_layer(target, layer);
    json_decref(layer);
    return valid;
}

static bool commit_if(bool valid, Document *document, json_t *shot, const char *label) {
    if (!valid)
        json_decref(shot);
    return valid && document_commit(document, shot, label);
}

bool edit_set(Document *document, const Clip *clip, const char *path, json_t *value) {
    json_t *shot = document_copy(document),
           *scope = scope_of(shot, is_for_whole_film(path) ? NULL : clip);
    if (!value)
        rt_json_remove_path(scope, path);
    bool valid = !value || lay_over(NULL, scope, path, value, document->reels.report);
    return commit_if(valid, document, shot, value ? "Change setting" : "Reset setting");
}

bool edit_set_item(Document *document, const Clip *clip, const char *list, size_t *item,
                   const char *key, json_t *value) {
    clip = is_for_whole_film(list) ? NULL : clip;
    json_t *shot = document_copy(document);
    json_t *own = json_incref(scope_item(shot, document, clip, list, item));
    bool valid =
        !value || lay_over(shot_setting_find(list), own, key, value, document->reels.report);
    if (!value)
        json_object_del(own, key);
    json_decref(own);
    return commit_if(valid, document, shot, "Change setting");
}

bool edit_toggle_preset(Document *document, const char *name) {
    const json_t *old = json_object_get(document_json(document), "presets");
    json_t *names = json_array();
    for (size_t i = 0; i < name_list_count(old); i++) {
        if (strcmp(name_list_at(old, i), name) != 0)
            json_array_append_new(names, json_string(name_list_at(old, i)));
    }
    if (json_array_size(names) == name_list_count(old))
        json_array_append_new(names, json_string(name));
    json_t *shot = document_copy(document);
    json_object_set_new(shot, "presets", names);
    if (!json_array_size(names))
        json_object_del(shot, "presets");
    return document_commit(document, shot, "Preset");
}

static bool hides(const json_t *clip, const char *key) {
    return json_object_get(clip, key) ||
           (strcmp(key, "speed") == 0 && json_object_get(clip, "duration")) ||
           (strcmp(key, "duration") == 0 && json_object_get(clip, "speed"));
}

bool edit_apply_layer(Document *document, const Clip *clip, const json_t *layer) {
    json_t *shot = document_copy(document), *own = json_deep_copy(layer), *value, *other;
    json_object_del(own, "description");
    json_object_del(own, "presets");
    shot_make_paths_absolute(own, "", NULL);
    const char *key;
    size_t i;
    json_object_foreach (own, key, value)
        clip = is_for_whole_film(key) ? NULL : clip;
    json_object_foreach (own, key, value) {
        json_t *part = json_pack("{sO}", key, value);
        shot_merge_layer(scope_of(shot, clip), part);
        json_array_foreach (json_object_get(shot, "clips"), i, other) {
            if (!clip && hides(other, key))
                shot_merge_layer(other, part);
        }
        json_decref(part);
    }
    json_decref(own);
    return document_commit(document, shot, "Preset");
}

// Adding items to any list of settings, and deleting them.
#include <assert.h>

#include "editor/edit/scope.h"

// A list's `offset`, which locates it in Settings, says which list it is.
static json_t *create_item(const Setting *list, NewItemContext context) {
    if (list->offset == offsetof(Settings, overlays.titles))
        return json_pack("{ss}", "text", "Title");
    if (list->offset == offsetof(Settings, lens.focus_pulls))
        return json_pack("{sf}", "at", round_for_file(context.clip_seconds));
    // The items of the other lists are at a world time.
    json_t *item = create_timed_item(context.clip, list->timeline_item, context.clip_seconds);
    if (list->timeline_item == TIMELINE_ITEM_TARGET) {
        const Body *target = &context.clip->replay->scene->bodies.items[context.selected_body];
        json_object_set_new(item, "target",
                            context.selected_body == LEVEL_BODY ? json_null()
                                                                : json_string(target->name));
    }
    return item;
}

bool edit_add_list_item(Document *document, const Clip *clip, const char *list_key,
                        NewItemContext context) {
    const Setting *list = shot_setting_find(list_key);
    assert(list->timeline_item != TIMELINE_ITEM_CAMERA_KEY);
    if (list->offset == offsetof(Settings, interest.points))
        return edit_add_interest_point(document, clip, context.selected_body, context.camera_focus);
    clip = scope_clip_for_key(clip, list_key);
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, clip);
    json_t *items = scope_ensure_list(shot, document, clip, list_key);
    if (scope != shot)
        scope_fit_time_effects_to_clip(scope, clip);
    json_array_append_new(items, create_item(list, context));
    return adopt_retiming(document, shot, clip, "Add");
}

// A camera key inherits what it leaves out from the key before. So the next key is merged over the
// deleted key, and takes its place.
static void remove_camera_key(json_t *keys, size_t index) {
    json_t *next_key = json_array_get(keys, index + 1);
    if (next_key) {
        shot_merge_list_item(timeline_item_setting(TIMELINE_ITEM_CAMERA_KEY),
                             json_array_get(keys, index), next_key);
        json_array_remove(keys, index + 1);
    } else {
        json_array_remove(keys, index);
    }
}

// Whether a layer below the scope has this key. The last layer is the shot's own top level.
static bool inherits_key(const Document *document, bool is_clip_scope, const char *key) {
    const Shot *shot = document->snapshot->shot;
    const size_t layer_count = is_clip_scope ? shot->layers.count : shot->layers.count - 1;
    for (size_t i = 0; i < layer_count; i++) {
        if (rt_json_get_path(shot->layers.items[i], key))
            return true;
    }
    return false;
}

// A path needs a key. Without one the clip gets the film's camera, unless that is a path too.
static void remove_path_camera(json_t *shot, const Document *document, json_t *scope) {
    json_object_del(scope, "camera");
    json_t *film_settings = document_merge_film_settings(document);
    if (scope != shot && rt_json_get_path(film_settings, "camera.keys"))
        rt_json_set_path(scope, "camera.type", json_string("auto"));
    json_decref(film_settings);
}

bool edit_delete_list_item(Document *document, const Clip *clip, const char *list_key,
                           size_t list_index) {
    clip = scope_clip_for_key(clip, list_key);
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, clip);
    json_t *camera_keys = NULL;
    if (clip && shot_setting_find(list_key)->timeline_item == TIMELINE_ITEM_CAMERA_KEY)
        camera_keys = scope_ensure_timed_camera_keyframes(shot, document, clip);
    if (json_array_size(camera_keys) == 1)
        remove_path_camera(shot, document, scope);
    else if (camera_keys)
        remove_camera_key(camera_keys, list_index);
    else if (scope_ensure_list_item(shot, document, clip, list_key, &list_index))
        json_array_remove(rt_json_get_path(scope, list_key), list_index);
    // An empty list is needed only to override an inherited list.
    if (!json_array_size(rt_json_get_path(scope, list_key)) &&
        !inherits_key(document, scope != shot, list_key))
        rt_json_remove_path(scope, list_key);
    return adopt_retiming(document, shot, clip, "Delete");
}

bool edit_delete_handle(Document *document, const TimelineHandle *handle) {
    return edit_delete_list_item(document, timeline_handle_clip(document, handle->id),
                                 timeline_item_setting(handle->id.kind)->key,
                                 handle->id.list_index);
}

// Adding to any list of settings, and deleting from it.
#include <string.h>

#include "editor/edit/scope.h"

static json_t *usual_item(const char *list, Standpoint here) {
    if (strcmp(list, "overlays.titles") == 0)
        return json_pack("{ss}", "text", "Title");
    if (strcmp(list, "sound.events") == 0)
        return usual_beat(here.clip, HANDLE_MARKER, here.seconds);
    HandleKind kind = 0;
    while (kind < HANDLE_KEY && strcmp(list, handle_lists[kind].path) != 0)
        kind++;
    if (kind == HANDLE_KEY) // it is no beat, so it is on the film's clock
        return json_pack("{sf}", "at", tidy(here.seconds));
    json_t *beat = usual_beat(here.clip, kind, here.seconds);
    if (kind == HANDLE_TARGET)
        json_object_set_new(
            beat, "target",
            here.entity == LEVEL_BODY
                ? json_null()
                : json_string(here.clip->replay->scene->bodies.items[here.entity].name));
    return beat;
}

bool edit_add_item(Document *document, const Clip *clip, const char *list, Standpoint here) {
    if (strcmp(list, "interest.points") == 0)
        return edit_add_point(document, clip, here.entity, here.place);
    clip = is_for_whole_film(list) ? NULL : clip;
    json_t *shot = document_copy(document);
    scope_item(shot, document, clip, list, &(size_t){0});
    json_array_append_new(scope_list(shot, document, clip, list), usual_item(list, here));
    return document_commit(document, shot, "Add");
}

// A key takes what it leaves out from the one before.
static void remove_key(json_t *keys, size_t item) {
    json_t *gone = json_array_get(keys, item), *next = json_array_get(keys, item + 1);
    if (next) {
        shot_merge_list_item(shot_setting_find("camera.keys"), gone, next);
        json_array_remove(keys, item + 1);
    } else {
        json_array_remove(keys, item);
    }
}

// An empty list is needed only to hide one that is inherited.
static void drop_if_empty(json_t *shot, const Document *document, json_t *scope, const char *list) {
    bool is_inherited = false;
    EACH (layer, document->cut->shot->layers) {
        bool is_top =
            layer == &document->cut->shot->layers.items[document->cut->shot->layers.count - 1];
        is_inherited |= (!is_top || scope != shot) && rt_json_get_path(*layer, list);
    }
    if (!is_inherited && !json_array_size(rt_json_get_path(scope, list)))
        rt_json_remove_path(scope, list);
}

// A path needs a key. Without its last the clip has the film's camera, unless that is a path too.
static void drop_path(json_t *shot, const Document *document, json_t *scope) {
    json_object_del(scope, "camera");
    json_t *film = shot_merge_clip(document->cut->shot, SIZE_MAX);
    if (scope != shot && rt_json_get_path(film, "camera.keys"))
        rt_json_set_path(scope, "camera.type", json_string("auto"));
    json_decref(film);
}

bool edit_delete_item(Document *document, const Clip *clip, const char *list, size_t item) {
    clip = is_for_whole_film(list) ? NULL : clip;
    json_t *shot = document_copy(document), *scope = scope_of(shot, clip);
    json_t *keys =
        clip && strcmp(list, "camera.keys") == 0 ? scope_timed_keys(shot, document, clip) : NULL;
    if (json_array_size(keys) == 1)
        drop_path(shot, document, scope);
    else if (keys)
        remove_key(keys, item);
    else if (scope_item(shot, document, clip, list, &item))
        json_array_remove(rt_json_get_path(scope, list), item);
    drop_if_empty(shot, document, scope, list);
    return document_commit(document, shot, "Delete");
}

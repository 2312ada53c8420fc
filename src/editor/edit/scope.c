// Finds or makes the object and the lists that an edit changes, and keeps a clip's time effects
// within it.
#include "editor/edit/scope.h"

#include <string.h>

json_t *scope_for_clip(json_t *shot, const Clip *clip) {
    json_t *clip_json = clip ? json_array_get(json_object_get(shot, "clips"), clip->index) : NULL;
    return clip_json ? clip_json : shot;
}

const Clip *scope_clip_for_key(const Clip *clip, const char *key) {
    // The film's titles are timed from its start, and would move if a clip were given a copy.
    if (clip && strcmp(key, timeline_item_setting(TIMELINE_ITEM_TITLE)->key) == 0)
        return clip_owns_setting(clip, key) ? clip : NULL;
    const size_t length = strcspn(key, ".");
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        const bool has_same_first_part = strncmp(setting->key, key, length) == 0 &&
                                         (setting->key[length] == '.' || !setting->key[length]);
        if (has_same_first_part)
            return setting->flags & SETTING_FLAG_WHOLE_FILM ? NULL : clip;
    }
    return clip;
}

json_t *scope_ensure_clips(json_t *shot) {
    if (!json_array_size(json_object_get(shot, "clips"))) {
        json_t *clip_json = json_object();
        for (const Setting *setting = shot_settings; setting->key; setting++) {
            json_t *value = json_object_get(shot, setting->key);
            // The keys that say what the film plays, such as `from` and `to`, move into the clip.
            if (value && setting->flags & SETTING_FLAG_CLIP_EXTENT) {
                json_object_set(clip_json, setting->key, value);
                json_object_del(shot, setting->key);
            }
        }
        json_object_set_new(shot, "clips", json_pack("[o]", clip_json));
    }
    return json_object_get(shot, "clips");
}

json_t *scope_ensure_list(json_t *shot, const Document *document, const Clip *clip,
                          const char *list_key) {
    json_t *scope = scope_for_clip(shot, clip);
    json_t *list = json_incref(rt_json_get_path(scope, list_key));
    if (!list) {
        json_t *merged = clip ? shot_merge_clip(document->snapshot->shot, clip->index)
                              : document_merge_film_settings(document);
        list = json_deep_copy(rt_json_get_path(merged, list_key));
        json_decref(merged);
    }
    // A lone object stands for a list of one.
    if (!json_is_array(list))
        list = list ? json_pack("[o]", list) : json_array();
    rt_json_set_path(scope, list_key, list);
    return list;
}

json_t *scope_ensure_list_item(json_t *shot, const Document *document, const Clip *clip,
                               const char *list_key, size_t *list_index) {
    json_t *scope = scope_for_clip(shot, clip);
    json_t *list = scope_ensure_list(shot, document, clip, list_key);
    // The reference keeps the item's address valid for the search, even if fitting removes it.
    json_t *item = json_incref(json_array_get(list, *list_index));
    if (scope != shot)
        scope_fit_time_effects_to_clip(scope, clip);
    *list_index = find_json_item(list, item);
    json_decref(item);
    return json_array_get(list, *list_index);
}

json_t *scope_ensure_timed_camera_keyframes(json_t *shot, const Document *document,
                                            const Clip *clip) {
    const PathSpline *spline = camera_path_spline(document_camera(document, clip));
    if (!spline)
        return NULL;
    json_t *keys = scope_ensure_list(shot, document, clip, "camera.keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        json_t *key = json_array_get(keys, i);
        if (!json_object_get(key, "at"))
            set_json_number(key, "at", round_for_file(spline->waypoints[i].clip_seconds));
    }
    return keys;
}

void scope_set_speed(json_t *scope, double speed) {
    json_object_del(scope, "duration");
    set_json_number(scope, "speed", speed);
}

// A clip of another replay skips the inherited items whose times that lacks, but not its own.
static void remove_unresolved_items(json_t *list, const Setting *setting, const Clip *clip) {
    const TimedItemOptions options = {.key = setting->key, .is_time_optional = true};
    for (size_t i = json_array_size(list); i-- > 0;) {
        const SettingList item = {json_array_get(list, i), setting->item_settings};
        TimedItems resolved = {0};
        if (!event_index_resolve_items(&clip->replay->events, item, options, &resolved,
                                       &(Report){0}))
            json_array_remove(list, i);
        free(resolved.items);
    }
}

void scope_move_into_clips(json_t *shot, const Document *document, const char *key) {
    json_t *value = rt_json_get_path(shot, key);
    if (!value)
        return;
    EACH (clip, document_timeline(document)->clips) {
        json_t *scope = scope_for_clip(shot, clip);
        json_t *merged = json_object();
        rt_json_set_path(merged, key, json_deep_copy(value));
        shot_merge_layer(merged, scope);
        if (rt_json_get_path(merged, key))
            rt_json_set_path(scope, key, json_incref(rt_json_get_path(merged, key)));
        json_decref(merged);
        const Setting *setting = rt_settings_find(shot_settings, key);
        if (setting && setting->timeline_item != TIMELINE_ITEM_NONE && rt_json_get_path(scope, key))
            remove_unresolved_items(scope_ensure_list(shot, document, clip, key), setting, clip);
        scope_fit_time_effects_to_clip(scope, clip);
    }
    rt_json_remove_path(shot, key);
}

// Slow motion that is centred outside a range can still reach into it. This moves its centre to
// the range's edge and keeps its span. Returns whether it does reach in.
static bool move_slow_motion_inside(json_t *item_json, const TimedItem *item, PlayedRange range) {
    const double start = item->at.seconds - item->seconds_before;
    const double end = item->at.seconds + item->seconds_after;
    const double centre =
        clamp(item->at.seconds, fmin(range.from, range.to), fmax(range.from, range.to));
    set_json_number(item_json, "at", centre);
    set_json_number(item_json, "before", round_for_file(centre - start));
    set_json_number(item_json, "after", round_for_file(end - centre));
    return start < centre && centre < end;
}

static bool range_contains(PlayedRange range, TimelineItemKind kind, double world_time) {
    if (range.follows_split && world_time == range.from && timeline_item_is_stop(kind))
        return false;
    return world_time >= fmin(range.from, range.to) && world_time <= fmax(range.from, range.to);
}

static void fit_list(json_t *scope, const Clip *clip, TimelineItemKind kind, PlayedRange range) {
    const Setting *setting = timeline_item_setting(kind);
    json_t *list = json_object_get(scope, setting->key);
    if (json_is_object(list)) { // a lone object stands for a list of one
        list = json_pack("[O]", list);
        json_object_set_new(scope, setting->key, list);
    }
    // Times that are multiplied by the direction grow as the clip plays.
    const double direction = range.to < range.from ? -1 : 1;
    double last_ramp_time = -INFINITY;
    for (size_t i = json_array_size(list); i-- > 0;) {
        TimedItem item = {0};
        setting_list_read_item((SettingList){.json = list, .item_settings = setting->item_settings},
                               i, &item);
        if (!item.at.is_set)
            continue;
        if (!event_index_resolve_time(&clip->replay->events, item.at, &item.at.seconds,
                                      &(Report){0})) {
            json_array_remove(list, i);
            continue;
        }
        if (range_contains(range, kind, item.at.seconds))
            continue;
        if (kind == TIMELINE_ITEM_SLOW_MOTION &&
            move_slow_motion_inside(json_array_get(list, i), &item, range))
            continue;
        // The last ramp before the range gives the speed at which the clip starts.
        const double directed_time = direction * item.at.seconds;
        if (kind == TIMELINE_ITEM_RAMP && range.from != range.to &&
            directed_time < direction * range.from && directed_time > last_ramp_time) {
            last_ramp_time = directed_time;
            scope_set_speed(scope, item.speed);
        }
        json_array_remove(list, i);
    }
}

void scope_fit_time_effects(json_t *scope, const Clip *clip, PlayedRange range) {
    for (TimelineItemKind kind = 0; kind < TIMELINE_ITEM_KIND_COUNT; kind++) {
        if (timeline_item_is_time_effect(kind))
            fit_list(scope, clip, kind, range);
    }
}

void scope_fit_time_effects_to_clip(json_t *scope, const Clip *clip) {
    scope_fit_time_effects(scope, clip,
                           (PlayedRange){.from = clip->time_map.from, .to = clip->time_map.to});
}

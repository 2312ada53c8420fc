#include "editor/edit/scope.h"

#include <string.h>

json_t *scope_of(json_t *shot, const Clip *clip) {
    json_t *own = clip ? json_array_get(json_object_get(shot, "clips"), clip->index) : NULL;
    return own ? own : shot;
}

bool is_for_whole_film(const char *key) {
    size_t length = strcspn(key, ".");
    for (const Setting *field = shot_settings; field->key; field++) {
        if (strncmp(field->key, key, length) == 0 && strchr(".", field->key[length]))
            return field->flags & SETTING_FLAG_WHOLE_FILM;
    }
    return false;
}

json_t *scope_clips(json_t *shot) {
    static const char *const keys[] = {"from", "to", "duration"};
    if (!json_array_size(json_object_get(shot, "clips"))) {
        json_t *clip = json_object();
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            json_object_set(clip, keys[i], json_object_get(shot, keys[i]));
            json_object_del(shot, keys[i]);
        }
        json_object_set_new(shot, "clips", json_pack("[o]", clip));
    }
    return json_object_get(shot, "clips");
}

json_t *scope_list(json_t *shot, const Document *document, const Clip *clip, const char *path) {
    json_t *scope = scope_of(shot, clip), *list = json_incref(rt_json_get_path(scope, path));
    if (!list) {
        json_t *merged = shot_merge_clip(document->cut->shot, clip ? clip->index : SIZE_MAX);
        list = json_deep_copy(rt_json_get_path(merged, path));
        json_decref(merged);
    }
    if (!json_is_array(list))
        list = list ? json_pack("[o]", list) : json_array();
    rt_json_set_path(scope, path, list);
    return list;
}

void scope_keep_speed(json_t *scope, const Clip *clip) {
    if (isnan(clip->settings.duration_seconds) || clip->time_map.from == clip->time_map.to)
        return;
    json_object_del(scope, "duration");
    put_number(scope, "speed", fabs(clip_usual_speed(clip)));
}

// Slow motion can reach in from outside.
static bool draw_in(json_t *item, TimedItem beat, double low, double high) {
    double start = beat.at.seconds - beat.seconds_before,
           end = beat.at.seconds + beat.seconds_after;
    double at = clamp(beat.at.seconds, low, high);
    put_number(item, "at", at);
    put_number(item, "before", tidy(at - start));
    put_number(item, "after", tidy(end - at));
    return start < at && at < end;
}

void scope_fit_beats(json_t *scope, const Clip *clip, double from, double to, bool is_sequel) {

    double low = fmin(from, to), high = fmax(from, to), way = to < from ? -1 : 1,
           latest = -INFINITY;
    for (HandleKind kind = HANDLE_RAMP; kind <= HANDLE_BULLET_TIME; kind++) {
        json_t *list = json_object_get(scope, handle_lists[kind].path);
        if (json_is_object(list))
            json_object_set_new(scope, handle_lists[kind].path, list = json_pack("[O]", list));
        for (size_t i = json_array_size(list); i-- > 0;) {
            TimedItem beat = {0};
            setting_list_read_item(
                (SettingList){list, shot_setting_find(handle_lists[kind].path)->item_settings}, i,
                &beat);
            double *time = &beat.at.seconds;
            if (!beat.at.is_set)
                continue;
            bool is_known =
                event_index_resolve_time(&clip->replay->events, beat.at, time, &(Report){0});
            bool is_taken = is_sequel && *time == from && kind >= HANDLE_HIT_STOP;
            if (is_known &&
                ((*time >= low && *time <= high && !is_taken) ||
                 (kind == HANDLE_SLOW_MOTION && draw_in(json_array_get(list, i), beat, low, high))))
                continue;
            if (is_known && kind == HANDLE_RAMP && from != to && way * *time < way * from &&
                way * *time > latest) {
                latest = way * *time;
                json_object_del(scope, "duration");
                put_number(scope, "speed", beat.speed);
            }
            json_array_remove(list, i);
        }
    }
}

json_t *scope_item(json_t *shot, const Document *document, const Clip *clip, const char *path,
                   size_t *item) {
    json_t *scope = scope_of(shot, clip), *list = scope_list(shot, document, clip, path);
    json_t *own = json_incref(json_array_get(list, *item));
    if (scope != shot)
        scope_fit_beats(scope, clip, clip->time_map.from, clip->time_map.to, false);
    *item = place_in(list, own);
    json_decref(own);
    return json_array_get(list, *item);
}

json_t *scope_timed_keys(json_t *shot, const Document *document, const Clip *clip) {
    const PathSpline *route = camera_path_spline(document_setup(document, clip)->camera);
    json_t *keys = route ? scope_list(shot, document, clip, "camera.keys") : NULL;
    for (size_t i = 0; route && i < json_array_size(keys); i++) {
        if (!json_object_get(json_array_get(keys, i), "at"))
            put_number(json_array_get(keys, i), "at", tidy(route->waypoints[i].clip_seconds));
    }
    return keys;
}

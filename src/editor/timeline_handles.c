#include "editor/timeline_handles.h"

const struct HandleList handle_lists[HANDLE_KINDS] = {{"ramps", "Speed ramp"},
                                                      {"slow_motion", "Slow motion"},
                                                      {"hit_stop", "Hit-stop"},
                                                      {"bullet_time", "Bullet time"},
                                                      {"markers", "Marker"},
                                                      {"shake.trauma", "Trauma"},
                                                      {"camera.targets", "Change of target"},
                                                      {"camera.keys", "Camera key"}};

static void add_beats(TimelineHandles *handles, const Clip *clip, HandleKind kind,
                      const TimedItems *beats) {
    EACH (beat, *beats) {
        if (!clip_plays(clip, beat->at.seconds))
            continue;
        double time = clip_film_time(clip, beat->at.seconds);
        double hold =
            kind == HANDLE_HIT_STOP || kind == HANDLE_BULLET_TIME ? beat->hold_seconds : 0;
        double before = kind == HANDLE_BULLET_TIME && beat->speed > 0 ? hold / 2 : 0;
        PUSH(*handles, (TimelineHandle){kind, clip->index, beat->list_index, time - before,
                                        time - before + hold, *beat});
    }
}

static void add_list(TimelineHandles *handles, const Clip *clip, HandleKind kind,
                     SettingList list) {
    TimedItems beats = {0};
    const TimeRange played = {fmin(clip->time_map.from, clip->time_map.to),
                              fmax(clip->time_map.from, clip->time_map.to)};
    const TimedItemOptions rules = {
        .key = "", .is_from_other_replay = true, .is_time_optional = true, .range = &played};
    event_index_resolve_items(&clip->replay->events, list, rules, &beats, &(Report){0});
    add_beats(handles, clip, kind, &beats);
    free(beats.items);
}

void handles_list(TimelineHandles *handles, const Document *document) {
    handles->count = 0;
    EACH (clip, document_timeline(document)->clips) {
        add_beats(handles, clip, HANDLE_BULLET_TIME, &clip->time_effects.bullet_time);
        add_beats(handles, clip, HANDLE_HIT_STOP, &clip->time_effects.hit_stop);
        add_beats(handles, clip, HANDLE_SLOW_MOTION, &clip->time_effects.slow_motion);
        add_beats(handles, clip, HANDLE_RAMP, &clip->time_effects.ramps);
        add_list(handles, clip, HANDLE_MARKER, clip->settings.markers);
        add_list(handles, clip, HANDLE_TRAUMA, clip->settings.shake.added_trauma);
        add_list(handles, clip, HANDLE_TARGET, clip->settings.camera.target_changes);
        const PathSpline *route = camera_path_spline(document_setup(document, clip)->camera);
        for (size_t key = 0; route && key < route->count; key++) {
            double time = clip->film_start + route->waypoints[key].clip_seconds;
            if (route->waypoints[key].clip_seconds >= 0 &&
                route->waypoints[key].clip_seconds <= clip->length_seconds + 1e-3)
                PUSH(*handles, (TimelineHandle){HANDLE_KEY, clip->index, key, time, time});
        }
    }
}

const TimelineHandle *handles_find(const TimelineHandles *handles, HandleKind kind, size_t clip,
                                   size_t item) {
    EACH (handle, *handles) {
        if (handle->kind == kind && handle->clip == clip && handle->item == item)
            return handle;
    }
    return NULL;
}

static int earliest_first(const void *first, const void *second) {
    const TimelineEvent *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->event > b->event) - (a->event < b->event);
}

void happenings_list(TimelineEvents *happenings, const Timeline *timeline) {
    happenings->count = 0;
    EACH (clip, timeline->clips) {
        event_index_load(&clip->replay->events);
        EACH (event, clip->replay->events.events) {
            if (clip_plays(clip, event->time))
                PUSH(*happenings, (TimelineEvent){clip_film_time(clip, event->time), event});
        }
    }
    if (happenings->count)
        qsort(happenings->items, happenings->count, sizeof(TimelineEvent), earliest_first);
}

double clip_speed_at(const Clip *clip, double seconds) {
    const double instant = 1e-4;
    return (time_map_world_time(&clip->time_map, seconds + instant) -
            time_map_world_time(&clip->time_map, seconds - instant)) /
           (2 * instant);
}

double clip_usual_speed(const Clip *clip) {
    double span = clip->time_map.to - clip->time_map.from;
    return span == 0                                ? 0
           : isnan(clip->settings.duration_seconds) ? copysign(clip->settings.speed, span)
                                                    : span / clip->settings.duration_seconds;
}

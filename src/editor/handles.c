#include "editor/handles.h"

const struct HandleList handle_lists[HANDLE_KINDS] = {{"ramps", "Speed ramp"},
                                                      {"slow_motion", "Slow motion"},
                                                      {"hit_stop", "Hit-stop"},
                                                      {"bullet_time", "Bullet time"},
                                                      {"markers", "Marker"},
                                                      {"shake.trauma", "Trauma"},
                                                      {"camera.targets", "Change of target"},
                                                      {"camera.keys", "Camera key"}};

static void add_beats(Handles *handles, const Clip *clip, HandleKind kind, const Beats *beats) {
    EACH (beat, *beats) {
        if (!clip_plays(clip, beat->at.seconds))
            continue;
        double time = clip_film_time(clip, beat->at.seconds);
        double hold = kind == HANDLE_HIT_STOP || kind == HANDLE_BULLET_TIME ? beat->hold : 0;
        double before = kind == HANDLE_BULLET_TIME && beat->speed > 0 ? hold / 2 : 0;
        PUSH(*handles,
             (Handle){kind, clip->number, beat->item, time - before, time - before + hold, *beat});
    }
}

static void add_list(Handles *handles, const Clip *clip, HandleKind kind, List list) {
    Beats beats = {0};
    const TimeRange played = {fmin(clip->pace.from, clip->pace.to),
                              fmax(clip->pace.from, clip->pace.to)};
    const BeatRules rules = {
        .key = "", .is_borrowed = true, .may_lack_time = true, .range = &played};
    events_beats(&clip->reel->events, list, rules, &beats, &(Report){0});
    add_beats(handles, clip, kind, &beats);
    free(beats.items);
}

void handles_list(Handles *handles, const Document *document) {
    handles->count = 0;
    EACH (clip, document_timeline(document)->clips) {
        add_beats(handles, clip, HANDLE_BULLET_TIME, &clip->beats.bullet_time);
        add_beats(handles, clip, HANDLE_HIT_STOP, &clip->beats.hit_stop);
        add_beats(handles, clip, HANDLE_SLOW_MOTION, &clip->beats.slow_motion);
        add_beats(handles, clip, HANDLE_RAMP, &clip->beats.ramps);
        add_list(handles, clip, HANDLE_MARKER, clip->settings.markers);
        add_list(handles, clip, HANDLE_TRAUMA, clip->settings.shake.trauma);
        add_list(handles, clip, HANDLE_TARGET, clip->settings.camera.targets);
        const Route *route = camera_route(document_setup(document, clip)->camera);
        for (size_t key = 0; route && key < route->count; key++) {
            double time = clip->film_start + route->points[key].time;
            if (route->points[key].time >= 0 && route->points[key].time <= clip->length + 1e-3)
                PUSH(*handles, (Handle){HANDLE_KEY, clip->number, key, time, time});
        }
    }
}

const Handle *handles_find(const Handles *handles, HandleKind kind, size_t clip, size_t item) {
    EACH (handle, *handles) {
        if (handle->kind == kind && handle->clip == clip && handle->item == item)
            return handle;
    }
    return NULL;
}

static int earliest_first(const void *first, const void *second) {
    const Happening *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->event > b->event) - (a->event < b->event);
}

void happenings_list(Happenings *happenings, const Timeline *timeline) {
    happenings->count = 0;
    EACH (clip, timeline->clips) {
        events_read(&clip->reel->events);
        EACH (event, clip->reel->events.all) {
            if (clip_plays(clip, event->time))
                PUSH(*happenings, (Happening){clip_film_time(clip, event->time), event});
        }
    }
    if (happenings->count)
        qsort(happenings->items, happenings->count, sizeof(Happening), earliest_first);
}

double clip_speed_at(const Clip *clip, double seconds) {
    const double instant = 1e-4;
    return (pace_world_time(&clip->pace, seconds + instant) -
            pace_world_time(&clip->pace, seconds - instant)) /
           (2 * instant);
}

double clip_usual_speed(const Clip *clip) {
    double span = clip->pace.to - clip->pace.from;
    return span == 0                        ? 0
           : isnan(clip->settings.duration) ? copysign(clip->settings.speed, span)
                                            : span / clip->settings.duration;
}

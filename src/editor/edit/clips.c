// Splitting, trimming, ordering and deleting clips.
#include "editor/edit/scope.h"

static const double SHORTEST = 1e-3; // seconds, on either clock

// Just under half of a tidy number's last digit.
static const double ROUNDS_DOWN = 4.99e-7;

static bool is_frozen(const Clip *clip) {
    return clip->time_map.from == clip->time_map.to;
}

static void shift_items(json_t *list, const char *key, double seconds, double earliest) {
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        if (json_object_get(item, key))
            put_number(
                item, key,
                fmax(tidy(json_number_value(json_object_get(item, key)) - seconds), earliest));
    }
}

// Whatever is placed on the clip's own clock stays where it is as its ends move.
static void pin_down(json_t *shot, const Document *document, const Clip *clip) {
    json_t *scope = scope_of(shot, clip);
    const CameraSettings *camera = &clip->settings.camera;
    scope_keep_speed(scope, clip);
    scope_timed_keys(shot, document, clip);
    if (setting_list_count(clip->settings.lens.focus_pulls))
        scope_list(shot, document, clip, "lens.pulls");
    EACH (beat, clip->time_effects.bullet_time) {
        if (!beat->at.is_set)
            put_number(
                json_array_get(scope_list(shot, document, clip, "bullet_time"), beat->list_index),
                "at", beat->at.seconds);
    }
    if (camera->type == CAMERA_ORBIT && !isnan(camera->orbit_degrees)) {
        rt_json_remove_path(scope, "camera.orbit");
        rt_json_set_path(scope, "camera.spin",
                         json_real(camera->orbit_degrees / clip->length_seconds));
    }
}

static bool has_passed(const json_t *item, const char *key, double seconds) {
    return json_object_get(item, key) && json_number_value(json_object_get(item, key)) <= seconds;
}

static void drop_passed_titles(json_t *titles, double seconds) {
    for (size_t i = json_array_size(titles); i-- > 0;) {
        if (has_passed(json_array_get(titles, i), "to", seconds))
            json_array_remove(titles, i);
    }
}

// The last of them leaves its focus behind.
static void drop_passed_pulls(json_t *lens, double seconds) {
    json_t *pulls = json_object_get(lens, "pulls");
    for (; has_passed(json_array_get(pulls, 0), "at", seconds - SHORTEST);
         json_array_remove(pulls, 0)) {
        if (json_object_set(lens, "focus", json_object_get(json_array_get(pulls, 0), "focus")) != 0)
            json_object_del(lens, "focus");
    }
}

// For a clip that now starts this much later.
static void shift_clock(json_t *scope, const Clip *clip, double seconds) {
    const CameraSettings *camera = &clip->settings.camera;
    shift_items(rt_json_get_path(scope, "camera.keys"), "at", seconds, -INFINITY);
    drop_passed_pulls(json_object_get(scope, "lens"), seconds);
    shift_items(rt_json_get_path(scope, "lens.pulls"), "at", seconds, 0);
    if (clip->source_json) {
        drop_passed_titles(rt_json_get_path(scope, "overlays.titles"), seconds + SHORTEST);
        shift_items(rt_json_get_path(scope, "overlays.titles"), "from", seconds, 0);
        shift_items(rt_json_get_path(scope, "overlays.titles"), "to", seconds, 0);
    }
    if (camera->type == CAMERA_ORBIT) {
        double spin = isnan(camera->orbit_degrees) ? camera->spin_degrees_per_second
                                                   : camera->orbit_degrees / clip->length_seconds;
        rt_json_set_path(scope, "camera.angle",
                         json_real(tidy(remainder(camera->angle_degrees + spin * seconds, 360))));
    }
}

static void set_duration(json_t *scope, double seconds) {
    json_object_del(scope, "speed");
    put_number(scope, "duration", tidy(fmax(seconds, SHORTEST)));
}

// Never later in the clip, so that the frame at that time falls after a cut there.
static double tidy_before(const Clip *clip, double world_time) {
    return tidy_within(clip,
                       world_time - copysign(ROUNDS_DOWN, clip->time_map.to - clip->time_map.from));
}

static bool may_cut(const Document *document, const Clip *clip, double seconds) {
    EACH (beat, clip->time_effects.bullet_time) {
        double into = seconds - time_map_clip_seconds(&clip->time_map, beat->at.seconds) +
                      (beat->speed > 0 ? beat->hold_seconds / 2 : 0);
        if (into > 0 && into < beat->hold_seconds)
            return rt_fail(document->reels.report, "a clip cannot be cut inside bullet time; "
                                                   "change its hold, or cut before or after it");
    }
    return true;
}

bool edit_split(Document *document, const Clip *clip, double seconds) {
    if (!may_cut(document, clip, seconds))
        return false;
    double time = tidy_before(clip, clip_world_time(clip, seconds));
    if (seconds < SHORTEST || seconds > clip->length_seconds - SHORTEST ||
        (!is_frozen(clip) && (time == clip->time_map.from || time == clip->time_map.to)))
        return rt_fail(document->reels.report,
                       "the playhead is at the end of a clip, so there is nothing to split off");
    json_t *shot = document_copy(document), *clips = scope_clips(shot);
    pin_down(shot, document, clip);
    json_t *first = scope_of(shot, clip), *second = json_deep_copy(first);
    json_array_insert_new(clips, clip->index + 1, second);
    if (is_frozen(clip)) {
        set_duration(first, seconds - ROUNDS_DOWN);
        set_duration(second, clip->length_seconds - seconds);
    } else {
        put_number(first, "to", time);
        put_number(second, "from", time);
        scope_fit_beats(first, clip, clip->time_map.from, time, false);
        scope_fit_beats(second, clip, time, clip->time_map.to, true);
    }
    json_object_del(second, "blend");
    shift_clock(second, clip, seconds);
    return document_commit(document, shot, "Split");
}

bool edit_trim(Document *document, const Clip *clip, bool is_end, double world_time) {
    json_t *shot = document_copy(document), *scope = scope_of(shot, clip);
    pin_down(shot, document, clip);
    if (is_frozen(clip)) {
        set_duration(scope, clip->length_seconds + (is_end ? world_time : -world_time));
        return document_commit(document, shot, "Trim");
    }
    double from = clip->time_map.from, to = clip->time_map.to, way = to < from ? -1 : 1;
    double time = is_end ? way * fmax(way * world_time, way * from + SHORTEST)
                         : way * fmin(way * world_time, way * to - SHORTEST);
    time = clamp(tidy(time), rt_take_start(clip->replay->take), rt_take_end(clip->replay->take));
    put_number(scope, is_end ? "to" : "from", time);
    if (clip->source_json)
        scope_fit_beats(scope, clip, is_end ? from : time, is_end ? time : to, false);
    if (!is_end)
        shift_clock(scope, clip,
                    clip_plays(clip, time) ? time_map_clip_seconds(&clip->time_map, time)
                                           : (time - from) / clip_usual_speed(clip));
    return document_commit(document, shot, "Trim");
}

bool edit_trim_at(Document *document, const Clip *clip, bool is_end, double seconds) {
    return may_cut(document, clip, seconds) &&
           edit_trim(document, clip, is_end,
                     is_frozen(clip) ? seconds - is_end * clip->length_seconds
                                     : clip_world_time(clip, seconds));
}

bool edit_move_clip(Document *document, const Clip *clip, size_t place) {
    json_t *shot = document_copy(document), *clips = scope_clips(shot);
    json_t *own = json_incref(scope_of(shot, clip));
    json_array_remove(clips, clip->index);
    json_array_insert_new(clips, place < json_array_size(clips) ? place : json_array_size(clips),
                          own);
    return document_commit(document, shot, "Move clip");
}

bool edit_duplicate_clip(Document *document, const Clip *clip) {
    json_t *shot = document_copy(document), *clips = scope_clips(shot);
    json_array_insert_new(clips, clip->index + 1, json_deep_copy(scope_of(shot, clip)));
    return document_commit(document, shot, "Duplicate clip");
}

bool edit_delete_clip(Document *document, const Clip *clip) {
    if (document_timeline(document)->clips.count < 2)
        return rt_fail(document->reels.report, "a film needs a clip, and this is its only one");
    json_t *shot = document_copy(document);
    json_array_remove(scope_clips(shot), clip->index);
    return document_commit(document, shot, "Delete clip");
}

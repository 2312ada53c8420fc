// Splitting, trimming, reordering and deleting clips. A clip's scope is its JSON object. A frozen
// clip shows a single instant. Bullet time is a hold in which the world stops or crawls while the
// camera moves.
#include <assert.h>

#include "editor/edit/scope.h"

// In film time or in world time.
static const double MIN_CLIP_SECONDS = 1e-3;
// Just under half of the last digit that round_for_file keeps. Subtracting it rounds a time down.
static const double ROUND_DOWN_SECONDS = 4.99e-7;

// Subtracts `seconds` from the time at `key` in each item that has one.
static void shift_items_earlier(json_t *list, const char *key, double seconds, double earliest) {
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        const json_t *time = json_object_get(item, key);
        if (time)
            set_json_number(item, key,
                            fmax(round_for_file(json_number_value(time) - seconds), earliest));
    }
}

static double orbit_degrees_per_second(const Clip *clip) {
    const CameraSettings *camera = &clip->settings.camera;
    return isnan(camera->orbit_degrees) ? camera->spin_degrees_per_second
                                        : camera->orbit_degrees / clip->length_seconds;
}

// Writes out whatever the clip's length implies, so that it stays in place when an edge moves.
static void make_timing_explicit(json_t *shot, const Document *document, const Clip *clip) {
    json_t *scope = scope_for_clip(shot, clip);
    scope_replace_duration_with_speed(scope, clip);
    scope_ensure_timed_camera_keyframes(shot, document, clip);
    if (setting_list_count(clip->settings.lens.focus_pulls))
        scope_ensure_list(shot, document, clip, "lens.pulls");
    EACH (bullet_time, clip->time_effects.bullet_time) {
        if (bullet_time->at.is_set)
            continue;
        json_t *list = scope_ensure_list(shot, document, clip, "bullet_time");
        set_json_number(json_array_get(list, bullet_time->list_index), "at",
                        bullet_time->at.seconds);
    }
    const CameraSettings *camera = &clip->settings.camera;
    if (camera->type == CAMERA_ORBIT && !isnan(camera->orbit_degrees)) {
        rt_json_remove_path(scope, "camera.orbit");
        rt_json_set_path(scope, "camera.spin", json_real(orbit_degrees_per_second(clip)));
    }
}

static bool has_time_at_or_before(const json_t *item, const char *key, double clip_seconds) {
    const json_t *time = json_object_get(item, key);
    return time && json_number_value(time) <= clip_seconds;
}

static void remove_titles_ended_by(json_t *titles, double clip_seconds) {
    for (size_t i = json_array_size(titles); i-- > 0;) {
        if (has_time_at_or_before(json_array_get(titles, i), "to", clip_seconds))
            json_array_remove(titles, i);
    }
}

// The focus of the last pull that is removed becomes the focus that the clip starts with.
static void remove_focus_pulls_before(json_t *lens, double clip_seconds) {
    json_t *pulls = json_object_get(lens, "pulls");
    while (has_time_at_or_before(json_array_get(pulls, 0), "at", clip_seconds - MIN_CLIP_SECONDS)) {
        json_t *focus = json_object_get(json_array_get(pulls, 0), "focus");
        if (focus)
            json_object_set(lens, "focus", focus);
        else
            json_object_del(lens, "focus");
        json_array_remove(pulls, 0);
    }
}

// Subtracts `seconds` from those times in the scope's list that count from the clip's start. A time
// that may not be negative stops at 0.
static void shift_clip_times(json_t *scope, const Clip *clip, const Setting *list, double seconds) {
    for (const Setting *setting = list->item_settings; setting->key; setting++) {
        const bool is_film_time =
            setting->flags & SETTING_FLAG_TOP_LEVEL_FILM_TIME && !clip_has_own_json(clip);
        if (setting->flags & SETTING_FLAG_CLIP_TIME && !is_film_time)
            shift_items_earlier(rt_json_get_path(scope, list->key), setting->key, seconds,
                                setting->min < 0 ? -INFINITY : 0);
    }
}

// Adjusts everything that is timed from the clip's start, when that has moved later by `seconds`.
static void shift_clip_start(json_t *scope, const Clip *clip, double seconds) {
    remove_focus_pulls_before(json_object_get(scope, "lens"), seconds);
    // A clip's own titles are timed from its start. Those at the top level are in film time.
    if (clip_has_own_json(clip))
        remove_titles_ended_by(rt_json_get_path(scope, "overlays.titles"),
                               seconds + MIN_CLIP_SECONDS);
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->type == SETTING_LIST)
            shift_clip_times(scope, clip, setting, seconds);
    }
    const CameraSettings *camera = &clip->settings.camera;
    if (camera->type == CAMERA_ORBIT) {
        const double degrees = camera->angle_degrees + orbit_degrees_per_second(clip) * seconds;
        rt_json_set_path(scope, "camera.angle", json_real(round_for_file(remainder(degrees, 360))));
    }
}

static void set_duration(json_t *scope, double seconds) {
    json_object_del(scope, "speed");
    set_json_number(scope, "duration", round_for_file(fmax(seconds, MIN_CLIP_SECONDS)));
}

// Rounds a world time towards the clip's start, so that the frame at that time falls after a cut
// there.
static double round_towards_clip_start(const Clip *clip, double world_time) {
    return round_within_clip(
        clip, world_time - copysign(ROUND_DOWN_SECONDS, clip->time_map.to - clip->time_map.from));
}

static bool check_outside_bullet_time(const Document *document, const Clip *clip,
                                      double clip_seconds) {
    EACH (bullet_time, clip->time_effects.bullet_time) {
        const double seconds_into_hold =
            clip_seconds - time_map_clip_seconds(&clip->time_map, bullet_time->at.seconds) +
            bullet_time_lead_seconds(bullet_time);
        if (seconds_into_hold > 0 && seconds_into_hold < bullet_time->hold_seconds)
            return rt_fail(document_report(document), "a clip cannot be cut inside bullet time; "
                                                      "change its hold, or cut before or after it");
    }
    return true;
}

bool edit_split_clip(Document *document, const Clip *clip, double clip_seconds) {
    if (!check_outside_bullet_time(document, clip, clip_seconds))
        return false;
    const double from = clip->time_map.from, to = clip->time_map.to;
    const double split_time = round_towards_clip_start(clip, clip_world_time(clip, clip_seconds));
    if (clip_seconds < MIN_CLIP_SECONDS || clip_seconds > clip->length_seconds - MIN_CLIP_SECONDS ||
        (!clip_is_frozen(clip) && (split_time == from || split_time == to)))
        return rt_fail(document_report(document),
                       "the playhead is at the end of a clip, so there is nothing to split off");
    json_t *shot = document_copy_json(document);
    json_t *clips = scope_ensure_clips(shot);
    make_timing_explicit(shot, document, clip);
    json_t *first = scope_for_clip(shot, clip);
    json_t *second = json_deep_copy(first);
    json_array_insert_new(clips, clip->index + 1, second);
    if (clip_is_frozen(clip)) {
        set_duration(first, clip_seconds - ROUND_DOWN_SECONDS);
        set_duration(second, clip->length_seconds - clip_seconds);
    } else {
        set_json_number(first, "to", split_time);
        set_json_number(second, "from", split_time);
        scope_fit_time_effects(first, clip, (PlayedRange){.from = from, .to = split_time});
        scope_fit_time_effects(second, clip,
                               (PlayedRange){.from = split_time, .to = to, .follows_split = true});
    }
    json_object_del(second, "blend"); // the blend from the previous clip stays with the first half
    shift_clip_start(second, clip, clip_seconds);
    return document_adopt_change(document, shot, "Split");
}

bool edit_trim_frozen_clip(Document *document, const Clip *clip, ClipEdge edge,
                           double film_seconds) {
    assert(clip_is_frozen(clip));
    json_t *shot = document_copy_json(document);
    make_timing_explicit(shot, document, clip);
    const double added_seconds = edge == CLIP_EDGE_END ? film_seconds : -film_seconds;
    set_duration(scope_for_clip(shot, clip), clip->length_seconds + added_seconds);
    return document_adopt_change(document, shot, "Trim");
}

// Keeps an edge within the replay, and on its own side of the clip's other edge.
static double limit_edge_time(const Clip *clip, ClipEdge edge, double world_time) {
    const double from = clip->time_map.from, to = clip->time_map.to;
    // Times that are multiplied by the direction grow as the clip plays, even backwards.
    const double direction = to < from ? -1 : 1;
    const double directed_time =
        edge == CLIP_EDGE_END ? fmax(direction * world_time, direction * from + MIN_CLIP_SECONDS)
                              : fmin(direction * world_time, direction * to - MIN_CLIP_SECONDS);
    return clamp(round_for_file(direction * directed_time), rt_take_start(clip->replay->take),
                 rt_take_end(clip->replay->take));
}

bool edit_trim_clip(Document *document, const Clip *clip, ClipEdge edge, double world_time) {
    assert(!clip_is_frozen(clip));
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, clip);
    make_timing_explicit(shot, document, clip);
    const double edge_time = limit_edge_time(clip, edge, world_time);
    PlayedRange range = {.from = clip->time_map.from, .to = clip->time_map.to};
    if (edge == CLIP_EDGE_END) {
        range.to = edge_time;
        set_json_number(scope, "to", edge_time);
    } else {
        range.from = edge_time;
        set_json_number(scope, "from", edge_time);
    }
    if (clip_has_own_json(clip))
        scope_fit_time_effects(scope, clip, range);
    if (edge == CLIP_EDGE_START) {
        // A start that moves earlier is outside the time map, so the base speed is used, and the
        // result is negative.
        const double removed_seconds =
            clip_plays_world_time(clip, edge_time)
                ? time_map_clip_seconds(&clip->time_map, edge_time)
                : (edge_time - clip->time_map.from) / clip_base_speed(clip);
        shift_clip_start(scope, clip, removed_seconds);
    }
    return document_adopt_change(document, shot, "Trim");
}

bool edit_trim_clip_at(Document *document, const Clip *clip, ClipEdge edge, double clip_seconds) {
    if (!check_outside_bullet_time(document, clip, clip_seconds))
        return false;
    if (!clip_is_frozen(clip))
        return edit_trim_clip(document, clip, edge, clip_world_time(clip, clip_seconds));
    const double edge_seconds = edge == CLIP_EDGE_END ? clip->length_seconds : 0;
    return edit_trim_frozen_clip(document, clip, edge, clip_seconds - edge_seconds);
}

bool edit_move_clip(Document *document, const Clip *clip, size_t new_index) {
    json_t *shot = document_copy_json(document);
    json_t *clips = scope_ensure_clips(shot);
    json_t *clip_json = json_incref(scope_for_clip(shot, clip));
    json_array_remove(clips, clip->index);
    const size_t last_index = json_array_size(clips);
    json_array_insert_new(clips, new_index < last_index ? new_index : last_index, clip_json);
    return document_adopt_change(document, shot, "Move clip");
}

bool edit_duplicate_clip(Document *document, const Clip *clip) {
    json_t *shot = document_copy_json(document);
    json_t *clips = scope_ensure_clips(shot);
    json_array_insert_new(clips, clip->index + 1, json_deep_copy(scope_for_clip(shot, clip)));
    return document_adopt_change(document, shot, "Duplicate clip");
}

bool edit_delete_clip(Document *document, const Clip *clip) {
    if (document_timeline(document)->clips.count < 2)
        return rt_fail(document_report(document), "a film needs a clip, and this is its only one");
    json_t *shot = document_copy_json(document);
    json_array_remove(scope_ensure_clips(shot), clip->index);
    return document_adopt_change(document, shot, "Delete clip");
}

// Keeps what is timed from a clip's start, or by its length, in place when the clip's edges move.
#include "editor/edit/scope.h"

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

static void scale_speeds(json_t *shot, const Document *document, const Clip *clip, const char *key,
                         SettingList inherited) {
    if (!setting_list_count(inherited))
        return;
    json_t *list = scope_ensure_list(shot, document, clip, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        TimedItem item = {0};
        setting_list_read_item(inherited, i, &item);
        set_json_number(json_array_get(list, i), "speed", item.speed * clip->time_map.speed_scale);
    }
}

// Replaces `duration`, `length` and `beats` with the ends and the speeds that they imply.
static void make_speeds_explicit(json_t *shot, const Document *document, const Clip *clip) {
    const double scale_tolerance = 1e-9;
    const Settings *settings = &clip->settings;
    const bool has_length = !isnan(settings->length_seconds) || !isnan(settings->length_beats);
    if (has_length && clip_has_own_json(clip)) {
        scope_move_into_clips(shot, document, "length");
        scope_move_into_clips(shot, document, "beats");
    }
    json_t *scope = scope_for_clip(shot, clip);
    if (has_length) {
        json_object_del(scope, "length");
        json_object_del(scope, "beats");
        if (!settings->from.is_set)
            set_json_number(scope, "from", clip->time_map.from);
        if (!settings->to.is_set)
            set_json_number(scope, "to", clip->time_map.to);
    }
    const bool is_scaled = fabs(clip->time_map.speed_scale - 1) > scale_tolerance;
    if (clip_is_frozen(clip)) {
        if (has_length)
            scope_set_duration(scope, settings->duration_seconds / clip->time_map.speed_scale);
    } else if (is_scaled || !isnan(settings->duration_seconds)) {
        scope_set_speed(scope, fabs(clip_base_speed(clip)));
    }
    if (is_scaled) {
        scale_speeds(shot, document, clip, "ramps", settings->ramps);
        scale_speeds(shot, document, clip, "slow_motion", settings->slow_motion);
    }
}

void scope_make_timing_explicit(json_t *shot, const Document *document, const Clip *clip) {
    json_t *scope = scope_for_clip(shot, clip);
    make_speeds_explicit(shot, document, clip);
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

void scope_shift_clip_start(json_t *scope, const Clip *clip, double seconds) {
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

void scope_set_duration(json_t *scope, double seconds) {
    json_object_del(scope, "speed");
    set_json_number(scope, "duration", round_for_file(fmax(seconds, MIN_CLIP_SECONDS)));
}

bool check_cut_is_outside_bullet_time(const Document *document, const Clip *clip,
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

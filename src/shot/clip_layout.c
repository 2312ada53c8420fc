// Resolves a clip's ends and time effects, fits it to its length, and trims it.
#include "shot/clip_layout.h"

#include "shot/beats.h"
#include "shot/default_range.h"
#include "shot/recorded_look.h"
#include "shot/trauma.h"

static const double LENGTH_TOLERANCE_SECONDS = 1e-6;

// Leaves `time` alone if the reference is not set.
static bool resolve_time(const ClipLayout *layout, TimeReference reference, const char *key,
                         double *time) {
    if (!reference.is_set)
        return true;
    return event_index_resolve_time(&layout->clip->replay->events, reference, time,
                                    layout->report) ||
           rt_fail_in(layout->report, "%s", key);
}

static TimeRange played_range(const ClipLayout *layout) {
    return (TimeRange){fmin(layout->from, layout->to), fmax(layout->from, layout->to)};
}

static bool plays_time(const ClipLayout *layout, double world_time) {
    const TimeRange range = played_range(layout);
    return world_time >= range.start && world_time <= range.end;
}

// NAN unless the clip's `from` and `to` name the same event, and that brings trauma.
static double find_trauma_of_named_event(const ClipLayout *layout, const TraumaHistory *history) {
    const double max_delay_seconds = 0.1;
    EventIndex *events = &layout->clip->replay->events;
    const double time = event_index_event_time(events, layout->clip->settings.from);
    return time == event_index_event_time(events, layout->clip->settings.to)
               ? trauma_history_peak_time(history, time, time + max_delay_seconds)
               : NAN;
}

// Chooses the world time of a bullet time that has no `at`.
static bool choose_bullet_time(const ClipLayout *layout, double *time) {
    const Settings *settings = &layout->clip->settings;
    const Take *take = layout->clip->replay->take;
    RecordedCamera camera =
        rt_recorded_camera(take, rt_entity_camera_name(take, settings->camera.subject));
    const TraumaHistory *history =
        trauma_history_for_clip(layout->clip, &camera, &settings->shake, layout->report);
    if (!history)
        return false;
    const TimeRange range = played_range(layout);
    const char *reason = "the trauma of the event that from and to name";
    *time = find_trauma_of_named_event(layout, history);
    if (!plays_time(layout, *time)) {
        reason = "the strongest trauma";
        *time = trauma_history_peak_time(history, range.start, range.end);
    }
    if (isnan(*time)) {
        reason = "the middle, as there is no trauma";
        *time = (layout->from + layout->to) / 2;
    }
    rt_note(layout->report, "bullet time at %.3f s, %s", *time, reason);
    return true;
}

// What a clip inherits may be meant for other clips, but the times in its own list must be within
// it.
static bool resolve_effects(const ClipLayout *layout, const SettingList *list, const char *key,
                            TimedItems *items) {
    const Clip *clip = layout->clip;
    const TimeRange range = played_range(layout);
    const TimedItemOptions options = {
        .key = key,
        .is_from_other_replay = clip_inherits_across_replays(clip, key),
        .is_time_optional = list == &clip->settings.bullet_time,
        .range = &range,
    };
    if (!event_index_resolve_items(&clip->replay->events, *list, options, items, layout->report))
        return false;
    const bool is_clips_own_list = json_object_get(clip->source_json, key) != NULL;
    EACH (item, *items) {
        if (!item->at.is_set && !choose_bullet_time(layout, &item->at.seconds))
            return false;
        if (is_clips_own_list && !item->every && !plays_time(layout, item->at.seconds))
            return rt_fail(layout->report,
                           "%s: %.15g s is outside the clip, which runs from %.3f s to %.3f s of "
                           "world time",
                           key, item->at.seconds, layout->from, layout->to);
    }
    return true;
}

// Keeps only the stops within the clip. A stop that two clips share, and that falls where they
// meet, is the earlier clip's.
static bool resolve_stops(const ClipLayout *layout, const SettingList *list, const char *key,
                          TimedItems *stops) {
    if (!resolve_effects(layout, list, key, stops))
        return false;
    const Clip *previous = layout->previous;
    const bool continues_previous =
        previous && previous->replay == layout->clip->replay &&
        previous->time_map.to == layout->from &&
        json_equal(json_object_get(previous->merged_json, key), list->json);
    size_t kept_count = 0;
    EACH (stop, *stops) {
        bool belongs_to_previous =
            continues_previous && stop->at.is_set && stop->at.seconds == layout->from;
        if (plays_time(layout, stop->at.seconds) && !belongs_to_previous)
            stops->items[kept_count++] = *stop;
    }
    stops->count = kept_count;
    return true;
}

static bool resolve_ends(ClipLayout *layout) {
    const Settings *settings = &layout->clip->settings;
    if (!settings->from.is_set || !settings->to.is_set) {
        TimeRange range =
            clip_default_range(layout->shot, layout->clip, layout->trim_options, layout->report);
        layout->from = range.start;
        layout->to = range.end;
    }
    return resolve_time(layout, settings->from, "from", &layout->from) &&
           resolve_time(layout, settings->to, "to", &layout->to);
}

// A freeze needs a duration, so it keeps its own even if a later layer's speed displaced that.
static bool require_freeze_duration(const ClipLayout *layout) {
    Clip *clip = layout->clip;
    if (layout->from != layout->to || !isnan(clip->settings.duration_seconds))
        return true;
    const json_t *duration = json_object_get(clip->source_json, "duration");
    if (!duration)
        return rt_fail(layout->report,
                       "from and to are both %g s, so there is nothing to play; set a "
                       "duration, and no speed, to hold that instant",
                       layout->from);
    clip->settings.duration_seconds = json_number_value(duration);
    return true;
}

static bool resolve_time_effects(const ClipLayout *layout) {
    const Settings *settings = &layout->clip->settings;
    TimeEffects *effects = &layout->clip->time_effects;
    return resolve_effects(layout, &settings->ramps, "ramps", &effects->ramps) &&
           resolve_effects(layout, &settings->slow_motion, "slow_motion", &effects->slow_motion) &&
           resolve_stops(layout, &settings->hit_stop, "hit_stop", &effects->hit_stop) &&
           resolve_stops(layout, &settings->bullet_time, "bullet_time", &effects->bullet_time);
}

static bool build_time_map(const ClipLayout *layout) {
    Clip *clip = layout->clip;
    if (!resolve_time_effects(layout))
        return false;
    clip->time_map = time_map_build(layout->from, layout->to, &clip->settings, &clip->time_effects);
    return true;
}

void clip_free_time(Clip *clip) {
    time_map_free(&clip->time_map);
    free(clip->time_effects.ramps.items);
    free(clip->time_effects.slow_motion.items);
    free(clip->time_effects.hit_stop.items);
    free(clip->time_effects.bullet_time.items);
    clip->time_effects = (TimeEffects){0};
}

// ---- A given length

// NAN if the clip has neither `length` nor `beats`.
static bool resolve_length(const ClipLayout *layout, double *seconds) {
    const Clip *clip = layout->clip;
    *seconds = clip->settings.length_seconds;
    if (isnan(clip->settings.length_beats))
        return true;
    BeatGrid grid;
    if (!beat_grid_init(&grid, clip->file_cache, &clip->settings.sound, layout->report))
        return rt_fail_in(layout->report, "beats");
    const double start = layout->untrimmed_film_start;
    *seconds =
        beat_grid_film_time(&grid, beat_grid_position(&grid, start) + clip->settings.length_beats) -
        start;
    beat_grid_free(&grid);
    return true;
}

// Moves an end that was left out to where the clip has that length at its own speeds. The time map
// must reach to the default ends.
static void move_open_end(ClipLayout *layout, double length_seconds) {
    const TimeMap *map = &layout->clip->time_map;
    const bool moves_start = layout->clip->settings.to.is_set;
    const double seconds = moves_start ? map->length_seconds - length_seconds : length_seconds;
    *(moves_start ? &layout->from : &layout->to) = time_map_world_time(map, seconds);
}

// Sets an end that was left out, unless the replay is too short for that.
static bool choose_open_end(ClipLayout *layout, double length_seconds) {
    if (!build_time_map(layout))
        return false;
    const double available_seconds = layout->clip->time_map.length_seconds;
    if (available_seconds > length_seconds)
        move_open_end(layout, length_seconds);
    else if (available_seconds < length_seconds - LENGTH_TOLERANCE_SECONDS)
        rt_note(layout->report,
                "the replay has only %.3f s for a clip of %.3f s, so that is slowed to fit",
                available_seconds, length_seconds);
    clip_free_time(layout->clip);
    return true;
}

static bool fit_length(ClipLayout *layout, double length_seconds) {
    Clip *clip = layout->clip;
    Settings *settings = &clip->settings;
    const bool has_open_end = !settings->from.is_set || !settings->to.is_set;
    if (has_open_end && layout->from != layout->to && isnan(settings->duration_seconds) &&
        !choose_open_end(layout, length_seconds))
        return false;
    if (layout->from == layout->to)
        settings->duration_seconds = length_seconds;
    if (!resolve_time_effects(layout))
        return false;
    clip->time_map = time_map_build_to_length(layout->from, layout->to, settings,
                                              &clip->time_effects, length_seconds);
    if (fabs(clip->time_map.length_seconds - length_seconds) > LENGTH_TOLERANCE_SECONDS)
        return rt_fail(layout->report,
                       "%s: the clip cannot last %.3f s, since its stops make it %.3f s",
                       isnan(settings->length_beats) ? "length" : "beats", length_seconds,
                       clip->time_map.length_seconds);
    return true;
}

// ---- Trimming

// Keeps the part of the clip from world time `first` to `last`. A stop at either is played whole,
// and the world then stands still there, as in a clip that ends on a stop, and does not ease past
// it.
static void keep_part(const ClipLayout *layout, double first, double last) {
    Clip *clip = layout->clip;
    const TimeStop opening = time_map_stop_at(&clip->time_map, first);
    const TimeStop closing = time_map_stop_at(&clip->time_map, last);
    const bool is_freeze = layout->from == layout->to;
    if (first == last && !is_freeze && opening.end_seconds == opening.start_seconds)
        return;

    TimeRange *limits = &clip->world_time_limits;
    const bool is_forwards = layout->from < layout->to;
    double *opening_limit = is_forwards ? &limits->start : &limits->end;
    double *closing_limit = is_forwards ? &limits->end : &limits->start;
    double end_seconds = clip->time_map.length_seconds;
    if (first != layout->from) {
        clip->trimmed_seconds = opening.start_seconds;
        if (opening.is_frozen)
            *opening_limit = first;
    }
    if (last != layout->to) {
        end_seconds = closing.end_seconds;
        if (closing.is_frozen)
            *closing_limit = last;
    }
    clip->length_seconds = end_seconds - clip->trimmed_seconds;
}

// Sets the clip's length, which stays 0 if it is trimmed away altogether.
static bool trim_clip(const ClipLayout *layout) {
    const Take *take = layout->clip->replay->take;
    layout->clip->world_time_limits = (TimeRange){rt_take_start(take), rt_take_end(take)};
    TimeRange kept = {-INFINITY, INFINITY};
    if (!resolve_time(layout, layout->trim_options->from, "from", &kept.start) ||
        !resolve_time(layout, layout->trim_options->to, "to", &kept.end))
        return false;
    const double first = clamp(layout->from, kept.start, kept.end);
    const double last = clamp(layout->to, kept.start, kept.end);
    if (kept.start <= kept.end && plays_time(layout, first))
        keep_part(layout, first, last);
    return true;
}

static void merge_recorded_look(const Shot *shot, Clip *clip) {
    json_t *layer = recorded_look_layer(&clip->replay->scene->environment.look);
    if (!layer)
        return;
    json_decref(clip->merged_json);
    clip->merged_json = shot_merge_clip_over(shot, clip->index, layer);
    clip->settings = settings_from_json(clip->merged_json);
    json_decref(layer);
}

bool clip_lay_out(ClipLayout *layout, ReplayCache *replays) {
    Clip *clip = layout->clip;
    StringList replay_paths = shot_clip_replay_paths(layout->shot, clip->index);
    clip->replay = replay_cache_open(replays, &replay_paths);
    string_list_free(&replay_paths);
    if (!clip->replay)
        return false;
    merge_recorded_look(layout->shot, clip);
    double length_seconds;
    return resolve_ends(layout) && resolve_length(layout, &length_seconds) &&
           (isnan(length_seconds) ? require_freeze_duration(layout) && build_time_map(layout)
                                  : fit_length(layout, length_seconds)) &&
           trim_clip(layout);
}

#include "shot/timeline.h"

#include <stdarg.h>

#include "base/json.h"
#include "shot/default_range.h"
#include "shot/trauma.h"

static const double MAX_FRAMES = 1e9;
enum { LONG_LIST = 16 };

// One clip, as it is laid out.
typedef struct {
    const Shot *shot;
    Clip *clip;
    const Clip *previous; // in the shot, even if it is trimmed away; or NULL
    Report *report;
    double from, to;
} Laying;

static int64_t frames_in(double film_seconds, FrameRate fps) {
    return (int64_t)ceil(fmin(film_seconds * fps.numerator / fps.denominator, MAX_FRAMES) - 1e-6);
}

bool timeline_fail_in_clip(const Shot *shot, size_t clip, Report *report) {
    if (shot->clips)
        rt_fail_in(report, "clips[%zu]", clip);
    if (shot->path)
        rt_fail_in(report, "%s", shot->path);
    return false;
}

// Leaves `time` alone if none is given.
static bool resolve(const Laying *laying, TimeReference when, const char *key, double *time) {
    return !when.is_set ||
           event_index_resolve_time(&laying->clip->replay->events, when, time, laying->report) ||
           rt_fail_in(laying->report, "%s", key);
}

static bool plays(const Laying *laying, double time) {
    return time >= fmin(laying->from, laying->to) && time <= fmax(laying->from, laying->to);
}

static bool choose_bullet_time(const Laying *laying, double *time) {
    const Settings *settings = &laying->clip->settings;
    Replay *reel = laying->clip->replay;
    RecordedCamera camera =
        rt_recorded_camera(reel->take, rt_entity_camera_name(reel->take, settings->camera.subject));
    const TraumaHistory *hits =
        trauma_history_for_clip(laying->clip, &camera, &settings->shake, laying->report);
    if (!hits)
        return false;
    *time = trauma_history_peak_time(hits, fmin(laying->from, laying->to),
                                     fmax(laying->from, laying->to));
    const char *why = isnan(*time) ? "the middle, as there is no trauma" : "the strongest trauma";
    if (isnan(*time))
        *time = (laying->from + laying->to) / 2;
    rt_note(laying->report, "bullet time at %.3f s, %s", *time, why);
    return true;
}

// What a clip inherits may be meant for other clips. Its own times must be within it.
static bool list_beats(const Laying *laying, SettingList list, const char *key, TimedItems *beats) {
    const Clip *clip = laying->clip;
    const TimeRange played = {fmin(laying->from, laying->to), fmax(laying->from, laying->to)};
    TimedItemOptions rules = {.key = key,
                              .is_from_other_replay = clip_inherits_across_replays(clip, key),
                              .is_time_optional =
                                  list.item_settings == clip->settings.bullet_time.item_settings,
                              .range = &played};
    if (!event_index_resolve_items(&clip->replay->events, list, rules, beats, laying->report))
        return false;
    EACH (beat, *beats) {
        if (!beat->at.is_set && !choose_bullet_time(laying, &beat->at.seconds))
            return false;
        if (!beat->every && !plays(laying, beat->at.seconds) &&
            json_object_get(clip->source_json, key))
            return rt_fail(laying->report,
                           "%s: %.15g s is outside the clip, which runs from %.3f s to %.3f s of "
                           "world time",
                           key, beat->at.seconds, laying->from, laying->to);
    }
    return true;
}

// A stop that two clips share, and that falls where they meet, is the earlier one's.
static bool list_stops(const Laying *laying, SettingList list, const char *key, TimedItems *beats) {
    const Clip *clip = laying->clip, *previous = laying->previous;
    bool listed = list_beats(laying, list, key, beats);
    bool carries_on = previous && previous->replay == clip->replay &&
                      previous->time_map.to == laying->from &&
                      json_equal(json_object_get(previous->merged_json, key), list.json);
    size_t kept = 0;
    EACH (beat, *beats) {
        if (plays(laying, beat->at.seconds) &&
            !(carries_on && beat->at.is_set && beat->at.seconds == laying->from))
            beats->items[kept++] = *beat;
    }
    beats->count = kept;
    return listed;
}

static bool set_pace(Laying *laying, const Settings *outside) {
    Clip *clip = laying->clip;
    Settings *settings = &clip->settings;
    if (!settings->from.is_set || !settings->to.is_set) {
        TimeRange range = clip_default_range(laying->shot, clip, outside, laying->report);
        laying->from = range.start;
        laying->to = range.end;
    }
    if (!resolve(laying, settings->from, "from", &laying->from) ||
        !resolve(laying, settings->to, "to", &laying->to))
        return false;
    const json_t *held = json_object_get(clip->source_json, "duration");
    if (laying->from == laying->to && isnan(settings->duration_seconds) &&
        held) // no speed can displace it
        settings->duration_seconds = json_number_value(held);
    if (laying->from == laying->to && isnan(settings->duration_seconds))
        return rt_fail(laying->report,
                       "from and to are both %g s, so there is nothing to play; set a "
                       "duration, and no speed, to hold that instant",
                       laying->from);
    TimeEffects *beats = &clip->time_effects;
    bool listed = list_beats(laying, settings->ramps, "ramps", &beats->ramps) &&
                  list_beats(laying, settings->slow_motion, "slow_motion", &beats->slow_motion) &&
                  list_stops(laying, settings->hit_stop, "hit_stop", &beats->hit_stop) &&
                  list_stops(laying, settings->bullet_time, "bullet_time", &beats->bullet_time);
    if (listed)
        clip->time_map = time_map_build(laying->from, laying->to, settings, beats);
    return listed;
}

// As in a clip that ends on a stop, the world stands still there, and does not ease past it.
static void clamp_world_time(Clip *clip, double time, bool keeps_later) {
    if (keeps_later)
        clip->world_time_limits.start = time;
    else
        clip->world_time_limits.end = time;
}

// With clips of its own, a shot is trimmed by a `from` or `to` that is set from outside. A stop at
// either is played whole.
static bool trim(const Laying *laying, const Settings *outside) {
    Clip *clip = laying->clip;
    const TimeMap *pace = &clip->time_map;
    clip->world_time_limits =
        (TimeRange){rt_take_start(clip->replay->take), rt_take_end(clip->replay->take)};
    double low = -INFINITY, high = INFINITY;
    if (!resolve(laying, outside->from, "from", &low) || !resolve(laying, outside->to, "to", &high))
        return false;
    double first = clamp(laying->from, low, high), last = clamp(laying->to, low, high);
    if (low > high || !plays(laying, first))
        return true;
    TimeStop opening = time_map_stop_at(pace, first), closing = time_map_stop_at(pace, last);
    bool is_forwards = laying->from < laying->to;
    if (first == last && laying->from != laying->to && opening.end_seconds == opening.start_seconds)
        return true;
    if (first != laying->from) {
        clip->trimmed_seconds = opening.start_seconds;
        if (opening.is_frozen)
            clamp_world_time(clip, first, is_forwards);
    }
    clip->length_seconds =
        (last == laying->to ? pace->length_seconds : closing.end_seconds) - clip->trimmed_seconds;
    if (last != laying->to && closing.is_frozen)
        clamp_world_time(clip, last, !is_forwards);
    return true;
}

static bool lay_out(Laying laying, ReplayCache *reels, const Settings *outside) {
    Clip *clip = laying.clip;
    StringList own = shot_clip_replay_paths(laying.shot, clip->index);
    clip->replay = replay_cache_open(reels, &own);
    string_list_free(&own);
    return clip->replay &&
           settings_read_validated_json(shot_settings, clip->merged_json, &clip->settings,
                                        laying.report) &&
           set_pace(&laying, outside) && trim(&laying, outside);
}

static void free_clip(Clip *clip) {
    time_map_free(&clip->time_map);
    free(clip->time_effects.ramps.items);
    free(clip->time_effects.slow_motion.items);
    free(clip->time_effects.hit_stop.items);
    free(clip->time_effects.bullet_time.items);
    json_decref(clip->merged_json);
    json_decref(clip->source_json);
}

// Sides stay even, as most encoders need.
static ImageSize fitted(ImageSize size, int64_t max_side) {
    double scale = (double)max_side / fmax(size.width, size.height);
    if (max_side == 0 || scale >= 1)
        return size;
    return (ImageSize){2 * (int)fmax(1, round(size.width * scale / 2)),
                       2 * (int)fmax(1, round(size.height * scale / 2))};
}

// The bars are equal.
static ImageSize boxed(ImageSize size, double aspect) {
    if (aspect <= 0)
        return size;
    int spare_width = (int)round(fmax(size.width - fmax(size.height * aspect, 2), 0) / 2);
    int spare_height = (int)round(fmax(size.height - fmax(size.width / aspect, 2), 0) / 2);
    return (ImageSize){size.width - 2 * spare_width, size.height - 2 * spare_height};
}

void timeline_resize(Timeline *timeline, ImageSize size) {
    timeline->output.size = size;
    timeline->output.picture_size = boxed(size, timeline->output.letterbox_aspect);
}

bool timeline_build(Timeline *timeline, const Shot *shot, ReplayCache *reels, Report *report) {
    *timeline = (Timeline){.result_cache = result_cache_create()};
    replay_cache_adopt_mapping(reels, shot_import_mapping(shot));
    const Settings initial = settings_defaults();
    Settings outside = initial;
    if (shot->clips)
        settings_read_json(shot_settings, shot->overrides, &outside, report);
    double film_time = 0;
    Clip unplayed = {0}; // the clip before, if it was trimmed away
    bool valid = true;
    for (size_t number = 0; valid && number < shot_clip_count(shot); number++) {
        Clip clip = {initial,
                     shot_merge_clip(shot, number),
                     json_incref(json_array_get(shot->clips, number)),
                     number,
                     .result_cache = timeline->result_cache,
                     .film_start = film_time};
        // Otherwise, copying or comparing one clip's settings would go through every clip.
        json_object_del(clip.merged_json, "clips");
        Clip *last =
            timeline->clips.count ? &timeline->clips.items[timeline->clips.count - 1] : NULL;
        valid = lay_out((Laying){shot, &clip, unplayed.merged_json ? &unplayed : last, report},
                        reels, &outside) ||
                timeline_fail_in_clip(shot, number, report);
        free_clip(&unplayed);
        unplayed = (Clip){0};
        if (valid && clip.length_seconds > 0) {
            timeline->output = clip.settings.output;
            timeline_resize(timeline, fitted(timeline->output.size, timeline->output.max_side));
            clip.first_frame = frames_in(film_time, timeline->output.fps);
            film_time += clip.length_seconds;
            timeline->frame_count = frames_in(film_time, timeline->output.fps);
            if (last)
                last->blends_into_next =
                    clip.settings.blend_seconds > 0 && last->index + 1 == number;
            PUSH(timeline->clips, clip);
        } else {
            unplayed = clip;
        }
    }
    free_clip(&unplayed);
    if (!valid)
        return false;
    if (!timeline->clips.count)
        return rt_fail(report, "no clip plays anything between --from and --to");
    if (timeline->frame_count < 1)
        return rt_fail(report, "the film is %g s long, which makes no frames", film_time);
    return (double)timeline->frame_count < MAX_FRAMES ||
           rt_fail(report, "the film is %g s long, which makes too many frames; the limit is %.0f",
                   film_time, MAX_FRAMES);
}

void timeline_free(Timeline *timeline) {
    EACH (clip, timeline->clips)
        free_clip(clip);
    free(timeline->clips.items);
    result_cache_destroy(timeline->result_cache);
    *timeline = (Timeline){0};
}

double timeline_film_time(const Timeline *timeline, int64_t frame) {
    return (double)(frame * timeline->output.fps.denominator) / timeline->output.fps.numerator +
           timeline->frame_offset_seconds;
}

double timeline_frame_seconds(const Timeline *timeline) {
    return (double)timeline->output.fps.denominator / timeline->output.fps.numerator;
}

const Clip *timeline_clip_at_frame(const Timeline *timeline, int64_t frame) {
    size_t low = 0, high = timeline->clips.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (timeline->clips.items[middle].first_frame <= frame)
            low = middle;
        else
            high = middle;
    }
    return &timeline->clips.items[low];
}

char *clip_cache_key(const Clip *clip, const char *const *paths, const char *format, ...) {
    char *key = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&key, &size);
    if (!stream)
        rt_out_of_memory();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fprintf(stream, "\n%p", (void *)clip->replay);
    for (; paths && *paths; paths++) {
        json_t *value = rt_json_get_path(clip->merged_json, *paths);
        fputc('\n', stream);
        if (json_array_size(value) > LONG_LIST) // shared by clips, and owned by the shot
            fprintf(stream, "%p", (void *)value);
        else if (value)
            rt_json_write(stream, value);
    }
    if (fclose(stream) != 0)
        rt_out_of_memory();
    return key;
}

double clip_world_time(const Clip *clip, double seconds) {
    return clamp(time_map_world_time(&clip->time_map, seconds), clip->world_time_limits.start,
                 clip->world_time_limits.end);
}

static bool same_setting(const Clip *a, const Clip *b, const char *key) {
    json_t *first = json_object_get(a->merged_json, key),
           *second = json_object_get(b->merged_json, key);
    return first == second || json_equal(first, second);
}

const char *timeline_timing_difference(const Timeline *a, const Timeline *b) {
    static const char *const keys[] = {"from",  "to",          "speed",    "duration",
                                       "ramps", "slow_motion", "hit_stop", "bullet_time",
                                       "waver", "output",      "import"};
    if (a->clips.count != b->clips.count)
        return "clips";
    for (size_t i = 0; i < a->clips.count; i++) {
        const Clip *first = &a->clips.items[i], *second = &b->clips.items[i];
        for (size_t key = 0; key < COUNT_OF(keys); key++) {
            if (!same_setting(first, second, keys[key]))
                return keys[key];
        }
        if (first->replay != second->replay)
            return "replay";
        if (first->time_map.from != second->time_map.from ||
            first->time_map.to != second->time_map.to)
            return first->time_map.from != second->time_map.from ? "from" : "to";
        // Bullet time with no `at` goes by the trauma.
        for (size_t stop = 0; stop < first->time_effects.bullet_time.count; stop++) {
            if (first->time_effects.bullet_time.items[stop].at.seconds !=
                second->time_effects.bullet_time.items[stop].at.seconds)
                return "bullet_time";
        }
    }
    return NULL;
}

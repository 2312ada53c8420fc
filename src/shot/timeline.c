// Lays a shot's clips end to end: resolves their times, builds their time maps, trims them, and
// counts frames.
#include "shot/timeline.h"

#include <assert.h>
#include <glib.h>
#include <stdarg.h>
#include <string.h>

#include "base/json.h"
#include "base/search.h"
#include "shot/default_range.h"
#include "shot/recorded_look.h"
#include "shot/trauma.h"

static const double MAX_FRAMES = 1e9;
// A length that is a rounding error above a whole number of frames does not get one more.
static const double FRAME_COUNT_TOLERANCE = 1e-6;
// In a cache key, a longer list is identified by its address and not by its content.
enum { MAX_SERIALISED_LIST_ITEMS = 16 };

// What is needed while one clip is laid out.
typedef struct {
    const Shot *shot;
    Clip *clip;
    const Clip *previous;         // in the shot, even if it is trimmed away; or NULL
    const Settings *trim_options; // their `from` and `to` trim the whole film
    Report *report;
    double from, to; // the clip's ends in world time, before trimming
} ClipLayout;

bool timeline_fail_in_clip(const Shot *shot, size_t clip_index, Report *report) {
    if (shot->clips)
        rt_fail_in(report, "clips[%zu]", clip_index);
    if (shot->path)
        rt_fail_in(report, "%s", shot->path);
    return false;
}

// ---- One clip's time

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
    const char *reason = "the strongest trauma";
    *time = trauma_history_peak_time(history, range.start, range.end);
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

static bool build_time_map(const ClipLayout *layout) {
    Clip *clip = layout->clip;
    const Settings *settings = &clip->settings;
    TimeEffects *effects = &clip->time_effects;
    if (!resolve_effects(layout, &settings->ramps, "ramps", &effects->ramps) ||
        !resolve_effects(layout, &settings->slow_motion, "slow_motion", &effects->slow_motion) ||
        !resolve_stops(layout, &settings->hit_stop, "hit_stop", &effects->hit_stop) ||
        !resolve_stops(layout, &settings->bullet_time, "bullet_time", &effects->bullet_time))
        return false;
    clip->time_map = time_map_build(layout->from, layout->to, settings, effects);
    return true;
}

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

static bool lay_out_clip(ClipLayout *layout, ReplayCache *replays) {
    Clip *clip = layout->clip;
    StringList replay_paths = shot_clip_replay_paths(layout->shot, clip->index);
    clip->replay = replay_cache_open(replays, &replay_paths);
    string_list_free(&replay_paths);
    if (!clip->replay)
        return false;
    merge_recorded_look(layout->shot, clip);
    return resolve_ends(layout) && require_freeze_duration(layout) && build_time_map(layout) &&
           trim_clip(layout);
}

// A clip with its settings, and no times yet.
static Clip read_clip(const Shot *shot, size_t index, ResultCache *result_cache) {
    json_t *merged = shot_merge_clip(shot, index);
    // Otherwise, copying or comparing one clip's settings would go through every clip.
    json_object_del(merged, "clips");
    return (Clip){
        .settings = settings_from_json(merged),
        .merged_json = merged,
        .source_json = json_incref(json_array_get(shot->clips, index)),
        .index = index,
        .result_cache = result_cache,
    };
}

static void clip_free(Clip *clip) {
    time_map_free(&clip->time_map);
    free(clip->time_effects.ramps.items);
    free(clip->time_effects.slow_motion.items);
    free(clip->time_effects.hit_stop.items);
    free(clip->time_effects.bullet_time.items);
    json_decref(clip->merged_json);
    json_decref(clip->source_json);
    *clip = (Clip){0};
}

// ---- The whole film

static int64_t frames_in(double film_seconds, FrameRate fps) {
    double frames = fmin(film_seconds * fps.numerator / fps.denominator, MAX_FRAMES);
    return (int64_t)ceil(frames - FRAME_COUNT_TOLERANCE);
}

// Sides stay even, as most encoders need.
static ImageSize shrink_to_fit(ImageSize size, int64_t max_side) {
    double scale = (double)max_side / fmax(size.width, size.height);
    if (max_side == 0 || scale >= 1)
        return size;
    return (ImageSize){.width = 2 * (int)fmax(1, round(size.width * scale / 2)),
                       .height = 2 * (int)fmax(1, round(size.height * scale / 2))};
}

static Clip *last_clip(const Timeline *timeline) {
    return timeline->clips.count ? &timeline->clips.items[timeline->clips.count - 1] : NULL;
}

static double film_length_seconds(const Timeline *timeline) {
    const Clip *last = last_clip(timeline);
    return last ? last->film_start + last->length_seconds : 0;
}

static void adopt_clip(Timeline *timeline, Clip clip) {
    const OutputSettings *output = &clip.settings.output;
    timeline->output = output_at_size(*output, shrink_to_fit(output->size, output->max_side));
    clip.film_start = film_length_seconds(timeline);
    clip.first_frame = frames_in(clip.film_start, output->fps);
    Clip *previous = last_clip(timeline);
    if (previous)
        previous->blends_into_next =
            clip.settings.blend_seconds > 0 && previous->index + 1 == clip.index;
    PUSH(timeline->clips, clip);
    timeline->frame_count = frames_in(film_length_seconds(timeline), output->fps);
}

static bool add_clips(Timeline *timeline, const Shot *shot, ReplayCache *replays, Report *report) {
    // Without clips, an override of `from` or `to` is simply the one clip's setting.
    const Settings trim_options =
        shot->clips ? settings_from_json(shot->overrides) : settings_defaults();
    Clip trimmed_away = {0}; // the previous clip, if it does not play
    bool is_valid = true;
    for (size_t index = 0; is_valid && index < shot_clip_count(shot); index++) {
        Clip clip = read_clip(shot, index, timeline->result_cache);
        ClipLayout layout = {
            .shot = shot,
            .clip = &clip,
            .previous = trimmed_away.merged_json ? &trimmed_away : last_clip(timeline),
            .trim_options = &trim_options,
            .report = report,
        };
        is_valid = lay_out_clip(&layout, replays) || timeline_fail_in_clip(shot, index, report);
        clip_free(&trimmed_away);
        if (is_valid && clip.length_seconds > 0)
            adopt_clip(timeline, clip);
        else
            trimmed_away = clip;
    }
    clip_free(&trimmed_away);
    return is_valid;
}

static bool check_frame_count(const Timeline *timeline, Report *report) {
    const double seconds = film_length_seconds(timeline);
    if (!timeline->clips.count)
        return rt_fail(report, "no clip plays anything between --from and --to");
    if (timeline->frame_count < 1)
        return rt_fail(report, "the film is %g s long, which makes no frames", seconds);
    if ((double)timeline->frame_count >= MAX_FRAMES)
        return rt_fail(report,
                       "the film is %g s long, which makes too many frames; the limit is %.0f",
                       seconds, MAX_FRAMES);
    return true;
}

// A player takes a whole file for 360 degree video, or none of it.
static bool check_panorama(Timeline *timeline, const Shot *shot, Report *report) {
    EACH (clip, timeline->clips) {
        const CameraSettings *camera = &clip->settings.camera;
        const bool is_panorama = camera->projection == PROJECTION_EQUIRECTANGULAR;
        if (clip == timeline->clips.items)
            timeline->output.is_panorama = is_panorama;
        if (is_panorama != timeline->output.is_panorama)
            rt_fail(
                report,
                "camera.projection must be equirectangular in all of a film's clips, or in none");
        else if (is_panorama && camera->type == CAMERA_SPLIT)
            rt_fail(report, "a split screen cannot be equirectangular");
        else if (is_panorama && clip->settings.output.letterbox_aspect > 0)
            rt_fail(report, "an equirectangular picture cannot have a letterbox");
        else
            continue;
        return timeline_fail_in_clip(shot, clip->index, report);
    }
    return true;
}

bool timeline_build(Timeline *timeline, const Shot *shot, ReplayCache *replays, Report *report) {
    *timeline = (Timeline){.result_cache = result_cache_create()};
    replay_cache_adopt_mapping(replays, shot_import_mapping(shot));
    if (add_clips(timeline, shot, replays, report) && check_frame_count(timeline, report) &&
        check_panorama(timeline, shot, report))
        return true;
    timeline_free(timeline);
    return false;
}

void timeline_free(Timeline *timeline) {
    EACH (clip, timeline->clips)
        clip_free(clip);
    free(timeline->clips.items);
    result_cache_destroy(timeline->result_cache);
    *timeline = (Timeline){0};
}

void timeline_resize(Timeline *timeline, ImageSize size) {
    timeline->output = output_at_size(timeline->output, size);
}

double timeline_film_time(const Timeline *timeline, int64_t frame) {
    const FrameRate fps = timeline->output.fps;
    return (double)(frame * fps.denominator) / fps.numerator + timeline->frame_offset_seconds;
}

double timeline_frame_seconds(const Timeline *timeline) {
    return (double)timeline->output.fps.denominator / timeline->output.fps.numerator;
}

typedef struct {
    const Clip *clips;
    int64_t frame;
} ClipSearch;

static bool clip_has_started(const void *context, size_t index) {
    const ClipSearch *search = context;
    return search->clips[index].first_frame <= search->frame;
}

const Clip *timeline_clip_at_frame(const Timeline *timeline, int64_t frame) {
    assert(timeline->clips.count > 0);
    const ClipSearch search = {.clips = timeline->clips.items, .frame = frame};
    size_t started_count = partition_point(timeline->clips.count, clip_has_started, &search);
    return &timeline->clips.items[started_count > 0 ? started_count - 1 : 0];
}

// ---- Comparing two films

// The key as `object` spells it, or NULL if the object lacks it.
static const char *key_text_in(json_t *object, const char *key) {
    return json_object_iter_key(json_object_iter_at(object, key));
}

// The first top-level key that changes timing and differs between the clips, or NULL.
static const char *timing_setting_difference(const Clip *a, const Clip *b) {
    char key[64] = "";
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (!(setting->flags & SETTING_FLAG_CHANGES_TIMING) || rt_setting_is_within(setting, key))
            continue;
        snprintf(key, sizeof key, "%.*s", (int)strcspn(setting->key, "."), setting->key);
        json_t *value_a = json_object_get(a->merged_json, key);
        json_t *value_b = json_object_get(b->merged_json, key);
        if (value_a != value_b && !json_equal(value_a, value_b))
            return key_text_in(value_a ? a->merged_json : b->merged_json, key);
    }
    return NULL;
}

static const char *clip_timing_difference(const Clip *a, const Clip *b) {
    const char *key = timing_setting_difference(a, b);
    if (key)
        return key;
    if (a->replay != b->replay)
        return "replay";
    if (a->time_map.from != b->time_map.from)
        return "from";
    if (a->time_map.to != b->time_map.to)
        return "to";
    // A bullet time with no `at` goes by the trauma, which other settings change.
    const TimedItems *stops_a = &a->time_effects.bullet_time;
    const TimedItems *stops_b = &b->time_effects.bullet_time;
    for (size_t i = 0; i < stops_a->count; i++) {
        if (stops_a->items[i].at.seconds != stops_b->items[i].at.seconds)
            return "bullet_time";
    }
    return NULL;
}

const char *timeline_timing_difference(const Timeline *a, const Timeline *b) {
    if (a->clips.count != b->clips.count)
        return "clips";
    for (size_t i = 0; i < a->clips.count; i++) {
        const char *key = clip_timing_difference(&a->clips.items[i], &b->clips.items[i]);
        if (key)
            return key;
    }
    return NULL;
}

// ---- Questions about a clip

bool clip_owns_setting(const Clip *clip, const char *path) {
    return json_equal(rt_json_get_path(clip->merged_json, path),
                      rt_json_get_path(clip->source_json, path));
}

double clip_world_time(const Clip *clip, double seconds) {
    return clamp(time_map_world_time(&clip->time_map, seconds), clip->world_time_limits.start,
                 clip->world_time_limits.end);
}

// The caller frees the key with g_string_free.
G_GNUC_PRINTF(2, 0)
static GString *format_cache_key(const Clip *clip, const char *format, va_list arguments) {
    GString *key = g_string_new(NULL);
    g_string_append_vprintf(key, format, arguments);
    g_string_append_printf(key, "\n%p", (void *)clip->replay);
    return key;
}

// `path` names a setting or a section.
static void append_value_to_cache_key(GString *key, const Clip *clip, const char *path) {
    json_t *value = rt_json_get_path(clip->merged_json, path);
    g_string_append_c(key, '\n');
    // Clips share their arrays, which the shot owns, so an address identifies one.
    if (json_array_size(value) > MAX_SERIALISED_LIST_ITEMS)
        g_string_append_printf(key, "%p", (void *)value);
    else if (value)
        rt_json_append(key, value);
}

void *clip_cached_result(const Clip *clip, CachedResultType type, bool *is_new,
                         unsigned input_flags, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    GString *key = format_cache_key(clip, format, arguments);
    va_end(arguments);
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->flags & input_flags)
            append_value_to_cache_key(key, clip, setting->key);
    }
    void *result = result_cache_lookup(clip->result_cache, key->str, type, is_new);
    g_string_free(key, true);
    return result;
}

bool clip_is_first_time_for_key(const Clip *clip, const char *section, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    GString *key = format_cache_key(clip, format, arguments);
    va_end(arguments);
    if (section)
        append_value_to_cache_key(key, clip, section);
    bool is_new;
    result_cache_lookup(clip->result_cache, key->str, (CachedResultType){.size = 1}, &is_new);
    g_string_free(key, true);
    return is_new;
}

// Lays a shot's clips end to end, and counts frames.
#include "shot/timeline.h"

#include <assert.h>
#include <glib.h>
#include <stdarg.h>
#include <string.h>

#include "base/json.h"
#include "base/search.h"
#include "shot/clip_layout.h"
#include "shot/transitions.h"

static const double MAX_FRAMES = 1e9;
// A length that is a rounding error above a whole number of frames does not get one more.
static const double FRAME_COUNT_TOLERANCE = 1e-6;
// In a cache key, a longer list is identified by its address and not by its content.
enum { MAX_SERIALISED_LIST_ITEMS = 16 };

bool timeline_fail_in_clip(const Shot *shot, size_t clip_index, Report *report) {
    if (shot->clips)
        rt_fail_in(report, "clips[%zu]", clip_index);
    if (shot->path)
        rt_fail_in(report, "%s", shot->path);
    return false;
}

// A clip with its settings, and no times yet.
static Clip read_clip(const Shot *shot, size_t index, const Timeline *timeline) {
    json_t *merged = shot_merge_clip(shot, index);
    // Otherwise, copying or comparing one clip's settings would go through every clip.
    json_object_del(merged, "clips");
    return (Clip){
        .settings = settings_from_json(merged),
        .merged_json = merged,
        .source_json = json_incref(json_array_get(shot->clips, index)),
        .index = index,
        .result_cache = timeline->result_cache,
        .file_cache = timeline->file_cache,
    };
}

static void clip_free(Clip *clip) {
    clip_free_time(clip);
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

static void adopt_clip(Timeline *timeline, Clip clip, Report *report) {
    const OutputSettings *output = &clip.settings.output;
    timeline->output = output_at_size(*output, shrink_to_fit(output->size, output->max_side));
    clip.film_start = film_length_seconds(timeline);
    clip.first_frame = frames_in(clip.film_start, output->fps);
    Clip *previous = last_clip(timeline);
    if (previous && previous->index + 1 == clip.index)
        transition_join_clips(previous, &clip, report);
    PUSH(timeline->clips, clip);
    timeline->frame_count = frames_in(film_length_seconds(timeline), output->fps);
}

static bool add_clips(Timeline *timeline, const Shot *shot, ReplayCache *replays, Report *report) {
    // Without clips, an override of `from` or `to` is simply the one clip's setting.
    const Settings trim_options =
        shot->clips ? settings_from_json(shot->overrides) : settings_defaults();
    Clip trimmed_away = {0}; // the previous clip, if it does not play
    double untrimmed_seconds = 0;
    bool is_valid = true;
    for (size_t index = 0; is_valid && index < shot_clip_count(shot); index++) {
        Clip clip = read_clip(shot, index, timeline);
        ClipLayout layout = {
            .shot = shot,
            .clip = &clip,
            .previous = trimmed_away.merged_json ? &trimmed_away : last_clip(timeline),
            .trim_options = &trim_options,
            .untrimmed_film_start = untrimmed_seconds,
            .report = report,
        };
        is_valid = clip_lay_out(&layout, replays) || timeline_fail_in_clip(shot, index, report);
        untrimmed_seconds += clip.time_map.length_seconds;
        clip_free(&trimmed_away);
        if (is_valid && clip.length_seconds > 0)
            adopt_clip(timeline, clip, report);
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
    *timeline = (Timeline){.result_cache = result_cache_create(),
                           .file_cache = replay_cache_files(replays)};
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
    if (timeline->pinned_clip)
        return timeline->pinned_clip;
    const ClipSearch search = {.clips = timeline->clips.items, .frame = frame};
    size_t started_count = partition_point(timeline->clips.count, clip_has_started, &search);
    return &timeline->clips.items[started_count > 0 ? started_count - 1 : 0];
}

const Clip *timeline_clip_at_time(const Timeline *timeline, double film_time) {
    const SortedKeys starts = SORTED_KEYS(timeline->clips.items, timeline->clips.count, film_start);
    return &timeline->clips.items[keys_last_at_or_before(starts, film_time)];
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
    if (!isnan(a->settings.length_beats) &&
        a->time_map.length_seconds != b->time_map.length_seconds)
        return "sound";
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

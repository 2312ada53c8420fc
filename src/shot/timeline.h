// The film's time: which clip each frame belongs to, and what world time of which replay it shows.
//
// Film time is seconds of the output video, and world time is seconds on a recording's clock. A
// stop is a hit-stop or a bullet time.
#pragma once

#include "shot/replay_cache.h"
#include "shot/result_cache.h"
#include "shot/time_map.h"

typedef struct {
    Settings settings;
    json_t *merged_json;       // all layers merged, from which `settings` borrows
    json_t *source_json;       // the clip as it was written, or NULL in a shot without `clips`
    size_t index;              // among the shot's clips, some of which may be trimmed away
    Replay *replay;            // owned by the ReplayCache
    ResultCache *result_cache; // owned by the timeline
    ResultCache *file_cache;   // owned by the ReplayCache

    TimeEffects time_effects;
    TimeMap time_map;       // built from those, before any trimming
    double trimmed_seconds; // film time that is trimmed off the time map's start
    double length_seconds;  // film time that is played
    // World time never leaves this range: the replay's, or less if the clip is trimmed at a stop.
    TimeRange world_time_limits;

    double film_start; // seconds
    int64_t first_frame;
    bool blends_into_next;
    Transition transition; // from the clip before, with its defaults; all zeroes for a cut
} Clip;

typedef struct {
    ARRAY(Clip) clips; // those that play, in order
    ResultCache *result_cache;
    ResultCache *file_cache; // owned by the ReplayCache
    OutputSettings output;
    int64_t frame_count;
    double frame_offset_seconds; // added to every frame's film time, to look between two frames
    const Clip *pinned_clip; // every frame counts as this clip's, to draw it past its ends; or NULL
} Timeline;

// Lays out the shot's clips, and opens their replays. The shot and the cache must outlive it.
bool timeline_build(Timeline *timeline, const Shot *shot, ReplayCache *replays, Report *report);
void timeline_free(Timeline *timeline);

double timeline_film_time(const Timeline *timeline, int64_t frame);
double timeline_frame_seconds(const Timeline *timeline);
// Gives the output another size, as output_at_size does.
void timeline_resize(Timeline *timeline, ImageSize size);
// A frame before or after the film counts as the first or the last clip's.
const Clip *timeline_clip_at_frame(const Timeline *timeline, int64_t frame);
const Clip *timeline_clip_at_time(const Timeline *timeline, double film_time);
// A top-level key that keeps two films from showing the same instants in the same frames, or NULL.
// The text lasts as long as the timelines.
const char *timeline_timing_difference(const Timeline *a, const Timeline *b);
// Puts the shot's file and the clip, where there are any, before the report's message. Returns
// false.
bool timeline_fail_in_clip(const Shot *shot, size_t clip_index, Report *report);

// Only a shot's top level may have the section `sound`, so every clip has the same.
static inline const SoundSettings *timeline_sound(const Timeline *timeline) {
    return &timeline->clips.items[0].settings.sound;
}

// Whether the clip names a replay of its own, and has the top-level `key` only by inheritance.
// Names and times under that key may then be meant for another replay.
static inline bool clip_inherits_across_replays(const Clip *clip, const char *key) {
    return json_object_get(clip->source_json, "replay") && !json_object_get(clip->source_json, key);
}

// Whether the setting's value is the one that the clip itself gave.
bool clip_owns_setting(const Clip *clip, const char *path);

// A result in the timeline's cache, as result_cache_lookup gives it. Two clips share it if they
// have the same replay, the same text from `format`, and the same value of each setting that has
// one of `input_flags`. Those are SettingFlag bits, or 0 if the result depends on no setting.
void *clip_cached_result(const Clip *clip, CachedResultType type, bool *is_new,
                         unsigned input_flags, const char *format, ...) PRINTF_LIKE(5);
// Whether this is the timeline's first call with this replay, this text from `format` and these
// settings in `section`, which may be NULL. It suits a warning that is given only once.
bool clip_is_first_time_for_key(const Clip *clip, const char *section, const char *format, ...)
    PRINTF_LIKE(3);

// Film seconds into the clip as the shot has it, before any trimming.
static inline double clip_seconds(const Clip *clip, double film_time) {
    return film_time - clip->film_start + clip->trimmed_seconds;
}

// The world time at those seconds. It follows the clip past its ends, but stays within the replay.
double clip_world_time(const Clip *clip, double seconds);

// The film's time: which clip each frame belongs to, and what world time of which replay it shows.
#pragma once

#include "shot/replay_cache.h"
#include "shot/result_cache.h"
#include "shot/time_map.h"

typedef struct {
    Settings settings;
    json_t *merged_json; // the merged layers, which own the settings' text
    json_t *source_json; // the clip as it was written, or NULL
    size_t index;        // in the shot
    Replay *replay;
    ResultCache *result_cache; // the timeline's
    TimeMap time_map;
    TimeEffects time_effects; // that the pace was made of
    double trimmed_seconds,
        length_seconds; // film seconds: of the pace that are trimmed off its start, and played
    TimeRange
        world_time_limits; // world time never leaves it: the replay, or less if trimmed at a stop
    double film_start;
    int64_t first_frame;
    bool blends_into_next; // into the next one
} Clip;

typedef struct {
    ARRAY(Clip) clips;
    ResultCache *result_cache;
    OutputSettings output;
    int64_t frame_count;
    double frame_offset_seconds; // film seconds by which every frame is late: 0, but to look
                                 // between two frames
} Timeline;

// Lays out the shot's clips, opening their replays. Free it even on failure.
bool timeline_build(Timeline *timeline, const Shot *shot, ReplayCache *reels, Report *report);
void timeline_free(Timeline *timeline);

double timeline_film_time(const Timeline *timeline, int64_t frame);
double timeline_frame_seconds(const Timeline *timeline);
// Gives the output another size, and leaves its bars the same share of it.
void timeline_resize(Timeline *timeline, ImageSize size);
const Clip *timeline_clip_at_frame(const Timeline *timeline, int64_t frame);
// The key that keeps two films from showing the same instants in the same frames, or NULL.
const char *timeline_timing_difference(const Timeline *a, const Timeline *b);
// Puts the shot file and the clip before the report's message, as far as there are any.
bool timeline_fail_in_clip(const Shot *shot, size_t clip, Report *report);

// Whether a clip of a replay of its own has a key only from the top level.
static inline bool clip_inherits_across_replays(const Clip *clip, const char *key) {
    return json_object_get(clip->source_json, "replay") && !json_object_get(clip->source_json, key);
}

// A key for the memo, which two clips share if they have the same replay, the same text from
// `format`, and the same settings at `paths`. That list ends with NULL, or is NULL.
char *clip_cache_key(const Clip *clip, const char *const *paths, const char *format, ...)
    PRINTF_LIKE(3);

// Film seconds into the clip as the shot has it, before any trimming.
static inline double clip_seconds(const Clip *clip, double film_time) {
    return film_time - clip->film_start + clip->trimmed_seconds;
}

// Follows the clip past its ends, but stays within the replay.
double clip_world_time(const Clip *clip, double seconds);

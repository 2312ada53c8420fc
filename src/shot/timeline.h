// The film's time: which clip each frame belongs to, and what world time of which replay it shows.
#pragma once

#include "shot/memo.h"
#include "shot/pace.h"
#include "shot/reels.h"

typedef struct {
    Settings settings;
    json_t *json;  // the merged layers, which own the settings' text
    json_t *own;   // the clip as it was written, or NULL
    size_t number; // in the shot
    Reel *reel;
    Memo *memo; // the timeline's
    Pace pace;
    PaceBeats beats;        // that the pace was made of
    double skipped, length; // film seconds: of the pace that are trimmed off its start, and played
    TimeRange shown;        // world time never leaves it: the replay, or less if trimmed at a stop
    double film_start;
    int64_t first_frame;
    bool blends_out; // into the next one
} Clip;

typedef struct {
    ARRAY(Clip) clips;
    Memo *memo;
    OutputSettings output;
    int64_t frame_count;
    double phase; // film seconds by which every frame is late: 0, but to look between two frames
} Timeline;

// Lays out the shot's clips, opening their replays. Free it even on failure.
bool timeline_build(Timeline *timeline, const Shot *shot, Reels *reels, Report *report);
void timeline_free(Timeline *timeline);

double timeline_film_time(const Timeline *timeline, int64_t frame);
double timeline_frame_seconds(const Timeline *timeline);
// Gives the output another size, and leaves its bars the same share of it.
void timeline_resize(Timeline *timeline, Size size);
const Clip *timeline_clip(const Timeline *timeline, int64_t frame);
// The key that keeps two films from showing the same instants in the same frames, or NULL.
const char *timeline_mismatch(const Timeline *a, const Timeline *b);
// Puts the shot file and the clip before the report's message, as far as there are any.
bool timeline_fail_in_clip(const Shot *shot, size_t clip, Report *report);

// Whether a clip of a replay of its own has a key only from the top level.
static inline bool clip_borrows(const Clip *clip, const char *key) {
    return json_object_get(clip->own, "replay") && !json_object_get(clip->own, key);
}

// A key for the memo, which two clips share if they have the same replay, the same text from
// `format`, and the same settings at `paths`. That list ends with NULL, or is NULL.
char *clip_key(const Clip *clip, const char *const *paths, const char *format, ...) PRINTF_LIKE(3);

// Film seconds into the clip as the shot has it, before any trimming.
static inline double clip_seconds(const Clip *clip, double film_time) {
    return film_time - clip->film_start + clip->skipped;
}

// Follows the clip past its ends, but stays within the replay.
double clip_world_time(const Clip *clip, double seconds);

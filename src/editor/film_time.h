// Conversions between frames, film time and world time that only the editor needs. Film time is
// seconds of the output, and world time is seconds of the recording.
#pragma once

#include "shot/beats.h"
#include "shot/timeline.h"

// These two return a frame of the film, even for a time outside it.
int64_t nearest_frame(const Timeline *timeline, double film_time);
int64_t first_frame_at_or_after(const Timeline *timeline, double film_time);
int64_t clip_last_frame(const Timeline *timeline, const Clip *clip);

// Whether the clip shows a single instant of world time.
static inline bool clip_is_frozen(const Clip *clip) {
    return clip->time_map.from == clip->time_map.to;
}

// The world times that the clip plays, in ascending order even if it plays backwards.
static inline TimeRange clip_world_range(const Clip *clip) {
    return (TimeRange){.start = fmin(clip->time_map.from, clip->time_map.to),
                       .end = fmax(clip->time_map.from, clip->time_map.to)};
}

static inline bool clip_plays_world_time(const Clip *clip, double world_time) {
    const TimeRange range = clip_world_range(clip);
    return world_time >= range.start && world_time <= range.end;
}

// The film time at which the clip first reaches a world time.
static inline double clip_film_time(const Clip *clip, double world_time) {
    return clip->film_start + time_map_clip_seconds(&clip->time_map, world_time);
}

// World seconds per film second, which is negative if the clip plays backwards.
double clip_speed_at(const Clip *clip, double clip_seconds);
// The same before ramps, slow motion and stops. It is 0 for a frozen clip.
double clip_base_speed(const Clip *clip);

// These two convert as if a clip that is not frozen went on past its ends, at its speeds there.
double clip_extended_world_time(const Clip *clip, double clip_seconds);
double clip_extended_seconds(const Clip *clip, double world_time);

static inline double clip_film_end(const Clip *clip) {
    return clip->film_start + clip->length_seconds;
}

static inline double clip_length_beats(const Clip *clip, const BeatGrid *beats) {
    return beat_grid_position(beats, clip_film_end(clip)) -
           beat_grid_position(beats, clip->film_start);
}

static inline double timeline_length_seconds(const Timeline *timeline) {
    return clip_film_end(&timeline->clips.items[timeline->clips.count - 1]);
}

// How long before its world time a bullet time's hold begins, in film seconds. A hold in which the
// world still moves slowly is centred on that time, and one in which it stops begins at it.
static inline double bullet_time_lead_seconds(const TimedItem *bullet_time) {
    return bullet_time->speed > 0 ? bullet_time->hold_seconds / 2 : 0;
}

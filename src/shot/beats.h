// The beats of a shot's music, on the film's clock.
#pragma once

#include "dsp/beat_tracker.h"
#include "shot/result_cache.h"
#include "shot/settings.h"

enum { EXTRAPOLATED_BEATS = 8 };

// Past its first and last beats, it goes on at the mean tempo of that many beats there.
typedef struct {
    BeatTimes music_times; // at least two
    double offset_seconds; // into the music, at which the film starts
} BeatGrid;

// The onsets of a music file. The cache owns them. NULL on failure.
const OnsetFrames *music_onsets(ResultCache *file_cache, const char *path, Report *report);

// The beats that the settings list, or else those that are found in their music.
bool beat_grid_init(BeatGrid *grid, ResultCache *file_cache, const SoundSettings *settings,
                    Report *report);
void beat_grid_free(BeatGrid *grid);

// These two convert between film time and a count of beats, where the music's first beat is 0.
double beat_grid_position(const BeatGrid *grid, double film_time);
double beat_grid_film_time(const BeatGrid *grid, double position);

static inline double beat_grid_nearest(const BeatGrid *grid, double film_time) {
    return beat_grid_film_time(grid, round(beat_grid_position(grid, film_time)));
}

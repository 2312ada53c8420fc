// Iterates over the instants at which a film is measured. A clip that plays in real time has the
// recording's own ticks. Any other clip has ticks at the same rate, in film time.
#pragma once

#include "camera/prepared_shot.h"

// To start, set `shot` and leave the rest zero.
typedef struct {
    const PreparedShot *shot;

    // The current tick.
    FilmInstant instant;
    size_t clip_index;
    size_t ticks_in_clip;   // so far, this one included
    bool is_real_time;      // its clip plays at the recording's own speed
    double sample_interval; // between the recorded samples on each side of it; NAN if one is absent

    // The current clip's replay.
    double usual_interval; // seconds from tick to tick
    int tick_track;        // the track that has a sample on each tick, or -1

    // Where samples are missing, ticks are generated at the usual interval.
    double last_recorded_time; // the world time from which they are counted
    size_t generated_count;
} TickIterator;

// Moves to the next tick, or to the first. Returns false after the last.
bool tick_iterator_next(TickIterator *iterator);

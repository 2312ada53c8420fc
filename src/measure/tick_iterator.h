// The instants at which a film is measured. A clip that plays in real time has the recording's own
// ticks, and any other has ticks at the same rate on the film's clock.
#pragma once

#include "camera/prepared_shot.h"

// Set `shoot`, and leave the rest zero.
typedef struct {
    const PreparedShot *shot;
    // Of the present tick:
    size_t clip_index, count; // the second counts the ticks of that clip, up to this one
    bool is_real_time;
    FilmInstant instant;
    double usual;    // seconds from tick to tick
    double interval; // between the recorded samples around it; NAN if there is no such pair
    int track;       // that has a sample on each tick, or -1
    double anchor;   // world time from which ticks are being made up,
    size_t made;     // and how many have been
} TickIterator;

bool tick_iterator_next(TickIterator *ticker); // false after the last

// What a kill feed says at a world time.
#pragma once

#include "shot/events.h"

enum { MAX_FEED_ROWS = 5 };

// Its text belongs to the take.
typedef struct {
    const char *actor, *cause, *target; // the first and the last may be NULL
    double opacity;
} FeedRow;

typedef struct {
    FeedRow rows[MAX_FEED_ROWS]; // the newest first
    size_t count;
} Feed;

// `names` is the setting `overlays.feed`. It loads the index, and fails on a name that is no
// event's.
bool event_feed_check(EventIndex *index, const json_t *names, Report *report);
// The index must be loaded.
Feed event_feed_at(const EventIndex *index, const json_t *names, double world_time);

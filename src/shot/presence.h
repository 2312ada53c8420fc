// When each of a replay's players exists. A network demo holds only the players that its recorder
// could see.
#pragma once

#include "scene/scene.h"
#include "shot/events.h"

typedef struct {
    int body;
    int player; // its number among the players, from 0
    TimeRange range;
} PresenceSpan;

// Starts as all zeroes.
typedef struct {
    bool is_loaded;
    ARRAY(PresenceSpan) spans; // by player, and then by time
    int player_count;
    bool has_absences; // whether any player goes and comes back
} Presence;

// Finds the spans, unless they have been found.
void presence_load(Presence *presence, const Scene *scene);

// The player's look input, read for one tick after another.
#pragma once

#include "camera/crew.h"
#include "measure/trace.h"

typedef struct {
    const Crew *crew;
    int tracks[LOOKS];
    bool are_deltas[LOOKS];
    double tuned; // the time of the game's change to its rig that these follow:
    double dead_zone, degrees_per_count; // each NAN if it is not known
} Looks;

// Fails if the settings name inputs that the replay lacks.
bool looks_find(Looks *looks, const Crew *crew, Report *report);
unsigned looks_have(const Looks *looks);
// Fills in the tick's looks, from the world time `since`, and its channels of input. A delta is
// spread over the `spread` seconds before it, if that is above 0.
void looks_read(Looks *looks, double since, double spread, Tick *tick);

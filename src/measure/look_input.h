// The player's look input, read for one tick after another.
#pragma once

#include "camera/camera.h"
#include "measure/trace.h"

typedef struct {
    const Camera *camera;
    int tracks[LOOK_INPUT_COUNT];
    bool are_deltas[LOOK_INPUT_COUNT];
    double tuned; // the time of the game's change to its rig that these follow:
    double dead_zone, degrees_per_count; // each NAN if it is not known
} LookInputReader;

// Fails if the settings name inputs that the replay lacks.
bool looks_find(LookInputReader *looks, const Camera *camera, Report *report);
unsigned looks_have(const LookInputReader *looks);
// Fills in the tick's looks, from the world time `since`, and its channels of input. A delta is
// spread over the `spread` seconds before it, if that is above 0.
void looks_read(LookInputReader *looks, double since, double spread, Tick *tick);

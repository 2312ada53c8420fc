// Reads the player's look input (the mouse or stick that turns the camera), for one tick after
// another.
#pragma once

#include "camera/camera.h"
#include "measure/trace.h"

// A reader owns nothing, and so needs no freeing.
typedef struct {
    const Camera *camera;
    int tracks[LOOK_INPUT_COUNT];    // -1 for an input that was not recorded
    bool is_delta[LOOK_INPUT_COUNT]; // its samples are amounts to be summed, and not levels

    // A game can retune its rig while it plays. These follow the tuning recorded at `tuning_time`.
    double tuning_time;
    double dead_zone, degrees_per_count; // each NAN if it is not known
} LookInputReader;

// Fails if the settings name inputs that the replay lacks.
bool look_reader_init(LookInputReader *reader, const Camera *camera, Report *report);
// The TraceFeature bits that these inputs provide.
unsigned look_reader_features(const LookInputReader *reader);
// Fills in the tick's look_inputs and its channels of input, for the world time from
// `previous_time` to the tick's own. If `spread_seconds` is above 0, each delta is spread evenly
// over that long before its sample.
void look_reader_read(LookInputReader *reader, double previous_time, double spread_seconds,
                      Tick *tick);

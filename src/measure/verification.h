// Re-runs a recorded camera's rig and shake, and compares them with what the game had.
#pragma once

#include "take/recorded_camera.h"

typedef struct {
    size_t compared_ticks;       // that were compared
    size_t differing_ticks;      // of those. The rest is about the first that did:
    size_t first_differing_tick; // its place among those compared, from 0
    double world_time;
    const char *component; // "x", "y", "z", "qx", "qy", "qz", "qw" or "fov"
    double recorded_value, rerun_value;
} Verification;

// The camera before shake, against the rig run from the recorded inputs. The recorded state is used
// only to start from: on the first tick, at a cut, and after samples that are lost.
Verification verification_of_rig(Take *take, const RecordedCamera *camera);
// The final camera, against the one before shake with the shake run on it.
Verification verification_of_shake(Take *take, const RecordedCamera *camera);

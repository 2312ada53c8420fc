// Re-runs a recorded camera's rig and shake, and compares them, bit for bit, with what the game
// recorded.
#pragma once

#include "take/recorded_camera.h"

typedef struct {
    size_t compared_ticks;
    size_t differing_ticks;

    // The first difference, if there is one.
    size_t first_differing_tick; // counted from 0, among the compared ticks
    double world_time;
    const char *component; // "x", "y", "z", "qx", "qy", "qz", "qw" or "fov"
    double recorded_value, rerun_value;
} Verification;

// Compares the unshaken camera with the rig, run from the recorded inputs. The rig's recorded state
// is used only to start from: on the first tick, at a cut, and after samples that are lost.
Verification verification_of_rig(Take *take, const RecordedCamera *camera);
// Compares the final camera with the unshaken one, after running the shake on that.
Verification verification_of_shake(Take *take, const RecordedCamera *camera);

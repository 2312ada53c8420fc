// Re-runs a recorded camera's rig and shake, and compares them with what the game had.
#pragma once

#include "take/cameras.h"

typedef struct {
    size_t ticks;     // that were compared
    size_t differing; // of those. The rest is about the first that did:
    size_t tick;      // its place among those compared, from 0
    double time;
    const char *channel; // "x", "y", "z", "qx", "qy", "qz", "qw" or "fov"
    double recorded, rerun;
} Proof;

// The camera before shake, against the rig run from the recorded inputs. The recorded state is used
// only to start from: on the first tick, at a cut, and after samples that are lost.
Proof proof_of_rig(Take *take, const RecordedCamera *camera);
// The final camera, against the one before shake with the shake run on it.
Proof proof_of_shake(Take *take, const RecordedCamera *camera);

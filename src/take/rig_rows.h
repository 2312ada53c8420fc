// How the player's camera rig (retake/rig.h) is laid out in a take. A tick is one step of the game.
// What the player did on a tick is in ordinary input tracks, and the rest of the tick is a row of
// the rig's own track.
#pragma once

#include <retake/rig.h>

#include "base/bytes.h"

typedef enum {
    RIG_LOOK_X,
    RIG_LOOK_Y,
    RIG_TURN_X,
    RIG_TURN_Y,
    RIG_STICK_X,
    RIG_STICK_Y,
    RIG_PEEK,
    RIG_STANCE,
    RIG_FIRST_PERSON,
    RIG_AIRBORNE,
    RIG_LOCKED,
    RIG_BREATH,
    RIG_INPUT_COUNT
} RigInputId;

#define RIG_INPUT_KEY_PREFIX "rig.inputs."

// Whether the input's samples are summed, as a mouse's are, and not held.
static inline bool rig_input_is_delta(RigInputId input) {
    return input <= RIG_TURN_Y;
}

// The name of the input's track, unless a camera's declaration gives another.
const char *rt_rig_input_default_name(RigInputId input);
// The key by which a camera's declaration gives another.
const char *rt_rig_input_key(RigInputId input);
// The name of the input's track, for a camera with this declaration.
const char *rt_rig_input_name(const Bytes *camera_properties, RigInputId input);

// These rows are of KIND_RIG. Storing leaves the row's time and flags alone.
void rt_rig_store_tick(const RetakeRigInput *input, const RetakeRigState *state, double *row,
                       double input_values[RIG_INPUT_COUNT]);
RetakeRigInput rt_rig_load_input(const double *row, const double input_values[RIG_INPUT_COUNT]);
RetakeRigState rt_rig_load_state(const double *row);

// These rows are of KIND_RIG_TUNING. Loading skips numbers that are out of range.
void rt_rig_store_settings(const RetakeRig *rig, double *row);
void rt_rig_load_settings(const double *row, RetakeRig *rig);

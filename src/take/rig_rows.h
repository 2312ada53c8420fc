// How a rig's tick is laid out in a take: the player's part in ordinary inputs, and the rest in a
// row of the rig's own track.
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

static inline bool rig_input_is_delta(RigInputId input) {
    return input <= RIG_TURN_Y;
}

const char *rt_rig_input_default_name(RigInputId input);
// The key of a camera's declaration that can name another track for the input.
const char *rt_rig_input_key(RigInputId input);
// The name of the input's track, for a camera with this declaration.
const char *rt_rig_input_name(const Bytes *camera, RigInputId input);

// `row` is of KIND_RIG; its time and flags are left alone.
void rt_rig_store_tick(const RetakeRigInput *input, const RetakeRigState *state, double *row,
                       double inputs[RIG_INPUT_COUNT]);
RetakeRigInput rt_rig_load_input(const double *row, const double inputs[RIG_INPUT_COUNT]);
RetakeRigState rt_rig_load_state(const double *row);
// These rows are of KIND_RIG_TUNING. Loading leaves out values that are out of range.
void rt_rig_store_settings(const RetakeRig *rig, double *row);
void rt_rig_load_settings(const double *row, RetakeRig *rig);

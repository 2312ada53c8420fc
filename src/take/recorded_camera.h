// The cameras that a take recorded: which is the main one, and the tracks and settings of each.
#pragma once

#include <retake/rig.h>

#include "feel/shake.h"
#include "take/rig_rows.h"
#include "take/take.h"

// A track that the camera lacks is -1. The pointers are borrowed.
typedef struct {
    const char *name;
    const Bytes *declaration; // its properties; empty if it has none
    int unshaken_track, shaken_track;
    int focus_track;
    int trauma_track;
    int rig_track, tuning_track;
    int rig_input_tracks[RIG_INPUT_COUNT];
    Shake shake;
    bool is_first_person; // it is its subject's own view
} RecordedCamera;

// The camera that an entity's declaration names, as a ghost's or a player's does, or else the
// main camera. That is the one named "game", or else the first that belongs to no entity. `entity`
// may be NULL.
const char *rt_entity_camera_name(const Take *take, const char *entity);
RecordedCamera rt_recorded_camera(const Take *take, const char *name);
// Whether the game shook the camera in a way of its own: it has views before and after that, and no
// trauma that moves it.
bool rt_recorded_has_own_shake(const RecordedCamera *camera);
// The camera's rig, with the settings that were declared for it.
RetakeRig rt_recorded_rig(const RecordedCamera *camera);
// Gives `rig` the settings that the game had changed to by `time`, if it had changed any.
void rt_recorded_rig_apply_tuning(Take *take, const RecordedCamera *camera, double time,
                                  RetakeRig *rig);
// The rig's input on the tick of `row`, a row of its rig track. The tick before was at
// `previous_time`.
RetakeRigInput rt_recorded_rig_input(Take *take, const RecordedCamera *camera, const double *row,
                                     double previous_time);

// The cameras that a take recorded: which is the main one, and the tracks and settings of each.
#pragma once

#include <retake/rig.h>

#include "feel/shake.h"
#include "take/rig_rows.h"
#include "take/take.h"

// A track that the camera lacks is -1.
typedef struct {
    const char *name;
    const Bytes *declaration;
    int unshaken_track, shaken_track, focus_track, trauma_track, rig_track, tuning_track;
    int rig_input_tracks[RIG_INPUT_COUNT];
    Shake shake;
} RecordedCamera;

// The one named "game", or else the first that is no entity's own.
const char *rt_main_camera_name(const Take *take);
// The one that an entity's declaration ties it to, as a ghost's or a player's does, or else the
// main one. `entity` may be NULL.
const char *rt_entity_camera_name(const Take *take, const char *entity);
RecordedCamera rt_recorded_camera(const Take *take, const char *name);
RetakeRig rt_recorded_rig(const RecordedCamera *camera); // as it was declared
// Gives `rig` the settings that the game had changed to by `time`, if it had changed any.
void rt_recorded_rig_apply_tuning(Take *take, const RecordedCamera *camera, double time,
                                  RetakeRig *rig);
// What the rig was told on the tick of `row`, when the tick before was at `previous`.
RetakeRigInput rt_recorded_rig_input(Take *take, const RecordedCamera *camera, const double *row,
                                     double previous);

// A camera's shake: trauma, which runs in world time, and hand-held motion, which runs in film
// time. Trauma is the shake's strength, from 0 to 1. A hit raises it, and it then decays.
#pragma once

#include "camera/context.h"
#include "shot/trauma.h"

typedef struct {
    Take *take;
    Shake params;
    NoiseSettings handheld;

    // The trauma is the sum of these two. The track is -1 if the history includes the recorded
    // hits.
    int trauma_track;
    const TraumaHistory *trauma_history;
    bool is_recorded_shake_baked_in; // the views to be shaken already show the recorded trauma

    // The game's camera, if it was recorded both before and after its shake but its trauma was not,
    // so that its own shake is copied. Otherwise NULL.
    const RecordedCamera *recorded_shake_camera;
    double recorded_shake_scale;

    bool is_player_view; // so it shakes as in the game, whatever its field of view
} CameraShake;

// The result borrows from the context and its clip, and has nothing to free.
bool camera_shake_init(CameraShake *shake, const CameraContext *context);
double camera_shake_trauma(const CameraShake *shake, double world_time);
View camera_shake_apply(const CameraShake *shake, double world_time, double film_time, View view);

// Moves `view` by `scale` times as much as the game's shake moved its camera, which must have been
// recorded both before and after the shake.
View recorded_shake_apply(Take *take, const RecordedCamera *recorded, double world_time,
                          double scale, View view);

// A clip's shake: trauma on the world's clock, and a hand-held sway on the film's.
#pragma once

#include "camera/context.h"
#include "shot/trauma.h"

typedef struct {
    Take *take;
    Shake shake;
    NoiseSettings handheld;
    int track;                 // of the recorded trauma, where that is read as it is stored; or -1
    bool is_applied;           // that trauma has shaken the recorded camera already
    const RecordedCamera *own; // that was recorded before and after a shake with no trauma; or NULL
    double scale;              // of that one
    const TraumaHistory *hits; // otherwise, and of what the shot adds
    bool is_players;           // view, which shakes as in the game whatever its lens
} CameraShake;

bool shaker_set_up(CameraShake *shaker, CameraContext *crew);
double shaker_trauma(const CameraShake *shaker, double world_time);
View shaker_apply(const CameraShake *shaker, double world_time, double film_time, View view);
// Moves `view` as the game's shake moved its camera, which it recorded both before and after.
View shaken_as_recorded(Take *take, const RecordedCamera *recorded, double world_time, double scale,
                        View view);

// Infers from an entity's motion what its pilot is doing, to drive control surfaces, afterburners
// and vapour. Few recordings say.
#pragma once

#include "scene/scene.h"

// `body` must have an entity.
CueSource cue_source_for_body(const Scene *scene, int body);
double motion_cue_at(const CueSource *source, MotionCue cue, SampleTime time);

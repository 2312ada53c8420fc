// Points along the paths of a recording's entities, which made-up terrain and clouds keep clear of.
#pragma once

#include "scene/scene.h"

// What holds an entity up, as far as its stand-in tells.
typedef enum {
    SUPPORT_UNKNOWN,
    SUPPORT_GROUND,
    SUPPORT_WATER,
    SUPPORT_WINGS,
    SUPPORT_NONE
} Support;

typedef struct {
    Vec3 position; // of the bottom of the entity
    Vec3 velocity;
    double size; // of the entity
    int body;
    Support support;
    bool is_end; // it is the first or the last of its entity
} PathSample;

// In the order of the bodies, and then of time.
typedef ARRAY(PathSample) PathSamples;

// Samples the root entities that have a model or a shape, but not wrecks. They are about
// `spacing` metres apart, or farther in a very long recording. The caller frees the items.
PathSamples path_samples_collect(const Scene *scene, double spacing);

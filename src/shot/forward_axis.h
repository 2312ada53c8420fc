// Detects which of an entity's own axes is its front, from the direction in which it travels.
#pragma once

#include "scene/scene.h"
#include "shot/events.h"

typedef struct {
    const char *name; // such as "-Z"; NULL if there is no evidence against the usual +Z
    Quat rotation;    // in the entity's own axes, from +Z to its front and from +Y to its top
} ForwardAxis;

// Gives one answer for the body's whole `lifetime`, so that reversing for a while changes nothing.
ForwardAxis forward_axis_detect(const Scene *scene, int body, TimeRange lifetime);

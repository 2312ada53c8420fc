// Which of an entity's own axes is its front, judged by the way that it travels.
#pragma once

#include "scene/scene.h"
#include "shot/events.h"

typedef struct {
    const char *name; // such as "-Z"; NULL if nothing speaks against the usual +Z
    Quat rotation;    // in the entity's own axes, from +Z to its front and from +Y to its top
} ForwardAxis;

// One answer for all of `life`, the time for which it exists, so that reversing for a while
// changes nothing.
ForwardAxis forward_axis_detect(const Scene *scene, int body, TimeRange life);

// Which of an entity's own axes is its front, judged by the way that it travels.
#pragma once

#include "scene/scene.h"
#include "shot/events.h"

typedef struct {
    const char *axis; // such as "-Z"; NULL if nothing speaks against the usual +Z
    Quat turn;        // in the entity's own axes, from +Z to its front and from +Y to its top
} Front;

// One answer for all of `life`, the time for which it exists, so that reversing for a while
// changes nothing.
Front front_find(const Scene *scene, int body, TimeRange life);

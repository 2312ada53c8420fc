// Which bodies (scene/scene.h) exist at a time. The cost of finding them follows their number, and
// not the number of bodies in the whole recording.
#pragma once

#include "scene/scene.h"

// Indices of bodies, in ascending order. Each body's parent is in the list too, and so comes before
// it.
typedef ARRAY(int) BodyList;

// Replaces the contents of `bodies` with all that exist at some world time in the range. It may
// also list some that exist only a few seconds before or after.
void scene_list_existing_bodies(const Scene *scene, double from_time, double to_time,
                                BodyList *bodies);
// As scene_place_all_bodies, but it leaves the placements of unlisted bodies as they are.
void scene_place_listed_bodies(const Scene *scene, const BodyList *bodies, SampleTime time,
                               Placement *placements);

typedef ARRAY(size_t) IndexList; // into one of the scene's arrays, in ascending order

// What one frame can show. All zeroes is empty, and it can be filled again and again.
typedef struct {
    BodyList bodies;         // those that exist, and those whose particles may outlast them
    IndexList parts, lights; // attached to those bodies
    IndexList emitters;      // those that may be visible
} ActiveSet;

void active_set_fill(ActiveSet *set, const Scene *scene, SampleTime time);
void active_set_free(ActiveSet *set);

// Which bodies exist at a time, found at a cost that follows their number and not that of all the
// bodies in the recording.
#pragma once

#include "scene/scene.h"

typedef ARRAY(int) BodyList; // ascending, so each comes after its parent, which is listed too

// Replaces `bodies` with all that exist at some time from `from` to `to`. It may also list some
// that exist only a few seconds before or after.
void scene_list_existing_bodies(const Scene *scene, double from, double to, BodyList *bodies);

typedef ARRAY(size_t) IndexList; // ascending, into one of the scene's arrays

// What one frame can show. All zeroes is empty.
typedef struct {
    BodyList bodies;         // the living, and those whose particles may outlast them
    IndexList parts, lights; // of those bodies
    IndexList emitters;      // that may show
} ActiveSet;

void active_set_fill(ActiveSet *set, const Scene *scene, SampleTime moment);
void active_set_free(ActiveSet *set);

// As scene_place_all_bodies, but it leaves the placements of bodies that are not listed as they
// are.
void scene_place_listed_bodies(const Scene *scene, const BodyList *bodies, SampleTime moment,
                               Placement *placements);

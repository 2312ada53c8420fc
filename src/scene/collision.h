// What stands in a camera's way: the level, whatever stands still, and moving things that are much
// larger than the subject. A figure that large counts as a box. Cut-outs, see-through parts and
// what a level's own clips move do not count.
#pragma once

#include "scene/bvh.h"
#include "scene/scene.h"

typedef struct CollisionWorld CollisionWorld;

// The scene must outlive it. The work is put off until a cast needs it.
CollisionWorld *collision_world_create(const Scene *scene);
CollisionWorld *
collision_world_create_foliage(const Scene *scene); // of the cut-outs alone, holes and all
void collision_world_destroy(CollisionWorld *solids);

typedef struct {
    SphereCast sphere_cast; // from the subject
    double world_time;
    int subject_body; // a body, or -1. Neither it nor what it carries is in the way
    double subject_size;
} CollisionQuery;

// The share of its way that is free.
double collision_free_fraction(CollisionWorld *solids, const CollisionQuery *cast);

// What is two-sided may be a solid thing or a room, and looks the same from within.
typedef enum { NOT_ENCLOSED, ENCLOSED_OR_IN_ROOM, ENCLOSED } Enclosure;

// Whether the place `cast.glide.from` sees more backs of surfaces than fronts.
Enclosure collision_test_enclosure(CollisionWorld *solids, CollisionQuery cast);
bool collision_has_obstacles(const CollisionWorld *solids,
                             int subject); // other than that body's, which may be -1

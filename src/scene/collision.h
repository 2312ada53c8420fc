// Sphere casts against whatever can be in a camera's way.
//
// That is the level, entities that stand still, and moving ones that are much larger than the
// subject, which is what the camera films. An animated model of that size counts as a box. Cutouts
// (alpha-tested parts, such as foliage), transparent parts and whatever the level's own animations
// move do not count.
#pragma once

#include "model/bvh.h"
#include "scene/scene.h"

typedef struct CollisionWorld CollisionWorld;

// The scene must outlive the world. Each BVH is built when a cast first needs it, so casts change
// the world, and one thread uses it at a time.
CollisionWorld *collision_world_create(const Scene *scene);
// A world of the cutouts alone. Their transparent texels count as solid.
CollisionWorld *collision_world_create_foliage(const Scene *scene);
void collision_world_destroy(CollisionWorld *world);

typedef struct {
    SphereCast sphere_cast; // it starts at the subject
    double world_time;
    int subject_body;    // or -1. It and its descendants are ignored
    double subject_size; // metres
} CollisionQuery;

// How far the sphere gets before it hits anything, from 0 to 1.
double collision_free_fraction(CollisionWorld *world, const CollisionQuery *query);

typedef enum {
    NOT_ENCLOSED,
    // Surrounded by double-sided surfaces, which look alike from inside a solid and inside a room.
    ENCLOSED_OR_IN_ROOM,
    ENCLOSED
} Enclosure;

// Whether the point `query.sphere_cast.from` is inside something: it sees more back faces than
// front faces. The rest of the sphere cast is ignored.
Enclosure collision_test_enclosure(CollisionWorld *world, CollisionQuery query);
// Whether there is anything to hit, apart from `subject_body` (which may be -1) and its
// descendants.
bool collision_has_obstacles(const CollisionWorld *world, int subject_body);

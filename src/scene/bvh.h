// Triangles in a tree of boxes, and how far a sphere can move before it touches one.
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

typedef struct {
    float corners[3][3]; // anticlockwise from the front
    bool is_double_sided;
} BvhTriangle;

typedef struct {
    float low[3], high[3];
    unsigned first, count; // of a leaf's facets. With no count, the two branches are at `first`
} BvhNode;

// Start with all zeroes, push the facets, and build it.
typedef struct {
    ARRAY(BvhTriangle) triangles;
    ARRAY(BvhNode) nodes;
} Bvh;

void bvh_build(Bvh *hull);
void bvh_free(Bvh *hull);

// A sphere that moves in a straight line. Against a triangle that it starts close to, it shrinks to
// half of that distance, so that it can leave a floor or a corner.
typedef struct {
    Vec3 from, to;
    double radius;
    double
        back_face_tolerance; // this near to `from`, it may come out through the back of a surface
} SphereCast;

typedef enum {
    HIT_FACE_NONE,
    HIT_FACE_FRONT,
    HIT_FACE_BACK,
    HIT_FACE_DOUBLE_SIDED_BACK
} HitFace; // the last, of a two-sided one

typedef struct {
    double fraction; // of a glide's way that is free
    HitFace face;    // that ends it
} CastHit;

// Shortens `touch` to what is free of a hull which `world` places.
void bvh_sphere_cast(const Bvh *hull, const Affine *world, const SphereCast *glide, CastHit *touch);

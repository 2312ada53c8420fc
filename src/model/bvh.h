// A bounding volume hierarchy over triangles, for sphere casts.
#pragma once

#include "base/geometry.h"
#include "base/memory.h"
#include "model/float_box.h"

typedef struct {
    vec3 corners[3]; // anticlockwise, seen from the front
    bool is_double_sided;
} BvhTriangle;

typedef struct {
    FloatBox bounds;
    unsigned first_index;    // a leaf's first triangle, or the first of a branch's two children
    unsigned triangle_count; // 0 for a branch
} BvhNode;

// Start with all zeroes, push the triangles, and call bvh_build.
typedef struct {
    ARRAY(BvhTriangle) triangles;
    ARRAY(BvhNode) nodes; // the root comes first
} Bvh;

void bvh_build(Bvh *bvh); // reorders the triangles
void bvh_free(Bvh *bvh);

// A sphere that moves in a straight line, in world space. Against a triangle that it starts close
// to, its radius shrinks to half of that distance, so that it can leave a floor or a corner.
typedef struct {
    Vec3 from, to;
    double radius; // 0 for a ray
    // Within this distance of `from`, back faces and double-sided triangles do not stop it.
    double back_face_tolerance;
} SphereCast;

typedef enum {
    HIT_FACE_NONE,
    HIT_FACE_FRONT,
    HIT_FACE_BACK,
    HIT_FACE_DOUBLE_SIDED_BACK,
    HIT_FACE_COUNT
} HitFace;

typedef struct {
    double fraction; // how far the sphere gets, from 0 at `from` to 1 at `to`
    HitFace face;
    Vec3 normal; // of the triangle's front
} CastHit;

// Replaces `nearest_hit` if the sphere hits one of the triangles sooner. Start it at a fraction of
// 1. `to_world` places the triangles.
void bvh_sphere_cast(const Bvh *bvh, const Affine *to_world, const SphereCast *cast,
                     CastHit *nearest_hit);

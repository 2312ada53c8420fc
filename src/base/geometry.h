// Rotations by angle, affine transforms and boxes, in double precision.
//
// These call libm, whose results differ between platforms, so feel/, which must give the same bits
// everywhere, may not use them.
#pragma once

#include <stdbool.h>

#include "base/vector.h"

// A rotation vector is a rotation's axis, scaled by its angle in radians.
Quat rt_quat_from_rotation_vector(Vec3 rotation_vector);
Vec3 rt_quat_to_rotation_vector(Quat q); // its angle is at most pi
// The rotation that aims -Z along `direction` with a level horizon. Straight up and down are fine.
Quat rt_quat_look_along(Vec3 direction);

// A 3x4 matrix, by columns: where the three axes and the origin end up.
typedef struct {
    Vec3 x, y, z, origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}})
#define UNIT_SCALE ((Vec3){1, 1, 1})

// Ignores the translation.
static inline Vec3 affine_transform_vector(const Affine *m, Vec3 v) {
    return vec_add(vec_add(vec_scale(m->x, v.x), vec_scale(m->y, v.y)), vec_scale(m->z, v.z));
}

static inline Vec3 affine_transform_point(const Affine *m, Vec3 point) {
    return vec_add(affine_transform_vector(m, point), m->origin);
}

// The transform that applies b, and then a.
static inline Affine affine_mul(const Affine *a, const Affine *b) {
    return (Affine){.x = affine_transform_vector(a, b->x),
                    .y = affine_transform_vector(a, b->y),
                    .z = affine_transform_vector(a, b->z),
                    .origin = affine_transform_point(a, b->origin)};
}

static inline double affine_determinant(const Affine *m) {
    return vec_dot(m->x, vec_cross(m->y, m->z));
}

// The transform that scales, then rotates, and then moves to `position`.
Affine rt_affine_compose(Vec3 position, Quat rotation, Vec3 scale);
// The opposite of rt_affine_compose. A reflection gives a negative X scale. Returns false if `m`
// shears or flattens, which the results then cannot reproduce.
bool rt_affine_decompose(const Affine *m, Vec3 *position, Quat *rotation, Vec3 *scale);
Affine rt_affine_inverse(const Affine *m); // all zeroes if `m` has no inverse
// The inverse transpose, scaled so that a normal's length stays near 1.
Affine rt_affine_normal_matrix(const Affine *m);

// An axis-aligned bounding box.
typedef struct {
    Vec3 min, max;
} Box;

#define BOX_EMPTY                                                                                  \
    ((Box){.min = {INFINITY, INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY, -INFINITY}})

static inline bool box_is_empty(Box box) {
    return box.min.x > box.max.x;
}

// An empty box has its centre at the origin.
static inline Vec3 box_centre(Box box) {
    return box_is_empty(box) ? (Vec3){0} : vec_lerp(box.min, box.max, 0.5);
}

static inline Vec3 box_size(Box box) {
    return box_is_empty(box) ? (Vec3){0} : vec_sub(box.max, box.min);
}

// `corner` is from 0 to 7. Its bits choose the maximum in X, Y and Z.
static inline Vec3 box_corner(Box box, int corner) {
    return (Vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                  corner & 4 ? box.max.z : box.min.z};
}

Box rt_box_union(Box a, Box b);
// The smallest axis-aligned box that holds the transformed box.
Box rt_box_transform(Box box, const Affine *m);

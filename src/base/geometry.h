// Rotations by angle, affine transforms and boxes, in double precision. These call libm.
#pragma once

#include <stdbool.h>

#include "base/vector.h"

// A turn is a rotation's axis scaled by its angle in radians.
Quat rt_quat_from_rotation_vector(Vec3 turn);
Vec3 rt_quat_to_rotation_vector(Quat q); // the short way round
// Aims -Z along `direction` with a level horizon. Straight up and down are fine.
Quat rt_quat_look_along(Vec3 direction);

// The images of the three axes, and of the origin.
typedef struct {
    Vec3 x, y, z, origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})
#define UNIT_SCALE ((Vec3){1, 1, 1})

static inline Vec3 affine_transform_vector(const Affine *m, Vec3 v) {
    return vec_add(vec_add(vec_scale(m->x, v.x), vec_scale(m->y, v.y)), vec_scale(m->z, v.z));
}

static inline Vec3 affine_transform_point(const Affine *m, Vec3 p) {
    return vec_add(affine_transform_vector(m, p), m->origin);
}

// Applies b, then a.
static inline Affine affine_mul(const Affine *a, const Affine *b) {
    return (Affine){affine_transform_vector(a, b->x), affine_transform_vector(a, b->y),
                    affine_transform_vector(a, b->z), affine_transform_point(a, b->origin)};
}

static inline double affine_determinant(const Affine *m) {
    return vec_dot(m->x, vec_cross(m->y, m->z));
}

Affine rt_affine_compose(Vec3 position, Quat rotation, Vec3 scale);
Affine rt_affine_inverse(const Affine *m); // all zeroes if there is none
// The opposite of rt_affine_compose. Fails if `m` shears or flattens.
bool rt_affine_decompose(const Affine *m, Vec3 *position, Quat *rotation, Vec3 *scale);
// The inverse transpose, at a size that keeps a normal's length near 1.
Affine rt_affine_normal_matrix(const Affine *m);

typedef struct {
    Vec3 min, max;
} Box;

#define BOX_EMPTY ((Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool box_is_empty(Box box) {
    return box.min.x > box.max.x;
}

// An empty box has its centre at the origin, and no size.
static inline Vec3 box_centre(Box box) {
    return box_is_empty(box) ? (Vec3){0} : vec_lerp(box.min, box.max, 0.5);
}

static inline Vec3 box_size(Box box) {
    return box_is_empty(box) ? (Vec3){0} : vec_sub(box.max, box.min);
}

static inline Vec3 box_corner(Box box, int corner) {
    return (Vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                  corner & 4 ? box.max.z : box.min.z};
}

Box rt_box_union(Box a, Box b);
Box rt_box_transform(Box box, const Affine *m);

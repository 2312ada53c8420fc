// Axis-aligned boxes in floats, in cglm's layout, for loops over a mesh's vertices.
#pragma once

#include <cglm/box.h>

#include "base/geometry.h"

typedef struct {
    vec3 corners[2]; // the lowest and the highest
} FloatBox;

#define FLOAT_BOX_EMPTY                                                                            \
    ((FloatBox){{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}})

static inline void float_box_add_point(FloatBox *box, const float point[3]) {
    vec3 copy = {point[0], point[1], point[2]}; // cglm's parameters are not const
    glm_vec3_minv(copy, box->corners[0], box->corners[0]);
    glm_vec3_maxv(copy, box->corners[1], box->corners[1]);
}

static inline void float_box_add_box(FloatBox *box, FloatBox other) {
    glm_aabb_merge(other.corners, box->corners, box->corners);
}

static inline Box float_box_to_doubles(FloatBox box) {
    const float *low = box.corners[0];
    const float *high = box.corners[1];
    return (Box){.min = {low[0], low[1], low[2]}, .max = {high[0], high[1], high[2]}};
}

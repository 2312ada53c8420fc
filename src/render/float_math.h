// Conversions from the world's doubles to cglm's floats. A position must be made relative to a
// nearby origin first.
#pragma once

#include <cglm/types-struct.h>

#include "base/geometry.h"
#include "shot/settings.h"

static inline vec2s to_vec2(double x, double y) {
    return (vec2s){{(float)x, (float)y}};
}

static inline vec2s size_to_vec2(ImageSize size) {
    return to_vec2(size.width, size.height);
}

static inline vec3s to_vec3(Vec3 v) {
    return (vec3s){{(float)v.x, (float)v.y, (float)v.z}};
}

static inline vec4s to_vec4(Vec3 v, double w) {
    return (vec4s){{(float)v.x, (float)v.y, (float)v.z, (float)w}};
}

// Leaves out the translation.
static inline mat3s to_mat3(const Affine *m) {
    return (mat3s){.col = {to_vec3(m->x), to_vec3(m->y), to_vec3(m->z)}};
}

static inline mat4s to_mat4(const Affine *m) {
    return (mat4s){
        .col = {to_vec4(m->x, 0), to_vec4(m->y, 0), to_vec4(m->z, 0), to_vec4(m->origin, 1)}};
}

static inline double affine_max_scale(const Affine *m) {
    return sqrt(fmax(vec_dot(m->x, m->x), fmax(vec_dot(m->y, m->y), vec_dot(m->z, m->z))));
}

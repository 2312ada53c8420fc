// The maths that any engine would give the example games. Units are metres, seconds and degrees,
// and +Y is up.
//
// Sines come from the feel kit (retake/feel.h), and take degrees. They replace the C library's, so
// that the games record the same bits on every platform.
#pragma once

#include <math.h>
#include <retake/feel.h>

typedef RetakeVec3 GameVector;

#define ZERO_VECTOR ((GameVector){0, 0, 0})
#define NO_ROTATION ((RetakeQuat){0, 0, 0, 1})

static inline RetakeVec2 vec2(double x, double y) {
    return (RetakeVec2){x, y};
}

static inline GameVector vec3(double x, double y, double z) {
    return (GameVector){x, y, z};
}

static inline GameVector vector_add(GameVector a, GameVector b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline GameVector vector_scale(GameVector v, double factor) {
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

// Returns a + b * factor.
static inline GameVector vector_add_scaled(GameVector a, GameVector b, double factor) {
    return vector_add(a, vector_scale(b, factor));
}

static inline GameVector vector_between(GameVector from, GameVector to) {
    return vector_add_scaled(to, from, -1);
}

static inline double vector_dot(GameVector a, GameVector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline GameVector vector_cross(GameVector a, GameVector b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vector_length(GameVector v) {
    return sqrt(vector_dot(v, v));
}

// A zero vector stays zero.
static inline GameVector vector_normalize(GameVector v) {
    const double length = vector_length(v);
    return length > 0 ? vector_scale(v, 1 / length) : v;
}

static inline GameVector raised_by(GameVector v, double height) {
    return vec3(v.x, v.y + height, v.z);
}

static inline GameVector horizontal_part(GameVector v) {
    return vec3(v.x, 0, v.z);
}

static inline double horizontal_length(GameVector v) {
    return vector_length(horizontal_part(v));
}

static inline double horizontal_distance(GameVector a, GameVector b) {
    return horizontal_length(vector_between(a, b));
}

// A unit vector, or zero if one point is above the other.
static inline GameVector horizontal_direction(GameVector from, GameVector to) {
    return vector_normalize(horizontal_part(vector_between(from, to)));
}

// Yaw 0 faces +Z, and more yaw turns left.
static inline GameVector direction_of_yaw(double yaw) {
    return vec3(retake_sin(yaw), 0, retake_cos(yaw));
}

static inline double yaw_of_direction(GameVector direction) {
    return retake_atan2(direction.x, direction.z);
}

static inline double yaw_towards(GameVector from, GameVector to) {
    return yaw_of_direction(vector_between(from, to));
}

static inline RetakeQuat rotation_of_yaw(double yaw) {
    return retake_rotation(yaw, 0, 0);
}

static inline double clamp_between(double value, double min, double max) {
    if (value < min)
        return min;
    return value > max ? max : value;
}

// A smoothstep: eases from 0 to 1 as `value` goes from `start` to `end`, which may be the lower of
// the two.
static inline double smooth_ramp(double value, double start, double end) {
    const double fraction = clamp_between((value - start) / (end - start), 0, 1);
    return fraction * fraction * (3 - 2 * fraction);
}

// The value at `index` in the random sequence that `seed` chooses.
static inline double random_between(uint32_t seed, double index, double min, double max) {
    return min + (max - min) * (retake_random(seed, index) + 1) / 2;
}

// Without the volatile, GCC 12 drops the rounding when it vectorises two calls.
static inline double round_to_float(double value) {
    volatile float rounded = (float)value;
    return rounded;
}

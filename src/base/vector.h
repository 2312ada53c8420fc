// Vectors and quaternions in double precision.
//
// Only operations that IEEE 754 rounds exactly appear here, so feel/, which must give the same bits
// on every platform, may use all of it.
#pragma once

#include <math.h>
#include <retake/types.h>

typedef RetakeVec3 Vec3;
typedef RetakeQuat Quat;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180)

// sqrt, rounded as IEEE 754 says. In a build that is not optimised, MinGW calls a sqrt of its own,
// which rounds twice.
static inline double exact_sqrt(double value) {
#if defined(__MINGW32__) && defined(__SSE2_MATH__)
    __asm__("sqrtsd %0, %0" : "+x"(value));
    return value;
#else
    return sqrt(value);
#endif
}

static inline double clamp(double value, double min, double max) {
    if (value < min)
        return min;
    return value > max ? max : value;
}

// `number`, or `fallback` if that setting was left out.
static inline double number_or(double number, double fallback) {
    return isnan(number) ? fallback : number;
}

// Eases from 0 to 1 as `fraction` does, at rest at both ends. It does not clamp.
static inline double smooth_step(double fraction) {
    return fraction * fraction * (3 - 2 * fraction);
}

// 0 up to `low`, 1 from `high` on, and a smooth step between.
static inline double smooth_ramp(double value, double low, double high) {
    return smooth_step(clamp((value - low) / (high - low), 0, 1));
}

static inline Vec3 vec_load(const double *values) {
    return (Vec3){values[0], values[1], values[2]};
}

static inline void vec_store(Vec3 v, double *values) {
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vec3 vec_mul_components(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 vec_lerp(Vec3 a, Vec3 b, double weight) {
    return vec_add(a, vec_scale(vec_sub(b, a), weight));
}

static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(Vec3 v) {
    return exact_sqrt(vec_dot(v, v));
}

static inline double vec_distance(Vec3 a, Vec3 b) {
    return vec_length(vec_sub(a, b));
}

// A zero vector stays zero.
static inline Vec3 vec_normalize(Vec3 v) {
    double length = vec_length(v);
    return length > 0 ? (Vec3){v.x / length, v.y / length, v.z / length} : v;
}

static inline Quat quat_load(const double *values) {
    return (Quat){values[0], values[1], values[2], values[3]};
}

static inline void quat_store(Quat q, double *values) {
    vec_store((Vec3){q.x, q.y, q.z}, values);
    values[3] = q.w;
}

static inline double quat_dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// A zero quaternion becomes the identity.
static inline Quat quat_normalize(Quat q) {
    double length = exact_sqrt(quat_dot(q, q));
    return length > 0 ? (Quat){q.x / length, q.y / length, q.z / length, q.w / length}
                      : QUAT_IDENTITY;
}

// `q` must have a length of 1.
static inline Quat quat_inverse(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

// The rotation by b, and then by a.
static inline Quat quat_mul(Quat a, Quat b) {
    return (Quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 axis = {q.x, q.y, q.z};
    Vec3 twice_cross = vec_scale(vec_cross(axis, v), 2);
    return vec_add(vec_add(v, vec_scale(twice_cross, q.w)), vec_cross(axis, twice_cross));
}

// The part of a rotation that is about the vertical.
static inline Quat quat_heading(Quat rotation) {
    const double length = hypot(rotation.y, rotation.w);
    return length > 0 ? (Quat){.y = rotation.y / length, .w = rotation.w / length} : QUAT_IDENTITY;
}

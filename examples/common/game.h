// What any engine would give the example games: vectors, dice, and a way to end.
//
// They take their sines from the feel kit, so they record the same bits on every platform.
#pragma once

#include <math.h>
#include <retake/retake.h>
#include <stdbool.h>
#include <stdio.h>

typedef RetakeVec3 Vec;

enum { TICK_RATE = 60 };
#define STEP (1.0 / TICK_RATE)
#define UPRIGHT ((RetakeQuat){0, 0, 0, 1})
#define COUNT(items) ((int)(sizeof(items) / sizeof *(items)))

static inline Vec add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec times(Vec v, double factor) {
    return (Vec){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vec towards(Vec from, Vec to) {
    return add(to, times(from, -1));
}

static inline Vec level(Vec v) {
    return (Vec){v.x, 0, v.z};
}

static inline Vec above(Vec v, double height) {
    return (Vec){v.x, v.y + height, v.z};
}

static inline double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double length(Vec v) {
    return sqrt(dot(v, v));
}

static inline Vec unit(Vec v) {
    return length(v) > 0 ? times(v, 1 / length(v)) : v;
}

// Across the ground.
static inline double distance(Vec a, Vec b) {
    return length(level(towards(a, b)));
}

// Yaw 0 faces +Z, and more turns left.
static inline Vec facing(double yaw) {
    return (Vec){retake_sin(yaw), 0, retake_cos(yaw)};
}

static inline double yaw_of(Vec direction) {
    return retake_atan2(direction.x, direction.z);
}

static inline double limit(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

// Eases from 0 to 1 as `value` goes from `start` to `end`.
static inline double ramp(double value, double start, double end) {
    double share = limit((value - start) / (end - start), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline double turn_towards(double yaw, double goal, double half_life) {
    return retake_wrap(retake_damp(yaw, yaw + retake_wrap(goal - yaw), half_life, STEP));
}

// Throw `number` of the die `seed`.
static inline double dice(uint32_t seed, double number, double low, double high) {
    return low + (high - low) * (retake_random(seed, number) + 1) / 2;
}

// Rounds to a float. Without the volatile, GCC 12 drops the rounding when it vectorises two.
static inline double single(double value) {
    volatile float rounded = (float)value;
    return rounded;
}

// Engines keep transforms in floats, and a take stores those in half the space.
static inline void record_transform(RetakeRecorder *recorder, RetakeId entity, Vec at,
                                    RetakeQuat turn) {
    retake_record_pose(
        recorder, entity, (Vec){single(at.x), single(at.y), single(at.z)},
        (RetakeQuat){single(turn.x), single(turn.y), single(turn.z), single(turn.w)});
}

// Closes the recording, and gives the status for main to return.
static inline int finish(RetakeRecorder *recorder) {
    char error[256];
    if (retake_close(recorder, error, sizeof error) == RETAKE_OK)
        return 0;
    fprintf(stderr, "%s\n", error);
    return 1;
}

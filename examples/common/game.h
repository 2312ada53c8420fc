// What any engine would give the example games: vectors, dice, and a way to end.
//
// They take their sines from the feel kit, so they record the same bits on every platform.
#pragma once

#include <math.h>
#include <retake/retake.h>
#include <stdbool.h>
#include <stdio.h>

typedef RetakeVec3 GameVector;

enum { TICK_RATE = 60 };
#define TICK_SECONDS (1.0 / TICK_RATE)
#define NO_ROTATION ((RetakeQuat){0, 0, 0, 1})
#define COUNT(items) ((int)(sizeof(items) / sizeof *(items)))

static inline GameVector vector_add(GameVector a, GameVector b) {
    return (GameVector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline GameVector vector_scale(GameVector v, double factor) {
    return (GameVector){v.x * factor, v.y * factor, v.z * factor};
}

static inline GameVector vector_between(GameVector from, GameVector to) {
    return vector_add(to, vector_scale(from, -1));
}

static inline GameVector horizontal_part(GameVector v) {
    return (GameVector){v.x, 0, v.z};
}

static inline GameVector raised_by(GameVector v, double height) {
    return (GameVector){v.x, v.y + height, v.z};
}

static inline double vector_dot(GameVector a, GameVector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double vector_length(GameVector v) {
    return sqrt(vector_dot(v, v));
}

static inline GameVector vector_normalize(GameVector v) {
    return vector_length(v) > 0 ? vector_scale(v, 1 / vector_length(v)) : v;
}

// Across the ground.
static inline double horizontal_distance(GameVector a, GameVector b) {
    return vector_length(horizontal_part(vector_between(a, b)));
}

// Yaw 0 faces +Z, and more turns left.
static inline GameVector direction_of_yaw(double yaw) {
    return (GameVector){retake_sin(yaw), 0, retake_cos(yaw)};
}

static inline double yaw_of_direction(GameVector direction) {
    return retake_atan2(direction.x, direction.z);
}

static inline double clamp_between(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

// Eases from 0 to 1 as `value` goes from `start` to `end`.
static inline double smooth_ramp(double value, double start, double end) {
    double share = clamp_between((value - start) / (end - start), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline double damp_yaw(double yaw, double goal, double half_life) {
    return retake_wrap(retake_damp(yaw, yaw + retake_wrap(goal - yaw), half_life, TICK_SECONDS));
}

// Throw `number` of the die `seed`.
static inline double random_between(uint32_t seed, double number, double low, double high) {
    return low + (high - low) * (retake_random(seed, number) + 1) / 2;
}

// Rounds to a float. Without the volatile, GCC 12 drops the rounding when it vectorises two.
static inline double round_to_float(double value) {
    volatile float rounded = (float)value;
    return rounded;
}

// Engines keep transforms in floats, and a take stores those in half the space.
static inline void record_transform(RetakeRecorder *recorder, RetakeId entity, GameVector at,
                                    RetakeQuat turn) {
    retake_record_pose(
        recorder, entity,
        (GameVector){round_to_float(at.x), round_to_float(at.y), round_to_float(at.z)},
        (RetakeQuat){round_to_float(turn.x), round_to_float(turn.y), round_to_float(turn.z),
                     round_to_float(turn.w)});
}

// Closes the recording, and gives the status for main to return.
static inline int finish_recording(RetakeRecorder *recorder) {
    char error[256];
    if (retake_close(recorder, error, sizeof error) == RETAKE_OK)
        return 0;
    fprintf(stderr, "%s\n", error);
    return 1;
}

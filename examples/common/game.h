// What the example games' loops share: the tick, which is one fixed step of a game, and helpers for
// sticks, damping and recording.
#pragma once

#include <retake/retake.h>
#include <stdbool.h>
#include <stdio.h>

#include "game_math.h"

#define COUNT(items) ((int)(sizeof(items) / sizeof *(items)))

enum { TICK_RATE = 60 };
#define TICK_SECONDS (1.0 / TICK_RATE)

// A gamepad's stick reports whole steps, this many from its centre to its edge.
enum { STICK_STEPS = 128 };

static inline double round_to_stick_step(double tilt) {
    return floor(tilt * STICK_STEPS + 0.5) / STICK_STEPS;
}

// Moves `value` towards `goal` for one tick. Half of the gap closes in `half_life` seconds.
static inline double damp(double value, double goal, double half_life) {
    return retake_damp(value, goal, half_life, TICK_SECONDS);
}

// Like damp, for an angle in degrees, which turns the short way round.
static inline double damp_yaw(double yaw, double goal, double half_life) {
    return retake_wrap(damp(yaw, yaw + retake_wrap(goal - yaw), half_life));
}

// Records a pose that is rounded to floats. Engines keep transforms in floats, and a take stores
// those in half the space.
static inline void record_transform(RetakeRecorder *recorder, RetakeId entity, GameVector position,
                                    RetakeQuat rotation) {
    const GameVector rounded_position = {round_to_float(position.x), round_to_float(position.y),
                                         round_to_float(position.z)};
    const RetakeQuat rounded_rotation = {round_to_float(rotation.x), round_to_float(rotation.y),
                                         round_to_float(rotation.z), round_to_float(rotation.w)};
    retake_record_pose(recorder, entity, rounded_position, rounded_rotation);
}

// Closes the recording, and returns the exit status for main.
static inline int finish_recording(RetakeRecorder *recorder) {
    char error[256];
    if (retake_close(recorder, error, sizeof error) != RETAKE_OK) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    return 0;
}

// Camera shake as a closed form of seed, trauma and time. docs/shake.md specifies it.
#pragma once

#include <stdint.h>

#include "base/vector.h"

// A camera at one instant. It looks down its own -Z.
typedef struct {
    Vec3 position;
    Quat rotation;
    double fov_degrees; // vertical
} View;

typedef enum { SHAKE_PERLIN, SHAKE_RANDOM, SHAKE_SIGN } ShakeNoise;
#define SHAKE_NOISE_NAMES "perlin|random|sign"

typedef struct {
    uint32_t seed;
    ShakeNoise noise;
    double decay;     // trauma lost per second
    double exponent;  // strength is trauma to this power
    double frequency; // of SHAKE_PERLIN, in Hz
    double tick_rate; // how often the other kinds draw a fresh value, in Hz
    Vec3 max_angle;   // yaw, pitch, roll, in degrees
    Vec3 max_offset;  // along the camera's own axes, in metres
} Shake;

#define SHAKE_DEFAULT                                                                              \
    ((Shake){.decay = 1, .exponent = 2, .frequency = 15, .tick_rate = 60, .max_angle = {3, 3, 5}})

// Trauma just after the latest hit. All zeroes is no trauma.
typedef struct {
    double time, level;
} Trauma;

// Trauma in 0..1 at a time no earlier than the latest hit.
double rt_trauma_at(Trauma trauma, double decay, double time);
Trauma rt_trauma_add(Trauma trauma, double decay, double time, double amount);
// `view` shaken by `trauma` at `time`. With no trauma it comes back bit for bit.
View rt_shake_apply(const Shake *shake, double trauma, double time, View view);

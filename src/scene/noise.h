// Seeded random numbers and noise, for what the scene makes up: particles, clouds and terrain.
#pragma once

#include <stdint.h>

#include "base/vector.h"

// Mixes one more number into a seed.
static inline uint64_t seed_mix(uint64_t seed, int64_t value) {
    uint64_t bits = (seed ^ (uint64_t)value) * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    return bits ^ bits >> 29;
}

// From 0 up to 1. Each call changes the seed, so that the next gives another number.
static inline double random_fraction(uint64_t *seed) {
    *seed = seed_mix(*seed, 1);
    return (double)(*seed >> 11) * 0x1p-53;
}

// From -1 to 1.
static inline double random_signed(uint64_t *seed) {
    return 2 * random_fraction(seed) - 1;
}

Vec3 random_in_cube(uint64_t *seed); // each component from -1 to 1
Vec3 random_direction(uint64_t *seed);

// Gradient noise from about -1 to 1, with features one unit across.
double noise_2d(uint64_t seed, double x, double y);
// The sum of octaves that each have twice the frequency and half the amplitude of the one before.
double fractal_noise_2d(uint64_t seed, double x, double y, int octave_count);

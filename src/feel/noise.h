// Seeded noise of one variable, in -1..1. docs/shake.md specifies it.
#pragma once

#include <stdint.h>

// An independent, uniform value for each whole number `cell`.
double rt_noise_uniform(uint32_t seed, double cell);
// Gradient (Perlin) noise: smooth, and zero at whole numbers.
double rt_noise_gradient(uint32_t seed, double x);

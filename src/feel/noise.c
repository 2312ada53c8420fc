// Seeded noise of one variable. docs/shake.md specifies it.
#include "feel/strict_float.h"

#include <stdbool.h>

#include "feel/portable_math.h"

static const double TWO_TO_32 = 4294967296.0;
// The fraction of the golden ratio, which keeps a seed of 0 from hashing to 0.
static const uint32_t SEED_OFFSET = 0x9e3779b9U;

// Shifts and odd multipliers (the fractions of the square roots of 2 and 3) spread each bit.
static uint32_t hash_bits(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x6a09e667U;
    bits = (bits ^ (bits >> 15)) * 0xbb67ae85U;
    return bits ^ (bits >> 16);
}

double retake_random(uint32_t seed, double cell) {
    const double wrapped_cell = cell - TWO_TO_32 * floor(cell / TWO_TO_32);
    const bool is_in_range = wrapped_cell >= 0 && wrapped_cell < TWO_TO_32; // false for NaN
    const uint32_t cell_bits = is_in_range ? (uint32_t)wrapped_cell : 0;
    const uint32_t hash = hash_bits(hash_bits(seed + SEED_OFFSET) ^ hash_bits(cell_bits));
    return (hash + 0.5) / (TWO_TO_32 / 2) - 1;
}

double retake_noise(uint32_t seed, double x) {
    const double cell = floor(x);
    const double u = x - cell;
    // Each whole number has a random slope. These are the lines through the two nearest.
    const double left_line = retake_random(seed, cell) * u;
    const double right_line = retake_random(seed, cell + 1) * (u - 1);
    const double fade = u * u * u * (u * (u * 6 - 15) + 10);
    // Slopes of at most 1 reach only one half, so the result is doubled.
    return 2 * (left_line + fade * (right_line - left_line));
}

// Seeded noise of one variable. docs/shake.md specifies it.
#include "feel/strict_float.h"

#include "feel/portable_math.h"

static const double TWO_TO_32 = 4294967296.0;

// Shifts and odd multipliers (the fractions of the square roots of 2 and 3) spread each bit.
static uint32_t scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x6a09e667U;
    bits = (bits ^ bits >> 15) * 0xbb67ae85U;
    return bits ^ bits >> 16;
}

double retake_random(uint32_t seed, double cell) {
    double within = cell - TWO_TO_32 * floor(cell / TWO_TO_32);
    uint32_t wrapped = within >= 0 && within < TWO_TO_32 ? (uint32_t)within : 0;
    uint32_t bits = scramble(scramble(seed + 0x9e3779b9U) ^ scramble(wrapped));
    return (bits + 0.5) / (TWO_TO_32 / 2) - 1;
}

double retake_noise(uint32_t seed, double x) {
    double cell = floor(x), u = x - cell;
    double left = retake_random(seed, cell) * u;
    double right = retake_random(seed, cell + 1) * (u - 1);
    double fade = u * u * u * (u * (u * 6 - 15) + 10);
    return 2 * (left + fade * (right - left)); // slopes of at most 1 reach only one half
}

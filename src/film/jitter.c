#include "film/jitter.h"

#include <retake/feel.h>

// The first two dimensions of Sobol's sequence, as fractions of 2^32.
static void sobol(uint32_t index, uint32_t point[2]) {
    point[0] = point[1] = 0;
    for (uint32_t x = 1U << 31, y = x; index; index >>= 1, x >>= 1, y ^= y >> 1) {
        point[0] ^= index & 1 ? x : 0;
        point[1] ^= index & 1 ? y : 0;
    }
}

// Owen's scramble: each bit is flipped, or not, by a coin that the bits above it choose.
static double scrambled(uint32_t bits, uint32_t seed) {
    enum { LEVELS = 16 };
    uint32_t flips = 0;
    for (int level = 0; level < LEVELS; level++) {
        uint32_t above = (1U << 31 | bits >> 1) >> (31 - level);
        flips |= (uint32_t)(retake_random(seed, above) < 0) << (31 - level);
    }
    return (bits ^ flips) * 0x1p-32;
}

Jitter jitter_in_sequence(int index) {
    uint32_t point[2];
    sobol((uint32_t)index, point);
    return (Jitter){scrambled(point[0], 1), scrambled(point[1], 2)};
}

static int common_divisor(int a, int b) {
    return b ? common_divisor(b, a % b) : a;
}

// A step near `share` of the way round that visits every one of `count` places.
static int stride(int count, double share) {
    int step = (int)lround(count * share);
    while (common_divisor(count, step) != 1)
        step++;
    return step;
}

static double wrapped(double place) {
    return place - floor(place);
}

Jitter jitter_in_pass(int pass, int slice, int slices) {
    uint32_t point[2];
    sobol((uint32_t)pass, point);
    // The golden section spreads both successive slices and the pairs (x, y). However often the
    // passes double, a third of a step stays a third of a step from the edge of its cell.
    int step = stride(slices, 0.382), x = slice * step % slices, y = x * step % slices;
    return (Jitter){wrapped((x + 1.0 / 3) / slices + point[0] * 0x1p-32),
                    wrapped((y + 1.0 / 3) / slices + point[1] * 0x1p-32)};
}

// The soft filter is a tent a pixel and a half wide.
double jitter_offset(PixelFilter filter, double place) {
    if (filter == FILTER_BOX)
        return place - 0.5;
    return copysign(0.75 * (1 - sqrt(1 - fabs(2 * place - 1))), place - 0.5);
}

// Low-discrepancy sample patterns for sub-frames.
#include "film/jitter.h"

#include <assert.h>
#include <retake/feel.h>

// The soft pixel filter is a tent with this half width.
static const double TENT_RADIUS_PIXELS = 0.75;
static const double GOLDEN_RATIO_FRACTION = 0.6180339887;
// Each round's spirals are turned by this many half turns from those of the round before.
static const double SPIRAL_TURN_PER_ROUND = 0.3;
static const double SUN_SPIRAL_TURN = 0.25; // from the lens's spiral
// Each pattern visits its points in steps of about its own fraction of their count, so that the
// patterns are unrelated to each other and to time.
static const double LENS_STEP_FRACTION = 0.382;
static const double SUN_STEP_FRACTION = 0.707;
static const double DITHER_STEP_FRACTION = 0.236;

// One of the first two dimensions of Sobol's sequence, as a fraction of 2^32.
static uint32_t sobol(uint32_t index, int dimension) {
    uint32_t result = 0;
    uint32_t direction = 1U << 31;
    for (uint32_t bits = index; bits; bits >>= 1) {
        if (bits & 1)
            result ^= direction;
        direction = dimension == 0 ? direction >> 1 : direction ^ (direction >> 1);
    }
    return result;
}

// Each bit is flipped, or not, by a hash of the bits above it. The result is from 0 to 1.
static double owen_scramble(uint32_t bits, uint32_t seed) {
    enum { SCRAMBLED_BITS = 16 };
    uint32_t flips = 0;
    for (int level = 0; level < SCRAMBLED_BITS; level++) {
        // The leading 1 tells prefixes of different lengths apart.
        const uint32_t prefix = ((1U << 31) | (bits >> 1)) >> (31 - level);
        if (retake_random(seed, prefix) < 0)
            flips |= 1U << (31 - level);
    }
    return (bits ^ flips) * 0x1p-32;
}

// From 0 to 1 across the pixel, along one axis.
static double pixel_sample(int index, int count, int axis) {
    // The rounds of 1, 2 and 4, in fourteenths. No two of these share a row or a column.
    // Jitter that drifts with time skews a streak, so the round of 4 drifts against the one before.
    static const double first_rounds[][2] = {{7, 7},  {3, 11}, {11, 3}, {5, 1},
                                             {13, 9}, {9, 13}, {1, 5}};
    if (count == 1 || count == 2 || count == 4)
        return first_rounds[count - 1 + index][axis] / 14;
    const double scrambled =
        owen_scramble(sobol((uint32_t)index, axis), (uint32_t)(2 * count + axis));
    return (floor(scrambled * count) + 0.5) / count;
}

// Turns a uniform sample into an offset in pixels that is distributed as the filter is.
static double warp_to_filter(PixelFilter filter, double sample) {
    if (filter == FILTER_BOX)
        return sample - 0.5;
    return copysign(TENT_RADIUS_PIXELS * (1 - sqrt(1 - fabs(2 * sample - 1))), sample - 0.5);
}

static int greatest_common_divisor(int a, int b) {
    return b ? greatest_common_divisor(b, a % b) : a;
}

// A permutation of the indices below `count`.
static int permute(int index, int count, double step_fraction) {
    int step = (int)lround(count * step_fraction);
    while (greatest_common_divisor(count, step) != 1)
        step++;
    return index * step % count;
}

// Points come in opposite pairs, along a spiral. A lone point is the centre.
static void disc_sample(int index, int count, double disc_radius, double half_turns,
                        double point[2]) {
    const int pair = index / 2;
    const int pair_count = (count + 1) / 2;
    const double angle = PI * (GOLDEN_RATIO_FRACTION * pair + half_turns + index % 2);
    const double radius = count > 1 ? disc_radius * sqrt((pair + 0.5) / pair_count) : 0;
    point[0] = radius * cos(angle);
    point[1] = radius * sin(angle);
}

void jitter_sub_frame(SubFrame *sub_frame, PixelFilter filter, int index, int count,
                      double lens_patch_radius) {
    assert(index >= 0 && index < count);
    for (int axis = 0; axis < 2; axis++)
        sub_frame->jitter[axis] = warp_to_filter(filter, pixel_sample(index, count, axis));
    const double half_turns = SPIRAL_TURN_PER_ROUND * log2(count);
    // The points and their patches together spread light as far as the whole lens does.
    const double lens_radius = sqrt(1 - lens_patch_radius * lens_patch_radius);
    // In a small round, opposite points of the lens are best kept together in time.
    const int lens_index = count <= 4 ? index : permute(index, count, LENS_STEP_FRACTION);
    disc_sample(lens_index, count, lens_radius, half_turns, sub_frame->lens_point);
    disc_sample(permute(index, count, SUN_STEP_FRACTION), count, 1, half_turns + SUN_SPIRAL_TURN,
                sub_frame->sun_point);
    sub_frame->dither = (permute(index, count, DITHER_STEP_FRACTION) + 0.5) / count;
}

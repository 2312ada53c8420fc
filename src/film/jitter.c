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

// From 0 to 1 across the pixel. The first three rounds together share no row or column.
static void pixel_place(int index, int count, double place[2]) {
    static const double first[][2] = {{7, 7}, {3, 11}, {11, 3}, {1, 5}, {13, 9}, {5, 1}, {9, 13}};
    uint32_t point[2];
    sobol((uint32_t)index, point);
    for (uint32_t i = 0; i < 2; i++) {
        if (count == 1 || count == 2 || count == 4)
            place[i] = first[count - 1 + index][i] / 14;
        else
            place[i] = (floor(scrambled(point[i], 2 * (uint32_t)count + i) * count) + 0.5) / count;
    }
}

// Pixels from the centre. The soft filter is a tent a pixel and a half wide.
static double filtered(PixelFilter filter, double place) {
    if (filter == FILTER_BOX)
        return place - 0.5;
    return copysign(0.75 * (1 - sqrt(1 - fabs(2 * place - 1))), place - 0.5);
}

static int common_divisor(int a, int b) {
    return b ? common_divisor(b, a % b) : a;
}

// Visits each of `count` places, in steps near `share` of the way round.
static int shuffled(int index, int count, double share) {
    int step = (int)lround(count * share);
    while (common_divisor(count, step) != 1)
        step++;
    return index * step % count;
}

// A spiral fills half of a disc, and its opposite the other half. A lone point is the middle.
static void disc_place(int index, int count, double radius, double turn, double point[2]) {
    int pair = index / 2, pairs = (count + 1) / 2;
    double angle = PI * (0.6180339887 * pair + turn + index % 2);
    radius *= count > 1 ? sqrt((pair + 0.5) / pairs) : 0;
    point[0] = radius * cos(angle);
    point[1] = radius * sin(angle);
}

void jitter_place(SubFrame *sub_frame, PixelFilter filter, int index, int count, double patch) {
    double place[2], turn = 0.3 * log2(count);
    pixel_place(index, count, place);
    for (int i = 0; i < 2; i++)
        sub_frame->jitter[i] = filtered(filter, place[i]);
    // With its patch, a point spreads light as far as the whole lens does.
    disc_place(shuffled(index, count, 0.382), count, sqrt(1 - patch * patch), turn,
               sub_frame->lens_point);
    disc_place(shuffled(index, count, 0.707), count, 1, turn + 0.25, sub_frame->sun_point);
    sub_frame->sun_point[2] = (shuffled(index, count, 0.236) + 0.5) / count;
}

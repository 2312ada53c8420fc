// Random vectors, and gradient noise on a square lattice.
#include "scene/noise.h"

Vec3 random_in_cube(uint64_t *seed) {
    const double x = random_signed(seed);
    const double y = random_signed(seed);
    return (Vec3){x, y, random_signed(seed)};
}

Vec3 random_direction(uint64_t *seed) {
    const double height = random_signed(seed);
    const double angle = 2 * PI * random_fraction(seed);
    const double radius = sqrt(1 - height * height);
    return (Vec3){radius * cos(angle), height, radius * sin(angle)};
}

// The ramp of one lattice point, at an offset from it.
static double lattice_ramp(uint64_t seed, int64_t column, int64_t row, double x, double y) {
    const uint64_t bits = seed_mix(seed_mix(seed, column), row);
    return ((double)(bits >> 48) * x + (double)(bits >> 32 & 0xffff) * y) * 0x1p-15 - x - y;
}

static double smoother_step(double t) {
    return t * t * t * (t * (6 * t - 15) + 10);
}

double noise_2d(uint64_t seed, double x, double y) {
    const double amplitude = 1.8;
    const int64_t column = (int64_t)floor(x), row = (int64_t)floor(y);
    x -= floor(x);
    y -= floor(y);
    const double across = smoother_step(x), up = smoother_step(y);
    const double below = lattice_ramp(seed, column, row, x, y) * (1 - across) +
                         lattice_ramp(seed, column + 1, row, x - 1, y) * across;
    const double above = lattice_ramp(seed, column, row + 1, x, y - 1) * (1 - across) +
                         lattice_ramp(seed, column + 1, row + 1, x - 1, y - 1) * across;
    return amplitude * (below + (above - below) * up);
}

double fractal_noise_2d(uint64_t seed, double x, double y, int octave_count) {
    double sum = 0, amplitude = 1;
    for (int octave = 0; octave < octave_count; octave++) {
        sum += amplitude * noise_2d(seed + (uint64_t)octave, x, y);
        // Each octave is also turned, so that their lattices do not line up.
        const double next_x = 1.6 * x + 1.2 * y;
        y = 1.6 * y - 1.2 * x;
        x = next_x;
        amplitude /= 2;
    }
    return sum;
}

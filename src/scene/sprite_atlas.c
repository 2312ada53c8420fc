// Draws each sprite from noise and simple shapes.
#include "scene/sprite_atlas.h"

#include "base/memory.h"
#include "scene/noise.h"

enum { CELL_SIZE = 256, ATLAS_COLUMNS = 4, ATLAS_ROWS = 4 };

// A sprite at one point.
typedef struct {
    double density;
    double height; // towards the viewer, in radii. The normals follow from it
    double exposure;
} SpriteSample;

// x and y run from -1 to 1, with y up.
typedef SpriteSample SpriteFunction(uint64_t seed, double x, double y);

// Rounded bumps about a unit across, with creases between them. From 0 in a crease to 1.
static double billow_noise(uint64_t seed, double x, double y) {
    double nearest_squared = 1;
    for (int i = 0; i < 9; i++) {
        const int64_t column = (int64_t)floor(x) + i % 3 - 1, row = (int64_t)floor(y) + i / 3 - 1;
        const uint64_t bits = seed_mix(seed_mix(seed, column), row);
        const double across = (double)column + (double)(bits >> 48) * 0x1p-16 - x;
        const double up = (double)row + (double)(bits >> 32 & 0xffff) * 0x1p-16 - y;
        const double distance_squared = across * across + up * up;
        nearest_squared = distance_squared < nearest_squared ? distance_squared : nearest_squared;
    }
    return 1 - nearest_squared;
}

static SpriteSample puff(uint64_t seed, double x, double y) {
    const double radius = sqrt(x * x + y * y);
    const double warped_x = x + 0.07 * noise_2d(seed + 10, 4 * x, 4 * y);
    const double warped_y = y + 0.07 * noise_2d(seed + 11, 4 * x, 4 * y);
    const double large = billow_noise(seed, 1.7 * warped_x, 1.7 * warped_y);
    const double medium = billow_noise(seed + 1, 4.1 * warped_x, 4.1 * warped_y);
    const double small = billow_noise(seed + 2, 9.5 * warped_x, 9.5 * warped_y);
    const double grain = fractal_noise_2d(seed + 3, 11 * x, 11 * y, 2);
    const double bumps = 0.52 * large + 0.29 * medium + 0.15 * small + 0.025 * grain; // about 0.75
    const double thickness = 1 - radius * radius * 1.3 + 1.15 * (bumps - 0.8);
    return (SpriteSample){
        .density = smooth_ramp(thickness, 0, 0.85) * smooth_ramp(radius, 0.98, 0.8),
        .height = 0.3 * large + 0.1 * medium + 0.03 * small - 0.42 * radius * radius,
        .exposure = clamp(2.4 * (bumps - 0.52), 0, 1),
    };
}

static SpriteSample cloud(uint64_t seed, double x, double y) {
    const double radius = sqrt(x * x + y * y);
    const double large = billow_noise(seed, 1.9 * x, 1.9 * y),
                 medium = billow_noise(seed + 1, 4.7 * x, 4.7 * y);
    const double shreds = fractal_noise_2d(seed + 2, 4 * x, 4 * y, 4);
    const double thickness =
        1 - 1.35 * radius * radius + 0.6 * (large - 0.8) + 0.3 * (medium - 0.8) + 0.14 * shreds;
    return (SpriteSample){
        .density = smooth_ramp(thickness, 0, 1) * smooth_ramp(radius, 0.98, 0.8),
        .height = 0.1 * large + 0.018 * medium - 0.22 * radius * radius,
        .exposure = 0.55 + 0.3 * large + 0.06 * shreds,
    };
}

static SpriteSample wisp(uint64_t seed, double x, double y) {
    const double radius = sqrt(x * x + y * y);
    const double warped_x = x + 0.3 * fractal_noise_2d(seed + 10, 1.4 * x, 1.4 * y, 2);
    const double warped_y = y + 0.3 * fractal_noise_2d(seed + 20, 1.4 * x, 1.4 * y, 2);
    const double swirl = fractal_noise_2d(seed, 2 * warped_x, 2 * warped_y, 4);
    const double body = 1 - smooth_ramp(radius, 0, 0.98);
    return (SpriteSample){
        .density =
            clamp(body * (0.9 + 0.75 * swirl), 0, 1) * smooth_ramp(body + 0.3 * swirl, 0, 0.4),
        .height = 0.35 * body + 0.06 * swirl,
        .exposure = clamp(0.25 + 0.5 * body + 0.4 * swirl, 0, 1),
    };
}

// A lump with a few flat faces.
static SpriteSample fragment(uint64_t seed, double x, double y) {
    enum { FACE_COUNT = 5 };
    double inset = 0.9 - sqrt(x * x + y * y);
    for (int face = 0; face < FACE_COUNT; face++) {
        const double angle = 2 * PI * (face + 0.7 * random_fraction(&seed)) / FACE_COUNT;
        const double distance = 0.15 + 0.45 * random_fraction(&seed);
        inset = fmin(inset, distance - x * cos(angle) - y * sin(angle));
    }
    return (SpriteSample){.density = smooth_ramp(inset, 0, 0.03),
                          .height = 1.2 * inset,
                          .exposure = clamp(1 - 5 * inset, 0.1, 1)};
}

static double bell_curve(double radius) {
    const double edge = exp(-4.5);
    return fmax(exp(-4.5 * radius * radius) - edge, 0) / (1 - edge);
}

static SpriteSample glow(uint64_t seed, double x, double y) {
    (void)seed;
    const double level = bell_curve(sqrt(x * x + y * y));
    return (SpriteSample){.density = level, .exposure = 0.3 + 0.5 * level};
}

static SpriteSample flash(uint64_t seed, double x, double y) {
    const double radius = sqrt(x * x + y * y) + 1e-6;
    const double ray = fractal_noise_2d(seed, 2.6 * x / radius, 2.6 * y / radius, 3);
    const double level = bell_curve(radius / clamp(0.62 + 0.36 * ray, 0.3, 1));
    return (SpriteSample){.density = level * level, .exposure = level};
}

static SpriteSample band(uint64_t seed, double x, double y) {
    (void)seed;
    (void)y;
    return (SpriteSample){.density = fmin(2.5 * (1 - x * x), 1), .exposure = 0.7};
}

static SpriteSample soft_band(uint64_t seed, double x, double y) {
    (void)y;
    return glow(seed, x, 0);
}

static const struct {
    SpriteFunction *function;
    int first_cell, form_count;
} sprites[SPRITE_COUNT] = {
    [SPRITE_PUFF] = {puff, 0, 4},
    [SPRITE_WISP] = {wisp, 4, 3},
    [SPRITE_FRAGMENT] = {fragment, 7, 3},
    [SPRITE_GLOW] = {glow, 10, 1},
    [SPRITE_FLASH] = {flash, 11, 1},
    [SPRITE_BAND] = {band, 12, 1},
    [SPRITE_SOFT_BAND] = {soft_band, 13, 1},
    [SPRITE_CLOUD] = {cloud, 14, 2},
};

UvRect sprite_atlas_cell(Sprite sprite, uint64_t form) {
    const int cell =
        sprites[sprite].first_cell + (int)(form % (uint64_t)sprites[sprite].form_count);
    const int column = cell % ATLAS_COLUMNS, row = cell / ATLAS_COLUMNS;
    return (UvRect){.left = (double)column / ATLAS_COLUMNS,
                    .top = (double)row / ATLAS_ROWS,
                    .right = (column + 1.0) / ATLAS_COLUMNS,
                    .bottom = (row + 1.0) / ATLAS_ROWS};
}

static uint8_t to_byte(double fraction) {
    return (uint8_t)lround(UINT8_MAX * clamp(fraction, 0, 1));
}

static void draw_cell(Image *atlas, int cell, SpriteFunction *function) {
    enum { SIDE = CELL_SIZE + 1 }; // one more row and column, for the slopes
    const double texel_size = 2.0 / CELL_SIZE;
    SpriteSample(*samples)[SIDE] = rt_alloc(SIDE, sizeof *samples);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            samples[y][x] =
                function(seed_mix(0, cell), (x + 0.5) * texel_size - 1, 1 - (y + 0.5) * texel_size);
    }
    for (int y = 0; y < CELL_SIZE; y++) {
        for (int x = 0; x < CELL_SIZE; x++) {
            const SpriteSample *sample = &samples[y][x];
            const Vec3 normal =
                vec_normalize((Vec3){sample->height - samples[y][x + 1].height,
                                     samples[y + 1][x].height - sample->height, texel_size});
            uint8_t *pixel = image_pixel(atlas, cell % ATLAS_COLUMNS * CELL_SIZE + x,
                                         cell / ATLAS_COLUMNS * CELL_SIZE + y);
            pixel[0] = to_byte(0.5 + 0.5 * normal.x);
            pixel[1] = to_byte(0.5 + 0.5 * normal.y);
            pixel[2] = to_byte(sample->exposure);
            pixel[3] = to_byte(sample->density);
        }
    }
    free(samples);
}

Image sprite_atlas_create(void) {
    Image atlas = image_allocate(ATLAS_COLUMNS * CELL_SIZE, ATLAS_ROWS * CELL_SIZE);
    for (Sprite sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        for (int form = 0; form < sprites[sprite].form_count; form++)
            draw_cell(&atlas, sprites[sprite].first_cell + form, sprites[sprite].function);
    }
    return atlas;
}

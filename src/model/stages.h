// Staged shading: a material as a fixed-function renderer draws it. Each *stage* blends one
// texture, times a colour, over the result so far. All of that is done on sRGB values, and is
// clamped to between 0 and 1.
#pragma once

#include "model/material.h"

enum {
    MAX_STAGES = 8,
    MAX_SKY_STAGES = 4,
    MAX_STAGE_FRAMES = 8,
    MAX_STAGE_UV_TRANSFORMS = 4,
    MAX_VERTEX_DEFORMS = 3
};
enum { SKY_BOX_FACE_COUNT = 6 };

// shaders/staged.vert repeats the numbers of the next five enums.
typedef enum {
    WAVE_SINE,
    WAVE_TRIANGLE,
    WAVE_SQUARE,
    WAVE_SAWTOOTH,
    WAVE_INVERSE_SAWTOOTH,
    WAVE_NOISE
} WaveShape;
typedef enum {
    STAGE_UV_FIRST,
    STAGE_UV_SECOND,
    STAGE_UV_ENVIRONMENT,
    STAGE_UV_POSITION
} StageUvSource;
// An entity's colour multiplies that of its vertices.
typedef enum {
    STAGE_COLOR_WHITE,
    STAGE_COLOR_VERTEX,
    STAGE_COLOR_ONE_MINUS_VERTEX,
    STAGE_COLOR_LIGHT
} StageColorSource;
typedef enum {
    STAGE_ALPHA_ONE,
    STAGE_ALPHA_VERTEX,
    STAGE_ALPHA_ONE_MINUS_VERTEX,
    STAGE_ALPHA_SPECULAR,
    STAGE_ALPHA_DISTANCE
} StageAlphaSource;
// With FACING_CAMERA, a vertex is a sprite's centre, and its second texture coordinates are its
// offset to the right and upwards. With FACING_ABOUT_AXIS, it is on a ribbon's axis, which is its
// normal, and the first of those is its offset to the side.
typedef enum { SPRITE_FACING_FIXED, SPRITE_FACING_CAMERA, SPRITE_FACING_ABOUT_AXIS } SpriteFacing;

typedef enum {
    FACTOR_ZERO,
    FACTOR_ONE,
    FACTOR_SOURCE_COLOR,
    FACTOR_ONE_MINUS_SOURCE_COLOR,
    FACTOR_SOURCE_ALPHA,
    FACTOR_ONE_MINUS_SOURCE_ALPHA,
    FACTOR_DESTINATION_COLOR,
    FACTOR_ONE_MINUS_DESTINATION_COLOR
} BlendFactor;
typedef enum {
    ALPHA_TEST_NONE,
    ALPHA_TEST_ABOVE_ZERO,
    ALPHA_TEST_BELOW_HALF,
    ALPHA_TEST_FROM_HALF
} StageAlphaTest;

// base + amplitude f(phase + frequency seconds), where f has the shape, and a period of 1.
typedef struct {
    WaveShape shape;
    double base, amplitude, phase, frequency;
} Wave;

typedef enum { UV_MATRIX, UV_SCROLL, UV_ROTATE, UV_STRETCH, UV_TURBULENCE } StageUvTransformKind;

typedef struct {
    StageUvTransformKind kind;
    // The rows of a 2x3 matrix; or how far u and v scroll in a second; or degrees a second about
    // the texture's centre.
    double numbers[6];
    Wave wave; // the size of a stretch, about the centre; or the offset of a turbulence, whose base
               // is ignored
} StageUvTransform;

typedef struct {
    MaterialTexture frames[MAX_STAGE_FRAMES];
    int frame_count; // 0 for white
    double frames_per_second;
    StageUvSource uv_source;
    double uv_planes[6]; // for STAGE_UV_POSITION: u and v are the position's dot products with
                         // these two
    StageUvTransform uv_transforms[MAX_STAGE_UV_TRANSFORMS];
    int uv_transform_count;
    // Its colour is the product of these. Each wave is clamped to between 0 and 1.
    double color[4];
    StageColorSource color_source;
    StageAlphaSource alpha_source;
    Wave color_wave, alpha_wave;
    BlendFactor source_factor, destination_factor;
    // Where it fails, the stage is skipped. In a cutout, the first stage's cuts the holes.
    StageAlphaTest alpha_test;
} Stage;

#define STAGE_DEFAULT                                                                              \
    ((Stage){.color = {1, 1, 1, 1},                                                                \
             .color_wave.base = 1,                                                                 \
             .alpha_wave.base = 1,                                                                 \
             .source_factor = FACTOR_ONE})

// Moves each vertex by a wave, in the mesh's units.
typedef struct {
    Wave wave;
    double direction[3];      // all zeroes for along its normal
    double phase_gradient[4]; // its dot product with (x, y, z, u) adds to the wave's phase
} VertexDeform;

struct StagedShading {
    Stage stages[MAX_STAGES];
    int stage_count;
    VertexDeform deforms[MAX_VERTEX_DEFORMS];
    int deform_count;
    SpriteFacing facing;
    double time_offset; // seconds, which are added to its clock
    // Above 0, the surface shows a sky at infinity: its box, and then its stages on a dome. The
    // dome is a sphere of radius 1 plus this, whose centre is 1 below the eye.
    double cloud_height;
    MaterialTexture
        sky_box[SKY_BOX_FACE_COUNT]; // in the order of a take's sky; all present or none
};

// The names of those enums' values (base/choices.h).
extern const char *const wave_shape_names[];
extern const char *const stage_uv_source_names[];
extern const char *const stage_color_source_names[];
extern const char *const stage_alpha_source_names[];
extern const char *const sprite_facing_names[];
extern const char *const blend_factor_names[];
extern const char *const stage_alpha_test_names[];
extern const char *const stage_uv_transform_names[];

// How many numbers a transform of this kind has, or 0 if it has a wave.
static inline size_t stage_uv_transform_number_count(StageUvTransformKind kind) {
    static const size_t counts[] = {
        [UV_MATRIX] = 6, [UV_SCROLL] = 2, [UV_ROTATE] = 1, [UV_TURBULENCE] = 0};
    return counts[kind];
}

double wave_at(const Wave *wave, double seconds);

// A stage's texture coordinates at one time. Each of u and v is its row's dot product with (source,
// 1), plus that of its turbulence with two sines of the position.
typedef struct {
    double rows[2][4];
    double turbulence[2][2];
    double turbulence_phase;
} StageUvMapping;

StageUvMapping stage_uv_mapping_at(const Stage *stage, double seconds);
// The white stage has no frame, and gives one that is not present.
MaterialTexture stage_frame_at(const Stage *stage, double seconds);

// Whether the stage hides all that is under it.
static inline bool stage_is_opaque(const Stage *stage) {
    return stage->destination_factor == FACTOR_ZERO &&
           stage->source_factor < FACTOR_DESTINATION_COLOR;
}

static inline bool staged_shading_is_sky(const StagedShading *shading) {
    return shading && shading->cloud_height > 0;
}

// How far its deforms can move a vertex.
double staged_shading_reach(const StagedShading *shading);
// Adds `offset` to the index of each of its images.
void staged_shading_offset_images(StagedShading *shading, int offset);

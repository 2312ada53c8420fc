// Evaluates the parts of staged shading that change with time.
#include "model/stages.h"

#include <retake/feel.h>

const char *const wave_shape_names[] = {[WAVE_SINE] = "sine",
                                        [WAVE_TRIANGLE] = "triangle",
                                        [WAVE_SQUARE] = "square",
                                        [WAVE_SAWTOOTH] = "sawtooth",
                                        [WAVE_INVERSE_SAWTOOTH] = "inverse_sawtooth",
                                        [WAVE_NOISE] = "noise",
                                        NULL};
const char *const stage_uv_source_names[] = {[STAGE_UV_FIRST] = "first",
                                             [STAGE_UV_SECOND] = "second",
                                             [STAGE_UV_ENVIRONMENT] = "environment",
                                             [STAGE_UV_POSITION] = "position",
                                             NULL};
const char *const stage_color_source_names[] = {[STAGE_COLOR_WHITE] = "white",
                                                [STAGE_COLOR_VERTEX] = "vertex",
                                                [STAGE_COLOR_ONE_MINUS_VERTEX] = "one_minus_vertex",
                                                [STAGE_COLOR_LIGHT] = "light",
                                                NULL};
const char *const stage_alpha_source_names[] = {[STAGE_ALPHA_ONE] = "one",
                                                [STAGE_ALPHA_VERTEX] = "vertex",
                                                [STAGE_ALPHA_ONE_MINUS_VERTEX] = "one_minus_vertex",
                                                [STAGE_ALPHA_SPECULAR] = "specular",
                                                [STAGE_ALPHA_DISTANCE] = "distance",
                                                NULL};
const char *const sprite_facing_names[] = {[SPRITE_FACING_FIXED] = "fixed",
                                           [SPRITE_FACING_CAMERA] = "camera",
                                           [SPRITE_FACING_ABOUT_AXIS] = "axis",
                                           NULL};
const char *const blend_factor_names[] = {[FACTOR_ZERO] = "zero",
                                          [FACTOR_ONE] = "one",
                                          [FACTOR_SOURCE_COLOR] = "src_color",
                                          [FACTOR_ONE_MINUS_SOURCE_COLOR] = "one_minus_src_color",
                                          [FACTOR_SOURCE_ALPHA] = "src_alpha",
                                          [FACTOR_ONE_MINUS_SOURCE_ALPHA] = "one_minus_src_alpha",
                                          [FACTOR_DESTINATION_COLOR] = "dst_color",
                                          [FACTOR_ONE_MINUS_DESTINATION_COLOR] =
                                              "one_minus_dst_color",
                                          NULL};
const char *const stage_alpha_test_names[] = {[ALPHA_TEST_NONE] = "none",
                                              [ALPHA_TEST_ABOVE_ZERO] = "above_zero",
                                              [ALPHA_TEST_BELOW_HALF] = "below_half",
                                              [ALPHA_TEST_FROM_HALF] = "from_half",
                                              NULL};
const char *const stage_uv_transform_names[] = {
    [UV_MATRIX] = "matrix",   [UV_SCROLL] = "scroll",         [UV_ROTATE] = "rotate",
    [UV_STRETCH] = "stretch", [UV_TURBULENCE] = "turbulence", NULL};

static double fraction_of(double value) {
    return value - floor(value);
}

static double shape_at(WaveShape shape, double cycles) {
    const double fraction = fraction_of(cycles);
    switch (shape) {
    case WAVE_TRIANGLE:
        return 4 * fabs(fraction_of(cycles + 0.75) - 0.5) - 1;
    case WAVE_SQUARE:
        return fraction < 0.5 ? 1 : -1;
    case WAVE_SAWTOOTH:
        return fraction;
    case WAVE_INVERSE_SAWTOOTH:
        return 1 - fraction;
    case WAVE_NOISE:
        return retake_noise(0, cycles);
    default:
        return sin(2 * PI * fraction);
    }
}

double wave_at(const Wave *wave, double seconds) {
    if (wave->amplitude == 0)
        return wave->base;
    return wave->base +
           wave->amplitude * shape_at(wave->shape, wave->phase + wave->frequency * seconds);
}

// `matrix` has two rows of three.
static void apply_matrix(StageUvMapping *mapping, const double matrix[6]) {
    const StageUvMapping before = *mapping;
    for (size_t axis = 0; axis < 2; axis++) {
        const double *row = matrix + 3 * axis;
        for (int i = 0; i < 4; i++)
            mapping->rows[axis][i] = row[0] * before.rows[0][i] + row[1] * before.rows[1][i];
        mapping->rows[axis][3] += row[2];
        for (int i = 0; i < 2; i++)
            mapping->turbulence[axis][i] =
                row[0] * before.turbulence[0][i] + row[1] * before.turbulence[1][i];
    }
}

// Scales and turns about the texture's centre.
static void apply_similarity(StageUvMapping *mapping, double scale, double radians) {
    const double cosine = scale * cos(radians), sine = scale * sin(radians);
    apply_matrix(mapping, (double[]){cosine, -sine, 0.5 * (1 - cosine + sine), sine, cosine,
                                     0.5 * (1 - cosine - sine)});
}

static void apply_transform(StageUvMapping *mapping, const StageUvTransform *transform,
                            double seconds) {
    const double min_stretch = 1e-4;
    const double *numbers = transform->numbers;
    if (transform->kind == UV_MATRIX) {
        apply_matrix(mapping, numbers);
    } else if (transform->kind == UV_SCROLL) {
        for (int axis = 0; axis < 2; axis++)
            mapping->rows[axis][3] += fraction_of(numbers[axis] * seconds);
    } else if (transform->kind == UV_ROTATE) {
        apply_similarity(mapping, 1, -numbers[0] * seconds * RADIANS_PER_DEGREE);
    } else if (transform->kind == UV_STRETCH) {
        const double size = wave_at(&transform->wave, seconds);
        apply_similarity(mapping, 1 / copysign(fmax(fabs(size), min_stretch), size), 0);
    } else {
        for (int axis = 0; axis < 2; axis++)
            mapping->turbulence[axis][axis] += transform->wave.amplitude;
        mapping->turbulence_phase =
            fraction_of(transform->wave.phase + transform->wave.frequency * seconds);
    }
}

StageUvMapping stage_uv_mapping_at(const Stage *stage, double seconds) {
    StageUvMapping mapping = {.rows = {{1, 0, 0, 0}, {0, 1, 0, 0}}};
    if (stage->uv_source == STAGE_UV_POSITION) {
        vec_store(vec_load(stage->uv_planes), mapping.rows[0]);
        vec_store(vec_load(stage->uv_planes + 3), mapping.rows[1]);
    }
    for (int i = 0; i < stage->uv_transform_count; i++)
        apply_transform(&mapping, &stage->uv_transforms[i], seconds);
    return mapping;
}

MaterialTexture stage_frame_at(const Stage *stage, double seconds) {
    const double tolerance =
        1e-6; // a count that falls this short of a whole number, by rounding, has reached it
    if (stage->frame_count == 0)
        return (MaterialTexture){0};
    const double frame = floor(fmax(seconds * stage->frames_per_second, 0) + tolerance);
    return stage->frames[(int)fmod(frame, stage->frame_count)];
}

double staged_shading_reach(const StagedShading *shading) {
    double reach = 0;
    for (int i = 0; i < shading->deform_count; i++) {
        const VertexDeform *deform = &shading->deforms[i];
        const double length = vec_length(vec_load(deform->direction));
        reach +=
            (fabs(deform->wave.base) + fabs(deform->wave.amplitude)) * (length > 0 ? length : 1);
    }
    return reach;
}

void staged_shading_offset_images(StagedShading *shading, int offset) {
    for (int i = 0; i < shading->stage_count; i++) {
        for (int frame = 0; frame < shading->stages[i].frame_count; frame++)
            shading->stages[i].frames[frame].image += offset;
    }
    for (int face = 0; face < SKY_BOX_FACE_COUNT; face++)
        shading->sky_box[face].image += offset;
}

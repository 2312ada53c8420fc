// Chooses a frame's fog.
#include "render/fog.h"

#include "render/float_math.h"

// The aerial perspective of a clear day, over the default stage's land or sea.
static const double AIR_HALF_DISTANCE_METRES = 26000;
static const double AIR_SCALE_HEIGHT_METRES = 3500;
// The grid fades into the horizon well beyond the action. Its fog starts at this multiple of the
// subject's depth, and its length is at least these multiples of the subject's size and of the
// camera's height.
static const double GRID_FOG_START_DEPTHS = 2;
static const double GRID_FOG_SUBJECT_SIZES = 25;
static const double GRID_FOG_CAMERA_HEIGHTS = 12;
static const double MIN_FOG_LENGTH_METRES = 1e-3;

static Vec3 horizon_color(const Environment *environment, const EnvironmentTextures *textures) {
    if (environment->has_background)
        return environment->background_color;
    return textures->skybox ? textures->sky_lighting.horizon_reflection
                            : environment->horizon_color;
}

static Fog stage_fog(const RenderFrame *frame, Vec3 horizon) {
    const DefaultStage *stage = frame->stage;
    Fog fog = {.color = horizon, .max_amount = 1, .kind = RETAKE_FOG_EXPONENTIAL};
    if (frame->scene->environment.ground == GROUND_GRID) {
        const double camera_height = frame->origin.y - stage->ground_height;
        fog.start_distance = GRID_FOG_START_DEPTHS * frame->subject_depth;
        fog.length = fmax(fmax(stage->extent, GRID_FOG_SUBJECT_SIZES * frame->subject_size),
                          GRID_FOG_CAMERA_HEIGHTS * camera_height);
    } else {
        fog.length = AIR_HALF_DISTANCE_METRES;
        fog.scale_height = AIR_SCALE_HEIGHT_METRES;
        fog.base_height = stage->ground_height;
    }
    return fog;
}

static double linear_length(const Environment *environment) {
    return fmax(environment->fog_end - environment->fog_start, MIN_FOG_LENGTH_METRES);
}

static Fog recorded_fog(const Environment *environment) {
    const bool is_linear = environment->fog_kind == RETAKE_FOG_LINEAR;
    const bool is_additive = environment->fog_kind == RETAKE_FOG_ADDITIVE;
    return (Fog){
        .kind = environment->fog_kind,
        .color = environment->fog_color,
        .start_distance = is_additive ? 0 : environment->fog_start,
        .length = is_linear ? linear_length(environment)
                            : fmax(environment->fog_half_distance, MIN_FOG_LENGTH_METRES),
        .max_amount = is_additive ? 1 : environment->fog_max,
        .scale_height = environment->fog_height,
        .base_height = environment->fog_base,
        .lamp_haze = environment->fog_lamp_haze,
    };
}

Fog fog_for_frame(const RenderFrame *frame, const EnvironmentTextures *textures) {
    const Environment *environment = &frame->scene->environment;
    const LookSettings *look = frame->look;
    const Vec3 horizon = horizon_color(environment, textures);
    if (look->has_fog && look->mist.distance > 0) {
        return (Fog){
            .color = isnan(look->mist.color.x) ? horizon : look->mist.color,
            .length = look->mist.distance,
            .max_amount = 1,
            .kind = RETAKE_FOG_EXPONENTIAL,
            .lamp_haze = 1,
            .scale_height = look->mist.height,
            .base_height = look->mist.base,
        };
    }
    if (look->has_fog && environment->fog_max > 0)
        return recorded_fog(environment);
    return frame->stage ? stage_fog(frame, horizon) : (Fog){0};
}

// Adding fog to each of several layers would add too much, so they fade into linear fog instead.
Fog fog_for_transparent_surfaces(const RenderFrame *frame, const Fog *fog) {
    const Environment *environment = &frame->scene->environment;
    Fog result = *fog;
    if (fog->kind == RETAKE_FOG_ADDITIVE) {
        result.kind = RETAKE_FOG_LINEAR;
        result.start_distance = environment->fog_start;
        result.length = linear_length(environment);
        result.max_amount = environment->fog_max;
        result.fades_surfaces = true;
    }
    return result;
}

void fog_set_uniforms(const Fog *fog, ShaderCache *shaders, const RenderFrame *frame) {
    if (fog->max_amount <= 0)
        return;
    const FogUniforms uniforms = {
        .color = to_vec3(fog->color),
        .start_distance = (float)fog->start_distance,
        .inverse_length = (float)(1 / fog->length),
        .max_amount = (float)fog->max_amount,
        .is_exponential = fog->kind != RETAKE_FOG_LINEAR,
        .extinction = fog->kind == RETAKE_FOG_ADDITIVE ? 0 : 1,
        .fade = fog->fades_surfaces ? 1 : 0,
        .inverse_scale_height = fog->scale_height > 0 ? (float)(1 / fog->scale_height) : 0,
        .origin_height = (float)(frame->origin.y - fog->base_height),
    };
    SET_UNIFORMS(shaders, &uniforms);
}

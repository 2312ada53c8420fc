// Chooses a frame's fog, and hands it and the light of the sun and the sky to the shaders.
#include "render/lighting.h"

#include <cglm/struct/vec3.h>

#include "render/float_math.h"

// The haze of a clear day, over the default stage's land or sea.
static const double HAZE_HALF_DISTANCE_METRES = 14000;
static const double HAZE_SCALE_HEIGHT_METRES = 3500;
// The grid fades into the horizon well beyond the action. Its fog starts at this multiple of the
// subject's depth, and its length is at least these multiples of the subject's size and of the
// camera's height.
static const double GRID_FOG_START_DEPTHS = 2;
static const double GRID_FOG_SUBJECT_SIZES = 25;
static const double GRID_FOG_CAMERA_HEIGHTS = 12;
static const double MIN_FOG_LENGTH_METRES = 1e-3;

// Added to the sun and to the sky before one is divided by the other, since either may be black.
static const double HUE_BIAS = 0.05;

// Its members are as in fog.glsl. Lengths are in metres.
typedef struct {
    Vec3 color;
    double start_distance, length;
    double max_amount; // 0 for no fog
    bool is_exponential;
    double scale_height; // 0 for even fog
    double base_height;
} Fog;

bool frame_has_sun_shadows(const RenderFrame *frame) {
    const Environment *environment = &frame->scene->environment;
    const bool has_lit_surfaces = frame->stage || frame->scene->has_lit_parts;
    return has_lit_surfaces && frame->look->has_shadows && environment->sun_casts_shadows &&
           vec_length(environment->sun_color) > 0;
}

static Vec3 horizon_color(const Environment *environment, const TextureCache *textures) {
    if (environment->has_background)
        return environment->background_color;
    return textures->skybox ? textures->sky_lighting.horizon_reflection
                            : environment->horizon_color;
}

static Fog stage_fog(const RenderFrame *frame, Vec3 horizon) {
    const DefaultStage *stage = frame->stage;
    Fog fog = {.color = horizon, .max_amount = 1, .is_exponential = true};
    if (frame->scene->environment.ground == GROUND_GRID) {
        const double camera_height = frame->origin.y - stage->ground_height;
        fog.start_distance = GRID_FOG_START_DEPTHS * frame->subject_depth;
        fog.length = fmax(fmax(stage->extent, GRID_FOG_SUBJECT_SIZES * frame->subject_size),
                          GRID_FOG_CAMERA_HEIGHTS * camera_height);
    } else {
        fog.length = HAZE_HALF_DISTANCE_METRES;
        fog.scale_height = HAZE_SCALE_HEIGHT_METRES;
        fog.base_height = stage->ground_height;
    }
    return fog;
}

// The shot's mist comes first, then the recording's fog, and then the default stage's.
static Fog choose_fog(const RenderFrame *frame, const TextureCache *textures) {
    const Environment *environment = &frame->scene->environment;
    const LookSettings *look = frame->look;
    const Vec3 horizon = horizon_color(environment, textures);
    if (look->has_fog && look->mist.distance > 0) {
        return (Fog){
            .color = isnan(look->mist.color.x) ? horizon : look->mist.color,
            .length = look->mist.distance,
            .max_amount = 1,
            .is_exponential = true,
            .scale_height = look->mist.height,
            .base_height = look->mist.base,
        };
    }
    if (look->has_fog && environment->fog_max > 0) {
        return (Fog){
            .color = environment->fog_color,
            .start_distance = environment->fog_start,
            .length = fmax(environment->fog_end - environment->fog_start, MIN_FOG_LENGTH_METRES),
            .max_amount = environment->fog_max,
            .scale_height = environment->fog_height,
            .base_height = environment->fog_base,
        };
    }
    return frame->stage ? stage_fog(frame, horizon) : (Fog){0};
}

static void set_fog_uniforms(ShaderCache *shaders, const RenderFrame *frame, const Fog *fog) {
    const FogUniforms uniforms = {
        .color = to_vec3(fog->color),
        .start_distance = (float)fog->start_distance,
        .inverse_length = (float)(1 / fog->length),
        .max_amount = (float)fog->max_amount,
        .is_exponential = fog->is_exponential,
        .inverse_scale_height = fog->scale_height > 0 ? (float)(1 / fog->scale_height) : 0,
        .origin_height = (float)(frame->origin.y - fog->base_height),
    };
    SET_UNIFORMS(shaders, &uniforms);
}

static void set_light_uniforms(ShaderCache *shaders, const Environment *environment,
                               const SkyLighting *sky) {
    LightUniforms uniforms = {
        .to_sun = to_vec3(environment->to_sun),
        .sun_color = to_vec3(environment->sun_color),
        .zenith_reflection = to_vec3(sky->zenith_reflection),
        .horizon_reflection = to_vec3(sky->horizon_reflection),
        .ground_reflection = to_vec3(sky->ground_reflection),
    };
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 *faces = sky->ambient_cube[axis];
        const Vec3 mean = vec_lerp(faces[0], faces[1], 0.5);
        uniforms.ambient_mean.columns[axis].value = to_vec3(mean);
        uniforms.ambient_half_difference.columns[axis].value = to_vec3(vec_sub(faces[0], mean));
    }
    SET_UNIFORMS(shaders, &uniforms);
}

static vec3s sun_to_sky_ratio(const Environment *environment, const SkyLighting *sky_lighting) {
    const Vec3 bias = vec_scale(UNIT_SCALE, HUE_BIAS);
    const Vec3 sun = vec_add(environment->sun_color, bias);
    const Vec3 sky_from_above = vec_add(sky_lighting->ambient_cube[1][0], bias);
    const vec3s ratio = glms_vec3_div(to_vec3(sun), to_vec3(sky_from_above));
    return glms_vec3_divs(ratio, ratio.y);
}

FrameLighting lighting_begin_frame(ShaderCache *shaders, const RenderFrame *frame,
                                   const TextureCache *textures, const SunShadows *sun_shadows,
                                   const LocalLights *local_lights) {
    const Environment *environment = &frame->scene->environment;
    const Fog fog = choose_fog(frame, textures);
    const bool has_fog = fog.max_amount > 0;
    if (has_fog)
        set_fog_uniforms(shaders, frame, &fog);
    set_light_uniforms(shaders, environment, &textures->sky_lighting);
    return (FrameLighting){
        .sun_shadows = sun_shadows,
        .local_lights = local_lights->visible.count ? local_lights : NULL,
        .has_fog = has_fog,
        .has_height_fog = has_fog && fog.scale_height > 0,
        .sun_to_sky_ratio = sun_to_sky_ratio(environment, &textures->sky_lighting),
    };
}

LightingOptions lighting_options(const FrameLighting *lighting, bool is_lit, bool has_specular) {
    return (LightingOptions){
        .is_lit = is_lit,
        .has_specular = is_lit && has_specular,
        .has_sun_shadows = is_lit && lighting->sun_shadows,
        .has_local_lights = is_lit && lighting->local_lights,
        .has_fog = lighting->has_fog,
    };
}

void lighting_bind_textures(const FrameLighting *lighting, ShaderCache *shaders,
                            LightingOptions options) {
    if (options.has_sun_shadows)
        sun_shadows_bind_texture(lighting->sun_shadows, shaders);
    if (options.has_local_lights)
        local_lights_bind_textures(lighting->local_lights, shaders);
}

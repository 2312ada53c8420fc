// Hands the light of the sun and the sky to the shaders, and chooses their options.
#include "render/lighting.h"

#include <cglm/struct/vec3.h>

#include "base/color.h"
#include "render/float_math.h"
#include "scene/weather.h"

// Added to the sun and to the sky before one is divided by the other, since either may be black.
static const double HUE_BIAS = 0.05;

bool frame_has_sun_shadows(const RenderFrame *frame) {
    const Environment *environment = &frame->scene->environment;
    const bool has_lit_surfaces = frame->stage || frame->scene->has_lit_parts;
    return has_lit_surfaces && frame->look->has_shadows && environment->sun_casts_shadows &&
           vec_length(environment->sun_color) > 0;
}

double daylight_luminance(const Environment *environment, const SkyLighting *sky) {
    return color_luminance(
        vec_add(sky->ambient_cube[1][0],
                vec_scale(environment->sun_color, fmax(environment->to_sun.y, 0))));
}

static void set_light_uniforms(const FrameLighting *lighting, ShaderCache *shaders,
                               const RenderFrame *frame) {
    // How much of a flash of lightning reaches a surface that faces along each axis, and against
    // it.
    static const double lightning_shares[3][2] = {{0.6, 0.45}, {1, 0.2}, {0.55, 0.5}};
    const Environment *environment = &frame->scene->environment;
    const SkyLighting *sky = &lighting->environment->sky_lighting;
    LightUniforms uniforms = {
        .to_sun = to_vec3(environment->to_sun),
        .reflection_strength = (float)frame->look->reflections,
        .sun_color = to_vec3(environment->sun_color),
        .zenith_reflection = to_vec3(vec_add(sky->zenith_reflection, lighting->lightning)),
        .horizon_reflection = to_vec3(vec_add(sky->horizon_reflection, lighting->lightning)),
        .ground_reflection = to_vec3(sky->ground_reflection),
    };
    for (int axis = 0; axis < 3; axis++) {
        Vec3 faces[2];
        for (int side = 0; side < 2; side++) {
            faces[side] = vec_scale(lighting->lightning, lightning_shares[axis][side]);
            if (!lighting->environment->light_grid)
                faces[side] = vec_add(faces[side], sky->ambient_cube[axis][side]);
        }
        const Vec3 mean = vec_lerp(faces[0], faces[1], 0.5);
        uniforms.ambient_mean.columns[axis].value = to_vec3(mean);
        uniforms.ambient_half_difference.columns[axis].value = to_vec3(vec_sub(faces[0], mean));
    }
    SET_UNIFORMS(shaders, &uniforms);
}

static void set_grid_uniforms(ShaderCache *shaders, const RenderFrame *frame,
                              const LightGridProperties *grid) {
    const LightGridUniforms uniforms = {
        .origin = to_vec3(vec_sub(grid->origin, frame->origin)),
        .intensity = (float)grid->intensity,
        .inverse_spacing = glms_vec3_div(to_vec3(UNIT_SCALE), to_vec3(grid->spacing)),
        .counts =
            to_vec3((Vec3){floor(grid->counts.x), floor(grid->counts.y), floor(grid->counts.z)}),
    };
    SET_UNIFORMS(shaders, &uniforms);
}

static vec3s sun_to_sky_ratio(const Environment *environment, const SkyLighting *sky_lighting) {
    const Vec3 bias = vec_scale(UNIT_SCALE, HUE_BIAS);
    const Vec3 sun = vec_add(environment->sun_color, bias);
    const Vec3 sky_from_above = vec_add(sky_lighting->ambient_cube[1][0], bias);
    const vec3s ratio = glms_vec3_div(to_vec3(sun), to_vec3(sky_from_above));
    return glms_vec3_divs(ratio, ratio.y);
}

void lighting_begin_frame(FrameLighting *lighting, ShaderCache *shaders, const RenderFrame *frame) {
    const Environment *environment = &frame->scene->environment;
    const double seconds =
        frame->shutter->centre->world_time.time - rt_take_start(frame->scene->take);
    lighting->fog = fog_for_frame(frame, lighting->environment);
    lighting->lightning =
        frame->look->has_weather ? weather_lightning_at(&environment->weather, seconds) : (Vec3){0};
    lighting->has_sun = vec_length(environment->sun_color) > 0;
    lighting->sun_to_sky_ratio =
        sun_to_sky_ratio(environment, &lighting->environment->sky_lighting);
    set_light_uniforms(lighting, shaders, frame);
    if (lighting->environment->light_grid)
        set_grid_uniforms(shaders, frame, lighting->environment->light_grid_properties);
}

ShadingOptions lighting_options(const FrameLighting *lighting, SurfaceFeatures features) {
    const LocalLights *lamps = lighting->local_lights;
    if (!features.is_lit && !features.has_baked_light)
        return (ShadingOptions){.lighting.has_fog = lighting_has_fog(lighting)};
    const bool is_lit = features.is_lit || lighting->has_sun;
    return (ShadingOptions){
        .lighting = {.is_lit = is_lit,
                     .has_sun_shadows = is_lit && lighting->sun_shadows != NULL,
                     .has_local_lights = lamps->visible.count > 0,
                     .has_lamp_shadows = lamps->shadowed_count > 0,
                     .has_fog = lighting_has_fog(lighting)},
        .brdf = {.has_specular = features.has_specular,
                 .has_extra_lobes = features.has_extra_lobes},
        .local_lights.has_spot_lights = lamps->has_spot_lights,
        .sky_light.has_light_grid = is_lit && lighting->environment->light_grid != 0,
    };
}

void lighting_bind_textures(const FrameLighting *lighting, ShaderCache *shaders,
                            ShadingOptions options) {
    if (options.lighting.has_sun_shadows)
        sun_shadows_bind_texture(lighting->sun_shadows, shaders);
    if (options.lighting.has_local_lights)
        local_lights_bind_textures(lighting->local_lights, shaders);
    if (options.lighting.has_lamp_shadows)
        shader_bind_texture(shaders, "lamp_shadow_atlas", lighting->lamp_shadows->atlas.depth);
    if (options.sky_light.has_light_grid)
        shader_bind_texture(shaders, "light_grid", lighting->environment->light_grid);
}

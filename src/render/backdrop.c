// Draws the default stage's ground, and the sky.
#include "render/backdrop.h"

#include <assert.h>

#include "render/float_math.h"
#include "render/projection.h"

// The ground's pattern repeats after this many cells. The second is PERIOD in ground_patterns.glsl.
static const double GRID_PERIOD_CELLS = 1e4;
static const double OUTDOOR_PERIOD_CELLS = 16384;
// What a depth image holds where it shows the sky.
static const float SKY_DEPTH_METRES = 1e10F;

static bool is_outdoor_stage(const RenderFrame *frame) {
    return frame->stage && frame->scene->environment.ground != GROUND_GRID;
}

void ground_draw(const PassContext *pass) {
    const RenderFrame *frame = pass->frame;
    const DefaultStage *stage = frame->stage;
    assert(stage);
    ShaderCache *shaders = pass->gpu->shaders;
    const bool is_sea = frame->scene->environment.ground == GROUND_SEA;
    const GroundFragOptions options = {
        .is_land = is_outdoor_stage(frame) && !is_sea,
        .is_sea = is_sea,
    };
    CameraUniforms camera = projection_camera_uniforms(
        frame, pass->sub_frame, frame->shutter->body_flags[LEVEL_BODY].uses_frozen_camera);
    projection_limit_velocities(&camera, frame, pass->sub_frame);
    const double period = is_outdoor_stage(frame) ? OUTDOOR_PERIOD_CELLS : GRID_PERIOD_CELLS;
    const GroundUniforms ground = {
        .origin_cell = to_vec2(remainder(frame->origin.x / stage->cell_size, period),
                               remainder(frame->origin.z / stage->cell_size, period)),
        .height = (float)(stage->ground_height - frame->origin.y),
        .inverse_cell_size = (float)(1 / stage->cell_size),
        .depth_scale = 1 - gpu_reversed_far_depth(),
    };
    tile_region_use_shader(pass->region, shaders, ground_frag(options));
    SET_UNIFORMS(shaders, &camera);
    SET_UNIFORMS(shaders, &ground);
    tile_region_draw(pass->region, shaders);
}

static void set_sky_colors(SkyUniforms *sky, const RenderFrame *frame) {
    const Environment *environment = &frame->scene->environment;
    const bool has_gradient =
        !environment->has_background && (environment->has_gradient || frame->look->has_stage);
    sky->to_sun = to_vec3(environment->to_sun);
    if (has_gradient) {
        sky->zenith_color = to_vec3(environment->zenith_color);
        sky->horizon_color = to_vec3(environment->horizon_color);
        // With no ground to hide it, the lower half of the sky darkens.
        sky->nadir_color = to_vec3(vec_scale(environment->horizon_color, frame->stage ? 1 : 0.5));
        sky->sun_color = to_vec3(environment->sun_color);
    } else {
        sky->zenith_color = to_vec3(environment->background_color);
        sky->horizon_color = sky->zenith_color;
        sky->nadir_color = sky->zenith_color;
    }
}

void sky_draw(const PassContext *pass, const FrameLighting *lighting,
              const Framebuffer *opaque_layer) {
    const float constant_values[] = {
        [RENDER_FOREGROUND] = 0,
        [RENDER_SKY_MATTE] = 1,
        [RENDER_DEPTH] = SKY_DEPTH_METRES,
    };
    const RenderFrame *frame = pass->frame;
    ShaderCache *shaders = pass->gpu->shaders;
    const GLuint skybox = lighting->environment->skybox;
    const SkyFragOptions options = {
        .has_skybox = skybox != 0,
        .has_clouds = is_outdoor_stage(frame),
        .has_fog = lighting->fog.scale_height > 0, // even fog would hide all of the sky
    };
    SkyUniforms sky = projection_sky_uniforms(frame, pass->sub_frame);
    set_sky_colors(&sky, frame);
    sky.skybox_intensity = (float)frame->scene->environment.sky_intensity;
    sky.lightning = to_vec3(lighting->lightning);
    sky.is_constant = frame->mode != RENDER_COLOR;
    sky.constant_value = constant_values[frame->mode];
    framebuffer_bind(opaque_layer);
    tile_region_use_shader(pass->region, shaders, sky_frag(options));
    shader_bind_texture(shaders, "skybox", skybox);
    SET_UNIFORMS(shaders, &sky);
    tile_region_draw(pass->region, shaders);
}

// Runs lamp_haze.frag for sub-frames, and lamp_haze_resolve.frag for the band.
#include "render/lamp_haze.h"

#include "render/float_math.h"
#include "render/projection.h"

// The haze has about this many texels on the picture's shorter side.
enum { SHORTER_SIDE_TEXELS = 135 };
// Fog scatters evenly in all directions, where a white surface scatters into a hemisphere by a
// cosine.
static const double PHASE_FUNCTION = 0.25;

// The fraction of light that the fog takes in each metre. Linear fog is half complete in half of
// its length.
static double fog_extinction(const Fog *fog) {
    const double half_distance =
        fog->start_distance + fog->length * (fog->kind == RETAKE_FOG_LINEAR ? 0.5 : 1);
    return fog->max_amount * log(2) / half_distance;
}

void lamp_haze_begin_band(LampHaze *haze, Gpu *gpu, const RenderFrame *frame,
                          const FrameLighting *lighting) {
    const Fog *fog = &lighting->fog;
    const double strength = fog->lamp_haze * frame->look->lamp_haze;
    haze->is_drawn =
        lighting_has_fog(lighting) && strength > 0 && lighting->local_lights->visible.count;
    if (!haze->is_drawn)
        return;
    const int pixels_per_texel =
        (int)fmax(round(picture_shorter_side(frame) / SHORTER_SIDE_TEXELS), 1);
    const FramebufferDesc desc = {
        .name = "the lamps' haze",
        .size = tile_grid_size(tile_grid_covering(frame->band_size, pixels_per_texel)),
        .color_format = GL_RGBA32F,
        .color_count = 1,
        .is_filtered = true,
    };
    haze->uniforms = (LampHazeUniforms){
        .pixels_per_texel = (float)pixels_per_texel,
        .scattering = (float)(PHASE_FUNCTION * strength * fog_extinction(fog)),
        .extinction = (float)fog_extinction(fog),
    };
    framebuffer_ensure(&haze->sum, gpu, desc);
    framebuffer_bind(&haze->sum);
    framebuffer_clear_color(0, (vec4s){0});
}

void lamp_haze_add_sub_frame(LampHaze *haze, const PassContext *pass, const FrameLighting *lighting,
                             const Framebuffer *gbuffer) {
    if (!haze->is_drawn || !pass->region->is_whole_band)
        return;
    ShaderCache *shaders = pass->gpu->shaders;
    const CameraUniforms camera = projection_camera_uniforms(pass->frame, pass->sub_frame, false);
    const LampHazeFragOptions options = {.local_lights.has_spot_lights =
                                             lighting->local_lights->has_spot_lights};
    haze->uniforms.weight = (float)pass->sub_frame->weight;
    framebuffer_bind(&haze->sum);
    shader_use(shaders, fullscreen_vert(), lamp_haze_frag(options));
    shader_bind_texture(shaders, "gbuffer_motion", gbuffer->colors[GBUFFER_MOTION]);
    local_lights_bind_textures(lighting->local_lights, shaders);
    SET_UNIFORMS(shaders, &camera);
    SET_UNIFORMS(shaders, &haze->uniforms);
    gpu_enable_additive_blending();
    shader_draw_fullscreen(shaders);
    glDisable(GL_BLEND);
}

void lamp_haze_add_to_band(const LampHaze *haze, Gpu *gpu, const Framebuffer *band_sum) {
    if (!haze->is_drawn)
        return;
    const ImageSize size = haze->sum.desc.size;
    const double texel_pixels = haze->uniforms.pixels_per_texel;
    const LampHazeResolveUniforms uniforms = {
        .pixel_to_uv = to_vec2(1 / (texel_pixels * size.width), 1 / (texel_pixels * size.height))};
    framebuffer_bind(band_sum);
    shader_use(gpu->shaders, fullscreen_vert(), lamp_haze_resolve_frag());
    shader_bind_texture(gpu->shaders, "source", haze->sum.colors[0]);
    SET_UNIFORMS(gpu->shaders, &uniforms);
    gpu_enable_blending_over_sum();
    shader_draw_fullscreen(gpu->shaders);
    glDisable(GL_BLEND);
}

void lamp_haze_free(LampHaze *haze) {
    framebuffer_free(&haze->sum);
}

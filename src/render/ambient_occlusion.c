// Runs the two passes of ambient occlusion: sampling, and blurring.
#include "render/ambient_occlusion.h"

#include "render/projection.h"
#include "render/scene_targets.h"

static const double RADIUS_PER_SUBJECT_SIZE = 0.4;
// A fraction of the picture's shorter side, at which few samples go beyond a band's margin.
static const double MAX_RADIUS_FRACTION = 0.18;
// The strength where the setting look.ambient_occlusion is 1.
static const double FULL_STRENGTH = 7;
// A picture with larger tiles than this gets a quarter of its resolution, and not a half.
enum { MAX_TILE_SIZE_FOR_HALF_RESOLUTION = 16 };

static void ensure_targets(AmbientOcclusion *occlusion, Gpu *gpu, const RenderFrame *frame) {
    occlusion->pixels_per_texel =
        frame->tiles.tile_size > MAX_TILE_SIZE_FOR_HALF_RESOLUTION ? 4 : 2;
    FramebufferDesc desc = {
        .name = "the ambient occlusion",
        .size = tile_grid_size(tile_grid_covering(frame->band_size, occlusion->pixels_per_texel)),
        .color_format = GL_RGBA32F,
        .color_count = 1,
    };
    framebuffer_ensure(&occlusion->noisy, gpu, desc);
    desc.color_format = GL_RGBA8;
    framebuffer_ensure(&occlusion->result, gpu, desc);
}

void ambient_occlusion_draw(AmbientOcclusion *occlusion, const PassContext *pass,
                            const Framebuffer *gbuffer) {
    const RenderFrame *frame = pass->frame;
    ShaderCache *shaders = pass->gpu->shaders;
    ensure_targets(occlusion, pass->gpu, frame);
    const CameraUniforms camera = projection_camera_uniforms(frame, pass->sub_frame, false);
    SET_UNIFORMS(shaders, &camera);

    const AmbientOcclusionUniforms sampling = {
        .radius = (float)(RADIUS_PER_SUBJECT_SIZE * frame->subject_size),
        .max_radius_pixels = (float)(MAX_RADIUS_FRACTION * picture_shorter_side(frame)),
        .pixels_per_metre =
            (float)(pass->sub_frame->instant->lens.scale_y * frame->band_size.height / 2),
        .pixels_per_texel = occlusion->pixels_per_texel,
    };
    framebuffer_bind(&occlusion->noisy);
    shader_use(shaders, fullscreen_vert(), ambient_occlusion_frag());
    shader_bind_texture(shaders, "gbuffer_surface", gbuffer->colors[GBUFFER_SURFACE]);
    shader_bind_texture(shaders, "gbuffer_motion", gbuffer->colors[GBUFFER_MOTION]);
    SET_UNIFORMS(shaders, &sampling);
    shader_draw_fullscreen(shaders);

    const AmbientOcclusionBlurUniforms blur = {
        .radius = sampling.radius,
        .strength = (float)(FULL_STRENGTH * frame->look->ambient_occlusion),
    };
    framebuffer_bind(&occlusion->result);
    shader_use(shaders, fullscreen_vert(), ambient_occlusion_blur_frag());
    shader_bind_texture(shaders, "noisy_occlusion", occlusion->noisy.colors[0]);
    SET_UNIFORMS(shaders, &blur);
    shader_draw_fullscreen(shaders);
}

void ambient_occlusion_free(AmbientOcclusion *occlusion) {
    framebuffer_free(&occlusion->noisy);
    framebuffer_free(&occlusion->result);
}

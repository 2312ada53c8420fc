// Creates the framebuffers of a sub-frame together, since they share textures.
#include "render/scene_targets.h"

#include "render/float_math.h"

enum { LAYER_ATTACHMENT_COUNT = LAYER_MOTION + 1 };

static bool create_targets(SceneTargets *targets, Gpu *gpu, ImageSize size) {
    const FramebufferDesc opaque_layer = {
        .name = "the opaque layer",
        .size = size,
        .color_format = GL_RGBA32F,
        .color_count = LAYER_ATTACHMENT_COUNT,
        .has_own_depth = true,
    };
    if (!framebuffer_ensure(&targets->opaque_layer, gpu, opaque_layer))
        return false;
    const FramebufferDesc gbuffer = {
        .name = "the G-buffer",
        .size = size,
        .color_format = GL_RGBA32UI,
        .color_count = 1,
        .shared_colors = {targets->opaque_layer.colors[LAYER_MOTION]},
        .shared_depth = targets->opaque_layer.depth,
    };
    const FramebufferDesc opaque_color = {
        .name = "the opaque layer's colour",
        .size = size,
        .shared_colors = {targets->opaque_layer.colors[LAYER_COLOR]},
        .shared_depth = targets->opaque_layer.depth,
    };
    return framebuffer_ensure(&targets->gbuffer, gpu, gbuffer) &&
           framebuffer_ensure(&targets->opaque_color, gpu, opaque_color);
}

void scene_targets_ensure(SceneTargets *targets, Gpu *gpu, ImageSize size) {
    if (image_size_equal(targets->opaque_layer.desc.size, size))
        return;
    scene_targets_free(targets);
    if (!create_targets(targets, gpu, size))
        scene_targets_free(targets);
}

void scene_targets_ensure_transparent_layer(SceneTargets *targets, Gpu *gpu) {
    const FramebufferDesc desc = {
        .name = "the transparent layer",
        .size = targets->opaque_layer.desc.size,
        .color_format = GL_RGBA32F,
        .color_count = LAYER_ATTACHMENT_COUNT,
        .shared_depth = targets->opaque_layer.depth,
    };
    framebuffer_ensure(&targets->transparent_layer, gpu, desc);
}

void scene_targets_ensure_lobes(SceneTargets *targets, Gpu *gpu) {
    const FramebufferDesc lobes = {
        .name = "the G-buffer's extra lobes",
        .size = targets->opaque_layer.desc.size,
        .color_format = GL_RGBA32UI,
        .color_count = 1,
    };
    framebuffer_ensure(&targets->lobes, gpu, lobes);
    const FramebufferDesc gbuffer = {
        .name = lobes.name,
        .size = lobes.size,
        .shared_colors = {targets->gbuffer.colors[GBUFFER_SURFACE],
                          targets->gbuffer.colors[GBUFFER_MOTION], targets->lobes.colors[0]},
        .shared_depth = targets->opaque_layer.depth,
    };
    framebuffer_ensure(&targets->gbuffer_with_lobes, gpu, gbuffer);
}

void scene_targets_ensure_reflecting_pixels(SceneTargets *targets, Gpu *gpu) {
    const FramebufferDesc desc = {
        .name = "the mask of reflections",
        .size = targets->opaque_layer.desc.size,
        .has_own_depth = true,
        .shared_colors = {targets->opaque_layer.colors[LAYER_COLOR]},
    };
    framebuffer_ensure(&targets->reflecting_pixels, gpu, desc);
}

void scene_targets_bind_gbuffer_textures(const SceneTargets *targets, ShaderCache *shaders) {
    shader_bind_texture(shaders, "gbuffer_surface", targets->gbuffer.colors[GBUFFER_SURFACE]);
    shader_bind_texture(shaders, "gbuffer_motion", targets->gbuffer.colors[GBUFFER_MOTION]);
    shader_bind_texture(shaders, "gbuffer_lobes", targets->lobes.colors[0]);
}

void scene_targets_copy_opaque_color(SceneTargets *targets, const PassContext *pass,
                                     vec3s sun_to_sky_ratio) {
    const ImageSize size = targets->opaque_layer.desc.size;
    const FramebufferDesc desc = {
        .name = "the copy of the opaque layer",
        .size = size,
        .color_format = GL_RGBA32F,
        .color_count = 1,
        .is_filtered = true,
    };
    framebuffer_ensure(&targets->opaque_copy, pass->gpu, desc);
    // Outside the region the copy keeps an earlier sub-frame's colour, from before any reflection
    // or transparent surface was added to it.
    ShaderCache *shaders = pass->gpu->shaders;
    framebuffer_bind(&targets->opaque_copy);
    tile_region_use_shader(pass->region, shaders, copy_frag());
    shader_bind_texture(shaders, "source", targets->opaque_layer.colors[LAYER_COLOR]);
    tile_region_draw(pass->region, shaders);
    framebuffer_bind(&targets->opaque_color);
    const OpaqueCopyUniforms uniforms = {
        .sun_to_sky_ratio = sun_to_sky_ratio,
        .pixel_to_uv = to_vec2(1.0 / size.width, 1.0 / size.height),
        .jitter = to_vec2(pass->sub_frame->sun_point[0], pass->sub_frame->sun_point[1]),
    };
    SET_UNIFORMS(shaders, &uniforms);
}

void scene_targets_free(SceneTargets *targets) {
    framebuffer_free(&targets->reflecting_pixels);
    framebuffer_free(&targets->opaque_copy);
    framebuffer_free(&targets->gbuffer_with_lobes);
    framebuffer_free(&targets->lobes);
    framebuffer_free(&targets->transparent_layer);
    framebuffer_free(&targets->opaque_color);
    framebuffer_free(&targets->gbuffer);
    framebuffer_free(&targets->opaque_layer);
}

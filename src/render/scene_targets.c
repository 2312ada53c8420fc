// Creates the framebuffers of a sub-frame together, since they share textures.
#include "render/scene_targets.h"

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
        .shared_color = targets->opaque_layer.colors[LAYER_MOTION],
        .shared_depth = targets->opaque_layer.depth,
    };
    const FramebufferDesc opaque_color = {
        .name = "the opaque layer's colour",
        .size = size,
        .shared_color = targets->opaque_layer.colors[LAYER_COLOR],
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

void scene_targets_free(SceneTargets *targets) {
    framebuffer_free(&targets->transparent_layer);
    framebuffer_free(&targets->opaque_color);
    framebuffer_free(&targets->gbuffer);
    framebuffer_free(&targets->opaque_layer);
}

// Builds the bloom pyramid on the way down, and adds its levels together on the way up.
#include "render/bloom.h"

#include "render/float_math.h"

// The first level has about this many texels on its shorter side, so that the glow looks the same
// in a picture of any size.
enum { FIRST_LEVEL_TEXELS = 120 };

static void ensure_levels(Bloom *bloom, Gpu *gpu, ImageSize picture, int pixels_per_texel) {
    for (int level = 0; level < BLOOM_LEVEL_COUNT; level++) {
        const FramebufferDesc desc = {
            .name = "the bloom",
            .size = tile_grid_size(tile_grid_covering(picture, pixels_per_texel << level)),
            .color_format = GL_RGBA32F,
            .color_count = 1,
            .is_filtered = true,
        };
        framebuffer_ensure(&bloom->levels[level], gpu, desc);
    }
    const ImageSize first = bloom->levels[0].desc.size;
    bloom->pixel_to_uv =
        to_vec2(1.0 / pixels_per_texel / first.width, 1.0 / pixels_per_texel / first.height);
}

static void resample(ShaderCache *shaders, const Framebuffer *source, const Framebuffer *target) {
    framebuffer_bind(target);
    shader_use(shaders, fullscreen_vert(), bloom_resample_frag());
    shader_bind_texture(shaders, "source", source->colors[0]);
    SET_UNIFORMS(shaders, &(BloomResampleUniforms){.target_size = size_to_vec2(target->desc.size)});
    shader_draw_fullscreen(shaders);
}

void bloom_draw(Bloom *bloom, Gpu *gpu, const RenderFrame *frame, const Framebuffer *light) {
    const ImageSize picture = frame->output->picture_size;
    const BloomPrefilterUniforms prefilter = {
        .last_pixel = {picture.width - 1, picture.height - 1},
        .pixels_per_texel = (int)fmax(round(picture_shorter_side(frame) / FIRST_LEVEL_TEXELS), 1),
        .exposure = (float)exp2(frame->look->exposure_stops),
        .threshold = (float)frame->look->bloom_threshold,
    };
    ShaderCache *shaders = gpu->shaders;
    ensure_levels(bloom, gpu, picture, prefilter.pixels_per_texel);
    framebuffer_bind(&bloom->levels[0]);
    shader_use(shaders, fullscreen_vert(), bloom_prefilter_frag());
    shader_bind_texture(shaders, "source", light->colors[0]);
    SET_UNIFORMS(shaders, &prefilter);
    shader_draw_fullscreen(shaders);

    for (int level = 1; level < BLOOM_LEVEL_COUNT; level++)
        resample(shaders, &bloom->levels[level - 1], &bloom->levels[level]);
    gpu_enable_additive_blending();
    for (int level = BLOOM_LEVEL_COUNT - 1; level > 0; level--)
        resample(shaders, &bloom->levels[level], &bloom->levels[level - 1]);
    glDisable(GL_BLEND);
}

void bloom_free(Bloom *bloom) {
    for (int level = 0; level < BLOOM_LEVEL_COUNT; level++)
        framebuffer_free(&bloom->levels[level]);
}

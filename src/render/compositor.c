// Runs composite.frag for each band.
#include "render/compositor.h"

#include <assert.h>

#include "render/float_math.h"

static_assert(MAX_SPLIT_VIEWS == 4, "composite.frag has a vec4 with a component for each cell");

static CompositeUniforms make_uniforms(const RenderFrame *frame, const Band *band) {
    const ScreenPartition *partition = band->partition;
    const ImageSize picture = frame->output->picture_size;
    const double unit_pixels = picture.height / 2.0; // a partition's unit of length
    // The exposure is applied later, and must not change the border's colour.
    const double border_scale =
        render_mode_has_color(frame->mode) ? exp2(-frame->look->exposure_stops) : 0;
    CompositeUniforms uniforms = {
        .border_color = to_vec3(vec_scale(partition->border_color, border_scale)),
        .border_half_width = (float)(unit_pixels * partition->border_width / 2),
        .band_origin = to_vec2(band->drawn.left, band->drawn.bottom),
        .cell_count = partition->cell_count,
    };
    for (int i = 0; i < partition->cell_count; i++) {
        const PartitionCell *cell = &partition->cells[i];
        uniforms.site_x.raw[i] = (float)(picture.width / 2.0 + unit_pixels * cell->site.x);
        uniforms.site_y.raw[i] = (float)(unit_pixels * (1 + cell->site.y));
        uniforms.distance_bias.raw[i] = (float)(unit_pixels * unit_pixels * cell->distance_bias);
        uniforms.shows_view.raw[i] = cell->view_index == band->view_index ? 1 : 0;
        for (int other = 0; other < partition->cell_count; other++)
            uniforms.border_strengths.raw[i][other] = (float)partition->border_strengths[other][i];
    }
    return uniforms;
}

void compositor_add_band(Compositor *compositor, Gpu *gpu, const RenderFrame *frame,
                         const Band *band, const Framebuffer *band_sum) {
    const FramebufferDesc desc = {
        .name = "the picture",
        .size = frame->output->picture_size,
        .color_format = GL_RGBA32F, // light before the exposure can overflow a half float
        .color_count = 1,
    };
    const CompositeUniforms uniforms = make_uniforms(frame, band);
    framebuffer_ensure(&compositor->picture, gpu, desc);
    framebuffer_bind(&compositor->picture);
    if (band->is_first)
        framebuffer_clear_color(0, (vec4s){0});
    framebuffer_set_viewport(band->kept);
    shader_use(gpu->shaders, fullscreen_vert(), composite_frag());
    shader_bind_texture(gpu->shaders, "band_sum", band_sum->colors[0]);
    SET_UNIFORMS(gpu->shaders, &uniforms);
    gpu_enable_additive_blending();
    shader_draw_fullscreen(gpu->shaders);
    glDisable(GL_BLEND);
}

void compositor_free(Compositor *compositor) {
    framebuffer_free(&compositor->picture);
}

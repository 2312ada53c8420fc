// Runs composite.frag or panorama.frag for each band.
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

static void use_split_screen_shader(ShaderCache *shaders, const RenderFrame *frame,
                                    const Band *band) {
    const CompositeUniforms uniforms = make_uniforms(frame, band);
    framebuffer_set_viewport(band->kept);
    shader_use(shaders, fullscreen_vert(), composite_frag());
    SET_UNIFORMS(shaders, &uniforms);
}

static void use_panorama_shader(ShaderCache *shaders, const RenderFrame *frame, const Band *band) {
    const Affine to_camera = rt_affine_compose((Vec3){0}, band->face_rotation, UNIT_SCALE);
    const Affine to_face = rt_affine_inverse(&to_camera);
    const PanoramaUniforms uniforms = {
        .to_face = std140_mat3(to_mat3(&to_face)),
        .picture_size = size_to_vec2(frame->output->picture_size),
        .face_extent = (float)CUBE_FACE_EXTENT,
        .is_depth = frame->mode == RENDER_DEPTH,
    };
    shader_use(shaders, fullscreen_vert(), panorama_frag());
    SET_UNIFORMS(shaders, &uniforms);
}

void compositor_add_band(Compositor *compositor, Gpu *gpu, const RenderFrame *frame,
                         const Band *band, const Framebuffer *band_sum) {
    const FramebufferDesc desc = {
        .name = "the picture",
        .size = frame->output->picture_size,
        .color_format = GL_RGBA32F, // light before the exposure can overflow a half float
        .color_count = 1,
    };
    framebuffer_ensure(&compositor->picture, gpu, desc);
    framebuffer_bind(&compositor->picture);
    if (band->is_first)
        framebuffer_clear_color(0, (vec4s){0});
    if (band->is_cube_face)
        use_panorama_shader(gpu->shaders, frame, band);
    else
        use_split_screen_shader(gpu->shaders, frame, band);
    shader_bind_texture(gpu->shaders, "band_sum", band_sum->colors[0]);
    gpu_enable_additive_blending();
    shader_draw_fullscreen(gpu->shaders);
    glDisable(GL_BLEND);
}

void compositor_free(Compositor *compositor) {
    framebuffer_free(&compositor->picture);
}

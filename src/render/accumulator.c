// Sums sub-frames, and measures how much each round changes the sum.
#include "render/accumulator.h"

#include <assert.h>

#include "render/float_math.h"

// Every second row and column of a tile is measured up to this size, and every fourth above it.
enum { MAX_DENSELY_MEASURED_TILE_SIZE = 8 };

static void begin_sum(Framebuffer *sum, Gpu *gpu, const RenderFrame *frame) {
    const FramebufferDesc desc = {
        .name = "the sum of the sub-frames",
        .size = frame->band_size,
        .color_format = GL_RGBA32F,
        .color_count = 1,
    };
    framebuffer_ensure(sum, gpu, desc);
    framebuffer_bind(sum);
    framebuffer_clear_color(0, (vec4s){0});
}

void accumulator_begin_band(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame) {
    accumulator->is_in_round = false;
    begin_sum(&accumulator->sum, gpu, frame);
}

void accumulator_begin_round(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame) {
    assert(!accumulator->is_in_round);
    accumulator->is_in_round = true;
    begin_sum(&accumulator->round_sum, gpu, frame);
}

const Framebuffer *accumulator_target(const Accumulator *accumulator) {
    return accumulator->is_in_round ? &accumulator->round_sum : &accumulator->sum;
}

static void add_texture(ShaderCache *shaders, const TileRegion *region, GLuint source,
                        const AccumulateUniforms *uniforms, const Framebuffer *sum) {
    framebuffer_bind(sum);
    shader_use(shaders, tile_vert(), accumulate_frag());
    shader_bind_texture(shaders, "source", source);
    SET_UNIFORMS(shaders, uniforms);
    gpu_enable_additive_blending();
    tile_region_draw_weighted_tiles(region, shaders);
    glDisable(GL_BLEND);
}

void accumulator_add(const Accumulator *accumulator, const PassContext *pass, GLuint color) {
    const AccumulateUniforms uniforms = {.weight = (float)pass->sub_frame->weight};
    add_texture(pass->gpu->shaders, pass->region, color, &uniforms,
                accumulator_target(accumulator));
}

static void draw_measures(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame,
                          const TileRegion *region) {
    const FramebufferDesc desc = {
        .name = "the tiles' measures",
        .size = tile_grid_size(frame->tiles),
        .color_format = GL_RGBA32F,
        .color_count = 1,
    };
    const TileMeasureUniforms uniforms = {
        .pixel_to_uv = to_vec2(1.0 / frame->band_size.width, 1.0 / frame->band_size.height),
        .tile_size = (float)frame->tiles.tile_size,
        .line_spacing = frame->tiles.tile_size > MAX_DENSELY_MEASURED_TILE_SIZE ? 4 : 2,
        .exposure = (float)exp2(frame->look->exposure_stops),
    };
    ShaderCache *shaders = gpu->shaders;
    framebuffer_ensure(&accumulator->tile_measures, gpu, desc);
    framebuffer_bind(&accumulator->tile_measures);
    framebuffer_set_viewport(region->tile_bounds);
    shader_use(shaders, fullscreen_vert(), tile_measures_frag());
    shader_bind_texture(shaders, "earlier_sum", accumulator->sum.colors[0]);
    shader_bind_texture(shaders, "round_sum", accumulator->round_sum.colors[0]);
    shader_bind_texture(shaders, "drawn_tiles", region->drawn_tiles_texture);
    SET_UNIFORMS(shaders, &uniforms);
    shader_draw_fullscreen(shaders);
}

void accumulator_end_round(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame,
                           const TileRegion *region, TileMeasures *measures) {
    assert(accumulator->is_in_round);
    accumulator->is_in_round = false;
    draw_measures(accumulator, gpu, frame, region);
    const AccumulateUniforms uniforms = {
        .weight = 1,
        .uses_tile_weight = true,
        .is_source_a_sum = true,
    };
    add_texture(gpu->shaders, region, accumulator->round_sum.colors[0], &uniforms,
                &accumulator->sum);
    framebuffer_read(&accumulator->tile_measures, 0, GL_RGBA, &measures->difference);
}

void accumulator_free(Accumulator *accumulator) {
    framebuffer_free(&accumulator->sum);
    framebuffer_free(&accumulator->round_sum);
    framebuffer_free(&accumulator->tile_measures);
}

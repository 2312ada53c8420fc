// Runs the three passes of the motion blur filter.
#include "render/motion_blur.h"

#include <assert.h>

#include "render/float_math.h"
#include "render/scene_targets.h"

// The locations of the outputs in blur_tile_summary.glsl.
typedef enum {
    TILE_DOMINANT,
    TILE_SECONDARY,
    TILE_MIN,
    TILE_MAX,
    TILE_ATTACHMENT_COUNT
} TileAttachment;

// How many tiles away the neighbour max looks, at the most.
enum { MAX_SEARCH_RADIUS = 3, MAX_SEARCH_RADIUS_OF_ONLY_SUB_FRAME = 8 };
enum { MAX_TAPS = 48 };
// Larger tiles than this are sampled half as densely each way.
enum { MAX_DENSELY_SAMPLED_TILE_SIZE = 8 };

// A sample that is jittered farther is treated as if it were still in its own pixel.
static const double MAX_JITTER_PIXELS = 0.49;
// The minimum of an empty tile, and the negative of its maximum.
static const float EMPTY_TILE_MIN = 1e30F;
static const float MAX_REPORTED_BLUR_PIXELS = 1e5F;

void blur_tiles_ensure(BlurTiles *tiles, Gpu *gpu, TileGrid grid) {
    const FramebufferDesc desc = {
        .name = "the motion blur's tiles",
        .size = tile_grid_size(grid),
        .color_format = GL_RGBA32F,
        .color_count = TILE_ATTACHMENT_COUNT,
    };
    framebuffer_ensure(&tiles->tile_max, gpu, desc);
    framebuffer_ensure(&tiles->neighbour_max, gpu, desc);
}

static void clear_summary(const Framebuffer *summary) {
    const float min = EMPTY_TILE_MIN;
    framebuffer_bind(summary);
    framebuffer_clear_color(TILE_DOMINANT, (vec4s){0});
    framebuffer_clear_color(TILE_SECONDARY, (vec4s){0});
    framebuffer_clear_color(TILE_MIN, (vec4s){{min, min, min, 0}});
    framebuffer_clear_color(TILE_MAX, (vec4s){{-min, -min, -min, 0}});
}

void blur_tiles_clear(const BlurTiles *tiles) {
    clear_summary(&tiles->tile_max);
    clear_summary(&tiles->neighbour_max);
}

void blur_tiles_free(BlurTiles *tiles) {
    framebuffer_free(&tiles->tile_max);
    framebuffer_free(&tiles->neighbour_max);
}

// ---- Tile max

void motion_blur_summarise(const PassContext *pass, const BlurLayer *layer) {
    const RenderFrame *frame = pass->frame;
    ShaderCache *shaders = pass->gpu->shaders;
    const bool is_dense = frame->tiles.tile_size <= MAX_DENSELY_SAMPLED_TILE_SIZE;
    const TileMaxUniforms uniforms = {
        .last_pixel = {frame->band_size.width - 1, frame->band_size.height - 1},
        .stride = is_dense ? (Std140IVec2){2, 1} : (Std140IVec2){4, 2},
        .tile_size = frame->tiles.tile_size,
    };
    framebuffer_bind(&layer->tiles->tile_max);
    framebuffer_set_viewport(layer->tile_bounds);
    shader_use(shaders, fullscreen_vert(), blur_tile_max_frag());
    shader_bind_texture(shaders, "drawn_tiles", pass->region->drawn_tiles_texture);
    shader_bind_texture(shaders, "motion", layer->pixels->colors[LAYER_MOTION]);
    SET_UNIFORMS(shaders, &uniforms);
    shader_draw_fullscreen(shaders);
}

// Returns a texel for each tile, for free().
static vec4s *read_summary(const BlurTiles *tiles, TileAttachment attachment, TileGrid grid) {
    vec4s *texels = rt_alloc((size_t)tile_count(grid), sizeof *texels);
    framebuffer_read(&tiles->tile_max, (int)attachment, GL_RGBA, texels->raw);
    return texels;
}

static float largest_magnitude(float min, float max) {
    return fminf(fmaxf(-min, max), MAX_REPORTED_BLUR_PIXELS);
}

static void add_layer_to_stats(const BlurTiles *tiles, bool is_opaque, TileGrid grid,
                               TileStats *stats) {
    vec4s *mins = read_summary(tiles, TILE_MIN, grid);
    vec4s *maxes = read_summary(tiles, TILE_MAX, grid);
    for (int tile = 0; tile < tile_count(grid); tile++) {
        const vec4s min = mins[tile];
        const vec4s max = maxes[tile];
        TileStats *own = &stats[tile];
        if (is_opaque) {
            own->velocity_spread[0] = max.x - min.x;
            own->velocity_spread[1] = max.y - min.y;
        }
        const bool has_surface = min.x <= max.x;
        if (!has_surface)
            continue;
        own->max_velocity[0] = fmaxf(own->max_velocity[0], largest_magnitude(min.x, max.x));
        own->max_velocity[1] = fmaxf(own->max_velocity[1], largest_magnitude(min.y, max.y));
        own->max_coc = fmaxf(own->max_coc, largest_magnitude(min.z, max.z));
    }
    free(mins);
    free(maxes);
}

void motion_blur_read_stats(const BlurTiles *opaque, const BlurTiles *transparent, TileGrid grid,
                            TileStats *stats) {
    vec4s *dominant = read_summary(opaque, TILE_DOMINANT, grid);
    for (int tile = 0; tile < tile_count(grid); tile++)
        stats[tile] = (TileStats){.max_depth = dominant[tile].w};
    free(dominant);
    add_layer_to_stats(opaque, true, grid, stats);
    if (transparent)
        add_layer_to_stats(transparent, false, grid, stats);
}

// ---- Neighbour max

// From a blur vector to pixels, for a blur over this many slices.
static vec3s blur_scale(const BlurFilter *blur, double slices) {
    const double shutters = blur->slice_length / 2 * slices;
    return to_vec3((Vec3){shutters, shutters, blur->lens_patch_radius});
}

static void bind_summary(ShaderCache *shaders, const char *const names[TILE_ATTACHMENT_COUNT],
                         const Framebuffer *summary) {
    for (TileAttachment i = 0; i < TILE_ATTACHMENT_COUNT; i++)
        shader_bind_texture(shaders, names[i], summary->colors[i]);
}

static void draw_neighbour_max(const PassContext *pass, const BlurLayer *layer) {
    static const char *const sampler_names[] = {"tile_dominant", "tile_secondary", "tile_min",
                                                "tile_max"};
    const BlurFilter *blur = pass->sub_frame->blur;
    const TileGrid grid = pass->frame->tiles;
    ShaderCache *shaders = pass->gpu->shaders;
    const int max_radius =
        blur->is_only_sub_frame ? MAX_SEARCH_RADIUS_OF_ONLY_SUB_FRAME : MAX_SEARCH_RADIUS;
    const int radius = (int)clamp(ceil(blur->max_blur_pixels / grid.tile_size), 1, max_radius);
    const NeighbourMaxUniforms uniforms = {
        .blur_scale = blur_scale(blur, fmax(blur->slices_back, blur->slices_forward)),
        .tile_size = (float)grid.tile_size,
        .tile_count = {grid.columns, grid.rows},
        .radius = radius,
    };
    framebuffer_bind(&layer->tiles->neighbour_max);
    framebuffer_set_viewport(int_rect_intersection(
        int_rect_grow(layer->tile_bounds, radius, radius), pass->region->tile_bounds));
    shader_use(shaders, fullscreen_vert(), blur_neighbour_max_frag());
    shader_bind_texture(shaders, "drawn_tiles", pass->region->drawn_tiles_texture);
    bind_summary(shaders, sampler_names, &layer->tiles->tile_max);
    SET_UNIFORMS(shaders, &uniforms);
    shader_draw_fullscreen(shaders);
}

// ---- Gather

static void bind_layers(ShaderCache *shaders, const BlurLayer *opaque,
                        const BlurLayer *transparent) {
    static const char *const opaque_names[] = {"opaque_dominant", "opaque_secondary", "opaque_min",
                                               "opaque_max"};
    static const char *const transparent_names[] = {"transparent_dominant", "transparent_secondary",
                                                    "transparent_min", "transparent_max"};
    static const Framebuffer none = {0};
    bind_summary(shaders, opaque_names, &opaque->tiles->neighbour_max);
    shader_bind_texture(shaders, "opaque_color", opaque->pixels->colors[LAYER_COLOR]);
    shader_bind_texture(shaders, "opaque_motion", opaque->pixels->colors[LAYER_MOTION]);
    const Framebuffer *pixels = transparent ? transparent->pixels : &none;
    bind_summary(shaders, transparent_names,
                 transparent ? &transparent->tiles->neighbour_max : &none);
    shader_bind_texture(shaders, "transparent_color", pixels->colors[LAYER_COLOR]);
    shader_bind_texture(shaders, "transparent_motion", pixels->colors[LAYER_MOTION]);
}

static BlurGatherUniforms gather_uniforms(const PassContext *pass) {
    const SubFrame *sub_frame = pass->sub_frame;
    const BlurFilter *blur = sub_frame->blur;
    return (BlurGatherUniforms){
        .blur_scale = blur_scale(blur, 1),
        .weight = (float)sub_frame->weight,
        .viewport_size = size_to_vec2(pass->frame->band_size),
        .jitter = to_vec2(clamp(sub_frame->jitter[0], -MAX_JITTER_PIXELS, MAX_JITTER_PIXELS),
                          clamp(sub_frame->jitter[1], -MAX_JITTER_PIXELS, MAX_JITTER_PIXELS)),
        .slices_back = (float)blur->slices_back,
        .slices_forward = (float)blur->slices_forward,
        .slice_centre = (float)blur->slice_centre,
        .slice_length = (float)blur->slice_length,
        .triangle_slope = (float)blur->triangle_slope,
        .gaussian_falloff = (float)blur->gaussian_falloff,
    };
}

static BlurGatherFragOptions gather_options(const SubFrame *sub_frame, BlurGatherOptions kind) {
    const BlurFilter *blur = sub_frame->blur;
    return (BlurGatherFragOptions){
        .blur_gather = kind,
        .has_full_search = kind.has_mixed_motion && blur->has_full_search,
        .has_defocus = !kind.is_still && sub_frame->instant->lens.optics.aperture_radius > 0,
        .has_shaped_shutter = !kind.is_still && blur->triangle_slope + blur->gaussian_falloff > 0,
    };
}

void motion_blur_add(const PassContext *pass, const BlurLayer *opaque, const BlurLayer *transparent,
                     vec3s sun_to_sky_ratio, const Framebuffer *sum) {
    // Every tile is of exactly one of these kinds.
    static const BlurGatherOptions tile_kinds[] = {
        {.is_still = true},
        {.has_mixed_motion = false},
        {.has_mixed_motion = true},
        {.has_transparency = true, .has_mixed_motion = false},
        {.has_transparency = true, .has_mixed_motion = true},
    };
    const BlurFilter *blur = pass->sub_frame->blur;
    assert(blur);
    ShaderCache *shaders = pass->gpu->shaders;
    draw_neighbour_max(pass, opaque);
    if (transparent)
        draw_neighbour_max(pass, transparent);

    BlurGatherUniforms uniforms = gather_uniforms(pass);
    uniforms.sun_to_sky_ratio = sun_to_sky_ratio;
    uniforms.has_transparent_layer = transparent != NULL;
    framebuffer_bind(sum);
    gpu_enable_additive_blending();
    for (size_t i = 0; i < COUNT_OF(tile_kinds); i++) {
        const BlurGatherOptions kind = tile_kinds[i];
        if (kind.has_transparency && !transparent)
            continue;
        // A tap that needs no search costs far less, so there can be more of them.
        uniforms.max_taps = (float)fmin(blur->max_taps * (kind.has_mixed_motion ? 1 : 2), MAX_TAPS);
        shader_use(shaders, blur_gather_vert((BlurGatherVertOptions){.blur_gather = kind}),
                   blur_gather_frag(gather_options(pass->sub_frame, kind)));
        bind_layers(shaders, opaque, transparent);
        SET_UNIFORMS(shaders, &uniforms);
        tile_region_draw_weighted_tiles(pass->region, shaders);
    }
    glDisable(GL_BLEND);
}

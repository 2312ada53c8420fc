// Tests the draws' screen bounds against a coarse buffer of farthest depths.
#include "render/occlusion_culling.h"

#include "render/float_math.h"
#include "render/scene_targets.h"
#include "render/tile_region.h"

// With fewer triangles in view, occlusion culling costs more than it saves.
enum { MIN_TRIANGLES = 30000 };

// Velocities at shutter time 0 are taken to hold for half a shutter interval each way, and a little
// longer.
static const double PARALLAX_SHUTTERS = 0.6;
// A dilation is rounded up from this fraction of a cell.
static const double MIN_DILATION_CELLS = 0.25;
// A draw is hidden only if it is this many times as far away as what covers it.
static const double DEPTH_MARGIN = 1.05;

// Returns the farthest depth in each cell, for free().
static float *read_max_depths(OcclusionCuller *culler, Gpu *gpu, const RenderFrame *frame,
                              const Framebuffer *gbuffer) {
    const TileGrid cells = cell_grid_of(frame->tiles);
    const FramebufferDesc desc = {
        .name = "the depths for occlusion culling",
        .size = tile_grid_size(cells),
        .color_format = GL_R32F,
        .color_count = 1,
    };
    const MaxDepthUniforms uniforms = {
        .source_size = size_to_vec2(frame->band_size),
        .cell_size = (float)cells.tile_size,
    };
    framebuffer_ensure(&culler->max_depths, gpu, desc);
    framebuffer_bind(&culler->max_depths);
    shader_use(gpu->shaders, fullscreen_vert(), max_depth_frag());
    shader_bind_texture(gpu->shaders, "gbuffer_motion", gbuffer->colors[GBUFFER_MOTION]);
    SET_UNIFORMS(gpu->shaders, &uniforms);
    shader_draw_fullscreen(gpu->shaders);
    float *depths = rt_alloc((size_t)tile_count(cells), sizeof *depths);
    framebuffer_read(&culler->max_depths, 0, GL_RED, depths);
    return depths;
}

// A gap between near surfaces slides over what is behind it, by as much as the velocities round it
// differ. So each cell's depth is spread that far along one axis, into the zeroed `dilated`.
static void dilate_depths(TileGrid tiles, const TileStats *stats, int axis, const float *depths,
                          float *dilated) {
    const TileGrid cells = cell_grid_of(tiles);
    for (int cell = 0; cell < tile_count(cells); cell++) {
        const IntRect rect = tile_rect(cells, cell);
        const TileStats *tile =
            &stats[rect.bottom / CELLS_PER_TILE * tiles.columns + rect.left / CELLS_PER_TILE];
        const double pixels = PARALLAX_SHUTTERS * tile->velocity_spread[axis] + 2 * tile->max_coc;
        const int radius = (int)fmin(floor(pixels / cells.tile_size + (1 - MIN_DILATION_CELLS)),
                                     cells.columns + cells.rows);
        const IntRect grown =
            axis == 0 ? int_rect_grow(rect, radius, 0) : int_rect_grow(rect, 0, radius);
        const IntRect reached = int_rect_intersection(grown, tile_grid_bounds(cells));
        EACH_TILE (other, cells, reached)
            dilated[other] = dilated[other] > depths[cell] ? dilated[other] : depths[cell];
    }
}

static bool is_occluded(TileGrid cells, const float *max_depths, const Draw *draw) {
    const ScreenBounds *bounds = &draw->bounds;
    // Nothing is known of what lies past the picture's edge, or of what moves by itself.
    if (!draw->part || draw->is_moving || draw->part->is_deformed ||
        bounds->centre_pixels.left == bounds->centre_pixels.right)
        return false;
    const IntRect covered = int_rect_to_tiles(bounds->centre_pixels, cells.tile_size);
    EACH_TILE (cell, cells, covered) {
        if (DEPTH_MARGIN * max_depths[cell] >= bounds->min_depth)
            return false;
    }
    return true;
}

static void drop_occluded(DrawList *draws, TileGrid cells, const float *max_depths) {
    size_t kept_count = 0;
    EACH (draw, *draws) {
        if (!is_occluded(cells, max_depths, draw))
            draws->items[kept_count++] = *draw;
    }
    draws->count = kept_count;
}

void occlusion_culler_run(OcclusionCuller *culler, Gpu *gpu, const RenderFrame *frame,
                          const Framebuffer *gbuffer, const TileStats *stats, DrawLists *draws) {
    size_t triangle_count = 0;
    EACH (draw, draws->opaque)
        triangle_count += draw->count / 3;
    if (triangle_count < MIN_TRIANGLES)
        return;
    const TileGrid cells = cell_grid_of(frame->tiles);
    float *max_depths = read_max_depths(culler, gpu, frame, gbuffer);
    for (int axis = 0; axis < 2; axis++) {
        float *dilated = rt_alloc((size_t)tile_count(cells), sizeof *dilated);
        dilate_depths(frame->tiles, stats, axis, max_depths, dilated);
        free(max_depths);
        max_depths = dilated;
    }
    drop_occluded(&draws->opaque, cells, max_depths);
    drop_occluded(&draws->transparent, cells, max_depths);
    free(max_depths);
}

void occlusion_culler_free(OcclusionCuller *culler) {
    framebuffer_free(&culler->max_depths);
}

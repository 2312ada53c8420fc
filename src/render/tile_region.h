// The part of a band that a round of sub-frames covers: the tiles that it adds to, and the margins
// round them that the blur gather reads.
#pragma once

#include "render/draw_list.h"
#include "render/shader_cache.h"

// Margins are measured in cells, of which a tile has this many to a side.
enum { CELLS_PER_TILE = 4 };

static inline TileGrid cell_grid_of(TileGrid tiles) {
    return (TileGrid){
        .tile_size = tiles.tile_size / CELLS_PER_TILE,
        .columns = CELLS_PER_TILE * tiles.columns,
        .rows = CELLS_PER_TILE * tiles.rows,
    };
}

// Squares of the picture on the GPU, as the inputs of tile_sprite.glsl.
typedef struct {
    GLuint vertex_array, buffer;
    GLsizei count;
} SpriteBuffer;

// All zeroes is ready for tile_region_set.
typedef struct {
    TileGrid tiles;
    ImageSize band_size;
    bool is_whole_band;
    IntRect tile_bounds;         // of the tiles with any cell drawn
    bool *is_cell_drawn;         // by cell
    bool *is_tile_drawn;         // by tile: whether any of its cells is
    GLuint drawn_tiles_texture;  // the same, for shaders
    SpriteBuffer weighted_tiles; // the tiles that the round adds to
    SpriteBuffer drawn_squares;  // they cover those tiles and their margins
} TileRegion;

// `plans` has one for each tile, or is NULL for the whole band.
void tile_region_set(TileRegion *region, const RenderFrame *frame, const TilePlan *plans);
void tile_region_free(TileRegion *region);
// Replaces `kept` with those draws that can show in the region. `plans` is as it was set with.
void tile_region_filter_draws(const TileRegion *region, const TilePlan *plans, const DrawLists *all,
                              DrawLists *kept);

// Makes a program current that tile_region_draw can run.
void tile_region_use_shader(const TileRegion *region, ShaderCache *shaders, ShaderVariant fragment);
// Runs that program on every pixel of the region, margins included.
void tile_region_draw(const TileRegion *region, ShaderCache *shaders);
// Runs the current program on the tiles that the round adds to. Its vertex shader must include
// tile_sprite.glsl.
void tile_region_draw_weighted_tiles(const TileRegion *region, ShaderCache *shaders);

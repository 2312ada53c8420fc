// The grid of square tiles in which a picture is measured and refined, and rectangles on it.
#pragma once

#include "shot/settings.h"

// From (left, bottom) up to (right, top), which is excluded. It counts pixels or tiles.
typedef struct {
    int left, bottom, right, top;
} IntRect;

static inline IntRect int_rect_of_size(ImageSize size) {
    return (IntRect){.right = size.width, .top = size.height};
}

static inline ImageSize int_rect_size(IntRect rect) {
    return (ImageSize){rect.right - rect.left, rect.top - rect.bottom};
}

static inline IntRect int_rect_grow(IntRect rect, int across, int up) {
    return (IntRect){rect.left - across, rect.bottom - up, rect.right + across, rect.top + up};
}

static inline IntRect int_rect_scale(IntRect rect, int factor) {
    return (IntRect){rect.left * factor, rect.bottom * factor, rect.right * factor,
                     rect.top * factor};
}

// The tiles that a rectangle of pixels touches.
static inline IntRect int_rect_to_tiles(IntRect pixels, int tile_size) {
    return (IntRect){pixels.left / tile_size, pixels.bottom / tile_size,
                     (pixels.right + tile_size - 1) / tile_size,
                     (pixels.top + tile_size - 1) / tile_size};
}

// Has no width or no height if the two do not meet.
IntRect int_rect_intersection(IntRect a, IntRect b);
// The bounds of both. A rectangle with no width adds nothing.
IntRect int_rect_union(IntRect a, IntRect b);

// Tiles are numbered along each row, from the bottom left.
typedef struct {
    int tile_size; // pixels
    int columns, rows;
} TileGrid;

// The last column and the last row may reach past the image.
TileGrid tile_grid_covering(ImageSize image, int tile_size);
// The tile size for a whole picture. It is a multiple of 8.
int tile_size_for_picture(ImageSize picture);

static inline int tile_count(TileGrid grid) {
    return grid.columns * grid.rows;
}

static inline ImageSize tile_grid_size(TileGrid grid) {
    return (ImageSize){grid.columns, grid.rows};
}

static inline IntRect tile_grid_bounds(TileGrid grid) {
    return int_rect_of_size(tile_grid_size(grid));
}

// The rectangle of tiles that holds only this one.
static inline IntRect tile_rect(TileGrid grid, int tile) {
    const int column = tile % grid.columns;
    const int row = tile / grid.columns;
    return (IntRect){column, row, column + 1, row + 1};
}

// Grows a rectangle of tiles by a distance in pixels, rounded up, as far as the grid goes.
IntRect tile_grid_grow_rect(TileGrid grid, IntRect tiles, double across_pixels, double up_pixels);

// Loops with `tile` as the index of each tile in a rectangle. `break` leaves only one row.
#define EACH_TILE(tile, grid, rect)                                                                \
    for (int tile##_y = (rect).bottom; tile##_y < (rect).top; tile##_y++)                          \
        for (int tile = tile##_y * (grid).columns + (rect).left;                                   \
             tile < tile##_y * (grid).columns + (rect).right; tile++)

// What a band's first sub-frame shows in a tile. Velocities are pixels across and up, in a whole
// shutter interval.
typedef struct {
    float max_velocity[2];    // in magnitude
    float velocity_spread[2]; // the largest difference between two opaque surfaces
    float max_coc;            // the radius of the widest circle of confusion, in pixels
    float max_depth;
} TileStats;

// What is measured in a tile after a round of sub-frames, in 8-bit levels.
typedef struct {
    float difference; // between the round and the earlier sum, as a root mean square
    // These two are of the picture so far, and are valid only after the first round.
    float sharpness;  // the root mean square of the second differences between neighbouring pixels
    float brightness; // the mean
    float unused;     // so that the struct is one RGBA texel
} TileMeasures;

// What a round of sub-frames does in a tile.
typedef struct {
    // Of the whole round, where the first sub-frame has about 1. With 0, the tile is skipped.
    float weight;
    float margin_pixels[2]; // how far across and up from the tile its blur gather reads
    float max_depth;        // nothing farther can show in it
} TilePlan;

// Arithmetic on tile grids and rectangles.
#include "render/tiles.h"

#include <glib.h>
#include <math.h>

// Tiles are of the smallest size up to this many pixels on the picture's shorter side, and grow
// with the square root from there. They grow further so that no row has more than MAX_COLUMNS.
enum { MIN_TILE_SIZE = 8, SMALL_PICTURE_PIXELS = 180, MAX_COLUMNS = 256 };

IntRect int_rect_intersection(IntRect a, IntRect b) {
    const int left = MAX(a.left, b.left);
    const int bottom = MAX(a.bottom, b.bottom);
    const int right = MIN(a.right, b.right);
    const int top = MIN(a.top, b.top);
    return (IntRect){left, bottom, MAX(right, left), MAX(top, bottom)};
}

IntRect int_rect_union(IntRect a, IntRect b) {
    if (a.left == a.right)
        return b;
    if (b.left == b.right)
        return a;
    return (IntRect){MIN(a.left, b.left), MIN(a.bottom, b.bottom), MAX(a.right, b.right),
                     MAX(a.top, b.top)};
}

TileGrid tile_grid_covering(ImageSize image, int tile_size) {
    const IntRect tiles = int_rect_to_tiles(int_rect_of_size(image), tile_size);
    return (TileGrid){.tile_size = tile_size, .columns = tiles.right, .rows = tiles.top};
}

int tile_size_for_picture(ImageSize picture) {
    const double shorter_side = fmin(picture.width, picture.height);
    const double longer_side = fmax(picture.width, picture.height);
    const double factor = fmax(sqrt(shorter_side / SMALL_PICTURE_PIXELS),
                               longer_side / (MIN_TILE_SIZE * MAX_COLUMNS));
    return MIN_TILE_SIZE * (int)ceil(factor);
}

IntRect tile_grid_grow_rect(TileGrid grid, IntRect tiles, double across_pixels, double up_pixels) {
    const int columns = (int)fmin(ceil(across_pixels / grid.tile_size), grid.columns);
    const int rows = (int)fmin(ceil(up_pixels / grid.tile_size), grid.rows);
    return int_rect_intersection(int_rect_grow(tiles, columns, rows), tile_grid_bounds(grid));
}

// Lays out a picture's bands, with their margins.
#include "film/bands.h"

// A view with more pixels than the first is drawn in strips of about the second, to bound memory.
static const double MAX_UNDIVIDED_PIXELS = 2.6e6;
static const double STRIP_PIXELS = 1.7e6;
// Blur and ambient occlusion read beyond what is kept, so these fractions of the picture's shorter
// side are drawn as well: above and below a strip, and all round a view.
static const double STRIP_MARGIN = 0.1;
static const double VIEW_MARGIN = 0.03;
// For the antialiased edge of a view's cells.
enum { VIEW_EDGE_PIXELS = 2 };
// From a tile's centre to its corner, in tile sizes.
static const double TILE_HALF_DIAGONAL = 0.7;

static IntRect grow_within_picture(IntRect pixels, int margin, ImageSize picture) {
    return int_rect_intersection(int_rect_grow(pixels, margin, margin), int_rect_of_size(picture));
}

// All zeroes if no cell shows the view.
static IntRect view_pixels(const ScreenPartition *partition, int view_index, ImageSize picture) {
    const Box ndc = partition_view_bounds(partition, view_index);
    if (box_is_empty(ndc))
        return (IntRect){0};
    const IntRect pixels = {
        .left = (int)((1 + ndc.min.x) * picture.width / 2),
        .bottom = (int)((1 + ndc.min.y) * picture.height / 2),
        .right = (int)((1 + ndc.max.x) * picture.width / 2),
        .top = (int)((1 + ndc.max.y) * picture.height / 2),
    };
    return grow_within_picture(pixels, VIEW_EDGE_PIXELS, picture);
}

static void add_view_bands(BandList *bands, const ScreenPartition *partition, int view_index,
                           ImageSize picture) {
    const double shorter_side = fmin(picture.width, picture.height);
    const IntRect kept = view_pixels(partition, view_index, picture);
    const IntRect drawn = grow_within_picture(kept, (int)ceil(VIEW_MARGIN * shorter_side), picture);
    const ImageSize size = int_rect_size(drawn);
    const double pixel_count = (double)size.width * size.height;
    int strip_height = size.height;
    int margin = 0;
    if (pixel_count > MAX_UNDIVIDED_PIXELS) {
        // Both are whole tiles.
        const int tile_size = tile_size_for_picture(picture);
        const double strip_count = ceil(pixel_count / STRIP_PIXELS);
        strip_height = tile_size * (int)ceil(size.height / strip_count / tile_size);
        margin = tile_size * (int)ceil(STRIP_MARGIN * shorter_side / tile_size);
    }
    for (int bottom = drawn.bottom; bottom < kept.top; bottom += strip_height) {
        const IntRect strip = {drawn.left, bottom, drawn.right, bottom + strip_height};
        const Band band = {
            .drawn = int_rect_grow(strip, 0, margin),
            .kept = int_rect_intersection(kept, strip),
            .partition = partition,
            .view_index = view_index,
            .is_first = bands->count == 0,
        };
        PUSH(*bands, band);
    }
}

BandList bands_plan(const ScreenPartition *partition, ImageSize picture) {
    BandList bands = {0};
    for (int view_index = 0; view_index < partition->cell_count; view_index++)
        add_view_bands(&bands, partition, view_index, picture);
    return bands;
}

// Whether a cell that shows the band's view is within a distance of a pixel of the picture.
static bool is_near_view(const Band *band, ImageSize picture, double x, double y,
                         double distance_pixels) {
    const ScreenPartition *partition = band->partition;
    const double unit_pixels = picture.height / 2.0; // a partition's unit of length
    const NdcPoint point = {(x / picture.width * 2 - 1) * partition->aspect, y / unit_pixels - 1};
    for (int cell = 0; cell < partition->cell_count; cell++) {
        if (partition->cells[cell].view_index == band->view_index &&
            partition_cell_inset(partition, cell, point) > -distance_pixels / unit_pixels)
            return true;
    }
    return false;
}

bool *band_find_shown_tiles(const Band *band, TileGrid tiles, ImageSize picture) {
    const int left = band->drawn.left;
    const int bottom = band->drawn.bottom;
    const IntRect kept_in_band = {band->kept.left - left, band->kept.bottom - bottom,
                                  band->kept.right - left, band->kept.top - bottom};
    const IntRect kept_tiles = int_rect_to_tiles(kept_in_band, tiles.tile_size);
    bool *is_shown = rt_alloc((size_t)tile_count(tiles), sizeof *is_shown);
    EACH_TILE (tile, tiles, kept_tiles) {
        const IntRect rect = tile_rect(tiles, tile);
        const double centre_x = left + (rect.left + 0.5) * tiles.tile_size;
        const double centre_y = bottom + (rect.bottom + 0.5) * tiles.tile_size;
        is_shown[tile] =
            is_near_view(band, picture, centre_x, centre_y, TILE_HALF_DIAGONAL * tiles.tile_size);
    }
    return is_shown;
}

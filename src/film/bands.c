#include "film/bands.h"

// More pixels than this are drawn in bands of about this many, which bounds the memory.
static const double MOST_PIXELS = 2.6e6, BAND_PIXELS = 1.7e6;
// Shares of the picture's shorter side that are drawn to spare, round a band and round a view.
static const double BAND_MARGIN = 0.1, VIEW_MARGIN = 0.03;

static Rectangle whole_of(ImageSize picture) {
    return (Rectangle){0, 0, picture.width, picture.height};
}

static Rectangle grown(Rectangle pixels, int margin, ImageSize picture) {
    return rectangle_within((Rectangle){pixels.x - margin, pixels.y - margin, pixels.right + margin,
                                        pixels.top + margin},
                            whole_of(picture));
}

// All zeroes if no cell shows it.
static Rectangle pixels_of(const ScreenPartition *division, int view, ImageSize picture) {
    const Box bounds = partition_view_bounds(division, view);
    if (box_is_empty(bounds))
        return (Rectangle){0};
    return grown((Rectangle){(int)((1 + bounds.min.x) * picture.width / 2),
                             (int)((1 + bounds.min.y) * picture.height / 2),
                             (int)((1 + bounds.max.x) * picture.width / 2),
                             (int)((1 + bounds.max.y) * picture.height / 2)},
                 2, picture);
}

static void add_bands(Bands *bands, Portion portion, ImageSize picture) {
    const int side = renderer_tiling(picture, picture).side;
    const double shorter = fmin(picture.width, picture.height);
    const Rectangle kept = portion.kept,
                    drawn = grown(kept, (int)ceil(VIEW_MARGIN * shorter), picture);
    const ImageSize size = {drawn.right - drawn.x, drawn.top - drawn.y};
    const double pixels = (double)size.width * size.height;
    const bool is_large = pixels > MOST_PIXELS;
    const int rows = is_large ? side * (int)ceil(size.height / ceil(pixels / BAND_PIXELS) / side)
                              : size.height,
              margin = is_large ? side * (int)ceil(BAND_MARGIN * shorter / side) : 0;
    for (int row = drawn.y; row < kept.top; row += rows) {
        portion.x = drawn.x;
        portion.y = row - margin;
        portion.kept = rectangle_within(kept, (Rectangle){kept.x, row, kept.right, row + rows});
        portion.is_first = !bands->count;
        PUSH(*bands, (Band){portion, {size.width, rows + 2 * margin}});
    }
}

Bands bands_plan(const ScreenPartition *division, ImageSize picture) {
    Bands bands = {0};
    for (int view = 0; view < division->cell_count; view++)
        add_bands(&bands, (Portion){.kept = pixels_of(division, view, picture), division, view},
                  picture);
    return bands;
}

static bool is_shown(const Portion *portion, ImageSize picture, NdcPoint pixel, double reach) {
    const ScreenPartition *division = portion->division;
    const double unit = picture.height / 2.0;
    NdcPoint place = {(pixel.x / picture.width * 2 - 1) * division->aspect, pixel.y / unit - 1};
    for (int cell = 0; cell < division->cell_count; cell++) {
        if (division->cells[cell].view_index == portion->view &&
            partition_cell_inset(division, cell, place) > -reach / unit)
            return true;
    }
    return false;
}

bool *band_wanted(const Band *band, ImageSize picture) {
    const Portion *portion = &band->portion;
    const Tiling tiling = renderer_tiling(picture, band->size);
    const Rectangle kept = {portion->kept.x - portion->x, portion->kept.y - portion->y,
                            portion->kept.right - portion->x, portion->kept.top - portion->y},
                    tiles = rectangle_in_squares(kept, tiling.side);
    bool *wanted = rt_alloc(tile_count(tiling), sizeof *wanted);
    EACH_TILE (tile, tiling, tiles) {
        NdcPoint middle = {portion->x + (tile % tiling.columns + 0.5) * tiling.side,
                           portion->y + (tile_row + 0.5) * tiling.side};
        wanted[tile] = is_shown(portion, picture, middle, 0.7 * tiling.side);
    }
    return wanted;
}

// Lays out a picture's bands, with their margins.
#include "film/bands.h"

#include <assert.h>

#include "os/resources.h"

static const double GIBIBYTE = 1 << 30;

// The render targets take about a third of the memory at most. There are few steps, so that most
// machines draw the same bands. Each is a little under a usual size, since the system keeps some.
static const struct {
    double min_gibibytes, max_pixels;
} BAND_LIMITS[] = {
    {14, 36e6},  // 8K
    {3.5, 9e6},  // 4K
    {1.75, 5e6}, // 1440p, and its ultrawide form
    {0, 2.6e6},  // 1080p
};
// A device without memory of its own is taken to have this fraction of the machine's.
static const double SHARED_MEMORY_FRACTION = 0.5;
// A discrete GPU whose driver does not say is taken to have this much.
static const double ASSUMED_VIDEO_GIBIBYTES = 2;

// For each pixel of a band: two layers, the G-buffer, depth, two sums and ambient occlusion.
static const double BAND_BYTES_PER_PIXEL = 2 * 32 + 16 + 4 + 2 * 16 + 4;
// For each pixel of a picture whose bands are joined.
static const double JOINED_BYTES_PER_PIXEL = 16;
// The finished picture, and the two buffers that it is read through.
enum { FINISHED_PICTURE_COUNT = 3 };
// The two shadow atlases. They have a quarter of this in a picture no higher than
// MAX_PIXELS_FOR_SMALL_SHADOWS.
static const double SHADOW_BYTES = 2.0 * 4096 * 4096 * 4;
enum { MAX_PIXELS_FOR_SMALL_SHADOWS = 540 };

// A view with too many pixels is drawn in strips of about this fraction of the limit, which leaves
// room for their margins.
static const double STRIP_FRACTION = 0.655;
// Blur and ambient occlusion read beyond what is kept, so these fractions of the picture's shorter
// side are drawn as well: above and below a strip, and all round a view.
static const double STRIP_MARGIN = 0.1;
static const double VIEW_MARGIN = 0.03;
// For the antialiased edge of a view's cells.
enum { VIEW_EDGE_PIXELS = 2 };
// From a tile's centre to its corner, in tile sizes.
static const double TILE_HALF_DIAGONAL = 0.7;

static double size_pixels(ImageSize size) {
    return (double)size.width * size.height;
}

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
                           ImageSize picture, double max_pixels) {
    const double shorter_side = fmin(picture.width, picture.height);
    const IntRect kept = view_pixels(partition, view_index, picture);
    const IntRect drawn = grow_within_picture(kept, (int)ceil(VIEW_MARGIN * shorter_side), picture);
    const ImageSize size = int_rect_size(drawn);
    const double pixel_count = size_pixels(size);
    int strip_height = size.height;
    int margin = 0;
    if (pixel_count > max_pixels) {
        // Both are whole tiles.
        const int tile_size = tile_size_for_picture(picture);
        const double strip_count = ceil(pixel_count / (STRIP_FRACTION * max_pixels));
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

BandList bands_plan(const ScreenPartition *partition, ImageSize picture, double max_pixels) {
    BandList bands = {0};
    for (int view_index = 0; view_index < partition->cell_count; view_index++)
        add_view_bands(&bands, partition, view_index, picture, max_pixels);
    return bands;
}

BandList bands_plan_cube(const ScreenPartition *partition, ImageSize picture) {
    const double half = sqrt(0.5); // the sine and the cosine of half of a quarter turn
    const Quat rotations[] = {{.w = 1},
                              {.y = half, .w = half},
                              {.y = 1},
                              {.y = -half, .w = half},
                              {.x = half, .w = half},
                              {.x = -half, .w = half}};
    // A face has the fewest pixels to a degree at its centre, and there as many as the picture.
    const double pixels_per_radian = fmax(picture.width / 2.0, picture.height) / PI;
    const int side = (int)ceil(2 * CUBE_FACE_EXTENT * pixels_per_radian);
    const IntRect face = {.right = side, .top = side};
    BandList bands = {0};
    for (size_t i = 0; i < COUNT_OF(rotations); i++)
        PUSH(bands, (Band){.drawn = face,
                           .kept = face,
                           .partition = partition,
                           .is_first = i == 0,
                           .is_cube_face = true,
                           .face_rotation = rotations[i]});
    return bands;
}

static double usable_gibibytes(const GlDevice *device, uint64_t machine_memory_bytes) {
    if (device->kind != DEVICE_DISCRETE)
        return SHARED_MEMORY_FRACTION * (double)machine_memory_bytes / GIBIBYTE;
    return device->video_memory_bytes ? (double)device->video_memory_bytes / GIBIBYTE
                                      : ASSUMED_VIDEO_GIBIBYTES;
}

double bands_max_pixels(const OutputSettings *output, const GlDevice *device,
                        uint64_t machine_memory_bytes) {
    if (output->band_megapixels > 0)
        return output->band_megapixels * 1e6;
    size_t step = 0;
    while (usable_gibibytes(device, machine_memory_bytes) < BAND_LIMITS[step].min_gibibytes)
        step++;
    return BAND_LIMITS[step].max_pixels;
}

uint64_t bands_estimate_memory_bytes(const OutputSettings *output, const GlDevice *device) {
    const ImageSize picture = output->picture_size;
    const ScreenPartition one_view = {.aspect = 1, .cell_count = 1};
    const BandList bands = bands_plan(
        &one_view, picture, bands_max_pixels(output, device, os_resources().total_memory_bytes));
    assert(bands.count > 0);
    double bytes = BAND_BYTES_PER_PIXEL * size_pixels(int_rect_size(bands.items[0].drawn));
    free(bands.items);
    if (bands.count > 1)
        bytes += JOINED_BYTES_PER_PIXEL * size_pixels(picture);
    bytes += FINISHED_PICTURE_COUNT * (double)bytes_per_pixel(output->pixel_encoding) *
             size_pixels(picture);
    const bool has_small_shadows =
        fmin(picture.width, picture.height) <= MAX_PIXELS_FOR_SMALL_SHADOWS;
    return (uint64_t)(bytes + (has_small_shadows ? SHADOW_BYTES / 4 : SHADOW_BYTES));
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
        is_shown[tile] = band->is_cube_face || is_near_view(band, picture, centre_x, centre_y,
                                                            TILE_HALF_DIAGONAL * tiles.tile_size);
    }
    return is_shown;
}

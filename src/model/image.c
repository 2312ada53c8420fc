// Allocating, comparing and resizing images. image_codec.c decodes and encodes them.
#include "model/image.h"

#include <assert.h>

#include "base/memory.h"
#include "base/vector.h"

Image image_allocate(int width, int height) {
    return (Image){
        .width = width, .height = height, .pixels = rt_alloc((size_t)width * (size_t)height, 4)};
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

void image_fill_black(Image *image) {
    size_t size = 4 * image_pixel_count(image);
    for (size_t i = 0; i < size; i++) {
        bool is_alpha = i % 4 == 3;
        image->pixels[i] = is_alpha ? 255 : 0;
    }
}

double image_rms_difference(const Image *a, const Image *b) {
    assert(a->width == b->width && a->height == b->height);
    size_t count = image_pixel_count(a);
    uint64_t sum_of_squares = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t channel = 0; channel < 3; channel++) {
            int difference = a->pixels[4 * i + channel] - b->pixels[4 * i + channel];
            sum_of_squares += (unsigned)(difference * difference);
        }
    }
    return sqrt((double)sum_of_squares / (3 * (double)count));
}

// The two source rows, or columns, between which a pixel of the resized image falls.
typedef struct {
    int first, second;
    double second_weight;
} LinearTaps;

static LinearTaps find_linear_taps(int coordinate, int size, int source_size) {
    double source = clamp((coordinate + 0.5) * source_size / size - 0.5, 0, source_size - 1);
    return (LinearTaps){
        .first = (int)source, .second = (int)ceil(source), .second_weight = source - floor(source)};
}

static void sample_bilinear(const Image *image, LinearTaps columns, LinearTaps rows, uint8_t *out) {
    const uint8_t *top_left = image_pixel(image, columns.first, rows.first);
    const uint8_t *top_right = image_pixel(image, columns.second, rows.first);
    const uint8_t *bottom_left = image_pixel(image, columns.first, rows.second);
    const uint8_t *bottom_right = image_pixel(image, columns.second, rows.second);
    for (int i = 0; i < 4; i++) {
        double top = top_left[i] + (top_right[i] - top_left[i]) * columns.second_weight;
        double bottom = bottom_left[i] + (bottom_right[i] - bottom_left[i]) * columns.second_weight;
        out[i] = (uint8_t)lround(top + (bottom - top) * rows.second_weight);
    }
}

void image_resize(Image *image, int width, int height) {
    if (image->width == width && image->height == height)
        return;
    Image resized = image_allocate(width, height);
    for (int y = 0; y < height; y++) {
        LinearTaps rows = find_linear_taps(y, height, image->height);
        for (int x = 0; x < width; x++) {
            LinearTaps columns = find_linear_taps(x, width, image->width);
            sample_bilinear(image, columns, rows, image_pixel(&resized, x, y));
        }
    }
    image_free(image);
    *image = resized;
}

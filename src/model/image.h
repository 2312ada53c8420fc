// PNG and JPEG pictures.
#pragma once

#include "base/bytes.h"
#include "base/report.h"

enum { IMAGE_MAX_SIDE = 16384, IMAGE_MAX_PIXELS = 128 << 20 };

typedef struct {
    int width, height;
    uint8_t *pixels; // sRGB with straight alpha, RGBA, top row first; for free()
} Image;

const char *image_mime_type(ByteCursor encoded); // NULL if it is neither kind
bool image_read_size(ByteCursor encoded, Image *image, Report *report); // its size, and no pixels
bool image_decode(ByteCursor encoded, Image *image, Report *report);
bool image_check_decodes(ByteCursor encoded, Report *report); // whether it decodes
bool image_encode_png(const Image *image, Bytes *encoded, Report *report);
bool image_encode_jpeg(const Image *image, Bytes *encoded, Report *report); // small, not exact
// The root mean square over red, green and blue, in steps of 255. The sizes must be the same.
double image_rms_difference(const Image *a, const Image *b);
// Filters bilinearly, so it suits enlarging.
void image_resize(Image *image, int width, int height);

static inline uint8_t *image_pixel(const Image *image, int x, int y) {
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

Image image_allocate(int width, int height);
void image_fill_black(Image *image); // and opaque

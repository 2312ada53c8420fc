// Images in memory, and their files: PNG, JPEG and WebP.
#pragma once

#include "base/bytes.h"
#include "base/report.h"

enum { IMAGE_MAX_SIDE = 16384, IMAGE_MAX_PIXELS = 128 << 20 };

typedef struct {
    int width, height;
    uint8_t *pixels; // sRGB with straight alpha, RGBA, top row first
} Image;

Image image_allocate(int width, int height); // transparent black
void image_free(Image *image);

static inline size_t image_pixel_count(const Image *image) {
    return (size_t)image->width * (size_t)image->height;
}

// The four bytes of a pixel.
static inline uint8_t *image_pixel(const Image *image, int x, int y) {
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

void image_fill_black(Image *image); // opaque black
// Filters bilinearly, so it suits enlarging better than shrinking.
void image_resize(Image *image, int width, int height);
// The root mean square difference of red, green and blue, from 0 to 255, for images of one size.
double image_rms_difference(const Image *a, const Image *b);

#define WEBP_MIME_TYPE "image/webp"

// "image/png", "image/jpeg" or WEBP_MIME_TYPE, by the file's first bytes. NULL if it is none.
const char *image_mime_type(ByteCursor encoded);
// Fills in the width and the height, and leaves `pixels` NULL.
bool image_read_size(ByteCursor encoded, Image *image, Report *report);
bool image_decode(ByteCursor encoded, Image *image, Report *report);
// For games' own files. TGA has no signature, so the functions above do not know it.
bool image_decode_tga(ByteCursor encoded, int max_side, Image *image, Report *report);
bool image_check_decodes(ByteCursor encoded, Report *report);
// These two replace the contents of `encoded`. The JPEG is of a quality that suits thumbnails.
bool image_encode_png(const Image *image, Bytes *encoded, Report *report);
bool image_encode_jpeg(const Image *image, Bytes *encoded, Report *report);

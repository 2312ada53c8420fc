#include "film/print.h"

#include <string.h>

#include "base/color.h"

void print_blacken(uint8_t *pixels, ImageSize size, PixelEncoding kind) {
    const void *const blacks[] = {(const uint8_t[4]){[3] = 255}, (const uint16_t[4]){[3] = 65535},
                                  (const float[4]){[3] = 1}};
    for (size_t i = 0; i < (size_t)size.width * (size_t)size.height; i++)
        memcpy(pixels + i * bytes_per_pixel(kind), blacks[kind], bytes_per_pixel(kind));
}

static void over_deep(uint16_t *under, const uint8_t *over) {
    const double shown = under[3] / 65535.0 * (255 - over[3]) / 255,
                 alpha = over[3] / 255.0 + shown;
    for (int i = 0; i < 3; i++)
        under[i] = (uint16_t)fmin((257.0 * over[i] + shown * under[i]) / alpha + 0.5, 65535);
    under[3] = (uint16_t)fmin(65535 * alpha + 0.5, 65535);
}

static void over_linear(float *under, const uint8_t *over) {
    const double alpha = over[3] / 255.0;
    for (int i = 0; i < 4; i++)
        under[i] = (float)(alpha * rt_linear_from_srgb((double)over[i] / over[3]) +
                           (1 - alpha) * under[i]);
}

void print_overlay(uint8_t *pixels, PixelEncoding kind, const Image *layer) {
    for (size_t i = 0; i < 4 * (size_t)layer->width * (size_t)layer->height; i += 4) {
        if (layer->pixels[i + 3] && kind == PIXELS_SRGB16)
            over_deep((uint16_t *)pixels + i, layer->pixels + i);
        else if (layer->pixels[i + 3])
            over_linear((float *)pixels + i, layer->pixels + i);
    }
}

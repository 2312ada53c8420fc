// Fills frames, and blends overlays onto frames that have more than 8 bits in a channel.
#include "film/pixel_ops.h"

#include <assert.h>
#include <string.h>

#include "base/color.h"

enum { ALPHA = 3, CHANNEL_COUNT = 4 };

void pixels_fill_opaque_black(uint8_t *pixels, ImageSize size, PixelEncoding encoding) {
    const void *const blacks[] = {
        [PIXELS_SRGB8] = (const uint8_t[CHANNEL_COUNT]){[ALPHA] = UINT8_MAX},
        [PIXELS_SRGB16] = (const uint16_t[CHANNEL_COUNT]){[ALPHA] = UINT16_MAX},
        [PIXELS_LINEAR_FLOAT] = (const float[CHANNEL_COUNT]){[ALPHA] = 1},
    };
    const size_t pixel_bytes = bytes_per_pixel(encoding);
    for (size_t i = 0; i < (size_t)size.width * (size_t)size.height; i++)
        memcpy(pixels + i * pixel_bytes, blacks[encoding], pixel_bytes);
}

static uint16_t round_to_16_bits(double value) {
    return (uint16_t)fmin(value + 0.5, UINT16_MAX);
}

// In both blends, `over` is 8-bit sRGB with premultiplied alpha. Here `under` has straight alpha.
static void blend_over_srgb16(uint16_t *under, const uint8_t *over) {
    const double widening = (double)UINT16_MAX / UINT8_MAX;
    const double under_weight =
        under[ALPHA] / (double)UINT16_MAX * (UINT8_MAX - over[ALPHA]) / UINT8_MAX;
    const double alpha = over[ALPHA] / (double)UINT8_MAX + under_weight;
    for (int i = 0; i < ALPHA; i++)
        under[i] = round_to_16_bits((widening * over[i] + under_weight * under[i]) / alpha);
    under[ALPHA] = round_to_16_bits(UINT16_MAX * alpha);
}

// Here `under` has premultiplied alpha. The loop covers alpha too, for which `straight` is 1.
static void blend_over_linear(float *under, const uint8_t *over) {
    const double alpha = over[ALPHA] / (double)UINT8_MAX;
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        const double straight = rt_linear_from_srgb((double)over[i] / over[ALPHA]);
        under[i] = (float)(alpha * straight + (1 - alpha) * under[i]);
    }
}

void pixels_blend_overlay(uint8_t *pixels, PixelEncoding encoding, const Image *overlay) {
    assert(encoding != PIXELS_SRGB8);
    const size_t value_count = CHANNEL_COUNT * image_pixel_count(overlay);
    for (size_t i = 0; i < value_count; i += CHANNEL_COUNT) {
        const uint8_t *over = overlay->pixels + i;
        if (!over[ALPHA])
            continue;
        if (encoding == PIXELS_SRGB16)
            blend_over_srgb16((uint16_t *)pixels + i, over);
        else
            blend_over_linear((float *)pixels + i, over);
    }
}

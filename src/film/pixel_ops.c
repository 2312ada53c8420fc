// Fills frames, blends overlays onto those with more than 8 bits in a channel, and converts their
// pixels to linear light and back.
#include "film/pixel_ops.h"

#include <assert.h>
#include <glib.h>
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

// ---- Linear light

// Both tables are interpolated. The one to sRGB is indexed by the square root, which is nearly
// sRGB.
enum { TABLE_STEPS = 4 * UINT8_MAX };

struct SrgbTables {
    float to_linear[TABLE_STEPS + 2], to_srgb[TABLE_STEPS + 2];
};

SrgbTables *srgb_tables_create(void) {
    SrgbTables *tables = rt_alloc(1, sizeof *tables);
    for (int i = 0; i <= TABLE_STEPS; i++) {
        const double fraction = (double)i / TABLE_STEPS;
        tables->to_linear[i] = (float)rt_linear_from_srgb(fraction);
        tables->to_srgb[i] = (float)rt_srgb_from_linear(fraction * fraction);
    }
    return tables;
}

static float look_up(const float *table, float fraction) {
    const float position = fraction * TABLE_STEPS;
    const int index = (int)position;
    return table[index] + (table[index + 1] - table[index]) * (position - (float)index);
}

// Of a value from 0 to 1 in an sRGB frame, whose alpha is straight. An 8-bit frame is opaque.
static float read_value(const uint8_t *frame, PixelEncoding encoding, ptrdiff_t index) {
    if (encoding == PIXELS_SRGB16)
        return (float)((const uint16_t *)frame)[index] / UINT16_MAX;
    return index % CHANNEL_COUNT == ALPHA ? 1 : (float)frame[index] / UINT8_MAX;
}

static void write_value(uint8_t *frame, PixelEncoding encoding, ptrdiff_t index, float value) {
    if (encoding == PIXELS_SRGB16)
        ((uint16_t *)frame)[index] = (uint16_t)lrintf(value * UINT16_MAX);
    else
        frame[index] = (uint8_t)lrintf(value * UINT8_MAX);
}

void pixels_load_linear(const SrgbTables *tables, const uint8_t *frame, PixelRun run,
                        LinearPixel *pixels) {
    for (size_t i = 0; i < run.count; i++) {
        const ptrdiff_t first = CHANNEL_COUNT * (run.first + (ptrdiff_t)i * run.step);
        if (run.encoding == PIXELS_LINEAR_FLOAT) {
            memcpy(&pixels[i], (const float *)frame + first, sizeof *pixels);
            continue;
        }
        const float alpha = read_value(frame, run.encoding, first + ALPHA);
        for (int channel = 0; channel < ALPHA; channel++)
            pixels[i].channels[channel] =
                alpha *
                look_up(tables->to_linear, read_value(frame, run.encoding, first + channel));
        pixels[i].channels[ALPHA] = alpha;
    }
}

void pixels_store_linear(const SrgbTables *tables, const LinearPixel *pixels, PixelRun run,
                         uint8_t *frame) {
    for (size_t i = 0; i < run.count; i++) {
        const ptrdiff_t first = CHANNEL_COUNT * (run.first + (ptrdiff_t)i * run.step);
        if (run.encoding == PIXELS_LINEAR_FLOAT) {
            memcpy((float *)frame + first, &pixels[i], sizeof *pixels);
            continue;
        }
        const float alpha = CLAMP(pixels[i].channels[ALPHA], 0, 1);
        for (int channel = 0; channel < ALPHA; channel++) {
            const float straight = alpha > 0 ? pixels[i].channels[channel] / alpha : 0;
            write_value(frame, run.encoding, first + channel,
                        look_up(tables->to_srgb, sqrtf(CLAMP(straight, 0, 1))));
        }
        write_value(frame, run.encoding, first + ALPHA, alpha);
    }
}

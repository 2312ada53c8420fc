// Filling, blending and converting on the CPU, for a frame in any pixel encoding.
#pragma once

#include "model/image.h"
#include "shot/settings.h"

void pixels_fill_opaque_black(uint8_t *pixels, ImageSize size, PixelEncoding encoding);
// Blends an 8-bit sRGB image with premultiplied alpha over 16-bit or float pixels of the same size.
void pixels_blend_overlay(uint8_t *pixels, PixelEncoding encoding, const Image *overlay);

// Linear light, with premultiplied alpha.
typedef struct {
    float channels[4];
} LinearPixel;

// Evenly spaced pixels of a frame, counted from its top left.
typedef struct {
    PixelEncoding encoding;
    ptrdiff_t first, step;
    size_t count;
} PixelRun;

// Converts to and from sRGB quickly. Release it with free.
typedef struct SrgbTables SrgbTables;

SrgbTables *srgb_tables_create(void);
void pixels_load_linear(const SrgbTables *tables, const uint8_t *frame, PixelRun run,
                        LinearPixel *pixels);
void pixels_store_linear(const SrgbTables *tables, const LinearPixel *pixels, PixelRun run,
                         uint8_t *frame);

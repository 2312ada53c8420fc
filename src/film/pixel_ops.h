// Filling and blending on the CPU, for a frame in any pixel encoding.
#pragma once

#include "model/image.h"
#include "shot/settings.h"

void pixels_fill_opaque_black(uint8_t *pixels, ImageSize size, PixelEncoding encoding);
// Blends an 8-bit sRGB image with premultiplied alpha over 16-bit or float pixels of the same size.
void pixels_blend_overlay(uint8_t *pixels, PixelEncoding encoding, const Image *overlay);

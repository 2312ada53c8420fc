// Bars and overlays on a frame of any kind of pixels.
#pragma once

#include "model/image.h"
#include "shot/settings.h"

void print_blacken(uint8_t *pixels, ImageSize size, PixelEncoding kind); // and opaque
// Lays an sRGB picture of that size, with its alpha multiplied in, over deep or linear pixels.
void print_overlay(uint8_t *pixels, PixelEncoding kind, const Image *layer);

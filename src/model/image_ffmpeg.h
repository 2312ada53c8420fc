// Decodes WebP and TGA. Only image_codec.c uses it.
#pragma once

#include "model/image.h"

bool webp_read_size(ByteCursor encoded, int64_t *width, int64_t *height, Report *report);
bool tga_read_size(ByteCursor encoded, int64_t *width, int64_t *height, Report *report);
// `image` has that size, and its pixels are allocated.
bool webp_decode(ByteCursor encoded, Image *image, Report *report);
bool tga_decode(ByteCursor encoded, Image *image, Report *report);

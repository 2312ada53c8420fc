// Reads a picture back through a pixel buffer, so that the GPU can draw the next one meanwhile.
#pragma once

#include <stdint.h>

#include "base/report.h"
#include "shot/settings.h"

// All zeroes is ready for readback_start.
typedef struct {
    unsigned pixel_buffer; // OpenGL's name for it
    ImageSize size;
    PixelEncoding encoding;
} Readback;

// Starts to read the bound framebuffer, and does not wait.
void readback_start(Readback *readback, ImageSize size, PixelEncoding encoding);
// Waits for the picture, and copies it out.
bool readback_finish(const Readback *readback, uint8_t *pixels, size_t stride_bytes,
                     Report *report);
void readback_free(Readback *readback);

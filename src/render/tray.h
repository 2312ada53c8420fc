// A picture on its way back from the GPU, which can get on with the next one meanwhile.
#pragma once

#include <stdint.h>

#include "base/report.h"
#include "shot/settings.h"

// All zeroes is empty.
typedef struct {
    unsigned buffer;
    ImageSize size;
    PixelEncoding kind;
} Tray;

// Starts to read the current framebuffer, and does not wait.
void tray_fill(Tray *tray, ImageSize size, PixelEncoding kind);
// Waits for it. Rows go `stride` bytes apart.
bool tray_empty(const Tray *tray, uint8_t *pixels, size_t stride, Report *report);
void tray_free(Tray *tray);

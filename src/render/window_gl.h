// The OpenGL calls with which the editor's window shows a finished picture. The window's context
// must be current.
#pragma once

#include "model/image.h"

typedef void *GlFunctionLoader(const char *name);

bool window_gl_load(GlFunctionLoader *loader, Report *report);
// `color` is 0xRRGGBBAA, and its alpha is ignored.
void window_gl_clear(int width, int height, uint32_t color);

// All zeroes is a texture that has not been created yet.
typedef struct {
    unsigned name; // OpenGL's
    int width, height;
} WindowTexture;

// Replaces the texture's image. It allocates only if the size has changed. `needs_mipmaps` is for
// an image that will be shown much smaller than it is.
void window_gl_upload_image(WindowTexture *texture, const Image *image, bool needs_mipmaps);

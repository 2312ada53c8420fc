// What a window needs of OpenGL, to show a finished picture. Its context must be current.
#pragma once

#include "model/image.h"

typedef void *GlFunctionLoader(const char *name);

bool window_gl_load(GlFunctionLoader *find, Report *report);
void window_gl_clear(int width, int height, uint32_t color); // 0xrrggbbaa
// Replaces a texture's picture; with 0, makes one. `shrinks` says that it will be shown much
// smaller.
unsigned window_gl_upload_image(unsigned texture, const Image *image, bool shrinks);

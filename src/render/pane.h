// What a window needs of OpenGL, to show a finished picture. Its context must be current.
#pragma once

#include "model/image.h"

typedef void *GlFinder(const char *name);

bool pane_start(GlFinder *find, Report *report);
void pane_clear(int width, int height, uint32_t color); // 0xrrggbbaa
// Replaces a texture's picture; with 0, makes one. `shrinks` says that it will be shown much
// smaller.
unsigned pane_upload(unsigned texture, const Image *image, bool shrinks);

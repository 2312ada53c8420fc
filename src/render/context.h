// An OpenGL 3.3 context that needs no display.
#pragma once

#include "base/report.h"

typedef struct GlContext GlContext;

// Prefers a GPU, unless LIBGL_ALWAYS_SOFTWARE is set. The context is current on this thread.
GlContext *gl_context_create(Report *report);
void gl_context_destroy(GlContext *gl);
const char *gl_context_renderer(const GlContext *context);

// An OpenGL 3.3 context that needs no display.
#pragma once

#include <stdio.h>

#include "base/report.h"

typedef struct GlContext GlContext;

// `device` is a number that gl_context_print_devices gives, or a part of a name there, in any
// letter case. With NULL a GPU is preferred, unless LIBGL_ALWAYS_SOFTWARE is set. The context
// becomes current on the calling thread.
GlContext *gl_context_create(const char *device, Report *report);
void gl_context_destroy(GlContext *context);
const char *gl_context_device_name(const GlContext *context);
// Whether the driver draws on the processor's cores, as llvmpipe does.
bool gl_context_is_software(const GlContext *context);
// Prints a line for each device that can draw: its number, and its name.
bool gl_context_print_devices(FILE *stream, Report *report);

// An OpenGL 3.3 context that shows no window.
#pragma once

#include <stdio.h>

#include "os/gl_device.h"

typedef struct GlContext GlContext;

// `device` is as for gl_device_matches. With NULL, gl_device_choose decides, unless
// LIBGL_ALWAYS_SOFTWARE is set. The context becomes current on the calling thread.
GlContext *gl_context_create(const char *device, Report *report);
void gl_context_destroy(GlContext *context);
const GlDevice *gl_context_device(const GlContext *context);
const char *gl_context_device_name(const GlContext *context);
// Whether the driver draws on the processor's cores, as llvmpipe does.
bool gl_context_is_software(const GlContext *context);
// The device of the context that is current on this thread. There must be one.
const GlDevice *gl_context_current_device(void);
// Prints a line for each device that can draw: its number, its kind, its name, and whether it is
// the default.
bool gl_context_print_devices(FILE *stream, Report *report);

// Waits until the device has done all that the current context has asked of it.
void gl_context_wait_until_idle(void);

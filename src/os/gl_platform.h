// The system's way to get an OpenGL 3.3 context with no visible window. For os/gl_context.c.
#pragma once

#include "os/gl_device.h"

enum { GL_MAX_DEVICES = 32 };

typedef struct GlPlatform GlPlatform;

// It has no devices if the system has no OpenGL at all.
GlPlatform *gl_platform_create(void);
void gl_platform_destroy(GlPlatform *platform);
int gl_platform_device_count(const GlPlatform *platform);
// False if the system says, with no need to open the device, that it is of the other kind.
bool gl_platform_may_have_kind(const GlPlatform *platform, int number, bool is_software);

// Makes a context current on the device that has `device->number`, and loads OpenGL's functions.
// Fills in the device's kind and PCI facts, where the system knows them. No device may be open.
bool gl_platform_open(GlPlatform *platform, GlDevice *device);
// Does nothing if no device is open.
void gl_platform_close(GlPlatform *platform);

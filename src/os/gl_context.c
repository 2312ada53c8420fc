// Chooses the device to draw on, among those that os/gl_platform.h offers.
#include "os/gl_context.h"

#include <assert.h>
#include <glad/gl.h>
#include <glib.h>
#include <inttypes.h>

#include "base/memory.h"
#include "os/display.h"
#include "os/environment.h"
#include "os/gl_platform.h"

struct GlContext {
    GlPlatform *platform;
    bool is_open;
    GlDevice device; // if one is open
};

static _Thread_local const GlContext *current_context;

static uint64_t query_video_memory_bytes(void) {
    GLint kibibytes = 0;
    if (GLAD_GL_NVX_gpu_memory_info)
        glGetIntegerv(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX, &kibibytes);
    return (uint64_t)MAX(kibibytes, 0) << 10;
}

// Makes a context current on a device, unless one is already. Fails if the device cannot draw.
static bool open_device(GlContext *context, int number) {
    if (context->is_open && context->device.number == number)
        return true;
    gl_platform_close(context->platform);
    GlDevice *device = &context->device;
    *device = (GlDevice){.number = number};
    context->is_open = gl_platform_open(context->platform, device);
    if (!context->is_open)
        return false;
    g_strlcpy(device->name, (const char *)glGetString(GL_RENDERER), sizeof device->name);
    device->kind = gl_device_classify(device->name, device->kind);
    // Other kinds report a token amount, or nonsense.
    if (device->kind == DEVICE_DISCRETE)
        device->video_memory_bytes = query_video_memory_bytes();
    return true;
}

// ---- Choosing a device

static bool open_named_device(GlContext *context, const char *query, Report *report) {
    for (int number = 0; number < gl_platform_device_count(context->platform); number++) {
        if (open_device(context, number) && gl_device_matches(&context->device, query))
            return true;
    }
    return rt_fail(report, "there is no device \"%s\" to draw with; `retake devices` lists them",
                   query);
}

// Opens in turn the devices that are listed as software, or else the others. Returns how many can
// draw.
static size_t probe_devices(GlContext *context, bool wants_software,
                            GlDevice devices[GL_MAX_DEVICES]) {
    size_t count = 0;
    for (int number = 0; number < gl_platform_device_count(context->platform); number++) {
        if (gl_platform_may_have_kind(context->platform, number, wants_software) &&
            open_device(context, number))
            devices[count++] = context->device;
    }
    return count;
}

// The software driver is slow to load, so it is opened only if it is needed.
static bool open_default_device(GlContext *context, Report *report) {
    const bool is_software_forced =
        gl_device_is_software_forced(os_environment_get("LIBGL_ALWAYS_SOFTWARE"));
    GlDevice devices[GL_MAX_DEVICES];
    size_t count = is_software_forced ? 0 : probe_devices(context, false, devices);
    if (!count)
        count = probe_devices(context, true, devices);
    const char *dri_prime = is_software_forced ? NULL : os_environment_get("DRI_PRIME");
    const GlDevice *chosen = gl_device_choose(devices, count, dri_prime, report);
    if (chosen && open_device(context, chosen->number))
        return true;
    char *advice = os_graphics_driver_advice();
    rt_fail(report, "%sno driver offers OpenGL 3.3; %s",
            is_software_forced ? "LIBGL_ALWAYS_SOFTWARE is set, and in software " : "", advice);
    free(advice);
    return false;
}

GlContext *gl_context_create(const char *device, Report *report) {
    GlContext *context = rt_alloc(1, sizeof *context);
    context->platform = gl_platform_create();
    // With no driver at all, that is the fault to report, whichever device was asked for.
    const bool is_named = device && gl_platform_device_count(context->platform) > 0;
    if (is_named ? open_named_device(context, device, report)
                 : open_default_device(context, report)) {
        current_context = context;
        return context;
    }
    gl_context_destroy(context);
    return NULL;
}

void gl_context_destroy(GlContext *context) {
    if (!context)
        return;
    if (current_context == context)
        current_context = NULL;
    gl_platform_destroy(context->platform);
    free(context);
}

const GlDevice *gl_context_device(const GlContext *context) {
    return &context->device;
}

void gl_context_wait_until_idle(void) {
    glFinish();
}

const char *gl_context_device_name(const GlContext *context) {
    return context->device.name;
}

bool gl_context_is_software(const GlContext *context) {
    return context->device.kind == DEVICE_SOFTWARE;
}

const GlDevice *gl_context_current_device(void) {
    assert(current_context);
    return &current_context->device;
}

static void print_device(FILE *stream, const GlDevice *device, bool is_default) {
    fprintf(stream, "%d  %-10s  %s", device->number, gl_device_kind_name(device->kind),
            device->name);
    if (device->video_memory_bytes)
        fprintf(stream, ", %" PRIu64 " MB", device->video_memory_bytes >> 20);
    fputs(is_default ? "  (default)\n" : "\n", stream);
}

bool gl_context_print_devices(FILE *stream, Report *report) {
    GlContext context = {.platform = gl_platform_create()};
    const bool has_default = open_default_device(&context, report);
    const int default_number = has_default ? context.device.number : -1;
    for (int number = 0; number < gl_platform_device_count(context.platform); number++) {
        if (open_device(&context, number))
            print_device(stream, &context.device, number == default_number);
    }
    gl_platform_destroy(context.platform);
    return has_default;
}

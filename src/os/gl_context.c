// Creates a headless OpenGL context through EGL. The library is loaded on demand, so that commands
// which draw nothing run where it is not installed.
#include "os/gl_context.h"

#include <assert.h>
#include <dlfcn.h>
#include <glib.h>
#include <inttypes.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include "base/memory.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/path.h"

#define INSTALL_HINT "on Debian or Ubuntu, install libegl1, libegl-mesa0 and libgl1-mesa-dri"
#define NO_DRIVER_MESSAGE "no driver offers OpenGL 3.3 through EGL; " INSTALL_HINT

enum { MAX_DEVICES = 32 };

struct GlContext {
    PFNEGLGETPROCADDRESSPROC get_proc_address;
    // By the device's number. If EGL lists none, there is one NULL, for the driver's own choice.
    EGLDeviceEXT handles[MAX_DEVICES];
    EGLint handle_count;
    // These three are set while a display is open.
    EGLDisplay display;
    EGLContext egl_context;
    GlDevice device;
};

static _Thread_local const GlContext *current_context;

// The EGL function of this name, with its proper type.
#define EGL(context, name) ((__typeof__(&(name)))(context)->get_proc_address(#name))

static bool load_egl(GlContext *context, Report *report) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW); // never closed: drivers leave threads running
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!symbol)
        return rt_fail(report, "cannot load libEGL.so.1, which drawing needs; " INSTALL_HINT);
    // ISO C has no cast from an object pointer to a function pointer.
    memcpy(&context->get_proc_address, &symbol, sizeof symbol);
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)context->get_proc_address("eglQueryDevicesEXT");
    if (!query_devices || !query_devices(MAX_DEVICES, context->handles, &context->handle_count) ||
        context->handle_count == 0)
        context->handle_count = 1;
    return EGL(context, eglGetPlatformDisplay) || rt_fail(report, NO_DRIVER_MESSAGE);
}

static void close_display(GlContext *context) {
    if (!context->display)
        return;
    EGL(context, eglMakeCurrent)(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (context->egl_context)
        EGL(context, eglDestroyContext)(context->display, context->egl_context);
        // Terminating unloads Mesa's driver, whose global variables LeakSanitizer then takes for
        // leaks.
#ifndef __SANITIZE_ADDRESS__
    EGL(context, eglTerminate)(context->display);
#endif
    context->display = EGL_NO_DISPLAY;
    context->egl_context = EGL_NO_CONTEXT;
}

static EGLContext create_egl_context(const GlContext *context) {
    // By default EGL looks for a configuration that suits a window, and would find none.
    static const EGLint config_attributes[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                                               EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint context_attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                                3,
                                                EGL_CONTEXT_MINOR_VERSION,
                                                3,
                                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                EGL_NONE};
    EGLDisplay display = context->display;
    EGLConfig config;
    EGLint config_count = 0;
    if (!EGL(context, eglBindAPI)(EGL_OPENGL_API) ||
        !EGL(context, eglChooseConfig)(display, config_attributes, &config, 1, &config_count) ||
        config_count == 0)
        return EGL_NO_CONTEXT;
    return EGL(context, eglCreateContext)(display, config, EGL_NO_CONTEXT, context_attributes);
}

// Makes a context current on a device's display, and loads OpenGL's functions.
static bool open_display(GlContext *context, int number) {
    EGLDeviceEXT handle = context->handles[number];
    const EGLenum platform = handle ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA;
    EGLDisplay display = EGL(context, eglGetPlatformDisplay)(platform, handle, NULL);
    if (!display || !EGL(context, eglInitialize)(display, NULL, NULL))
        return false;
    context->display = display;
    context->egl_context = create_egl_context(context);
    if (context->egl_context &&
        EGL(context, eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                     context->egl_context) &&
        gladLoadGL(context->get_proc_address) && glGetString(GL_RENDERER))
        return true;
    close_display(context);
    return false;
}

// ---- Describing a device

// NULL if the driver has no such string.
static const char *query_string(const GlContext *context, int number, EGLint name) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)context->get_proc_address("eglQueryDeviceStringEXT");
    return query && context->handles[number] ? query(context->handles[number], name) : NULL;
}

static bool has_extension(const GlContext *context, int number, const char *extension) {
    const char *extensions = query_string(context, number, EGL_EXTENSIONS);
    return extensions && strstr(extensions, extension);
}

// What Mesa lists as its software device may still reach a GPU, through Zink or D3D12.
static bool is_listed_as_software(const GlContext *context, int number) {
    return has_extension(context, number, "EGL_MESA_device_software");
}

static DeviceKind query_gpu_kind(const GlContext *context, int number) {
    // These are from EGL_EXT_device_type, which older headers lack.
    enum { DEVICE_TYPE = 0x3590, TYPE_INTEGRATED_GPU = 0x3592, TYPE_DISCRETE_GPU = 0x3593 };
    PFNEGLQUERYDEVICEATTRIBEXTPROC query =
        (PFNEGLQUERYDEVICEATTRIBEXTPROC)context->get_proc_address("eglQueryDeviceAttribEXT");
    EGLAttrib type = 0;
    if (!query || !has_extension(context, number, "EGL_EXT_device_type") ||
        !query(context->handles[number], DEVICE_TYPE, &type))
        return DEVICE_UNKNOWN;
    if (type == TYPE_DISCRETE_GPU)
        return DEVICE_DISCRETE;
    return type == TYPE_INTEGRATED_GPU ? DEVICE_INTEGRATED : DEVICE_UNKNOWN;
}

// `node` is a path such as "/dev/dri/card0". Returns the text for free(), or NULL.
static char *read_sysfs_file(const char *node, const char *name) {
    char *path = rt_format("/sys/class/drm/%s/device/%s", os_path_base_name(node), name);
    char *text = os_file_read_text(path);
    free(path);
    return text;
}

static void read_pci_facts(const GlContext *context, GlDevice *device) {
    const char *node = query_string(context, device->number, EGL_DRM_DEVICE_FILE_EXT);
    if (!node)
        node = query_string(context, device->number, EGL_DRM_RENDER_NODE_FILE_EXT);
    if (!node)
        return;
    char *uevent = read_sysfs_file(node, "uevent");
    if (uevent)
        gl_device_read_uevent(device, uevent);
    free(uevent);
    char *boot_vga = read_sysfs_file(node, "boot_vga");
    device->is_boot_device = boot_vga && boot_vga[0] == '1';
    free(boot_vga);
}

static uint64_t query_video_memory_bytes(void) {
    GLint kibibytes = 0;
    if (GLAD_GL_NVX_gpu_memory_info)
        glGetIntegerv(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX, &kibibytes);
    return (uint64_t)MAX(kibibytes, 0) << 10;
}

// Makes a context current on a device, unless one is already. Fails if the device cannot draw.
static bool open_device(GlContext *context, int number) {
    if (context->display && context->device.number == number)
        return true;
    close_display(context);
    if (!open_display(context, number))
        return false;
    GlDevice *device = &context->device;
    *device = (GlDevice){.number = number};
    g_strlcpy(device->name, (const char *)glGetString(GL_RENDERER), sizeof device->name);
    device->kind = gl_device_classify(device->name, query_gpu_kind(context, number));
    // Other kinds report a token amount, or nonsense.
    if (device->kind == DEVICE_DISCRETE)
        device->video_memory_bytes = query_video_memory_bytes();
    read_pci_facts(context, device);
    return true;
}

// ---- Choosing a device

static bool open_named_device(GlContext *context, const char *query, Report *report) {
    for (int number = 0; number < context->handle_count; number++) {
        if (open_device(context, number) && gl_device_matches(&context->device, query))
            return true;
    }
    return rt_fail(report, "there is no device \"%s\" to draw with; `retake devices` lists them",
                   query);
}

// Opens in turn the devices that are listed as software, or else the others. Returns how many can
// draw.
static size_t probe_devices(GlContext *context, bool wants_software,
                            GlDevice devices[MAX_DEVICES]) {
    size_t count = 0;
    for (int number = 0; number < context->handle_count; number++) {
        const bool is_wanted =
            !context->handles[number] || is_listed_as_software(context, number) == wants_software;
        if (is_wanted && open_device(context, number))
            devices[count++] = context->device;
    }
    return count;
}

// The software driver is slow to load, so it is opened only if it is needed.
static bool open_default_device(GlContext *context, Report *report) {
    const bool is_software_forced =
        gl_device_is_software_forced(os_environment_get("LIBGL_ALWAYS_SOFTWARE"));
    GlDevice devices[MAX_DEVICES];
    size_t count = is_software_forced ? 0 : probe_devices(context, false, devices);
    if (!count)
        count = probe_devices(context, true, devices);
    const char *dri_prime = is_software_forced ? NULL : os_environment_get("DRI_PRIME");
    const GlDevice *chosen = gl_device_choose(devices, count, dri_prime, report);
    if (chosen && open_device(context, chosen->number))
        return true;
    return rt_fail(report, "%s" NO_DRIVER_MESSAGE,
                   is_software_forced ? "LIBGL_ALWAYS_SOFTWARE is set, and in software " : "");
}

GlContext *gl_context_create(const char *device, Report *report) {
    GlContext *context = rt_alloc(1, sizeof *context);
    if (load_egl(context, report) && (device ? open_named_device(context, device, report)
                                             : open_default_device(context, report))) {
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
    close_display(context);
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
    GlContext context = {0};
    if (!load_egl(&context, report))
        return false;
    const bool has_default = open_default_device(&context, report);
    const int default_number = has_default ? context.device.number : -1;
    for (int number = 0; number < context.handle_count; number++) {
        if (open_device(&context, number))
            print_device(stream, &context.device, number == default_number);
    }
    close_display(&context);
    return has_default;
}

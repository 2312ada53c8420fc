// OpenGL contexts through EGL, which needs no display. The library is loaded on demand, so that
// commands which draw nothing run where it is not installed.
#include "os/gl_platform.h"

#include <dlfcn.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include "base/memory.h"
#include "os/file.h"
#include "os/path.h"

struct GlPlatform {
    PFNEGLGETPROCADDRESSPROC get_proc_address;
    // By the device's number. If EGL lists none, there is one NULL, for the driver's own choice.
    EGLDeviceEXT handles[GL_MAX_DEVICES];
    EGLint handle_count;
    // These two are set while a device is open.
    EGLDisplay display;
    EGLContext egl_context;
};

// The EGL function of this name, with its proper type.
#define EGL(platform, name) ((__typeof__(&(name)))(platform)->get_proc_address(#name))

GlPlatform *gl_platform_create(void) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW); // never closed: drivers leave threads running
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    GlPlatform *platform = rt_alloc(1, sizeof *platform);
    // ISO C has no cast from an object pointer to a function pointer.
    memcpy(&platform->get_proc_address, &symbol, sizeof symbol);
    if (!symbol || !EGL(platform, eglGetPlatformDisplay))
        return platform;
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)platform->get_proc_address("eglQueryDevicesEXT");
    if (!query_devices ||
        !query_devices(GL_MAX_DEVICES, platform->handles, &platform->handle_count) ||
        platform->handle_count == 0)
        platform->handle_count = 1;
    return platform;
}

void gl_platform_destroy(GlPlatform *platform) {
    gl_platform_close(platform);
    free(platform);
}

int gl_platform_device_count(const GlPlatform *platform) {
    return platform->handle_count;
}

void gl_platform_close(GlPlatform *platform) {
    if (!platform->display)
        return;
    EGL(platform, eglMakeCurrent)
    (platform->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (platform->egl_context)
        EGL(platform, eglDestroyContext)(platform->display, platform->egl_context);
        // Terminating unloads Mesa's driver, whose global variables LeakSanitizer then takes for
        // leaks.
#ifndef __SANITIZE_ADDRESS__
    EGL(platform, eglTerminate)(platform->display);
#endif
    platform->display = EGL_NO_DISPLAY;
    platform->egl_context = EGL_NO_CONTEXT;
}

static EGLContext create_egl_context(const GlPlatform *platform) {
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
    EGLDisplay display = platform->display;
    EGLConfig config;
    EGLint config_count = 0;
    if (!EGL(platform, eglBindAPI)(EGL_OPENGL_API) ||
        !EGL(platform, eglChooseConfig)(display, config_attributes, &config, 1, &config_count) ||
        config_count == 0)
        return EGL_NO_CONTEXT;
    return EGL(platform, eglCreateContext)(display, config, EGL_NO_CONTEXT, context_attributes);
}

// Makes a context current on a device's display, and loads OpenGL's functions.
static bool open_display(GlPlatform *platform, int number) {
    EGLDeviceEXT handle = platform->handles[number];
    const EGLenum display_kind = handle ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA;
    EGLDisplay display = EGL(platform, eglGetPlatformDisplay)(display_kind, handle, NULL);
    if (!display || !EGL(platform, eglInitialize)(display, NULL, NULL))
        return false;
    platform->display = display;
    platform->egl_context = create_egl_context(platform);
    if (platform->egl_context &&
        EGL(platform, eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                      platform->egl_context) &&
        gladLoadGL(platform->get_proc_address) && glGetString(GL_RENDERER))
        return true;
    gl_platform_close(platform);
    return false;
}

// ---- Describing a device

// NULL if the driver has no such string.
static const char *query_string(const GlPlatform *platform, int number, EGLint name) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)platform->get_proc_address("eglQueryDeviceStringEXT");
    return query && platform->handles[number] ? query(platform->handles[number], name) : NULL;
}

static bool has_extension(const GlPlatform *platform, int number, const char *extension) {
    const char *extensions = query_string(platform, number, EGL_EXTENSIONS);
    return extensions && strstr(extensions, extension);
}

// What Mesa lists as its software device may still reach a GPU, through Zink or D3D12.
bool gl_platform_may_have_kind(const GlPlatform *platform, int number, bool is_software) {
    return !platform->handles[number] ||
           has_extension(platform, number, "EGL_MESA_device_software") == is_software;
}

static DeviceKind query_gpu_kind(const GlPlatform *platform, int number) {
    // These are from EGL_EXT_device_type, which older headers lack.
    enum { DEVICE_TYPE = 0x3590, TYPE_INTEGRATED_GPU = 0x3592, TYPE_DISCRETE_GPU = 0x3593 };
    PFNEGLQUERYDEVICEATTRIBEXTPROC query =
        (PFNEGLQUERYDEVICEATTRIBEXTPROC)platform->get_proc_address("eglQueryDeviceAttribEXT");
    EGLAttrib type = 0;
    if (!query || !has_extension(platform, number, "EGL_EXT_device_type") ||
        !query(platform->handles[number], DEVICE_TYPE, &type))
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

static void read_pci_facts(const GlPlatform *platform, GlDevice *device) {
    const char *node = query_string(platform, device->number, EGL_DRM_DEVICE_FILE_EXT);
    if (!node)
        node = query_string(platform, device->number, EGL_DRM_RENDER_NODE_FILE_EXT);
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

bool gl_platform_open(GlPlatform *platform, GlDevice *device) {
    if (!open_display(platform, device->number))
        return false;
    device->kind = query_gpu_kind(platform, device->number);
    read_pci_facts(platform, device);
    return true;
}

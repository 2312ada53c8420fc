// Creates a headless OpenGL context through EGL. The library is loaded on demand, so that commands
// which draw nothing run where it is not installed.
#include "os/gl_context.h"

#include <dlfcn.h>
#include <glib.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include "base/memory.h"

#define INSTALL_HINT "on Debian or Ubuntu, install libegl1, libegl-mesa0 and libgl1-mesa-dri"
#define NO_DRIVER_MESSAGE "no driver offers OpenGL 3.3 through EGL; " INSTALL_HINT

enum { MAX_DEVICES = 32 };

struct GlContext {
    PFNEGLGETPROCADDRESSPROC get_proc_address;
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint device_count;
    // These three are set while a display is open.
    EGLDisplay display;
    EGLContext egl_context;
    const char *renderer_name; // OpenGL owns it
};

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
    if (!query_devices || !query_devices(MAX_DEVICES, context->devices, &context->device_count))
        context->device_count = 0;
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
    context->renderer_name = NULL;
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

// Makes a context current on a display, and loads OpenGL's functions.
static bool open_display(GlContext *context, EGLenum platform, void *device) {
    EGLDisplay display = EGL(context, eglGetPlatformDisplay)(platform, device, NULL);
    if (!display || !EGL(context, eglInitialize)(display, NULL, NULL))
        return false;
    context->display = display;
    context->egl_context = create_egl_context(context);
    if (context->egl_context &&
        EGL(context, eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                     context->egl_context) &&
        gladLoadGL(context->get_proc_address))
        context->renderer_name = (const char *)glGetString(GL_RENDERER);
    if (context->renderer_name)
        return true;
    close_display(context);
    return false;
}

static bool is_software_device(const GlContext *context, int index) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)context->get_proc_address("eglQueryDeviceStringEXT");
    const char *extensions =
        query_string ? query_string(context->devices[index], EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

// Returns the name that the device is listed under, for free(); or NULL if it cannot draw.
static char *open_device(GlContext *context, int index) {
    if (!open_display(context, EGL_PLATFORM_DEVICE_EXT, context->devices[index]))
        return NULL;
    return rt_format("%s%s", context->renderer_name,
                     is_software_device(context, index) ? ", in software" : "");
}

static bool device_matches(const char *query, int index, const char *name) {
    const bool is_number = query[strspn(query, "0123456789")] == '\0';
    if (is_number)
        return strtol(query, NULL, 10) == index;
    for (const char *rest = name; *rest; rest++) {
        if (g_ascii_strncasecmp(rest, query, strlen(query)) == 0)
            return true;
    }
    return false;
}

static bool open_named_device(GlContext *context, const char *query, Report *report) {
    for (int index = 0; index < context->device_count; index++) {
        char *name = open_device(context, index);
        const bool matches = name && device_matches(query, index, name);
        free(name);
        if (matches)
            return true;
        close_display(context);
    }
    return rt_fail(report, "there is no device \"%s\" to draw with; `retake devices` lists them",
                   query);
}

static bool open_default_device(GlContext *context, Report *report) {
    const bool allows_gpu = !getenv("LIBGL_ALWAYS_SOFTWARE");
    for (int index = 0; allows_gpu && index < context->device_count; index++) {
        if (!is_software_device(context, index) &&
            open_display(context, EGL_PLATFORM_DEVICE_EXT, context->devices[index]))
            return true;
    }
    return open_display(context, EGL_PLATFORM_SURFACELESS_MESA, NULL) ||
           rt_fail(report, NO_DRIVER_MESSAGE);
}

GlContext *gl_context_create(const char *device, Report *report) {
    GlContext *context = rt_alloc(1, sizeof *context);
    if (load_egl(context, report) && (device ? open_named_device(context, device, report)
                                             : open_default_device(context, report)))
        return context;
    gl_context_destroy(context);
    return NULL;
}

void gl_context_destroy(GlContext *context) {
    if (!context)
        return;
    close_display(context);
    free(context);
}

const char *gl_context_device_name(const GlContext *context) {
    return context->renderer_name;
}

bool gl_context_is_software(const GlContext *context) {
    return strstr(context->renderer_name, "llvmpipe") || strstr(context->renderer_name, "softpipe");
}

bool gl_context_print_devices(FILE *stream, Report *report) {
    GlContext context = {0};
    if (!load_egl(&context, report))
        return false;
    bool is_any_listed = false;
    for (int index = 0; index < context.device_count; index++) {
        char *name = open_device(&context, index);
        if (name) {
            fprintf(stream, "%d  %s\n", index, name);
            is_any_listed = true;
        }
        free(name);
        close_display(&context);
    }
    return is_any_listed || rt_fail(report, NO_DRIVER_MESSAGE);
}

#include "os/gl_context.h"

#include <dlfcn.h>
#include <string.h>
#include <strings.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include "base/memory.h"

#define PACKAGES "on Debian or Ubuntu, install libegl1, libegl-mesa0 and libgl1-mesa-dri"
#define NO_DRIVER "no driver offers OpenGL 3.3 through EGL; " PACKAGES

// EGL is loaded on demand, so that commands that draw nothing run where it is not installed.
struct GlContext {
    PFNEGLGETPROCADDRESSPROC find;
    EGLDisplay display;
    EGLContext context;
    const char *renderer;
    EGLDeviceEXT devices[32];
    EGLint device_count;
};

#define EGL(gl, name) ((__typeof__(&(name)))(gl)->find(#name))

static void stop(GlContext *gl) {
    if (!gl->display)
        return;
    EGL(gl, eglMakeCurrent)(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    EGL(gl, eglDestroyContext)(gl->display, gl->context);
    EGL(gl, eglTerminate)(gl->display);
    gl->display = NULL;
}

static bool try_display(GlContext *gl, EGLenum platform, void *device) {
    // The default is to want a window, of which there are none.
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    EGLDisplay display = EGL(gl, eglGetPlatformDisplay)(platform, device, NULL);
    if (!display || !EGL(gl, eglInitialize)(display, NULL, NULL))
        return false;
    EGLConfig config;
    EGLint count = 0;
    EGLContext context = EGL_NO_CONTEXT;
    if (EGL(gl, eglBindAPI)(EGL_OPENGL_API) &&
        EGL(gl, eglChooseConfig)(display, wanted, &config, 1, &count) && count > 0)
        context = EGL(gl, eglCreateContext)(display, config, EGL_NO_CONTEXT, version);
    if (!context || !EGL(gl, eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        EGL(gl, eglTerminate)(display);
        return false;
    }
    gl->display = display;
    gl->context = context;
    gl->renderer = gladLoadGL(gl->find) ? (const char *)glGetString(GL_RENDERER) : NULL;
    if (!gl->renderer)
        stop(gl);
    return gl->renderer != NULL;
}

static bool load(GlContext *gl, Report *report) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW); // never closed: drivers leave threads running
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!symbol)
        return rt_fail(report, "cannot load libEGL.so.1, which drawing needs; " PACKAGES);
    memcpy(&gl->find, &symbol, sizeof symbol);
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)gl->find("eglQueryDevicesEXT");
    if (!list || !list(COUNT_OF(gl->devices), gl->devices, &gl->device_count))
        gl->device_count = 0;
    return EGL(gl, eglGetPlatformDisplay) || rt_fail(report, NO_DRIVER);
}

static bool is_software(const GlContext *gl, int device) {
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)gl->find("eglQueryDeviceStringEXT");
    const char *extensions = describe ? describe(gl->devices[device], EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

// Starts on a device, and gives the name that it is listed under, for free(); or NULL.
static char *try_device(GlContext *gl, int device) {
    if (!try_display(gl, EGL_PLATFORM_DEVICE_EXT, gl->devices[device]))
        return NULL;
    return rt_format("%s%s", gl->renderer, is_software(gl, device) ? ", in software" : "");
}

static bool is_wanted(const char *wanted, int device, const char *name) {
    if (!wanted[strspn(wanted, "0123456789")])
        return strtol(wanted, NULL, 10) == device;
    while (*name && strncasecmp(name, wanted, strlen(wanted)) != 0)
        name++;
    return *name;
}

static bool start(GlContext *gl, const char *wanted, Report *report) {
    for (int device = 0; device < gl->device_count; device++) {
        if (!wanted && (is_software(gl, device) || getenv("LIBGL_ALWAYS_SOFTWARE")))
            continue;
        char *name = try_device(gl, device);
        bool found = name && (!wanted || is_wanted(wanted, device, name));
        free(name);
        if (found)
            return true;
        stop(gl);
    }
    if (wanted)
        return rt_fail(report, "--device %s: there is no such device; `retake devices` lists them",
                       wanted);
    return try_display(gl, EGL_PLATFORM_SURFACELESS_MESA, NULL) || rt_fail(report, NO_DRIVER);
}

GlContext *gl_context_create(const char *device, Report *report) {
    GlContext *gl = rt_alloc(1, sizeof *gl);
    if (load(gl, report) && start(gl, device, report))
        return gl;
    gl_context_destroy(gl);
    return NULL;
}

void gl_context_destroy(GlContext *gl) {
    if (gl)
        stop(gl);
    free(gl);
}

bool gl_context_print_devices(FILE *stream, Report *report) {
    GlContext gl = {0};
    bool found = false;
    if (!load(&gl, report))
        return false;
    for (int device = 0; device < gl.device_count; device++) {
        char *name = try_device(&gl, device);
        if (name)
            fprintf(stream, "%d  %s\n", device, name);
        found |= name != NULL;
        free(name);
        stop(&gl);
    }
    return found || rt_fail(report, NO_DRIVER);
}

const char *gl_context_device_name(const GlContext *context) {
    return context->renderer;
}

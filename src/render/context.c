#include "render/context.h"

#include <dlfcn.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include "base/memory.h"

#define PACKAGES "on Debian or Ubuntu, install libegl1, libegl-mesa0 and libgl1-mesa-dri"

// EGL is loaded on demand, so that commands that draw nothing run where it is not installed.
struct GlContext {
    PFNEGLGETPROCADDRESSPROC find;
    EGLDisplay display;
    EGLContext context;
    const char *renderer;
};

#define EGL(gl, name) ((__typeof__(&(name)))(gl)->find(#name))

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
    return true;
}

static bool try_gpus(GlContext *gl) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)gl->find("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)gl->find("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (getenv("LIBGL_ALWAYS_SOFTWARE") || !list || !describe ||
        !list(COUNT_OF(devices), devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        if ((!extensions || !strstr(extensions, "EGL_MESA_device_software")) &&
            try_display(gl, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static bool start(GlContext *gl, Report *report) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW); // never closed: drivers leave threads running
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!symbol)
        return rt_fail(report, "cannot load libEGL.so.1, which drawing needs; " PACKAGES);
    memcpy(&gl->find, &symbol, sizeof symbol);
    if (!EGL(gl, eglGetPlatformDisplay) ||
        !(try_gpus(gl) || try_display(gl, EGL_PLATFORM_SURFACELESS_MESA, NULL)) ||
        !gladLoadGL(gl->find))
        return rt_fail(report, "no driver offers OpenGL 3.3 through EGL; " PACKAGES);
    gl->renderer = (const char *)glGetString(GL_RENDERER);
    return true;
}

GlContext *gl_context_create(Report *report) {
    GlContext *gl = rt_alloc(1, sizeof *gl);
    if (start(gl, report))
        return gl;
    gl_context_destroy(gl);
    return NULL;
}

void gl_context_destroy(GlContext *gl) {
    if (gl && gl->display) {
        EGL(gl, eglMakeCurrent)(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        EGL(gl, eglDestroyContext)(gl->display, gl->context);
        EGL(gl, eglTerminate)(gl->display);
    }
    free(gl);
}

const char *gl_context_renderer(const GlContext *context) {
    return context->renderer;
}

// OpenGL contexts through a hidden window of SDL's, for systems that have no EGL. The system
// chooses the device, so there is one.
#include "os/gl_platform.h"

#include <SDL.h>
#include <glad/gl.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "os/thread.h"

#ifdef _WIN32
// On a laptop with two GPUs, these ask NVIDIA's and AMD's drivers for the discrete one.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
// A program that broadcasts a message waits for every window to answer, hidden ones included. The
// thread that draws would answer only after the export.
static const bool HAS_WINDOW_THREAD = true;
#else
static const bool HAS_WINDOW_THREAD = false; // macOS allows windows only on the main thread
#endif

enum { EVENT_WAIT_MILLISECONDS = 50 };

struct GlPlatform {
    SDL_Window *window;    // NULL if the system has no OpenGL
    SDL_GLContext context; // while the device is open
    OsThread window_thread;
    SDL_sem *window_created;
    atomic_bool should_close_window;
};

static void create_window(GlPlatform *platform) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    platform->window =
        SDL_CreateWindow("Retake", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
}

static void destroy_window(GlPlatform *platform) {
    if (platform->window)
        SDL_DestroyWindow(platform->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

static void *run_window(void *argument) {
    GlPlatform *platform = argument;
    create_window(platform);
    SDL_SemPost(platform->window_created);
    while (platform->window && !platform->should_close_window)
        SDL_WaitEventTimeout(&(SDL_Event){0}, EVENT_WAIT_MILLISECONDS);
    destroy_window(platform);
    return NULL;
}

GlPlatform *gl_platform_create(void) {
    GlPlatform *platform = rt_alloc(1, sizeof *platform);
    if (!HAS_WINDOW_THREAD) {
        create_window(platform);
        return platform;
    }
    platform->window_created = SDL_CreateSemaphore(0);
    os_thread_start(&platform->window_thread, run_window, platform);
    SDL_SemWait(platform->window_created);
    return platform;
}

void gl_platform_destroy(GlPlatform *platform) {
    gl_platform_close(platform);
    if (HAS_WINDOW_THREAD) {
        platform->should_close_window = true;
        os_thread_join(&platform->window_thread);
        SDL_DestroySemaphore(platform->window_created);
    } else {
        destroy_window(platform);
    }
    free(platform);
}

int gl_platform_device_count(const GlPlatform *platform) {
    return platform->window ? 1 : 0;
}

bool gl_platform_may_have_kind(const GlPlatform *platform, int number, bool is_software) {
    (void)platform;
    (void)number;
    (void)is_software;
    return true;
}

static GLADapiproc load_function(const char *name) {
    return (GLADapiproc)SDL_GL_GetProcAddress(name);
}

bool gl_platform_open(GlPlatform *platform, GlDevice *device) {
    (void)device;
    platform->context = SDL_GL_CreateContext(platform->window);
    if (platform->context && gladLoadGL(load_function) && GLAD_GL_VERSION_3_3)
        return true;
    gl_platform_close(platform);
    return false;
}

void gl_platform_close(GlPlatform *platform) {
    if (platform->context)
        SDL_GL_DeleteContext(platform->context);
    platform->context = NULL;
}

#include "editor/window.h"

#include <fontconfig/fontconfig.h>

#include "base/word_list.h"
#include "editor/input.h"
#include "io/read.h"
#include "os/clock.h"
#include "render/window_gl.h"

enum { LEAST_WIDTH = 1280, LEAST_HEIGHT = 720 };
// ImGui shows some things only in the frame after their cause, and sizes a dialog in the one after
// that.
enum { FRAMES_TO_SETTLE = 3 };
static const double IDLE_SECONDS = 0.5, EXPORTING_SECONDS = 0.1, MOVING_SECONDS = 0.008;
static const double MEASURING_SECONDS = 0.012; // between two looks at the keys and the mouse

struct Window {
    Editor *editor;
    Workspace desk;
    SDL_Window *sdl;
    SDL_GLContext context;
    char *font;
    bool has_ui;
    int frames_owed;
    unsigned gestures, serial; // the second, of the monitor's image that is on screen
    bool must_show;            // even if nothing in it has changed
    double drawn_time;
};

static char *find_font(void) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true");
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcPattern *font = FcFontMatch(NULL, wanted, &(FcResult){0});
    FcChar8 *file;
    char *path = font && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
                         rt_word_list_find(".ttf|.otf|.ttc", strrchr((const char *)file, '.')) >= 0
                     ? rt_copy_text((const char *)file)
                     : NULL;
    FcPatternDestroy(wanted);
    if (font)
        FcPatternDestroy(font);
    return path;
}

// SDL falls back on drivers that show nothing.
static bool start_video(Report *report) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // unsaved work is on disk already
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    bool has_display =
        (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("SDL_VIDEODRIVER")) &&
        SDL_Init(SDL_INIT_VIDEO) == 0 &&
        rt_word_list_find("offscreen|dummy|evdev", SDL_GetCurrentVideoDriver()) < 0;
    return has_display || rt_fail(report, "there is no display to open the editor on; `retake "
                                          "export REPLAY -o film.mp4` needs none");
}

// X11 does no scaling of its own, so a screen of very many pixels is taken to be a dense one.
static bool open_window(Window *window, Report *report) {
    SDL_Rect screen = {0, 0, LEAST_WIDTH, LEAST_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &screen);
    double *scale = &window->editor->scale;
    if (*scale == 0)
        *scale = screen.h >= 2000 ? 2 : screen.h >= 1550 ? 1.5 : 1;
    int width = (int)fmin(fmax(LEAST_WIDTH * *scale, 0.8 * screen.w), screen.w),
        height = (int)fmin(fmax(LEAST_HEIGHT * *scale, 0.85 * screen.h), screen.h);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (int channel = SDL_GL_RED_SIZE; channel <= SDL_GL_BLUE_SIZE; channel++)
        SDL_GL_SetAttribute((SDL_GLattr)channel, 8);
    window->sdl =
        SDL_CreateWindow("Retake", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->sdl || !(window->context = SDL_GL_CreateContext(window->sdl)))
        return rt_fail(report,
                       "cannot open a window with OpenGL 3.3: %s; on Debian or Ubuntu, install "
                       "libgl1 and libgl1-mesa-dri",
                       SDL_GetError());
    SDL_SetWindowMinimumSize(window->sdl, 640, 400);
    SDL_GL_SetSwapInterval(1);
    return window_gl_load(SDL_GL_GetProcAddress, report);
}

Window *window_create(Editor *editor, Report *report) {
    Window *window = rt_alloc(1, sizeof *window);
    *window = (Window){editor, .frames_owed = FRAMES_TO_SETTLE};
    if (!start_video(report) || !open_window(window, report)) {
        window_destroy(window);
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // it can do without
    char *folder = SDL_GetPrefPath(NULL, "retake");
    editor->recovery.folder = rt_copy_text(folder ? folder : "./");
    SDL_free(folder);
    ui_start(window->font = find_font());
    window->has_ui = true;
    return window;
}

void window_destroy(Window *window) {
    if (!window)
        return;
    if (window->has_ui)
        ui_stop();
    desk_free(&window->desk);
    SDL_GL_DeleteContext(window->context);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    free(window->font);
    free(window);
}

static void take_events(Window *window, double patience) {
    SDL_Event event;
    bool has_one = patience > 0 ? SDL_WaitEventTimeout(&event, (int)ceil(1000 * patience))
                                : SDL_PollEvent(&event);
    for (; has_one; has_one = SDL_PollEvent(&event)) {
        window->frames_owed = FRAMES_TO_SETTLE;
        window->must_show |= event.type == SDL_WINDOWEVENT;
        window->gestures += event.type == SDL_MOUSEBUTTONDOWN ||
                            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB);
        if (!input_event(window->editor, &window->desk, &event))
            break;
    }
}

static void ask_for_picture(Window *window, bool is_still) {
    Editor *editor = window->editor;
    if (editor->document && window->desk.viewport.room.width &&
        !monitor_update(&editor->monitor, editor_cut(editor), editor_sighting(editor),
                        window->desk.viewport.room, is_still, &editor->report)) {
        editor_did(editor, false);
        window->frames_owed = FRAMES_TO_SETTLE;
    }
}

static void set_title(Window *window) {
    const Document *document = window->editor->document;
    char *title = document
                      ? rt_format("%s%s - Retake", os_path_base_name(document_source(document)),
                                  document_is_dirty(document) ? "*" : "")
                      : rt_copy_text("Retake");
    if (strcmp(title, SDL_GetWindowTitle(window->sdl)) != 0)
        SDL_SetWindowTitle(window->sdl, title);
    free(title);
}

static void draw(Window *window, bool is_still) {
    Editor *editor = window->editor;
    int width, height, units;
    SDL_GL_GetDrawableSize(window->sdl, &width, &height);
    SDL_GetWindowSize(window->sdl, &units, NULL);
    double density = width / fmax(units, 1), now = os_steady_seconds();
    // In a window that is too small for its controls, they shrink.
    double fit = fmin(width / (0.8 * LEAST_WIDTH), height / (0.8 * LEAST_HEIGHT));
    double pixels = fmax(fmin(editor->scale * density, floor(8 * fit) / 8), LEAST_UI_SCALE);
    if (editor->document)
        editor->document->gesture = window->gestures;
    ui_begin(width, height, pixels, density, now - window->drawn_time);
    desk_draw(&window->desk, editor, (UiRect){0, 0, width / pixels, height / pixels}, pixels);
    bool is_different = ui_end();
    if (editor->document) {
        editor->document->gesture = 0;
        editor_update(editor, 0);
        document_sweep(editor->document);
    }
    ask_for_picture(window, is_still); // so that it is made while this frame is
    unsigned serial = window->desk.viewport.serial;
    if (is_different || window->must_show || window->serial != serial) {
        window_gl_clear(width, height, INK_PANEL);
        ui_render();
        SDL_GL_SwapWindow(window->sdl);
    }
    window->serial = serial;
    window->must_show = false;
    window->drawn_time = now;
    window->frames_owed -= window->frames_owed > 0;
    set_title(window);
}

static bool has_news(const Window *window) {
    const Editor *editor = window->editor;
    return window->frames_owed > 0 ||
           (editor->document &&
            ((editor->monitor.fineness && window->serial != editor->monitor.serial) ||
             !curves_are_whole(&window->desk.timeline.curves)));
}

static double patience(const Window *window, bool is_moving) {
    const Editor *editor = window->editor;
    double seconds = is_moving                             ? MOVING_SECONDS
                     : exporter_is_busy(&editor->exporter) ? EXPORTING_SECONDS
                                                           : IDLE_SECONDS;
    return has_news(window) || trial_is_busy(&editor->trial) ? 0
           : editor->document ? fmin(seconds, monitor_patience(&editor->monitor))
                              : seconds;
}

void window_run(Window *window) {
    Editor *editor = window->editor;
    bool is_moving = false;
    for (double then = os_steady_seconds(); !editor->has_quit;) {
        bool is_hidden = SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_MINIMIZED;
        take_events(window, is_hidden ? EXPORTING_SECONDS : patience(window, is_moving));
        // What has only now begun to move has not been moving all the while.
        double now = os_steady_seconds(), seconds = is_moving ? fmin(now - then, 0.5) : 0;
        then = now;
        bool was_moving = is_moving;
        is_moving = input_fly(editor, &window->desk, seconds);
        if (editor->document) {
            editor_update(editor, seconds);
            is_moving |= editor->playhead.rate != 0;
        }
        if (editor_tend_files(editor, !ui_is_held() || ui_is_typing()) || was_moving != is_moving)
            window->frames_owed = FRAMES_TO_SETTLE;
        if (is_hidden)
            continue;
        if (editor_tend_review(editor, MEASURING_SECONDS) && !window->frames_owed)
            window->frames_owed = 1;
        ask_for_picture(window, !is_moving);
        if (has_news(window) && !editor->has_quit)
            draw(window, !is_moving);
    }
}

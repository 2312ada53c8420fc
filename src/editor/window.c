// Opens the window through SDL, and runs its loop, which sleeps and draws no more than it must.
#include "editor/window.h"

#include <string.h>

#include "base/choices.h"
#include "editor/audio_device.h"
#include "editor/input.h"
#include "os/clock.h"
#include "os/display.h"
#include "os/fonts.h"
#include "os/path.h"
#include "render/window_gl.h"

// The size that the layout is made for, in points, and the smallest window, in SDL's units.
enum { LAYOUT_WIDTH = 1280, LAYOUT_HEIGHT = 720, MIN_WIDTH = 640, MIN_HEIGHT = 400 };
// In a window with less than this share of that layout's size, the controls shrink, in steps of
// SHRINK_STEP pixels per point.
static const double MIN_LAYOUT_FRACTION = 0.8, SHRINK_STEP = 0.125;
// A new window covers at least this much of the screen.
static const double SCREEN_WIDTH_FRACTION = 0.8, SCREEN_HEIGHT_FRACTION = 0.85;
// ImGui shows some things only in the frame after their cause, and sizes a dialog in the frame
// after that.
enum { FRAMES_TO_SETTLE = 3 };
// The longest waits for an event.
static const double IDLE_WAIT_SECONDS = 0.5, BACKGROUND_WAIT_SECONDS = 0.1;
static const double MOVING_WAIT_SECONDS = 0.008;
static const double ASSUMED_REFRESH_HERTZ = 60; // of a display that does not say
static const double MAX_TIME_STEP_SECONDS = 0.5;
static const double REVIEW_BUDGET_SECONDS = 0.012; // of measuring, between two looks at the input

struct EditorWindow {
    Editor *editor;
    Workspace workspace;
    SDL_Window *sdl_window;
    SDL_GLContext gl_context;
    SDL_AudioDeviceID audio_device;
    char *font_path;
    bool has_ui;
    unsigned gesture; // counts the clicks and tabs, each of which starts a new undo step
    int pending_frame_count;
    unsigned presented_image_serial; // of the preview's image that is on screen
    bool has_new_small_image;        // an inset or a thumbnail that has not been drawn yet
    bool must_present;               // even if the next frame looks like the last
    double last_draw_time;
    double refresh_interval_seconds; // of the display that the window is on
};

static bool start_video(Report *report) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // unsaved work is on disk already
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // On Windows too, a window's size is then in points, and it is drawn in the screen's pixels.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    // Without a display, SDL falls back on drivers that show nothing.
    static const char *const invisible_drivers[] = {"offscreen", "dummy", "evdev", NULL};
    const bool has_display =
        os_has_display() && SDL_Init(SDL_INIT_VIDEO) == 0 &&
        rt_choices_find(invisible_drivers, SDL_GetCurrentVideoDriver()) == NO_CHOICE;
    return has_display || rt_fail(report, "there is no display to open the editor on; `retake "
                                          "export REPLAY -o film.mp4` needs none");
}

// X11 does no scaling of its own, so a screen of very many pixels is taken to be a dense one.
static double default_ui_scale(int screen_height) {
    if (screen_height >= 2000)
        return 2;
    return screen_height >= 1550 ? 1.5 : 1;
}

static void request_gl_attributes(void) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
}

static bool open_sdl_window(EditorWindow *window, Report *report) {
    SDL_Rect screen = {.w = LAYOUT_WIDTH, .h = LAYOUT_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &screen);
    if (window->editor->ui_scale == 0)
        window->editor->ui_scale = default_ui_scale(screen.h);
    const double scale = window->editor->ui_scale;
    const double width = clamp(LAYOUT_WIDTH * scale, SCREEN_WIDTH_FRACTION * screen.w, screen.w);
    const double height = clamp(LAYOUT_HEIGHT * scale, SCREEN_HEIGHT_FRACTION * screen.h, screen.h);
    request_gl_attributes();
    window->sdl_window = SDL_CreateWindow(
        "Retake", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)width, (int)height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->sdl_window)
        window->gl_context = SDL_GL_CreateContext(window->sdl_window);
    if (!window->gl_context) {
        char *advice = os_graphics_driver_advice();
        rt_fail(report, "cannot open a window with OpenGL 3.3: %s; %s", SDL_GetError(), advice);
        free(advice);
        return false;
    }
    SDL_SetWindowMinimumSize(window->sdl_window, MIN_WIDTH, MIN_HEIGHT);
    SDL_GL_SetSwapInterval(1); // vsync
    return window_gl_load(SDL_GL_GetProcAddress, report);
}

static double find_refresh_interval(const EditorWindow *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl_window), &mode);
    return 1 / (mode.refresh_rate > 0 ? mode.refresh_rate : ASSUMED_REFRESH_HERTZ);
}

EditorWindow *window_create(Editor *editor, Report *report) {
    EditorWindow *window = rt_alloc(1, sizeof *window);
    *window = (EditorWindow){.editor = editor, .pending_frame_count = FRAMES_TO_SETTLE};
    if (!start_video(report) || !open_sdl_window(window, report)) {
        window_destroy(window);
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // the editor works even if this fails
    char *data_folder = SDL_GetPrefPath(NULL, "retake");
    editor->autosave.folder = rt_copy_text(data_folder ? data_folder : ".");
    SDL_free(data_folder);
    editor->audio_player.output = audio_device_output(&window->audio_device);
    keymap_load(&editor->keymap, &editor->report);
    window->font_path = os_interface_font_path();
    ui_init(window->font_path);
    window->has_ui = true;
    window->refresh_interval_seconds = find_refresh_interval(window);
    return window;
}

void window_destroy(EditorWindow *window) {
    if (!window)
        return;
    audio_player_reset(&window->editor->audio_player);
    window->editor->audio_player = (AudioPlayer){0};
    if (window->has_ui)
        ui_shutdown();
    workspace_free(&window->workspace);
    SDL_GL_DeleteContext(window->gl_context);
    if (window->sdl_window)
        SDL_DestroyWindow(window->sdl_window);
    SDL_Quit();
    free(window->font_path);
    free(window);
}

static bool starts_gesture(const SDL_Event *event) {
    return event->type == SDL_MOUSEBUTTONDOWN ||
           (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_TAB);
}

// Waits for an event, and then handles as many as can go into one frame.
static void handle_events(EditorWindow *window, double max_wait_seconds) {
    SDL_Event event;
    bool has_event = max_wait_seconds > 0
                         ? SDL_WaitEventTimeout(&event, (int)ceil(1000 * max_wait_seconds))
                         : SDL_PollEvent(&event);
    while (has_event) {
        window->pending_frame_count = FRAMES_TO_SETTLE;
        if (event.type == SDL_WINDOWEVENT) {
            window->must_present = true;
            window->refresh_interval_seconds = find_refresh_interval(window);
        }
        if (starts_gesture(&event))
            window->gesture++;
        if (!input_handle_event(window->editor, &window->workspace, &event))
            break;
        has_event = SDL_PollEvent(&event);
    }
}

// While the film plays through its own camera, nothing changes between two of its frames.
static double picture_interval_seconds(const EditorWindow *window) {
    const Editor *editor = window->editor;
    if (editor->playhead.rate == 0 || editor->uses_free_camera)
        return window->refresh_interval_seconds;
    const double frame_seconds = timeline_frame_seconds(editor_timeline(editor));
    return fmax(window->refresh_interval_seconds, frame_seconds / fabs(editor->playhead.rate));
}

static void update_preview(EditorWindow *window, bool is_moving) {
    Editor *editor = window->editor;
    const ImageSize viewport_size = window->workspace.viewport.image_size;
    if (!editor->document || viewport_size.width == 0)
        return;
    const PreviewTarget target = {.snapshot = editor_visible_snapshot(editor),
                                  .key = editor_preview_key(editor),
                                  .viewport_size = viewport_size,
                                  .picture_interval_seconds = picture_interval_seconds(window),
                                  .is_moving = is_moving};
    const unsigned small_image_serial = editor->preview.small_image_serial;
    if (!preview_update(&editor->preview, target, &editor->report)) {
        editor_report_result(editor, false);
        window->pending_frame_count = FRAMES_TO_SETTLE;
    }
    if (editor->preview.small_image_serial != small_image_serial)
        window->has_new_small_image = true;
}

static char *create_title(const Document *document) {
    if (!document)
        return rt_copy_text("Retake");
    return rt_format("%s%s - Retake", os_path_base_name(document_source_path(document)),
                     document_is_dirty(document) ? "*" : "");
}

static void update_title(EditorWindow *window) {
    char *title = create_title(window->editor->document);
    if (strcmp(title, SDL_GetWindowTitle(window->sdl_window)) != 0)
        SDL_SetWindowTitle(window->sdl_window, title);
    free(title);
}

// Runs the panels, which act on the editor as they go. Returns whether they look any different.
static bool run_panels(EditorWindow *window, ImageSize size, double elapsed_seconds) {
    Editor *editor = window->editor;
    int width_in_units;
    SDL_GetWindowSize(window->sdl_window, &width_in_units, NULL);
    const double pixels_per_unit = size.width / fmax(width_in_units, 1);
    const double largest_fit = fmin(size.width / (MIN_LAYOUT_FRACTION * LAYOUT_WIDTH),
                                    size.height / (MIN_LAYOUT_FRACTION * LAYOUT_HEIGHT));
    const double pixels_per_point = fmax(
        fmin(editor->ui_scale * pixels_per_unit, SHRINK_STEP * floor(largest_fit / SHRINK_STEP)),
        MIN_UI_SCALE);
    const UiRect rect = {.width = size.width / pixels_per_point,
                         .height = size.height / pixels_per_point};
    if (editor->document)
        editor->document->gesture = window->gesture;
    ui_begin_frame(size.width, size.height, pixels_per_point, pixels_per_unit, elapsed_seconds);
    workspace_draw(&window->workspace, editor, rect, pixels_per_point);
    const bool has_changed = ui_end_frame();
    if (editor->document) {
        editor->document->gesture = 0;
        editor_update(editor, 0);
        document_free_retired_snapshots(editor->document);
    }
    return has_changed;
}

static void draw_frame(EditorWindow *window, bool is_moving) {
    ImageSize size;
    SDL_GL_GetDrawableSize(window->sdl_window, &size.width, &size.height);
    const double now = os_steady_seconds();
    window->must_present |= window->has_new_small_image;
    window->has_new_small_image = false;
    const bool has_ui_changed = run_panels(window, size, now - window->last_draw_time);
    update_preview(window, is_moving); // so that a worker draws while this frame is presented
    const unsigned image_serial = window->workspace.viewport.image_serial;
    if (has_ui_changed || window->must_present || window->presented_image_serial != image_serial) {
        window_gl_clear(size.width, size.height, UI_COLOR_PANEL);
        ui_render();
        SDL_GL_SwapWindow(window->sdl_window);
    }
    window->presented_image_serial = image_serial;
    window->must_present = false;
    window->last_draw_time = now;
    if (window->pending_frame_count > 0)
        window->pending_frame_count--;
    update_title(window);
}

static bool needs_redraw(const EditorWindow *window) {
    if (window->pending_frame_count > 0 || window->has_new_small_image)
        return true;
    if (!window->editor->document)
        return false;
    const Preview *preview = &window->editor->preview;
    const bool has_new_image = preview->image_quality != PREVIEW_QUALITY_NONE &&
                               preview->image_serial != window->presented_image_serial;
    return has_new_image || !timeline_curves_are_complete(&window->workspace.timeline.curves);
}

static double max_wait_seconds(const EditorWindow *window, bool is_moving) {
    const Editor *editor = window->editor;
    if (needs_redraw(window) || ab_comparison_has_work(&editor->comparison))
        return 0;
    double seconds = IDLE_WAIT_SECONDS;
    if (is_moving)
        seconds = fmin(MOVING_WAIT_SECONDS, window->refresh_interval_seconds / 2);
    else if (editor->export_queue.count)
        seconds = BACKGROUND_WAIT_SECONDS;
    return editor->document ? fmin(seconds, preview_max_wait_seconds(&editor->preview)) : seconds;
}

// Moves the free camera and the playhead. Returns whether either is in motion.
static bool advance_motion(EditorWindow *window, double elapsed_seconds) {
    Editor *editor = window->editor;
    if (!editor->document)
        return false;
    const bool is_flying = input_fly_free_camera(editor, &window->workspace, elapsed_seconds);
    if (editor_play(editor, elapsed_seconds))
        window->pending_frame_count = FRAMES_TO_SETTLE;
    return is_flying || editor->playhead.rate != 0;
}

void window_run(EditorWindow *window) {
    Editor *editor = window->editor;
    bool is_moving = false;
    double last_time = os_steady_seconds();
    while (!editor->has_quit) {
        const bool is_minimized = SDL_GetWindowFlags(window->sdl_window) & SDL_WINDOW_MINIMIZED;
        double wait_seconds =
            is_minimized ? BACKGROUND_WAIT_SECONDS : max_wait_seconds(window, is_moving);
        // SDL cannot wait for a worker, and this wait is too short for input to suffer.
        if (!is_minimized && preview_wait_for_draft(&editor->preview, wait_seconds))
            wait_seconds = 0;
        handle_events(window, wait_seconds);

        // Motion that has only just begun must not count the time spent waiting for it.
        const bool was_moving = is_moving;
        const double now = os_steady_seconds();
        is_moving =
            advance_motion(window, was_moving ? fmin(now - last_time, MAX_TIME_STEP_SECONDS) : 0);
        last_time = now;

        const bool is_dragging = ui_is_any_control_active() && !ui_is_typing();
        if (editor_poll_files(editor, is_dragging) || is_moving != was_moving)
            window->pending_frame_count = FRAMES_TO_SETTLE;
        if (is_minimized)
            continue;
        if (editor_advance_review(editor, REVIEW_BUDGET_SECONDS) && !window->pending_frame_count)
            window->pending_frame_count = 1;
        update_preview(window, is_moving);
        if (needs_redraw(window) && !editor->has_quit)
            draw_frame(window, is_moving);
    }
}

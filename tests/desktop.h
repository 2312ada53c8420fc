// A screen of 1280x720 on Xvfb with the editor on it, for tests and the benchmark. Its files are in
// the working folder, and its processes end when the caller does.
#pragma once

#include <sys/types.h>

#include "base/report.h"
#include "model/image.h"

enum { DESKTOP_WIDTH = 1280, DESKTOP_HEIGHT = 720 };
// The order of the bytes of a pixel. A fourth byte is unused.
enum { DESKTOP_BLUE, DESKTOP_GREEN, DESKTOP_RED };

typedef struct {
    pid_t server_process, editor_process; // 0 while they are not running
    bool asks_before_opening;   // set it if the editor will ask before it opens its replay
    const uint8_t *screen_dump; // a mapping of the file that the server draws into
    size_t screen_dump_size;
    const uint8_t *pixels; // within the dump, from the top left
} Desktop;

// Starts the server, and points the environment at it and at a new folder for autosaves.
bool desktop_start(Desktop *desktop);
// Runs `program play [replay]`, and waits for its window. `replay` may be NULL.
bool desktop_open_editor(Desktop *desktop, const char *program, const char *replay);
// Accepts all zeroes.
void desktop_stop(Desktop *desktop);

// Runs xdotool with these arguments, which a shell splits. Returns whether it succeeded.
bool xdotool(const char *format, ...) PRINTF_LIKE(1);
// Whether the image is anywhere on the screen, pixel for pixel.
bool desktop_shows_image(const Desktop *desktop, const Image *image);
void sleep_seconds(double seconds);

static inline const uint8_t *desktop_pixel(const Desktop *desktop, int x, int y) {
    return desktop->pixels + 4 * (size_t)(y * DESKTOP_WIDTH + x);
}

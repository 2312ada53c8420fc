// A screen of 1280x720 on Xvfb with the editor on it, for tests and the benchmark. Its files are in
// the working folder, and its processes end when the caller does.
#pragma once

#include <sys/types.h>

#include "base/report.h"
#include "model/image.h"

enum { DESKTOP_WIDTH = 1280, DESKTOP_HEIGHT = 720 };

typedef struct {
    pid_t server_process, editor_process;
    bool asks_before_opening;   // set it if the editor will ask before it opens its replay
    const uint8_t *screen_dump; // that the server draws into
    size_t screen_dump_size;
    const uint8_t *pixels; // blue, green, red and a spare byte, from the top left
} Desktop;

bool desktop_start(Desktop *desktop);
// Runs `program play [replay]`, and waits for its window.
bool desktop_open_editor(Desktop *desktop, const char *program, const char *replay);
void desktop_stop(Desktop *desktop);

// Runs xdotool, and says whether it succeeded.
bool xdotool(const char *format, ...) PRINTF_LIKE(1);
// Whether the picture is anywhere on the screen, pixel for pixel.
bool desktop_shows_image(const Desktop *desktop, const Image *picture);
void sleep_seconds(double seconds);

static inline const uint8_t *desktop_pixel(const Desktop *desktop, int x, int y) {
    return desktop->pixels + 4 * (size_t)(y * DESKTOP_WIDTH + x);
}

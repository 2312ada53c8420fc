// Runs Xvfb and the editor, and reads the screen from the file that Xvfb draws into.
#include "desktop.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// The process gets `output` as its standard output.
static pid_t start_process(const char *const *arguments, int output) {
    fflush(NULL);
    pid_t process = fork();
    if (process != 0)
        return process;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output, STDOUT_FILENO);
    execvp(arguments[0], (char *const *)arguments);
    perror(arguments[0]);
    _exit(127);
}

// The file is an X window dump: a header, a table of colours, and then the pixels.
static bool map_screen(Desktop *desktop) {
    enum { HEADER_SIZE_FIELD = 0, COLOR_COUNT_FIELD = 19, BYTES_PER_COLOR = 12 };
    int file = open("Xvfb_screen0", O_RDONLY);
    if (file < 0)
        return false;
    desktop->screen_dump_size = (size_t)lseek(file, 0, SEEK_END);
    const uint32_t *header = mmap(NULL, desktop->screen_dump_size, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    if (header == MAP_FAILED)
        return false;
    desktop->screen_dump = (const uint8_t *)header;
    desktop->pixels = desktop->screen_dump + ntohl(header[HEADER_SIZE_FIELD]) +
                      (size_t)BYTES_PER_COLOR * ntohl(header[COLOR_COUNT_FIELD]);
    return true;
}

bool desktop_start(Desktop *desktop) {
    static const char *const server_arguments[] = {
        "Xvfb",        "-displayfd", "1",        "-fbdir",    ".",   "-screen", "0",
        "1280x720x24", "-nocursor",  "-noreset", "-nolisten", "tcp", NULL};
    int pipe_ends[2];
    char data_folder[] = "data-XXXXXX";
    if (pipe(pipe_ends) != 0 || !mkdtemp(data_folder))
        return false;
    *desktop = (Desktop){.server_process = start_process(server_arguments, pipe_ends[1])};
    close(pipe_ends[1]);
    // The server prints the number of its display once it is ready.
    FILE *stream = fdopen(pipe_ends[0], "r");
    char display[16] = ":";
    const bool is_ready = fscanf(stream, "%8[0-9]%*c", display + 1) == 1;
    fclose(stream);
    return is_ready && map_screen(desktop) && setenv("DISPLAY", display, 1) == 0 &&
           setenv("SDL_VIDEODRIVER", "x11", 1) == 0 && setenv("SDL_AUDIODRIVER", "dummy", 1) == 0 &&
           setenv("XDG_DATA_HOME", data_folder, 1) == 0;
}

// With no window manager, the window has to be given the keyboard focus.
bool desktop_open_editor(Desktop *desktop, const char *program, const char *replay) {
    desktop->editor_process =
        start_process((const char *[]){program, "play", replay, NULL}, STDOUT_FILENO);
    while (waitpid(desktop->editor_process, NULL, WNOHANG) == 0) {
        if (xdotool("search --onlyvisible --name '%sRetake$' windowfocus",
                    replay && !desktop->asks_before_opening ? " - " : "^"))
            return true;
        sleep_seconds(0.05);
    }
    desktop->editor_process = 0;
    return false;
}

static void stop_process(pid_t process) {
    if (process > 0 && kill(process, SIGTERM) == 0)
        waitpid(process, NULL, 0);
}

void desktop_stop(Desktop *desktop) {
    stop_process(desktop->editor_process);
    stop_process(desktop->server_process);
    if (desktop->screen_dump)
        munmap((void *)desktop->screen_dump, desktop->screen_dump_size);
    *desktop = (Desktop){0};
}

bool xdotool(const char *format, ...) {
    char line[1024] = "xdotool >/dev/null 2>&1 ";
    size_t used = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + used, sizeof line - used, format, arguments);
    va_end(arguments);
    return system(line) == 0; // NOLINT(cert-env33-c): the tests' own commands
}

static bool shows_image_at(const Desktop *desktop, const Image *image, int left, int top) {
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *expected = image->pixels + 4 * (size_t)(y * image->width + x);
            const uint8_t *actual = desktop_pixel(desktop, left + x, top + y);
            if (actual[DESKTOP_RED] != expected[0] || actual[DESKTOP_GREEN] != expected[1] ||
                actual[DESKTOP_BLUE] != expected[2])
                return false;
        }
    }
    return true;
}

bool desktop_shows_image(const Desktop *desktop, const Image *image) {
    for (int top = 0; top + image->height <= DESKTOP_HEIGHT; top++) {
        for (int left = 0; left + image->width <= DESKTOP_WIDTH; left++) {
            if (shows_image_at(desktop, image, left, top))
                return true;
        }
    }
    return false;
}

void sleep_seconds(double seconds) {
    const struct timespec duration = {.tv_sec = (time_t)seconds,
                                      .tv_nsec = (long)(1e9 * fmod(seconds, 1))};
    nanosleep(&duration, NULL);
}

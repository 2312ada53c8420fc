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

static pid_t start(const char *const *words, int output) {
    fflush(NULL);
    pid_t process = fork();
    if (process != 0)
        return process;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output, STDOUT_FILENO);
    execvp(words[0], (char *const *)words);
    perror(words[0]);
    _exit(127);
}

// The file is an X window dump: a header, a table of colours, and then the pixels.
static bool map_screen(Desktop *desktop) {
    enum { HEADER_SIZE = 0, COLOUR_COUNT = 19, COLOUR_BYTES = 12 };
    int file = open("Xvfb_screen0", O_RDONLY);
    if (file < 0)
        return false;
    desktop->screen_dump_size = (size_t)lseek(file, 0, SEEK_END);
    const uint32_t *header = mmap(NULL, desktop->screen_dump_size, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    if (header == MAP_FAILED)
        return false;
    desktop->screen_dump = (const uint8_t *)header;
    desktop->pixels = desktop->screen_dump + ntohl(header[HEADER_SIZE]) +
                      (size_t)COLOUR_BYTES * ntohl(header[COLOUR_COUNT]);
    return true;
}

bool desktop_start(Desktop *desktop) {
    int ends[2];
    char display[16] = ":", folder[] = "data-XXXXXX";
    if (pipe(ends) != 0 || !mkdtemp(folder))
        return false;
    *desktop = (Desktop){
        start((const char *[]){"Xvfb", "-displayfd", "1", "-fbdir", ".", "-screen", "0",
                               "1280x720x24", "-nocursor", "-noreset", "-nolisten", "tcp", NULL},
              ends[1])};
    close(ends[1]);
    FILE *stream = fdopen(ends[0], "r");
    bool is_up = fscanf(stream, "%8[0-9]%*c", display + 1) == 1;
    fclose(stream);
    return is_up && map_screen(desktop) && setenv("DISPLAY", display, 1) == 0 &&
           setenv("SDL_VIDEODRIVER", "x11", 1) == 0 && setenv("XDG_DATA_HOME", folder, 1) == 0;
}

// Only a window manager would give it the keyboard.
bool desktop_open_editor(Desktop *desktop, const char *program, const char *replay) {
    desktop->editor_process = start((const char *[]){program, "play", replay, NULL}, STDOUT_FILENO);
    while (waitpid(desktop->editor_process, NULL, WNOHANG) == 0) {
        if (xdotool("search --onlyvisible --name '%sRetake$' windowfocus",
                    replay && !desktop->asks_before_opening ? " - " : "^"))
            return true;
        sleep_seconds(0.05);
    }
    desktop->editor_process = 0;
    return false;
}

static void end(pid_t process) {
    if (process > 0 && kill(process, SIGTERM) == 0)
        waitpid(process, NULL, 0);
}

void desktop_stop(Desktop *desktop) {
    end(desktop->editor_process);
    end(desktop->server_process);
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

static bool shows_at(const Desktop *desktop, const Image *picture, int left, int top) {
    const uint8_t *wanted = picture->pixels;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++, wanted += 4) {
            const uint8_t *seen = desktop_pixel(desktop, left + x, top + y);
            if (seen[2] != wanted[0] || seen[1] != wanted[1] || seen[0] != wanted[2])
                return false;
        }
    }
    return true;
}

bool desktop_shows_image(const Desktop *desktop, const Image *picture) {
    for (int top = 0; top + picture->height <= DESKTOP_HEIGHT; top++) {
        for (int left = 0; left + picture->width <= DESKTOP_WIDTH; left++) {
            if (shows_at(desktop, picture, left, top))
                return true;
        }
    }
    return false;
}

void sleep_seconds(double seconds) {
    nanosleep(&(struct timespec){(time_t)seconds, (long)(1e9 * fmod(seconds, 1))}, NULL);
}

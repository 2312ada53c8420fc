// Times the editor from outside, by what reaches the screen.
// Usage, from an empty folder: editor PROGRAM REPLAY
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../desktop.h"
#include "setting.h"

enum { SCRUBS = 21, RULER_Y = 548 };
static const double POLL_SECONDS = 0.001, PLAY_SECONDS = 10, IDLE_SECONDS = 5;

// Of three rows across the picture.
static uint64_t glance(const Desktop *desktop) {
    uint64_t hash = 0;
    for (int y = 270; y < 330; y += 20) {
        for (int x = 100; x < 840; x++)
            hash = hash * 31 + desktop_pixel(desktop, x, y)[1];
    }
    return hash;
}

// Says whether it changed before the deadline.
static bool await_change(const Desktop *desktop, uint64_t before, double deadline) {
    while (glance(desktop) == before && os_steady_seconds() < deadline)
        sleep_seconds(POLL_SECONDS);
    return glance(desktop) != before;
}

// The time includes starting xdotool.
static void scrub(const Desktop *desktop, const char *title, double pause) {
    double times[SCRUBS];
    for (int i = 0; i < SCRUBS; i++) {
        sleep_seconds(pause);
        uint64_t before = glance(desktop);
        double start = os_steady_seconds();
        xdotool("mousemove %d %d click --delay 0 1", 100 + i * 431 % 1100, RULER_Y);
        await_change(desktop, before, start + 5);
        times[i] = 1000 * (os_steady_seconds() - start);
    }
    qsort(times, SCRUBS, sizeof *times, ascending);
    printf("%s: median %.0f ms, most %.0f; ", title, times[SCRUBS / 2], times[SCRUBS - 1]);
}

static void play(const Desktop *desktop) {
    xdotool("key Home space");
    int pictures = 0;
    for (double end = os_steady_seconds() + PLAY_SECONDS;
         await_change(desktop, glance(desktop), end);) {
        pictures++;
        sleep_seconds(5 * POLL_SECONDS); // so that one half drawn is not counted twice
    }
    xdotool("key k");
    printf("plays at %.1f fps; ", pictures / PLAY_SECONDS);
}

static double seconds_used_by(pid_t process) {
    clockid_t clock;
    struct timespec time = {0};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// By the editor and its children.
static double seconds_used(const Desktop *desktop) {
    char path[64], word[16];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", desktop->editor_process,
             desktop->editor_process);
    double seconds = seconds_used_by(desktop->editor_process);
    FILE *children = fopen(path, "r");
    if (!children)
        return NAN;
    while (fscanf(children, "%15s", word) == 1)
        seconds += seconds_used_by((pid_t)strtol(word, NULL, 10));
    fclose(children);
    return seconds;
}

static double load_over(const Desktop *desktop, double seconds) {
    double before = seconds_used(desktop);
    sleep_seconds(seconds);
    return (seconds_used(desktop) - before) / seconds;
}

static void await_quiet(const Desktop *desktop) {
    while (load_over(desktop, 0.5) > 0.2) {
    }
}

int main(int count, char **arguments) {
    Desktop desktop = {0};
    if (count != 3 || !desktop_start(&desktop) ||
        !desktop_open_editor(&desktop, arguments[1], arguments[2]))
        return 1;
    await_quiet(&desktop);
    scrub(&desktop, "scrub", 0.05);
    scrub(&desktop, "while it refines", 1);
    play(&desktop);
    double start = os_steady_seconds();
    await_quiet(&desktop);
    printf("refined in %.0f s; ", os_steady_seconds() - start);
    printf("idle, %.2f%% of a core\n", 100 * load_over(&desktop, IDLE_SECONDS));
    desktop_stop(&desktop);
    return 0;
}

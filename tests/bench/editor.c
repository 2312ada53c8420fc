// Times the editor from outside, by what reaches the screen.
// Usage, from an empty folder: editor PROGRAM REPLAY
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../desktop.h"
#include "bench_support.h"

enum { SCRUBS = 21, RULER_Y = 505 };
static const double POLL_SECONDS = 0.001, PLAY_SECONDS = 10, IDLE_SECONDS = 5;

// A hash of three rows of pixels across the viewport.
static uint64_t viewport_hash(const Desktop *desktop) {
    uint64_t hash = 0;
    for (int y = 270; y < 330; y += 20) {
        for (int x = 200; x < 890; x++)
            hash = hash * 31 + desktop_pixel(desktop, x, y)[1];
    }
    return hash;
}

// Returns whether the viewport changed before the deadline.
static bool await_change(const Desktop *desktop, uint64_t before, double deadline) {
    while (viewport_hash(desktop) == before && os_steady_seconds() < deadline)
        sleep_seconds(POLL_SECONDS);
    return viewport_hash(desktop) != before;
}

// The time includes starting xdotool.
static void scrub(const Desktop *desktop, const char *title, double pause_seconds) {
    double milliseconds[SCRUBS];
    for (int i = 0; i < SCRUBS; i++) {
        sleep_seconds(pause_seconds);
        uint64_t before = viewport_hash(desktop);
        double start = os_steady_seconds();
        xdotool("mousemove %d %d click --delay 0 1", 100 + i * 431 % 1100, RULER_Y);
        await_change(desktop, before, start + 5);
        milliseconds[i] = 1000 * (os_steady_seconds() - start);
    }
    sort_doubles(milliseconds, SCRUBS);
    printf("%s: median %.0f ms, most %.0f; ", title, milliseconds[SCRUBS / 2],
           milliseconds[SCRUBS - 1]);
}

static void play(const Desktop *desktop) {
    xdotool("key Home space");
    int pictures = 0;
    for (double end = os_steady_seconds() + PLAY_SECONDS;
         await_change(desktop, viewport_hash(desktop), end);) {
        pictures++;
        sleep_seconds(5 * POLL_SECONDS); // so that a half-drawn picture is not counted twice
    }
    xdotool("key k");
    printf("plays at %.1f fps; ", pictures / PLAY_SECONDS);
}

static double process_cpu_seconds(pid_t process) {
    clockid_t clock;
    struct timespec time = {0};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// The CPU time of the editor and of its workers.
static double editor_cpu_seconds(const Desktop *desktop) {
    char path[64], word[16];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", desktop->editor_process,
             desktop->editor_process);
    double seconds = process_cpu_seconds(desktop->editor_process);
    FILE *children = fopen(path, "r");
    if (!children)
        return NAN;
    while (fscanf(children, "%15s", word) == 1)
        seconds += process_cpu_seconds((pid_t)strtol(word, NULL, 10));
    fclose(children);
    return seconds;
}

static double cpu_load_over(const Desktop *desktop, double seconds) {
    double before = editor_cpu_seconds(desktop);
    sleep_seconds(seconds);
    return (editor_cpu_seconds(desktop) - before) / seconds;
}

static void await_idle(const Desktop *desktop) {
    while (cpu_load_over(desktop, 0.5) > 0.2) {
    }
}

int main(int count, char **arguments) {
    Desktop desktop = {0};
    if (count != 3 || !desktop_start(&desktop) ||
        !desktop_open_editor(&desktop, arguments[1], arguments[2]))
        return 1;
    await_idle(&desktop);
    scrub(&desktop, "scrub", 0.05);
    scrub(&desktop, "while it refines", 1);
    play(&desktop);
    double start = os_steady_seconds();
    await_idle(&desktop);
    printf("refined in %.0f s; ", os_steady_seconds() - start);
    printf("idle, %.2f%% of a core\n", 100 * cpu_load_over(&desktop, IDLE_SECONDS));
    desktop_stop(&desktop);
    return 0;
}

#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void show(const Progress *progress) {
    if (progress->on_terminal) {
        int filled = (int)(BAR_WIDTH * progress->done / progress->total);
        fprintf(stderr, "\r\033[K[%.*s%*s] ", filled, "##############################",
                BAR_WIDTH - filled, "");
    } else {
        fputs("retake: ", stderr);
    }
    fprintf(stderr, "frame %" PRId64 " of %" PRId64, progress->done, progress->total);
    // The first frame also loads textures and compiles shaders, so it says little of the rest.
    if (progress->done > 1) {
        double each = (progress->last_shown - progress->first_done) / (double)(progress->done - 1);
        long left = (long)(each * (double)(progress->total - progress->done) + 0.5);
        fprintf(stderr, ", %ld:%02ld:%02ld left", left / 3600, left / 60 % 60, left % 60);
    }
    fputs(progress->on_terminal ? "" : "\n", stderr);
}

void progress_update(void *user, int64_t frames_done, double sub_frames_done) {
    Progress *progress = user;
    double time = now();
    progress->done = frames_done;
    progress->sub_frames = sub_frames_done;
    if (frames_done == 0) {
        progress->started = progress->last_shown = time;
        progress->on_terminal = isatty(STDERR_FILENO);
    }
    if (frames_done == 1)
        progress->first_done = time;
    if (progress->on_terminal ? frames_done == 0 || time - progress->last_shown > 0.1
                              : time - progress->last_shown > 10) {
        progress->last_shown = time;
        show(progress);
    }
}

double progress_end(const Progress *progress) {
    if (progress->on_terminal)
        fputs("\r\033[K", stderr);
    return now() - progress->started;
}

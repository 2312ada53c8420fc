#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "os/clock.h"

enum { BAR_WIDTH = 30 };

// The first frame also loads textures and compiles shaders, so it says little of the rest.
static double seconds_left(const ProgressMeter *progress) {
    return (progress->last_shown - progress->first_done) /
           (double)(progress->done - progress->resumed - 1) *
           (double)(progress->total - progress->done);
}

static void show_json(const ProgressMeter *progress) {
    printf("{\"done\":%" PRId64 ",\"frames\":%" PRId64, progress->done, progress->total);
    if (progress->done > progress->resumed + 1)
        printf(",\"seconds_left\":%.1f", seconds_left(progress));
    puts("}");
    fflush(stdout);
}

static void show(const ProgressMeter *progress) {
    if (progress->on_terminal) {
        int filled = (int)(BAR_WIDTH * progress->done / progress->total);
        fprintf(stderr, "\r\033[K[%.*s%*s] ", filled, "##############################",
                BAR_WIDTH - filled, "");
    } else {
        fputs("retake: ", stderr);
    }
    fprintf(stderr, "frame %" PRId64 " of %" PRId64, progress->done, progress->total);
    if (progress->done > progress->resumed + 1) {
        long left = (long)(seconds_left(progress) + 0.5);
        fprintf(stderr, ", %ld:%02ld:%02ld left", left / 3600, left / 60 % 60, left % 60);
    }
    fputs(progress->on_terminal ? "" : "\n", stderr);
}

void progress_meter_update(void *user, int64_t frames_done, double sub_frames_done) {
    ProgressMeter *progress = user;
    double time = os_steady_seconds();
    progress->done = frames_done;
    progress->sub_frames = sub_frames_done;
    const bool is_first = !progress->has_started;
    if (is_first) {
        progress->has_started = true;
        progress->resumed = frames_done;
        progress->started = progress->last_shown = time;
        progress->on_terminal = !progress->as_json && isatty(STDERR_FILENO);
    }
    if (frames_done == progress->resumed + 1)
        progress->first_done = time;
    if (progress->as_json) {
        progress->last_shown = time;
        show_json(progress);
    } else if (progress->on_terminal ? is_first || time - progress->last_shown > 0.1
                                     : time - progress->last_shown > 10) {
        progress->last_shown = time;
        show(progress);
    }
}

double progress_meter_finish(const ProgressMeter *progress) {
    if (progress->on_terminal)
        fputs("\r\033[K", stderr);
    return os_steady_seconds() - progress->started;
}

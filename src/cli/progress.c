// Prints an export's progress, with an estimate of the time left.
#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>

#include "os/clock.h"
#include "os/program.h"

enum { BAR_WIDTH = 30 };
static const double BAR_INTERVAL_SECONDS = 0.1;
static const double LINE_INTERVAL_SECONDS = 10;

// A job's first frame also loads textures and compiles shaders, so it is left out of the estimate.
static int64_t timed_frame_count(const ProgressMeter *meter) {
    return meter->frames_done - meter->resumed_frames - meter->job_count;
}

// The jobs tend to finish their frames together, so it takes one of each to show the pace.
static bool has_estimate(const ProgressMeter *meter) {
    return timed_frame_count(meter) >= meter->job_count;
}

static double estimate_seconds_left(const ProgressMeter *meter) {
    const double seconds_per_frame =
        (meter->last_print_time - meter->warm_time) / (double)timed_frame_count(meter);
    return seconds_per_frame * (double)(meter->total_frames - meter->frames_done);
}

static void print_json(const ProgressMeter *meter) {
    printf("{\"done\":%" PRId64 ",\"frames\":%" PRId64, meter->frames_done, meter->total_frames);
    if (has_estimate(meter))
        printf(",\"seconds_left\":%.1f", estimate_seconds_left(meter));
    puts("}");
    fflush(stdout);
}

// Returns how many characters it printed.
static int print_frames_and_time_left(const ProgressMeter *meter) {
    int width =
        fprintf(stderr, "frame %" PRId64 " of %" PRId64, meter->frames_done, meter->total_frames);
    if (has_estimate(meter)) {
        const long seconds = (long)(estimate_seconds_left(meter) + 0.5);
        width += fprintf(stderr, ", %ld:%02ld:%02ld left", seconds / 3600, seconds / 60 % 60,
                         seconds % 60);
    }
    return width;
}

// Spaces erase the last bar, since not every console takes escape sequences.
static void print_bar(ProgressMeter *meter) {
    const int64_t filled_width = BAR_WIDTH * meter->frames_done / meter->total_frames;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < filled_width ? '#' : ' ';
    fputc('\r', stderr);
    int width = fprintf(stderr, "[%s] ", bar);
    width += print_frames_and_time_left(meter);
    if (width < meter->bar_line_width)
        fprintf(stderr, "%*s", meter->bar_line_width - width, "");
    else
        meter->bar_line_width = width;
}

static void print_line(const ProgressMeter *meter) {
    fputs("retake: ", stderr);
    print_frames_and_time_left(meter);
    fputc('\n', stderr);
}

void progress_meter_update(void *user, ExportProgress progress) {
    ProgressMeter *meter = user;
    const double now = os_steady_seconds();
    const bool is_first_update = !meter->has_started;
    if (is_first_update) {
        meter->has_started = true;
        meter->is_on_terminal = !meter->prints_json && os_stderr_is_terminal();
        meter->resumed_frames = progress.frames_done;
        meter->job_count = progress.job_count;
        meter->start_time = now;
        meter->last_print_time = now;
    }
    meter->frames_done = progress.frames_done;
    meter->sub_frames_done = progress.sub_frames_done;
    if (timed_frame_count(meter) == 0)
        meter->warm_time = now;
    const double seconds_since_print = now - meter->last_print_time;
    if (meter->prints_json) {
        meter->last_print_time = now;
        print_json(meter);
    } else if (meter->is_on_terminal) {
        if (is_first_update || seconds_since_print > BAR_INTERVAL_SECONDS) {
            meter->last_print_time = now;
            print_bar(meter);
        }
    } else if (seconds_since_print > LINE_INTERVAL_SECONDS) {
        meter->last_print_time = now;
        print_line(meter);
    }
}

void progress_meter_clear(const ProgressMeter *meter) {
    if (meter->is_on_terminal)
        fprintf(stderr, "\r%*s\r", meter->bar_line_width, "");
}

double progress_meter_elapsed_seconds(const ProgressMeter *meter) {
    return os_steady_seconds() - meter->start_time;
}

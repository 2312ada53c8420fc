// How long an export would take, by a few of its frames.
#include "base/clock.h"
#include "export/press.h"

enum { MOST_FRAMES = 12 };
static const double PATIENCE = 8; // seconds, after which no more are tried

static bool time_frame(Press *press, int64_t frame, uint8_t *pixels, double *seconds,
                       Report *report) {
    const double start = clock_seconds();
    bool drawn = spread_expose(press->spread, frame,
                               &(Exposure){press->job->should_stop, press->job->user}, report) &&
                 spread_collect(press->spread, pixels, report);
    *seconds = clock_seconds() - start;
    return drawn;
}

// The first frame at each place loads and compiles what it needs, so the one after it is timed.
static bool time_frames(Press *press, double *seconds, Report *report) {
    const OutputSettings *output = &press->shoots->timeline.output;
    const int64_t first = press->part.first, count = press->part.last + 1 - first;
    const double start = clock_seconds();
    uint8_t *pixels = rt_alloc((size_t)output->size.width * (size_t)output->size.height,
                               pixel_bytes(output->pixels));
    double sum = 0, loading = 0;
    int tried = 0;
    bool drawn = true;
    for (; drawn && tried < MOST_FRAMES && tried < count &&
           (!tried || clock_seconds() - start < PATIENCE);
         tried++) {
        const int64_t frame = first + (int64_t)((double)(count - 1) * fmod(0.5 + 0.618 * tried, 1));
        double cold, warm = 0;
        drawn = time_frame(press, frame, pixels, &cold, report) &&
                time_frame(press, frame + (count > 1), pixels, &warm, report);
        sum += warm;
        loading = fmax(loading, cold - warm);
    }
    *seconds = loading + sum / tried * (double)count;
    free(pixels);
    return drawn;
}

bool export_rehearse(const Job *job, double *seconds, Report *report) {
    Press press;
    Report quiet = {0};
    bool timed = press_open(&press, job, report) &&
                 (job->is_nameless || press_check(&press, report)) &&
                 ((press_start_drawing(&press, press.part.first, &quiet) &&
                   time_frames(&press, seconds, &quiet)) ||
                  rt_fail(report, "%s", quiet.message));
    press_close(&press);
    return timed;
}

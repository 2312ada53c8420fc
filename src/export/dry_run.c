// How long an export would take, by a few of its frames.
#include "export/session.h"
#include "os/clock.h"

enum { MOST_FRAMES = 12 };
static const double PATIENCE = 8; // seconds, after which no more are tried

static bool time_frame(ExportSession *press, int64_t frame, uint8_t *pixels, double *seconds,
                       Report *report) {
    const double start = os_steady_seconds();
    bool drawn = export_session_render_frame(press, frame, pixels, report);
    *seconds = os_steady_seconds() - start;
    return drawn;
}

// The first frame at each place loads and compiles what it needs, so the one after it is timed.
static bool time_frames(ExportSession *press, double *seconds, Report *report) {
    const OutputSettings *output = &press->shot.timeline.output;
    const int64_t first = press->part.first_frame, count = press->part.last_frame + 1 - first;
    const double start = os_steady_seconds();
    uint8_t *pixels = rt_alloc((size_t)output->size.width * (size_t)output->size.height,
                               bytes_per_pixel(output->pixel_encoding));
    double sum = 0, loading = 0;
    int tried = 0;
    bool drawn = true;
    for (; drawn && tried < MOST_FRAMES && tried < count &&
           (!tried || os_steady_seconds() - start < PATIENCE);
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

bool export_dry_run(const ExportJob *job, double *seconds, Report *report) {
    ExportSession press;
    Report quiet = {0};
    bool timed = export_session_init(&press, job, report) &&
                 (job->has_placeholder_path || export_session_check_encoder(&press, report)) &&
                 ((export_session_start_drawing(&press, press.part.first_frame, &quiet) &&
                   time_frames(&press, seconds, &quiet)) ||
                  rt_fail(report, "%s", quiet.message));
    export_session_free(&press);
    return timed;
}

// Estimates how long an export would take, by timing a few of its frames.
#include "export/session.h"
#include "os/clock.h"

enum { MAX_SAMPLE_COUNT = 12 };
static const double TIME_BUDGET_SECONDS = 8; // no sample is started after this
// Steps of this fraction of the film spread the samples evenly, however many are taken.
static const double GOLDEN_RATIO_STEP = 0.618;

// The first frame at a place in the film also loads textures and compiles shaders, so the frame
// after it is the one that shows the usual cost.
typedef struct {
    double cold_seconds, warm_seconds;
} FrameTiming;

// Sets `seconds` to the frame's share of the export's time. In software, jobs draw side by side
// until they have filled the cores. On a GPU they take turns.
static bool time_frame(ExportSession *session, int64_t frame, uint8_t *pixels, double *seconds,
                       Report *report) {
    const double start_time = os_steady_seconds();
    const double start_cpu_seconds = os_cpu_seconds();
    const bool ok = export_session_render_frame(session, frame, pixels, report);
    const double cpu_seconds = os_cpu_seconds() - start_cpu_seconds;
    *seconds = os_steady_seconds() - start_time;
    if (session->jobs.count > 1 && gl_context_is_software(session->context))
        *seconds = fmax(*seconds / session->jobs.count, cpu_seconds / os_resources().core_count);
    return ok;
}

static bool take_sample(ExportSession *session, int sample_index, uint8_t *pixels,
                        FrameTiming *timing, Report *report) {
    const FilmPart *part = &session->part;
    const double fraction = fmod(0.5 + GOLDEN_RATIO_STEP * sample_index, 1);
    const int64_t frame =
        part->first_frame + (int64_t)((double)(part->last_frame - part->first_frame) * fraction);
    const int64_t next_frame = MIN(frame + 1, part->last_frame);
    return time_frame(session, frame, pixels, &timing->cold_seconds, report) &&
           time_frame(session, next_frame, pixels, &timing->warm_seconds, report);
}

static bool estimate_seconds(ExportSession *session, double *seconds, Report *report) {
    if (!export_session_plan_jobs(session, session->part.first_frame, report) ||
        !export_session_create_renderer(session, session->part.first_frame, report))
        return false;
    const OutputSettings *output = &session->shot.timeline.output;
    uint8_t *pixels = rt_alloc((size_t)output->size.width * (size_t)output->size.height,
                               bytes_per_pixel(output->pixel_encoding));
    const int64_t frame_count = film_part_frame_count(&session->part);
    const double deadline = os_steady_seconds() + TIME_BUDGET_SECONDS;
    double total_warm_seconds = 0;
    double loading_seconds = 0; // the slowest load that was seen, which each job goes through
    int sample_count = 0;
    bool ok;
    do {
        FrameTiming timing = {0};
        ok = take_sample(session, sample_count, pixels, &timing, report);
        total_warm_seconds += timing.warm_seconds;
        loading_seconds = fmax(loading_seconds, timing.cold_seconds - timing.warm_seconds);
        sample_count++;
    } while (ok && sample_count < MIN(MAX_SAMPLE_COUNT, frame_count) &&
             os_steady_seconds() < deadline);
    free(pixels);
    *seconds = loading_seconds * session->jobs.count +
               total_warm_seconds / sample_count * (double)frame_count;
    return ok;
}

bool export_dry_run(const ExportJob *job, ExportEstimate *estimate, Report *report) {
    ExportSession session;
    if (!export_session_init(&session, job, report))
        return false;
    // This drops the notes and warnings of drawing. It must outlive the session's renderer.
    Report drawing_report = {0};
    bool ok = job->has_placeholder_path || export_session_check_encoder(&session, report);
    if (ok && !estimate_seconds(&session, &estimate->seconds, &drawing_report))
        ok = rt_fail(report, "%s", drawing_report.message);
    estimate->job_count = session.jobs.count;
    export_session_free(&session);
    return ok;
}

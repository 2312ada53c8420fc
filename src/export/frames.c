#include <inttypes.h>

#include "export/export.h"
#include "export/relay.h"
#include "film/film.h"
#include "render/context.h"

static bool render_all(const Job *job, Film *film, Encoder *encoder, Report *report) {
    Relay *relay = relay_start(encoder, job->shoot->timeline.output.size, report);
    if (!relay)
        return false;
    bool rendered = true;
    int64_t sub_frames = 0;
    if (job->progress)
        job->progress(job->user, 0, 0);
    for (int64_t frame = job->first_frame; frame <= job->last_frame; frame++) {
        Exposure exposure = {relay_borrow(relay), job->should_stop, job->user};
        rendered = exposure.pixels && film_render(film, frame, &exposure, report);
        if (!rendered)
            break;
        relay_submit(relay, frame);
        sub_frames += exposure.sub_frames;
        if (job->progress)
            job->progress(job->user, frame + 1 - job->first_frame, sub_frames);
    }
    return relay_finish(relay, report) && rendered;
}

bool export_frames(const Job *job, Report *report) {
    const OutputSettings *output = &job->shoot->timeline.output;
    int64_t count = job->last_frame + 1 - job->first_frame;
    Encoder *encoder = encoder_open(job->path, output, report);
    GlContext *context = encoder ? gl_context_create(report) : NULL;
    Film *film = context ? film_create(job->shoot, job->first_frame, report) : NULL;
    if (film)
        rt_note(report, "drawing %" PRId64 " frame%s at %dx%d with %s", count,
                count == 1 ? "" : "s", output->size.width, output->size.height,
                gl_context_renderer(context));
    bool rendered = film && render_all(job, film, encoder, report);
    film_destroy(film);
    gl_context_destroy(context);
    return encoder_close(encoder, rendered, report);
}

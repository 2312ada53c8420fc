#include <inttypes.h>

#include "export/export.h"
#include "export/relay.h"
#include "film/spread.h"
#include "render/context.h"

static bool pass_on(Spread *spread, Relay *relay, int64_t frame, Report *report) {
    uint8_t *pixels = relay_borrow(relay);
    if (!pixels || !spread_collect(spread, pixels, report))
        return false;
    relay_submit(relay, frame);
    return true;
}

static bool render_all(const Job *job, Spread *spread, Encoder *encoder, Report *report) {
    Relay *relay = relay_start(encoder, job->shoot->timeline.output.size, report);
    if (!relay)
        return false;
    bool rendered = true;
    double sub_frames = 0;
    if (job->progress)
        job->progress(job->user, 0, 0);
    for (int64_t frame = job->first_frame; rendered && frame <= job->last_frame + 1; frame++) {
        Exposure exposure = {job->should_stop, job->user};
        rendered = (frame > job->last_frame || spread_expose(spread, frame, &exposure, report)) &&
                   (frame == job->first_frame || pass_on(spread, relay, frame - 1, report));
        sub_frames += exposure.sub_frames;
        if (rendered && job->progress && frame <= job->last_frame)
            job->progress(job->user, frame + 1 - job->first_frame, sub_frames);
    }
    return relay_finish(relay, report) && rendered;
}

bool export_frames(const Job *job, Report *report) {
    const OutputSettings *output = &job->shoot->timeline.output;
    int64_t count = job->last_frame + 1 - job->first_frame;
    Encoder *encoder = encoder_open(job->path, output, report);
    GlContext *context = encoder ? gl_context_create(job->device, report) : NULL;
    Spread *spread = context ? spread_create((const Shoot *const[]){job->shoot, job->versus},
                                             job->labels, job->first_frame, report)
                             : NULL;
    if (spread)
        rt_note(report, "drawing %" PRId64 " frame%s at %dx%d with %s", count,
                count == 1 ? "" : "s", output->size.width, output->size.height,
                gl_context_renderer(context));
    bool rendered = spread && render_all(job, spread, encoder, report);
    spread_destroy(spread);
    gl_context_destroy(context);
    return encoder_close(encoder, rendered, report);
}

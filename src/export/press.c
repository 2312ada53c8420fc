#include "export/press.h"

#include <inttypes.h>

#include "base/file.h"

bool job_format(const Job *job, Format *format, Report *report) {
    OutputSettings output = job->shoot->timeline.output;
    output.alpha &= !job->is_depth;
    output.bits = job->is_depth ? 16 : output.bits;
    const int64_t frames = job->last_frame + 1 - job->first_frame;
    if (job->is_depth && !rt_has_extension(job->path, ".exr") &&
        !rt_has_extension(job->path, ".png"))
        return rt_fail(report, "%s: depth is written as .exr or .png pictures", job->path);
    if (!format_choose(format, job->path, &output, frames, report))
        return false;
    const Container *container = format->container;
    if ((job->part_count || job->resumes) && container->muxer && !container->part_muxer)
        return rt_fail(
            report,
            "%s: a GIF has one palette, and so is made in one go, without --part or --resume",
            job->path);
    if (job->part_count > frames)
        return rt_fail(report, "--part: there are only %" PRId64 " frames for %d parts", frames,
                       job->part_count);
    if (job->versus && (format->pixels == PIXELS_LINEAR || output.alpha || job->is_depth))
        return rt_fail(report,
                       "--vs makes a finished picture, with no alpha, depth or linear light");
    format->pixels = job->versus ? PIXELS_BYTES : format->pixels;
    return true;
}

bool press_open(Press *press, const Job *job, Report *report) {
    *press = (Press){job, .shoots = {*job->shoot, job->versus ? *job->versus : (Shoot){0}}};
    if (!job_format(job, &press->format, report))
        return false;
    OutputSettings *output = &press->shoots->timeline.output;
    output->pixels = press->format.pixels;
    output->is_depth = job->is_depth;
    output->alpha &= !job->is_depth;
    press->part = job_part(job);
    if (!mix_is_wanted(&job->shoot->timeline) || job->is_depth)
        return true;
    if (!(press->mix = mix_create(&job->shoot->timeline, report)))
        return false;
    if (!press->format.container->sound && !job->is_nameless)
        rt_note(report, "%s holds no sound, so that is left out", job->path);
    return true;
}

void press_close(Press *press) {
    spread_destroy(press->spread);
    gl_context_destroy(press->context);
    mix_destroy(press->mix);
}

static Encoder *press_encoder(Press *press, const char *path, FilmPart part, Report *report) {
    const Job *job = press->job;
    return encoder_open(&(Delivery){path, press->format, &press->shoots->timeline.output,
                                    job->is_depth ? NULL : job->encoder_options, part,
                                    press->mix && press->format.container->sound ? mix_play : NULL,
                                    press->mix},
                        report);
}

bool press_check(Press *press, Report *report) {
    FilmPart whole = press->part;
    whole.number = whole.count = 0;
    Encoder *trial = press_encoder(press, press->job->path, whole, report);
    encoder_close(trial, false, report);
    return trial != NULL;
}

bool press_start_drawing(Press *press, int64_t frame, Report *report) {
    const Job *job = press->job;
    if (press->spread || !(press->context = gl_context_create(job->device, report)))
        return press->spread != NULL;
    press->spread =
        spread_create((const Shoot *const[]){press->shoots, job->versus ? press->shoots + 1 : NULL},
                      job->labels, frame, report);
    if (!press->spread)
        return false;
    const int64_t count = press->part.last + 1 - frame;
    const Size size = job->shoot->timeline.output.size;
    rt_note(report, "drawing %" PRId64 " frame%s at %dx%d with %s", count, count == 1 ? "" : "s",
            size.width, size.height, gl_context_renderer(press->context));
    if (job->progress)
        job->progress(job->user, frame - press->part.first, 0);
    return true;
}

static bool pass_on(Spread *spread, Relay *relay, int64_t frame, Report *report) {
    uint8_t *pixels = relay_borrow(relay);
    if (!pixels || !spread_collect(spread, pixels, report))
        return false;
    relay_submit(relay, frame);
    return true;
}

bool press_run(Press *press, const char *path, FilmPart part, FrameListener written,
               Report *report) {
    const Job *job = press->job;
    const OutputSettings *output = &press->shoots->timeline.output;
    Encoder *encoder = press_encoder(press, path, part, report);
    Relay *relay = encoder && press_start_drawing(press, part.first, report)
                       ? relay_start(encoder, output->size, output->pixels, written, report)
                       : NULL;
    bool rendered = relay != NULL;
    for (int64_t frame = part.first; rendered && frame <= part.last + 1; frame++) {
        Exposure exposure = {job->should_stop, job->user};
        rendered = (frame > part.last || spread_expose(press->spread, frame, &exposure, report)) &&
                   (frame == part.first || pass_on(press->spread, relay, frame - 1, report));
        press->sub_frames += exposure.sub_frames;
        if (rendered && job->progress && frame <= part.last)
            job->progress(job->user, frame + 1 - press->part.first, press->sub_frames);
    }
    rendered = relay && relay_finish(relay, report) && rendered;
    return encoder_close(encoder,
                         rendered && (!job->should_stop || !job->should_stop(job->user) ||
                                      rt_fail(report, "interrupted")),
                         report);
}

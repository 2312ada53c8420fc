#include "export/session.h"

#include <inttypes.h>

#include "io/read.h"

bool export_job_choose_format(const ExportJob *job, OutputFormat *format, Report *report) {
    OutputSettings output = job->shot->timeline.output;
    output.has_alpha &= !job->is_depth;
    output.bit_depth = job->is_depth ? 16 : output.bit_depth;
    const int64_t frames = job->last_frame + 1 - job->first_frame;
    if (job->is_depth && !os_path_has_extension(job->path, ".exr") &&
        !os_path_has_extension(job->path, ".png"))
        return rt_fail(report, "%s: depth is written as .exr or .png pictures", job->path);
    if (!output_format_choose(format, job->path, &output, frames, report))
        return false;
    const Container *container = format->container;
    if ((job->part_count || job->is_resumable) && container->muxer && !container->part_muxer)
        return rt_fail(
            report,
            "%s: a GIF has one palette, and so is made in one go, without --part or --resume",
            job->path);
    if (job->part_count > frames)
        return rt_fail(report, "--part: there are only %" PRId64 " frames for %d parts", frames,
                       job->part_count);
    if (job->versus_shot &&
        (format->input_pixels == PIXELS_LINEAR_FLOAT || output.has_alpha || job->is_depth))
        return rt_fail(report,
                       "--vs makes a finished picture, with no alpha, depth or linear light");
    format->input_pixels = job->versus_shot ? PIXELS_SRGB8 : format->input_pixels;
    return true;
}

bool export_session_init(ExportSession *press, const ExportJob *job, Report *report) {
    *press = (ExportSession){
        job, .shoots = {*job->shot, job->versus_shot ? *job->versus_shot : (PreparedShot){0}}};
    if (!export_job_choose_format(job, &press->format, report))
        return false;
    OutputSettings *output = &press->shoots->timeline.output;
    output->pixel_encoding = press->format.input_pixels;
    output->is_depth = job->is_depth;
    output->has_alpha &= !job->is_depth;
    press->part = export_job_fingerprinted_part(job);
    if (!audio_mix_has_sources(&job->shot->timeline) || job->is_depth)
        return true;
    if (!(press->mix = audio_mix_create(&job->shot->timeline, report)))
        return false;
    if (!press->format.container->audio_encoder && !job->has_placeholder_path)
        rt_note(report, "%s holds no sound, so that is left out", job->path);
    return true;
}

void export_session_free(ExportSession *press) {
    side_by_side_destroy(press->side_by_side);
    gl_context_destroy(press->context);
    audio_mix_destroy(press->mix);
}

static Encoder *press_encoder(ExportSession *press, const char *path, FilmPart part,
                              Report *report) {
    const ExportJob *job = press->job;
    return encoder_open(&(EncoderOptions){path, press->format, &press->shoots->timeline.output,
                                          job->is_depth ? NULL : job->encoder_options, part,
                                          press->mix && press->format.container->audio_encoder
                                              ? audio_mix_read
                                              : NULL,
                                          press->mix},
                        report);
}

bool export_session_check_encoder(ExportSession *press, Report *report) {
    FilmPart whole = press->part;
    whole.part_number = whole.part_count = 0;
    Encoder *trial = press_encoder(press, press->job->path, whole, report);
    encoder_close(trial, false, report);
    return trial != NULL;
}

bool export_session_start_drawing(ExportSession *press, int64_t frame, Report *report) {
    const ExportJob *job = press->job;
    if (press->side_by_side || !(press->context = gl_context_create(job->device, report)))
        return press->side_by_side != NULL;
    press->side_by_side = side_by_side_create(
        (const PreparedShot *const[]){press->shoots, job->versus_shot ? press->shoots + 1 : NULL},
        job->labels, frame, report);
    if (!press->side_by_side)
        return false;
    const int64_t count = press->part.last_frame + 1 - frame;
    const ImageSize size = job->shot->timeline.output.size;
    rt_note(report, "drawing %" PRId64 " frame%s at %dx%d with %s", count, count == 1 ? "" : "s",
            size.width, size.height, gl_context_device_name(press->context));
    if (job->on_progress)
        job->on_progress(job->user, frame - press->part.first_frame, 0);
    return true;
}

static bool pass_on(SideBySide *spread, EncodeQueue *relay, int64_t frame, Report *report) {
    uint8_t *pixels = encode_queue_acquire_buffer(relay);
    if (!pixels || !side_by_side_read_frame(spread, pixels, report))
        return false;
    encode_queue_submit(relay, frame);
    return true;
}

bool export_session_write_frames(ExportSession *press, const char *path, FilmPart part,
                                 FrameListener written, Report *report) {
    const ExportJob *job = press->job;
    const OutputSettings *output = &press->shoots->timeline.output;
    Encoder *encoder = press_encoder(press, path, part, report);
    EncodeQueue *relay =
        encoder && export_session_start_drawing(press, part.first_frame, report)
            ? encode_queue_create(encoder, output->size, output->pixel_encoding, written, report)
            : NULL;
    bool rendered = relay != NULL;
    for (int64_t frame = part.first_frame; rendered && frame <= part.last_frame + 1; frame++) {
        FrameRequest exposure = {job->should_stop, job->user};
        rendered =
            (frame > part.last_frame ||
             side_by_side_draw_frame(press->side_by_side, frame, &exposure, report)) &&
            (frame == part.first_frame || pass_on(press->side_by_side, relay, frame - 1, report));
        press->total_sub_frames += exposure.mean_sub_frames;
        if (rendered && job->on_progress && frame <= part.last_frame)
            job->on_progress(job->user, frame + 1 - press->part.first_frame,
                             press->total_sub_frames);
    }
    rendered = relay && encode_queue_finish(relay, report) && rendered;
    return encoder_close(encoder,
                         rendered && (!job->should_stop || !job->should_stop(job->user) ||
                                      rt_fail(report, "interrupted")),
                         report);
}

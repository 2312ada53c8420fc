// Takes an export's frames from the renderer to the encoder.
#include "export/session.h"

#include <assert.h>
#include <inttypes.h>

#include "io/read.h"

enum { DEPTH_IMAGE_BITS = 16 };

bool export_job_choose_format(const ExportJob *job, OutputFormat *format, Report *report) {
    OutputSettings output = job->shot->timeline.output;
    if (job->is_depth) {
        if (!os_path_has_extension(job->path, ".exr") && !os_path_has_extension(job->path, ".png"))
            return rt_fail(report, "%s: depth is written as .exr or .png pictures", job->path);
        output.has_alpha = false;
        output.bit_depth = DEPTH_IMAGE_BITS;
    }
    const int64_t frame_count = job->last_frame + 1 - job->first_frame;
    if (!output_format_choose(format, job->path, &output, frame_count, report))
        return false;
    const Container *container = format->container;
    if ((job->part_count || job->is_resumable) && container->muxer && !container->part_muxer)
        return rt_fail(
            report,
            "%s: a GIF has one palette, and so is made in one go, without --part or --resume",
            job->path);
    if (job->part_count > frame_count)
        return rt_fail(report, "--part: there are only %" PRId64 " frames for %d parts",
                       frame_count, job->part_count);
    if (job->versus_shot) {
        if (format->input_pixels == PIXELS_LINEAR_FLOAT || output.has_alpha || job->is_depth)
            return rt_fail(report,
                           "--vs makes a finished picture, with no alpha, depth or linear light");
        format->input_pixels = PIXELS_SRGB8;
    }
    return true;
}

bool export_session_init(ExportSession *session, const ExportJob *job, Report *report) {
    *session = (ExportSession){.job = job};
    if (!export_job_choose_format(job, &session->format, report))
        return false;
    prepared_shot_init_shared(&session->shot, job->shot);
    OutputSettings *output = &session->shot.timeline.output;
    output->pixel_encoding = session->format.input_pixels;
    output->is_depth = job->is_depth;
    output->has_alpha = output->has_alpha && !job->is_depth;
    session->part = export_job_fingerprinted_part(job);
    if (!audio_mix_has_sources(&job->shot->timeline) || job->is_depth)
        return true;
    session->mix = audio_mix_create(&job->shot->timeline, report);
    if (!session->mix) {
        export_session_free(session);
        return false;
    }
    if (!session->format.container->audio_encoder && !job->has_placeholder_path)
        rt_note(report, "%s holds no sound, so that is left out", job->path);
    return true;
}

void export_session_free(ExportSession *session) {
    film_renderer_destroy(session->film);
    side_by_side_destroy(session->side_by_side);
    gl_context_destroy(session->context);
    audio_mix_destroy(session->mix);
    prepared_shot_free(&session->shot);
    *session = (ExportSession){0};
}

// ---- Drawing

static bool create_renderer(ExportSession *session, int64_t first_frame, Report *report) {
    const ExportJob *job = session->job;
    if (job->versus_shot) {
        const PreparedShot *const shots[] = {&session->shot, job->versus_shot};
        session->side_by_side = side_by_side_create(shots, job->labels, first_frame, report);
        return session->side_by_side != NULL;
    }
    session->film = film_renderer_create(&session->shot, first_frame, report);
    return session->film != NULL;
}

bool export_session_start_drawing(ExportSession *session, int64_t first_frame, Report *report) {
    if (session->has_started_drawing)
        return true;
    const ExportJob *job = session->job;
    if (!session->context)
        session->context = gl_context_create(job->device, report);
    if (!session->context || !create_renderer(session, first_frame, report))
        return false;
    session->has_started_drawing = true;
    const int64_t frame_count = session->part.last_frame + 1 - first_frame;
    const ImageSize size = job->shot->timeline.output.size;
    rt_note(report, "drawing %" PRId64 " frame%s at %dx%d with %s", frame_count,
            frame_count == 1 ? "" : "s", size.width, size.height,
            gl_context_device_name(session->context));
    if (job->on_progress)
        job->on_progress(job->user, first_frame - session->part.first_frame, 0);
    return true;
}

static bool draw_frame(ExportSession *session, int64_t frame, Report *report) {
    assert(session->has_started_drawing);
    FrameRequest request = {.should_stop = session->job->should_stop, .user = session->job->user};
    const bool is_drawn =
        session->film ? film_renderer_draw_frame(session->film, frame, &request, report)
                      : side_by_side_draw_frame(session->side_by_side, frame, &request, report);
    session->total_sub_frames += request.mean_sub_frames;
    return is_drawn;
}

// Reads the earliest frame that has been drawn and not yet read.
static bool read_frame(ExportSession *session, uint8_t *pixels, Report *report) {
    return session->film ? film_renderer_read_frame(session->film, pixels, report)
                         : side_by_side_read_frame(session->side_by_side, pixels, report);
}

bool export_session_render_frame(ExportSession *session, int64_t frame, uint8_t *pixels,
                                 Report *report) {
    return draw_frame(session, frame, report) && read_frame(session, pixels, report);
}

// ---- Encoding

static void read_mix(void *mix, int64_t first_sample, AudioSample *samples, size_t count) {
    audio_mix_read(mix, first_sample, samples, count);
}

static Encoder *open_encoder(ExportSession *session, const char *path, FilmPart part,
                             Report *report) {
    const bool has_audio = session->mix && session->format.container->audio_encoder;
    const EncoderOptions options = {
        .path = path,
        .format = session->format,
        .output = &session->shot.timeline.output,
        .codec_options = session->job->is_depth ? NULL : session->job->encoder_options,
        .part = part,
        .read_audio = has_audio ? read_mix : NULL,
        .user = session->mix,
    };
    return encoder_open(&options, report);
}

bool export_session_check_encoder(ExportSession *session, Report *report) {
    FilmPart whole_film = session->part;
    whole_film.part_number = 0;
    whole_film.part_count = 0;
    Encoder *encoder = open_encoder(session, session->job->path, whole_film, report);
    if (!encoder)
        return false;
    encoder_close(encoder, /*should_keep=*/false, report);
    return true;
}

static bool read_into_queue(ExportSession *session, EncodeQueue *queue, int64_t frame,
                            Report *report) {
    uint8_t *pixels = encode_queue_acquire_buffer(queue);
    if (!pixels || !read_frame(session, pixels, report))
        return false;
    encode_queue_submit(queue, frame);
    return true;
}

// Each frame is read only once the next one has been drawn, so that a GPU is never idle.
static bool draw_into_queue(ExportSession *session, FilmPart part, EncodeQueue *queue,
                            Report *report) {
    const ExportJob *job = session->job;
    for (int64_t frame = part.first_frame; frame <= part.last_frame; frame++) {
        if (!draw_frame(session, frame, report))
            return false;
        if (frame > part.first_frame && !read_into_queue(session, queue, frame - 1, report))
            return false;
        if (job->on_progress)
            job->on_progress(job->user, frame + 1 - session->part.first_frame,
                             session->total_sub_frames);
    }
    const bool is_empty = part.last_frame < part.first_frame;
    return is_empty || read_into_queue(session, queue, part.last_frame, report);
}

static bool encode_frames(ExportSession *session, Encoder *encoder, FilmPart part,
                          FrameListener listener, Report *report) {
    if (!export_session_start_drawing(session, part.first_frame, report))
        return false;
    const OutputSettings *output = &session->shot.timeline.output;
    EncodeQueue *queue =
        encode_queue_create(encoder, output->size, output->pixel_encoding, listener, report);
    if (!queue)
        return false;
    const bool is_drawn = draw_into_queue(session, part, queue, report);
    if (!encode_queue_finish(queue, report) || !is_drawn)
        return false;
    const ExportJob *job = session->job;
    if (job->should_stop && job->should_stop(job->user))
        return rt_fail(report, "interrupted");
    return true;
}

bool export_session_write_frames(ExportSession *session, const char *path, FilmPart part,
                                 FrameListener listener, Report *report) {
    Encoder *encoder = open_encoder(session, path, part, report);
    if (!encoder)
        return false;
    const bool is_complete = encode_frames(session, encoder, part, listener, report);
    return encoder_close(encoder, is_complete, report);
}

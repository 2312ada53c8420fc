// Takes an export's frames from the renderer to the encoder.
#include "export/session.h"

#include <assert.h>
#include <inttypes.h>

#include "io/read.h"
#include "os/shared_file.h"

enum { DEPTH_IMAGE_BITS = 16 };
// Enough threads encode pictures to keep up with the quickest drawing on this many cores each.
enum { CORES_PER_PICTURE_THREAD = 4, MAX_PICTURE_THREADS = 8 };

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
    output_set_pixels(&session->shot.timeline.output, session->format.input_pixels, job->is_depth);
    session->part = export_job_fingerprinted_part(job);
    const Timeline *timeline = &job->shot->timeline;
    const bool holds_sound = session->format.container->audio_encoder != NULL;
    if (job->is_depth ||
        !(holds_sound ? audio_mix_has_sources(timeline) : audio_mix_has_shot_sources(timeline)))
        return true;
    session->mix = audio_mix_create(job->shot, STEM_BOTH, report);
    if (!session->mix) {
        export_session_free(session);
        return false;
    }
    if (!holds_sound && !job->has_placeholder_path && !timeline_sound(timeline)->writes_stems)
        rt_note(report, "%s holds no sound, so that is left out", job->path);
    return true;
}

void export_session_free(ExportSession *session) {
    render_pool_destroy(session->pool);
    film_renderer_destroy(session->film);
    side_by_side_destroy(session->side_by_side);
    gl_context_destroy(session->context);
    audio_mix_destroy(session->mix);
    prepared_shot_free(&session->shot);
    *session = (ExportSession){0};
}

// ---- Drawing

static RenderSource describe_source(const ExportSession *session) {
    const ExportJob *job = session->job;
    return (RenderSource){
        .replay_cache = job->replay_cache,
        .default_paths = &job->replay_cache->default_paths,
        .shot = job->source_shots[0],
        .versus_shot = job->source_shots[1],
        .labels = {job->labels[0], job->labels[1]},
        .pixel_encoding = session->format.input_pixels,
        .is_depth = job->is_depth,
    };
}

bool export_session_plan_jobs(ExportSession *session, int64_t first_frame, Report *report) {
    assert(!session->context);
    session->context = gl_context_create(session->job->device, report);
    if (!session->context)
        return false;
    const RenderSource source = describe_source(session);
    const OutputSettings *output = &session->shot.timeline.output;
    const JobPlanInput input = {
        .requested_count = session->job->requested_job_count,
        .is_software = gl_context_is_software(session->context),
        .frame_count = session->part.last_frame + 1 - first_frame,
        .size = output->size,
        .worker_bytes = job_plan_worker_bytes(&source, output, gl_context_device(session->context)),
        .resources = os_resources(),
    };
    session->jobs = job_plan_choose(&input);
    return true;
}

bool export_session_create_renderer(ExportSession *session, int64_t first_frame, Report *report) {
    const ExportJob *job = session->job;
    if (job->versus_shot) {
        const PreparedShot *const shots[] = {&session->shot, job->versus_shot};
        session->side_by_side = side_by_side_create(shots, job->labels, first_frame, report);
        return session->side_by_side != NULL;
    }
    session->film = film_renderer_create(&session->shot, first_frame, report);
    return session->film != NULL;
}

static bool create_pool(ExportSession *session, int64_t first_frame, Report *report) {
    const ExportJob *job = session->job;
    const RenderSource source = describe_source(session);
    char *device_number = rt_format("%d", gl_context_device(session->context)->number);
    const RenderPoolOptions options = {
        .device = device_number,
        .jobs = session->jobs,
        .size = session->shot.timeline.output.size,
        .first_frame = first_frame,
        .last_frame = session->part.last_frame,
        .should_stop = job->should_stop,
        .user = job->user,
    };
    session->pool = render_pool_create(&source, options, report);
    free(device_number);
    return session->pool != NULL;
}

// `next_frame` is the first that has not been drawn.
static void report_progress(const ExportSession *session, int64_t next_frame) {
    const ExportJob *job = session->job;
    const ExportProgress progress = {.frames_done = next_frame - session->part.first_frame,
                                     .sub_frames_done = session->total_sub_frames,
                                     .job_count = session->jobs.count};
    if (job->on_progress)
        job->on_progress(job->user, progress);
}

static void note_drawing(const ExportSession *session, int64_t first_frame, Report *report) {
    const int64_t frame_count = session->part.last_frame + 1 - first_frame;
    const ImageSize size = session->shot.timeline.output.size;
    const JobPlan *jobs = &session->jobs;
    rt_note(report, "drawing %" PRId64 " frame%s at %dx%d with %s, in %d job%s%s", frame_count,
            frame_count == 1 ? "" : "s", size.width, size.height,
            gl_context_device_name(session->context), jobs->count, jobs->count == 1 ? "" : "s",
            jobs->is_limited_by_memory ? ", as the free memory allows no more" : "");
}

static bool start_drawing(ExportSession *session, int64_t first_frame, Report *report) {
    if (!export_session_plan_jobs(session, first_frame, report))
        return false;
    os_shared_files_remove_abandoned();
    session->has_started_drawing =
        session->jobs.count > 1 ? create_pool(session, first_frame, report)
                                : export_session_create_renderer(session, first_frame, report);
    if (!session->has_started_drawing)
        return false;
    note_drawing(session, first_frame, report);
    if (session->pool) {
        gl_context_destroy(session->context);
        session->context = NULL;
    }
    report_progress(session, first_frame);
    return true;
}

static bool draw_frame(ExportSession *session, int64_t frame, Report *report) {
    assert(session->film || session->side_by_side);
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

static bool has_audio(const ExportSession *session) {
    return session->mix && session->format.container->audio_encoder;
}

// The sound is mixed on this thread, since that evaluates the shot's cameras.
static void submit_frame(ExportSession *session, EncodeQueue *queue, int64_t frame) {
    AudioSample *samples = NULL;
    if (has_audio(session)) {
        const size_t count = audio_sample_count_of_frame(frame, session->part.fps);
        samples = rt_alloc(count, sizeof *samples);
        audio_mix_read(session->mix, audio_first_sample_of_frame(frame, session->part.fps), samples,
                       count);
    }
    encode_queue_submit(queue, frame, samples);
}

static int count_picture_threads(const ExportJob *job, FilmPart part) {
    const int core_count = MAX(os_resources().core_count, job->requested_job_count);
    const int count = (core_count + CORES_PER_PICTURE_THREAD - 1) / CORES_PER_PICTURE_THREAD;
    return (int)MIN(MIN(count, MAX_PICTURE_THREADS), film_part_frame_count(&part));
}

static Encoder *open_encoder(ExportSession *session, const char *path, FilmPart part,
                             PictureListener listener, Report *report) {
    const EncoderOptions options = {
        .path = path,
        .format = session->format,
        .output = &session->shot.timeline.output,
        .codec_options = session->job->is_depth ? NULL : session->job->encoder_options,
        .part = part,
        .picture_thread_count = count_picture_threads(session->job, part),
        .listener = listener,
        .has_audio = has_audio(session),
    };
    return encoder_open(&options, report);
}

bool export_session_check_encoder(ExportSession *session, Report *report) {
    FilmPart whole_film = session->part;
    whole_film.part_number = 0;
    whole_film.part_count = 0;
    Encoder *encoder =
        open_encoder(session, session->job->path, whole_film, (PictureListener){0}, report);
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
    submit_frame(session, queue, frame);
    return true;
}

// Each frame is read only once the next one has been drawn, so that a GPU is never idle.
static bool draw_into_queue(ExportSession *session, FilmPart part, EncodeQueue *queue,
                            Report *report) {
    for (int64_t frame = part.first_frame; frame <= part.last_frame; frame++) {
        if (!draw_frame(session, frame, report))
            return false;
        if (frame > part.first_frame && !read_into_queue(session, queue, frame - 1, report))
            return false;
        report_progress(session, frame + 1);
    }
    const bool is_empty = part.last_frame < part.first_frame;
    return is_empty || read_into_queue(session, queue, part.last_frame, report);
}

static bool read_pool_into_queue(ExportSession *session, FilmPart part, EncodeQueue *queue,
                                 Report *report) {
    for (int64_t frame = part.first_frame; frame <= part.last_frame; frame++) {
        uint8_t *pixels = encode_queue_acquire_buffer(queue);
        double mean_sub_frames;
        if (!pixels || !render_pool_read_frame(session->pool, pixels, &mean_sub_frames, report))
            return false;
        submit_frame(session, queue, frame);
        session->total_sub_frames += mean_sub_frames;
        report_progress(session, frame + 1);
    }
    return true;
}

static bool encode_frames(ExportSession *session, Encoder *encoder, FilmPart part, Report *report) {
    if (!session->has_started_drawing && !start_drawing(session, part.first_frame, report))
        return false;
    const OutputSettings *output = &session->shot.timeline.output;
    EncodeQueue *queue = encode_queue_create(encoder, output->size, output->pixel_encoding, report);
    if (!queue)
        return false;
    const bool is_drawn = session->pool ? read_pool_into_queue(session, part, queue, report)
                                        : draw_into_queue(session, part, queue, report);
    if (!encode_queue_finish(queue, report) || !is_drawn)
        return false;
    const ExportJob *job = session->job;
    if (job->should_stop && job->should_stop(job->user))
        return rt_fail(report, "interrupted");
    return true;
}

bool export_session_write_frames(ExportSession *session, const char *path, FilmPart part,
                                 PictureListener listener, Report *report) {
    Encoder *encoder = open_encoder(session, path, part, listener, report);
    if (!encoder)
        return false;
    const bool is_complete = encode_frames(session, encoder, part, report);
    return encoder_close(encoder, is_complete, report);
}

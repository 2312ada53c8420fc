// `retake export`: turns the command line into export jobs, checks them all, and then runs them.
#include <inttypes.h>
#include <string.h>

#include "base/names.h"
#include "cli/context.h"
#include "cli/progress.h"
#include "media/frame_pattern.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/path.h"
#include "worker/job_plan.h"

enum { MAX_PART_COUNT = 1000000 };

// The jobs that draw frames: one for the film and one for its depth, as far as they are asked for.
typedef struct {
    ExportJob items[2];
    size_t count;
} FrameJobs;

static int64_t frame_count_of(const ExportJob *job) {
    const FilmPart range = export_job_frame_range(job);
    return film_part_frame_count(&range);
}

static double frames_per_second(const ExportJob *job) {
    const FrameRate fps = job->shot->timeline.output.fps;
    return (double)fps.numerator / fps.denominator;
}

static bool write_frames(ExportJob job, const Arguments *arguments, Report *report) {
    ProgressMeter meter = {.total_frames = frame_count_of(&job),
                           .prints_json = arguments->prints_json};
    if (arguments->prints_json || !arguments->is_quiet) {
        job.on_progress = progress_meter_update;
        job.user = &meter;
    }
    const bool ok = export_frames(&job, report);
    progress_meter_clear(&meter);
    if (ok && meter.has_started)
        rt_note(report, "wrote %s in %.1f s, with %.1f sub-frames a frame", job.path,
                progress_meter_elapsed_seconds(&meter),
                meter.sub_frames_done / (double)(meter.total_frames - meter.resumed_frames));
    return ok;
}

static bool print_dry_run(const FrameJobs *jobs, bool prints_json, Report *report) {
    double estimated_seconds = 0;
    int job_count = 1;
    for (size_t i = 0; i < jobs->count; i++) {
        ExportEstimate estimate;
        if (!export_dry_run(&jobs->items[i], &estimate, report))
            return false;
        estimated_seconds += estimate.seconds;
        job_count = MAX(job_count, estimate.job_count);
    }
    const ExportJob *job = &jobs->items[0];
    const ImageSize size = job->shot->timeline.output.size;
    const int64_t frame_count = frame_count_of(job);
    const double fps = frames_per_second(job);
    const double film_seconds = (double)frame_count / fps;
    if (prints_json)
        printf("{\"frames\":%" PRId64 ",\"seconds\":%.9g,\"width\":%d,\"height\":%d,"
               "\"fps\":%.9g,\"jobs\":%d,\"estimated_seconds\":%.1f}\n",
               frame_count, film_seconds, size.width, size.height, fps, job_count,
               estimated_seconds);
    else
        printf("%" PRId64 " frames, %.6g s, at %dx%d and %.6g fps; "
               "estimated time to draw: %.1f s, in %d job%s\n",
               frame_count, film_seconds, size.width, size.height, fps, estimated_seconds,
               job_count, job_count == 1 ? "" : "s");
    return true;
}

static ExitStatus write_scene(const ExportJob *job, Report *report) {
    if (job->versus_shot) {
        rt_fail(report, "--vs makes a picture of two films; a .glb holds one");
        return STATUS_USAGE;
    }
    if (!export_glb(job, GLB_CAMERA_AND_SCENE, report))
        return STATUS_FAILED;
    rt_note(report, "wrote %s; set Blender to %g frames a second before importing it", job->path,
            frames_per_second(job));
    return STATUS_OK;
}

static bool write_contact_sheet(ExportJob job, const char *path, Report *report) {
    job.path = path;
    if (!export_contact_sheet(&job, report))
        return false;
    rt_note(report, "wrote %s", path);
    return true;
}

// Reads the K/N of --part into `job`.
static bool parse_part(const char *text, ExportJob *job, Report *report) {
    char *end;
    const long number = strtol(text, &end, 10);
    long count = 0;
    if (*end == '/')
        count = strtol(end + 1, &end, 10);
    if (*end || number < 1 || number > count || count > MAX_PART_COUNT)
        return rt_fail(report, "--part: expected K/N with K from 1 to N, as in 2/8, not \"%s\"",
                       text);
    job->part_number = (int)number;
    job->part_count = (int)count;
    return true;
}

// With NULL for `text` the count is 0, and the export chooses one.
static bool parse_job_count(const char *text, int *job_count, Report *report) {
    guint64 count = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, MAX_JOB_COUNT, &count, NULL))
        return rt_fail(report, "--jobs: expected a whole number from 1 to %d, not \"%s\"",
                       MAX_JOB_COUNT, text);
    *job_count = (int)count;
    return true;
}

// Whether the file that `pattern` names for a frame is also one that `other_pattern` names.
static bool outputs_collide(const char *pattern, const char *other_pattern, int64_t frame) {
    char *path = frame_pattern_expand(pattern, frame);
    const int64_t other_frame = frame_pattern_match(other_pattern, os_path_base_name(path));
    char *other_path = frame_pattern_expand(other_pattern, other_frame);
    char *real_path = os_path_with_real_folder(path);
    char *other_real_path = os_path_with_real_folder(other_path);
    const bool collide =
        strcmp(real_path, other_real_path) == 0 || os_is_same_file(pattern, other_pattern);
    free(path);
    free(other_path);
    free(real_path);
    free(other_real_path);
    return collide;
}

// Each pair is tried in both orders, since outputs_collide is not symmetric.
static bool check_outputs_differ(const Arguments *arguments, int64_t last_frame, Report *report) {
    const char *const paths[] = {arguments->output_path, arguments->depth_path,
                                 arguments->sheet_path};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (size_t j = 0; j < COUNT_OF(paths); j++) {
            if (i != j && paths[i] && paths[j] && outputs_collide(paths[i], paths[j], last_frame))
                return rt_fail(report, "%s is given for two outputs", paths[i]);
        }
    }
    return true;
}

static bool is_scene_job(const ExportJob *job) {
    return job->path && os_path_has_extension(job->path, ".glb");
}

static bool is_sound_job(const ExportJob *job) {
    return job->path && os_path_has_extension(job->path, ".wav");
}

// Of a film in parts, the first part writes the stems of the whole.
static bool writes_stems(const ExportJob *job) {
    return timeline_sound(&job->shot->timeline)->writes_stems && job->path && !is_scene_job(job) &&
           job->part_number <= 1;
}

static bool write_sound(const ExportJob *job, Report *report) {
    return (!is_sound_job(job) || export_sound(job, report)) &&
           (!writes_stems(job) || export_stems(job, report));
}

// Copies the options that only this command has into `job`.
static bool apply_export_options(ExportJob *job, const Arguments *arguments, Report *report) {
    if ((is_scene_job(job) || is_sound_job(job)) &&
        (arguments->part || arguments->is_resumable || arguments->is_dry_run))
        return rt_fail(
            report, "--part, --resume and --dry-run are for frames, and not for a .glb or a .wav");
    job->device = arguments->device;
    job->encoder_options = argument_list_items(&arguments->encoder_options);
    job->is_resumable = arguments->is_resumable;
    if (!check_outputs_differ(arguments, job->last_frame, report))
        return false;
    return !arguments->part || parse_part(arguments->part, job, report);
}

static void add_frame_job(FrameJobs *jobs, ExportJob job) {
    jobs->items[jobs->count] = job;
    jobs->count++;
}

static FrameJobs list_frame_jobs(ExportJob job, const Arguments *arguments) {
    FrameJobs jobs = {0};
    if (job.path && !is_scene_job(&job) && !is_sound_job(&job))
        add_frame_job(&jobs, job);
    if (arguments->depth_path) {
        job.path = arguments->depth_path;
        job.is_depth = true;
        add_frame_job(&jobs, job);
    } else if (arguments->is_dry_run && !jobs.count) {
        // A dry run with no output is timed as if it wrote PNG files.
        job.path = "%d.png";
        job.has_placeholder_path = true;
        add_frame_job(&jobs, job);
    }
    return jobs;
}

static ExitStatus check_frame_jobs(const FrameJobs *jobs, Report *report) {
    for (size_t i = 0; i < jobs->count; i++) {
        const ExportJob *job = &jobs->items[i];
        if (!export_job_choose_format(job, &(OutputFormat){0}, report))
            return STATUS_USAGE;
        if (!job->has_placeholder_path && !export_job_check_output(job, report))
            return STATUS_FAILED;
    }
    return STATUS_OK;
}

static ExitStatus write_outputs(ExportJob job, const Arguments *arguments, Report *report) {
    if (!apply_export_options(&job, arguments, report))
        return STATUS_USAGE;
    const FrameJobs frame_jobs = list_frame_jobs(job, arguments);
    ExitStatus status = check_frame_jobs(&frame_jobs, report);
    if (status != STATUS_OK)
        return status;
    if (writes_stems(&job) && !export_stems_check_paths(&job, report))
        return STATUS_FAILED;
    os_interrupt_defer();
    if (arguments->is_dry_run)
        return print_dry_run(&frame_jobs, arguments->prints_json, report) ? STATUS_OK
                                                                          : STATUS_FAILED;
    if (arguments->sheet_path && !write_contact_sheet(job, arguments->sheet_path, report))
        return STATUS_FAILED;
    if (!write_sound(&job, report))
        return STATUS_FAILED;
    if (is_scene_job(&job)) {
        status = write_scene(&job, report);
        if (status != STATUS_OK)
            return status;
    }
    for (size_t i = 0; i < frame_jobs.count; i++) {
        if (!write_frames(frame_jobs.items[i], arguments, report))
            return STATUS_FAILED;
    }
    return STATUS_OK;
}

static ExitStatus prepare_and_write(const Arguments *arguments, Report *report) {
    int job_count = 0;
    if (!parse_job_count(arguments->job_count, &job_count, report))
        return STATUS_USAGE;
    CommandContext context;
    ExitStatus status = context_prepare_job(&context, FILM_FOR_EXPORT, arguments, report);
    if (status != STATUS_OK)
        return status;
    context.job.requested_job_count = job_count;
    status = write_outputs(context.job, arguments, report);
    context_free(&context);
    return status;
}

// Several workers, and this process too, may each come upon the cause of one warning.
typedef struct {
    Report *destination;
    NameMap given_warnings;
} WarningFilter;

static void forward_unless_repeated(void *user, NoteKind kind, const char *text) {
    WarningFilter *filter = user;
    if (kind == NOTE_WARNING) {
        if (rt_name_map_find(&filter->given_warnings, text) >= 0)
            return;
        rt_name_map_set(&filter->given_warnings, text, 0);
    }
    rt_notify(filter->destination, kind, "%s", text);
}

static ExitStatus run_export(const Arguments *arguments, Report *report) {
    WarningFilter filter = {.destination = report};
    Report filtered_report = {.listener = forward_unless_repeated, .user = &filter};
    const ExitStatus status = prepare_and_write(arguments, &filtered_report);
    if (status != STATUS_OK)
        rt_fail(report, "%s", filtered_report.message);
    rt_name_map_free(&filter.given_warnings);
    return status;
}

const Command export_command = {
    .name = "export",
    .usage = "REPLAY... -o OUT",
    .summary = "Writes a video, pictures (%04d.png), sound (.wav) or a scene (.glb)",
    .option_groups = OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED | OPTIONS_SHOT |
                     OPTIONS_FRAME_RANGE | OPTIONS_PROGRESS | OPTIONS_DEVICE | OPTIONS_VERSUS |
                     OPTIONS_DIRECTOR | OPTIONS_EXPORT,
    .run = run_export,
};

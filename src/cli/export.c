#include <inttypes.h>
#include <string.h>

#include "cli/context.h"
#include "cli/progress.h"
#include "io/read.h"
#include "media/frame_pattern.h"
#include "shot/shot_file.h"

static int64_t frames_of(const ExportJob *job) {
    const FilmPart part = export_job_frame_range(job);
    return part.last_frame + 1 - part.first_frame;
}

static ExitStatus render(ExportJob job, const Arguments *arguments, Report *report) {
    ProgressMeter progress = {.total = frames_of(&job), .as_json = arguments->prints_json};
    job.on_progress = arguments->is_quiet && !arguments->prints_json ? NULL : progress_meter_update;
    job.user = &progress;
    bool exported = export_frames(&job, report);
    double seconds = progress_meter_finish(&progress);
    if (exported && progress.has_started)
        rt_note(report, "wrote %s in %.1f s, with %.1f sub-frames a frame", job.path, seconds,
                progress.sub_frames / (double)(progress.total - progress.resumed));
    return exported ? STATUS_OK : STATUS_FAILED;
}

static ExitStatus rehearse(const ExportJob *jobs, size_t count, bool as_json, Report *report) {
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        double seconds;
        if (!export_dry_run(&jobs[i], &seconds, report))
            return STATUS_FAILED;
        total += seconds;
    }
    const OutputSettings *output = &jobs->shot->timeline.output;
    const double fps = (double)output->fps.numerator / output->fps.denominator;
    printf(as_json ? "{\"frames\":%" PRId64 ",\"seconds\":%.9g,\"width\":%d,\"height\":%d,\"fps\":%"
                     ".9g,\"estimated_seconds\":%.1f}\n"
                   : "%" PRId64
                     " frames, %.6g s, at %dx%d and %.6g fps; estimated time to draw: %.1f s\n",
           frames_of(jobs), (double)frames_of(jobs) / fps, output->size.width, output->size.height,
           fps, total);
    return STATUS_OK;
}

static ExitStatus write_scene(const ExportJob *job, Report *report) {
    if (job->versus_shot) {
        rt_fail(report, "--vs makes a picture of two films; a .glb holds one");
        return STATUS_USAGE;
    }
    if (!export_glb(job, true, report))
        return STATUS_FAILED;
    FrameRate fps = job->shot->timeline.output.fps;
    rt_note(report, "wrote %s; set Blender to %g frames a second before importing it", job->path,
            (double)fps.numerator / fps.denominator);
    return STATUS_OK;
}

static ExitStatus write_sheet(ExportJob job, const char *path, Report *report) {
    job.path = path;
    if (!export_contact_sheet(&job, report))
        return STATUS_FAILED;
    rt_note(report, "wrote %s", path);
    return STATUS_OK;
}

static bool read_part(const char *text, ExportJob *job, Report *report) {
    char *slash, *end;
    long number = strtol(text, &slash, 10), count = strtol(slash + (*slash == '/'), &end, 10);
    if (*slash != '/' || *end || number < 1 || number > count || count > 1000000)
        return rt_fail(report, "--part: expected K/N with K from 1 to N, as in 2/8, not \"%s\"",
                       text);
    job->part_number = (int)number;
    job->part_count = (int)count;
    return true;
}

// Whether the name that one output has for this frame is also a name of the other.
static bool shares_name(const char *own, const char *other, int64_t frame) {
    char *filled = frame_pattern_expand(own, frame), *first = absolute_path(filled);
    char *other_filled =
        frame_pattern_expand(other, frame_pattern_match(other, os_path_base_name(filled)));
    char *second = absolute_path(other_filled);
    const bool is_shared = strcmp(first, second) == 0 || os_is_same_file(own, other);
    free(filled);
    free(other_filled);
    free(first);
    free(second);
    return is_shared;
}

static bool names_differ(const Arguments *arguments, int64_t last_frame, Report *report) {
    const char *const names[] = {arguments->output_path, arguments->depth_path,
                                 arguments->sheet_path};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t j = 0; names[i] && j < COUNT_OF(names); j++) {
            if (j != i && names[j] && shares_name(names[i], names[j], last_frame))
                return rt_fail(report, "%s is given for two outputs", names[i]);
        }
    }
    return true;
}

// The film, and its depth. All is checked before any is drawn.
static ExitStatus run_jobs(ExportJob job, const Arguments *arguments, Report *report) {
    const bool is_scene = job.path && os_path_has_extension(job.path, ".glb");
    if (is_scene && (arguments->part || arguments->is_resumable || arguments->is_dry_run)) {
        rt_fail(report, "--part, --resume and --dry-run are for frames, and not for a .glb");
        return STATUS_USAGE;
    }
    job.encoder_options = (const char *const *)arguments->encoder_options.items;
    job.is_resumable = arguments->is_resumable;
    if (!names_differ(arguments, job.last_frame, report) ||
        (arguments->part && !read_part(arguments->part, &job, report)))
        return STATUS_USAGE;
    ExportJob jobs[2] = {job, job};
    size_t count = job.path && !is_scene;
    if (arguments->depth_path || (arguments->is_dry_run && !count)) {
        jobs[count].path = arguments->depth_path ? arguments->depth_path : "%d.png";
        jobs[count].has_placeholder_path = !arguments->depth_path;
        jobs[count++].is_depth = arguments->depth_path != NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!export_job_choose_format(&jobs[i], &(OutputFormat){0}, report))
            return STATUS_USAGE;
        if (!jobs[i].has_placeholder_path && !export_job_check_output(&jobs[i], report))
            return STATUS_FAILED;
    }
    os_interrupt_defer();
    if (arguments->is_dry_run)
        return rehearse(jobs, count, arguments->prints_json, report);
    ExitStatus status =
        arguments->sheet_path ? write_sheet(job, arguments->sheet_path, report) : STATUS_OK;
    if (status == STATUS_OK && is_scene)
        status = write_scene(&job, report);
    for (size_t i = 0; status == STATUS_OK && i < count; i++)
        status = render(jobs[i], arguments, report);
    return status;
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    CommandContext project = {0};
    ExitStatus status = context_prepare_job(&project, arguments, report);
    project.job.device = arguments->device;
    if (status == STATUS_OK)
        status = run_jobs(project.job, arguments, report);
    context_free(&project);
    return status;
}

const Command export_command = {
    "export",
    "REPLAY... -o OUT",
    "Writes a video, pictures (%04d.png) or a scene (.glb)",
    OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED | OPTIONS_SHOT | OPTIONS_FRAME_RANGE |
        OPTIONS_PROGRESS | OPTIONS_DEVICE | OPTIONS_VERSUS | OPTIONS_DIRECTOR | OPTIONS_EXPORT,
    NULL,
    run};

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "cli/progress.h"
#include "cli/project.h"
#include "media/pattern.h"
#include "shot/shot_file.h"

static int64_t frames_of(const Job *job) {
    const FilmPart part = job_frames(job);
    return part.last + 1 - part.first;
}

static Status render(Job job, const Arguments *arguments, Report *report) {
    Progress progress = {.total = frames_of(&job), .as_json = arguments->json};
    job.progress = arguments->quiet && !arguments->json ? NULL : progress_update;
    job.user = &progress;
    bool exported = export_frames(&job, report);
    double seconds = progress_end(&progress);
    if (exported && progress.has_started)
        rt_note(report, "wrote %s in %.1f s, with %.1f sub-frames a frame", job.path, seconds,
                progress.sub_frames / (double)(progress.total - progress.resumed));
    return exported ? STATUS_DONE : STATUS_FAILED;
}

static Status rehearse(const Job *jobs, size_t count, bool as_json, Report *report) {
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        double seconds;
        if (!export_rehearse(&jobs[i], &seconds, report))
            return STATUS_FAILED;
        total += seconds;
    }
    const OutputSettings *output = &jobs->shoot->timeline.output;
    const double fps = (double)output->fps.numerator / output->fps.denominator;
    printf(as_json ? "{\"frames\":%" PRId64 ",\"seconds\":%.9g,\"width\":%d,\"height\":%d,\"fps\":%"
                     ".9g,\"estimated_seconds\":%.1f}\n"
                   : "%" PRId64
                     " frames, %.6g s, at %dx%d and %.6g fps; estimated time to draw: %.1f s\n",
           frames_of(jobs), (double)frames_of(jobs) / fps, output->size.width, output->size.height,
           fps, total);
    return STATUS_DONE;
}

static Status write_scene(const Job *job, Report *report) {
    if (job->versus) {
        rt_fail(report, "--vs makes a picture of two films; a .glb holds one");
        return STATUS_USAGE;
    }
    if (!export_glb(job, true, report))
        return STATUS_FAILED;
    Rate fps = job->shoot->timeline.output.fps;
    rt_note(report, "wrote %s; set Blender to %g frames a second before importing it", job->path,
            (double)fps.numerator / fps.denominator);
    return STATUS_DONE;
}

static Status write_sheet(Job job, const char *path, Report *report) {
    job.path = path;
    if (!export_sheet(&job, report))
        return STATUS_FAILED;
    rt_note(report, "wrote %s", path);
    return STATUS_DONE;
}

static bool read_part(const char *text, Job *job, Report *report) {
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
    char *filled = pattern_fill(own, frame), *first = absolute_path(filled);
    char *other_filled = pattern_fill(other, pattern_number(other, rt_base_name(filled)));
    char *second = absolute_path(other_filled);
    const bool is_shared = strcmp(first, second) == 0 || rt_same_file(own, other);
    free(filled);
    free(other_filled);
    free(first);
    free(second);
    return is_shared;
}

static bool names_differ(const Arguments *arguments, int64_t last_frame, Report *report) {
    const char *const names[] = {arguments->output, arguments->depth, arguments->sheet};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t j = 0; names[i] && j < COUNT_OF(names); j++) {
            if (j != i && names[j] && shares_name(names[i], names[j], last_frame))
                return rt_fail(report, "%s is given for two outputs", names[i]);
        }
    }
    return true;
}

// The film, and its depth. All is checked before any is drawn.
static Status run_jobs(Job job, const Arguments *arguments, Report *report) {
    const bool is_scene = job.path && rt_has_extension(job.path, ".glb");
    if (is_scene && (arguments->part || arguments->resumes || arguments->is_dry)) {
        rt_fail(report, "--part, --resume and --dry-run are for frames, and not for a .glb");
        return STATUS_USAGE;
    }
    job.encoder_options = (const char *const *)arguments->encoder_options.items;
    job.resumes = arguments->resumes;
    if (!names_differ(arguments, job.last_frame, report) ||
        (arguments->part && !read_part(arguments->part, &job, report)))
        return STATUS_USAGE;
    Job jobs[2] = {job, job};
    size_t count = job.path && !is_scene;
    if (arguments->depth || (arguments->is_dry && !count)) {
        jobs[count].path = arguments->depth ? arguments->depth : "%d.png";
        jobs[count].is_nameless = !arguments->depth;
        jobs[count++].is_depth = arguments->depth != NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!job_format(&jobs[i], &(Format){0}, report))
            return STATUS_USAGE;
        if (!jobs[i].is_nameless && !job_check_output(&jobs[i], report))
            return STATUS_FAILED;
    }
    interrupt_catch();
    if (arguments->is_dry)
        return rehearse(jobs, count, arguments->json, report);
    Status status = arguments->sheet ? write_sheet(job, arguments->sheet, report) : STATUS_DONE;
    if (status == STATUS_DONE && is_scene)
        status = write_scene(&job, report);
    for (size_t i = 0; status == STATUS_DONE && i < count; i++)
        status = render(jobs[i], arguments, report);
    return status;
}

static Status run(const Arguments *arguments, Report *report) {
    Project project = {0};
    Status status = project_prepare_job(&project, arguments, report);
    project.job.device = arguments->device;
    if (status == STATUS_DONE)
        status = run_jobs(project.job, arguments, report);
    project_close(&project);
    return status;
}

const Command export_command = {"export",
                                "REPLAY... -o OUT",
                                "Writes a video, pictures (%04d.png) or a scene (.glb)",
                                TAKES_REPLAY | TAKES_OUTPUT | NEEDS_OUTPUT | TAKES_SHOT |
                                    TAKES_FRAMES | TAKES_PROGRESS | DRAWS | TAKES_VERSUS | DIRECTS |
                                    EXPORTS,
                                NULL,
                                run};

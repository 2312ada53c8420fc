#include "base/file.h"
#include "cli/progress.h"
#include "cli/project.h"
#include "media/encoder.h"

static Status render(Job job, const Arguments *arguments, Report *report) {
    Progress progress = {.total = job.last_frame + 1 - job.first_frame, .as_json = arguments->json};
    if (!encoder_check_request(job.path, &job.shoot->timeline.output, progress.total, report))
        return STATUS_USAGE;
    job.progress = arguments->quiet && !arguments->json ? NULL : progress_update;
    job.user = &progress;
    interrupt_catch();
    bool exported = export_frames(&job, report);
    double seconds = progress_end(&progress);
    if (!exported)
        return STATUS_FAILED;
    rt_note(report, "wrote %s in %.1f s, with %.1f sub-frames a frame", job.path, seconds,
            progress.sub_frames / (double)progress.total);
    return STATUS_DONE;
}

static Status write_scene(const Job *job, Report *report) {
    if (job->versus) {
        rt_fail(report, "--vs makes a picture of two films; a .glb holds one");
        return STATUS_USAGE;
    }
    interrupt_catch();
    if (!export_glb(job, true, report))
        return STATUS_FAILED;
    Rate fps = job->shoot->timeline.output.fps;
    rt_note(report, "wrote %s; set Blender to %g frames a second before importing it", job->path,
            (double)fps.numerator / fps.denominator);
    return STATUS_DONE;
}

static Status write_sheet(Job job, const char *path, Report *report) {
    job.path = path;
    interrupt_catch();
    if (!export_sheet(&job, report))
        return STATUS_FAILED;
    rt_note(report, "wrote %s", path);
    return STATUS_DONE;
}

static Status run(const Arguments *arguments, Report *report) {
    Project project = {0};
    Status status = project_prepare_job(&project, arguments, report);
    project.job.device = arguments->device;
    if (status == STATUS_DONE && arguments->sheet)
        status = write_sheet(project.job, arguments->sheet, report);
    if (status == STATUS_DONE && arguments->output)
        status = rt_has_extension(arguments->output, ".glb")
                     ? write_scene(&project.job, report)
                     : render(project.job, arguments, report);
    project_close(&project);
    return status;
}

const Command export_command = {
    "export",
    "REPLAY... -o OUT",
    "Writes a video (.mp4, .mov, .mkv), pictures (%04d.png) or a scene (.glb)",
    TAKES_REPLAY | TAKES_OUTPUT | NEEDS_OUTPUT | TAKES_SHOT | TAKES_FRAMES | TAKES_PROGRESS |
        DRAWS | TAKES_VERSUS | DIRECTS | EXPORTS,
    NULL,
    run};

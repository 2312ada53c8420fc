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

static Status run(const Arguments *arguments, Report *report) {
    Project project = {0};
    Status status = project_prepare_job(&project, arguments, report);
    project.job.device = arguments->device;
    if (status == STATUS_DONE)
        status = render(project.job, arguments, report);
    project_close(&project);
    return status;
}

const Command export_command = {"export",
                                "REPLAY... -o OUT",
                                "Renders a video (.mp4, .mov, .mkv) or pictures (%04d.png)",
                                TAKES_REPLAY | TAKES_OUTPUT | NEEDS_OUTPUT | TAKES_SHOT |
                                    TAKES_FRAMES | TAKES_PROGRESS | DRAWS | TAKES_VERSUS,
                                NULL,
                                run};

#include "cli/project.h"

static Status run(const Arguments *arguments, Report *report) {
    Project project = {0};
    Status status = project_prepare_job(&project, arguments, report);
    interrupt_catch();
    if (status == STATUS_DONE && !export_camera(&project.job, report))
        status = STATUS_FAILED;
    project_close(&project);
    return status;
}

const Command camera_command = {"camera",
                                "REPLAY... -o OUT.csv",
                                "Writes the final camera, one row a frame",
                                TAKES_REPLAY | TAKES_OUTPUT | NEEDS_OUTPUT | TAKES_SHOT |
                                    TAKES_FRAMES,
                                ".csv",
                                run};

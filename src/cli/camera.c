#include "base/file.h"
#include "cli/project.h"

static Status run(const Arguments *arguments, Report *report) {
    if (!rt_has_extension(arguments->output, ".csv")) {
        rt_fail(report, "%s: the name must end in .csv", arguments->output);
        return STATUS_USAGE;
    }
    Project project = {0};
    Status status = project_prepare_job(&project, arguments, report);
    interrupt_catch();
    if (status == STATUS_DONE && !export_camera(&project.job, report))
        status = STATUS_FAILED;
    project_close(&project);
    return status;
}

const Command camera_command = {"camera", "REPLAY... -o OUT.csv",
                                "Writes the final camera, one row a frame",
                                TAKES_OUTPUT | NEEDS_OUTPUT | TAKES_SHOT, run};

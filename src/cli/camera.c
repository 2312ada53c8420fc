#include "base/file.h"
#include "cli/project.h"

static Status run(const Arguments *arguments, Report *report) {
    const char *path = arguments->output;
    bool is_glb = rt_has_extension(path, ".glb");
    if (!is_glb && !rt_has_extension(path, ".csv") && !rt_has_extension(path, ".chan") &&
        !rt_has_extension(path, ".cam")) {
        rt_fail(report, "%s: the name must end in .csv, .chan, .cam or .glb", path);
        return STATUS_USAGE;
    }
    Project project = {0};
    Status status = project_prepare_job(&project, arguments, report);
    interrupt_catch();
    if (status == STATUS_DONE &&
        !(is_glb ? export_glb(&project.job, false, report) : export_camera(&project.job, report)))
        status = STATUS_FAILED;
    project_close(&project);
    return status;
}

const Command camera_command = {"camera",
                                "REPLAY... -o OUT",
                                "Writes the final camera: .csv, .chan, .cam or .glb",
                                TAKES_REPLAY | TAKES_OUTPUT | NEEDS_OUTPUT | TAKES_SHOT |
                                    TAKES_FRAMES,
                                NULL,
                                run};

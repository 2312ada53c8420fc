#include "cli/context.h"
#include "io/read.h"

static ExitStatus run(const Arguments *arguments, Report *report) {
    const char *path = arguments->output_path;
    bool is_glb = os_path_has_extension(path, ".glb");
    if (!is_glb && !os_path_has_extension(path, ".csv") && !os_path_has_extension(path, ".chan") &&
        !os_path_has_extension(path, ".cam")) {
        rt_fail(report, "%s: the name must end in .csv, .chan, .cam or .glb", path);
        return STATUS_USAGE;
    }
    CommandContext project = {0};
    ExitStatus status = context_prepare_job(&project, arguments, report);
    os_interrupt_defer();
    if (status == STATUS_OK && !(is_glb ? export_glb(&project.job, false, report)
                                        : export_camera_table(&project.job, report)))
        status = STATUS_FAILED;
    context_free(&project);
    return status;
}

const Command camera_command = {"camera",
                                "REPLAY... -o OUT",
                                "Writes the final camera: .csv, .chan, .cam or .glb",
                                OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED |
                                    OPTIONS_SHOT | OPTIONS_FRAME_RANGE,
                                NULL,
                                run};

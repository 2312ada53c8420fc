// `retake camera`: writes a film's final camera for other programs.
#include "cli/context.h"
#include "os/interrupt.h"
#include "os/path.h"

static ExitStatus run_camera(const Arguments *arguments, Report *report) {
    const char *path = arguments->output_path;
    const bool is_glb = os_path_has_extension(path, ".glb");
    const bool is_table = os_path_has_extension(path, ".csv") ||
                          os_path_has_extension(path, ".chan") ||
                          os_path_has_extension(path, ".cam");
    if (!is_glb && !is_table) {
        rt_fail(report, "%s: the name must end in .csv, .chan, .cam or .glb", path);
        return STATUS_USAGE;
    }
    CommandContext context;
    const ExitStatus status = context_prepare_job(&context, FILM_FOR_EXPORT, arguments, report);
    if (status != STATUS_OK)
        return status;
    os_interrupt_defer();
    const bool ok = is_glb ? export_glb(&context.job, GLB_CAMERA_ONLY, report)
                           : export_camera_table(&context.job, report);
    context_free(&context);
    return ok ? STATUS_OK : STATUS_FAILED;
}

const Command camera_command = {
    .name = "camera",
    .usage = "REPLAY... -o OUT",
    .summary = "Writes the final camera: .csv, .chan, .cam or .glb",
    .option_groups = OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED | OPTIONS_SHOT |
                     OPTIONS_FRAME_RANGE,
    .needs_no_level = true,
    .run = run_camera,
};

// `retake devices`: lists the devices that OpenGL can draw on.
#include "cli/cli.h"
#include "os/gl_context.h"

static ExitStatus run_devices(const Arguments *arguments, Report *report) {
    (void)arguments;
    return gl_context_print_devices(stdout, report) ? STATUS_OK : STATUS_FAILED;
}

const Command devices_command = {
    .name = "devices",
    .usage = "",
    .summary = "Lists what can draw, for --device",
    .run = run_devices,
};

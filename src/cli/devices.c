#include "cli/cli.h"
#include "os/gl_context.h"

static ExitStatus run(const Arguments *arguments, Report *report) {
    (void)arguments;
    return gl_context_print_devices(stdout, report) ? STATUS_OK : STATUS_FAILED;
}

const Command devices_command = {"devices", "", "Lists what can draw, for --device", .run = run};

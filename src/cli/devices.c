#include "cli/cli.h"
#include "render/context.h"

static Status run(const Arguments *arguments, Report *report) {
    (void)arguments;
    return gl_devices_list(stdout, report) ? STATUS_DONE : STATUS_FAILED;
}

const Command devices_command = {"devices", "", "Lists what can draw, for --device", .run = run};

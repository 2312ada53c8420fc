// The internal command that draws frames for an export or for the editor.
#include "worker/render_worker.h"
#include "cli/cli.h"

static ExitStatus run_render_worker(const Arguments *arguments, Report *report) {
    (void)arguments;
    return render_worker_run(report) ? STATUS_OK : STATUS_FAILED;
}

const Command render_worker_command = {
    .name = RENDER_WORKER_COMMAND,
    .usage = "",
    .run = run_render_worker,
};

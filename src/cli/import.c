#include "base/output.h"
#include "cli/project.h"

static bool write_take(const Project *project, const char *path, Report *report) {
    interrupt_catch();
    Output output;
    bool written = rt_output_open(&output, path, report) &&
                   import_write(paths_of(&project->reels.usual), project->reels.usual.count,
                                &project->reels.import, output.stream, report) &&
                   (!interrupt_wanted(NULL) || rt_fail(report, "interrupted"));
    return rt_output_close(&output, written, report);
}

static Status run(const Arguments *arguments, Report *report) {
    Project project = {0};
    Status status = project_read_shot(&project, arguments, report);
    if (status == STATUS_DONE && !(write_take(&project, arguments->output, report) &&
                                   project_save_mapping(&project, arguments, report)))
        status = STATUS_FAILED;
    project_close(&project);
    return status;
}

const Command import_command = {"import",
                                "REPLAY... -o OUT.take",
                                "Stores replays, with their models, as one take",
                                TAKES_REPLAY | SAVES_MAPPING | TAKES_OUTPUT | NEEDS_OUTPUT,
                                ".take",
                                run};

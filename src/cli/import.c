#include "cli/context.h"
#include "io/output.h"

static bool write_take(const CommandContext *project, const char *path, Report *report) {
    os_interrupt_defer();
    OutputFile output;
    bool written = output_open(&output, path, report) &&
                   import_write_take(string_list_items(&project->replays.default_paths),
                                     project->replays.default_paths.count,
                                     &project->replays.import_options, output.stream, report) &&
                   (!os_interrupt_is_pending(NULL) || rt_fail(report, "interrupted"));
    return output_close(&output, written, report);
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    CommandContext project = {0};
    ExitStatus status = context_read_shot(&project, arguments, report);
    if (status == STATUS_OK && !(write_take(&project, arguments->output_path, report) &&
                                 context_save_mapping(&project, arguments, report)))
        status = STATUS_FAILED;
    context_free(&project);
    return status;
}

const Command import_command = {"import",
                                "REPLAY... -o OUT.take",
                                "Stores replays, with their models, as one take",
                                OPTIONS_REPLAY | OPTIONS_SAVE_MAPPING | OPTIONS_OUTPUT |
                                    OPTIONS_OUTPUT_REQUIRED,
                                ".take",
                                run};

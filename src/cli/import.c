// `retake import`: converts replays to one self-contained take.
#include "cli/context.h"
#include "io/output.h"
#include "os/interrupt.h"

static bool write_take(const ReplayCache *replays, const char *path, Report *report) {
    os_interrupt_defer();
    OutputFile file;
    if (!output_open(&file, path, report))
        return false;
    bool ok =
        import_write_take(string_list_items(&replays->default_paths), replays->default_paths.count,
                          &replays->import_options, file.stream, report);
    if (ok && os_interrupt_is_pending(NULL))
        ok = rt_fail(report, "interrupted");
    return output_close(&file, ok, report);
}

static ExitStatus run_import(const Arguments *arguments, Report *report) {
    CommandContext context;
    const ExitStatus status = context_read_shot(&context, arguments, report);
    if (status != STATUS_OK)
        return status;
    const bool ok = write_take(&context.replays, arguments->output_path, report) &&
                    context_save_mapping(&context, arguments, report);
    context_free(&context);
    return ok ? STATUS_OK : STATUS_FAILED;
}

const Command import_command = {
    .name = "import",
    .usage = "REPLAY... -o OUT.take",
    .summary = "Stores replays, with their models, as one take",
    .option_groups =
        OPTIONS_REPLAY | OPTIONS_SAVE_MAPPING | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED,
    .output_extension = ".take",
    .run = run_import,
};

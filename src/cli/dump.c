// `retake dump`: writes a replay as a log, which is Retake's text format, in JSON Lines.
#include "cli/context.h"
#include "import/log_write.h"
#include "os/interrupt.h"

static bool has_assets(const Take *take) {
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind == KIND_ASSET)
            return true;
    }
    return false;
}

// With no path, the log goes to standard output.
static bool dump_take(Take *take, const char *path, Report *report) {
    if (path) {
        os_interrupt_defer();
        return log_write_file(take, path, report);
    }
    if (has_assets(take))
        rt_note(report, "the log only names its models; -o FILE.jsonl writes them out as well");
    log_write(take, stdout);
    return true;
}

static ExitStatus run_dump(const Arguments *arguments, Report *report) {
    CommandContext context;
    const ExitStatus status = context_open_take(&context, arguments, report);
    if (status != STATUS_OK)
        return status;
    const bool ok = dump_take(context.take, arguments->output_path, report);
    context_free(&context);
    return ok ? STATUS_OK : STATUS_FAILED;
}

const Command dump_command = {
    .name = "dump",
    .usage = "REPLAY... [-o OUT.jsonl]",
    .summary = "Prints a replay as a log",
    .option_groups = OPTIONS_REPLAY | OPTIONS_OUTPUT,
    .output_extension = ".jsonl",
    .needs_no_level = true,
    .run = run_dump,
};

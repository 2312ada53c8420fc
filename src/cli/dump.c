#include "cli/context.h"
#include "import/log_write.h"

static bool has_assets(const Take *take) {
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind == KIND_ASSET)
            return true;
    }
    return false;
}

static bool dump(Take *take, const char *path, Report *report) {
    if (path) {
        os_interrupt_defer();
        return log_write_file(take, path, report);
    }
    if (has_assets(take))
        rt_note(report, "the log only names its models; -o FILE.jsonl writes them out as well");
    log_write(take, stdout);
    return true;
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    CommandContext project = {0};
    ExitStatus status = context_open_take(&project, arguments, report);
    if (status == STATUS_OK && !dump(project.take, arguments->output_path, report))
        status = STATUS_FAILED;
    context_free(&project);
    return status;
}

const Command dump_command = {"dump",
                              "REPLAY... [-o OUT.jsonl]",
                              "Prints a replay as a log",
                              OPTIONS_REPLAY | OPTIONS_OUTPUT,
                              ".jsonl",
                              run};

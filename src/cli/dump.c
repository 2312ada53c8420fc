#include "cli/project.h"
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
        interrupt_catch();
        return log_write_file(take, path, report);
    }
    if (has_assets(take))
        rt_note(report, "the log only names its models; -o FILE.jsonl writes them out as well");
    log_write(take, stdout);
    return true;
}

static Status run(const Arguments *arguments, Report *report) {
    Project project = {0};
    Status status = project_open_take(&project, arguments, report);
    if (status == STATUS_DONE && !dump(project.take, arguments->output, report))
        status = STATUS_FAILED;
    project_close(&project);
    return status;
}

const Command dump_command = {"dump",
                              "REPLAY... [-o OUT.jsonl]",
                              "Prints a replay as a log",
                              TAKES_REPLAY | TAKES_OUTPUT,
                              ".jsonl",
                              run};

#include "cli/cli.h"
#include "io/remembered_paths.h"

static void list_remembered(void) {
    PathSet remembered = remembered_paths_load();
    EACH (path, remembered) {
        rt_make_printable(*path);
        puts(*path);
    }
    path_set_free(&remembered);
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    if (!arguments->inputs.count && arguments->removes_paths) {
        rt_fail(report, "--remove needs a path; `retake allow` lists them");
        return STATUS_USAGE;
    }
    if (!arguments->inputs.count)
        list_remembered();
    EACH (path, arguments->inputs) {
        if (!(arguments->removes_paths ? remembered_paths_remove : remembered_paths_add)(*path,
                                                                                         report))
            return STATUS_FAILED;
        rt_note(report,
                arguments->removes_paths ? "forgot %s" : "shots and replays may now name %s",
                *path);
    }
    return STATUS_OK;
}

const Command allow_command = {.name = "allow",
                               .usage = "[PATH...]",
                               .summary = "Remembers that shots may name these; or lists them",
                               .option_groups = OPTIONS_ALLOW,
                               .run = run};

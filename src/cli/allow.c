// `retake allow`: lists, adds or removes the remembered paths that shots and replays may name.
#include "cli/cli.h"
#include "io/remembered_paths.h"

static void print_remembered_paths(void) {
    PathSet paths = remembered_paths_load();
    EACH (path, paths) {
        rt_make_printable(*path);
        puts(*path);
    }
    path_set_free(&paths);
}

static ExitStatus remember_paths(const ArgumentList *paths, Report *report) {
    EACH (path, *paths) {
        if (!remembered_paths_add(*path, report))
            return STATUS_FAILED;
        rt_note(report, "shots and replays may now name %s", *path);
    }
    return STATUS_OK;
}

static ExitStatus forget_paths(const ArgumentList *paths, Report *report) {
    if (!paths->count) {
        rt_fail(report, "--remove needs a path; `retake allow` lists them");
        return STATUS_USAGE;
    }
    EACH (path, *paths) {
        if (!remembered_paths_remove(*path, report))
            return STATUS_FAILED;
        rt_note(report, "forgot %s", *path);
    }
    return STATUS_OK;
}

static ExitStatus run_allow(const Arguments *arguments, Report *report) {
    if (arguments->removes_paths)
        return forget_paths(&arguments->inputs, report);
    if (arguments->inputs.count)
        return remember_paths(&arguments->inputs, report);
    print_remembered_paths();
    return STATUS_OK;
}

const Command allow_command = {
    .name = "allow",
    .usage = "[PATH...]",
    .summary = "Remembers that shots may name these; or lists them",
    .option_groups = OPTIONS_ALLOW,
    .run = run_allow,
};

#include "base/remembered.h"
#include "cli/cli.h"

static void list_remembered(void) {
    Places remembered = rt_remembered();
    EACH (path, remembered) {
        rt_make_printable(*path);
        puts(*path);
    }
    rt_places_free(&remembered);
}

static Status run(const Arguments *arguments, Report *report) {
    if (!arguments->inputs.count && arguments->removes) {
        rt_fail(report, "--remove needs a path; `retake allow` lists them");
        return STATUS_USAGE;
    }
    if (!arguments->inputs.count)
        list_remembered();
    EACH (path, arguments->inputs) {
        if (!(arguments->removes ? rt_forget : rt_remember)(*path, report))
            return STATUS_FAILED;
        rt_note(report, arguments->removes ? "forgot %s" : "shots and replays may now name %s",
                *path);
    }
    return STATUS_DONE;
}

const Command allow_command = {.name = "allow",
                               .usage = "[PATH...]",
                               .summary = "Remembers that shots may name these; or lists them",
                               .options = ALLOWS,
                               .run = run};

// Stands in for play.c in a build without the editor.
#include "cli/cli.h"

static Status refuse(const Arguments *arguments, Report *report) {
    (void)arguments;
    rt_fail(report,
            "this build has no editor; build with -Deditor=enabled, or use `retake export`");
    return STATUS_FAILED;
}

const Command play_command = {"play", "[REPLAY...]", "Opens the editor, which this build lacks",
                              TAKES_REPLAY | TAKES_SHOT | DRAWS | OPENS_WINDOW, .run = refuse};
const Command projector_command = {"projector", "", .run = refuse};

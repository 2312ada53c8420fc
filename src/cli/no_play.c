// Stands in for play.c in a build without the editor.
#include "cli/cli.h"

static ExitStatus refuse(const Arguments *arguments, Report *report) {
    (void)arguments;
    rt_fail(report,
            "this build has no editor; build with -Deditor=enabled, or use `retake export`");
    return STATUS_FAILED;
}

const Command play_command = {"play", "[REPLAY...]", "Opens the editor, which this build lacks",
                              OPTIONS_REPLAY | OPTIONS_SHOT | OPTIONS_DEVICE | OPTIONS_WINDOW,
                              .run = refuse};
const Command preview_worker_command = {"projector", "", .run = refuse};

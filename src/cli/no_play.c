// Replaces play.c in a build without the editor.
#include "cli/cli.h"

static ExitStatus fail_without_editor(const Arguments *arguments, Report *report) {
    (void)arguments;
    rt_fail(report,
            "this build has no editor; build with -Deditor=enabled, or use `retake export`");
    return STATUS_FAILED;
}

const Command play_command = {
    .name = "play",
    .usage = "[REPLAY...]",
    .summary = "Opens the editor, which this build lacks",
    .option_groups = OPTIONS_REPLAY | OPTIONS_SHOT | OPTIONS_DEVICE | OPTIONS_WINDOW,
    .run = fail_without_editor,
};
const Command export_worker_command = {
    .name = "export-worker", .usage = "", .run = fail_without_editor};

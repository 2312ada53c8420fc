// `retake join`: joins the parts that `retake export --part` wrote.
#include "media/join.h"
#include "cli/cli.h"
#include "io/input_files.h"
#include "io/output.h"
#include "media/output_format.h"
#include "os/interrupt.h"

static bool check_paths(const Arguments *arguments, Report *report) {
    if (!arguments->inputs.count)
        return rt_fail(report, "no parts given; usage: retake join PART... -o OUT");
    const Container *container = container_for_path(arguments->output_path);
    if (!container || !container->part_muxer)
        return rt_fail(
            report,
            "%s: the name must end in .mp4, .mov, .mkv, .webm or .mxf; pictures need no joining",
            arguments->output_path);
    EACH (part_path, arguments->inputs)
        input_files_add_to_current(*part_path);
    return output_check_not_input(arguments->output_path, report);
}

static ExitStatus run_join(const Arguments *arguments, Report *report) {
    if (!check_paths(arguments, report))
        return STATUS_USAGE;
    os_interrupt_defer();
    const JoinOptions options = {
        .part_paths = argument_list_items(&arguments->inputs),
        .part_count = arguments->inputs.count,
        .output_path = arguments->output_path,
        .should_stop = os_interrupt_is_pending,
    };
    if (!join_parts(&options, report))
        return STATUS_FAILED;
    rt_note(report, "wrote %s", arguments->output_path);
    return STATUS_OK;
}

const Command join_command = {
    .name = "join",
    .usage = "PART... -o OUT",
    .summary = "Puts the parts of a split export together",
    .option_groups = OPTIONS_JOIN | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED,
    .run = run_join,
};

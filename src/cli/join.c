#include "media/join.h"
#include "cli/cli.h"
#include "io/input_files.h"
#include "io/output.h"
#include "media/output_format.h"

static bool check_names(const Arguments *arguments, Report *report) {
    const Container *container = container_for_path(arguments->output_path);
    if (!arguments->inputs.count)
        return rt_fail(report, "no parts given; usage: retake join PART... -o OUT");
    if (!container || !container->part_muxer)
        return rt_fail(
            report,
            "%s: the name must end in .mp4, .mov, .mkv, .webm or .mxf; pictures need no joining",
            arguments->output_path);
    EACH (input, arguments->inputs)
        input_files_add_to_current(*input);
    return output_check_not_input(arguments->output_path, report);
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    if (!check_names(arguments, report))
        return STATUS_USAGE;
    os_interrupt_defer();
    if (!join_parts(&(JoinOptions){(const char *const *)arguments->inputs.items,
                                   arguments->inputs.count, arguments->output_path,
                                   .should_stop = os_interrupt_is_pending},
                    report))
        return STATUS_FAILED;
    rt_note(report, "wrote %s", arguments->output_path);
    return STATUS_OK;
}

const Command join_command = {"join",
                              "PART... -o OUT",
                              "Puts the parts of a split export together",
                              OPTIONS_JOIN | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED,
                              NULL,
                              run};

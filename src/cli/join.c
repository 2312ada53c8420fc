#include "media/join.h"
#include "base/inputs.h"
#include "base/output.h"
#include "cli/cli.h"
#include "media/format.h"

static bool check_names(const Arguments *arguments, Report *report) {
    const Container *container = container_for(arguments->output);
    if (!arguments->inputs.count)
        return rt_fail(report, "no parts given; usage: retake join PART... -o OUT");
    if (!container || !container->part_muxer)
        return rt_fail(
            report,
            "%s: the name must end in .mp4, .mov, .mkv, .webm or .mxf; pictures need no joining",
            arguments->output);
    EACH (input, arguments->inputs)
        rt_inputs_add(*input);
    return rt_check_not_input(arguments->output, report);
}

static Status run(const Arguments *arguments, Report *report) {
    if (!check_names(arguments, report))
        return STATUS_USAGE;
    interrupt_catch();
    if (!join_parts(&(Joining){(const char *const *)arguments->inputs.items,
                               arguments->inputs.count, arguments->output,
                               .should_stop = interrupt_wanted},
                    report))
        return STATUS_FAILED;
    rt_note(report, "wrote %s", arguments->output);
    return STATUS_DONE;
}

const Command join_command = {"join",
                              "PART... -o OUT",
                              "Puts the parts of a split export together",
                              TAKES_PARTS | TAKES_OUTPUT | NEEDS_OUTPUT,
                              NULL,
                              run};

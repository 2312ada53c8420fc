#include <string.h>

#include "base/choice.h"
#include "base/file.h"
#include "base/output.h"
#include "cli/project.h"
#include "review/page.h"

typedef enum { FORMAT_TEXT, FORMAT_PAGE, FORMAT_JSON, FORMAT_CSV } ReportFormat;

typedef struct {
    ReportFormat format;
    Table table;
    Limits limits;
} Wishes;

static bool read_wishes(Wishes *wishes, const Arguments *arguments, Report *report) {
    const char *path = arguments->output;
    int table = arguments->table ? rt_choice_place(TABLE_NAMES, arguments->table) : TABLE_USUAL;
    *wishes = (Wishes){!path                             ? FORMAT_TEXT
                       : rt_has_extension(path, ".json") ? FORMAT_JSON
                       : rt_has_extension(path, ".csv")  ? FORMAT_CSV
                                                         : FORMAT_PAGE,
                       (Table)table};
    if (table < 0)
        return rt_fail(report, "--table: expected summary, findings or ticks, not \"%s\"",
                       arguments->table);
    if (!path && !arguments->table && !arguments->limits.count)
        return rt_fail(report, "nothing is asked for; give -o with a .html, .json or .csv file, or "
                               "--limit, or --table summary");
    if (wishes->format == FORMAT_PAGE && !rt_has_extension(path, ".html") &&
        !rt_has_extension(path, ".htm"))
        return rt_fail(report, "%s: the name must end in .html, .json or .csv", path);
    if (wishes->format == FORMAT_PAGE && arguments->table)
        return rt_fail(report, "--table is not for a page, which has them all");
    if (!path && table == TABLE_TICKS)
        return rt_fail(report, "--table ticks needs -o, with a .csv or .json file");
    EACH (limit, arguments->limits) {
        if (!limits_add(&wishes->limits, *limit, arguments->versus.count, report))
            return rt_fail_in(report, "--limit");
    }
    return true;
}

static Status measure(struct Side *side, const Shoot *timed_by, bool has_camera, Report *report) {
    Tracer tracer;
    Status status = tracer_start(&tracer, side->shoot, timed_by, has_camera, report) ? STATUS_DONE
                                                                                     : STATUS_USAGE;
    while (status == STATUS_DONE && tracer_step(&tracer))
        continue;
    if (status == STATUS_DONE)
        side->review = review_finish(&tracer);
    if (status == STATUS_DONE && review_caveat(&side->review))
        rt_note(report, "%s", review_caveat(&side->review));
    tracer_free(&tracer);
    return status;
}

static bool write_file(const Comparison *comparison, const Wishes *wishes,
                       const Arguments *arguments, Report *report) {
    Filmstrips strips = {0};
    Output output = {0};
    InputFiles *inputs = rt_inputs_use(NULL); // looking at the old file does not make it one
    const bool replaces_shot = shot_recognise(arguments->output);
    rt_inputs_use(inputs);
    interrupt_catch();
    bool written = (wishes->format != FORMAT_PAGE ||
                    filmstrips_draw(&strips, comparison,
                                    (Darkroom){arguments->device, interrupt_wanted}, report)) &&
                   rt_output_open(&output, arguments->output, report);
    output.keeps_backup = replaces_shot;
    if (written && wishes->format == FORMAT_PAGE)
        review_write_page(output.stream, comparison, &wishes->limits, &strips);
    else if (written && wishes->format == FORMAT_JSON)
        review_write_json(output.stream, comparison, &wishes->limits, wishes->table);
    else if (written)
        review_write_csv(output.stream, comparison, wishes->table);
    filmstrips_free(&strips);
    return rt_output_close(
        &output, written && (!interrupt_wanted(NULL) || rt_fail(report, "interrupted")), report);
}

static Status hold_to_limits(const Comparison *comparison, const Limits *limits, Report *report) {
    char *broken = NULL;
    EACH (limit, *limits) {
        if (limit_holds(limit, comparison))
            continue;
        char *verdict = limit_verdict(limit, comparison),
             *more = broken ? rt_format("%s; %s", broken, verdict) : rt_copy_text(verdict);
        free(verdict);
        free(broken);
        broken = more;
    }
    Status status = !broken || rt_fail(report, "a limit is broken: %s", broken)
                        ? STATUS_DONE
                        : STATUS_CHECK_FAILED;
    free(broken);
    return status;
}

static Status review(const Project *project, const Wishes *wishes, const Arguments *arguments,
                     Report *report) {
    const Filming *films = project->films;
    Comparison comparison = {
        rt_base_name(films->shot->path ? films->shot->path
                                       : films->shoot.timeline.clips.items->reel->paths.items[0]),
        project->film_count};
    Status status = STATUS_DONE;
    for (size_t i = 0; status == STATUS_DONE && i < comparison.count; i++) {
        comparison.sides[i] = (struct Side){films[i].label, &films[i].shoot};
        status = measure(&comparison.sides[i], &films->shoot, !films[i].has_stand_in, report);
    }
    if (status == STATUS_DONE && arguments->output &&
        !write_file(&comparison, wishes, arguments, report))
        status = STATUS_FAILED;
    bool is_asked_for = !arguments->output && arguments->table;
    if (status == STATUS_DONE && (is_asked_for || !arguments->quiet))
        review_write_text(stdout, &comparison, &wishes->limits,
                          is_asked_for ? wishes->table : TABLE_USUAL);
    fflush(stdout);
    if (status == STATUS_DONE)
        status = hold_to_limits(&comparison, &wishes->limits, report);
    for (size_t i = 0; i < comparison.count; i++)
        review_free(&comparison.sides[i].review);
    return status;
}

static Status run(const Arguments *arguments, Report *report) {
    Wishes wishes;
    Project project = {.measures = true};
    Status status = read_wishes(&wishes, arguments, report)
                        ? project_prepare_job(&project, arguments, report)
                        : STATUS_USAGE;
    if (status == STATUS_DONE)
        status = review(&project, &wishes, arguments, report);
    project_close(&project);
    free(wishes.limits.items);
    return status;
}

const Command review_command = {"review",
                                "REPLAY... -o OUT",
                                "Measures the camera's feel (.html, .json, .csv)",
                                TAKES_REPLAY | TAKES_OUTPUT | TAKES_SHOT | TAKES_VERSUS | REVIEWS |
                                    DRAWS,
                                NULL,
                                run};

#include <string.h>

#include "base/word_list.h"
#include "cli/context.h"
#include "io/output.h"
#include "io/read.h"
#include "review/page.h"

typedef enum { FORMAT_TEXT, FORMAT_PAGE, FORMAT_JSON, FORMAT_CSV } ReportFormat;

typedef struct {
    ReportFormat format;
    ReviewTable table;
    Limits limits;
} Wishes;

static bool read_wishes(Wishes *wishes, const Arguments *arguments, Report *report) {
    const char *path = arguments->output_path;
    int table = arguments->table_name ? rt_word_list_find(REVIEW_TABLE_NAMES, arguments->table_name)
                                      : REVIEW_TABLE_DEFAULT;
    *wishes = (Wishes){!path                                  ? FORMAT_TEXT
                       : os_path_has_extension(path, ".json") ? FORMAT_JSON
                       : os_path_has_extension(path, ".csv")  ? FORMAT_CSV
                                                              : FORMAT_PAGE,
                       (ReviewTable)table};
    if (table < 0)
        return rt_fail(report, "--table: expected summary, findings or ticks, not \"%s\"",
                       arguments->table_name);
    if (!path && !arguments->table_name && !arguments->limits.count)
        return rt_fail(report, "nothing is asked for; give -o with a .html, .json or .csv file, or "
                               "--limit, or --table summary");
    if (wishes->format == FORMAT_PAGE && !os_path_has_extension(path, ".html") &&
        !os_path_has_extension(path, ".htm"))
        return rt_fail(report, "%s: the name must end in .html, .json or .csv", path);
    if (wishes->format == FORMAT_PAGE && arguments->table_name)
        return rt_fail(report, "--table is not for a page, which has them all");
    if (!path && table == REVIEW_TABLE_TICKS)
        return rt_fail(report, "--table ticks needs -o, with a .csv or .json file");
    EACH (limit, arguments->limits) {
        if (!limits_add(&wishes->limits, *limit, arguments->versus_changes.count, report))
            return rt_fail_in(report, "--limit");
    }
    return true;
}

static ExitStatus measure(struct ComparisonSide *side, const PreparedShot *timed_by,
                          bool has_camera, Report *report) {
    TraceBuilder tracer;
    ExitStatus status = trace_builder_init(&tracer, side->shot, timed_by, has_camera, report)
                            ? STATUS_OK
                            : STATUS_USAGE;
    while (status == STATUS_OK && trace_builder_step(&tracer))
        continue;
    if (status == STATUS_OK)
        side->review = review_from_tracer(&tracer);
    if (status == STATUS_OK && review_caveat(&side->review))
        rt_note(report, "%s", review_caveat(&side->review));
    trace_builder_free(&tracer);
    return status;
}

static bool write_file(const Comparison *comparison, const Wishes *wishes,
                       const Arguments *arguments, Report *report) {
    Filmstrips strips = {0};
    OutputFile output = {0};
    InputFiles *inputs =
        input_files_set_current(NULL); // looking at the old file does not make it one
    const bool replaces_shot = shot_recognise(arguments->output_path);
    input_files_set_current(inputs);
    os_interrupt_defer();
    bool written =
        (wishes->format != FORMAT_PAGE ||
         filmstrips_draw(&strips, comparison,
                         (FilmstripOptions){arguments->device, os_interrupt_is_pending}, report)) &&
        output_open(&output, arguments->output_path, report);
    output.keeps_backup = replaces_shot;
    if (written && wishes->format == FORMAT_PAGE)
        review_write_page(output.stream, comparison, &wishes->limits, &strips);
    else if (written && wishes->format == FORMAT_JSON)
        review_write_json(output.stream, comparison, &wishes->limits, wishes->table);
    else if (written)
        review_write_csv(output.stream, comparison, wishes->table);
    filmstrips_free(&strips);
    return output_close(
        &output, written && (!os_interrupt_is_pending(NULL) || rt_fail(report, "interrupted")),
        report);
}

static ExitStatus hold_to_limits(const Comparison *comparison, const Limits *limits,
                                 Report *report) {
    char *broken = NULL;
    EACH (limit, *limits) {
        if (limit_holds(limit, comparison))
            continue;
        char *verdict = limit_describe_result(limit, comparison),
             *more = broken ? rt_format("%s; %s", broken, verdict) : rt_copy_text(verdict);
        free(verdict);
        free(broken);
        broken = more;
    }
    ExitStatus status = !broken || rt_fail(report, "a limit is broken: %s", broken)
                            ? STATUS_OK
                            : STATUS_CHECK_FAILED;
    free(broken);
    return status;
}

static ExitStatus review(const CommandContext *project, const Wishes *wishes,
                         const Arguments *arguments, Report *report) {
    const PreparedFilm *films = project->films;
    Comparison comparison = {
        os_path_base_name(films->shot->path
                              ? films->shot->path
                              : films->prepared_shot.timeline.clips.items->replay->paths.items[0]),
        project->film_count};
    ExitStatus status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < comparison.side_count; i++) {
        comparison.sides[i] = (struct ComparisonSide){films[i].label, &films[i].prepared_shot};
        status = measure(&comparison.sides[i], &films->prepared_shot, !films[i].has_fallback_camera,
                         report);
    }
    if (status == STATUS_OK && arguments->output_path &&
        !write_file(&comparison, wishes, arguments, report))
        status = STATUS_FAILED;
    bool is_asked_for = !arguments->output_path && arguments->table_name;
    if (status == STATUS_OK && (is_asked_for || !arguments->is_quiet))
        review_write_text(stdout, &comparison, &wishes->limits,
                          is_asked_for ? wishes->table : REVIEW_TABLE_DEFAULT);
    fflush(stdout);
    if (status == STATUS_OK)
        status = hold_to_limits(&comparison, &wishes->limits, report);
    for (size_t i = 0; i < comparison.side_count; i++)
        review_free(&comparison.sides[i].review);
    return status;
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    Wishes wishes;
    CommandContext project = {.is_measuring = true};
    ExitStatus status = read_wishes(&wishes, arguments, report)
                            ? context_prepare_job(&project, arguments, report)
                            : STATUS_USAGE;
    if (status == STATUS_OK)
        status = review(&project, &wishes, arguments, report);
    context_free(&project);
    free(wishes.limits.items);
    return status;
}

const Command review_command = {"review",
                                "REPLAY... -o OUT",
                                "Measures the camera's feel (.html, .json, .csv)",
                                OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_SHOT | OPTIONS_VERSUS |
                                    OPTIONS_REVIEW | OPTIONS_DEVICE,
                                NULL,
                                run};

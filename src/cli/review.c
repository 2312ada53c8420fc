// `retake review`: measures the camera of one or two films, writes the results, and checks limits.
#include <string.h>

#include "base/choices.h"
#include "base/text.h"
#include "cli/context.h"
#include "io/input_files.h"
#include "io/output.h"
#include "os/interrupt.h"
#include "os/path.h"
#include "review/page.h"

typedef enum {
    REVIEW_FILE_NONE,
    REVIEW_FILE_PAGE,
    REVIEW_FILE_JSON,
    REVIEW_FILE_CSV,
} ReviewFileFormat;

// What the command line asks of a review.
typedef struct {
    ReviewFileFormat file_format;
    ReviewTable table;
    Limits limits;
} ReviewRequest;

static bool choose_file_format(const char *path, ReviewFileFormat *format, Report *report) {
    if (!path)
        *format = REVIEW_FILE_NONE;
    else if (os_path_has_extension(path, ".json"))
        *format = REVIEW_FILE_JSON;
    else if (os_path_has_extension(path, ".csv"))
        *format = REVIEW_FILE_CSV;
    else if (os_path_has_extension(path, ".html") || os_path_has_extension(path, ".htm"))
        *format = REVIEW_FILE_PAGE;
    else
        return rt_fail(report, "%s: the name must end in .html, .json or .csv", path);
    return true;
}

static bool choose_table(const char *name, ReviewTable *table, Report *report) {
    static const char *const names[] = {[REVIEW_TABLE_SUMMARY] = "summary",
                                        [REVIEW_TABLE_FINDINGS] = "findings",
                                        [REVIEW_TABLE_TICKS] = "ticks",
                                        NULL};
    const int choice = name ? rt_choices_find(names, name) : REVIEW_TABLE_DEFAULT;
    if (choice == NO_CHOICE)
        return rt_fail(report, "--table: expected summary, findings or ticks, not \"%s\"", name);
    *table = (ReviewTable)choice;
    return true;
}

static bool read_limits(const Arguments *arguments, Limits *limits, Report *report) {
    const bool has_versus = arguments->versus_changes.count > 0;
    EACH (text, arguments->limits) {
        if (!limits_add(limits, *text, has_versus, report)) {
            free(limits->items);
            return rt_fail_in(report, "--limit");
        }
    }
    return true;
}

// The caller frees the items of the request's limits.
static bool read_request(ReviewRequest *request, const Arguments *arguments, Report *report) {
    *request = (ReviewRequest){0};
    if (!choose_table(arguments->table_name, &request->table, report))
        return false;
    if (!arguments->output_path && !arguments->table_name && !arguments->limits.count)
        return rt_fail(report, "nothing is asked for; give -o with a .html, .json or .csv file, or "
                               "--limit, or --table summary");
    if (!choose_file_format(arguments->output_path, &request->file_format, report))
        return false;
    if (request->file_format == REVIEW_FILE_PAGE && arguments->table_name)
        return rt_fail(report, "--table is not for a page, which has them all");
    if (request->file_format == REVIEW_FILE_NONE && request->table == REVIEW_TABLE_TICKS)
        return rt_fail(report, "--table ticks needs -o, with a .csv or .json file");
    return read_limits(arguments, &request->limits, report);
}

// Measures `film` at the ticks (the sampled instants) of `timing_shot`, so that both sides of a
// comparison are measured at the same times.
static bool measure_film(ComparisonSide *side, const PreparedFilm *film,
                         const PreparedShot *timing_shot, Report *report) {
    TraceBuilder builder;
    if (!trace_builder_init(&builder, &film->prepared_shot, timing_shot, !film->has_fallback_camera,
                            report))
        return false;
    while (trace_builder_step(&builder))
        continue;
    *side = (ComparisonSide){
        .label = film->label,
        .shot = &film->prepared_shot,
        .review = review_adopt_trace(trace_builder_finish(&builder)),
    };
    trace_builder_free(&builder);
    const char *caveat = review_caveat(&side->review);
    if (caveat)
        rt_note(report, "%s", caveat);
    return true;
}

// Looking at the file that the output will replace must not make that file an input.
static bool is_shot_file(const char *path) {
    input_files_pause();
    const bool is_shot = shot_recognise(path);
    input_files_resume();
    return is_shot;
}

static void write_content(FILE *stream, const Comparison *comparison, const ReviewRequest *request,
                          const Filmstrips *filmstrips) {
    if (request->file_format == REVIEW_FILE_PAGE)
        review_write_page(stream, comparison, &request->limits, filmstrips);
    else if (request->file_format == REVIEW_FILE_JSON)
        review_write_json(stream, comparison, &request->limits, request->table);
    else
        review_write_csv(stream, comparison, request->table);
}

static bool write_file(const Comparison *comparison, const ReviewRequest *request,
                       const Arguments *arguments, Report *report) {
    const bool replaces_shot = is_shot_file(arguments->output_path);
    os_interrupt_defer();
    const FilmstripOptions options = {.device = arguments->device,
                                      .should_stop = os_interrupt_is_pending};
    Filmstrips filmstrips = {0};
    if (request->file_format == REVIEW_FILE_PAGE &&
        !filmstrips_draw(&filmstrips, comparison, options, report))
        return false;
    OutputFile file;
    bool ok = output_open(&file, arguments->output_path, report);
    if (ok) {
        file.keeps_backup = replaces_shot; // a .json output may be a shot file named by mistake
        write_content(file.stream, comparison, request, &filmstrips);
        if (os_interrupt_is_pending(NULL))
            ok = rt_fail(report, "interrupted");
        ok = output_close(&file, ok, report);
    }
    filmstrips_free(&filmstrips);
    return ok;
}

// A table that was asked for with no output file is the command's result, so --quiet keeps it.
static void print_results(const Comparison *comparison, const ReviewRequest *request,
                          const Arguments *arguments) {
    if (request->file_format == REVIEW_FILE_NONE && request->table != REVIEW_TABLE_DEFAULT)
        review_write_text(stdout, comparison, &request->limits, request->table);
    else if (!arguments->is_quiet)
        review_write_text(stdout, comparison, &request->limits, REVIEW_TABLE_DEFAULT);
    fflush(stdout); // so that an error about a broken limit comes after the results
}

// A failure names every limit that is broken.
static bool check_limits(const Limits *limits, const Comparison *comparison, Report *report) {
    GString *broken_limits = g_string_new("");
    EACH (limit, *limits) {
        if (limit_holds(limit, comparison))
            continue;
        char *description = limit_describe_result(limit, comparison);
        g_string_append_printf(broken_limits, "%s%s", broken_limits->len ? "; " : "", description);
        free(description);
    }
    const bool all_hold = broken_limits->len == 0;
    if (!all_hold)
        rt_fail(report, "a limit is broken: %s", broken_limits->str);
    g_string_free(broken_limits, true);
    return all_hold;
}

static ExitStatus measure_and_write(Comparison *comparison, const CommandContext *context,
                                    const ReviewRequest *request, const Arguments *arguments,
                                    Report *report) {
    for (size_t i = 0; i < comparison->side_count; i++) {
        if (!measure_film(&comparison->sides[i], &context->films[i],
                          &context->films[0].prepared_shot, report))
            return STATUS_USAGE;
    }
    if (request->file_format != REVIEW_FILE_NONE &&
        !write_file(comparison, request, arguments, report))
        return STATUS_FAILED;
    print_results(comparison, request, arguments);
    return check_limits(&request->limits, comparison, report) ? STATUS_OK : STATUS_CHECK_FAILED;
}

// The name of the shot file, or else of the first replay.
static const char *title_of(const PreparedFilm *film) {
    if (film->shot->path)
        return os_path_base_name(film->shot->path);
    const Replay *replay = film->prepared_shot.timeline.clips.items[0].replay;
    return os_path_base_name(replay->paths.items[0]);
}

static ExitStatus review_films(const ReviewRequest *request, const Arguments *arguments,
                               Report *report) {
    CommandContext context;
    ExitStatus status = context_prepare_job(&context, FILM_FOR_REVIEW, arguments, report);
    if (status != STATUS_OK)
        return status;
    Comparison comparison = {.title = title_of(&context.films[0]),
                             .side_count = context.film_count};
    status = measure_and_write(&comparison, &context, request, arguments, report);
    for (size_t i = 0; i < comparison.side_count; i++)
        review_free(&comparison.sides[i].review);
    context_free(&context);
    return status;
}

static ExitStatus run_review(const Arguments *arguments, Report *report) {
    ReviewRequest request;
    if (!read_request(&request, arguments, report))
        return STATUS_USAGE;
    const ExitStatus status = review_films(&request, arguments, report);
    free(request.limits.items);
    return status;
}

const Command review_command = {
    .name = "review",
    .usage = "REPLAY... -o OUT",
    .summary = "Measures the camera's feel (.html, .json, .csv)",
    .option_groups = OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_SHOT | OPTIONS_VERSUS |
                     OPTIONS_REVIEW | OPTIONS_DEVICE,
    .needs_no_level = true,
    .run = run_review,
};

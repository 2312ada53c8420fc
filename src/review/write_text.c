// Writes a report as text, for a terminal or a CI job's log.
#include "measure/readout.h"
#include "review/writers.h"

enum { DEFAULT_LISTED_FINDINGS = 5 };

// Text that may have come from a file goes through this, so that it cannot control the terminal.
static void write_printable(FILE *stream, const char *text) {
    char *printable = rt_copy_text(text);
    rt_make_printable(printable);
    fputs(printable, stream);
    free(printable);
}

static void write_side_label(FILE *stream, const Comparison *comparison, size_t side) {
    if (comparison->side_count > 1)
        fputs(side > 0 ? "B, " : "A, ", stream);
    write_printable(stream, comparison->sides[side].label);
}

// This continues the line that holds the side's label.
static void write_findings(FILE *stream, const Review *review, size_t max_listed) {
    const Findings *findings = &review->findings;
    if (findings->count > 0 || review->trace.features & HAS_CAMERA)
        fprintf(stream, ": %zu finding%s", findings->count, findings->count == 1 ? "" : "s");
    fputc('\n', stream);
    for (size_t i = 0; i < findings->count && i < max_listed; i++) {
        const Finding *finding = &findings->items[i];
        char time[READOUT_TEXT_SIZE];
        readout_format_time(review->trace.ticks.items[finding->key_tick].world_time, time);
        fprintf(stream, "  %9s  ", time);
        write_printable(stream, finding->text);
        fputc('\n', stream);
    }
    if (findings->count > max_listed)
        fprintf(stream, "  and %zu more, which `--table findings` lists\n",
                findings->count - max_listed);
}

// How many of the figures before `end` are unavailable for this reason. Reasons are static text, so
// their addresses are compared.
static size_t count_with_reason(const Summary *figures, size_t end, const char *reason) {
    size_t count = 0;
    for (size_t i = 0; i < end; i++) {
        if (figures->items[i].unavailable_reason == reason)
            count++;
    }
    return count;
}

// Writes a line for each reason that figures are unavailable.
static void write_unavailable_figures(FILE *stream, const Summary *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        const SummaryFigure *figure = &figures->items[i];
        const char *reason = figure->unavailable_reason;
        if (!reason || count_with_reason(figures, i, reason) > 0)
            continue;
        const size_t other_count = count_with_reason(figures, figures->count, reason) - 1;
        fprintf(stream, "  unavailable: %s", figure->name);
        if (other_count > 0)
            fprintf(stream, " and %zu more", other_count);
        fprintf(stream, ", as %s\n", reason);
    }
}

static void write_summary_row(FILE *stream, const Comparison *comparison, size_t index) {
    const SummaryFigure *first_figure = &comparison->sides[0].review.summary.items[index];
    const char *first_reason = NULL;
    fprintf(stream, "%-30s", first_figure->name);
    for (size_t side = 0; side < comparison->side_count; side++) {
        const SummaryFigure *figure = &comparison->sides[side].review.summary.items[index];
        if (!first_reason)
            first_reason = figure->unavailable_reason;
        if (figure->unavailable_reason)
            fprintf(stream, " %12s", "unavailable");
        else
            fprintf(stream, " %12.*g", FIGURE_DIGITS, figure->value);
    }
    const char *note = first_reason ? first_reason : first_figure->unit;
    fprintf(stream, "%s%s\n", *note ? "  " : "", note);
}

static void write_summary(FILE *stream, const Comparison *comparison) {
    for (size_t side = 0; side < comparison->side_count; side++) {
        write_side_label(stream, comparison, side);
        fputc('\n', stream);
    }
    for (size_t i = 0; i < comparison->sides[0].review.summary.count; i++)
        write_summary_row(stream, comparison, i);
}

void review_write_text(FILE *stream, const Comparison *comparison, const Limits *limits,
                       ReviewTable table) {
    if (table == REVIEW_TABLE_SUMMARY) {
        write_summary(stream, comparison);
    } else {
        const size_t max_listed =
            table == REVIEW_TABLE_FINDINGS ? SIZE_MAX : DEFAULT_LISTED_FINDINGS;
        for (size_t side = 0; side < comparison->side_count; side++) {
            const Review *review = &comparison->sides[side].review;
            write_side_label(stream, comparison, side);
            write_findings(stream, review, max_listed);
            // A limit's own result says so if its figure is unavailable.
            if (limits->count == 0)
                write_unavailable_figures(stream, &review->summary);
        }
    }
    EACH (limit, *limits) {
        char *result = limit_describe_result(limit, comparison);
        fprintf(stream, "%s: %s\n", limit_holds(limit, comparison) ? "holds" : "BROKEN", result);
        free(result);
    }
}

// For a terminal, or a CI job's log.
#include <string.h>

#include "measure/readout.h"
#include "review/writers.h"

enum { WORST = 5 };

static void write_name(FILE *stream, const char *text) {
    char *printable = rt_copy_text(text);
    rt_make_printable(printable);
    fputs(printable, stream);
    free(printable);
}

static void write_label(FILE *stream, const Comparison *comparison, size_t side) {
    if (comparison->side_count > 1)
        fputs(side ? "B, " : "A, ", stream);
    write_name(stream, comparison->sides[side].label);
}

static void write_findings(FILE *stream, const Review *review, size_t most) {
    const Findings *findings = &review->findings;
    if (findings->count || review->trace.features & HAS_CAMERA)
        fprintf(stream, ": %zu finding%s", findings->count, findings->count == 1 ? "" : "s");
    fputc('\n', stream);
    for (size_t i = 0; i < findings->count && i < most; i++) {
        char time[READOUT_TEXT_SIZE];
        readout_format_time(review->trace.ticks.items[findings->items[i].key_tick].world_time,
                            time);
        fprintf(stream, "  %9s  ", time);
        write_name(stream, findings->items[i].text);
        fputc('\n', stream);
    }
    if (findings->count > most)
        fprintf(stream, "  and %zu more, which `--table findings` lists\n", findings->count - most);
}

static void write_lacks(FILE *stream, const Summary *figures) {
    EACH (figure, *figures) {
        size_t count = 0;
        bool is_first = figure->unavailable_reason;
        EACH (other, *figures) {
            count += other->unavailable_reason == figure->unavailable_reason;
            is_first &= other >= figure || other->unavailable_reason != figure->unavailable_reason;
        }
        if (is_first && count > 1)
            fprintf(stream, "  unavailable: %s and %zu more, as %s\n", figure->name, count - 1,
                    figure->unavailable_reason);
        else if (is_first)
            fprintf(stream, "  unavailable: %s, as %s\n", figure->name, figure->unavailable_reason);
    }
}

static void write_summary(FILE *stream, const Comparison *comparison) {
    for (size_t side = 0; side < comparison->side_count; side++) {
        write_label(stream, comparison, side);
        fputc('\n', stream);
    }
    const Summary *first = &comparison->sides[0].review.summary;
    for (size_t i = 0; i < first->count; i++) {
        const char *reason = NULL;
        fprintf(stream, "%-30s", first->items[i].name);
        for (size_t side = 0; side < comparison->side_count; side++) {
            const SummaryFigure *figure = &comparison->sides[side].review.summary.items[i];
            reason = reason ? reason : figure->unavailable_reason;
            if (figure->unavailable_reason)
                fprintf(stream, " %12s", "unavailable");
            else
                fprintf(stream, " %12.6g", figure->value);
        }
        const char *last = reason ? reason : first->items[i].unit;
        fprintf(stream, "%s%s\n", *last ? "  " : "", last);
    }
}

void review_write_text(FILE *stream, const Comparison *comparison, const Limits *limits,
                       ReviewTable table) {
    if (table == REVIEW_TABLE_SUMMARY)
        write_summary(stream, comparison);
    for (size_t side = 0; table != REVIEW_TABLE_SUMMARY && side < comparison->side_count; side++) {
        const Review *review = &comparison->sides[side].review;
        write_label(stream, comparison, side);
        write_findings(stream, review, table == REVIEW_TABLE_FINDINGS ? SIZE_MAX : WORST);
        if (!limits->count) // whose verdicts say what they lack
            write_lacks(stream, &review->summary);
    }
    EACH (limit, *limits) {
        char *verdict = limit_describe_result(limit, comparison);
        fprintf(stream, "%s: %s\n", limit_holds(limit, comparison) ? "holds" : "BROKEN", verdict);
        free(verdict);
    }
}

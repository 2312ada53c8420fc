// For a terminal, or a CI job's log.
#include <string.h>

#include "measure/readings.h"
#include "review/writers.h"

enum { WORST = 5 };

static void write_name(FILE *stream, const char *text) {
    char *printable = rt_copy_text(text);
    rt_make_printable(printable);
    fputs(printable, stream);
    free(printable);
}

static void write_label(FILE *stream, const Comparison *comparison, size_t side) {
    if (comparison->count > 1)
        fputs(side ? "B, " : "A, ", stream);
    write_name(stream, comparison->sides[side].label);
}

static void write_findings(FILE *stream, const Review *review, size_t most) {
    const Findings *findings = &review->findings;
    if (findings->count || review->trace.has & HAS_CAMERA)
        fprintf(stream, ": %zu finding%s", findings->count, findings->count == 1 ? "" : "s");
    fputc('\n', stream);
    for (size_t i = 0; i < findings->count && i < most; i++) {
        char time[READING_SIZE];
        reading_of_time(review->trace.ticks.items[findings->items[i].tick].world_time, time);
        fprintf(stream, "  %9s  ", time);
        write_name(stream, findings->items[i].text);
        fputc('\n', stream);
    }
    if (findings->count > most)
        fprintf(stream, "  and %zu more, which `--table findings` lists\n", findings->count - most);
}

static void write_lacks(FILE *stream, const Figures *figures) {
    EACH (figure, *figures) {
        size_t count = 0;
        bool is_first = figure->reason;
        EACH (other, *figures) {
            count += other->reason == figure->reason;
            is_first &= other >= figure || other->reason != figure->reason;
        }
        if (is_first && count > 1)
            fprintf(stream, "  unavailable: %s and %zu more, as %s\n", figure->name, count - 1,
                    figure->reason);
        else if (is_first)
            fprintf(stream, "  unavailable: %s, as %s\n", figure->name, figure->reason);
    }
}

static void write_summary(FILE *stream, const Comparison *comparison) {
    for (size_t side = 0; side < comparison->count; side++) {
        write_label(stream, comparison, side);
        fputc('\n', stream);
    }
    const Figures *first = &comparison->sides[0].review.figures;
    for (size_t i = 0; i < first->count; i++) {
        const char *reason = NULL;
        fprintf(stream, "%-30s", first->items[i].name);
        for (size_t side = 0; side < comparison->count; side++) {
            const Statistic *figure = &comparison->sides[side].review.figures.items[i];
            reason = reason ? reason : figure->reason;
            if (figure->reason)
                fprintf(stream, " %12s", "unavailable");
            else
                fprintf(stream, " %12.6g", figure->value);
        }
        const char *last = reason ? reason : first->items[i].unit;
        fprintf(stream, "%s%s\n", *last ? "  " : "", last);
    }
}

void review_write_text(FILE *stream, const Comparison *comparison, const Limits *limits,
                       Table table) {
    if (table == TABLE_SUMMARY)
        write_summary(stream, comparison);
    for (size_t side = 0; table != TABLE_SUMMARY && side < comparison->count; side++) {
        const Review *review = &comparison->sides[side].review;
        write_label(stream, comparison, side);
        write_findings(stream, review, table == TABLE_FINDINGS ? SIZE_MAX : WORST);
        if (!limits->count) // whose verdicts say what they lack
            write_lacks(stream, &review->figures);
    }
    EACH (limit, *limits) {
        char *verdict = limit_verdict(limit, comparison);
        fprintf(stream, "%s: %s\n", limit_holds(limit, comparison) ? "holds" : "BROKEN", verdict);
        free(verdict);
    }
}

#include <ctype.h>
#include <string.h>

#include "review/writers.h"

// A spreadsheet runs what begins with = + - or @, and makes a number or a date of what begins with
// a digit. An apostrophe stops both. Where commas are decimal, a semicolon starts a cell too.
static bool needs_apostrophe(const char *text, bool is_start) {
    unsigned char first = (unsigned char)*text;
    bool is_wide_sign = first == 0xef; // of the full-width forms
    return is_wide_sign ||
           (is_start ? first < 0x80 && !isalpha(first)
                     : strchr("=+-@\"", text[strspn(text, " ")]) && text[strspn(text, " ")]);
}

static void write_text(FILE *stream, const char *text) {
    fputc(',', stream);
    if (!text || !*text)
        return;
    bool is_quoted = strpbrk(text, ",;\"");
    fputs(is_quoted ? "\"" : "", stream);
    for (const char *letter = text; *letter; letter++) {
        if ((letter == text || letter[-1] == ';') && needs_apostrophe(letter, letter == text))
            fputc('\'', stream);
        if (*letter == '"')
            fputc('"', stream);
        fputc(iscntrl((unsigned char)*letter) ? '?' : *letter, stream);
    }
    fputs(is_quoted ? "\"" : "", stream);
}

static void write_cell(FILE *stream, double value) {
    fputc(',', stream);
    review_write_number(stream, value, "");
}

static void write_ticks(FILE *stream, const Comparison *comparison) {
    fputs("tick,film_time,world_time", stream);
    for (size_t side = 0; side < comparison->side_count; side++) {
        const char *prefix = side ? VERSUS_PREFIX : "";
        fprintf(stream, ",%scut,%ssubject,%starget", prefix, prefix, prefix);
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            fprintf(stream, ",%s%s", prefix, channel_table[channel].name);
    }
    fputc('\n', stream);
    const Trace *first = &comparison->sides[0].review.trace;
    for (size_t i = 0; i < first->ticks.count; i++) {
        fprintf(stream, "%zu,%.6f,%.6f", i, first->ticks.items[i].film_time,
                first->ticks.items[i].world_time);
        for (size_t side = 0; side < comparison->side_count; side++) {
            const Tick *tick = &comparison->sides[side].review.trace.ticks.items[i];
            write_cell(stream, comparison->sides[side].review.trace.features & HAS_CAMERA
                                   ? (double)(i && tick->is_cut)
                                   : NAN);
            write_text(stream, tick->subject_name);
            write_text(stream, tick->target_name);
            for (int channel = 0; channel < CHANNEL_COUNT; channel++)
                write_cell(stream, tick->values[channel]);
        }
        fputc('\n', stream);
    }
}

static void write_summary(FILE *stream, const Comparison *comparison) {
    fputs(comparison->side_count > 1 ? "figure,unit,value,unavailable," VERSUS_PREFIX
                                       "value," VERSUS_PREFIX "unavailable\n"
                                     : "figure,unit,value,unavailable\n",
          stream);
    const Summary *first = &comparison->sides[0].review.summary;
    for (size_t i = 0; i < first->count; i++) {
        fputs(first->items[i].name, stream);
        write_text(stream, first->items[i].unit);
        for (size_t side = 0; side < comparison->side_count; side++) {
            const SummaryFigure *figure = &comparison->sides[side].review.summary.items[i];
            write_cell(stream, figure->value);
            write_text(stream, figure->unavailable_reason);
        }
        fputc('\n', stream);
    }
}

static void write_findings(FILE *stream, const Comparison *comparison) {
    fputs("film,rank,kind,tick,film_time,world_time,seconds,size,unit,severity,entity,text\n",
          stream);
    for (size_t side = 0; side < comparison->side_count; side++) {
        const Review *review = &comparison->sides[side].review;
        EACH (finding, review->findings) {
            const Tick *tick = &review->trace.ticks.items[finding->key_tick];
            fprintf(stream, "%c,%td,%s,%zu,%.6f,%.6f", side ? 'B' : 'A',
                    finding - review->findings.items + 1, finding_kinds[finding->kind].name,
                    finding->key_tick, tick->film_time, tick->world_time);
            write_cell(stream, finding->seconds);
            write_cell(stream, finding->size);
            write_text(stream, finding_kinds[finding->kind].unit);
            write_cell(stream, finding->severity);
            write_text(stream, finding->entity);
            write_text(stream, finding->text);
            fputc('\n', stream);
        }
    }
}

void review_write_csv(FILE *stream, const Comparison *comparison, ReviewTable table) {
    (table == REVIEW_TABLE_SUMMARY    ? write_summary
     : table == REVIEW_TABLE_FINDINGS ? write_findings
                                      : write_ticks)(stream, comparison);
}

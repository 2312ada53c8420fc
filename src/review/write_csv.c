// Writes one table of a report as CSV, in a form that is safe to open in a spreadsheet.
#include <glib.h>
#include <string.h>

#include "review/writers.h"

// The first UTF-8 byte of the full-width forms of = + - and @, which some spreadsheets accept.
static const unsigned char FULL_WIDTH_LEAD_BYTE = 0xef;

// A spreadsheet runs a cell that begins with = + - or @, and makes a number or a date of one that
// begins with a digit. An apostrophe before it stops both.
static bool cell_needs_apostrophe(const char *text) {
    const unsigned char first = (unsigned char)*text;
    return first == FULL_WIDTH_LEAD_BYTE || (first < 0x80 && !g_ascii_isalpha(first));
}

// Where the comma is the decimal mark, a semicolon starts a cell too.
static bool needs_apostrophe_after_semicolon(const char *text) {
    const char first_visible = text[strspn(text, " ")];
    return (unsigned char)*text == FULL_WIDTH_LEAD_BYTE ||
           (first_visible != '\0' && strchr("=+-@\"", first_visible));
}

// This and write_number_cell begin with the comma, so neither can write a row's first cell.
static void write_text_cell(FILE *stream, const char *text) {
    fputc(',', stream);
    if (!text || !*text)
        return;
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    fputs(quote, stream);
    if (cell_needs_apostrophe(text))
        fputc('\'', stream);
    for (const char *character = text; *character; character++) {
        if (*character == '"')
            fputc('"', stream);
        fputc(g_ascii_iscntrl(*character) ? '?' : *character, stream);
        if (*character == ';' && needs_apostrophe_after_semicolon(character + 1))
            fputc('\'', stream);
    }
    fputs(quote, stream);
}

static void write_number_cell(FILE *stream, double value) {
    fputc(',', stream);
    review_write_number(stream, value, "");
}

static void write_tick_cells(FILE *stream, const Trace *trace, size_t index) {
    const Tick *tick = &trace->ticks.items[index];
    write_number_cell(stream, review_cut_column(trace, index));
    write_text_cell(stream, tick->subject_name);
    write_text_cell(stream, tick->target_name);
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        write_number_cell(stream, tick->values[channel]);
}

static void write_ticks(FILE *stream, const Comparison *comparison) {
    fputs("tick,film_time,world_time", stream);
    for (size_t side = 0; side < comparison->side_count; side++) {
        const char *prefix = side > 0 ? VERSUS_PREFIX : "";
        fprintf(stream, ",%scut,%ssubject,%starget", prefix, prefix, prefix);
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            fprintf(stream, ",%s%s", prefix, channel_table[channel].name);
    }
    fputc('\n', stream);
    const Trace *first_trace = &comparison->sides[0].review.trace;
    for (size_t i = 0; i < first_trace->ticks.count; i++) {
        const Tick *tick = &first_trace->ticks.items[i];
        fprintf(stream, "%zu,%.6f,%.6f", i, tick->film_time, tick->world_time);
        for (size_t side = 0; side < comparison->side_count; side++)
            write_tick_cells(stream, &comparison->sides[side].review.trace, i);
        fputc('\n', stream);
    }
}

static void write_summary(FILE *stream, const Comparison *comparison) {
    fputs("figure,unit,value,unavailable", stream);
    if (comparison->side_count > 1)
        fputs("," VERSUS_PREFIX "value," VERSUS_PREFIX "unavailable", stream);
    fputc('\n', stream);
    const Summary *first_summary = &comparison->sides[0].review.summary;
    for (size_t i = 0; i < first_summary->count; i++) {
        fputs(first_summary->items[i].name, stream);
        write_text_cell(stream, first_summary->items[i].unit);
        for (size_t side = 0; side < comparison->side_count; side++) {
            const SummaryFigure *figure = &comparison->sides[side].review.summary.items[i];
            write_number_cell(stream, figure->value);
            write_text_cell(stream, figure->unavailable_reason);
        }
        fputc('\n', stream);
    }
}

static void write_findings(FILE *stream, const Comparison *comparison) {
    fputs("film,rank,kind,tick,film_time,world_time,seconds,size,unit,severity,entity,text\n",
          stream);
    for (size_t side = 0; side < comparison->side_count; side++) {
        const Review *review = &comparison->sides[side].review;
        for (size_t i = 0; i < review->findings.count; i++) {
            const Finding *finding = &review->findings.items[i];
            const FindingKindInfo *info = &finding_kinds[finding->kind];
            const Tick *tick = &review->trace.ticks.items[finding->key_tick];
            fprintf(stream, "%c,%zu,%s,%zu,%.6f,%.6f", side > 0 ? 'B' : 'A', i + 1, info->name,
                    finding->key_tick, tick->film_time, tick->world_time);
            write_number_cell(stream, finding->seconds);
            write_number_cell(stream, finding->size);
            write_text_cell(stream, info->unit);
            write_number_cell(stream, finding->severity);
            write_text_cell(stream, finding->entity);
            write_text_cell(stream, finding->text);
            fputc('\n', stream);
        }
    }
}

void review_write_csv(FILE *stream, const Comparison *comparison, ReviewTable table) {
    if (table == REVIEW_TABLE_SUMMARY)
        write_summary(stream, comparison);
    else if (table == REVIEW_TABLE_FINDINGS)
        write_findings(stream, comparison);
    else
        write_ticks(stream, comparison);
}

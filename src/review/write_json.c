#include <string.h>

#include "review/writers.h"

enum { MEMBERS = JSON_EMBED | JSON_REAL_PRECISION(15) };

json_t *review_number_json(double value) {
    return !isfinite(value)                              ? json_null()
           : value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                         : json_real(value);
}

json_t *review_text_json(const char *text) {
    json_t *string = json_string(text);
    return string ? string : json_string("(a name that is not UTF-8)");
}

static json_t *time_json(double seconds) {
    return review_number_json(round(seconds * 1e6) / 1e6);
}

json_t *review_finding_json(const Trace *trace, const Finding *finding) {
    const Tick *tick = &trace->ticks.items[finding->key_tick];
    const struct FindingKindInfo *type = &finding_kinds[finding->kind];
    return json_pack("{sssIsososososssoss?so}", "kind", type->name, "tick",
                     (json_int_t)finding->key_tick, "film_time", time_json(tick->film_time),
                     "world_time", time_json(tick->world_time), "seconds",
                     review_number_json(round_to_digits(finding->seconds, 6)), "size",
                     review_number_json(round_to_digits(finding->size, 6)), "unit", type->unit,
                     "severity", review_number_json(round_to_digits(finding->severity, 6)),
                     "entity", finding->entity, "text", review_text_json(finding->text));
}

static json_t *spectrum_json(const Spectrum *spectrum) {
    if (!spectrum->bin_count)
        return json_null();
    json_t *hertz = json_array(), *shares = json_array();
    for (size_t bin = 0; bin < spectrum->bin_count; bin++) {
        json_array_append_new(
            hertz, review_number_json(round_to_digits((double)bin * spectrum->bin_width_hz, 6)));
        json_array_append_new(shares,
                              review_number_json(round_to_digits(spectrum->power_shares[bin], 6)));
    }
    return json_pack("{soso}", "hertz", hertz, "share", shares);
}

json_t *review_side_json(const struct ComparisonSide *side) {
    json_t *values = json_object(), *reasons = json_object();
    EACH (figure, side->review.summary) {
        json_object_set_new(values, figure->name, review_number_json(figure->value));
        if (figure->unavailable_reason)
            json_object_set_new(reasons, figure->name, json_string(figure->unavailable_reason));
    }
    return json_pack("{soss?sososo}", "label", review_text_json(side->label), "caveat",
                     review_caveat(&side->review), "summary", values, "unavailable", reasons,
                     "spectrum", spectrum_json(&side->review.spectrum));
}

json_t *review_limits_json(const Limits *limits, const Comparison *comparison) {
    json_t *all = json_array();
    EACH (limit, *limits) {
        char *verdict = limit_describe_result(limit, comparison);
        json_array_append_new(all,
                              json_pack("{sssososbss}", "name", limit->figure_name,
                                        limit->is_minimum ? "at_least" : "at_most",
                                        review_number_json(limit->bound), "value",
                                        review_number_json(limit_figure(limit, comparison)->value),
                                        "holds", limit_holds(limit, comparison), "text", verdict));
        free(verdict);
    }
    return all;
}

// Takes over `object`, and writes it without its braces.
static void write_members(FILE *stream, json_t *object) {
    json_dumpf(object, stream, MEMBERS);
    json_decref(object);
}

static void write_name(FILE *stream, const char *name) {
    json_t *value = name ? review_text_json(name) : json_null();
    json_dumpf(value, stream, JSON_ENCODE_ANY);
    json_decref(value);
}

// An hour has ten million values, which are not worth building a tree of.
static void write_ticks(FILE *stream, const Trace *trace) {
    enum { FILM_TIME = -5, WORLD_TIME, CUT, SUBJECT, TARGET };
    static const char *const names[] = {"film_time", "world_time", "cut", "subject", "target"};
    fputs(",\n\"ticks\": {", stream);
    for (int column = FILM_TIME; column < CHANNEL_COUNT; column++) {
        fprintf(stream, "%s\n\"%s\": [", column == FILM_TIME ? "" : ",",
                column < 0 ? names[column - FILM_TIME] : channel_table[column].name);
        EACH (tick, trace->ticks) {
            if (tick > trace->ticks.items)
                fputc(',', stream);
            if (column >= 0)
                review_write_number(stream, tick->values[column], "null");
            else if (column == CUT)
                review_write_number(stream,
                                    trace->features & HAS_CAMERA
                                        ? (double)(tick > trace->ticks.items && tick->is_cut)
                                        : NAN,
                                    "null");
            else if (column < CUT)
                fprintf(stream, "%.6f", column == FILM_TIME ? tick->film_time : tick->world_time);
            else
                write_name(stream, column == SUBJECT ? tick->subject_name : tick->target_name);
        }
        fputc(']', stream);
    }
    fputc('}', stream);
}

static void write_side(FILE *stream, const struct ComparisonSide *side, ReviewTable table) {
    write_members(stream, review_side_json(side));
    if (table != REVIEW_TABLE_SUMMARY) {
        json_t *findings = json_array();
        EACH (finding, side->review.findings)
            json_array_append_new(findings, review_finding_json(&side->review.trace, finding));
        fputs(",\n", stream);
        write_members(stream, json_pack("{so}", "findings", findings));
    }
    if (table >= REVIEW_TABLE_TICKS)
        write_ticks(stream, &side->review.trace);
}

void review_write_json(FILE *stream, const Comparison *comparison, const Limits *limits,
                       ReviewTable table) {
    json_t *units = json_object();
    EACH (figure, comparison->sides[0].review.summary)
        json_object_set_new(units, figure->name, json_string(figure->unit));
    fputc('{', stream);
    write_members(stream, json_pack("{sisososo}", "retake_review", 1, "replay",
                                    review_text_json(comparison->title), "limits",
                                    review_limits_json(limits, comparison), "units", units));
    fputs(",\n", stream);
    write_side(stream, &comparison->sides[0], table);
    if (comparison->side_count > 1) {
        fputs(",\n\"vs\": {", stream);
        write_side(stream, &comparison->sides[1], table);
        fputc('}', stream);
    }
    fputs("}\n", stream);
}

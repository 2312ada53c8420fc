// Writes the .json report. It is streamed, since an hour's ticks are ten million values.
#include "review/report_json.h"
#include "review/writers.h"

enum { REPORT_FORMAT_VERSION = 1 };

// Writes an object's members without its braces, and releases it.
static void adopt_and_write_members(FILE *stream, json_t *object) {
    json_dumpf(object, stream, JSON_EMBED | JSON_REAL_PRECISION(15));
    json_decref(object);
}

static void write_name_or_null(FILE *stream, const char *name) {
    json_t *value = name ? review_text_json(name) : json_null();
    json_dumpf(value, stream, JSON_ENCODE_ANY);
    json_decref(value);
}

// The ticks' columns: these, and then the channels.
enum {
    COLUMN_FILM_TIME,
    COLUMN_WORLD_TIME,
    COLUMN_CUT,
    COLUMN_SUBJECT,
    COLUMN_TARGET,
    COLUMN_FIRST_CHANNEL,
    COLUMN_COUNT = COLUMN_FIRST_CHANNEL + CHANNEL_COUNT
};

static const char *column_name(int column) {
    static const char *const names[] = {[COLUMN_FILM_TIME] = "film_time",
                                        [COLUMN_WORLD_TIME] = "world_time",
                                        [COLUMN_CUT] = "cut",
                                        [COLUMN_SUBJECT] = "subject",
                                        [COLUMN_TARGET] = "target"};
    return column < COLUMN_FIRST_CHANNEL ? names[column]
                                         : channel_table[column - COLUMN_FIRST_CHANNEL].name;
}

static void write_cell(FILE *stream, const Trace *trace, size_t index, int column) {
    const Tick *tick = &trace->ticks.items[index];
    switch (column) {
    case COLUMN_FILM_TIME:
        fprintf(stream, "%.6f", tick->film_time);
        break;
    case COLUMN_WORLD_TIME:
        fprintf(stream, "%.6f", tick->world_time);
        break;
    case COLUMN_CUT:
        review_write_number(stream, review_cut_column(trace, index), "null");
        break;
    case COLUMN_SUBJECT:
        write_name_or_null(stream, tick->subject_name);
        break;
    case COLUMN_TARGET:
        write_name_or_null(stream, tick->target_name);
        break;
    default:
        review_write_number(stream, tick->values[column - COLUMN_FIRST_CHANNEL], "null");
    }
}

static void write_ticks(FILE *stream, const Trace *trace) {
    fputs(",\n\"ticks\": {", stream);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        fprintf(stream, "%s\n\"%s\": [", column > 0 ? "," : "", column_name(column));
        for (size_t i = 0; i < trace->ticks.count; i++) {
            if (i > 0)
                fputc(',', stream);
            write_cell(stream, trace, i, column);
        }
        fputc(']', stream);
    }
    fputc('}', stream);
}

static void write_side(FILE *stream, const ComparisonSide *side, ReviewTable table) {
    adopt_and_write_members(stream, review_side_json(side));
    if (table == REVIEW_TABLE_SUMMARY)
        return;
    json_t *findings = json_array();
    EACH (finding, side->review.findings)
        json_array_append_new(findings, review_finding_json(&side->review.trace, finding));
    fputs(",\n", stream);
    adopt_and_write_members(stream, json_pack("{s:o}", "findings", findings));
    if (table != REVIEW_TABLE_FINDINGS)
        write_ticks(stream, &side->review.trace);
}

void review_write_json(FILE *stream, const Comparison *comparison, const Limits *limits,
                       ReviewTable table) {
    json_t *units = json_object();
    EACH (figure, comparison->sides[0].review.summary)
        json_object_set_new(units, figure->name, json_string(figure->unit));
    json_t *header = json_object();
    json_object_set_new(header, "retake_review", json_integer(REPORT_FORMAT_VERSION));
    json_object_set_new(header, "replay", review_text_json(comparison->title));
    json_object_set_new(header, "limits", review_limits_json(limits, comparison));
    json_object_set_new(header, "units", units);

    fputc('{', stream);
    adopt_and_write_members(stream, header);
    fputs(",\n", stream);
    write_side(stream, &comparison->sides[0], table);
    if (comparison->side_count > 1) {
        fputs(",\n\"vs\": {", stream);
        write_side(stream, &comparison->sides[1], table);
        fputc('}', stream);
    }
    fputs("}\n", stream);
}

// Everything from a recording goes into the page as JSON, and the page's scripts show that only as
// text. page/types.d.ts gives the shape of the JSON.
#include "review/page.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "base/embedded.h"
#include "review/page_curves.h"
#include "review/report_json.h"

extern const EmbeddedFile page_files[];

// For each film. A finding that has a filmstrip is listed whatever its rank.
enum { MAX_LISTED_FINDINGS = 300 };

static json_t *data_url_json(const Bytes *jpeg) {
    char *base64 = g_base64_encode(jpeg->items, jpeg->count);
    json_t *url = json_sprintf("data:image/jpeg;base64,%s", base64);
    g_free(base64);
    return url;
}

static bool is_drawn_for_every_side(const Comparison *comparison, const Filmstrip *strip,
                                    size_t frame) {
    for (size_t side = 0; side < comparison->side_count; side++) {
        if (strip->jpegs[side][frame].count == 0)
            return false;
    }
    return true;
}

// `strip` may be NULL, which gives an empty list.
static json_t *frames_json(const Comparison *comparison, const Filmstrip *strip) {
    json_t *frames = json_array();
    for (size_t i = 0;
         strip && i < strip->frame_count && is_drawn_for_every_side(comparison, strip, i); i++) {
        json_t *pictures = json_array();
        for (size_t side = 0; side < comparison->side_count; side++)
            json_array_append_new(pictures, data_url_json(&strip->jpegs[side][i]));
        json_array_append_new(frames, json_pack("{s:I, s:o}", "tick", (json_int_t)strip->ticks[i],
                                                "pictures", pictures));
    }
    return frames;
}

static const Filmstrip *find_filmstrip(const Filmstrips *strips, const Finding *finding) {
    EACH (strip, *strips) {
        if (strip->finding == finding)
            return strip;
    }
    return NULL;
}

static json_t *findings_json(const Comparison *comparison, const Review *review,
                             const Filmstrips *strips) {
    json_t *list = json_array();
    for (size_t rank = 0; rank < review->findings.count; rank++) {
        const Finding *finding = &review->findings.items[rank];
        const Filmstrip *strip = find_filmstrip(strips, finding);
        if (!strip && rank >= MAX_LISTED_FINDINGS)
            continue;
        const Tick *first = &review->trace.ticks.items[finding->ticks.first];
        const Tick *last = &review->trace.ticks.items[finding->ticks.end - 1];
        json_t *json = review_finding_json(&review->trace, finding);
        json_object_set_new(json, "title", json_string(finding_kinds[finding->kind].title));
        json_object_set_new(json, "from", json_real(first->film_time));
        json_object_set_new(json, "to", json_real(last->film_time + last->duration));
        json_object_set_new(json, "frames", frames_json(comparison, strip));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *side_json(const Comparison *comparison, const ComparisonSide *side,
                         const Filmstrips *strips) {
    const Review *review = &side->review;
    json_t *json = review_side_json(side);
    json_object_set_new(json, "findings", findings_json(comparison, review, strips));
    json_object_set_new(json, "subject_map", page_heat_map_json(&review->trace, CHANNEL_SUBJECT));
    json_object_set_new(json, "target_map", page_heat_map_json(&review->trace, CHANNEL_TARGET));
    json_object_set_new(json, "finding_count", json_integer((json_int_t)review->findings.count));
    return json;
}

// The figures' names and labels, which are the same for every side.
static json_t *figures_json(const Summary *summary) {
    json_t *list = json_array();
    EACH (figure, *summary)
        json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:s, s:s?}", "name", figure->name,
                                              "group", figure->group, "label", figure->label,
                                              "unit", figure->unit, "stat", figure->statistic));
    return list;
}

static json_t *page_data_json(const Comparison *comparison, const Limits *limits,
                              const Filmstrips *strips) {
    const Review *first_review = &comparison->sides[0].review;
    json_t *sides = json_array();
    for (size_t side = 0; side < comparison->side_count; side++)
        json_array_append_new(sides, side_json(comparison, &comparison->sides[side], strips));
    json_t *data = json_object();
    json_object_set_new(data, "title", review_text_json(comparison->title));
    json_object_set_new(data, "aspect", json_real(first_review->trace.aspect));
    json_object_set_new(data, "figures", figures_json(&first_review->summary));
    json_object_set_new(data, "sides", sides);
    json_object_set_new(data, "limits", review_limits_json(limits, comparison));
    json_object_set_new(data, "curves", page_curves_json(comparison, strips));
    return data;
}

// Writes JSON inside a <script> element, where only a "<" could end the element.
static int write_json_in_script(const char *text, size_t size, void *stream) {
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<')
            fputs("\\u003c", stream);
        else
            fputc(text[i], stream);
    }
    return 0;
}

// In the template, {{data}} stands for the data, and {{NAME}} for another of the page's files.
static void write_placeholder(FILE *stream, const char *name, const json_t *data) {
    if (strcmp(name, "data") == 0)
        json_dump_callback(data, write_json_in_script, stream,
                           JSON_COMPACT | JSON_REAL_PRECISION(12));
    else
        fputs(rt_embedded_find(page_files, name), stream);
}

void review_write_page(FILE *stream, const Comparison *comparison, const Limits *limits,
                       const Filmstrips *strips) {
    json_t *data = page_data_json(comparison, limits, strips);
    const char *rest = rt_embedded_find(page_files, "review.html");
    for (const char *opening = strstr(rest, "{{"); opening; opening = strstr(rest, "{{")) {
        const char *closing = strstr(opening, "}}");
        assert(closing);
        fwrite(rest, 1, (size_t)(opening - rest), stream);
        char *name = rt_format("%.*s", (int)(closing - opening - 2), opening + 2);
        write_placeholder(stream, name, data);
        free(name);
        rest = closing + 2;
    }
    fputs(rest, stream);
    json_decref(data);
}

// Everything from a recording goes into the page as JSON, and its script shows that only as text.
#include "review/page.h"

#include <string.h>

#include "base/embedded.h"
#include "media/base64.h"

extern const EmbeddedFile page_files[];

enum { MOST_LISTED = 300 };

static json_t *picture_json(const Bytes *jpeg) {
    if (!jpeg->count)
        return json_null();
    char *text = base64_encode(jpeg->items, jpeg->count);
    json_t *address = json_sprintf("data:image/jpeg;base64,%s", text);
    free(text);
    return address;
}

static json_t *strip_json(const Comparison *comparison, const Filmstrip *strip) {
    json_t *frames = json_array();
    for (size_t i = 0; i < strip->frame_count; i++) {
        bool is_drawn = true;
        for (size_t side = 0; side < comparison->side_count; side++)
            is_drawn &= strip->jpegs[side][i].count > 0;
        if (!is_drawn)
            break;
        json_t *pictures = json_array();
        for (size_t side = 0; side < comparison->side_count; side++)
            json_array_append_new(pictures, picture_json(&strip->jpegs[side][i]));
        json_array_append_new(
            frames, json_pack("{sIso}", "tick", (json_int_t)strip->ticks[i], "pictures", pictures));
    }
    return frames;
}

static json_t *findings_json(const Comparison *comparison, size_t side, const Filmstrips *strips) {
    const Review *review = &comparison->sides[side].review;
    json_t *all = json_array();
    EACH (finding, review->findings) {
        const Filmstrip *own = NULL;
        EACH (strip, *strips)
            own = strip->finding == finding ? strip : own;
        if (!own && finding - review->findings.items >= MOST_LISTED)
            continue;
        const Tick *first = &review->trace.ticks.items[finding->ticks.first],
                   *last = &review->trace.ticks.items[finding->ticks.end - 1];
        json_t *json = review_finding_json(&review->trace, finding);
        json_object_update_new(
            json, json_pack("{sssfsfso}", "title", finding_kinds[finding->kind].title, "from",
                            first->film_time, "to", last->film_time + last->duration, "frames",
                            own ? strip_json(comparison, own) : json_array()));
        json_array_append_new(all, json);
    }
    return all;
}

static json_t *page_json(const Comparison *comparison, const Limits *limits,
                         const Filmstrips *strips) {
    json_t *sides = json_array(), *figures = json_array();
    for (size_t side = 0; side < comparison->side_count; side++) {
        const Trace *trace = &comparison->sides[side].review.trace;
        json_t *json = review_side_json(&comparison->sides[side]);
        json_object_update_new(
            json, json_pack("{sososo}", "findings", findings_json(comparison, side, strips),
                            "subject_map", page_heat_map_json(trace, CHANNEL_SUBJECT), "target_map",
                            page_heat_map_json(trace, CHANNEL_TARGET)));
        json_object_set_new(
            json, "finding_count",
            review_number_json((double)comparison->sides[side].review.findings.count));
        json_array_append_new(sides, json);
    }
    EACH (figure, comparison->sides[0].review.summary)
        json_array_append_new(figures, json_pack("{ssssssssss?}", "name", figure->name, "group",
                                                 figure->group, "label", figure->label, "unit",
                                                 figure->unit, "stat", figure->statistic));
    return json_pack("{sosfsosososo}", "title", review_text_json(comparison->title), "aspect",
                     comparison->sides[0].review.trace.aspect, "figures", figures, "sides", sides,
                     "limits", review_limits_json(limits, comparison), "curves",
                     page_curves_json(comparison, strips));
}

// In a script, only a < can end the text.
static int write_escaped(const char *text, size_t size, void *stream) {
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<')
            fputs("\\u003c", stream);
        else
            fputc(text[i], stream);
    }
    return 0;
}

// In the template, {{NAME}} stands for another of the page's files, or for the data.
void review_write_page(FILE *stream, const Comparison *comparison, const Limits *limits,
                       const Filmstrips *strips) {
    json_t *data = page_json(comparison, limits, strips);
    const char *text = rt_embedded_find(page_files, "review.html");
    for (const char *mark; (mark = strstr(text, "{{")); text = strstr(mark, "}}") + 2) {
        fwrite(text, 1, (size_t)(mark - text), stream);
        char *name = rt_format("%.*s", (int)strcspn(mark + 2, "}"), mark + 2);
        if (strcmp(name, "data") == 0)
            json_dump_callback(data, write_escaped, stream, JSON_COMPACT | JSON_REAL_PRECISION(12));
        else
            fputs(rt_embedded_find(page_files, name), stream);
        free(name);
    }
    fputs(text, stream);
    json_decref(data);
}

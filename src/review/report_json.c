#include "review/report_json.h"

static const double MAX_JSON_INTEGER = 1e15; // JavaScript holds any whole number below it exactly

json_t *review_number_json(double value) {
    if (!isfinite(value))
        return json_null();
    if (value == floor(value) && fabs(value) < MAX_JSON_INTEGER)
        return json_integer((json_int_t)value);
    return json_real(value);
}

json_t *review_text_json(const char *text) {
    json_t *string = json_string(text);
    return string ? string : json_string("(a name that is not UTF-8)");
}

static json_t *time_json(double seconds) {
    return review_number_json(round(seconds * 1e6) / 1e6);
}

static json_t *figure_json(double value) {
    return review_number_json(round_to_digits(value, FIGURE_DIGITS));
}

json_t *review_finding_json(const Trace *trace, const Finding *finding) {
    const Tick *tick = &trace->ticks.items[finding->key_tick];
    const FindingKindInfo *info = &finding_kinds[finding->kind];
    json_t *json = json_object();
    json_object_set_new(json, "kind", json_string(info->name));
    json_object_set_new(json, "tick", json_integer((json_int_t)finding->key_tick));
    json_object_set_new(json, "film_time", time_json(tick->film_time));
    json_object_set_new(json, "world_time", time_json(tick->world_time));
    json_object_set_new(json, "seconds", figure_json(finding->seconds));
    json_object_set_new(json, "size", figure_json(finding->size));
    json_object_set_new(json, "unit", json_string(info->unit));
    json_object_set_new(json, "severity", figure_json(finding->severity));
    json_object_set_new(json, "entity",
                        finding->entity ? review_text_json(finding->entity) : json_null());
    json_object_set_new(json, "text", review_text_json(finding->text));
    return json;
}

static json_t *spectrum_json(const Spectrum *spectrum) {
    if (spectrum->bin_count == 0)
        return json_null();
    json_t *frequencies = json_array();
    json_t *shares = json_array();
    for (size_t bin = 0; bin < spectrum->bin_count; bin++) {
        json_array_append_new(frequencies, figure_json((double)bin * spectrum->bin_width_hz));
        json_array_append_new(shares, figure_json(spectrum->power_shares[bin]));
    }
    return json_pack("{s:o, s:o}", "hertz", frequencies, "share", shares);
}

json_t *review_side_json(const ComparisonSide *side) {
    json_t *values = json_object();
    json_t *reasons = json_object();
    EACH (figure, side->review.summary) {
        json_object_set_new(values, figure->name, review_number_json(figure->value));
        if (figure->unavailable_reason)
            json_object_set_new(reasons, figure->name, json_string(figure->unavailable_reason));
    }
    const char *caveat = review_caveat(&side->review);
    json_t *json = json_object();
    json_object_set_new(json, "label", review_text_json(side->label));
    json_object_set_new(json, "caveat", caveat ? json_string(caveat) : json_null());
    json_object_set_new(json, "summary", values);
    json_object_set_new(json, "unavailable", reasons);
    json_object_set_new(json, "spectrum", spectrum_json(&side->review.spectrum));
    return json;
}

static json_t *limit_json(const Limit *limit, const Comparison *comparison) {
    char *result = limit_describe_result(limit, comparison);
    json_t *json = json_object();
    json_object_set_new(json, "name", json_string(limit->figure_name));
    json_object_set_new(json, limit->is_minimum ? "at_least" : "at_most",
                        review_number_json(limit->bound));
    json_object_set_new(json, "value", review_number_json(limit_figure(limit, comparison)->value));
    json_object_set_new(json, "holds", json_boolean(limit_holds(limit, comparison)));
    json_object_set_new(json, "text", json_string(result));
    free(result);
    return json;
}

json_t *review_limits_json(const Limits *limits, const Comparison *comparison) {
    json_t *list = json_array();
    EACH (limit, *limits)
        json_array_append_new(list, limit_json(limit, comparison));
    return list;
}

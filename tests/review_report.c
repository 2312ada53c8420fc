// Running `retake review`, and reading its JSON report.
#include "review_report.h"

#include "base/json.h"
#include "io/json_file.h"

static json_t *latest_report;

void run_review(const char *options) {
    const int status = run_retake("review a.jsonl -o r.json %s", options);
    if (status != 0)
        fail_msg("status %d: %s", status, read_text("stderr"));
    json_decref(latest_report);
    latest_report = json_file_load("r.json", &test_report);
    CHECK(latest_report);
}

json_t *review_json(const char *path) {
    return rt_json_get_path(latest_report, path);
}

static json_t *section_member(const char *section, const char *name) {
    static const char versus_prefix[] = "vs.";
    const json_t *review = latest_report;
    if (g_str_has_prefix(name, versus_prefix)) {
        review = review_json("vs");
        name += strlen(versus_prefix);
    }
    return json_object_get(json_object_get(review, section), name);
}

double review_figure(const char *name) {
    const json_t *figure = section_member("summary", name);
    if (!json_is_number(figure))
        fail_msg("%s is unavailable: %s", name, unavailable_reason(name));
    return json_number_value(figure);
}

const char *unavailable_reason(const char *name) {
    const json_t *figure = section_member("summary", name);
    const json_t *reason = section_member("unavailable", name);
    if (!json_is_null(figure) || !reason)
        fail_msg("%s is %g, or is no figure", name, json_number_value(figure));
    return json_string_value(reason);
}

double tick_value(const char *column, size_t tick) {
    const json_t *value = json_array_get(section_member("ticks", column), tick);
    CHECK(value);
    return json_is_null(value) ? NAN : json_number_value(value);
}

double finding_value(const char *kind, const char *key) {
    size_t match_count = 0;
    const json_t *value = NULL;
    size_t index;
    json_t *finding;
    json_array_foreach (review_json("findings"), index, finding) {
        if (strcmp(json_string_value(json_object_get(finding, "kind")), kind) == 0) {
            match_count++;
            value = json_object_get(finding, key);
        }
    }
    if (match_count != 1)
        fail_msg("%zu findings of the kind %s in: %s", match_count, kind, read_text("stdout"));
    return json_number_value(value);
}

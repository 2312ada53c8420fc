#include "review/limits.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/names.h"
#include "io/read.h"

static bool names_second_film(const char *name) {
    return g_str_has_prefix(name, VERSUS_PREFIX);
}

static const char *without_film_prefix(const char *name) {
    return names_second_film(name) ? name + strlen(VERSUS_PREFIX) : name;
}

static bool check_figure_name(const char *name, bool has_second_film, Report *report) {
    Summary figures = summary_of_empty_trace();
    const bool is_known = summary_find_figure(&figures, without_film_prefix(name)) != NULL;
    if (!is_known) {
        NameSuggestions suggestions = {.query = without_film_prefix(name)};
        EACH (figure, figures)
            rt_suggestions_offer(&suggestions, figure->name);
        rt_set_error(report,
                     "there is no figure \"%s\"; the nearest is \"%s\", and `--table "
                     "summary` lists them all",
                     name, suggestions.best);
    }
    free(figures.items);
    if (is_known && names_second_film(name) && !has_second_film)
        return rt_fail(report, "%s is a figure of the second film, and there is no --vs", name);
    return is_known;
}

// NAN if the text is not a number.
static double parse_bound(const char *text) {
    json_t *json = rt_json_parse_user_input(text);
    const double bound = json_is_number(json) ? json_number_value(json) : NAN;
    json_decref(json);
    return bound;
}

// This modifies `text`.
static bool parse_limit(Limits *limits, char *text, bool has_second_film, Report *report) {
    char *sign = text + strcspn(text, "<>=");
    char *equals = *sign == '<' || *sign == '>' ? sign + 1 : sign;
    if (*equals != '=' || sign == text)
        return rt_fail(report,
                       "expected NAME=VALUE for at most, or NAME>=VALUE for at least, not \"%s\"",
                       text);
    const bool is_minimum = *sign == '>';
    *sign = '\0';
    const char *name = g_strstrip(text);
    const char *value = g_strstrip(equals + 1);
    if (!check_figure_name(name, has_second_film, report))
        return false;
    Limit limit = {.is_minimum = is_minimum, .bound = parse_bound(value)};
    if (isnan(limit.bound))
        return rt_fail(report, "%s: expected a number such as 0.5, with no unit, not \"%s\"", name,
                       value);
    g_strlcpy(limit.figure_name, name, sizeof limit.figure_name);
    PUSH(*limits, limit);
    return true;
}

// Returns the start of the next line. A line ends with LF, CR or CRLF, or where the text does.
static char *skip_line(char *text) {
    text += strcspn(text, "\r\n");
    if (g_str_has_prefix(text, "\r\n"))
        return text + 2;
    return *text ? text + 1 : text;
}

// This modifies `text`.
static bool parse_lines(Limits *limits, char *text, bool has_second_film, Report *report) {
    const size_t count_before = limits->count;
    for (int line_number = 1; *text; line_number++) {
        char *line = text;
        text = skip_line(text);
        line[strcspn(line, "#\r\n")] = '\0';
        g_strstrip(line);
        if (*line && !parse_limit(limits, line, has_second_film, report))
            return rt_fail_in(report, "line %d", line_number);
    }
    if (limits->count == count_before)
        return rt_fail(report, "it holds no limits");
    return true;
}

static bool read_limits_file(Limits *limits, const char *path, bool has_second_film,
                             Report *report) {
    Bytes file = {0};
    if (!io_read_text_file(path, FILE_MAX_MIB, &file, report)) {
        rt_bytes_free(&file);
        return false;
    }
    char *text = (char *)file.items;
    const bool has_zero_byte = strlen(text) != file.count;
    const bool is_read = has_zero_byte ? rt_fail_not_utf8(text, file.count, report)
                                       : parse_lines(limits, text, has_second_film, report);
    rt_bytes_free(&file);
    return is_read || rt_fail_in(report, "%s", path);
}

bool limits_add(Limits *limits, const char *argument, bool has_second_film, Report *report) {
    if (os_is_file(argument))
        return read_limits_file(limits, argument, has_second_film, report);
    if (!strpbrk(argument, "<>="))
        return rt_fail(
            report,
            "\"%s\" is neither a file nor NAME=VALUE; in a shell, put NAME>=VALUE in quotes",
            argument);
    char *text = rt_copy_text(argument);
    const bool is_parsed = parse_limit(limits, text, has_second_film, report);
    free(text);
    return is_parsed;
}

const SummaryFigure *limit_figure(const Limit *limit, const Comparison *comparison) {
    const size_t side = names_second_film(limit->figure_name) ? 1 : 0;
    assert(side < comparison->side_count);
    const SummaryFigure *figure = summary_find_figure(&comparison->sides[side].review.summary,
                                                      without_film_prefix(limit->figure_name));
    assert(figure); // limits_add checked the name
    return figure;
}

bool limit_holds(const Limit *limit, const Comparison *comparison) {
    const double value = limit_figure(limit, comparison)->value;
    // An unavailable figure is NAN, which fails either comparison.
    return limit->is_minimum ? value >= limit->bound : value <= limit->bound;
}

char *limit_describe_result(const Limit *limit, const Comparison *comparison) {
    const SummaryFigure *figure = limit_figure(limit, comparison);
    if (figure->unavailable_reason)
        return rt_format("%s is unavailable: %s", limit->figure_name, figure->unavailable_reason);
    return rt_format("%s is %.9g%s%s, %s at %s %.9g", limit->figure_name, figure->value,
                     *figure->unit ? " " : "", figure->unit,
                     limit_holds(limit, comparison) ? "which is" : "and must be",
                     limit->is_minimum ? "least" : "most", limit->bound);
}

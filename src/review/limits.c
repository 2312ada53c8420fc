#include "review/limits.h"

#include <ctype.h>
#include <string.h>

#include "base/encoding.h"
#include "base/names.h"
#include "io/read.h"

static bool is_for_versus(const char *name) {
    return strncmp(name, VERSUS_PREFIX, strlen(VERSUS_PREFIX)) == 0;
}

static const char *figure_name(const char *name) {
    return name + (is_for_versus(name) ? strlen(VERSUS_PREFIX) : 0);
}

// Cuts `text` short.
static char *trimmed(char *text) {
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t");
}

static bool check_name(const char *name, bool has_versus, Report *report) {
    Summary figures = summary_of_empty_trace();
    NameSuggestions nearest = {.query = figure_name(name)};
    EACH (figure, figures)
        rt_suggestions_offer(&nearest, figure->name);
    bool is_known = summary_find_figure(&figures, figure_name(name)) ||
                    rt_fail(report,
                            "there is no figure \"%s\"; the nearest is \"%s\", and `--table "
                            "summary` lists them all",
                            name, nearest.best);
    free(figures.items);
    return is_known &&
           (has_versus || !is_for_versus(name) ||
            rt_fail(report, "%s is a figure of the second film, and there is no --vs", name));
}

// It takes `text` apart.
static bool add_limit(Limits *limits, char *text, bool has_versus, Report *report) {
    char *sign = text + strcspn(text, "<>="), *equals = sign + (*sign == '<' || *sign == '>');
    if (*equals != '=' || sign == text)
        return rt_fail(report,
                       "expected NAME=VALUE for at most, or NAME>=VALUE for at least, not \"%s\"",
                       text);
    Limit limit = {.is_minimum = *sign == '>'};
    *sign = '\0';
    char *name = trimmed(text), *value = trimmed(equals + 1);
    json_t *number = rt_json_parse_user_input(value);
    limit.bound = json_is_number(number) ? json_number_value(number) : NAN;
    json_decref(number);
    if (!check_name(name, has_versus, report))
        return false;
    if (isnan(limit.bound))
        return rt_fail(report, "%s: expected a number such as 0.5, with no unit, not \"%s\"", name,
                       value);
    snprintf(limit.figure_name, sizeof limit.figure_name, "%s", name);
    PUSH(*limits, limit);
    return true;
}

static bool add_lines(Limits *limits, char *text, bool has_versus, Report *report) {
    size_t had = limits->count;
    for (int number = 1; *text; number++) {
        char *line = text;
        text += strcspn(text, "\r\n");
        text += (*text != '\0') + (strncmp(text, "\r\n", 2) == 0);
        line[strcspn(line, "#\r\n")] = '\0';
        line = trimmed(line);
        if (*line && !add_limit(limits, line, has_versus, report))
            return rt_fail_in(report, "line %d", number);
    }
    return limits->count > had || rt_fail(report, "it holds no limits");
}

static bool add_file(Limits *limits, const char *path, bool has_versus, Report *report) {
    Bytes file = {0};
    bool added = io_read_text_file(path, FILE_MAX_MIB, &file, report);
    char *text = (char *)file.items;
    if (added)
        added = ((strlen(text) == file.count || rt_fail_not_utf8(text, file.count, report)) &&
                 add_lines(limits, text, has_versus, report)) ||
                rt_fail_in(report, "%s", path);
    rt_bytes_free(&file);
    return added;
}

bool limits_add(Limits *limits, const char *given, bool has_versus, Report *report) {
    if (os_is_file(given))
        return add_file(limits, given, has_versus, report);
    if (!strpbrk(given, "<>="))
        return rt_fail(
            report,
            "\"%s\" is neither a file nor NAME=VALUE; in a shell, put NAME>=VALUE in quotes",
            given);
    char *text = rt_copy_text(given);
    bool added = add_limit(limits, text, has_versus, report);
    free(text);
    return added;
}

const SummaryFigure *limit_figure(const Limit *limit, const Comparison *comparison) {
    return summary_find_figure(&comparison->sides[is_for_versus(limit->figure_name)].review.summary,
                               figure_name(limit->figure_name));
}

bool limit_holds(const Limit *limit, const Comparison *comparison) {
    double value = limit_figure(limit, comparison)->value;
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

// Splits an ACMI file into logical lines, and joins those that continue over several.
#include "import/acmi/lines.h"

#include <math.h>
#include <string.h>

#include "base/encoding.h"
#include "import/acmi/fields.h"
#include "import/ascii.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

// Files that were concatenated have a byte order mark each.
static size_t indent_length(const char *line) {
    const char *text = rt_skip_bom(line);
    return (size_t)(text - line) + strspn(text, ACMI_BLANKS);
}

static bool is_at_line_end(const char *text) {
    text += strspn(text, ACMI_BLANKS);
    return !*text || *text == '\n';
}

static bool is_comment(const char *line) {
    return strncmp(line, "//", 2) == 0;
}

static bool is_header(const char *line) {
    return starts_with_ignoring_case(line, "FileType=") ||
           starts_with_ignoring_case(line, "FileVersion=");
}

// Whether the line is clearly one of the format's, and so no part of someone's free text.
static bool is_well_formed(const char *line) {
    if (*line == '#')
        return is_at_line_end(line + 1 + strspn(line + 1, " 0123456789.eE+-"));
    const bool is_removal = *line == '-';
    const char *id = is_removal ? line + 1 : line;
    const size_t id_length = strspn(id, HEX_DIGITS);
    if (is_removal)
        return id_length && is_at_line_end(id + id_length);
    const char *at = id + id_length;
    at += strspn(at, " ");
    if (!id_length || *at != ',')
        return is_header(line) || is_comment(line);
    at++;
    at += strspn(at, " ");
    while (g_ascii_isalnum(*at))
        at++;
    return *at == '=';
}

// These properties hold what people typed, line breaks included, and some loggers forget the
// backslash that should come before each break.
static bool has_free_text(const char *line, const char *end) {
    static const char *const keys[] = {"Briefing", "Debriefing", "Comments", "Title", "Category",
                                       "Author",   "Event",      "Label",    "Debug"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (acmi_find_property(line, end, keys[i]))
            return true;
    }
    return false;
}

typedef struct {
    char *rest; // NULL at the end
    size_t lines_read;
    // A stray line is free text that was joined to the line above without a backslash.
    size_t stray_count;
    size_t first_stray_number;
} LineSplitter;

// If the next line after `end` that is not blank is a stray one, joins it on and returns its start.
// Otherwise returns NULL.
static char *join_stray_line(LineSplitter *splitter, char *end) {
    char *next = end + strspn(end, ACMI_BLANKS "\n");
    if (!*next || is_well_formed(next + indent_length(next)))
        return NULL;
    for (char *at = end; at < next; at++) {
        splitter->lines_read += *at == '\n';
        *at = ' ';
    }
    if (splitter->stray_count == 0)
        splitter->first_stray_number = splitter->lines_read;
    splitter->stray_count++;
    return next;
}

// Returns the next line, trimmed, and joined with those that continue it.
static char *next_line(LineSplitter *splitter) {
    char *start = splitter->rest + indent_length(splitter->rest);
    const bool is_comment_line = is_comment(start);
    bool is_free_text = false;
    splitter->lines_read++;
    char *end = start;
    char *part = start; // one physical line
    while (part) {
        end = part + strcspn(part, "\n");
        if (!*end || is_comment_line)
            break;
        char *content_end = end > part && end[-1] == '\r' ? end - 1 : end;
        const bool has_backslash = content_end > part && content_end[-1] == '\\';
        // Most lines are followed by a well-formed one, and need no search.
        if (!is_free_text && (has_backslash || !is_well_formed(end + 1)))
            is_free_text = has_free_text(part, end);
        if (has_backslash) {
            char *backslash = content_end - 1;
            part = end + 1;
            memset(backslash, ' ', (size_t)(part - backslash));
            splitter->lines_read++;
        } else {
            part = is_free_text ? join_stray_line(splitter, content_end) : NULL;
        }
    }
    splitter->rest = *end ? end + 1 : NULL;
    *end = '\0';
    return acmi_trim(start);
}

static bool check_header(const char *line, Report *report) {
    const char *value = strchr(line, '=') + 1;
    value += strspn(value, ACMI_BLANKS);
    if (strchr(value, '\r'))
        return rt_fail(report, "its lines end in CR alone; save it with LF or CRLF");
    if (starts_with_ignoring_case(line, "FileType="))
        return equals_ignoring_case(value, "text/acmi/tacview") ||
               rt_fail(report, "FileType is \"%.40s\", and not text/acmi/tacview", value);
    return floor(strtod(value, NULL)) == 2 ||
           rt_fail(report,
                   "this is ACMI %.10s, and Retake reads 2.x; open it in Tacview and save it again",
                   value);
}

// Sets the line's kind, and a frame's time. On entry the line has the time of the frame before.
static bool classify_line(AcmiLine *line, Report *report) {
    if (is_header(line->text)) {
        line->kind = ACMI_LINE_HEADER;
        return check_header(line->text, report);
    }
    if (*line->text != '#') {
        line->kind = ACMI_LINE_DATA;
        return true;
    }
    line->kind = ACMI_LINE_FRAME;
    // An unreadable time on an unended line is left for acmi_last_line_is_truncated to find.
    return acmi_read_number(line->text + 1, "the time", &line->time, report) ||
           line->lacks_line_end;
}

static void warn_of_stray_lines(const LineSplitter *splitter, const char *path, Report *report) {
    if (splitter->stray_count == 1)
        rt_warn(report, "%s:%zu: this stray line is read as more of the text above it", path,
                splitter->first_stray_number);
    else if (splitter->stray_count)
        rt_warn(report,
                "%s:%zu: %zu stray lines, from this one on, are read as more of a briefing or "
                "other text above them",
                path, splitter->first_stray_number, splitter->stray_count);
}

bool acmi_split_lines(char *text, const char *path, AcmiLines *lines, Report *report) {
    *lines = (AcmiLines){0};
    LineSplitter splitter = {.rest = text};
    double time = -INFINITY;
    while (splitter.rest) {
        AcmiLine line = {.time = time, .number = splitter.lines_read + 1};
        line.text = next_line(&splitter);
        line.lacks_line_end = !splitter.rest;
        if (!*line.text || is_comment(line.text))
            continue;
        if (!classify_line(&line, report)) {
            free(lines->items);
            *lines = (AcmiLines){0};
            return rt_fail_in(report, "%s:%zu", path, line.number);
        }
        time = line.time;
        PUSH(*lines, line);
    }
    warn_of_stray_lines(&splitter, path, report);
    return true;
}

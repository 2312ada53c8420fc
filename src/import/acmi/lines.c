// The syntax of an ACMI file: its lines, and the fields in them.
#include "import/acmi/lines.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "io/read.h"

#define BLANKS " \t\r"
#define HEX_DIGITS "0123456789abcdefABCDEF"

char *acmi_trim(char *text) {
    text += strspn(text, BLANKS);
    for (size_t size = strlen(text); size && strchr(BLANKS, text[size - 1]);)
        text[--size] = 0;
    return text;
}

char *acmi_next_field(char **rest, char separator) {
    char *start = *rest, *from = start, *to = start;
    if (!start)
        return NULL;
    for (; *from && *from != separator; *to++ = *from++)
        from += *from == '\\' && from[1] == separator;
    *rest = *from ? from + 1 : NULL;
    *to = 0;
    return acmi_trim(start);
}

bool acmi_read_number(const char *text, const char *what, double *number, Report *report) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(fabs(value) < 1e12))
        return rt_fail(report, "%s is \"%.40s\", which is not a number", what, text);
    *number = value;
    return true;
}

bool acmi_read_id(const char *text, uint64_t *id) {
    char *end;
    *id = strtoull(text, &end, 16);
    return isxdigit((unsigned char)*text) && !*end;
}

IdKey acmi_id_key(uint64_t id) {
    IdKey key;
    snprintf(key.text, sizeof key.text, "%" PRIx64, id);
    return key;
}

// What follows "key=" at the start of a field in the text up to `end`, or NULL.
static const char *find_property(const char *text, const char *end, const char *key) {
    size_t length = strlen(key);
    for (const char *at = text; at < end; at++) {
        if (at > text && (at[-1] != ',' || (at > text + 1 && at[-2] == '\\')))
            continue;
        const char *field = at + strspn(at, " \t");
        if (strncasecmp(field, key, length) == 0 && field[length] == '=')
            return field + length + 1;
    }
    return NULL;
}

char *acmi_copy_property(const char *line, const char *key) {
    const char *found = find_property(line, line + strlen(line), key);
    if (!found)
        return NULL;
    char *copy = rt_copy_text(found), *rest = copy;
    const char *value = acmi_next_field(&rest, ',');
    return memmove(copy, value, strlen(value) + 1);
}

bool acmi_read_transform(char *text, AcmiTransform *transform, Report *report) {
    static const char *const names[] = {"longitude", "latitude", "altitude", "roll",   "pitch",
                                        "yaw",       "U",        "V",        "heading"};
    int count = 1;
    for (const char *bar = text; (bar = strchr(bar, '|')); bar++)
        count += bar == text || bar[-1] != '\\';
    *transform = (AcmiTransform){.fields = count};
    if (count != 3 && count != 5 && count != 6 && count != 9)
        return rt_fail(report, "T has %d fields, and needs 3, 5, 6 or 9", count);
    for (int i = 0; i < count; i++) {
        int member = count == 5 && i >= 3 ? i + 3 : i;
        const char *field = acmi_next_field(&text, '|');
        if (*field && !acmi_read_number(field, names[member], &transform->values[member], report))
            return false;
        transform->given |= *field ? 1U << member : 0;
    }
    return true;
}

static const char *skip_margin(const char *line) {
    line = rt_skip_bom(line); // files that were joined have one each
    return line + strspn(line, BLANKS);
}

static bool is_at_line_end(const char *text) {
    text += strspn(text, BLANKS);
    return !*text || *text == '\n';
}

static bool is_header(const char *line) {
    return strncasecmp(line, "FileType=", 9) == 0 || strncasecmp(line, "FileVersion=", 12) == 0;
}

// Whether the line at `text` is plainly one of the format's, and so no part of someone's prose.
static bool is_well_formed(const char *text) {
    if (*text == '#')
        return is_at_line_end(text + 1 + strspn(text + 1, " 0123456789.eE+-"));
    size_t digits = strspn(text + (*text == '-'), HEX_DIGITS);
    if (*text == '-')
        return digits && is_at_line_end(text + 1 + digits);
    const char *key = text + digits + strspn(text + digits, " ");
    if (digits && *key++ == ',') {
        for (key += strspn(key, " "); isalnum((unsigned char)*key);)
            key++;
        return *key == '=';
    }
    return is_header(text) || strncmp(text, "//", 2) == 0;
}

// These hold what people typed, line breaks and all, and some loggers forget the backslash.
static bool has_prose(const char *line, const char *end) {
    static const char *const keys[] = {"Briefing", "Debriefing", "Comments", "Title", "Category",
                                       "Author",   "Event",      "Label",    "Debug"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (find_property(line, end, keys[i]))
            return true;
    }
    return false;
}

typedef struct {
    char *rest; // NULL at the end
    size_t lines_read;
    size_t strays, first_stray; // lines that were joined to the one above with no backslash
} Splitter;

// If the next line after `end` that is not blank is stray prose, joins it on and returns it.
static char *join_stray(Splitter *splitter, char *end) {
    char *next = end + strspn(end, BLANKS "\n");
    if (!*next || is_well_formed(skip_margin(next)))
        return NULL;
    for (; end < next; end++) {
        splitter->lines_read += *end == '\n';
        *end = ' ';
    }
    if (!splitter->strays++)
        splitter->first_stray = splitter->lines_read;
    return next;
}

// Ends the next line with a zero, taking in those that go on from it.
static char *next_line(Splitter *splitter) {
    char *start = splitter->rest + (skip_margin(splitter->rest) - splitter->rest);
    bool is_comment = strncmp(start, "//", 2) == 0, is_prose = false;
    splitter->lines_read++;
    for (char *part = start;;) {
        char *end = part + strcspn(part, "\n"), *last = end - (end > part && end[-1] == '\r');
        bool may_go_on = *end && !is_comment;
        bool has_backslash = may_go_on && last > part && last[-1] == '\\';
        // Most lines are followed by a sound one, and need no search.
        if (may_go_on && !is_prose && (has_backslash || !is_well_formed(end + 1)))
            is_prose = has_prose(part, end);
        if (has_backslash) {
            memset(last - 1, ' ', (size_t)(end - last) + 2);
            splitter->lines_read++;
            part = end + 1;
        } else if (!may_go_on || !is_prose || !(part = join_stray(splitter, last))) {
            splitter->rest = *end ? end + 1 : NULL;
            *end = 0;
            return acmi_trim(start);
        }
    }
}

static bool check_header(const char *line, Report *report) {
    const char *value = strchr(line, '=') + 1;
    value += strspn(value, BLANKS);
    if (strchr(value, '\r'))
        return rt_fail(report, "its lines end in CR alone; save it with LF or CRLF");
    if (strncasecmp(line, "FileType=", 9) == 0)
        return strcasecmp(value, "text/acmi/tacview") == 0 ||
               rt_fail(report, "FileType is \"%.40s\", and not text/acmi/tacview", value);
    return floor(strtod(value, NULL)) == 2 ||
           rt_fail(report,
                   "this is ACMI %.10s, and Retake reads 2.x; open it in Tacview and save it again",
                   value);
}

// `line` comes with the time of the frame before.
static bool classify(AcmiLine *line, Report *report) {
    if (is_header(line->text)) {
        line->kind = LINE_OF_HEADER;
        return check_header(line->text, report);
    }
    if (*line->text != '#')
        return true;
    line->kind = LINE_OF_TIME;
    // One that is cut short keeps the time before, which marks it as cut.
    return acmi_read_number(line->text + 1, "the time", &line->time, report) || line->is_unended;
}

bool acmi_split_lines(char *text, const char *path, AcmiLines *lines, Report *report) {
    Splitter splitter = {.rest = text};
    double time = -INFINITY;
    while (splitter.rest) {
        AcmiLine line = {.time = time, .number = splitter.lines_read + 1};
        line.text = next_line(&splitter);
        line.is_unended = !splitter.rest;
        if (!*line.text || strncmp(line.text, "//", 2) == 0)
            continue;
        if (!classify(&line, report))
            return rt_fail_in(report, "%s:%zu", path, line.number);
        time = line.time;
        PUSH(*lines, line);
    }
    if (splitter.strays == 1)
        rt_warn(report, "%s:%zu: this stray line is read as more of the text above it", path,
                splitter.first_stray);
    else if (splitter.strays)
        rt_warn(report,
                "%s:%zu: %zu stray lines, from this one on, are read as more of a briefing or "
                "other text above them",
                path, splitter.first_stray, splitter.strays);
    return true;
}

// Parses the .cube format, which holds a 1D table, a 3D table or both.
#include "shot/lut.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "io/read.h"

#define BLANKS " \t\r"

// The format's own limits on the entries along one side of a table.
enum { MAX_1D_SIZE = 65536, MAX_3D_SIZE = 256 };
static const double MAX_MAGNITUDE = 1e6;

// Reads the rest of a line, which must be exactly `count` numbers.
static bool read_numbers(const char *text, double *numbers, size_t count, Report *report) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= MAX_MAGNITUDE) || (*end && !strchr(BLANKS, *end)))
            return rt_fail(report, "expected %zu number%s, with a point for decimals", count,
                           count == 1 ? "" : "s");
        text = end;
    }
    return !text[strspn(text, BLANKS)] ||
           rt_fail(report, "expected only %zu number%s", count, count == 1 ? "" : "s");
}

static bool read_table_size(const char *text, double max_size, LutTable *table, Report *report) {
    double size;
    if (!read_numbers(text, &size, 1, report))
        return false;
    table->size = (size_t)clamp(size, 0, max_size);
    return (size >= 2 && size == (double)table->size) ||
           rt_fail(report, "the size must be a whole number from 2 to %g", max_size);
}

static bool read_input_range(const char *text, LutTable *table, Report *report) {
    double ends[2] = {0};
    if (!read_numbers(text, ends, 2, report))
        return false;
    table->domain_min = (Vec3){ends[0], ends[0], ends[0]};
    table->domain_max = (Vec3){ends[1], ends[1], ends[1]};
    return true;
}

// DOMAIN_MIN and DOMAIN_MAX apply to both tables.
static bool read_domain_bound(const char *text, Vec3 *curves_bound, Vec3 *cube_bound,
                              Report *report) {
    double rgb[3] = {0};
    if (!read_numbers(text, rgb, 3, report))
        return false;
    *curves_bound = vec_load(rgb);
    *cube_bound = *curves_bound;
    return true;
}

// Other keywords, such as TITLE, do not affect the colours, and are ignored.
static bool read_keyword(char *line, Lut *lut, Report *report) {
    char *rest = line + strcspn(line, BLANKS);
    if (*rest) {
        *rest = '\0';
        rest++;
    }
    if (g_ascii_strcasecmp(line, "LUT_1D_SIZE") == 0)
        return read_table_size(rest, MAX_1D_SIZE, &lut->curves, report);
    if (g_ascii_strcasecmp(line, "LUT_3D_SIZE") == 0)
        return read_table_size(rest, MAX_3D_SIZE, &lut->cube, report);
    if (g_ascii_strcasecmp(line, "LUT_1D_INPUT_RANGE") == 0)
        return read_input_range(rest, &lut->curves, report);
    if (g_ascii_strcasecmp(line, "LUT_3D_INPUT_RANGE") == 0)
        return read_input_range(rest, &lut->cube, report);
    if (g_ascii_strcasecmp(line, "DOMAIN_MIN") == 0)
        return read_domain_bound(rest, &lut->curves.domain_min, &lut->cube.domain_min, report);
    if (g_ascii_strcasecmp(line, "DOMAIN_MAX") == 0)
        return read_domain_bound(rest, &lut->curves.domain_max, &lut->cube.domain_max, report);
    return true;
}

static bool read_line(char *line, Lut *lut, Report *report) {
    line[strcspn(line, "#")] = '\0';
    line += strspn(line, BLANKS);
    if (!*line || (isalpha((unsigned char)*line) && !lut->values.count))
        return read_keyword(line, lut, report);
    double color[3];
    if (!read_numbers(line, color, 3, report))
        return false;
    for (int i = 0; i < 3; i++)
        PUSH(lut->values, (float)color[i]);
    return true;
}

static bool has_valid_domain(const LutTable *table) {
    return table->domain_min.x < table->domain_max.x && table->domain_min.y < table->domain_max.y &&
           table->domain_min.z < table->domain_max.z;
}

// Checks the tables against the colours that were read, and points them at those colours.
static bool finish_tables(Lut *lut, Report *report) {
    const size_t side = lut->cube.size;
    const size_t color_count = lut->curves.size + side * side * side;
    if (!color_count)
        return rt_fail(report, "not a .cube file: it has no LUT_3D_SIZE or LUT_1D_SIZE");
    if (lut->values.count != 3 * color_count)
        return rt_fail(report, "its size needs %zu rows of colours, but it has %zu", color_count,
                       lut->values.count / 3);
    lut->curves.colors = lut->values.items;
    lut->cube.colors = lut->values.items + 3 * lut->curves.size;
    return (has_valid_domain(&lut->curves) && has_valid_domain(&lut->cube)) ||
           rt_fail(report, "its domain's end is not above its start");
}

// Terminates the line, and returns the next one, or NULL.
static char *split_line(char *line) {
    char *end = strpbrk(line, "\r\n");
    if (!end)
        return NULL;
    char *next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : 1);
    *end = '\0';
    return next;
}

static bool parse_text(char *text, const char *path, Lut *lut, Report *report) {
    char *line = text;
    for (size_t line_number = 1; line; line_number++) {
        char *next = split_line(line);
        if (!read_line(line, lut, report))
            return rt_fail_in(report, "%s:%zu", path, line_number);
        line = next;
    }
    return finish_tables(lut, report) || rt_fail_in(report, "%s", path);
}

bool lut_init_from_file(const char *path, Lut *lut, Report *report) {
    *lut = (Lut){.curves.domain_max = {1, 1, 1}, .cube.domain_max = {1, 1, 1}};
    Bytes text = {0};
    const bool is_valid = io_read_text_file(path, FILE_MAX_MIB, &text, report) &&
                          parse_text((char *)text.items, path, lut, report);
    rt_bytes_free(&text);
    if (!is_valid)
        lut_free(lut);
    return is_valid;
}

void lut_free(Lut *lut) {
    free(lut->values.items);
    *lut = (Lut){0};
}

#include "shot/lut.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/encoding.h"
#include "io/read.h"

#define BLANKS " \t\r"

// As the format has them.
enum { MOST_CURVE = 65536, MOST_CUBE = 256 };

static bool read_numbers(const char *text, double *numbers, size_t count, Report *report) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= 1e6) || (*end && !strchr(BLANKS, *end)))
            return rt_fail(report, "expected %zu number%s, with a point for decimals", count,
                           count == 1 ? "" : "s");
        text = end;
    }
    return !text[strspn(text, BLANKS)] ||
           rt_fail(report, "expected only %zu number%s", count, count == 1 ? "" : "s");
}

static bool read_side(const char *text, double most, LutTable *table, Report *report) {
    double side;
    if (!read_numbers(text, &side, 1, report))
        return false;
    table->size = (size_t)clamp(side, 0, most);
    return (side >= 2 && side == (double)table->size) ||
           rt_fail(report, "the size must be a whole number from 2 to %g", most);
}

static bool read_range(const char *text, LutTable *table, Report *report) {
    double ends[2] = {0};
    bool read = read_numbers(text, ends, 2, report);
    table->domain_min = (Vec3){ends[0], ends[0], ends[0]};
    table->domain_max = (Vec3){ends[1], ends[1], ends[1]};
    return read;
}

static bool read_corner(const char *text, Vec3 *one, Vec3 *other, Report *report) {
    double corner[3] = {0};
    bool read = read_numbers(text, corner, 3, report);
    *one = *other = vec_load(corner);
    return read;
}

// Other keywords, such as TITLE, say nothing of the colours.
static bool read_keyword(char *line, Lut *lut, Report *report) {
    char *rest = line + strcspn(line, BLANKS);
    if (*rest)
        *rest++ = 0;
    if (strcasecmp(line, "LUT_1D_SIZE") == 0)
        return read_side(rest, MOST_CURVE, &lut->curves, report);
    if (strcasecmp(line, "LUT_3D_SIZE") == 0)
        return read_side(rest, MOST_CUBE, &lut->cube, report);
    if (strcasecmp(line, "LUT_1D_INPUT_RANGE") == 0)
        return read_range(rest, &lut->curves, report);
    if (strcasecmp(line, "LUT_3D_INPUT_RANGE") == 0)
        return read_range(rest, &lut->cube, report);
    if (strcasecmp(line, "DOMAIN_MIN") == 0)
        return read_corner(rest, &lut->curves.domain_min, &lut->cube.domain_min, report);
    if (strcasecmp(line, "DOMAIN_MAX") == 0)
        return read_corner(rest, &lut->curves.domain_max, &lut->cube.domain_max, report);
    return true;
}

static bool read_line(char *line, Lut *lut, Report *report) {
    line[strcspn(line, "#")] = 0;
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

static bool has_room(const LutTable *table) {
    return table->domain_min.x < table->domain_max.x && table->domain_min.y < table->domain_max.y &&
           table->domain_min.z < table->domain_max.z;
}

static bool check_whole(Lut *lut, Report *report) {
    size_t side = lut->cube.size, wanted = lut->curves.size + side * side * side;
    if (!wanted)
        return rt_fail(report, "not a .cube file: it has no LUT_3D_SIZE or LUT_1D_SIZE");
    if (lut->values.count != 3 * wanted)
        return rt_fail(report, "its size needs %zu rows of colours, but it has %zu", wanted,
                       lut->values.count / 3);
    lut->curves.colors = lut->values.items;
    lut->cube.colors = lut->values.items + 3 * lut->curves.size;
    return (has_room(&lut->curves) && has_room(&lut->cube)) ||
           rt_fail(report, "its domain's end is not above its start");
}

bool lut_load(const char *path, Lut *lut, Report *report) {
    *lut = (Lut){.curves.domain_max = {1, 1, 1}, .cube.domain_max = {1, 1, 1}};
    Bytes text = {0};
    bool valid = io_read_text_file(path, FILE_MAX_MIB, &text, report);
    char *line = valid ? (char *)text.items : NULL;
    for (size_t number = 1; valid && line; number++) {
        char *end = strpbrk(line, "\r\n"),
             *next = end ? end + 1 + (strncmp(end, "\r\n", 2) == 0) : NULL;
        if (end)
            *end = 0;
        valid = read_line(line, lut, report) || rt_fail_in(report, "%s:%zu", path, number);
        line = next;
    }
    rt_bytes_free(&text);
    return valid && (check_whole(lut, report) || rt_fail_in(report, "%s", path));
}

void lut_free(Lut *lut) {
    free(lut->values.items);
    *lut = (Lut){0};
}

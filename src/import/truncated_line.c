#include "import/truncated_line.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ABOVE = 8, LEAST_ABOVE = 3 };
#define DIGITS "0123456789"

typedef struct {
    const char *start;
    size_t cells;
    bool is_quoted;     // at its end
    bool closes_quote;  // that an earlier line opened
    int open_brackets;  // at its end
    char last_cell[48]; // without quotes or blanks, and with a point for a decimal comma
} Line;

static bool is_line_end(char letter) {
    return letter == '\n' || letter == '\r';
}

static Line line_ending_at(const char *text, const char *end, char delimiter) {
    Line line = {.start = end, .cells = 1};
    while (line.start > text && !is_line_end(line.start[-1]))
        line.start--;
    size_t length = 0;
    bool cell_has_ended = false;
    for (const char *at = line.start; at < end; at++) {
        const bool is_blank = *at == ' ' || *at == '\t' || !*at;
        if (delimiter == ' ' && is_blank) {
            cell_has_ended = length > 0 && !line.is_quoted;
            continue;
        }
        const bool is_delimiter = *at == delimiter && !line.is_quoted;
        if (is_delimiter || cell_has_ended) {
            line.cells++;
            length = 0;
            cell_has_ended = false;
        }
        line.open_brackets += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (*at == '"') {
            line.is_quoted = !line.is_quoted;
            line.closes_quote = line.is_quoted && length > 0;
        } else if (!is_delimiter && !is_blank && length + 1 < sizeof line.last_cell) {
            line.last_cell[length++] = *at == ',' ? '.' : *at;
        }
        line.last_cell[length] = '\0';
    }
    return line;
}

static bool starts_with_number(const char *cell) {
    return strspn(cell + (*cell == '-'), DIGITS) > 0;
}

static size_t count_decimals(const char *cell) {
    const char *point = strchr(cell, '.');
    return point ? strspn(point + 1, DIGITS) : 0;
}

// A number with few decimals may only be a round one. It was cut if the column pads its numbers
// with zeroes, or if it is also far from the numbers above.
static bool is_part_of_number(const char *cell, const Line *above, size_t count) {
    const size_t length = strlen(cell), decimals = count_decimals(above->last_cell);
    const double previous = strtod(above->last_cell, NULL);
    bool has_fixed_decimals = true, is_padded = false;
    double largest_step = 0;
    size_t numbers = 0;
    for (; numbers < count && starts_with_number(above[numbers].last_cell); numbers++) {
        const char *other = above[numbers].last_cell;
        has_fixed_decimals &= count_decimals(other) == decimals;
        is_padded |= decimals > 0 && other[strlen(other) - 1] == '0';
        if (numbers > 0)
            largest_step = fmax(largest_step, fabs(strtod(other, NULL) -
                                                   strtod(above[numbers - 1].last_cell, NULL)));
    }
    if (numbers < LEAST_ABOVE || cell[strspn(cell, DIGITS ".+-eE")])
        return false;
    if (!length || !strchr(DIGITS, cell[length - 1]))
        return !length || above->last_cell[strlen(above->last_cell) - 1] != cell[length - 1];
    const bool lacks_decimals = has_fixed_decimals && count_decimals(cell) < decimals;
    const bool starts_previous =
        length < strlen(above->last_cell) && strncmp(cell, above->last_cell, length) == 0;
    const bool is_far = fabs(strtod(cell, NULL) - previous) > 4 * largest_step;
    // Under 2.5, 5.0 and 7.5, a bare 10 is only how people type it.
    return (lacks_decimals && is_padded && decimals > 1) ||
           (is_far && (starts_previous || (lacks_decimals && (is_padded || decimals > 1))));
}

size_t truncated_line_size(const char *text, size_t size, char delimiter, bool uses_last_cell) {
    const Line last = line_ending_at(text, text + size, delimiter);
    const size_t last_size = (size_t)(text + size - last.start);
    Line above[MOST_ABOVE];
    size_t count = 0;
    for (const char *end = last.start; count < MOST_ABOVE; end = above[count++].start) {
        while (end > text && is_line_end(end[-1]))
            end--;
        above[count] = line_ending_at(text, end, delimiter);
        if (end == text || above[count].cells != above->cells)
            break;
    }
    const bool is_blank = last.cells == 1 && !*last.last_cell && !last.is_quoted;
    if (is_blank || !count || last.closes_quote || *last.start == '#')
        return 0;
    const bool lacks_cells = count > 1 && last.cells < above->cells;
    const bool is_cut = lacks_cells || last.is_quoted ||
                        last.open_brackets > above->open_brackets ||
                        (uses_last_cell && last.cells == above->cells &&
                         is_part_of_number(last.last_cell, above, count));
    return is_cut ? last_size : 0;
}

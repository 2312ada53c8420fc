// Compares a text's last line with the lines above it, to see whether it was truncated.
#include "import/truncated_line.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MAX_LINES_ABOVE = 8, MIN_NUMBERS_ABOVE = 3 };

typedef struct {
    const char *start;
    size_t cell_count;
    bool ends_in_quotes;
    bool closes_earlier_quote; // one that an earlier line opened
    int open_bracket_count;    // at its end
    char last_cell[48];        // without quotes or blanks, and with a point for a decimal comma
} LineSummary;

static bool is_line_end(char character) {
    return character == '\n' || character == '\r';
}

static LineSummary summarise_line(const char *text, const char *line_end, char delimiter) {
    LineSummary line = {.start = line_end, .cell_count = 1};
    while (line.start > text && !is_line_end(line.start[-1]))
        line.start--;
    size_t length = 0; // of the last cell so far
    bool has_cell_ended = false;
    for (const char *at = line.start; at < line_end; at++) {
        const bool is_blank = *at == ' ' || *at == '\t' || !*at;
        if (delimiter == ' ' && is_blank) {
            has_cell_ended = length > 0 && !line.ends_in_quotes;
            continue;
        }
        const bool is_delimiter = *at == delimiter && !line.ends_in_quotes;
        if (is_delimiter || has_cell_ended) {
            line.cell_count++;
            length = 0;
            has_cell_ended = false;
        }
        if (*at == '(' || *at == '[')
            line.open_bracket_count++;
        if (*at == ')' || *at == ']')
            line.open_bracket_count--;
        if (*at == '"') {
            line.ends_in_quotes = !line.ends_in_quotes;
            line.closes_earlier_quote = line.ends_in_quotes && length > 0;
        } else if (!is_delimiter && !is_blank && length + 1 < sizeof line.last_cell) {
            line.last_cell[length++] = *at == ',' ? '.' : *at;
        }
        line.last_cell[length] = '\0';
    }
    return line;
}

// Summarises the lines before `line_start`, nearest first, for as long as they have equally many
// cells. Returns how many there are.
static size_t summarise_lines_above(const char *text, const char *line_start, char delimiter,
                                    LineSummary above[MAX_LINES_ABOVE]) {
    size_t count = 0;
    for (; count < MAX_LINES_ABOVE; count++) {
        const char *line_end = line_start;
        while (line_end > text && is_line_end(line_end[-1]))
            line_end--;
        above[count] = summarise_line(text, line_end, delimiter);
        if (line_end == text || above[count].cell_count != above[0].cell_count)
            break;
        line_start = above[count].start;
    }
    return count;
}

static bool starts_with_number(const char *cell) {
    return strspn(*cell == '-' ? cell + 1 : cell, DIGITS) > 0;
}

static size_t count_decimals(const char *cell) {
    const char *point = strchr(cell, '.');
    return point ? strspn(point + 1, DIGITS) : 0;
}

static char last_character(const char *text) {
    return text[strlen(text) - 1];
}

// How the numbers in the last column are written, and how they vary.
typedef struct {
    size_t count;
    size_t decimals;         // of the nearest
    bool has_fixed_decimals; // all have that many
    bool is_zero_padded;     // some end in a zero after the point
    double largest_step;     // from one line to the next
} LastColumnNumbers;

static LastColumnNumbers describe_last_column(const LineSummary *above, size_t line_count) {
    LastColumnNumbers column = {.decimals = count_decimals(above[0].last_cell),
                                .has_fixed_decimals = true};
    for (size_t i = 0; i < line_count && starts_with_number(above[i].last_cell); i++) {
        const char *cell = above[i].last_cell;
        column.count++;
        column.has_fixed_decimals &= count_decimals(cell) == column.decimals;
        column.is_zero_padded |= column.decimals > 0 && last_character(cell) == '0';
        if (i > 0) {
            const double step = strtod(cell, NULL) - strtod(above[i - 1].last_cell, NULL);
            column.largest_step = fmax(column.largest_step, fabs(step));
        }
    }
    return column;
}

// A number with few decimals may only be a round one. It was truncated if the column pads its
// numbers with zeroes, or if it is also far from the numbers above.
static bool is_truncated_number(const char *cell, const LineSummary *above, size_t line_count) {
    static const double MAX_STEP_RATIO = 4;
    const LastColumnNumbers column = describe_last_column(above, line_count);
    if (column.count < MIN_NUMBERS_ABOVE || cell[strspn(cell, DIGITS ".+-eE")])
        return false;
    if (!*cell)
        return true;
    const char *previous = above[0].last_cell;
    if (!strchr(DIGITS, last_character(cell)))
        return last_character(previous) != last_character(cell);

    const bool lacks_decimals = column.has_fixed_decimals && count_decimals(cell) < column.decimals;
    // Under 2.5, 5.0 and 7.5, a bare 10 is only how people type it, so one decimal is not enough.
    if (lacks_decimals && column.is_zero_padded && column.decimals > 1)
        return true;
    const bool is_far =
        fabs(strtod(cell, NULL) - strtod(previous, NULL)) > MAX_STEP_RATIO * column.largest_step;
    const bool is_prefix_of_previous =
        strlen(cell) < strlen(previous) && strncmp(cell, previous, strlen(cell)) == 0;
    return is_far && (is_prefix_of_previous ||
                      (lacks_decimals && (column.is_zero_padded || column.decimals > 1)));
}

size_t truncated_line_size(const char *text, size_t size, char delimiter, bool uses_last_cell) {
    const LineSummary last = summarise_line(text, text + size, delimiter);
    LineSummary above[MAX_LINES_ABOVE];
    const size_t above_count = summarise_lines_above(text, last.start, delimiter, above);
    const bool is_blank = last.cell_count == 1 && !*last.last_cell && !last.ends_in_quotes;
    if (is_blank || !above_count || last.closes_earlier_quote || *last.start == '#')
        return 0;
    const bool lacks_cells = above_count > 1 && last.cell_count < above[0].cell_count;
    const bool is_truncated = lacks_cells || last.ends_in_quotes ||
                              last.open_bracket_count > above[0].open_bracket_count ||
                              (uses_last_cell && last.cell_count == above[0].cell_count &&
                               is_truncated_number(last.last_cell, above, above_count));
    return is_truncated ? (size_t)(text + size - last.start) : 0;
}

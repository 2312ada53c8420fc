// Finds a table's delimiter, its row of titles under any others, its units and its decimal mark.
#include <string.h>

#include "import/table/cells.h"
#include "import/table/table.h"

enum { MOST_ROWS_ABOVE = 100 };

static size_t count_numbers(const Row *row) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += cell_is_number(row->cells[i]) || cell_clock(row->cells[i], &(double){0});
    return count;
}

static size_t count_words(const Row *row) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += *row->cells[i] != '\0';
    return count - count_numbers(row);
}

// Titles may be written as a comment.
static void set_titles(Columns *columns, const Row *row, char delimiter, bool are_blank) {
    bool skips = delimiter == ' ' && !are_blank &&
                 (strcmp(row->cells[0], "#") == 0 || strcmp(row->cells[0], "%") == 0);
    for (size_t i = skips; i < row->count; i++)
        PUSH(columns->titles, title_of(are_blank ? "" : row->cells[i]));
}

// Rows of words between the titles and the data are units, or remarks.
static bool try_titles(Heading *heading, const Row *titles, const Row *data, const Mapping *mapping,
                       Report *report) {
    const Row *end = heading->sample.rows.items + heading->sample.rows.count;
    columns_free(&heading->columns);
    set_titles(&heading->columns, titles ? titles : data, heading->delimiter, !titles);
    for (; titles && data < end && count_numbers(data) < 2; data++) {
        for (size_t i = 0; data->count > 2 && i < data->count && i < heading->columns.titles.count;
             i++) {
            if (!*heading->columns.titles.items[i].unit)
                title_set_unit(&heading->columns.titles.items[i], data->cells[i]);
        }
    }
    heading->titles = titles;
    heading->first_line = data < end ? data->line : end[-1].line + 1;
    return columns_find(&heading->columns, (Evidence){data, (size_t)(end - data)}, mapping, report);
}

// Of the rows that fail, the one most like titles says why.
typedef struct {
    size_t likeness;
    Report report;
} Excuse;

static bool try_delimiter(Heading *heading, const Mapping *mapping, Excuse *excuse) {
    const size_t count = heading->sample.rows.count;
    const bool is_by_number = json_is_number(mapping->columns[ROLE_TIME]);
    for (size_t i = 0; i < count && i < MOST_ROWS_ABOVE; i++) {
        const Row *row = &heading->sample.rows.items[i];
        size_t words = count_words(row), numbers = count_numbers(row);
        bool is_data = numbers >= 3 && numbers > words, is_over_data = false;
        for (size_t below = i + 1; below < count && below <= i + 3; below++)
            is_over_data |= count_numbers(&heading->sample.rows.items[below]) >= 2 &&
                            heading->sample.rows.items[below].count + 2 >= row->count;
        Report report = {0};
        if (is_data ? !is_by_number : words < 2 || (is_by_number && !is_over_data))
            rt_fail(&report, "no row names the columns; give their numbers, from 1: --column "
                             "time=1 --column x=2 --column y=3 --column z=4");
        else if (try_titles(heading, is_data ? NULL : row, is_data ? row : row + 1, mapping,
                            &report))
            return true;
        size_t likeness = is_data ? 1 : is_over_data && words > numbers ? 1 + words : 0;
        if (likeness > excuse->likeness) {
            *excuse = (Excuse){likeness, report};
            if (!is_data)
                rt_add_context(&excuse->report, "line %zu", row->line);
        }
    }
    return false;
}

bool heading_learn_decimal(Heading *heading, const char *text, Report *report) {
    if (!strpbrk(text, ".,") || !cell_is_number(text))
        return true;
    heading->decimal = cell_decimal(text);
    // Where commas part the cells, a point is always decimal; and semicolons are there to free the
    // comma.
    bool has_comma = strchr(text, ',');
    if (!heading->decimal && has_comma == (heading->delimiter == ';'))
        heading->decimal = has_comma ? DECIMAL_COMMA : DECIMAL_POINT;
    return heading->decimal || rt_fail(report,
                                       "\"%s\" may be a fraction, or over a thousand; give "
                                       "--decimal point or --decimal comma",
                                       text);
}

// By the columns that are used. With no number to be sure by, it is left to the first doubtful one.
static Decimal vote_on_decimal(const Heading *heading) {
    const Columns *columns = &heading->columns;
    size_t votes[3] = {0};
    EACH (row, heading->sample.rows) {
        if (row->line < heading->first_line)
            continue;
        votes[cell_decimal(row_cell(row, columns->time))]++;
        EACH (input, columns->inputs)
            votes[cell_decimal(row_cell(row, *input))]++;
        EACH (group, columns->groups) {
            for (ColumnRole role = ROLE_X; role < ROLES; role++)
                votes[cell_decimal(row_cell(row, group->columns[role]))]++;
        }
    }
    return votes[DECIMAL_COMMA] > votes[DECIMAL_POINT] ? DECIMAL_COMMA
           : votes[DECIMAL_POINT]                      ? DECIMAL_POINT
                                                       : DECIMAL_AUTO;
}

// As Unity and Unreal print a vector: (1.0, 2.0, 3.0), or X=1 Y=2 Z=3.
static bool check_for_vectors(const Sample *sample, Report *report) {
    EACH (row, sample->rows) {
        for (size_t i = 0; i < row->count; i++) {
            const char *text = row->cells[i];
            const char *opening = strpbrk(text, "(=");
            if (opening &&
                (*opening == '(' ? !strchr(opening, ')') : opening > text && opening[-1] == 'X') &&
                strspn(opening + 1, "-.0123456789") && row > sample->rows.items)
                return rt_fail(report,
                               "line %zu: a cell holds a whole vector; write x, y and z as columns "
                               "of their own",
                               row->line);
        }
    }
    return true;
}

bool heading_find(Heading *heading, FILE *file, const Mapping *mapping, Report *report) {
    Excuse excuse = {0};
    // A comma may be in the numbers of any of the others.
    for (const char *delimiter = "\t;|, "; *delimiter; delimiter++) {
        heading_free(heading);
        *heading = (Heading){*delimiter, .sample = sheet_sample(file, *delimiter)};
        if (!try_delimiter(heading, mapping, &excuse))
            continue;
        heading->decimal = mapping->decimal ? mapping->decimal : vote_on_decimal(heading);
        return true;
    }
    sample_free(&heading->sample);
    heading->sample = sheet_sample(file, ',');
    if (!check_for_vectors(&heading->sample, report))
        return false;
    return excuse.likeness ? rt_fail(report, "%s", excuse.report.message)
                           : rt_fail(report, NOT_A_REPLAY);
}

void heading_free(Heading *heading) {
    columns_free(&heading->columns);
    sample_free(&heading->sample);
}

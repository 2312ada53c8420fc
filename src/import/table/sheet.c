#include "import/table/sheet.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

#include "base/file.h"

enum { BLOCK = 1 << 16, SAMPLE_ROWS = 400, SAMPLE_BYTES = 1 << 20, LONGEST_ROW = 1 << 22 };

typedef struct {
    RowReader *read;
    void *user;
    bool drops_empties, has_stopped, has_text, is_after_return;
    size_t line, breaks, bytes; // the row's first line; line breaks in its cells; its size so far
    ARRAY(char) text;
    ARRAY(size_t) starts;
    ARRAY(char *) cells;
} Parsing;

static void take_cell(void *cell, size_t size, void *user) {
    Parsing *parsing = user;
    const char *text = cell;
    while (size && (*text == ' ' || *text == '\t')) {
        text++;
        size--;
    }
    while (size && (text[size - 1] == ' ' || text[size - 1] == '\t'))
        size--;
    if (!size && parsing->drops_empties)
        return;
    PUSH(parsing->starts, parsing->text.count);
    RESERVE(parsing->text, parsing->text.count + size + 1);
    char *out = parsing->text.items + parsing->text.count;
    for (size_t i = 0; i < size; i++)
        parsing->breaks += (out[i] = text[i]) == '\n';
    out[size] = '\0';
    parsing->text.count += size + 1;
    parsing->has_text |= size > 0;
}

static void take_row(int ending, void *user) {
    Parsing *parsing = user;
    bool is_second_half = ending == '\n' && parsing->is_after_return && !parsing->starts.count;
    RESERVE(parsing->cells, parsing->starts.count);
    for (size_t i = 0; i < parsing->starts.count; i++)
        parsing->cells.items[i] = parsing->text.items + parsing->starts.items[i];
    if (parsing->has_text && !parsing->has_stopped)
        parsing->has_stopped =
            !parsing->read(parsing->user, &(Row){parsing->cells.items, parsing->starts.count,
                                                 parsing->line, ending < 0});
    parsing->line += parsing->breaks + !is_second_half;
    parsing->is_after_return = ending == '\r';
    parsing->has_text = false;
    parsing->breaks = parsing->bytes = parsing->text.count = parsing->starts.count = 0;
}

bool sheet_read(FILE *file, char delimiter, RowReader *read, void *user, Report *report) {
    Parsing parsing = {read, user, delimiter == ' ', .line = 1};
    struct csv_parser parser;
    if (csv_init(&parser, CSV_REPALL_NL) != 0)
        rt_out_of_memory();
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, BLOCK);
    rewind(file);
    char *block = rt_alloc(BLOCK + 1, 1);
    bool is_first = true;
    for (size_t size; !parsing.has_stopped && parsing.bytes < LONGEST_ROW &&
                      (size = fread(block, 1, BLOCK, file));
         is_first = false) {
        size_t skipped = is_first ? (size_t)(rt_skip_bom(block) - block) : 0;
        parsing.bytes += size;
        if (csv_parse(&parser, block + skipped, size - skipped, take_cell, take_row, &parsing) !=
            size - skipped)
            rt_out_of_memory();
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool valid =
        parsing.has_stopped ||
        ((!ferror(file) || rt_fail(report, "%s", strerror(errno))) &&
         ((parsing.bytes < LONGEST_ROW && csv_fini(&parser, take_cell, take_row, &parsing) == 0) ||
          rt_fail(report,
                  "line %zu, column %zu: the row never ends; is a quotation mark left open?",
                  parsing.line, parsing.starts.count + 1)));
    csv_free(&parser);
    free(block);
    free(parsing.text.items);
    free(parsing.starts.items);
    free(parsing.cells.items);
    return valid;
}

static bool keep_row(void *user, const Row *row) {
    Sample *sample = user;
    Row kept = {rt_alloc(row->count, sizeof(char *)), row->count, row->line, row->is_cut};
    for (size_t i = 0; i < row->count; i++)
        sample->bytes += strlen(kept.cells[i] = rt_copy_text(row->cells[i])) + 1;
    PUSH(sample->rows, kept);
    return sample->rows.count < SAMPLE_ROWS && sample->bytes < SAMPLE_BYTES;
}

Sample sheet_sample(FILE *file, char delimiter) {
    Sample sample = {0};
    sheet_read(file, delimiter, keep_row, &sample, &(Report){0});
    return sample;
}

void sample_free(Sample *sample) {
    EACH (row, sample->rows) {
        for (size_t i = 0; i < row->count; i++)
            free(row->cells[i]);
        free(row->cells);
    }
    free(sample->rows.items);
    *sample = (Sample){0};
}

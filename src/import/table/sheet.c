#include "import/table/sheet.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

#include "base/errand.h"
#include "base/file.h"

enum { BLOCK = 1 << 18, SAMPLE_ROWS = 400, SAMPLE_BYTES = 1 << 20, LONGEST_ROW = 1 << 22 };

// The rows that end in one block of the file, and then the cells of one that does not.
typedef struct {
    ARRAY(char) text;
    ARRAY(size_t) starts; // of each cell, in the text
    ARRAY(Row) rows;      // without their cells
} Batch;

// One batch is read on another thread while the next is parsed.
typedef struct {
    RowReader *read;
    void *user;
    Batch batch;
    ARRAY(char *) cells;
    bool has_stopped;
} Handing;

typedef struct {
    bool drops_empties, has_text, is_after_return;
    size_t line, breaks, bytes; // the row's first line; line breaks in its cells; its size so far
    size_t first_cell;          // of the row
    Batch batch;
} Parsing;

static void add_cell(Batch *batch, const char *text, size_t size, size_t *breaks) {
    PUSH(batch->starts, batch->text.count);
    RESERVE(batch->text, batch->text.count + size + 1);
    char *out = batch->text.items + batch->text.count;
    size_t found = 0;
    for (size_t i = 0; i < size; i++)
        found += (out[i] = text[i]) == '\n';
    out[size] = '\0';
    batch->text.count += size + 1;
    *breaks += found;
}

static void take_cell(void *cell, size_t size, void *user) {
    Parsing *parsing = user;
    const char *text = cell;
    while (size && (*text == ' ' || *text == '\t')) {
        text++;
        size--;
    }
    while (size && (text[size - 1] == ' ' || text[size - 1] == '\t'))
        size--;
    if (size || !parsing->drops_empties)
        add_cell(&parsing->batch, text, size, &parsing->breaks);
    parsing->has_text |= size > 0;
}

static void take_row(int ending, void *user) {
    Parsing *parsing = user;
    Batch *batch = &parsing->batch;
    size_t count = batch->starts.count - parsing->first_cell;
    bool is_second_half = ending == '\n' && parsing->is_after_return && !count;
    if (parsing->has_text)
        PUSH(batch->rows, (Row){NULL, count, parsing->line, ending < 0});
    parsing->first_cell = batch->starts.count -= parsing->has_text ? 0 : count;
    parsing->line += parsing->breaks + !is_second_half;
    parsing->is_after_return = ending == '\r';
    parsing->has_text = false;
    parsing->breaks = parsing->bytes = 0;
}

static void *read_batch(void *user) {
    Handing *handing = user;
    const Batch batch = handing->batch;
    const size_t *start = batch.starts.items;
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < batch.rows.count; i++) {
        Row row = batch.rows.items[i];
        RESERVE(handing->cells, row.count);
        row.cells = handing->cells.items;
        for (size_t cell = 0; cell < row.count; cell++)
            row.cells[cell] = batch.text.items + *start++;
        goes_on = handing->read(handing->user, &row);
    }
    handing->has_stopped = !goes_on;
    return NULL;
}

// False once the reader has stopped.
static bool hand_over(Parsing *parsing, Handing *handing, Errand *errand) {
    errand_wait(errand);
    if (handing->has_stopped)
        return false;
    const Batch full = parsing->batch;
    Batch *next = &parsing->batch;
    *next = handing->batch;
    next->text.count = next->starts.count = next->rows.count = 0;
    for (size_t i = parsing->first_cell; i < full.starts.count; i++) {
        const char *text = full.text.items + full.starts.items[i];
        add_cell(next, text, strlen(text), &(size_t){0});
    }
    parsing->first_cell = 0;
    handing->batch = full;
    errand_start(errand, read_batch, handing);
    return true;
}

static void free_batch(Batch *batch) {
    free(batch->text.items);
    free(batch->starts.items);
    free(batch->rows.items);
}

bool sheet_read(FILE *file, char delimiter, RowReader *read, void *user, Report *report) {
    Parsing parsing = {delimiter == ' ', .line = 1};
    Handing *handing = rt_alloc(1, sizeof *handing); // off the cache lines that parsing writes to
    *handing = (Handing){read, user};
    Errand errand = {0};
    struct csv_parser parser;
    if (csv_init(&parser, CSV_REPALL_NL) != 0)
        rt_out_of_memory();
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, BLOCK);
    rewind(file);
    char *block = rt_alloc(BLOCK + 1, 1);
    bool is_first = true, goes_on = true;
    for (size_t size;
         goes_on && parsing.bytes < LONGEST_ROW && (size = fread(block, 1, BLOCK, file));
         is_first = false) {
        size_t skipped = is_first ? (size_t)(rt_skip_bom(block) - block) : 0;
        parsing.bytes += size;
        if (csv_parse(&parser, block + skipped, size - skipped, take_cell, take_row, &parsing) !=
            size - skipped)
            rt_out_of_memory();
        goes_on = hand_over(&parsing, handing, &errand);
    }
    const int error = ferror(file) ? errno : 0;
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool ends =
        parsing.bytes < LONGEST_ROW && csv_fini(&parser, take_cell, take_row, &parsing) == 0;
    hand_over(&parsing, handing, &errand);
    errand_wait(&errand);
    bool valid =
        handing->has_stopped ||
        ((!error || rt_fail(report, "%s", strerror(error))) &&
         (ends ||
          rt_fail(report,
                  "line %zu, column %zu: the row never ends; is a quotation mark left open?",
                  parsing.line, parsing.batch.starts.count + 1)));
    csv_free(&parser);
    free(block);
    free_batch(&parsing.batch);
    free_batch(&handing->batch);
    free(handing->cells.items);
    free(handing);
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

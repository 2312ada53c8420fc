// Parses a delimited file in batches. One batch is visited on another thread while the next is
// parsed.
#include "import/table/csv_file.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

#include "import/truncated_line.h"
#include "io/read.h"
#include "os/thread.h"

enum { BLOCK_SIZE = 1 << 16, MAX_ROW_BYTES = 1 << 22 };
// A batch is full once it has both this many bytes and this many rows.
enum { MIN_BATCH_BYTES = 1 << 18, MIN_BATCH_ROWS = 8 };

// All that the visiting thread uses.
typedef struct {
    CsvRowVisitor *visit;
    void *user;
    CsvBatch batch;
    bool has_stopped;
} BatchConsumer;

typedef struct {
    char delimiter;
    CsvBatch batch;
    BatchConsumer *consumer; // or NULL, to stop after one batch
    OsThread consumer_thread;
    bool has_stopped;
    bool is_after_carriage_return;

    // The row that is being parsed.
    size_t line;
    size_t quoted_line_breaks;
    size_t row_bytes;      // counted in whole blocks, to find a row that never ends
    size_t row_first_cell; // in the batch
    bool row_has_text;
    bool is_in_brackets; // the next cell continues the last
} CsvParser;

// Once a batch's text has stopped growing, makes its rows and cells point into that text.
static void resolve_pointers(CsvBatch *batch) {
    RESERVE(batch->cells, batch->cell_offsets.count);
    for (size_t i = 0; i < batch->cell_offsets.count; i++)
        batch->cells.items[i] = batch->text.items + batch->cell_offsets.items[i];
    char **cells = batch->cells.items;
    EACH (row, batch->rows) {
        row->cells = cells;
        cells += row->count;
    }
}

static void *consume_batch(void *user) {
    BatchConsumer *consumer = user;
    resolve_pointers(&consumer->batch);
    for (size_t i = 0; i < consumer->batch.rows.count && !consumer->has_stopped; i++)
        consumer->has_stopped = !consumer->visit(consumer->user, &consumer->batch.rows.items[i]);
    return NULL;
}

// Gives the parsed batch to the consumer, and reuses the memory of the batch before.
static void submit_batch(CsvParser *parser) {
    os_thread_join(&parser->consumer_thread);
    parser->has_stopped = !parser->consumer || parser->consumer->has_stopped;
    if (parser->has_stopped)
        return;
    CsvBatch recycled = parser->consumer->batch;
    recycled.rows.count = 0;
    recycled.cell_offsets.count = 0;
    recycled.text.count = 0;
    parser->consumer->batch = parser->batch;
    parser->batch = recycled;
    parser->row_first_cell = 0;
    os_thread_start(&parser->consumer_thread, consume_batch, parser->consumer);
}

// Some loggers pad their cells with zero bytes.
static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\0';
}

// Whether the text is part of a list of numbers in brackets, and does not close those.
static bool is_unclosed_number_list(const char *text) {
    return !text[strspn(text, "([ ,.+-0123456789eE")];
}

static void on_cell(void *data, size_t size, void *user) {
    CsvParser *parser = user;
    CsvBatch *batch = &parser->batch;
    const char *text = data;
    while (size && is_blank(*text)) {
        text++;
        size--;
    }
    while (size && is_blank(text[size - 1]))
        size--;
    if (parser->has_stopped || (!size && parser->delimiter == ' '))
        return;
    if (parser->is_in_brackets) // the delimiter replaces the last cell's terminator
        batch->text.items[batch->text.count - 1] = parser->delimiter;
    else
        PUSH(batch->cell_offsets, batch->text.count);
    RESERVE(batch->text, batch->text.count + size + 1);
    char *copy = batch->text.items + batch->text.count;
    size_t line_breaks = 0;
    for (size_t i = 0; i < size; i++) {
        const char character = text[i];
        copy[i] = character;
        line_breaks += character == '\n';
    }
    copy[size] = '\0';
    batch->text.count += size + 1;
    parser->quoted_line_breaks += line_breaks;
    parser->row_has_text |= size > 0;
    if (parser->is_in_brackets || *copy == '(' || *copy == '[')
        parser->is_in_brackets = size && is_unclosed_number_list(copy);
}

// libcsv reports each half of a CRLF as the end of a row.
static void on_row_end(int terminator, void *user) {
    CsvParser *parser = user;
    CsvBatch *batch = &parser->batch;
    const size_t cell_count = batch->cell_offsets.count - parser->row_first_cell;
    if (parser->row_has_text)
        PUSH(batch->rows, (CsvRow){.count = cell_count, .line = parser->line});
    else
        batch->cell_offsets.count -= cell_count;
    const bool completes_crlf =
        terminator == '\n' && parser->is_after_carriage_return && !cell_count;
    parser->line += parser->quoted_line_breaks + (completes_crlf ? 0 : 1);
    parser->is_after_carriage_return = terminator == '\r';

    parser->quoted_line_breaks = 0;
    parser->row_bytes = 0;
    parser->row_first_cell = batch->cell_offsets.count;
    parser->row_has_text = false;
    parser->is_in_brackets = false;
    if (batch->text.count > MIN_BATCH_BYTES && batch->rows.count >= MIN_BATCH_ROWS)
        submit_batch(parser);
}

// The bytes in a truncated last line, or 0. `block` is scratch memory.
static size_t find_truncated_size(const CsvFile *file, char *block) {
    const size_t tail_start = file->size > BLOCK_SIZE ? file->size - BLOCK_SIZE : 0;
    os_stream_seek(file->stream, (int64_t)tail_start, SEEK_SET);
    const size_t tail_size = fread(block, 1, BLOCK_SIZE, file->stream);
    return truncated_line_size(block, tail_size, file->delimiter, file->uses_last_cell);
}

// Parses the stream's first `size` bytes, unless the parser stops or a row is too long.
static void parse_blocks(FILE *stream, size_t size, char *block, struct csv_parser *csv,
                         CsvParser *parser) {
    rewind(stream);
    size_t offset = 0;
    while (!parser->has_stopped && parser->row_bytes < MAX_ROW_BYTES) {
        const size_t block_size = fread(block, 1, MIN(size - offset, BLOCK_SIZE), stream);
        if (!block_size)
            break;
        const char *text = offset == 0 ? rt_skip_bom(block) : block;
        const size_t text_size = block_size - (size_t)(text - block);
        offset += block_size;
        parser->row_bytes += block_size;
        if (csv_parse(csv, text, text_size, on_cell, on_row_end, parser) != text_size)
            rt_out_of_memory();
    }
}

// Ends the last row. Fails if that row is too long, or is inside quotes.
static bool finish_parsing(struct csv_parser *csv, CsvParser *parser, Report *report) {
    csv_set_opts(csv, CSV_STRICT | CSV_STRICT_FINI);
    if (parser->row_bytes < MAX_ROW_BYTES && csv_fini(csv, on_cell, on_row_end, parser) == 0)
        return true;
    return rt_fail(report,
                   "line %zu, column %zu: the row never ends; is a quotation mark left open?",
                   parser->line, parser->batch.cell_offsets.count - parser->row_first_cell + 1);
}

static bool parse_file(CsvFile *file, CsvParser *parser, Report *report) {
    struct csv_parser csv;
    if (csv_init(&csv, CSV_REPALL_NL) != 0)
        rt_out_of_memory();
    csv_set_delim(&csv, (unsigned char)file->delimiter);
    csv_set_blk_size(&csv, BLOCK_SIZE);
    // The extra zero byte ends the block for rt_skip_bom.
    char *block = rt_alloc(BLOCK_SIZE + 1, 1);
    const size_t truncated_size = find_truncated_size(file, block);
    parse_blocks(file->stream, file->size - truncated_size, block, &csv, parser);
    const bool is_valid = ferror(file->stream) ? rt_fail(report, "%s", strerror(errno))
                                               : finish_parsing(&csv, parser, report);
    file->truncated_line = truncated_size ? parser->line : 0;
    csv_free(&csv);
    free(block);
    return is_valid;
}

bool csv_file_visit_rows(CsvFile *file, CsvRowVisitor *visit, void *user, Report *report) {
    // On the heap, the consumer shares no cache line with the parser.
    BatchConsumer *consumer = rt_alloc(1, sizeof *consumer);
    *consumer = (BatchConsumer){.visit = visit, .user = user};
    CsvParser parser = {.delimiter = file->delimiter, .consumer = consumer, .line = 1};
    Report parser_report = {0}; // the visitor may be writing to `report` meanwhile
    const bool is_parsed = parse_file(file, &parser, &parser_report);
    submit_batch(&parser);
    os_thread_join(&parser.consumer_thread);
    const bool is_valid =
        is_parsed || consumer->has_stopped || rt_fail(report, "%s", parser_report.message);
    csv_batch_free(&parser.batch);
    csv_batch_free(&consumer->batch);
    free(consumer);
    return is_valid;
}

CsvBatch csv_file_first_rows(CsvFile *file) {
    CsvParser parser = {.delimiter = file->delimiter, .line = 1};
    parse_file(file, &parser, &(Report){0});
    resolve_pointers(&parser.batch);
    return parser.batch;
}

void csv_batch_free(CsvBatch *batch) {
    free(batch->rows.items);
    free(batch->cells.items);
    free(batch->cell_offsets.items);
    free(batch->text.items);
    *batch = (CsvBatch){0};
}

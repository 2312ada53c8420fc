#include "import/table/sheet.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

#include "import/truncated_line.h"
#include "io/read.h"
#include "os/thread.h"

enum { BLOCK = 1 << 16, BATCH_BYTES = 1 << 18, LEAST_BATCH_ROWS = 8, LONGEST_ROW = 1 << 22 };

// It reads one batch on another thread while the next is parsed.
typedef struct {
    CsvRowVisitor *read;
    void *user;
    CsvBatch batch;
    bool has_stopped;
} Consumer;

typedef struct {
    char delimiter;
    CsvBatch batch;
    Consumer *consumer; // or NULL, to stop after one batch
    OsThread errand;
    bool has_stopped, is_after_return, is_in_brackets;
    // Of the row that is being parsed:
    size_t line, line_breaks, bytes, first_cell;
    bool has_text;
} Parser;

static void point_at_cells(CsvBatch *batch) {
    RESERVE(batch->cells, batch->starts.count);
    for (size_t i = 0; i < batch->starts.count; i++)
        batch->cells.items[i] = batch->text.items + batch->starts.items[i];
    char **cells = batch->cells.items;
    EACH (row, batch->rows) {
        row->cells = cells;
        cells += row->count;
    }
}

static void *consume(void *user) {
    Consumer *consumer = user;
    point_at_cells(&consumer->batch);
    for (size_t i = 0; i < consumer->batch.rows.count && !consumer->has_stopped; i++)
        consumer->has_stopped = !consumer->read(consumer->user, &consumer->batch.rows.items[i]);
    return NULL;
}

static void hand_over(Parser *parser) {
    os_thread_join(&parser->errand);
    parser->has_stopped = !parser->consumer || parser->consumer->has_stopped;
    if (parser->has_stopped)
        return;
    CsvBatch ignored_position = parser->consumer->batch;
    ignored_position.rows.count = ignored_position.starts.count = ignored_position.text.count =
        parser->first_cell = 0;
    parser->consumer->batch = parser->batch;
    parser->batch = ignored_position;
    os_thread_start(&parser->errand, consume, parser->consumer);
}

// Some loggers pad their cells with zero bytes.
static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\0';
}

static void add_cell(void *cell, size_t size, void *user) {
    Parser *parser = user;
    CsvBatch *batch = &parser->batch;
    const char *text = cell;
    for (; size && is_blank(*text); size--)
        text++;
    while (size && is_blank(text[size - 1]))
        size--;
    if (parser->has_stopped || (!size && parser->delimiter == ' '))
        return;
    if (parser->is_in_brackets)
        batch->text.items[batch->text.count - 1] = parser->delimiter;
    else
        PUSH(batch->starts, batch->text.count);
    RESERVE(batch->text, batch->text.count + size + 1);
    char *copy = batch->text.items + batch->text.count;
    size_t line_breaks = 0;
    for (size_t i = 0; i < size; i++)
        line_breaks += (copy[i] = text[i]) == '\n';
    copy[size] = '\0';
    batch->text.count += size + 1;
    parser->line_breaks += line_breaks;
    parser->has_text |= size > 0;
    if (parser->is_in_brackets || *copy == '(' || *copy == '[')
        parser->is_in_brackets =
            size && !strpbrk(copy, ")]") && !copy[strspn(copy, "([ ,.+-0123456789eE")];
}

static void end_row(int ending, void *user) {
    Parser *parser = user;
    CsvBatch *batch = &parser->batch;
    const size_t count = batch->starts.count - parser->first_cell;
    if (parser->has_text)
        PUSH(batch->rows, (CsvRow){.count = count, .line = parser->line});
    else
        batch->starts.count -= count;
    const bool ends_crlf = ending == '\n' && parser->is_after_return && !count;
    parser->line += parser->line_breaks + !ends_crlf;
    parser->is_after_return = ending == '\r';
    parser->first_cell = batch->starts.count;
    parser->has_text = parser->is_in_brackets = false;
    parser->line_breaks = parser->bytes = 0;
    if (batch->text.count > BATCH_BYTES && batch->rows.count >= LEAST_BATCH_ROWS)
        hand_over(parser);
}

static bool parse(CsvFile *sheet, Parser *parser, Report *report) {
    char *block = rt_alloc(BLOCK + 1, 1);
    fseeko(sheet->file, sheet->size > BLOCK ? (off_t)(sheet->size - BLOCK) : 0, SEEK_SET);
    size_t size = fread(block, 1, BLOCK, sheet->file);
    const size_t cut_size =
        truncated_line_size(block, size, sheet->delimiter, sheet->uses_last_cell);
    size_t left = sheet->size - cut_size;
    rewind(sheet->file);
    struct csv_parser csv;
    if (csv_init(&csv, CSV_REPALL_NL) != 0)
        rt_out_of_memory();
    csv_set_delim(&csv, (unsigned char)sheet->delimiter);
    csv_set_blk_size(&csv, BLOCK);
    for (bool is_first = true; !parser->has_stopped && parser->bytes < LONGEST_ROW &&
                               (size = fread(block, 1, left < BLOCK ? left : BLOCK, sheet->file));
         is_first = false) {
        const char *text = is_first ? rt_skip_bom(block) : block;
        left -= size;
        parser->bytes += size;
        size -= (size_t)(text - block);
        if (csv_parse(&csv, text, size, add_cell, end_row, parser) != size)
            rt_out_of_memory();
    }
    bool valid = !ferror(sheet->file) || rt_fail(report, "%s", strerror(errno));
    csv_set_opts(&csv, CSV_STRICT | CSV_STRICT_FINI);
    if (valid && (parser->bytes >= LONGEST_ROW || csv_fini(&csv, add_cell, end_row, parser) != 0))
        valid = rt_fail(report,
                        "line %zu, column %zu: the row never ends; is a quotation mark left open?",
                        parser->line, parser->batch.starts.count - parser->first_cell + 1);
    sheet->cut_line = cut_size ? parser->line : 0;
    csv_free(&csv);
    free(block);
    return valid;
}

bool sheet_read(CsvFile *sheet, CsvRowVisitor *read, void *user, Report *report) {
    Consumer *consumer = rt_alloc(1, sizeof *consumer); // off the cache lines that parsing writes
    *consumer = (Consumer){.read = read, .user = user};
    Parser parser = {.delimiter = sheet->delimiter, .consumer = consumer, .line = 1};
    Report own = {0}; // the consumer may be writing to `report`
    const bool is_parsed = parse(sheet, &parser, &own);
    hand_over(&parser);
    os_thread_join(&parser.errand);
    const bool valid = is_parsed || consumer->has_stopped || rt_fail(report, "%s", own.message);
    batch_free(&parser.batch);
    batch_free(&consumer->batch);
    free(consumer);
    return valid;
}

CsvBatch sheet_first_rows(CsvFile *sheet) {
    Parser parser = {.delimiter = sheet->delimiter, .line = 1};
    parse(sheet, &parser, &(Report){0});
    point_at_cells(&parser.batch);
    return parser.batch;
}

void batch_free(CsvBatch *batch) {
    free(batch->rows.items);
    free(batch->cells.items);
    free(batch->starts.items);
    free(batch->text.items);
    *batch = (CsvBatch){0};
}

#include "take/writer.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include "take/block.h"
#include "take/catalog.h"
#include "take/record.h"

// Columns arrive packed and assets mostly compressed, so higher levels gain next to nothing.
enum { ZSTD_LEVEL = 3 };

typedef struct {
    Numbers rows;
    size_t carried;
} OpenBlock;

struct TakeWriter {
    FILE *stream;
    uint64_t offset;
    Catalog catalog;
    size_t definitions_stored;
    ARRAY(OpenBlock) blocks; // by definition
    double start, end;       // of the open chunk; start > end while it is empty
};

static bool out_of_memory(Report *report) {
    return rt_fail(report, "out of memory");
}

// Writes and frees `bytes`.
static bool store(TakeWriter *writer, Bytes *bytes, Report *report) {
    bool stored = !bytes->failed || out_of_memory(report);
    if (stored && (fwrite(bytes->items, 1, bytes->count, writer->stream) != bytes->count ||
                   fflush(writer->stream) != 0))
        stored = rt_fail(report, "cannot write the take: %s", strerror(errno));
    writer->offset += bytes->count;
    rt_bytes_free(bytes);
    return stored;
}

static bool store_record(TakeWriter *writer, Record record, Cursor payload, Report *report) {
    if (payload.left > RECORD_MAX_SIZE)
        return rt_fail(report, "a take holds at most 1 GiB in one model, or in two seconds");
    Bytes bytes = {0};
    rt_record_put(&bytes, record, payload, ZSTD_LEVEL);
    return store(writer, &bytes, report);
}

// Writes and frees `payload`.
static bool store_built(TakeWriter *writer, Record record, Bytes *payload, Report *report) {
    bool stored = payload->failed ? out_of_memory(report)
                                  : store_record(writer, record, rt_cursor(payload), report);
    rt_bytes_free(payload);
    return stored;
}

static bool store_new_definitions(TakeWriter *writer, Report *report) {
    if (writer->definitions_stored == writer->catalog.definitions.count)
        return true;
    Bytes payload = {0};
    rt_catalog_put_definitions(&writer->catalog, writer->definitions_stored, &payload);
    writer->definitions_stored = writer->catalog.definitions.count;
    return store_built(writer, (Record){.type = RECORD_DEFINITIONS}, &payload, report);
}

TakeWriter *rt_writer_create(FILE *stream, Report *report) {
    TakeWriter *writer = malloc(sizeof *writer);
    if (!writer) {
        out_of_memory(report);
        return NULL;
    }
    *writer = (TakeWriter){.stream = stream, .start = INFINITY, .end = -INFINITY};
    Bytes preamble = {0};
    rt_preamble_put(&preamble);
    if (store(writer, &preamble, report))
        return writer;
    free(writer);
    return NULL;
}

bool rt_writer_define(TakeWriter *writer, Kind kind, const char *name, Cursor props,
                      Report *report) {
    size_t number = writer->blocks.count;
    assert((number == 0) == (kind == KIND_HEADER));
    if (number == MAX_DEFINITIONS)
        return rt_fail(report, "a take holds at most %d entities and names", MAX_DEFINITIONS);
    return (rt_catalog_define(&writer->catalog, number, kind, name, props) &&
            TRY_PUSH(writer->blocks, (OpenBlock){0})) ||
           out_of_memory(report);
}

bool rt_writer_asset(TakeWriter *writer, size_t definition, Cursor content, Report *report) {
    assert(writer->catalog.definitions.items[definition].kind == KIND_ASSET);
    if (!store_new_definitions(writer, report))
        return false;
    writer->catalog.definitions.items[definition].asset_offset = writer->offset;
    Record record = {.type = RECORD_ASSET, .number = (uint32_t)definition};
    return store_record(writer, record, content, report);
}

bool rt_writer_row(TakeWriter *writer, size_t track, const double *row, Report *report) {
    const Definition *definition = &writer->catalog.definitions.items[track];
    size_t width = rt_layout(definition->kind)->width;
    Numbers *rows = &writer->blocks.items[track].rows;
    assert(width && (!rows->count || rows->items[rows->count - width] <= row[ROW_TIME]));
    for (size_t i = 0; i < width; i++) {
        if (!(fabs(row[i]) <= VALUE_LIMIT))
            return rt_fail(report, "\"%s\" at %g s has the value %g; the limit is %g",
                           definition->name, row[ROW_TIME], row[i], VALUE_LIMIT);
    }
    if (rows->count == BLOCK_MAX_ROWS * width)
        return rt_fail(report, "\"%s\" has over %d samples in the two seconds before %g s",
                       definition->name, BLOCK_MAX_ROWS - CARRIED_ROWS, row[ROW_TIME]);
    if (!TRY_RESERVE(*rows, rows->count + width))
        return out_of_memory(report);
    memcpy(rows->items + rows->count, row, width * sizeof *row);
    rows->count += width;
    writer->start = fmin(writer->start, row[ROW_TIME]);
    writer->end = fmax(writer->end, row[ROW_TIME]);
    return true;
}

// Keeps the rows that the next chunk opens with.
static void carry_over(OpenBlock *block, Kind kind) {
    size_t width = rt_layout(kind)->width, rows = block->rows.count / width;
    const double *end = block->rows.items + block->rows.count;
    if (kind == KIND_EVENT || row_flags(end - width) & FLAG_GONE) {
        free(block->rows.items);
        *block = (OpenBlock){0};
        return;
    }
    block->carried = rows < CARRIED_ROWS ? rows : CARRIED_ROWS;
    block->rows.count = block->carried * width;
    memmove(block->rows.items, end - block->rows.count, block->rows.count * sizeof *end);
}

bool rt_writer_end_chunk(TakeWriter *writer, Report *report) {
    if (!store_new_definitions(writer, report))
        return false;
    if (writer->start > writer->end)
        return true;
    Catalog *catalog = &writer->catalog;
    assert(writer->end - writer->start <= CHUNK_MAX_SECONDS &&
           rt_catalog_accepts_chunk(catalog, writer->start, writer->end));
    Record record = {.type = RECORD_CHUNK,
                     .number = (uint32_t)catalog->chunks.count,
                     .start = writer->start,
                     .end = writer->end};
    if (!TRY_PUSH(catalog->chunks, (ChunkEntry){writer->offset, writer->start, writer->end}))
        return out_of_memory(report);
    Bytes payload = {0};
    for (size_t track = 0; track < writer->blocks.count; track++) {
        OpenBlock *open = &writer->blocks.items[track];
        if (!open->rows.count)
            continue;
        Kind kind = catalog->definitions.items[track].kind;
        size_t width = rt_layout(kind)->width, rows = open->rows.count / width;
        rt_block_put(&payload, (Block){track, open->carried, rows, width}, open->rows.items);
        if (rows > open->carried && !rt_catalog_add_rows(catalog, track, rows - open->carried))
            payload.failed = true;
        carry_over(open, kind);
    }
    writer->start = INFINITY;
    writer->end = -INFINITY;
    return store_built(writer, record, &payload, report);
}

bool rt_writer_finish(TakeWriter *writer, Report *report) {
    if (!rt_writer_end_chunk(writer, report))
        return false;
    Bytes payload = {0};
    rt_catalog_put_index(&writer->catalog, &payload);
    return store_built(writer, (Record){.type = RECORD_INDEX}, &payload, report);
}

void rt_writer_destroy(TakeWriter *writer) {
    if (!writer)
        return;
    EACH (block, writer->blocks)
        free(block->rows.items);
    free(writer->blocks.items);
    rt_catalog_free(&writer->catalog);
    free(writer);
}

// Writes a builder as a take: its definitions, its assets, and then its tracks merged into chunks
// in time order.
#include "import/take_builder.h"
#include "take/writer.h"

// A track's first row that is not yet written.
typedef struct {
    double time;
    size_t track;
    size_t offset; // in the item's rows
} PendingRow;

typedef ARRAY(PendingRow) PendingRowHeap; // a binary heap, with the earliest on top

static void sift_down(PendingRowHeap *heap, size_t parent) {
    while (2 * parent + 1 < heap->count) {
        size_t child = 2 * parent + 1;
        if (child + 1 < heap->count && heap->items[child + 1].time < heap->items[child].time)
            child++;
        if (!(heap->items[child].time < heap->items[parent].time))
            return;
        const PendingRow swapped = heap->items[parent];
        heap->items[parent] = heap->items[child];
        heap->items[child] = swapped;
        parent = child;
    }
}

// Whether the item has a row at `*offset`. Once a streamed item's rows are used up they are
// replaced with its next ones, and `*offset` goes back to 0.
static bool fetch_row(BuilderItem *item, size_t *offset) {
    if (*offset == item->rows.count && item->stream_rows) {
        *offset = 0;
        item->rows.count = 0;
        builder_item_read_stream(item);
    }
    return *offset < item->rows.count;
}

static PendingRowHeap heap_of_first_rows(TakeBuilder *builder) {
    PendingRowHeap heap = {0};
    for (size_t track = 0; track < builder->items.count; track++) {
        BuilderItem *item = &builder->items.items[track];
        size_t offset = 0;
        if (fetch_row(item, &offset))
            PUSH(heap, (PendingRow){.time = item->rows.items[ROW_TIME], .track = track});
    }
    for (size_t parent = heap.count / 2; parent-- > 0;)
        sift_down(&heap, parent);
    return heap;
}

static bool add_row_to_chunk(Chunker *chunker, const BuilderItem *item, size_t track,
                             const double *row, Report *report) {
    const size_t width = rt_track_layout(item->kind)->width;
    for (size_t i = 0; i < width; i++) {
        if (!(fabs(row[i]) <= MAX_STORED_VALUE))
            return rt_fail(report, "\"%s\" at %g s has the value %g; the limit is %g", item->name,
                           row[ROW_TIME], row[i], MAX_STORED_VALUE);
    }
    // The flag only stops the chunker from merging this row with an earlier one of the same time.
    // The memcpy below replaces it with the row's own flags.
    double *copy = rt_chunker_add_row(chunker, track, row[ROW_TIME], ROW_FLAG_TELEPORT);
    if (!copy)
        return rt_fail(report, "\"%s\" has over %d samples in the two seconds before %g s",
                       item->name, BLOCK_MAX_ROWS - CARRIED_ROWS, row[ROW_TIME]);
    memcpy(copy, row, width * sizeof *row);
    return true;
}

// A time that is not a number passes, so that add_row_to_chunk can refuse it.
static bool is_in_chunk(double time, double chunk_start) {
    return !(time - chunk_start >= CHUNK_MAX_SECONDS);
}

// Adds all that belongs in the chunk from the track on top of the heap.
static bool add_earliest_track(TakeBuilder *builder, PendingRowHeap *heap, double chunk_start,
                               Chunker *chunker, Report *report) {
    PendingRow *top = heap->items;
    BuilderItem *item = &builder->items.items[top->track];
    while (fetch_row(item, &top->offset)) {
        const double *row = item->rows.items + top->offset;
        if (!is_in_chunk(row[ROW_TIME], chunk_start))
            break;
        if (!add_row_to_chunk(chunker, item, top->track, row, report))
            return false;
        top->offset += rt_track_layout(item->kind)->width;
    }
    if (top->offset < item->rows.count) {
        top->time = item->rows.items[top->offset + ROW_TIME];
    } else {
        heap->count--;
        *top = heap->items[heap->count];
    }
    sift_down(heap, 0);
    return true;
}

static bool write_chunks(TakeBuilder *builder, TakeWriter *writer, Report *report) {
    Chunker chunker = {0};
    EACH (item, builder->items) {
        if (!rt_chunker_define(&chunker, item->kind))
            rt_out_of_memory();
    }
    PendingRowHeap heap = heap_of_first_rows(builder);
    bool is_written = true;
    while (is_written && heap.count) {
        const double chunk_start = heap.items->time;
        while (is_written && heap.count && is_in_chunk(heap.items->time, chunk_start))
            is_written = add_earliest_track(builder, &heap, chunk_start, &chunker, report);
        Chunk chunk = rt_chunker_pack(&chunker);
        is_written = is_written && rt_writer_add_chunk(writer, &chunk, report);
        rt_bytes_free(&chunk.payload);
        rt_chunker_advance(&chunker);
    }
    rt_chunker_free(&chunker);
    free(heap.items);
    return is_written;
}

static void accumulate_trauma(DoubleArray *rows, double decay) {
    Trauma trauma = {0};
    for (size_t at = 0; at < rows->count; at += rt_track_layout(KIND_TRAUMA)->width) {
        double *row = rows->items + at;
        trauma = retake_trauma_add(trauma, decay, row[ROW_TIME], row[TRAUMA_AMOUNT]);
        row[TRAUMA_LEVEL] = trauma.level;
    }
}

// Events, one-shots and trauma may have been added entity by entity, and so out of order.
static void finish_items(TakeBuilder *builder) {
    EACH (item, builder->items) {
        if (item->props.has_failed || item->content.has_failed)
            rt_out_of_memory();
        if (kind_is_instantaneous(item->kind) || item->kind == KIND_TRAUMA)
            rows_sort_by_time(&item->rows, rt_track_layout(item->kind)->width);
        if (item->kind == KIND_TRAUMA)
            accumulate_trauma(&item->rows, take_builder_camera_shake(builder, item->name).decay);
    }
}

static bool write_definitions(const TakeBuilder *builder, TakeWriter *writer, Report *report) {
    EACH (item, builder->items) {
        if (!rt_writer_define(writer, item->kind, item->name, rt_bytes_cursor(&item->props),
                              report))
            return false;
    }
    return true;
}

static bool write_assets(const TakeBuilder *builder, TakeWriter *writer, Report *report) {
    for (size_t i = 0; i < builder->items.count; i++) {
        const Bytes *content = &builder->items.items[i].content;
        if (content->count && !rt_writer_add_asset(writer, i, rt_bytes_cursor(content), report))
            return false;
    }
    return true;
}

bool take_builder_write(TakeBuilder *builder, FILE *stream, Report *report) {
    finish_items(builder);
    TakeWriter *writer = rt_writer_create(stream, report);
    const bool is_written =
        writer && write_definitions(builder, writer, report) &&
        write_assets(builder, writer, report) && write_chunks(builder, writer, report) &&
        take_builder_close_streams(builder, report) && rt_writer_finish(writer, report);
    rt_writer_destroy(writer);
    return is_written;
}

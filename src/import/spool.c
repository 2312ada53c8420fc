// Spills spools to their pool's temporary file, and reads them back.
#include "import/spool.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "import/take_builder.h"
#include "os/file.h"

enum { MAX_BUFFERED_DOUBLES = 1 << 19, PAGE_RECORDS = 256 };

Spool *spool_pool_add(SpoolPool *pool, size_t width) {
    Spool *spool = rt_alloc(1, sizeof *spool);
    *spool = (Spool){.pool = pool, .width = width};
    PUSH(pool->spools, spool);
    return spool;
}

bool spool_pool_check(const SpoolPool *pool, Report *report) {
    return !pool->error ||
           rt_fail(report, "cannot use a temporary file: %s", strerror(pool->error));
}

void spool_pool_free(SpoolPool *pool) {
    EACH (spool, pool->spools) {
        free((*spool)->buffer.items);
        free((*spool)->extents.items);
        free(*spool);
    }
    free(pool->spools.items);
    if (pool->file)
        fclose(pool->file);
}

// A short write sets no errno, and means that the disk is full.
static void record_error(SpoolPool *pool) {
    if (!pool->error)
        pool->error = errno ? errno : ENOSPC;
}

static void spill_spool(Spool *spool) {
    SpoolPool *pool = spool->pool;
    const size_t size = spool->buffer.count * sizeof(double);
    const size_t record_count = spool->buffer.count / spool->width;
    if (record_count) {
        if (!pool->error &&
            !os_stream_write_at(pool->file, pool->file_size, spool->buffer.items, size))
            record_error(pool);
        PUSH(spool->extents, (SpoolExtent){.first_record = spool->count - record_count,
                                           .record_count = record_count,
                                           .file_offset = pool->file_size});
        pool->file_size += size;
    }
    // A spool that gets few records gives its memory back.
    if (2 * spool->buffer.count < spool->buffer.capacity) {
        free(spool->buffer.items);
        spool->buffer = (DoubleArray){0};
    }
    spool->buffer.count = 0;
}

static void spill_pool(SpoolPool *pool) {
    if (!pool->file)
        pool->file = os_stream_open_temporary();
    if (!pool->file)
        record_error(pool);
    EACH (spool, pool->spools)
        spill_spool(*spool);
    pool->buffered_doubles = 0;
}

void spool_append(Spool *spool, const double *record) {
    if (spool->pool->buffered_doubles > MAX_BUFFERED_DOUBLES)
        spill_pool(spool->pool);
    rows_append(&spool->buffer, record, spool->width);
    spool->pool->buffered_doubles += spool->width;
    spool->count++;
}

static void read_records(const Spool *spool, const SpoolExtent *extent, size_t first_record,
                         size_t record_count, double *records) {
    SpoolPool *pool = spool->pool;
    const size_t record_size = spool->width * sizeof *records;
    const uint64_t offset =
        extent->file_offset + (first_record - extent->first_record) * record_size;
    if (!pool->error && !os_stream_read_at(pool->file, offset, records, record_count * record_size))
        record_error(pool);
}

void spool_load_all(Spool *spool) {
    if (!spool->extents.count)
        return;
    const size_t total = spool->count * spool->width;
    double *all = rt_alloc(total, sizeof *all);
    EACH (extent, spool->extents)
        read_records(spool, extent, extent->first_record, extent->record_count,
                     all + extent->first_record * spool->width);
    DoubleArray *buffer = &spool->buffer;
    if (buffer->count)
        memcpy(all + total - buffer->count, buffer->items, buffer->count * sizeof *all);
    free(buffer->items);
    *buffer = (DoubleArray){.items = all, .count = total, .capacity = total};
    spool->extents.count = 0;
}

void spool_sort(Spool *spool) {
    spool_load_all(spool);
    rows_sort_by_time(&spool->buffer, spool->width);
}

static size_t extent_end(const SpoolExtent *extent) {
    return extent->first_record + extent->record_count;
}

static void load_page(SpoolReader *reader, size_t first_record) {
    const Spool *spool = reader->spool;
    const SpoolExtent *extent = spool->extents.items;
    while (extent_end(extent) <= first_record)
        extent++;
    const size_t available = extent_end(extent) - first_record;
    reader->first_record = first_record;
    reader->record_count = available < PAGE_RECORDS ? available : PAGE_RECORDS;
    if (!reader->page)
        reader->page = rt_alloc(PAGE_RECORDS * spool->width, sizeof *reader->page);
    read_records(spool, extent, first_record, reader->record_count, reader->page);
}

const double *spool_read(SpoolReader *reader, size_t record) {
    const Spool *spool = reader->spool;
    assert(record < spool->count);
    const size_t spilled_count =
        spool->extents.count ? extent_end(&spool->extents.items[spool->extents.count - 1]) : 0;
    if (record >= spilled_count)
        return spool->buffer.items + (record - spilled_count) * spool->width;
    // For a record before the page, the difference wraps round to a large number.
    if (record - reader->first_record >= reader->record_count)
        load_page(reader, record);
    return reader->page + (record - reader->first_record) * spool->width;
}

void spool_reader_free(SpoolReader *reader) {
    free(reader->page);
    *reader = (SpoolReader){0};
}

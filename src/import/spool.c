#include "import/spool.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "import/take_builder.h"

enum { MOST_HELD = 1 << 19, PAGE_RECORDS = 256 };

Spool *spooler_add(Spooler *spooler, size_t width) {
    Spool *spool = rt_alloc(1, sizeof *spool);
    *spool = (Spool){spooler, width};
    PUSH(spooler->spools, spool);
    return spool;
}

bool spooler_check(const Spooler *spooler, Report *report) {
    return !spooler->error ||
           rt_fail(report, "cannot use a temporary file: %s", strerror(spooler->error));
}

void spooler_free(Spooler *spooler) {
    EACH (spool, spooler->spools) {
        free((*spool)->held.items);
        free((*spool)->extents.items);
        free(*spool);
    }
    free(spooler->spools.items);
    if (spooler->file)
        fclose(spooler->file);
}

static void note(Spooler *spooler, bool worked) {
    if (!worked && !spooler->error)
        spooler->error = errno ? errno : ENOSPC;
}

static void spill(Spooler *spooler) {
    note(spooler, spooler->file || (spooler->file = tmpfile()));
    EACH (each, spooler->spools) {
        Spool *spool = *each;
        size_t bytes = spool->held.count * sizeof(double),
               records = spool->held.count / spool->width;
        errno = 0;
        if (records) {
            note(spooler, !spooler->error && pwrite(fileno(spooler->file), spool->held.items, bytes,
                                                    spooler->size) == (ssize_t)bytes);
            PUSH(spool->extents, (struct Extent){spool->count - records, records, spooler->size});
        }
        spooler->size += (off_t)bytes;
        if (2 * spool->held.count < spool->held.capacity) { // it has grown quiet
            free(spool->held.items);
            spool->held = (DoubleArray){0};
        }
        spool->held.count = 0;
    }
    spooler->held = 0;
}

void spool_put(Spool *spool, const double *record) {
    if (spool->spooler->held > MOST_HELD)
        spill(spool->spooler);
    RESERVE(spool->held, spool->held.count + spool->width);
    memcpy(spool->held.items + spool->held.count, record, spool->width * sizeof *record);
    spool->held.count += spool->width;
    spool->spooler->held += spool->width;
    spool->count++;
}

static void load(const Spool *spool, const struct Extent *extent, size_t first, size_t count,
                 double *out) {
    Spooler *spooler = spool->spooler;
    size_t each = spool->width * sizeof *out;
    note(spooler,
         !spooler->error && pread(fileno(spooler->file), out, count * each,
                                  extent->offset + (off_t)((first - extent->first) * each)) ==
                                (ssize_t)(count * each));
}

void spool_hold(Spool *spool) {
    if (!spool->extents.count)
        return;
    size_t total = spool->count * spool->width;
    double *all = rt_alloc(total, sizeof *all);
    EACH (extent, spool->extents)
        load(spool, extent, extent->first, extent->count, all + extent->first * spool->width);
    if (spool->held.count)
        memcpy(all + total - spool->held.count, spool->held.items, spool->held.count * sizeof *all);
    free(spool->held.items);
    spool->held = (DoubleArray){all, total, total};
    spool->extents.count = 0;
}

void spool_sort(Spool *spool) {
    spool_hold(spool);
    rows_sort_by_time(&spool->held, spool->width);
}

const double *spool_read(SpoolReader *reader, size_t record) {
    const Spool *spool = reader->spool;
    size_t stored = spool->extents.count ? spool->extents.items[spool->extents.count - 1].first +
                                               spool->extents.items[spool->extents.count - 1].count
                                         : 0;
    if (record >= stored)
        return spool->held.items + (record - stored) * spool->width;
    if (record - reader->first >= reader->count) {
        const struct Extent *extent = spool->extents.items;
        while (extent->first + extent->count <= record)
            extent++;
        size_t left = extent->first + extent->count - record;
        *reader = (SpoolReader){
            spool, record, left < PAGE_RECORDS ? left : PAGE_RECORDS,
            reader->page ? reader->page : rt_alloc(PAGE_RECORDS * spool->width, sizeof(double))};
        load(spool, extent, record, reader->count, reader->page);
    }
    return reader->page + (record - reader->first) * spool->width;
}

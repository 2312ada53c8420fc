// Spools: lists of records that together may be larger than memory. Each record is a fixed number
// of doubles. Older records spill to a temporary file, which the spools of one pool share.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "take/block.h"

typedef struct SpoolPool SpoolPool;

// Consecutive records of one spool that are in the file.
typedef struct {
    size_t first_record, record_count;
    uint64_t file_offset;
} SpoolExtent;

typedef struct {
    SpoolPool *pool;
    size_t width;       // doubles in a record
    size_t count;       // of records, in the file and in memory
    DoubleArray buffer; // the latest records, which have not spilled
    ARRAY(SpoolExtent) extents;
} Spool;

// All zeroes is an empty pool. Its spools point to it, so it must not move.
struct SpoolPool {
    ARRAY(Spool *) spools;
    size_t buffered_doubles; // appended since the last spill
    FILE *file;
    uint64_t file_size;
    _Atomic int error; // the first errno, after which records may read as zeroes
};

// The pool owns the new spool.
Spool *spool_pool_add(SpoolPool *pool, size_t width);
// Fails if any use of the temporary file has.
bool spool_pool_check(const SpoolPool *pool, Report *report);
void spool_pool_free(SpoolPool *pool);

void spool_append(Spool *spool, const double *record);
// Brings all the records into `buffer`, where they may be changed. A caller that removes some must
// set `count` to match.
void spool_load_all(Spool *spool);
// Sorts by each record's first number. Equal records keep their order.
void spool_sort(Spool *spool);

// Reads records through a cache of one page. Set `spool`, and leave the rest zero. Each thread
// needs its own.
typedef struct {
    const Spool *spool;
    double *page;
    size_t first_record, record_count; // in the page
} SpoolReader;

// The record is valid until the reader's next read.
const double *spool_read(SpoolReader *reader, size_t record);
void spool_reader_free(SpoolReader *reader);

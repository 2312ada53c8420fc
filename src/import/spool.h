// Lists of records that together may be larger than memory. The older ones go to a temporary file.
#pragma once

#include <stdio.h>

#include "take/block.h"

typedef struct Spooler Spooler;

// Records that are in the file.
struct Extent {
    size_t first, count;
    off_t offset;
};

typedef struct {
    Spooler *spooler;
    size_t width, count; // doubles in a record; records
    DoubleArray held;    // the last ones
    ARRAY(struct Extent) extents;
} Spool;

// All zeroes is an empty one, which must then stay where it is.
struct Spooler {
    ARRAY(Spool *) spools;
    FILE *file;
    size_t held; // doubles
    off_t size;
    _Atomic int error; // the first errno, after which records may read as zeroes
};

Spool *spooler_add(Spooler *spooler, size_t width);
bool spooler_check(const Spooler *spooler, Report *report);
void spooler_free(Spooler *spooler);

void spool_put(Spool *spool, const double *record);
// Brings all of it into `held`, where it may be changed. Then set `count` to match.
void spool_hold(Spool *spool);
void spool_sort(Spool *spool); // by each record's first number; equal ones keep their order

// Set `spool`, and leave the rest zero. Free its page.
typedef struct {
    const Spool *spool;
    size_t first, count;
    double *page;
} SpoolReader;

const double *spool_read(SpoolReader *reader, size_t record); // valid until its next read

// Checks a take's chunks and times against the limits.
#include "take/size_limits.h"

#include <math.h>

#include "take/block.h"

enum { MAX_CHUNK_NUMBERS = 1 << 26, MAX_DAYS = 100 };
static const double SECONDS_PER_DAY = 86400;
// This limit allows for clocks that count from the year 1. Up to it, a double still tells apart the
// sub-frames of motion blur.
static const double MAX_TIME_SECONDS = 1e11;

bool rt_limits_check_chunk(const Catalog *catalog, ByteCursor blocks, double start,
                           Report *report) {
    uint64_t number_count = 0;
    Block block;
    while (blocks.remaining && rt_block_read_header(&blocks, &block)) {
        if (block.track < catalog->definitions.count)
            number_count += block.row_count *
                            rt_track_layout(catalog->definitions.items[block.track].kind)->width;
    }
    return number_count <= MAX_CHUNK_NUMBERS ||
           rt_fail(report, "the two seconds from %g s hold %.0f numbers; the limit is %d", start,
                   (double)number_count, MAX_CHUNK_NUMBERS);
}

bool rt_limits_check_times(double start, double end, Report *report) {
    double furthest = fabs(start) > fabs(end) ? start : end;
    if (!(fabs(furthest) <= MAX_TIME_SECONDS))
        return rt_fail(report,
                       "it has a sample at %g s; the limit is %g s, and times are in seconds",
                       furthest, MAX_TIME_SECONDS);
    return end - start <= MAX_DAYS * SECONDS_PER_DAY ||
           rt_fail(report, "it runs from %.15g s to %.15g s; the limit is %d days", start, end,
                   MAX_DAYS);
}

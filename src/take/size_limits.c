#include "take/size_limits.h"

#include <math.h>

#include "take/block.h"

enum { MOST_CHUNK_NUMBERS = 1 << 26, MOST_DAYS = 100 };
// It allows for clocks that count from the year 1, and still tells apart a shutter's instants.
static const double LATEST_TIME = 1e11;

bool rt_limits_check_chunk(const Catalog *catalog, ByteCursor blocks, double start,
                           Report *report) {
    uint64_t numbers = 0;
    for (Block block; blocks.remaining && rt_block_read_header(&blocks, &block);) {
        if (block.track < catalog->definitions.count)
            numbers += block.row_count *
                       rt_track_layout(catalog->definitions.items[block.track].kind)->width;
    }
    return numbers <= MOST_CHUNK_NUMBERS ||
           rt_fail(report, "the two seconds from %g s hold %.0f numbers; the limit is %d", start,
                   (double)numbers, MOST_CHUNK_NUMBERS);
}

bool rt_limits_check_times(double start, double end, Report *report) {
    double furthest = fabs(start) > fabs(end) ? start : end;
    if (!(fabs(furthest) <= LATEST_TIME))
        return rt_fail(report,
                       "it has a sample at %g s; the limit is %g s, and times are in seconds",
                       furthest, LATEST_TIME);
    return end - start <= MOST_DAYS * 86400.0 ||
           rt_fail(report, "it runs from %.15g s to %.15g s; the limit is %d days", start, end,
                   MOST_DAYS);
}

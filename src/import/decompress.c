#include "import/decompress.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include "base/memory.h"

// Flights and logs shrink ten to twenty times, and a run of one byte a thousand times.
enum { FREE_MIB = 64, MOST_RATIO = 50, BLOCK_SIZE = 1 << 16 };

uint64_t unpacked_size_limit(uint64_t packed_size) {
    return ((uint64_t)FREE_MIB << 20) + MOST_RATIO * packed_size;
}

bool fail_unpacks_too_large(uint64_t packed_size, Report *report) {
    return rt_fail(report,
                   "it unpacks to too much; the limit for its size is %" PRIu64
                   " MiB, so unpack it first",
                   unpacked_size_limit(packed_size) >> 20);
}

static bool put(const void *block, size_t size, uint64_t packed_size, FILE *plain, Report *report) {
    fwrite(block, 1, size, plain);
    return (uint64_t)ftello(plain) <= unpacked_size_limit(packed_size) ||
           fail_unpacks_too_large(packed_size, report);
}

static bool gunzip(FILE *packed, uint64_t packed_size, FILE *plain, bool *is_cut_short,
                   Report *report) {
    gzFile file = gzdopen(dup(fileno(packed)), "rb");
    if (!file)
        return rt_fail(report, "cannot unpack it: too many files are open");
    char block[BLOCK_SIZE];
    bool fits = true;
    for (int size; fits && (size = gzread(file, block, sizeof block)) > 0;)
        fits = put(block, (size_t)size, packed_size, plain, report);
    int error;
    gzerror(file, &error);
    gzclose(file);
    *is_cut_short = error == Z_BUF_ERROR;
    return fits && (error == Z_OK || *is_cut_short ||
                    rt_fail(report, "cannot unpack it, as it is damaged: %s", zError(error)));
}

static bool unzstd(FILE *packed, uint64_t packed_size, FILE *plain, bool *is_cut_short,
                   Report *report) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context)
        rt_out_of_memory();
    char read[BLOCK_SIZE], block[BLOCK_SIZE];
    size_t input_needed = 0;
    bool is_valid = true;
    for (size_t size; is_valid && (size = fread(read, 1, sizeof read, packed));) {
        ZSTD_inBuffer in = {.src = read, .size = size};
        for (bool has_more = true; is_valid && has_more;) {
            ZSTD_outBuffer out = {.dst = block, .size = sizeof block};
            input_needed = ZSTD_decompressStream(context, &out, &in);
            is_valid = ZSTD_isError(input_needed) ? rt_fail(report, "cannot unpack it: %s",
                                                            ZSTD_getErrorName(input_needed))
                                                  : put(block, out.pos, packed_size, plain, report);
            has_more = in.pos < in.size || (input_needed && out.pos == out.size);
        }
    }
    ZSTD_freeDCtx(context);
    *is_cut_short = input_needed != 0;
    return is_valid;
}

Decompressor *decompressor_for(const char *start, size_t size) {
    if (size >= 3 && memcmp(start, "\x1f\x8b\x08", 3) == 0)
        return gunzip;
    // pzstd starts with a skippable frame.
    const bool is_zstd = size >= 4 && (memcmp(start, "\x28\xb5\x2f\xfd", 4) == 0 ||
                                       memcmp(start, "\x50\x2a\x4d\x18", 4) == 0);
    return is_zstd ? unzstd : NULL;
}

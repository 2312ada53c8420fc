// Drives zlib and libzstd from one stream to another.
#include "import/decompress.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "base/memory.h"
#include "os/file.h"

// A file may unpack to ALWAYS_ALLOWED_MIB plus MAX_RATIO times its size, which stops a zip bomb.
// Flights and logs shrink ten to twenty times, and a run of one byte a thousand times.
enum { ALWAYS_ALLOWED_MIB = 64, MAX_RATIO = 50 };
enum { BLOCK_SIZE = 1 << 16 };

#define GZIP_MAGIC "\x1f\x8b"
#define GZIP_DEFLATE_METHOD "\x08"
#define ZSTD_MAGIC "\x28\xb5\x2f\xfd"
#define ZSTD_SKIPPABLE_MAGIC "\x50\x2a\x4d\x18" // pzstd starts with such a frame

static bool has_magic(const void *start, size_t size, const char *magic) {
    return size >= strlen(magic) && memcmp(start, magic, strlen(magic)) == 0;
}

uint64_t unpacked_size_limit(uint64_t packed_size) {
    return ((uint64_t)ALWAYS_ALLOWED_MIB << 20) + MAX_RATIO * packed_size;
}

bool fail_unpacks_too_large(uint64_t packed_size, Report *report) {
    return rt_fail(report,
                   "it unpacks to too much; the limit for its size is %" PRIu64
                   " MiB, so unpack it first",
                   unpacked_size_limit(packed_size) >> 20);
}

// Fails only at the limit on size. The caller finds a write error later, by ferror(output).
static bool write_block(const void *block, size_t size, uint64_t packed_size, FILE *output,
                        Report *report) {
    fwrite(block, 1, size, output);
    return (uint64_t)os_stream_tell(output) <= unpacked_size_limit(packed_size) ||
           fail_unpacks_too_large(packed_size, report);
}

// Moves the unread input to the start of `buffer`, and fills the rest from the file.
static void refill_input(z_stream *stream, unsigned char buffer[BLOCK_SIZE], FILE *packed) {
    memmove(buffer, stream->next_in, stream->avail_in);
    stream->avail_in +=
        (unsigned)fread(buffer + stream->avail_in, 1, BLOCK_SIZE - stream->avail_in, packed);
    stream->next_in = buffer;
}

// A file may hold several gzip members in a row. Anything else after a member is ignored, as gzip
// ignores it.
static bool decompress_gzip(FILE *packed, uint64_t packed_size, FILE *output, bool *is_truncated,
                            Report *report) {
    enum { EXPECT_GZIP_HEADER = 16 };
    unsigned char input[BLOCK_SIZE];
    unsigned char block[BLOCK_SIZE];
    z_stream stream = {.next_in = input};
    if (inflateInit2(&stream, MAX_WBITS + EXPECT_GZIP_HEADER) != Z_OK)
        rt_out_of_memory();
    int status = Z_OK;
    bool is_within_limit = true;
    while (is_within_limit && (status == Z_OK || status == Z_STREAM_END)) {
        if (stream.avail_in < strlen(GZIP_MAGIC))
            refill_input(&stream, input, packed);
        if (status == Z_STREAM_END) {
            if (!has_magic(stream.next_in, stream.avail_in, GZIP_MAGIC))
                break;
            inflateReset(&stream);
        }
        stream.next_out = block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        is_within_limit =
            write_block(block, sizeof block - stream.avail_out, packed_size, output, report);
    }
    inflateEnd(&stream);
    if (ferror(packed))
        status = Z_ERRNO;
    *is_truncated = status == Z_BUF_ERROR;
    if (!is_within_limit)
        return false;
    return status == Z_STREAM_END || *is_truncated ||
           rt_fail(report, "cannot unpack it, as it is damaged: %s", zError(status));
}

static bool decompress_zstd(FILE *packed, uint64_t packed_size, FILE *output, bool *is_truncated,
                            Report *report) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context)
        rt_out_of_memory();
    char input[BLOCK_SIZE];
    char block[BLOCK_SIZE];
    size_t status = 0; // an error, or 0 at the end of a frame
    bool is_valid = true;
    while (is_valid) {
        ZSTD_inBuffer in = {.src = input, .size = fread(input, 1, sizeof input, packed)};
        if (!in.size)
            break;
        for (bool has_more = true; is_valid && has_more;) {
            ZSTD_outBuffer out = {.dst = block, .size = sizeof block};
            status = ZSTD_decompressStream(context, &out, &in);
            if (ZSTD_isError(status))
                is_valid = rt_fail(report, "cannot unpack it: %s", ZSTD_getErrorName(status));
            else
                is_valid = write_block(block, out.pos, packed_size, output, report);
            has_more = in.pos < in.size || (status != 0 && out.pos == out.size);
        }
    }
    ZSTD_freeDCtx(context);
    *is_truncated = status != 0;
    return is_valid;
}

Decompressor *decompressor_for(const char *start, size_t size) {
    if (has_magic(start, size, GZIP_MAGIC GZIP_DEFLATE_METHOD))
        return decompress_gzip;
    if (has_magic(start, size, ZSTD_MAGIC) || has_magic(start, size, ZSTD_SKIPPABLE_MAGIC))
        return decompress_zstd;
    return NULL;
}

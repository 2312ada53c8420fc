// Writes and parses the preamble and the headers of records, and computes their checksums.
#include "take/framing.h"

#include <string.h>
#include <zstd.h>

#define SIGNATURE "\x89TAKE\r\n\x1a"
enum { SIGNATURE_SIZE = 8, CHECKSUM_SIZE = 4, U32_SIZE = 4 };

static const uint32_t CRC_POLYNOMIAL = 0xedb88320U; // with its bits reversed
// From this many bytes on, it pays to build more tables and take eight bytes at a time.
enum { CRC_SLICING_MIN_SIZE = 4096, CRC_SLICES = 8, CRC_TABLE_SIZE = 256 };

// Entry i of table t is the remainder of the byte i followed by t zero bytes.
static void build_crc_tables(uint32_t tables[CRC_SLICES][CRC_TABLE_SIZE], size_t table_count) {
    tables[0][0] = 0;
    uint32_t bit_crc = CRC_POLYNOMIAL;
    for (uint32_t bit = CRC_TABLE_SIZE / 2; bit; bit >>= 1) {
        for (uint32_t higher_bits = 0; higher_bits < CRC_TABLE_SIZE; higher_bits += 2 * bit)
            tables[0][higher_bits + bit] = bit_crc ^ tables[0][higher_bits];
        bit_crc = bit_crc >> 1 ^ (bit_crc & 1 ? CRC_POLYNOMIAL : 0);
    }
    for (size_t t = 1; t < table_count; t++) {
        for (size_t i = 0; i < CRC_TABLE_SIZE; i++)
            tables[t][i] = tables[t - 1][i] >> 8 ^ tables[0][tables[t - 1][i] & 0xff];
    }
}

uint32_t rt_crc32(const void *data, size_t size) {
    // Building the tables each time costs microseconds, and needs no shared state.
    uint32_t tables[CRC_SLICES][CRC_TABLE_SIZE];
    const bool is_sliced = size >= CRC_SLICING_MIN_SIZE;
    build_crc_tables(tables, is_sliced ? CRC_SLICES : 1);
    const uint8_t *bytes = data;
    uint32_t crc = UINT32_MAX;
    while (is_sliced && size >= CRC_SLICES) {
        crc = tables[7][(crc ^ bytes[0]) & 0xff] ^ tables[6][(crc >> 8 ^ bytes[1]) & 0xff] ^
              tables[5][(crc >> 16 ^ bytes[2]) & 0xff] ^ tables[4][crc >> 24 ^ bytes[3]] ^
              tables[3][bytes[4]] ^ tables[2][bytes[5]] ^ tables[1][bytes[6]] ^ tables[0][bytes[7]];
        bytes += CRC_SLICES;
        size -= CRC_SLICES;
    }
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ tables[0][(crc ^ bytes[i]) & 0xff];
    return ~crc;
}

// Appends the checksum of the bytes from `start` on.
static void append_checksum(Bytes *out, size_t start) {
    if (!out->has_failed)
        rt_bytes_put_uint(out, rt_crc32(out->items + start, out->count - start), CHECKSUM_SIZE);
}

static bool ends_with_valid_checksum(const uint8_t *bytes, size_t size) {
    ByteCursor checksum = {.data = bytes + size - CHECKSUM_SIZE, .remaining = CHECKSUM_SIZE};
    return rt_cursor_read_uint(&checksum, CHECKSUM_SIZE) == rt_crc32(bytes, size - CHECKSUM_SIZE);
}

void rt_preamble_put(Bytes *out) {
    size_t start = out->count;
    rt_bytes_put(out, SIGNATURE, SIGNATURE_SIZE);
    rt_bytes_put_uint(out, TAKE_VERSION, U32_SIZE);
    append_checksum(out, start);
}

uint32_t rt_preamble_version(const uint8_t bytes[PREAMBLE_SIZE]) {
    ByteCursor version = {.data = bytes + SIGNATURE_SIZE, .remaining = U32_SIZE};
    bool is_intact = memcmp(bytes, SIGNATURE, SIGNATURE_SIZE) == 0 &&
                     ends_with_valid_checksum(bytes, PREAMBLE_SIZE);
    return is_intact ? (uint32_t)rt_cursor_read_uint(&version, U32_SIZE) : 0;
}

bool rt_looks_like_take(const void *start, size_t size) {
    return memcmp(start, SIGNATURE, size < SIGNATURE_SIZE ? size : SIGNATURE_SIZE) == 0 ||
           (size >= PREAMBLE_SIZE + RECORD_MARKER_SIZE &&
            memcmp((const char *)start + PREAMBLE_SIZE, RECORD_MARKER, RECORD_MARKER_SIZE) == 0);
}

// This compresses straight into `out`, since a second copy of a large model is worth avoiding.
void rt_record_put(Bytes *out, RecordHeader header, ByteCursor payload, int zstd_level) {
    const size_t start = out->count;
    size_t stored_size = ZSTD_compressBound(payload.remaining);
    uint8_t *destination = rt_bytes_extend(out, RECORD_HEADER_SIZE + stored_size);
    if (destination)
        stored_size = ZSTD_compress(destination + RECORD_HEADER_SIZE, stored_size, payload.data,
                                    payload.remaining, zstd_level);
    if (!destination || payload.has_failed || ZSTD_isError(stored_size)) {
        out->has_failed = true;
        return;
    }
    Bytes header_bytes = {0};
    rt_bytes_put(&header_bytes, RECORD_MARKER, RECORD_MARKER_SIZE);
    rt_bytes_put_uint(&header_bytes, header.type, U32_SIZE);
    rt_bytes_put_uint(&header_bytes, header.number, U32_SIZE);
    rt_bytes_put_double(&header_bytes, header.start);
    rt_bytes_put_double(&header_bytes, header.end);
    rt_bytes_put_uint(&header_bytes, payload.remaining, U32_SIZE);
    rt_bytes_put_uint(&header_bytes, stored_size, U32_SIZE);
    rt_bytes_put_uint(&header_bytes, rt_crc32(destination + RECORD_HEADER_SIZE, stored_size),
                      CHECKSUM_SIZE);
    append_checksum(&header_bytes, 0);
    if (header_bytes.has_failed)
        out->has_failed = true;
    else
        memcpy(destination, header_bytes.items, RECORD_HEADER_SIZE);
    out->count = start + RECORD_HEADER_SIZE + stored_size;
    rt_bytes_free(&header_bytes);
}

bool rt_record_parse_header(const uint8_t bytes[RECORD_HEADER_SIZE], RecordHeader *header) {
    if (memcmp(bytes, RECORD_MARKER, RECORD_MARKER_SIZE) != 0 ||
        !ends_with_valid_checksum(bytes, RECORD_HEADER_SIZE))
        return false;
    ByteCursor in = {.data = bytes + RECORD_MARKER_SIZE,
                     .remaining = RECORD_HEADER_SIZE - RECORD_MARKER_SIZE};
    header->type = (uint32_t)rt_cursor_read_uint(&in, U32_SIZE);
    header->number = (uint32_t)rt_cursor_read_uint(&in, U32_SIZE);
    header->start = rt_cursor_read_double(&in);
    header->end = rt_cursor_read_double(&in);
    header->payload_size = (uint32_t)rt_cursor_read_uint(&in, U32_SIZE);
    header->stored_size = (uint32_t)rt_cursor_read_uint(&in, U32_SIZE);
    header->checksum = (uint32_t)rt_cursor_read_uint(&in, CHECKSUM_SIZE);
    return header->payload_size <= RECORD_MAX_SIZE &&
           header->stored_size <= ZSTD_compressBound(RECORD_MAX_SIZE);
}

bool rt_record_decompress(const RecordHeader *header, ByteCursor stored, Bytes *payload) {
    payload->count = 0;
    return ZSTD_findFrameCompressedSize(stored.data, stored.remaining) == stored.remaining &&
           ZSTD_getFrameContentSize(stored.data, stored.remaining) == header->payload_size &&
           rt_bytes_extend(payload, header->payload_size) &&
           ZSTD_decompress(payload->items, header->payload_size, stored.data, stored.remaining) ==
               header->payload_size;
}

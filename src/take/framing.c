#include "take/framing.h"

#include <string.h>
#include <zstd.h>

#define SIGNATURE "\x89TAKE\r\n\x1a"
enum { SIGNATURE_SIZE = 8, CHECKSUM_SIZE = 4 };

uint32_t rt_crc32(const void *data, size_t size) {
    // Building the tables each time costs microseconds, and needs no shared state.
    uint32_t tables[8][256];
    size_t used = size < 4096 ? 1 : 8;
    tables[0][0] = 0;
    for (uint32_t bit = 128, crc = 0xedb88320U; bit; bit >>= 1) {
        for (uint32_t above = 0; above < 256; above += 2 * bit)
            tables[0][above + bit] = crc ^ tables[0][above];
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320U : 0);
    }
    for (size_t t = 1; t < used; t++) {
        for (size_t i = 0; i < 256; i++)
            tables[t][i] = tables[t - 1][i] >> 8 ^ tables[0][tables[t - 1][i] & 0xff];
    }
    const uint8_t *b = data;
    uint32_t crc = 0xffffffffU;
    for (; used == 8 && size >= 8; size -= 8, b += 8) {
        crc = tables[7][(crc ^ b[0]) & 0xff] ^ tables[6][(crc >> 8 ^ b[1]) & 0xff] ^
              tables[5][(crc >> 16 ^ b[2]) & 0xff] ^ tables[4][crc >> 24 ^ b[3]] ^ tables[3][b[4]] ^
              tables[2][b[5]] ^ tables[1][b[6]] ^ tables[0][b[7]];
    }
    for (; size; size--, b++)
        crc = crc >> 8 ^ tables[0][(crc ^ *b) & 0xff];
    return ~crc;
}

// Ends the bytes from `start` on with their checksum.
static void seal(Bytes *out, size_t start) {
    if (!out->has_failed)
        rt_bytes_put_uint(out, rt_crc32(out->items + start, out->count - start), CHECKSUM_SIZE);
}

static bool is_sealed(const uint8_t *bytes, size_t size) {
    ByteCursor checksum = {.data = bytes + size - CHECKSUM_SIZE, .remaining = CHECKSUM_SIZE};
    return rt_cursor_read_uint(&checksum, CHECKSUM_SIZE) == rt_crc32(bytes, size - CHECKSUM_SIZE);
}

void rt_preamble_put(Bytes *out) {
    size_t start = out->count;
    rt_bytes_put(out, SIGNATURE, SIGNATURE_SIZE);
    rt_bytes_put_uint(out, TAKE_VERSION, 4);
    seal(out, start);
}

uint32_t rt_preamble_version(const uint8_t bytes[PREAMBLE_SIZE]) {
    ByteCursor version = {.data = bytes + SIGNATURE_SIZE, .remaining = 4};
    bool intact = memcmp(bytes, SIGNATURE, SIGNATURE_SIZE) == 0 && is_sealed(bytes, PREAMBLE_SIZE);
    return intact ? (uint32_t)rt_cursor_read_uint(&version, 4) : 0;
}

bool rt_looks_like_take(const void *start, size_t size) {
    return memcmp(start, SIGNATURE, size < SIGNATURE_SIZE ? size : SIGNATURE_SIZE) == 0 ||
           (size >= PREAMBLE_SIZE + RECORD_MARKER_SIZE &&
            memcmp((const char *)start + PREAMBLE_SIZE, RECORD_MARKER, RECORD_MARKER_SIZE) == 0);
}

// It compresses straight into `out`, since a second copy of a large model is worth avoiding.
void rt_record_put(Bytes *out, RecordHeader record, ByteCursor payload, int zstd_level) {
    size_t start = out->count, size = ZSTD_compressBound(payload.remaining);
    uint8_t *room = rt_bytes_extend(out, RECORD_HEADER_SIZE + size);
    if (room)
        size = ZSTD_compress(room + RECORD_HEADER_SIZE, size, payload.data, payload.remaining,
                             zstd_level);
    if (!room || payload.has_failed || ZSTD_isError(size)) {
        out->has_failed = true;
        return;
    }
    Bytes header = {0};
    rt_bytes_put(&header, RECORD_MARKER, RECORD_MARKER_SIZE);
    rt_bytes_put_uint(&header, record.type, 4);
    rt_bytes_put_uint(&header, record.number, 4);
    rt_bytes_put_double(&header, record.start);
    rt_bytes_put_double(&header, record.end);
    rt_bytes_put_uint(&header, payload.remaining, 4);
    rt_bytes_put_uint(&header, size, 4);
    rt_bytes_put_uint(&header, rt_crc32(room + RECORD_HEADER_SIZE, size), CHECKSUM_SIZE);
    seal(&header, 0);
    if (header.has_failed)
        out->has_failed = true;
    else
        memcpy(room, header.items, RECORD_HEADER_SIZE);
    out->count = start + RECORD_HEADER_SIZE + size;
    rt_bytes_free(&header);
}

bool rt_record_parse_header(const uint8_t bytes[RECORD_HEADER_SIZE], RecordHeader *record) {
    if (memcmp(bytes, RECORD_MARKER, RECORD_MARKER_SIZE) != 0 ||
        !is_sealed(bytes, RECORD_HEADER_SIZE))
        return false;
    ByteCursor in = {.data = bytes + RECORD_MARKER_SIZE,
                     .remaining = RECORD_HEADER_SIZE - RECORD_MARKER_SIZE};
    record->type = (uint32_t)rt_cursor_read_uint(&in, 4);
    record->number = (uint32_t)rt_cursor_read_uint(&in, 4);
    record->start = rt_cursor_read_double(&in);
    record->end = rt_cursor_read_double(&in);
    record->payload_size = (uint32_t)rt_cursor_read_uint(&in, 4);
    record->stored_size = (uint32_t)rt_cursor_read_uint(&in, 4);
    record->checksum = (uint32_t)rt_cursor_read_uint(&in, CHECKSUM_SIZE);
    return record->payload_size <= RECORD_MAX_SIZE &&
           record->stored_size <= ZSTD_compressBound(RECORD_MAX_SIZE);
}

bool rt_record_decompress(const RecordHeader *record, ByteCursor stored, Bytes *payload) {
    payload->count = 0;
    return ZSTD_findFrameCompressedSize(stored.data, stored.remaining) == stored.remaining &&
           ZSTD_getFrameContentSize(stored.data, stored.remaining) == record->payload_size &&
           rt_bytes_extend(payload, record->payload_size) &&
           ZSTD_decompress(payload->items, record->payload_size, stored.data, stored.remaining) ==
               record->payload_size;
}

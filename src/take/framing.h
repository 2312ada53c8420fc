// The outer layer of a take: a preamble, then compressed records with their own checksums.
#pragma once

#include "base/bytes.h"

enum { TAKE_VERSION = 1, PREAMBLE_SIZE = 16, RECORD_HEADER_SIZE = 48, RECORD_MARKER_SIZE = 8 };
#define RECORD_MARKER "\xa7RTK\x1e\xc9\x05\xf3"
#define RECORD_MAX_SIZE ((size_t)1 << 30) // before or after compression

#define FOURCC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)
enum {
    RECORD_DEFINITIONS = FOURCC('D', 'E', 'F', 'S'),
    RECORD_ASSET = FOURCC('A', 'S', 'E', 'T'),
    RECORD_CHUNK = FOURCC('C', 'H', 'N', 'K'),
    RECORD_INDEX = FOURCC('I', 'N', 'D', 'X'),
};

typedef struct {
    uint32_t type;
    uint32_t number;       // a chunk's sequence number, or the number of an asset's definition
    double start, end;     // the times of a chunk's first and last rows
    uint32_t payload_size; // before compression
    uint32_t stored_size;  // after compression
    uint32_t checksum;     // of the stored bytes
} RecordHeader;

// The CRC-32 of zlib and PNG.
uint32_t rt_crc32(const void *data, size_t size);

void rt_preamble_put(Bytes *out);
// The version that an intact preamble gives, or 0.
uint32_t rt_preamble_version(const uint8_t bytes[PREAMBLE_SIZE]);
// Whether a file that starts with these bytes is a take, even one whose preamble is cut or damaged.
bool rt_looks_like_take(const void *start, size_t size);

// Appends a whole record. Only the type, number and times of `header` are read.
void rt_record_put(Bytes *out, RecordHeader header, ByteCursor payload, int zstd_level);
// Fails unless the marker, the checksum and the sizes are all valid.
bool rt_record_parse_header(const uint8_t bytes[RECORD_HEADER_SIZE], RecordHeader *header);
// Replaces `payload` with the record's content, if `stored` is what the header promises.
bool rt_record_decompress(const RecordHeader *header, ByteCursor stored, Bytes *payload);

// Reads a take's records, and loads its index or rebuilds it from the records that are intact.
//
// A record is a header and a compressed payload, each with a checksum (take/framing.h).
#include "take/take_file.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "os/file.h"
#include "take/framing.h"
#include "take/size_limits.h"

// Checking this much takes tens of milliseconds. Larger takes are checked as they are read.
enum { CHECK_ON_OPEN_MAX_BYTES = 32 << 20 };
enum { SEARCH_BUFFER_BYTES = 1 << 16 };

// A take may decompress to the base size, plus the ratio times its own size. Real takes decompress
// to a few times their size. Only small takes are checked, since the limit would not bind others.
enum {
    BASE_DECOMPRESSED_BYTES = 64 << 20,
    MAX_COMPRESSION_RATIO = 1000,
    SMALL_TAKE_BYTES = 4 << 20
};

static bool read_at(const TakeFile *file, uint64_t offset, void *data, size_t size) {
    return offset <= file->size && size <= file->size - offset &&
           os_stream_seek(file->stream, (int64_t)offset, SEEK_SET) &&
           fread(data, 1, size, file->stream) == size;
}

static bool read_header(const TakeFile *file, uint64_t offset, RecordHeader *header) {
    uint8_t bytes[RECORD_HEADER_SIZE];
    return read_at(file, offset, bytes, sizeof bytes) && rt_record_parse_header(bytes, header);
}

static uint64_t record_end(uint64_t offset, const RecordHeader *header) {
    return offset + RECORD_HEADER_SIZE + header->stored_size;
}

// Checks the record at `offset`, and decompresses it unless `payload` is NULL.
static bool read_record(const TakeFile *file, uint64_t offset, RecordHeader *header,
                        Bytes *payload) {
    Bytes stored = {0};
    bool is_intact = read_header(file, offset, header) &&
                     record_end(offset, header) <= file->size &&
                     rt_bytes_extend(&stored, header->stored_size) &&
                     read_at(file, offset + RECORD_HEADER_SIZE, stored.items, stored.count) &&
                     rt_crc32(stored.items, stored.count) == header->checksum &&
                     (!payload || rt_record_decompress(header, rt_bytes_cursor(&stored), payload));
    rt_bytes_free(&stored);
    return is_intact;
}

// The offset of the first intact record header that starts in [from, to), or of the last one if
// `is_backwards`. 0 if there is none.
static uint64_t find_record(const TakeFile *file, uint64_t from, uint64_t to, bool is_backwards) {
    uint8_t *buffer = rt_alloc(SEARCH_BUFFER_BYTES, 1);
    uint64_t found = 0;
    while (!found && from < to) {
        size_t size = to - from < SEARCH_BUFFER_BYTES ? (size_t)(to - from) : SEARCH_BUFFER_BYTES;
        uint64_t base = is_backwards ? to - size : from;
        if (!read_at(file, base, buffer, size))
            break;
        for (size_t step = 0; !found && step < size; step++) {
            size_t i = is_backwards ? size - 1 - step : step;
            RecordHeader header;
            if (buffer[i] == (uint8_t)RECORD_MARKER[0] &&
                (i + 1 == size || buffer[i + 1] == RECORD_MARKER[1]) &&
                read_header(file, base + i, &header))
                found = base + i;
        }
        if (is_backwards)
            to -= size;
        else
            from += size;
    }
    free(buffer);
    return found;
}

// Where reading goes on after the record at `offset`, whose header is NULL if the record is
// damaged.
static uint64_t next_record_offset(const TakeFile *file, uint64_t offset,
                                   const RecordHeader *header) {
    uint64_t next =
        header ? record_end(offset, header) : find_record(file, offset + 1, file->size, false);
    return next ? next : file->size;
}

void rt_take_file_mark_chunk_lost(TakeFile *file, size_t chunk) {
    ChunkEntry *entry = &file->catalog.chunks.items[chunk];
    if (!entry->is_lost)
        rt_warn(file->report, "%s: damaged; the samples from %.3f s to %.3f s are lost", file->name,
                entry->start, entry->end);
    entry->is_lost = true;
    file->is_damaged = true;
}

static void mark_range_damaged(TakeFile *file, uint64_t from, uint64_t to) {
    bool holds_chunk = false;
    for (size_t i = 0; i < file->catalog.chunks.count; i++) {
        uint64_t offset = file->catalog.chunks.items[i].offset;
        if (offset >= from && offset < to) {
            rt_take_file_mark_chunk_lost(file, i);
            holds_chunk = true;
        }
    }
    if (!holds_chunk)
        rt_warn(file->report, "%s: bytes %" PRIu64 " to %" PRIu64 " are damaged", file->name, from,
                to - 1);
    file->is_damaged = true;
}

void rt_take_file_check(TakeFile *file) {
    if (file->is_fully_checked)
        return;
    file->is_fully_checked = true;
    for (uint64_t offset = PREAMBLE_SIZE; offset < file->size;) {
        RecordHeader header;
        bool is_intact = read_record(file, offset, &header, NULL);
        uint64_t next = next_record_offset(file, offset, is_intact ? &header : NULL);
        if (!is_intact)
            mark_range_damaged(file, offset, next);
        offset = next;
    }
}

// Loads the index, and says whether its offsets can be trusted: they cannot once bytes have been
// added to or taken from the middle of the file. Its definitions are kept either way.
static bool load_index(TakeFile *file) {
    uint64_t offset = find_record(file, PREAMBLE_SIZE, file->size, true);
    RecordHeader header;
    Bytes payload = {0};
    Catalog *catalog = &file->catalog;
    bool has_index =
        offset && read_record(file, offset, &header, &payload) && header.type == RECORD_INDEX;
    bool is_usable = has_index && record_end(offset, &header) == file->size &&
                     rt_catalog_decode_index(catalog, rt_bytes_cursor(&payload));
    // If any bytes have moved, the last chunk is not where the index says.
    if (is_usable && catalog->chunks.count) {
        const ChunkEntry *last = &catalog->chunks.items[catalog->chunks.count - 1];
        is_usable = read_header(file, last->offset, &header) && header.start == last->start;
    }
    if (!is_usable) {
        rt_catalog_free(catalog);
        ByteCursor definitions = rt_bytes_cursor(&payload);
        if (has_index)
            rt_catalog_decode_definitions(catalog, &definitions);
    }
    rt_bytes_free(&payload);
    return is_usable;
}

// Adds a chunk to the catalog. A missing chunk stays in the list as a lost one, between its
// neighbours in time.
static bool rebuild_chunk(TakeFile *file, uint64_t offset, const RecordHeader *header,
                          ByteCursor blocks, uint32_t *expected_number) {
    Catalog *catalog = &file->catalog;
    if (!rt_catalog_accepts_chunk(catalog, header->start, header->end))
        return false;
    if (catalog->chunks.count && header->number != *expected_number) {
        double start = nextafter(catalog->chunks.items[catalog->chunks.count - 1].end, INFINITY);
        PUSH(catalog->chunks, (ChunkEntry){.start = start, .end = header->start});
        rt_take_file_mark_chunk_lost(file, catalog->chunks.count - 1);
    }
    *expected_number = header->number + 1;
    const ChunkEntry entry = {.offset = offset, .start = header->start, .end = header->end};
    if (!rt_catalog_add_chunk(catalog, entry, blocks))
        rt_out_of_memory();
    return true;
}

static void rebuild_index(TakeFile *file) {
    Catalog *catalog = &file->catalog;
    Bytes payload = {0};
    uint32_t expected_number = 0;
    for (uint64_t offset = PREAMBLE_SIZE; offset < file->size;) {
        RecordHeader header;
        bool is_intact = read_record(file, offset, &header, &payload);
        ByteCursor content = rt_bytes_cursor(&payload);
        if (is_intact && header.type == RECORD_DEFINITIONS)
            is_intact = rt_catalog_decode_definitions(catalog, &content);
        else if (is_intact && header.type == RECORD_CHUNK)
            is_intact = rebuild_chunk(file, offset, &header, content, &expected_number);
        else if (is_intact && header.type == RECORD_ASSET &&
                 header.number < catalog->definitions.count)
            catalog->definitions.items[header.number].asset_offset = offset;
        offset = next_record_offset(file, offset, is_intact ? &header : NULL);
    }
    rt_bytes_free(&payload);
    file->is_damaged = true;
    file->is_fully_checked = true;
    if (catalog->chunks.count)
        rt_warn(file->report,
                "%s: cut short or damaged; %.3f s to %.3f s was recovered, and anything outside "
                "that is lost",
                file->name, catalog->chunks.items[0].start,
                catalog->chunks.items[catalog->chunks.count - 1].end);
}

// Fails if the take would decompress to too much. This counts a header at any offset, since an
// index can point at one that lies inside another record.
static bool check_compression_ratio(const TakeFile *file, Report *report) {
    uint8_t *bytes = rt_alloc(file->size, 1);
    size_t size = read_at(file, 0, bytes, file->size) ? file->size : 0;
    uint64_t decompressed_size = 0;
    const uint64_t limit = BASE_DECOMPRESSED_BYTES + MAX_COMPRESSION_RATIO * file->size;
    for (size_t at = 0; at + RECORD_HEADER_SIZE <= size; at++) {
        RecordHeader header;
        if (bytes[at] == (uint8_t)RECORD_MARKER[0] && rt_record_parse_header(bytes + at, &header))
            decompressed_size += header.payload_size;
    }
    free(bytes);
    return decompressed_size <= limit ||
           rt_fail(report,
                   "it unpacks to %" PRIu64 " MiB; the limit for its size is %" PRIu64 " MiB",
                   decompressed_size >> 20, limit >> 20);
}

// Fails if a chunk decodes to too many numbers. A damaged chunk is skipped here, and is reported
// when it is read.
static bool check_chunk_sizes(const TakeFile *file, Report *report) {
    Bytes payload = {0};
    bool is_within_limits = true;
    EACH (chunk, file->catalog.chunks) {
        RecordHeader header;
        if (is_within_limits && read_header(file, chunk->offset, &header) &&
            header.start == chunk->start && read_record(file, chunk->offset, &header, &payload))
            is_within_limits = rt_limits_check_chunk(&file->catalog, rt_bytes_cursor(&payload),
                                                     chunk->start, report);
    }
    rt_bytes_free(&payload);
    return is_within_limits;
}

static uint64_t stream_size(FILE *stream) {
    const int64_t size = os_stream_seek(stream, 0, SEEK_END) ? os_stream_tell(stream) : 0;
    return size > 0 ? (uint64_t)size : 0;
}

// Loads or rebuilds the catalog, and checks that the take can be played.
static bool load_catalog(TakeFile *file, Report *report) {
    uint8_t preamble[PREAMBLE_SIZE];
    const uint32_t version =
        read_at(file, 0, preamble, sizeof preamble) ? rt_preamble_version(preamble) : 0;
    if (version > TAKE_VERSION)
        return rt_fail(report, "take version %" PRIu32 " needs a newer Retake; this one reads %d",
                       version, TAKE_VERSION);
    const bool is_small = file->size < SMALL_TAKE_BYTES;
    if (is_small && !check_compression_ratio(file, report))
        return false;
    if (!load_index(file))
        rebuild_index(file);
    else if (file->size <= CHECK_ON_OPEN_MAX_BYTES)
        rt_take_file_check(file);

    const Catalog *catalog = &file->catalog;
    if (!catalog->chunks.count && file->is_damaged)
        return rt_fail(report, "the take is cut short or damaged, and no samples are left");
    if (!catalog->chunks.count)
        return rt_fail(report, "the take holds no samples");
    if (!catalog->definitions.count || catalog->definitions.items[0].kind != KIND_HEADER)
        return rt_fail(report, "the take is damaged, and both copies of its header are lost");
    if (!rt_limits_check_times(catalog->chunks.items[0].start,
                               catalog->chunks.items[catalog->chunks.count - 1].end, report) ||
        (is_small && !check_chunk_sizes(file, report)))
        return false;
    if (version == 0) { // the preamble is damaged
        rt_warn(report, "%s: its first bytes are damaged", file->name);
        file->is_damaged = true;
    }
    return true;
}

bool rt_take_file_adopt_stream(TakeFile *file, FILE *stream, uint64_t max_size, const char *name,
                               Report *report) {
    const uint64_t size = stream_size(stream);
    *file = (TakeFile){
        .stream = stream,
        .name = rt_copy_text(name),
        .size = size < max_size ? size : max_size,
        .report = report,
    };
    if (load_catalog(file, report))
        return true;
    const bool is_damaged = file->is_damaged;
    rt_take_file_free(file);
    file->is_damaged = is_damaged;
    return rt_fail_in(report, "%s", name);
}

bool rt_take_file_read_chunk(TakeFile *file, size_t chunk, Bytes *payload) {
    const ChunkEntry *entry = &file->catalog.chunks.items[chunk];
    if (entry->is_lost)
        return false;
    RecordHeader header;
    const bool is_intact =
        read_record(file, entry->offset, &header, payload) && header.type == RECORD_CHUNK &&
        header.start == entry->start &&
        rt_limits_check_chunk(&file->catalog, rt_bytes_cursor(payload), entry->start, &(Report){0});
    if (!is_intact)
        rt_take_file_mark_chunk_lost(file, chunk);
    return is_intact;
}

bool rt_take_file_read_asset(TakeFile *file, size_t definition, Bytes *content) {
    RecordHeader header;
    uint64_t offset = file->catalog.definitions.items[definition].asset_offset;
    bool is_intact = offset && read_record(file, offset, &header, content) &&
                     header.type == RECORD_ASSET && header.number == definition;
    if (offset && !is_intact)
        file->is_damaged = true;
    return is_intact;
}

void rt_take_file_free(TakeFile *file) {
    if (file->stream)
        fclose(file->stream);
    free(file->name);
    rt_catalog_free(&file->catalog);
    *file = (TakeFile){0};
}

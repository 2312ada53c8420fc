#include "take/take_file.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "take/framing.h"
#include "take/size_limits.h"

// Checking this much takes tens of milliseconds. Larger takes are checked as they are read.
enum { CHECK_ON_OPEN_LIMIT = 32 << 20, SEARCH_STEP = 1 << 16 };

// A take may unpack to this many bytes, and this many more for each of its own. Real ones unpack to
// a few times their size. Only small ones are looked at, since the ratio would not bind the others.
enum { FREE_UNPACKING = 64 << 20, MOST_RATIO = 1000, SMALL_TAKE = 4 << 20 };

static bool read_at(const TakeFile *store, uint64_t offset, void *data, size_t size) {
    return offset <= store->size && size <= store->size - offset &&
           fseeko(store->stream, (off_t)offset, SEEK_SET) == 0 &&
           fread(data, 1, size, store->stream) == size;
}

static bool read_header(const TakeFile *store, uint64_t offset, RecordHeader *record) {
    uint8_t bytes[RECORD_HEADER_SIZE];
    return read_at(store, offset, bytes, sizeof bytes) && rt_record_parse_header(bytes, record);
}

static uint64_t record_end(uint64_t offset, const RecordHeader *record) {
    return offset + RECORD_HEADER_SIZE + record->stored_size;
}

// Checks the record at `offset`, and unpacks it unless `payload` is NULL.
static bool read_record(const TakeFile *store, uint64_t offset, RecordHeader *record,
                        Bytes *payload) {
    Bytes stored = {0};
    bool intact = read_header(store, offset, record) && record_end(offset, record) <= store->size &&
                  rt_bytes_extend(&stored, record->stored_size) &&
                  read_at(store, offset + RECORD_HEADER_SIZE, stored.items, stored.count) &&
                  rt_crc32(stored.items, stored.count) == record->checksum &&
                  (!payload || rt_record_decompress(record, rt_bytes_cursor(&stored), payload));
    rt_bytes_free(&stored);
    return intact;
}

// The first or last sound record header that starts in [from, to), or 0.
static uint64_t search(const TakeFile *store, uint64_t from, uint64_t to, bool backwards) {
    uint8_t *window = rt_alloc(SEARCH_STEP, 1);
    uint64_t found = 0;
    while (!found && from < to) {
        size_t size = to - from < SEARCH_STEP ? (size_t)(to - from) : SEARCH_STEP;
        uint64_t base = backwards ? to - size : from;
        if (!read_at(store, base, window, size))
            break;
        for (size_t step = 0; !found && step < size; step++) {
            size_t i = backwards ? size - 1 - step : step;
            RecordHeader record;
            if (window[i] == (uint8_t)RECORD_MARKER[0] &&
                (i + 1 == size || window[i + 1] == RECORD_MARKER[1]) &&
                read_header(store, base + i, &record))
                found = base + i;
        }
        if (backwards)
            to -= size;
        else
            from += size;
    }
    free(window);
    return found;
}

// Where reading goes on after the record at `offset`, whether or not that one is sound.
static uint64_t next_record(const TakeFile *store, uint64_t offset, const RecordHeader *sound) {
    uint64_t next =
        sound ? record_end(offset, sound) : search(store, offset + 1, store->size, false);
    return next ? next : store->size;
}

void rt_take_file_mark_chunk_lost(TakeFile *store, size_t chunk) {
    ChunkEntry *entry = &store->catalog.chunks.items[chunk];
    if (!entry->is_lost)
        rt_warn(store->report, "%s: damaged; the samples from %.3f s to %.3f s are lost",
                store->name, entry->start, entry->end);
    entry->is_lost = store->is_damaged = true;
}

static void note_damage(TakeFile *store, uint64_t from, uint64_t to) {
    bool explained = false;
    for (size_t i = 0; i < store->catalog.chunks.count; i++) {
        uint64_t offset = store->catalog.chunks.items[i].offset;
        if (offset >= from && offset < to) {
            rt_take_file_mark_chunk_lost(store, i);
            explained = true;
        }
    }
    if (!explained)
        rt_warn(store->report, "%s: bytes %" PRIu64 " to %" PRIu64 " are damaged", store->name,
                from, to - 1);
    store->is_damaged = true;
}

void rt_take_file_check(TakeFile *store) {
    if (store->is_fully_checked)
        return;
    store->is_fully_checked = true;
    for (uint64_t offset = PREAMBLE_SIZE; offset < store->size;) {
        RecordHeader record;
        bool sound = read_record(store, offset, &record, NULL);
        uint64_t next = next_record(store, offset, sound ? &record : NULL);
        if (!sound)
            note_damage(store, offset, next);
        offset = next;
    }
}

// Loads the index, and says whether its offsets can be trusted: they cannot once bytes have been
// added to or taken from the middle of the file. Its definitions are kept either way.
static bool load_index(TakeFile *store) {
    uint64_t offset = search(store, PREAMBLE_SIZE, store->size, true);
    RecordHeader record;
    Bytes payload = {0};
    Catalog *catalog = &store->catalog;
    bool found =
        offset && read_record(store, offset, &record, &payload) && record.type == RECORD_INDEX;
    bool usable = found && record_end(offset, &record) == store->size &&
                  rt_catalog_get_index(catalog, rt_bytes_cursor(&payload));
    if (usable && catalog->chunks.count) {
        const ChunkEntry *last = &catalog->chunks.items[catalog->chunks.count - 1];
        usable = read_header(store, last->offset, &record) && record.start == last->start;
    }
    if (!usable) {
        rt_catalog_free(catalog);
        ByteCursor definitions = rt_bytes_cursor(&payload);
        if (found)
            rt_catalog_get_definitions(catalog, &definitions);
    }
    rt_bytes_free(&payload);
    return usable;
}

// A missing chunk stays in the list as a lost one, between its neighbours in time.
static bool rebuild_chunk(TakeFile *store, uint64_t offset, const RecordHeader *record,
                          ByteCursor blocks, uint32_t *expected_number) {
    Catalog *catalog = &store->catalog;
    if (!rt_catalog_accepts_chunk(catalog, record->start, record->end))
        return false;
    if (catalog->chunks.count && record->number != *expected_number) {
        double start = nextafter(catalog->chunks.items[catalog->chunks.count - 1].end, INFINITY);
        PUSH(catalog->chunks, (ChunkEntry){.start = start, .end = record->start});
        rt_take_file_mark_chunk_lost(store, catalog->chunks.count - 1);
    }
    *expected_number = record->number + 1;
    if (!rt_catalog_add_chunk(catalog, (ChunkEntry){offset, record->start, record->end}, blocks))
        rt_out_of_memory();
    return true;
}

static void rebuild_index(TakeFile *store) {
    Catalog *catalog = &store->catalog;
    Bytes payload = {0};
    uint32_t expected_number = 0;
    for (uint64_t offset = PREAMBLE_SIZE; offset < store->size;) {
        RecordHeader record;
        bool sound = read_record(store, offset, &record, &payload);
        ByteCursor content = rt_bytes_cursor(&payload);
        if (sound && record.type == RECORD_DEFINITIONS)
            sound = rt_catalog_get_definitions(catalog, &content);
        else if (sound && record.type == RECORD_CHUNK)
            sound = rebuild_chunk(store, offset, &record, content, &expected_number);
        else if (sound && record.type == RECORD_ASSET && record.number < catalog->definitions.count)
            catalog->definitions.items[record.number].asset_offset = offset;
        offset = next_record(store, offset, sound ? &record : NULL);
    }
    rt_bytes_free(&payload);
    store->is_damaged = store->is_fully_checked = true;
    if (catalog->chunks.count)
        rt_warn(store->report,
                "%s: cut short or damaged; %.3f s to %.3f s was recovered, and anything outside "
                "that is lost",
                store->name, catalog->chunks.items[0].start,
                catalog->chunks.items[catalog->chunks.count - 1].end);
}

// It counts every header, since an index can point at one that lies inside another record.
static bool check_ratio(const TakeFile *store, Report *report) {
    uint8_t *bytes = rt_alloc(store->size, 1);
    size_t size = read_at(store, 0, bytes, store->size) ? store->size : 0;
    uint64_t unpacked = 0, limit = FREE_UNPACKING + MOST_RATIO * store->size;
    for (size_t at = 0; at + RECORD_HEADER_SIZE <= size; at++) {
        RecordHeader record;
        if (bytes[at] == (uint8_t)RECORD_MARKER[0] && rt_record_parse_header(bytes + at, &record))
            unpacked += record.payload_size;
    }
    free(bytes);
    return unpacked <= limit ||
           rt_fail(report,
                   "it unpacks to %" PRIu64 " MiB; the limit for its size is %" PRIu64 " MiB",
                   unpacked >> 20, limit >> 20);
}

// Damage is left for whoever reads the chunk to find.
static bool check_chunks(const TakeFile *store, Report *report) {
    Bytes payload = {0};
    bool fits = true;
    EACH (chunk, store->catalog.chunks) {
        RecordHeader record;
        if (fits && read_header(store, chunk->offset, &record) && record.start == chunk->start &&
            read_record(store, chunk->offset, &record, &payload))
            fits = rt_limits_check_chunk(&store->catalog, rt_bytes_cursor(&payload), chunk->start,
                                         report);
    }
    rt_bytes_free(&payload);
    return fits;
}

bool rt_take_file_adopt_stream(TakeFile *store, FILE *stream, const char *name, Report *report) {
    *store = (TakeFile){.stream = stream, .name = rt_copy_text(name), .report = report};
    off_t size = fseeko(stream, 0, SEEK_END) == 0 ? ftello(stream) : 0;
    store->size = size > 0 ? (uint64_t)size : 0;
    uint8_t preamble[PREAMBLE_SIZE];
    uint32_t version =
        read_at(store, 0, preamble, sizeof preamble) ? rt_preamble_version(preamble) : 0;
    if (version > TAKE_VERSION)
        return rt_fail(report,
                       "%s: take version %" PRIu32 " needs a newer Retake; this one reads %d", name,
                       version, TAKE_VERSION);
    bool is_small = store->size < SMALL_TAKE;
    if (is_small && !check_ratio(store, report))
        return rt_fail_in(report, "%s", name);
    if (!load_index(store))
        rebuild_index(store);
    else if (store->size <= CHECK_ON_OPEN_LIMIT)
        rt_take_file_check(store);
    const Catalog *catalog = &store->catalog;
    if (!catalog->chunks.count)
        return rt_fail(report, "%s: %s", name,
                       store->is_damaged
                           ? "the take is cut short or damaged, and no samples are left"
                           : "the take holds no samples");
    if (!catalog->definitions.count || catalog->definitions.items[0].kind != KIND_HEADER)
        return rt_fail(report, "%s: the take is damaged, and both copies of its header are lost",
                       name);
    if (!rt_limits_check_times(catalog->chunks.items[0].start,
                               catalog->chunks.items[catalog->chunks.count - 1].end, report) ||
        (is_small && !check_chunks(store, report)))
        return rt_fail_in(report, "%s", name);
    if (version == 0) {
        rt_warn(report, "%s: its first bytes are damaged", name);
        store->is_damaged = true;
    }
    return true;
}

bool rt_take_file_read_chunk(TakeFile *store, size_t chunk, Bytes *payload) {
    const ChunkEntry *entry = &store->catalog.chunks.items[chunk];
    RecordHeader record;
    if (!entry->is_lost && (!read_record(store, entry->offset, &record, payload) ||
                            record.type != RECORD_CHUNK || record.start != entry->start ||
                            !rt_limits_check_chunk(&store->catalog, rt_bytes_cursor(payload),
                                                   entry->start, &(Report){0})))
        rt_take_file_mark_chunk_lost(store, chunk);
    return !entry->is_lost;
}

bool rt_take_file_read_asset(TakeFile *store, size_t definition, Bytes *content) {
    RecordHeader record;
    uint64_t offset = store->catalog.definitions.items[definition].asset_offset;
    bool intact = offset && read_record(store, offset, &record, content) &&
                  record.type == RECORD_ASSET && record.number == definition;
    store->is_damaged |= !intact && offset;
    return intact;
}

void rt_take_file_free(TakeFile *store) {
    if (store->stream)
        fclose(store->stream);
    free(store->name);
    rt_catalog_free(&store->catalog);
    *store = (TakeFile){0};
}

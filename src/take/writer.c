#include "take/writer.h"

#include <errno.h>
#include <string.h>

#include "take/asset_scrub.h"
#include "take/framing.h"
#include "take/path_scrub.h"
#include "take/size_limits.h"

// Columns arrive packed and assets mostly compressed, so higher levels gain next to nothing.
enum { ZSTD_LEVEL = 3 };

struct TakeWriter {
    FILE *stream;
    uint64_t offset;
    Catalog catalog;
    size_t definitions_stored;
    AssetNames asset_names;
};

static bool out_of_memory(Report *report) {
    return rt_fail(report, "out of memory");
}

// Writes and frees `bytes`.
static bool store(TakeWriter *writer, Bytes *bytes, Report *report) {
    bool stored = !bytes->has_failed || out_of_memory(report);
    if (stored && (fwrite(bytes->items, 1, bytes->count, writer->stream) != bytes->count ||
                   fflush(writer->stream) != 0))
        stored = rt_fail(report, "cannot write the take: %s", strerror(errno));
    writer->offset += bytes->count;
    rt_bytes_free(bytes);
    return stored;
}

static bool store_record(TakeWriter *writer, RecordHeader record, ByteCursor payload,
                         Report *report) {
    if (payload.remaining > RECORD_MAX_SIZE)
        return rt_fail(report, "a take holds at most 1 GiB in one model, or in two seconds");
    Bytes bytes = {0};
    rt_record_put(&bytes, record, payload, ZSTD_LEVEL);
    return store(writer, &bytes, report);
}

// Writes and frees `payload`.
static bool store_built(TakeWriter *writer, RecordHeader record, Bytes *payload, Report *report) {
    bool stored = payload->has_failed
                      ? out_of_memory(report)
                      : store_record(writer, record, rt_bytes_cursor(payload), report);
    rt_bytes_free(payload);
    return stored;
}

static bool store_new_definitions(TakeWriter *writer, Report *report) {
    if (writer->definitions_stored == writer->catalog.definitions.count)
        return true;
    Bytes payload = {0};
    rt_catalog_put_definitions(&writer->catalog, writer->definitions_stored, &payload);
    writer->definitions_stored = writer->catalog.definitions.count;
    return store_built(writer, (RecordHeader){.type = RECORD_DEFINITIONS}, &payload, report);
}

TakeWriter *rt_writer_create(FILE *stream, Report *report) {
    TakeWriter *writer = malloc(sizeof *writer);
    if (!writer) {
        out_of_memory(report);
        return NULL;
    }
    *writer = (TakeWriter){.stream = stream};
    Bytes preamble = {0};
    rt_preamble_put(&preamble);
    if (store(writer, &preamble, report))
        return writer;
    free(writer);
    return NULL;
}

bool rt_writer_define(TakeWriter *writer, DefinitionKind kind, const char *name, ByteCursor props,
                      Report *report) {
    size_t number = writer->catalog.definitions.count;
    if (!rt_catalog_check_definition_count(number + 1, report))
        return false;
    if (kind == KIND_ASSET)
        name = rt_asset_names_get(&writer->asset_names, name);
    Bytes scrubbed = {0};
    rt_scrub_properties(&writer->asset_names, props, &scrubbed);
    bool defined =
        name && !scrubbed.has_failed &&
        rt_catalog_define(&writer->catalog, number, kind, name, rt_bytes_cursor(&scrubbed));
    rt_bytes_free(&scrubbed);
    return defined || out_of_memory(report);
}

bool rt_writer_add_asset(TakeWriter *writer, size_t definition, ByteCursor content,
                         Report *report) {
    if (!store_new_definitions(writer, report))
        return false;
    writer->catalog.definitions.items[definition].asset_offset = writer->offset;
    RecordHeader record = {.type = RECORD_ASSET, .number = (uint32_t)definition};
    Bytes scrubbed = {0};
    rt_scrub_asset(content, &scrubbed);
    return scrubbed.count || scrubbed.has_failed ? store_built(writer, record, &scrubbed, report)
                                                 : store_record(writer, record, content, report);
}

bool rt_writer_add_chunk(TakeWriter *writer, const Chunk *chunk, Report *report) {
    if (chunk->start > chunk->end)
        return true;
    Catalog *catalog = &writer->catalog;
    if (chunk->end - chunk->start > CHUNK_MAX_SECONDS ||
        !rt_catalog_accepts_chunk(catalog, chunk->start, chunk->end))
        return rt_fail(report, "the samples from %g to %g s are out of order", chunk->start,
                       chunk->end);
    double first = catalog->chunks.count ? catalog->chunks.items[0].start : chunk->start;
    if (!rt_limits_check_times(first, chunk->end, report) ||
        !rt_limits_check_chunk(catalog, rt_bytes_cursor(&chunk->payload), chunk->start, report) ||
        !store_new_definitions(writer, report))
        return false;
    RecordHeader record = {RECORD_CHUNK, (uint32_t)catalog->chunks.count, chunk->start, chunk->end};
    if (chunk->payload.has_failed ||
        !rt_catalog_add_chunk(catalog, (ChunkEntry){writer->offset, chunk->start, chunk->end},
                              rt_bytes_cursor(&chunk->payload)))
        return out_of_memory(report);
    return store_record(writer, record, rt_bytes_cursor(&chunk->payload), report);
}

bool rt_writer_finish(TakeWriter *writer, Report *report) {
    if (!store_new_definitions(writer, report))
        return false;
    Bytes payload = {0};
    rt_catalog_put_index(&writer->catalog, &payload);
    return store_built(writer, (RecordHeader){.type = RECORD_INDEX}, &payload, report);
}

void rt_writer_destroy(TakeWriter *writer) {
    if (!writer)
        return;
    rt_catalog_free(&writer->catalog);
    rt_asset_names_free(&writer->asset_names);
    free(writer);
}

// Turns definitions, assets and chunks into records, and keeps the catalog for the index.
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
    uint64_t offset; // of the next record
    Catalog catalog;
    size_t written_definition_count;
    AssetNames asset_names;
};

static bool fail_out_of_memory(Report *report) {
    return rt_fail(report, "out of memory");
}

static bool write_and_free(TakeWriter *writer, Bytes *bytes, Report *report) {
    bool is_written = !bytes->has_failed || fail_out_of_memory(report);
    if (is_written && (fwrite(bytes->items, 1, bytes->count, writer->stream) != bytes->count ||
                       fflush(writer->stream) != 0))
        is_written = rt_fail(report, "cannot write the take: %s", strerror(errno));
    writer->offset += bytes->count;
    rt_bytes_free(bytes);
    return is_written;
}

static bool write_record(TakeWriter *writer, RecordHeader header, ByteCursor payload,
                         Report *report) {
    if (payload.remaining > RECORD_MAX_SIZE)
        return rt_fail(report, "a take holds at most 1 GiB in one model, or in two seconds");
    Bytes bytes = {0};
    rt_record_put(&bytes, header, payload, ZSTD_LEVEL);
    return write_and_free(writer, &bytes, report);
}

static bool write_record_and_free(TakeWriter *writer, RecordHeader header, Bytes *payload,
                                  Report *report) {
    bool is_written = payload->has_failed
                          ? fail_out_of_memory(report)
                          : write_record(writer, header, rt_bytes_cursor(payload), report);
    rt_bytes_free(payload);
    return is_written;
}

static bool write_new_definitions(TakeWriter *writer, Report *report) {
    if (writer->written_definition_count == writer->catalog.definitions.count)
        return true;
    Bytes payload = {0};
    rt_catalog_encode_definitions(&writer->catalog, writer->written_definition_count, &payload);
    writer->written_definition_count = writer->catalog.definitions.count;
    return write_record_and_free(writer, (RecordHeader){.type = RECORD_DEFINITIONS}, &payload,
                                 report);
}

TakeWriter *rt_writer_create(FILE *stream, Report *report) {
    TakeWriter *writer = malloc(sizeof *writer);
    if (!writer) {
        fail_out_of_memory(report);
        return NULL;
    }
    *writer = (TakeWriter){.stream = stream};
    Bytes preamble = {0};
    rt_preamble_put(&preamble);
    if (write_and_free(writer, &preamble, report))
        return writer;
    free(writer);
    return NULL;
}

bool rt_writer_define(TakeWriter *writer, DefinitionKind kind, const char *name,
                      ByteCursor properties, Report *report) {
    size_t number = writer->catalog.definitions.count;
    if (!rt_catalog_check_definition_count(number + 1, report))
        return false;
    if (kind == KIND_ASSET)
        name = rt_asset_names_get(&writer->asset_names, name);
    Bytes scrubbed = {0};
    rt_scrub_properties(&writer->asset_names, properties, &scrubbed);
    bool is_defined =
        name && !scrubbed.has_failed &&
        rt_catalog_define(&writer->catalog, number, kind, name, rt_bytes_cursor(&scrubbed));
    rt_bytes_free(&scrubbed);
    return is_defined || fail_out_of_memory(report);
}

bool rt_writer_add_asset(TakeWriter *writer, size_t definition, ByteCursor content,
                         Report *report) {
    if (!write_new_definitions(writer, report))
        return false;
    writer->catalog.definitions.items[definition].asset_offset = writer->offset;
    RecordHeader header = {.type = RECORD_ASSET, .number = (uint32_t)definition};
    Bytes scrubbed = {0};
    rt_scrub_asset(content, &scrubbed);
    // `scrubbed` stays empty, with nothing to free, if the asset holds no private paths.
    if (scrubbed.count || scrubbed.has_failed)
        return write_record_and_free(writer, header, &scrubbed, report);
    return write_record(writer, header, content, report);
}

bool rt_writer_add_chunk(TakeWriter *writer, const Chunk *chunk, Report *report) {
    if (chunk->start > chunk->end)
        return true;
    Catalog *catalog = &writer->catalog;
    if (chunk->end - chunk->start > CHUNK_MAX_SECONDS ||
        !rt_catalog_accepts_chunk(catalog, chunk->start, chunk->end))
        return rt_fail(report, "the samples from %g to %g s are out of order", chunk->start,
                       chunk->end);
    double take_start = catalog->chunks.count ? catalog->chunks.items[0].start : chunk->start;
    if (!rt_limits_check_times(take_start, chunk->end, report) ||
        !rt_limits_check_chunk(catalog, rt_bytes_cursor(&chunk->payload), chunk->start, report) ||
        !write_new_definitions(writer, report))
        return false;
    const RecordHeader header = {
        .type = RECORD_CHUNK,
        .number = (uint32_t)catalog->chunks.count,
        .start = chunk->start,
        .end = chunk->end,
    };
    const ChunkEntry entry = {.offset = writer->offset, .start = chunk->start, .end = chunk->end};
    if (chunk->payload.has_failed ||
        !rt_catalog_add_chunk(catalog, entry, rt_bytes_cursor(&chunk->payload)))
        return fail_out_of_memory(report);
    return write_record(writer, header, rt_bytes_cursor(&chunk->payload), report);
}

bool rt_writer_finish(TakeWriter *writer, Report *report) {
    if (!write_new_definitions(writer, report))
        return false;
    Bytes payload = {0};
    rt_catalog_encode_index(&writer->catalog, &payload);
    return write_record_and_free(writer, (RecordHeader){.type = RECORD_INDEX}, &payload, report);
}

void rt_writer_destroy(TakeWriter *writer) {
    if (!writer)
        return;
    rt_catalog_free(&writer->catalog);
    rt_asset_names_free(&writer->asset_names);
    free(writer);
}

// Keeping the last seconds of a recording, and saving them as a take.
#include "record/ring_buffer.h"

#include <errno.h>
#include <string.h>

#include "record/backup.h"
#include "record/platform.h"
#include "take/properties.h"

bool rt_ring_define(RingBuffer *ring, DefinitionKind kind, const char *name,
                    ByteCursor properties) {
    const size_t number = ring->catalog.definitions.count;
    return rt_catalog_define(&ring->catalog, number, kind, name, properties);
}

bool rt_ring_add_asset(RingBuffer *ring, size_t definition, ByteCursor content) {
    RingAsset asset = {.definition = definition};
    rt_bytes_put(&asset.content, content.data, content.remaining);
    if (!asset.content.has_failed && TRY_PUSH(ring->assets, asset))
        return true;
    rt_bytes_free(&asset.content);
    return false;
}

// The index of the oldest chunk that is needed to cover the ring's seconds up to `end_time`.
static size_t first_needed_chunk(const RingBuffer *ring, double end_time) {
    size_t index = 0;
    while (index + 1 < ring->chunks.count &&
           ring->chunks.items[index + 1].start <= end_time - ring->seconds)
        index++;
    return index;
}

bool rt_ring_adopt_chunk(RingBuffer *ring, Chunk chunk) {
    if (chunk.payload.has_failed || !TRY_PUSH(ring->chunks, chunk)) {
        rt_bytes_free(&chunk.payload);
        return false;
    }
    const size_t dropped_count = first_needed_chunk(ring, chunk.end);
    for (size_t i = 0; i < dropped_count; i++)
        rt_bytes_free(&ring->chunks.items[i].payload);
    ring->chunks.count -= dropped_count;
    memmove(ring->chunks.items, ring->chunks.items + dropped_count,
            ring->chunks.count * sizeof chunk);
    return true;
}

// The first chunk starts with copies of each track's earlier rows, which may be from long before.
// So the header says where the replay starts.
static bool write_header(const RingBuffer *ring, TakeWriter *writer, double start_time,
                         Report *report) {
    const Bytes *recorded_properties = &ring->catalog.definitions.items[0].properties;
    Bytes properties = {0};
    rt_bytes_put(&properties, recorded_properties->items, recorded_properties->count);
    rt_properties_put_number(&properties, "start", start_time);
    const bool is_written =
        properties.has_failed
            ? rt_fail(report, "out of memory")
            : rt_writer_define(writer, KIND_HEADER, "", rt_bytes_cursor(&properties), report);
    rt_bytes_free(&properties);
    return is_written;
}

// Writes all that follows the header.
static bool write_body(const RingBuffer *ring, size_t first_chunk, const Chunk *open_chunk,
                       TakeWriter *writer, Report *report) {
    for (size_t i = 1; i < ring->catalog.definitions.count; i++) {
        const Definition *definition = &ring->catalog.definitions.items[i];
        if (!rt_writer_define(writer, definition->kind, definition->name,
                              rt_bytes_cursor(&definition->properties), report))
            return false;
    }
    EACH (asset, ring->assets) {
        if (!rt_writer_add_asset(writer, asset->definition, rt_bytes_cursor(&asset->content),
                                 report))
            return false;
    }
    for (size_t i = first_chunk; i < ring->chunks.count; i++) {
        if (!rt_writer_add_chunk(writer, &ring->chunks.items[i], report))
            return false;
    }
    return rt_writer_add_chunk(writer, open_chunk, report) && rt_writer_finish(writer, report);
}

static bool write_take(const RingBuffer *ring, const Chunk *open_chunk, FILE *file,
                       Report *report) {
    const Chunk *chunks = ring->chunks.items;
    const size_t chunk_count = ring->chunks.count;
    const bool has_open_rows = open_chunk->start <= open_chunk->end;
    if (chunk_count == 0 && !has_open_rows)
        return rt_fail(report, "nothing has been recorded yet");
    const double end_time = has_open_rows ? open_chunk->end : chunks[chunk_count - 1].end;
    const size_t first_chunk = first_needed_chunk(ring, end_time);
    const double earliest_time = chunk_count > 0 ? chunks[first_chunk].start : open_chunk->start;
    const double start_time = clamp(end_time - ring->seconds, earliest_time, end_time);

    TakeWriter *writer = rt_writer_create(file, report);
    const bool is_written = writer && write_header(ring, writer, start_time, report) &&
                            write_body(ring, first_chunk, open_chunk, writer, report);
    rt_writer_destroy(writer);
    return is_written;
}

static bool fail_from_errno(Report *report) {
    return rt_fail(report, "%s", strerror(errno));
}

static bool write_take_and_close(const RingBuffer *ring, const Chunk *open_chunk, FILE *file,
                                 Report *report) {
    bool is_written = write_take(ring, open_chunk, file, report);
    if (is_written && !rt_file_sync(file))
        is_written = fail_from_errno(report);
    if (fclose(file) != 0 && is_written)
        is_written = fail_from_errno(report);
    return is_written;
}

// Writes the take at `partial_path`, and then renames it to `path`, which must not be a link.
static bool write_and_rename(const RingBuffer *ring, const Chunk *open_chunk,
                             const char *partial_path, const char *path, Report *report) {
    FILE *file = rt_file_open_for_writing(partial_path);
    if (!file)
        return fail_from_errno(report);
    if (write_take_and_close(ring, open_chunk, file, report)) {
        if (rt_back_up_take(path) && rt_file_replace(partial_path, path))
            return true;
        fail_from_errno(report);
    }
    rt_file_remove(partial_path);
    return false;
}

bool rt_ring_save(const RingBuffer *ring, const Chunk *open_chunk, const char *path,
                  Report *report) {
    char *target_path = rt_file_resolve(path);
    Bytes partial_path = {0};
    if (target_path) {
        rt_bytes_put(&partial_path, target_path, strlen(target_path));
        rt_bytes_put_text(&partial_path, ".part");
    }
    const bool is_saved = !target_path || partial_path.has_failed
                              ? fail_from_errno(report)
                              : write_and_rename(ring, open_chunk, (const char *)partial_path.items,
                                                 target_path, report);
    rt_bytes_free(&partial_path);
    free(target_path);
    return is_saved || rt_fail_in(report, "%s was not saved", path);
}

void rt_ring_free(RingBuffer *ring) {
    EACH (asset, ring->assets)
        rt_bytes_free(&asset->content);
    EACH (chunk, ring->chunks)
        rt_bytes_free(&chunk->payload);
    free(ring->assets.items);
    free(ring->chunks.items);
    rt_catalog_free(&ring->catalog);
    *ring = (RingBuffer){0};
}

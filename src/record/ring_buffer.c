#include "record/ring_buffer.h"

#include <errno.h>
#include <string.h>

#include "record/backup.h"
#include "record/platform.h"
#include "take/properties.h"

bool rt_ring_define(RingBuffer *ring, DefinitionKind kind, const char *name, ByteCursor props) {
    return rt_catalog_define(&ring->catalog, ring->catalog.definitions.count, kind, name, props);
}

bool rt_ring_asset(RingBuffer *ring, size_t definition, ByteCursor content) {
    RingAsset asset = {definition};
    rt_bytes_put(&asset.content, content.data, content.remaining);
    if (!asset.content.has_failed && TRY_PUSH(ring->assets, asset))
        return true;
    rt_bytes_free(&asset.content);
    return false;
}

// The oldest chunk that the seconds before `end` reach into.
static size_t first_needed(const RingBuffer *ring, double end) {
    size_t first = 0;
    while (first + 1 < ring->chunks.count &&
           ring->chunks.items[first + 1].start <= end - ring->seconds)
        first++;
    return first;
}

bool rt_ring_chunk(RingBuffer *ring, Chunk chunk) {
    if (chunk.payload.has_failed || !TRY_PUSH(ring->chunks, chunk)) {
        rt_bytes_free(&chunk.payload);
        return false;
    }
    size_t first = first_needed(ring, chunk.end);
    for (size_t i = 0; i < first; i++)
        rt_bytes_free(&ring->chunks.items[i].payload);
    ring->chunks.count -= first;
    memmove(ring->chunks.items, ring->chunks.items + first, ring->chunks.count * sizeof chunk);
    return true;
}

// The first chunk carries rows from long before, so the header says where the replay starts.
static bool write_definitions(const RingBuffer *ring, TakeWriter *writer, double start,
                              Report *report) {
    const Definition *definitions = ring->catalog.definitions.items;
    Bytes header = {0};
    rt_bytes_put(&header, definitions[0].properties.items, definitions[0].properties.count);
    rt_properties_put_number(&header, "start", start);
    bool written = (!header.has_failed || rt_fail(report, "out of memory")) &&
                   rt_writer_define(writer, KIND_HEADER, "", rt_bytes_cursor(&header), report);
    rt_bytes_free(&header);
    for (size_t i = 1; written && i < ring->catalog.definitions.count; i++)
        written = rt_writer_define(writer, definitions[i].kind, definitions[i].name,
                                   rt_bytes_cursor(&definitions[i].properties), report);
    EACH (asset, ring->assets)
        written = written && rt_writer_add_asset(writer, asset->definition,
                                                 rt_bytes_cursor(&asset->content), report);
    return written;
}

static bool write_take(const RingBuffer *ring, const Chunk *open, FILE *file, Report *report) {
    const Chunk *kept = ring->chunks.items;
    size_t count = ring->chunks.count;
    if (!count && open->start > open->end)
        return rt_fail(report, "nothing has been recorded yet");
    double end = open->start <= open->end ? open->end : kept[count - 1].end;
    size_t first = first_needed(ring, end);
    double start = clamp(end - ring->seconds, count ? kept[first].start : open->start, end);
    TakeWriter *writer = rt_writer_create(file, report);
    bool written = writer && write_definitions(ring, writer, start, report);
    for (size_t i = first; written && i < count; i++)
        written = rt_writer_add_chunk(writer, &kept[i], report);
    written =
        written && rt_writer_add_chunk(writer, open, report) && rt_writer_finish(writer, report);
    rt_writer_destroy(writer);
    return written;
}

static bool fail_from_errno(Report *report) {
    return rt_fail(report, "%s", strerror(errno));
}

static bool save_at(const RingBuffer *ring, const Chunk *open, const char *path, Report *report) {
    Bytes name = {0};
    rt_bytes_put(&name, path, strlen(path));
    rt_bytes_put_text(&name, ".part");
    const char *temporary = (const char *)name.items;
    FILE *file = name.has_failed ? NULL : rt_file_open(temporary, true);
    bool saved = (file || fail_from_errno(report)) && write_take(ring, open, file, report) &&
                 (rt_file_sync(file) || fail_from_errno(report));
    if (file) {
        bool closed = fclose(file) == 0;
        saved = saved && ((closed && rt_back_up_take(path) && rt_file_replace(temporary, path)) ||
                          fail_from_errno(report));
        if (!saved)
            rt_file_remove(temporary);
    }
    rt_bytes_free(&name);
    return saved;
}

bool rt_ring_save(const RingBuffer *ring, const Chunk *open, const char *path, Report *report) {
    char *target = rt_file_resolve(path);
    const bool saved = target ? save_at(ring, open, target, report) : fail_from_errno(report);
    free(target);
    return saved || rt_fail_in(report, "%s was not saved", path);
}

void rt_ring_free(RingBuffer *ring) {
    EACH (asset, ring->assets)
        rt_bytes_free(&asset->content);
    EACH (chunk, ring->chunks)
        rt_bytes_free(&chunk->payload);
    free(ring->assets.items);
    free(ring->chunks.items);
    rt_catalog_free(&ring->catalog);
}

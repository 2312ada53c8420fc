// Builds a take's catalog, and converts it to and from the payloads of DEFS and INDX records.
#include "take/catalog.h"

#include <string.h>

#include "base/search.h"
#include "take/block.h"
#include "take/properties.h"

enum { MAX_SKIPPED_DEFINITIONS = 1 << 16 }; // the most that a lost record may have held

bool rt_catalog_define(Catalog *catalog, size_t number, DefinitionKind kind, const char *name,
                       ByteCursor properties) {
    if (number >= MAX_DEFINITIONS)
        return false;
    while (catalog->definitions.count <= number) {
        if (!TRY_PUSH(catalog->definitions, (Definition){0}))
            return false;
    }
    Definition *definition = &catalog->definitions.items[number];
    if (definition->kind != KIND_UNKNOWN || kind == KIND_UNKNOWN)
        return true;
    definition->name = rt_try_copy_text(name);
    if (!definition->name)
        return false;
    definition->kind = kind;
    rt_bytes_put(&definition->properties, properties.data, properties.remaining);
    return !definition->properties.has_failed;
}

static bool count_rows_in_last_chunk(Catalog *catalog, size_t track, size_t count) {
    Definition *definition = &catalog->definitions.items[track];
    size_t chunk = catalog->chunks.count - 1;
    definition->row_count += count;
    const size_t run_count = definition->chunk_runs.count;
    ChunkRun *last = run_count ? &definition->chunk_runs.items[run_count - 1] : NULL;
    if (!last || last->first + last->count < chunk)
        return TRY_PUSH(definition->chunk_runs, (ChunkRun){.first = chunk, .count = 1});
    last->count = chunk + 1 - last->first;
    return true;
}

bool rt_catalog_add_chunk(Catalog *catalog, ChunkEntry chunk, ByteCursor blocks) {
    // If the previous chunk is missing, the carried rows are new too.
    const bool lacks_previous =
        !catalog->chunks.count || catalog->chunks.items[catalog->chunks.count - 1].is_lost;
    bool has_memory = TRY_PUSH(catalog->chunks, chunk);
    Block block;
    while (has_memory && blocks.remaining && rt_block_read_header(&blocks, &block)) {
        const size_t new_row_count = block.row_count - (lacks_previous ? 0 : block.carried_rows);
        if (new_row_count && block.track < catalog->definitions.count)
            has_memory = count_rows_in_last_chunk(catalog, block.track, new_row_count);
    }
    return has_memory;
}

void rt_catalog_encode_definitions(const Catalog *catalog, size_t first, Bytes *out) {
    rt_bytes_put_varint(out, first);
    rt_bytes_put_varint(out, catalog->definitions.count - first);
    for (size_t i = first; i < catalog->definitions.count; i++) {
        const Definition *definition = &catalog->definitions.items[i];
        rt_bytes_put_varint(out, definition->kind);
        rt_bytes_put_text(out, definition->name ? definition->name : "");
        rt_bytes_put_sized(out, definition->properties.items, definition->properties.count);
    }
}

bool rt_catalog_decode_definitions(Catalog *catalog, ByteCursor *in) {
    uint64_t first = rt_cursor_read_varint(in);
    size_t count = rt_cursor_read_count(in);
    if (first > catalog->definitions.count + MAX_SKIPPED_DEFINITIONS ||
        first + count > MAX_DEFINITIONS)
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint64_t stored_kind = rt_cursor_read_varint(in);
        const DefinitionKind kind =
            stored_kind < KIND_COUNT ? (DefinitionKind)stored_kind : KIND_UNKNOWN;
        const char *name = rt_cursor_read_text(in);
        ByteCursor properties = rt_properties_trim_truncated(rt_cursor_read_sized(in));
        if (in->has_failed || !rt_catalog_define(catalog, first + i, kind, name, properties))
            return false;
    }
    return !in->has_failed;
}

void rt_catalog_encode_index(const Catalog *catalog, Bytes *out) {
    rt_catalog_encode_definitions(catalog, 0, out);
    rt_bytes_put_varint(out, catalog->chunks.count);
    EACH (chunk, catalog->chunks) {
        rt_bytes_put_varint(out, chunk->offset);
        rt_bytes_put_double(out, chunk->start);
        rt_bytes_put_double(out, chunk->end);
    }
    EACH (definition, catalog->definitions) {
        rt_bytes_put_varint(out, definition->asset_offset);
        rt_bytes_put_varint(out, definition->row_count);
        rt_bytes_put_varint(out, definition->chunk_runs.count);
        EACH (run, definition->chunk_runs) {
            rt_bytes_put_varint(out, run->first);
            rt_bytes_put_varint(out, run->count);
        }
    }
}

bool rt_catalog_accepts_chunk(const Catalog *catalog, double start, double end) {
    size_t count = catalog->chunks.count;
    return start >= -MAX_STORED_VALUE && start <= end && end <= MAX_STORED_VALUE &&
           (count == 0 || start > catalog->chunks.items[count - 1].end);
}

static bool read_chunk_runs(Definition *definition, size_t chunk_count, ByteCursor *in) {
    size_t previous_end = 0;
    for (size_t left = rt_cursor_read_count(in); left > 0; left--) {
        ChunkRun run;
        run.first = rt_cursor_read_varint(in);
        run.count = rt_cursor_read_varint(in);
        if (run.first < previous_end || run.first >= chunk_count || run.count == 0 ||
            run.count > chunk_count - run.first || !TRY_PUSH(definition->chunk_runs, run))
            return false;
        previous_end = run.first + run.count;
    }
    return true;
}

bool rt_catalog_decode_index(Catalog *catalog, ByteCursor in) {
    if (!rt_catalog_decode_definitions(catalog, &in))
        return false;
    for (size_t left = rt_cursor_read_count(&in); left > 0; left--) {
        ChunkEntry chunk = {.offset = rt_cursor_read_varint(&in)};
        chunk.start = rt_cursor_read_double(&in);
        chunk.end = rt_cursor_read_double(&in);
        if (!rt_catalog_accepts_chunk(catalog, chunk.start, chunk.end) ||
            !TRY_PUSH(catalog->chunks, chunk))
            return false;
    }
    EACH (definition, catalog->definitions) {
        definition->asset_offset = rt_cursor_read_varint(&in);
        definition->row_count = rt_cursor_read_varint(&in);
        if (!read_chunk_runs(definition, catalog->chunks.count, &in))
            return false;
    }
    return !in.has_failed;
}

size_t rt_catalog_chunk_at(const Catalog *catalog, double time) {
    return keys_last_at_or_before(SORTED_KEYS(catalog->chunks.items, catalog->chunks.count, start),
                                  time);
}

typedef struct {
    const ChunkRun *runs;
    size_t chunk;
} ChunkRunSearch;

static bool run_is_before_chunk(const void *context, size_t index) {
    const ChunkRunSearch *search = context;
    return search->runs[index].first + search->runs[index].count <= search->chunk;
}

size_t rt_track_runs_before(const Definition *track, size_t chunk) {
    const ChunkRunSearch search = {.runs = track->chunk_runs.items, .chunk = chunk};
    return partition_point(track->chunk_runs.count, run_is_before_chunk, &search);
}

size_t rt_track_next_chunk(const Definition *track, size_t chunk) {
    const size_t run = rt_track_runs_before(track, chunk);
    if (run == track->chunk_runs.count)
        return SIZE_MAX;
    const size_t run_start = track->chunk_runs.items[run].first;
    return run_start > chunk ? run_start : chunk;
}

void rt_catalog_free(Catalog *catalog) {
    EACH (definition, catalog->definitions) {
        free(definition->name);
        free(definition->chunk_runs.items);
        rt_bytes_free(&definition->properties);
    }
    free(catalog->definitions.items);
    free(catalog->chunks.items);
    *catalog = (Catalog){0};
}

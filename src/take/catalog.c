#include "take/catalog.h"

#include <string.h>

#include "take/block.h"
#include "take/properties.h"

enum { MOST_SKIPPED = 1 << 16 }; // definitions that a lost record may have held

bool rt_catalog_define(Catalog *catalog, size_t number, DefinitionKind kind, const char *name,
                       ByteCursor props) {
    if (number >= MAX_DEFINITIONS)
        return false;
    while (catalog->definitions.count <= number) {
        if (!TRY_PUSH(catalog->definitions, (Definition){0}))
            return false;
    }
    Definition *definition = &catalog->definitions.items[number];
    if (definition->kind != KIND_UNKNOWN || kind == KIND_UNKNOWN)
        return true;
    definition->name = strdup(name);
    if (!definition->name)
        return false;
    definition->kind = kind;
    rt_bytes_put(&definition->properties, props.data, props.remaining);
    return !definition->properties.has_failed;
}

static bool add_rows(Catalog *catalog, size_t track, size_t count) {
    Definition *definition = &catalog->definitions.items[track];
    size_t chunk = catalog->chunks.count - 1;
    definition->row_count += count;
    ChunkRun *last = definition->chunk_runs.count
                         ? &definition->chunk_runs.items[definition->chunk_runs.count - 1]
                         : NULL;
    if (!last || last->first + last->count < chunk)
        return TRY_PUSH(definition->chunk_runs, (ChunkRun){chunk, 1});
    last->count = chunk + 1 - last->first;
    return true;
}

bool rt_catalog_add_chunk(Catalog *catalog, ChunkEntry chunk, ByteCursor blocks) {
    // Where the chunk before is not there, the carried rows are news too.
    bool alone = !catalog->chunks.count || catalog->chunks.items[catalog->chunks.count - 1].is_lost;
    bool added = TRY_PUSH(catalog->chunks, chunk);
    for (Block block; added && blocks.remaining && rt_block_read_header(&blocks, &block);) {
        size_t rows = block.row_count - (alone ? 0 : block.carried_rows);
        if (rows && block.track < catalog->definitions.count)
            added = add_rows(catalog, block.track, rows);
    }
    return added;
}

void rt_catalog_put_definitions(const Catalog *catalog, size_t first, Bytes *out) {
    rt_bytes_put_varint(out, first);
    rt_bytes_put_varint(out, catalog->definitions.count - first);
    for (size_t i = first; i < catalog->definitions.count; i++) {
        const Definition *definition = &catalog->definitions.items[i];
        rt_bytes_put_varint(out, definition->kind);
        rt_bytes_put_text(out, definition->name ? definition->name : "");
        rt_bytes_put_sized(out, definition->properties.items, definition->properties.count);
    }
}

bool rt_catalog_get_definitions(Catalog *catalog, ByteCursor *in) {
    uint64_t first = rt_cursor_read_varint(in);
    size_t count = rt_cursor_read_count(in);
    if (first > catalog->definitions.count + MOST_SKIPPED || first + count > MAX_DEFINITIONS)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint64_t kind = rt_cursor_read_varint(in);
        const char *name = rt_cursor_read_text(in);
        ByteCursor props = rt_properties_trim_truncated(rt_cursor_read_sized(in));
        if (in->has_failed ||
            !rt_catalog_define(catalog, first + i,
                               kind < KIND_COUNT ? (DefinitionKind)kind : KIND_UNKNOWN, name,
                               props))
            return false;
    }
    return !in->has_failed;
}

void rt_catalog_put_index(const Catalog *catalog, Bytes *out) {
    rt_catalog_put_definitions(catalog, 0, out);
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

static bool get_runs(Definition *definition, size_t chunk_count, ByteCursor *in) {
    size_t passed = 0;
    for (size_t left = rt_cursor_read_count(in); left > 0; left--) {
        ChunkRun run;
        run.first = rt_cursor_read_varint(in);
        run.count = rt_cursor_read_varint(in);
        if (run.first < passed || run.first >= chunk_count || run.count == 0 ||
            run.count > chunk_count - run.first || !TRY_PUSH(definition->chunk_runs, run))
            return false;
        passed = run.first + run.count;
    }
    return true;
}

bool rt_catalog_get_index(Catalog *catalog, ByteCursor in) {
    if (!rt_catalog_get_definitions(catalog, &in))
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
        if (!get_runs(definition, catalog->chunks.count, &in))
            return false;
    }
    return !in.has_failed;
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

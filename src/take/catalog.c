#include "take/catalog.h"

#include <string.h>

#include "take/block.h"
#include "take/props.h"

enum { MOST_SKIPPED = 1 << 16 }; // definitions that a lost record may have held

bool rt_catalog_define(Catalog *catalog, size_t number, Kind kind, const char *name, Cursor props) {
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
    rt_put(&definition->props, props.at, props.left);
    return !definition->props.failed;
}

static bool add_rows(Catalog *catalog, size_t track, size_t count) {
    Definition *definition = &catalog->definitions.items[track];
    size_t chunk = catalog->chunks.count - 1;
    definition->row_count += count;
    ChunkRun *last =
        definition->runs.count ? &definition->runs.items[definition->runs.count - 1] : NULL;
    if (!last || last->first + last->count < chunk)
        return TRY_PUSH(definition->runs, (ChunkRun){chunk, 1});
    last->count = chunk + 1 - last->first;
    return true;
}

bool rt_catalog_add_chunk(Catalog *catalog, ChunkEntry chunk, Cursor blocks) {
    // Where the chunk before is not there, the carried rows are news too.
    bool alone = !catalog->chunks.count || catalog->chunks.items[catalog->chunks.count - 1].lost;
    bool added = TRY_PUSH(catalog->chunks, chunk);
    for (Block block; added && blocks.left && rt_block_next(&blocks, &block);) {
        size_t rows = block.rows - (alone ? 0 : block.carried);
        if (rows && block.track < catalog->definitions.count)
            added = add_rows(catalog, block.track, rows);
    }
    return added;
}

void rt_catalog_put_definitions(const Catalog *catalog, size_t first, Bytes *out) {
    rt_put_varint(out, first);
    rt_put_varint(out, catalog->definitions.count - first);
    for (size_t i = first; i < catalog->definitions.count; i++) {
        const Definition *definition = &catalog->definitions.items[i];
        rt_put_varint(out, definition->kind);
        rt_put_text(out, definition->name ? definition->name : "");
        rt_put_sized(out, definition->props.items, definition->props.count);
    }
}

bool rt_catalog_get_definitions(Catalog *catalog, Cursor *in) {
    uint64_t first = rt_get_varint(in);
    size_t count = rt_get_count(in);
    if (first > catalog->definitions.count + MOST_SKIPPED || first + count > MAX_DEFINITIONS)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint64_t kind = rt_get_varint(in);
        const char *name = rt_get_text(in);
        Cursor props = rt_props_whole(rt_get_sized(in));
        if (in->failed ||
            !rt_catalog_define(catalog, first + i, kind < KIND_COUNT ? (Kind)kind : KIND_UNKNOWN,
                               name, props))
            return false;
    }
    return !in->failed;
}

void rt_catalog_put_index(const Catalog *catalog, Bytes *out) {
    rt_catalog_put_definitions(catalog, 0, out);
    rt_put_varint(out, catalog->chunks.count);
    EACH (chunk, catalog->chunks) {
        rt_put_varint(out, chunk->offset);
        rt_put_double(out, chunk->start);
        rt_put_double(out, chunk->end);
    }
    EACH (definition, catalog->definitions) {
        rt_put_varint(out, definition->asset_offset);
        rt_put_varint(out, definition->row_count);
        rt_put_varint(out, definition->runs.count);
        EACH (run, definition->runs) {
            rt_put_varint(out, run->first);
            rt_put_varint(out, run->count);
        }
    }
}

bool rt_catalog_accepts_chunk(const Catalog *catalog, double start, double end) {
    size_t count = catalog->chunks.count;
    return start >= -VALUE_LIMIT && start <= end && end <= VALUE_LIMIT &&
           (count == 0 || start > catalog->chunks.items[count - 1].end);
}

static bool get_runs(Definition *definition, size_t chunk_count, Cursor *in) {
    size_t passed = 0;
    for (size_t left = rt_get_count(in); left > 0; left--) {
        ChunkRun run;
        run.first = rt_get_varint(in);
        run.count = rt_get_varint(in);
        if (run.first < passed || run.first >= chunk_count || run.count == 0 ||
            run.count > chunk_count - run.first || !TRY_PUSH(definition->runs, run))
            return false;
        passed = run.first + run.count;
    }
    return true;
}

bool rt_catalog_get_index(Catalog *catalog, Cursor in) {
    if (!rt_catalog_get_definitions(catalog, &in))
        return false;
    for (size_t left = rt_get_count(&in); left > 0; left--) {
        ChunkEntry chunk = {.offset = rt_get_varint(&in)};
        chunk.start = rt_get_double(&in);
        chunk.end = rt_get_double(&in);
        if (!rt_catalog_accepts_chunk(catalog, chunk.start, chunk.end) ||
            !TRY_PUSH(catalog->chunks, chunk))
            return false;
    }
    EACH (definition, catalog->definitions) {
        definition->asset_offset = rt_get_varint(&in);
        definition->row_count = rt_get_varint(&in);
        if (!get_runs(definition, catalog->chunks.count, &in))
            return false;
    }
    return !in.failed;
}

void rt_catalog_free(Catalog *catalog) {
    EACH (definition, catalog->definitions) {
        free(definition->name);
        free(definition->runs.items);
        rt_bytes_free(&definition->props);
    }
    free(catalog->definitions.items);
    free(catalog->chunks.items);
    *catalog = (Catalog){0};
}

// Opens a take, looks up its definitions, and caches its chunks and rows.
#include "take/take.h"

#include <assert.h>
#include <math.h>

#include "base/names.h"
#include "base/search.h"
#include "take/decode.h"
#include "take/row_window.h"
#include "take/take_blocks.h"

enum { CACHED_CHUNK_COUNT = 8 };

typedef struct {
    bool is_valid;
    size_t chunk;
    Bytes payload;
    BlockList blocks; // which point into the payload
} CachedChunk;

struct Take {
    TakeFile file;
    double start_time;
    NameMap numbers_by_name[KIND_COUNT];         // of the definitions of each kind
    RowWindow *windows;                          // by definition
    CachedChunk chunk_cache[CACHED_CHUNK_COUNT]; // by a chunk's index, modulo the count
};

// The number of entities from `entity` up to its root, or more than the limit.
static int entity_depth(const int *parents, size_t entity) {
    int depth = 1;
    for (int ancestor = parents[entity]; ancestor >= 0 && depth <= MAX_ENTITY_DEPTH;
         ancestor = parents[ancestor])
        depth++;
    return depth;
}

// All code that climbs from an entity to its parents relies on this check.
static bool check_hierarchy(const Take *take, Report *report) {
    const Catalog *catalog = &take->file.catalog;
    const size_t count = catalog->definitions.count;
    int *parents = rt_alloc(count, sizeof *parents);
    for (size_t i = 0; i < count; i++) {
        const Definition *definition = &catalog->definitions.items[i];
        const char *parent_name = definition->kind == KIND_ENTITY
                                      ? rt_properties_get_text(&definition->properties, "parent")
                                      : NULL;
        parents[i] = rt_take_find(take, KIND_ENTITY, parent_name);
    }
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < count; i++) {
        is_valid = entity_depth(parents, i) <= MAX_ENTITY_DEPTH ||
                   rt_fail(report, "%s: the parents of \"%s\" form a loop, or go over %d deep",
                           take->file.name, catalog->definitions.items[i].name, MAX_ENTITY_DEPTH);
    }
    free(parents);
    return is_valid;
}

Take *rt_take_adopt_stream(FILE *stream, const char *name, Report *report) {
    return rt_take_adopt_stream_prefix(stream, UINT64_MAX, name, report);
}

Take *rt_take_adopt_stream_prefix(FILE *stream, uint64_t size, const char *name, Report *report) {
    Take *take = rt_alloc(1, sizeof *take);
    if (!rt_take_file_adopt_stream(&take->file, stream, size, name, report)) {
        free(take);
        return NULL;
    }
    const Catalog *catalog = &take->file.catalog;
    const double first_time = catalog->chunks.items[0].start;
    const double start_time = rt_recording_properties(rt_take_header(take)).start_time;
    take->start_time =
        isnan(start_time) ? first_time : clamp(start_time, first_time, rt_take_end(take));
    take->windows = rt_alloc(catalog->definitions.count, sizeof *take->windows);
    for (size_t i = 0; i < catalog->definitions.count; i++) {
        const Definition *definition = &catalog->definitions.items[i];
        if (definition->kind != KIND_UNKNOWN)
            rt_name_map_set(&take->numbers_by_name[definition->kind], definition->name, (int)i);
    }
    if (check_hierarchy(take, report))
        return take;
    rt_take_destroy(take);
    return NULL;
}

void rt_take_destroy(Take *take) {
    if (!take)
        return;
    for (size_t i = 0; i < take->file.catalog.definitions.count; i++)
        free(take->windows[i].rows.items);
    free(take->windows);
    for (size_t i = 0; i < CACHED_CHUNK_COUNT; i++) {
        rt_bytes_free(&take->chunk_cache[i].payload);
        free(take->chunk_cache[i].blocks.items);
    }
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        rt_name_map_free(&take->numbers_by_name[kind]);
    rt_take_file_free(&take->file);
    free(take);
}

const char *rt_take_name(const Take *take) {
    return take->file.name;
}

FILE *rt_take_stream(const Take *take) {
    return take->file.stream;
}

uint64_t rt_take_size(const Take *take) {
    return take->file.size;
}

const Catalog *rt_take_catalog(const Take *take) {
    return &take->file.catalog;
}

const Bytes *rt_take_header(const Take *take) {
    return &take->file.catalog.definitions.items[0].properties;
}

double rt_take_start(const Take *take) {
    return take->start_time;
}

double rt_take_end(const Take *take) {
    return take->file.catalog.chunks.items[take->file.catalog.chunks.count - 1].end;
}

bool rt_take_is_damaged(const Take *take) {
    return take->file.is_damaged;
}

bool rt_take_check(Take *take) {
    rt_take_file_check(&take->file);
    return !take->file.is_damaged;
}

int rt_take_find(const Take *take, DefinitionKind kind, const char *name) {
    return name ? rt_name_map_find(&take->numbers_by_name[kind], name) : -1;
}

const Definition *rt_take_definition(const Take *take, DefinitionKind kind, double number) {
    const Catalog *catalog = &take->file.catalog;
    if (number < 0 || number >= (double)catalog->definitions.count)
        return NULL;
    const Definition *definition = &catalog->definitions.items[(size_t)number];
    return definition->kind == kind ? definition : NULL;
}

bool rt_take_read_asset(Take *take, const char *name, Bytes *content) {
    int asset = rt_take_find(take, KIND_ASSET, name);
    if (asset >= 0 && rt_take_file_read_asset(&take->file, (size_t)asset, content))
        return true;
    rt_warn(take->file.report,
            take->file.is_damaged ? "%s: damaged; its copy of %s is lost"
                                  : "%s: it was recorded without a copy of %s",
            take->file.name, name);
    return false;
}

// Fails on an invalid header, or on blocks that are out of order.
static bool list_blocks(ByteCursor payload, BlockList *blocks) {
    blocks->count = 0;
    while (payload.remaining) {
        Block block;
        if (!rt_block_read_header(&payload, &block) ||
            (blocks->count && block.track <= blocks->items[blocks->count - 1].track))
            return false;
        PUSH(*blocks, block);
    }
    return true;
}

const BlockList *rt_take_blocks(Take *take, size_t chunk) {
    assert(chunk < take->file.catalog.chunks.count);
    if (take->file.catalog.chunks.items[chunk].is_lost)
        return NULL;
    CachedChunk *cached = &take->chunk_cache[chunk % CACHED_CHUNK_COUNT];
    if (cached->is_valid && cached->chunk == chunk)
        return &cached->blocks;
    cached->is_valid = false;
    if (!rt_take_file_read_chunk(&take->file, chunk, &cached->payload))
        return NULL;
    if (!list_blocks(rt_bytes_cursor(&cached->payload), &cached->blocks)) {
        rt_take_file_mark_chunk_lost(&take->file, chunk);
        return NULL;
    }
    cached->chunk = chunk;
    cached->is_valid = true;
    return &cached->blocks;
}

bool rt_take_decode_block(Take *take, size_t chunk, const Block *block, DoubleArray *rows) {
    DefinitionKind kind = take->file.catalog.definitions.items[block->track].kind;
    bool is_decoded = rt_block_decode(block, rt_track_layout(kind), rows);
    if (!is_decoded)
        rt_take_file_mark_chunk_lost(&take->file, chunk);
    return is_decoded;
}

size_t rt_rows_count_until(RowSpan rows, double time) {
    static_assert(ROW_TIME == 0, "a row starts with its time");
    const SortedKeys times = {
        .first = rows.first, .count = rows.count, .stride_bytes = rows.width * sizeof(double)};
    return keys_upper_bound(times, time);
}

RowSpan rt_take_rows(Take *take, int track, double from, double to) {
    const Catalog *catalog = &take->file.catalog;
    assert(track >= 0 && (size_t)track < catalog->definitions.count);
    RowWindow *window = &take->windows[track];
    if (!row_window_covers(window, catalog, from, to))
        row_window_load(window, take, (size_t)track, from, to);
    const size_t width = rt_track_layout(catalog->definitions.items[track].kind)->width;
    return (RowSpan){
        .first = window->rows.items, .count = window->rows.count / width, .width = width};
}

// Fails if the chunk is lost.
static bool list_entities_in(Take *take, size_t chunk, TrackList *entities) {
    const Catalog *catalog = &take->file.catalog;
    const BlockList *blocks = rt_take_blocks(take, chunk);
    if (!blocks)
        return false;
    EACH (block, *blocks) {
        if (block->track < catalog->definitions.count &&
            catalog->definitions.items[block->track].kind == KIND_ENTITY)
            PUSH(*entities, (int)block->track);
    }
    return true;
}

// Every living entity has a block in every chunk. The chunks on each side stand in for a lost one.
void rt_take_list_entities(Take *take, double from, double to, TrackList *entities) {
    const Catalog *catalog = &take->file.catalog;
    const size_t first = rt_catalog_chunk_at(catalog, from);
    const size_t last = rt_catalog_chunk_at(catalog, to);
    size_t chunk = first;
    while (!list_entities_in(take, chunk, entities) && chunk > 0)
        chunk--;
    bool follows_loss = catalog->chunks.items[first].is_lost;
    for (chunk = first + 1; chunk < catalog->chunks.count && (chunk <= last || follows_loss);
         chunk++)
        follows_loss = !list_entities_in(take, chunk, entities);
}

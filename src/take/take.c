#include "take/take.h"

#include <math.h>
#include <string.h>

#include "base/names.h"
#include "take/properties.h"
#include "take/take_blocks.h"

enum { CACHED_CHUNKS = 8, WINDOW_CHUNKS = 6 };

typedef struct {
    size_t chunk; // plus one, so that zero is an empty slot
    Bytes payload;
    BlockList blocks;
} OpenChunk;

// One track's decoded rows, good for any time that falls in chunks [first, end).
typedef struct {
    size_t first, end;
    DoubleArray rows;
} Window;

struct Take {
    TakeFile store;
    double start;
    NameMap names[KIND_COUNT];
    Window *windows; // by definition
    OpenChunk cache[CACHED_CHUNKS];
};

// Whatever walks from an entity to its parents relies on this.
static bool check_ancestry(const Take *take, Report *report) {
    const Catalog *catalog = &take->store.catalog;
    size_t count = catalog->definitions.count;
    int *parents = rt_alloc(count, sizeof *parents);
    for (size_t i = 0; i < count; i++) {
        const Definition *own = &catalog->definitions.items[i];
        const char *parent =
            own->kind == KIND_ENTITY ? rt_properties_get_text(&own->properties, "parent") : NULL;
        parents[i] = rt_take_find(take, KIND_ENTITY, parent);
    }
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        int depth = 1;
        for (int at = parents[i]; at >= 0 && depth <= MAX_ENTITY_DEPTH; at = parents[at])
            depth++;
        valid = depth <= MAX_ENTITY_DEPTH ||
                rt_fail(report, "%s: the parents of \"%s\" form a loop, or go over %d deep",
                        take->store.name, catalog->definitions.items[i].name, MAX_ENTITY_DEPTH);
    }
    free(parents);
    return valid;
}

Take *rt_take_adopt_stream(FILE *stream, const char *name, Report *report) {
    Take *take = rt_alloc(1, sizeof *take);
    if (!rt_take_file_adopt_stream(&take->store, stream, name, report)) {
        rt_take_destroy(take);
        return NULL;
    }
    const Catalog *catalog = &take->store.catalog;
    double first = catalog->chunks.items[0].start;
    take->start = clamp(rt_properties_get_number(rt_take_header(take), "start", first), first,
                        rt_take_end(take));
    take->windows = rt_alloc(catalog->definitions.count, sizeof *take->windows);
    EACH (definition, catalog->definitions) {
        if (definition->kind != KIND_UNKNOWN)
            rt_name_map_set(&take->names[definition->kind], definition->name,
                            (int)(definition - catalog->definitions.items));
    }
    if (check_ancestry(take, report))
        return take;
    rt_take_destroy(take);
    return NULL;
}

void rt_take_destroy(Take *take) {
    if (!take)
        return;
    for (size_t i = 0; take->windows && i < take->store.catalog.definitions.count; i++)
        free(take->windows[i].rows.items);
    free(take->windows);
    for (size_t i = 0; i < CACHED_CHUNKS; i++) {
        rt_bytes_free(&take->cache[i].payload);
        free(take->cache[i].blocks.items);
    }
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        rt_name_map_free(&take->names[kind]);
    rt_take_file_free(&take->store);
    free(take);
}

const char *rt_take_name(const Take *take) {
    return take->store.name;
}

FILE *rt_take_stream(const Take *take) {
    return take->store.stream;
}

const Catalog *rt_take_catalog(const Take *take) {
    return &take->store.catalog;
}

const Bytes *rt_take_header(const Take *take) {
    return &take->store.catalog.definitions.items[0].properties;
}

double rt_take_start(const Take *take) {
    return take->start;
}

double rt_take_end(const Take *take) {
    return take->store.catalog.chunks.items[take->store.catalog.chunks.count - 1].end;
}

bool rt_take_is_damaged(const Take *take) {
    return take->store.is_damaged;
}

bool rt_take_check(Take *take) {
    rt_take_file_check(&take->store);
    return !take->store.is_damaged;
}

int rt_take_find(const Take *take, DefinitionKind kind, const char *name) {
    return name ? rt_name_map_find(&take->names[kind], name) : -1;
}

const Definition *rt_take_definition(const Take *take, DefinitionKind kind, double number) {
    const Catalog *catalog = &take->store.catalog;
    if (number < 0 || number >= (double)catalog->definitions.count)
        return NULL;
    const Definition *definition = &catalog->definitions.items[(size_t)number];
    return definition->kind == kind ? definition : NULL;
}

bool rt_take_read_asset(Take *take, const char *name, Bytes *content) {
    int asset = rt_take_find(take, KIND_ASSET, name);
    if (asset >= 0 && rt_take_file_read_asset(&take->store, (size_t)asset, content))
        return true;
    rt_warn(take->store.report,
            take->store.is_damaged ? "%s: damaged; its copy of %s is lost"
                                   : "%s: it was recorded without a copy of %s",
            take->store.name, name);
    return false;
}

// NULL if the chunk is lost.
static const OpenChunk *open_chunk(Take *take, size_t chunk) {
    OpenChunk *open = &take->cache[chunk % CACHED_CHUNKS];
    if (take->store.catalog.chunks.items[chunk].is_lost)
        return NULL;
    if (open->chunk == chunk + 1)
        return open;
    open->chunk = open->blocks.count = 0;
    if (!rt_take_file_read_chunk(&take->store, chunk, &open->payload))
        return NULL;
    for (ByteCursor cursor = rt_bytes_cursor(&open->payload); cursor.remaining;) {
        Block block;
        if (!rt_block_read_header(&cursor, &block) ||
            (open->blocks.count &&
             block.track <= open->blocks.items[open->blocks.count - 1].track)) {
            rt_take_file_mark_chunk_lost(&take->store, chunk);
            return NULL;
        }
        PUSH(open->blocks, block);
    }
    open->chunk = chunk + 1;
    return open;
}

const BlockList *rt_take_blocks(Take *take, size_t chunk) {
    const OpenChunk *open = open_chunk(take, chunk);
    return open ? &open->blocks : NULL;
}

bool rt_take_decode_block(Take *take, size_t chunk, const Block *block, DoubleArray *rows) {
    DefinitionKind kind = take->store.catalog.definitions.items[block->track].kind;
    bool decoded = rt_block_decode(block, rt_track_layout(kind), rows);
    if (!decoded)
        rt_take_file_mark_chunk_lost(&take->store, chunk);
    return decoded;
}

static int compare_track(const void *track, const void *block) {
    size_t a = *(const size_t *)track, b = ((const Block *)block)->track;
    return (a > b) - (a < b);
}

static const Block *find_block(const OpenChunk *open, size_t track) {
    return open->blocks.count ? bsearch(&track, open->blocks.items, open->blocks.count,
                                        sizeof(Block), compare_track)
                              : NULL;
}

// The last chunk that starts at or before `time`, or else the first.
static size_t chunk_at(const Take *take, double time) {
    size_t low = 0, high = take->store.catalog.chunks.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(take->store.catalog.chunks.items[middle].start <= time ? &low : &high) = middle;
    }
    return low;
}

// The first run that ends after `chunk`, or the count of runs.
static size_t run_from(const Definition *track, size_t chunk) {
    size_t low = 0, high = track->chunk_runs.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (track->chunk_runs.items[middle].first + track->chunk_runs.items[middle].count > chunk)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

size_t rt_track_next_chunk(const Definition *track, size_t chunk) {
    size_t run = run_from(track, chunk);
    if (run == track->chunk_runs.count)
        return SIZE_MAX;
    return track->chunk_runs.items[run].first > chunk ? track->chunk_runs.items[run].first : chunk;
}

static void end_entity(DoubleArray *rows, double time) {
    size_t width = rt_track_layout(KIND_ENTITY)->width, had = rows->count;
    if (!had || row_flags(rows->items + had - width) & ROW_FLAG_GONE)
        return;
    RESERVE(*rows, had + width);
    double *gone = memcpy(rows->items + had, rows->items + had - width, width * sizeof *gone);
    gone[ROW_TIME] = time;
    gone[ROW_FLAGS] = ROW_FLAG_GONE;
    rows->count += width;
}

// Appends what a chunk knows of a track beyond `rows`. Fails if the chunk is lost.
static bool append_chunk(Take *take, size_t track, size_t chunk, DoubleArray *rows) {
    const OpenChunk *open = open_chunk(take, chunk);
    if (!open)
        return false;
    const ChunkEntry *chunks = take->store.catalog.chunks.items;
    DefinitionKind kind = take->store.catalog.definitions.items[track].kind;
    size_t width = rt_track_layout(kind)->width, had = rows->count;
    const Block *block = find_block(open, track);
    // Every living entity is carried into every chunk, so one that is not went in a lost chunk.
    bool went = kind == KIND_ENTITY &&
                (!block || (!block->carried_rows && chunk > 0 && chunks[chunk - 1].is_lost));
    if (went)
        end_entity(rows, chunks[chunk].start);
    if (!block)
        return true;
    if (!rt_take_decode_block(take, chunk, block, rows))
        return false;
    if (!had || went)
        return true;
    double *added = rows->items + had;
    size_t known =
        rt_rows_count_until((RowSpan){added, block->row_count, width}, (added - width)[ROW_TIME]);
    // If even the carried rows are new, some were lost before them: do not glide across that.
    if (known == 0 && block->carried_rows)
        added[ROW_FLAGS] = row_flags(added) | ROW_FLAG_TELEPORT;
    memmove(added, added + known * width, (block->row_count - known) * width * sizeof *added);
    rows->count -= known * width;
    return true;
}

// A track that has not begun, or has ended, has no block. Its last rows still say where it was, and
// the window stays good until it next has any.
static void fill_dormant(Take *take, size_t track, Window *window) {
    const Definition *definition = &take->store.catalog.definitions.items[track];
    size_t run = run_from(definition, window->first), since = 0;
    if (run > 0) {
        since = definition->chunk_runs.items[run - 1].first +
                definition->chunk_runs.items[run - 1].count;
        append_chunk(take, track, since - 1, &window->rows);
        append_chunk(take, track, window->first, &window->rows);
    }
    size_t next = rt_track_next_chunk(definition, window->first);
    if (!take->store.is_damaged && next >= window->end) {
        window->first = since;
        window->end = next;
    }
}

static void fill_window(Take *take, size_t track, Window *window) {
    const Catalog *catalog = &take->store.catalog;
    const Definition *definition = &catalog->definitions.items[track];
    window->rows.count = 0;
    size_t chunk = window->first;
    while (!append_chunk(take, track, chunk, &window->rows) && chunk > 0)
        chunk--;
    bool lost = catalog->chunks.items[window->first].is_lost;
    size_t first = window->first, end = window->end;
    if (!window->rows.count)
        fill_dormant(take, track, window);
    for (chunk = first + 1; chunk < end; chunk++)
        lost = !append_chunk(take, track, chunk, &window->rows);
    size_t wanted = window->rows.count + CARRIED_ROWS * rt_track_layout(definition->kind)->width;
    for (; window->rows.count < wanted; chunk++) {
        if (!lost)
            chunk = rt_track_next_chunk(definition, chunk);
        if (chunk >= catalog->chunks.count)
            break;
        lost = !append_chunk(take, track, chunk, &window->rows);
    }
}

size_t rt_rows_count_until(RowSpan rows, double time) {
    size_t low = 0, high = rows.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (rows_at(rows, middle)[ROW_TIME] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool window_covers(const Take *take, const Window *window, double from, double to) {
    const Catalog *catalog = &take->store.catalog;
    return window->end && (!window->first || from >= catalog->chunks.items[window->first].start) &&
           (window->end >= catalog->chunks.count || to < catalog->chunks.items[window->end].start);
}

// Callers hop between a frame and the seconds before it, so it keeps what is near. One that goes
// forward will go further, so it then takes in all that it may.
static void move_window(const Take *take, Window *window, double from, double to) {
    size_t first = chunk_at(take, from), end = chunk_at(take, to) + 1;
    size_t both_first = first < window->first ? first : window->first;
    size_t both_end = end > window->end ? end : window->end;
    bool near = window->end && both_end - both_first <= WINDOW_CHUNKS;
    size_t furthest = both_first + WINDOW_CHUNKS, chunks = take->store.catalog.chunks.count;
    if (near && end > window->end)
        both_end = furthest < chunks ? furthest : chunks;
    window->first = near ? both_first : first;
    window->end = near ? both_end : end;
}

RowSpan rt_take_rows(Take *take, int track, double from, double to) {
    Window *window = &take->windows[track];
    if (!window_covers(take, window, from, to)) {
        move_window(take, window, from, to);
        fill_window(take, (size_t)track, window);
    }
    size_t width = rt_track_layout(take->store.catalog.definitions.items[track].kind)->width;
    return (RowSpan){window->rows.items, window->rows.count / width, width};
}

// Fails if the chunk is lost.
static bool list_entities_in(Take *take, size_t chunk, TrackList *entities) {
    const Catalog *catalog = &take->store.catalog;
    const OpenChunk *open = open_chunk(take, chunk);
    if (!open)
        return false;
    EACH (block, open->blocks) {
        if (block->track < catalog->definitions.count &&
            catalog->definitions.items[block->track].kind == KIND_ENTITY)
            PUSH(*entities, (int)block->track);
    }
    return true;
}

// Every living entity has a block in every chunk. The chunks on each side stand in for a lost one.
void rt_take_list_entities(Take *take, double from, double to, TrackList *entities) {
    size_t first = chunk_at(take, from), last = chunk_at(take, to);
    for (size_t chunk = first; !list_entities_in(take, chunk, entities) && chunk > 0;)
        chunk--;
    bool lost = take->store.catalog.chunks.items[first].is_lost;
    for (size_t chunk = first + 1;
         chunk < take->store.catalog.chunks.count && (chunk <= last || lost); chunk++)
        lost = !list_entities_in(take, chunk, entities);
}

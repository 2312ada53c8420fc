// Joins a track's blocks from neighbouring chunks into one run of rows, and bridges lost chunks.
//
// A block is one track's rows in one chunk. It starts with carried rows, which are copies of the
// track's last rows before that chunk. A lost chunk is one that is damaged or missing.
#include "take/row_window.h"

#include <string.h>

// A window grows to this many chunks before it drops any.
enum { MAX_WINDOW_CHUNKS = 6 };

static size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static int compare_track_with_block(const void *track, const void *block) {
    const size_t a = *(const size_t *)track;
    const size_t b = ((const Block *)block)->track;
    return (a > b) - (a < b);
}

static const Block *find_block(const BlockList *blocks, size_t track) {
    if (!blocks->count)
        return NULL;
    return bsearch(&track, blocks->items, blocks->count, sizeof(Block), compare_track_with_block);
}

// Appends a row that says that the entity is gone, unless it has no rows or is gone already.
static void end_entity(DoubleArray *rows, double time) {
    const size_t width = rt_track_layout(KIND_ENTITY)->width;
    if (!rows->count || row_flags(rows->items + rows->count - width) & ROW_FLAG_GONE)
        return;
    RESERVE(*rows, rows->count + width);
    double *row = rows->items + rows->count;
    memcpy(row, row - width, width * sizeof *row);
    row[ROW_TIME] = time;
    row[ROW_FLAGS] = ROW_FLAG_GONE;
    rows->count += width;
}

// `rows` ends with the block's rows, and has others before them. Removes those of the block's that
// repeat the others.
static void remove_repeated_rows(DoubleArray *rows, const Block *block, size_t width) {
    double *added = rows->items + rows->count - block->row_count * width;
    const RowSpan added_rows = {.first = added, .count = block->row_count, .width = width};
    const size_t repeated_count = rt_rows_count_until(added_rows, (added - width)[ROW_TIME]);
    // If even the carried rows are new, rows were lost before them. Nothing is interpolated across
    // that loss.
    if (repeated_count == 0 && block->carried_rows)
        added[ROW_FLAGS] = row_flags(added) | ROW_FLAG_TELEPORT;
    memmove(added, added + repeated_count * width,
            (block->row_count - repeated_count) * width * sizeof *added);
    rows->count -= repeated_count * width;
}

// Appends those of the track's rows in a chunk that `rows` lacks. Fails if the chunk is lost.
static bool append_chunk(Take *take, size_t track, size_t chunk, DoubleArray *rows) {
    const BlockList *blocks = rt_take_blocks(take, chunk);
    if (!blocks)
        return false;
    const Catalog *catalog = rt_take_catalog(take);
    const DefinitionKind kind = catalog->definitions.items[track].kind;
    const bool had_rows = rows->count > 0;
    const bool follows_loss = chunk > 0 && catalog->chunks.items[chunk - 1].is_lost;
    const Block *block = find_block(blocks, track);
    // Every living entity is carried into every chunk. So one that is not carried has ended,
    // perhaps in a lost chunk.
    const bool has_ended =
        kind == KIND_ENTITY && (!block || (!block->carried_rows && follows_loss));
    if (has_ended)
        end_entity(rows, catalog->chunks.items[chunk].start);
    if (!block)
        return true;
    if (!rt_take_decode_block(take, chunk, block, rows))
        return false;
    if (had_rows && !has_ended)
        remove_repeated_rows(rows, block, rt_track_layout(kind)->width);
    return true;
}

// A track that has not begun, or has ended, has no block. Its last rows still say where it was, and
// the window stays valid until the track next has rows.
static void load_inactive_track(RowWindow *window, Take *take, size_t track) {
    const Definition *definition = &rt_take_catalog(take)->definitions.items[track];
    const size_t earlier_run_count = rt_track_runs_before(definition, window->first_chunk);
    size_t first_inactive_chunk = 0;
    if (earlier_run_count > 0) {
        const ChunkRun last_run = definition->chunk_runs.items[earlier_run_count - 1];
        first_inactive_chunk = last_run.first + last_run.count;
        append_chunk(take, track, first_inactive_chunk - 1, &window->rows);
        // This adds the row that ends an entity, if its own was lost.
        append_chunk(take, track, window->first_chunk, &window->rows);
    }
    const size_t next_active_chunk = rt_track_next_chunk(definition, window->first_chunk);
    if (!rt_take_is_damaged(take) && next_active_chunk >= window->end_chunk) {
        window->first_chunk = first_inactive_chunk;
        window->end_chunk = next_active_chunk;
    }
}

static void load_rows(RowWindow *window, Take *take, size_t track) {
    const Catalog *catalog = rt_take_catalog(take);
    const Definition *definition = &catalog->definitions.items[track];
    const size_t first_chunk = window->first_chunk;
    const size_t end_chunk = window->end_chunk;
    window->rows.count = 0;

    // An earlier chunk stands in for a first one that is lost.
    size_t chunk = first_chunk;
    while (!append_chunk(take, track, chunk, &window->rows) && chunk > 0)
        chunk--;
    bool follows_loss = catalog->chunks.items[first_chunk].is_lost;
    if (!window->rows.count)
        load_inactive_track(window, take, track);
    for (chunk = first_chunk + 1; chunk < end_chunk; chunk++)
        follows_loss = !append_chunk(take, track, chunk, &window->rows);

    // Interpolation also needs the rows just after the window.
    const size_t wanted_count =
        window->rows.count + CARRIED_ROWS * rt_track_layout(definition->kind)->width;
    for (; window->rows.count < wanted_count; chunk++) {
        if (!follows_loss)
            chunk = rt_track_next_chunk(definition, chunk);
        if (chunk >= catalog->chunks.count)
            break;
        follows_loss = !append_chunk(take, track, chunk, &window->rows);
    }
}

// Callers alternate between a frame and the seconds before it, so the window keeps nearby chunks. A
// caller that moves forward will go further, so the window then grows forward as far as it may.
static void move_window(RowWindow *window, const Catalog *catalog, double from, double to) {
    const size_t first = rt_catalog_chunk_at(catalog, from);
    const size_t end = rt_catalog_chunk_at(catalog, to) + 1;
    const size_t union_first = min_size(first, window->first_chunk);
    const size_t union_end = max_size(end, window->end_chunk);
    const bool is_nearby = window->end_chunk > 0 && union_end - union_first <= MAX_WINDOW_CHUNKS;
    if (!is_nearby) {
        window->first_chunk = first;
        window->end_chunk = end;
        return;
    }
    window->first_chunk = union_first;
    if (end > window->end_chunk)
        window->end_chunk = min_size(union_first + MAX_WINDOW_CHUNKS, catalog->chunks.count);
}

void row_window_load(RowWindow *window, Take *take, size_t track, double from, double to) {
    move_window(window, rt_take_catalog(take), from, to);
    load_rows(window, take, track);
}

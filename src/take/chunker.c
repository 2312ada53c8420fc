// Keeps each track's rows until a chunk is packed, and then only the rows to carry into the next.
#include "take/chunker.h"

#include <string.h>

bool rt_chunker_define(Chunker *chunker, DefinitionKind kind) {
    return TRY_PUSH(chunker->blocks, (OpenBlock){.kind = kind});
}

double *rt_chunker_add_row(Chunker *chunker, size_t track, double time, unsigned flags) {
    OpenBlock *block = &chunker->blocks.items[track];
    if (block->rows.count >= BLOCK_MAX_ROWS * rt_track_layout(block->kind)->width)
        return NULL;
    if (!block->is_active && !TRY_PUSH(chunker->active_tracks, track))
        return NULL;
    block->is_active = true;
    if (!chunker->has_rows || time < chunker->start)
        chunker->start = time;
    if (!chunker->has_rows || time > chunker->end)
        chunker->end = time;
    chunker->has_rows = true;
    return rt_rows_add(&block->rows, block->kind, time, flags);
}

static int compare_tracks(const void *first, const void *second) {
    const size_t a = *(const size_t *)first;
    const size_t b = *(const size_t *)second;
    return (a > b) - (a < b);
}

static void pack_block(const Chunker *chunker, size_t track, Bytes *payload) {
    const OpenBlock *open_block = &chunker->blocks.items[track];
    const size_t width = rt_track_layout(open_block->kind)->width;
    // An ended track's carried row is kept only for its values, and is not stored again.
    const size_t skipped_rows = open_block->has_ended ? 1 : 0;
    if (open_block->rows.count <= skipped_rows * width)
        return;
    Block block = {.track = track,
                   .carried_rows = open_block->carried_rows - skipped_rows,
                   .row_count = open_block->rows.count / width - skipped_rows,
                   .column_count = width};
    rt_block_encode(payload, block, open_block->rows.items + skipped_rows * width);
}

Chunk rt_chunker_pack(const Chunker *chunker) {
    if (!chunker->has_rows)
        return (Chunk){.start = 1, .end = 0}; // a start after the end means no rows
    Chunk chunk = {.start = chunker->start, .end = chunker->end};
    const size_t count = chunker->active_tracks.count;
    size_t *tracks = malloc(count * sizeof *tracks);
    if (!tracks) {
        chunk.payload.has_failed = true;
        return chunk;
    }
    memcpy(tracks, chunker->active_tracks.items, count * sizeof *tracks);
    qsort(tracks, count, sizeof *tracks, compare_tracks);
    for (size_t i = 0; i < count; i++)
        pack_block(chunker, tracks[i], &chunk.payload);
    free(tracks);
    return chunk;
}

static size_t max_carried_rows(const OpenBlock *block) {
    if (kind_is_instantaneous(block->kind))
        return 0;
    return block->has_ended ? 1 : CARRIED_ROWS;
}

// Drops all of the block's rows but those that the next chunk repeats.
static void carry_over(OpenBlock *block) {
    const size_t width = rt_track_layout(block->kind)->width;
    const size_t row_count = block->rows.count / width;
    const double *end = block->rows.items + block->rows.count;
    block->has_ended = row_flags(end - width) & ROW_FLAG_GONE;
    const size_t max_count = max_carried_rows(block);
    block->carried_rows = row_count < max_count ? row_count : max_count;
    block->rows.count = block->carried_rows * width;
    memmove(block->rows.items, end - block->rows.count, block->rows.count * sizeof *end);
    if (!block->has_ended)
        return;
    // A game may spawn and remove entities for hours, so an ended track gives its memory back.
    double *shrunk = realloc(block->rows.items, width * sizeof *end);
    if (shrunk)
        block->rows = (DoubleArray){.items = shrunk, .count = width, .capacity = width};
}

void rt_chunker_advance(Chunker *chunker) {
    size_t kept_count = 0;
    EACH (track, chunker->active_tracks) {
        OpenBlock *block = &chunker->blocks.items[*track];
        if (block->rows.count > block->carried_rows * rt_track_layout(block->kind)->width)
            carry_over(block);
        block->is_active = !block->has_ended;
        if (block->is_active)
            chunker->active_tracks.items[kept_count++] = *track;
    }
    chunker->active_tracks.count = kept_count;
    chunker->has_rows = false;
}

void rt_chunker_free(Chunker *chunker) {
    EACH (block, chunker->blocks)
        free(block->rows.items);
    free(chunker->blocks.items);
    free(chunker->active_tracks.items);
    *chunker = (Chunker){0};
}

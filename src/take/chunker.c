#include "take/chunker.h"

#include <string.h>

bool rt_chunker_define(Chunker *chunker, DefinitionKind kind) {
    return TRY_PUSH(chunker->blocks, (OpenBlock){kind});
}

double *rt_chunker_add_row(Chunker *chunker, size_t track, double time, unsigned flags) {
    OpenBlock *block = &chunker->blocks.items[track];
    if (block->rows.count >= BLOCK_MAX_ROWS * rt_track_layout(block->kind)->width)
        return NULL;
    if (!block->is_listed && !TRY_PUSH(chunker->active_tracks, track))
        return NULL;
    block->is_listed = true;
    if (!chunker->has_rows || time < chunker->start)
        chunker->start = time;
    if (!chunker->has_rows || time > chunker->end)
        chunker->end = time;
    chunker->has_rows = true;
    return rt_rows_add(&block->rows, block->kind, time, flags);
}

static int compare_tracks(const void *first, const void *second) {
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    return (a > b) - (a < b);
}

static void pack_block(const Chunker *chunker, size_t track, Bytes *payload) {
    const OpenBlock *open = &chunker->blocks.items[track];
    size_t width = rt_track_layout(open->kind)->width, skipped = open->has_ended;
    if (open->rows.count <= skipped * width)
        return;
    Block block = {.track = track,
                   .carried_rows = open->carried_rows - skipped,
                   .row_count = open->rows.count / width - skipped,
                   .column_count = width};
    rt_block_encode(payload, block, open->rows.items + skipped * width);
}

Chunk rt_chunker_pack(const Chunker *chunker) {
    if (!chunker->has_rows)
        return (Chunk){1, 0};
    Chunk chunk = {chunker->start, chunker->end};
    size_t count = chunker->active_tracks.count, *tracks = malloc(count * sizeof *tracks);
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

static void carry_over(OpenBlock *block) {
    size_t width = rt_track_layout(block->kind)->width, rows = block->rows.count / width;
    const double *end = block->rows.items + block->rows.count;
    block->has_ended = row_flags(end - width) & ROW_FLAG_GONE;
    size_t wanted = block->kind == KIND_EVENT ? 0 : block->has_ended ? 1 : CARRIED_ROWS;
    block->carried_rows = rows < wanted ? rows : wanted;
    block->rows.count = block->carried_rows * width;
    memmove(block->rows.items, end - block->rows.count, block->rows.count * sizeof *end);
    // A game may spawn and remove entities for hours.
    double *shrunk = block->has_ended ? realloc(block->rows.items, width * sizeof *end) : NULL;
    if (shrunk)
        block->rows = (DoubleArray){shrunk, width, width};
}

void rt_chunker_advance(Chunker *chunker) {
    size_t kept = 0;
    EACH (track, chunker->active_tracks) {
        OpenBlock *block = &chunker->blocks.items[*track];
        if (block->rows.count > block->carried_rows * rt_track_layout(block->kind)->width)
            carry_over(block);
        block->is_listed = !block->has_ended;
        if (block->is_listed)
            chunker->active_tracks.items[kept++] = *track;
    }
    chunker->active_tracks.count = kept;
    chunker->has_rows = false;
}

void rt_chunker_free(Chunker *chunker) {
    EACH (block, chunker->blocks)
        free(block->rows.items);
    free(chunker->blocks.items);
    free(chunker->active_tracks.items);
    *chunker = (Chunker){0};
}

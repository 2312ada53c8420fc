// Visits every row of a take in time order. Where a chunk is lost, the rows after it are amended so
// that a copy made from them plays as the damaged take does.
//
// A lost chunk is one that is damaged or missing. Carried rows are the copies of a track's last
// rows with which the next chunk starts (take/block.h).
#include <math.h>
#include <string.h>

#include "base/sort.h"
#include "take/recorded_camera.h"
#include "take/take_blocks.h"

typedef struct {
    double time;
    int track;
    size_t offset; // of the row, in the iterator's `rows`
} RowVisit;

// A track's last row before a lost chunk.
typedef struct {
    size_t track;
    size_t offset;   // of the row, in the iterator's `rows`
    bool is_carried; // into the chunk after the loss
} RowBeforeLoss;

typedef struct {
    Take *take;
    int wanted_track;           // or ALL_TRACKS
    DefinitionKind wanted_kind; // or KIND_UNKNOWN for all
    double visited_until;       // world time

    // The remaining members describe the current chunk.
    DoubleArray rows;
    ARRAY(RowVisit) visits;
    bool follows_loss;                     // the previous chunk is lost
    ARRAY(RowBeforeLoss) rows_before_loss; // in order of track
} RowIterator;

static int compare_visits(const void *first, const void *second) {
    const RowVisit *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static int compare_tracks(const void *first, const void *second) {
    const RowBeforeLoss *a = first, *b = second;
    return (a->track > b->track) - (a->track < b->track);
}

static const Definition *definition_of(const RowIterator *iterator, size_t track) {
    return &rt_take_catalog(iterator->take)->definitions.items[track];
}

// 0 for a block that is to be skipped.
static size_t wanted_row_width(const RowIterator *iterator, const Block *block) {
    if (block->track >= rt_take_catalog(iterator->take)->definitions.count)
        return 0;
    const DefinitionKind kind = definition_of(iterator, block->track)->kind;
    const bool is_wanted =
        (iterator->wanted_track < 0 || block->track == (size_t)iterator->wanted_track) &&
        (iterator->wanted_kind == KIND_UNKNOWN || kind == iterator->wanted_kind);
    return is_wanted ? rt_track_layout(kind)->width : 0;
}

static void load_rows_before_loss(RowIterator *iterator, size_t chunk) {
    const BlockList *blocks = NULL;
    while (chunk > 0 && !blocks) {
        chunk--;
        blocks = rt_take_blocks(iterator->take, chunk);
    }
    for (size_t i = 0; blocks && i < blocks->count; i++) {
        const Block *block = &blocks->items[i];
        size_t width = wanted_row_width(iterator, block);
        if (width && rt_take_decode_block(iterator->take, chunk, block, &iterator->rows))
            PUSH(iterator->rows_before_loss,
                 (RowBeforeLoss){.track = block->track, .offset = iterator->rows.count - width});
    }
}

// Adds a row to be visited, with the values of the row at `source_offset`.
static double *add_copied_row(RowIterator *iterator, size_t track, size_t source_offset,
                              double time) {
    size_t width = rt_track_layout(definition_of(iterator, track)->kind)->width;
    const size_t offset = iterator->rows.count;
    RESERVE(iterator->rows, offset + width);
    double *row = iterator->rows.items + offset;
    memcpy(row, iterator->rows.items + source_offset, width * sizeof *row);
    iterator->rows.count += width;
    row[ROW_TIME] = time;
    PUSH(iterator->visits, (RowVisit){.time = time, .track = (int)track, .offset = offset});
    return row;
}

// The row may hold values that only lost rows recorded. A copy stores only the values that are
// flagged as recorded, so this flags them all.
static void flag_all_as_recorded(double *row, DefinitionKind kind) {
    const TrackLayout *layout = rt_track_layout(kind);
    if (!layout->keeps_omitted_values)
        return;
    for (const Setting *value = layout->values; value->key; value++)
        row[ROW_FLAGS] = row_flags(row) | ROW_FLAG_RECORDED(rt_track_value_column(value));
}

// A copy works out each trauma level again from the amounts, so the amount in `row` must include
// what is left of the lost hits. `last` is the track's row before the loss, or NULL.
static void restore_lost_trauma(const RowIterator *iterator, size_t track, const double *last,
                                double *row) {
    double decay =
        rt_recorded_camera(iterator->take, definition_of(iterator, track)->name).shake.decay;
    double remaining_level = 0;
    if (last) {
        const Trauma last_hit = {.time = last[ROW_TIME], .level = last[TRAUMA_LEVEL]};
        remaining_level = retake_trauma_at(last_hit, decay, row[ROW_TIME]);
    }
    row[TRAUMA_AMOUNT] = fmax(row[TRAUMA_LEVEL] - remaining_level, 0);
}

// A log cannot flag an animation's jump, so a row just before it lets the clips run on until then.
static void extend_animation(RowIterator *iterator, const RowBeforeLoss *last, double until) {
    const double min_gap_seconds = 1e-6;
    const double min_relative_gap = 1e-15; // a few steps of a double
    double time = until - fmax(min_gap_seconds, fabs(until) * min_relative_gap);
    double elapsed = time - iterator->rows.items[last->offset + ROW_TIME];
    if (time <= iterator->visited_until)
        return;
    double *row = add_copied_row(iterator, last->track, last->offset, time);
    row[ANIMATION_CURRENT + PLAYBACK_TIME] += elapsed;
    row[ANIMATION_PREVIOUS + PLAYBACK_TIME] += elapsed;
    flag_all_as_recorded(row, KIND_ANIMATION);
}

static RowBeforeLoss *find_row_before_loss(const RowIterator *iterator, size_t track) {
    if (!iterator->rows_before_loss.count)
        return NULL;
    return bsearch(&(RowBeforeLoss){.track = track}, iterator->rows_before_loss.items,
                   iterator->rows_before_loss.count, sizeof(RowBeforeLoss), compare_tracks);
}

// Amends the block's first row, at `offset`, if rows before it were lost.
static void resume_track(RowIterator *iterator, const Block *block, size_t offset) {
    const RowBeforeLoss *last =
        block->carried_rows ? find_row_before_loss(iterator, block->track) : NULL;
    double *row = iterator->rows.items + offset;
    // No rows were lost if this one has been visited already, or if it starts the track just after
    // an intact chunk.
    if (row[ROW_TIME] <= iterator->visited_until ||
        !(block->carried_rows || iterator->follows_loss))
        return;
    const double *last_values = last ? iterator->rows.items + last->offset : NULL;
    DefinitionKind kind = definition_of(iterator, block->track)->kind;
    flag_all_as_recorded(row, kind);
    if (kind == KIND_TRAUMA && block->carried_rows)
        restore_lost_trauma(iterator, block->track, last_values, row);
    if (!last_values || row_flags(last_values) & ROW_FLAG_GONE)
        return;
    if (kind == KIND_ANIMATION)
        extend_animation(iterator, last, row[ROW_TIME]);
    else if (kind == KIND_ENTITY || kind == KIND_CAMERA || kind == KIND_SHAKEN_CAMERA ||
             kind == KIND_RIG)
        row[ROW_FLAGS] = row_flags(row) | ROW_FLAG_TELEPORT;
}

// Every living entity is carried into every chunk, so one that is not carried ended during the
// loss.
static void end_missing_entities(RowIterator *iterator, const BlockList *blocks, double time) {
    EACH (block, *blocks) {
        RowBeforeLoss *last = find_row_before_loss(iterator, block->track);
        if (last)
            last->is_carried = block->carried_rows > 0;
    }
    EACH (last, iterator->rows_before_loss) {
        if (last->is_carried || definition_of(iterator, last->track)->kind != KIND_ENTITY ||
            row_flags(iterator->rows.items + last->offset) & ROW_FLAG_GONE)
            continue;
        double *row = add_copied_row(iterator, last->track, last->offset, time);
        row[ROW_FLAGS] = ROW_FLAG_GONE;
    }
}

// Fails if the chunk is lost.
static bool list_visits(RowIterator *iterator, size_t chunk) {
    iterator->rows.count = 0;
    iterator->visits.count = 0;
    iterator->rows_before_loss.count = 0;
    if (!rt_take_blocks(iterator->take, chunk))
        return false;
    if (iterator->follows_loss)
        load_rows_before_loss(iterator, chunk);
    // Reading an earlier chunk may have evicted this one from the cache.
    const BlockList *blocks = rt_take_blocks(iterator->take, chunk);
    if (!blocks)
        return false;
    end_missing_entities(iterator, blocks,
                         rt_take_catalog(iterator->take)->chunks.items[chunk].start);
    EACH (block, *blocks) {
        const size_t width = wanted_row_width(iterator, block);
        size_t offset = iterator->rows.count;
        if (!width)
            continue;
        if (!rt_take_decode_block(iterator->take, chunk, block, &iterator->rows))
            return false;
        size_t end = iterator->rows.count;
        resume_track(iterator, block, offset);
        // Carried rows count only when the chunk that first held them is not there.
        for (; offset < end; offset += width) {
            double time = iterator->rows.items[offset + ROW_TIME];
            if (time > iterator->visited_until)
                PUSH(iterator->visits,
                     (RowVisit){.time = time, .track = (int)block->track, .offset = offset});
        }
    }
    return true;
}

static void visit_rows(Take *take, int track, DefinitionKind kind, RowVisitor *visit, void *user) {
    const Catalog *catalog = rt_take_catalog(take);
    RowIterator iterator = {
        .take = take, .wanted_track = track, .wanted_kind = kind, .visited_until = -INFINITY};
    for (size_t chunk = 0; chunk < catalog->chunks.count; chunk++) {
        // Skip a chunk that adds no rows to the one wanted track.
        if (track >= 0 && !iterator.follows_loss &&
            rt_track_next_chunk(&catalog->definitions.items[track], chunk) != chunk)
            continue;
        iterator.follows_loss = !list_visits(&iterator, chunk);
        if (iterator.follows_loss)
            continue;
        stable_sort(iterator.visits.items, iterator.visits.count, sizeof(RowVisit), compare_visits);
        EACH (row, iterator.visits)
            visit(user, row->track, iterator.rows.items + row->offset);
        iterator.visited_until = catalog->chunks.items[chunk].end;
    }
    free(iterator.rows.items);
    free(iterator.visits.items);
    free(iterator.rows_before_loss.items);
}

void rt_take_visit_rows(Take *take, int track, RowVisitor *visit, void *user) {
    visit_rows(take, track, KIND_UNKNOWN, visit, user);
}

void rt_take_visit_kind(Take *take, DefinitionKind kind, RowVisitor *visit, void *user) {
    visit_rows(take, ALL_TRACKS, kind, visit, user);
}

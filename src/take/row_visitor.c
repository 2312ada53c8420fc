// Every row of a take in time order. Where a chunk is lost, the rows after it are amended so that
// a copy made from them plays as the damaged take does.
#include <math.h>
#include <string.h>

#include "take/recorded_camera.h"
#include "take/take_blocks.h"

typedef struct {
    double time;
    int track;
    size_t offset; // in the walk's rows
} Visit;

typedef struct {
    size_t track, offset;
    bool is_carried; // into the chunk after the loss
} LastRow;

typedef struct {
    Take *take;
    int wanted; // a track, or -1 for all
    double visited_until;
    // The rest are of the chunk in hand.
    DoubleArray rows;
    ARRAY(Visit) visits;
    bool follows_loss;
    ARRAY(LastRow) before_loss; // in order of track; their rows are in `rows` too
} Walk;

static int compare_visits(const void *first, const void *second) {
    const Visit *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static int compare_tracks(const void *first, const void *second) {
    const LastRow *a = first, *b = second;
    return (a->track > b->track) - (a->track < b->track);
}

static const Definition *definition_of(const Walk *walk, size_t track) {
    return &rt_take_catalog(walk->take)->definitions.items[track];
}

// 0 for a block that is to be passed over.
static size_t width_of(const Walk *walk, const Block *block) {
    bool is_wanted = block->track < rt_take_catalog(walk->take)->definitions.count &&
                     (walk->wanted < 0 || block->track == (size_t)walk->wanted);
    return is_wanted ? rt_track_layout(definition_of(walk, block->track)->kind)->width : 0;
}

static void note_rows_before_loss(Walk *walk, size_t chunk) {
    const BlockList *blocks = NULL;
    while (chunk > 0 && !blocks)
        blocks = rt_take_blocks(walk->take, --chunk);
    for (size_t i = 0; blocks && i < blocks->count; i++) {
        const Block *block = &blocks->items[i];
        size_t width = width_of(walk, block);
        if (width && rt_take_decode_block(walk->take, chunk, block, &walk->rows))
            PUSH(walk->before_loss,
                 (LastRow){.track = block->track, .offset = walk->rows.count - width});
    }
}

// Adds a row to be visited, with the values of the one at `source`.
static double *add_copy(Walk *walk, size_t track, size_t source, double time) {
    size_t width = rt_track_layout(definition_of(walk, track)->kind)->width,
           offset = walk->rows.count;
    RESERVE(walk->rows, offset + width);
    double *row = memcpy(walk->rows.items + offset, walk->rows.items + source, width * sizeof *row);
    walk->rows.count += width;
    row[ROW_TIME] = time;
    PUSH(walk->visits, (Visit){.time = time, .track = (int)track, .offset = offset});
    return row;
}

// Makes a row say all that the rows before it, which are not there, had built up.
static void make_whole(double *row, DefinitionKind kind) {
    const TrackLayout *layout = rt_track_layout(kind);
    for (const Setting *value = layout->values; layout->keeps_omitted_values && value->key; value++)
        row[ROW_FLAGS] = row_flags(row) | ROW_FLAG_RECORDED(rt_track_value_column(value));
}

// A copy sums its trauma afresh, so this row takes on what is left of the hits that are missing.
static void restore_lost_trauma(const Walk *walk, size_t track, const double *last, double *row) {
    double decay = rt_recorded_camera(walk->take, definition_of(walk, track)->name).shake.decay;
    double left =
        last ? retake_trauma_at((Trauma){last[ROW_TIME], last[TRAUMA_LEVEL]}, decay, row[ROW_TIME])
             : 0;
    row[TRAUMA_AMOUNT] = fmax(row[TRAUMA_LEVEL] - left, 0);
}

// A log cannot flag an animation's jump, so a row just before it lets the clips run on until then.
static void extend_animation(Walk *walk, const LastRow *last, double until) {
    double time = until - fmax(1e-6, fabs(until) * 1e-15);
    double elapsed = time - walk->rows.items[last->offset + ROW_TIME];
    if (time <= walk->visited_until)
        return;
    double *row = add_copy(walk, last->track, last->offset, time);
    row[ANIMATION_CURRENT + PLAYBACK_TIME] += elapsed;
    row[ANIMATION_PREVIOUS + PLAYBACK_TIME] += elapsed;
    make_whole(row, KIND_ANIMATION);
}

static LastRow *last_row_of(const Walk *walk, size_t track) {
    if (!walk->before_loss.count)
        return NULL;
    return bsearch(&(LastRow){.track = track}, walk->before_loss.items, walk->before_loss.count,
                   sizeof(LastRow), compare_tracks);
}

// `offset` is that of the block's first row.
static void resume_track(Walk *walk, const Block *block, size_t offset) {
    const LastRow *last = block->carried_rows ? last_row_of(walk, block->track) : NULL;
    double *row = walk->rows.items + offset;
    if (row[ROW_TIME] <= walk->visited_until || !(block->carried_rows || walk->follows_loss))
        return;
    const double *before = last ? walk->rows.items + last->offset : NULL;
    DefinitionKind kind = definition_of(walk, block->track)->kind;
    make_whole(row, kind);
    if (kind == KIND_TRAUMA && block->carried_rows)
        restore_lost_trauma(walk, block->track, before, row);
    if (!before || row_flags(before) & ROW_FLAG_GONE)
        return;
    if (kind == KIND_ANIMATION)
        extend_animation(walk, last, row[ROW_TIME]);
    else if (kind == KIND_ENTITY || kind == KIND_CAMERA || kind == KIND_SHAKEN_CAMERA ||
             kind == KIND_RIG)
        row[ROW_FLAGS] = row_flags(row) | ROW_FLAG_TELEPORT;
}

// Every living entity is carried into every chunk, so one that is not went during the loss.
static void end_missing_entities(Walk *walk, const BlockList *blocks, double time) {
    EACH (block, *blocks) {
        LastRow *last = last_row_of(walk, block->track);
        if (last)
            last->is_carried = block->carried_rows > 0;
    }
    EACH (last, walk->before_loss) {
        if (!last->is_carried && definition_of(walk, last->track)->kind == KIND_ENTITY &&
            !(row_flags(walk->rows.items + last->offset) & ROW_FLAG_GONE))
            add_copy(walk, last->track, last->offset, time)[ROW_FLAGS] = ROW_FLAG_GONE;
    }
}

// Fails if the chunk is lost.
static bool list_visits(Walk *walk, size_t chunk) {
    walk->rows.count = walk->visits.count = walk->before_loss.count = 0;
    if (!rt_take_blocks(walk->take, chunk))
        return false;
    if (walk->follows_loss)
        note_rows_before_loss(walk, chunk);
    const BlockList *blocks = rt_take_blocks(walk->take, chunk);
    if (!blocks)
        return false;
    end_missing_entities(walk, blocks, rt_take_catalog(walk->take)->chunks.items[chunk].start);
    EACH (block, *blocks) {
        size_t width = width_of(walk, block), offset = walk->rows.count;
        if (!width)
            continue;
        if (!rt_take_decode_block(walk->take, chunk, block, &walk->rows))
            return false;
        size_t end = walk->rows.count;
        resume_track(walk, block, offset);
        // Carried rows count only when the chunk that first held them is not there.
        for (; offset < end; offset += width) {
            double time = walk->rows.items[offset + ROW_TIME];
            if (time > walk->visited_until)
                PUSH(walk->visits,
                     (Visit){.time = time, .track = (int)block->track, .offset = offset});
        }
    }
    return true;
}

void rt_take_visit_rows(Take *take, int track, RowVisitor *visit, void *user) {
    const Catalog *catalog = rt_take_catalog(take);
    Walk walk = {.take = take, .wanted = track, .visited_until = -INFINITY};
    for (size_t chunk = 0; chunk < catalog->chunks.count; chunk++) {
        if (track >= 0 && !walk.follows_loss &&
            rt_track_next_chunk(&catalog->definitions.items[track], chunk) != chunk)
            continue;
        walk.follows_loss = !list_visits(&walk, chunk);
        if (walk.follows_loss)
            continue;
        if (walk.visits.count)
            qsort(walk.visits.items, walk.visits.count, sizeof(Visit), compare_visits);
        EACH (next, walk.visits)
            visit(user, next->track, walk.rows.items + next->offset);
        walk.visited_until = catalog->chunks.items[chunk].end;
    }
    free(walk.rows.items);
    free(walk.visits.items);
    free(walk.before_loss.items);
}

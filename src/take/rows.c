#include "take/rows.h"

#include <string.h>

double *rt_rows_add(DoubleArray *rows, DefinitionKind kind, double time, unsigned flags) {
    const TrackLayout *layout = rt_track_layout(kind);
    if (!layout->width || !TRY_RESERVE(*rows, rows->count + layout->width) || !rows->items)
        return NULL;
    double *row = rows->items + rows->count;
    double *last = rows->count && layout->keeps_omitted_values ? row - layout->width : NULL;
    if (last && last[ROW_TIME] == time && !flags && !(row_flags(last) & ROW_FLAG_GONE))
        return last;
    memcpy(row, last ? last : layout->initial_row, layout->width * sizeof *row);
    row[ROW_TIME] = time;
    row[ROW_FLAGS] = flags;
    rows->count += layout->width;
    return row;
}

static void fill(double *row, size_t column, double value) {
    if (!(row_flags(row) & ROW_FLAG_RECORDED(column)))
        row[column] = value;
}

// `play` is one of the row's two clips. It goes on from `source` if that was playing the same one.
static void run_on(double *row, size_t play, const double *source, double elapsed) {
    bool same = source && source[PLAYBACK_CLIP] == row[play + PLAYBACK_CLIP];
    fill(row, play + PLAYBACK_TIME, same ? source[PLAYBACK_TIME] + elapsed : 0);
    fill(row, play + PLAYBACK_ONCE, same ? source[PLAYBACK_ONCE] : 0);
}

void rt_rows_complete_animation(DoubleArray *rows) {
    size_t width = rt_track_layout(KIND_ANIMATION)->width;
    double *row = rows->items + rows->count - width;
    const double *before = rows->count > width ? row - width : NULL;
    if (!before || row_flags(before) & ROW_FLAG_GONE) {
        run_on(row, ANIMATION_CURRENT, NULL, 0);
        run_on(row, ANIMATION_PREVIOUS, NULL, 0);
        fill(row, ANIMATION_FADE, 0);
        return;
    }
    double elapsed = row[ROW_TIME] - before[ROW_TIME];
    bool changed = row[ANIMATION_CURRENT] != before[ANIMATION_CURRENT];
    const double *faded = before + (changed ? ANIMATION_CURRENT : ANIMATION_PREVIOUS);
    fill(row, ANIMATION_PREVIOUS, faded[PLAYBACK_CLIP]);
    fill(row, ANIMATION_FADE, changed ? 0 : before[ANIMATION_FADE]);
    run_on(row, ANIMATION_CURRENT, before + ANIMATION_CURRENT, elapsed);
    run_on(row, ANIMATION_PREVIOUS, faded, elapsed);
}

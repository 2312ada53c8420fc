#include "take/rows.h"

#include <string.h>

double *rt_rows_open(Numbers *rows, Kind kind, double time, unsigned flags) {
    const Layout *layout = rt_layout(kind);
    if (!layout->width || !TRY_RESERVE(*rows, rows->count + layout->width) || !rows->items)
        return NULL;
    double *row = rows->items + rows->count;
    double *last = rows->count && layout->keeps ? row - layout->width : NULL;
    if (last && last[ROW_TIME] == time && !flags && !(row_flags(last) & FLAG_GONE))
        return last;
    memcpy(row, last ? last : layout->initial, layout->width * sizeof *row);
    row[ROW_TIME] = time;
    row[ROW_FLAGS] = flags;
    rows->count += layout->width;
    return row;
}

static void fill(double *row, size_t column, double value) {
    if (!(row_flags(row) & FLAG_GIVEN(column)))
        row[column] = value;
}

// `play` is one of the row's two clips. It goes on from `source` if that was playing the same one.
static void run_on(double *row, size_t play, const double *source, double elapsed) {
    bool same = source && source[PLAY_CLIP] == row[play + PLAY_CLIP];
    fill(row, play + PLAY_TIME, same ? source[PLAY_TIME] + elapsed : 0);
    fill(row, play + PLAY_ONCE, same ? source[PLAY_ONCE] : 0);
}

void rt_rows_settle_animation(Numbers *rows) {
    size_t width = rt_layout(KIND_ANIMATION)->width;
    double *row = rows->items + rows->count - width;
    const double *before = rows->count > width ? row - width : NULL;
    if (!before || row_flags(before) & FLAG_GONE) {
        run_on(row, ANIMATION_PLAY, NULL, 0);
        run_on(row, ANIMATION_FROM, NULL, 0);
        fill(row, ANIMATION_FADE, 0);
        return;
    }
    double elapsed = row[ROW_TIME] - before[ROW_TIME];
    bool changed = row[ANIMATION_PLAY] != before[ANIMATION_PLAY];
    const double *faded = before + (changed ? ANIMATION_PLAY : ANIMATION_FROM);
    fill(row, ANIMATION_FROM, faded[PLAY_CLIP]);
    fill(row, ANIMATION_FADE, changed ? 0 : before[ANIMATION_FADE]);
    run_on(row, ANIMATION_PLAY, before + ANIMATION_PLAY, elapsed);
    run_on(row, ANIMATION_FROM, faded, elapsed);
}

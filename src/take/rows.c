// Appends a row to a track, and fills in the values that the sample left out.
#include "take/rows.h"

#include <string.h>

double *rt_rows_add(DoubleArray *rows, DefinitionKind kind, double time, unsigned flags) {
    const TrackLayout *layout = rt_track_layout(kind);
    if (!layout->width || !TRY_RESERVE(*rows, rows->count + layout->width) || !rows->items)
        return NULL;
    double *row = rows->items + rows->count;
    double *last = rows->count && layout->keeps_omitted_values ? row - layout->width : NULL;
    const bool merges_with_last =
        last && last[ROW_TIME] == time && !flags && !(row_flags(last) & ROW_FLAG_GONE);
    if (merges_with_last)
        return last;
    if (last && layout->restarts_when_gone && row_flags(last) & ROW_FLAG_GONE)
        last = NULL;
    memcpy(row, last ? last : layout->initial_row, layout->width * sizeof *row);
    row[ROW_TIME] = time;
    row[ROW_FLAGS] = flags;
    rows->count += layout->width;
    return row;
}

static void set_unless_recorded(double *row, size_t column, double value) {
    if (!(row_flags(row) & ROW_FLAG_RECORDED(column)))
        row[column] = value;
}

// `playback` is the first column of one of the row's two playbacks. It goes on from `source`, a
// playback in the previous row or NULL, if that was playing the same clip.
static void continue_playback(double *row, size_t playback, const double *source, double elapsed) {
    bool is_same_clip = source && source[PLAYBACK_CLIP] == row[playback + PLAYBACK_CLIP];
    set_unless_recorded(row, playback + PLAYBACK_TIME,
                        is_same_clip ? source[PLAYBACK_TIME] + elapsed : 0);
    set_unless_recorded(row, playback + PLAYBACK_ONCE, is_same_clip ? source[PLAYBACK_ONCE] : 0);
}

void rt_rows_complete_animation(DoubleArray *rows) {
    size_t width = rt_track_layout(KIND_ANIMATION)->width;
    double *row = rows->items + rows->count - width;
    const double *previous_row = rows->count > width ? row - width : NULL;
    if (!previous_row || row_flags(previous_row) & ROW_FLAG_GONE) {
        continue_playback(row, ANIMATION_CURRENT, NULL, 0);
        continue_playback(row, ANIMATION_PREVIOUS, NULL, 0);
        set_unless_recorded(row, ANIMATION_FADE, 0);
        return;
    }
    double elapsed = row[ROW_TIME] - previous_row[ROW_TIME];
    bool has_new_clip = row[ANIMATION_CURRENT] != previous_row[ANIMATION_CURRENT];
    const double *fading_out =
        previous_row + (has_new_clip ? ANIMATION_CURRENT : ANIMATION_PREVIOUS);
    set_unless_recorded(row, ANIMATION_PREVIOUS, fading_out[PLAYBACK_CLIP]);
    set_unless_recorded(row, ANIMATION_FADE, has_new_clip ? 0 : previous_row[ANIMATION_FADE]);
    continue_playback(row, ANIMATION_CURRENT, previous_row + ANIMATION_CURRENT, elapsed);
    continue_playback(row, ANIMATION_PREVIOUS, fading_out, elapsed);
}

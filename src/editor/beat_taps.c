// Fits a steady tempo to the taps, and compares beat grids with it.
#include "editor/beat_taps.h"

#include "base/statistics.h"
#include "editor/edit/edits.h"

// By how much taps may be early or late on the whole, and by how much that may vary from beat to
// beat.
static const double MAX_LAG_SECONDS = 0.08, MAX_VARIATION_SECONDS = 0.06;

// Evenly spaced beats, in film time.
typedef struct {
    double first_time, period_seconds;
    double last_index;
} TappedBeats;

// A least-squares line through the taps. A tap that was missed leaves a gap of two beats.
static TappedBeats fit_taps(const BeatTaps *taps) {
    double *intervals = rt_alloc(taps->count - 1, sizeof *intervals);
    for (size_t i = 1; i < taps->count; i++)
        intervals[i - 1] = taps->items[i] - taps->items[i - 1];
    const double typical_seconds = lower_median(intervals, taps->count - 1);
    free(intervals);
    double index = 0, index_sum = 0, time_sum = 0, square_sum = 0, product_sum = 0;
    for (size_t i = 0; i < taps->count; i++) {
        if (i > 0)
            index += round((taps->items[i] - taps->items[i - 1]) / typical_seconds);
        index_sum += index;
        time_sum += taps->items[i];
        square_sum += index * index;
        product_sum += index * taps->items[i];
    }
    const double count = (double)taps->count;
    const double period_seconds =
        (count * product_sum - index_sum * time_sum) / (count * square_sum - index_sum * index_sum);
    return (TappedBeats){.first_time = (time_sum - period_seconds * index_sum) / count,
                         .period_seconds = period_seconds,
                         .last_index = index};
}

static double tapped_time(TappedBeats tapped, double index) {
    return tapped.first_time + index * tapped.period_seconds;
}

typedef enum { GRID_MISSES, GRID_FITS, GRID_IS_OFFBEAT } GridFit;

static GridFit compare_grid(const BeatGrid *grid, TappedBeats tapped) {
    if (grid->music_times.count < 2)
        return GRID_MISSES;
    double least = INFINITY,
           most = -INFINITY; // beats by which the grid is ahead of the taps' count
    for (int i = 0; i <= (int)tapped.last_index; i++) {
        const double lead = beat_grid_position(grid, tapped_time(tapped, i)) - i;
        least = fmin(least, lead);
        most = fmax(most, lead);
    }
    const double phase = fabs(remainder((least + most) / 2, 1));
    const double max_phase = fmin(MAX_LAG_SECONDS / tapped.period_seconds, 0.25);
    if ((most - least) * tapped.period_seconds > MAX_VARIATION_SECONDS)
        return GRID_MISSES;
    if (phase < max_phase)
        return GRID_FITS;
    return phase > 0.5 - max_phase ? GRID_IS_OFFBEAT : GRID_MISSES;
}

// Beats that cannot be found give an empty grid.
static BeatGrid find_grid(Document *document, const SoundSettings *settings) {
    BeatGrid grid;
    beat_grid_init(&grid, replay_cache_files(&document->replay_cache), settings, &(Report){0});
    return grid;
}

static BeatTimes midpoints_of(const BeatGrid *grid) {
    BeatTimes times = {0};
    for (size_t i = 0; i < grid->music_times.count; i++)
        PUSH(times, beat_grid_film_time(grid, (double)i + 0.5) + grid->offset_seconds);
    return times;
}

// The grid's beats up to the taps, and then the taps' own, whose tempo goes on past the last.
static BeatTimes continue_with_taps(const BeatGrid *grid, TappedBeats tapped) {
    BeatTimes times = {0};
    EACH (time, grid->music_times) {
        if (*time - grid->offset_seconds < tapped_time(tapped, -0.5))
            PUSH(times, *time);
    }
    for (int i = 0; i <= MAX((int)tapped.last_index, EXTRAPOLATED_BEATS); i++)
        PUSH(times, tapped_time(tapped, i) + grid->offset_seconds);
    return times;
}

static bool replace_beats(Document *document, const BeatGrid *old_grid, TappedBeats tapped) {
    SoundSettings settings = *timeline_sound(document_timeline(document));
    settings.beats = NULL;
    settings.bpm_hint = round(60 / tapped.period_seconds);
    BeatGrid grid = find_grid(document, &settings);
    const GridFit fit = compare_grid(&grid, tapped);
    BeatTimes times = {0};
    if (fit != GRID_FITS)
        times = fit == GRID_IS_OFFBEAT ? midpoints_of(&grid) : continue_with_taps(old_grid, tapped);
    const bool is_set = fit == GRID_FITS ? edit_set_beats(document, settings.bpm_hint, NULL)
                                         : edit_set_beats(document, NAN, &times);
    free(times.items);
    beat_grid_free(&grid);
    return is_set;
}

bool beat_taps_apply(const BeatTaps *taps, Document *document, double *bpm) {
    Report *report = document_report(document);
    if (taps->count < MIN_BEAT_TAPS)
        return rt_fail(report, "tap at least %d beats in a row", MIN_BEAT_TAPS);
    const TappedBeats tapped = fit_taps(taps);
    *bpm = 60 / tapped.period_seconds;
    if (!(*bpm >= MIN_BPM && *bpm <= MAX_BPM))
        return rt_fail(report, "those taps are not between %d and %d a minute", MIN_BPM, MAX_BPM);
    BeatGrid grid = find_grid(document, timeline_sound(document_timeline(document)));
    const bool is_applied =
        compare_grid(&grid, tapped) == GRID_FITS || replace_beats(document, &grid, tapped);
    beat_grid_free(&grid);
    return is_applied;
}

// Finds a music file's beats once, and interpolates between them.
#include "shot/beats.h"

#include <glib.h>

#include "base/search.h"

static void release_onsets(void *frames) {
    free(((OnsetFrames *)frames)->items);
}

const OnsetFrames *music_onsets(ResultCache *file_cache, const char *path, Report *report) {
    const CachedResultType type = {.size = sizeof(OnsetFrames), .release = release_onsets};
    OnsetFrames *frames = result_cache_lookup_file(file_cache, "onsets", path, type);
    if (frames->count)
        return frames;
    AudioDecoder *decoder = audio_decoder_open(path, report);
    if (!decoder)
        return NULL;
    *frames = onsets_measure(decoder);
    audio_decoder_destroy(decoder);
    return frames;
}

typedef struct {
    bool has_searched;
    BeatTimes times;
} FoundBeats;

static void release_beats(void *found) {
    free(((FoundBeats *)found)->times.items);
}

static bool copy_found_beats(BeatTimes *times, ResultCache *file_cache,
                             const SoundSettings *settings, Report *report) {
    const char *path = settings->music_path;
    const OnsetFrames *onsets = music_onsets(file_cache, path, report);
    if (!onsets)
        return false;
    char *purpose = rt_format("beats at %g", settings->bpm_hint);
    const CachedResultType type = {.size = sizeof(FoundBeats), .release = release_beats};
    FoundBeats *found = result_cache_lookup_file(file_cache, purpose, path, type);
    free(purpose);
    if (!found->has_searched) {
        bool is_faint = false;
        *found = (FoundBeats){.has_searched = true,
                              .times = beat_tracker_find(onsets, settings->bpm_hint, &is_faint)};
        if (is_faint && found->times.count)
            rt_warn(report, "%s has no clear beat, so the beats that were found may be wrong",
                    path);
    }
    EACH (time, found->times)
        PUSH(*times, *time);
    return times->count || rt_fail(report, "%s: no beat can be found in it", path);
}

bool beat_grid_init(BeatGrid *grid, ResultCache *file_cache, const SoundSettings *settings,
                    Report *report) {
    *grid = (BeatGrid){.offset_seconds = settings->offset_seconds};
    for (size_t i = 0; i < json_array_size(settings->beats); i++)
        PUSH(grid->music_times, json_number_value(json_array_get(settings->beats, i)));
    if (settings->beats)
        return true;
    if (!settings->music_path)
        return rt_fail(report, "there is no music; give --music or sound.music");
    return copy_found_beats(&grid->music_times, file_cache, settings, report);
}

void beat_grid_free(BeatGrid *grid) {
    free(grid->music_times.items);
    *grid = (BeatGrid){0};
}

// The seconds for each beat from `index` on, which is -1 before the first beat.
static double period_after(const BeatTimes *times, double index) {
    const size_t last = times->count - 1;
    const size_t span = MIN(last, EXTRAPOLATED_BEATS);
    if (index < 0)
        return (times->items[span] - times->items[0]) / (double)span;
    if (index >= (double)last)
        return (times->items[last] - times->items[last - span]) / (double)span;
    return times->items[(size_t)index + 1] - times->items[(size_t)index];
}

double beat_grid_position(const BeatGrid *grid, double film_time) {
    const BeatTimes *times = &grid->music_times;
    const double time = film_time + grid->offset_seconds;
    const SortedKeys keys = {
        .first = times->items, .count = times->count, .stride_bytes = sizeof(double)};
    const size_t index = keys_last_at_or_before(keys, time);
    const double seconds = time - times->items[index];
    return (double)index + seconds / period_after(times, seconds < 0 ? -1 : (double)index);
}

double beat_grid_film_time(const BeatGrid *grid, double position) {
    const BeatTimes *times = &grid->music_times;
    const double index = clamp(floor(position), 0, (double)times->count - 1);
    return times->items[(size_t)index] + (position - index) * period_after(times, floor(position)) -
           grid->offset_seconds;
}

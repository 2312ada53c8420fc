// Choosing a film's music, and cutting to its beats.
#include "editor/edit/scope.h"
#include "os/path.h"

// A film is usually shorter than its music, which should not just break off.
static const double NEW_MUSIC_FADE_OUT_SECONDS = 1;
static const double ON_BEAT_SECONDS = 2e-3;

bool edit_set_music(Document *document, const char *path) {
    static const char *const keys_of_old_music[] = {"sound.offset", "sound.bpm", "sound.beats"};
    char *full_path = os_path_with_real_folder(path);
    const bool is_readable = music_onsets(replay_cache_files(&document->replay_cache), full_path,
                                          document_report(document));
    json_t *music = json_string_nocheck(full_path);
    free(full_path);
    if (!is_readable) {
        json_decref(music);
        return false;
    }
    json_t *shot = document_copy_json(document);
    if (!json_equal(music, rt_json_get_path(shot, "sound.music"))) {
        for (size_t i = 0; i < COUNT_OF(keys_of_old_music); i++)
            rt_json_remove_path(shot, keys_of_old_music[i]);
    }
    rt_json_set_path(shot, "sound.music", music);
    if (!rt_json_get_path(shot, "sound.fade_out"))
        rt_json_set_path(shot, "sound.fade_out", json_real(NEW_MUSIC_FADE_OUT_SECONDS));
    return adopt_retiming(document, shot, NULL, "Music");
}

bool edit_set_beats(Document *document, double bpm_hint, const BeatTimes *music_times) {
    json_t *shot = document_copy_json(document);
    rt_json_remove_path(shot, "sound.bpm");
    rt_json_remove_path(shot, "sound.beats");
    if (!isnan(bpm_hint))
        rt_json_set_path(shot, "sound.bpm", json_real(bpm_hint));
    if (music_times)
        rt_json_set_path(shot, "sound.beats",
                         create_rounded_array(music_times->items, music_times->count));
    return adopt_retiming(document, shot, NULL, "Beats");
}

// The beats on each side of a film time, the nearer first.
static void find_adjacent_beats(const BeatGrid *grid, double film_time, double beat_times[2]) {
    const double position = beat_grid_position(grid, film_time), nearest = round(position);
    beat_times[0] = beat_grid_film_time(grid, nearest);
    beat_times[1] = beat_grid_film_time(grid, nearest + (position < nearest ? -1 : 1));
}

bool edit_end_clip_on_beat(Document *document, const Clip *clip, const BeatGrid *grid) {
    const double min_seconds = timeline_frame_seconds(document_timeline(document));
    double beat_times[2];
    find_adjacent_beats(grid, clip_film_end(clip), beat_times);
    for (size_t i = 0; i < COUNT_OF(beat_times); i++) {
        const double length_seconds = beat_times[i] - clip->film_start;
        const DocumentTransaction attempt = document_begin_transaction(document);
        const bool is_on_beat = length_seconds >= min_seconds &&
                                resize_clip(document, clip->index, CLIP_EDGE_END, length_seconds) &&
                                fabs(clip_film_end(document_clip(document, clip->index)) -
                                     beat_times[i]) < ON_BEAT_SECONDS;
        if (document_end_transaction(document, attempt, is_on_beat, "Snap to beat"))
            return true;
    }
    return rt_fail(document_report(document), "clip %zu cannot end on a beat", clip->index + 1);
}

// Each cut moves to the beat that is nearest to where it was, and not to where the earlier cuts'
// moves have pushed it.
bool edit_snap_cuts_to_beats(Document *document, const BeatGrid *grid, size_t *missed_count) {
    const Timeline *old_timeline = document_timeline(document);
    const DocumentTransaction transaction = document_begin_transaction(document);
    *missed_count = 0;
    EACH (old_clip, old_timeline->clips) {
        const Clip *clip = document_clip(document, old_clip->index);
        const double length_seconds =
            beat_grid_nearest(grid, clip_film_end(old_clip)) - clip->film_start;
        if (length_seconds > old_clip->length_seconds / 2)
            resize_clip(document, clip->index, CLIP_EDGE_END, length_seconds); // as far as it can
        if (!edit_end_clip_on_beat(document, document_clip(document, old_clip->index), grid))
            (*missed_count)++;
    }
    return document_end_transaction(document, transaction, true, "Snap cuts to beats");
}

// Slipping leaves every cut where it is. If the replay has no room for that, the clip's start is
// trimmed.
bool edit_land_on_beat(Document *document, const Clip *clip, double world_time,
                       const BeatGrid *grid) {
    const double film_time = clip_film_time(clip, world_time);
    double beat_times[3];
    find_adjacent_beats(grid, film_time, beat_times);
    beat_times[2] = fmin(beat_times[0], beat_times[1]);
    for (size_t i = 0; i < COUNT_OF(beat_times); i++) {
        const double seconds = beat_times[i] - film_time;
        const DocumentTransaction attempt = document_begin_transaction(document);
        const bool is_moved = i < 2 ? edit_slip_clip(document, clip, seconds)
                                    : edit_resize_clip(document, clip, CLIP_EDGE_START,
                                                       clip->length_seconds + seconds);
        const Clip *moved = document_clip(document, clip->index);
        const bool is_on_beat =
            is_moved && clip_plays_world_time(moved, world_time) &&
            fabs(clip_film_time(moved, world_time) - beat_times[i]) < ON_BEAT_SECONDS;
        if (document_end_transaction(document, attempt, is_on_beat, "Land on beat"))
            return true;
    }
    return rt_fail(document_report(document), "no beat in the clip can be reached from here");
}

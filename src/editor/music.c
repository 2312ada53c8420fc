// The editor's view of the film's music: its waveform, its beats, and the user's taps.
#include "editor/edit/edits.h"
#include "editor/editor.h"
#include "os/path.h"

// Taps count once no other has come for this long.
static const double TAP_TIMEOUT_SECONDS = 2.5;

void editor_update_music(Editor *editor) {
    MusicView *music = &editor->music;
    const Timeline *timeline = document_timeline(editor->document);
    const SoundSettings *settings = timeline_sound(timeline);
    Report report = {0};
    beat_grid_free(&music->grid);
    music->onsets = settings->music_path
                        ? music_onsets(timeline->file_cache, settings->music_path, &report)
                        : NULL;
    if (music->onsets || settings->beats)
        beat_grid_init(&music->grid, timeline->file_cache, settings, &report);
    if (*report.message)
        rt_warn(&editor->report, "%s", report.message);
}

const BeatGrid *editor_beats(const Editor *editor) {
    return editor->music.grid.music_times.count ? &editor->music.grid : NULL;
}

const BeatGrid *editor_snapping_beats(const Editor *editor) {
    return editor->display_options[DISPLAY_SNAPS_TO_BEATS] ? editor_beats(editor) : NULL;
}

const BeatGrid *editor_require_beats(Editor *editor) {
    if (!editor_beats(editor))
        editor_notify(editor, NOTICE_ERROR, "There are no beats; %s",
                      editor->music.onsets ? "play the film, and tap them" : "choose music first");
    return editor_beats(editor);
}

void editor_set_music(Editor *editor, const char *path) {
    editor_close_source(editor);
    if (!editor_report_result(editor, edit_set_music(editor->document, path)) ||
        !editor_beats(editor))
        return;
    const BeatTimes *times = &editor->music.grid.music_times;
    editor_notify(editor, NOTICE_INFO, "%s is at %.0f BPM, and fades out at the film's end",
                  os_path_base_name(path), beats_typical_bpm(times->items, times->count));
}

void editor_tap_beat(Editor *editor) {
    BeatTaps *taps = &editor->music.taps;
    if (editor->playhead.rate != 1) {
        editor_notify(editor, NOTICE_ERROR, "Play the film, and tap along with its music");
        return;
    }
    const double film_time = playhead_running_time(&editor->playhead, editor_timeline(editor));
    if (!taps->count || film_time > taps->items[taps->count - 1])
        PUSH(*taps, film_time);
    editor_notify(editor, NOTICE_INFO, "Tap %zu. Go on for %d or more, and then pause", taps->count,
                  MIN_BEAT_TAPS);
}

// Finding beats again would interrupt the sound, and so waits until the tapping is over.
void editor_finish_tapping(Editor *editor) {
    BeatTaps *taps = &editor->music.taps;
    if (!taps->count)
        return;
    const double idle_seconds = playhead_running_time(&editor->playhead, editor_timeline(editor)) -
                                taps->items[taps->count - 1];
    if (editor->playhead.rate == 1 && idle_seconds >= 0 && idle_seconds < TAP_TIMEOUT_SECONDS)
        return;
    const unsigned old_revision = document_revision(editor->document);
    double bpm;
    const bool is_applied = beat_taps_apply(taps, editor->document, &bpm);
    taps->count = 0;
    if (editor_report_result(editor, is_applied))
        editor_notify(editor, NOTICE_INFO, "The beats %s your taps, at %.0f BPM",
                      old_revision == document_revision(editor->document) ? "agreed with"
                                                                          : "now follow",
                      bpm);
}

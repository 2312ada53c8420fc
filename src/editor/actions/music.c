// The actions of the Music menu, and jumping from beat to beat.
#include "editor/actions/handlers.h"
#include "editor/edit/edits.h"

static const double NEAR_EVENT_SECONDS = 0.25;

void action_snap_cuts(Editor *editor) {
    const BeatGrid *beats = editor_require_beats(editor);
    size_t missed_count;
    if (!beats || !editor_report_trim(
                      editor, edit_snap_cuts_to_beats(editor->document, beats, &missed_count)))
        return;
    if (missed_count)
        editor_notify(
            editor, NOTICE_WARNING,
            "%zu of the clips cannot end on a beat, for bullet time or their replay's end",
            missed_count);
    else if (!editor->notice.text[0])
        editor_notify(editor, NOTICE_INFO, "Every clip now ends on a beat");
}

// The clip's event that is nearest to the playhead, if any is near.
static const Event *find_event_at_playhead(const Editor *editor) {
    const double film_time = editor_film_time(editor);
    const TimelineEvent *nearest =
        timeline_events_find_nearest(&editor->events, editor_clip(editor), film_time);
    return nearest && fabs(nearest->film_time - film_time) < NEAR_EVENT_SECONDS ? nearest->event
                                                                                : NULL;
}

// With no event there, it is the moment under the playhead that lands.
void action_land_on_beat(Editor *editor) {
    const BeatGrid *beats = editor_require_beats(editor);
    const Clip *clip = editor_clip(editor);
    const Event *event = find_event_at_playhead(editor);
    const double world_time = event ? event->time : editor_world_time(editor);
    if (!beats ||
        !editor_report_trim(editor, edit_land_on_beat(editor->document, clip, world_time, beats)))
        return;
    editor_seek(editor, clip_film_time(document_clip(editor->document, clip->index), world_time));
    editor_keep_playhead_in_clip(editor, clip->index);
    if (!editor->notice.text[0])
        editor_notify(editor, NOTICE_INFO, "%s%s is now on a beat", event ? "The " : "This moment",
                      event ? event->name : "");
}

void action_reset_beats(Editor *editor) {
    editor_report_result(editor, edit_set_beats(editor->document, NAN, NULL));
}

bool action_is_muted(const Editor *editor, int unused) {
    (void)unused;
    return editor->audio_player.is_muted;
}

void action_toggle_mute(Editor *editor) {
    editor->audio_player.is_muted = !editor->audio_player.is_muted;
}

void action_jump_to_beat(Editor *editor, int direction) {
    const BeatGrid *beats = editor_require_beats(editor);
    if (!beats)
        return;
    // A frame that is the nearest to a beat counts as being on it.
    const double margin_seconds = 0.501 * timeline_frame_seconds(editor_timeline(editor));
    const double position =
        beat_grid_position(beats, editor_film_time(editor) + direction * margin_seconds);
    editor_seek(editor,
                beat_grid_film_time(beats, direction > 0 ? ceil(position) : floor(position)));
}

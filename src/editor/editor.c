#include "editor/editor.h"

#include <stdarg.h>
#include <string.h>

void editor_tell(Editor *editor, NoticeKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editor->notice, sizeof editor->notice, format, arguments);
    va_end(arguments);
    if (*editor->notice >= 'a' && *editor->notice <= 'z' &&
        !strchr(":./_[", editor->notice[strspn(editor->notice, "abcdefghijklmnopqrstuvwxyz")]))
        *editor->notice += 'A' - 'a'; // unless it is a key or a file
    editor->notice_kind = kind;
}

// The shot is laid out again with each change, and would say it all each time.
static void hear(void *user, NoteKind kind, const char *text) {
    Editor *editor = user;
    if (kind != NOTE_WARNING || rt_name_map_find(&editor->warned, text) >= 0)
        return;
    rt_name_map_set(&editor->warned, text, 0);
    editor_tell(editor, NOTICE_WARNING, "%s", text);
}

void editor_start(Editor *editor) {
    editor->report = (Report){.listener = hear, .user = editor};
    editor->rides = true;
}

void editor_free(Editor *editor) {
    exporter_free(&editor->exporter);
    monitor_close(&editor->monitor);
    trial_free(&editor->trial);
    document_destroy(editor->document);
    recovery_free(&editor->recovery);
    remains_free(&editor->remains, false);
    watch_free(&editor->watch);
    rt_name_map_free(&editor->warned);
    free(editor->handles.items);
    free(editor->happenings.items);
    free(editor->intent.path);
    path_set_free(&editor->refused);
}

bool editor_did(Editor *editor, bool worked) {
    return editor_did_or_asks(editor, worked, (Retry){0});
}

bool editor_did_or_asks(Editor *editor, bool worked, Retry retry) {
    if (!worked)
        editor_tell(editor, NOTICE_ERROR, "%s", editor->report.message);
    else if (editor->notice_kind != NOTICE_WARNING)
        *editor->notice = '\0';
    PathSet refused = allowed_paths_collect_refused();
    if (!worked && refused.count)
        editor_ask_to_allow(editor, refused, retry);
    else
        path_set_free(&refused);
    if (editor->document)
        editor_update(editor, 0);
    return worked;
}

static SampleTime moment_of(const Editor *editor) {
    return sample_time_at(clip_world_time(editor_clip(editor), editor_seconds(editor)));
}

Vec3 editor_centre_of(const Editor *editor, int body) {
    return scene_body_centre(editor_clip(editor)->replay->scene, body, moment_of(editor));
}

// It keeps to the subject that it set out with, whatever the clips then film.
static void ride(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    bool carries_on = editor->ridden.scene == clip->replay->scene;
    if (!carries_on) {

        editor->ridden.scene = clip->replay->scene;
        editor->ridden.body = document_subject(editor->document, clip);
    }
    if (editor->ridden.body <= 0)
        return;
    Vec3 position =
        scene_place_body(clip->replay->scene, editor->ridden.body, moment_of(editor)).world.origin;
    if (carries_on && editor->rides)
        editor->flight.position =
            vec_add(editor->flight.position, vec_sub(position, editor->ridden.position));
    editor->ridden.position = position;
}

void editor_update(Editor *editor, double seconds) {
    const Timeline *timeline = editor_timeline(editor);
    Playhead *playhead = &editor->playhead;
    if (playhead->frame >= timeline->frame_count)
        playhead_seek(playhead, timeline, playhead->frame);
    playhead_advance(playhead, timeline, seconds, editor->loops_clip ? editor_clip(editor) : NULL);
    if (editor->listed_revision != editor->document->revision) {
        handles_list(&editor->handles, editor->document);
        happenings_list(&editor->happenings, timeline);
        editor->listed_revision = editor->document->revision;
    }
    trial_follow(&editor->trial, editor->document);
    if (editor->is_free)
        ride(editor);
}

void editor_seek(Editor *editor, double film_time) {
    editor->playhead.rate = 0;
    playhead_seek(&editor->playhead, editor_timeline(editor),
                  frame_at(editor_timeline(editor), film_time));
    editor_update(editor, 0);
}

void editor_keep_to_clip(Editor *editor, size_t number) {
    const Timeline *timeline = editor_timeline(editor);
    if (number >= timeline->clips.count || editor_clip(editor)->index == number)
        return;
    const Clip *clip = &timeline->clips.items[number];
    playhead_seek(&editor->playhead, timeline,
                  editor->playhead.frame < clip->first_frame ? clip->first_frame
                                                             : clip_last_frame(timeline, clip));
}

const ShotSnapshot *editor_cut(const Editor *editor) {
    return editor->trial.shows_a ? editor->trial.a : editor->document->cut;
}

CameraState editor_framing(const Editor *editor) {
    return prepared_shot_evaluate(&editor_cut(editor)->shoot, editor->playhead.frame,
                                  editor->playhead.phase);
}

View editor_view(const Editor *editor) {
    return editor->is_free ? flight_view(&editor->flight) : editor_framing(editor).view;
}

PreviewKey editor_sighting(const Editor *editor) {
    return (PreviewKey){editor_cut(editor)->revision, editor->playhead.frame,
                        editor->playhead.phase,       editor->is_free,
                        flight_view(&editor->flight), editor->has_onion_skin};
}

void editor_free_camera(Editor *editor) {
    if (editor->is_free)
        return;
    editor->is_free = true;
    editor->ridden.scene = NULL;
    ride(editor);
    CameraState framing = editor_framing(editor);
    editor->flight = flight_from(framing.view,
                                 editor->ridden.body > 0 ? editor->ridden.position : framing.focus);
}

int editor_entity(const Editor *editor) {
    return editor->selection.scene == editor_clip(editor)->replay->scene ? editor->selection.body
                                                                         : LEVEL_BODY;
}

const TimelineHandle *editor_handle(const Editor *editor) {
    const Selection *selection = &editor->selection;
    return selection->has_handle
               ? handles_find(&editor->handles, selection->kind, selection->clip, selection->item)
               : NULL;
}

void editor_select_handle(Editor *editor, HandleKind kind, size_t clip, size_t item) {
    editor->selection =
        (Selection){editor->selection.scene, editor->selection.body, true, kind, clip, item};
}

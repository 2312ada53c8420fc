// The editor's notices, its playhead and cameras, and its selection.
#include "editor/editor.h"

#include <glib.h>
#include <stdarg.h>
#include <string.h>

#include "os/shared_file.h"

// Whether the text starts with the key of a setting or the name of a file, whose case matters.
static bool starts_with_identifier(const char *text) {
    const char after_word = text[strspn(text, "abcdefghijklmnopqrstuvwxyz")];
    return !after_word || strchr(":./_[", after_word);
}

void editor_notify(Editor *editor, NoticeKind kind, const char *format, ...) {
    Notice *notice = &editor->notice;
    notice->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice->text, sizeof notice->text, format, arguments);
    va_end(arguments);
    if (!starts_with_identifier(notice->text))
        notice->text[0] = g_ascii_toupper(notice->text[0]);
}

void editor_clear_notice(Editor *editor) {
    editor->notice.text[0] = '\0';
}

bool editor_has_notice(const Editor *editor, NoticeKind kind) {
    return editor->notice.text[0] && editor->notice.kind == kind;
}

// The shot is prepared again with each change, and would repeat its warnings each time.
static void show_new_warning(void *user, NoteKind kind, const char *text) {
    Editor *editor = user;
    if (kind != NOTE_WARNING || rt_name_map_find(&editor->shown_warnings, text) >= 0)
        return;
    rt_name_map_set(&editor->shown_warnings, text, 0);
    editor_notify(editor, NOTICE_WARNING, "%s", text);
}

void editor_init(Editor *editor, ImportOptions import_options, const char *device) {
    *editor = (Editor){
        .import_options = import_options,
        .report = {.listener = show_new_warning, .user = editor},
        .preview = {.device = device},
        .display_options = {[DISPLAY_FOLLOW_SUBJECT] = true, [DISPLAY_SNAPS_TO_BEATS] = true}};
    os_shared_files_remove_abandoned();
}

void editor_free(Editor *editor) {
    export_queue_free(&editor->export_queue);
    audio_player_reset(&editor->audio_player);
    snapshot_destroy(editor->source_viewer.snapshot);
    preview_reset(&editor->preview);
    ab_comparison_free(&editor->comparison);
    document_destroy(editor->document);
    autosave_free(&editor->autosave);
    abandoned_autosave_free(&editor->abandoned_autosave);
    file_watcher_free(&editor->file_watcher);
    rt_name_map_free(&editor->shown_warnings);
    keymap_free(&editor->keymap);
    beat_grid_free(&editor->music.grid);
    free(editor->music.taps.items);
    free(editor->bin.items);
    free(editor->path_to_add);
    free(editor->handles.items);
    free(editor->events.items);
    free(editor->close_request.path_to_open);
    path_set_free(&editor->refused_paths);
}

bool editor_report_result(Editor *editor, bool has_succeeded) {
    return editor_report_result_with_retry(editor, has_succeeded, (RetryCallback){0});
}

bool editor_report_result_with_retry(Editor *editor, bool has_succeeded, RetryCallback retry) {
    if (has_succeeded) {
        if (editor->notice.kind != NOTICE_WARNING)
            editor_clear_notice(editor);
        editor_ignore_refused_paths();
    } else {
        editor_notify(editor, NOTICE_ERROR, "%s", editor->report.message);
        editor_ask_about_refused_paths(editor, retry);
    }
    if (editor->document)
        editor_update(editor, 0);
    return has_succeeded;
}

static void count_handles(const Editor *editor, size_t counts[TIMELINE_ITEM_KIND_COUNT]) {
    EACH (handle, editor->handles)
        counts[handle->id.kind]++;
}

// The handles are still those from before the edit.
bool editor_report_trim(Editor *editor, bool has_succeeded) {
    size_t old_counts[TIMELINE_ITEM_KIND_COUNT] = {0}, counts[TIMELINE_ITEM_KIND_COUNT] = {0};
    count_handles(editor, old_counts);
    if (!editor_report_result(editor, has_succeeded))
        return false;
    count_handles(editor, counts);
    for (TimelineItemKind kind = 0; kind < TIMELINE_ITEM_KIND_COUNT; kind++) {
        if (timeline_item_is_time_effect(kind) && counts[kind] < old_counts[kind])
            editor_notify(editor, NOTICE_INFO,
                          "%s was in the part that is cut off. Undo brings it back",
                          timeline_item_setting(kind)->item_noun);
    }
    return true;
}

// The free camera keeps to the subject that it started with, for as long as the replay is the same.
static void follow_subject(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const Scene *scene = clip->replay->scene;
    FollowedSubject *subject = &editor->followed_subject;
    const bool is_same_scene = subject->scene == scene;
    if (!is_same_scene) {
        subject->scene = scene;
        subject->body = snapshot_subject_body(editor_playhead_snapshot(editor), clip);
    }
    if (subject->body <= LEVEL_BODY)
        return;
    const SampleTime time = sample_time_at(editor_world_time(editor));
    const Vec3 position = scene_place_body(scene, subject->body, time).world.origin;
    if (is_same_scene && editor->display_options[DISPLAY_FOLLOW_SUBJECT])
        editor->free_camera.position =
            vec_add(editor->free_camera.position, vec_sub(position, subject->last_position));
    subject->last_position = position;
}

static void rebuild_handles(Editor *editor) {
    editor->handles_revision = editor_playhead_snapshot(editor)->revision;
    editor->handles.count = 0;
    if (!editor_is_showing_source(editor))
        timeline_handles_rebuild(&editor->handles, editor->document);
    timeline_events_rebuild(&editor->events, editor_timeline(editor));
}

void editor_update(Editor *editor, double elapsed_seconds) {
    const Timeline *timeline = editor_timeline(editor);
    if (editor->playhead.frame >= timeline->frame_count)
        editor_go_to_frame(editor, timeline->frame_count - 1);
    playhead_advance(&editor->playhead, timeline, elapsed_seconds,
                     editor->loops_clip ? editor_clip(editor) : NULL);
    if (editor->handles_revision != editor_playhead_snapshot(editor)->revision)
        rebuild_handles(editor);
    if (editor->document_revision != document_revision(editor->document)) {
        editor->document_revision = document_revision(editor->document);
        editor_update_bin(editor);
        editor_update_music(editor);
    }
    ab_comparison_update(&editor->comparison, editor->document);
    if (editor->uses_free_camera)
        follow_subject(editor);
}

bool editor_play(Editor *editor, double elapsed_seconds) {
    AudioPlayer *player = &editor->audio_player;
    const Notice old_notice = editor->notice;
    editor_update(editor, audio_player_advance_clock(player, elapsed_seconds));
    editor_finish_tapping(editor);
    if (!audio_player_follow(player, editor_visible_snapshot(editor), &editor->playhead,
                             &editor->report))
        editor_report_result(editor, false);
    return strcmp(old_notice.text, editor->notice.text) != 0;
}

void editor_seek(Editor *editor, double film_time) {
    editor->playhead.rate = 0;
    editor_go_to_frame(editor, nearest_frame(editor_timeline(editor), film_time));
    editor_update(editor, 0);
}

void editor_keep_playhead_in_clip(Editor *editor, size_t clip_index) {
    const Timeline *timeline = editor_timeline(editor);
    if (clip_index >= timeline->clips.count || editor_clip(editor)->index == clip_index)
        return;
    const Clip *clip = &timeline->clips.items[clip_index];
    const bool is_before_clip = editor->playhead.frame < clip->first_frame;
    editor_go_to_frame(editor,
                       is_before_clip ? clip->first_frame : clip_last_frame(timeline, clip));
}

const ShotSnapshot *editor_visible_snapshot(const Editor *editor) {
    if (ab_comparison_is_showing_a(&editor->comparison))
        return editor->comparison.a_snapshot;
    return editor_playhead_snapshot(editor);
}

CameraState editor_shot_camera(const Editor *editor) {
    return prepared_shot_evaluate(&editor_visible_snapshot(editor)->prepared_shot,
                                  editor->playhead.frame, editor->playhead.offset_seconds);
}

View editor_view(const Editor *editor) {
    if (editor->uses_free_camera)
        return free_camera_view(&editor->free_camera);
    return editor_shot_camera(editor).view;
}

PreviewKey editor_preview_key(const Editor *editor) {
    return (PreviewKey){.revision = editor_visible_snapshot(editor)->revision,
                        .frame = editor->playhead.frame,
                        .offset_seconds = editor->playhead.offset_seconds,
                        .uses_free_camera = editor->uses_free_camera,
                        .free_camera_view = free_camera_view(&editor->free_camera),
                        .has_onion_skin = editor->display_options[DISPLAY_ONION_SKIN]};
}

void editor_use_free_camera(Editor *editor) {
    if (editor->uses_free_camera)
        return;
    editor->uses_free_camera = true;
    editor->followed_subject.scene = NULL;
    follow_subject(editor);
    const FollowedSubject *subject = &editor->followed_subject;
    const CameraState shot_camera = editor_shot_camera(editor);
    const Vec3 focus = subject->body > LEVEL_BODY ? subject->last_position : shot_camera.focus;
    editor->free_camera = free_camera_from_view(shot_camera.view, focus);
    if (editor_clip(editor)->settings.camera.type == CAMERA_PATH)
        editor->free_camera.angles.roll =
            view_angles_from_rotation(shot_camera.unshaken_view.rotation).roll;
}

int editor_selected_body(const Editor *editor) {
    const bool is_in_clip = editor->selection.scene == editor_clip(editor)->replay->scene;
    return is_in_clip ? editor->selection.body : LEVEL_BODY;
}

const TimelineHandle *editor_selected_handle(const Editor *editor) {
    if (!editor->selection.has_handle)
        return NULL;
    return timeline_handles_find(&editor->handles, editor->selection.handle_id);
}

void editor_select_handle(Editor *editor, TimelineHandleId id) {
    editor->selection.has_handle = true;
    editor->selection.handle_id = id;
}

// The playhead stays in the handle's clip, even if the handle is at its very start or end.
void editor_show_selected_handle(Editor *editor) {
    const TimelineHandle *handle = editor_selected_handle(editor);
    if (!handle)
        return;
    double film_time = handle->film_time;
    if (handle->id.kind == TIMELINE_ITEM_TITLE) {
        const double fade_seconds =
            fmin(handle->title.fade_seconds, (handle->end_film_time - film_time) / 2);
        film_time = clamp(editor_film_time(editor), film_time + fade_seconds,
                          handle->end_film_time - fade_seconds);
    }
    const size_t clip_index = handle->id.clip_index;
    editor_seek(editor, film_time);
    editor_keep_playhead_in_clip(editor, clip_index);
    editor_update(editor, 0);
}

bool editor_rewind_drag(Editor *editor) {
    const bool was_undone = document_undo_gesture(editor->document);
    editor_update(editor, 0);
    return was_undone;
}

void editor_report_drag(Editor *editor, bool has_succeeded, bool was_rewound) {
    if (!editor_report_trim(editor, has_succeeded) && was_rewound)
        document_redo(editor->document);
    editor_update(editor, 0);
}

// The actions of the Add menu.
#include "editor/actions/handlers.h"
#include "editor/edit/edits.h"
#include "editor/picking.h"

static const double MIN_PICK_DEPTH = 1; // metres

// The cut that is nearest to the playhead, which stays clear of the film's ends.
void action_toggle_transition(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const bool is_next_nearer =
        clip->index == 0 || editor_clip_seconds(editor) > clip->length_seconds / 2;
    if (is_next_nearer && clip->index + 1 < editor_timeline(editor)->clips.count)
        clip++;
    if (!editor_report_result(editor, edit_toggle_transition(editor->document, clip)))
        return;
    editor->selection.has_handle = false;
    editor_seek(editor, timeline_film_time(editor_timeline(editor), clip->first_frame));
    editor_notify(editor, NOTICE_INFO,
                  editor_clip(editor)->transition.type == TRANSITION_CUT
                      ? "The transition is removed"
                      : "A dissolve is added. The inspector has other kinds of transition");
}

// The playhead moves on to where the title has come in, and its text is ready to be typed.
void action_add_title(Editor *editor) {
    TimelineHandleId id;
    const bool is_added =
        edit_add_title(editor->document, editor_clip(editor), editor_film_time(editor), &id);
    if (!editor_report_result(editor, is_added))
        return;
    editor_select_handle(editor, id);
    editor_show_selected_handle(editor);
    editor->uses_free_camera = false;
    editor->should_focus_title_field = !ab_comparison_is_active(&editor->comparison);
}

void action_add_timed_item(Editor *editor, int kind) {
    const Clip *clip = editor_clip(editor);
    TimelineHandleId id = {.kind = (TimelineItemKind)kind, .clip_index = clip->index};
    const bool is_added = edit_add_timed_item(editor->document, clip, id.kind,
                                              editor_clip_seconds(editor), &id.list_index);
    if (!editor_report_result(editor, is_added))
        return;
    editor_select_handle(editor, id);
    // Slowing down towards the new item makes the film reach it later, so the playhead follows it.
    const TimelineHandle *handle = editor_selected_handle(editor);
    if (handle && editor->playhead.rate == 0 && editor->playhead.offset_seconds == 0)
        editor_go_to_frame(editor,
                           first_frame_at_or_after(editor_timeline(editor), handle->film_time));
}

void action_lock_on(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const int target_body = editor_selected_body(editor);
    const bool was_path = clip->settings.camera.type == CAMERA_PATH;
    if (!editor_report_result(editor, edit_lock_on(editor->document, clip, target_body)))
        return;
    editor->uses_free_camera = false;
    if (was_path)
        editor_notify(editor, NOTICE_INFO,
                      "Lock-on has replaced the path. Undo brings its keys back");
    else if (target_body == LEVEL_BODY)
        editor_notify(editor, NOTICE_INFO,
                      "Locked on to the shot's target, or else the recording's. Click an entity "
                      "first to choose another");
}

void action_add_camera_key(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    TimelineHandleId id = {.kind = TIMELINE_ITEM_CAMERA_KEY, .clip_index = clip->index};
    const bool is_added = edit_add_camera_key(editor->document, clip, editor_clip_seconds(editor),
                                              editor_view(editor), &id.list_index);
    if (!editor_report_result(editor, is_added))
        return;
    editor_select_handle(editor, id);
    if (setting_list_count(editor_clip(editor)->settings.camera.path_keys) == 1)
        editor_notify(
            editor, NOTICE_INFO,
            "The clip's camera is now a path. Go to another time, frame it, and add the next key");
}

// Where the level is under the mouse or, if it is not there, at the depth of the camera's focus.
static Vec3 position_under_mouse(const Editor *editor) {
    const Lens lens = lens_from_view(editor_view(editor), (Optics){0},
                                     editor_timeline(editor)->output.picture_size);
    const double focus_depth =
        editor->uses_free_camera
            ? editor->free_camera.pivot_distance
            : fmax(lens_project(&lens, editor_shot_camera(editor).focus).z, MIN_PICK_DEPTH);
    return pick_position(editor_clip(editor)->replay, &lens,
                         sample_time_at(editor_world_time(editor)), editor->mouse_in_picture,
                         focus_depth);
}

void action_add_interest_point(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const bool is_added = edit_add_interest_point(
        editor->document, clip, editor_selected_body(editor), position_under_mouse(editor));
    if (!editor_report_result(editor, is_added))
        return;
    editor->display_options[DISPLAY_INTEREST_POINTS] = true;
    if (camera_type(document_camera(editor->document, clip)) != CAMERA_FOLLOW)
        editor_notify(editor, NOTICE_INFO,
                      "Only a camera of the type follow heeds points of interest");
}

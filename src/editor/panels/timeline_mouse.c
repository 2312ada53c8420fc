// What the mouse does on the timeline. With each movement, a drag is undone and applied again from
// its start, so that dragging too far and back loses nothing.
#include "editor/edit/edits.h"
#include "editor/panels/timeline_panel.h"

static const double CLIP_EDGE_POINTS = 7, EVENT_SNAP_POINTS = 6;
// A handle keeps its time, or its speed, until it is dragged this far along that axis.
static const double AXIS_THRESHOLD_POINTS = 3;
static const double POINTS_PER_SPEED_DOUBLING = 22;
// A dragged speed snaps to 1 within this many doublings of it.
static const double NORMAL_SPEED_SNAP_DOUBLINGS = 0.12;

static double round_to_millisecond(double seconds) {
    return round(seconds * 1e3) / 1e3;
}

// ---- What is under the mouse

// DRAG_NONE if `x` is not on the clip. Its end, and the film's start, reach a little beyond it.
static TimelineDragKind clip_part_at(const TimelinePanel *panel, const Timeline *timeline,
                                     const Clip *clip, double x) {
    const double left = timeline_panel_x(panel, clip->film_start);
    const double right = timeline_panel_x(panel, clip->film_start + clip->length_seconds);
    const double left_margin = clip->index == 0 ? CLIP_EDGE_POINTS : 0;
    if (x < left - left_margin || x >= right + CLIP_EDGE_POINTS)
        return DRAG_NONE;
    const double edge_width = fmin(CLIP_EDGE_POINTS, (right - left) / 3);
    if (x < left + edge_width)
        return DRAG_CLIP_START;
    if (x > right - edge_width)
        return DRAG_CLIP_END;
    return timeline->clips.count > 1 ? DRAG_CLIP : DRAG_PLAYHEAD;
}

// Whatever is drawn last is found first.
static TimelineDrag drag_at(const TimelinePanel *panel, const Editor *editor, UiPoint position) {
    for (size_t i = editor->handles.count; i-- > 0;) {
        const TimelineHandle *handle = &editor->handles.items[i];
        if (rect_contains(timeline_panel_handle_rect(panel, handle), position))
            return (TimelineDrag){
                .kind = DRAG_HANDLE, .clip_index = handle->id.clip_index, .handle_id = handle->id};
    }
    const Timeline *timeline = editor_timeline(editor);
    if (rect_contains(panel->clip_lane, position)) {
        for (size_t i = timeline->clips.count; i-- > 0;) {
            const TimelineDragKind kind =
                clip_part_at(panel, timeline, &timeline->clips.items[i], position.x);
            if (kind != DRAG_NONE)
                return (TimelineDrag){.kind = kind, .clip_index = i};
        }
    }
    return (TimelineDrag){.kind = DRAG_PLAYHEAD};
}

// ---- Moving the playhead

// In the lane of events, the playhead snaps to them.
static void scrub(const TimelinePanel *panel, Editor *editor, UiPoint position) {
    const Timeline *timeline = editor_timeline(editor);
    double film_time = timeline_panel_film_time(panel, position.x);
    if (rect_contains(panel->event_lane, position)) {
        double snap_distance = EVENT_SNAP_POINTS;
        EACH (event, editor->events) {
            const double distance = fabs(timeline_panel_x(panel, event->film_time) - position.x);
            if (distance < snap_distance) {
                snap_distance = distance;
                film_time = timeline_film_time(timeline,
                                               first_frame_at_or_after(timeline, event->film_time));
            }
        }
    }
    editor_seek(editor, film_time);
}

// The playhead stays in the handle's clip, even if the handle is at its very end.
static void seek_selected_handle(Editor *editor) {
    const TimelineHandle *handle = editor_selected_handle(editor);
    if (!handle)
        return;
    const Timeline *timeline = editor_timeline(editor);
    const int64_t last_frame =
        clip_last_frame(timeline, &timeline->clips.items[handle->id.clip_index]);
    editor_seek(editor, fmin(handle->film_time, timeline_film_time(timeline, last_frame)));
}

// ---- Edits. `film_seconds` is how far the mouse has moved since it was pressed.

static bool trim_by(Document *document, const Clip *clip, ClipEdge edge, double film_seconds) {
    if (clip_is_frozen(clip))
        return edit_trim_frozen_clip(document, clip, edge, film_seconds);
    const double edge_time = edge == CLIP_EDGE_END ? clip->time_map.to : clip->time_map.from;
    return edit_trim_clip(document, clip, edge,
                          edge_time + round_to_millisecond(film_seconds * clip_base_speed(clip)));
}

static bool drag_clip_edge(Editor *editor, const Clip *clip, ClipEdge edge, double film_seconds) {
    if (!trim_by(editor->document, clip, edge, film_seconds))
        return false;
    const Clip *new_clip = document_clip(editor->document, clip->index);
    editor_go_to_frame(editor, edge == CLIP_EDGE_END
                                   ? clip_last_frame(editor_timeline(editor), new_clip)
                                   : new_clip->first_frame);
    return true;
}

// The clip passes each other clip whose middle its leading edge has passed.
static bool drag_clip(Editor *editor, const Clip *clip, double film_seconds) {
    const double start = clip->film_start + film_seconds;
    const double end = clip->film_start + clip->length_seconds + film_seconds;
    size_t new_index = clip->index;
    EACH (other, editor_timeline(editor)->clips) {
        const double middle = other->film_start + other->length_seconds / 2;
        if (other->index > clip->index && end > middle)
            new_index++;
        else if (other->index < clip->index && start < middle)
            new_index--;
    }
    if (!edit_move_clip(editor->document, clip, new_index))
        return false;
    editor_go_to_frame(editor, document_clip(editor->document, new_index)->first_frame);
    return true;
}

// A camera key snaps to frames.
static bool drag_camera_key(Editor *editor, const Clip *clip, const TimelineHandle *handle,
                            double film_seconds) {
    const double frame_seconds = timeline_frame_seconds(editor_timeline(editor));
    const double film_time =
        round((handle->film_time + film_seconds) / frame_seconds) * frame_seconds;
    return edit_move_camera_key(editor->document, handle, film_time - clip->film_start);
}

// The clip's speed just before a time effect begins, or its base speed if it is stopped there.
static double speed_before_effect(const Clip *clip, const TimelineHandle *handle) {
    const double margin_seconds = 0.01;
    const TimedItem *item = &handle->item;
    const double start_seconds = handle->film_time - clip->film_start - item->ease_seconds -
                                 item->seconds_before / fmax(item->speed, MIN_HANDLE_SPEED);
    const double speed = clip_speed_at(clip, start_seconds - margin_seconds);
    return fabs(speed) > MIN_HANDLE_SPEED ? speed : clip_base_speed(clip);
}

static double dragged_world_time(const Clip *clip, const TimelineHandle *handle,
                                 double film_seconds) {
    // A time effect's own change of speed moves with it, so only the speed before it counts.
    if (timeline_item_is_time_effect(handle->id.kind))
        return handle->item.at.seconds + film_seconds * speed_before_effect(clip, handle);
    return clip_world_time(clip, handle->film_time - clip->film_start + film_seconds);
}

static double dragged_speed(double old_speed, double points_down) {
    const double speed = clamp(old_speed * exp2(-points_down / POINTS_PER_SPEED_DOUBLING),
                               MIN_HANDLE_SPEED, MAX_HANDLE_SPEED);
    return fabs(log2(speed)) < NORMAL_SPEED_SNAP_DOUBLINGS ? 1 : round(100 * speed) / 100;
}

static bool drag_handle(Editor *editor, const Clip *clip, const TimelineHandle *handle,
                        UiPoint drag_delta, double film_seconds) {
    if (handle->id.kind == TIMELINE_ITEM_CAMERA_KEY)
        return drag_camera_key(editor, clip, handle, film_seconds);
    double world_time = handle->item.at.seconds, speed = NAN;
    if (fabs(drag_delta.x) > AXIS_THRESHOLD_POINTS)
        world_time = round_to_millisecond(dragged_world_time(clip, handle, film_seconds));
    if (timeline_item_has_speed(handle->id.kind) && fabs(drag_delta.y) > AXIS_THRESHOLD_POINTS)
        speed = dragged_speed(handle->item.speed, drag_delta.y);
    return edit_move_timed_item(editor->document, handle, world_time, speed,
                                &editor->selection.handle_id.list_index);
}

static void apply_drag(TimelinePanel *panel, Editor *editor, UiPoint drag_delta) {
    const TimelineDrag drag = panel->drag;
    const bool was_undone = document_undo_gesture(editor->document);
    editor_update(editor, 0);
    // A key that was pressed during the drag may have deleted what is being dragged.
    const TimelineHandle *handle = timeline_handles_find(&editor->handles, drag.handle_id);
    if (drag.clip_index >= editor_timeline(editor)->clips.count ||
        (drag.kind == DRAG_HANDLE && !handle))
        return;
    const Clip *clip = document_clip(editor->document, drag.clip_index);
    const double film_seconds = drag_delta.x / panel->points_per_second;
    bool is_applied;
    if (drag.kind == DRAG_HANDLE)
        is_applied = drag_handle(editor, clip, handle, drag_delta, film_seconds);
    else if (drag.kind == DRAG_CLIP)
        is_applied = drag_clip(editor, clip, film_seconds);
    else if (drag.kind == DRAG_CLIP_START)
        is_applied = drag_clip_edge(editor, clip, CLIP_EDGE_START, film_seconds);
    else
        is_applied = drag_clip_edge(editor, clip, CLIP_EDGE_END, film_seconds);
    // If this position is refused, the last one that was accepted stays.
    if (!editor_report_result(editor, is_applied) && was_undone)
        document_redo(editor->document);
    editor_update(editor, 0);
    if (drag.kind == DRAG_HANDLE)
        seek_selected_handle(editor);
}

static void start_drag(TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    if (mouse.button != UI_MOUSE_LEFT) {
        panel->drag = (TimelineDrag){.kind = DRAG_SCROLL};
        return;
    }
    panel->drag = drag_at(panel, editor, mouse.position);
    if (panel->drag.kind == DRAG_HANDLE) {
        editor_select_handle(editor, panel->drag.handle_id);
        seek_selected_handle(editor);
    } else {
        editor->selection.has_handle = false;
        scrub(panel, editor, mouse.position);
    }
}

static void set_cursor_for(TimelineDrag drag) {
    if (drag.kind == DRAG_CLIP_START || drag.kind == DRAG_CLIP_END)
        ui_set_cursor(UI_CURSOR_LEFT_RIGHT);
    else if (drag.kind == DRAG_HANDLE)
        ui_set_cursor(timeline_item_has_speed(drag.handle_id.kind) ? UI_CURSOR_ALL_DIRECTIONS
                                                                   : UI_CURSOR_HAND);
}

TimelineDrag timeline_panel_handle_mouse(TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    if (mouse.was_pressed)
        start_drag(panel, editor, mouse);
    const bool has_moved = mouse.frame_delta.x != 0 || mouse.frame_delta.y != 0;
    if (panel->drag.kind == DRAG_SCROLL)
        panel->scroll_film_time -= mouse.frame_delta.x / panel->points_per_second;
    else if (panel->drag.kind == DRAG_PLAYHEAD && has_moved)
        scrub(panel, editor, mouse.position);
    else if (timeline_drag_is_edit(panel->drag) && has_moved && mouse.is_dragging)
        apply_drag(panel, editor, mouse.drag_delta);
    if (!mouse.is_held)
        panel->drag = (TimelineDrag){.kind = DRAG_NONE};

    TimelineDrag under_mouse = panel->drag;
    if (under_mouse.kind == DRAG_NONE && mouse.is_hovering)
        under_mouse = drag_at(panel, editor, mouse.position);
    set_cursor_for(under_mouse);
    return under_mouse;
}

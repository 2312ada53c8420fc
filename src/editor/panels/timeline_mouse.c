// What the mouse does on the timeline. With each move, a drag is undone and done again from its
// start, so that nothing is lost by dragging too far and back.
#include "editor/edit/edits.h"
#include "editor/panels/timeline_panel.h"

static const double EDGE_POINTS = 7, SNAP_POINTS = 6;
static const double POINTS_TO_DOUBLE = 22; // a ramp's speed

static Grip grip_at(const TimelinePanel *view, const Editor *editor, UiPoint at) {
    for (size_t i = editor->handles.count; i-- > 0;) {
        const TimelineHandle *handle = &editor->handles.items[i];
        if (is_within(handle_place(view, handle), at))
            return (Grip){GRIP_HANDLE, handle->clip, handle->item, handle->kind};
    }
    const Timeline *timeline = editor_timeline(editor);
    Grip grip = {GRIP_PLAYHEAD};
    EACH (clip, timeline->clips) {
        double left = x_of(view, clip->film_start),
               right = x_of(view, clip->film_start + clip->length_seconds);
        double edge = fmin(EDGE_POINTS, (right - left) / 3);
        if (is_within(view->clips, at) && at.x >= left - (clip->index ? 0 : EDGE_POINTS) &&
            at.x < right + EDGE_POINTS)
            grip = (Grip){at.x < left + edge          ? GRIP_START
                          : at.x > right - edge       ? GRIP_END
                          : timeline->clips.count > 1 ? GRIP_CLIP
                                                      : GRIP_PLAYHEAD,
                          clip->index};
    }
    return grip;
}

// In the lane of events, the playhead keeps to them.
static void scrub(const TimelinePanel *view, Editor *editor, UiPoint at) {
    const Timeline *timeline = editor_timeline(editor);
    double time = time_at(view, at.x), nearest = SNAP_POINTS;
    EACH (happening, editor->happenings) {
        double off = fabs(x_of(view, happening->time) - at.x);
        if (is_within(view->events, at) && off < nearest) {
            nearest = off;
            time = timeline_film_time(timeline, frame_showing(timeline, happening->time));
        }
    }
    editor_seek(editor, time);
}

static bool drag_edge(Editor *editor, const Clip *clip, bool is_end, double seconds) {
    double speed = clip_usual_speed(clip);
    double time = speed == 0 ? seconds
                             : (is_end ? clip->time_map.to : clip->time_map.from) +
                                   round(seconds * speed * 1e3) / 1e3;
    if (!edit_trim(editor->document, clip, is_end, time))
        return false;
    const Timeline *timeline = editor_timeline(editor);
    clip = &timeline->clips.items[clip->index];
    playhead_seek(&editor->playhead, timeline,
                  is_end ? clip_last_frame(timeline, clip) : clip->first_frame);
    return true;
}

// It takes the place of each clip whose middle its leading edge has passed.
static bool drag_clip(Editor *editor, const Clip *clip, double seconds) {
    size_t place = clip->index;
    EACH (other, editor_timeline(editor)->clips) {
        double middle = other->film_start + other->length_seconds / 2;
        place += other > clip && clip->film_start + clip->length_seconds + seconds > middle;
        place -= other < clip && clip->film_start + seconds < middle;
    }
    if (!edit_move_clip(editor->document, clip, place))
        return false;
    playhead_seek(&editor->playhead, editor_timeline(editor),
                  editor_timeline(editor)->clips.items[place].first_frame);
    return true;
}

static bool drag_handle(const TimelinePanel *view, Editor *editor, const Clip *clip,
                        const TimelineHandle *handle, UiPoint by) {
    double frame = timeline_frame_seconds(editor_timeline(editor)), seconds = by.x / view->scale;
    double own = handle->time - clip->film_start;
    if (handle->kind == HANDLE_KEY)
        return edit_move_key(editor->document, handle,
                             round((handle->time + seconds) / frame) * frame - clip->film_start);
    // Where a beat is depends only on the speed before it.
    bool alters_pace = handle->kind <= HANDLE_BULLET_TIME;
    double speed = clip_speed_at(
        clip, own - handle->beat.ease_seconds -
                  handle->beat.seconds_before / fmax(handle->beat.speed, 0.01) - 0.01);
    speed = fabs(speed) > 0.01 ? speed : clip_usual_speed(clip);
    double time = fabs(by.x) <= 3
                      ? handle->beat.at.seconds
                      : round(1e3 * (alters_pace ? handle->beat.at.seconds + seconds * speed
                                                 : clip_world_time(clip, own + seconds))) /
                            1e3;
    double faster = clamp(handle->beat.speed * exp2(-by.y / POINTS_TO_DOUBLE), 0.01, 100);
    faster = fabs(log2(faster)) < 0.12 ? 1 : round(100 * faster) / 100;
    return edit_move_beat(editor->document, handle, time,
                          handle->kind <= HANDLE_SLOW_MOTION && fabs(by.y) > 3 ? faster : NAN,
                          &editor->selection.item);
}

static void go_to_handle(Editor *editor) {
    const TimelineHandle *handle = editor_handle(editor);
    const Timeline *timeline = editor_timeline(editor);
    if (handle)
        editor_seek(
            editor,
            fmin(handle->time,
                 timeline_film_time(
                     timeline, clip_last_frame(timeline, &timeline->clips.items[handle->clip]))));
}

static void drag(TimelinePanel *view, Editor *editor, UiPoint by) {
    Grip grip = view->grip;
    bool was_undone = document_rewind(editor->document);
    editor_update(editor, 0);
    const Timeline *timeline = editor_timeline(editor);
    const TimelineHandle *handle =
        handles_find(&editor->handles, grip.handle, grip.clip, grip.item);
    if (grip.clip >= timeline->clips.count ||
        (grip.kind == GRIP_HANDLE && !handle)) // a key has changed the film
        return;
    const Clip *clip = &timeline->clips.items[grip.clip];
    bool worked = grip.kind == GRIP_HANDLE ? drag_handle(view, editor, clip, handle, by)
                  : grip.kind == GRIP_CLIP
                      ? drag_clip(editor, clip, by.x / view->scale)
                      : drag_edge(editor, clip, grip.kind == GRIP_END, by.x / view->scale);
    if (!editor_did(editor, worked) && was_undone)
        document_redo(editor->document);
    editor_update(editor, 0);
    if (grip.kind == GRIP_HANDLE)
        go_to_handle(editor);
}

static void press(TimelinePanel *view, Editor *editor, UiMouse pointer) {
    Grip grip = view->grip =
        pointer.button == BUTTON_LEFT ? grip_at(view, editor, pointer.at) : (Grip){GRIP_VIEW};
    if (grip.kind == GRIP_VIEW)
        return;
    editor->selection.has_handle = false;
    if (grip.kind == GRIP_HANDLE) {
        editor_select_handle(editor, grip.handle, grip.clip, grip.item);
        go_to_handle(editor);
    } else {
        scrub(view, editor, pointer.at);
    }
}

Grip timeline_grip(TimelinePanel *view, Editor *editor, UiMouse pointer) {
    if (pointer.was_pressed)
        press(view, editor, pointer);
    GripKind kind = view->grip.kind;
    bool has_moved = pointer.moved.x != 0 || pointer.moved.y != 0;
    if (kind == GRIP_VIEW)
        view->start -= pointer.moved.x / view->scale;
    else if (kind == GRIP_PLAYHEAD && has_moved)
        scrub(view, editor, pointer.at);
    else if (kind && has_moved && pointer.is_dragging)
        drag(view, editor, pointer.dragged);
    if (!pointer.is_held)
        view->grip = (Grip){GRIP_NONE};
    Grip grip =
        view->grip.kind || !pointer.is_over ? view->grip : grip_at(view, editor, pointer.at);
    if (grip.kind == GRIP_START || grip.kind == GRIP_END)
        ui_cursor(CURSOR_ACROSS);
    else if (grip.kind == GRIP_HANDLE)
        ui_cursor(grip.handle <= HANDLE_SLOW_MOTION ? CURSOR_ALL : CURSOR_HAND);
    return grip;
}

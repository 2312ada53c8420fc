// What is under the mouse on the timeline, and what pressing and dragging it starts.
#include "editor/panels/timeline_panel.h"

static const double CLIP_EDGE_POINTS = 7, EVENT_SNAP_POINTS = 6;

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

// With Ctrl, an edge rolls its cut, and the rest of a clip slips it.
static TimelineDrag clip_drag_at(const TimelinePanel *panel, const Timeline *timeline,
                                 UiMouse mouse) {
    for (size_t i = timeline->clips.count; i-- > 0;) {
        const TimelineDragKind kind =
            clip_part_at(panel, timeline, &timeline->clips.items[i], mouse.position.x);
        if (kind == DRAG_NONE)
            continue;
        if (!mouse.has_control)
            return (TimelineDrag){.kind = kind, .clip_index = i};
        const size_t incoming_index = kind == DRAG_CLIP_END ? i + 1 : i;
        const bool is_cut = (kind == DRAG_CLIP_START || kind == DRAG_CLIP_END) &&
                            incoming_index > 0 && incoming_index < timeline->clips.count &&
                            rect_contains(panel->clip_lane, mouse.position);
        return (TimelineDrag){.kind = is_cut ? DRAG_ROLL : DRAG_SLIP,
                              .clip_index = is_cut ? incoming_index : i};
    }
    return (TimelineDrag){.kind = DRAG_PLAYHEAD};
}

static TimelineDragKind handle_part_at(const TimelineHandle *handle, UiRect rect, double x) {
    const double edge_width = fmin(CLIP_EDGE_POINTS, rect.width / 3);
    if (handle->id.kind != TIMELINE_ITEM_TITLE)
        return DRAG_HANDLE;
    if (x < rect.x + edge_width)
        return DRAG_TITLE_START;
    return x > rect_right(rect) - edge_width ? DRAG_TITLE_END : DRAG_HANDLE;
}

// Whatever is drawn last is found first.
static TimelineDrag drag_at(const TimelinePanel *panel, const Editor *editor, UiMouse mouse) {
    const UiPoint position = mouse.position;
    if (editor_is_showing_source(editor))
        return (TimelineDrag){.kind = rect_contains(panel->clip_lane, position) ? DRAG_MARKS
                                                                                : DRAG_PLAYHEAD};
    for (size_t i = editor->handles.count; i-- > 0;) {
        const TimelineHandle *handle = &editor->handles.items[i];
        const UiRect rect = timeline_handle_rect(panel, handle);
        if (rect_contains(rect, position))
            return (TimelineDrag){.kind = handle_part_at(handle, rect, position.x),
                                  .handle_id = handle->id};
    }
    const Timeline *timeline = editor_timeline(editor);
    EACH (clip, timeline->clips) {
        const UiRect rect = timeline_transition_rect(panel, clip);
        if (rect_contains(rect, position))
            return (TimelineDrag){.kind = position.x < rect_centre(rect).x ? DRAG_TRANSITION_START
                                                                           : DRAG_TRANSITION_END,
                                  .clip_index = clip->index};
    }
    if (rect_contains(panel->clip_lane, position) ||
        (mouse.has_control && rect_contains(panel->event_lane, position)))
        return clip_drag_at(panel, timeline, mouse);
    const bool is_on_music = editor->music.onsets && rect_contains(panel->music_lane, position);
    return (TimelineDrag){.kind = is_on_music && mouse.has_control ? DRAG_MUSIC : DRAG_PLAYHEAD};
}

// ---- Moving the playhead

// In the lanes of events and of music, the playhead snaps to what they show.
static void scrub(const TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    const Timeline *timeline = editor_timeline(editor);
    double film_time = timeline_panel_film_time(panel, mouse.position.x);
    if (rect_contains(panel->music_lane, mouse.position))
        film_time = number_or(timeline_find_beat(panel, editor, mouse, film_time), film_time);
    if (rect_contains(panel->event_lane, mouse.position)) {
        double snap_distance = EVENT_SNAP_POINTS;
        EACH (event, editor->events) {
            const double distance =
                fabs(timeline_panel_x(panel, event->film_time) - mouse.position.x);
            if (distance < snap_distance) {
                snap_distance = distance;
                film_time = timeline_film_time(timeline,
                                               first_frame_at_or_after(timeline, event->film_time));
            }
        }
    }
    editor_seek(editor, film_time);
}

static void drag_marks(const TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    scrub(panel, editor, mouse);
    if (!editor_is_showing_source(editor) || !mouse.is_dragging)
        return;
    const Timeline *timeline = editor_timeline(editor);
    const double pressed_time = clip_world_time(
        editor_clip(editor),
        timeline_film_time(timeline, nearest_frame(timeline, panel->drag.pressed_film_time)));
    editor_mark_source(editor, MARK_IN, fmin(pressed_time, editor_world_time(editor)));
    editor_mark_source(editor, MARK_OUT, fmax(pressed_time, editor_world_time(editor)));
}

static void start_drag(TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    if (mouse.button != UI_MOUSE_LEFT) {
        panel->drag = (TimelineDrag){.kind = DRAG_SCROLL};
        return;
    }
    TimelineDrag *drag = &panel->drag;
    *drag = drag_at(panel, editor, mouse);
    drag->pressed_film_time = timeline_panel_film_time(panel, mouse.position.x);
    editor->selection.has_handle = false;
    if (drag->kind >= DRAG_HANDLE) {
        editor_select_handle(editor, drag->handle_id);
        editor_show_selected_handle(editor);
    } else {
        scrub(panel, editor, mouse);
    }
    // A transition's settings are those of the clip that comes in.
    if (drag->kind == DRAG_TRANSITION_START)
        editor_keep_playhead_in_clip(editor, drag->clip_index);
}

static void set_cursor_for(TimelineDrag drag) {
    if (drag.kind == DRAG_HANDLE)
        ui_set_cursor(timeline_item_has_speed(drag.handle_id.kind) ? UI_CURSOR_ALL_DIRECTIONS
                                                                   : UI_CURSOR_HAND);
    else if (drag.kind == DRAG_SLIP || drag.kind == DRAG_MUSIC)
        ui_set_cursor(UI_CURSOR_HAND);
    else if (timeline_drag_is_edit(drag) && drag.kind != DRAG_CLIP)
        ui_set_cursor(UI_CURSOR_LEFT_RIGHT);
}

TimelineDrag timeline_panel_handle_mouse(TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    if (mouse.was_pressed)
        start_drag(panel, editor, mouse);
    const bool has_moved = ui_mouse_has_moved(mouse);
    if (panel->drag.kind == DRAG_SCROLL)
        panel->scroll_film_time -= mouse.frame_delta.x / panel->points_per_second;
    else if (panel->drag.kind == DRAG_PLAYHEAD && has_moved)
        scrub(panel, editor, mouse);
    else if (panel->drag.kind == DRAG_MARKS && has_moved)
        drag_marks(panel, editor, mouse);
    else if (timeline_drag_is_edit(panel->drag) && has_moved && mouse.is_dragging)
        timeline_drag_apply(panel, editor, mouse);
    if (!mouse.is_held)
        panel->drag = (TimelineDrag){.kind = DRAG_NONE};

    TimelineDrag under_mouse = panel->drag;
    if (under_mouse.kind == DRAG_NONE && mouse.is_hovering)
        under_mouse = drag_at(panel, editor, mouse);
    set_cursor_for(under_mouse);
    return under_mouse;
}

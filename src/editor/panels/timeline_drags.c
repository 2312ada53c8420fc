// The edits that drags on the timeline make.
#include "editor/edit/scope.h"
#include "editor/panels/timeline_panel.h"

static const double BEAT_SNAP_POINTS = 8;
// A handle keeps its time, or its speed, until it is dragged this far along that axis.
static const double AXIS_THRESHOLD_POINTS = 3;
static const double POINTS_PER_SPEED_DOUBLING = 22;
// A dragged speed snaps to 1 within this many doublings of it.
static const double NORMAL_SPEED_SNAP_DOUBLINGS = 0.12;

// A drag, as far as it has come.
typedef struct {
    const TimelinePanel *panel;
    Editor *editor;
    UiMouse mouse;
    const Clip *clip;             // NULL for one of the film's own titles
    const TimelineHandle *handle; // or NULL
    double film_seconds;          // that the mouse has moved since it was pressed
} DragStep;

static double round_to_millisecond(double seconds) {
    return round(seconds * 1e3) / 1e3;
}

double timeline_find_beat(const TimelinePanel *panel, const Editor *editor, UiMouse mouse,
                          double film_time) {
    const BeatGrid *beats = editor_snapping_beats(editor);
    if (!beats || mouse.has_shift || editor_is_showing_source(editor))
        return NAN;
    const double beat_time = beat_grid_nearest(beats, film_time);
    return fabs(beat_time - film_time) * panel->points_per_second < BEAT_SNAP_POINTS ? beat_time
                                                                                     : NAN;
}

// `seconds`, or as much more or less as brings what was at `film_time` on to a beat.
static double snap_move(const DragStep *step, double film_time, double seconds) {
    const double beat_time =
        timeline_find_beat(step->panel, step->editor, step->mouse, film_time + seconds);
    return isnan(beat_time) ? round_to_millisecond(seconds) : beat_time - film_time;
}

// ---- Clips

// A start that is trimmed stays where it is in the film, and the clip's end moves instead, unless
// later cuts are kept.
static bool drag_clip_edge(const DragStep *step, ClipEdge edge) {
    Document *document = step->editor->document;
    const Clip *clip = step->clip;
    double added_seconds;
    if (edge == CLIP_EDGE_END)
        added_seconds = snap_move(step, clip_film_end(clip), step->film_seconds);
    else if (document->keeps_later_cuts)
        added_seconds = -snap_move(step, clip->film_start, step->film_seconds);
    else
        added_seconds = snap_move(step, clip_film_end(clip), -step->film_seconds);
    if (!edit_resize_clip(document, clip, edge, clip->length_seconds + added_seconds))
        return false;
    const Clip *new_clip = document_clip(document, clip->index);
    editor_go_to_frame(step->editor, edge == CLIP_EDGE_END
                                         ? clip_last_frame(document_timeline(document), new_clip)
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

static bool drag_roll(const DragStep *step) {
    Document *document = step->editor->document;
    if (!edit_roll_cut(document, step->clip,
                       snap_move(step, step->clip->film_start, step->film_seconds)))
        return false;
    editor_go_to_frame(step->editor, document_clip(document, step->clip->index)->first_frame);
    return true;
}

// The clip's event that is nearest to where it was pressed snaps to beats.
static bool drag_slip(const DragStep *step) {
    const TimelineEvent *event = timeline_events_find_nearest(&step->editor->events, step->clip,
                                                              step->panel->drag.pressed_film_time);
    return edit_slip_clip(step->editor->document, step->clip,
                          event ? snap_move(step, event->film_time, step->film_seconds)
                                : round_to_millisecond(step->film_seconds));
}

static bool set_number(const DragStep *step, const Clip *clip, const char *key, double number) {
    json_t *value = json_real(round_for_file(number));
    const bool is_set = edit_set_setting(step->editor->document, clip, key, value);
    json_decref(value);
    return is_set;
}

// It is centred on its cut, and so grows on both sides.
static bool drag_transition(const DragStep *step, int direction) {
    const double min_seconds = 0.05;
    const double seconds = step->clip->transition.seconds + 2 * direction * step->film_seconds;
    return set_number(step, step->clip, "transition.seconds",
                      fmax(round(seconds * 100) / 100, min_seconds));
}

// A beat snaps to the film's start.
static bool drag_music(const DragStep *step) {
    const double offset_seconds = timeline_sound(editor_timeline(step->editor))->offset_seconds;
    return set_number(step, NULL, "sound.offset",
                      offset_seconds + snap_move(step, 0, -step->film_seconds));
}

// ---- Handles

// A camera key snaps to beats, or else to frames.
static bool drag_camera_key(const DragStep *step) {
    const double frame_seconds = timeline_frame_seconds(editor_timeline(step->editor));
    const double dragged_time = step->handle->film_time + step->film_seconds;
    const double film_time =
        number_or(timeline_find_beat(step->panel, step->editor, step->mouse, dragged_time),
                  round(dragged_time / frame_seconds) * frame_seconds);
    return edit_move_camera_key(step->editor->document, step->handle,
                                film_time - step->clip->film_start);
}

static bool drag_title(const DragStep *step, TimelineDragKind kind) {
    const TimelineHandle *handle = step->handle;
    const Timeline *timeline = editor_timeline(step->editor);
    const double frame_seconds = timeline_frame_seconds(timeline);
    const bool is_of_film = handle->id.clip_index == WHOLE_FILM_INDEX;
    const double earliest = is_of_film ? 0 : step->clip->film_start;
    const double latest =
        is_of_film ? timeline_length_seconds(timeline) : clip_film_end(step->clip);
    const double start = handle->film_time, end = handle->end_film_time;
    if (kind == DRAG_TITLE_END)
        return edit_time_title(
            step->editor->document, handle->id, NAN,
            fmax(end + snap_move(step, end, step->film_seconds), start + frame_seconds));
    const double new_start = clamp(start + snap_move(step, start, step->film_seconds), earliest,
                                   (kind == DRAG_TITLE_START ? end : latest) - frame_seconds);
    // A title with no end has NAN for it, and keeps that.
    const double new_end = new_start + handle->title.to_seconds - handle->title.from_seconds;
    return edit_time_title(step->editor->document, handle->id, new_start,
                           kind == DRAG_TITLE_START ? NAN : new_end);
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

static bool drag_timed_item(const DragStep *step) {
    const TimelineHandle *handle = step->handle;
    const UiPoint delta = step->mouse.drag_delta;
    double world_time = handle->item.at.seconds, speed = NAN;
    if (fabs(delta.x) > AXIS_THRESHOLD_POINTS)
        world_time = round_to_millisecond(dragged_world_time(
            step->clip, handle, snap_move(step, handle->film_time, step->film_seconds)));
    if (timeline_item_has_speed(handle->id.kind) && fabs(delta.y) > AXIS_THRESHOLD_POINTS)
        speed = dragged_speed(handle->item.speed, delta.y);
    return edit_move_timed_item(step->editor->document, handle, world_time, speed,
                                &step->editor->selection.handle_id.list_index);
}

static bool make_edit(const DragStep *step, TimelineDragKind kind) {
    switch (kind) {
    case DRAG_CLIP_START:
    case DRAG_CLIP_END:
        return drag_clip_edge(step, kind == DRAG_CLIP_END ? CLIP_EDGE_END : CLIP_EDGE_START);
    case DRAG_CLIP:
        return drag_clip(step->editor, step->clip, step->film_seconds);
    case DRAG_ROLL:
        return drag_roll(step);
    case DRAG_SLIP:
        return drag_slip(step);
    case DRAG_TRANSITION_START:
    case DRAG_TRANSITION_END:
        return drag_transition(step, kind == DRAG_TRANSITION_END ? 1 : -1);
    case DRAG_MUSIC:
        return drag_music(step);
    default:
        if (step->handle->id.kind == TIMELINE_ITEM_TITLE)
            return drag_title(step, kind);
        return step->handle->id.kind == TIMELINE_ITEM_CAMERA_KEY ? drag_camera_key(step)
                                                                 : drag_timed_item(step);
    }
}

void timeline_drag_apply(const TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    const TimelineDrag drag = panel->drag;
    const bool has_handle = drag.kind >= DRAG_HANDLE;
    const bool was_rewound = editor_rewind_drag(editor);
    // A key that was pressed during the drag may have deleted what is being dragged.
    const TimelineHandle *handle = timeline_handles_find(&editor->handles, drag.handle_id);
    if (editor_is_showing_source(editor) ||
        (has_handle ? !handle : drag.clip_index >= editor_timeline(editor)->clips.count))
        return;
    const size_t clip_index = has_handle ? handle->id.clip_index : drag.clip_index;
    const DragStep step = {.panel = panel,
                           .editor = editor,
                           .mouse = mouse,
                           .clip = clip_index == WHOLE_FILM_INDEX
                                       ? editor_clip(editor)
                                       : document_clip(editor->document, clip_index),
                           .handle = handle,
                           .film_seconds = mouse.drag_delta.x / panel->points_per_second};
    editor_report_drag(editor, make_edit(&step, drag.kind), was_rewound);
    if (has_handle)
        editor_show_selected_handle(editor);
}

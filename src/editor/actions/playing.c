// The actions of the Play menu.
#include "editor/actions/handlers.h"

static const double MAX_SHUTTLE_RATE = 16;

void action_play_or_pause(Editor *editor) {
    playhead_play(&editor->playhead, editor_timeline(editor), editor->playhead.rate == 0 ? 1 : 0);
}

void action_pause_playback(Editor *editor) {
    playhead_play(&editor->playhead, editor_timeline(editor), 0);
}

// Plays in a direction, or twice as fast if it already does.
void action_shuttle(Editor *editor, int direction) {
    const double old_speed = editor->playhead.rate * direction;
    const double new_speed = old_speed > 0 ? fmin(2 * old_speed, MAX_SHUTTLE_RATE) : 1;
    playhead_play(&editor->playhead, editor_timeline(editor), direction * new_speed);
}

void action_step_frames(Editor *editor, int frame_count) {
    int64_t frame = editor->playhead.frame + frame_count;
    // From between two frames, the first step back is to the earlier of them.
    if (frame_count < 0 && editor->playhead.offset_seconds > 0)
        frame++;
    editor->playhead.rate = 0;
    editor_go_to_frame(editor, frame);
}

void action_step_tick(Editor *editor, int direction) {
    playhead_step_tick(&editor->playhead, editor_playhead_snapshot(editor), direction);
}

static void announce_event_at_playhead(Editor *editor) {
    EACH (entry, editor->events) {
        if (first_frame_at_or_after(editor_timeline(editor), entry->film_time) !=
            editor->playhead.frame)
            continue;
        const Event *event = entry->event;
        if (event->entity)
            editor_notify(editor, NOTICE_INFO, "Event: %s@%s", event->name, event->entity);
        else
            editor_notify(editor, NOTICE_INFO, "Event: %s", event->name);
    }
}

// Goes to the next event, handle or cut.
void action_jump_to_event(Editor *editor, int direction) {
    const Timeline *timeline = editor_timeline(editor);
    ARRAY(double) film_times = {0};
    EACH (event, editor->events)
        PUSH(film_times, event->film_time);
    EACH (handle, editor->handles)
        PUSH(film_times, handle->film_time);
    EACH (clip, timeline->clips)
        PUSH(film_times, clip->film_start);
    editor->playhead.rate = 0;
    if (playhead_jump_to_next(&editor->playhead, timeline, film_times.items, film_times.count,
                              direction))
        editor_clear_notice(editor);
    free(film_times.items);
    announce_event_at_playhead(editor);
}

void action_go_to_start(Editor *editor) {
    editor_seek(editor, 0);
}

void action_go_to_end(Editor *editor) {
    editor_seek(editor, INFINITY);
}

bool action_is_looping(const Editor *editor, int loop_range) {
    return editor->playhead.is_looping && editor->loops_clip == (loop_range == LOOP_CLIP);
}

void action_toggle_loop(Editor *editor, int loop_range) {
    editor->playhead.is_looping = !action_is_looping(editor, loop_range);
    editor->loops_clip = loop_range == LOOP_CLIP;
}

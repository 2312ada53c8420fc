// The functions in the table of actions. A `direction` is 1 for later or larger, and -1 for earlier
// or smaller.
#pragma once

#include "editor/editor.h"

enum { LOOP_FILM, LOOP_CLIP };

// editing.c
void action_show_dialog(Editor *editor, int dialog);
void action_choose_file(Editor *editor, int use);
void action_save(Editor *editor);
void action_undo(Editor *editor);
void action_redo(Editor *editor);
void action_run_director(Editor *editor);
void action_trim_start(Editor *editor);
void action_trim_end(Editor *editor);
void action_split_clip(Editor *editor);
void action_duplicate_clip(Editor *editor);
void action_reverse_clip(Editor *editor);
void action_slip_clip(Editor *editor, int frame_count);
bool action_is_keeping_cuts(const Editor *editor, int unused);
void action_toggle_keep_cuts(Editor *editor);
void action_move_clip(Editor *editor, int direction);
void action_delete_selection_or_clip(Editor *editor);
void action_deselect(Editor *editor);

// adding.c
void action_toggle_transition(Editor *editor);
void action_add_title(Editor *editor);
void action_add_timed_item(Editor *editor, int kind);
void action_lock_on(Editor *editor);
void action_add_camera_key(Editor *editor);
void action_add_interest_point(Editor *editor);

// music.c
void action_snap_cuts(Editor *editor);
void action_land_on_beat(Editor *editor);
void action_reset_beats(Editor *editor);
bool action_is_muted(const Editor *editor, int unused);
void action_toggle_mute(Editor *editor);
void action_jump_to_beat(Editor *editor, int direction);

// playing.c
void action_play_or_pause(Editor *editor);
void action_pause_playback(Editor *editor);
void action_shuttle(Editor *editor, int direction);
void action_step_frames(Editor *editor, int frame_count);
void action_step_tick(Editor *editor, int direction);
void action_jump_to_event(Editor *editor, int direction);
void action_go_to_start(Editor *editor);
void action_go_to_end(Editor *editor);
bool action_is_looping(const Editor *editor, int loop_range);
void action_toggle_loop(Editor *editor, int loop_range);

// viewing.c
bool action_is_using_free_camera(const Editor *editor, int unused);
void action_toggle_free_camera(Editor *editor);
void action_focus_on_selection(Editor *editor);
void action_roll_free_camera(Editor *editor, int direction);
bool action_is_display_option_on(const Editor *editor, int option);
void action_toggle_display_option(Editor *editor, int option);
void action_zoom_timeline(Editor *editor, int direction);
void action_zoom_to_fit(Editor *editor);
void action_change_ui_scale(Editor *editor, int direction);
bool action_is_reviewing(const Editor *editor, int unused);
void action_toggle_review(Editor *editor);
void action_flip_sides(Editor *editor);

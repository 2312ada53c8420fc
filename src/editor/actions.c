// The table of actions, and running one.
#include "editor/actions.h"

#include "editor/actions/handlers.h"

#define REPEATS ACTION_FLAG_REPEATS
#define NEEDS_NO_DOCUMENT ACTION_FLAG_NEEDS_NO_DOCUMENT
#define STARTS_GROUP ACTION_FLAG_STARTS_GROUP
#define ENDS_TYPING ACTION_FLAG_ENDS_TYPING
#define ALSO_IN_SOURCE ACTION_FLAG_ALSO_IN_SOURCE
#define CLOSES_SOURCE ACTION_FLAG_CLOSES_SOURCE
#define ONLY_IN_SOURCE ACTION_FLAG_ONLY_IN_SOURCE
#define RUN_WITH(function, value) .run_with = (function), .argument = (value)
#define TOGGLE(option)                                                                             \
    RUN_WITH(action_toggle_display_option, option), .is_checked = action_is_display_option_on

// clang-format off
const Action action_table[ACTION_COUNT] = {
    [ACTION_OPEN] = {"File", "Open", {"Ctrl+O"}, NEEDS_NO_DOCUMENT | ENDS_TYPING,
        RUN_WITH(action_show_dialog, DIALOG_OPEN)},
    [ACTION_SAVE] = {"File", "Save", {"Ctrl+S"}, ENDS_TYPING | ALSO_IN_SOURCE, .run = action_save},
    [ACTION_SAVE_AS] = {"File", "Save as", {"Ctrl+Shift+S"}, ENDS_TYPING | ALSO_IN_SOURCE,
        RUN_WITH(action_show_dialog, DIALOG_SAVE)},
    [ACTION_ADD_REPLAY] = {"File", "Add replay", {"Ctrl+I"},
        STARTS_GROUP | ENDS_TYPING | ALSO_IN_SOURCE, RUN_WITH(action_choose_file, FILE_USE_REPLAY)},
    [ACTION_EXPORT_VIDEO] = {"File", "Export video", {"Ctrl+E"},
        STARTS_GROUP | ENDS_TYPING | CLOSES_SOURCE,
        RUN_WITH(action_show_dialog, DIALOG_EXPORT_VIDEO)},
    [ACTION_EXPORT_STILL] = {"File", "Export still", {"Ctrl+Shift+E"}, ENDS_TYPING | CLOSES_SOURCE,
        RUN_WITH(action_show_dialog, DIALOG_EXPORT_STILL)},
    [ACTION_QUIT] = {"File", "Quit", {"Ctrl+Q"}, NEEDS_NO_DOCUMENT | STARTS_GROUP | ENDS_TYPING,
        .run = editor_request_quit},

    [ACTION_UNDO] = {"Edit", "Undo", {"Ctrl+Z"}, REPEATS | CLOSES_SOURCE, .run = action_undo},
    [ACTION_REDO] = {"Edit", "Redo", {"Ctrl+Shift+Z", "Ctrl+Y"}, REPEATS | CLOSES_SOURCE,
        .run = action_redo},
    [ACTION_RUN_DIRECTOR] = {"Edit", "Direct it for me", {"Ctrl+Shift+D"},
        STARTS_GROUP | CLOSES_SOURCE, .run = action_run_director},
    [ACTION_TRIM_START] = {"Edit", "Start clip here", {"I"}, STARTS_GROUP | ALSO_IN_SOURCE,
        .run = action_trim_start},
    [ACTION_TRIM_END] = {"Edit", "End clip here", {"O"}, ALSO_IN_SOURCE, .run = action_trim_end},
    [ACTION_SPLIT_CLIP] = {"Edit", "Split", {"X", "Ctrl+K"}, .run = action_split_clip},
    [ACTION_DUPLICATE_CLIP] = {"Edit", "Duplicate clip", {"Ctrl+D"}, .run = action_duplicate_clip},
    [ACTION_REVERSE_CLIP] = {"Edit", "Reverse clip", {"Ctrl+Shift+R"}, .run = action_reverse_clip},
    [ACTION_MOVE_CLIP_EARLIER] = {"Edit", "Move clip earlier", {"Ctrl+Left"},
        RUN_WITH(action_move_clip, -1)},
    [ACTION_MOVE_CLIP_LATER] = {"Edit", "Move clip later", {"Ctrl+Right"},
        RUN_WITH(action_move_clip, 1)},
    [ACTION_SLIP_EARLIER] = {"Edit", "Slip a frame earlier", {"Ctrl+,"}, REPEATS,
        RUN_WITH(action_slip_clip, -1)},
    [ACTION_SLIP_LATER] = {"Edit", "Slip a frame later", {"Ctrl+."}, REPEATS,
        RUN_WITH(action_slip_clip, 1)},
    [ACTION_TOGGLE_KEEP_CUTS] = {"Edit", "Keep later cuts", {"Ctrl+R"},
        .run = action_toggle_keep_cuts, .is_checked = action_is_keeping_cuts},
    [ACTION_DELETE] = {"Edit", "Delete selected, or clip", {"Delete", "Backspace"}, STARTS_GROUP,
        .run = action_delete_selection_or_clip},
    [ACTION_DESELECT] = {"Edit", "Select nothing", {"Escape"}, ALSO_IN_SOURCE,
        .run = action_deselect},

    [ACTION_ADD_MARKED_CLIP] = {"Add", "Marked clip", {"Return", "Keypad Enter"}, ONLY_IN_SOURCE,
        .run = editor_add_marked_clip},
    [ACTION_TOGGLE_TRANSITION] = {"Add", "Dissolve", {"Ctrl+T"}, .run = action_toggle_transition},
    [ACTION_ADD_TITLE] = {"Add", "Title", {"Shift+T"}, .run = action_add_title},
    [ACTION_ADD_PICTURE] = {"Add", "Picture or logo", {"Ctrl+Shift+T"},
        RUN_WITH(action_choose_file, FILE_USE_PICTURE)},
    [ACTION_ADD_BULLET_TIME] = {"Add", "Bullet time", {"B"}, STARTS_GROUP,
        RUN_WITH(action_add_timed_item, TIMELINE_ITEM_BULLET_TIME)},
    [ACTION_ADD_RAMP] = {"Add", "Speed ramp", {"R"},
        RUN_WITH(action_add_timed_item, TIMELINE_ITEM_RAMP)},
    [ACTION_ADD_SLOW_MOTION] = {"Add", "Slow motion", {"Shift+R"},
        RUN_WITH(action_add_timed_item, TIMELINE_ITEM_SLOW_MOTION)},
    [ACTION_ADD_HIT_STOP] = {"Add", "Hit-stop", {"H"},
        RUN_WITH(action_add_timed_item, TIMELINE_ITEM_HIT_STOP)},
    [ACTION_ADD_SHAKE] = {"Add", "Shake", {"Shift+H"},
        RUN_WITH(action_add_timed_item, TIMELINE_ITEM_TRAUMA)},
    [ACTION_LOCK_ON] = {"Add", "Lock on", {"T"}, STARTS_GROUP, .run = action_lock_on},
    [ACTION_ADD_CAMERA_KEY] = {"Add", "Camera key", {"C"}, .run = action_add_camera_key},
    [ACTION_ADD_INTEREST_POINT] = {"Add", "Point of interest", {"P"},
        .run = action_add_interest_point},
    [ACTION_ADD_MARKER] = {"Add", "Marker", {"M"}, STARTS_GROUP,
        RUN_WITH(action_add_timed_item, TIMELINE_ITEM_MARKER)},

    [ACTION_CHOOSE_MUSIC] = {"Music", "Choose music", {"Ctrl+M"}, ENDS_TYPING | ALSO_IN_SOURCE,
        RUN_WITH(action_choose_file, FILE_USE_MUSIC)},
    [ACTION_TOGGLE_SNAPPING] = {"Music", "Snap to beats", {"Ctrl+B"}, STARTS_GROUP | ALSO_IN_SOURCE,
        TOGGLE(DISPLAY_SNAPS_TO_BEATS)},
    [ACTION_SNAP_CUTS] = {"Music", "Put all cuts on beats", {"Ctrl+Shift+B"},
        .run = action_snap_cuts},
    [ACTION_LAND_ON_BEAT] = {"Music", "Land event on beat", {"Shift+B"},
        .run = action_land_on_beat},
    [ACTION_TAP_BEAT] = {"Music", "Tap a beat", {"U"}, STARTS_GROUP, .run = editor_tap_beat},
    [ACTION_RESET_BEATS] = {"Music", "Forget the taps", {"Shift+U"}, .run = action_reset_beats},
    [ACTION_TOGGLE_MUTE] = {"Music", "Mute the editor", {"Shift+M"}, STARTS_GROUP | ALSO_IN_SOURCE,
        .run = action_toggle_mute, .is_checked = action_is_muted},

    [ACTION_PLAY_OR_PAUSE] = {"Play", "Play or pause", {"Space"}, ALSO_IN_SOURCE,
        .run = action_play_or_pause},
    [ACTION_SHUTTLE_BACKWARDS] = {"Play", "Backwards, faster", {"J"}, ALSO_IN_SOURCE,
        RUN_WITH(action_shuttle, -1)},
    [ACTION_PAUSE] = {"Play", "Pause", {"K"}, ALSO_IN_SOURCE, .run = action_pause_playback},
    [ACTION_SHUTTLE_FORWARDS] = {"Play", "Forwards, faster", {"L"}, ALSO_IN_SOURCE,
        RUN_WITH(action_shuttle, 1)},
    [ACTION_PREVIOUS_FRAME] = {"Play", "Previous frame", {"Left"},
        REPEATS | STARTS_GROUP | ALSO_IN_SOURCE, RUN_WITH(action_step_frames, -1)},
    [ACTION_NEXT_FRAME] = {"Play", "Next frame", {"Right"}, REPEATS | ALSO_IN_SOURCE,
        RUN_WITH(action_step_frames, 1)},
    [ACTION_BACK_TEN_FRAMES] = {"Play", "Back 10 frames", {"Shift+Left"}, REPEATS | ALSO_IN_SOURCE,
        RUN_WITH(action_step_frames, -10)},
    [ACTION_FORWARD_TEN_FRAMES] = {"Play", "On 10 frames", {"Shift+Right"},
        REPEATS | ALSO_IN_SOURCE, RUN_WITH(action_step_frames, 10)},
    [ACTION_PREVIOUS_TICK] = {"Play", "Previous tick", {","}, REPEATS | ALSO_IN_SOURCE,
        RUN_WITH(action_step_tick, -1)},
    [ACTION_NEXT_TICK] = {"Play", "Next tick", {"."}, REPEATS | ALSO_IN_SOURCE,
        RUN_WITH(action_step_tick, 1)},
    [ACTION_PREVIOUS_EVENT] = {"Play", "Previous event", {"Up"},
        REPEATS | STARTS_GROUP | ALSO_IN_SOURCE, RUN_WITH(action_jump_to_event, -1)},
    [ACTION_NEXT_EVENT] = {"Play", "Next event", {"Down"}, REPEATS | ALSO_IN_SOURCE,
        RUN_WITH(action_jump_to_event, 1)},
    [ACTION_PREVIOUS_BEAT] = {"Play", "Previous beat", {"Shift+Up"}, REPEATS,
        RUN_WITH(action_jump_to_beat, -1)},
    [ACTION_NEXT_BEAT] = {"Play", "Next beat", {"Shift+Down"}, REPEATS,
        RUN_WITH(action_jump_to_beat, 1)},
    [ACTION_GO_TO_START] = {"Play", "Start", {"Home"}, ALSO_IN_SOURCE, .run = action_go_to_start},
    [ACTION_GO_TO_END] = {"Play", "End", {"End"}, ALSO_IN_SOURCE, .run = action_go_to_end},
    [ACTION_LOOP_FILM] = {"Play", "Loop film", {"Ctrl+L"}, STARTS_GROUP | ALSO_IN_SOURCE,
        RUN_WITH(action_toggle_loop, LOOP_FILM), .is_checked = action_is_looping},
    [ACTION_LOOP_CLIP] = {"Play", "Loop clip", {"Shift+L"},
        RUN_WITH(action_toggle_loop, LOOP_CLIP), .is_checked = action_is_looping},

    [ACTION_TOGGLE_FREE_CAMERA] = {"View", "Free camera", {"F"}, ALSO_IN_SOURCE,
        .run = action_toggle_free_camera, .is_checked = action_is_using_free_camera},
    [ACTION_FOCUS_ON_SELECTION] = {"View", "Go to selected", {"G"}, ALSO_IN_SOURCE,
        .run = action_focus_on_selection},
    [ACTION_TOGGLE_FOLLOW_SUBJECT] = {"View", "Ride with subject", {"Shift+F"}, ALSO_IN_SOURCE,
        TOGGLE(DISPLAY_FOLLOW_SUBJECT)},
    [ACTION_ROLL_LEFT] = {"View", "Roll left", {"["}, REPEATS | ALSO_IN_SOURCE,
        RUN_WITH(action_roll_free_camera, 1)},
    [ACTION_ROLL_RIGHT] = {"View", "Roll right", {"]"}, REPEATS | ALSO_IN_SOURCE,
        RUN_WITH(action_roll_free_camera, -1)},
    [ACTION_LEVEL_HORIZON] = {"View", "Level the horizon", {"\\"}, ALSO_IN_SOURCE,
        RUN_WITH(action_roll_free_camera, 0)},
    [ACTION_TOGGLE_CURVE_EDITOR] = {"View", "Curve editor", {"Shift+C"},
        TOGGLE(DISPLAY_CURVE_EDITOR)},
    [ACTION_TOGGLE_THIRDS] = {"View", "Thirds", {"1"}, STARTS_GROUP | ALSO_IN_SOURCE,
        TOGGLE(DISPLAY_THIRDS)},
    [ACTION_TOGGLE_SAFE_AREA] = {"View", "Safe area", {"2"}, ALSO_IN_SOURCE,
        TOGGLE(DISPLAY_SAFE_AREA)},
    [ACTION_TOGGLE_DEAD_ZONE] = {"View", "Dead zone", {"3"}, ALSO_IN_SOURCE,
        TOGGLE(DISPLAY_DEAD_ZONE)},
    [ACTION_TOGGLE_INTEREST_POINTS] = {"View", "Interest", {"4"}, ALSO_IN_SOURCE,
        TOGGLE(DISPLAY_INTEREST_POINTS)},
    [ACTION_TOGGLE_INPUTS] = {"View", "Inputs", {"5"}, ALSO_IN_SOURCE, TOGGLE(DISPLAY_INPUTS)},
    [ACTION_TOGGLE_ACTUAL_PIXELS] = {"View", "Actual pixels", {"Z"}, ALSO_IN_SOURCE,
        TOGGLE(DISPLAY_ACTUAL_PIXELS)},
    [ACTION_ZOOM_IN] = {"View", "Zoom timeline in", {"=", "+", "Keypad +"},
        REPEATS | STARTS_GROUP | ALSO_IN_SOURCE, RUN_WITH(action_zoom_timeline, 1)},
    [ACTION_ZOOM_OUT] = {"View", "Zoom timeline out", {"-", "Keypad -"}, REPEATS | ALSO_IN_SOURCE,
        RUN_WITH(action_zoom_timeline, -1)},
    [ACTION_ZOOM_TO_FIT] = {"View", "Whole film", {"0"}, ALSO_IN_SOURCE, .run = action_zoom_to_fit},
    [ACTION_LARGER_TEXT] = {"View", "Larger text", {"Ctrl+=", "Ctrl++"},
        NEEDS_NO_DOCUMENT | STARTS_GROUP, RUN_WITH(action_change_ui_scale, 1)},
    [ACTION_SMALLER_TEXT] = {"View", "Smaller text", {"Ctrl+-"}, NEEDS_NO_DOCUMENT,
        RUN_WITH(action_change_ui_scale, -1)},

    [ACTION_TOGGLE_REVIEW] = {"Review", "Review feel", {"V"},
        .run = action_toggle_review, .is_checked = action_is_reviewing},
    [ACTION_NEXT_FINDING] = {"Review", "Next finding", {"N"}, REPEATS,
        RUN_WITH(editor_seek_finding, 1)},
    [ACTION_PREVIOUS_FINDING] = {"Review", "Previous finding", {"Shift+N"}, REPEATS,
        RUN_WITH(editor_seek_finding, -1)},
    [ACTION_FLIP_SIDES] = {"Review", "Show A or B", {"Y"}, STARTS_GROUP, .run = action_flip_sides},
    [ACTION_KEEP_AS_A] = {"Review", "Keep as A", {"Shift+Y"}, .run = editor_keep_as_a},
    [ACTION_TOGGLE_ONION_SKIN] = {"Review", "Onion skin", {"6"}, STARTS_GROUP,
        TOGGLE(DISPLAY_ONION_SKIN)},

    [ACTION_SHOW_SHORTCUTS] = {"Help", "Keys", {"?", "F1"}, NEEDS_NO_DOCUMENT,
        RUN_WITH(action_show_dialog, DIALOG_SHORTCUTS)},
};
// clang-format on

bool action_is_available(ActionId id, const Editor *editor) {
    const unsigned flags = action_table[id].flags;
    if (!editor->document)
        return flags & NEEDS_NO_DOCUMENT;
    if (editor_is_showing_source(editor))
        return flags & (ALSO_IN_SOURCE | CLOSES_SOURCE | ONLY_IN_SOURCE | NEEDS_NO_DOCUMENT);
    return !(flags & ONLY_IN_SOURCE);
}

bool action_is_checked(ActionId id, const Editor *editor) {
    const Action *action = &action_table[id];
    return action->is_checked && action->is_checked(editor, action->argument);
}

void action_run(ActionId id, Editor *editor) {
    if (!action_is_available(id, editor))
        return;
    // A key that is pressed during a drag, as while flying, is not part of the drag's undo step.
    if (editor->document)
        editor->document->gesture = 0;
    const Action *action = &action_table[id];
    if (action->flags & CLOSES_SOURCE)
        editor_close_source(editor);
    if (action->run)
        action->run(editor);
    else
        action->run_with(editor, action->argument);
    if (editor->document)
        editor_update(editor, 0);
}

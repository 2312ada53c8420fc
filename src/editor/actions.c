// The function behind each action, and then the table of actions. A `direction` is 1 for later or
// larger, and -1 for earlier or smaller.
#include "editor/actions.h"

#include <string.h>

#include "editor/edit/edits.h"
#include "editor/picking.h"

static const double MAX_SHUTTLE_RATE = 16, UI_SCALE_STEP = 0.25;
static const double MIN_PICK_DEPTH = 1, MIN_FOCUSED_SIZE = 0.5; // metres

// ---- File and Edit

static void show_dialog(Editor *editor, int dialog) {
    editor->playhead.rate = 0;
    editor->dialog = (Dialog)dialog;
}

static void save(Editor *editor) {
    editor_save(editor, NULL);
}

static void undo(Editor *editor) {
    Document *document = editor->document;
    if (editor_report_result(editor, document_undo(document)))
        editor_notify(editor, NOTICE_INFO, "Undone: %s",
                      document->steps.items[document->current_step + 1].label);
}

static void redo(Editor *editor) {
    Document *document = editor->document;
    if (editor_report_result(editor, document_redo(document)))
        editor_notify(editor, NOTICE_INFO, "Redone: %s",
                      document->steps.items[document->current_step].label);
}

static void run_director(Editor *editor) {
    if (!editor_report_result(editor, edit_run_director(editor->document)))
        return;
    editor->uses_free_camera = false;
    editor_go_to_frame(editor, 0);
    const json_t *description = json_object_get(document_json(editor->document), "description");
    editor_notify(editor, NOTICE_INFO, "%s. Do it again for another edit; Ctrl+Z goes back",
                  json_string_value(description));
}

static void trim_start(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const double clip_seconds = fmin(editor_clip_seconds(editor), clip->length_seconds);
    const bool is_trimmed =
        edit_trim_clip_at(editor->document, clip, CLIP_EDGE_START, clip_seconds);
    if (editor_report_result(editor, is_trimmed))
        // `clip` is of the snapshot before the edit, which is kept until the end of this frame.
        editor_go_to_frame(editor, clip->first_frame);
}

// The clip ends after the frame under the playhead.
static void trim_end(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const double frame_seconds = timeline_frame_seconds(editor_timeline(editor));
    const double clip_seconds =
        fmin(editor_clip_seconds(editor) + frame_seconds, clip->length_seconds);
    editor_report_result(editor,
                         edit_trim_clip_at(editor->document, clip, CLIP_EDGE_END, clip_seconds));
}

static void split_clip(Editor *editor) {
    editor_report_result(editor, edit_split_clip(editor->document, editor_clip(editor),
                                                 editor_clip_seconds(editor)));
}

static void duplicate_clip(Editor *editor) {
    editor_report_result(editor, edit_duplicate_clip(editor->document, editor_clip(editor)));
}

// The playhead goes with the clip.
static void move_clip(Editor *editor, int direction) {
    const Clip *clip = editor_clip(editor);
    const double last_index = (double)editor_timeline(editor)->clips.count - 1;
    const size_t new_index = (size_t)clamp((double)clip->index + direction, 0, last_index);
    const double clip_seconds = editor_clip_seconds(editor);
    if (editor_report_result(editor, edit_move_clip(editor->document, clip, new_index)))
        editor_seek(editor, document_clip(editor->document, new_index)->film_start + clip_seconds);
}

static void delete_selection_or_clip(Editor *editor) {
    const TimelineHandle *handle = editor_selected_handle(editor);
    const char *noun = handle ? timeline_item_setting(handle->id.kind)->item_noun : "Clip";
    const bool is_deleted = handle ? edit_delete_handle(editor->document, handle)
                                   : edit_delete_clip(editor->document, editor_clip(editor));
    if (editor_report_result(editor, is_deleted))
        editor_notify(editor, NOTICE_INFO, "%s deleted", noun);
    editor->selection.has_handle = false;
}

static void deselect(Editor *editor) {
    editor->selection = (Selection){0};
    editor_clear_notice(editor);
}

// ---- Add

static void add_timed_item(Editor *editor, int kind) {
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

static void lock_on(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const int target_body = editor_selected_body(editor);
    const bool was_path = clip->settings.camera.type == CAMERA_PATH;
    if (!editor_report_result(editor, edit_lock_on(editor->document, clip, target_body)))
        return;
    editor->uses_free_camera = false;
    if (was_path)
        editor_notify(editor, NOTICE_INFO,
                      "Lock-on has replaced the path. Ctrl+Z brings its keys back");
    else if (target_body == LEVEL_BODY)
        editor_notify(editor, NOTICE_INFO,
                      "Locked on to the shot's target, or else the recording's. Click an entity "
                      "first to choose another");
}

static void add_camera_key(Editor *editor) {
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

static void add_interest_point(Editor *editor) {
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

// ---- Play

static void play_or_pause(Editor *editor) {
    playhead_play(&editor->playhead, editor_timeline(editor), editor->playhead.rate == 0 ? 1 : 0);
}

static void pause_playback(Editor *editor) {
    playhead_play(&editor->playhead, editor_timeline(editor), 0);
}

// Plays in a direction, or twice as fast if it already does.
static void shuttle(Editor *editor, int direction) {
    const double old_speed = editor->playhead.rate * direction;
    const double new_speed = old_speed > 0 ? fmin(2 * old_speed, MAX_SHUTTLE_RATE) : 1;
    playhead_play(&editor->playhead, editor_timeline(editor), direction * new_speed);
}

static void step_frames(Editor *editor, int frame_count) {
    int64_t frame = editor->playhead.frame + frame_count;
    // From between two frames, the first step back is to the earlier of them.
    if (frame_count < 0 && editor->playhead.offset_seconds > 0)
        frame++;
    editor->playhead.rate = 0;
    editor_go_to_frame(editor, frame);
}

static void step_tick(Editor *editor, int direction) {
    playhead_step_tick(&editor->playhead, editor->document, direction);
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
static void jump_to_event(Editor *editor, int direction) {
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

static void go_to_start(Editor *editor) {
    editor_seek(editor, 0);
}

static void go_to_end(Editor *editor) {
    editor_seek(editor, INFINITY);
}

enum { LOOP_FILM, LOOP_CLIP };

static bool is_looping(const Editor *editor, int loop_range) {
    return editor->playhead.is_looping && editor->loops_clip == (loop_range == LOOP_CLIP);
}

static void toggle_loop(Editor *editor, int loop_range) {
    editor->playhead.is_looping = !is_looping(editor, loop_range);
    editor->loops_clip = loop_range == LOOP_CLIP;
}

// ---- View and Review

static bool is_using_free_camera(const Editor *editor, int unused) {
    (void)unused;
    return editor->uses_free_camera;
}

static void toggle_free_camera(Editor *editor) {
    if (editor->uses_free_camera)
        editor->uses_free_camera = false;
    else
        editor_use_free_camera(editor);
}

// With nothing selected, the camera goes to the subject.
static void focus_on_selection(Editor *editor) {
    editor_use_free_camera(editor);
    int body = editor_selected_body(editor);
    if (body == LEVEL_BODY)
        body = editor->followed_subject.body;
    if (body <= LEVEL_BODY)
        return;
    const Scene *scene = editor_clip(editor)->replay->scene;
    const Vec3 centre = scene_body_centre(scene, body, sample_time_at(editor_world_time(editor)));
    free_camera_focus_on(&editor->free_camera, centre,
                         fmax(scene_body_size(scene, body), MIN_FOCUSED_SIZE));
}

static bool is_display_option_on(const Editor *editor, int option) {
    return editor->display_options[option];
}

static void toggle_display_option(Editor *editor, int option) {
    editor->display_options[option] = !editor->display_options[option];
}

static void zoom_timeline(Editor *editor, int direction) {
    editor->pending_zoom_steps += direction;
}

static void zoom_to_fit(Editor *editor) {
    editor->pending_zoom_steps = -INFINITY;
}

static void change_ui_scale(Editor *editor, int direction) {
    editor->ui_scale =
        clamp(editor->ui_scale + UI_SCALE_STEP * direction, MIN_UI_SCALE, MAX_UI_SCALE);
}

static bool is_reviewing(const Editor *editor, int unused) {
    (void)unused;
    return ab_comparison_is_active(&editor->comparison);
}

static void toggle_review(Editor *editor) {
    if (ab_comparison_is_active(&editor->comparison))
        editor_stop_review(editor);
    else
        editor_start_review(editor);
}

static void flip_sides(Editor *editor) {
    editor_show_side(editor, ab_comparison_is_showing_a(&editor->comparison) ? SIDE_B : SIDE_A);
}

// ---- The table

#define REPEATS ACTION_FLAG_REPEATS
#define NEEDS_NO_DOCUMENT ACTION_FLAG_NEEDS_NO_DOCUMENT
#define STARTS_GROUP ACTION_FLAG_STARTS_GROUP
#define ENDS_TYPING ACTION_FLAG_ENDS_TYPING
#define RUN_WITH(function, value) .run_with = (function), .argument = (value)
#define TOGGLE(option) RUN_WITH(toggle_display_option, option), .is_checked = is_display_option_on

// clang-format off
const Action action_table[ACTION_COUNT] = {
    [ACTION_OPEN] = {"File", "Open", {"Ctrl+O"}, NEEDS_NO_DOCUMENT | ENDS_TYPING,
        RUN_WITH(show_dialog, DIALOG_OPEN)},
    [ACTION_SAVE] = {"File", "Save", {"Ctrl+S"}, ENDS_TYPING, .run = save},
    [ACTION_SAVE_AS] = {"File", "Save as", {"Ctrl+Shift+S"}, ENDS_TYPING,
        RUN_WITH(show_dialog, DIALOG_SAVE)},
    [ACTION_EXPORT_VIDEO] = {"File", "Export video", {"Ctrl+E"}, STARTS_GROUP | ENDS_TYPING,
        RUN_WITH(show_dialog, DIALOG_EXPORT_VIDEO)},
    [ACTION_EXPORT_STILL] = {"File", "Export still", {"Ctrl+Shift+E"}, ENDS_TYPING,
        RUN_WITH(show_dialog, DIALOG_EXPORT_STILL)},
    [ACTION_QUIT] = {"File", "Quit", {"Ctrl+Q"}, NEEDS_NO_DOCUMENT | STARTS_GROUP | ENDS_TYPING,
        .run = editor_request_quit},

    [ACTION_UNDO] = {"Edit", "Undo", {"Ctrl+Z"}, REPEATS, .run = undo},
    [ACTION_REDO] = {"Edit", "Redo", {"Ctrl+Shift+Z", "Ctrl+Y"}, REPEATS, .run = redo},
    [ACTION_RUN_DIRECTOR] = {"Edit", "Direct it for me", {"Ctrl+Shift+D"}, STARTS_GROUP,
        .run = run_director},
    [ACTION_TRIM_START] = {"Edit", "Start clip here", {"I"}, STARTS_GROUP, .run = trim_start},
    [ACTION_TRIM_END] = {"Edit", "End clip here", {"O"}, .run = trim_end},
    [ACTION_SPLIT_CLIP] = {"Edit", "Split", {"X", "Ctrl+K"}, .run = split_clip},
    [ACTION_DUPLICATE_CLIP] = {"Edit", "Duplicate clip", {"Ctrl+D"}, .run = duplicate_clip},
    [ACTION_MOVE_CLIP_EARLIER] = {"Edit", "Move clip earlier", {"Ctrl+Left"},
        RUN_WITH(move_clip, -1)},
    [ACTION_MOVE_CLIP_LATER] = {"Edit", "Move clip later", {"Ctrl+Right"}, RUN_WITH(move_clip, 1)},
    [ACTION_DELETE] = {"Edit", "Delete selected, or clip", {"Delete", "Backspace"}, STARTS_GROUP,
        .run = delete_selection_or_clip},
    [ACTION_DESELECT] = {"Edit", "Select nothing", {"Escape"}, .run = deselect},

    [ACTION_ADD_BULLET_TIME] = {"Add", "Bullet time", {"B"},
        RUN_WITH(add_timed_item, TIMELINE_ITEM_BULLET_TIME)},
    [ACTION_ADD_RAMP] = {"Add", "Speed ramp", {"R"}, RUN_WITH(add_timed_item, TIMELINE_ITEM_RAMP)},
    [ACTION_ADD_SLOW_MOTION] = {"Add", "Slow motion", {"Shift+R"},
        RUN_WITH(add_timed_item, TIMELINE_ITEM_SLOW_MOTION)},
    [ACTION_ADD_HIT_STOP] = {"Add", "Hit-stop", {"H"},
        RUN_WITH(add_timed_item, TIMELINE_ITEM_HIT_STOP)},
    [ACTION_ADD_SHAKE] = {"Add", "Shake", {"Shift+H"},
        RUN_WITH(add_timed_item, TIMELINE_ITEM_TRAUMA)},
    [ACTION_LOCK_ON] = {"Add", "Lock on", {"T"}, STARTS_GROUP, .run = lock_on},
    [ACTION_ADD_CAMERA_KEY] = {"Add", "Camera key", {"C"}, .run = add_camera_key},
    [ACTION_ADD_INTEREST_POINT] = {"Add", "Point of interest", {"P"}, .run = add_interest_point},
    [ACTION_ADD_MARKER] = {"Add", "Marker", {"M"}, STARTS_GROUP,
        RUN_WITH(add_timed_item, TIMELINE_ITEM_MARKER)},

    [ACTION_PLAY_OR_PAUSE] = {"Play", "Play or pause", {"Space"}, .run = play_or_pause},
    [ACTION_SHUTTLE_BACKWARDS] = {"Play", "Backwards, faster", {"J"}, RUN_WITH(shuttle, -1)},
    [ACTION_PAUSE] = {"Play", "Pause", {"K"}, .run = pause_playback},
    [ACTION_SHUTTLE_FORWARDS] = {"Play", "Forwards, faster", {"L"}, RUN_WITH(shuttle, 1)},
    [ACTION_PREVIOUS_FRAME] = {"Play", "Previous frame", {"Left"}, REPEATS | STARTS_GROUP,
        RUN_WITH(step_frames, -1)},
    [ACTION_NEXT_FRAME] = {"Play", "Next frame", {"Right"}, REPEATS, RUN_WITH(step_frames, 1)},
    [ACTION_BACK_TEN_FRAMES] = {"Play", "Back 10 frames", {"Shift+Left"}, REPEATS,
        RUN_WITH(step_frames, -10)},
    [ACTION_FORWARD_TEN_FRAMES] = {"Play", "On 10 frames", {"Shift+Right"}, REPEATS,
        RUN_WITH(step_frames, 10)},
    [ACTION_PREVIOUS_TICK] = {"Play", "Previous tick", {","}, REPEATS, RUN_WITH(step_tick, -1)},
    [ACTION_NEXT_TICK] = {"Play", "Next tick", {"."}, REPEATS, RUN_WITH(step_tick, 1)},
    [ACTION_PREVIOUS_EVENT] = {"Play", "Previous event", {"Up"}, REPEATS | STARTS_GROUP,
        RUN_WITH(jump_to_event, -1)},
    [ACTION_NEXT_EVENT] = {"Play", "Next event", {"Down"}, REPEATS, RUN_WITH(jump_to_event, 1)},
    [ACTION_GO_TO_START] = {"Play", "Start", {"Home"}, .run = go_to_start},
    [ACTION_GO_TO_END] = {"Play", "End", {"End"}, .run = go_to_end},
    [ACTION_LOOP_FILM] = {"Play", "Loop film", {"Ctrl+L"}, STARTS_GROUP,
        RUN_WITH(toggle_loop, LOOP_FILM), .is_checked = is_looping},
    [ACTION_LOOP_CLIP] = {"Play", "Loop clip", {"Shift+L"},
        RUN_WITH(toggle_loop, LOOP_CLIP), .is_checked = is_looping},

    [ACTION_TOGGLE_FREE_CAMERA] = {"View", "Free camera", {"F"},
        .run = toggle_free_camera, .is_checked = is_using_free_camera},
    [ACTION_FOCUS_ON_SELECTION] = {"View", "Go to selected", {"G"}, .run = focus_on_selection},
    [ACTION_TOGGLE_FOLLOW_SUBJECT] = {"View", "Ride with subject", {"Shift+F"},
        TOGGLE(DISPLAY_FOLLOW_SUBJECT)},
    [ACTION_TOGGLE_THIRDS] = {"View", "Thirds", {"1"}, STARTS_GROUP, TOGGLE(DISPLAY_THIRDS)},
    [ACTION_TOGGLE_SAFE_AREA] = {"View", "Safe area", {"2"}, TOGGLE(DISPLAY_SAFE_AREA)},
    [ACTION_TOGGLE_DEAD_ZONE] = {"View", "Dead zone", {"3"}, TOGGLE(DISPLAY_DEAD_ZONE)},
    [ACTION_TOGGLE_INTEREST_POINTS] = {"View", "Interest", {"4"}, TOGGLE(DISPLAY_INTEREST_POINTS)},
    [ACTION_TOGGLE_INPUTS] = {"View", "Inputs", {"5"}, TOGGLE(DISPLAY_INPUTS)},
    [ACTION_TOGGLE_ACTUAL_PIXELS] = {"View", "Actual pixels", {"Z"}, TOGGLE(DISPLAY_ACTUAL_PIXELS)},
    [ACTION_ZOOM_IN] = {"View", "Zoom timeline in", {"=", "+", "Keypad +"}, REPEATS | STARTS_GROUP,
        RUN_WITH(zoom_timeline, 1)},
    [ACTION_ZOOM_OUT] = {"View", "Zoom timeline out", {"-", "Keypad -"}, REPEATS,
        RUN_WITH(zoom_timeline, -1)},
    [ACTION_ZOOM_TO_FIT] = {"View", "Whole film", {"0"}, .run = zoom_to_fit},
    [ACTION_LARGER_TEXT] = {"View", "Larger text", {"Ctrl+=", "Ctrl++"},
        NEEDS_NO_DOCUMENT | STARTS_GROUP, RUN_WITH(change_ui_scale, 1)},
    [ACTION_SMALLER_TEXT] = {"View", "Smaller text", {"Ctrl+-"}, NEEDS_NO_DOCUMENT,
        RUN_WITH(change_ui_scale, -1)},

    [ACTION_TOGGLE_REVIEW] = {"Review", "Review feel", {"V"},
        .run = toggle_review, .is_checked = is_reviewing},
    [ACTION_NEXT_FINDING] = {"Review", "Next finding", {"N"}, REPEATS,
        RUN_WITH(editor_seek_finding, 1)},
    [ACTION_PREVIOUS_FINDING] = {"Review", "Previous finding", {"Shift+N"}, REPEATS,
        RUN_WITH(editor_seek_finding, -1)},
    [ACTION_FLIP_SIDES] = {"Review", "Show A or B", {"Y"}, STARTS_GROUP, .run = flip_sides},
    [ACTION_KEEP_AS_A] = {"Review", "Keep as A", {"Shift+Y"}, .run = editor_keep_as_a},
    [ACTION_TOGGLE_ONION_SKIN] = {"Review", "Onion skin", {"6"}, STARTS_GROUP,
        TOGGLE(DISPLAY_ONION_SKIN)},

    [ACTION_SHOW_SHORTCUTS] = {"Help", "Keys", {"?", "F1"}, NEEDS_NO_DOCUMENT,
        RUN_WITH(show_dialog, DIALOG_SHORTCUTS)},
};
// clang-format on

bool action_find_by_shortcut(const char *shortcut, ActionId *id) {
    for (ActionId candidate = 0; candidate < ACTION_COUNT; candidate++) {
        const char *const *shortcuts = action_table[candidate].shortcuts;
        for (size_t i = 0; i < MAX_ACTION_SHORTCUTS && shortcuts[i]; i++) {
            if (strcmp(shortcuts[i], shortcut) == 0) {
                *id = candidate;
                return true;
            }
        }
    }
    return false;
}

bool action_is_available(ActionId id, const Editor *editor) {
    return editor->document || action_table[id].flags & ACTION_FLAG_NEEDS_NO_DOCUMENT;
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
    if (action->run)
        action->run(editor);
    else
        action->run_with(editor, action->argument);
    if (editor->document)
        editor_update(editor, 0);
}

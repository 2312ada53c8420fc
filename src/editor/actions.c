#include "editor/actions.h"

#include <assert.h>
#include <string.h>

#include "base/word_list.h"
#include "editor/edit/edits.h"
#include "editor/picking.h"

static void show_dialog(Editor *editor, int dialog) {
    editor->playhead.rate = 0;
    editor->dialog = (Dialog)dialog;
}

static void save(Editor *editor, int unused) {
    (void)unused;
    editor_save(editor, NULL);
}

static void quit(Editor *editor, int unused) {
    (void)unused;
    editor_intend(editor, true, NULL, false);
}

static void undo(Editor *editor, int redoes) {
    Document *document = editor->document;
    if (editor_did(editor, redoes ? document_redo(document) : document_undo(document)))
        editor_tell(editor, NOTICE_INFO, "%s: %s", redoes ? "Redone" : "Undone",
                    document->steps.items[document->current + !redoes].label);
}

static void add_beat(Editor *editor, int kind) {
    const Clip *clip = editor_clip(editor);
    size_t item;
    if (!editor_did(editor, edit_add_beat(editor->document, clip, (HandleKind)kind,
                                          editor_seconds(editor), &item)))
        return;
    editor_select_handle(editor, (HandleKind)kind, clip->index, item);
    // Easing into it has put that moment later in the film.
    const TimelineHandle *handle = editor_handle(editor);
    if (handle && editor->playhead.rate == 0 && editor->playhead.phase == 0)
        playhead_seek(&editor->playhead, editor_timeline(editor),
                      frame_showing(editor_timeline(editor), handle->time));
}

static void direct_film(Editor *editor, int unused) {
    (void)unused;
    if (!editor_did(editor, edit_direct(editor->document)))
        return;
    editor->is_free = false;
    playhead_seek(&editor->playhead, editor_timeline(editor), 0);
    editor_tell(editor, NOTICE_INFO, "%s. Do it again for another edit; Ctrl+Z goes back",
                json_string_value(json_object_get(document_json(editor->document), "description")));
}

static void lock_on(Editor *editor, int unused) {
    (void)unused;
    int target = editor_entity(editor);
    bool had_keys = editor_clip(editor)->settings.camera.type == CAMERA_PATH;
    if (!editor_did(editor, edit_lock_on(editor->document, editor_clip(editor), target)))
        return;
    editor->is_free = false;
    if (had_keys)
        editor_tell(editor, NOTICE_INFO,
                    "Lock-on has replaced the path. Ctrl+Z brings its keys back");
    else if (target == LEVEL_BODY)
        editor_tell(editor, NOTICE_INFO,
                    "Locked on to the shot's target, or else the recording's. Click an entity "
                    "first to choose another");
}

static void add_key(Editor *editor, int unused) {
    (void)unused;
    const Clip *clip = editor_clip(editor);
    size_t item;
    if (!editor_did(editor, edit_add_key(editor->document, clip, editor_seconds(editor),
                                         editor_view(editor), &item)))
        return;
    editor_select_handle(editor, HANDLE_KEY, clip->index, item);
    if (setting_list_count(editor_clip(editor)->settings.camera.path_keys) == 1)
        editor_tell(
            editor, NOTICE_INFO,
            "The clip's camera is now a path. Go to another time, frame it, and add the next key");
}

static void add_point(Editor *editor, int unused) {
    (void)unused;
    const Clip *clip = editor_clip(editor);
    Lens lens = lens_from_view(editor_view(editor), (Optics){0},
                               editor_timeline(editor)->output.picture_size);
    double depth = editor->is_free ? editor->flight.reach
                                   : fmax(lens_project(&lens, editor_framing(editor).focus).z, 1);
    Vec3 place = pick_place(clip->replay, &lens,
                            sample_time_at(clip_world_time(clip, editor_seconds(editor))),
                            editor->aim, depth);
    if (!editor_did(editor, edit_add_point(editor->document, clip, editor_entity(editor), place)))
        return;
    editor->guides[GUIDE_POINTS] = true;
    if (camera_type(document_setup(editor->document, clip)->camera) != CAMERA_FOLLOW)
        editor_tell(editor, NOTICE_INFO,
                    "Only a camera of the type follow heeds points of interest");
}

static void split(Editor *editor, int unused) {
    (void)unused;
    editor_did(editor, edit_split(editor->document, editor_clip(editor), editor_seconds(editor)));
}

// The frame under the playhead stays in the film.
static void trim(Editor *editor, int is_end) {
    const Clip *clip = editor_clip(editor);
    double seconds =
        editor_seconds(editor) + is_end * timeline_frame_seconds(editor_timeline(editor));
    if (editor_did(editor, edit_trim_at(editor->document, clip, is_end,
                                        fmin(seconds, clip->length_seconds))) &&
        !is_end)
        playhead_seek(&editor->playhead, editor_timeline(editor), clip->first_frame);
}

static void move_clip(Editor *editor, int way) {
    const Clip *clip = editor_clip(editor);
    size_t place = (size_t)clamp((double)clip->index + way, 0,
                                 (double)editor_timeline(editor)->clips.count - 1);
    double seconds = editor_seconds(editor);
    if (editor_did(editor, edit_move_clip(editor->document, clip, place)))
        editor_seek(editor, editor_timeline(editor)->clips.items[place].film_start + seconds);
}

static void duplicate(Editor *editor, int unused) {
    (void)unused;
    editor_did(editor, edit_duplicate_clip(editor->document, editor_clip(editor)));
}

static void delete_selected(Editor *editor, int unused) {
    (void)unused;
    const TimelineHandle *handle = editor_handle(editor);
    const char *noun = handle ? handle_lists[handle->kind].noun : "Clip";
    if (editor_did(editor, handle ? edit_delete_handle(editor->document, handle)
                                  : edit_delete_clip(editor->document, editor_clip(editor))))
        editor_tell(editor, NOTICE_INFO, "%s deleted", noun);
    editor->selection.has_handle = false;
}

static void deselect(Editor *editor, int unused) {
    (void)unused;
    editor->selection = (Selection){0};
    *editor->notice = '\0';
}

static void play(Editor *editor, int unused) {
    (void)unused;
    playhead_play(&editor->playhead, editor_timeline(editor), editor->playhead.rate == 0);
}

static void shuttle(Editor *editor, int way) {
    double rate = editor->playhead.rate * way;
    playhead_play(&editor->playhead, editor_timeline(editor),
                  way * (rate > 0 ? fmin(2 * rate, 16) : 1));
}

static void step(Editor *editor, int frames) {
    Playhead *playhead = &editor->playhead;
    playhead->rate = 0;
    playhead_seek(playhead, editor_timeline(editor),
                  playhead->frame + frames + (frames < 0 && playhead->phase > 0));
}

static void step_tick(Editor *editor, int way) {
    playhead_step_tick(&editor->playhead, editor->document, way);
}

static void go_to_end(Editor *editor, int is_end) {
    editor_seek(editor, is_end ? INFINITY : 0);
}

static void jump(Editor *editor, int way) {
    const Timeline *timeline = editor_timeline(editor);
    ARRAY(double) times = {0};
    EACH (happening, editor->happenings)
        PUSH(times, happening->time);
    EACH (handle, editor->handles)
        PUSH(times, handle->time);
    EACH (clip, timeline->clips)
        PUSH(times, clip->film_start);
    editor->playhead.rate = 0;
    if (playhead_jump(&editor->playhead, timeline, times.items, times.count, way))
        *editor->notice = '\0';
    EACH (happening, editor->happenings) {
        if (frame_showing(timeline, happening->time) == editor->playhead.frame)
            editor_tell(editor, NOTICE_INFO, "Event: %s%s%s", happening->event->name,
                        happening->event->entity ? "@" : "",
                        happening->event->entity ? happening->event->entity : "");
    }
    free(times.items);
}

static bool is_looping(const Editor *editor, int clip) {
    return editor->playhead.loops && editor->loops_clip == clip;
}

static void loop(Editor *editor, int clip) {
    editor->playhead.loops = !is_looping(editor, clip);
    editor->loops_clip = clip;
}

static void toggle_free(Editor *editor, int unused) {
    (void)unused;
    if (editor->is_free)
        editor->is_free = false;
    else
        editor_free_camera(editor);
}

static void frame_selection(Editor *editor, int unused) {
    (void)unused;
    editor_free_camera(editor);
    int body = editor_entity(editor) ? editor_entity(editor) : editor->ridden.body;
    if (body > 0)
        flight_frame(&editor->flight, editor_centre_of(editor, body),
                     fmax(scene_body_size(editor_clip(editor)->replay->scene, body), 0.5));
}

static bool is_reviewing(const Editor *editor, int unused) {
    (void)unused;
    return editor->trial.a;
}

static void toggle_review(Editor *editor, int unused) {
    editor_review(editor, !is_reviewing(editor, unused));
}

static void flip_sides(Editor *editor, int unused) {
    (void)unused;
    editor_show_a(editor, !editor->trial.shows_a);
}

static void keep_as_a(Editor *editor, int unused) {
    (void)unused;
    editor_keep_as_a(editor);
}

#define FLAG(member) (int)offsetof(Editor, member)

static bool flag_is_on(const Editor *editor, int offset) {
    return *((const bool *)editor + offset);
}

static void toggle_flag(Editor *editor, int offset) {
    *((bool *)editor + offset) ^= true;
}

static void zoom(Editor *editor, int way) {
    editor->zoom = way ? editor->zoom + way : -INFINITY;
}

static void scale(Editor *editor, int way) {
    editor->scale = clamp(editor->scale + 0.25 * way, LEAST_UI_SCALE, MOST_UI_SCALE);
}

#define REPEATS .flags = ACTION_REPEATS
#define RULE .flags = ACTION_AFTER_RULE
#define TOGGLE(member) toggle_flag, FLAG(member), .is_on = flag_is_on

const Action actions[] = {
    {"File", "Open", "Ctrl+O", show_dialog, DIALOG_OPEN, ACTION_ALWAYS | ACTION_ENDS_TYPING},
    {"File", "Save", "Ctrl+S", save, .flags = ACTION_ENDS_TYPING},
    {"File", "Save as", "Ctrl+Shift+S", show_dialog, DIALOG_SAVE, ACTION_ENDS_TYPING},
    {"File", "Export video", "Ctrl+E", show_dialog, DIALOG_EXPORT,
     ACTION_AFTER_RULE | ACTION_ENDS_TYPING},
    {"File", "Export still", "Ctrl+Shift+E", show_dialog, DIALOG_STILL, ACTION_ENDS_TYPING},
    {"File", "Quit", "Ctrl+Q", quit,
     .flags = ACTION_ALWAYS | ACTION_AFTER_RULE | ACTION_ENDS_TYPING},

    {"Edit", "Undo", "Ctrl+Z", undo, false, REPEATS},
    {"Edit", "Redo", "Ctrl+Shift+Z|Ctrl+Y", undo, true, REPEATS},
    {"Edit", "Direct it for me", "Ctrl+Shift+D", direct_film, RULE},
    {"Edit", "Start clip here", "I", trim, false, RULE},
    {"Edit", "End clip here", "O", trim, true},
    {"Edit", "Split", "X|Ctrl+K", split},
    {"Edit", "Duplicate clip", "Ctrl+D", duplicate},
    {"Edit", "Move clip earlier", "Ctrl+Left", move_clip, -1},
    {"Edit", "Move clip later", "Ctrl+Right", move_clip, 1},
    {"Edit", "Delete selected, or clip", "Delete|Backspace", delete_selected, RULE},
    {"Edit", "Select nothing", "Escape", deselect},

    {"Add", "Bullet time", "B", add_beat, HANDLE_BULLET_TIME},
    {"Add", "Speed ramp", "R", add_beat, HANDLE_RAMP},
    {"Add", "Slow motion", "Shift+R", add_beat, HANDLE_SLOW_MOTION},
    {"Add", "Hit-stop", "H", add_beat, HANDLE_HIT_STOP},
    {"Add", "Shake", "Shift+H", add_beat, HANDLE_TRAUMA},
    {"Add", "Lock on", "T", lock_on, RULE},
    {"Add", "Camera key", "C", add_key},
    {"Add", "Point of interest", "P", add_point},
    {"Add", "Marker", "M", add_beat, HANDLE_MARKER, RULE},

    {"Play", "Play or pause", "Space", play},
    {"Play", "Backwards, faster", "J", shuttle, -1},
    {"Play", "Pause", "K", shuttle, 0},
    {"Play", "Forwards, faster", "L", shuttle, 1},
    {"Play", "Previous frame", "Left", step, -1, ACTION_REPEATS | ACTION_AFTER_RULE},
    {"Play", "Next frame", "Right", step, 1, REPEATS},
    {"Play", "Back 10 frames", "Shift+Left", step, -10, REPEATS},
    {"Play", "On 10 frames", "Shift+Right", step, 10, REPEATS},
    {"Play", "Previous tick", ",", step_tick, -1, REPEATS},
    {"Play", "Next tick", ".", step_tick, 1, REPEATS},
    {"Play", "Previous event", "Up", jump, -1, ACTION_REPEATS | ACTION_AFTER_RULE},
    {"Play", "Next event", "Down", jump, 1, REPEATS},
    {"Play", "Start", "Home", go_to_end, false},
    {"Play", "End", "End", go_to_end, true},
    {"Play", "Loop film", "Ctrl+L", loop, false, ACTION_AFTER_RULE, is_looping},
    {"Play", "Loop clip", "Shift+L", loop, true, .is_on = is_looping},

    {"View", "Free camera", "F", toggle_free, FLAG(is_free), .is_on = flag_is_on},
    {"View", "Go to selected", "G", frame_selection},
    {"View", "Ride with subject", "Shift+F", TOGGLE(rides)},
    {"View", "Thirds", "1", TOGGLE(guides[GUIDE_THIRDS]), RULE},
    {"View", "Safe area", "2", TOGGLE(guides[GUIDE_SAFE_AREA])},
    {"View", "Dead zone", "3", TOGGLE(guides[GUIDE_DEAD_ZONE])},
    {"View", "Interest", "4", TOGGLE(guides[GUIDE_POINTS])},
    {"View", "Inputs", "5", TOGGLE(guides[GUIDE_INPUTS])},
    {"View", "Actual pixels", "Z", TOGGLE(shows_pixels)},
    {"View", "Zoom timeline in", "=|+|Keypad +", zoom, 1, ACTION_REPEATS | ACTION_AFTER_RULE},
    {"View", "Zoom timeline out", "-|Keypad -", zoom, -1, REPEATS},
    {"View", "Whole film", "0", zoom, 0},
    {"View", "Larger text", "Ctrl+=|Ctrl++", scale, 1, ACTION_ALWAYS | ACTION_AFTER_RULE},
    {"View", "Smaller text", "Ctrl+-", scale, -1, ACTION_ALWAYS},

    {"Review", "Review feel", "V", toggle_review, .is_on = is_reviewing},
    {"Review", "Next finding", "N", editor_seek_finding, 1, REPEATS},
    {"Review", "Previous finding", "Shift+N", editor_seek_finding, -1, REPEATS},
    {"Review", "Show A or B", "Y", flip_sides, RULE},
    {"Review", "Keep as A", "Shift+Y", keep_as_a},
    {"Review", "Onion skin", "6", TOGGLE(has_onion_skin), RULE},

    {"Help", "Keys", "?|F1", show_dialog, DIALOG_KEYS, ACTION_ALWAYS},
    {0},
};

const Action *action_named(const char *label) {
    const Action *action = actions;
    while (action->menu && strcmp(action->label, label) != 0)
        action++;
    assert(action->menu);
    return action;
}

const Action *action_for_key(const char *key, unsigned modifiers) {
    char name[64];
    snprintf(name, sizeof name, "%s%s%s", modifiers & WITH_CONTROL ? "Ctrl+" : "",
             modifiers & WITH_SHIFT ? "Shift+" : "", key);
    for (const Action *action = actions; action->menu; action++) {
        if (rt_word_list_find(action->keys, name) >= 0)
            return action;
    }
    return NULL;
}

// A key may be pressed while the mouse is held, as in flight, and is no part of that gesture.
void action_run(const Action *action, Editor *editor) {
    if (editor->document)
        editor->document->gesture = 0;
    if (editor->document || action->flags & ACTION_ALWAYS)
        action->run(editor, action->value);
    if (editor->document)
        editor_update(editor, 0);
}

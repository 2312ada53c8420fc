// Tests of the editor in a real window, worked by keys and mouse. Positions on the screen are those
// of its default layout.
#include <signal.h>

#include "desktop.h"
#include "headless_editor.h"
#include "io/allowed_paths.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/path.h"
#include "sounds.h"

enum { RULER_Y = 505, CLIPS_Y = 560, CAMERA_KEYS_Y = 636, LANE_LEFT = 74, LANE_WIDTH = 1198 };
enum { PICTURE_X = 544, PICTURE_Y = 253 }; // the middle of the viewport

// Waits until the condition holds. The limit of a minute only serves to end a test that has failed.
#define AWAIT(condition)                                                                           \
    for (int tries = 0; !(condition); tries++) {                                                   \
        if (tries == 2400)                                                                         \
            check_failed(#condition, __LINE__);                                                    \
        sleep_seconds(0.05);                                                                       \
    }

static Desktop desktop;

// The timeline shows the whole film, and 4% more.
static int timeline_x(double film_time, double film_seconds) {
    return (int)round(LANE_LEFT + LANE_WIDTH * film_time / (1.04 * film_seconds));
}

static bool has_title(const char *pattern) {
    return xdotool("search --name '^%s - Retake$'", pattern);
}

static void type_keys(const char *names) {
    CHECK(xdotool("key --delay 25 %s", names));
}

static void type_text(const char *text) {
    CHECK(xdotool("type --delay 25 '%s'", text));
}

static void click(int x, int y) {
    CHECK(xdotool("mousemove %d %d click 1", x, y));
}

static void drag(int x, int y, int to_x, int to_y) {
    CHECK(xdotool("mousemove %d %d mousedown 1 sleep 0.1 mousemove %d %d sleep 0.1 mousemove %d %d "
                  "sleep 0.1 mouseup 1",
                  x, y, (x + to_x) / 2, (y + to_y) / 2, to_x, to_y));
}

static void open_window(const char *path) {
    desktop_stop(&desktop); // a failed test may have left one running
    CHECK(desktop_start(&desktop) && desktop_open_editor(&desktop, RETAKE_PROGRAM, path));
}

// The boss is in the middle of the picture. `settings` is more JSON, after a comma.
static void write_shot(const char *settings) {
    write_duel_log();
    write_text("s.json",
               "{'replay':'a.jsonl','output':{'size':'320x180'},"
               "'camera':{'type':'fixed','pos':[12,3,10],'look_at':[3,0,10],'fov':90}%s}",
               settings);
}

// Waits until the window shows this frame exactly as it is exported.
static void await_frame(const char *shot, int frame) {
    CHECK(run_retake("export %s --frames %d -o frame.png", shot, frame) == 0);
    Image picture = load_image_file("frame.png");
    AWAIT(desktop_shows_image(&desktop, &picture));
    free(picture.pixels);
}

// With Z, the picture is shown pixel for pixel.
static void open_shot(const char *settings) {
    write_shot(settings);
    open_window("s.json");
    type_keys("z");
    await_frame("s.json", 0);
}

static void save_and_reopen(Editor *saved) {
    AWAIT(has_title("s.json\\*"));
    CHECK(xdotool("keydown ctrl keydown s keyup ctrl sleep 0.1 keyup s")); // a lone S would fly
    AWAIT(has_title("s.json"));
    open_editor(saved, "s.json");
}

static void quit_editor(void) {
    type_keys("ctrl+q");
    CHECK(program_wait(desktop.editor_process) == 0);
    desktop.editor_process = 0;
    desktop_stop(&desktop);
}

TEST(scrub_bullet_time_lock_on_undo_redo_and_save) {
    open_shot("");
    drag(timeline_x(1, 10), RULER_Y, timeline_x(3, 10), RULER_Y);
    await_frame("s.json", 90);
    click(PICTURE_X, PICTURE_Y);
    type_keys("b t m Escape ctrl+z ctrl+z ctrl+z");
    await_frame("s.json", 95); // the playhead had moved on by half of the easing
    CHECK(has_title("s.json"));
    type_keys("ctrl+y ctrl+shift+z");
    Editor saved;
    save_and_reopen(&saved);
    CHECK_SHOT(&saved, "bullet_time", "[{'at':3,'hold':3,'orbit':360}]");
    CHECK_SHOT(&saved, "camera", "{'type':'lock_on','target':'boss'}");
    CHECK_SHOT(&saved, "markers", "null");
    editor_free(&saved);
    type_keys("Escape shift+Right shift+Right");
    await_frame("s.json", 115);
    quit_editor();
}

TEST(a_hundred_frames_on_and_back_is_the_exported_picture) {
    CHECK(run_shell("cp \"$SOURCE/replays/rally.take\" .") == 0);
    write_text("s.json", "{'replay':'rally.take','from':8,'output':{'size':'320x180'}}");
    open_window("s.json");
    type_keys("z shift+Right");
    await_frame("s.json", 10);
    type_keys("--repeat 100 Right");
    await_frame("s.json", 110);
    type_keys("--repeat 100 Left");
    await_frame("s.json", 10);
    quit_editor();
}

// Returns whether the shot has opened.
static bool click_allow_button(void) {
    click(688, 269);
    return has_title("s.json");
}

TEST(a_shot_that_names_an_outside_file_opens_once_a_click_has_allowed_it) {
    write_duel_log();
    allowed_paths_clear_for_shot(); // of an earlier test's editor, in this process
    CHECK(run_shell("mkdir -p sent && rm -f \"$XDG_CONFIG_HOME/retake/allowed.txt\"") == 0);
    write_text("sent/s.json", "{'replay':'../a.jsonl','output':{'size':'320x180'}}");
    desktop_stop(&desktop);
    CHECK(desktop_start(&desktop));
    desktop.asks_before_opening = true;
    CHECK(desktop_open_editor(&desktop, RETAKE_PROGRAM, "sent/s.json"));
    type_keys("Return");
    sleep_seconds(0.5);
    check_refused("info sent/s.json", 1, "retake allow ");
    AWAIT(click_allow_button());
    type_keys("z Home");
    await_frame("sent/s.json", 0);
    quit_editor();
}

TEST(clips_are_dragged_into_order_and_trimmed_by_their_ends) {
    open_shot(",'clips':[{'from':0,'to':4},{'from':4,'to':10}]");
    drag(timeline_x(7, 10), CLIPS_Y, timeline_x(1, 10), CLIPS_Y);
    drag(timeline_x(10, 10) - 2, CLIPS_Y, timeline_x(8, 10) - 2, CLIPS_Y);
    Editor saved;
    save_and_reopen(&saved);
    const Clip *clips = editor_timeline(&saved)->clips.items;
    CHECK(clips[0].time_map.from == 4 && clips[0].time_map.to == 10 && clips[1].time_map.from == 0);
    CHECK_NEAR(clips[1].time_map.to, 2, 0.02);
    editor_free(&saved);
    quit_editor();
}

// The y of the middle of the green handle that is above the picture's middle, or 0.
static int find_green_handle(void) {
    for (int y = PICTURE_Y - 90; y < PICTURE_Y; y++) {
        const uint8_t *pixel = desktop_pixel(&desktop, PICTURE_X, y);
        if (pixel[DESKTOP_RED] == 0x6f && pixel[DESKTOP_GREEN] == 0xd6 &&
            pixel[DESKTOP_BLUE] == 0x8a)
            return y + 4;
    }
    return 0;
}

// The dialog takes a few frames to give its field the focus.
static void choose_file(const char *shortcut, const char *name) {
    enum { PANEL_RED = 0x1c };
    type_keys(shortcut);
    AWAIT(desktop_pixel(&desktop, 5, 400)[DESKTOP_RED] < PANEL_RED);
    sleep_seconds(0.3);
    type_text(name);
    type_keys("Return");
    AWAIT(desktop_pixel(&desktop, 5, 400)[DESKTOP_RED] == PANEL_RED);
}

TEST(a_montage_is_cut_to_music_with_the_mouse_and_keys) {
    double beats[MAX_PIECE_BEATS];
    write_music(
        "m.wav",
        (MusicPiece){.style = STYLE_DANCE, .seconds = 10, .first_beat_seconds = 0.3, .bpm = 120},
        beats);
    write_text("b.jsonl",
               "{'retake_log':1}\n{'entity':'car','shape':'box'}\n{'t':50,'entity':'car'}\n"
               "{'t':53,'event':'jump'}\n{'t':55,'event':'land'}\n"
               "{'t':60,'entity':'car','pos':[0,0,90]}\n");
    open_shot(",'to':4");
    choose_file("ctrl+i", "b.jsonl");
    type_keys("Down i Down Left o Return");
    choose_file("ctrl+m", "m.wav");
    drag(timeline_x(4, 6) - 3, CLIPS_Y, timeline_x(3.3, 6) + 2, CLIPS_Y);
    type_keys("ctrl+t Home shift+t");
    sleep_seconds(0.5);
    type_text("The duel");
    type_keys("Return Home c z");
    CHECK(xdotool("mousemove %d %d click --repeat 4 5", PICTURE_X + 99, PICTURE_Y));
    AWAIT(find_green_handle());
    const int handle_y = find_green_handle();
    drag(PICTURE_X, handle_y, PICTURE_X, handle_y - 30);
    drag(timeline_x(0, 5.3), CAMERA_KEYS_Y, timeline_x(1.3, 5.3) - 5, CAMERA_KEYS_Y);
    Editor saved;
    save_and_reopen(&saved);

    const Timeline *timeline = editor_timeline(&saved);
    const Clip *clips = timeline->clips.items;
    CHECK(timeline->clips.count == 2 && clips[1].time_map.from == 53 && clips[1].time_map.to == 55);
    CHECK_CONTAINS(clips[1].replay->paths.items[0], "b.jsonl");
    CHECK_CONTAINS(timeline_sound(timeline)->music_path, "m.wav");
    CHECK_NEAR(clips[1].film_start, 3.3, 0.008); // the mouse was 0.025 s off
    CHECK(clips[1].transition.type == TRANSITION_DISSOLVE);
    CHECK_SHOT(&saved, "overlays.titles", "[{'text':'The duel','from':0,'to':3}]");
    const PathSpline *path = camera_path_spline(document_camera(saved.document, &clips[0]));
    CHECK(path && path->count == 1);
    CHECK_NEAR(path->waypoints[0].clip_seconds, 1.3, 0.008);
    const Vec3 position = path->waypoints[0].position;
    CHECK(position.x == 12 && position.z == 10 && position.y > 4 && position.y < 8);
    editor_free(&saved);
    quit_editor();
}

// With the title selected, its text is the inspector's first field, and its size is the eleventh.
TEST(typing_keeps_the_same_text_and_refuses_letters_in_a_number) {
    enum { FIELD_X = 1150, TEXT_Y = 71, SIZE_Y = 351, TITLES_Y = 524 };
    open_shot(",'overlays':{'titles':[{'text':'Go','size':0.1}]}");
    click(timeline_x(5, 10), TITLES_Y);
    click(FIELD_X, TEXT_Y);
    type_keys("ctrl+a G o Return");
    click(FIELD_X, SIZE_Y);
    type_keys("0 comma 5 Return");
    AWAIT(desktop_pixel(&desktop, 900, 70)[DESKTOP_RED] == 0x7a); // the error's banner
    click(22, 12);
    type_keys("Escape Delete"); // the first closes the menu, and leaves the title selected
    AWAIT(has_title("s.json\\*"));
    type_keys("ctrl+z");
    AWAIT(has_title("s.json"));
    quit_editor();
}

// The search leaves `speed` as the first field.
TEST(saving_while_typing_applies_the_whole_number_to_its_clip) {
    open_shot(",'clips':[{'from':0,'to':6},{'from':6,'to':10}]");
    click(timeline_x(4.5, 10), RULER_Y);
    click(1100, 76);
    type_keys("s p e e d");
    click(1150, 132);
    type_keys("2 period 5 ctrl+s");
    AWAIT(strstr(read_text("s.json"), "speed"));
    Editor saved;
    open_editor(&saved, "s.json");
    CHECK_SHOT(&saved, "clips", "[{'from':0,'to':6,'speed':2.5},{'from':6,'to':10}]");
    editor_free(&saved);
    quit_editor();
}

TEST(unsaved_work_is_recovered_after_a_kill) {
    open_shot("");
    type_keys("Down m");
    AWAIT(run_shell("grep -qs markers $XDG_DATA_HOME/retake/unsaved-*.json") == 0);
    CHECK(kill(desktop.editor_process, SIGKILL) == 0 &&
          program_wait(desktop.editor_process) == -SIGKILL);
    CHECK(desktop_open_editor(&desktop, RETAKE_PROGRAM, "s.json"));
    type_keys("Return");
    Editor saved;
    save_and_reopen(&saved);
    CHECK_SHOT(&saved, "markers", "[{'at':4}]");
    editor_free(&saved);
    quit_editor();
}

TEST(a_slider_changes_b_and_y_flips_between_the_two_pictures) {
    enum { SCALE_X = 1200, SCALE_Y = 133, REVIEW_RULER_Y = 404 };
    write_shot(",'shake':{'trauma':[{'at':2.9,'amount':1}]}");
    CHECK(run_shell("cp s.json before.json") == 0);
    open_window("s.json");
    type_keys("z v");
    await_frame("s.json", 0);
    click(timeline_x(3, 10), REVIEW_RULER_Y);
    await_frame("s.json", 90);
    drag(SCALE_X - 80, SCALE_Y, SCALE_X, SCALE_Y);
    Editor saved;
    save_and_reopen(&saved);
    CHECK(editor_clip(&saved)->settings.shake.scale > 2);
    editor_free(&saved);
    await_frame("s.json", 90);
    type_keys("y");
    await_frame("before.json", 90);
    type_keys("y ctrl+z");
    AWAIT(has_title("s.json\\*"));
    await_frame("before.json", 90); // the whole drag was one step
    desktop_stop(&desktop);
}

typedef enum { TINT_NONE, TINT_RED, TINT_BLUE } Tint;

static Tint tint_at(int x) {
    const int min_difference = 60;
    const uint8_t *pixel = desktop_pixel(&desktop, x, PICTURE_Y);
    if (pixel[DESKTOP_RED] > pixel[DESKTOP_BLUE] + min_difference)
        return TINT_RED;
    return pixel[DESKTOP_BLUE] > pixel[DESKTOP_RED] + min_difference ? TINT_BLUE : TINT_NONE;
}

// The box goes two metres a frame, which is 18 pixels.
TEST(onion_skin_has_the_frame_before_in_red_and_the_next_in_blue) {
    write_text("a.jsonl",
               "{'retake_log':1,'background':'#000000'}\n"
               "{'entity':'box','shape':'box','color':'#ffffff','unlit':true}\n"
               "{'t':0,'entity':'box','pos':[-20,0,0]}\n{'t':1,'entity':'box','pos':[40,0,0]}\n");
    write_text("s.json", "{'replay':'a.jsonl','presets':['plain'],'output':{'size':'320x180'},"
                         "'camera':{'type':'fixed','pos':[0,0,10],'rot':[0,0,0,1],'fov':90}}");
    open_window("s.json");
    type_keys("z shift+Right 6");
    AWAIT(tint_at(PICTURE_X - 18) == TINT_RED && tint_at(PICTURE_X + 18) == TINT_BLUE);
    CHECK(tint_at(PICTURE_X) == TINT_NONE && *desktop_pixel(&desktop, PICTURE_X, PICTURE_Y) > 240);
    CHECK(*desktop_pixel(&desktop, PICTURE_X + 36, PICTURE_Y) == 0);
    type_keys("6");
    await_frame("s.json", 10);
    quit_editor();
}

static bool is_exporting(void) {
    return run_shell("ls -A | grep -q 'mp4.*part'") == 0;
}

TEST(a_4k_export_is_the_same_file_whatever_is_done_to_the_window) {
    write_duel_log();
    write_text("s.json", "{'replay':'a.jsonl','presets':['plain'],'to':0.2,"
                         "'blur':{'quality':'fast'},'output':{'size':'3840x2160'}}");
    CHECK(run_retake("export s.json -o expected.mp4") == 0);
    open_window("s.json");
    type_keys("ctrl+e Return");
    AWAIT(is_exporting());
    type_keys("b");
    CHECK(xdotool("search --name Retake windowsize 900 500 windowunmap --sync"));
    CHECK(!os_is_file("s.mp4"));
    AWAIT(os_is_file("s.mp4"));
    CHECK(run_shell("cmp s.mp4 expected.mp4") == 0);
    desktop_stop(&desktop);
}

// ---- The workers

enum { MAX_WORKERS = 3 };

typedef struct {
    pid_t processes[MAX_WORKERS];
    size_t count;
} Workers;

static Workers list_workers(void) {
    char *path =
        rt_format("/proc/%d/task/%d/children", desktop.editor_process, desktop.editor_process);
    char *text = os_file_read_text(path);
    CHECK(text);
    Workers workers = {0};
    for (char *word = strtok(text, " \n"); word; word = strtok(NULL, " \n")) {
        CHECK(workers.count < MAX_WORKERS);
        workers.processes[workers.count++] = (pid_t)strtol(word, NULL, 10);
    }
    free(text);
    free(path);
    return workers;
}

// A zombie has ended, though its new parent may never wait for it.
static bool have_ended(Workers workers) {
    for (size_t i = 0; i < workers.count; i++) {
        if (run_shell("grep -qs '^State:.[^Z]' /proc/%d/status", workers.processes[i]) == 0)
            return false;
    }
    return true;
}

// Opens an editor that has a temporary folder of its own, in which it shares its imported log.
static void open_window_with_temporary_folder(void) {
    CHECK(run_shell("rm -rf temporary && mkdir temporary") == 0);
    char *folder = os_path_real("temporary");
    os_environment_set("TMPDIR", folder);
    open_window("s.json");
    os_environment_unset("TMPDIR");
    free(folder);
    type_keys("z");
    await_frame("s.json", 0);
}

// Other editors may be using /dev/shm, so this looks only at what this editor has mapped. Memory
// that has lost its name cannot outlive its processes.
static void check_shared_resources_have_no_names(void) {
    const pid_t editor = desktop.editor_process;
    CHECK(run_shell("grep -q retake-shared /proc/%d/maps", editor) == 0);
    AWAIT(run_shell("grep retake-shared /proc/%d/maps | grep -qv deleted", editor) != 0);
    AWAIT(run_shell("ls -A temporary | grep -q retake") != 0);
}

// The editor notices a worker's end at its next request, and repeats no request that has failed.
static bool step_and_check_replaced(Workers killed) {
    type_keys("Right");
    sleep_seconds(0.7); // long enough for an idle window to start refining
    const Workers workers = list_workers();
    for (size_t i = 0; i < workers.count; i++) {
        if (workers.processes[i] == killed.processes[0] ||
            workers.processes[i] == killed.processes[1])
            return false;
    }
    return workers.count == 2;
}

TEST(killed_workers_are_replaced_and_leave_nothing_behind) {
    write_shot("");
    open_window_with_temporary_folder();
    const Workers killed = list_workers();
    CHECK(killed.count == 2);
    for (size_t i = 0; i < killed.count; i++)
        CHECK(kill(killed.processes[i], SIGKILL) == 0);
    AWAIT(step_and_check_replaced(killed));
    type_keys("End");
    await_frame("s.json", 299);
    check_shared_resources_have_no_names();
    const Workers replacements = list_workers();
    quit_editor();
    CHECK(have_ended(replacements) && run_shell("ls -A temporary | grep -q retake") != 0);
}

TEST(two_shapes_are_exported_from_one_shot_which_does_not_change) {
    enum { QUEUE_X = 757, QUEUE_Y = 490, SHAPE_X = 500, SHAPE_Y = 119, PHONE_Y = 188 };
    open_shot(",'to':0.2,'blur':{'quality':'fast'}");
    CHECK(run_shell("rm -f s.mp4") == 0);
    type_keys("ctrl+e");
    sleep_seconds(0.5);
    click(QUEUE_X, QUEUE_Y);
    AWAIT(os_is_file("s.mp4") && list_workers().count == 2);
    click(SHAPE_X, SHAPE_Y);
    sleep_seconds(0.3);
    click(SHAPE_X, PHONE_Y);
    type_keys("Return");
    AWAIT(os_is_file("s-9x16.mp4"));
    CHECK(run_retake("export s.json --size 180x320 --set refit=true -o expected.mp4") == 0);
    CHECK(run_shell("cmp s-9x16.mp4 expected.mp4") == 0 && has_title("s.json"));
    quit_editor();
}

// The export would take minutes.
static void start_long_export(void) {
    write_shot(",'speed':0.002");
    CHECK(run_shell("rm -f s.mp4") == 0);
    open_window_with_temporary_folder();
    type_keys("ctrl+e Return");
    AWAIT(is_exporting());
}

TEST(a_cancelled_export_removes_its_unfinished_file) {
    enum { CANCEL_X = 1236, CANCEL_Y = 706 };
    start_long_export();
    click(CANCEL_X, CANCEL_Y);
    AWAIT(list_workers().count == 2);
    CHECK(!is_exporting() && !os_is_file("s.mp4"));
    quit_editor();
}

TEST(workers_end_and_leave_nothing_behind_when_the_editor_is_killed) {
    start_long_export();
    check_shared_resources_have_no_names();
    const Workers workers = list_workers();
    CHECK(workers.count == 3);
    CHECK(kill(desktop.editor_process, SIGKILL) == 0 &&
          program_wait(desktop.editor_process) == -SIGKILL);
    desktop.editor_process = 0;
    AWAIT(have_ended(workers));
    CHECK(!is_exporting() && !os_is_file("s.mp4"));
    desktop_stop(&desktop);
}

TEST(with_no_display_the_error_suggests_export) {
    write_duel_log();
    check_refused("play a.jsonl", 1, "`retake export");
}

RUN_TESTS(CASE(scrub_bullet_time_lock_on_undo_redo_and_save),
          CASE(a_hundred_frames_on_and_back_is_the_exported_picture),
          CASE(a_shot_that_names_an_outside_file_opens_once_a_click_has_allowed_it),
          CASE(clips_are_dragged_into_order_and_trimmed_by_their_ends),
          CASE(a_montage_is_cut_to_music_with_the_mouse_and_keys),
          CASE(typing_keeps_the_same_text_and_refuses_letters_in_a_number),
          CASE(saving_while_typing_applies_the_whole_number_to_its_clip),
          CASE(unsaved_work_is_recovered_after_a_kill),
          CASE(a_slider_changes_b_and_y_flips_between_the_two_pictures),
          CASE(onion_skin_has_the_frame_before_in_red_and_the_next_in_blue),
          CASE(a_4k_export_is_the_same_file_whatever_is_done_to_the_window),
          CASE(killed_workers_are_replaced_and_leave_nothing_behind),
          CASE(two_shapes_are_exported_from_one_shot_which_does_not_change),
          CASE(a_cancelled_export_removes_its_unfinished_file),
          CASE(workers_end_and_leave_nothing_behind_when_the_editor_is_killed),
          CASE(with_no_display_the_error_suggests_export))

// The editor in a real window, worked by keys and mouse. Places are those of its usual layout.
#include <signal.h>

#include "desktop.h"
#include "headless_editor.h"

// The timeline shows a film with a twenty-fifth to spare.
enum { RULER_Y = 548, CLIPS_Y = 574, LANE_LEFT = 74, LANE_WIDTH = 1198 };
enum { PICTURE_X = 469, PICTURE_Y = 275 }; // its middle

// The limit is only there to end a test that has failed.
#define AWAIT(condition)                                                                           \
    for (int tries = 0; !(condition); tries++, sleep_seconds(0.05))                                \
    (tries < 1200 ? (void)0 : check_failed(#condition, __LINE__))

static Desktop desktop;

static int x_of(double time, double film_length) {
    return (int)round(LANE_LEFT + LANE_WIDTH * time / (1.04 * film_length));
}

static bool is_titled(const char *pattern) {
    return xdotool("search --name '^%s - Retake$'", pattern);
}

static void keys(const char *names) {
    CHECK(xdotool("key --delay 25 %s", names));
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
    desktop_stop(&desktop); // which a failed test has left
    CHECK(desktop_start(&desktop) && desktop_open_editor(&desktop, RETAKE_PROGRAM, path));
}

// The boss is in the middle of the picture.
static void write_shot(const char *keys) {
    write_duel_log();
    write_text("s.json",
               "{'replay':'a.jsonl','output':{'size':'320x180'},"
               "'camera':{'type':'fixed','pos':[12,3,10],'look_at':[3,0,10],'fov':90}%s}",
               keys);
}

static void await_frame(const char *shot, int frame) {
    CHECK(run_retake("export %s --frames %d -o frame.png", shot, frame) == 0);
    Image picture = load_image_file("frame.png");
    AWAIT(desktop_shows_image(&desktop, &picture));
    free(picture.pixels);
}

// With Z, the picture is shown pixel for pixel.
static void open_shot(const char *more) {
    write_shot(more);
    open_window("s.json");
    keys("z");
    await_frame("s.json", 0);
}

static void save_and_read(Editor *saved) {
    AWAIT(is_titled("s.json\\*"));
    CHECK(xdotool("keydown ctrl keydown s keyup ctrl sleep 0.1 keyup s")); // a lone S would fly
    AWAIT(is_titled("s.json"));
    open_editor(saved, "s.json");
}

static void quit(void) {
    keys("ctrl+q");
    CHECK(program_wait(desktop.editor_process) == 0);
    desktop.editor_process = 0;
    desktop_stop(&desktop);
}

TEST(scrub_bullet_time_lock_on_undo_redo_and_save) {
    open_shot("");
    drag(x_of(1, 10), RULER_Y, x_of(3, 10), RULER_Y);
    await_frame("s.json", 90);
    click(PICTURE_X, PICTURE_Y);
    keys("b t m Escape ctrl+z ctrl+z ctrl+z");
    await_frame("s.json", 95); // the playhead had gone with the moment, past half of the easing
    CHECK(is_titled("s.json"));
    keys("ctrl+y ctrl+shift+z");
    Editor saved;
    save_and_read(&saved);
    CHECK_SHOT(&saved, "bullet_time", "[{'at':3,'hold':3,'orbit':360}]");
    CHECK_SHOT(&saved, "camera", "{'type':'lock_on','target':'boss'}");
    CHECK_SHOT(&saved, "markers", "null");
    editor_free(&saved);
    keys("Escape shift+Right shift+Right");
    await_frame("s.json", 115);
    quit();
}

TEST(a_hundred_frames_on_and_back_is_the_exported_picture) {
    CHECK(run_shell("cp \"$SOURCE/replays/rally.take\" .") == 0);
    write_text("s.json", "{'replay':'rally.take','from':8,'output':{'size':'320x180'}}");
    open_window("s.json");
    keys("z shift+Right");
    await_frame("s.json", 10);
    keys("--repeat 100 Right");
    await_frame("s.json", 110);
    keys("--repeat 100 Left");
    await_frame("s.json", 10);
    quit();
}

TEST(a_shot_that_reaches_out_opens_once_a_click_has_allowed_it) {
    write_duel_log();
    CHECK(run_shell("mkdir -p sent") == 0);
    write_text("sent/s.json", "{'replay':'../a.jsonl','output':{'size':'320x180'}}");
    desktop_stop(&desktop);
    CHECK(desktop_start(&desktop));
    desktop.asks_before_opening = true;
    CHECK(desktop_open_editor(&desktop, RETAKE_PROGRAM, "sent/s.json"));
    keys("Return");
    sleep_seconds(0.5);
    check_refused("info sent/s.json", 1, "retake allow ");
    AWAIT((click(688, 451), is_titled("s.json")));
    keys("z Home");
    await_frame("sent/s.json", 0);
    quit();
}

TEST(clips_are_dragged_into_order_and_trimmed_by_their_ends) {
    open_shot(",'clips':[{'from':0,'to':4},{'from':4,'to':10}]");
    drag(x_of(7, 10), CLIPS_Y, x_of(1, 10), CLIPS_Y);
    drag(x_of(10, 10) - 2, CLIPS_Y, x_of(8, 10) - 2, CLIPS_Y);
    Editor saved;
    save_and_read(&saved);
    const Clip *clips = editor_timeline(&saved)->clips.items;
    CHECK(clips[0].time_map.from == 4 && clips[0].time_map.to == 10 && clips[1].time_map.from == 0);
    CHECK_NEAR(clips[1].time_map.to, 2, 0.02);
    editor_free(&saved);
    quit();
}

// The search leaves `speed` as the first field.
TEST(a_typed_number_goes_whole_to_its_own_clip_and_saving_takes_it) {
    open_shot(",'clips':[{'from':0,'to':6},{'from':6,'to':10}]");
    click(x_of(4.5, 10), RULER_Y);
    click(1100, 76);
    keys("s p e e d");
    click(1150, 132);
    keys("2 period 5 ctrl+s");
    AWAIT(strstr(read_text("s.json"), "speed"));
    Editor saved;
    open_editor(&saved, "s.json");
    CHECK_SHOT(&saved, "clips", "[{'from':0,'to':6,'speed':2.5},{'from':6,'to':10}]");
    editor_free(&saved);
    quit();
}

TEST(work_comes_back_after_a_kill) {
    open_shot("");
    keys("Down m");
    AWAIT(run_shell("grep -qs markers $XDG_DATA_HOME/retake/unsaved-*.json") == 0);
    CHECK(kill(desktop.editor_process, SIGKILL) == 0 &&
          program_wait(desktop.editor_process) == -SIGKILL);
    CHECK(desktop_open_editor(&desktop, RETAKE_PROGRAM, "s.json"));
    keys("Return");
    Editor saved;
    save_and_read(&saved);
    CHECK_SHOT(&saved, "markers", "[{'at':4}]");
    editor_free(&saved);
    quit();
}

TEST(a_slider_changes_b_and_y_flips_between_the_two_pictures) {
    enum { SCALE_X = 1200, SCALE_Y = 133, REVIEW_RULER_Y = 404 };
    write_shot(",'shake':{'trauma':[{'at':2.9,'amount':1}]}");
    CHECK(run_shell("cp s.json before.json") == 0);
    open_window("s.json");
    keys("z v");
    await_frame("s.json", 0);
    click(x_of(3, 10), REVIEW_RULER_Y);
    await_frame("s.json", 90);
    drag(SCALE_X - 80, SCALE_Y, SCALE_X, SCALE_Y);
    Editor saved;
    save_and_read(&saved);
    CHECK(editor_clip(&saved)->settings.shake.scale > 2);
    editor_free(&saved);
    await_frame("s.json", 90);
    keys("y");
    await_frame("before.json", 90);
    keys("y ctrl+z");
    AWAIT(is_titled("s.json\\*"));
    await_frame("before.json", 90); // the whole drag was one step
    desktop_stop(&desktop);
}

// 1 for red, 2 for blue, and 0 for grey.
static int tint_at(int x) {
    const uint8_t *pixel = desktop_pixel(&desktop, x, PICTURE_Y);
    return (pixel[2] > pixel[0] + 60) + 2 * (pixel[0] > pixel[2] + 60);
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
    keys("z shift+Right 6");
    AWAIT(tint_at(PICTURE_X - 18) == 1 && tint_at(PICTURE_X + 18) == 2);
    CHECK(tint_at(PICTURE_X) == 0 && *desktop_pixel(&desktop, PICTURE_X, PICTURE_Y) > 240);
    CHECK(*desktop_pixel(&desktop, PICTURE_X + 36, PICTURE_Y) == 0);
    keys("6");
    await_frame("s.json", 10);
    quit();
}

static bool is_exporting(void) {
    return run_shell("ls -A | grep -q 'mp4.*part'") == 0;
}

TEST(a_4k_export_is_the_same_file_whatever_is_done_to_the_window) {
    write_duel_log();
    write_text("s.json", "{'replay':'a.jsonl','presets':['plain'],'to':0.2,"
                         "'blur':{'quality':'fast'},'output':{'size':'3840x2160'}}");
    CHECK(run_retake("export s.json -o true.mp4") == 0);
    open_window("s.json");
    keys("ctrl+e Return");
    AWAIT(is_exporting());
    keys("b");
    CHECK(xdotool("search --name Retake windowsize 900 500 windowunmap --sync"));
    CHECK(!os_is_file("s.mp4"));
    AWAIT(os_is_file("s.mp4"));
    CHECK(run_shell("cmp s.mp4 true.mp4") == 0);
    desktop_stop(&desktop);
}

TEST(with_no_display_it_points_to_export) {
    write_duel_log();
    check_refused("play a.jsonl", 1, "`retake export");
}

RUN_TESTS(CASE(a_shot_that_reaches_out_opens_once_a_click_has_allowed_it),
          CASE(scrub_bullet_time_lock_on_undo_redo_and_save),
          CASE(a_hundred_frames_on_and_back_is_the_exported_picture),
          CASE(clips_are_dragged_into_order_and_trimmed_by_their_ends),
          CASE(a_typed_number_goes_whole_to_its_own_clip_and_saving_takes_it),
          CASE(work_comes_back_after_a_kill),
          CASE(a_slider_changes_b_and_y_flips_between_the_two_pictures),
          CASE(onion_skin_has_the_frame_before_in_red_and_the_next_in_blue),
          CASE(a_4k_export_is_the_same_file_whatever_is_done_to_the_window),
          CASE(with_no_display_it_points_to_export))

// Reviewing in the editor, with no window.
#include "editor/edit/edits.h"
#include "editor/tuning.h"
#include "headless_editor.h"
#include "scripted_game.h"

static void measure(Editor *editor) {
    while (trial_is_busy(&editor->trial) || editor->seeks_finding)
        editor_tend_review(editor, 0);
}

static double now(const Editor *editor) {
    return clip_world_time(editor_clip(editor), editor_seconds(editor));
}

static double figure_of(const Editor *editor, int side, const char *name) {
    return summary_find_figure(&trial_review(&editor->trial, side)->summary, name)->value;
}

static TuningSlider knob_named(const Editor *editor, const char *path, int part) {
    TuningSliders knobs = knobs_of(editor->document->cut, 0);
    TuningSlider found = {.value = NAN};
    EACH (knob, knobs)
        found = strcmp(knob->path, path) == 0 && knob->part == part ? *knob : found;
    free(knobs.items);
    return found;
}

static void turn(Editor *editor, const char *path, int part, double value) {
    TuningSlider knob = knob_named(editor, path, part);
    CHECK(editor_did(editor, knob_turn(editor->document, editor_clip(editor), &knob, value)));
}

static void open_faults(Editor *editor) {
    write_scripted_game(WITH_DEFAULTS | WITH_MOUSE | WITH_BOSS, FAULTS_WALL, 20, step_with_faults);
    open_editor(editor, "a.jsonl");
}

TEST(n_goes_to_the_very_tick_of_each_finding_in_turn) {
    Editor editor;
    open_faults(&editor);
    const double times[] = {2, 4, 6, 7 + 47 / 60.0, 11, 13, 16};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        press_keys(&editor, "N");
        measure(&editor);
        CHECK_NEAR(now(&editor), times[i], i == 4 ? 0.04 : 1e-6);
    }
    CHECK_CONTAINS(editor.notice, "no sample for 200 ms");
    press_keys(&editor, "N");
    CHECK_CONTAINS(editor.notice, "no later finding");
    press_keys(&editor, "Shift+N Shift+N Shift+N");
    CHECK(editor.playhead.frame == 233 && editor.playhead.phase > 0);
    CHECK_CONTAINS(editor.notice, "inside geometry");
    CHECK(!document_is_dirty(editor.document));
    editor_free(&editor);
}

TEST(a_and_b_have_the_figures_that_the_command_gives) {
    Editor editor;
    open_faults(&editor);
    press_keys(&editor, "V Y");
    CHECK_CONTAINS(editor.notice, "A and B are the same");
    turn(&editor, "shake.scale", -1, 3);
    editor_tend_review(&editor, 0); // and this state goes out of date while it is being measured
    turn(&editor, "shake.scale", -1, 2);
    document_sweep(editor.document);
    measure(&editor);
    run_review("--table summary");
    CHECK(figure_of(&editor, SIDE_A, "shake_angle_max") == review_figure("shake_angle_max"));
    CHECK_NEAR(figure_of(&editor, SIDE_B, "shake_angle_max") / review_figure("shake_angle_max"), 2,
               0.05);
    run_review("--table summary --set shake.scale=2");
    CHECK(figure_of(&editor, SIDE_B, "shaken_turn_speed_p95") ==
          review_figure("shaken_turn_speed_p95"));
    editor_free(&editor);
}

TEST(a_is_only_looked_at) {
    Editor editor;
    write_duel_log();
    write_text("s.json",
               "{'replay':'a.jsonl','camera':{'type':'follow','subject':'hero','fov':50}}");
    open_editor(&editor, "s.json");
    press_keys(&editor, "V");
    turn(&editor, "camera.fov", -1, 70);
    PreviewKey b = editor_sighting(&editor);
    press_keys(&editor, "Y");
    CHECK(editor_view(&editor).fov_degrees == 50 &&
          editor_sighting(&editor).revision != b.revision);
    press_keys(&editor, "Ctrl+S");
    CHECK_CONTAINS(read_text("s.json"), "70");
    turn(&editor, "camera.fov", -1, 80);
    CHECK(editor_view(&editor).fov_degrees == 80);
    press_keys(&editor, "Shift+Y Ctrl+Z Y");
    CHECK(editor_view(&editor).fov_degrees == 80);
    press_keys(&editor, "V");
    CHECK(editor_view(&editor).fov_degrees == 70 && !trial_review(&editor.trial, SIDE_B));
    editor_free(&editor);
}

TEST(a_change_of_timing_never_loses_an_a_that_differs) {
    Editor editor;
    open_faults(&editor);
    press_keys(&editor, "V Shift+Right I");
    turn(&editor, "shake.scale", -1, 2);
    press_keys(&editor, "Y");
    CHECK(editor.trial.shows_a); // which has the trim too
    press_keys(&editor, "Shift+Right O Y");
    CHECK(!editor.trial.shows_a);
    CHECK_CONTAINS(editor.notice, "\"to\" has changed");
    measure(&editor);
    CHECK(!trial_review(&editor.trial, SIDE_A));
    press_keys(&editor, "Ctrl+Z Y");
    CHECK(editor.trial.shows_a &&
          editor_cut(&editor)->shoot.timeline.clips.items->settings.shake.scale == 1);
    editor_free(&editor);
}

TEST(a_preset_that_changes_on_disk_changes_a_too) {
    Editor editor;
    write_duel_log();
    write_text("p.json", "{'camera':{'type':'follow','subject':'hero','fov':50}}");
    write_text("s.json", "{'replay':'a.jsonl','presets':['p.json']}");
    open_editor(&editor, "s.json");
    press_keys(&editor, "V");
    turn(&editor, "shake.scale", -1, 2);
    write_text("p.json", "{'camera':{'type':'follow','subject':'hero','fov':35}}");
    CHECK(editor_did(&editor, document_refresh(editor.document)));
    press_keys(&editor, "Y");
    CHECK(editor.trial.shows_a && editor_view(&editor).fov_degrees == 35);
    editor_free(&editor);
}

TEST(a_slider_starts_at_what_holds_and_moves_nothing_else) {
    Editor editor;
    write_text("a.jsonl",
               "{'retake_log':1,'shake':{'frequency':9,'max_angle':[1,2,20]}}\n"
               "{'entity':'hero','shape':'box','size':[2,1,2]}\n"
               "{'t':0,'entity':'hero','pos':[0,0,0]}\n{'t':2,'entity':'hero','pos':[0,0,9]}\n");
    open_editor(&editor, "a.jsonl");
    CHECK(knob_named(&editor, "shake.frequency", -1).value == 9);
    CHECK(knob_named(&editor, "shake.max_angle", 2).high == 20);
    CHECK_NEAR(knob_named(&editor, "camera.distance", -1).value, 1.35 * 3, 1e-9);
    CHECK(isnan(knob_named(&editor, "camera.target_blend", -1).value));
    turn(&editor, "shake.scale", -1, 2);
    turn(&editor, "shake.max_angle", 1, 7);
    CHECK_SHOT(&editor, "shake", "{'scale':2,'max_angle':[1,7,20]}");
    editor_free(&editor);
}

TEST(every_slider_of_every_camera_can_go_to_both_its_ends) {
    CHECK(run_shell("cp \"$SOURCE/replays/arena.take\" .") == 0);
    static const char *const types[] = {"game",         "follow",       "orbit",  "lock_on",
                                        "third_person", "first_person", "mounted"};
    size_t turned = 0;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        write_text("s.json", "{'replay':'arena.take','to':1,'camera':{'type':'%s'}}", types[i]);
        Editor editor;
        open_editor(&editor, "s.json");
        TuningSliders knobs = knobs_of(editor.document->cut, 0);
        EACH (knob, knobs) {
            turn(&editor, knob->path, knob->part, knob->low);
            CHECK_NEAR(knob_named(&editor, knob->path, knob->part).value, knob->low, 1e-9);
            turn(&editor, knob->path, knob->part, knob->high);
            CHECK_NEAR(knob_named(&editor, knob->path, knob->part).value, knob->high, 1e-9);
            turned++;
        }
        free(knobs.items);
        editor_free(&editor);
    }
    CHECK(turned > 90);
}

RUN_TESTS(CASE(n_goes_to_the_very_tick_of_each_finding_in_turn),
          CASE(a_and_b_have_the_figures_that_the_command_gives), CASE(a_is_only_looked_at),
          CASE(a_change_of_timing_never_loses_an_a_that_differs),
          CASE(a_preset_that_changes_on_disk_changes_a_too),
          CASE(a_slider_starts_at_what_holds_and_moves_nothing_else),
          CASE(every_slider_of_every_camera_can_go_to_both_its_ends))

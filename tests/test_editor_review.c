// Tests of the editor's review mode, with no window: findings, sides A and B, and the sliders.
#include "editor/edit/edits.h"
#include "editor/tuning.h"
#include "headless_editor.h"
#include "review_report.h"
#include "scripted_game.h"

static void finish_measuring(Editor *editor) {
    while (ab_comparison_has_work(&editor->comparison) || editor->pending_finding_direction != 0)
        editor_advance_review(editor, 0);
}

static double figure_value(const Editor *editor, AbSide side, const char *name) {
    return summary_find_figure(&ab_comparison_review(&editor->comparison, side)->summary, name)
        ->value;
}

// The first clip's slider for a component of a setting. Its `setting` is NULL if there is none.
static TuningSlider find_slider(const Editor *editor, const char *key, size_t component) {
    TuningSliders sliders = tuning_sliders_for_clip(editor->document->snapshot, 0);
    TuningSlider found = {0};
    EACH (slider, sliders) {
        if (strcmp(slider->setting->key, key) == 0 && slider->component == component)
            found = *slider;
    }
    free(sliders.items);
    return found;
}

static double slider_value(const Editor *editor, const char *key, size_t component) {
    const TuningSlider slider = find_slider(editor, key, component);
    CHECK(slider.setting);
    return tuning_slider_value(&slider);
}

static void move_slider(Editor *editor, const char *key, size_t component, double value) {
    const TuningSlider slider = find_slider(editor, key, component);
    CHECK(slider.setting);
    const bool is_set = tuning_slider_set(editor->document, editor_clip(editor), &slider, value);
    CHECK(editor_report_result(editor, is_set));
}

static void open_faulty_game(Editor *editor) {
    write_scripted_game(WITH_DEFAULTS | WITH_MOUSE | WITH_BOSS, FAULTS_WALL, 20, step_with_faults);
    open_editor(editor, "a.jsonl");
}

TEST(n_goes_to_the_tick_of_each_finding_in_turn) {
    Editor editor;
    open_faulty_game(&editor);
    const double times[] = {2, 4, 6, 7 + 47 / 60.0, 11, 13, 16};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        press_keys(&editor, "N");
        finish_measuring(&editor);
        CHECK_NEAR(editor_world_time(&editor), times[i], i == 4 ? 0.04 : 1e-6);
    }
    CHECK_CONTAINS(editor.notice.text, "no sample for 200 ms");
    press_keys(&editor, "N");
    CHECK_CONTAINS(editor.notice.text, "no later finding");
    press_keys(&editor, "Shift+N Shift+N Shift+N");
    CHECK(editor.playhead.frame == 233 && editor.playhead.offset_seconds > 0);
    CHECK_CONTAINS(editor.notice.text, "inside geometry");
    CHECK(!document_is_dirty(editor.document));
    editor_free(&editor);
}

TEST(a_and_b_have_the_figures_that_the_command_gives) {
    Editor editor;
    open_faulty_game(&editor);
    press_keys(&editor, "V Y");
    CHECK_CONTAINS(editor.notice.text, "A and B are the same");
    move_slider(&editor, "shake.scale", 0, 3);
    editor_advance_review(&editor, 0); // starts measuring a state that then goes out of date
    move_slider(&editor, "shake.scale", 0, 2);
    document_free_retired_snapshots(editor.document);
    finish_measuring(&editor);
    run_review("--table summary");
    CHECK(figure_value(&editor, SIDE_A, "shake_angle_max") == review_figure("shake_angle_max"));
    CHECK_NEAR(figure_value(&editor, SIDE_B, "shake_angle_max") / review_figure("shake_angle_max"),
               2, 0.05);
    run_review("--table summary --set shake.scale=2");
    CHECK(figure_value(&editor, SIDE_B, "shaken_turn_speed_p95") ==
          review_figure("shaken_turn_speed_p95"));
    editor_free(&editor);
}

TEST(side_a_is_shown_but_never_edited_or_saved) {
    Editor editor;
    write_duel_log();
    write_text("s.json",
               "{'replay':'a.jsonl','camera':{'type':'follow','subject':'hero','fov':50}}");
    open_editor(&editor, "s.json");
    press_keys(&editor, "V");
    move_slider(&editor, "camera.fov", 0, 70);
    const PreviewKey b_key = editor_preview_key(&editor);
    press_keys(&editor, "Y");
    CHECK(editor_view(&editor).fov_degrees == 50 &&
          editor_preview_key(&editor).revision != b_key.revision);
    press_keys(&editor, "Ctrl+S");
    CHECK_CONTAINS(read_text("s.json"), "70");
    move_slider(&editor, "camera.fov", 0, 80);
    CHECK(editor_view(&editor).fov_degrees == 80);
    press_keys(&editor, "Shift+Y Ctrl+Z Y");
    CHECK(editor_view(&editor).fov_degrees == 80);
    press_keys(&editor, "V");
    CHECK(editor_view(&editor).fov_degrees == 70 &&
          !ab_comparison_review(&editor.comparison, SIDE_B));
    editor_free(&editor);
}

TEST(a_change_of_timing_keeps_a_side_a_that_differs) {
    Editor editor;
    open_faulty_game(&editor);
    press_keys(&editor, "V Shift+Right I");
    move_slider(&editor, "shake.scale", 0, 2);
    press_keys(&editor, "Y");
    CHECK(ab_comparison_is_showing_a(&editor.comparison)); // A has the trim too
    press_keys(&editor, "Shift+Right O Y");
    CHECK(!ab_comparison_is_showing_a(&editor.comparison));
    CHECK_CONTAINS(editor.notice.text, "\"to\" has changed");
    finish_measuring(&editor);
    CHECK(!ab_comparison_review(&editor.comparison, SIDE_A));
    press_keys(&editor, "Ctrl+Z Y");
    CHECK(ab_comparison_is_showing_a(&editor.comparison) &&
          editor_visible_snapshot(&editor)
                  ->prepared_shot.timeline.clips.items->settings.shake.scale == 1);
    editor_free(&editor);
}

TEST(a_preset_that_changes_on_disk_changes_side_a_too) {
    Editor editor;
    write_duel_log();
    write_text("p.json", "{'camera':{'type':'follow','subject':'hero','fov':50}}");
    write_text("s.json", "{'replay':'a.jsonl','presets':['p.json']}");
    open_editor(&editor, "s.json");
    press_keys(&editor, "V");
    move_slider(&editor, "shake.scale", 0, 2);
    write_text("p.json", "{'camera':{'type':'follow','subject':'hero','fov':35}}");
    CHECK(editor_report_result(&editor, document_refresh(editor.document)));
    press_keys(&editor, "Y");
    CHECK(ab_comparison_is_showing_a(&editor.comparison) && editor_view(&editor).fov_degrees == 35);
    editor_free(&editor);
}

TEST(a_slider_starts_at_the_value_in_force_and_changes_nothing_else) {
    Editor editor;
    write_text("a.jsonl",
               "{'retake_log':1,'shake':{'frequency':9,'max_angle':[1,2,20]}}\n"
               "{'entity':'hero','shape':'box','size':[2,1,2]}\n"
               "{'t':0,'entity':'hero','pos':[0,0,0]}\n{'t':2,'entity':'hero','pos':[0,0,9]}\n");
    open_editor(&editor, "a.jsonl");
    CHECK(slider_value(&editor, "shake.frequency", 0) == 9);
    CHECK(find_slider(&editor, "shake.max_angle", 2).max == 20);
    CHECK_NEAR(slider_value(&editor, "camera.distance", 0), 1.35 * 3, 1e-9);
    CHECK(!find_slider(&editor, "camera.target_blend", 0).setting);
    move_slider(&editor, "shake.scale", 0, 2);
    move_slider(&editor, "shake.max_angle", 1, 7);
    CHECK_SHOT(&editor, "shake", "{'scale':2,'max_angle':[1,7,20]}");
    editor_free(&editor);
}

TEST(every_slider_of_every_camera_can_go_to_both_its_ends) {
    CHECK(run_shell("cp \"$SOURCE/replays/arena.take\" .") == 0);
    static const char *const types[] = {"game",         "follow",       "orbit",  "lock_on",
                                        "third_person", "first_person", "mounted"};
    size_t slider_count = 0;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        write_text("s.json", "{'replay':'arena.take','to':1,'camera':{'type':'%s'}}", types[i]);
        Editor editor;
        open_editor(&editor, "s.json");
        TuningSliders sliders = tuning_sliders_for_clip(editor.document->snapshot, 0);
        EACH (slider, sliders) {
            move_slider(&editor, slider->setting->key, slider->component, slider->min);
            CHECK_NEAR(slider_value(&editor, slider->setting->key, slider->component), slider->min,
                       1e-9);
            move_slider(&editor, slider->setting->key, slider->component, slider->max);
            CHECK_NEAR(slider_value(&editor, slider->setting->key, slider->component), slider->max,
                       1e-9);
            slider_count++;
        }
        free(sliders.items);
        editor_free(&editor);
    }
    CHECK(slider_count > 90);
}

RUN_TESTS(CASE(n_goes_to_the_tick_of_each_finding_in_turn),
          CASE(a_and_b_have_the_figures_that_the_command_gives),
          CASE(side_a_is_shown_but_never_edited_or_saved),
          CASE(a_change_of_timing_keeps_a_side_a_that_differs),
          CASE(a_preset_that_changes_on_disk_changes_side_a_too),
          CASE(a_slider_starts_at_the_value_in_force_and_changes_nothing_else),
          CASE(every_slider_of_every_camera_can_go_to_both_its_ends))

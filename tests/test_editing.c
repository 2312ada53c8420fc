// Moving through a film and changing it, with no window.
#include "editor/edit/edits.h"
#include "editor/picking.h"
#include "headless_editor.h"

static void open_duel(Editor *editor, const char *keys) {
    write_duel_log();
    write_text("s.json", "{'replay':'a.jsonl'%s}", keys);
    open_editor(editor, "s.json");
}

static double now(const Editor *editor) {
    return clip_world_time(editor_clip(editor), editor_seconds(editor));
}

static Vec3 creeping(double time) {
    return (Vec3){0, 0, time};
}

TEST(an_hour_is_crossed_at_once_and_play_at_its_end_starts_again) {
    start_log("", "{'entity':'hero','shape':'box'}\n");
    add_motion("hero", 3600, creeping);
    Editor editor;
    open_editor(&editor, "a.jsonl");
    press_keys(&editor, "End");
    View last = editor_view(&editor);
    CHECK(editor.playhead.frame == 107999 && fabs(last.position.z - 3600) < 20);
    press_keys(&editor, "Home");
    CHECK(editor.playhead.frame == 0 && fabs(editor_view(&editor).position.z) < 20);
    press_keys(&editor, "End");
    CHECK(vec_distance(editor_view(&editor).position, last.position) == 0);
    press_keys(&editor, ". . . . .");
    CHECK_NEAR(now(&editor), 3600, 1e-6);
    press_keys(&editor, "Space");
    editor_update(&editor, 1);
    CHECK(editor.playhead.frame == 30);
    editor_update(&editor, 4000);
    CHECK(editor.playhead.frame == 107999 && editor.playhead.rate == 0);
    editor_free(&editor);
}

TEST(the_playhead_goes_by_frames_ticks_events_and_the_shuttle) {
    Editor editor;
    open_duel(&editor, "");
    press_keys(&editor, "Right Right Shift+Right Left");
    CHECK(editor.playhead.frame == 11);
    press_keys(&editor, ". . . ,");
    CHECK_NEAR(now(&editor), 24 / 60.0, 1e-6);
    press_keys(&editor, ".");
    CHECK_NEAR(now(&editor), 25 / 60.0, 1e-6);
    press_keys(&editor, "Down Down");
    CHECK(editor.playhead.frame == 210);
    CHECK_CONTAINS(editor.notice, "hit@boss");
    press_keys(&editor, "Up L L");
    editor_update(&editor, 1);
    CHECK(editor.playhead.frame == 180);
    press_keys(&editor, "J");
    editor_update(&editor, 0.5);
    press_keys(&editor, "K");
    editor_update(&editor, 5);
    CHECK(editor.playhead.frame == 165 && !document_is_dirty(editor.document));
    editor_free(&editor);
}

TEST(a_looped_clip_plays_again) {
    Editor editor;
    open_duel(&editor, ",'clips':[{'to':2},{'from':2,'to':3},{'from':3}]");
    editor_seek(&editor, 2.9);
    press_keys(&editor, "Shift+L Space");
    editor_update(&editor, 0.2);
    CHECK(editor.playhead.frame == 60 && editor.playhead.rate == 1);
    editor_free(&editor);
}

TEST(clips_are_trimmed_split_ordered_and_deleted) {
    Editor editor;
    open_duel(&editor, "");
    editor_seek(&editor, 2);
    press_keys(&editor, "I");
    editor_seek(&editor, 6);
    press_keys(&editor, "Left O");
    CHECK(editor_timeline(&editor)->frame_count == 180);
    editor_seek(&editor, 1);
    press_keys(&editor, "X");
    CHECK_SHOT(&editor, "clips", "[{'from':2,'to':3},{'from':3,'to':8}]");
    press_keys(&editor, "Ctrl+Left");
    CHECK_SHOT(&editor, "clips", "[{'from':3,'to':8},{'from':2,'to':3}]");
    press_keys(&editor, "Delete");
    CHECK_SHOT(&editor, "clips", "[{'from':2,'to':3}]");
    press_keys(&editor, "Delete");
    CHECK(editor.notice_kind == NOTICE_ERROR);
    CHECK_CONTAINS(editor.notice, "its only one");
    editor_free(&editor);
}

TEST(a_split_changes_no_frame) {
    static const char *const shots[] = {
        ",'camera':{'type':'orbit','orbit':270},'speed':0.5",
        ",'camera':{'type':'path','keys':[{'pos':[0,2,-5]},{'pos':[4,3,9]},{'pos':[6,5,25]}]}",
        ",'camera':{'type':'lock_on','target':'boss'},'bullet_time':[{'at':8,'hold':1}]",
        ",'from':9,'to':1", ",'ramps':[{'at':1,'speed':0.5}]"};
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        Editor editor;
        open_duel(&editor, shots[i]);
        ShotFixture before;
        fixture_open(&before, "a.jsonl", read_text("s.json"));
        editor_seek(&editor, 4);
        press_keys(&editor, "X");
        CHECK(editor_timeline(&editor)->clips.count == 2);
        CHECK(editor_timeline(&editor)->frame_count == frame_count(&before));
        for (int64_t frame = 0; frame < frame_count(&before); frame += 7) {
            editor_seek(&editor, (double)frame / 30);
            CHECK_NEAR(now(&editor), world_time_at(&before, frame), 1e-4);
            CHECK_NEAR(
                vec_distance(editor_view(&editor).position, view_at(&before, frame).position), 0,
                2e-3);
        }
        fixture_free(&before);
        editor_free(&editor);
    }
}

TEST(the_frame_at_a_split_starts_the_second_clip) {
    static const char *const shots[] = {"", ",'speed':0.25", ",'from':9,'to':1",
                                        ",'from':1,'to':1,'duration':5",
                                        ",'ramps':[{'at':1,'speed':0.3}]"};
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        Editor editor;
        open_duel(&editor, shots[i]);
        for (int frame = 100; frame < 112; frame++) {
            editor_seek(&editor, frame / 30.0);
            press_keys(&editor, "X");
            CHECK(editor_timeline(&editor)->clips.items[1].first_frame == frame);
            press_keys(&editor, "Ctrl+Z");
        }
        editor_free(&editor);
    }
}

TEST(bullet_time_holds_the_moment_under_the_playhead) {
    Editor editor;
    open_duel(&editor, "");
    press_keys(&editor, "Down B");
    CHECK_SHOT(&editor, "bullet_time", "[{'at':4,'hold':3,'orbit':360}]");
    CHECK_NEAR(now(&editor), 4, 1e-9);
    press_keys(&editor, "B");
    CHECK_CONTAINS(editor.notice, "bullet time here already");
    press_keys(&editor, "Delete");
    CHECK(!document_is_dirty(editor.document));
    editor_free(&editor);
}

TEST(a_clip_takes_its_first_beat) {
    Editor editor;
    open_duel(&editor, ",'clips':[{'to':2},{'from':2}]");
    press_keys(&editor, "Down Down R");
    CHECK_SHOT(&editor, "clips", "[{'to':2},{'from':2,'ramps':[{'at':4,'speed':0.25}]}]");
    editor_free(&editor);
}

TEST(no_cut_falls_inside_bullet_time) {
    Editor editor;
    open_duel(&editor, ",'bullet_time':[{'at':4,'hold':2}]");
    editor_seek(&editor, 5);
    press_keys(&editor, "X I O");
    CHECK_CONTAINS(editor.notice, "inside bullet time");
    CHECK(!document_is_dirty(editor.document));
    editor_free(&editor);
}

TEST(titles_and_focus_pulls_that_are_over_stay_before_a_split) {
    Editor editor;
    open_duel(&editor,
              ",'clips':[{'overlays':{'titles':[{'text':'a','to':2},{'text':'b','from':5}]},"
              "'lens':{'f_stop':2,'pulls':[{'at':1,'focus':'boss'},{'at':6,'focus':'hero'}]}}]");
    editor_seek(&editor, 4);
    press_keys(&editor, "X Home Delete");
    CHECK_SHOT(&editor, "clips",
               "[{'from':4,'overlays':{'titles':[{'text':'b','from':1}]},"
               "'lens':{'f_stop':2,'focus':'boss','pulls':[{'at':2,'focus':'hero'}]}}]");
    editor_free(&editor);
}

TEST(every_list_takes_a_new_item_and_gives_it_up) {
    Editor editor;
    open_duel(&editor, ",'camera':{'type':'lock_on'},'clips':[{'to':2},{'from':2}]");
    for (const Setting *field = shot_settings; field->key; field++) {
        if (!field->item_settings || strcmp(field->key, "camera.keys") == 0)
            continue;
        editor_seek(&editor, 5);
        CHECK(edit_add_item(editor.document, editor_clip(&editor), field->key,
                            (Standpoint){editor_clip(&editor), 3}));
        const json_t *scope = field->flags & SETTING_FLAG_WHOLE_FILM
                                  ? document_json(editor.document)
                                  : editor_clip(&editor)->source_json;
        CHECK(json_array_size(rt_json_get_path(scope, field->key)) == 1);
        CHECK(edit_delete_item(editor.document, editor_clip(&editor), field->key, 0));
        CHECK(!document_is_dirty(editor.document));
    }
    editor_free(&editor);
}

TEST(a_sound_added_from_a_clip_goes_to_the_film_at_the_worlds_time) {
    Editor editor;
    open_duel(&editor, ",'clips':[{'from':4,'to':6,'speed':0.5}]");
    CHECK(edit_add_item(editor.document, editor_clip(&editor), "sound.events",
                        (Standpoint){editor_clip(&editor), 1}));
    CHECK(edit_set_item(editor.document, editor_clip(&editor), "sound.events", &(size_t){0}, "gain",
                        json_real(-6)));
    CHECK_SHOT(&editor, "sound", "{'events':[{'at':4.5,'gain':-6}]}");
    editor_free(&editor);
}

TEST(the_last_key_of_a_path_goes_even_if_it_was_inherited) {
    Editor editor;
    open_duel(&editor,
              ",'camera':{'type':'path','keys':[{'pos':[0,2,-5]}]},'clips':[{'to':2},{'from':2}]");
    CHECK(edit_delete_item(editor.document, editor_clip(&editor), "camera.keys", 0));
    CHECK_SHOT(&editor, "clips", "[{'to':2,'camera':{'type':'auto'}},{'from':2}]");
    editor_free(&editor);
}

TEST(a_click_picks_what_is_under_it_and_one_key_locks_on_to_that) {
    Editor editor;
    open_duel(&editor, ",'camera':{'type':'fixed','pos':[0,0,20],'rot':[0,0,0,1],'fov':90},"
                       "'output':{'size':'100x100'}");
    const Scene *scene = editor_clip(&editor)->replay->scene;
    Lens lens = lens_from_view(editor_view(&editor), (Optics){0}, (ImageSize){100, 100});
    CHECK(pick_entity(scene, &lens, sample_time_at(0), (NdcPoint){-0.5, 0.5}, 0.02) == LEVEL_BODY);
    CHECK(pick_entity(scene, &lens, sample_time_at(0), (NdcPoint){0, 0}, 0.02) ==
          scene_find_body(scene, "hero", &test_report));
    editor.selection =
        (Selection){scene, pick_entity(scene, &lens, sample_time_at(0), (NdcPoint){0.3}, 0)};
    press_keys(&editor, "T");
    CHECK_SHOT(&editor, "camera", "{'type':'lock_on','target':'boss'}");
    editor_free(&editor);
}

static void key_at(Editor *editor, double time, Vec3 place) {
    press_keys(editor, "K");
    editor_seek(editor, time);
    editor_free_camera(editor);
    editor->flight.position = place;
    press_keys(editor, "C");
}

static double speed_of_leg(const Editor *editor, size_t leg) {
    const Waypoint *point =
        camera_path_spline(document_setup(editor->document, editor_clip(editor))->camera)
            ->waypoints +
        leg;
    return (point[1].arc_length - point->arc_length) /
           (point[1].clip_seconds - point->clip_seconds);
}

TEST(two_keys_are_two_and_a_moved_one_changes_the_speed_that_is_shown) {
    Editor editor;
    open_duel(&editor, "");
    key_at(&editor, 1, (Vec3){0, 2, -6});
    key_at(&editor, 5, (Vec3){0, 2, 6});
    CHECK(setting_list_count(editor_clip(&editor)->settings.camera.path_keys) == 2);
    CHECK_NEAR(speed_of_leg(&editor, 0), 3, 1e-6);
    CHECK(editor_did(&editor, edit_move_key(editor.document, editor_handle(&editor), 3)));
    CHECK_NEAR(speed_of_leg(&editor, 0), 6, 1e-6);
    key_at(&editor, 3, (Vec3){0, 2, 2}); // replaces the one that is there
    CHECK_NEAR(speed_of_leg(&editor, 0), 4, 1e-6);
    press_keys(&editor, "F");
    CHECK_VEC(editor_view(&editor).position, 0, 2, 2, 1e-6);
    press_keys(&editor, "Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z");
    CHECK(!document_is_dirty(editor.document));
    editor_free(&editor);
}

TEST(a_drag_is_one_step_and_a_refused_change_is_none) {
    Editor editor;
    open_duel(&editor, "");
    Document *document = editor.document;
    document->gesture = 1;
    for (int step = 1; step <= 5; step++)
        CHECK(edit_set(document, NULL, "camera.fov", json_real(40 + step)));
    document->gesture = 0;
    CHECK(!editor_did(&editor, edit_set(document, NULL, "camera.fov", json_real(500))));
    CHECK_CONTAINS(editor.notice, "camera.fov");
    CHECK(!edit_set(document, NULL, "camera.subject", json_string("nobody")));
    CHECK_SHOT(&editor, "camera", "{'fov':45}");
    press_keys(&editor, "Ctrl+Z");
    CHECK(!document_is_dirty(document));
    editor_free(&editor);
}

TEST(a_clip_has_its_own_settings_but_for_those_of_the_whole_film) {
    Editor editor;
    open_duel(&editor, ",'clips':[{'to':2},{'from':2}]");
    CHECK(edit_set(editor.document, editor_clip(&editor), "look.exposure", json_real(1)));
    CHECK(edit_set(editor.document, editor_clip(&editor), "output.fps", json_real(60)));
    CHECK_SHOT(&editor, "clips", "[{'to':2,'look':{'exposure':1}},{'from':2}]");
    CHECK_SHOT(&editor, "output", "{'fps':60}");
    CHECK(edit_set(editor.document, editor_clip(&editor), "look.exposure", NULL));
    CHECK_SHOT(&editor, "clips", "[{'to':2},{'from':2}]");
    CHECK(edit_toggle_preset(editor.document, "draft"));
    CHECK_SHOT(&editor, "presets", "['draft']");
    editor_free(&editor);
}

TEST(any_run_of_edits_can_be_saved_undone_and_redone) {
    static const char *const keys[] = {"I", "O",       "X", "X",       "Ctrl+D", "Ctrl+Left",
                                       "B", "Shift+R", "R", "Shift+H", "Delete", "Ctrl+Right",
                                       "H", "T",       "C", "C",       "P",      "M"};
    uint32_t dice = 1;
    for (int run = 0; run < 12; run++) {
        Editor editor, again;
        open_duel(&editor, "");
        for (int step = 0; step < 25; step++) {
            dice = dice * 1664525 + 1013904223;
            editor_seek(&editor,
                        (double)((dice >> 8) % editor_timeline(&editor)->frame_count) / 30);
            press_keys(&editor, keys[(dice >> 24) % COUNT_OF(keys)]);
        }
        Document *document = editor.document;
        CHECK(document->current > 12);
        json_t *last = document_copy(document);
        while (document_undo(document)) {
        }
        CHECK(!document_is_dirty(document));
        while (document_redo(document)) {
        }
        CHECK(json_equal(last, document_json(document)));
        json_decref(last);
        editor_save(&editor, "t.json");
        open_editor(&again, "t.json");
        CHECK(editor_timeline(&again)->frame_count == editor_timeline(&editor)->frame_count);
        press_keys(&editor, "End");
        press_keys(&again, "End");
        CHECK(vec_distance(editor_view(&again).position, editor_view(&editor).position) == 0);
        editor_free(&again);
        editor_free(&editor);
    }
}

TEST(no_key_has_two_meanings) {
    for (const Action *action = actions; action->menu; action++) {
        char *keys = rt_copy_text(action->keys);
        for (const char *key = strtok(keys, "|"); key; key = strtok(NULL, "|"))
            CHECK(action_for_key(key, 0) == action);
        free(keys);
    }
}

TEST(the_director_offers_an_edit_and_then_another) {
    Editor editor;
    open_duel(&editor, "");
    press_keys(&editor, "Ctrl+Shift+D");
    json_t *first = json_object_get(document_json(editor.document), "clips");
    CHECK(json_array_size(first) > 1 &&
          editor_timeline(&editor)->clips.count == json_array_size(first));
    press_keys(&editor, "Ctrl+Shift+D");
    CHECK(!json_equal(first, json_object_get(document_json(editor.document), "clips")));
    press_keys(&editor, "Ctrl+Z Ctrl+Z");
    CHECK(editor_timeline(&editor)->clips.count == 1);
    editor_free(&editor);
}

RUN_TESTS(CASE(an_hour_is_crossed_at_once_and_play_at_its_end_starts_again),
          CASE(the_playhead_goes_by_frames_ticks_events_and_the_shuttle),
          CASE(a_looped_clip_plays_again), CASE(clips_are_trimmed_split_ordered_and_deleted),
          CASE(a_split_changes_no_frame), CASE(the_frame_at_a_split_starts_the_second_clip),
          CASE(bullet_time_holds_the_moment_under_the_playhead), CASE(a_clip_takes_its_first_beat),
          CASE(no_cut_falls_inside_bullet_time),
          CASE(titles_and_focus_pulls_that_are_over_stay_before_a_split),
          CASE(every_list_takes_a_new_item_and_gives_it_up),
          CASE(a_sound_added_from_a_clip_goes_to_the_film_at_the_worlds_time),
          CASE(the_last_key_of_a_path_goes_even_if_it_was_inherited),
          CASE(a_click_picks_what_is_under_it_and_one_key_locks_on_to_that),
          CASE(two_keys_are_two_and_a_moved_one_changes_the_speed_that_is_shown),
          CASE(a_drag_is_one_step_and_a_refused_change_is_none),
          CASE(a_clip_has_its_own_settings_but_for_those_of_the_whole_film),
          CASE(any_run_of_edits_can_be_saved_undone_and_redone), CASE(no_key_has_two_meanings),
          CASE(the_director_offers_an_edit_and_then_another))

// Tests of moving through a film and changing it, in an editor with no window.
#include "editor/edit/edits.h"
#include "editor/picking.h"
#include "headless_editor.h"

// `settings` is more of the shot's JSON, and is empty or starts with a comma.
static void open_duel(Editor *editor, const char *settings) {
    write_duel_log();
    write_text("s.json", "{'replay':'a.jsonl'%s}", settings);
    open_editor(editor, "s.json");
}

static Vec3 walking_position(double time) {
    return (Vec3){0, 0, time};
}

TEST(seeking_crosses_an_hour_and_playing_from_the_end_starts_again) {
    start_log("", "{'entity':'hero','shape':'box'}\n");
    add_motion("hero", 3600, walking_position);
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
    CHECK_NEAR(editor_world_time(&editor), 3600, 1e-6);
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
    CHECK_NEAR(editor_world_time(&editor), 24 / 60.0, 1e-6);
    press_keys(&editor, ".");
    CHECK_NEAR(editor_world_time(&editor), 25 / 60.0, 1e-6);
    press_keys(&editor, "Down Down");
    CHECK(editor.playhead.frame == 210);
    CHECK_CONTAINS(editor.notice.text, "hit@boss");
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
    CHECK(editor.notice.kind == NOTICE_ERROR);
    CHECK_CONTAINS(editor.notice.text, "its only one");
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
            CHECK_NEAR(editor_world_time(&editor), world_time_at(&before, frame), 1e-4);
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
    CHECK_NEAR(editor_world_time(&editor), 4, 1e-9);
    press_keys(&editor, "B");
    CHECK_CONTAINS(editor.notice.text, "bullet time here already");
    press_keys(&editor, "Delete");
    CHECK(!document_is_dirty(editor.document));
    editor_free(&editor);
}

TEST(a_clips_first_ramp_goes_into_that_clip) {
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
    CHECK_CONTAINS(editor.notice.text, "inside bullet time");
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

TEST(an_item_can_be_added_to_every_list_and_deleted_again) {
    Editor editor;
    open_duel(&editor, ",'camera':{'type':'lock_on'},'clips':[{'to':2},{'from':2}]");
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (!setting->item_settings || setting->timeline_item == TIMELINE_ITEM_CAMERA_KEY)
            continue;
        editor_seek(&editor, 5);
        CHECK(
            edit_add_list_item(editor.document, editor_clip(&editor), setting->key,
                               (NewItemContext){.clip = editor_clip(&editor), .clip_seconds = 3}));
        const bool is_of_film = setting->flags & SETTING_FLAG_WHOLE_FILM ||
                                setting->timeline_item == TIMELINE_ITEM_TITLE;
        const json_t *scope =
            is_of_film ? document_json(editor.document) : editor_clip(&editor)->source_json;
        CHECK(json_array_size(rt_json_get_path(scope, setting->key)) == 1);
        CHECK(edit_delete_list_item(editor.document, editor_clip(&editor), setting->key, 0));
        CHECK(!document_is_dirty(editor.document));
    }
    editor_free(&editor);
}

TEST(a_sound_added_from_a_clip_goes_to_the_film_at_its_world_time) {
    Editor editor;
    open_duel(&editor, ",'clips':[{'from':4,'to':6,'speed':0.5}]");
    CHECK(edit_add_list_item(editor.document, editor_clip(&editor), "sound.events",
                             (NewItemContext){.clip = editor_clip(&editor), .clip_seconds = 1}));
    json_t *gain = json_real(-6);
    CHECK(edit_set_item_setting(editor.document, editor_clip(&editor), "sound.events", &(size_t){0},
                                "gain", gain));
    json_decref(gain);
    CHECK_SHOT(&editor, "sound", "{'events':[{'at':4.5,'gain':-6}]}");
    editor_free(&editor);
}

TEST(the_last_key_of_a_path_is_deleted_even_if_it_was_inherited) {
    Editor editor;
    open_duel(&editor,
              ",'camera':{'type':'path','keys':[{'pos':[0,2,-5]}]},'clips':[{'to':2},{'from':2}]");
    CHECK(edit_delete_list_item(editor.document, editor_clip(&editor), "camera.keys", 0));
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
        (Selection){.scene = scene,
                    .body = pick_entity(scene, &lens, sample_time_at(0), (NdcPoint){0.3, 0}, 0)};
    press_keys(&editor, "T");
    CHECK_SHOT(&editor, "camera", "{'type':'lock_on','target':'boss'}");
    editor_free(&editor);
}

static void add_camera_key(Editor *editor, double film_time, Vec3 position) {
    press_keys(editor, "K");
    editor_seek(editor, film_time);
    editor_use_free_camera(editor);
    editor->free_camera.position = position;
    press_keys(editor, "C");
}

// The mean speed of the clip's path between its first two keys.
static double first_segment_speed(const Editor *editor) {
    const Waypoint *keys =
        camera_path_spline(document_camera(editor->document, editor_clip(editor)))->waypoints;
    return (keys[1].arc_length - keys[0].arc_length) /
           (keys[1].clip_seconds - keys[0].clip_seconds);
}

TEST(moving_or_replacing_a_camera_key_changes_the_paths_speed) {
    Editor editor;
    open_duel(&editor, "");
    add_camera_key(&editor, 1, (Vec3){0, 2, -6});
    add_camera_key(&editor, 5, (Vec3){0, 2, 6});
    CHECK(setting_list_count(editor_clip(&editor)->settings.camera.path_keys) == 2);
    CHECK_NEAR(first_segment_speed(&editor), 3, 1e-6);
    CHECK(editor_report_result(
        &editor, edit_move_camera_key(editor.document, editor_selected_handle(&editor), 3)));
    CHECK_NEAR(first_segment_speed(&editor), 6, 1e-6);
    add_camera_key(&editor, 3, (Vec3){0, 2, 2}); // replaces the one that is there
    CHECK_NEAR(first_segment_speed(&editor), 4, 1e-6);
    press_keys(&editor, "F");
    CHECK_VEC(editor_view(&editor).position, 0, 2, 2, 1e-6);
    press_keys(&editor, "Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z");
    CHECK(!document_is_dirty(editor.document));
    editor_free(&editor);
}

// Sets a setting to a value that is written as JSON.
static bool set_setting(Document *document, const Clip *clip, const char *key, const char *text) {
    json_t *value = rt_json_parse_user_input(text);
    CHECK(value);
    const bool is_set = edit_set_setting(document, clip, key, value);
    json_decref(value);
    return is_set;
}

TEST(a_drag_is_one_undo_step_and_a_refused_change_is_none) {
    Editor editor;
    open_duel(&editor, "");
    Document *document = editor.document;
    document->gesture = 1;
    static const char *const dragged_values[] = {"41", "42", "43", "44", "45"};
    for (size_t i = 0; i < COUNT_OF(dragged_values); i++)
        CHECK(set_setting(document, NULL, "camera.fov", dragged_values[i]));
    document->gesture = 0;
    CHECK(!editor_report_result(&editor, set_setting(document, NULL, "camera.fov", "500")));
    CHECK_CONTAINS(editor.notice.text, "camera.fov");
    CHECK(!set_setting(document, NULL, "camera.subject", "\"nobody\""));
    CHECK_SHOT(&editor, "camera", "{'fov':45}");
    press_keys(&editor, "Ctrl+Z");
    CHECK(!document_is_dirty(document));
    editor_free(&editor);
}

TEST(a_clip_has_its_own_settings_but_for_those_of_the_whole_film) {
    Editor editor;
    open_duel(&editor, ",'clips':[{'to':2},{'from':2}]");
    CHECK(set_setting(editor.document, editor_clip(&editor), "look.exposure", "1"));
    CHECK(set_setting(editor.document, editor_clip(&editor), "output.fps", "60"));
    CHECK_SHOT(&editor, "clips", "[{'to':2,'look':{'exposure':1}},{'from':2}]");
    CHECK_SHOT(&editor, "output", "{'fps':60}");
    CHECK(edit_set_setting(editor.document, editor_clip(&editor), "look.exposure", NULL));
    CHECK_SHOT(&editor, "clips", "[{'to':2},{'from':2}]");
    CHECK(edit_toggle_preset(editor.document, "draft"));
    CHECK_SHOT(&editor, "presets", "['draft']");
    editor_free(&editor);
}

TEST(any_run_of_edits_can_be_saved_undone_and_redone) {
    static const char *const keys[] = {"I", "O",       "X", "X",       "Ctrl+D", "Ctrl+Left",
                                       "B", "Shift+R", "R", "Shift+H", "Delete", "Ctrl+Right",
                                       "H", "T",       "C", "C",       "P",      "M"};
    uint32_t random_state = 1;
    for (int run = 0; run < 12; run++) {
        Editor editor, reopened;
        open_duel(&editor, "");
        for (int step = 0; step < 25; step++) {
            random_state = random_state * 1664525 + 1013904223;
            editor_seek(&editor,
                        (double)((random_state >> 8) % editor_timeline(&editor)->frame_count) / 30);
            press_keys(&editor, keys[(random_state >> 24) % COUNT_OF(keys)]);
        }
        Document *document = editor.document;
        CHECK(document->current_step > 12);
        json_t *edited_json = document_copy_json(document);
        while (document_undo(document)) {
        }
        CHECK(!document_is_dirty(document));
        while (document_redo(document)) {
        }
        CHECK(json_equal(edited_json, document_json(document)));
        json_decref(edited_json);
        editor_save(&editor, "t.json");
        open_editor(&reopened, "t.json");
        CHECK(editor_timeline(&reopened)->frame_count == editor_timeline(&editor)->frame_count);
        press_keys(&editor, "End");
        press_keys(&reopened, "End");
        CHECK(vec_distance(editor_view(&reopened).position, editor_view(&editor).position) == 0);
        editor_free(&reopened);
        editor_free(&editor);
    }
}

TEST(every_action_is_declared_and_no_two_share_a_shortcut) {
    for (ActionId id = 0; id < ACTION_COUNT; id++) {
        const Action *action = &action_table[id];
        CHECK(action->menu && action->label && action->shortcuts[0]);
        for (ActionId other = 0; other < id; other++) // the user's keys go by labels
            CHECK(strcmp(action_table[other].label, action->label) != 0);
        CHECK((action->run != NULL) != (action->run_with != NULL));
        for (size_t i = 0; i < MAX_ACTION_SHORTCUTS && action->shortcuts[i]; i++) {
            ActionId found_id;
            CHECK(keymap_find(&(Keymap){0}, action->shortcuts[i], &found_id) && found_id == id);
        }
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

RUN_TESTS(CASE(seeking_crosses_an_hour_and_playing_from_the_end_starts_again),
          CASE(the_playhead_goes_by_frames_ticks_events_and_the_shuttle),
          CASE(a_looped_clip_plays_again), CASE(clips_are_trimmed_split_ordered_and_deleted),
          CASE(a_split_changes_no_frame), CASE(the_frame_at_a_split_starts_the_second_clip),
          CASE(bullet_time_holds_the_moment_under_the_playhead),
          CASE(a_clips_first_ramp_goes_into_that_clip), CASE(no_cut_falls_inside_bullet_time),
          CASE(titles_and_focus_pulls_that_are_over_stay_before_a_split),
          CASE(an_item_can_be_added_to_every_list_and_deleted_again),
          CASE(a_sound_added_from_a_clip_goes_to_the_film_at_its_world_time),
          CASE(the_last_key_of_a_path_is_deleted_even_if_it_was_inherited),
          CASE(a_click_picks_what_is_under_it_and_one_key_locks_on_to_that),
          CASE(moving_or_replacing_a_camera_key_changes_the_paths_speed),
          CASE(a_drag_is_one_undo_step_and_a_refused_change_is_none),
          CASE(a_clip_has_its_own_settings_but_for_those_of_the_whole_film),
          CASE(any_run_of_edits_can_be_saved_undone_and_redone),
          CASE(every_action_is_declared_and_no_two_share_a_shortcut),
          CASE(the_director_offers_an_edit_and_then_another))

// Cutting a montage in an editor with no window: the bin, trims, beats, titles and camera keys.
#include "editor/edit/edits.h"
#include "editor/key_channels.h"
#include "editor/typed_value.h"
#include "headless_editor.h"
#include "sounds.h"

// A beat at 0.3 s, and every half second from there.
#define BEATS ",'sound':{'beats':[0.3,0.8,1.3]}"
#define THREE_CLIPS ",'clips':[{'from':1,'to':3},{'from':3.5,'to':5.5},{'from':6,'to':8}]"

static void open_duel(Editor *editor, const char *settings) {
    write_duel_log();
    write_text("b.jsonl", "{'retake_log':1,'subject':'car'}\n{'entity':'car','shape':'box'}\n"
                          "{'t':50,'entity':'car'}\n{'t':53,'event':'jump','entity':'car'}\n"
                          "{'t':70,'entity':'car','pos':[0,0,200]}\n");
    write_text("s.json", "{'replay':'a.jsonl'%s}", settings);
    open_editor(editor, "s.json");
}

static const Clip *clip_of(const Editor *editor, size_t index) {
    return document_clip(editor->document, index);
}

// `text` is as it would be typed in the inspector.
static bool type_setting(Editor *editor, const char *key, const char *text) {
    json_t *value = typed_value_parse(shot_setting_find(key), text);
    const bool is_set = edit_set_setting(editor->document, editor_clip(editor), key, value);
    json_decref(value);
    return editor_report_trim(editor, is_set);
}

TEST(a_clip_of_another_replay_is_marked_and_starts_plain) {
    Editor editor;
    open_duel(&editor, ",'to':5,'speed':0.5,'bullet_time':[{'at':4,'hold':1,'ease':0}],"
                       "'camera':{'type':'lock_on','target':'boss'},'look':{'exposure':1}");
    editor_drop_file(&editor, "b.jsonl");
    CHECK(editor.bin.count == 2 && editor_timeline(&editor)->frame_count == 600);
    press_keys(&editor, "B X Delete Down I Shift+Right Shift+Right Shift+Right Left O");
    CHECK(!document_is_dirty(editor.document));
    press_keys(&editor, "Return");
    CHECK(!editor_is_showing_source(&editor) && editor_clip(&editor)->index == 1);
    CHECK(clip_of(&editor, 0)->length_seconds == 11);
    CHECK(clip_of(&editor, 0)->settings.camera.type == CAMERA_LOCK_ON);
    const Clip *added = clip_of(&editor, 1);
    CHECK(added->time_map.from == 53 && added->time_map.to == 54 && added->length_seconds == 1);
    CHECK(added->settings.camera.type == CAMERA_AUTO && added->settings.look.exposure_stops == 1);
    press_keys(&editor, "Ctrl+Z");
    CHECK(!document_is_dirty(editor.document));
    editor_drop_file(&editor, "absent.jsonl");
    CHECK(editor_has_notice(&editor, NOTICE_ERROR) && editor.bin.count == 2);
    editor_free(&editor);
}

TEST(the_first_marked_clip_replaces_the_uncut_replay_and_ends_on_a_beat) {
    Editor editor;
    open_duel(&editor, BEATS);
    editor_open_source(&editor, 0);
    press_keys(&editor, "Down I Down O Return");
    CHECK_SHOT(&editor, "clips", "[{'from':4,'to':6.8}]");
    editor_free(&editor);
}

TEST(a_slip_and_a_roll_move_no_other_cut) {
    Editor editor;
    open_duel(&editor, THREE_CLIPS);
    CHECK(edit_slip_clip(editor.document, clip_of(&editor, 1), 0.25));
    CHECK(edit_roll_cut(editor.document, clip_of(&editor, 2), -0.5));
    CHECK_SHOT(&editor, "clips", "[{'from':1,'to':3},{'from':3.25,'to':4.75},{'from':5.5,'to':8}]");
    CHECK(
        edit_slip_clip(editor.document, clip_of(&editor, 0), 5)); // it stops at the replay's start
    CHECK(clip_of(&editor, 0)->time_map.from == 0 && clip_of(&editor, 0)->time_map.to == 2);
    CHECK(editor.document->steps.count == 4);
    editor_free(&editor);
}

TEST(later_cuts_can_be_kept_through_any_edit) {
    static const char *const edits[] = {"O", "I", "R", "Shift+R", "H", "Delete"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Editor editor;
        open_duel(&editor, ",'clips':[{'from':1,'to':3},{'from':3.5,'to':5.5},{'from':6,'to':8},"
                           "{'from':0,'to':1}]");
        editor_seek(&editor, 3);
        press_keys(&editor, "Ctrl+R");
        press_keys(&editor, edits[i]);
        const Timeline *timeline = editor_timeline(&editor);
        const Clip *last = clip_of(&editor, timeline->clips.count - 1);
        CHECK(editor.document->steps.count == 2 && last->first_frame == 180);
        CHECK_NEAR(last->film_start, 6, 1e-5);
        CHECK(i == 0 || last[-1].first_frame == 120);
        editor_free(&editor);
    }
}

TEST(keeping_cuts_never_cuts_off_the_moment_that_is_slowed) {
    for (size_t index = 1; index < 3; index++) {
        Editor editor;
        open_duel(&editor, THREE_CLIPS);
        editor_seek(&editor, 2 * (double)index + 1.8);
        const double moment = clip_of(&editor, index)->time_map.from + 1.8;
        press_keys(&editor, "Ctrl+R Shift+R");
        CHECK(document_is_dirty(editor.document) && editor_timeline(&editor)->frame_count == 180);
        const Clip *clip = clip_of(&editor, index);
        CHECK(clip->first_frame == 60 * (int64_t)index && clip_plays_world_time(clip, moment));
        editor_free(&editor);
    }
}

TEST(an_edit_that_cannot_keep_later_cuts_changes_nothing) {
    Editor editor;
    open_duel(&editor, THREE_CLIPS);
    press_keys(&editor, "M Ctrl+Z Ctrl+R Shift+Right B");
    CHECK_CONTAINS(editor.notice.text, "ater cuts cannot stay");
    CHECK(!document_is_dirty(editor.document) && editor_timeline(&editor)->frame_count == 180);
    press_keys(&editor, "Ctrl+Y");
    CHECK(editor.handles.count == 1);
    editor_free(&editor);
}

TEST(a_clip_with_a_length_keeps_its_speeds_when_it_is_trimmed) {
    Editor editor;
    open_duel(&editor, ",'from':2,'to':6,'ramps':[{'at':4,'speed':0.5,'ease':0}]");
    CHECK(type_setting(&editor, "length", "3")); // of 6, so it plays at 2 and then at 1
    editor_seek(&editor, 0.5);
    press_keys(&editor, "I");
    CHECK_NEAR(clip_of(&editor, 0)->time_map.from, 3, 1e-6);
    CHECK_NEAR(clip_of(&editor, 0)->length_seconds, 2.5, 1e-6);
    editor_free(&editor);
}

TEST(cuts_and_events_are_put_on_beats) {
    Editor editor;
    open_duel(&editor, BEATS ",'clips':[{'from':1,'to':3.1},{'from':3.4,'to':5.5,'speed':0.7},"
                             "{'from':6,'to':8,'bullet_time':[{'at':7,'hold':1}]}]");
    press_keys(&editor, "Ctrl+Shift+B");
    CHECK_NEAR(clip_of(&editor, 1)->film_start, 2.3, 1e-5);
    CHECK_NEAR(clip_of(&editor, 2)->film_start, 5.3, 1e-5);
    CHECK_NEAR(timeline_length_seconds(editor_timeline(&editor)), 8.3, 1e-5);
    editor_seek(&editor, 3.1); // the hit is at 2.3 + 0.6 / 0.7
    press_keys(&editor, "Shift+B");
    CHECK_NEAR(clip_film_time(clip_of(&editor, 1), 4), 3.3, 1e-5);
    CHECK(clip_of(&editor, 2)->first_frame == 159 && editor.playhead.frame == 99);
    press_keys(&editor, "Shift+Down Shift+Down Shift+Up");
    CHECK(editor.playhead.frame == 114 && editor.document->steps.count == 3);
    editor_free(&editor);
}

// The taps are uneven by 30 ms, as people's are.
static void tap_beats(Editor *editor, double first_time, double period_seconds) {
    editor_seek(editor, 0);
    press_keys(editor, "Space");
    for (int i = 0; i < 8; i++) {
        const double time = first_time + i * period_seconds + (i % 3 - 1) * 0.03;
        editor_play(editor,
                    time - playhead_running_time(&editor->playhead, editor_timeline(editor)));
        if (i != 4)
            press_keys(editor, "U");
    }
    press_keys(editor, "Space");
    editor_play(editor, 0);
}

TEST(taps_choose_among_the_beats_of_the_music_or_else_replace_them) {
    double beats[MAX_PIECE_BEATS];
    write_music(
        "m.wav",
        (MusicPiece){.style = STYLE_ROCK, .seconds = 12, .first_beat_seconds = 0.3, .bpm = 120},
        beats);
    Editor editor;
    open_duel(&editor, "");
    editor_drop_file(&editor, "m.wav");
    CHECK_CONTAINS(editor.notice.text, "120 BPM");
    tap_beats(&editor, 1.32, 0.5);
    CHECK(editor.document->steps.count == 2);
    tap_beats(&editor, 1.58, 0.5); // on the off-beats
    CHECK_NEAR(beat_grid_nearest(editor_beats(&editor), 9), 9.05, 0.01);
    tap_beats(&editor, 1.32, 0.25);
    CHECK_NEAR(beat_grid_position(editor_beats(&editor), 9.3) -
                   beat_grid_position(editor_beats(&editor), 8.3),
               4, 0.1);
    tap_beats(&editor, 1, 0.7); // against the music
    CHECK_NEAR(beat_grid_nearest(editor_beats(&editor), 8.1), 8, 0.04);
    press_keys(&editor, "Shift+U");
    CHECK_NEAR(beat_grid_nearest(editor_beats(&editor), 9.2), 9.3, 0.01);
    editor_free(&editor);
}

static double key_world_time(const Editor *editor, size_t index) {
    const Clip *clip = clip_of(editor, 0);
    const PathSpline *spline = camera_path_spline(document_camera(editor->document, clip));
    return clip_world_time(clip, spline->waypoints[index].clip_seconds);
}

TEST(camera_keys_stay_with_the_action_when_time_changes) {
    static const char *const edits[] = {"R", "Shift+R", "B", "R Delete", "Ctrl+. Ctrl+. R"};
    for (size_t i = 0; i <= COUNT_OF(edits); i++) {
        Editor editor;
        open_duel(&editor,
                  ",'from':5,'to':8,'camera':{'type':'path','keys':[{'at':0,'pos':[0,1,9]},"
                  "{'at':1.5,'pos':[1,1,9]},{'at':2.9,'pos':[2,1,9]}]}");
        editor_seek(&editor, 0.5);
        if (i < COUNT_OF(edits))
            press_keys(&editor, edits[i]);
        else
            CHECK(type_setting(&editor, "speed", "0.1"));
        CHECK_NEAR(key_world_time(&editor, 0), 5, 1e-5);
        CHECK_NEAR(key_world_time(&editor, 1), 6.5, 1e-5);
        CHECK_NEAR(key_world_time(&editor, 2), 7.9, 1e-5);
        editor_free(&editor);
    }
}

TEST(keys_keep_their_places_when_they_become_relative_and_their_roll_when_rolled) {
    Editor editor;
    open_duel(&editor, "");
    View views[3];
    for (int i = 0; i < 3; i++) {
        editor_seek(&editor, 2 * i + 1);
        press_keys(&editor, i == 1 ? "[ [ [ [" : "\\");
        free_camera_orbit(&editor.free_camera, 0.7, -0.1);
        views[i] = editor_view(&editor);
        press_keys(&editor, "C");
    }
    CHECK_NEAR(fabs(roll_degrees(views[1])), 10, 0.5);
    press_keys(&editor, "F");
    json_t *hero = json_string("hero");
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 0; i < 3; i++) {
            editor_seek(&editor, 2 * i + 1);
            CHECK_NEAR(vec_distance(editor_view(&editor).position, views[i].position), 0, 1e-4);
            CHECK_NEAR(degrees_between(editor_view(&editor).rotation, views[i].rotation), 0, 0.01);
        }
        CHECK(edit_set_path_parent(editor.document, clip_of(&editor, 0), pass ? NULL : hero));
    }
    json_decref(hero);
    editor_free(&editor);
}

TEST(each_channel_of_a_key_changes_alone) {
    for (KeyChannel channel = 0; channel < KEY_CHANNEL_COUNT; channel++) {
        Editor editor;
        open_duel(&editor, ",'camera':{'type':'path','keys':[{'pos':[0,1,9],'rot':[0,0,0,1]},"
                           "{'at':2,'pos':[1,1,9]},{'at':4}]}");
        Camera *old_camera = document_camera(editor.document, clip_of(&editor, 0));
        const TimelineHandleId id = {.kind = TIMELINE_ITEM_CAMERA_KEY, .list_index = 1};
        CHECK(key_channel_add(editor.document, id, channel, 5));
        Camera *camera = document_camera(editor.document, clip_of(&editor, 0));
        for (KeyChannel other = 0; other < KEY_CHANNEL_COUNT; other++) {
            for (int seconds = 0; seconds <= 4; seconds += 2)
                CHECK_NEAR(key_channel_value(camera, seconds, other) -
                               key_channel_value(old_camera, seconds, other),
                           other == channel && seconds == 2 ? 5 : 0, 1e-3);
        }
        editor_free(&editor);
    }
}

TEST(a_typed_start_past_the_end_moves_the_clip_and_lost_bullet_time_is_announced) {
    Editor editor;
    open_duel(&editor, ",'clips':[{'from':1,'to':3,'bullet_time':[{'at':2}]}]");
    CHECK(type_setting(&editor, "from", "hit#2"));
    CHECK(clip_of(&editor, 0)->time_map.from == 7 && clip_of(&editor, 0)->time_map.to == 9);
    CHECK_CONTAINS(editor.notice.text, "Bullet time was in the part that is cut off");
    press_keys(&editor, "Ctrl+Z Shift+Right O");
    CHECK_CONTAINS(editor.notice.text, "Bullet time was in the part that is cut off");
    press_keys(&editor, "Ctrl+Z Ctrl+Shift+R");
    CHECK(clip_of(&editor, 0)->time_map.from == 3 && clip_of(&editor, 0)->time_map.to == 1);
    editor_free(&editor);
}

TEST(numbers_need_no_brackets_and_rotations_are_typed_as_angles) {
    Editor editor;
    open_duel(&editor, ",'camera':{'type':'fixed','pos':[0,1,0]}");
    CHECK(type_setting(&editor, "camera.screen", "0.5, .2"));
    CHECK_SHOT(&editor, "camera.screen", "[0.5,0.2]");
    CHECK(type_setting(&editor, "camera.rot", "90 0"));
    CHECK_SHOT(&editor, "camera.rot", "[0,0.707107,0,0.707107]");
    CHECK(!type_setting(&editor, "speed", "1,5"));
    editor_free(&editor);
}

TEST(a_transition_and_titles_go_where_the_playhead_is) {
    Editor editor;
    open_duel(&editor, THREE_CLIPS);
    editor_seek(&editor, 3.5);
    press_keys(&editor, "Ctrl+T Shift+Right Shift+Right Shift+Right X Shift+T");
    CHECK(clip_of(&editor, 2)->transition.type == TRANSITION_DISSOLVE);
    CHECK(clip_of(&editor, 3)->transition.type == TRANSITION_CUT);
    CHECK_SHOT(&editor, "overlays.titles", "[{'text':'Title','from':5,'to':8}]");
    CHECK(editor.playhead.frame == 159 && editor_selected_handle(&editor)->end_film_time == 6);
    press_keys(&editor, "Delete");
    CHECK_SHOT(&editor, "overlays", "null");
    editor_seek(&editor, 4.2);
    press_keys(&editor, "Ctrl+T");
    CHECK(clip_of(&editor, 2)->transition.type == TRANSITION_CUT);
    editor_free(&editor);
}

TEST(the_director_keeps_the_length_and_the_replays_of_a_montage) {
    Editor editor;
    open_duel(&editor, ",'clips':[{'to':3},{'replay':'b.jsonl','to':59},{'from':5,'to':8}]");
    for (int i = 0; i < 2; i++) {
        press_keys(&editor, "Ctrl+Shift+D");
        double seconds[2] = {0};
        EACH (clip, editor_timeline(&editor)->clips)
            seconds[clip->time_map.from >= 50] += clip->length_seconds;
        CHECK(editor.document->current_step == (size_t)i + 1);
        CHECK_NEAR(seconds[0], 6, 1e-6);
        CHECK_NEAR(seconds[1], 9, 1e-6);
    }
    editor_free(&editor);
}

TEST(the_directors_cuts_are_snapped_to_the_beats_in_the_same_step) {
    Editor editor;
    open_duel(&editor, BEATS);
    press_keys(&editor, "Ctrl+Shift+D");
    CHECK(editor.document->current_step == 1 && editor_timeline(&editor)->clips.count > 1);
    CHECK_NEAR(remainder(clip_of(&editor, 1)->film_start - 0.3, 0.5), 0, 1e-3);
    editor_free(&editor);
}

TEST(settings_that_only_one_replay_can_have_do_not_stop_a_montage) {
    Editor editor;
    open_duel(&editor, ",'hit_stop':[{'every':'hit'}],'trails':{'entities':['boss']},"
                       "'shake':{'trauma':[{'at':4}]},"
                       "'clips':[{'to':5},{'replay':'b.jsonl','to':55}]");
    editor_open_source(&editor, 1);
    press_keys(&editor, "Return");
    CHECK(editor_timeline(&editor)->clips.count == 3);
    CHECK_NEAR(timeline_length_seconds(editor_timeline(&editor)), 13.1, 1e-6);
    press_keys(&editor, "Ctrl+Shift+D");
    CHECK(editor.document->current_step == 2);
    CHECK_SHOT(&editor, "trails", "{'entities':['boss']}");
    editor_free(&editor);
}

TEST(an_edit_leaves_the_films_titles_and_the_next_key_as_they_were) {
    Editor editor;
    open_duel(&editor,
              ",'overlays':{'titles':[{'text':'A','to':1}]},'clips':[{'to':2.31},{'from':3,"
              "'camera':{'type':'path','keys':[{'pos':[9,1,9],'fov':30,'look_at':'boss'},{}]}}]");
    editor_seek(&editor, 5);
    size_t index = 0;
    json_t *text = json_string("B");
    CHECK(edit_set_item_setting(editor.document, editor_clip(&editor), "overlays.titles", &index,
                                "text", text));
    json_decref(text);
    CHECK_SHOT(&editor, "overlays.titles", "[{'text':'B','to':1}]");
    press_keys(&editor, "F");
    editor.free_camera = (FreeCamera){.position = {1, 2, 3}, .fov_degrees = 70};
    press_keys(&editor, "C");
    const json_t *keys = rt_json_get_path(clip_of(&editor, 1)->source_json, "camera.keys");
    json_t *last =
        rt_json_parse_user_input("{\"at\":7,\"pos\":[9,1,9],\"look_at\":\"boss\",\"fov\":30}");
    CHECK(json_equal(json_array_get(keys, 2), last));
    json_decref(last);
    // The cut is between two frames, and nearer to the earlier.
    editor_select_handle(&editor, (TimelineHandleId){TIMELINE_ITEM_CAMERA_KEY, 1, 0});
    editor_show_selected_handle(&editor);
    CHECK(editor_clip(&editor)->index == 1);
    editor_free(&editor);
}

TEST(a_rebound_key_is_taken_from_its_old_action_and_is_remembered) {
    Keymap keymap = {0}, loaded = {0};
    CHECK(keymap_bind(&keymap, ACTION_SPLIT_CLIP, "B", &test_report));
    CHECK(keymap_bind(&keymap, ACTION_ADD_MARKER, "F5", &test_report));
    CHECK(keymap_bind(&keymap, ACTION_LOCK_ON, "F5", &test_report));
    keymap_load(&loaded, &test_report);
    ActionId id;
    CHECK(keymap_find(&loaded, "B", &id) && id == ACTION_SPLIT_CLIP);
    CHECK(keymap_find(&loaded, "F5", &id) && id == ACTION_LOCK_ON);
    CHECK(!keymap_find(&loaded, "X", &id) && !keymap_find(&loaded, "M", &id));
    CHECK_OWNED_TEXT(keymap_expand(&loaded, "{Split}, {Bullet time}, {Undo}"),
                     "B, Bullet time, Ctrl+Z");
    CHECK(keymap_reset(&keymap, &test_report));
    keymap_load(&loaded, &test_report);
    CHECK(keymap_find(&loaded, "B", &id) && id == ACTION_ADD_BULLET_TIME);
    keymap_free(&loaded);
    keymap_free(&keymap);
}

RUN_TESTS(CASE(a_clip_of_another_replay_is_marked_and_starts_plain),
          CASE(the_first_marked_clip_replaces_the_uncut_replay_and_ends_on_a_beat),
          CASE(a_slip_and_a_roll_move_no_other_cut), CASE(later_cuts_can_be_kept_through_any_edit),
          CASE(keeping_cuts_never_cuts_off_the_moment_that_is_slowed),
          CASE(an_edit_that_cannot_keep_later_cuts_changes_nothing),
          CASE(a_clip_with_a_length_keeps_its_speeds_when_it_is_trimmed),
          CASE(cuts_and_events_are_put_on_beats),
          CASE(taps_choose_among_the_beats_of_the_music_or_else_replace_them),
          CASE(camera_keys_stay_with_the_action_when_time_changes),
          CASE(keys_keep_their_places_when_they_become_relative_and_their_roll_when_rolled),
          CASE(each_channel_of_a_key_changes_alone),
          CASE(a_typed_start_past_the_end_moves_the_clip_and_lost_bullet_time_is_announced),
          CASE(numbers_need_no_brackets_and_rotations_are_typed_as_angles),
          CASE(a_transition_and_titles_go_where_the_playhead_is),
          CASE(the_director_keeps_the_length_and_the_replays_of_a_montage),
          CASE(the_directors_cuts_are_snapped_to_the_beats_in_the_same_step),
          CASE(settings_that_only_one_replay_can_have_do_not_stop_a_montage),
          CASE(an_edit_leaves_the_films_titles_and_the_next_key_as_they_were),
          CASE(a_rebound_key_is_taken_from_its_old_action_and_is_remembered))

// A glTF as a replay, levels that move, levels of detail, LUT files and readouts. None of it draws.
#include "puppet.h"
#include "studio.h"

#include <retake/retake.h>

#include "camera/lens.h"
#include "measure/readings.h"
#include "model/detail.h"
#include "model/shape.h"
#include "scene/sheet.h"

static Vec3 place_of(const Scene *scene, const char *name, double time) {
    int body = scene_find(scene, name, &heard);
    CHECK(body >= 0);
    return scene_place(scene, body, moment_at(time)).world.origin;
}

TEST(a_gltf_s_first_clips_are_a_replay_with_named_entities) {
    write_puppet("'skin':0");
    Take *take = open_replay("puppet.gltf");
    CHECK_SAYS(warnings, "the clip \"step\" is left out");
    CHECK(rt_take_start(take) == 0 && rt_take_end(take) == 2);
    Scene *scene = scene_create(take, &heard);
    // "linear" has taken the tip 6 m out, and "turn" has turned the base by 60 degrees.
    CHECK_VEC(place_of(scene, "tip", 1), 3, 3 * sqrt(3), 0, 1e-5);
    CHECK_VEC(place_of(scene, "tip", 2), -5, 5 * sqrt(3), 0, 1e-5);
    scene_destroy(scene);
    rt_take_close(take);
    CHECK(retake("import puppet.gltf -o a.take") == 0 && retake("dump a.take -o a.jsonl") == 0 &&
          retake("camera a.jsonl -o a.csv") == 0);
}

TEST(a_gltf_s_camera_and_sun_become_the_recording_s) {
    write_square(
        "",
        "'camera':0,'translation':[1,2,3],'rotation':[0,0.70710678,0,0.70710678],'scale':[2,2,2],"
        "'extensions':{'KHR_lights_punctual':{'light':0}},",
        "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.1}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','intensity':2049,'"
        "color':[1,0.5,0]}]}},");
    Set set;
    set_open(&set, "a.gltf", "{}");
    View view = shoot_framing(&set.shoot, 0, 0).view;
    CHECK_VEC(view.position, 1, 2, 3, 0);
    CHECK_NEAR(degrees_between(view.rotation, turn_degrees(0, 90, 0)), 0, 1e-5);
    CHECK_NEAR(view.fov_degrees, 28.6479, 1e-4);
    CHECK_VEC(set.scene->environment.to_sun, 1, 0, 0, 1e-6);
    CHECK_VEC(set.scene->environment.sun, 3 / PI, 1.5 / PI, 0, 0.004);
    set_close(&set);
}

TEST(a_model_with_no_camera_is_shown_whole_on_the_stage) {
    write_square("", "'translation':[100,0,0],", "");
    Set set;
    set_open(&set, "a.gltf", "{}");
    Framing framing = shoot_framing(&set.shoot, 0, 0);
    Lens lens = lens_for(framing.view, framing.optics, (Size){100, 100});
    for (int corner = 0; corner < 4; corner++) {
        Vec3 seen = lens_project(&lens, (Vec3){corner & 1 ? 104 : 96, corner & 2 ? 4 : -4});
        double edge = fmax(fabs(seen.x), fabs(seen.y));
        CHECK(seen.z > 0 && edge > 0.4 && edge < 1);
    }
    CHECK(set.scene->environment.is_bare && framing.view.position.z > 0);
    set_close(&set);
    CHECK(retake("dump a.gltf -o a.jsonl") == 0 &&
          retake("camera a.jsonl --set camera.type=orbit -o a.csv") == 0);
}

TEST(beside_shapes_only_what_moves_gets_a_stand_in) {
    Take *take = open_log(
        "{'entity':'floor','size':9}\n{'t':0,'entity':'floor'}\n{'entity':'mark'}\n{'t':0,'entity':"
        "'mark'}\n"
        "{'entity':'car'}\n{'t':0,'entity':'car'}\n{'t':1,'entity':'car','pos':[9,0,0]}\n");
    Scene *scene = scene_create(take, &heard);
    CHECK(scene->parts.count > 1);
    EACH (part, scene->parts)
        CHECK(part->body == scene_find(scene, part->staged ? "car" : "floor", &heard));
    scene_destroy(scene);
    rt_take_close(take);
}

TEST(the_chase_scene_plays_as_blender_animated_it) {
    Set set;
    set_open(&set, shared_file("bench/chase.glb"), "{}");
    CHECK(set.shoot.timeline.frame_count == 60);
    CHECK_VEC(place_of(set.scene, "rival", 0), 52, 0.65, -1.8, 1e-6);
    CHECK_VEC(shoot_framing(&set.shoot, 0, 0).view.position, 2.5, 1.5, 7.5, 1e-6);
    CHECK(place_of(set.scene, "hero", 1).x > 10 && place_of(set.scene, "rival", 1).x < 42);
    set_close(&set);
}

TEST(a_level_s_clips_loop_and_its_pictures_scroll) {
    write_puppet("'skin':0");
    write_square("'extras':{'retake_scroll':[0.25,0]},", "", "");
    write_text(
        "a.jsonl",
        "{'retake_log':1,'level':'puppet.gltf'}\n{'entity':'tip','joint':'tip'}\n{'t':0,'entity':'"
        "tip'}\n"
        "{'entity':'belt','model':'a.gltf'}\n{'t':0,'entity':'belt'}\n{'t':9,'entity':'belt'}\n");
    Take *take = open_replay("a.jsonl");
    Scene *scene = scene_create(take, &heard);
    CHECK_VEC(place_of(scene, "tip", 7), 3, 3 * sqrt(3), 0, 1e-5);
    CHECK_NEAR(sheet_crop(scene, &scene->parts.items[1], moment_at(3)).shift[0], 0.75, 0);
    scene_destroy(scene);
    rt_take_close(take);
}

// No point of a coarser ball may be further inside than its grade says, give or take the library's
// estimate.
TEST(coarser_grades_have_fewer_triangles_and_keep_near_the_surface) {
    Model model = {0};
    shape_add_mesh(&model, SHAPE_SPHERE, (Vec3){2, 2, 2}, 0);
    const Primitive *ball = model.primitives.items;
    Detail detail = detail_create(ball, false, false);
    size_t full = 0, coarse = 0;
    EACH (piece, detail.pieces) {
        const Grade *grade = piece_grade(piece, 0.03);
        full += piece_grade(piece, 0)->count;
        coarse += grade->count;
        for (size_t i = grade->first; i < grade->first + grade->count; i += 3) {
            Vec3 sum = {0};
            for (size_t j = 0; j < 3; j++)
                sum = vec_add(sum, vec_from_floats(
                                       ball->vertices.items[detail.indices.items[i + j]].position));
            CHECK_NEAR(vec_length(sum) / 3, 1, 0.06);
        }
    }
    CHECK(full == ball->indices.count && coarse <= full / 2);
    size_t culled = 0;
    EACH (cluster, detail.clusters) {
        bool is_away = cluster_faces_away(cluster, (Vec3){0, 0, 100});
        culled += is_away;
        CHECK(!is_away || cluster->bounds.high.z < 0.15);
    }
    CHECK(culled > 0);
    detail_free(&detail);
    model_free(&model);
}

TEST(a_cube_file_reads_as_people_save_it_or_says_what_is_wrong) {
    static const char untidy[] = "\xef\xbb\xbf# graded\r\nTITLE 'a # b'\r\n\r\n "
                                 "lut_1d_size\t2 \r\n0 0 2.5e-1 # black\r\n1.0\t1\t1";
    const char *const good[] = {"LUT_1D_SIZE 2\n0 0 0.25\n1 1 1\n", untidy,
                                "LUT_1D_SIZE 2\r0 0 .25\r1 1 1\r"};
    static const char *const bad[][2] = {
        {"LUT_3D_SIZE 2\n0 0 0\n", "its size needs 8 rows of colours, but it has 1"},
        {"LUT_1D_SIZE 2\n0 0 0,25\n1 1 1\n", "a.cube:2: expected 3 numbers, with a point"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 nan 1\n", "a.cube:3: expected 3 numbers"},
        {"LUT_3D_SIZE 900\n", "a.cube:1: the size must be a whole number from 2 to 256"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1\n", "its domain's end is not above"},
        {"hello\n", "not a .cube file"}};
    Lut lut;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        write_text("a.cube", "%s", good[i]);
        CHECK(lut_load("a.cube", &lut, &heard) && lut.curves.side == 2 &&
              lut.curves.colors[2] == 0.25F);
        lut_free(&lut);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        write_text("a.cube", "%s", bad[i][0]);
        CHECK(!lut_load("a.cube", &lut, &heard));
        CHECK_SAYS(heard.message, bad[i][1]);
        lut_free(&lut);
    }
}

TEST(readouts_give_timecode_and_speed) {
    char text[READING_SIZE];
    reading_of_frame(3723 * 24 + 5, (Rate){24000, 1001}, text);
    assert_string_equal(text, "01:02:03:05");
    reading_of_time(-61.9996, text);
    assert_string_equal(text, "-1:02.000");
    Take *take =
        open_log("{'entity':'a'}\n{'t':0,'entity':'a'}\n{'t':1,'entity':'a','pos':[6,0,8]}\n"
                 "{'t':1.001,'entity':'a','pos':[900,0,0],'teleport':true}\n{'t':2.001,'entity':'a'"
                 ",'pos':[920,0,0]}\n");
    Scene *scene = scene_create(take, &heard);
    CHECK_NEAR(reading_of_speed(scene, 1, moment_at(0.5), SPEED_KPH), 36, 1e-9);
    CHECK_NEAR(reading_of_speed(scene, 1, moment_at(0), SPEED_MPH), 22.369, 1e-3);
    CHECK_NEAR(reading_of_speed(scene, 1, moment_at(1.001), SPEED_KNOTS), 38.877, 1e-3);
    scene_destroy(scene);
    rt_take_close(take);
}

TEST(a_game_records_lamps_effects_and_an_orthographic_camera_in_its_own_units) {
    RetakeRecorder *recorder =
        retake_open(&(RetakeRecording){.path = "a.take", .axes = RETAKE_AXES_UNREAL});
    RetakeId torch = retake_declare_entity(
        recorder, &(RetakeEntity){"torch", .light = {"#ff0000", 2, 500, 40},
                                  .effect = {RETAKE_EFFECT_FLAME, .size = 30}});
    for (int tick = 0; tick < 3; tick++) {
        retake_tick(recorder, tick);
        retake_record_pose(recorder, torch, (Vec3){0}, QUAT_IDENTITY);
        retake_record_camera(recorder, NULL, (View){{0}, QUAT_IDENTITY, tick < 2 ? 1200 : 50},
                             tick < 2 ? RETAKE_ORTHOGRAPHIC : 0);
    }
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_OK && retake("dump a.take -o a.jsonl") == 0);
    Take *take = open_replay("a.jsonl");
    Scene *scene = scene_create(take, &heard);
    const Light *light = &scene->lamps.items[0].light;
    CHECK(light->kind == LIGHT_SPOT && light->range == 5 && light->color.x == 2 &&
          light->color.y == 0);
    CHECK(scene->emitters.items[0].kind == EFFECT_FLAME);
    CHECK_NEAR(scene->emitters.items[0].size, 0.3, 1e-12);
    int camera = rt_take_find(take, KIND_CAMERA, "game");
    CHECK(rt_sample_ortho_height(take, camera, moment_at(1.5)) == 12 &&
          rt_sample_ortho_height(take, camera, moment_at(2)) == 0);
    scene_destroy(scene);
    rt_take_close(take);
}

RUN_TESTS(CASE(a_gltf_s_first_clips_are_a_replay_with_named_entities),
          CASE(a_gltf_s_camera_and_sun_become_the_recording_s),
          CASE(a_model_with_no_camera_is_shown_whole_on_the_stage),
          CASE(beside_shapes_only_what_moves_gets_a_stand_in),
          CASE(the_chase_scene_plays_as_blender_animated_it),
          CASE(a_level_s_clips_loop_and_its_pictures_scroll),
          CASE(coarser_grades_have_fewer_triangles_and_keep_near_the_surface),
          CASE(a_cube_file_reads_as_people_save_it_or_says_what_is_wrong),
          CASE(readouts_give_timecode_and_speed),
          CASE(a_game_records_lamps_effects_and_an_orthographic_camera_in_its_own_units))

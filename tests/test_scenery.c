// A glTF as a replay, levels that move, levels of detail, LUT files and readouts. None of it draws.
#include "drawing.h"
#include "skinned_model.h"

#include <retake/retake.h>

#include "camera/lens.h"
#include "measure/readout.h"
#include "model/lod.h"
#include "model/shape.h"
#include "scene/uv_transform.h"

static Vec3 place_of(const Scene *scene, const char *name, double time) {
    int body = scene_find_body(scene, name, &test_report);
    CHECK(body >= 0);
    return scene_place_body(scene, body, sample_time_at(time)).world.origin;
}

TEST(a_gltf_s_first_clips_are_a_replay_with_named_entities) {
    write_skinned_model("'skin':0");
    Take *take = open_replay("puppet.gltf");
    CHECK_CONTAINS(test_warnings, "the clip \"step\" is left out");
    CHECK(rt_take_start(take) == 0 && rt_take_end(take) == 2);
    Scene *scene = scene_create(take, &test_report);
    // "linear" has taken the tip 6 m out, and "turn" has turned the base by 60 degrees.
    CHECK_VEC(place_of(scene, "tip", 1), 3, 3 * sqrt(3), 0, 1e-5);
    CHECK_VEC(place_of(scene, "tip", 2), -5, 5 * sqrt(3), 0, 1e-5);
    scene_destroy(scene);
    rt_take_destroy(take);
    CHECK(run_retake("import puppet.gltf -o a.take") == 0 &&
          run_retake("dump a.take -o a.jsonl") == 0 && run_retake("camera a.jsonl -o a.csv") == 0);
}

TEST(a_gltf_s_camera_and_sun_become_the_recording_s) {
    write_square_gltf(
        "",
        "'camera':0,'translation':[1,2,3],'rotation':[0,0.70710678,0,0.70710678],'scale':[2,2,2],"
        "'extensions':{'KHR_lights_punctual':{'light':0}},",
        "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.1}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','intensity':2049,'"
        "color':[1,0.5,0]}]}},");
    ShotFixture set;
    fixture_open(&set, "a.gltf", "{}");
    View view = prepared_shot_evaluate(&set.prepared, 0, 0).view;
    CHECK_VEC(view.position, 1, 2, 3, 0);
    CHECK_NEAR(degrees_between(view.rotation, rotation_from_degrees(0, 90, 0)), 0, 1e-5);
    CHECK_NEAR(view.fov_degrees, 28.6479, 1e-4);
    CHECK_VEC(set.scene->environment.to_sun, 1, 0, 0, 1e-6);
    CHECK_VEC(set.scene->environment.sun_color, 3 / PI, 1.5 / PI, 0, 0.004);
    fixture_free(&set);
}

TEST(a_model_with_no_camera_is_shown_whole_on_the_stage) {
    write_square_gltf("", "'translation':[100,0,0],", "");
    ShotFixture set;
    fixture_open(&set, "a.gltf", "{}");
    CameraState framing = prepared_shot_evaluate(&set.prepared, 0, 0);
    Lens lens = lens_from_view(framing.view, framing.optics, (ImageSize){100, 100});
    for (int corner = 0; corner < 4; corner++) {
        Vec3 seen = lens_project(&lens, (Vec3){corner & 1 ? 104 : 96, corner & 2 ? 4 : -4});
        double edge = fmax(fabs(seen.x), fabs(seen.y));
        CHECK(seen.z > 0 && edge > 0.4 && edge < 1);
    }
    CHECK(set.scene->environment.uses_default_stage && framing.view.position.z > 0);
    fixture_free(&set);
    CHECK(run_retake("dump a.gltf -o a.jsonl") == 0 &&
          run_retake("camera a.jsonl --set camera.type=orbit -o a.csv") == 0);
}

TEST(beside_shapes_only_what_moves_gets_a_stand_in) {
    Take *take = open_log(
        "{'entity':'floor','size':9}\n{'t':0,'entity':'floor'}\n{'entity':'mark'}\n{'t':0,'entity':"
        "'mark'}\n"
        "{'entity':'car'}\n{'t':0,'entity':'car'}\n{'t':1,'entity':'car','pos':[9,0,0]}\n");
    Scene *scene = scene_create(take, &test_report);
    CHECK(scene->parts.count > 1);
    EACH (part, scene->parts)
        CHECK(part->body ==
              scene_find_body(scene, part->is_stand_in ? "car" : "floor", &test_report));
    scene_destroy(scene);
    rt_take_destroy(take);
}

TEST(the_chase_scene_plays_as_blender_animated_it) {
    ShotFixture set;
    fixture_open(&set, shared_file("bench/chase.glb"), "{}");
    CHECK(set.prepared.timeline.frame_count == 60);
    CHECK_VEC(place_of(set.scene, "rival", 0), 52, 0.65, -1.8, 1e-6);
    CHECK_VEC(prepared_shot_evaluate(&set.prepared, 0, 0).view.position, 2.5, 1.5, 7.5, 1e-6);
    CHECK(place_of(set.scene, "hero", 1).x > 10 && place_of(set.scene, "rival", 1).x < 42);
    fixture_free(&set);
}

TEST(a_level_s_clips_loop_and_its_pictures_scroll) {
    write_skinned_model("'skin':0");
    write_square_gltf("'extras':{'retake_scroll':[0.25,0]},", "", "");
    write_text(
        "a.jsonl",
        "{'retake_log':1,'level':'puppet.gltf'}\n{'entity':'tip','joint':'tip'}\n{'t':0,'entity':'"
        "tip'}\n"
        "{'entity':'belt','model':'a.gltf'}\n{'t':0,'entity':'belt'}\n{'t':9,'entity':'belt'}\n");
    Take *take = open_replay("a.jsonl");
    Scene *scene = scene_create(take, &test_report);
    CHECK_VEC(place_of(scene, "tip", 7), 3, 3 * sqrt(3), 0, 1e-5);
    CHECK_NEAR(uv_transform_at(scene, &scene->parts.items[1], sample_time_at(3)).offset[0], 0.75,
               0);
    scene_destroy(scene);
    rt_take_destroy(take);
}

// No point of a coarser ball may be further inside than its grade says, give or take the library's
// estimate.
TEST(coarser_grades_have_fewer_triangles_and_keep_near_the_surface) {
    Model model = {0};
    shape_add_mesh(&model, SHAPE_SPHERE, (Vec3){2, 2, 2}, 0);
    const Primitive *ball = model.primitives.items;
    LodSet detail = lod_set_build(ball, false, false);
    size_t full = 0, coarse = 0;
    EACH (piece, detail.chunks) {
        const Lod *grade = mesh_chunk_select_lod(piece, 0.03);
        full += mesh_chunk_select_lod(piece, 0)->index_count;
        coarse += grade->index_count;
        for (size_t i = grade->first_index; i < grade->first_index + grade->index_count; i += 3) {
            Vec3 sum = {0};
            for (size_t j = 0; j < 3; j++)
                sum = vec_add(sum, vec_from_floats(
                                       ball->vertices.items[detail.indices.items[i + j]].position));
            CHECK_NEAR(vec_length(sum) / 3, 1, 0.06);
        }
    }
    CHECK(full == ball->indices.count && coarse <= full / 2);
    size_t culled = 0;
    EACH (cluster, detail.meshlets) {
        bool is_away = meshlet_is_back_facing(cluster, (Vec3){0, 0, 100});
        culled += is_away;
        CHECK(!is_away || cluster->bounds.max.z < 0.15);
    }
    CHECK(culled > 0);
    lod_set_free(&detail);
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
        CHECK(lut_load("a.cube", &lut, &test_report) && lut.curves.size == 2 &&
              lut.curves.colors[2] == 0.25F);
        lut_free(&lut);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        write_text("a.cube", "%s", bad[i][0]);
        CHECK(!lut_load("a.cube", &lut, &test_report));
        CHECK_CONTAINS(test_report.message, bad[i][1]);
        lut_free(&lut);
    }
}

TEST(readouts_give_timecode_and_speed) {
    char text[READOUT_TEXT_SIZE];
    readout_format_timecode(3723 * 24 + 5, (FrameRate){24000, 1001}, text);
    assert_string_equal(text, "01:02:03:05");
    readout_format_time(-61.9996, text);
    assert_string_equal(text, "-1:02.000");
    Take *take =
        open_log("{'entity':'a'}\n{'t':0,'entity':'a'}\n{'t':1,'entity':'a','pos':[6,0,8]}\n"
                 "{'t':1.001,'entity':'a','pos':[900,0,0],'teleport':true}\n{'t':2.001,'entity':'a'"
                 ",'pos':[920,0,0]}\n");
    Scene *scene = scene_create(take, &test_report);
    CHECK_NEAR(readout_speed(scene, 1, sample_time_at(0.5), SPEED_KPH), 36, 1e-9);
    CHECK_NEAR(readout_speed(scene, 1, sample_time_at(0), SPEED_MPH), 22.369, 1e-3);
    CHECK_NEAR(readout_speed(scene, 1, sample_time_at(1.001), SPEED_KNOTS), 38.877, 1e-3);
    scene_destroy(scene);
    rt_take_destroy(take);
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
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_OK &&
          run_retake("dump a.take -o a.jsonl") == 0);
    Take *take = open_replay("a.jsonl");
    Scene *scene = scene_create(take, &test_report);
    const Light *light = &scene->lights.items[0].light;
    CHECK(light->kind == LIGHT_SPOT && light->range == 5 && light->color.x == 2 &&
          light->color.y == 0);
    CHECK(scene->emitters.items[0].kind == EFFECT_FLAME);
    CHECK_NEAR(scene->emitters.items[0].size, 0.3, 1e-12);
    int camera = rt_take_find(take, KIND_CAMERA, "game");
    CHECK(rt_sample_ortho_height(take, camera, sample_time_at(1.5)) == 12 &&
          rt_sample_ortho_height(take, camera, sample_time_at(2)) == 0);
    scene_destroy(scene);
    rt_take_destroy(take);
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

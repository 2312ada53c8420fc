// Scenes that are built from a glTF as a replay, and from a recording's level, lights and effects.
// Nothing here is drawn.
#include "drawing.h"
#include "skinned_model.h"

#include <retake/retake.h>

#include "camera/lens.h"
#include "model/glb.h"
#include "scene/uv_transform.h"

static Vec3 entity_position(const Scene *scene, const char *entity_name, double time) {
    int body = scene_find_body(scene, entity_name, &test_report);
    CHECK(body >= 0);
    return scene_place_body(scene, body, sample_time_at(time)).world.origin;
}

TEST(a_gltf_s_first_animations_are_a_replay_with_named_entities) {
    write_skinned_model("'skin':0");
    Take *take = open_replay("puppet.gltf");
    CHECK_CONTAINS(test_warnings, "the clip \"step\" is left out");
    CHECK(rt_take_start(take) == 0);
    CHECK(rt_take_end(take) == 2);
    Scene *scene = scene_create(take, &test_report);
    // "linear" has taken the tip 6 m out, and "turn" has rotated the base by 60 degrees.
    CHECK_VEC(entity_position(scene, "tip", 1), 3, 3 * sqrt(3), 0, 1e-5);
    CHECK_VEC(entity_position(scene, "tip", 2), -5, 5 * sqrt(3), 0, 1e-5);
    scene_destroy(scene);
    rt_take_destroy(take);
    CHECK(run_retake("import puppet.gltf -o a.take") == 0);
    CHECK(run_retake("dump a.take -o a.jsonl") == 0);
    CHECK(run_retake("camera a.jsonl -o a.csv") == 0);
}

// Writes "a.gltf", with the nodes "post" and "lift". Its first animation, "pose", holds both at the
// origin for a second. Its second, "rise", raises "lift" by 8 m in two seconds.
static void write_gltf_with_constant_animation(void) {
    static const float buffer[] = {0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 8, 0, 1, 0, 0};
    static const struct {
        const char *type;
        size_t first_float, element_count;
    } accessors[] = {
        {"SCALAR", 0, 2}, // the times of "pose"
        {"SCALAR", 2, 2}, // the times of "rise"
        {"VEC3", 4, 2},   // the values of "pose"
        {"VEC3", 7, 2},   // the values of "rise"
        {"VEC3", 7, 3},   // a triangle
    };
    CHECK(output_write_file("a.bin", buffer, sizeof buffer, &test_report));
    write_text("a.gltf",
               "{'asset':{'version':'2.0'},'buffers':[{'uri':'a.bin'}],"
               "'bufferViews':[{'buffer':0,'byteLength':%zu}],'accessors':[",
               sizeof buffer);
    for (size_t i = 0; i < COUNT_OF(accessors); i++) {
        append_text(
            "a.gltf",
            "%s{'bufferView':0,'componentType':%d,'byteOffset':%zu,'type':'%s','count':%zu}",
            i ? "," : "", GLTF_FLOAT, accessors[i].first_float * sizeof(float), accessors[i].type,
            accessors[i].element_count);
    }
    append_text("a.gltf", "],'meshes':[{'primitives':[{'attributes':{'POSITION':4}}]}],"
                          "'nodes':[{'name':'post','mesh':0},{'name':'lift','mesh':0}],"
                          "'animations':["
                          "{'name':'pose','samplers':[{'input':0,'output':2}],'channels':["
                          "{'sampler':0,'target':{'node':0,'path':'translation'}},"
                          "{'sampler':0,'target':{'node':1,'path':'translation'}}]},"
                          "{'name':'rise','samplers':[{'input':1,'output':3}],'channels':["
                          "{'sampler':0,'target':{'node':1,'path':'translation'}}]}]}");
}

TEST(a_constant_animation_is_overridden_by_one_that_moves) {
    write_gltf_with_constant_animation();
    ShotFixture fixture;
    fixture_open(&fixture, "a.gltf", "{}");
    CHECK_CONTAINS(test_warnings, "the clip \"pose\" moves nothing");
    CHECK(rt_take_end(fixture.take) == 2);
    CHECK_VEC(entity_position(fixture.scene, "lift", 1), 0, 4, 0, 1e-9);
    fixture_free(&fixture);
}

TEST(a_gltf_s_camera_and_sun_become_the_recording_s) {
    const char *node_keys =
        "'camera':0,'translation':[1,2,3],'rotation':[0,0.70710678,0,0.70710678],'scale':[2,2,2],"
        "'extensions':{'KHR_lights_punctual':{'light':0}},";
    const char *file_keys =
        "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.1}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':["
        "{'type':'directional','intensity':2049,'color':[1,0.5,0]}]}},";
    write_square_gltf("", node_keys, file_keys);
    ShotFixture fixture;
    fixture_open(&fixture, "a.gltf", "{}");
    View view = prepared_shot_evaluate(&fixture.prepared, 0, 0).view;
    CHECK_VEC(view.position, 1, 2, 3, 0);
    CHECK_NEAR(degrees_between(view.rotation, rotation_from_degrees(0, 90, 0)), 0, 1e-5);
    CHECK_NEAR(view.fov_degrees, 28.6479, 1e-4);
    CHECK_VEC(fixture.scene->environment.to_sun, 1, 0, 0, 1e-6);
    CHECK_VEC(fixture.scene->environment.sun_color, 3 / PI, 1.5 / PI, 0, 0.004);
    fixture_free(&fixture);
}

TEST(a_model_with_no_camera_is_shown_whole_on_the_default_stage) {
    write_square_gltf("", "'translation':[100,0,0],", "");
    static const Vec3 corners[] = {{96, -4, 0}, {104, -4, 0}, {96, 4, 0}, {104, 4, 0}};
    ShotFixture fixture;
    fixture_open(&fixture, "a.gltf", "{}");
    CameraState camera = prepared_shot_evaluate(&fixture.prepared, 0, 0);
    Lens lens = lens_from_view(camera.view, camera.optics, (ImageSize){100, 100});
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        Vec3 projected = lens_project(&lens, corners[i]);
        double fraction_to_edge = fmax(fabs(projected.x), fabs(projected.y));
        CHECK(projected.z > 0);
        CHECK(fraction_to_edge > 0.4 && fraction_to_edge < 1);
    }
    CHECK(fixture.scene->environment.uses_default_stage);
    CHECK(camera.view.position.z > 0);
    fixture_free(&fixture);
    CHECK(run_retake("dump a.gltf -o a.jsonl") == 0);
    CHECK(run_retake("camera a.jsonl --set camera.type=orbit -o a.csv") == 0);
}

TEST(the_chase_scene_plays_as_blender_animated_it) {
    ShotFixture fixture;
    fixture_open(&fixture, shared_file("bench/chase.glb"), "{}");
    CHECK(fixture.prepared.timeline.frame_count == 60);
    CHECK_VEC(entity_position(fixture.scene, "rival", 0), 52, 0.65, -1.8, 1e-6);
    CHECK_VEC(prepared_shot_evaluate(&fixture.prepared, 0, 0).view.position, 2.5, 1.5, 7.5, 1e-6);
    CHECK(entity_position(fixture.scene, "hero", 1).x > 10);
    CHECK(entity_position(fixture.scene, "rival", 1).x < 42);
    fixture_free(&fixture);
}

TEST(where_some_entities_have_shapes_only_those_that_move_get_a_stand_in) {
    Take *take = open_log("{'entity':'floor','size':9}\n"
                          "{'t':0,'entity':'floor'}\n"
                          "{'entity':'mark'}\n"
                          "{'t':0,'entity':'mark'}\n"
                          "{'entity':'car'}\n"
                          "{'t':0,'entity':'car'}\n"
                          "{'t':1,'entity':'car','pos':[9,0,0]}\n");
    Scene *scene = scene_create(take, &test_report);
    CHECK(scene->parts.count > 1);
    EACH (part, scene->parts) {
        const char *entity_name = part->is_stand_in ? "car" : "floor";
        CHECK(part->body == scene_find_body(scene, entity_name, &test_report));
    }
    scene_destroy(scene);
    rt_take_destroy(take);
}

TEST(a_level_s_animations_loop_and_textures_scroll) {
    write_skinned_model("'skin':0");
    write_square_gltf("'extras':{'retake_scroll':[0.25,0]},", "", "");
    write_text("a.jsonl", "{'retake_log':1,'level':'puppet.gltf'}\n"
                          "{'entity':'tip','joint':'tip'}\n"
                          "{'t':0,'entity':'tip'}\n"
                          "{'entity':'belt','model':'a.gltf'}\n"
                          "{'t':0,'entity':'belt'}\n"
                          "{'t':9,'entity':'belt'}\n");
    Take *take = open_replay("a.jsonl");
    Scene *scene = scene_create(take, &test_report);
    CHECK_VEC(entity_position(scene, "tip", 7), 3, 3 * sqrt(3), 0, 1e-5);
    const MeshPart *belt = &scene->parts.items[1];
    CHECK_NEAR(uv_transform_at(scene, belt, sample_time_at(3)).offset[0], 0.75, 0);
    scene_destroy(scene);
    rt_take_destroy(take);
}

// Records "a.take" in centimetres: a torch, and a camera that is orthographic until time 2.
static void record_torch_in_unreal_units(void) {
    RetakeRecorder *recorder =
        retake_open(&(RetakeRecording){.path = "a.take", .axes = RETAKE_AXES_UNREAL});
    const RetakeEntity declaration = {
        .name = "torch",
        .light = {.color = "#ff0000", .intensity = 2, .range = 500, .cone = 40},
        .effect = {.kind = RETAKE_EFFECT_FLAME, .size = 30}};
    RetakeId torch = retake_declare_entity(recorder, &declaration);
    for (int tick = 0; tick < 3; tick++) {
        bool is_orthographic = tick < 2;
        // For an orthographic camera, `fov_degrees` holds the height of the view.
        View view = {.rotation = QUAT_IDENTITY, .fov_degrees = is_orthographic ? 1200 : 50};
        retake_tick(recorder, tick);
        retake_record_pose(recorder, torch, (Vec3){0}, QUAT_IDENTITY);
        retake_record_camera(recorder, NULL, view, is_orthographic ? RETAKE_ORTHOGRAPHIC : 0);
    }
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_OK);
}

TEST(a_game_records_lights_effects_and_an_orthographic_camera_in_its_own_units) {
    record_torch_in_unreal_units();
    CHECK(run_retake("dump a.take -o a.jsonl") == 0);
    Take *take = open_replay("a.jsonl");
    Scene *scene = scene_create(take, &test_report);
    const Light *light = &scene->lights.items[0].light;
    CHECK(light->kind == LIGHT_SPOT);
    CHECK(light->range == 5);
    CHECK(light->color.x == 2 && light->color.y == 0);
    CHECK(scene->emitters.items[0].kind == EFFECT_FLAME);
    CHECK_NEAR(scene->emitters.items[0].size, 0.3, 1e-12);
    int camera = rt_take_find(take, KIND_CAMERA, "game");
    CHECK(rt_sample_ortho_height(take, camera, sample_time_at(1.5)) == 12);
    CHECK(rt_sample_ortho_height(take, camera, sample_time_at(2)) == 0);
    scene_destroy(scene);
    rt_take_destroy(take);
}

RUN_TESTS(CASE(a_gltf_s_first_animations_are_a_replay_with_named_entities),
          CASE(a_constant_animation_is_overridden_by_one_that_moves),
          CASE(a_gltf_s_camera_and_sun_become_the_recording_s),
          CASE(a_model_with_no_camera_is_shown_whole_on_the_default_stage),
          CASE(the_chase_scene_plays_as_blender_animated_it),
          CASE(where_some_entities_have_shapes_only_those_that_move_get_a_stand_in),
          CASE(a_level_s_animations_loop_and_textures_scroll),
          CASE(a_game_records_lights_effects_and_an_orthographic_camera_in_its_own_units))

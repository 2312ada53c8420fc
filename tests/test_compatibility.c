// A take, a log and a shot of version 1, which every later release must open as they are. The
// values here are those that the log was written from.
#include "support.h"

#include "take/decode.h"
#include "take/framing.h"
#include "take/recorded_camera.h"

#define FROZEN_FOLDER SOURCE_ROOT "/tests/frozen/"

// If another test here fails, mend the reader and not these files. A new version gets new files
// beside these.
TEST(the_files_are_as_they_were_frozen) {
    static const struct {
        const char *name;
        uint32_t checksum;
    } files[] = {{"v1.take", 0x8f1d5316},
                 {"v1.jsonl", 0xac458e4d},
                 {"v1.json", 0xe45d8eca},
                 {"flag.gltf", 0x24547258}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *path = rt_format(FROZEN_FOLDER "%s", files[i].name);
        Bytes content = {0};
        CHECK(io_read_file(path, &content, &test_report));
        assert_int_equal(rt_crc32(content.items, content.count), files[i].checksum);
        rt_bytes_free(&content);
        free(path);
    }
}

// The hero's three axes need the take's three ways of storing a column that changes.
static void check_entities(Take *take) {
    for (int i = 0; i <= 40; i++)
        CHECK_VEC(pose_at(take, "hero", i / 8.0).position, i * i / 100.0, (float)(i / 3.0),
                  -i / 7.0, 0);
    const Definition *hero =
        rt_take_definition(take, KIND_ENTITY, rt_take_find(take, KIND_ENTITY, "hero"));
    assert_string_equal(rt_entity_properties(&hero->properties).label, "H\xc3\xa9ro");
    CHECK_NEAR(
        degrees_between(pose_at(take, "lamp", 0.125).rotation, rotation_from_degrees(0, 90, 0)), 0,
        1e-6);
    CHECK_VEC(pose_at(take, "lamp", 0.99).position, 0, 2, 0, 0);
    CHECK_VEC(pose_at(take, "lamp", 1).position, 0, 9, 0, 0);
    CHECK_VEC(pose_at(take, "lamp", 1).scale, 1, 2, 3, 0);
    CHECK(pose_at(take, "lamp", 2.99).exists && !pose_at(take, "lamp", 3).exists);
}

static void check_camera(Take *take) {
    RecordedCamera camera = rt_recorded_camera(take, "game");
    CHECK(camera.shake.seed == 7 && camera.shake.decay == 0.5 && camera.shake.max_angle.y == 4);
    View last = rt_sample_camera(take, camera.unshaken_track, sample_time_at(5));
    CHECK_VEC(last.position, 10, 2, 10, 0);
    CHECK(last.fov_degrees == 55);
    const double *focus = rt_sample_latest_row(take, camera.focus_track, 4);
    assert_string_equal(rt_take_definition(take, KIND_ENTITY, focus[FOCUS_TARGET])->name, "flag");
    CHECK_NEAR(rt_sample_trauma(take, camera.trauma_track, 0.5, 2.5), 0.75 + 0.5 - 1.5 * 0.5,
               1e-12);
    CHECK(rt_recorded_rig(&camera).stances[RETAKE_STAND].length_a == 6);
    const double *tick = rt_sample_latest_row(take, camera.rig_track, 1);
    RetakeRigInput input = rt_recorded_rig_input(take, &camera, tick, 0);
    CHECK(input.seconds == 0.25 && input.subject.z == 3 && input.target.x == 4);
    RetakeRigState rig = rt_rig_load_state(tick);
    CHECK(rig.yaw == 101 && rig.pitch == 102 && rig.fov_degrees == 116 && rig.ease_seconds == 125);
}

static void check_inputs_and_events(Take *take) {
    CHECK(rt_sample_input_delta(take, rt_take_find(take, KIND_INPUT, "look_x"), 0, 5) == 3 - 1);
    CHECK(rt_sample_input_level(take, rt_take_find(take, KIND_INPUT, "throttle"), 3.9) == 0.75);
    EventIndex events = {.take = take};
    event_index_load(&events);
    CHECK(events.events.count == 2 && events.events.items[0].time == 1 &&
          events.events.items[1].time == 4);
    assert_string_equal(events.events.items[0].entity, "hero");
    assert_string_equal(events.events.items[1].name, "finish");
    event_index_free(&events);
    const double *hit = rt_sample_latest_row(take, rt_take_find(take, KIND_EVENT, ""), 1);
    CHECK(hit[EVENT_VALUE] == 12);
    CHECK_VEC(vec_load(hit + EVENT_POSITION), 1, 2, 3, 0);
}

static void check_scene(Take *take) {
    Scene *scene = scene_create(take, &test_report);
    CHECK(scene && scene->parts.count == 3 && scene->assets.images.count == 1);
    CHECK_VEC(scene->environment.background_color, 1, 0, 0, 1e-12);
    CHECK_VEC(scene->parts.items[0].material.base_color, 0, 1, 0, 1e-12);
    CHECK_VEC(
        scene_place_body(scene, scene_find_body(scene, "lamp", &test_report), sample_time_at(0))
            .world.origin,
        0, 2, 0, 0);
    // The clip "hoist" raises the cloth by 2 m a second.
    const MeshPart *cloth = &scene->parts.items[2];
    CHECK_VEC(scene->assets.primitives.items[cloth->primitive].bounds.max, 2, 3, 0, 0);
    CHECK_VEC(scene_place_body(scene, cloth->body, sample_time_at(1.5)).world.origin, 10, 3, 0,
              1e-9);
    Image texture;
    CHECK(image_decode(rt_bytes_cursor(scene->assets.images.items), &texture, &test_report) &&
          texture.width == 2);
    assert_memory_equal(texture.pixels, "\xff\x80\x00\xff\x00\x40\xc0\xff", 8);
    free(texture.pixels);
    scene_destroy(scene);
}

static void check_replay(const char *path) {
    Take *take = open_replay(path);
    CHECK(rt_take_check(take) && rt_take_start(take) == 0 && rt_take_end(take) == 5);
    check_entities(take);
    check_camera(take);
    check_inputs_and_events(take);
    check_scene(take);
    assert_string_equal(test_warnings, "");
    rt_take_destroy(take);
}

TEST(the_version_1_take_opens) {
    check_replay(FROZEN_FOLDER "v1.take");
}

TEST(the_version_1_log_opens) {
    check_replay(FROZEN_FOLDER "v1.jsonl");
}

// Its clips last 1 s, 2 s at half speed, 1 s backwards, and 3 s with a hold of 1 s.
TEST(the_version_1_shot_opens) {
    ShotFixture fixture = {.shot = shot_create(), .replays = {.report = &test_report}};
    CHECK(shot_add_file(fixture.shot, FROZEN_FOLDER "v1.json", &test_report) &&
          fixture.shot->replay_paths.count == 1);
    PUSH(fixture.replays.default_paths, rt_copy_text(fixture.shot->replay_paths.items[0]));
    CHECK(prepared_shot_init(&fixture.prepared, &fixture.replays, fixture.shot, &test_report));
    const Timeline *timeline = &fixture.prepared.timeline;
    CHECK(timeline->frame_count == 70 &&
          image_size_equal(timeline->output.size, (ImageSize){320, 180}));
    static const struct {
        int64_t frame;
        double world_time;
    } times[] = {{5, 0.5}, {20, 1.5}, {35, 3}, {45, 2.5}, {55, 3}, {65, 3.5}};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        CHECK_NEAR(prepared_shot_world_time(&fixture.prepared, times[i].frame, 0).time,
                   times[i].world_time, 1e-9);
    CHECK_VEC(prepared_shot_evaluate(&fixture.prepared, 0, 0).view.position, 0, 2, 10, 1e-12);
    View fixed = prepared_shot_evaluate(&fixture.prepared, 20, 0).view;
    CHECK_VEC(fixed.position, 1, 2, 3, 1e-12);
    CHECK_NEAR(degrees_between(fixed.rotation, QUAT_IDENTITY), 0, 1e-6);
    CHECK_NEAR(fixed.fov_degrees, 30, 1e-9);
    CHECK_VEC(prepared_shot_evaluate(&fixture.prepared, 35, 0).view.position, 4, 5, 0, 1e-6);
    assert_string_equal(test_warnings, "");
    fixture_free(&fixture);
}

RUN_TESTS(CASE(the_files_are_as_they_were_frozen), CASE(the_version_1_take_opens),
          CASE(the_version_1_log_opens), CASE(the_version_1_shot_opens))

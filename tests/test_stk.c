// SuperTuxKart: a made-up installation, and then Debian's real one.
#include "support.h"

#include <glob.h>
#include <sys/stat.h>

#include "import/import.h"
#include "scene/deformer.h"
#include "take/properties.h"

#define HACIENDA "replay/standard_intermediate_hacienda.replay"

// One untextured triangle: the origin, (1, 0, 0) and (0, 0.5, 0).
static void write_mesh(const char *path) {
    Bytes mesh = {0};
    static const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 0.5F, 0};
    rt_bytes_put(&mesh, "SP\x0a\0", 4);
    rt_bytes_put(&mesh, (float[6]){0}, 24);
    rt_bytes_put(&mesh,
                 "\1\0\0\0"
                 "\1\0\1\0"
                 "\3\0\0\0\3\0\0\0\0\0",
                 18);
    rt_bytes_put(&mesh, corners, sizeof corners);
    rt_bytes_put(&mesh, "\0\1\2", 3);
    CHECK(output_write_file(path, mesh.items, mesh.count, &test_report));
    rt_bytes_free(&mesh);
}

static void install_addons(void) {
    static const char *const folders[] = {"",
                                          "/addons",
                                          "/addons/tracks",
                                          "/addons/tracks/my track",
                                          "/addons/tracks/my track/library",
                                          "/addons/tracks/my track/library/tree",
                                          "/addons/karts",
                                          "/addons/karts/bee"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *path = rt_format("supertuxkart%s", folders[i]);
        mkdir(path, 0777);
        free(path);
    }
#define TRACK "supertuxkart/addons/tracks/my track/"
    write_mesh(TRACK "a.spm");
    write_mesh(TRACK "library/tree/a.spm");
    write_text(TRACK "library/tree/node.xml", "<scene><object model='a.spm' xyz='2 0 0'/></scene>");
    write_text(TRACK "scene.xml",
               "<scene><track model='a.spm'/><library name='tree' xyz='10 0 0' hpr='90 90 0'/>"
               "<object model='a.spm' interaction='physicsonly'/><object model='a.spm' if='false'/>"
               "<object model='a.spm' if='isTrackReverse'/><object model='lost.spm'/>"
               "<sun xyz='3 4 0' sun-diffuse='255 255 255' ambient='55 55 55'/></scene>");
    write_mesh("supertuxkart/addons/karts/bee/a.spm");
    write_text("supertuxkart/addons/karts/bee/kart.xml",
               "<kart model-file='a.spm'><wheels><front-right position='0.3 0.25 0.4' "
               "model='a.spm'/></wheels></kart>");
}

// The kart drives along +Z at 10 m/s, 2 m to the right, steering fully right.
static void write_race(const char *kart, int version, const char *line_end) {
    write_text("a.replay",
               "version: %d%skart: %s A &amp; B&#x2605;%skart_list_end%sreverse: 0%s"
               "track: addon_my track%sinfo: 12:30%ssize: 11%s",
               version, line_end, kart, line_end, line_end, line_end, line_end, line_end, line_end);
    for (int i = 0; i <= 10; i++)
        append_text("a.replay", "%g  2 0.3 %d  0 0 0 1  10 1  0.3 0.3 0.3 0.3 %s 0 %d 0 0 0%s",
                    i / 10.0, i, version == 4 ? "0  0 0.0 3 4 0  -5.5" : "", i >= 5, line_end);
}

static Take *open_race(void) {
    ImportOptions options = {(const char *[]){"supertuxkart", NULL}};
    return import_open_take((const char *[]){"a.replay"}, 1, &options, &test_report);
}

TEST(an_addon_race_arrives_in_retake_s_axes) {
    install_addons();
    for (int version = 3; version <= 4; version++) {
        write_race("addon_bee", version, version == 3 ? "\r\n" : "\n");
        Take *take = open_race();
        CHECK(take);
        CHECK_CONTAINS(test_warnings, "lost.spm is missing");
        Scene *scene = scene_create(take, &test_report);
        CHECK(scene->parts.count == 4 && scene->parts.items[2].body != LEVEL_BODY);
        // About X and then Y, a quarter each, takes the game's +X to -Z and its +Y to +X.
        CHECK_VEC(scene->parts.items[1].local_transform.origin, -10, 0, -2, 1e-12);
        CHECK_VEC(scene->parts.items[1].local_transform.y, -1, 0, 0, 1e-12);
        CHECK_VEC(scene->assets.primitives.items[0].bounds.min, -1, 0, 0, 0);
        CHECK_VEC(vec_from_floats(scene->assets.primitives.items[0].vertices.items[0].normal), 0, 0,
                  1, 0);
        CHECK_VEC(scene->environment.to_sun, -0.6, 0.8, 0, 1e-12);
        CHECK_NEAR(scene->environment.ambient_color.x, 55 / 255.0, 0.002);
        // The wheel is on the right, on the ground, turned right, and has rolled 0.25 m.
        Affine wheel =
            scene_place_body(scene, scene_find_body(scene, "addon_bee-front-right", &test_report),
                             sample_time_at(0.025))
                .world;
        CHECK_VEC(wheel.origin, -2.3, 0.25, 0.65, 1e-12);
        CHECK_VEC(wheel.x, sqrt(0.75), 0, 0.5, 1e-12);
        CHECK_NEAR(wheel.z.y, -sin(1), 1e-12);
        int trauma = rt_take_find(take, KIND_TRAUMA, "game");
        CHECK(rt_sample_trauma(take, trauma, 1, 0.49) == 0 &&
              rt_sample_trauma(take, trauma, 1, 0.5) == 0.65);
        CHECK(rt_sample_latest_row(take, rt_take_find(take, KIND_INPUT, "steer"), 1)[INPUT_VALUE] ==
              1);
        const Definition *kart =
            rt_take_definition(take, KIND_ENTITY, rt_take_find(take, KIND_ENTITY, "addon_bee"));
        assert_string_equal(rt_properties_get_text(&kart->properties, "label"),
                            "A & B\xe2\x98\x85");
        scene_destroy(scene);
        rt_take_destroy(take);
    }
}

// The game's frame 26 is at one second. The kart reaches z = 5 at 0.5 s.
TEST(scenery_moves_lamps_shine_and_items_are_taken) {
    install_addons();
    mkdir("supertuxkart/models", 0777);
    write_mesh("supertuxkart/models/banana.spm");
    write_text(TRACK "scene.xml",
               "<scene><track model='a.spm'/><object model='a.spm' xyz='1 2 3'><curve "
               "channel='LocX' interpolation='linear' extend='cyclic'>"
               "<p c='1 0'/><p c='11 4'/></curve></object><light xyz='5 6 7' distance='9' "
               "energy='0.5' color='255 0 0'/>"
               "<banana x='2' y='0.3' z='5'/><banana x='9' y='0.3' z='5'/></scene>");
    write_race("addon_bee", 4, "\n");
    Take *take = open_race();
    CHECK(take);
    Scene *scene = scene_create(take, &test_report);
    const MeshPart *parts = scene->parts.items;
    CHECK_VEC(scene_place_body(scene, parts[1].body, sample_time_at(0.5)).world.origin, -1, 2, 3,
              1e-5);
    CHECK_VEC(scene->lights.items[0].local_transform.origin, -5, 6, 7, 0);
    CHECK(scene->lights.items[0].light.range == 9 && scene->lights.items[0].light.color.y == 0);
    CHECK_NEAR(scene_place_body(scene, parts[2].body, sample_time_at(0.3)).world.y.y, 1, 1e-6);
    CHECK_NEAR(scene_place_body(scene, parts[2].body, sample_time_at(0.7)).world.y.y, 0, 0.01);
    CHECK_NEAR(scene_place_body(scene, parts[3].body, sample_time_at(0.7)).world.y.y, 1, 1e-6);
    CHECK(!pose_at(take, "addon_bee-boost-left", 0.49).exists &&
          pose_at(take, "addon_bee-boost-left", 0.5).exists);
    CHECK(rt_take_find(take, KIND_ENTITY, "addon_bee-nitro-left") < 0);
    scene_destroy(scene);
    rt_take_destroy(take);
}

// A kart's right is its -X.
TEST(the_driver_leans_into_the_turn) {
    Take *take = open_replay(stk_file(HACIENDA));
    Scene *scene = scene_create(take, &test_report);
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    int steer = rt_take_find(take, KIND_INPUT, "steer"), turns[2] = {0};
    Deformer bend = {0};
    for (int second = 0; second < 60; second++) {
        const double *row = rt_sample_latest_row(take, steer, second);
        SampleTime moment = sample_time_at(row[ROW_TIME]);
        double steering = row[INPUT_VALUE], sideways = 0;
        scene_place_all_bodies(scene, moment, placements);
        EACH (part, scene->parts) {
            if (!part->is_deformed)
                continue;
            deformer_set_pose(&bend, scene, part, placements, moment);
            for (size_t i = 0; i < bend.primitive->vertices.count; i++)
                sideways += deformer_vertex_position(&bend, i).x -
                            bend.primitive->vertices.items[i].position[0];
        }
        CHECK(fabs(steering) < 0.5 || sideways * steering < -1);
        turns[steering > 0] += fabs(steering) >= 0.5;
    }
    CHECK(turns[0] && turns[1]);
    deformer_free(&bend);
    free(placements);
    scene_destroy(scene);
    rt_take_destroy(take);
}

TEST(addons_are_found_in_the_user_s_folder) {
    install_addons();
    write_race("addon_bee", 4, "\n");
    CHECK(run_retake("XDG_DATA_HOME=. info a.replay") == 0 &&
          !strstr(read_text("stderr"), "stand-in"));
    check_refused("info a.replay", 1, "the track \"addon_my track\" is not installed");
}

TEST(a_missing_kart_gets_a_stand_in) {
    install_addons();
    write_race("nobody", 4, "\n");
    Take *take = open_race();
    CHECK(take && pose_at(take, "nobody-rear-left", 0).exists);
    CHECK_CONTAINS(test_warnings, "the kart \"nobody\" gets a stand-in");
    rt_take_destroy(take);
}

TEST(a_bad_row_is_named_and_a_cut_one_is_left_out) {
    install_addons();
    write_race("addon_bee", 4, "\n");
    append_text("a.replay", "1.1  2 0.3");
    Take *take = open_race();
    CHECK(take && rt_take_end(take) == 1);
    rt_take_destroy(take);
    append_text("a.replay", "\n");
    CHECK(!open_race());
    CHECK_CONTAINS(test_report.message, "a.replay:19: the row has 3 numbers; version 4 has 26");
}

TEST(all_of_debian_s_replays_open) {
    glob_t found;
    char *pattern = rt_format("%s/*.replay", stk_file("replay"));
    CHECK(glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc >= 29);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        test_warnings[0] = 0;
        ShotFixture set;
        fixture_open(&set, found.gl_pathv[i], "{}");
        CHECK(!test_warnings[0] ||
              (strstr(test_warnings, "stand-in") && !strchr(test_warnings, '\n')[1]));
        CHECK(set.scene->environment.sky_assets[0] && set.scene->parts.count > 40);
        CHECK(rt_take_start(set.take) == 0 && rt_take_end(set.take) > 30);
        fixture_free(&set);
    }
    globfree(&found);
    free(pattern);
}

TEST(hacienda_shakes_on_the_boost_and_the_landing) {
    ShotFixture set;
    fixture_open(&set, stk_file(HACIENDA), "{'output':{'fps':100}}");
    CHECK(prepared_shot_evaluate(&set.prepared, 936, 0).trauma == 0 &&
          prepared_shot_evaluate(&set.prepared, 940, 0).trauma > 0.5);
    CHECK(prepared_shot_evaluate(&set.prepared, 1099, 0).trauma == 0 &&
          prepared_shot_evaluate(&set.prepared, 1102, 0).trauma > 0.5);
    CHECK_VEC(pose_at(set.take, "emule", 0).position, 0.733706, -0.700188, -2.245290, 0);
    EntityPose before = pose_at(set.take, "emule", 9), after = pose_at(set.take, "emule", 9.01);
    Vec3 travel = vec_scale(vec_sub(after.position, before.position), 100);
    CHECK_NEAR(vec_dot(travel, quat_rotate(before.rotation, (Vec3){0, 0, 1})), 24.5, 0.1);
    fixture_free(&set);
}

TEST(replays_of_one_track_race_as_ghosts) {
    char *first = rt_copy_text(stk_file("replay/standard_novice_olivermath.replay"));
    CHECK(run_retake("info %s %s", first, first) == 0);
    CHECK_CONTAINS(read_text("stdout"), "  kiki (2): 1541 samples");
    CHECK_CONTAINS(read_text("stdout"), "  kiki-rear-left (2): 1541 samples, parent kiki (2)");
    CHECK(run_retake("info %s %s", first, stk_file(HACIENDA)) == 1);
    CHECK_CONTAINS(read_text("stderr"), "recorded on hacienda");
    free(first);
}

RUN_TESTS(CASE(an_addon_race_arrives_in_retake_s_axes),
          CASE(scenery_moves_lamps_shine_and_items_are_taken), CASE(the_driver_leans_into_the_turn),
          CASE(addons_are_found_in_the_user_s_folder), CASE(a_missing_kart_gets_a_stand_in),
          CASE(a_bad_row_is_named_and_a_cut_one_is_left_out), CASE(all_of_debian_s_replays_open),
          CASE(hacienda_shakes_on_the_boost_and_the_landing),
          CASE(replays_of_one_track_race_as_ghosts))

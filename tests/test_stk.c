// Importing SuperTuxKart races: from a made-up installation, and then from Debian's real one.
#include "support.h"

#include "os/wildcards.h"
#include <glib.h>

#include "import/import.h"
#include "scene/deformer.h"
#include "take/decode.h"

// ---- A made-up installation

#define TRACK_FOLDER "supertuxkart/addons/tracks/my track/"
#define KART_FOLDER "supertuxkart/addons/karts/bee/"

static void create_folder(const char *path) {
    CHECK(g_mkdir_with_parents(path, 0777) == 0);
}

// Writes a .spm mesh of one untextured triangle: the origin, (1, 0, 0) and (0, 0.5, 0).
static void write_triangle_mesh(const char *path) {
    static const float unused_bounds[6] = {0};
    static const float positions[9] = {0, 0, 0, 1, 0, 0, 0, 0.5F, 0};
    static const uint8_t indices[3] = {0, 1, 2};
    Bytes mesh = {0};
    rt_bytes_put(&mesh, "SP", 2);
    rt_bytes_put_uint(&mesh, 1 << 3 | 2, 1); // version 1, and the type that has no skeleton
    rt_bytes_put_uint(&mesh, 0, 1);          // no normals, colours or tangents
    rt_bytes_put(&mesh, unused_bounds, sizeof unused_bounds);
    rt_bytes_put_uint(&mesh, 1, 2); // one material
    rt_bytes_put_uint(&mesh, 0, 2); // whose two texture names are empty
    rt_bytes_put_uint(&mesh, 1, 2); // one sector
    rt_bytes_put_uint(&mesh, 1, 2); // of one part
    rt_bytes_put_uint(&mesh, 3, 4); // with three vertices
    rt_bytes_put_uint(&mesh, 3, 4); // and three indices
    rt_bytes_put_uint(&mesh, 0, 2); // and the first material
    rt_bytes_put(&mesh, positions, sizeof positions);
    rt_bytes_put(&mesh, indices, sizeof indices);
    CHECK(output_write_file(path, mesh.items, mesh.count, &test_report));
    rt_bytes_free(&mesh);
}

// The track has a main mesh, a library object, three objects that are not visible, and one whose
// mesh is missing. The kart has one wheel.
static void install_addons(void) {
    create_folder(TRACK_FOLDER "library/tree");
    write_triangle_mesh(TRACK_FOLDER "a.spm");
    write_triangle_mesh(TRACK_FOLDER "library/tree/a.spm");
    write_text(TRACK_FOLDER "library/tree/node.xml",
               "<scene><object model='a.spm' xyz='2 0 0'/></scene>");
    write_text(TRACK_FOLDER "scene.xml",
               "<scene>"
               "<track model='a.spm'/>"
               "<library name='tree' xyz='10 0 0' hpr='90 90 0'/>"
               "<object model='a.spm' interaction='physicsonly'/>"
               "<object model='a.spm' if='false'/>"
               "<object model='a.spm' if='isTrackReverse'/>"
               "<object model='lost.spm'/>"
               "<sun xyz='3 4 0' sun-diffuse='255 255 255' ambient='55 55 55'/>"
               "</scene>");
    create_folder(KART_FOLDER);
    write_triangle_mesh(KART_FOLDER "a.spm");
    write_text(KART_FOLDER "kart.xml",
               "<kart model-file='a.spm'>"
               "<wheels><front-right position='0.3 0.25 0.4' model='a.spm'/></wheels>"
               "</kart>");
}

// Writes "a.replay". For one second, the kart drives along +Z at 10 m/s, 2 m to the right, steering
// fully right. It has a zipper's boost from 0.5 s on.
static void write_race(const char *kart_name, int version, const char *line_end) {
    write_text("a.replay", "version: %d%s", version, line_end);
    append_text("a.replay", "kart: %s A &amp; B&#x2605;%s", kart_name, line_end);
    static const char *const header_lines[] = {"kart_list_end", "reverse: 0",
                                               "track: addon_my track", "info: 12:30", "size: 11"};
    for (size_t i = 0; i < COUNT_OF(header_lines); i++)
        append_text("a.replay", "%s%s", header_lines[i], line_end);
    const char *version_4_columns = version == 4 ? "0  0 0.0 3 4 0  -5.5" : "";
    for (int row = 0; row <= 10; row++) {
        bool has_zipper_boost = row >= 5;
        append_text("a.replay", "%g  2 0.3 %d  0 0 0 1  10 1  0.3 0.3 0.3 0.3 %s 0 %d 0 0 0%s",
                    row / 10.0, row, version_4_columns, has_zipper_boost, line_end);
    }
}

// Returns NULL if the race is refused.
static Take *open_race(void) {
    static const char *const data_folders[] = {"supertuxkart", NULL};
    ImportOptions options = {.game_folders.by_game[GAME_SUPERTUXKART] = data_folders};
    return import_open_take((const char *[]){"a.replay"}, 1, &options, &test_report);
}

static Affine body_transform(const Scene *scene, int body, double time) {
    CHECK(body >= 0);
    return scene_place_body(scene, body, sample_time_at(time)).world;
}

static void check_addon_track(const Scene *scene) {
    // The main mesh and the tree are the level's. The kart's body and its wheel follow.
    CHECK(scene->parts.count == 4);
    CHECK(scene->parts.items[2].body != LEVEL_BODY);
    // A quarter of a turn about X, and then about Y, takes the game's +X to -Z, and its +Y to +X.
    const Affine *tree = &scene->parts.items[1].local_transform;
    CHECK_VEC(tree->origin, -10, 0, -2, 1e-12);
    CHECK_VEC(tree->y, -1, 0, 0, 1e-12);
    const Primitive *triangle = &scene->assets.primitives.items[0];
    CHECK_VEC(triangle->bounds.min, -1, 0, 0, 0);
    CHECK_VEC(vec_from_floats(triangle->vertices.items[0].normal), 0, 0, 1, 0);
    CHECK_VEC(scene->environment.to_sun, -0.6, 0.8, 0, 1e-12);
    // With no pictures for it, the ambient light is 2.93 times the sun's "ambient", decoded as
    // sRGB.
    CHECK_NEAR(scene->environment.ambient_faces[2].x, 2.93 * 0.0382, 0.002);
}

static void check_addon_kart(const Scene *scene) {
    // The wheel is on the right, on the ground, steered right, and has rolled 0.25 m.
    int wheel_body = scene_find_body(scene, "addon_bee-front-right", &test_report);
    Affine wheel = body_transform(scene, wheel_body, 0.025);
    CHECK_VEC(wheel.origin, -2.3, 0.25, 0.65, 1e-12);
    CHECK_VEC(wheel.x, sqrt(0.75), 0, 0.5, 1e-12);
    CHECK_NEAR(wheel.z.y, -sin(1), 1e-12);

    Take *take = scene->take;
    int trauma_track = rt_take_find(take, KIND_TRAUMA, "game");
    CHECK(rt_sample_trauma(take, trauma_track, 1, 0.49) == 0);
    CHECK(rt_sample_trauma(take, trauma_track, 1, 0.5) == 0.65);
    int steer_track = rt_take_find(take, KIND_INPUT, "steer");
    CHECK(rt_sample_latest_row(take, steer_track, 1)[INPUT_VALUE] == 1);
    int kart_track = rt_take_find(take, KIND_ENTITY, "addon_bee");
    const Definition *kart = rt_take_definition(take, KIND_ENTITY, kart_track);
    assert_string_equal(rt_entity_properties(&kart->properties).label, "A & B\xe2\x98\x85");
}

TEST(an_addon_race_arrives_in_retake_s_axes) {
    install_addons();
    for (int version = 3; version <= 4; version++) {
        write_race("addon_bee", version, version == 3 ? "\r\n" : "\n");
        Take *take = open_race();
        CHECK(take);
        CHECK_CONTAINS(test_warnings, "lost.spm is missing");
        Scene *scene = scene_create(take, &test_report);
        check_addon_track(scene);
        check_addon_kart(scene);
        scene_destroy(scene);
        rt_take_destroy(take);
    }
}

// The game's animation frame 26 is at one second. The kart reaches the first banana at 0.5 s.
TEST(objects_move_lights_shine_and_items_are_collected) {
    install_addons();
    create_folder("supertuxkart/models");
    write_triangle_mesh("supertuxkart/models/banana.spm");
    write_text(TRACK_FOLDER "scene.xml",
               "<scene>"
               "<track model='a.spm'/>"
               "<object model='a.spm' xyz='1 2 3'>"
               "<curve channel='LocX' interpolation='linear' extend='cyclic'>"
               "<p c='1 0'/><p c='11 4'/>"
               "</curve>"
               "</object>"
               "<light xyz='5 6 7' distance='9' energy='0.5' color='255 0 0'/>"
               "<banana x='2' y='0.3' z='5'/>"
               "<banana x='9' y='0.3' z='5'/>"
               "</scene>");
    write_race("addon_bee", 4, "\n");
    Take *take = open_race();
    CHECK(take);
    Scene *scene = scene_create(take, &test_report);
    int moving_object = scene->parts.items[1].body;
    int collected_banana = scene->parts.items[2].body;
    int missed_banana = scene->parts.items[3].body;
    CHECK_VEC(body_transform(scene, moving_object, 0.5).origin, -1, 2, 3, 1e-5);

    const SceneLight *light = &scene->lights.items[0];
    CHECK_VEC(light->local_transform.origin, -5, 6, 7, 0);
    CHECK(light->light.range == 9);
    CHECK(light->light.color.y == 0);

    // An item vanishes by shrinking.
    CHECK_NEAR(body_transform(scene, collected_banana, 0.3).y.y, 1, 1e-6);
    CHECK_NEAR(body_transform(scene, collected_banana, 0.7).y.y, 0, 0.01);
    CHECK_NEAR(body_transform(scene, missed_banana, 0.7).y.y, 1, 1e-6);

    CHECK(!pose_at(take, "addon_bee-boost-left", 0.49).exists);
    CHECK(pose_at(take, "addon_bee-boost-left", 0.5).exists);
    CHECK(rt_take_find(take, KIND_ENTITY, "addon_bee-nitro-left") < 0);
    scene_destroy(scene);
    rt_take_destroy(take);
}

TEST(addons_are_found_in_the_user_s_folder) {
    install_addons();
    write_race("addon_bee", 4, "\n");
    CHECK(run_retake("XDG_DATA_HOME=. info a.replay") == 0);
    CHECK(!strstr(read_text("stderr"), "stand-in"));
    check_refused("info a.replay", 1, "the track \"addon_my track\" is not installed");
}

TEST(a_missing_kart_gets_a_stand_in) {
    install_addons();
    write_race("nobody", 4, "\n");
    Take *take = open_race();
    CHECK(take);
    CHECK(pose_at(take, "nobody-rear-left", 0).exists);
    // The game's own karts may be installed on this machine, or not.
    CHECK(strstr(test_warnings, "the kart \"nobody\" gets a stand-in") ||
          strstr(test_warnings, "the kart \"nobody\" is drawn as tux"));
    rt_take_destroy(take);
}

TEST(a_bad_row_is_reported_and_a_truncated_one_is_left_out) {
    install_addons();
    write_race("addon_bee", 4, "\n");
    append_text("a.replay", "1.1  2 0.3");
    Take *take = open_race();
    CHECK(take);
    CHECK(rt_take_end(take) == 1);
    rt_take_destroy(take);

    append_text("a.replay", "\n");
    CHECK(!open_race());
    CHECK_CONTAINS(test_report.message, "a.replay:19: the row has 3 numbers; version 4 has 26");
}

// ---- Debian's installation

#define HACIENDA_REPLAY "replay/standard_intermediate_hacienda.replay"

// The sum, over the vertices of all deformed parts, of how far each has moved along its body's +X.
static double total_x_displacement(const Scene *scene, SampleTime time) {
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    scene_place_all_bodies(scene, time, placements);
    Deformer deformer = {0};
    double total = 0;
    EACH (part, scene->parts) {
        if (!part->is_deformed)
            continue;
        deformer_set_pose(&deformer, scene, part, placements, time);
        for (size_t i = 0; i < deformer.primitive->vertices.count; i++) {
            double rest_x = deformer.primitive->vertices.items[i].position[0];
            total += deformer_vertex_position(&deformer, i).x - rest_x;
        }
    }
    deformer_free(&deformer);
    free(placements);
    return total;
}

// Steering is positive to the right, and a kart's right is its -X.
TEST(the_driver_leans_into_the_turn) {
    Take *take = open_replay(stk_file(HACIENDA_REPLAY));
    Scene *scene = scene_create(take, &test_report);
    int steer_track = rt_take_find(take, KIND_INPUT, "steer");
    bool has_turned_left = false, has_turned_right = false;
    for (int second = 0; second < 60; second++) {
        const double *row = rt_sample_latest_row(take, steer_track, second);
        double steering = row[INPUT_VALUE];
        if (fabs(steering) < 0.5)
            continue;
        CHECK(total_x_displacement(scene, sample_time_at(row[ROW_TIME])) * steering < -1);
        if (steering > 0)
            has_turned_right = true;
        else
            has_turned_left = true;
    }
    CHECK(has_turned_left && has_turned_right);
    scene_destroy(scene);
    rt_take_destroy(take);
}

static bool has_warned_only_of_one_kart(void) {
    const char *first_line_end = strchr(test_warnings, '\n');
    return strstr(test_warnings, "is drawn as tux") && first_line_end && !first_line_end[1];
}

TEST(all_of_debian_s_replays_open) {
    char *pattern = rt_format("%s/*.replay", stk_file("replay"));
    StringList replays = os_expand_wildcards(pattern);
    CHECK(replays.count >= 29);
    for (size_t i = 0; i < replays.count; i++) {
        test_warnings[0] = '\0';
        ShotFixture fixture;
        fixture_open(&fixture, replays.items[i], "{}");
        CHECK(!test_warnings[0] || has_warned_only_of_one_kart());
        CHECK(fixture.scene->environment.sky_assets[0]);
        CHECK(fixture.scene->parts.count > 40);
        CHECK(rt_take_start(fixture.take) == 0);
        CHECK(rt_take_end(fixture.take) > 30);
        fixture_free(&fixture);
    }
    string_list_free(&replays);
    free(pattern);
}

static double trauma_at_frame(ShotFixture *fixture, int frame) {
    return prepared_shot_evaluate(&fixture->prepared, frame, 0).trauma;
}

TEST(hacienda_shakes_on_the_boost_and_the_landing) {
    ShotFixture fixture;
    fixture_open(&fixture, stk_file(HACIENDA_REPLAY), "{'output':{'fps':100}}");
    CHECK(trauma_at_frame(&fixture, 936) == 0);
    CHECK(trauma_at_frame(&fixture, 940) > 0.5);
    CHECK(trauma_at_frame(&fixture, 1099) == 0);
    CHECK(trauma_at_frame(&fixture, 1102) > 0.5);

    CHECK_VEC(pose_at(fixture.take, "emule", 0).position, 0.733706, -0.700188, -2.245290, 0);
    EntityPose before = pose_at(fixture.take, "emule", 9);
    EntityPose after = pose_at(fixture.take, "emule", 9.01);
    Vec3 velocity = vec_scale(vec_sub(after.position, before.position), 100);
    Vec3 forward = quat_rotate(before.rotation, (Vec3){0, 0, 1});
    CHECK_NEAR(vec_dot(velocity, forward), 24.5, 0.1);
    fixture_free(&fixture);
}

TEST(a_race_has_its_sounds_and_a_shot_can_name_another_kart) {
    write_text("s.json", "{'replay':'%s','import':{'models':{'emule':'gnu'}}}",
               stk_file(HACIENDA_REPLAY));
    CHECK(run_retake("allow %s", stk_file(HACIENDA_REPLAY)) == 0);
    CHECK(run_retake("info s.json") == 0);
    CHECK(!strstr(read_text("stderr"), "warning"));
    const char *info = read_text("stdout");
    CHECK_CONTAINS(info, "emule-engine: 1907 samples");
    CHECK_CONTAINS(info, "emule-skid: 42 samples"); // as many as its skid marks have
    CHECK(!strstr(info, "one-shots 0\n"));
}

TEST(replays_of_one_track_race_as_ghosts) {
    char *path = rt_copy_text(stk_file("replay/standard_novice_olivermath.replay"));
    CHECK(run_retake("info %s %s", path, path) == 0);
    CHECK_CONTAINS(read_text("stdout"), "  kiki (2): 1541 samples");
    CHECK_CONTAINS(read_text("stdout"), "  kiki-rear-left (2): 1541 samples, parent kiki (2)");
    CHECK(run_retake("info %s %s", path, stk_file(HACIENDA_REPLAY)) == 1);
    CHECK_CONTAINS(read_text("stderr"), "recorded on hacienda");
    free(path);
}

RUN_TESTS(CASE(an_addon_race_arrives_in_retake_s_axes),
          CASE(objects_move_lights_shine_and_items_are_collected),
          CASE(addons_are_found_in_the_user_s_folder), CASE(a_missing_kart_gets_a_stand_in),
          CASE(a_bad_row_is_reported_and_a_truncated_one_is_left_out),
          CASE(the_driver_leans_into_the_turn), CASE(all_of_debian_s_replays_open),
          CASE(hacienda_shakes_on_the_boost_and_the_landing),
          CASE(a_race_has_its_sounds_and_a_shot_can_name_another_kart),
          CASE(replays_of_one_track_race_as_ghosts))

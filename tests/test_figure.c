// Skins, morph targets, clips, joints and sockets.
#include "skinned_model.h"

#include "scene/deformer.h"

static Take *take;
static Scene *scene;

static void strike(void) {
    scene_destroy(scene);
    rt_take_destroy(take);
    scene = NULL;
    take = NULL;
}

// `lines` follow the declaration of the entity "p".
static void stage_model(const char *model, const char *lines) {
    strike();
    char *log = rt_format("{'entity':'p','model':'%s'}\n{'t':0,'entity':'p','pos':[0,0,0]}\n%s",
                          model, lines);
    take = open_log(log);
    scene = scene_create(take, &test_report);
    free(log);
}

static void stage(const char *lines) {
    write_skinned_model("'skin':0");
    stage_model("puppet.gltf", lines);
}

// Of everything that bends.
static Box extent_seen(SampleTime moment) {
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    scene_place_all_bodies(scene, moment, placements);
    Box box = BOX_EMPTY;
    Deformer bend = {0};
    EACH (part, scene->parts) {
        if (!part->is_deformed)
            continue;
        deformer_set_pose(&bend, scene, part, placements, moment);
        for (size_t i = 0; i < bend.primitive->vertices.count; i++) {
            Vec3 point = affine_transform_point(&placements[part->body].world,
                                                deformer_vertex_position(&bend, i));
            box = rt_box_union(box, (Box){point, point});
        }
    }
    deformer_free(&bend);
    free(placements);
    return box;
}

static Box extent(double time) {
    return extent_seen(sample_time_at(time));
}

static Vec3 place_of(const char *entity, double time) {
    return scene_place_body(scene, scene_find_body(scene, entity, &test_report),
                            sample_time_at(time))
        .world.origin;
}

#define CHECK_TIP(time, expected) CHECK_NEAR(extent(time).max.x, expected, 1e-6)

TEST(keys_are_stepped_linear_or_cubic_and_clips_loop_or_hold) {
    stage("{'t':1,'entity':'p','anim':'linear'}\n{'t':10,'entity':'p','anim':'step','anim_once':"
          "true}\n"
          "{'t':20,'entity':'p','anim':'cubic'}\n{'t':30,'entity':'p','anim':null}\n");
    CHECK_VEC(extent(0.5).min, -2, -1, 0, 0); // the mesh's own node has no say
    CHECK_TIP(0.5, 2);
    CHECK_TIP(1.5, 4);
    CHECK_TIP(4, 6);
    CHECK_TIP(11.9, 2);
    CHECK_TIP(12, 10);
    CHECK_TIP(15, 10);
    CHECK_TIP(21, 8); // half way, plus an eighth of the 16 m that its first speed would cover
    CHECK_TIP(31, 2);
    CHECK_VEC(scene_body_bounds(scene, scene_find_body(scene, "p", &test_report)).max, 2, 1, 0, 0);
    strike();
}

TEST(rotations_go_the_short_way_at_a_steady_rate_and_carry_sockets) {
    stage("{'entity':'flag','parent':'p','socket':'tip'}\n{'t':0,'entity':'flag','pos':[1,0,0]}\n"
          "{'t':0,'entity':'p','pos':[500000,0,0],'anim':'turn'}\n");
    CHECK_VEC(place_of("flag", 0.5), 500000 + 1.5 * sqrt(3), 1.5, 0, 1e-6);
    CHECK_VEC(extent(1.5).max, 500001, 2, 0, 1e-6);
    strike();
}

TEST(morph_targets_follow_clips_and_defaults_with_or_without_a_skin) {
    stage("{'t':0,'entity':'p','anim':'swell'}\n");
    CHECK_VEC(extent(0.5).max, 2, 3, 0, 1e-6);
    write_skinned_model("'weights':[0.5]");
    stage_model(
        "puppet.gltf",
        "{'t':1,'entity':'p','anim':'swell','anim_time':1,'anim_from':null,'anim_fade':0.5}\n");
    CHECK_VEC(extent(0).max, 2, 51.5, 0, 1e-6);
    CHECK_VEC(extent(1).max, 2, 51 + (4 + 0.5) / 2, 0, 1e-6);
    strike();
}

TEST(clip_time_is_interpolated_even_where_the_game_wraps_it) {
    stage(
        "{'t':0,'entity':'p','anim':'linear','anim_time':0}\n{'t':6,'entity':'p','anim_time':1.5}\n"
        "{'t':6.5,'entity':'p','anim_time':0.1}\n{'t':8,'entity':'p','anim_time':0.1}\n");
    CHECK_TIP(2, 4);      // at quarter speed
    CHECK_TIP(6.25, 9.2); // 1.8 s in, and not back through the middle
    CHECK_TIP(7, 2.4);    // paused
    strike();
}

TEST(a_cross_fade_is_continuous) {
    stage("{'t':0,'entity':'p','anim':'linear'}\n{'t':1,'entity':'p','anim':'step','anim_fade':1}\n"
          "{'t':1.5,'entity':'p','anim_fade':0}\n");
    CHECK_TIP(0.999999999, 6);
    CHECK_TIP(1, 6);
    CHECK_TIP(1.25, (7 + 2) / 2.0);
    CHECK_TIP(1.5, 2);
    strike();
}

TEST(a_shutter_never_crosses_a_change_of_clip_or_a_restart) {
    stage("{'t':0,'entity':'p','anim':'linear','anim_once':true}\n{'t':0.99,'entity':'p','anim_"
          "time':0.99}\n"
          "{'t':1,'entity':'p','anim_time':0}\n{'t':2,'entity':'p','anim':'step'}\n");
    CHECK_NEAR(extent_seen((SampleTime){1.01, 0.995}).max.x, 6.04, 1e-6);
    CHECK_NEAR(extent_seen((SampleTime){0.995, 1}).max.x, 2, 1e-6);
    CHECK_NEAR(extent_seen((SampleTime){2.25, 1.9}).max.x, 7, 1e-6);
    strike();
}

TEST(a_joint_entity_overrides_only_what_it_gives) {
    stage("{'entity':'wrist','parent':'p','joint':'tip'}\n{'t':0,'entity':'p','anim':'linear'}\n"
          "{'t':1,'entity':'wrist','scale':[1,3,1]}\n{'t':1.5,'entity':'wrist','gone':true}\n"
          "{'t':3,'entity':'wrist','pos':[5,1,0]}\n");
    CHECK_VEC(extent(0.5).max, 4, 1, 0, 1e-6);
    CHECK_VEC(extent(1).max, 6, 3, 0, 1e-6);
    CHECK_VEC(extent(1.75).max, 9, 1, 0, 1e-6);
    CHECK_VEC(extent(3).max, 5, 4, 0, 1e-6);
    CHECK_VEC(place_of("wrist", 3), 5, 1, 0, 0);
    strike();
}

TEST(a_matrix_comes_apart_as_it_was_put_together) {
    for (int i = 0; i < 50; i++) {
        Quat turn = rotation_from_degrees(180 * sin(i), 180 * sin(2.3 * i), 180 * sin(3.7 * i)),
             rotation;
        Affine matrix = rt_affine_compose((Vec3){1, 2, 3}, turn, (Vec3){i % 2 ? -2 : 2, 3, 4});
        Vec3 position, scale;
        CHECK(rt_affine_decompose(&matrix, &position, &rotation, &scale) &&
              degrees_between(rotation, turn) < 1e-9);
        CHECK_VEC(scale, i % 2 ? -2 : 2, 3, 4, 1e-12);
        matrix.x = vec_add(matrix.x, matrix.y);
        CHECK(!rt_affine_decompose(&matrix, &position, &rotation, &scale));
    }
}

TEST(unknown_names_and_broken_skins_are_named) {
    stage("{'entity':'a','parent':'p','joint':'top'}\n{'t':0,'entity':'p','anim':'liner'}\n");
    CHECK_TIP(1, 2);
    CHECK_CONTAINS(test_warnings, "no node \"top\"; the nearest name is \"tip\"");
    CHECK_CONTAINS(test_warnings, "no clip \"liner\", so it rests; the nearest name is \"linear\"");
    strike();
    write_skinned_model("'skin':1");
    check_refused("info log.jsonl", 1, "nodes[2]: its mesh names a joint that its skin lacks");
    write_skinned_model("'skin':2");
    check_refused("info log.jsonl", 1, "skins[2] does not exist");
}

// The bounds come from a separate implementation, in NumPy, of the glTF specification.
TEST(the_fox_and_the_knight_run) {
    stage_model(shared_file("data/gltf/Fox.glb"), "{'t':0,'entity':'p','anim':'Run'}\n");
    CHECK_VEC(extent(0.31).min, -13.2937, 0.2108, -90.5549, 1e-3);
    CHECK_VEC(extent(0.31).max, 13.6909, 72.6624, 75.1695, 1e-3);
    stage_model(shared_file("data/gltf/kaykit/Knight.glb"),
                "{'t':0,'entity':'p','anim':'Running_A'}\n");
    CHECK_VEC(extent(0.31).min, -0.6948, 0.0899, -0.4298, 1e-3);
    CHECK_VEC(extent(0.31).max, 0.7039, 2.2942, 1.0139, 1e-3);
    strike();
}

TEST(the_interpolation_test_rises_in_three_ways) {
    static const struct {
        const char *clip, *node;
        double height; // a quarter of the way to the second key, which is at 10
    } cases[] = {{"Step", "Cube.006", 6.6652},
                 {"Linear", "Cube.009", 6.621 + 3.379 / 4},
                 {"CubicSpline", "Cube.008", 6.6401 + 3.3599 * 5 / 32}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char lines[256];
        snprintf(lines, sizeof lines,
                 "{'entity':'a','parent':'p','socket':'%s'}\n{'t':0,'entity':'p','anim':'%s "
                 "Translation'}\n",
                 cases[i].node, cases[i].clip);
        stage_model(shared_file("data/gltf/InterpolationTest.glb"), lines);
        CHECK_NEAR(place_of("a", 5 / 48.0).y, cases[i].height, 1e-3);
    }
    strike();
}

RUN_TESTS(CASE(keys_are_stepped_linear_or_cubic_and_clips_loop_or_hold),
          CASE(rotations_go_the_short_way_at_a_steady_rate_and_carry_sockets),
          CASE(morph_targets_follow_clips_and_defaults_with_or_without_a_skin),
          CASE(clip_time_is_interpolated_even_where_the_game_wraps_it),
          CASE(a_cross_fade_is_continuous),
          CASE(a_shutter_never_crosses_a_change_of_clip_or_a_restart),
          CASE(a_joint_entity_overrides_only_what_it_gives),
          CASE(a_matrix_comes_apart_as_it_was_put_together),
          CASE(unknown_names_and_broken_skins_are_named), CASE(the_fox_and_the_knight_run),
          CASE(the_interpolation_test_rises_in_three_ways))

// Skins, morph targets, animations, and entities that are joints or sockets.
#include "skinned_model.h"

#include "scene/deformer.h"

// Opens a log in which the entity "p" has a model, and appears at the origin at time 0. `lines`
// follow that. Release the scene with close_scene.
static Scene *open_scene_with_model(const char *model_path, const char *lines) {
    char *log = rt_format("{'entity':'p','model':'%s'}\n"
                          "{'t':0,'entity':'p','pos':[0,0,0]}\n"
                          "%s",
                          model_path, lines);
    Scene *scene = scene_create(open_log(log), &test_report);
    free(log);
    CHECK(scene);
    return scene;
}

// As open_scene_with_model, with the model of skinned_model.h.
static Scene *open_skinned_scene(const char *lines) {
    write_skinned_model("'skin':0");
    return open_scene_with_model("puppet.gltf", lines);
}

// Destroys the scene's take too.
static void close_scene(Scene *scene) {
    Take *take = scene->take;
    scene_destroy(scene);
    rt_take_destroy(take);
}

static void grow_box(Box *box, const Placement *placement, Vec3 local_point) {
    Vec3 point = affine_transform_point(&placement->world, local_point);
    *box = rt_box_union(*box, (Box){point, point});
}

// The world bounds of all deformed parts. It also checks that the vertices for drawing, which are
// deformed in floats, agree with those in doubles.
static Box deformed_bounds_at(const Scene *scene, SampleTime time) {
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    scene_place_all_bodies(scene, time, placements);
    Box bounds = BOX_EMPTY;
    Deformer deformer = {0};
    EACH (part, scene->parts) {
        if (!part->is_deformed)
            continue;
        deformer_set_pose(&deformer, scene, part, placements, time);
        size_t vertex_count = deformer.primitive->vertices.count;
        Vertex *drawn = rt_alloc(vertex_count, sizeof *drawn);
        deformer_deform_vertices(&deformer, drawn);
        for (size_t i = 0; i < vertex_count; i++) {
            Vec3 position = deformer_vertex_position(&deformer, i);
            CHECK_NEAR(vec_distance(vec_from_floats(drawn[i].position), position), 0, 1e-4);
            grow_box(&bounds, &placements[part->body], position);
        }
        free(drawn);
    }
    deformer_free(&deformer);
    free(placements);
    return bounds;
}

static Box deformed_bounds(const Scene *scene, double time) {
    return deformed_bounds_at(scene, sample_time_at(time));
}

// The x of the skinned model's right edge, during a shutter that is anchored at `anchor`.
static double tip_x_in_shutter(const Scene *scene, double time, double anchor) {
    return deformed_bounds_at(scene, (SampleTime){.time = time, .anchor = anchor}).max.x;
}

#define CHECK_TIP_X(scene, time, expected)                                                         \
    CHECK_NEAR(deformed_bounds(scene, time).max.x, expected, 1e-6)

static Vec3 entity_position(const Scene *scene, const char *entity_name, double time) {
    int body = scene_find_body(scene, entity_name, &test_report);
    CHECK(body >= 0);
    return scene_place_body(scene, body, sample_time_at(time)).world.origin;
}

TEST(keys_are_stepped_linear_or_cubic_and_animations_loop_or_hold) {
    Scene *scene = open_skinned_scene("{'t':1,'entity':'p','anim':'linear'}\n"
                                      "{'t':10,'entity':'p','anim':'step','anim_once':true}\n"
                                      "{'t':20,'entity':'p','anim':'cubic'}\n"
                                      "{'t':30,'entity':'p','anim':null}\n");
    // A skinned mesh ignores the transform of its own node.
    CHECK_VEC(deformed_bounds(scene, 0.5).min, -2, -1, 0, 0);
    CHECK_TIP_X(scene, 0.5, 2);
    CHECK_TIP_X(scene, 1.5, 4);
    CHECK_TIP_X(scene, 4, 6);
    CHECK_TIP_X(scene, 11.9, 2);
    CHECK_TIP_X(scene, 12, 10);
    CHECK_TIP_X(scene, 15, 10);
    // Half way, plus an eighth of the 16 m that the spline's first speed would cover.
    CHECK_TIP_X(scene, 21, 8);
    CHECK_TIP_X(scene, 31, 2);
    CHECK_VEC(scene_body_bounds(scene, scene_find_body(scene, "p", &test_report)).max, 2, 1, 0, 0);
    close_scene(scene);
}

TEST(rotations_go_the_short_way_at_a_steady_rate_and_carry_sockets) {
    Scene *scene = open_skinned_scene("{'entity':'flag','parent':'p','socket':'tip'}\n"
                                      "{'t':0,'entity':'flag','pos':[1,0,0]}\n"
                                      "{'t':0,'entity':'p','pos':[500000,0,0],'anim':'turn'}\n");
    CHECK_VEC(entity_position(scene, "flag", 0.5), 500000 + 1.5 * sqrt(3), 1.5, 0, 1e-6);
    CHECK_VEC(deformed_bounds(scene, 1.5).max, 500001, 2, 0, 1e-6);
    close_scene(scene);
}

TEST(morph_targets_follow_animations_and_defaults_with_or_without_a_skin) {
    Scene *scene = open_skinned_scene("{'t':0,'entity':'p','anim':'swell'}\n");
    CHECK_VEC(deformed_bounds(scene, 0.5).max, 2, 3, 0, 1e-6);
    close_scene(scene);

    write_skinned_model("'weights':[0.5]");
    scene = open_scene_with_model(
        "puppet.gltf",
        "{'t':1,'entity':'p','anim':'swell','anim_time':1,'anim_from':null,'anim_fade':0.5}\n");
    CHECK_VEC(deformed_bounds(scene, 0).max, 2, 51.5, 0, 1e-6);
    CHECK_VEC(deformed_bounds(scene, 1).max, 2, 51 + (4 + 0.5) / 2, 0, 1e-6);
    close_scene(scene);
}

TEST(animation_time_is_interpolated_even_where_the_game_wraps_it) {
    Scene *scene = open_skinned_scene("{'t':0,'entity':'p','anim':'linear','anim_time':0}\n"
                                      "{'t':6,'entity':'p','anim_time':1.5}\n"
                                      "{'t':6.5,'entity':'p','anim_time':0.1}\n"
                                      "{'t':8,'entity':'p','anim_time':0.1}\n");
    CHECK_TIP_X(scene, 2, 4);      // at quarter speed
    CHECK_TIP_X(scene, 6.25, 9.2); // 1.8 s in, and not back through the middle
    CHECK_TIP_X(scene, 7, 2.4);    // paused
    close_scene(scene);
}

TEST(a_cross_fade_is_continuous) {
    Scene *scene = open_skinned_scene("{'t':0,'entity':'p','anim':'linear'}\n"
                                      "{'t':1,'entity':'p','anim':'step','anim_fade':1}\n"
                                      "{'t':1.5,'entity':'p','anim_fade':0}\n");
    CHECK_TIP_X(scene, 0.999999999, 6);
    CHECK_TIP_X(scene, 1, 6);
    CHECK_TIP_X(scene, 1.25, (7 + 2) / 2.0);
    CHECK_TIP_X(scene, 1.5, 2);
    close_scene(scene);
}

TEST(a_shutter_never_crosses_a_change_of_animation_or_a_restart) {
    Scene *scene = open_skinned_scene("{'t':0,'entity':'p','anim':'linear','anim_once':true}\n"
                                      "{'t':0.99,'entity':'p','anim_time':0.99}\n"
                                      "{'t':1,'entity':'p','anim_time':0}\n"
                                      "{'t':2,'entity':'p','anim':'step'}\n");
    CHECK_NEAR(tip_x_in_shutter(scene, 1.01, 0.995), 6.04, 1e-6);
    CHECK_NEAR(tip_x_in_shutter(scene, 0.995, 1), 2, 1e-6);
    CHECK_NEAR(tip_x_in_shutter(scene, 2.25, 1.9), 7, 1e-6);
    close_scene(scene);
}

TEST(a_joint_entity_overrides_only_what_it_records) {
    Scene *scene = open_skinned_scene("{'entity':'wrist','parent':'p','joint':'tip'}\n"
                                      "{'t':0,'entity':'p','anim':'linear'}\n"
                                      "{'t':1,'entity':'wrist','scale':[1,3,1]}\n"
                                      "{'t':1.5,'entity':'wrist','gone':true}\n"
                                      "{'t':3,'entity':'wrist','pos':[5,1,0]}\n");
    CHECK_VEC(deformed_bounds(scene, 0.5).max, 4, 1, 0, 1e-6);
    CHECK_VEC(deformed_bounds(scene, 1).max, 6, 3, 0, 1e-6);
    CHECK_VEC(deformed_bounds(scene, 1.75).max, 9, 1, 0, 1e-6);
    CHECK_VEC(deformed_bounds(scene, 3).max, 5, 4, 0, 1e-6);
    CHECK_VEC(entity_position(scene, "wrist", 3), 5, 1, 0, 0);
    close_scene(scene);
}

TEST(a_matrix_decomposes_into_what_it_was_composed_of_unless_it_is_sheared) {
    for (int i = 0; i < 50; i++) {
        Quat rotation = rotation_from_degrees(180 * sin(i), 180 * sin(2.3 * i), 180 * sin(3.7 * i));
        double scale_x = i % 2 ? -2 : 2;
        Affine matrix = rt_affine_compose((Vec3){1, 2, 3}, rotation, (Vec3){scale_x, 3, 4});
        Transform parts;
        CHECK(rt_affine_decompose(&matrix, &parts.position, &parts.rotation, &parts.scale));
        CHECK(degrees_between(parts.rotation, rotation) < 1e-9);
        CHECK_VEC(parts.scale, scale_x, 3, 4, 1e-12);
        matrix.x = vec_add(matrix.x, matrix.y);
        CHECK(!rt_affine_decompose(&matrix, &parts.position, &parts.rotation, &parts.scale));
    }
}

TEST(unknown_names_and_broken_skins_are_reported) {
    Scene *scene = open_skinned_scene("{'entity':'a','parent':'p','joint':'top'}\n"
                                      "{'t':0,'entity':'p','anim':'liner'}\n");
    CHECK_TIP_X(scene, 1, 2);
    CHECK_CONTAINS(test_warnings, "no node \"top\"; the nearest name is \"tip\"");
    CHECK_CONTAINS(test_warnings, "no clip \"liner\", so it rests; the nearest name is \"linear\"");
    close_scene(scene);

    write_skinned_model("'skin':1");
    check_refused("info log.jsonl", 1, "nodes[2]: its mesh names a joint that its skin lacks");
    write_skinned_model("'skin':2");
    check_refused("info log.jsonl", 1, "skins[2] does not exist");
}

// The bounds come from a separate implementation, in NumPy, of the glTF specification.
TEST(the_fox_and_the_knight_run) {
    Scene *scene = open_scene_with_model(shared_file("data/gltf/Fox.glb"),
                                         "{'t':0,'entity':'p','anim':'Run'}\n");
    Box fox_bounds = deformed_bounds(scene, 0.31);
    CHECK_VEC(fox_bounds.min, -13.2937, 0.2108, -90.5549, 1e-3);
    CHECK_VEC(fox_bounds.max, 13.6909, 72.6624, 75.1695, 1e-3);
    close_scene(scene);

    scene = open_scene_with_model(shared_file("data/gltf/kaykit/Knight.glb"),
                                  "{'t':0,'entity':'p','anim':'Running_A'}\n");
    Box knight_bounds = deformed_bounds(scene, 0.31);
    CHECK_VEC(knight_bounds.min, -0.6948, 0.0899, -0.4298, 1e-3);
    CHECK_VEC(knight_bounds.max, 0.7039, 2.2942, 1.0139, 1e-3);
    close_scene(scene);
}

// InterpolationTest is one of Khronos's sample models.
TEST(the_interpolation_test_rises_in_three_ways) {
    const double time = 5 / 48.0; // a quarter of the way to the second key, whose height is 10
    static const struct {
        const char *interpolation, *node_name;
        double height;
    } cases[] = {{"Step", "Cube.006", 6.6652},
                 {"Linear", "Cube.009", 6.621 + 3.379 / 4},
                 {"CubicSpline", "Cube.008", 6.6401 + 3.3599 * 5 / 32}};
    const char *model_path = shared_file("data/gltf/InterpolationTest.glb");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *lines = rt_format("{'entity':'a','parent':'p','socket':'%s'}\n"
                                "{'t':0,'entity':'p','anim':'%s Translation'}\n",
                                cases[i].node_name, cases[i].interpolation);
        Scene *scene = open_scene_with_model(model_path, lines);
        CHECK_NEAR(entity_position(scene, "a", time).y, cases[i].height, 1e-3);
        close_scene(scene);
        free(lines);
    }
}

RUN_TESTS(CASE(keys_are_stepped_linear_or_cubic_and_animations_loop_or_hold),
          CASE(rotations_go_the_short_way_at_a_steady_rate_and_carry_sockets),
          CASE(morph_targets_follow_animations_and_defaults_with_or_without_a_skin),
          CASE(animation_time_is_interpolated_even_where_the_game_wraps_it),
          CASE(a_cross_fade_is_continuous),
          CASE(a_shutter_never_crosses_a_change_of_animation_or_a_restart),
          CASE(a_joint_entity_overrides_only_what_it_records),
          CASE(a_matrix_decomposes_into_what_it_was_composed_of_unless_it_is_sheared),
          CASE(unknown_names_and_broken_skins_are_reported), CASE(the_fox_and_the_knight_run),
          CASE(the_interpolation_test_rises_in_three_ways))

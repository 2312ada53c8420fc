// Wall avoidance, checked by brute force against every triangle.
#include "skinned_model.h"
#include "views.h"

typedef struct {
    Vec3 corners[3];
    Box box;
} Triangle;

typedef ARRAY(Triangle) Triangles;

// The scene's opaque triangles in world space, except those of the subject and its descendants.
static Triangles list_triangles(const Scene *scene, int subject) {
    Triangles triangles = {0};
    EACH (part, scene->parts) {
        int body = part->body;
        while (body != LEVEL_BODY && body != subject)
            body = scene->bodies.items[body].parent;
        if (body == subject || part->material.alpha_mode != ALPHA_OPAQUE)
            continue;
        Affine placed = scene_place_body(scene, part->body, sample_time_at(0)).world;
        Affine world = affine_mul(&placed, &part->local_transform);
        const Primitive *primitive = &scene->assets.primitives.items[part->primitive];
        for (size_t i = 0; i < primitive->indices.count; i += 3) {
            Triangle triangle = {.box = BOX_EMPTY};
            for (size_t j = 0; j < 3; j++) {
                const Vertex *vertex = &primitive->vertices.items[primitive->indices.items[i + j]];
                Vec3 corner = affine_transform_point(&world, vec_from_floats(vertex->position));
                triangle.corners[j] = corner;
                triangle.box = rt_box_union(triangle.box, (Box){corner, corner});
            }
            PUSH(triangles, triangle);
        }
    }
    return triangles;
}

// Six times the signed volume of a tetrahedron.
static double volume(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    return vec_dot(vec_cross(vec_sub(b, a), vec_sub(c, a)), vec_sub(d, a));
}

// It is positive in front of the triangle, and proportional to the distance from its plane.
static double triangle_side(const Triangle *triangle, Vec3 point) {
    return volume(triangle->corners[0], triangle->corners[1], triangle->corners[2], point);
}

static bool line_crosses(const Triangle *triangle, Vec3 from, Vec3 to) {
    const Vec3 *corners = triangle->corners;
    double edge_01 = volume(from, to, corners[0], corners[1]);
    double edge_12 = volume(from, to, corners[1], corners[2]);
    double edge_20 = volume(from, to, corners[2], corners[0]);
    return triangle_side(triangle, from) * triangle_side(triangle, to) < 0 &&
           ((edge_01 >= 0 && edge_12 >= 0 && edge_20 >= 0) ||
            (edge_01 <= 0 && edge_12 <= 0 && edge_20 <= 0));
}

static bool are_boxes_apart(const Box *a, const Box *b, double gap) {
    return a->min.x > b->max.x + gap || b->min.x > a->max.x + gap || a->min.z > b->max.z + gap ||
           b->min.z > a->max.z + gap || a->min.y > b->max.y + gap || b->min.y > a->max.y + gap;
}

// The camera is in a wall if a surface cuts any axis of a cross of this half width around it.
static const double CAMERA_RADIUS = 0.05;

typedef struct {
    bool is_blocked; // a surface is between the camera and the subject's centre
    bool is_in_wall; // the nearest such surface shows its back, or a surface touches the camera
} LineOfSight;

static LineOfSight test_line_of_sight(const Triangles *triangles, Vec3 camera, Vec3 centre) {
    const Vec3 axes[] = {{CAMERA_RADIUS, 0, 0}, {0, CAMERA_RADIUS, 0}, {0, 0, CAMERA_RADIUS}};
    const Box line_bounds = rt_box_union((Box){centre, centre}, (Box){camera, camera});
    bool sees_back_face = false;
    bool touches_surface = false;
    double nearest_fraction = 1;
    EACH (triangle, *triangles) {
        if (are_boxes_apart(&line_bounds, &triangle->box, CAMERA_RADIUS))
            continue;
        double camera_side = triangle_side(triangle, camera);
        double fraction = camera_side / (camera_side - triangle_side(triangle, centre));
        if (line_crosses(triangle, camera, centre) && fraction < nearest_fraction) {
            nearest_fraction = fraction;
            sees_back_face = camera_side < 0;
        }
        for (size_t i = 0; i < COUNT_OF(axes); i++)
            touches_surface |=
                line_crosses(triangle, vec_sub(camera, axes[i]), vec_add(camera, axes[i]));
    }
    return (LineOfSight){.is_blocked = nearest_fraction < 1,
                         .is_in_wall = touches_surface || sees_back_face};
}

// Counts of frames.
typedef struct {
    int hidden; // the subject's centre is blocked or off the screen
    int in_wall;
    int in_subject; // the camera is within the subject's bounds
} Faults;

static Faults count_faults(const ShotFixture *fixture, const char *subject) {
    const int body = scene_find_body(fixture->scene, subject, &test_report);
    const Box bounds = scene_body_bounds(fixture->scene, body);
    Triangles triangles = list_triangles(fixture->scene, body);
    Faults faults = {0};
    for (int frame = 0; frame < frame_count(fixture); frame++) {
        SampleTime moment = prepared_shot_world_time(&fixture->prepared, frame, 0);
        Affine world = scene_place_body(fixture->scene, body, moment).world;
        Vec3 centre = affine_transform_point(&world, box_centre(bounds));
        Vec3 camera = view_at(fixture, frame).position;
        LineOfSight line = test_line_of_sight(&triangles, camera, centre);
        faults.hidden +=
            line.is_blocked ||
            frame_position_error(point_on_screen(fixture, frame, centre), 0.5, 0.5) > 0.5;
        faults.in_wall += line.is_in_wall;
        Affine to_body = rt_affine_inverse(&world);
        Vec3 local_camera = affine_transform_point(&to_body, camera);
        faults.in_subject += !are_boxes_apart(&bounds, &(Box){local_camera, local_camera}, 0);
    }
    free(triangles.items);
    return faults;
}

static Vec3 running(double t) {
    return (Vec3){0, 1, 5 * t};
}

// A low tunnel, and then a tall pillar to one side.
static void write_course(void) {
    start_log("", "{'entity':'hero','shape':'box','size':[1,2,1]}\n"
                  "{'entity':'floor','shape':'box','size':[200,1,200]}\n"
                  "{'t':0,'entity':'floor','pos':[0,-0.5,0]}\n"
                  "{'entity':'roof','shape':'box','size':[40,30,10]}\n"
                  "{'t':0,'entity':'roof','pos':[0,17.6,20]}\n"
                  "{'entity':'pillar','shape':'box','size':[1,40,1]}\n"
                  "{'t':0,'entity':'pillar','pos':[-3,20,45]}\n");
    add_motion("hero", 12, running);
}

TEST(cameras_clear_roofs_pillars_and_floors_without_jumping) {
    static const char *const cameras[] = {
        "'distance':8,'height':5",
        "'distance':8,'angle':90",
        "'distance':6,'height':-3",
        "'type':'orbit','distance':8,'height':4",
        "'type':'lock_on','distance':8,'height':5",
        "'type':'third_person','rig':{'stand':{'length_a':9,'length_b':9}}"};
    write_course();
    for (size_t i = 0; i < 2 * COUNT_OF(cameras); i++) {
        const bool avoids_walls = i % 2;
        ShotFixture fixture;
        char *shot = rt_format("{'output':{'fps':60},'camera':{%s,'avoid':%s}}", cameras[i / 2],
                               avoids_walls ? "true" : "false");
        fixture_open(&fixture, "a.jsonl", shot);
        free(shot);
        Faults faults = count_faults(&fixture, "hero");
        CHECK(avoids_walls ? faults.hidden + faults.in_wall + faults.in_subject == 0
                           : faults.hidden > 0);
        CHECK_NEAR(largest_camera_step(&fixture).metres, 0, 0.5); // a jump would be metres
        fixture_free(&fixture);
    }
}

TEST(with_its_back_to_a_wall_the_subject_is_seen_from_above_and_not_from_within) {
    start_log("", "{'entity':'hero','shape':'box','size':[1,2,1]}\n"
                  "{'t':0,'entity':'hero','pos':[0,1,0]}\n"
                  "{'t':2,'trauma':0}\n"
                  "{'entity':'wall','shape':'box','size':[50,50,20]}\n"
                  "{'t':0,'entity':'wall','pos':[0,0,-10.6]}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'subject':'hero'},'clips':[{},{'camera':{'type':'lock_on'}},"
                 "{'camera':{'type':'third_person'}}]}");
    Faults faults = count_faults(&fixture, "hero");
    CHECK(faults.hidden + faults.in_wall + faults.in_subject == 0);
    fixture_free(&fixture);
}

TEST(a_clear_view_and_a_camera_that_was_placed_are_left_alone) {
    write_course();
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'clips':[{'to':1,'camera':{'distance':8,'height':5,'half_life':0}},"
                 "{'camera':{'type':'fixed','pos':[0,9,20]}}]}");
    CHECK_VEC(view_at(&fixture, 6).position, 0, 6, -7, 1e-12);
    CHECK_VEC(view_at(&fixture, 90).position, 0, 9, 20, 0);
    fixture_free(&fixture);
}

TEST(a_large_animated_model_is_an_obstacle_and_a_small_one_is_not) {
    write_skinned_model("'skin':0");
    for (int scale = 1; scale <= 4; scale += 3) {
        start_log("", "{'entity':'hero','shape':'box','size':2}\n"
                      "{'entity':'giant','model':'puppet.gltf'}\n"
                      "{'t':0,'entity':'hero'}\n");
        append_text("a.jsonl",
                    "{'t':0,'entity':'giant','pos':[0,0,-5],'scale':[%d,%d,1],'anim':'turn'}\n"
                    "{'t':1,'trauma':0}\n",
                    scale, scale);
        ShotFixture fixture;
        fixture_open(&fixture, "a.jsonl", "{'camera':{'subject':'hero','distance':12,'height':0}}");
        Vec3 camera = view_at(&fixture, 9).position;
        CHECK(scale == 1 ? camera.y == 0 : camera.y * 5 / -camera.z > 4); // over its top edge
        fixture_free(&fixture);
    }
}

// Each race has three laps.
TEST(over_real_laps_the_camera_stays_outside_and_sees_the_kart) {
    static const struct {
        const char *replay, *kart, *shot;
    } races[] = {{"replay/standard_intermediate_hacienda.replay", "emule", "{}"},
                 {"replay/challenge_cocoa_temple_expert.replay", "suzanne", "{}"},
                 {"replay/challenge_cocoa_temple_expert.replay", "suzanne",
                  "{'to':45,'camera':{'distance':9,'height':4}}"}};
    for (size_t i = 0; i < COUNT_OF(races); i++) {
        ShotFixture fixture;
        fixture_open(&fixture, stk_file(races[i].replay), races[i].shot);
        Faults faults = count_faults(&fixture, races[i].kart);
        print_message("%s %s: hidden in %d and inside in %d of %d frames\n", races[i].replay,
                      races[i].shot, faults.hidden, faults.in_wall, (int)frame_count(&fixture));
        CHECK(faults.in_wall + faults.in_subject == 0 &&
              faults.hidden <= frame_count(&fixture) / 100);
        fixture_free(&fixture);
    }
}

RUN_TESTS(CASE(cameras_clear_roofs_pillars_and_floors_without_jumping),
          CASE(with_its_back_to_a_wall_the_subject_is_seen_from_above_and_not_from_within),
          CASE(a_clear_view_and_a_camera_that_was_placed_are_left_alone),
          CASE(a_large_animated_model_is_an_obstacle_and_a_small_one_is_not),
          CASE(over_real_laps_the_camera_stays_outside_and_sees_the_kart))

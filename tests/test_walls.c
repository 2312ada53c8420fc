// Cameras against geometry, checked by trying every triangle.
#include "skinned_model.h"
#include "views.h"

typedef struct {
    Vec3 corners[3];
    Box box;
} Triangle;

typedef ARRAY(Triangle) Triangles;

// Every opaque one, but for those of the subject and what it carries.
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
                Vec3 corner = triangle.corners[j] =
                    affine_transform_point(&world, vec_from_floats(vertex->position));
                triangle.box = rt_box_union(triangle.box, (Box){corner, corner});
            }
            PUSH(triangles, triangle);
        }
    }
    return triangles;
}

static double volume(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    return vec_dot(vec_cross(vec_sub(b, a), vec_sub(c, a)), vec_sub(d, a));
}

static bool crosses(const Triangle *triangle, Vec3 from, Vec3 to) {
    const Vec3 *c = triangle->corners;
    double a = volume(from, to, c[0], c[1]), b = volume(from, to, c[1], c[2]),
           d = volume(from, to, c[2], c[0]);
    return volume(c[0], c[1], c[2], from) * volume(c[0], c[1], c[2], to) < 0 &&
           ((a >= 0 && b >= 0 && d >= 0) || (a <= 0 && b <= 0 && d <= 0));
}

static bool is_apart(const Box *a, const Box *b, double gap) {
    return a->min.x > b->max.x + gap || b->min.x > a->max.x + gap || a->min.z > b->max.z + gap ||
           b->min.z > a->max.z + gap || a->min.y > b->max.y + gap || b->min.y > a->max.y + gap;
}

typedef struct {
    int hidden;    // frames with a surface between the camera and the subject's centre
    int inside;    // whose nearest such shows its back, or with one that cuts a cross 10 cm wide on
                   // the lens
    int swallowed; // with the lens in the subject's own bounds
} Faults;

static Faults count_faults(const ShotFixture *set, const char *subject) {
    int body = scene_find_body(set->scene, subject, &test_report);
    Triangles triangles = list_triangles(set->scene, body);
    Faults faults = {0};
    for (int frame = 0; frame < frame_count(set); frame++) {
        Affine world =
            scene_place_body(set->scene, body, prepared_shot_moment(&set->prepared, frame, 0))
                .world;
        Vec3 centre =
            affine_transform_point(&world, box_centre(scene_body_bounds(set->scene, body)));
        Vec3 lens = view_at(set, frame).position;
        Box line = rt_box_union((Box){centre, centre}, (Box){lens, lens});
        bool sees_a_back = false, is_inside = false;
        double nearest = 1;
        EACH (triangle, triangles) {
            if (is_apart(&line, &triangle->box, 0.05))
                continue;
            const Vec3 *c = triangle->corners, arms[] = {{0.05, 0, 0}, {0, 0.05, 0}, {0, 0, 0.05}};
            double here = volume(c[0], c[1], c[2], lens);
            double share = here / (here - volume(c[0], c[1], c[2], centre));
            if (crosses(triangle, lens, centre) && share < nearest) {
                nearest = share;
                sees_a_back = here < 0;
            }
            for (size_t i = 0; i < COUNT_OF(arms); i++)
                is_inside |= crosses(triangle, vec_sub(lens, arms[i]), vec_add(lens, arms[i]));
        }
        faults.hidden += nearest < 1 ||
                         frame_position_error(point_on_screen(set, frame, centre), 0.5, 0.5) > 0.5;
        faults.inside += is_inside || sees_a_back;
        Affine inverse = rt_affine_inverse(&world);
        Vec3 within = affine_transform_point(&inverse, lens);
        Box bounds = scene_body_bounds(set->scene, body);
        faults.swallowed += !is_apart(&bounds, &(Box){within, within}, 0);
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
                  "{'entity':'floor','shape':'box','size':[200,1,200]}\n{'t':0,'entity':'floor','"
                  "pos':[0,-0.5,0]}\n"
                  "{'entity':'roof','shape':'box','size':[40,30,10]}\n{'t':0,'entity':'roof','pos':"
                  "[0,17.6,20]}\n"
                  "{'entity':'pillar','shape':'box','size':[1,40,1]}\n{'t':0,'entity':'pillar','"
                  "pos':[-3,20,45]}\n");
    add_motion("hero", 12, running);
}

TEST(cameras_clear_roofs_pillars_and_floors_with_no_pop) {
    static const char *const cameras[] = {
        "'distance':8,'height':5",
        "'distance':8,'angle':90",
        "'distance':6,'height':-3",
        "'type':'orbit','distance':8,'height':4",
        "'type':'lock_on','distance':8,'height':5",
        "'type':'third_person','rig':{'stand':{'length_a':9,'length_b':9}}"};
    write_course();
    for (size_t i = 0; i < 2 * COUNT_OF(cameras); i++) {
        ShotFixture set;
        char *shot = rt_format("{'output':{'fps':60},'camera':{%s,'avoid':%s}}", cameras[i / 2],
                               i % 2 ? "true" : "false");
        fixture_open(&set, "a.jsonl", shot);
        free(shot);
        Faults faults = count_faults(&set, "hero");
        CHECK(i % 2 ? faults.hidden + faults.inside + faults.swallowed == 0 : faults.hidden > 0);
        CHECK_NEAR(largest_camera_step(&set).metres, 0, 0.5); // a pop would be metres
        fixture_free(&set);
    }
}

TEST(with_its_back_to_a_wall_the_subject_is_seen_from_above_and_not_from_within) {
    start_log("", "{'entity':'hero','shape':'box','size':[1,2,1]}\n{'t':0,'entity':'hero','pos':[0,"
                  "1,0]}\n{'t':2,'trauma':0}\n"
                  "{'entity':'wall','shape':'box','size':[50,50,20]}\n{'t':0,'entity':'wall','pos':"
                  "[0,0,-10.6]}\n");
    ShotFixture set;
    fixture_open(
        &set, "a.jsonl",
        "{'camera':{'subject':'hero'},'clips':[{},{'camera':{'type':'lock_on'}},{'camera':{'"
        "type':'third_person'}}]}");
    Faults faults = count_faults(&set, "hero");
    CHECK(faults.hidden + faults.inside + faults.swallowed == 0);
    fixture_free(&set);
}

TEST(a_clear_view_and_a_camera_that_was_placed_are_left_alone) {
    write_course();
    ShotFixture set;
    fixture_open(&set, "a.jsonl",
                 "{'clips':[{'to':1,'camera':{'distance':8,'height':5,'half_life':0}},"
                 "{'camera':{'type':'fixed','pos':[0,9,20]}}]}");
    CHECK_VEC(view_at(&set, 6).position, 0, 6, -7, 1e-12);
    CHECK_VEC(view_at(&set, 90).position, 0, 9, 20, 0);
    fixture_free(&set);
}

TEST(a_large_figure_is_in_the_way_and_a_small_one_is_not) {
    write_skinned_model("'skin':0");
    for (int scale = 1; scale <= 4; scale += 3) {
        start_log("", "{'entity':'hero','shape':'box','size':2}\n{'entity':'giant','model':'puppet."
                      "gltf'}\n{'t':0,'entity':'hero'}\n");
        append_text("a.jsonl",
                    "{'t':0,'entity':'giant','pos':[0,0,-5],'scale':[%d,%d,1],'anim':'turn'}\n{'t':"
                    "1,'trauma':0}\n",
                    scale, scale);
        ShotFixture set;
        fixture_open(&set, "a.jsonl", "{'camera':{'subject':'hero','distance':12,'height':0}}");
        Vec3 lens = view_at(&set, 9).position;
        CHECK(scale == 1 ? lens.y == 0 : lens.y * 5 / -lens.z > 4); // over its top edge
        fixture_free(&set);
    }
}

// Each race has three laps.
TEST(over_real_laps_the_camera_stays_outside_and_sees_the_kart) {
    static const char *const laps[][3] = {
        {"replay/standard_intermediate_hacienda.replay", "emule", "{}"},
        {"replay/challenge_cocoa_temple_expert.replay", "suzanne", "{}"},
        {"replay/challenge_cocoa_temple_expert.replay", "suzanne",
         "{'to':45,'camera':{'distance':9,'height':4}}"}};
    for (size_t i = 0; i < COUNT_OF(laps); i++) {
        ShotFixture set;
        fixture_open(&set, stk_file(laps[i][0]), laps[i][2]);
        Faults faults = count_faults(&set, laps[i][1]);
        print_message("%s %s: hidden in %d and inside in %d of %d frames\n", laps[i][0], laps[i][2],
                      faults.hidden, faults.inside, (int)frame_count(&set));
        CHECK(faults.inside + faults.swallowed == 0 && faults.hidden <= frame_count(&set) / 100);
        fixture_free(&set);
    }
}

RUN_TESTS(CASE(cameras_clear_roofs_pillars_and_floors_with_no_pop),
          CASE(with_its_back_to_a_wall_the_subject_is_seen_from_above_and_not_from_within),
          CASE(a_clear_view_and_a_camera_that_was_placed_are_left_alone),
          CASE(a_large_figure_is_in_the_way_and_a_small_one_is_not),
          CASE(over_real_laps_the_camera_stays_outside_and_sees_the_kart))

// How an entity's pose is interpolated between its samples.
#include "support.h"

static const double UNEVEN_TIMES[] = {0, 0.092, 0.1, 0.2, 0.208, 0.3, 0.5, 0.575, 0.6, 0.7, 0.9, 1};

static void append_pose(double time, Vec3 position, Quat q, Vec3 spin) {
    append_text("log.jsonl",
                "{'t':%.17g,'entity':'a','pos':[%.17g,%.17g,%.17g],'rot':[%.17g,%.17g,%.17g,%.17g],"
                "'spin':[%.17g,%.17g,%.17g]}\n",
                time, position.x, position.y, position.z, q.x, q.y, q.z, q.w, spin.x, spin.y,
                spin.z);
}

static void start_log(void) {
    write_text("log.jsonl", "{'retake_log':1}\n{'entity':'a'}\n");
}

static Quat tumbling_rotation(double time) {
    return quat_mul(rotation_from_degrees(0, 120 * time * time, 0),
                    rotation_from_degrees(40 * sin(3 * time), 0, 0));
}

TEST(uneven_samples_leave_no_corners) {
    start_log();
    for (size_t i = 0; i < COUNT_OF(UNEVEN_TIMES); i++) {
        const double t = UNEVEN_TIMES[i];
        const double sign = i % 2 ? -1 : 1; // q and -q are one rotation
        Quat q = tumbling_rotation(t);
        append_pose(t, (Vec3){20 * sin(t), 0, 20 * cos(t)},
                    (Quat){sign * q.x, sign * q.y, sign * q.z, sign * q.w}, (Vec3){0});
    }
    Take *take = open_replay("log.jsonl");
    for (size_t i = 1; i + 1 < COUNT_OF(UNEVEN_TIMES); i++) {
        const double step = 1e-6;
        const EntityPose before = pose_at(take, "a", UNEVEN_TIMES[i] - step);
        const EntityPose at = pose_at(take, "a", UNEVEN_TIMES[i]);
        const EntityPose after = pose_at(take, "a", UNEVEN_TIMES[i] + step);
        // Straight lines would change speed here by up to 3 m/s, and 40 degrees before second.
        CHECK_NEAR(vec_distance(vec_sub(at.position, before.position),
                                vec_sub(after.position, at.position)) /
                       step,
                   0, 1e-3);
        CHECK_NEAR(degrees_between(quat_mul(at.rotation, quat_inverse(before.rotation)),
                                   quat_mul(after.rotation, quat_inverse(at.rotation))) /
                       step,
                   0, 0.02);
    }
    for (int i = 0; i <= 200; i++) {
        double t = i / 200.0;
        CHECK_VEC(pose_at(take, "a", t).position, 20 * sin(t), 0, 20 * cos(t), 0.005);
        CHECK_NEAR(degrees_between(pose_at(take, "a", t).rotation, tumbling_rotation(t)), 0, 0.6);
    }
    rt_take_destroy(take);
}

TEST(nothing_overshoots) {
    static const double times[] = {0, 0.1, 2, 2.2, 3, 5};
    static const double values[] = {0, 10, 10.1, 20, 20, 0}; // both x, and yaw in degrees
    start_log();
    for (size_t i = 0; i < COUNT_OF(times); i++)
        append_pose(times[i], (Vec3){.x = values[i]}, rotation_from_degrees(0, values[i], 0),
                    (Vec3){0});
    Take *take = open_replay("log.jsonl");
    double last_x = 0;
    double last_yaw = 0;
    for (int i = 0; i <= 3000; i++) {
        EntityPose pose = pose_at(take, "a", i / 1000.0);
        double yaw = rt_quat_to_rotation_vector(pose.rotation).y / RADIANS_PER_DEGREE;
        CHECK(pose.position.x >= last_x && pose.position.x <= 20);
        CHECK(yaw >= last_yaw - 1e-12 && yaw <= 20 + 1e-12);
        CHECK(i < 2200 || pose.position.x == 20);
        last_x = pose.position.x;
        last_yaw = yaw;
    }
    rt_take_destroy(take);
}

TEST(spin_counts_the_turns_between_samples) {
    static const double degrees_per_second[] = {4000, -4000, 3600, 1800, 25000};
    for (size_t rate = 0; rate < COUNT_OF(degrees_per_second); rate++) {
        start_log();
        for (size_t i = 0; i < COUNT_OF(UNEVEN_TIMES); i++)
            append_pose(UNEVEN_TIMES[i], (Vec3){0},
                        rotation_from_degrees(0, 0, degrees_per_second[rate] * UNEVEN_TIMES[i]),
                        (Vec3){0, 0, degrees_per_second[rate]});
        Take *take = open_replay("log.jsonl");
        for (int i = 0; i < 300; i++)
            CHECK_NEAR(
                degrees_between(pose_at(take, "a", i / 300.0).rotation,
                                rotation_from_degrees(0, 0, degrees_per_second[rate] * i / 300)),
                0, 1e-8);
        rt_take_destroy(take);
    }
}

TEST(a_spinning_wheel_can_steer_and_speed_up) {
    start_log();
    for (size_t i = 0; i < COUNT_OF(UNEVEN_TIMES); i++) {
        double t = UNEVEN_TIMES[i];
        Quat steer = rotation_from_degrees(0, 30 * t, 0);
        append_pose(t, (Vec3){0},
                    quat_mul(steer, rotation_from_degrees(5000 * t + 3000 * t * t, 0, 0)),
                    quat_rotate(steer, (Vec3){5000 + 6000 * t, 0, 0}));
    }
    Take *take = open_replay("log.jsonl");
    for (int i = 0; i < 300; i++) {
        double t = i / 300.0;
        Quat expected = quat_mul(rotation_from_degrees(0, 30 * t, 0),
                                 rotation_from_degrees(5000 * t + 3000 * t * t, 0, 0));
        CHECK_NEAR(degrees_between(pose_at(take, "a", t).rotation, expected), 0, 1e-6);
    }
    rt_take_destroy(take);
}

TEST(a_teleport_is_never_crossed) {
    Take *take =
        open_log("{'entity':'a'}\n{'t':0,'entity':'a'}\n{'t':1,'entity':'a','pos':[1,0,0]}\n"
                 "{'t':2,'entity':'a','pos':[500,0,0],'teleport':true}\n"
                 "{'t':3,'entity':'a','pos':[501,0,0]}\n");
    int track = rt_take_find(take, KIND_ENTITY, "a");
    // The teleport does not bend the path before it.
    CHECK_NEAR(pose_at(take, "a", 0.75).position.x, 0.75, 1e-15);
    CHECK(pose_at(take, "a", 1.999).position.x == 1 && pose_at(take, "a", 2).position.x == 500);
    CHECK(pose_at(take, "a", nextafter(2, 0)).position.x == 500);
    CHECK(rt_sample_entity(take, track, (SampleTime){.time = 2.5, .anchor = 1.9}).position.x == 1);
    CHECK(rt_sample_entity(take, track, (SampleTime){.time = 0.5, .anchor = 2.1}).position.x ==
          500);
    rt_take_destroy(take);
}

TEST(an_entity_exists_from_its_first_sample_until_gone) {
    Take *take = open_log("{'entity':'a'}\n{'t':0,'trauma':0}\n{'t':1,'entity':'a','pos':[1,0,0]}\n"
                          "{'t':3,'entity':'a','gone':true}\n{'t':9,'entity':'a','pos':[7,0,0]}\n"
                          "{'t':20,'trauma':0}\n");
    static const bool exists[] = {[1] = true, [2] = true, [9] = true, [10] = true}; // by second
    for (size_t t = 0; t < COUNT_OF(exists); t++)
        CHECK(pose_at(take, "a", (double)t).exists == exists[t]);
    CHECK(pose_at(take, "a", 2.9).position.x == 1 && pose_at(take, "a", 20).position.x == 7);
    CHECK(rt_sample_entity(take, rt_take_find(take, KIND_ENTITY, "a"),
                           (SampleTime){.time = 3.1, .anchor = 2.9})
              .exists);
    rt_take_destroy(take);
}

TEST(omitted_fields_keep_their_value) {
    Take *take =
        open_log("{'entity':'a'}\n{'t':0,'entity':'a','pos':[1,2,3]}\n"
                 "{'t':0,'entity':'a','rot':[0,1,0,0]}\n{'t':1,'entity':'a','scale':[3,1,1]}\n"
                 "{'t':1.5,'entity':'a','anim':'run'}\n{'t':2,'entity':'a','pos':[5,2,3]}\n");
    CHECK_VEC(pose_at(take, "a", 1).position, 1, 2, 3, 0);
    CHECK(pose_at(take, "a", 1.5).position.x > 1.5); // an animation line is no pose
    CHECK(pose_at(take, "a", 2).rotation.y == 1 && pose_at(take, "a", 2).scale.x == 3);
    rt_take_destroy(take);
}

RUN_TESTS(CASE(uneven_samples_leave_no_corners), CASE(nothing_overshoots),
          CASE(spin_counts_the_turns_between_samples),
          CASE(a_spinning_wheel_can_steer_and_speed_up), CASE(a_teleport_is_never_crossed),
          CASE(an_entity_exists_from_its_first_sample_until_gone),
          CASE(omitted_fields_keep_their_value))

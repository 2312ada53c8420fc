// The recorder, through its public calls.
#include "support.h"

#include <retake/retake.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char error[512];

static RetakeRecorder *start(RetakeRecording recording, RetakeId *runner) {
    RetakeRecorder *recorder = retake_open(&recording);
    *runner = retake_declare_entity(recorder, &(RetakeEntity){"runner", .shape = RETAKE_SHAPE_BOX});
    return recorder;
}

// Its x is the time.
static void run(RetakeRecorder *recorder, RetakeId runner, int first_tick, int last_tick) {
    for (int tick = first_tick; tick <= last_tick; tick++) {
        retake_tick(recorder, tick / 50.0);
        retake_record_pose(recorder, runner, (Vec3){tick / 50.0, retake_random(1, tick)},
                           QUAT_IDENTITY);
    }
}

static void close_well(RetakeRecorder *recorder) {
    if (retake_close(recorder, error, sizeof error) != RETAKE_OK)
        fail_msg("%s", error);
}

static void check_same_content(const char *a, const char *b) {
    CHECK(run_retake("dump %s", a) == 0);
    char *first = rt_copy_text(read_text("stdout"));
    CHECK(run_retake("dump %s", b) == 0);
    assert_string_equal(first, read_text("stdout"));
    free(first);
}

TEST(every_call_stores_what_the_same_log_does) {
    RetakeId car;
    RetakeRecorder *r = start((RetakeRecording){"a.take", .subject = "runner"}, &car);
    RetakeId wheel = retake_declare_entity(r, &(RetakeEntity){"runner", .parent = car});
    retake_tick(r, 1);
    retake_record_pose(r, car, (Vec3){1, 2, 3}, (Quat){0, 1, 0, 0});
    retake_record_scale(r, car, (Vec3){2, 2, 2});
    retake_record_spin(r, wheel, (Vec3){900, 0, 0});
    retake_record_animation(r, car, &(RetakeAnimation){"run", 0.25});
    retake_record_camera(r, NULL, (View){{0, 1, 9}, QUAT_IDENTITY, 45}, 0);
    retake_record_focus(r, NULL, car, wheel);
    retake_record_input(r, "gas", 0.5);
    retake_record_delta(r, "mouse", -3);
    retake_tick(r, 9);
    retake_record_teleport(r, car, (Vec3){7, 0, 0}, QUAT_IDENTITY);
    retake_record_gone(r, wheel);
    retake_record_input(r, "gas", 0.5);
    retake_record_trauma(r, NULL, 0.4);
    retake_record_event(r, "hit", car, 12, &(Vec3){4, 5, 6});
    close_well(r);
    write_text(
        "a.jsonl",
        "{'retake_log':1,'subject':'runner'}\n{'entity':'runner','shape':'box'}\n"
        "{'entity':'runner "
        "(2)','parent':'runner'}\n{'input':'gas'}\n{'input':'mouse','kind':'delta'}\n"
        "{'t':1,'entity':'runner','pos':[1,2,3],'rot':[0,1,0,0],'scale':[2,2,2]}\n"
        "{'t':1,'entity':'runner (2)','spin':[900,0,0]}\n"
        "{'t':1,'entity':'runner','anim':'run','anim_time':0.25,'anim_once':false,'anim_fade':0}\n"
        "{'t':1,'camera':'game','subject':'runner','target':'runner (2)'}\n"
        "{'t':1,'camera':'game','pos':[0,1,9],'rot':[0,0,0,1],'fov':45}\n"
        "{'t':1,'input':'gas','value':0.5}\n{'t':1,'input':'mouse','value':-3}\n"
        "{'t':9,'entity':'runner','pos':[7,0,0],'rot':[0,0,0,1],'teleport':true}\n"
        "{'t':9,'entity':'runner (2)','gone':true}\n{'t':9,'trauma':0.4}\n"
        "{'t':9,'event':'hit','entity':'runner','value':12,'pos':[4,5,6]}\n");
    // The two number their tracks in different orders, and so print them in different orders.
    CHECK(run_shell("for f in take jsonl; do $RETAKE dump a.$f | sort >$f.txt; done; diff take.txt "
                    "jsonl.txt") == 0);
    CHECK(strlen(read_text("take.txt")) > 700);
}

// In each engine's own numbers: a metre forward, two to the right and three up, turned to the
// right.
TEST(each_engines_axes_give_the_same_world) {
    const double h = sqrt(0.5), inch = 0.0254;
    const struct {
        Vec3 position;
        Quat turned_right;
        double forward; // along our Z
    } engines[] = {
        [RETAKE_AXES_GLTF] = {{-2, 3, 1}, {0, -h, 0, h}, 1},
        [RETAKE_AXES_UNITY] = {{2, 3, 1}, {0, h, 0, h}, 1},
        [RETAKE_AXES_GODOT] = {{2, 3, -1}, {0, -h, 0, h}, -1},
        [RETAKE_AXES_UNREAL] = {{100, 200, 300}, {0, 0, h, h}, 1},
        [RETAKE_AXES_SOURCE] = {{1 / inch, -2 / inch, 3 / inch}, {0, 0, -h, h}, 1},
    };
    for (RetakeAxes axes = 0; axes < COUNT_OF(engines); axes++) {
        RetakeId runner;
        RetakeRecorder *recorder = start((RetakeRecording){"a.take", .axes = axes}, &runner);
        View view = {engines[axes].position, engines[axes].turned_right, 50};
        retake_tick(recorder, 0);
        retake_record_pose(recorder, runner, view.position, view.rotation);
        retake_record_camera(recorder, NULL, view, 0);
        close_well(recorder);
        Take *take = open_replay("a.take");
        EntityPose pose = pose_at(take, "runner", 0);
        View seen =
            rt_sample_camera(take, rt_take_find(take, KIND_CAMERA, "game"), sample_time_at(0));
        double forward = engines[axes].forward;
        CHECK_VEC(pose.position, -2 * forward, 3, forward, 1e-12);
        CHECK_VEC(seen.position, -2 * forward, 3, forward, 1e-12);
        CHECK_VEC(quat_rotate(pose.rotation, (Vec3){0, 0, 1}), -forward, 0, 0, 1e-12);
        CHECK_VEC(quat_rotate(seen.rotation, (Vec3){0, 0, -1}), axes ? -forward : 1, 0, 0, 1e-12);
        View back = retake_view_to_axes(axes, seen);
        CHECK(vec_distance(back.position, view.position) < 1e-12 &&
              quat_dot(back.rotation, view.rotation) > 0.999999);
        rt_take_destroy(take);
    }
}

#define CHECK_DROPS(call, cause)                                                                   \
    (CHECK((call) == RETAKE_DROPPED), CHECK_CONTAINS(retake_error(r), cause))

TEST(a_bad_value_is_named_and_costs_only_itself) {
    RetakeId runner;
    RetakeRecorder *r = start((RetakeRecording){"clean.take"}, &runner);
    run(r, runner, 0, 200);
    close_well(r);
    r = start((RetakeRecording){"a.take"}, &runner);
    run(r, runner, 0, 100);
    CHECK_DROPS(retake_record_pose(r, runner, (Vec3){0, NAN}, QUAT_IDENTITY),
                "the position of \"runner\" at 2 s is NaN");
    CHECK_DROPS(retake_record_pose(r, runner, (Vec3){0}, (Quat){NAN}), "rotation");
    CHECK_DROPS(retake_record_pose(r, runner, (Vec3){0}, (Quat){0}), "unit quaternion");
    CHECK_DROPS(retake_record_pose(r, 99, (Vec3){0}, QUAT_IDENTITY), "99 is not the id");
    CHECK_DROPS(retake_record_spin(r, runner, (Vec3){INFINITY}), "infinite");
    CHECK_DROPS(retake_record_trauma(r, NULL, NAN), "NaN");
    CHECK_DROPS(retake_record_camera(r, NULL, (View){.rotation = QUAT_IDENTITY}, 0),
                "field of view");
    CHECK_DROPS(retake_record_rig(r, NULL, NULL, NULL, NULL), "has no rig");
    CHECK_DROPS(retake_record_camera(r, NULL, (View){.rotation = QUAT_IDENTITY, 50}, 64),
                "unknown flags");
    CHECK_DROPS(retake_declare_asset(r, "a.glb", "text", 4), "not a .glb");
    CHECK_DROPS(retake_save(r, "b.take"), "keep_seconds");
    CHECK(!retake_declare_entity(r, &(RetakeEntity){.color = "red"}));
    CHECK_CONTAINS(retake_error(r), "color");
    CHECK_DROPS(retake_tick(r, 1), "cannot follow");
    CHECK_DROPS(retake_record_pose(r, runner, (Vec3){0}, QUAT_IDENTITY), "cannot follow");
    run(r, runner, 101, 200);
    CHECK(retake_close(r, error, sizeof error) == RETAKE_DROPPED);
    CHECK_CONTAINS(error, "position");
    check_same_content("a.take", "clean.take");
}

TEST(the_game_and_the_rig_cannot_share_an_inputs_name) {
    RetakeRig rig = retake_rig_default();
    RetakeRecorder *r = retake_open(&(RetakeRecording){"a.take"});
    CHECK(retake_declare_camera(r, &(RetakeCamera){.rig = &rig}) == RETAKE_OK);
    CHECK_DROPS(retake_record_input(r, "stance", 2), "recorded with the rig");
    CHECK(retake_record_input(r, "p2.peek", 1) == RETAKE_OK);
    CHECK_DROPS(retake_declare_camera(r, &(RetakeCamera){"p2", .rig = &rig}), "\"p2.peek\"");
    retake_close(r, NULL, 0);
}

TEST(a_scale_waits_for_the_pose_that_shows_the_entity) {
    RetakeId runner;
    RetakeRecorder *r = start((RetakeRecording){"a.take"}, &runner);
    retake_tick(r, 0);
    retake_record_event(r, "start", 0, 0, NULL);
    retake_record_scale(r, runner, (Vec3){2, 2, 2});
    run(r, runner, 50, 100);
    retake_record_gone(r, runner);
    retake_tick(r, 3);
    retake_record_spin(r, runner, (Vec3){1, 0, 0});
    close_well(r);
    Take *take = open_replay("a.take");
    CHECK(!pose_at(take, "runner", 0.5).exists && !pose_at(take, "runner", 3).exists);
    CHECK(pose_at(take, "runner", 1).exists && pose_at(take, "runner", 1).scale.x == 2);
    rt_take_destroy(take);
}

TEST(released_entities_are_used_again_and_start_afresh) {
    RetakeRecorder *r = retake_open(&(RetakeRecording){"a.take"});
    RetakeId arrows[3] = {0};
    for (int tick = 0; tick < 3000; tick++) {
        retake_tick(r, tick);
        RetakeId *arrow = &arrows[tick % 3];
        CHECK(!*arrow || retake_release_entity(r, *arrow) == RETAKE_OK);
        *arrow = retake_declare_entity(
            r, &(RetakeEntity){"arrow", .color = tick % 2 ? "#ff0000" : NULL});
        retake_record_pose(r, *arrow, (Vec3){tick}, QUAT_IDENTITY);
        if (tick < 6)
            retake_record_scale(r, *arrow, (Vec3){2, 2, 2});
    }
    CHECK(retake_release_entity(r, arrows[0]) == RETAKE_OK);
    CHECK_DROPS(retake_release_entity(r, arrows[0]), "was released");
    retake_close(r, NULL, 0);
    Take *take = open_replay("a.take");
    CHECK(rt_take_catalog(take)->definitions.count == 1 + 4); // at most two of each colour live
    EntityPose last = rt_sample_entity(take, (int)arrows[1], sample_time_at(2998.5));
    CHECK(last.exists && last.position.x == 2998 && last.scale.x == 1);
    rt_take_destroy(take);
}

TEST(what_cannot_be_opened_is_named_and_every_call_then_fails_safely) {
    RetakeId runner;
    RetakeRecorder *recorder = start((RetakeRecording){"absent/a.take"}, &runner);
    CHECK(runner == 0 && retake_tick(recorder, 0) == RETAKE_STOPPED);
    CHECK(retake_close(recorder, error, sizeof error) == RETAKE_STOPPED);
    CHECK_CONTAINS(error, "absent/a.take: No such file");
    CHECK(retake_tick(NULL, 0) == RETAKE_STOPPED && retake_close(NULL, NULL, 0) == RETAKE_STOPPED);

    recorder = start((RetakeRecording){"a.take", .level = "absent.glb"}, &runner);
    run(recorder, runner, 0, 10);
    CHECK(retake_close(recorder, error, sizeof error) == RETAKE_DROPPED);
    CHECK_CONTAINS(error, "absent.glb: No such file");
}

TEST(a_full_disk_stops_the_recording_and_keeps_what_was_written) {
    RetakeId runner;
    RetakeRecorder *recorder = start((RetakeRecording){"/dev/full"}, &runner);
    run(recorder, runner, 0, 200);
    CHECK(retake_wait(recorder) == RETAKE_STOPPED && retake_tick(recorder, 9) == RETAKE_STOPPED);
    CHECK(retake_close(recorder, error, sizeof error) == RETAKE_STOPPED);
    CHECK_CONTAINS(error, "No space left");

    struct rlimit before;
    CHECK(getrlimit(RLIMIT_FSIZE, &before) == 0);
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4000, before.rlim_max}) == 0);
    recorder = start((RetakeRecording){"a.take"}, &runner);
    run(recorder, runner, 0, 5000);
    RetakeStatus status = retake_close(recorder, error, sizeof error);
    CHECK(setrlimit(RLIMIT_FSIZE, &before) == 0 && status == RETAKE_STOPPED);
    Take *take = open_replay("a.take");
    CHECK(pose_at(take, "runner", 2).position.x == 2 && rt_take_end(take) < 100);
    rt_take_destroy(take);
}

// Nothing reads the pipe until the game is done, so a game that waited for its writes would hang.
TEST(a_stalled_disk_does_not_hold_up_the_game) {
    int ends[2];
    CHECK(pipe(ends) == 0);
    char *path = rt_format("/dev/fd/%d", ends[1]);
    RetakeId runner;
    RetakeRecorder *recorder = start((RetakeRecording){path}, &runner);
    run(recorder, runner, 0, 100000);
    CHECK(retake_status(recorder) == RETAKE_OK);
    close(ends[0]);
    close(ends[1]);
    CHECK(retake_close(recorder, error, sizeof error) == RETAKE_STOPPED);
    CHECK_CONTAINS(error, "Broken pipe");
    free(path);
}

// The game plays at its real pace. It is killed at the worst time, just before a chunk is due, and
// again just after.
TEST(a_killed_game_loses_under_two_seconds) {
    static const int last_ticks[] = {149, 170};
    pid_t games[2];
    for (int i = 0; i < 2; i++) {
        games[i] = fork();
        if (games[i] != 0)
            continue;
        RetakeId runner;
        RetakeRecorder *recorder = start((RetakeRecording){i ? "1.take" : "0.take"}, &runner);
        for (int tick = 0; tick <= last_ticks[i]; tick++) {
            run(recorder, runner, tick, tick);
            usleep(20000);
        }
        raise(SIGKILL);
    }
    for (int i = 0; i < 2; i++) {
        CHECK(program_wait(games[i]) == -SIGKILL);
        Take *take = open_replay(i ? "1.take" : "0.take");
        double end = rt_take_end(take);
        CHECK(end > last_ticks[i] / 50.0 - 2 && pose_at(take, "runner", end).position.x == end);
        CHECK_CONTAINS(test_warnings, "cut short");
        rt_take_destroy(take);
    }
}

TEST(the_last_seconds_are_saved_on_demand_and_stand_alone) {
    CHECK(mkdir("ring", 0777) == 0);
    RetakeId runner;
    RetakeShake shake = retake_shake_default(3);
    shake.decay = 0.01;
    RetakeRecorder *recorder =
        start((RetakeRecording){.keep_seconds = 5, .shake = &shake}, &runner);
    RetakeId post = retake_declare_entity(recorder, &(RetakeEntity){"post"});
    retake_record_pose(recorder, post, (Vec3){0, 9, 0}, QUAT_IDENTITY);
    retake_record_trauma(recorder, NULL, 0.9);
    for (int save = 1; save <= 2; save++) {
        run(recorder, runner, 1000 * save - 1000, 1000 * save);
        CHECK(count_files("ring") == (size_t)save - 1);
        CHECK(retake_save(recorder, "ring/a.take") == RETAKE_OK &&
              retake_wait(recorder) == RETAKE_OK);
        Take *take = open_replay("ring/a.take");
        double end = 20 * save;
        CHECK(rt_take_start(take) == end - 5 && rt_take_end(take) == end && !test_warnings[0]);
        CHECK(rt_take_catalog(take)->chunks.count <= 5);
        CHECK(pose_at(take, "runner", end - 5).position.x == end - 5 &&
              pose_at(take, "post", end).position.y == 9);
        CHECK_NEAR(rt_sample_trauma(take, rt_take_find(take, KIND_TRAUMA, "game"), 0.01, end),
                   0.9 - 0.01 * end, 1e-12);
        rt_take_destroy(take);
    }
    CHECK(retake_save(recorder, "absent/a.take") == RETAKE_OK &&
          retake_wait(recorder) == RETAKE_DROPPED);
    CHECK_CONTAINS(retake_error(recorder), "absent/a.take was not saved");
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_DROPPED);
}

static void check_ends_at(const char *path, double end) {
    Take *take = open_replay(path);
    CHECK(rt_take_end(take) == end && !test_warnings[0]);
    rt_take_destroy(take);
}

TEST(no_recording_and_no_save_wipes_an_earlier_one) {
    CHECK(mkdir("v1.0", 0777) == 0 && symlink("v1.0/save", "link") == 0);
    write_text("v1.0/save", "%s", "");
    RetakeId runner;
    for (int game = 1; game <= 3; game++) {
        RetakeRecorder *recorder = start((RetakeRecording){"v1.0/run.take", 9}, &runner);
        run(recorder, runner, 0, 50 * game);
        CHECK(retake_save(recorder, "link") == RETAKE_OK);
        close_well(recorder);
    }
    static const char *const names[][2] = {{"v1.0/run.1.take", "v1.0/save.1"},
                                           {"v1.0/run.2.take", "v1.0/save.2"},
                                           {"v1.0/run.take", "v1.0/save"}};
    for (size_t game = 1; game <= COUNT_OF(names); game++) {
        check_ends_at(names[game - 1][0], (double)game);
        check_ends_at(names[game - 1][1], (double)game);
    }
    CHECK(count_files("v1.0") == 6 && chmod("v1.0/run.take", 0444) == 0);
    RetakeRecorder *refused = retake_open(&(RetakeRecording){.path = "v1.0/run.take"});
    CHECK(retake_close(refused, error, sizeof error) == RETAKE_STOPPED);
    CHECK_CONTAINS(error, "v1.0/run.take: Permission denied");
    check_ends_at("v1.0/run.take", 3);
}

TEST(a_failed_save_is_told_however_late_the_game_asks) {
    RetakeId runner;
    RetakeRecorder *r = start((RetakeRecording){"a.take", 5}, &runner);
    run(r, runner, 0, 100);
    CHECK(retake_save_state(r) == RETAKE_SAVE_NONE && retake_save(r, "./a.take") == RETAKE_OK);
    while (retake_save_state(r) == RETAKE_SAVE_BUSY)
        usleep(1000);
    run(r, runner, 101, 200);
    CHECK(retake_save_state(r) == RETAKE_SAVE_FAILED);
    CHECK_DROPS(retake_wait(r), "the whole recording is being written there");
    CHECK(retake_save(r, "b.take") == RETAKE_OK && retake_wait(r) == RETAKE_OK &&
          retake_save_state(r) == RETAKE_SAVE_DONE);
    retake_close(r, NULL, 0);
    CHECK(run_retake("dump a.take") == 0);
    CHECK_CONTAINS(read_text("stdout"), "{\"t\":4,");
}

TEST(the_last_seconds_outlive_a_full_disk) {
    RetakeId runner;
    RetakeRecorder *r = start((RetakeRecording){"/dev/full", 5}, &runner);
    run(r, runner, 0, 500);
    CHECK_DROPS(retake_wait(r), "No space left");
    CHECK(retake_save(r, "b.take") == RETAKE_OK && retake_close(r, NULL, 0) == RETAKE_DROPPED);
    Take *take = open_replay("b.take");
    CHECK(pose_at(take, "runner", 10).position.x == 10);
    rt_take_destroy(take);
}

RUN_TESTS(CASE(no_recording_and_no_save_wipes_an_earlier_one),
          CASE(every_call_stores_what_the_same_log_does),
          CASE(each_engines_axes_give_the_same_world),
          CASE(a_bad_value_is_named_and_costs_only_itself),
          CASE(the_game_and_the_rig_cannot_share_an_inputs_name),
          CASE(a_scale_waits_for_the_pose_that_shows_the_entity),
          CASE(released_entities_are_used_again_and_start_afresh),
          CASE(what_cannot_be_opened_is_named_and_every_call_then_fails_safely),
          CASE(a_full_disk_stops_the_recording_and_keeps_what_was_written),
          CASE(a_stalled_disk_does_not_hold_up_the_game),
          CASE(a_killed_game_loses_under_two_seconds),
          CASE(the_last_seconds_are_saved_on_demand_and_stand_alone),
          CASE(a_failed_save_is_told_however_late_the_game_asks),
          CASE(the_last_seconds_outlive_a_full_disk))

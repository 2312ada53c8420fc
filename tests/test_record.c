// The recorder, through its public calls.
#include "support.h"

#include <retake/retake.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/clock.h"

enum { TICK_RATE = 50 };

static char close_message[512];

// Opens a recorder, and declares one entity, "runner".
static RetakeRecorder *open_with_runner(RetakeRecording recording, RetakeId *runner) {
    RetakeRecorder *recorder = retake_open(&recording);
    *runner = retake_declare_entity(recorder,
                                    &(RetakeEntity){.name = "runner", .shape = RETAKE_SHAPE_BOX});
    return recorder;
}

// The runner's x is the time, and its y is random.
static void record_ticks(RetakeRecorder *recorder, RetakeId runner, int first_tick, int last_tick) {
    for (int tick = first_tick; tick <= last_tick; tick++) {
        const double time = tick / (double)TICK_RATE;
        retake_tick(recorder, time);
        retake_record_pose(recorder, runner, (Vec3){time, retake_random(1, tick), 0},
                           QUAT_IDENTITY);
    }
}

static void close_without_failure(RetakeRecorder *recorder) {
    if (retake_close(recorder, close_message, sizeof close_message) != RETAKE_OK)
        fail_msg("%s", close_message);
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
    RetakeRecorder *recorder =
        open_with_runner((RetakeRecording){.path = "a.take", .subject = "runner"}, &car);
    RetakeId wheel =
        retake_declare_entity(recorder, &(RetakeEntity){.name = "runner", .parent = car});
    retake_tick(recorder, 1);
    retake_record_pose(recorder, car, (Vec3){1, 2, 3}, (Quat){0, 1, 0, 0});
    retake_record_scale(recorder, car, (Vec3){2, 2, 2});
    retake_record_spin(recorder, wheel, (Vec3){900, 0, 0});
    retake_record_animation(recorder, car, &(RetakeAnimation){.clip = "run", .time = 0.25});
    retake_record_camera(
        recorder, NULL, (View){.position = {0, 1, 9}, .rotation = QUAT_IDENTITY, .fov_degrees = 45},
        0);
    retake_record_focus(recorder, NULL, car, wheel);
    retake_record_input(recorder, "gas", 0.5);
    retake_record_delta(recorder, "mouse", -3);
    retake_tick(recorder, 9);
    retake_record_teleport(recorder, car, (Vec3){7, 0, 0}, QUAT_IDENTITY);
    retake_record_gone(recorder, wheel);
    retake_record_input(recorder, "gas", 0.5);
    retake_record_trauma(recorder, NULL, 0.4);
    retake_record_event(recorder, "hit", car, 12, &(Vec3){4, 5, 6});
    close_without_failure(recorder);
    write_text(
        "a.jsonl",
        "{'retake_log':1,'subject':'runner'}\n{'entity':'runner','shape':'box'}\n"
        "{'entity':'runner (2)','parent':'runner'}\n"
        "{'input':'gas'}\n{'input':'mouse','kind':'delta'}\n"
        "{'t':1,'entity':'runner','pos':[1,2,3],'rot':[0,1,0,0],'scale':[2,2,2]}\n"
        "{'t':1,'entity':'runner (2)','spin':[900,0,0]}\n"
        "{'t':1,'entity':'runner','anim':'run','anim_time':0.25,'anim_once':false,'anim_fade':0}\n"
        "{'t':1,'camera':'game','subject':'runner','target':'runner (2)'}\n"
        "{'t':1,'camera':'game','pos':[0,1,9],'rot':[0,0,0,1],'fov':45}\n"
        "{'t':1,'input':'gas','value':0.5}\n{'t':1,'input':'mouse','value':-3}\n"
        "{'t':9,'entity':'runner','pos':[7,0,0],'rot':[0,0,0,1],'teleport':true}\n"
        "{'t':9,'entity':'runner (2)','gone':true}\n{'t':9,'trauma':0.4}\n"
        "{'t':9,'event':'hit','entity':'runner','value':12,'pos':[4,5,6]}\n");
    // The take and the log number their tracks in different orders, so the dumps are sorted.
    CHECK(run_shell("for f in take jsonl; do $RETAKE dump a.$f | sort >$f.txt; done; diff take.txt "
                    "jsonl.txt") == 0);
    CHECK(strlen(read_text("take.txt")) > 700);
}

TEST(the_look_particles_appearance_and_values_are_stored_as_the_same_log_has_them) {
    const RetakeLook look = {.exposure = 1,
                             .tone_curve = RETAKE_TONE_FILMIC,
                             .bloom = 2,
                             .vignette = 0.5,
                             .no_occlusion = true,
                             .fog_kind = RETAKE_FOG_EXPONENTIAL,
                             .fog_distance = 40,
                             .no_lamp_shadows = true,
                             .weather = {.kind = RETAKE_WEATHER_SNOW}};
    RetakeId runner;
    RetakeRecorder *recorder =
        open_with_runner((RetakeRecording){.path = "look.take", .look = &look}, &runner);
    retake_declare_entity(
        recorder, &(RetakeEntity){.name = "dust",
                                  .effect = {.kind = RETAKE_EFFECT_PARTICLES},
                                  .particles = &(RetakeParticles){
                                      .rate = 30, .transparency = 0.25, .velocity = {0, 2, 0}}});
    for (int tick = 0; tick < 3; tick++) {
        retake_tick(recorder, tick);
        retake_record_pose(recorder, runner, (Vec3){tick, 0, 0}, QUAT_IDENTITY);
        retake_record_color(recorder, runner, tick < 2 ? "#ff0000" : "#00ff80");
        retake_record_value(recorder, "score", 5);
    }
    retake_record_opacity(recorder, runner, 0.5);
    retake_record_glow(recorder, runner, 3);
    retake_record_light(recorder, runner, 4);
    retake_record_frame(recorder, runner, 6);
    retake_record_text(recorder, "lap", "final");
    close_without_failure(recorder);
    write_text("look.jsonl",
               "{'retake_log':1,'fog':{'kind':'exponential','distance':40},"
               "'look':{'exposure':1,'tone_curve':'filmic','bloom':2,'vignette':0.5,'occlusion':0},"
               "'weather':{'kind':'snow'},'lamp_shadows':false}\n"
               "{'entity':'runner','shape':'box'}\n"
               "{'entity':'dust','effect':{'kind':'particles','rate':30,'velocity':[0,2,0],'"
               "opacity':0.75}}\n"
               "{'t':0,'entity':'runner','pos':[0,0,0],'rot':[0,0,0,1],'color':'#ff0000'}\n{'t':0,'"
               "name':'score','value':5}\n"
               "{'t':1,'entity':'runner','pos':[1,0,0],'rot':[0,0,0,1]}\n"
               "{'t':2,'entity':'runner','pos':[2,0,0],'rot':[0,0,0,1],'color':'#00ff80','opacity':"
               "0.5,'glow':3,'light':4,'frame':6}\n"
               "{'t':2,'name':'lap','text':'final'}\n");
    check_same_content("look.take", "look.jsonl");
    CHECK(rename("stdout", "again.jsonl") == 0);
    check_same_content("look.take", "again.jsonl");
}

// The pose is a metre forward, two to the right and three up, and is turned to the right. Each row
// gives it in one engine's own numbers.
TEST(each_engines_axes_give_the_same_world) {
    const double root_half = sqrt(0.5);
    const double inch = 0.0254;
    const struct {
        Vec3 position;
        Quat turned_right;
        double forward; // the sign of the engine's forward axis along Retake's Z
    } engines[] = {
        [RETAKE_AXES_GLTF] = {{-2, 3, 1}, {0, -root_half, 0, root_half}, 1},
        [RETAKE_AXES_UNITY] = {{2, 3, 1}, {0, root_half, 0, root_half}, 1},
        [RETAKE_AXES_GODOT] = {{2, 3, -1}, {0, -root_half, 0, root_half}, -1},
        [RETAKE_AXES_UNREAL] = {{100, 200, 300}, {0, 0, root_half, root_half}, 1},
        [RETAKE_AXES_SOURCE] = {{1 / inch, -2 / inch, 3 / inch}, {0, 0, -root_half, root_half}, 1},
    };
    for (RetakeAxes axes = 0; axes < COUNT_OF(engines); axes++) {
        RetakeId runner;
        RetakeRecorder *recorder =
            open_with_runner((RetakeRecording){.path = "a.take", .axes = axes}, &runner);
        View view = {.position = engines[axes].position,
                     .rotation = engines[axes].turned_right,
                     .fov_degrees = 50};
        retake_tick(recorder, 0);
        retake_record_pose(recorder, runner, view.position, view.rotation);
        retake_record_camera(recorder, NULL, view, 0);
        close_without_failure(recorder);
        Take *take = open_replay("a.take");
        EntityPose pose = pose_at(take, "runner", 0);
        View camera_view =
            rt_sample_camera(take, rt_take_find(take, KIND_CAMERA, "game"), sample_time_at(0));
        double forward = engines[axes].forward;
        CHECK_VEC(pose.position, -2 * forward, 3, forward, 1e-12);
        CHECK_VEC(camera_view.position, -2 * forward, 3, forward, 1e-12);
        CHECK_VEC(quat_rotate(pose.rotation, (Vec3){0, 0, 1}), -forward, 0, 0, 1e-12);
        CHECK_VEC(quat_rotate(camera_view.rotation, (Vec3){0, 0, -1}), axes ? -forward : 1, 0, 0,
                  1e-12);
        View engine_view = retake_view_to_axes(axes, camera_view);
        CHECK(vec_distance(engine_view.position, view.position) < 1e-12 &&
              quat_dot(engine_view.rotation, view.rotation) > 0.999999);
        rt_take_destroy(take);
    }
}

// The call must be dropped, and `recorder` must then name the cause.
#define CHECK_DROPS(call, cause)                                                                   \
    do {                                                                                           \
        CHECK((call) == RETAKE_DROPPED);                                                           \
        CHECK_CONTAINS(retake_error(recorder), cause);                                             \
    } while (0)

TEST(a_bad_value_is_named_and_only_it_is_dropped) {
    RetakeId runner;
    RetakeRecorder *recorder = open_with_runner((RetakeRecording){.path = "clean.take"}, &runner);
    record_ticks(recorder, runner, 0, 200);
    close_without_failure(recorder);
    recorder = open_with_runner((RetakeRecording){.path = "a.take"}, &runner);
    record_ticks(recorder, runner, 0, 100);
    CHECK_DROPS(retake_record_pose(recorder, runner, (Vec3){0, NAN}, QUAT_IDENTITY),
                "the position of \"runner\" at 2 s is NaN");
    CHECK_DROPS(retake_record_pose(recorder, runner, (Vec3){0}, (Quat){NAN}), "rotation");
    CHECK_DROPS(retake_record_pose(recorder, runner, (Vec3){0}, (Quat){0}), "unit quaternion");
    CHECK_DROPS(retake_record_pose(recorder, 99, (Vec3){0}, QUAT_IDENTITY), "99 is not the id");
    CHECK_DROPS(retake_record_spin(recorder, runner, (Vec3){INFINITY}), "infinite");
    CHECK_DROPS(retake_record_trauma(recorder, NULL, NAN), "NaN");
    CHECK_DROPS(retake_record_camera(recorder, NULL, (View){.rotation = QUAT_IDENTITY}, 0),
                "field of view");
    CHECK_DROPS(retake_record_rig(recorder, NULL, NULL, NULL, NULL), "has no rig");
    CHECK_DROPS(retake_record_camera(recorder, NULL,
                                     (View){.rotation = QUAT_IDENTITY, .fov_degrees = 50}, 64),
                "unknown flags");
    CHECK_DROPS(retake_declare_asset(recorder, "a.glb", "text", 4), "not a .glb");
    CHECK_DROPS(retake_save(recorder, "b.take"), "keep_seconds");
    CHECK(!retake_declare_entity(recorder, &(RetakeEntity){.color = "red"}));
    CHECK_CONTAINS(retake_error(recorder), "color");
    CHECK_DROPS(retake_tick(recorder, 1), "cannot follow");
    CHECK_DROPS(retake_record_pose(recorder, runner, (Vec3){0}, QUAT_IDENTITY), "cannot follow");
    record_ticks(recorder, runner, 101, 200);
    CHECK(retake_close(recorder, close_message, sizeof close_message) == RETAKE_DROPPED);
    CHECK_CONTAINS(close_message, "position");
    check_same_content("a.take", "clean.take");
}

TEST(the_game_and_the_rig_cannot_share_an_inputs_name) {
    RetakeRig rig = retake_rig_default();
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){.path = "a.take"});
    CHECK(retake_declare_camera(recorder, &(RetakeCamera){.rig = &rig}) == RETAKE_OK);
    CHECK_DROPS(retake_record_input(recorder, "stance", 2), "recorded with the rig");
    CHECK(retake_record_input(recorder, "p2.peek", 1) == RETAKE_OK);
    CHECK_DROPS(retake_declare_camera(recorder, &(RetakeCamera){.name = "p2", .rig = &rig}),
                "\"p2.peek\"");
    retake_close(recorder, NULL, 0);
}

TEST(a_scale_waits_for_the_pose_that_shows_the_entity) {
    RetakeId runner;
    RetakeRecorder *recorder = open_with_runner((RetakeRecording){.path = "a.take"}, &runner);
    retake_tick(recorder, 0);
    retake_record_event(recorder, "start", 0, 0, NULL);
    retake_record_scale(recorder, runner, (Vec3){2, 2, 2});
    record_ticks(recorder, runner, 50, 100);
    retake_record_gone(recorder, runner);
    retake_tick(recorder, 3);
    retake_record_spin(recorder, runner, (Vec3){1, 0, 0});
    close_without_failure(recorder);
    Take *take = open_replay("a.take");
    CHECK(!pose_at(take, "runner", 0.5).exists && !pose_at(take, "runner", 3).exists);
    CHECK(pose_at(take, "runner", 1).exists && pose_at(take, "runner", 1).scale.x == 2);
    rt_take_destroy(take);
}

TEST(released_entities_are_used_again_and_start_afresh) {
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){.path = "a.take"});
    RetakeId arrows[3] = {0};
    for (int tick = 0; tick < 3000; tick++) {
        retake_tick(recorder, tick);
        RetakeId *arrow = &arrows[tick % 3];
        CHECK(!*arrow || retake_release_entity(recorder, *arrow) == RETAKE_OK);
        *arrow = retake_declare_entity(
            recorder, &(RetakeEntity){.name = "arrow", .color = tick % 2 ? "#ff0000" : NULL});
        retake_record_pose(recorder, *arrow, (Vec3){tick}, QUAT_IDENTITY);
        if (tick < 6)
            retake_record_scale(recorder, *arrow, (Vec3){2, 2, 2});
    }
    CHECK(retake_release_entity(recorder, arrows[0]) == RETAKE_OK);
    CHECK_DROPS(retake_release_entity(recorder, arrows[0]), "was released");
    retake_close(recorder, NULL, 0);
    Take *take = open_replay("a.take");
    CHECK(rt_take_catalog(take)->definitions.count == 1 + 4); // at most two of each colour live
    EntityPose last = rt_sample_entity(take, (int)arrows[1], sample_time_at(2998.5));
    CHECK(last.exists && last.position.x == 2998 && last.scale.x == 1);
    rt_take_destroy(take);
}

TEST(what_cannot_be_opened_is_named_and_every_call_then_fails_safely) {
    RetakeId runner;
    RetakeRecorder *recorder =
        open_with_runner((RetakeRecording){.path = "absent/a.take"}, &runner);
    CHECK(runner == 0 && retake_tick(recorder, 0) == RETAKE_STOPPED);
    CHECK(retake_close(recorder, close_message, sizeof close_message) == RETAKE_STOPPED);
    CHECK_CONTAINS(close_message, "absent/a.take: No such file");
    CHECK(retake_tick(NULL, 0) == RETAKE_STOPPED && retake_close(NULL, NULL, 0) == RETAKE_STOPPED);

    recorder =
        open_with_runner((RetakeRecording){.path = "a.take", .level = "absent.glb"}, &runner);
    record_ticks(recorder, runner, 0, 10);
    CHECK(retake_close(recorder, close_message, sizeof close_message) == RETAKE_DROPPED);
    CHECK_CONTAINS(close_message, "absent.glb: No such file");
}

TEST(a_full_disk_stops_the_recording_and_keeps_what_was_written) {
    RetakeId runner;
    RetakeRecorder *recorder = open_with_runner((RetakeRecording){.path = "/dev/full"}, &runner);
    record_ticks(recorder, runner, 0, 200);
    CHECK(retake_wait(recorder) == RETAKE_STOPPED && retake_tick(recorder, 9) == RETAKE_STOPPED);
    CHECK(retake_close(recorder, close_message, sizeof close_message) == RETAKE_STOPPED);
    CHECK_CONTAINS(close_message, "No space left");

    struct rlimit original_limit;
    CHECK(getrlimit(RLIMIT_FSIZE, &original_limit) == 0);
    CHECK(setrlimit(RLIMIT_FSIZE,
                    &(struct rlimit){.rlim_cur = 4000, .rlim_max = original_limit.rlim_max}) == 0);
    recorder = open_with_runner((RetakeRecording){.path = "a.take"}, &runner);
    record_ticks(recorder, runner, 0, 5000);
    RetakeStatus status = retake_close(recorder, close_message, sizeof close_message);
    CHECK(setrlimit(RLIMIT_FSIZE, &original_limit) == 0 && status == RETAKE_STOPPED);
    Take *take = open_replay("a.take");
    CHECK(pose_at(take, "runner", 2).position.x == 2 && rt_take_end(take) < 100);
    rt_take_destroy(take);
}

// Nothing reads the pipe until the game is done, so a game that waited for its writes would hang.
TEST(a_stalled_disk_does_not_hold_up_the_game) {
    int pipe_ends[2];
    CHECK(pipe(pipe_ends) == 0);
    char *path = rt_format("/dev/fd/%d", pipe_ends[1]);
    RetakeId runner;
    RetakeRecorder *recorder = open_with_runner((RetakeRecording){.path = path}, &runner);
    record_ticks(recorder, runner, 0, 100000);
    CHECK(retake_status(recorder) == RETAKE_OK);
    close(pipe_ends[0]);
    close(pipe_ends[1]);
    CHECK(retake_close(recorder, close_message, sizeof close_message) == RETAKE_STOPPED);
    CHECK_CONTAINS(close_message, "Broken pipe");
    free(path);
}

// Starts a process that records at the pace of real time, and is killed after `last_tick`.
static pid_t start_game_that_gets_killed(const char *path, int last_tick) {
    const pid_t process = fork();
    if (process != 0)
        return process;
    RetakeId runner;
    RetakeRecorder *recorder = open_with_runner((RetakeRecording){.path = path}, &runner);
    for (int tick = 0; tick <= last_tick; tick++) {
        record_ticks(recorder, runner, tick, tick);
        os_sleep(1.0 / TICK_RATE);
    }
    raise(SIGKILL);
    return 0;
}

// One game is killed at the worst time, just before a chunk is due, and the other just after.
TEST(a_killed_game_loses_under_two_seconds) {
    static const char *const paths[] = {"0.take", "1.take"};
    static const int last_ticks[] = {149, 170};
    pid_t games[2];
    for (int i = 0; i < 2; i++)
        games[i] = start_game_that_gets_killed(paths[i], last_ticks[i]);
    for (int i = 0; i < 2; i++) {
        CHECK(program_wait(games[i]) == -SIGKILL);
        Take *take = open_replay(paths[i]);
        double end = rt_take_end(take);
        CHECK(end > last_ticks[i] / (double)TICK_RATE - 2 &&
              pose_at(take, "runner", end).position.x == end);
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
        open_with_runner((RetakeRecording){.keep_seconds = 5, .shake = &shake}, &runner);
    RetakeId post = retake_declare_entity(recorder, &(RetakeEntity){.name = "post"});
    retake_record_pose(recorder, post, (Vec3){0, 9, 0}, QUAT_IDENTITY);
    retake_record_trauma(recorder, NULL, 0.9);
    for (int save = 1; save <= 2; save++) {
        record_ticks(recorder, runner, 1000 * save - 1000, 1000 * save);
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
        RetakeRecorder *recorder = open_with_runner(
            (RetakeRecording){.path = "v1.0/run.take", .keep_seconds = 9}, &runner);
        record_ticks(recorder, runner, 0, TICK_RATE * game);
        CHECK(retake_save(recorder, "link") == RETAKE_OK);
        close_without_failure(recorder);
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
    CHECK(retake_close(refused, close_message, sizeof close_message) == RETAKE_STOPPED);
    CHECK_CONTAINS(close_message, "v1.0/run.take: Permission denied");
    check_ends_at("v1.0/run.take", 3);
}

TEST(a_failed_save_is_reported_however_late_the_game_asks) {
    RetakeId runner;
    RetakeRecorder *recorder =
        open_with_runner((RetakeRecording){.path = "a.take", .keep_seconds = 5}, &runner);
    record_ticks(recorder, runner, 0, 100);
    CHECK(retake_save_state(recorder) == RETAKE_SAVE_NONE &&
          retake_save(recorder, "./a.take") == RETAKE_OK);
    while (retake_save_state(recorder) == RETAKE_SAVE_BUSY)
        os_sleep(0.001);
    record_ticks(recorder, runner, 101, 200);
    CHECK(retake_save_state(recorder) == RETAKE_SAVE_FAILED);
    CHECK_DROPS(retake_wait(recorder), "the whole recording is being written there");
    CHECK(retake_save(recorder, "b.take") == RETAKE_OK && retake_wait(recorder) == RETAKE_OK &&
          retake_save_state(recorder) == RETAKE_SAVE_DONE);
    retake_close(recorder, NULL, 0);
    CHECK(run_retake("dump a.take") == 0);
    CHECK_CONTAINS(read_text("stdout"), "{\"t\":4,");
}

TEST(the_last_seconds_can_be_saved_after_the_disk_fills) {
    RetakeId runner;
    RetakeRecorder *recorder =
        open_with_runner((RetakeRecording){.path = "/dev/full", .keep_seconds = 5}, &runner);
    record_ticks(recorder, runner, 0, 500);
    CHECK_DROPS(retake_wait(recorder), "No space left");
    CHECK(retake_save(recorder, "b.take") == RETAKE_OK &&
          retake_close(recorder, NULL, 0) == RETAKE_DROPPED);
    Take *take = open_replay("b.take");
    CHECK(pose_at(take, "runner", 10).position.x == 10);
    rt_take_destroy(take);
}

RUN_TESTS(CASE(no_recording_and_no_save_wipes_an_earlier_one),
          CASE(every_call_stores_what_the_same_log_does),
          CASE(the_look_particles_appearance_and_values_are_stored_as_the_same_log_has_them),
          CASE(each_engines_axes_give_the_same_world),
          CASE(a_bad_value_is_named_and_only_it_is_dropped),
          CASE(the_game_and_the_rig_cannot_share_an_inputs_name),
          CASE(a_scale_waits_for_the_pose_that_shows_the_entity),
          CASE(released_entities_are_used_again_and_start_afresh),
          CASE(what_cannot_be_opened_is_named_and_every_call_then_fails_safely),
          CASE(a_full_disk_stops_the_recording_and_keeps_what_was_written),
          CASE(a_stalled_disk_does_not_hold_up_the_game),
          CASE(a_killed_game_loses_under_two_seconds),
          CASE(the_last_seconds_are_saved_on_demand_and_stand_alone),
          CASE(a_failed_save_is_reported_however_late_the_game_asks),
          CASE(the_last_seconds_can_be_saved_after_the_disk_fills))

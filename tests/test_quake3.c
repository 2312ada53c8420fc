// Quake III demos: what they hold, how the game's files are found, and faults in either.
#include <zlib.h>

#include "import/quake3/demo.h"
#include "importing.h"
#include "quake3_files.h"
#include "shot/event_feed.h"
#include "views.h"

#define PAK "game/baseq3/pak0.pk3"
#define DEMO "game/baseq3/demos/a.dm_68"

enum { PLAYER = 1, ITEM, MISSILE, MOVER, DIRECT_HIT = 13 + 50, OBITUARY = 13 + 60 };
enum { LINEAR = 2, LINEAR_STOP, SINE, FALLING };
enum { GRENADE_LAUNCHER = 4, ROCKET_LAUNCHER, KILLED_BY_ROCKET };

// The map "room" has a wall 10 m ahead of the origin.
static void start_game(void) {
    remove_tree("game");
    CHECK(run_shell("mkdir -p game/baseq3/demos") == 0);
    add_map_to_pk3(PAK, "room", (TestWall){.shader = "textures/wall", .distance = 320});
    add_texture_to_pk3(PAK, "textures/wall.tga", 0x808080, 0x808080);
    add_player_to_pk3(PAK);
    start_demo(DEMO, "room");
}

static TestEntity second_player(double x, double y) {
    return (TestEntity){1, {[E_TYPE] = PLAYER, [E_CLIENT] = 1, [E_X] = x, [E_Y] = y}};
}

// ---- Real demos, against another program's reading of them

typedef struct {
    int server_time, number;
    char kind;
    Vec3 origin, angles;
    int extra[3];
} ReferenceRow;

static bool read_reference_row(gzFile file, ReferenceRow *row) {
    char line[256];
    if (!gzgets(file, line, sizeof line))
        return false;
    char *at;
    row->server_time = (int)strtol(line, &at, 10);
    row->kind = at[1];
    row->number = (int)strtol(at + 2, &at, 10);
    double values[6];
    for (int i = 0; i < 6; i++)
        values[i] = strtod(at, &at);
    row->origin = vec_load(values);
    row->angles = vec_load(values + 3);
    for (int i = 0; i < 3; i++)
        row->extra[i] = (int)strtol(at, &at, 10);
    return true;
}

static void check_state(const DemoSegment *segment, int snapshot, const ReferenceRow *row) {
    const double margin = 0.001; // the reference has three decimals
    const QuakePlayerState *player = &segment->snapshots.items[snapshot].player;
    if (row->kind == 'P') {
        CHECK_NEAR(vec_distance(vec_from_floats(player->origin), row->origin), 0, margin);
        CHECK_NEAR(vec_distance(vec_from_floats(player->view_angles), row->angles), 0, margin);
        CHECK(player->client == row->number && player->view_height == row->extra[0] &&
              player->weapon == row->extra[1] && player->stats[STAT_HEALTH] == row->extra[2]);
        return;
    }
    const QuakeEntityState *state = demo_entity_at(segment, row->number, snapshot);
    CHECK(state && state->type == row->extra[0] && state->weapon == row->extra[1]);
    CHECK_NEAR(vec_distance(vec_from_floats(state->position.base), row->origin), 0, margin);
    CHECK_NEAR(vec_distance(vec_from_floats(state->rotation.base), row->angles), 0, margin);
}

static void check_real_demo(const char *map, int snapshot_count) {
    char *name = rt_format("data/openarena/%s.dm_71", map);
    char *reference_name = rt_format("data/openarena/%s.snapshots.tsv.gz", map);
    Bytes file = {0};
    Demo demo;
    CHECK(io_read_file(shared_file(name), &file, &test_report));
    CHECK(demo_read(rt_bytes_cursor(&file), name, &demo, &test_report) && !*test_warnings);
    const DemoSegment *segment = demo.segments.items[0];
    gzFile reference = gzopen(shared_file(reference_name), "rb");
    int snapshot = -1;
    for (ReferenceRow row; read_reference_row(reference, &row);) {
        snapshot += row.kind == 'P';
        CHECK(segment->snapshots.items[snapshot].server_time == row.server_time);
        check_state(segment, snapshot, &row);
    }
    CHECK(snapshot == snapshot_count - 1 && snapshot == demo_last_snapshot(segment));
    gzclose(reference);
    demo_free(&demo);
    rt_bytes_free(&file);
    free(reference_name);
    free(name);
}

TEST(two_matches_read_as_uber_demo_tools_reads_them) {
    check_real_demo("aggressor", 900);
    check_real_demo("wrackdm17", 1799);
}

// ---- Motion

TEST(players_and_the_view_are_in_metres_with_y_up) {
    start_game();
    for (int time = 5000; time <= 5100; time += 50)
        add_snapshot(&(TestSnapshot){time,
                                     {[P_X] = 32,
                                      [P_Y] = 64,
                                      [P_Z] = 96,
                                      [P_YAW] = 90,
                                      [P_PITCH] = 30,
                                      [P_VIEW_HEIGHT] = 16},
                                     {second_player(160, -32)}});
    Take *take = import_and_open(DEMO, "");
    CHECK(rt_take_start(take) == 0 && fabs(rt_take_end(take) - 0.1) < 1e-9);
    CHECK_VEC(pose_at(take, "Ada", 0.05).position, 2, 3, 1, 1e-6);
    CHECK_VEC(entity_forward_at(take, "Ada", 0.05), 1, 0, 0, 1e-5);
    CHECK_VEC(pose_at(take, "Bo", 0.05).position, -1, 0, 5, 1e-6);
    const View view =
        rt_sample_camera(take, rt_take_find(take, KIND_CAMERA, "game"), sample_time_at(0.05));
    CHECK_VEC(view.position, 2, 3.5, 1, 1e-6);
    CHECK_VEC(quat_rotate(view.rotation, (Vec3){0, 0, -1}), sqrt(0.75), -0.5, 0, 1e-6);
}

TEST(missiles_and_movers_are_exact_between_snapshots) {
    start_game();
    for (int time = 1000; time <= 2000; time += 50)
        add_snapshot(&(TestSnapshot){.server_time = time,
                                     .entities = {{70,
                                                   {[E_TYPE] = MISSILE,
                                                    [E_WEAPON] = ROCKET_LAUNCHER,
                                                    [E_TRAJECTORY] = LINEAR,
                                                    [E_START_TIME] = 950,
                                                    [E_SPEED_Y] = 900}},
                                                  {71,
                                                   {[E_TYPE] = MISSILE,
                                                    [E_WEAPON] = GRENADE_LAUNCHER,
                                                    [E_TRAJECTORY] = FALLING,
                                                    [E_START_TIME] = 1000,
                                                    [E_SPEED_Z] = 400}},
                                                  {72,
                                                   {[E_TYPE] = MOVER,
                                                    [E_MODEL] = 1,
                                                    [E_SOLID] = 0xffffff,
                                                    [E_TRAJECTORY] = LINEAR_STOP,
                                                    [E_START_TIME] = 1000,
                                                    [E_DURATION] = 430,
                                                    [E_SPEED_Z] = 100}}}});
    Take *take = import_and_open(DEMO, "");
    for (int step = 0; step < 77; step++) {
        const double t = step * 0.013;
        CHECK_VEC(pose_at(take, "rocket-1", t).position, 900 * (t + 0.05) / 32, 0, 0, 1e-6);
        CHECK_VEC(pose_at(take, "grenade", t).position, 0, (400 * t - 400 * t * t) / 32, 0, 1e-3);
        CHECK_VEC(pose_at(take, "mover", t).position, 0, 100 * fmin(t, 0.43) / 32, 0, 1e-4);
    }
    CHECK_VEC(entity_forward_at(take, "rocket-1", 0.5), 1, 0, 0, 1e-5);
}

// Bo is behind the wall, and runs at 64 units a second.
static void write_absences(void) {
    start_game();
    for (int time = 0; time <= 6000; time += 50) {
        TestSnapshot snapshot = {.server_time = 1000 + time};
        if (!(time > 1000 && time < 1500) && !(time > 2000 && time < 5000)) {
            snapshot.entities[0] = second_player(400, 0.064 * time);
            snapshot.entities[0].fields[E_SPEED_Y] = 64;
        }
        add_snapshot(&snapshot);
    }
}

TEST(a_short_absence_is_bridged_and_a_long_one_fades) {
    write_absences();
    Take *take = import_and_open(DEMO, "");
    CHECK(pose_at(take, "Bo", 1.25).exists && !pose_at(take, "Bo", 3.5).exists);
    CHECK_VEC(pose_at(take, "Bo", 1.25).position, 2.5, 0, 12.5, 1e-4);
    const int head = rt_take_find(take, KIND_APPEARANCE, "Bo-head");
    CHECK(pose_at(take, "Bo", 2.1).exists && pose_at(take, "Bo", 4.9).exists);
    const double opacity = rt_sample_latest_row(take, head, 2.11)[APPEARANCE_OPACITY];
    CHECK(opacity > 0 && opacity < 1);
}

// The item is behind the wall, and is sent for the first second only. Bo gets to it at 3 s.
TEST(an_item_out_of_sight_stays_until_someone_could_take_it) {
    const int rocket_launcher_item = 12;
    start_game();
    for (int time = 0; time <= 5000; time += 50) {
        TestSnapshot snapshot = {time, .entities = {second_player(400, 64 + 0.3 * (3000 - time))}};
        if (time <= 1000)
            snapshot.entities[1] =
                (TestEntity){70, {[E_TYPE] = ITEM, [E_MODEL] = rocket_launcher_item, [E_X] = 400}};
        add_snapshot(&snapshot);
    }
    Take *take = import_and_open(DEMO, "");
    CHECK(pose_at(take, "weapon_rocketlauncher", 2.9).exists);
    CHECK(!pose_at(take, "weapon_rocketlauncher", 3.5).exists);
}

TEST(the_editor_can_tell_when_each_player_is_known) {
    write_absences();
    ShotFixture fixture;
    fixture_open(&fixture, DEMO, "{}");
    Presence presence = {0};
    presence_load(&presence, fixture.scene);
    CHECK(presence.player_count == 2 && presence.has_absences && presence.spans.count == 3);
    const PresenceSpan *spans = presence.spans.items;
    CHECK(spans[0].range.start == 0 && spans[0].range.end == 6 && spans[2].player == 1);
    CHECK_NEAR(spans[1].range.end, 2.25, 0.25);
    CHECK_NEAR(spans[2].range.start, 4.75, 0.25);
    free(presence.spans.items);
    fixture_free(&fixture);
}

TEST(a_change_of_view_is_a_cut_and_a_repeated_snapshot_is_dropped) {
    start_game();
    add_snapshot(&(TestSnapshot){.server_time = 1000});
    add_snapshot(&(TestSnapshot){1000, {[P_X] = 999}});
    add_snapshot(&(TestSnapshot){.server_time = 1050});
    add_server_command("cs 545 \"n\\Renamed\\t\\0\\model\\sarge\"");
    add_snapshot(&(TestSnapshot){1100, {[P_CLIENT] = 1, [P_X] = 64}});
    add_snapshot(&(TestSnapshot){1150, {[P_CLIENT] = 1, [P_X] = 64}});
    Take *take = import_and_open(DEMO, "");
    const int camera = rt_take_find(take, KIND_CAMERA, "game");
    for (int step = 0; step < 15; step++)
        CHECK_NEAR(rt_sample_camera(take, camera, sample_time_at(step / 100.0 + 0.005)).position.z,
                   step < 10 ? 0 : 2, 1e-9);
    CHECK_VEC(pose_at(take, "Renamed", 0.12).position, 0, 0, 2, 1e-9);
}

TEST(a_player_who_comes_back_as_a_lower_client_keeps_both_spells) {
    start_game();
    add_server_command("cs 545 \"\"");
    add_server_command("cs 549 \"n\\Bo\\model\\sarge\"");
    for (int time = 0; time <= 3000; time += 50) {
        if (time == 1000)
            add_server_command("cs 549 \"\"");
        if (time == 2000)
            add_server_command("cs 545 \"n\\Bo\\model\\sarge\"");
        const int client = time < 1000 ? 5 : time >= 2000;
        add_snapshot(&(TestSnapshot){
            .server_time = time,
            .entities = {{client, {[E_TYPE] = PLAYER, [E_CLIENT] = client, [E_Y] = 32 * client}}}});
    }
    Take *take = import_and_open(DEMO, "");
    CHECK(pose_at(take, "Bo", 0.5).exists && !pose_at(take, "Bo", 1.5).exists);
    CHECK_VEC(pose_at(take, "Bo", 0.5).position, 5, 0, 0, 1e-6);
    CHECK_VEC(pose_at(take, "Bo", 2.5).position, 1, 0, 0, 1e-6);
}

TEST(a_free_spectator_s_demo_has_a_player_as_its_subject) {
    const int spectator = 2;
    start_game();
    for (int time = 0; time <= 200; time += 50)
        add_snapshot(&(TestSnapshot){time, {[P_MOVE_TYPE] = spectator}, {second_player(99, 0)}});
    CHECK(run_retake("info " DEMO) == 0);
    CHECK_CONTAINS(read_text("stdout"), "subject   Bo\n");
}

// Ada stands with her back to the wall, and Bo is 6 m in front of her.
TEST(lock_on_keeps_the_opponent_in_view_with_a_wall_behind_it) {
    start_game();
    for (int time = 0; time <= 2000; time += 50)
        add_snapshot(&(TestSnapshot){
            time, {[P_X] = 290, [P_YAW] = 180, [P_VIEW_HEIGHT] = 26}, {second_player(98, 0)}});
    ShotFixture fixture;
    fixture_open(&fixture, DEMO, "{'camera':{'type':'lock_on'}}");
    CHECK(view_at(&fixture, 30).position.z < 10);
    CHECK_NEAR(frame_position_error(entity_on_screen(&fixture, 30, "Ada"), 0.5, 0.5), 0, 0.45);
    CHECK_NEAR(frame_position_error(entity_on_screen(&fixture, 30, "Bo"), 0.5, 0.5), 0, 0.45);
    fixture_free(&fixture);
}

static double roll_with_shake(const char *shot_json) {
    ShotFixture fixture;
    fixture_open(&fixture, DEMO, shot_json);
    const double degrees = roll_degrees(view_at(&fixture, 0));
    fixture_free(&fixture);
    return degrees;
}

// At the top of a step, the game rolls the view by 0.002 degrees for each unit a second.
TEST(bob_is_the_camera_s_shake) {
    start_game();
    for (int time = 1000; time <= 1500; time += 50)
        add_snapshot(&(TestSnapshot){time, {[P_SPEED_X] = 300, [P_BOB_CYCLE] = 64}});
    CHECK_NEAR(fabs(roll_with_shake("{}")), 0.6, 0.01);
    CHECK_NEAR(fabs(roll_with_shake("{'shake':{'scale':2}}")), 1.2, 0.02);
    CHECK_NEAR(roll_with_shake("{'shake':{'scale':0}}"), 0, 1e-6);
}

TEST(a_player_s_flicks_are_no_findings) {
    start_game();
    for (int i = 0; i < 60; i++)
        add_snapshot(&(TestSnapshot){1000 + 50 * i, {[P_YAW] = i % 2 * 4 + (i > 30) * 90}});
    CHECK(run_retake("review " DEMO " --table findings") == 0);
    CHECK(!strstr(read_text("stdout"), "The camera"));
}

// ---- Events

// Ada kills Bo at 1 s, and then herself at 2 s.
static void write_frags(void) {
    start_game();
    for (int time = 0; time <= 7000; time += 50) {
        TestSnapshot snapshot = {1000 + time, {[P_VIEW_HEIGHT] = 26}, {second_player(200, 0)}};
        if (time >= 1000 && time < 1300) // an event stays in several snapshots
            snapshot.entities[1] = (TestEntity){
                80, {[E_TYPE] = OBITUARY, [E_OTHER] = 1, [E_EVENT_PARAMETER] = KILLED_BY_ROCKET}};
        if (time == 2000)
            snapshot.entities[1] =
                (TestEntity){81, {[E_TYPE] = OBITUARY, [E_EVENT_PARAMETER] = KILLED_BY_ROCKET}};
        add_snapshot(&snapshot);
    }
}

TEST(the_feed_names_killer_weapon_and_victim_for_four_seconds) {
    write_frags();
    EventIndex events = {.take = import_and_open(DEMO, "")};
    CHECK(event_feed_check(&events, json_true(), &test_report) && events.events.count == 2);
    CHECK(event_feed_at(&events, json_true(), 0.99).count == 0);
    const Feed feed = event_feed_at(&events, json_true(), 2);
    CHECK(feed.count == 2 && !feed.rows[0].actor);
    assert_string_equal(feed.rows[0].target, "Ada");
    assert_string_equal(feed.rows[1].actor, "Ada");
    assert_string_equal(feed.rows[1].cause, "rocket");
    assert_string_equal(feed.rows[1].target, "Bo");
    CHECK(event_feed_at(&events, json_true(), 5.5).count == 1);
    json_t *nobody = json_string("frag@Bo"), *ada = json_string("frag@Ada");
    CHECK(event_feed_at(&events, nobody, 2).count == 0 &&
          event_feed_at(&events, ada, 2).count == 2);
    json_decref(nobody);
    json_decref(ada);
    event_index_free(&events);
    check_refused("camera a.take --set overlays.feed=frog -o a.csv", 2, "\"frag\"");
}

TEST(a_direct_hit_is_a_mid_air_one_only_off_the_ground) {
    const int no_ground = 1023;
    start_game();
    for (int time = 0; time <= 2500; time += 50) {
        TestSnapshot snapshot = {time, {[P_WEAPON] = ROCKET_LAUNCHER}, {second_player(200, 0)}};
        snapshot.entities[0].fields[E_GROUND] = time > 1500 ? no_ground : 0;
        if (time == 1000 || time == 2000)
            snapshot.entities[1] = (TestEntity){
                80,
                {[E_TYPE] = DIRECT_HIT, [E_OTHER] = 1, [E_WEAPON] = ROCKET_LAUNCHER, [E_X] = 190}};
        add_snapshot(&snapshot);
    }
    CHECK(run_retake("info " DEMO " --events hit@Ada") == 0);
    CHECK_CONTAINS(read_text("stdout"), "hit@Ada#2        2.00 s  Ada, rocket, Bo\n");
    CHECK(run_retake("info " DEMO " --events midair") == 0);
    assert_string_equal(read_text("stdout"), "midair#1        2.00 s  Ada, rocket, Bo\n");
}

TEST(info_lists_the_frags_by_number) {
    write_frags();
    CHECK(run_retake("info " DEMO " --events frag") == 0);
    assert_string_equal(read_text("stdout"), "frag#1        1.00 s  Ada, rocket, Bo\n"
                                             "frag#2        2.00 s  Ada, rocket, Ada\n");
}

TEST(bullet_time_stops_at_the_frag_that_the_clip_is_cut_round) {
    write_frags();
    for (int number = 1; number <= 2; number++) {
        CHECK(run_retake("camera " DEMO
                         " --from frag#%d-2 --to frag#%d+2 --preset bullet-time -o a.csv",
                         number, number) == 0);
        CHECK_CONTAINS(read_text("stderr"), number == 1 ? "time at 1.060 s" : "time at 2.060 s");
    }
}

TEST(bullet_time_leaves_the_player_s_eye_to_orbit_the_victim) {
    write_frags();
    ShotFixture fixture;
    fixture_open(&fixture, DEMO, "{'to':1.9,'bullet_time':[{'hold':2,'orbit':180}]}");
    CHECK_VEC(view_at(&fixture, 0).position, 0, 26 / 32.0, 0, 1e-6);
    int frozen_count = 0;
    double min_z = INFINITY, max_z = -INFINITY;
    for (int64_t frame = 1; frame < frame_count(&fixture); frame++) {
        if (world_time_at(&fixture, frame) != world_time_at(&fixture, frame - 1))
            continue;
        frozen_count++;
        CHECK_NEAR(world_time_at(&fixture, frame), 1.06, 1e-6);
        CHECK_NEAR(frame_position_error(entity_on_screen(&fixture, frame, "Bo"), 0.5, 0.5), 0,
                   0.25);
        min_z = fmin(min_z, view_at(&fixture, frame).position.z);
        max_z = fmax(max_z, view_at(&fixture, frame).position.z);
    }
    CHECK(frozen_count > 50 && min_z < 6.25 && max_z > 6.25 && max_z < 10);
    fixture_free(&fixture);
}

// ---- Maps and archives

TEST(each_of_several_maps_is_shown_in_its_turn) {
    start_game();
    add_map_to_pk3(PAK, "hall", (TestWall){.shader = "textures/wall", .distance = 64});
    add_still_snapshots(90000, 91000);
    add_game_state("\\mapname\\Hall\\protocol\\68");
    add_still_snapshots(200, 700);
    Take *take = import_and_open(DEMO, "");
    CHECK_NEAR(rt_take_end(take), 1.55, 1e-9);
    CHECK(pose_at(take, "map", 1).exists && !pose_at(take, "map", 1.1).exists);
    CHECK(!pose_at(take, "map (2)", 1).exists && pose_at(take, "map (2)", 1.1).exists);
    CHECK_CONTAINS(entity_text_property(take, "map (2)", "model"), "hall");
    CHECK(pose_at(take, "Ada", 0.5).exists && pose_at(take, "Ada", 1.5).exists);
}

static double wall_distance(void) {
    ShotFixture fixture;
    fixture_open(&fixture, DEMO, "{}");
    const double metres = scene_body_bounds(fixture.scene, LEVEL_BODY).max.z;
    fixture_free(&fixture);
    return metres;
}

TEST(the_archive_whose_name_is_last_wins_and_a_broken_one_is_named) {
    start_game();
    add_still_snapshots(0, 100);
    CHECK_NEAR(wall_distance(), 10, 1e-6);
    add_map_to_pk3("game/baseq3/PAK1.PK3", "Room",
                   (TestWall){.shader = "textures/gone", .distance = 64});
    add_map_to_pk3("game/baseq3/a-map.pk3", "room", (TestWall){.shader = "x", .distance = 32});
    write_text("game/baseq3/z.pk3", "not a zip");
    CHECK_NEAR(wall_distance(), 2, 1e-6);
    CHECK_CONTAINS(test_warnings, "z.pk3 is left out");
    CHECK_CONTAINS(test_warnings, "the game's files lack textures/gone");
}

TEST(a_demo_without_its_map_can_be_measured_and_not_filmed) {
    start_game();
    start_demo("a.dm_68", "room");
    add_still_snapshots(0, 1000);
    static const char *const commands[] = {"info a.dm_68", "camera a.dm_68 -o a.csv",
                                           "review a.dm_68 --table summary"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        CHECK(run_retake("%s", commands[i]) == 0);
        CHECK_CONTAINS(read_text("stderr"), "maps/room.bsp");
    }
    CHECK(run_shell("mkdir -p empty") == 0);
    check_refused("export a.dm_68 --quake-data empty -o a.png", 1,
                  "maps/room.bsp, is in no .pk3 file of baseq3, baseoa or its mod in: empty");
    CHECK(run_retake("import a.dm_68 --quake-data game -o a.take") == 0);
    CHECK(run_retake("import a.dm_68 --quake-data game/baseq3 -o a.take") == 0);
    remove_tree("game");
    CHECK(run_retake("info a.take") == 0);
    CHECK_CONTAINS(read_text("stdout"), "maps/room.glb");
}

TEST(a_damaged_map_is_refused_and_a_damaged_model_is_a_warning) {
    start_game();
    add_still_snapshots(0, 100);
    add_text_to_pk3(PAK, "models/players/sarge/upper.md3", "IDP3");
    import_and_open(DEMO, "");
    CHECK_CONTAINS(import_messages, "upper.md3 is left out: it is not an MD3 model");
    add_text_to_pk3(PAK, "maps/room.bsp", "IBSP/\1\1\1");
    check_refused("import " DEMO " -o a.take", 1, "Quake III's are of 46");
}

// ---- Faults in demos

TEST(a_cut_or_damaged_demo_plays_up_to_there) {
    start_game();
    add_still_snapshots(0, 1000);
    CHECK(run_shell("head -c -5 " DEMO " >game/baseq3/demos/cut.dm_68") == 0);
    CHECK_NEAR(rt_take_end(import_and_open("game/baseq3/demos/cut.dm_68", "")), 0.95, 1e-9);
    CHECK_CONTAINS(import_messages, "is cut short at byte");
    append_text(DEMO, "these bytes are no block");
    add_still_snapshots(1050, 2000);
    CHECK_NEAR(rt_take_end(import_and_open(DEMO, "")), 1, 1e-9);
    CHECK_CONTAINS(import_messages, "so it plays only until 1.00 s");
    start_demo(DEMO, "room");
    check_refused("info " DEMO, 1, "ends before any play");
}

TEST(quake_live_is_refused_by_name) {
    write_text("a.dm_91", "anything");
    check_refused("info a.dm_91", 1, "Quake Live");
    start_demo("renamed.dm_68", "room");
    add_game_state("\\mapname\\room\\protocol\\73");
    check_refused("info renamed.dm_68", 1, "Quake Live demo (protocol 73)");
}

RUN_TESTS(CASE(two_matches_read_as_uber_demo_tools_reads_them),
          CASE(players_and_the_view_are_in_metres_with_y_up),
          CASE(missiles_and_movers_are_exact_between_snapshots),
          CASE(a_short_absence_is_bridged_and_a_long_one_fades),
          CASE(an_item_out_of_sight_stays_until_someone_could_take_it),
          CASE(the_editor_can_tell_when_each_player_is_known),
          CASE(a_change_of_view_is_a_cut_and_a_repeated_snapshot_is_dropped),
          CASE(a_player_who_comes_back_as_a_lower_client_keeps_both_spells),
          CASE(a_free_spectator_s_demo_has_a_player_as_its_subject),
          CASE(lock_on_keeps_the_opponent_in_view_with_a_wall_behind_it),
          CASE(bob_is_the_camera_s_shake), CASE(a_player_s_flicks_are_no_findings),
          CASE(the_feed_names_killer_weapon_and_victim_for_four_seconds),
          CASE(a_direct_hit_is_a_mid_air_one_only_off_the_ground),
          CASE(info_lists_the_frags_by_number),
          CASE(bullet_time_stops_at_the_frag_that_the_clip_is_cut_round),
          CASE(bullet_time_leaves_the_player_s_eye_to_orbit_the_victim),
          CASE(each_of_several_maps_is_shown_in_its_turn),
          CASE(the_archive_whose_name_is_last_wins_and_a_broken_one_is_named),
          CASE(a_demo_without_its_map_can_be_measured_and_not_filmed),
          CASE(a_damaged_map_is_refused_and_a_damaged_model_is_a_warning),
          CASE(a_cut_or_damaged_demo_plays_up_to_there), CASE(quake_live_is_refused_by_name))

// Tacview flight recordings.
#include "importing.h"

#define ACMI_HEADER "FileType=text/acmi/tacview\nFileVersion=2.2\n"
#define JET_PROPERTIES "Type=Air+FixedWing,Name=F-16C_50"

static Take *open_flight(const char *options) {
    return import_and_open("a.acmi", options);
}

// The entity's events, each as " name@time".
static const char *events_of(const char *entity) {
    CHECK(run_shell(
              "\"$RETAKE\" dump a.take | sed -n 's/^{\"t\":\\([^,]*\\),\"event\":\"\\([^\"]*\\)\","
              "\"entity\":\"%s\".*/ \\2@\\1/p' | tr -d '\\n' >events",
              entity) == 0);
    return read_text("events");
}

// Keeps the take of the first variant of a file, and compares those of the others with it.
static void check_same_take_as_first(size_t variant) {
    CHECK(!import_had_warning());
    CHECK(run_shell(variant == 0 ? "cp a.take b.take" : "cmp a.take b.take") == 0);
}

static double trauma_at(Take *take, const char *camera, double time) {
    return rt_sample_trauma(take, rt_take_find(take, KIND_TRAUMA, camera), 1, time);
}

TEST(the_flat_map_and_its_heading_are_used_where_they_are_given) {
    write_text("a.acmi", ACMI_HEADER "#975\n"
                                     "a1,T=1|2|3000|30|10|85|485000|-250000|90," JET_PROPERTIES
                                     ",Pilot=Viper\\, 1\n"
                                     "#976\na1,T=||3010|485200|\n#977\na1,T=|||||||-250100|\n");
    Take *take = open_flight("");
    CHECK(rt_take_start(take) == 0 && rt_take_end(take) == 2);
    CHECK_VEC(pose_at(take, "Viper, 1", 1).position, 200, 3010, 0, 2);
    CHECK_VEC(pose_at(take, "Viper, 1", 2).position, 200, 3010, 100, 1e-9);
    CHECK_VEC(entity_forward_at(take, "Viper, 1", 2), cos(PI / 18), sin(PI / 18), 0, 1e-6);
    CHECK_NEAR(entity_left_at(take, "Viper, 1", 2).y, 0.5 * cos(PI / 18), 1e-6);
}

// At 60 degrees north, a degree is 111,412 m to the north and 55,800 m to the east.
TEST(the_globe_is_used_otherwise_and_its_reference_may_come_last) {
    write_text("a.acmi",
               ACMI_HEADER "#0\n1,T=0|0|500|0|0|90," JET_PROPERTIES "\n#1\n1,T=0.002|0.001|\n"
                           "0,ReferenceLongitude=10,ReferenceLatitude=60\n");
    Take *take = open_flight("");
    CHECK_VEC(pose_at(take, "F-16C_50", 1).position, 111.6, 500, -111.412, 0.03);
    CHECK_VEC(entity_forward_at(take, "F-16C_50", 0), 1, 0, 0, 1e-6);
}

TEST(heading_size_call_sign_locks_and_damage_are_used) {
    write_text("a.acmi", ACMI_HEADER
               "#0\n1,T=||900|0|0,HDG=90,Length=30,Pilot=a,CallSign=Jester," JET_PROPERTIES "\n"
               "2,T=||900|500|0,Pilot=b," JET_PROPERTIES "\n#1\n1,T=|||0|200,LockedTarget=2\n"
               "#2\n1,T=|||0|400\n2,T=|||500|400,Disabled=1\n#3\n1,T=|||0|600\n2,T=|||500|600\n");
    Take *take = open_flight("");
    CHECK_VEC(entity_forward_at(take, "a", 1), 1, 0, 0, 1e-3);
    assert_string_equal(entity_text_property(take, "a", "label"), "Jester (F-16C_50)");
    CHECK_CONTAINS(events_of("a"), " lock@1");
    CHECK_CONTAINS(events_of("b"), " disabled@2");
    Scene *scene = scene_create(take, &test_report);
    CHECK_NEAR(box_size(scene->bodies.items[scene_find_body(scene, "a", &test_report)].bounds).z,
               30, 0.5);
    scene_destroy(scene);
}

TEST(a_flight_as_people_save_it_reads_as_a_clean_one) {
    static const char *const variants[] = {
        ACMI_HEADER "#0\n1,T=||9|0|0,Name=F-5,Pilot=a\n#1\n1,T=|||50|0\n#2\n1,T=|||90|0\n",
        "\xef\xbb\xbf"
        "FileType=text/acmi/tacview\r\nFileVersion=2.1\r\n\r\n// note\\\r\n"
        "0,Briefing=one\\\r\ntwo, "
        "three\r\n#0\r\n1,T=||9|0|0,Name=F-5,Pilot=a\r\n#1\r\n1,T=|||50|0\r\n#2\r\n1,T=|||90|0",
        ACMI_HEADER "1,T=||9|0|0,Name=F-5,Pilot=a\n#0\n#2\n01,T=|||90|0\n#1\n1,T=|||50|0\n",
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        write_text("a.acmi", "%s", variants[i]);
        CHECK_VEC(pose_at(open_flight(""), "a", 2).position, 90, 9, 0, 0);
        check_same_take_as_first(i);
    }
    CHECK(run_shell("python3 -m zipfile -c zipped a.acmi") == 0);
    import_and_open("zipped", "");
    CHECK(run_shell("cmp a.take b.take") == 0);
}

TEST(objects_come_and_go_and_an_id_can_be_used_again) {
    write_text("a.acmi", ACMI_HEADER
               "#0\n1,T=||900|0|0,Name=a\n9,T=||0|5|5,Type=Navaid+Static+Bullseye,Name=b\n"
               "#1\n2,T=||900|0|50,Name=first\n#2\n-2\n1,Visible=0\n"
               "#3\n2,T=||900|0|70,Name=second\n1,Visible=1\n#4\n");
    Take *take = open_flight("");
    CHECK(rt_take_end(take) == 4 && rt_take_find(take, KIND_ENTITY, "b") < 0);
    for (int second = 0; second < 4; second++) {
        CHECK(pose_at(take, "first", second + 0.5).exists == (second == 1));
        CHECK(pose_at(take, "second", second + 0.5).exists == (second == 3));
        CHECK(pose_at(take, "a", second + 0.5).exists == (second != 2));
    }
}

TEST(a_stale_position_is_no_stop) {
    write_text("a.acmi", ACMI_HEADER "#0\n1,T=||900|0|0,Name=a\n");
    for (int i = 1; i < 20; i++)
        append_text("a.acmi", "#%g\n1,T=|||%d|0\n", i / 10.0, 20 * (i - (i == 10)));
    CHECK_NEAR(pose_at(open_flight(""), "a", 1).position.x, 200, 0.5);
    CHECK_CONTAINS(import_messages, "warning: a.acmi: \"a\" repeats a position");
}

TEST(controls_become_inputs_and_events_keep_their_objects) {
    write_text("a.acmi",
               ACMI_HEADER "#0\n1,T=||900|0|0,Name=a,Throttle=0.5,RollControlPosition=9\n"
                           "1,RollControlInput=-0.25\n#1\n1,Throttle=1\n0,Event=TakenOff|1|up\n"
                           "#2\n0,Event=Bookmark|1|nice\\, that\n");
    Take *take = open_flight("");
    CHECK(input_value_at(take, "throttle", 0.9) == 0.5 && input_value_at(take, "throttle", 1) == 1);
    CHECK(input_value_at(take, "roll", 1) == -0.25);
    CHECK(strcmp(events_of("a"), " taken_off@1 bookmark: nice, that@2") == 0);
}

// Both fly north at 200 m/s, 2 km apart. The missile closes at 500 m/s from t = 1.
static void write_fight(double miss_metres) {
    write_text("a.acmi", ACMI_HEADER
               "#0\n1,T=||3000|0|0," JET_PROPERTIES ",Pilot=hunter,Color=Blue\n"
               "2,T=||3000|0|2000,Type=FixedWing+Air,Name=Tu-95MS,Pilot=prey,Color=Red\n");
    for (int i = 1; i <= 40; i++) {
        const double time = i / 4.0;
        append_text("a.acmi", "#%g\n1,T=|||0|%g\n", time, 200 * time);
        if (time < 8)
            append_text("a.acmi", "2,T=|||0|%g\n", 2000 + 200 * time);
        if (time == 8)
            append_text("a.acmi", "-2\n");
        if (time >= 1 && time < 5)
            append_text("a.acmi", "3,T=||3000|%g|%g,Type=Weapon+Missile,Name=AIM-9\n", miss_metres,
                        200 + 700 * (time - 1));
        if (time == 5)
            append_text("a.acmi", "-3\n");
    }
}

TEST(combat_is_inferred_from_the_paths) {
    write_fight(5);
    Take *take = open_flight("");
    CHECK(strcmp(events_of("hunter"), " launch@1") == 0);
    CHECK(strcmp(events_of("prey"), " hit@5 destroyed@8") == 0);
    CHECK_NEAR(trauma_at(take, "prey", 5), 0.9, 1e-9);
    CHECK(trauma_at(take, "game", 5) == 0 && trauma_at(take, "game", 1) == 0.3);
    CHECK_VEC(pose_at(take, "fireball", 5).position, 5, 3000, -3000, 1);
    CHECK(!pose_at(take, "prey fire", 4.9).exists && pose_at(take, "prey fire", 5.1).exists);
    write_fight(120);
    open_flight("");
    CHECK(!*events_of("prey"));
}

TEST(a_jet_is_heard_until_it_has_gone) {
    write_text("a.acmi", ACMI_HEADER "#0\na1,T=||3000|0|0," JET_PROPERTIES "\n"
                                     "#1\na1,T=|||200|0\n#2\na1,T=|||400|0\n-a1\n"
                                     "#4\nb1,T=||0|0|0,Type=Ground+Static\n");
    CHECK(run_retake("export a.acmi --from 0 --to 4 --subject F-16C_50 -o a.wav") == 0);
    // The largest of ffmpeg's 16-bit samples in a stretch of time.
    CHECK(run_shell("peak() { ffmpeg -v error -ss $1 -t 0.5 -i a.wav -f s16le - | od -An -v -td2 "
                    "-w2 | sort -n | tail -1; }; test $(peak 1) -gt 1000 -a $(peak 3.4) -eq 0") ==
          0);
}

TEST(a_high_g_turn_adds_trauma) {
    for (int g = 2; g <= 6; g += 4) {
        double radius = 200 * 200 / (9.80665 * sqrt(g * g - 1));
        write_text("a.acmi", ACMI_HEADER);
        for (int i = 0; i <= 60; i++)
            append_text("a.acmi", "#%g\n1,T=||3000|%.2f|%.2f," JET_PROPERTIES "\n", i / 10.0,
                        radius * cos(20 * i / radius), radius * sin(20 * i / radius));
        CHECK_NEAR(trauma_at(open_flight(""), "game", 3.05), g == 6 ? 0.3 : 0, g == 6 ? 0.1 : 0);
    }
}

TEST(stand_ins_go_by_type_and_side_and_users_can_replace_them) {
    write_fight(5);
    Take *take = open_flight("");
    CHECK_CONTAINS(entity_text_property(take, "hunter", "model"), "jet-2a6fe0");
    CHECK_CONTAINS(entity_text_property(take, "prey", "model"), "transport-d8322a");
    CHECK_CONTAINS(entity_text_property(take, "AIM-9", "model"), "missile");
    write_skinned_model("'skin':0");
    take = open_flight("--model F-16*=puppet.gltf --model transport=helicopter");
    CHECK_CONTAINS(entity_text_property(take, "hunter", "model"), "puppet");
    CHECK_CONTAINS(entity_text_property(take, "prey", "model"), "helicopter-d8322a");
}

TEST(a_flight_survives_being_dumped_as_a_log) {
    write_fight(5);
    open_flight("");
    CHECK(run_retake("dump a.take -o a.jsonl") == 0);
    CHECK(run_shell("\"$RETAKE\" dump a.jsonl | sed 's|a.jsonl.files/||' | sort >again && "
                    "\"$RETAKE\" dump a.take | sort | cmp - again") == 0);
}

TEST(a_bad_flight_is_refused_with_its_line) {
    static const struct {
        const char *text, *error;
    } faults[] = {
        {ACMI_HEADER "#0\n1,T=1|2|x\n#1\n", "a.acmi:4: altitude is \"x\", which is not a number"},
        {ACMI_HEADER "#0\n1,T=1|2|3|4\n#1\n", "a.acmi:4: T has 4 fields"},
        {ACMI_HEADER "#soon\n1,T=1|2|3\n", "a.acmi:3: the time is \"soon\""},
        {ACMI_HEADER "#0\nhello\n#1\n", "a.acmi:4: it starts with \"hello\""},
        {ACMI_HEADER "#0\n1,T=1|2|3,Pilot=Ren\xe9\n", "a.acmi:4: Pilot: the text is not UTF-8 but"},
        {ACMI_HEADER "#0\n1,Name=a\n", "no object with a position"},
        {"FileType=text/acmi/tacview\nFileVersion=1.6\n", "this is ACMI 1.6, and Retake reads 2.x"},
        {"PK\3\4 and no more", "zip"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_text("a.acmi", "%s", faults[i].text);
        check_refused("info a.acmi", 1, faults[i].error);
    }
    CHECK(run_shell("printf '\\345\\254\\000\\020rest' >a.wrpl") == 0);
    check_refused("info a.wrpl", 1, "record an ACMI file as you fly");
}

TEST(a_truncated_last_line_is_left_out_with_a_warning) {
    for (int i = 0; i < 2; i++) {
        write_text("a.acmi", ACMI_HEADER "#0\n1,T=||9|0|0\n#1\n1,T=|||5|0\n%s", i ? "#" : "1,T=|");
        CHECK(rt_take_end(open_flight("")) == 1);
        CHECK_CONTAINS(import_messages, "a.acmi:7: the last line is cut short");
    }
}

// The times are the files' last frames less those of their first objects.
TEST(public_flights_open) {
    Take *take = import_and_open(shared_file("data/acmi/dcs_f14_freeflight.txt.acmi"), "");
    CHECK(!import_had_warning());
    CHECK_NEAR(rt_take_end(take), 220.92, 1e-6);
    take = import_and_open(shared_file("data/acmi/jfayot_sample.zip.acmi"), "");
    CHECK(!import_had_warning());
    CHECK_NEAR(rt_take_end(take), 2983.27, 1e-6);
}

// Two meet head on and a third flies wide of them. All are removed at once.
TEST(a_collision_destroys_both_and_a_late_parachute_is_still_an_ejection) {
    write_text("a.acmi", ACMI_HEADER);
    for (int t = 0; t <= 4; t++)
        append_text("a.acmi",
                    "#%d\n1,T=||3000|%d|0," JET_PROPERTIES
                    ",Pilot=a\n2,T=||3000|%d|9," JET_PROPERTIES ",Pilot=b\n"
                    "3,T=||3000|%d|5000," JET_PROPERTIES ",Pilot=c\n",
                    t, 200 * (t - 4), 200 * (4 - t), 200 * t);
    append_text("a.acmi", "-1\n-2\n-3\n#7\n9,T=||2990|550|0,Type=Air+Parachutist\n#9\n");
    open_flight("");
    CHECK(strcmp(events_of("a"), " ejection@4 destroyed@4") == 0);
    CHECK(strcmp(events_of("b"), " destroyed@4") == 0);
    CHECK(!*events_of("c"));
}

// Appends frames a second apart, of a jet at 200 m/s on the flat map. `east` and `north` are its
// direction.
static void append_leg(const char *id, int first_time, int frame_count, int east, int north) {
    for (int i = 0; i < frame_count; i++)
        append_text("a.acmi", "#%d\n%s,T=||900|%d|%d," JET_PROPERTIES ",Pilot=ace\n",
                    first_time + i, id, 200 * i * east, 200 * i * north);
}

TEST(runs_whose_clock_starts_again_are_played_in_turn) {
    static const struct {
        const char *lines_before, *id;
        int first_time;
    } second_runs[] = {
        {.lines_before = "", .id = "1", .first_time = 100},
        {.lines_before = "", .id = "1", .first_time = 102},
        {.lines_before = "", .id = "1", .first_time = 3},
        {.lines_before = "\xef\xbb\xbf" ACMI_HEADER, .id = "1", .first_time = 100},
        {.lines_before = "0,ReferenceTime=2031-05-06T10:00:00Z\n", .id = "b2", .first_time = 100},
    };
    for (size_t i = 0; i < COUNT_OF(second_runs); i++) {
        write_text("a.acmi", ACMI_HEADER "0,ReferenceTime=2031-05-06T09:00:00Z\n#100\n"
                                         "7,T=||0|50|50,Type=Ground+Tank,Name=tank\n");
        append_leg("1", 100, 7, 1, 0);
        append_text("a.acmi", "%s", second_runs[i].lines_before);
        append_leg(second_runs[i].id, second_runs[i].first_time, 4, 0, 1);
        Take *take = open_flight("-q");
        CHECK_CONTAINS(import_messages, "the file holds 2 runs");
        CHECK_NEAR(rt_take_end(take), 9, 0.002);
        CHECK_VEC(pose_at(take, "ace", 6).position, 1150, 900, 50, 0.01);
        CHECK_VEC(pose_at(take, "ace", 6.0005).position, 1150, 900, 50, 0.01);
        CHECK_VEC(pose_at(take, "ace", 8.001).position, -50, 900, -350, 0.01);
        CHECK(pose_at(take, "tank", 5.9).exists && !pose_at(take, "tank", 6.1).exists);
    }
}

// A logger leaves out what has not changed. At the equator a degree is 110,574 m to the north.
TEST(each_run_has_its_own_reference) {
    write_text("a.acmi", ACMI_HEADER
               "0,ReferenceLatitude=0\n#0\n1,T=0|0|0," JET_PROPERTIES "\n#1\n1,T=0.002||\n"
               "#2\n1,T=0.004||\n0,ReferenceLatitude=0.01\n#0\n1,T=0|0|0," JET_PROPERTIES
               "\n#1\n1,T=|0.002|\n#2\n1,T=|0.004|\n");
    Take *take = open_flight("");
    CHECK_NEAR(pose_at(take, "F-16C_50", 2).position.z, 0, 0.01);
    CHECK_NEAR(pose_at(take, "F-16C_50", 3.001).position.z, -1326.9, 0.5);
}

TEST(frames_that_are_only_out_of_order_are_sorted) {
    static const char *const orders[] = {"0123456789", "0132456879", "9876543210",    "5678901234",
                                         "0246813579", "0912345678", "01234523456789"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        write_text("a.acmi", ACMI_HEADER);
        for (const char *frame = orders[i]; *frame; frame++)
            append_text("a.acmi", "#%c\n1,T=||900|%.1f|%.1f," JET_PROPERTIES "\n", *frame,
                        900 * cos((*frame - '0') / 4.0), 900 * sin((*frame - '0') / 4.0));
        open_flight("");
        check_same_take_as_first(i);
    }
    // One object after another may also be two runs, so that gets a warning.
    write_text("a.acmi", ACMI_HEADER);
    append_leg("1", 0, 5, 1, 0);
    append_leg("2", 0, 5, 0, 1);
    CHECK(rt_take_end(open_flight("-q")) == 4);
    CHECK_CONTAINS(import_messages, "a.acmi:13: the clock goes back");
}

TEST(free_text_whose_line_breaks_are_not_escaped_is_read_with_a_warning) {
    write_text("a.acmi",
               ACMI_HEADER "0,Briefing=Orders:\r\n\r\n1, take off\r\n#2 follows\r\n- land\r\n"
                           "Filed by HQ,ReferenceLatitude=60\r\n#0\n1,T=0|0|500," JET_PROPERTIES
                           ",Pilot=a\n#1\n0,Event=Bookmark|1|well\ndone\n1,T=0.002||\n");
    CHECK_NEAR(pose_at(open_flight("-q"), "a", 1).position.x, 111.6, 0.03);
    CHECK_CONTAINS(import_messages, "a.acmi:5: 5 stray lines");
    CHECK(strcmp(events_of("a"), " bookmark: well done@1") == 0);
}

TEST(an_aircraft_is_known_by_its_name_however_that_is_spelt) {
    static const struct {
        const char *name, *stand_in;
    } aircraft[] = {
        {"f16", "jet"},           {"f_16a_block_10", "jet"},  {"F/A-18C", "jet"},
        {"MiG29", "jet"},         {"Dassault Rafale", "jet"}, {"F-4F", "jet"},
        {"F4F-3", "plane"},       {"p51d", "plane"},          {"yak_3", "plane"},
        {"Cessna 172", "plane"},  {"C172", "plane"},          {"c130j", "transport"},
        {"A320neo", "transport"}, {"ah_64d", "helicopter"},   {"AIM_120C", "missile"},
    };
    write_text("a.acmi", ACMI_HEADER);
    for (size_t i = 0; i < COUNT_OF(aircraft); i++)
        append_text("a.acmi", "#0\n%zx,T=||900|%zu|0,Name=%s\n", i + 1, 999 * i, aircraft[i].name);
    Take *take = open_flight("");
    for (size_t i = 0; i < COUNT_OF(aircraft); i++)
        CHECK(strcmp(entity_text_property(take, aircraft[i].name, "stand_in"),
                     aircraft[i].stand_in) == 0);
    CHECK(!import_had_warning());
    write_text("a.acmi", ACMI_HEADER "#0\n1,T=||900|0|0,Name=Zephyr\n#1\n1,T=|||300|0\n");
    open_flight("-q");
    CHECK_CONTAINS(import_messages,
                   "\"Zephyr\" is no aircraft that Retake knows, and is drawn as a jet");
    open_flight("--model Z*=plane");
    CHECK(!import_had_warning());
}

TEST(a_guessed_teleport_is_a_warning) {
    write_text("a.acmi", ACMI_HEADER);
    for (int i = 0; i < 8; i++)
        append_text("a.acmi", "#%d\n1,T=||900|%d|0," JET_PROPERTIES "\n", i,
                    200 * i + (i > 3) * 30000);
    CHECK_NEAR(pose_at(open_flight("-q"), "F-16C_50", 3.9).position.x, 600, 0.01);
    CHECK_CONTAINS(import_messages, "taken for a teleport");
}

TEST(an_aircraft_faster_than_an_orbit_is_a_warning) {
    write_text("a.acmi", "FileType=text/acmi/tacview\nFileVersion=2.2\n#0\n1,T=0|0|900,Name=F-16C\n"
                         "#1\n1,T=1|0|900\n#2\n1,T=2|0|900\n#3\n1,T=3|0|900\n");
    import_and_open("a.acmi", "-q");
    CHECK_CONTAINS(import_messages, "\"F-16C\" flies faster than an orbit");
}

// However much of the last line is there, the jet is where the whole line or the one above has it.
TEST(a_last_line_with_no_line_end_is_kept_unless_it_is_clearly_truncated) {
    static const char last[] = "1,T=0|0.004|1200|0|0|350,Name=F-16C";
    const size_t transform_size = strcspn(last, "N") - 1;
    for (size_t size = 1; size < sizeof last; size++) {
        write_text("a.acmi",
                   ACMI_HEADER "#0\n1,T=0|0|1200|0|0|350,Name=F-16C\n#1\n"
                               "1,T=0|0.002|1200|0|0|350,Name=F-16C\n#2\n%.*s",
                   (int)size, last);
        Take *take = open_flight("");
        bool is_kept = size == sizeof last - 1 || size == transform_size ||
                       size == transform_size - strlen("350");
        CHECK(is_kept == !strstr(import_messages, "a.acmi:8: the last line is cut short"));
        CHECK_VEC(pose_at(take, "F-16C", 2).position, 0, 1200, is_kept ? -442.3 : -221.1, 0.3);
        CHECK_VEC(entity_forward_at(take, "F-16C", 2), -sin(PI / 18), 0, -cos(PI / 18), 1e-3);
    }
    write_text("a.acmi", ACMI_HEADER "#120\n1,T=||9|0|0," JET_PROPERTIES "\n#121\n1,T=|||5|0\n#12");
    CHECK(rt_take_end(open_flight("")) == 1);
    CHECK_CONTAINS(import_messages, "the last line is cut short");
}

RUN_TESTS(CASE(the_flat_map_and_its_heading_are_used_where_they_are_given),
          CASE(the_globe_is_used_otherwise_and_its_reference_may_come_last),
          CASE(heading_size_call_sign_locks_and_damage_are_used),
          CASE(a_flight_as_people_save_it_reads_as_a_clean_one),
          CASE(objects_come_and_go_and_an_id_can_be_used_again), CASE(a_stale_position_is_no_stop),
          CASE(controls_become_inputs_and_events_keep_their_objects),
          CASE(combat_is_inferred_from_the_paths), CASE(a_jet_is_heard_until_it_has_gone),
          CASE(a_high_g_turn_adds_trauma),
          CASE(stand_ins_go_by_type_and_side_and_users_can_replace_them),
          CASE(a_flight_survives_being_dumped_as_a_log),
          CASE(a_bad_flight_is_refused_with_its_line),
          CASE(a_truncated_last_line_is_left_out_with_a_warning), CASE(public_flights_open),
          CASE(a_collision_destroys_both_and_a_late_parachute_is_still_an_ejection),
          CASE(runs_whose_clock_starts_again_are_played_in_turn),
          CASE(each_run_has_its_own_reference), CASE(frames_that_are_only_out_of_order_are_sorted),
          CASE(free_text_whose_line_breaks_are_not_escaped_is_read_with_a_warning),
          CASE(an_aircraft_is_known_by_its_name_however_that_is_spelt),
          CASE(a_guessed_teleport_is_a_warning),
          CASE(an_aircraft_faster_than_an_orbit_is_a_warning),
          CASE(a_last_line_with_no_line_end_is_kept_unless_it_is_clearly_truncated))

// The review command: what it lacks, its files, its gate, and --vs.
#include "review/summary.h"
#include "review_report.h"
#include "scripted_game.h"

#define ARENA SOURCE_ROOT "/replays/arena.take"

static void turn_and_jump(ScriptedTick *game) {
    game->yaw = 6 * game->time + (game->number >= 30 ? 15 : 0);
}

static size_t count_available_figures(void) {
    const char *name;
    json_t *value;
    size_t known = 0;
    json_object_foreach (review_json("summary"), name, value) {
        known += !json_is_null(value);
        CHECK(json_is_null(value) == (json_object_get(review_json("unavailable"), name) != NULL));
    }
    return known;
}

TEST(what_a_replay_lacks_is_unavailable_and_never_zero) {
    write_scripted_game(0, "", 1, NULL);
    run_review("");
    CHECK(count_available_figures() == 6 && review_figure("ticks") == 61 &&
          review_figure("hitches") == 0); // and three of the ticks' lengths
    CHECK_CONTAINS(unavailable_reason("jumps"), "no camera");
    CHECK_CONTAINS(unavailable_reason("findings"), "no camera");
    CHECK_CONTAINS(unavailable_reason("stick_raw_max"), "no look stick");
    CHECK(isnan(tick_value("speed", 5)) && isnan(tick_value("trauma", 5)) &&
          isnan(tick_value("cut", 5)));
    CHECK_CONTAINS(read_text("stdout"), "unavailable: findings and");
    CHECK(!strstr(read_text("stdout"), "0 findings") && !*read_text("stderr"));
    CHECK(run_retake("review a.jsonl -o r.csv") == 0);
    CHECK(run_shell("sed -n 3p r.csv | grep -qx '1,0.016667,0.016667,*0.0166667'") == 0);
    run_review("--set camera.type=follow");
    CHECK(review_figure("speed_max") == 0 && review_figure("subject_off_screen_time") == 0);

    write_scripted_game(WITH_CAMERA, "", 1, turn_and_jump);
    run_review("");
    CHECK(review_figure("jumps") == 1);
    static const char *const expected_reasons[][2] = {{"subject_x_mean", "--subject"},
                                                      {"subject_losses", "--subject"},
                                                      {"stops", "--subject"},
                                                      {"side_flips", "target"},
                                                      {"delay_ticks", "no look input"},
                                                      {"cm_per_360", "no mouse"},
                                                      {"shake_frequency_peak", "does not shake"}};
    for (size_t i = 0; i < COUNT_OF(expected_reasons); i++)
        CHECK_CONTAINS(unavailable_reason(expected_reasons[i][0]), expected_reasons[i][1]);
    run_review("--subject hero");
    CHECK(review_figure("subject_losses") == 0);
    CHECK_CONTAINS(unavailable_reason("walls"), "no solid geometry");

    write_text("a.jsonl", "{'retake_log':1}\n{'t':0,'event':'start'}\n{'t':1,'trauma':0.5}\n");
    run_review("");
    CHECK(review_figure("trauma_max") == 0.5);
    CHECK_CONTAINS(unavailable_reason("fov_max"), "no camera");
}

TEST(csv_and_json_give_the_same_figures) {
    write_scripted_game(WITH_DEFAULTS | WITH_MOUSE | WITH_BOSS, FAULTS_WALL, 5, step_with_faults);
    run_review("");
    CHECK(
        run_retake(
            "__EGL_VENDOR_LIBRARY_FILENAMES=/none review a.jsonl -o summary.csv --table summary") ==
        0);
    const char *name;
    json_t *value;
    json_object_foreach (review_json("summary"), name, value) {
        char start[64];
        snprintf(start, sizeof start, "\n%s,", name);
        const char *row = strstr(read_text("summary.csv"), start);
        CHECK(row);
        const char *cell = strchr(row + strlen(start), ',') + 1;
        CHECK(json_is_null(value) ? *cell == ',' : strtod(cell, NULL) == json_number_value(value));
    }
    CHECK(run_retake("review a.jsonl -o ticks.csv") == 0 &&
          run_shell("sed -n '1p;122p' ticks.csv >two.csv") == 0);
    char *names = rt_copy_text(read_text("two.csv")), *cells = strchr(names, '\n') + 1,
         *rest = names;
    cells[-1] = '\0';
    for (const char *column; (column = strsep(&rest, ","));) {
        const char *cell = strsep(&cells, ",\n");
        json_t *expected = json_array_get(json_object_get(review_json("ticks"), column), 120);
        if (!expected) // the column "tick", which JSON lacks
            CHECK(strcmp(cell, "120") == 0);
        else if (json_is_string(expected))
            CHECK(strcmp(cell, json_string_value(expected)) == 0);
        else if (json_is_null(expected))
            CHECK(!*cell);
        else
            CHECK(strtod(cell, NULL) == json_number_value(expected));
    }
    free(names);
    CHECK(run_retake("review a.jsonl -o findings.csv --table findings") == 0);
    CHECK_CONTAINS(
        read_text("findings.csv"),
        "\nA,1,subject_lost,240,4.000000,4.000000,1,1,s,4,hero,\"The subject \"\"hero\"\" "
        "is off screen for 1.00 s.\"\n");
}

TEST(names_stay_text_in_a_spreadsheet) {
    static const char *const names[][2] = {{"=1+1", ",'=1+1,"},
                                           {"+SUM(A1)", ",'+SUM(A1),"},
                                           {"-2", ",'-2,"},
                                           {"@cmd", ",'@cmd,"},
                                           {"007", ",'007,"},
                                           {"\\t=1", ",'?=1,"},
                                           {"a,\\u0022b\\n=1", ",\"a,\"\"b?=1\","},
                                           {"a;=1", ",\"a;'=1\","},
                                           {"h\\u00e9ros", ",héros,"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = names[i][0];
        write_text("a.jsonl",
                   "{'retake_log':1,'subject':'%s'}\n{'entity':'%s','shape':'box'}\n{'t':0,'entity'"
                   ":'%s','pos':[0,0,9]}\n{'t':1,'camera':'game'}\n",
                   name, name, name);
        CHECK(run_retake("review a.jsonl -o r.csv") == 0);
        CHECK_CONTAINS(read_text("r.csv"), names[i][1]);
        CHECK(run_retake("review a.jsonl -o r.csv --table findings") == 0);
        CHECK_CONTAINS(read_text("r.csv"), names[i][1]);
    }
}

TEST(the_gate_names_what_broke_and_never_passes_on_nothing) {
    write_scripted_game(WITH_DEFAULTS, "", 1, turn_and_jump);
    CHECK(run_retake("review a.jsonl --limit jumps=1 --limit fov_min>=60 --limit fov_max<=60") ==
          0);
    check_refused("review a.jsonl --limit jumps=0 --limit hitches=0 --limit fov_min>=70 -o r.json",
                  3,
                  "jumps is 1, and must be at most 0; fov_min is 60 deg, and must be at least 70");
    CHECK_CONTAINS(read_text("stdout"), "0:00.500  The camera turns 15.1 degrees");
    CHECK_CONTAINS(read_text("r.json"),
                   "\"name\": \"jumps\", \"at_most\": 0, \"value\": 1, \"holds\": false");
    check_refused("review a.jsonl --limit delay_ticks=5", 3,
                  "delay_ticks is unavailable: no look input");
    check_refused("review a.jsonl --limit delay_ticks>=0", 3, "unavailable");
    check_refused("review absent.take --limit jmups=0", 2, "the nearest is \"jumps\"");
    check_refused("review a.jsonl --limit jumps=none", 2, "expected a number");
    check_refused("review a.jsonl --limit jumps=nan", 2, "expected a number");
    check_refused("review a.jsonl --limit jumps>0", 2, "NAME>=VALUE");
    check_refused("review a.jsonl --limit fov_min", 2, "in quotes");
    check_refused("review a.jsonl --limit vs.jumps=0", 2, "no --vs");
    check_refused("review a.jsonl", 2, "--limit");
    check_refused("review a.jsonl -o r.pdf", 2, ".html, .json or .csv");
    check_refused("review a.jsonl -o r.csv --table all", 2, "summary, findings or ticks");
    check_refused("review a.jsonl -o absent/r.csv", 1, "absent");
}

TEST(a_file_of_limits_is_read_as_people_save_it) {
    write_scripted_game(WITH_DEFAULTS, "", 1, turn_and_jump);
    write_text(
        "feel.txt",
        "\xef\xbb\xbf# Ours\r\n\r\n  jumps = 1 \t# for now\r\nturn_speed_mean>=.5\rfov_min >= 61");
    check_refused("review a.jsonl --limit feel.txt", 3,
                  "broken: fov_min is 60 deg, and must be at least 61\n");
    CHECK_CONTAINS(read_text("stdout"), "holds: turn_speed_mean");
    write_text("feel.txt", "jumps=1\r\n\r\nwalls=0,5\r\n");
    check_refused("review a.jsonl --limit feel.txt", 2,
                  "feel.txt: line 3: walls: expected a number");
    write_text("feel.txt", "# jumps=0\n");
    check_refused("review a.jsonl --limit feel.txt", 2, "holds no limits");
    CHECK(run_shell("printf 'j\\0u\\0' >feel.txt") == 0);
    check_refused("review a.jsonl --limit feel.txt", 2, "UTF-8");
}

TEST(versus_runs_the_same_inputs_with_other_settings) {
    CHECK(run_shell("cp " ARENA " a.jsonl") == 0);
    run_review("--dpi 800 --vs camera.rig.mouse.setting=2"); // as the game had it
    CHECK(json_equal(review_json("ticks"), review_json("vs.ticks")) &&
          json_equal(review_json("summary"), review_json("vs.summary")));
    write_text("quick.json", "{'camera':{'rig':{'mouse':{'setting':4}}},'shake':{'scale':0.5}}");
    run_review("--dpi 800 --set shake.scale=2 --vs quick.json --limit vs.cm_per_360=13 --limit "
               "cm_per_360>=25");
    CHECK(strcmp(json_string_value(review_json("vs.label")), "quick.json") == 0);
    CHECK_NEAR(review_figure("vs.shake_angle_max"), review_figure("shake_angle_max") / 4, 0.01);
    CHECK(review_figure("vs.trauma_mean") == review_figure("trauma_mean"));
    size_t tick = 0;
    while (fabs(tick_value("look_x", tick)) < 5)
        tick++;
    CHECK_NEAR(tick_value("vs.yaw", tick) - tick_value("vs.yaw", tick - 1),
               2 * (tick_value("yaw", tick) - tick_value("yaw", tick - 1)), 1e-3);
    CHECK(run_retake("review a.jsonl --to 1 --vs lock-on -o r.csv") == 0);
    CHECK_CONTAINS(read_text("r.csv"), ",tick_interval,vs.cut,vs.subject,");
}

TEST(versus_is_refused_where_it_would_mislead) {
    write_scripted_game(WITH_DEFAULTS, "", 1, NULL);
    write_text("mine.json", "{'shake':{'scale':2}}");
    check_refused("review a.jsonl -o r.json --vs bullet-time", 2,
                  "--vs: it changes \"bullet_time\"");
    check_refused("export a.jsonl -o r.mp4 --vs vertical", 2, "it changes \"output\"");
    check_refused("review a.jsonl -o r.json --vs camera.rig.mouse.setting=3", 2,
                  "the game recorded none");
    check_refused("review a.jsonl -o r.json --vs lockon", 2, "lock-on");
    check_refused("review a.jsonl -o r.json --vs absent.json", 1, "absent.json");
    check_refused("review a.jsonl -o mine.json --vs mine.json", 2, "also an input");
    check_refused("review a.jsonl -o mine.json --preset mine.json", 2, "also an input");
    run_review("--preset mine.json --vs mine.json");
    CHECK_CONTAINS(read_text("stderr"), "both films are the same");
}

// Figures that are a channel's statistics are listed by the channel.
TEST(the_manual_defines_every_figure) {
    Summary figures = summary_of_empty_trace();
    const char *manual = read_text(SOURCE_ROOT "/docs/measurements.md");
    EACH (figure, figures) {
        const char *name = figure->name + (strncmp(figure->name, "shaken_", 7) == 0 ? 7 : 0);
        char whole[64], stem[64];
        snprintf(whole, sizeof whole, "`%s`", name);
        snprintf(stem, sizeof stem, "`%.*s`",
                 (int)(strrchr(name, '_') ? strrchr(name, '_') - name : 0), name);
        if (!strstr(manual, whole) && !strstr(manual, stem) && strncmp(name, "target_", 7) != 0)
            fail_msg("%s", figure->name);
    }
    free(figures.items);
}

RUN_TESTS(CASE(what_a_replay_lacks_is_unavailable_and_never_zero),
          CASE(csv_and_json_give_the_same_figures), CASE(names_stay_text_in_a_spreadsheet),
          CASE(the_gate_names_what_broke_and_never_passes_on_nothing),
          CASE(a_file_of_limits_is_read_as_people_save_it),
          CASE(versus_runs_the_same_inputs_with_other_settings),
          CASE(versus_is_refused_where_it_would_mislead), CASE(the_manual_defines_every_figure))

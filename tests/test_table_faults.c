// Position tables with something wrong: what is refused, and the rules for the rest.
#include "importing.h"

TEST(a_bad_table_is_refused_with_its_line_and_column) {
    static const struct {
        const char *table, *error;
    } faults[] = {
        {"t,x,y,z\n0,0,0,0\n\n1,2,oops,4\n",
         "a.csv: line 4, column 3 (\"y\"): expected a number, not \"oops\""},
        {"t,x,y,z,note\r\n0,0,0,0,'two\r\nlines'\r\n1,1e999,0,0,\r\n", "line 4, column 2 (\"x\")"},
        {"t,x,y,z\n0,0,0,0\n1,2,3\n2,0,0,0\n",
         "line 3 ends after 3 of its 4 cells. 1 of 3 rows do not fit"},
        {"t,x,y,z\n0,0,0,0\n1,5,2,3,4\n", "line 3 has 5 cells, under 4 titles"},
        {"t,x,y,z\n0,0,0,0\n1,'2,0,0\n2,0,0,0\n", "line 3, column 2: the row never ends"},
        {"t;x;y;z\n0;0,5;0,25;0\n1;1.5;0;0\n", "line 3, column 2 (\"x\"): \"1.5\" has another"},
        {"t\tx\ty\tz\n0\t1,250\t0\t0\n1\t2,500\t0\t0\n", "give --decimal point or --decimal comma"},
        {"t,name,x,y,z\n0,Zo\xeb,0,0,0\n", "line 2, column 2 (\"name\"): the text is not UTF-8"},
        {"t,x,y,z\n0,0,0,0\n2,0,0,0\n1,0,0,0\n",
         "line 4, column 1 (\"t\"): time runs backwards, from 2 to 1"},
        {"speed,yaw,pitch,roll\n1,2,3,4\n2,2,3,4\n", "no column gives the time or a position"},
        {"0,1,2,3\n1,1,2,4\n", "no row names the columns"},
        {"t,x,y,z\n0,0,0,0\n#DIV/0!,1,1,1\n2,0,0,0\n",
         "line 3, column 1 (\"t\"): expected a number"},
        {"t,x,y,z,qx,qy,qz\n0,0,0,0,0,0,0\n", "a quaternion needs all of"},
        {"Time;Position\n0;(1.0, 2.0, 3.0)\n1;(1.0, 2.0)\n",
         "line 3, column 2 (\"Position.x\"): expected a vector"},
        {"t,lat,lon,alt\n0,60,10,5 m\n1,60,10,5 s\n",
         "line 3, column 4 (\"alt\"): expected a number"},
        {"t,x,y,z\n", "the table has titles, and no rows"},
        {"t,lon,lat,alt\n0,5,400,0\n1,5,401,0\n", "a latitude is 400, which is not degrees"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_text("a.csv", "%s", faults[i].table);
        check_refused("import a.csv -o bad.take", 1, faults[i].error);
        CHECK(!os_is_file("bad.take"));
    }
    write_text("a.csv", "t,east,y,z\n0,0,0,0\n");
    check_refused("info a.csv --column x=eest", 1, "no column \"eest\"; the nearest is \"east\"");
}

TEST(time_that_runs_backwards_is_sorted_or_continued_on_request) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n1,1,0,0\n2,2,0,0\n0.5,3,0,0\n1.5,4,0,0\n");
    Take *take = import_table("--backwards sort");
    CHECK(rt_take_end(take) == 2 && pose_at(take, "subject", 0.5).position.x == 3);
    take = import_table("--backwards continue");
    CHECK(rt_take_end(take) == 4 && pose_at(take, "subject", 3).position.x == 3);
}

TEST(each_entity_keeps_its_own_time) {
    write_text("a.csv", "t,name,x,y,z\n5,a,0,0,0\n6,a,1,0,0\n4,b,0,0,0\n6,b,2,0,0\n");
    Take *take = import_table("");
    CHECK(pose_at(take, "b", 0).exists && !pose_at(take, "a", 0.5).exists);
    CHECK(pose_at(take, "a", 2).position.x == 1);
}

TEST(of_rows_with_one_time_the_last_counts) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n1,1,0,0\n1,1.5,0,0\n2,2,0,0\n");
    CHECK(pose_at(import_table(""), "subject", 1).position.x == 1.5);
    CHECK_CONTAINS(import_messages, "\"subject\" has two rows at 1 s; the later counts");
}

TEST(a_gap_and_a_jump_are_teleports) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n0.1,0.1,0,0\n0.2,0.2,0,0\n3.2,2.2,0,0\n3.3,2.3,0,0\n"
                        "3.4,50,0,0\n3.5,50.1,0,0\n");
    Take *take = import_table("");
    CHECK(pose_at(take, "subject", 3.1).position.x == 0.2);
    CHECK(pose_at(take, "subject", 3.39).position.x == 2.3);
    CHECK_NEAR(pose_at(import_table("--gap 5"), "subject", 1.7).position.x, 1.2, 0.01);
}

TEST(a_slow_loggers_steps_are_no_gaps) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n5,10,0,0\n10,20,0,0\n");
    CHECK_NEAR(pose_at(import_table(""), "subject", 2.5).position.x, 5, 1e-9);
}

TEST(an_entity_that_stops_being_logged_disappears) {
    write_text("a.csv",
               "t,name,x,y,z\n0,a,0,0,0\n0.1,a,1,0,0\n0,post,0,0,0\n0,b,0,0,0\n9,b,1,0,0\n");
    Take *take = import_table("");
    CHECK(pose_at(take, "a", 0.15).exists && !pose_at(take, "a", 0.25).exists);
    CHECK(pose_at(take, "post", 9).exists);
}

TEST(a_truncated_last_line_and_a_footer_are_left_out_with_a_warning) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n1,1,0,0\n2,2");
    CHECK(rt_take_end(import_table("")) == 1);
    CHECK_CONTAINS(import_messages, "line 4, the last, is cut short");
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n1,1,0,0\nMean,0.5,0,0\n");
    CHECK(rt_take_end(import_table("")) == 1);
    CHECK_CONTAINS(
        import_messages,
        "line 4, column 1 (\"t\"): expected a number, not \"Mean\"; it was taken to be a footer");
}

TEST(what_is_guessed_is_warned_of_even_when_quiet_and_its_option_settles_it) {
    static const struct {
        const char *table, *option;
    } guesses[] = {
        {"frame,x,y,z\n0,0,0,0\n1,1,0,1\n", "--rate 60"},
        {"timecode,x,y,z\n00:00:00:29,0,0,0\n00:00:01:00,1,0,1\n", "--rate 30"},
        {"t,x,y,z\n0,0,0,0\n20,1,0,1\n", "--time-unit ms"},
        {"t,lat,lon\n0,60,10\n40,60,10.001\n80,60,10.002\n", "--time-unit s"},
        {"t,x,y,z\n40000.5,0,0,0\n40000.50001,1,0,1\n", "--time-unit days"},
        {"t,x,y,z\n115959,0,0,0\n120000,1,0,1\n", "--time-unit hhmmss"},
        {"t,x,y,z\n0,0,0,0\n1,9,9,0.1\n", "--axes ros"},
        {"t,x,y,z\n0,0,0,0\n1,0,0,2\n2,2,0,2\n", "--axes gltf"},
        {"t,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,1\n1,0,0,2,0,0,0,1\n", "--axes gltf"},
        {"t,x,y,z\n0,0,0,0\n1,600,0,0\n2,1200,0,0\n", "--length-unit m"},
        {"t,x_godot,y_godot,z_godot,yaw\n0,0,0,0,0.5\n1,1,0,1,0.6\n", "--angle-unit rad"},
        {"t,lat,lon,course\n0,60,10,180\n5,60.001,10,180\n", "--facing motion"},
        {"t,x,y,z\n0,0,0,0\n0.1,1,0,0\n0.2,2,0,0\n9,3,0,0\n", "--gap 2"},
        {"t,x,y,z\n0,0,0,0\n1,1,0,0\n2,90,0,0\n3,91,0,0\n", "--jump 10"},
        {"t,position\n0,60.0 10.0\n5,60.001 10.0\n", "--column latitude=position.latitude"},
        {"t,lat,lon,baro_alt\n0,60,10,5\n5,60.001,10,5\n", "--column altitude=baro_alt"},
        {"t,x,y,z,speed\n0,0,0,0\n1,1,0,1\n", "--titles t,x,y,z"},
    };
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        write_text("a.csv", "%s", guesses[i].table);
        import_table("--quiet");
        char *hint =
            rt_format("%.*s settles it", (int)strcspn(guesses[i].option, " "), guesses[i].option);
        CHECK_CONTAINS(import_messages, hint);
        free(hint);
        CHECK(rename("a.take", "guess.take") == 0);
        import_table(guesses[i].option);
        if (import_had_warning() || run_shell("cmp a.take guess.take") != 0)
            fail_msg("%s: %s", guesses[i].option, import_messages);
    }
}

TEST(each_option_that_a_refusal_suggests_makes_the_table_readable) {
    static const struct {
        const char *table;
        const char *hint;    // in the refusal
        const char *options; // or NULL to use the hint itself
        double seconds, z;   // at the end
    } cases[] = {
        {.table = "t,x,y,z\n0,0,0,0\n1,0,0,10000\n2,0,0,20000\n",
         .hint = "--length-unit cm",
         .seconds = 2,
         .z = 200},
        {.table = "t,x,y,z\n0,0,0,0\n1,0,0,10000\n2,0,0,20000\n",
         .hint = "--time-unit s --length-unit m",
         .seconds = 2,
         .z = 20000},
        {.table = "t,x,y,z\n0,0,0,0\n10,0,0,200\n20,0,0,400\n",
         .hint = "--time-unit s;",
         .options = "--time-unit s",
         .seconds = 20,
         .z = 400},
        {.table = "t,head_x,head_y,head_z\n0,0,2,0\n0.5,0,2,200\n1,0,2,400\n",
         .hint = "--length-unit cm",
         .seconds = 1,
         .z = 4},
        {.table = "0 0 0 0 0 0 0 1\n2 3 1 2 0 0 0 1\n",
         .hint = "--logger tum",
         .seconds = 2,
         .z = 3},
        {.table = "0,0,0,0\n2,0,0,3\n", .hint = "--titles time,x,y,z", .seconds = 2, .z = 3},
        {.table = "t,x,y,z\n1,0,0,0,0\n2,2,0,0,3\n",
         .hint = "--titles",
         .options = "--titles row,t,x,y,z",
         .seconds = 2,
         .z = 3},
        {.table = "kind,t,x,y,z,speed\n0,0,0,0,9\n2,0,0,3,9\n",
         .hint = "5 cells, under 6 titles",
         .options = "--titles t,x,y,z",
         .seconds = 2,
         .z = 3},
        {.table = "x,y,z\n0,0,0\n0,0,3\n",
         .hint = "--rate",
         .options = "--rate 2",
         .seconds = 0.5,
         .z = 3},
        {.table = "when,x,y,z\n0,0,0,0\n2,0,0,3\n",
         .hint = "--column time=",
         .options = "--column time=when",
         .seconds = 2,
         .z = 3},
        {.table = "t,a,b,c\n0,0,0,0\n2,0,0,3\n",
         .hint = "--column x=",
         .options = "--column x=a --column y=b --column z=c",
         .seconds = 2,
         .z = 3},
        {.table = "t,x,y,z,qx,qy,qz\n0,0,0,0,0,0,0\n2,0,0,3,0,0,0\n",
         .hint = "--facing motion",
         .seconds = 2,
         .z = 3},
        {.table = "tc,x,y,z\n00:00:00:00,0,0,0\n00:00:00:12,0,0,3\n",
         .hint = "--rate",
         .options = "--rate 24",
         .seconds = 0.5,
         .z = 3},
        {.table = "t\tx\ty\tz\n0\t0\t0\t0\n1\t0\t0\t2,500\n",
         .hint = "--decimal comma",
         .seconds = 1,
         .z = 2.5},
        {.table = "t,lat,lon\n0,120,60\n5,120,60.001\n",
         .hint = "--column latitude=",
         .options = "--column latitude=lon --column longitude=lat",
         .seconds = 5,
         .z = -111.412},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.csv", "%s", cases[i].table);
        CHECK(run_retake("info a.csv") == 1);
        CHECK_CONTAINS(read_text("stderr"), cases[i].hint);
        Take *take = import_table(cases[i].options ? cases[i].options : cases[i].hint);
        const char *name = strstr(cases[i].table, "head") ? "head" : "subject";
        CHECK_NEAR(rt_take_end(take), cases[i].seconds, 1e-9);
        CHECK_NEAR(pose_at(take, name, cases[i].seconds).position.z, cases[i].z, 0.01);
    }
}

TEST(rows_that_share_a_time_are_separated_as_the_warning_says) {
    write_text("a.csv", "t,who,x,y,z\n0,a,0,0,0\n0,b,1,0,0\n1,a,2,0,0\n1,b,3,0,0\n");
    import_table("");
    CHECK_CONTAINS(
        import_messages,
        "--column entity=NAME; if the clock is too coarse, give --column time= and --rate");
    CHECK(pose_at(import_table("--column entity=who --axes gltf"), "a", 1).position.x == 2 &&
          !import_had_warning());
    CHECK(pose_at(import_table("--column time= --rate 2"), "subject", 1.5).position.x == 3 &&
          !import_had_warning());
}

TEST(a_last_line_with_no_line_end_is_dropped_only_if_it_was_clearly_truncated) {
    static const struct {
        const char *above[3], *last;
        bool is_truncated;
    } cases[] = {
        {.above = {"40.00", "40.25", "40.50"}, .last = "40.75", .is_truncated = false},
        {.above = {"40.00", "40.25", "40.50"}, .last = "40.7", .is_truncated = true},
        {.above = {"40.00", "40.25", "40.50"}, .last = "40.", .is_truncated = true},
        {.above = {"40.00", "40.25", "40.50"}, .last = "4", .is_truncated = true},
        {.above = {"40.00", "40.25", "40.50"}, .last = "", .is_truncated = true},
        {.above = {"-4.00", "-4.25", "-4.50"}, .last = "-", .is_truncated = true},
        {.above = {"40.25", "40.5", "40.75"}, .last = "41", .is_truncated = false},
        {.above = {"40.25", "40.5", "40.75"}, .last = "4", .is_truncated = true},
        {.above = {"40.125", "40.251", "40.376"}, .last = "40.5", .is_truncated = false},
        {.above = {"99.61", "99.74", "99.87"}, .last = "10", .is_truncated = true},
        {.above = {"120", "121", "122"}, .last = "12", .is_truncated = true},
        {.above = {"12", "11", "10"}, .last = "9", .is_truncated = false},
        {.above = {"1", "1", "1"}, .last = "0", .is_truncated = false},
        {.above = {"'4,00'", "'4,25'", "'4,50'"}, .last = "'4,75'", .is_truncated = false},
        {.above = {"'4,00'", "'4,25'", "'4,50'"}, .last = "'4,7", .is_truncated = true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *above = cases[i].above;
        write_text("a.csv", "t,x,y,z\n0,0,0,%s\n1,0,0,%s\n2,0,0,%s\n3,0,0,%s", above[0], above[1],
                   above[2], cases[i].last);
        const bool is_truncated = cases[i].is_truncated;
        const double end_time = rt_take_end(import_table(""));
        const bool has_right_messages =
            is_truncated ? strstr(import_messages, "line 5, the last, is cut short") != NULL
                         : !import_had_warning();
        if (end_time != (is_truncated ? 2 : 3) || !has_right_messages)
            fail_msg("%s after %s: %s", cases[i].last, above[2], import_messages);
    }
}

TEST(a_few_rows_that_do_not_fit_are_left_out_with_a_warning) {
    write_text("a.csv", "t,x,y,z,fuel,note\n");
    for (int i = 0; i < 30; i++) {
        if (i == 4)
            append_text("a.csv", "4,7,0,99\n"); // its x is missing
        else if (i == 9)
            append_text("a.csv", ",9,7,0,99\n");
        else
            append_text("a.csv", "%d,%d,7,0,99%s\n", i, i, i % 3 ? "" : ",pit");
    }
    CHECK_VEC(pose_at(import_table(""), "subject", 4).position, 4, 7, 0, 1e-9);
    CHECK_CONTAINS(import_messages, "line 6 ends after 4 of its 5 cells; the row was left out");
    CHECK_CONTAINS(import_messages, "line 11 has no time");
}

TEST(the_zeroes_of_lost_tracking_are_held) {
    write_text("a.csv", "t,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,0\n1,2,1,0,0,1,0,1\n2,0,0,0,0,0,0,0\n"
                        "3,0,0,0,0,0,0,0\n4,2.5,1,0,0,0,0,0\n");
    Take *take = import_table("--axes gltf");
    CHECK_CONTAINS(import_messages,
                   "line 2: a pose is zeroes, as when tracking is lost (the first of 4)");
    CHECK_VEC(pose_at(take, "subject", 0).position, 2, 1, 0, 0);
    CHECK_VEC(pose_at(take, "subject", 2).position, 2, 1, 0, 0);
    CHECK_VEC(pose_at(take, "subject", 3).position, 2.5, 1, 0, 0);
    CHECK_VEC(entity_forward_at(take, "subject", 3), 1, 0, 0, 1e-7);
}

// Teleports are found in a sliding window, so the faults recur at every offset in that window.
TEST(two_jumps_in_a_row_are_teleports_and_one_far_row_is_left_out) {
    enum { PERIOD = 19, ROWS = 300 * PERIOD };
    FILE *file = fopen("a.csv", "w");
    fputs("t,x,y,z\n", file);
    for (int i = 0; i < ROWS; i++) {
        const int jumps = 2 * (i / PERIOD) + (i % PERIOD >= 4) + (i % PERIOD >= 5);
        fprintf(file, "%g,%d,0,%d\n", i / 8.0, i + 400 * jumps, i % PERIOD == 12 ? 900 : 0);
    }
    fclose(file);
    Take *take = import_table("--axes gltf");
    CHECK_CONTAINS(import_messages, "jumps at 0.5 s (the first of 600)");
    CHECK_CONTAINS(import_messages, "is far off for one row at 1.5 s (the first of 300)");
    for (int i = 0; i < ROWS; i += PERIOD) {
        const int start = i + 800 * (i / PERIOD);
        CHECK_VEC(pose_at(take, "subject", (i + 3.9) / 8).position, start + 3, 0, 0, 0);
        CHECK_VEC(pose_at(take, "subject", (i + 4.9) / 8).position, start + 404, 0, 0, 0);
        CHECK_VEC(pose_at(take, "subject", (i + 12.0) / 8).position, start + 812, 0, 0, 1e-6);
    }
    CHECK(pose_at(import_table("--axes gltf --jump 1000"), "subject", 1.5).position.z == 900);
    CHECK(!import_had_warning());
}

TEST(a_walker_keeps_walking_past_a_bad_fix_and_a_missing_one) {
    write_text("a.csv", "t,lat,lon,alt\n0,0,0,0\n");
    for (int i = 1; i <= 9; i++)
        append_text("a.csv", "%d,%.5f,%s,8\n", i, 60 + 1e-5 * i, i == 5 ? "10.05" : "10");
    Take *take = import_table("");
    CHECK_CONTAINS(import_messages, "a row has no fix");
    CHECK_CONTAINS(import_messages, "is far off for one row at 4 s");
    CHECK_VEC(pose_at(take, "subject", 4).position, 0, 8, -4 * 1.11412, 0.01);
    CHECK_CONTAINS(entity_text_property(take, "subject", "stand_in"), "person");
}

// Cells, quoted line breaks and CRLF pairs fall across the edges of the blocks that are read.
TEST(a_table_of_many_blocks_loses_no_row_and_counts_every_line) {
    enum { ROWS = 40000 };
    FILE *file = fopen("a.csv", "w");
    fputs("time,x,y,z,note\r\n", file);
    for (int i = 0; i < ROWS; i++)
        fprintf(file, "%d.%02d,%d,%d,0,\"one\ntwo\"\r\n", i / 100, i % 100, i, i % 3);
    fflush(file);
    Take *take = import_table("--axes gltf");
    for (int i = 0; i < ROWS; i++)
        CHECK_VEC(pose_at(take, "subject", i / 100.0).position, i, i % 3, 0, 1e-6);
    fputs("400,x,0,0,\r\n", file);
    fclose(file);
    check_refused("info a.csv", 1, "line 80002, column 2");
}

TEST(no_entity_is_silently_lost_or_merged) {
    write_text("a.csv",
               "t,head_pos_x,head_pos_y,head_pos_z,l_x,l_y,l_z,r_x,r_y,r_z,ball_x,ball_y,ball_z\n"
               "0,0,2,0,-1,1,0,1,1,0,5,5,5\n1,0,2,1,-1,1,1,1,1,1,5,5,5\n");
    Take *take = import_table("--axes gltf");
    CHECK_VEC(pose_at(take, "l", 1).position, -1, 1, 1, 0);
    CHECK_VEC(pose_at(take, "r", 1).position, 1, 1, 1, 0);
    CHECK_CONTAINS(import_messages, "\"ball_x\" may begin a position too, and was left out");
    write_text("a.csv", "id,name,t,x,y,z\n7,a,0,0,0,0\n7,b,0,1,0,0\n7,a,1,0,0,1\n7,b,1,1,0,1\n");
    CHECK_VEC(pose_at(import_table(""), "b", 1).position, 1, 0, 1, 0);
    write_text("a.csv", "id,t,x,y,z\n1,0,0,0,0\n2,0,0,0,0\n3,1,1,0,0\n4,2,2,0,0\n");
    CHECK(pose_at(import_table(""), "subject", 2).position.x == 2);
    write_text("a.csv", "t,x,y,z\n0,1,0,0\n1,0,1,0\n2,-1,0,0\n3,0,-1,0\n");
    import_table("");
    CHECK_CONTAINS(import_messages, "taken to be gltf: y is up");
}

TEST(clocks_may_change_zone_or_count_thousandths) {
    write_text("a.csv",
               "t,x,y,z\n2024-03-31T01:59:59+01:00,0,0,0\n2024-03-31T03:00:00+0200,1,0,0\n");
    CHECK(rt_take_end(import_table("")) == 1);
    write_text("a.csv", "t,x,y,z\n00:59:980,0,0,0\n01:00:230,1,0,0\nEnded 12:30:05,,,\n");
    CHECK_NEAR(rt_take_end(import_table("")), 0.25, 1e-9);
}

TEST(a_late_height_and_a_gear_of_n_do_not_stop_the_import) {
    write_text("a.csv", "t,x,y,z,gear\n0,0,,0,1\n1,1,900,0,N\n2,2,900,0,2\n");
    Take *take = import_table("");
    CHECK(pose_at(take, "subject", 0).position.y == 900 && input_value_at(take, "gear", 1) == 1);
    CHECK_CONTAINS(import_messages, "line 3, column 5 (\"gear\"): expected a number");
    check_refused("info a.csv --inputs gear", 1, "line 3, column 5");
}

TEST(the_rate_of_a_chan_leaves_a_table_beside_it_alone) {
    write_text("a.csv", "time,x,y,z\n0,0,0,0\n4,1,0,0\n");
    write_text("a.chan", "0 0 0 5 0 0 0\n24 0 0 6 0 0 0\n");
    CHECK(rt_take_end(import_table("a.chan --rate 24")) == 4);
}

RUN_TESTS(CASE(a_bad_table_is_refused_with_its_line_and_column),
          CASE(time_that_runs_backwards_is_sorted_or_continued_on_request),
          CASE(each_entity_keeps_its_own_time), CASE(of_rows_with_one_time_the_last_counts),
          CASE(a_gap_and_a_jump_are_teleports), CASE(a_slow_loggers_steps_are_no_gaps),
          CASE(an_entity_that_stops_being_logged_disappears),
          CASE(a_truncated_last_line_and_a_footer_are_left_out_with_a_warning),
          CASE(what_is_guessed_is_warned_of_even_when_quiet_and_its_option_settles_it),
          CASE(each_option_that_a_refusal_suggests_makes_the_table_readable),
          CASE(rows_that_share_a_time_are_separated_as_the_warning_says),
          CASE(a_last_line_with_no_line_end_is_dropped_only_if_it_was_clearly_truncated),
          CASE(a_few_rows_that_do_not_fit_are_left_out_with_a_warning),
          CASE(the_zeroes_of_lost_tracking_are_held),
          CASE(two_jumps_in_a_row_are_teleports_and_one_far_row_is_left_out),
          CASE(a_walker_keeps_walking_past_a_bad_fix_and_a_missing_one),
          CASE(a_table_of_many_blocks_loses_no_row_and_counts_every_line),
          CASE(no_entity_is_silently_lost_or_merged),
          CASE(clocks_may_change_zone_or_count_thousandths),
          CASE(a_late_height_and_a_gear_of_n_do_not_stop_the_import),
          CASE(the_rate_of_a_chan_leaves_a_table_beside_it_alone))

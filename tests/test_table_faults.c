// Position tables with something wrong: what is refused, and the rules for the rest.
#include "tables.h"

TEST(a_bad_table_is_refused_with_its_line_and_column) {
    static const char *const faults[][2] = {
        {"t,x,y,z\n0,0,0,0\n\n1,2,oops,4\n",
         "a.csv: line 4, column 3 (\"y\"): expected a number, not \"oops\""},
        {"t,x,y,z,note\r\n0,0,0,0,'two\r\nlines'\r\n1,1e999,0,0,\r\n", "line 4, column 2 (\"x\")"},
        {"t,x,y,z\n0,0,0,0\n1,2,3\n2,0,0,0\n", "line 3, column 4 (\"z\"): the row ends after 3"},
        {"t,x,y,z\n0,0,0,0\n1,5,2,3,4\n", "line 3, column 5: the row has 5 cells, under 4 titles"},
        {"t,x,y,z\n0,0,0,0\n,1,1,1\n2,0,0,0\n", "line 3, column 1 (\"t\"): the row has no time"},
        {"t,x,y,z\n0,0,0,0\n1,'2,0,0\n2,0,0,0\n", "line 3, column 2: the row never ends"},
        {"t;x;y;z\n0;0,5;0,25;0\n1;1.5;0;0\n", "line 3, column 2 (\"x\"): \"1.5\" has another"},
        {"t\tx\ty\tz\n0\t1,250\t0\t0\n1\t2,500\t0\t0\n", "give --decimal point or --decimal comma"},
        {"t,name,x,y,z\n0,Zo\xeb,0,0,0\n", "line 2, column 2 (\"name\"): the name is not UTF-8"},
        {"t,x,y,z\n0,0,0,0\n2,0,0,0\n1,0,0,0\n",
         "line 4, column 1 (\"t\"): time runs backwards, from 2 to 1"},
        {"speed,yaw,pitch,roll\n1,2,3,4\n2,2,3,4\n", "no column gives the time or a position"},
        {"0,1,2,3\n1,1,2,4\n", "no row names the columns; give their numbers"},
        {"t,x,y,z\n0,0,0,0\n#DIV/0!,1,1,1\n2,0,0,0\n",
         "line 3, column 1 (\"t\"): expected a number"},
        {"t,x,y,z,qx,qy,qz\n0,0,0,0,0,0,0\n", "a quaternion needs all of"},
        {"Time;Position\n0;(1.0, 2.0, 3.0)\n1;(1.0, 2.0, 4.0)\n",
         "line 2: a cell holds a whole vector"},
        {"Time,Location\n0,X=1 Y=2 Z=3\n1,X=1 Y=2 Z=4\n", "line 2: a cell holds a whole vector"},
        {"t,x,y,z\n", "the table has titles, and no rows"},
        {"t,lon,lat,alt\n0,5,400,0\n1,5,401,0\n", "a latitude is 401, which is not degrees"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_text("a.csv", "%s", faults[i][0]);
        check_refused("import a.csv -o bad.take", 1, faults[i][1]);
        CHECK(!rt_is_file("bad.take"));
    }
    write_text("a.csv", "t,east,y,z\n0,0,0,0\n");
    check_refused("info a.csv --column x=eest", 1, "no column \"eest\"; the nearest is \"east\"");
}

TEST(time_that_runs_backwards_is_sorted_or_continued_on_request) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n1,1,0,0\n2,2,0,0\n0.5,3,0,0\n1.5,4,0,0\n");
    Take *take = open_table("--backwards sort");
    CHECK(rt_take_end(take) == 2 && pose_at(take, "subject", 0.5).position.x == 3);
    take = open_table("--backwards continue");
    CHECK(rt_take_end(take) == 4 && pose_at(take, "subject", 3).position.x == 3);
}

TEST(each_entity_keeps_its_own_time) {
    write_text("a.csv", "t,name,x,y,z\n5,a,0,0,0\n6,a,1,0,0\n4,b,0,0,0\n6,b,2,0,0\n");
    Take *take = open_table("");
    CHECK(pose_at(take, "b", 0).exists && !pose_at(take, "a", 0.5).exists);
    CHECK(pose_at(take, "a", 2).position.x == 1);
}

TEST(of_rows_with_one_stamp_the_last_counts) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n1,1,0,0\n1,1.5,0,0\n2,2,0,0\n");
    CHECK(pose_at(open_table(""), "subject", 1).position.x == 1.5);
    CHECK_SAYS(told, "1 of 4 samples have the time of the one before, and replace it");
}

TEST(a_gap_is_waited_out_and_a_jump_is_not_travelled) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n0.1,0.1,0,0\n0.2,0.2,0,0\n3.2,2.2,0,0\n3.3,2.3,0,0\n"
                        "3.4,50,0,0\n3.5,50.1,0,0\n");
    Take *take = open_table("");
    CHECK(pose_at(take, "subject", 3.1).position.x == 0.2);
    CHECK(pose_at(take, "subject", 3.39).position.x == 2.3);
    CHECK_NEAR(pose_at(open_table("--gap 5"), "subject", 1.7).position.x, 1.2, 0.01);
}

TEST(a_slow_loggers_steps_are_no_gaps) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n5,10,0,0\n10,20,0,0\n");
    CHECK_NEAR(pose_at(open_table(""), "subject", 2.5).position.x, 5, 1e-9);
}

TEST(what_stops_being_logged_goes) {
    write_text("a.csv",
               "t,name,x,y,z\n0,a,0,0,0\n0.1,a,1,0,0\n0,post,0,0,0\n0,b,0,0,0\n9,b,1,0,0\n");
    Take *take = open_table("");
    CHECK(pose_at(take, "a", 0.15).exists && !pose_at(take, "a", 0.25).exists);
    CHECK(pose_at(take, "post", 9).exists);
}

TEST(a_cut_last_line_and_a_footer_are_left_out_with_a_warning) {
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n1,1,0,0\n2,2");
    CHECK(rt_take_end(open_table("")) == 1);
    CHECK_SAYS(told, "line 4, the last, is cut short");
    write_text("a.csv", "t,x,y,z\n0,0,0,0\n1,1,0,0\nMean,0.5,0,0\n");
    CHECK(rt_take_end(open_table("")) == 1);
    CHECK_SAYS(told, "from line 4 on there are no times");
}

TEST(what_is_guessed_is_warned_of_with_its_option) {
    static const char *const guesses[][2] = {
        {"frame,x,y,z\n0,0,0,0\n1,1,0,1\n", "--rate 60"},
        {"t,x,y,z\n0,0,0,0\n20,1,0,1\n", "--time-unit ms"},
        {"t,x,y,z\n0,0,0,0\n1,9,9,0.1\n", "--axes ros"},
        {"t,x,y,z,yaw\n0,0,0,0,0.5\n1,1,0,1,0.6\n", "--angle-unit rad"},
    };
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        write_text("a.csv", "%s", guesses[i][0]);
        open_table("");
        char *hint = rt_format("%.*s settles it", (int)strcspn(guesses[i][1], " "), guesses[i][1]);
        CHECK_SAYS(told, hint);
        free(hint);
        CHECK(rename("a.take", "guess.take") == 0);
        open_table(guesses[i][1]);
        CHECK(!strstr(told, "warning") && shell("cmp a.take guess.take") == 0);
    }
}

// Cells, quoted line breaks and CRLF pairs fall across the edges of the blocks that are read.
TEST(a_table_of_many_blocks_loses_no_row_and_counts_every_line) {
    enum { ROWS = 40000 };
    FILE *file = fopen("a.csv", "w");
    fputs("time,x,y,z,note\r\n", file);
    for (int i = 0; i < ROWS; i++)
        fprintf(file, "%d.%02d,%d,%d,0,\"one\ntwo\"\r\n", i / 100, i % 100, i, i % 3);
    fflush(file);
    Take *take = open_table("--axes gltf");
    for (int i = 0; i < ROWS; i++)
        CHECK_VEC(pose_at(take, "subject", i / 100.0).position, i, i % 3, 0, 1e-6);
    fputs("400,x,0,0,\r\n", file);
    fclose(file);
    check_refused("info a.csv", 1, "line 80002, column 2");
}

TEST(no_mover_is_lost_or_merged_in_silence) {
    write_text("a.csv",
               "t,head_pos_x,head_pos_y,head_pos_z,l_x,l_y,l_z,r_x,r_y,r_z,ball_x,ball_y,ball_z\n"
               "0,0,2,0,-1,1,0,1,1,0,5,5,5\n1,0,2,1,-1,1,1,1,1,1,5,5,5\n");
    Take *take = open_table("--axes gltf");
    CHECK_VEC(pose_at(take, "l", 1).position, -1, 1, 1, 0);
    CHECK_VEC(pose_at(take, "r", 1).position, 1, 1, 1, 0);
    CHECK_SAYS(told, "\"ball_x\" may begin a position too, and was left out");
    write_text("a.csv", "id,name,t,x,y,z\n7,a,0,0,0,0\n7,b,0,1,0,0\n7,a,1,0,0,1\n7,b,1,1,0,1\n");
    CHECK_VEC(pose_at(open_table(""), "b", 1).position, 1, 0, 1, 0);
    write_text("a.csv", "id,t,x,y,z\n1,0,0,0,0\n2,0,0,0,0\n3,1,1,0,0\n4,2,2,0,0\n");
    CHECK(pose_at(open_table(""), "subject", 2).position.x == 2);
    write_text("a.csv", "t,x,y,z\n0,1,0,0\n1,0,1,0\n2,-1,0,0\n3,0,-1,0\n");
    open_table("");
    CHECK_SAYS(told, "\"z\" never changes, and y was taken to be up");
}

TEST(clocks_may_change_zone_or_count_thousandths) {
    write_text("a.csv",
               "t,x,y,z\n2024-03-31T01:59:59+01:00,0,0,0\n2024-03-31T03:00:00+0200,1,0,0\n");
    CHECK(rt_take_end(open_table("")) == 1);
    write_text("a.csv", "t,x,y,z\n00:59:980,0,0,0\n01:00:230,1,0,0\nEnded 12:30:05,,,\n");
    CHECK_NEAR(rt_take_end(open_table("")), 0.25, 1e-9);
}

TEST(a_late_height_and_a_lettered_gear_stop_nothing) {
    write_text("a.csv", "t,x,y,z,gear\n0,0,,0,1\n1,1,900,0,N\n2,2,900,0,2\n");
    Take *take = open_table("");
    CHECK(pose_at(take, "subject", 0).position.y == 900 && input_at(take, "gear", 1) == 1);
    CHECK_SAYS(told, "line 3, column 5 (\"gear\"): expected a number");
    check_refused("info a.csv --inputs gear", 1, "line 3, column 5");
}

TEST(the_rate_of_a_chan_leaves_a_table_beside_it_alone) {
    write_text("a.csv", "time,x,y,z\n0,0,0,0\n4,1,0,0\n");
    write_text("a.chan", "0 0 0 5 0 0 0\n24 0 0 6 0 0 0\n");
    CHECK(rt_take_end(open_table("a.chan --rate 24")) == 4);
}

RUN_TESTS(CASE(a_bad_table_is_refused_with_its_line_and_column),
          CASE(time_that_runs_backwards_is_sorted_or_continued_on_request),
          CASE(each_entity_keeps_its_own_time), CASE(of_rows_with_one_stamp_the_last_counts),
          CASE(a_gap_is_waited_out_and_a_jump_is_not_travelled),
          CASE(a_slow_loggers_steps_are_no_gaps), CASE(what_stops_being_logged_goes),
          CASE(a_cut_last_line_and_a_footer_are_left_out_with_a_warning),
          CASE(what_is_guessed_is_warned_of_with_its_option),
          CASE(a_table_of_many_blocks_loses_no_row_and_counts_every_line),
          CASE(no_mover_is_lost_or_merged_in_silence),
          CASE(clocks_may_change_zone_or_count_thousandths),
          CASE(a_late_height_and_a_lettered_gear_stop_nothing),
          CASE(the_rate_of_a_chan_leaves_a_table_beside_it_alone))

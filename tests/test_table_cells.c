// Position tables: the ways in which people write a time, a vector, a coordinate and a unit.
#include "importing.h"

// Each table has three rows, in which x is 0, 1 and 2.
TEST(times_are_read_as_clocks_dates_and_timecode) {
    static const struct {
        const char *titles, *cells[3], *options;
        const char *warning; // or NULL for none
        double seconds[2];   // of the second and third rows
    } cases[] = {
        {.titles = "timecode",
         .cells = {"02:00:00:23", "02:00:00:24", "02:00:01:00"},
         .options = "",
         .warning = "25 frames",
         .seconds = {0.04, 0.08}},
        {.titles = "tc",
         .cells = {"02:00:00:00", "02:00:00:12", "02:00:00:18"},
         .options = "--rate 24",
         .seconds = {0.5, 0.75}},
        {.titles = "timecode",
         .cells = {"00:00:59;28", "00:00:59;29", "00:01:00;02"},
         .options = "",
         .warning = "29.97",
         .seconds = {1.001 / 30, 2.002 / 30}},
        {.titles = "timecode",
         .cells = {"00:09:59;29", "00:10:00;00", "00:10:00;01"},
         .options = "--rate 29.97",
         .seconds = {1 / 29.97, 2 / 29.97}},
        {.titles = "time",
         .cells = {"44000.25", "44000.25002315", "44000.25004630"},
         .options = "",
         .warning = "be days",
         .seconds = {2, 4}},
        {.titles = "time",
         .cells = {"0.75", "0.75001157", "0.75002315"},
         .options = "",
         .warning = "be days",
         .seconds = {1, 2}},
        {.titles = "time",
         .cells = {"44000.25", "44000.250125", "44000.25025"},
         .options = "--time-unit days",
         .seconds = {10.8, 21.6}},
        {.titles = "gps_time",
         .cells = {"175959.0", "175959.5", "180000.0"},
         .options = "",
         .warning = "hhmmss",
         .seconds = {0.5, 1}},
        {.titles = "time",
         .cells = {"235959", "000000", "000001"},
         .options = "--time-unit hhmmss",
         .seconds = {1, 2}},
        {.titles = "time (hhmmss)",
         .cells = {"95959", "100000", "100001"},
         .options = "",
         .seconds = {1, 2}},
        {.titles = "time",
         .cells = {"175959", "175960", "175961"},
         .options = "",
         .seconds = {1, 2}},
        {.titles = "time",
         .cells = {"59:59.5", "00:00.0", "00:00.5"},
         .options = "",
         .seconds = {0.5, 1}},
        {.titles = "time",
         .cells = {"11:59:59.5 AM", "12:00:00.0 PM", "12:00:01.0 PM"},
         .options = "",
         .seconds = {0.5, 1.5}},
        {.titles = "date,time",
         .cells = {"2023/12/31,08:00:00", "2023/12/31,20:00:00", "2024/01/01,09:00:00"},
         .options = "",
         .seconds = {43200, 90000}},
        {.titles = "date,time",
         .cells = {"01.02.2024,08:00:00", "01.02.2024,20:00:00", "02.02.2024,09:00:00"},
         .options = "",
         .seconds = {43200, 90000}},
        {.titles = "time",
         .cells = {"2/29/2024 8:00", "2/29/2024 20:00", "3/1/2024 9:00"},
         .options = "",
         .seconds = {43200, 90000}},
        {.titles = "time",
         .cells = {"1/2/2024 8:00", "1/3/2024 8:00", "1/4/2024 8:00"},
         .options = "",
         .warning = "2 days after",
         .seconds = {86400, 172800}},
        {.titles = "date,time",
         .cells = {"311223,080000", "311223,200000", "010124,090000"},
         .options = "",
         .warning = "hhmmss",
         .seconds = {43200, 90000}},
        {.titles = "secs,nsecs",
         .cells = {"1650000000,750000000", "1650000001,0", "1650000001,5000000"},
         .options = "",
         .seconds = {0.25, 0.255}},
        {.titles = "time,milliseconds",
         .cells = {"10:00:00,900", "10:00:01,0", "10:00:01,100"},
         .options = "",
         .seconds = {0.1, 0.2}},
        {.titles = "stamp.nanosec,stamp.sec",
         .cells = {"750000000,7", "0,8", "500000000,8"},
         .options = "",
         .seconds = {0.25, 0.75}},
        {.titles = "date,time",
         .cells = {"2024-01-31,08:59", "2024-01-31,09:00", "2024-01-31,09:02"},
         .options = "",
         .seconds = {60, 180}},
        {.titles = "time",
         .cells = {"Mar 4 2021 23:59:59", "Mar 5 2021 00:00:00", "Mar 5 2021 00:00:02"},
         .options = "",
         .seconds = {1, 3}},
        {.titles = "Time (in ms)",
         .cells = {"0", "20", "40"},
         .options = "",
         .seconds = {0.02, 0.04}},
        {.titles = "Time (min)", .cells = {"0", "0.5", "1"}, .options = "", .seconds = {30, 60}},
        {.titles = "time_h", .cells = {"1", "1.25", "1.5"}, .options = "", .seconds = {900, 1800}},
        {.titles = "Time (hh:mm)",
         .cells = {"9:58", "9:59", "10:00"},
         .options = "",
         .seconds = {60, 120}},
        {.titles = "time",
         .cells = {"9:58", "9:59", "10:00"},
         .options = "",
         .warning = "or min for hours",
         .seconds = {1, 2}},
        {.titles = "time",
         .cells = {"9:58", "9:59", "10:00"},
         .options = "--time-unit min",
         .seconds = {60, 120}},
        {.titles = "time", .cells = {"0:00", "0:01", "0:02"}, .options = "", .seconds = {1, 2}},
        {.titles = "time",
         .cells = {"28-Feb-2023 12:00:00", "01-MAR-2023 12:00:00", "02-Mar-2023 13:00:00"},
         .options = "",
         .seconds = {86400, 176400}},
        {.titles = "date,time",
         .cells = {"31 Dec 2023,08:00:00", "1 Jan 2024,08:00:00", "2024-Jan-02,08:00:00"},
         .options = "",
         .seconds = {86400, 172800}},
        {.titles = "stamp",
         .cells = {"20231231235959", "20240101000000", "20240101000001"},
         .options = "",
         .warning = "hhmmss",
         .seconds = {1, 2}},
        {.titles = "time_s,latency_ms",
         .cells = {"0,900", "1,20", "2,30"},
         .options = "",
         .seconds = {1, 2}},
        {.titles = "TimeUS",
         .cells = {"0", "20000", "40000"},
         .options = "",
         .seconds = {0.02, 0.04}},
        {.titles = "note",
         .cells = {"a", "b", "c"},
         .options = "--rate 8",
         .seconds = {0.125, 0.25}},
        {.titles = "time",
         .cells = {"0", "0", "1"},
         .options = "--column time= --rate 2",
         .seconds = {0.5, 1}},
        {.titles = "time",
         .cells = {"0", "0.5", "1"},
         .options = "--rate 10",
         .warning = "--rate changes nothing",
         .seconds = {0.5, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *cells = cases[i].cells;
        write_text("a.csv", "%s,x,y,z\n%s,0,0,0\n%s,1,0,0\n%s,2,0,0\n", cases[i].titles, cells[0],
                   cells[1], cells[2]);
        Take *take = import_table(cases[i].options);
        const char *warning = cases[i].warning;
        const bool has_right_messages =
            warning ? strstr(import_messages, warning) != NULL : !import_had_warning();
        if (fabs(rt_take_end(take) - cases[i].seconds[1]) > 1e-6 ||
            fabs(pose_at(take, "subject", cases[i].seconds[0]).position.x - 1) > 1e-4 ||
            !has_right_messages)
            fail_msg("%s, %s: %s", cases[i].titles, cells[0], import_messages);
    }
}

TEST(each_name_s_clock_passes_midnight_by_itself) {
    write_text("a.csv", "name,time,x,y,z\na,23:59:59,0,0,0\na,00:00:01,2,0,0\n"
                        "b,23:59:59,5,0,0\nb,00:00:00,6,0,0\nb,00:00:01,7,0,0\nc,00:00:01,9,0,0\n");
    Take *take = import_table("--axes gltf");
    CHECK(rt_take_end(take) == 2 && pose_at(take, "b", 1).position.x == 6);
    CHECK(pose_at(take, "c", 2).exists && !pose_at(take, "c", 1).exists);
    write_text(
        "a.csv",
        "name,time,x,y,z\na,00:00.0,0,0,0\na,59:50.0,1,0,0\nb,00:00.0,5,0,0\nb,59:50.0,6,0,0\n");
    CHECK(rt_take_end(import_table("--axes gltf")) == 3590);
}

// In each, the entity ends at this x and z after one second.
TEST(titles_are_read_as_people_word_them) {
    static const struct {
        const char *table, *entity;
        double x, z;
    } cases[] = {
        {.table = "t,X (in meters),Y (in meters),Z (in meters)\n0,0,0,0\n1,2,0,1\n",
         .entity = "subject",
         .x = 2,
         .z = 1},
        {.table = "t,x in feet,y in feet,z in feet\n0,0,0,0\n1,10,0,0\n",
         .entity = "subject",
         .x = 3.048,
         .z = 0},
        {.table = "t,x (yd),y (yd),z (yd)\n0,0,0,0\n1,10,0,0\n",
         .entity = "subject",
         .x = 9.144,
         .z = 0},
        {.table = "t,P1_X,P1_Z,Ball_X,Ball_Z\n0,0,0,1,1\n1,1,0,2,3\n",
         .entity = "ball",
         .x = 2,
         .z = 3},
        {.table = "t;Position\n0,00;(0.00, 0.00, 0.00)\n1,00;(1.50, 0.00, 2.25)\n",
         .entity = "subject",
         .x = 1.5,
         .z = 2.25},
        {.table =
             ",Rotation,Rotation,Rotation,Rotation,Position,Position,Position\nTime,X,Y,Z,W,X,Y,Z\n"
             "0,0,0,0,1,0,0,0\n1,0,0.6,0,0.8,2,0,1\n",
         .entity = "subject",
         .x = 2,
         .z = 1},
        {.table =
             "t,x,y,z,battery\n0,0,0,0,80\n0.25,0,0,0,80\n0.5,0,0,0,80\n0.75,1,0,0,80\n1,2,0,1,",
         .entity = "subject",
         .x = 2,
         .z = 1},
        {.table = "t,x,y,z\n0,0,0,0.0\n0.25,0,0,2.5\n0.5,0,0,5.0\n0.75,0,0,7.5\n1,0,0,10",
         .entity = "subject",
         .x = 0,
         .z = 10},
        {.table = "t,LatitudeDegrees,LongitudeDegrees\n0,60,10\n1,60.001,10\n",
         .entity = "subject",
         .x = 0,
         .z = -111.412},
        {.table = "t,lnglat\n0,'10.000,60.0'\n1,'10.001,60.0'\n",
         .entity = "subject",
         .x = 55.8,
         .z = 0},
        {.table = "t,Latitude (\u00b0S),Longitude (\u00b0W)\n0,60,10\n1,60.001,10.001\n",
         .entity = "subject",
         .x = -55.8,
         .z = 111.412},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.csv", "%s", cases[i].table);
        const bool is_geographic = strstr(cases[i].table, "lat") || strstr(cases[i].table, "Lat");
        Take *take = import_table(is_geographic ? "" : "--axes gltf");
        const Vec3 end = pose_at(take, cases[i].entity, 1).position;
        if (hypot(end.x - cases[i].x, end.z - cases[i].z) > 0.01 || import_had_warning())
            fail_msg("%s: (%g, %g): %s", cases[i].table, end.x, end.z, import_messages);
    }
}

TEST(what_may_be_misread_is_a_warning) {
    static const struct {
        const char *table, *options, *warning;
    } cases[] = {
        {.table = "t,x,y,z,x,y,z\n0,0,0,0,1,1,1\n1,1,0,0,2,2,2\n",
         .options = "",
         .warning = "several columns are titled \"x\""},
        {.table = "t,x,y,z,q0,q1,q2,q3\n0,0,0,0,1,0,0,0\n1,1,0,0,1,0,0,0\n",
         .options = "",
         .warning = "\"q0\" may begin a quaternion"},
        {.table = "t,lat,lon\n0,45,7\n120,45.01,7\n240,45.02,7\n",
         .options = "",
         .warning = "120 apart, it was taken to be s"},
        {.table = "t,X,Y\n0,7.5,45.5\n1,7.5001,45.5\n2,7.5002,45.5\n",
         .options = "",
         .warning = "if they are degrees"},
        {.table =
             "t,location_x,location_y,location_z,rotation_yaw\n0,0,0,0,0\n1,9,0,0,0\n2,18,0,0,0\n",
         .options = "",
         .warning = "as cm \"subject\" moves at only 0.09 m/s"},
        {.table = "t,lat,lon,alt\n0,450000000,70000000,9000\n1,450000100,70000000,9100\n",
         .options = "--geo-unit e7",
         .warning = "taken to be mm"},
        {.table = "t,x,y,z,score\n0,0,0,0,1\n1,1,0,0\n2,2,0,0,1\n3,3,0,0\n4,4,0,0,1\n5,5,0,0\n6,6,"
                  "0,0,2\n",
         .options = "",
         .warning = "many rows have fewer cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.csv", "%s", cases[i].table);
        import_table(cases[i].options);
        CHECK_CONTAINS(import_messages, cases[i].warning);
    }
    write_text("a.csv", "tc,x,y,z\n01:00:00:00,0,0,0\n01:00:01:29e9,1,0,0\n01:00:02:00,2,0,0\n");
    CHECK(run_retake("info a.csv") == 1);
    CHECK_CONTAINS(read_text("stderr"), "line 3");
}

TEST(with_no_time_each_name_counts_its_own_rows) {
    write_text("a.csv", "name;X;Y;Z\na;0,0;0;0\nb;5,0;0;0\na;0,5;0;0\nb;5,5;0;0\n");
    check_refused("info a.csv", 1, "give --rate");
    Take *take = import_table("--rate 4 --save-mapping m.json");
    CHECK(rt_take_end(take) == 0.25 && pose_at(take, "b", 0.25).position.x == 5.5);
    CHECK(rt_take_end(import_table("--mapping m.json")) == 0.25);
}

TEST(a_vector_may_be_in_one_cell) {
    static const char *const tables[] = {
        ("t,position,rotation\n0,'(0.0, 0.0, 0.0)','(0, 0, 0, 1)'\n1,'(1.5, 2.0, 3.0)','(0, 1, 0, "
         "1)'\n"),
        "t,position,rotation\n0,(0.0, 0.0, 0.0),(0, 0, 0, 1)\n1,(1.5, 2.0, 3.0),(0, 1, 0, 1)\n",
        "t,x,y,z,qx,qy,qz,qw\n0,(0.0, 0.0, 0.0),(0, 0, 0, 1)\n1,(1.5, 2.0, 3.0),(0, 1, 0, 1)\n",
        "t;Position;Euler\n0;(0,0, 0,0, 0,0);(0,0, 0,0, 0,0)\n1;(1,5, 2,0, 3,0);(0,0, 90,0, 0,0)\n",
        "t,pos,quat_wxyz\n0,[0. 0. 0.],[1. 0. 0. 0.]\n1,[ 1.5  2.   3. ],[1. 0. 1. 0.]\n",
        "t pos rot\n0 (0, 0, 0) (0, 0, 0)\n1 (1.5, 2, 3) (0, 90, 0)\n",
        "t\tpos (cm)\tyaw\n0\t0,0,0\t0\n1\t150,200,300\t90\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        write_text("a.csv", "%s", tables[i]);
        Take *take = import_table("--axes gltf");
        if (import_had_warning())
            fail_msg("%s: %s", tables[i], import_messages);
        CHECK_VEC(pose_at(take, "subject", 1).position, 1.5, 2, 3, 1e-9);
        CHECK_VEC(entity_forward_at(take, "subject", 1), 1, 0, 0, 1e-7);
    }
    write_text(
        "a.csv",
        "Time,Location,Rotation\n0,X=0 Y=0 Z=0,P=0 Y=0 R=0\n1,X=300 Y=-150 Z=200,P=0 Y=-90 R=0\n");
    Take *take = import_table("");
    CHECK_VEC(pose_at(take, "subject", 1).position, 1.5, 2, 3, 1e-9);
    CHECK_VEC(entity_forward_at(take, "subject", 1), 1, 0, 0, 1e-7);
}

// Each goes a thousandth of a degree south and west, and climbs from 100 to 110 feet.
TEST(coordinates_may_have_hemispheres_minutes_and_units) {
    static const struct {
        const char *titles, *first_row, *second_row, *options;
    } cases[] = {
        {.titles = "lat,ns,lon,ew,alt_ft",
         .first_row = "60.000,S,70.000,W,100",
         .second_row = "60.001,S,70.001,W,110",
         .options = ""},
        {.titles = "lat,lon,lat_ref,lon_ref,alt,unit",
         .first_row = "60,70,South,West,100,ft",
         .second_row = "60.001,70.001,South,West,110,ft",
         .options = "--column entity="},
        {.titles = "LATITUDE N/S,LONGITUDE E/W,HEIGHT",
         .first_row = "60.000S,070.000W,100 ft",
         .second_row = "60.001S,070.001W,33.528 m",
         .options = ""},
        {.titles = "lat,lon,AltitudeFeet",
         .first_row = "S 60\u00b0 0.00,W 70\u00b0 0.00,100",
         .second_row = "S 60\u00b0 0.06,W 70\u00b0 0.06,110",
         .options = ""},
        {.titles = "lat,lon,alt [ft]",
         .first_row = "-60:00:00,-70:00:00,100",
         .second_row = "-60:00:03.6,-70:00:03.6,110",
         .options = ""},
        {.titles = "lat,n/s,lon,e/w,alt(ft)",
         .first_row = "6000.00,S,07000.00,W,100",
         .second_row = "6000.06,S,07000.06,W,110",
         .options = "--geo-unit ddmm"},
        {.titles = "lat,lon,alt(ft)",
         .first_row = "-600000000,-700000000,100",
         .second_row = "-600010000,-700010000,110",
         .options = "--geo-unit e7"},
        {.titles = "lat,lon,alt(ft)",
         .first_row = "-715827883,-835132530,100",
         .second_row = "-715839813,-835144460,110",
         .options = "--geo-unit semicircles"},
        {.titles = "lat (rad),lon (rad),alt(ft)",
         .first_row = "-1.047197551,-1.221730476,100",
         .second_row = "-1.047215004,-1.221747930,110",
         .options = ""},
        {.titles = "GPS,alt(ft)",
         .first_row = "-60.000 -70.000,100",
         .second_row = "-60.001 -70.001,110",
         .options = ""},
        {.titles = "lon_lat,alt(ft)",
         .first_row = "'-70.000,-60.000',100",
         .second_row = "'-70.001,-60.001',110",
         .options = ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.csv", "time,%s\n0,%s\n5,%s\n", cases[i].titles, cases[i].first_row,
                   cases[i].second_row);
        if (strstr(cases[i].options, "--geo-unit"))
            check_refused("info a.csv", 1, cases[i].options);
        Take *take = import_table(cases[i].options);
        if (import_had_warning() ||
            vec_distance(pose_at(take, "subject", 5).position,
                         (Vec3){-MILLIDEGREE_EAST, 33.528, MILLIDEGREE_NORTH}) > 0.03)
            fail_msg("%s: %s", cases[i].titles, import_messages);
    }
}

TEST(a_compass_column_is_no_hemisphere) {
    write_text("a.csv", "time,lat,lon,wind\n0,60,10,W\n5,60,10.001,W\n");
    CHECK_VEC(pose_at(import_table(""), "subject", 5).position, MILLIDEGREE_EAST, 0, 0, 0.03);
}

TEST(units_may_be_above_the_titles_and_differ_by_column) {
    write_text("a.csv", "#clock, degrees, degrees, ft above sea, deg, rad\n"
                        "Clock, Latitude, Longitude, Height, Heading, Pitch\n"
                        "9:00:00, 60, 10, 500, 0, 0.5\n9:00:01, 60.001, 10, 600, 0, 0.5\n");
    for (int is_saved = 0; is_saved < 2; is_saved++) {
        Take *take = import_table(is_saved ? "--mapping m.json" : "--save-mapping m.json");
        CHECK(!import_had_warning());
        CHECK_VEC(pose_at(take, "subject", 1).position, 0, 182.88, -MILLIDEGREE_NORTH, 0.03);
        CHECK_VEC(entity_forward_at(take, "subject", 1), 0, sin(0.5), -cos(0.5), 1e-4);
    }
}

TEST(tagged_rows_are_read_under_their_own_titles) {
    write_text("a.csv", "$LOG,2\n$COL,AIR,time,pressure\n$COL,FIX,time,lat,lon,alt,sats\n"
                        "$UNIT,FIX,s,deg,deg,ft,\n$DATA\n$AIR,0.1,1013\n$FIX,0,60,10,900,7\n"
                        "$AIR,0.6,1013\n$AIR,1.1,1013\n$FIX,2,60.001,10,800,7\n");
    Take *take = import_table("");
    CHECK(rt_take_end(take) == 2);
    CHECK_VEC(pose_at(take, "subject", 2).position, 0, 243.84, -MILLIDEGREE_NORTH, 0.03);
}

TEST(titles_are_matched_however_they_are_spelt) {
    static const char *const titles[] = {
        "BodyPosX,BodyPosY,BodyPosZ,BodyVelocityX,BodyVelocityY,BodyVelocityZ",
        "posx_body,posy_body,posz_body,VelocityBodyX,VelocityBodyY,VelocityBodyZ",
        "body.pos[x],body.pos[y],body.pos[z],x (m/s),y (m/s),z (m/s)",
        "BODY XPOS,BODY YPOS,BODY ZPOS,ax,ay,az"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        write_text("a.csv", "t,%s\n0,0,0,0,7,7,7\n1,3,1,3,7,7,7\n", titles[i]);
        CHECK_VEC(pose_at(import_table(""), "body", 1).position, 3, 1, 3, 0);
        CHECK(!import_had_warning());
    }
}

RUN_TESTS(CASE(times_are_read_as_clocks_dates_and_timecode),
          CASE(each_name_s_clock_passes_midnight_by_itself),
          CASE(titles_are_read_as_people_word_them), CASE(what_may_be_misread_is_a_warning),
          CASE(with_no_time_each_name_counts_its_own_rows), CASE(a_vector_may_be_in_one_cell),
          CASE(coordinates_may_have_hemispheres_minutes_and_units),
          CASE(a_compass_column_is_no_hemisphere),
          CASE(units_may_be_above_the_titles_and_differ_by_column),
          CASE(tagged_rows_are_read_under_their_own_titles),
          CASE(titles_are_matched_however_they_are_spelt))

// Position tables: the ways in which people write a time, a vector, a coordinate and a unit.
#include "importing.h"

// At 60 degrees north or south, a thousandth of a degree is this far north, and this far east.
static const double NORTH = 111.412, EAST = 55.8;

// Each table has three rows, in which x is 0, 1 and 2.
TEST(times_are_read_as_clocks_dates_and_timecode) {
    static const struct {
        const char *titles, *cells[3], *options, *guess;
        double times[2];
    } cases[] = {
        {"timecode", {"02:00:00:23", "02:00:00:24", "02:00:01:00"}, "", "25 frames", {0.04, 0.08}},
        {"tc", {"02:00:00:00", "02:00:00:12", "02:00:00:18"}, "--rate 24", NULL, {0.5, 0.75}},
        {"timecode",
         {"00:00:59;28", "00:00:59;29", "00:01:00;02"},
         "",
         "29.97",
         {1.001 / 30, 2.002 / 30}},
        {"timecode",
         {"00:09:59;29", "00:10:00;00", "00:10:00;01"},
         "--rate 29.97",
         NULL,
         {1 / 29.97, 2 / 29.97}},
        {"time", {"44000.25", "44000.25002315", "44000.25004630"}, "", "be days", {2, 4}},
        {"time", {"0.75", "0.75001157", "0.75002315"}, "", "be days", {1, 2}},
        {"time",
         {"44000.25", "44000.250125", "44000.25025"},
         "--time-unit days",
         NULL,
         {10.8, 21.6}},
        {"gps_time", {"175959.0", "175959.5", "180000.0"}, "", "hhmmss", {0.5, 1}},
        {"time", {"235959", "000000", "000001"}, "--time-unit hhmmss", NULL, {1, 2}},
        {"time (hhmmss)", {"95959", "100000", "100001"}, "", NULL, {1, 2}},
        {"time", {"175959", "175960", "175961"}, "", NULL, {1, 2}},
        {"time", {"59:59.5", "00:00.0", "00:00.5"}, "", NULL, {0.5, 1}},
        {"time", {"11:59:59.5 AM", "12:00:00.0 PM", "12:00:01.0 PM"}, "", NULL, {0.5, 1.5}},
        {"date,time",
         {"2023/12/31,08:00:00", "2023/12/31,20:00:00", "2024/01/01,09:00:00"},
         "",
         NULL,
         {43200, 90000}},
        {"date,time",
         {"01.02.2024,08:00:00", "01.02.2024,20:00:00", "02.02.2024,09:00:00"},
         "",
         NULL,
         {43200, 90000}},
        {"time", {"2/29/2024 8:00", "2/29/2024 20:00", "3/1/2024 9:00"}, "", NULL, {43200, 90000}},
        {"time",
         {"1/2/2024 8:00", "1/3/2024 8:00", "1/4/2024 8:00"},
         "",
         "2 days after",
         {86400, 172800}},
        {"date,time",
         {"311223,080000", "311223,200000", "010124,090000"},
         "",
         "hhmmss",
         {43200, 90000}},
        {"secs,nsecs",
         {"1650000000,750000000", "1650000001,0", "1650000001,5000000"},
         "",
         NULL,
         {0.25, 0.255}},
        {"time,milliseconds", {"10:00:00,900", "10:00:01,0", "10:00:01,100"}, "", NULL, {0.1, 0.2}},
        {"stamp.nanosec,stamp.sec", {"750000000,7", "0,8", "500000000,8"}, "", NULL, {0.25, 0.75}},
        {"date,time",
         {"2024-01-31,08:59", "2024-01-31,09:00", "2024-01-31,09:02"},
         "",
         NULL,
         {60, 180}},
        {"time",
         {"Mar 4 2021 23:59:59", "Mar 5 2021 00:00:00", "Mar 5 2021 00:00:02"},
         "",
         NULL,
         {1, 3}},
        {"Time (in ms)", {"0", "20", "40"}, "", NULL, {0.02, 0.04}},
        {"Time (min)", {"0", "0.5", "1"}, "", NULL, {30, 60}},
        {"time_h", {"1", "1.25", "1.5"}, "", NULL, {900, 1800}},
        {"Time (hh:mm)", {"9:58", "9:59", "10:00"}, "", NULL, {60, 120}},
        {"time", {"9:58", "9:59", "10:00"}, "", "or min for hours", {1, 2}},
        {"time", {"9:58", "9:59", "10:00"}, "--time-unit min", NULL, {60, 120}},
        {"time", {"0:00", "0:01", "0:02"}, "", NULL, {1, 2}},
        {"time",
         {"28-Feb-2023 12:00:00", "01-MAR-2023 12:00:00", "02-Mar-2023 13:00:00"},
         "",
         NULL,
         {86400, 176400}},
        {"date,time",
         {"31 Dec 2023,08:00:00", "1 Jan 2024,08:00:00", "2024-Jan-02,08:00:00"},
         "",
         NULL,
         {86400, 172800}},
        {"stamp", {"20231231235959", "20240101000000", "20240101000001"}, "", "hhmmss", {1, 2}},
        {"time_s,latency_ms", {"0,900", "1,20", "2,30"}, "", NULL, {1, 2}},
        {"TimeUS", {"0", "20000", "40000"}, "", NULL, {0.02, 0.04}},
        {"note", {"a", "b", "c"}, "--rate 8", NULL, {0.125, 0.25}},
        {"time", {"0", "0", "1"}, "--column time= --rate 2", NULL, {0.5, 1}},
        {"time", {"0", "0.5", "1"}, "--rate 10", "--rate changes nothing", {0.5, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *cells = cases[i].cells;
        write_text("a.csv", "%s,x,y,z\n%s,0,0,0\n%s,1,0,0\n%s,2,0,0\n", cases[i].titles, cells[0],
                   cells[1], cells[2]);
        Take *take = import_table(cases[i].options);
        if (fabs(rt_take_end(take) - cases[i].times[1]) > 1e-6 ||
            fabs(pose_at(take, "subject", cases[i].times[0]).position.x - 1) > 1e-4 ||
            (cases[i].guess ? !strstr(import_messages, cases[i].guess)
                            : strstr(import_messages, "warning") != NULL))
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

// In each, the mover ends at this x and z after one second.
TEST(titles_are_read_as_people_word_them) {
    static const struct {
        const char *table, *mover;
        double x, z;
    } cases[] = {
        {"t,X (in meters),Y (in meters),Z (in meters)\n0,0,0,0\n1,2,0,1\n", "subject", 2, 1},
        {"t,x in feet,y in feet,z in feet\n0,0,0,0\n1,10,0,0\n", "subject", 3.048, 0},
        {"t,x (yd),y (yd),z (yd)\n0,0,0,0\n1,10,0,0\n", "subject", 9.144, 0},
        {"t,P1_X,P1_Z,Ball_X,Ball_Z\n0,0,0,1,1\n1,1,0,2,3\n", "ball", 2, 3},
        {"t;Position\n0,00;(0.00, 0.00, 0.00)\n1,00;(1.50, 0.00, 2.25)\n", "subject", 1.5, 2.25},
        {",Rotation,Rotation,Rotation,Rotation,Position,Position,Position\nTime,X,Y,Z,W,X,Y,Z\n"
         "0,0,0,0,1,0,0,0\n1,0,0.6,0,0.8,2,0,1\n",
         "subject", 2, 1},
        {"t,x,y,z,battery\n0,0,0,0,80\n0.25,0,0,0,80\n0.5,0,0,0,80\n0.75,1,0,0,80\n1,2,0,1,",
         "subject", 2, 1},
        {"t,x,y,z\n0,0,0,0.0\n0.25,0,0,2.5\n0.5,0,0,5.0\n0.75,0,0,7.5\n1,0,0,10", "subject", 0, 10},
        {"t,LatitudeDegrees,LongitudeDegrees\n0,60,10\n1,60.001,10\n", "subject", 0, -111.412},
        {"t,lnglat\n0,'10.000,60.0'\n1,'10.001,60.0'\n", "subject", 55.8, 0},
        {"t,Latitude (\u00b0S),Longitude (\u00b0W)\n0,60,10\n1,60.001,10.001\n", "subject", -55.8,
         111.412},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.csv", "%s", cases[i].table);
        const Vec3 end =
            pose_at(import_table(strstr(cases[i].table, "lat") || strstr(cases[i].table, "Lat")
                                     ? ""
                                     : "--axes gltf"),
                    cases[i].mover, 1)
                .position;
        if (hypot(end.x - cases[i].x, end.z - cases[i].z) > 0.01 ||
            strstr(import_messages, "warning"))
            fail_msg("%s: (%g, %g): %s", cases[i].table, end.x, end.z, import_messages);
    }
}

TEST(what_may_be_misread_is_a_warning) {
    static const char *const cases[][3] = {
        {"t,x,y,z,x,y,z\n0,0,0,0,1,1,1\n1,1,0,0,2,2,2\n", "", "several columns are titled \"x\""},
        {"t,x,y,z,q0,q1,q2,q3\n0,0,0,0,1,0,0,0\n1,1,0,0,1,0,0,0\n", "",
         "\"q0\" may begin a quaternion"},
        {"t,lat,lon\n0,45,7\n120,45.01,7\n240,45.02,7\n", "", "120 apart, it was taken to be s"},
        {"t,X,Y\n0,7.5,45.5\n1,7.5001,45.5\n2,7.5002,45.5\n", "", "if they are degrees"},
        {"t,location_x,location_y,location_z,rotation_yaw\n0,0,0,0,0\n1,9,0,0,0\n2,18,0,0,0\n", "",
         "as cm \"subject\" moves at only 0.09 m/s"},
        {"t,lat,lon,alt\n0,450000000,70000000,9000\n1,450000100,70000000,9100\n", "--geo-unit e7",
         "taken to be mm"},
        {"t,x,y,z,score\n0,0,0,0,1\n1,1,0,0\n2,2,0,0,1\n3,3,0,0\n4,4,0,0,1\n5,5,0,0\n6,6,0,0,2\n",
         "", "many rows have fewer cells"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.csv", "%s", cases[i][0]);
        import_table(cases[i][1]);
        CHECK_CONTAINS(import_messages, cases[i][2]);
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
        if (strstr(import_messages, "warning"))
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
    static const char *const tables[][4] = {
        {"lat,ns,lon,ew,alt_ft", "60.000,S,70.000,W,100", "60.001,S,70.001,W,110", ""},
        {"lat,lon,lat_ref,lon_ref,alt,unit", "60,70,South,West,100,ft",
         "60.001,70.001,South,West,110,ft", "--column entity="},
        {"LATITUDE N/S,LONGITUDE E/W,HEIGHT", "60.000S,070.000W,100 ft",
         "60.001S,070.001W,33.528 m", ""},
        {"lat,lon,AltitudeFeet", "S 60\u00b0 0.00,W 70\u00b0 0.00,100",
         "S 60\u00b0 0.06,W 70\u00b0 0.06,110", ""},
        {"lat,lon,alt [ft]", "-60:00:00,-70:00:00,100", "-60:00:03.6,-70:00:03.6,110", ""},
        {"lat,n/s,lon,e/w,alt(ft)", "6000.00,S,07000.00,W,100", "6000.06,S,07000.06,W,110",
         "--geo-unit ddmm"},
        {"lat,lon,alt(ft)", "-600000000,-700000000,100", "-600010000,-700010000,110",
         "--geo-unit e7"},
        {"lat,lon,alt(ft)", "-715827883,-835132530,100", "-715839813,-835144460,110",
         "--geo-unit semicircles"},
        {"lat (rad),lon (rad),alt(ft)", "-1.047197551,-1.221730476,100",
         "-1.047215004,-1.221747930,110", ""},
        {"GPS,alt(ft)", "-60.000 -70.000,100", "-60.001 -70.001,110", ""},
        {"lon_lat,alt(ft)", "'-70.000,-60.000',100", "'-70.001,-60.001',110", ""},
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        write_text("a.csv", "time,%s\n0,%s\n5,%s\n", tables[i][0], tables[i][1], tables[i][2]);
        if (strstr(tables[i][3], "--geo-unit"))
            check_refused("info a.csv", 1, tables[i][3]);
        Take *take = import_table(tables[i][3]);
        if (strstr(import_messages, "warning") ||
            vec_distance(pose_at(take, "subject", 5).position, (Vec3){-EAST, 33.528, NORTH}) > 0.03)
            fail_msg("%s: %s", tables[i][0], import_messages);
    }
}

TEST(a_compass_column_is_no_hemisphere) {
    write_text("a.csv", "time,lat,lon,wind\n0,60,10,W\n5,60,10.001,W\n");
    CHECK_VEC(pose_at(import_table(""), "subject", 5).position, EAST, 0, 0, 0.03);
}

TEST(units_may_be_above_the_titles_and_differ_by_column) {
    write_text("a.csv", "#clock, degrees, degrees, ft above sea, deg, rad\n"
                        "Clock, Latitude, Longitude, Height, Heading, Pitch\n"
                        "9:00:00, 60, 10, 500, 0, 0.5\n9:00:01, 60.001, 10, 600, 0, 0.5\n");
    for (int pass = 0; pass < 2; pass++) {
        Take *take = import_table(pass ? "--mapping m.json" : "--save-mapping m.json");
        CHECK(!strstr(import_messages, "warning"));
        CHECK_VEC(pose_at(take, "subject", 1).position, 0, 182.88, -NORTH, 0.03);
        CHECK_VEC(entity_forward_at(take, "subject", 1), 0, sin(0.5), -cos(0.5), 1e-4);
    }
}

TEST(tagged_rows_are_read_under_their_own_titles) {
    write_text("a.csv", "$LOG,2\n$COL,AIR,time,pressure\n$COL,FIX,time,lat,lon,alt,sats\n"
                        "$UNIT,FIX,s,deg,deg,ft,\n$DATA\n$AIR,0.1,1013\n$FIX,0,60,10,900,7\n"
                        "$AIR,0.6,1013\n$AIR,1.1,1013\n$FIX,2,60.001,10,800,7\n");
    Take *take = import_table("");
    CHECK(rt_take_end(take) == 2);
    CHECK_VEC(pose_at(take, "subject", 2).position, 0, 243.84, -NORTH, 0.03);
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
        CHECK(!strstr(import_messages, "warning"));
    }
}

RUN_TESTS(CASE(each_name_s_clock_passes_midnight_by_itself),
          CASE(titles_are_read_as_people_word_them), CASE(what_may_be_misread_is_a_warning),
          CASE(times_are_read_as_clocks_dates_and_timecode),
          CASE(with_no_time_each_name_counts_its_own_rows), CASE(a_vector_may_be_in_one_cell),
          CASE(coordinates_may_have_hemispheres_minutes_and_units),
          CASE(a_compass_column_is_no_hemisphere),
          CASE(units_may_be_above_the_titles_and_differ_by_column),
          CASE(tagged_rows_are_read_under_their_own_titles),
          CASE(titles_are_matched_however_they_are_spelt))

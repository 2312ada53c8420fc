// The loggers that Retake knows by their titles, and GPS tracks.
#include "base/embedded.h"
#include "importing.h"

extern const EmbeddedFile logger_files[];

// Two rows in each logger's form, 2 s apart, and the position in the second. They are in the
// order of logger_files.
static const struct {
    const char *logger, *table, *entity;
    const char *stand_in; // or NULL if it is not checked
    Vec3 position;
} logs[] = {
    {.logger = "airdata",
     .table = "time(millisecond),datetime(utc),latitude,longitude,height_above_takeoff(feet),"
              "altitude_above_"
              "seaLevel(feet)\n"
              "0,2021-03-04 05:06:07,60,10,0,700\n2000,2021-03-04 05:06:09,60.001,10,100,800\n",
     .entity = "subject",
     .stand_in = "drone",
     .position = {0, 30.48, -MILLIDEGREE_NORTH}},
    {.logger = "airsim",
     .table =
         "TimeStamp\tPOS_X\tPOS_Y\tPOS_Z\tQ_W\tQ_X\tQ_Y\tQ_Z\n0\t0\t0\t0\t1\t0\t0\t0\n2000\t3\t1\t-"
         "2\t1\t0\t0\t0\n",
     .entity = "subject",
     .stand_in = "drone",
     .position = {-1, 2, 3}},
    {.logger = "airsim-car",
     .table = "TimeStamp\tPOS_X\tPOS_Y\tPOS_Z\tQ_W\tQ_X\tQ_Y\tQ_"
              "Z\tSteering\n0\t0\t0\t0\t1\t0\t0\t0\t0\n2000\t3\t1\t-2\t1\t0\t0\t0\t0\n",
     .entity = "subject",
     .stand_in = "car",
     .position = {-1, 2, 3}},
    {.logger = "blackbox",
     .table =
         "time (us), GPS_numSat, GPS_coord[0], GPS_coord[1], GPS_altitude (m)\n5000000, 9, 60, 10, "
         "5\n7000000, 9, 60.001, 10, 25\n",
     .entity = "subject",
     .stand_in = "drone",
     .position = {0, 25, -MILLIDEGREE_NORTH}},
    {.logger = "columbus",
     .table = "INDEX,TAG,DATE,TIME,LATITUDE N/S,LONGITUDE "
              "E/W,HEIGHT,SPEED,HEADING\n1,T,231231,235959,60.000N,010.000W,40,0,0\n"
              "2,T,240101,000001,60.000N,010.001W,40,100,270\n",
     .entity = "subject",
     .stand_in = "car",
     .position = {-MILLIDEGREE_EAST, 40, 0}},
    {.logger = "counter-strike",
     .table = "X,Y,Z,tick,steamid,name\n0,0,0,64,7,ace\n100,0,0,192,7,ace\n",
     .entity = "ace",
     .stand_in = "person",
     .position = {0, 0, 2.54}},
    {.logger = "dji",
     .table = "sep=,\nCUSTOM.date [local],CUSTOM.updateTime [local],OSD.flyTime,OSD.flyTime "
              "[s],OSD.latitude,OSD.longitude,OSD.height [ft],OSD.altitude "
              "[ft],HOME.latitude,HOME.longitude\n"
              "3/4/2021,5:06:07.10 PM,0m 1.0s,1.0,60,10,0,700,60,10\n3/4/2021,5:06:09.10 PM,0m "
              "3.0s,3.0,60.001,10,100,800,60,10\n",
     .entity = "osd",
     .stand_in = "drone",
     .position = {0, 30.48, -MILLIDEGREE_NORTH}},
    {.logger = "edgetx",
     .table =
         "Date,Time,FM,GPS,GSpd(kmh),Alt(m),Rud,Ele,Thr\n2021-03-04,05:06:06.500,'WAIT',,0,0,0,0,"
         "0\n"
         "2021-03-04,05:06:07.000,'ACRO',60.000000 "
         "10.000000,0,0,0,9,0\n2021-03-04,05:06:09.000,'ACRO',60.001000 10.000000,0,12,0,9,0\n",
     .entity = "subject",
     .stand_in = "drone",
     .position = {0, 12, -MILLIDEGREE_NORTH}},
    {.logger = "enu",
     .table = "t,east_m,north_m,up_m\n0,0,0,0\n2,3,1,2\n",
     .entity = "subject",
     .position = {1, 2, 3}},
    {.logger = "euroc",
     .table =
         "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], "
         "q_RS_z [], v_RS_R_x [m s^-1], v_RS_R_y [m s^-1], v_RS_R_z [m s^-1]\n"
         "1400000000000000000,0,0,0,1,0,0,0,0,0,0\n1400000002000000000,3,1,2,1,0,0,0,0,0,0\n",
     .entity = "subject",
     .stand_in = "drone",
     .position = {1, 2, 3}},
    {.logger = "flightradar24",
     .table = "Timestamp,UTC,Callsign,Position,Altitude,Speed,Direction\n1600000000,2020-09-13T12:"
              "26:40Z,,'"
              "60.0,10.0',5000,108,0\n"
              "1600000002,2020-09-13T12:26:42Z,AB12,'60.001,10',5100,108,0\n",
     .entity = "subject",
     .stand_in = "transport",
     .position = {0, 1554.48, -MILLIDEGREE_NORTH}},
    {.logger = "flysight",
     .table = "$FLYS,1\n$VAR,FIRMWARE_VER,v1\n$COL,GNSS,time,lat,lon,hMSL,velN,velE,velD\n$UNIT,"
              "GNSS,,deg,"
              "deg,m,m/s,m/s,m/s\n$DATA\n"
              "$GNSS,2021-03-04T05:06:07.200Z,60,10,2000,55,0,50\n$GNSS,2021-03-04T05:06:09.200Z,"
              "60.001,10,"
              "1900,55,0,50\n",
     .entity = "subject",
     .stand_in = "parachute",
     .position = {0, 1900, -MILLIDEGREE_NORTH}},
    {.logger = "garmin",
     .table =
         "#airframe_info, log_version='1.00', mode=NORMAL,\n#yyy-mm-dd, hh:mm:ss, hh:mm, degrees, "
         "degrees, ft Baro, ft msl, deg, deg, deg, enum\n"
         "Lcl Date, Lcl Time, UTCOfst, Latitude, Longitude, AltB, AltMSL, Pitch, Roll, HDG, "
         "RollM\n , "
         ", , , , 10, , 0, 0, 0, NONE\n"
         "2021-03-04, 05:06:07, -05:00, 60, 10, 10, 900, 2, 0, 0, NONE\n2021-03-04, 05:06:09, "
         "-05:00, "
         "60.001, 10, 10, 1000, 2, 0, 0, NONE\n",
     .entity = "subject",
     .stand_in = "plane",
     .position = {0, 304.8, -MILLIDEGREE_NORTH}},
    {.logger = "godot",
     .table = "time,transform.origin.x,transform.origin.y,transform.origin.z\n0,0,0,0\n2,1,2,3\n",
     .entity = "subject",
     .position = {1, 2, 3}},
    {.logger = "gpsbabel",
     .table = "No,Latitude,Longitude,Name,Altitude,Date,Time\n1,60,10,'a',50.0,2021/03/"
              "04,23:59:59\n2,60.001,10,'b',50.0,2021/03/05,00:00:01\n",
     .entity = "subject",
     .stand_in = "car",
     .position = {0, 50, -MILLIDEGREE_NORTH}},
    {.logger = "motec",
     .table =
         "Time,Chassis World Pos X,Chassis World Pos Y,Chassis World Pos Z\n0,0,0,0\n2,8,1,9\n",
     .entity = "chassis",
     .stand_in = "car",
     .position = {8, 1, 9}},
    {.logger = "msfs",
     .table = "Milliseconds,Latitude,Longitude,Altitude,Pitch,Bank,GyroHeading,TrueHeading,"
              "BrakeLeftPosition\n0,60,10,900,-5,-20,9,0,0\n2000,60.001,10,1000,-5,-20,9,0,0\n",
     .entity = "subject",
     .stand_in = "plane",
     .position = {0, 304.8, -MILLIDEGREE_NORTH}},
    {.logger = "ned",
     .table = "t,North,East,Down\n0,0,0,0\n2,3,1,-2\n",
     .entity = "subject",
     .position = {-1, 2, 3}},
    {.logger = "px4",
     .table =
         "timestamp,ref_lat,ref_lon,x,y,z,vx,vy,vz,xy_valid,z_valid\n1000000,47,8,0,0,0,0,0,0,1,"
         "1\n3000000,47,8,3,1,-2,0,0,0,1,1\n",
     .entity = "subject",
     .stand_in = "drone",
     .position = {-1, 2, 3}},
    {.logger = "ros",
     .table = "header.stamp.sec,header.stamp.nanosec,pose.position.x,pose.position.y,pose.position."
              "z\n12,"
              "500000000,0,0,0\n14,500000000,3,1,2\n",
     .entity = "subject",
     .position = {1, 2, 3}},
    {.logger = "ros1",
     .table = "%time,field.header.seq,field.header.stamp,field.pose.position.x,field.pose.position."
              "y,field."
              "pose.position.z\n5000000000,1,5000000000,0,0,0\n7000000000,2,7000000000,3,1,2\n",
     .entity = "subject",
     .position = {1, 2, 3}},
    {.logger = "tum",
     .table = "# ground truth\n# timestamp tx ty tz qx qy qz qw\n10.5 0 0 0 0 0 0 1\n12.5 3 1 2 0 "
              "0 0 1\n",
     .entity = "subject",
     .position = {1, 2, 3}},
    {.logger = "unity",
     .table =
         "time,transform.position.x,transform.position.y,transform.position.z\n0,0,0,0\n2,-1,2,3\n",
     .entity = "subject",
     .position = {1, 2, 3}},
    {.logger = "unreal",
     .table = "Time,Location.X,Location.Y,Location.Z,Rotation.Yaw\n0,0,0,0,0\n2,300,-100,200,0\n",
     .entity = "subject",
     .position = {1, 2, 3}},
    {.logger = "xplane",
     .table =
         " _real,_time | _totl,_time | pitch,__deg | _roll,__deg | hding,_true | __lat,__deg | "
         "__lon,__deg | __alt,ftagl | __alt,ftmsl | \n"
         " 7.0 | 1.0 | 2.0 | 0.0 | 0.0 | 60.000 | 10.0 | 50.0 | 900.0 | \n 9.5 | 3.0 | 2.0 | 0.0 | "
         "0.0 "
         "| 60.001 | 10.0 | 150.0 | 1000.0 | \n",
     .entity = "subject",
     .stand_in = "plane",
     .position = {0, 304.8, -MILLIDEGREE_NORTH}},
};

TEST(each_known_logger_is_recognised_and_its_file_works_as_a_mapping) {
    size_t index = 0;
    for (; logger_files[index].name; index++) {
        const EmbeddedFile *file = &logger_files[index];
        CHECK(index < COUNT_OF(logs) && strcmp(logs[index].logger, file->name) == 0);
        write_text("a.csv", "%s", logs[index].table);
        Take *take = import_table("");
        char *line = rt_format("logger: %s\n", file->name);
        if (!strstr(import_messages, line) || import_had_warning() || rt_take_end(take) != 2 ||
            vec_distance(pose_at(take, logs[index].entity, 2).position, logs[index].position) >
                0.03)
            fail_msg("%s: %s", file->name, import_messages);
        free(line);
        if (logs[index].stand_in)
            CHECK_CONTAINS(entity_text_property(take, logs[index].entity, "stand_in"),
                           logs[index].stand_in);
        CHECK(output_write_file("copy.json", file->text, strlen(file->text), &test_report));
        take = import_table("--logger none --mapping copy.json");
        CHECK_NEAR(
            vec_distance(pose_at(take, logs[index].entity, 2).position, logs[index].position), 0,
            0.03);
    }
    CHECK(index == COUNT_OF(logs));
}

TEST(a_flight_simulators_pitch_and_bank_are_negated_unless_the_user_says_otherwise) {
    write_text("a.csv", "Milliseconds,Latitude,Longitude,Altitude,Pitch,Bank,TrueHeading\n"
                        "0,60,10,900,-8,-30,0\n2000,60.001,10,950,-8,-30,0\n");
    const double pitch = 8 * RADIANS_PER_DEGREE;
    for (int is_saved = 0; is_saved < 2; is_saved++) {
        Take *take = import_table(is_saved ? "--mapping m.json" : "--save-mapping m.json");
        CHECK_VEC(entity_forward_at(take, "subject", 0), 0, sin(pitch), -cos(pitch), 1e-6);
        CHECK_NEAR(entity_left_at(take, "subject", 0).y, 0.5 * cos(pitch),
                   1e-6); // the left wing is up
    }
    CHECK_NEAR(entity_forward_at(import_table("--column pitch=Pitch"), "subject", 0).y, -sin(pitch),
               1e-6);
    CHECK_NEAR(pose_at(import_table("--logger none"), "subject", 0).position.y, 900, 1e-6);
    CHECK_CONTAINS(import_messages, "aircraft often log ft. --length-unit settles it");
    check_refused("info a.csv --logger msfx", 1, "the nearest is \"msfs\"");
}

TEST(cells_may_be_padded_with_zero_bytes) {
    static const char text[] = "time,x,y,z\r\n0\0\0,1,2,3\0\r\n1\0\0,4,2,3\0\r\n\0\0\0";
    CHECK(output_write_file("a.csv", text, sizeof text - 1, &test_report));
    CHECK_VEC(pose_at(import_table(""), "subject", 1).position, 4, 2, 3, 0);
    CHECK(!import_had_warning());
}

TEST(a_longitude_that_is_logged_a_row_late_makes_no_staircase) {
    write_text("a.csv", "time,lat,lon\n");
    for (int row = 0; row <= 24; row++) {
        const int fix = row / 4;
        const int late_fix = row ? (row - 1) / 4 : 0;
        append_text("a.csv", "%g,%.4f,%.4f\n", row / 5.0, 60 + 1e-4 * fix, 10 + 2e-4 * late_fix);
    }
    Take *take = import_table("");
    for (int row = 0; row <= 24; row++) {
        CHECK_VEC(pose_at(take, "subject", row / 5.0).position, row * MILLIDEGREE_EAST / 20, 0,
                  -row * MILLIDEGREE_NORTH / 40, 0.02);
        CHECK_VEC(entity_forward_at(take, "subject", row / 5.0), sqrt(0.5), 0, -sqrt(0.5), 0.01);
    }
}

TEST(a_slow_climb_is_a_car_on_a_road_and_a_fast_one_is_a_drone) {
    for (int flies = 0; flies < 2; flies++) {
        write_text("a.csv", "time,lat,lon,alt\n");
        for (int row = 0; row <= 12; row++)
            append_text("a.csv", "10:00:%02d,%.4f,10,%d\n", 4 * row, 60 + 2e-4 * row,
                        300 + row * (flies ? 16 : 2));
        CHECK_CONTAINS(entity_text_property(import_table(""), "subject", "stand_in"),
                       flies ? "drone" : "car");
        ShotFixture fixture;
        fixture_open(&fixture, "a.take", "{}");
        // Straight down from 1 m over the ninth row.
        const Vec3 above = {0, 300 + 8 * (flies ? 16 : 2) + 1, -8 * MILLIDEGREE_NORTH / 5};
        const CollisionQuery query = {
            .sphere_cast = {above, vec_sub(above, (Vec3){0, 10, 0}), 0.01},
            .subject_body = -1,
            .subject_size = 1};
        CollisionWorld *world = collision_world_create(fixture.scene);
        CHECK_NEAR(10 * collision_free_fraction(world, &query), flies ? 10 : 1, 0.1);
        collision_world_destroy(world);
        fixture_free(&fixture);
    }
}

RUN_TESTS(CASE(each_known_logger_is_recognised_and_its_file_works_as_a_mapping),
          CASE(a_flight_simulators_pitch_and_bank_are_negated_unless_the_user_says_otherwise),
          CASE(cells_may_be_padded_with_zero_bytes),
          CASE(a_longitude_that_is_logged_a_row_late_makes_no_staircase),
          CASE(a_slow_climb_is_a_car_on_a_road_and_a_fast_one_is_a_drone))

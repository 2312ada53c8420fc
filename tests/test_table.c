// Position tables: each kind of logger, each engine's axes, and the ways in which people save them.
#include "importing.h"

// The known attitude faces 30 degrees to the left of +Z, with its nose 10 degrees up and its right
// side 20 degrees down.
static void check_known_attitude(Quat rotation, const char *description) {
    const double yaw = 30 * RADIANS_PER_DEGREE;
    const double pitch = 10 * RADIANS_PER_DEGREE;
    const double roll = 20 * RADIANS_PER_DEGREE;
    const Vec3 expected_forward = {sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
    const Vec3 forward = quat_rotate(rotation, (Vec3){0, 0, 1});
    const Vec3 left = quat_rotate(rotation, (Vec3){1, 0, 0});
    if (vec_distance(forward, expected_forward) > 1e-6 ||
        fabs(left.y - sin(roll) * cos(pitch)) > 1e-6)
        fail_msg("%s faces %g %g %g, with its left %g up", description, forward.x, forward.y,
                 forward.z, left.y);
}

static Quat rotation_about(char axis, double degrees) {
    return rotation_from_degrees(axis == 'x' ? degrees : 0, axis == 'y' ? degrees : 0,
                                 axis == 'z' ? degrees : 0);
}

// What each engine shows for a position 1 m to the left, 2 up and 3 ahead, and for that attitude.
static const struct {
    const char *axes_option, *position, *angle_titles, *angles;
    // The quaternion is the product of rotations about these axes, from the left.
    const char *factor_axes;
    double factor_degrees[3];
} engines[] = {
    {.axes_option = "gltf",
     .position = "1,2,3",
     .angle_titles = "rx,ry,rz",
     .angles = "-10,30,20",
     .factor_axes = "yxz",
     .factor_degrees = {30, -10, 20}},
    {.axes_option = "threejs --euler zxy",
     .position = "1,2,3",
     .angle_titles = "rx,ry,rz",
     .angles = "-10,30,20",
     .factor_axes = "yxz",
     .factor_degrees = {30, -10, 20}},
    {.axes_option = "unity",
     .position = "-1,2,3",
     .angle_titles = "euler_x,euler_y,euler_z",
     .angles = "350,330,340",
     .factor_axes = "yxz",
     .factor_degrees = {-30, -10, -20}},
    {.axes_option = "godot",
     .position = "1,2,3",
     .angle_titles = "rot_x,rot_y,rot_z",
     .angles = "10,-150,-20",
     .factor_axes = "yxz",
     .factor_degrees = {210, 10, -20}},
    {.axes_option = "openxr",
     .position = "1,2,3",
     .angle_titles = "yaw,pitch,roll",
     .angles = "210,10,-20",
     .factor_axes = "yxz",
     .factor_degrees = {210, 10, -20}},
    {.axes_option = "unreal",
     .position = "300,-100,200",
     .angle_titles = "pitch,yaw,roll",
     .angles = "10,-30,20",
     .factor_axes = "zyx",
     .factor_degrees = {-30, -10, -20}},
    {.axes_option = "source",
     .position = "118.110236,39.370079,78.740157",
     .angle_titles = "pitch,yaw,roll",
     .angles = "-10,30,20",
     .factor_axes = "zyx",
     .factor_degrees = {30, -10, 20}},
    {.axes_option = "blender --euler yxz",
     .position = "1,-3,2",
     .angle_titles = "rx,ry,rz",
     .angles = "-10,-20,30",
     .factor_axes = "zxy",
     .factor_degrees = {30, -10, -20}},
    {.axes_option = "ros",
     .position = "3,1,2",
     .angle_titles = "roll,pitch,yaw",
     .angles = "20,-10,30",
     .factor_axes = "zyx",
     .factor_degrees = {30, -10, 20}},
    {.axes_option = "airsim",
     .position = "3,-1,-2",
     .angle_titles = "roll,pitch,yaw",
     .angles = "20,10,-30",
     .factor_axes = "zyx",
     .factor_degrees = {-30, 10, 20}},
    {.axes_option = "ned",
     .position = "3,-1,-2",
     .angle_titles = "roll,pitch,heading",
     .angles = "20,10,330",
     .factor_axes = "zyx",
     .factor_degrees = {-30, 10, 20}},
};

TEST(one_motion_in_each_engines_axes_gives_the_same_poses) {
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        Quat rotation = QUAT_IDENTITY;
        for (int factor = 0; factor < 3; factor++)
            rotation = quat_mul(rotation, rotation_about(engines[i].factor_axes[factor],
                                                         engines[i].factor_degrees[factor]));
        char *quaternion =
            rt_format("%.12f,%.12f,%.12f,%.12f", rotation.x, rotation.y, rotation.z, rotation.w);
        char *options = rt_format("--axes %s", engines[i].axes_option);
        for (int as_angles = 0; as_angles < 2; as_angles++) {
            const char *titles = as_angles ? engines[i].angle_titles : "qx,qy,qz,qw";
            const char *cells = as_angles ? engines[i].angles : quaternion;
            write_text("a.csv", "time,x,y,z,%s\n0,0,0,0,%s\n1,%s,%s\n", titles, cells,
                       engines[i].position, cells);
            EntityPose pose = pose_at(import_table(options), "subject", 1);
            CHECK_VEC(pose.position, 1, 2, 3, 1e-6);
            check_known_attitude(pose.rotation, options);
        }
        free(quaternion);
        free(options);
    }
}

TEST(a_unity_logger_starts_below_zero_and_quotes_its_numbers) {
    write_text("a.csv", "t_unity,x_unity,y_unity,z_unity,qx_unity,qy_unity,qz_unity,qw_unity\r\n"
                        "'-0.5','1E-01','1.5','0',0,0,0,1\r\n'0.5','2.0e0','1.5','4',0,1,0,1\r\n");
    Take *take = import_table("");
    CHECK_CONTAINS(import_messages, "axes: unity");
    CHECK(rt_take_start(take) == 0 && rt_take_end(take) == 1);
    CHECK_VEC(pose_at(take, "subject", 0).position, -0.1, 1.5, 0, 1e-12);
    CHECK_VEC(entity_forward_at(take, "subject", 1), -1, 0, 0, 1e-7);
}

TEST(airsim_has_epoch_milliseconds_tabs_vehicles_and_inputs) {
    write_text("a.csv",
               "VehicleName\tTimeStamp\tPOS_X\tPOS_Y\tPOS_Z\tQ_W\tQ_X\tQ_Y\tQ_Z\tThrottle\t"
               "Steering\tBrake\tImageFile\n");
    for (int i = 0; i < 6; i++)
        append_text("a.csv",
                    "Car%d\t%lld\t%d\t%d\t-1\t0.707107\t0\t0\t0.707107\t0.%d\t0\t0\ta.png\n", i % 2,
                    1600000000000LL + 250LL * (i / 2), 5 * (i % 2), i, i);
    Take *take = import_table("");
    CHECK(rt_take_end(take) == 0.5);
    CHECK_VEC(pose_at(take, "Car1", 0.25).position, -3, 1, 5, 1e-12); // east is right of north
    CHECK_VEC(entity_forward_at(take, "Car1", 0.25), -1, 0, 0, 1e-6);
    CHECK(input_value_at(take, "throttle", 0.25) == 0.2 &&
          input_value_at(take, "throttle (2)", 0.25) == 0.3);
}

TEST(a_counter_strike_demo_has_ticks_inches_and_players_who_share_a_name) {
    write_text("a.csv",
               "X,pitch,Y,tick,yaw,Z,steamid,name\n0,0,0,640,90,0,76561198000000001,ace\n"
               "50,0,0,640,0,0,76561198000000002,ace\n0,0,100,672,90,10,76561198000000001,ace\n"
               "50,0,0,672,0,0,76561198000000002,ace\n");
    Take *take = import_table("");
    CHECK(rt_take_end(take) == 0.5);
    CHECK_VEC(pose_at(take, "ace", 0.5).position, 2.54, 0.254, 0, 1e-9);
    CHECK_VEC(entity_forward_at(take, "ace", 0.5), 1, 0, 0, 1e-7);
    CHECK_VEC(pose_at(take, "ace (2)", 0.5).position, 0, 0, 1.27, 1e-9);
}

TEST(a_motec_export_has_title_lines_and_a_row_of_units) {
    write_text(
        "a.csv",
        "'Format','MoTeC CSV File',,,'Workbook',''\n'Venue','monza',,,'Worksheet',''\n"
        "'Sample Rate','20.000','Hz',,'Start Time','0.000','s'\n'Log Time','12:00:01'\n\n\n"
        "'Time','Lap Time','Chassis World Pos X','Chassis World Pos Y','Chassis World Pos Z',"
        "'Chassis Velocity X','Chassis Velocity Y','Chassis Velocity Z','Throttle Pos'\n"
        "'s','s','m','m','m','m/s','m/s','m/s','%%'\n\n\n"
        "'0.000','9.0','10.0','1.0','0.0','7','7','7','50'\n"
        "'0.050','0.0','12.0','1.0','0.0','7','7','7','75'\n");
    Take *take = import_table("");
    CHECK(rt_take_end(take) == 0.05 && input_value_at(take, "throttle_pos", 0.05) == 75);
    CHECK_VEC(pose_at(take, "chassis", 0.05).position, 12, 1, 0, 0);
    CHECK_VEC(entity_forward_at(take, "chassis", 0), 1, 0, 0, 1e-7);
}

TEST(a_headset_has_an_entity_for_each_prefix) {
    write_text("a.csv",
               "timestamp,hmd_pos_x,hmd_pos_y,hmd_pos_z,hmd_rot_w,hmd_rot_x,hmd_rot_y,hmd_rot_z,"
               "left_pos_x,left_pos_y,left_pos_z\n");
    for (int i = 0; i < 4; i++)
        append_text("a.csv", "%d,0,170,0,0.99,0,0,0,-20,120,%d\n", 14 * i, 30 + i);
    Take *take = import_table("");
    CHECK_CONTAINS(import_messages, "it was taken to be ms. --time-unit settles it");
    CHECK_CONTAINS(import_messages, "it was taken to be cm. --length-unit settles it");
    CHECK_CONTAINS(import_messages,
                   "taken to be unity: as is likeliest for this headset. --axes settles it");
    CHECK_VEC(pose_at(take, "left", 0.042).position, 0.2, 1.2, 0.33, 1e-9);
    CHECK_NEAR(pose_at(take, "hmd", 0).rotation.w, 1, 1e-12);
    import_table("--time-unit ms --length-unit cm --axes unity");
    CHECK(!import_had_warning());
}

// At 60 degrees north, a degree is 111,412 m to the north and 55,800 m to the east.
TEST(a_flight_log_is_projected_with_north_along_minus_z) {
    write_text("a.csv",
               "Time,Longitude,Latitude,Altitude (ft),Roll,Pitch,Yaw\n"
               "0,10,60,1000,0,0,0\n1,10,60.001,1000,0,0,0\n2,10.002,60.001,1000,30,0,90\n");
    Take *take = import_table("");
    CHECK_VEC(pose_at(take, "subject", 1).position, 0, 304.8, -111.412, 0.02);
    CHECK_VEC(entity_forward_at(take, "subject", 1), 0, 0, -1, 1e-4);
    CHECK_VEC(pose_at(take, "subject", 2).position, 111.6, 304.8, -111.412, 0.03);
    CHECK_VEC(entity_forward_at(take, "subject", 2), 1, 0, 0, 1e-4);
    CHECK_NEAR(entity_left_at(take, "subject", 2).y, 0.5, 1e-4);
}

TEST(a_public_headset_log_plays_as_its_first_row_says) {
    const char *path = shared_file("data/csv/unity_quest_head.csv");
    Take *take = import_and_open(path, "");
    CHECK_VEC(pose_at(take, "subject", 0).position, -0.001939222, 1.146193, 0.01076883, 0);
    CHECK_CONTAINS(import_messages, "943 rows");
    CHECK(!import_had_warning());
    CHECK_NEAR(rt_take_end(take), 13.127, 1e-3);
}

TEST(a_file_as_people_save_it_reads_as_a_clean_one) {
    static const char *const variants[] = {
        "time;x;y;z\n0;1,5;2;3\n0,5;1234,25;2;-4\n",
        "time;x;y;z\n0;1,5;2;3\n0,5;1.234,25;2;-4\n",
        "time,x,y,z\n0,'1,5',2,3\n'0,5','1234,25',2,-4\n",
        "time,x,y,z\n0,1.5,2,3\n0.5,'1,234.25',2,\u22124\n",
        "\xef\xbb\xbfTIME,X,Y,Z\r\n0,1.5,2,3\r\n0.5,1234.25,2,-4\r\n",
        "Time,X,Y,Z\r0,1.5,2,3\r0.5,1234.25,2,-4",
        "sep=;\nRun, 3\n\ntime;x;y;z;\ns;m;m;m;\n;;;;\n0;1.5;2;3;\n\n0.5;1234.25;2;-4;\n;;;;\n",
        "time\tx\ty\tz\n0\t1,5\t2\t3\n0,5\t1234,25\t2\t-4\n",
        "# time x y z\n0   1.5  2 3\n# halfway\n0.5 1234.25 2 -4\n",
        " time , x , y , z \n 0 , 1.5 , 2 , 3 \n time , x , y , z \n 0.5 , 1234.25 , 2 , -4 \n",
        ",z,time,note,y,x\n0,3,0,'a, b\nc',2,1.5\n1,-4,0.5,caf\xe9,,1234.25\n",
        "Time (ms),Pos X (cm),Pos Y (cm),Pos Z (cm)\n0,150,200,300\n500,123425,200,-400\n",
        "time,position.x,position.y,position.z\n23:59:59.75,1.5,2,3\n00:00:00.25,1234.25,2,-4\n",
        ("timestamp,PosX,PosY,PosZ\n2024-02-29T23:59:59.5Z,1.5,2,3\n"
         "2024-03-01T00:00:00Z,1234.25,2,-4\n"),
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        write_text("a.csv", "%s", variants[i]);
        Take *take = import_table("");
        if (import_had_warning() || rt_take_end(take) != 0.5)
            fail_msg("%s: %s", variants[i], import_messages);
        CHECK_VEC(pose_at(take, "subject", 0).position, 1.5, 2, 3, 0);
        CHECK_VEC(pose_at(take, "subject", 0.5).position, 1234.25, 2, -4, 0);
    }
}

TEST(with_no_rotation_an_entity_faces_along_the_motion_and_holds_that_at_rest) {
    write_text("a.csv", "t,x,y,z\n");
    for (int i = 0; i < 80; i++) {
        double angle = clamp(i - 10, 0, 60) * PI / 120;
        append_text("a.csv", "%g,%.4f,0,%.4f\n", i / 10.0, 20 * cos(angle), 20 * sin(angle));
    }
    Take *take = import_table("");
    CHECK_VEC(entity_forward_at(take, "subject", 0), 0, 0, 1, 0.03);
    CHECK_VEC(entity_forward_at(take, "subject", 4), -sqrt(0.5), 0, sqrt(0.5), 1e-3);
    CHECK_VEC(entity_forward_at(take, "subject", 7.9), -1, 0, 0, 0.03);
}

TEST(options_name_the_columns_and_a_saved_mapping_repeats_them) {
    write_text("a.csv", "n,a,b,c,spin,boost,fuel\n0,1,2,3,0,true,9\n15,4,5,6,1.5707963,false,8\n");
    Take *take = import_table("--column time=n --column x=c --column y=2 --column z=b --column "
                              "yaw=spin --rate 30 --angle-unit rad --length-unit ft --axes unity "
                              "--inputs boost --save-mapping m.json");
    for (int pass = 0; pass < 2; pass++) {
        CHECK(!import_had_warning());
        CHECK_VEC(pose_at(take, "subject", 0.5).position, -6 * 0.3048, 4 * 0.3048, 5 * 0.3048,
                  1e-9);
        CHECK_VEC(entity_forward_at(take, "subject", 0.5), -1, 0, 0, 1e-6);
        CHECK(input_value_at(take, "boost", 0.4) == 1 && input_value_at(take, "boost", 0.5) == 0);
        CHECK(rt_take_find(take, KIND_INPUT, "fuel") < 0);
        take = import_table("--mapping m.json");
    }
    CHECK(input_value_at(import_table("--mapping m.json --inputs all"), "fuel", 0.5) == 8);
}

TEST(a_name_chooses_a_model_before_a_pattern_does) {
    write_skinned_model("'skin':0");
    write_text("a.csv", "t,name,x,y,z\n0,ann,0,0,0\n0,bot1,1,0,0\n0,bot2,2,0,0\n1,ann,0,0,1\n");
    Take *take = import_table("--model bot*=tank --model bot2=puppet.gltf --model an=car "
                              "--level puppet.gltf");
    CHECK_CONTAINS(entity_text_property(take, "bot1", "model"), "tank");
    CHECK_CONTAINS(entity_text_property(take, "bot2", "model"), "puppet");
    CHECK(!entity_text_property(take, "ann", "model"));
    CHECK_CONTAINS(import_messages,
                   "nothing is named \"an\", or of that type; the nearest is \"ann\"");
    CHECK(run_shell("rm puppet.* && \"$RETAKE\" info a.take | grep -q 'puppet'") == 0);
    check_refused("info -q a.csv --axes gltf --model ann=tnak", 1,
                  "\"tnak\" is no path, no model of the game's, nor one of car|");
}

TEST(a_log_can_ask_for_a_stand_in) {
    Take *take =
        open_log("{'entity':'a','stand_in':'jet','paint':'#102030'}\n{'t':0,'entity':'a'}\n");
    CHECK_CONTAINS(entity_text_property(take, "a", "model"), "jet-102030");
    rt_take_destroy(take);
}

RUN_TESTS(CASE(one_motion_in_each_engines_axes_gives_the_same_poses),
          CASE(a_unity_logger_starts_below_zero_and_quotes_its_numbers),
          CASE(airsim_has_epoch_milliseconds_tabs_vehicles_and_inputs),
          CASE(a_counter_strike_demo_has_ticks_inches_and_players_who_share_a_name),
          CASE(a_motec_export_has_title_lines_and_a_row_of_units),
          CASE(a_headset_has_an_entity_for_each_prefix),
          CASE(a_flight_log_is_projected_with_north_along_minus_z),
          CASE(a_public_headset_log_plays_as_its_first_row_says),
          CASE(a_file_as_people_save_it_reads_as_a_clean_one),
          CASE(with_no_rotation_an_entity_faces_along_the_motion_and_holds_that_at_rest),
          CASE(options_name_the_columns_and_a_saved_mapping_repeats_them),
          CASE(a_name_chooses_a_model_before_a_pattern_does), CASE(a_log_can_ask_for_a_stand_in))

// The timecodes, times and speeds that overlays show.
#include "support.h"

#include "measure/readout.h"

TEST(times_are_formatted_as_timecode_or_as_minutes_and_seconds) {
    char text[READOUT_TEXT_SIZE];
    readout_format_timecode(3723 * 24 + 5, (FrameRate){24000, 1001}, text);
    assert_string_equal(text, "01:02:03:05");
    readout_format_time(-61.9996, text);
    assert_string_equal(text, "-1:02.000");
}

TEST(speed_is_given_in_each_unit_and_ignores_a_teleport) {
    Take *take = open_log("{'entity':'a'}\n"
                          "{'t':0,'entity':'a'}\n"
                          "{'t':1,'entity':'a','pos':[6,0,8]}\n"
                          "{'t':1.001,'entity':'a','pos':[900,0,0],'teleport':true}\n"
                          "{'t':2.001,'entity':'a','pos':[920,0,0]}\n");
    Scene *scene = scene_create(take, &test_report);
    int body = scene_find_body(scene, "a", &test_report);
    CHECK_NEAR(readout_speed(scene, body, sample_time_at(0.5), SPEED_KPH), 36, 1e-9);
    CHECK_NEAR(readout_speed(scene, body, sample_time_at(0), SPEED_MPH), 22.369, 1e-3);
    CHECK_NEAR(readout_speed(scene, body, sample_time_at(1.001), SPEED_KNOTS), 38.877, 1e-3);
    scene_destroy(scene);
    rt_take_destroy(take);
}

RUN_TESTS(CASE(times_are_formatted_as_timecode_or_as_minutes_and_seconds),
          CASE(speed_is_given_in_each_unit_and_ignores_a_teleport))

// Motion blur, against values worked out by hand, against `reference`, and against a path tracer.
#include "base/color.h"
#include "drawing.h"
#include "skinned_model.h"

#define WHITE "'color':'#ffffff'"

static const char *const QUALITIES[] = {"--blur fast", "--blur max", "--blur reference"};
enum { FAST_QUALITY }; // its index

// At 30 fps and 180 degrees, the velocity that moves a card this many pixels to the right while the
// shutter is open.
static Vec3 velocity_for_streak(double pixels) {
    const double pixels_per_metre = 10;
    const double shutters_per_second = 60;
    return (Vec3){.x = pixels / pixels_per_metre * shutters_per_second};
}

static double printed_sub_frame_count(void) {
    const char *prefix = " s, with ";
    const char *printed = strstr(read_text("stderr"), prefix);
    CHECK(printed);
    return strtod(printed + strlen(prefix), NULL);
}

static void check_against_path_tracer(const char *name) {
    char *picture = rt_format("data/truth/%s.png", name);
    char *log = rt_format("data/truth/%s.jsonl", name);
    Image truth = load_image_file(shared_file(picture));
    CHECK(psnr(export_test_frame(shared_file(log), 15, "--blur reference"), &truth) >= 46);
    CHECK(psnr(export_test_frame(shared_file(log), 15, "--blur max"), &truth) >= 44);
    CHECK(printed_sub_frame_count() <= 80);
    image_free(&truth);
    free(picture);
    free(log);
}

TEST(a_spinning_wheel_matches_the_path_tracer) {
    check_against_path_tracer("wheel");
}

TEST(a_transparent_pane_matches_the_path_tracer) {
    check_against_path_tracer("glass");
}

static void check_max_matches_reference(const char *options, double min_decibels) {
    char *reference_options = rt_format("%s --blur reference --samples 256", options);
    const Image *truth = export_test_frame("a.jsonl", 15, reference_options);
    const double decibels = psnr(export_test_frame("a.jsonl", 15, options), truth);
    // Unlike a plain comparison, this prints the figure if it fails.
    CHECK_NEAR(fmin(decibels, min_decibels), min_decibels, 0);
    free(reference_options);
}

TEST(max_matches_reference_where_thin_things_cross) {
    start_card_scene();
    for (int i = -4; i <= 4; i++) {
        add_card(WHITE, 0.45, 6, (Vec3){2.8 * i}, velocity_for_streak(20 + i));
        add_card("'color':'#ff8020'", 20, 0.35, (Vec3){0, 2.1 * i, 1}, (Vec3){0, -75});
    }
    check_max_matches_reference("", 39);
    check_max_matches_reference("--shutter 720 --shutter-shape gaussian", 38);
}

TEST(max_matches_reference_with_transparency_between_moving_and_still_things) {
    start_card_scene();
    for (int i = -5; i <= 5; i++) {
        add_card(WHITE, 0.4, 16, (Vec3){2.7 * i, 0, -2}, velocity_for_streak(10));
        add_card("'color':'#808080'", 0.3, 5, (Vec3){2.0 * i, 3, 2}, ZERO_VECTOR);
    }
    add_card("'color':'#ff4040','opacity':0.5", 10, 9, ZERO_VECTOR, velocity_for_streak(-40));
    add_card("'color':'#ffff00'", 1.5, 1.5, (Vec3){0, -2, 3}, (Vec3){90, 50});
    check_max_matches_reference("", 43);
}

TEST(a_thin_fast_thing_leaves_one_even_streak) {
    for (int tenths = 20; tenths <= 23; tenths += 3) {
        start_card_scene();
        add_card(WHITE, tenths / 100.0, 0.2, (Vec3){0.013}, velocity_for_streak(200));
        const Image *picture = export_test_frame("a.jsonl", 15, "--set look.exposure=5");
        for (int x = 63; x < 257; x++)
            CHECK_NEAR(linear_green_at(picture, x, 90) / 32 / (tenths / 2000.0), 1, 0.1);
        CHECK(linear_green_at(picture, 56, 90) == 0 && linear_green_at(picture, 264, 90) == 0 &&
              linear_green_at(picture, 160, 93) == 0);
    }
}

TEST(white_for_half_the_shutter_is_188) {
    start_card_scene();
    add_card(WHITE, 12, 4, (Vec3){6.05}, velocity_for_streak(40));
    // The edge may be out of place by a pixel with `fast`, and by half of one with `max`.
    static const int margins[COUNT_OF(QUALITIES)] = {5, 2, 1};
    for (size_t i = 0; i < COUNT_OF(QUALITIES); i++) {
        const Image *picture = export_test_frame("a.jsonl", 15, QUALITIES[i]);
        CHECK_NEAR(image_pixel(picture, 160, 90)[1], 188, margins[i]);
    }
}

// The light that an edge leaves behind is the integral of the shutter's shape.
TEST(the_shutter_has_the_length_and_shape_asked_for) {
    static const struct {
        const char *options;
        int half_length;
        double at_three_quarters;
    } cases[] = {{"--shutter 90", 10, 0.75},
                 {"--preset max-blur", 40, 0.75},
                 {"--shutter 720", 80, 0.75},
                 {"--shutter 360 --shutter-shape triangle", 40, 0.875},
                 {"--shutter 360 --shutter-shape triangle --blur fast", 40, 0.875},
                 {"--shutter 360 --shutter-shape gaussian --blur reference", 40, 0.8993},
                 {"--shutter 360 --shutter-shape gaussian", 40, 0.8993},
                 {"--shutter 720 --speed 0.25 --from 0.375", 20, 0.75}};
    start_card_scene();
    add_card(WHITE, 30, 4, (Vec3){15.05}, velocity_for_streak(40));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *options = rt_format("%s --tolerance 0.5", cases[i].options);
        const Image *picture = export_test_frame("a.jsonl", 15, options);
        free(options);
        int half = cases[i].half_length;
        CHECK_NEAR(linear_green_at(picture, 160 + half / 2, 90), cases[i].at_three_quarters, 0.02);
        CHECK(linear_green_at(picture, 158 - half, 90) == 0 &&
              linear_green_at(picture, 162 + half, 90) == 1);
    }
}

TEST(ends_and_cuts_have_full_brightness_and_nothing_of_the_other_clip) {
    start_card_scene();
    add_card("'color':'#ff0000'", 90, 90, ZERO_VECTOR, velocity_for_streak(2));
    add_card("'color':'#0000ff'", 90, 90, (Vec3){1000}, velocity_for_streak(2));
    write_text("cut.json", "{'replay':'a.jsonl','blur':{'shutter':720},"
                           "'clips':[{'to':0.5},{'from':0.5,'camera':{'type':'fixed',"
                           "'pos':[1000,0,10],'rot':[0,0,0,1]}}]}");
    static const int frames[] = {0, 14, 15, 29};
    for (size_t quality = 0; quality < COUNT_OF(QUALITIES); quality++) {
        for (size_t i = 0; i < COUNT_OF(frames); i++) {
            char *options = rt_format("%s --samples 16", QUALITIES[quality]);
            const uint8_t *pixel =
                image_pixel(export_test_frame("cut.json", frames[i], options), 160, 90);
            const bool is_red_clip = frames[i] < 15;
            CHECK(pixel[0] == (is_red_clip ? 255 : 0) && pixel[1] == 0 &&
                  pixel[2] == (is_red_clip ? 0 : 255));
            free(options);
        }
    }
}

TEST(a_teleport_or_a_spawn_leaves_no_streak_or_half_ghost) {
    start_card_scene();
    append_text("a.jsonl", "{'entity':'a','unlit':true,'size':[2,2,0]," WHITE "}\n"
                           "{'entity':'b','unlit':true,'size':[2,2,0]," WHITE "}\n"
                           "{'t':0,'entity':'a','pos':[-8,0,0]}\n"
                           "{'t':0.5,'entity':'a','pos':[8,0,0],'teleport':true}\n"
                           "{'t':0.499,'entity':'b','pos':[0,5,0]}\n");
    const Image *picture = export_test_frame("a.jsonl", 15, "--shutter 360");
    for (int x = 0; x < TEST_FRAME_WIDTH; x++)
        CHECK(linear_green_at(picture, x, 90) == (x >= 230 && x < 250));
    CHECK(linear_green_at(picture, 160, 40) == 1);
}

TEST(at_a_hundredth_of_the_speed_motion_is_smooth_and_still_blurs) {
    start_card_scene();
    add_card(WHITE, 4, 2, ZERO_VECTOR, velocity_for_streak(1000));
    for (int frame = 0; frame < 3; frame++) {
        const Image *picture =
            export_test_frame("a.jsonl", frame, "--from 0.5 --speed 0.01 --tolerance 0.5");
        double light = 0;
        double light_times_x = 0;
        int partly_lit_count = 0;
        for (int x = 0; x < TEST_FRAME_WIDTH; x++) {
            const double green = linear_green_at(picture, x, 90);
            light += green;
            light_times_x += green * (x + 0.5);
            partly_lit_count += green > 0.02 && green < 0.98;
        }
        CHECK_NEAR(light_times_x / light, 160 + 20 * frame, 0.1);
        CHECK_NEAR(partly_lit_count, 20, 1);
    }
}

static int count_blurred_pixels(const Image *picture, int y) {
    return count_partly_lit_pixels(picture, 0, picture->width, y);
}

TEST(without_camera_blur_scenery_and_a_followed_car_stay_sharp) {
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'t':0,'camera':'game','pos':[-60,0,10],'fov':83.97442499163333}\n"
                          "{'t':1,'camera':'game','pos':[60,0,10]}\n");
    add_card(WHITE, 6, 2, (Vec3){0, 5}, ZERO_VECTOR);
    add_card(WHITE, 6, 2, ZERO_VECTOR, velocity_for_streak(20));
    add_card(WHITE, 6, 2, (Vec3){0, -5}, velocity_for_streak(-10));
    for (size_t i = 0; i < COUNT_OF(QUALITIES); i++) {
        char *options = rt_format("%s --no-camera-blur", QUALITIES[i]);
        const Image *with_camera_blur = export_test_frame("a.jsonl", 15, QUALITIES[i]);
        const Image *without_camera_blur = export_test_frame("a.jsonl", 15, options);
        CHECK_NEAR(count_blurred_pixels(with_camera_blur, 40), 40, 2);
        CHECK_NEAR(count_blurred_pixels(with_camera_blur, 140), 60, 2);
        CHECK(count_blurred_pixels(with_camera_blur, 90) == 0 &&
              count_blurred_pixels(without_camera_blur, 90) == 0 &&
              count_blurred_pixels(without_camera_blur, 40) == 0);
        CHECK_NEAR(count_blurred_pixels(without_camera_blur, 140), 20, 2);
        free(options);
    }
}

// The entity stands still, and only a joint or a morph target moves an edge, by 20 pixels.
TEST(limbs_and_morphs_blur_and_the_rest_stays_sharp) {
    write_skinned_model("'skin':0");
    for (int uses_morph = 0; uses_morph <= 1; uses_morph++) {
        start_card_scene();
        append_text("a.jsonl",
                    "{'entity':'p','model':'puppet.gltf'}\n"
                    "{'t':0,'entity':'p','rot':%s,'anim':'%s','anim_time':-14}\n"
                    "{'t':1,'entity':'p','anim_time':16}\n",
                    uses_morph ? "[0,0,-0.70710678,0.70710678]" : "[0,0,0,1]",
                    uses_morph ? "swell" : "linear");
        int edge = uses_morph ? 210 : 220;
        for (size_t i = 0; i < COUNT_OF(QUALITIES); i++) {
            const Image *picture = export_test_frame("a.jsonl", 15, QUALITIES[i]);
            CHECK_NEAR(count_blurred_pixels(picture, 90), 20, 2);
            for (int offset = -5; offset <= 5; offset += 5)
                CHECK_NEAR(linear_green_at(picture, edge + offset, 90), 0.5 - (offset + 0.5) / 20,
                           i == FAST_QUALITY ? 0.1 : 0.03);
        }
    }
}

TEST(max_matches_reference_on_a_running_fox) {
    start_card_scene();
    append_text("a.jsonl",
                "{'entity':'fox','model':'%s'}\n"
                "{'t':0,'entity':'fox','pos':[0,-6,-2],'rot':[0,0.707,0,0.707],"
                "'scale':[0.17,0.17,0.17],'anim':'Run'}\n"
                "{'t':1,'entity':'fox','anim_time':2.5}\n",
                shared_file("data/gltf/Fox.glb"));
    check_max_matches_reference("--shutter 360", 38);
}

TEST(max_spends_more_on_faster_motion) {
    double sub_frame_counts[3];
    for (int i = 0; i < 3; i++) {
        start_card_scene();
        add_card("'color':'#606060'", 4, 4, ZERO_VECTOR, velocity_for_streak(70 * i * i));
        export_test_frame("a.jsonl", 15, "");
        sub_frame_counts[i] = printed_sub_frame_count();
    }
    CHECK(sub_frame_counts[0] < 4 && sub_frame_counts[0] < sub_frame_counts[1] &&
          sub_frame_counts[1] < sub_frame_counts[2]);
    // The grey card itself is 40 pixels wide.
    CHECK(count_blurred_pixels(export_test_frame("a.jsonl", 15, "--blur off"), 90) == 40);
}

TEST(a_lower_tolerance_buys_less_error_with_more_sub_frames) {
    start_card_scene();
    for (int i = -4; i <= 4; i++)
        add_card(WHITE, 1.3, 9, (Vec3){3.1 * i, 0, i % 2}, (Vec3){150 + 9 * i, 40});
    const Image *picture = export_test_frame("a.jsonl", 15, "--blur reference");
    Image truth = image_allocate(picture->width, picture->height);
    memcpy(truth.pixels, picture->pixels, 4 * image_pixel_count(picture));
    double rough_decibels = psnr(export_test_frame("a.jsonl", 15, "--tolerance 8"), &truth);
    double rough_sub_frame_count = printed_sub_frame_count();
    double fine_decibels = psnr(export_test_frame("a.jsonl", 15, "--tolerance 1"), &truth);
    CHECK(fine_decibels > rough_decibels + 4 && fine_decibels > 42 &&
          printed_sub_frame_count() > 2 * rough_sub_frame_count);
    image_free(&truth);
}

// The slab keeps pace with the camera, so on screen its shadow stands still while the floor moves.
TEST(the_subjects_shadow_is_not_blurred_with_the_ground) {
    write_text("a.jsonl", "{'retake_log':1,'subject':'slab','sun':{'direction':[1,1,0],"
                          "'color':'#ffffff'},'ambient':'#404040'}\n"
                          "{'entity':'floor','shape':'plane','size':900,'color':'#ffffff'}\n"
                          "{'t':0,'entity':'floor'}\n"
                          "{'entity':'slab','size':[2,0.01,4]}\n"
                          "{'t':0,'entity':'slab','pos':[0,4,-200]}\n"
                          "{'t':1,'entity':'slab','pos':[0,4,200]}\n"
                          "{'t':0,'camera':'game','pos':[0,10,-200],"
                          "'rot':[-0.70710678,0,0,0.70710678],'fov':83.97442499163333}\n"
                          "{'t':1,'camera':'game','pos':[0,10,200]}\n");
    const Image *picture = export_test_frame("a.jsonl", 15, "--blur fast");
    CHECK_NEAR(linear_green_at(picture, 120, 74), 0.0513, 0.02);
    CHECK_NEAR(linear_green_at(picture, 120, 66), 0.0513 + sqrt(0.5), 0.02);
}

// A card hides most of 300 balls at the frame's centre, and slides off them during the shutter.
TEST(what_is_occluded_only_at_the_shutters_centre_still_shows) {
    write_text("a.jsonl", "{'retake_log':1,'background':'#000000'}\n"
                          "{'t':0,'camera':'game','pos':[-60,0,10],'fov':83.97442499163333}\n"
                          "{'t':1,'camera':'game','pos':[60,0,10]}\n");
    add_card("'color':'#404040'", 4, 12, (Vec3){0, 0, 4}, ZERO_VECTOR);
    for (int i = 0; i < 300; i++)
        append_text("a.jsonl",
                    "{'entity':'b%d','shape':'sphere','size':6,'unlit':true}\n"
                    "{'t':0,'entity':'b%d','pos':[%d,%d,-50]}\n",
                    i, i, i % 20 * 5 - 48, i / 20 * 5 - 35);
    const Image *truth =
        export_test_frame("a.jsonl", 15, "--size 160x90 --blur reference --samples 64");
    CHECK(psnr(export_test_frame("a.jsonl", 15, "--size 160x90 --tolerance 0.5"), truth) > 42);
}

// These three are at 640x360, where the tolerance is not tightened. In each, three sub-frames alone
// would show three copies.
static const char *const FULL_SIZE = "--size 640x360";

TEST(a_propeller_is_a_disc) {
    start_card_scene();
    append_text("a.jsonl", "{'entity':'p','unlit':true,'size':[9,0.35,0],'color':'#606060'}\n");
    for (int step = 0; step <= 120; step++) // half a turn in each shutter interval
        append_text("a.jsonl", "{'t':%.9g,'entity':'p','rot':[0,0,%.9g,%.9g]}\n", step / 120.0,
                    sin(step * PI / 4), cos(step * PI / 4));
    const Image *picture = export_test_frame("a.jsonl", 15, FULL_SIZE);
    // At this radius in pixels, the blade's two ends cover 14 pixels of the circle.
    const double radius = 60;
    const double expected = rt_linear_from_srgb(0x60 / 255.0) * 14 / (2 * PI * radius);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const int x = 320 + (int)lround(radius * cos(degrees * PI / 180));
        const int y = 180 + (int)lround(radius * sin(degrees * PI / 180));
        CHECK_NEAR(linear_green_at(picture, x, y) / expected, 1, 0.6);
    }
}

// The slab is above the camera. Its shadow is 20 pixels wide, and moves 120.
TEST(a_fast_shadow_on_still_ground_is_one_streak) {
    write_text("a.jsonl", "{'retake_log':1,'sun':{'direction':[0,1,0.001],'color':'#ffffff'},"
                          "'ambient':'#404040'}\n" OVERHEAD_CAMERA
                          "{'entity':'floor','shape':'plane','size':90,'color':'#c0c0c0'}\n"
                          "{'t':0,'entity':'floor'}\n"
                          "{'entity':'slab','size':[1,0.01,4]}\n"
                          "{'t':0,'entity':'slab','pos':[-180,12,0]}\n"
                          "{'t':1,'entity':'slab','pos':[180,12,0]}\n");
    const Image *picture = export_test_frame("a.jsonl", 15, FULL_SIZE);
    const double sunlit = linear_green_at(picture, 320, 100);
    const double sun_share = 1 / (1 + rt_linear_from_srgb(0x40 / 255.0));
    for (int x = 275; x <= 365; x++)
        CHECK_NEAR(linear_green_at(picture, x, 180) / sunlit, 1 - sun_share / 6, 0.06);
}

// The camera jumps by 16 pixels, three eighths of the way through the shutter.
TEST(a_camera_that_jumps_gives_a_double_image) {
    write_text("a.jsonl", "{'retake_log':1,'background':'#000000'}\n"
                          "{'t':0,'camera':'game','pos':[0,0,10],'fov':83.97442499163333}\n"
                          "{'t':0.4978,'camera':'game','pos':[0,0,10]}\n"
                          "{'t':0.498,'camera':'game','pos':[0.8,0,10]}\n"
                          "{'t':1,'camera':'game','pos':[0.8,0,10]}\n");
    add_card("'color':'#808080'", 4, 4, ZERO_VECTOR, ZERO_VECTOR);
    const Image *picture = export_test_frame("a.jsonl", 15, FULL_SIZE);
    const double grey = linear_green_at(picture, 320, 180);
    for (int x = 347; x < 357; x++)
        CHECK_NEAR(linear_green_at(picture, x, 180) / grey, 0.375, 0.04);
}

// Tiles start and stop being refined as the picture moves across them.
TEST(in_a_slow_pan_the_error_is_steady) {
    write_text("a.jsonl", "{'retake_log':1,'background':'#406080'}\n"
                          "{'t':0,'camera':'game','pos':[-2,0,10],'rot':[0,0,0.06,0.9982],"
                          "'fov':83.97442499163333}\n"
                          "{'t':1,'camera':'game','pos':[2,0.7,10]}\n");
    for (int i = 0; i < 40; i++) {
        const Vec3 position = {14 * sin(2.4 * i), 7 * cos(1.7 * i), -0.3 * (i % 7)};
        add_card(i % 2 ? WHITE : "'color':'#c06020'", 0.6 + 0.13 * i, 4 - 0.08 * i, position,
                 ZERO_VECTOR);
    }
    double previous_decibels = 0;
    for (int frame = 10; frame < 18; frame++) {
        const Image *truth = export_test_frame("a.jsonl", frame, "--blur reference --samples 128");
        const double decibels = psnr(export_test_frame("a.jsonl", frame, ""), truth);
        CHECK(decibels > 43);
        if (previous_decibels > 0)
            CHECK_NEAR(decibels, previous_decibels, 1.5);
        previous_decibels = decibels;
    }
}

RUN_TESTS(CASE(a_spinning_wheel_matches_the_path_tracer),
          CASE(a_transparent_pane_matches_the_path_tracer),
          CASE(max_matches_reference_where_thin_things_cross),
          CASE(max_matches_reference_with_transparency_between_moving_and_still_things),
          CASE(a_thin_fast_thing_leaves_one_even_streak), CASE(white_for_half_the_shutter_is_188),
          CASE(the_shutter_has_the_length_and_shape_asked_for),
          CASE(ends_and_cuts_have_full_brightness_and_nothing_of_the_other_clip),
          CASE(a_teleport_or_a_spawn_leaves_no_streak_or_half_ghost),
          CASE(at_a_hundredth_of_the_speed_motion_is_smooth_and_still_blurs),
          CASE(without_camera_blur_scenery_and_a_followed_car_stay_sharp),
          CASE(limbs_and_morphs_blur_and_the_rest_stays_sharp),
          CASE(max_matches_reference_on_a_running_fox), CASE(max_spends_more_on_faster_motion),
          CASE(a_lower_tolerance_buys_less_error_with_more_sub_frames),
          CASE(the_subjects_shadow_is_not_blurred_with_the_ground),
          CASE(what_is_occluded_only_at_the_shutters_centre_still_shows),
          CASE(a_propeller_is_a_disc), CASE(a_fast_shadow_on_still_ground_is_one_streak),
          CASE(a_camera_that_jumps_gives_a_double_image), CASE(in_a_slow_pan_the_error_is_steady))

// Pictures of subjects that are very small or very fast.
#include "support.h"

// An orange box, `width` metres wide and twice as long, that slides along +Z for a second.
static void write_box_log(double width, double speed) {
    write_text("a.jsonl",
               "{'retake_log':1,'subject':'a'}\n"
               "{'entity':'a','shape':'box','size':[%g,%g,%g],'color':'#ff8030'}\n"
               "{'t':0,'entity':'a','pos':[0,%g,0]}\n"
               "{'t':1,'entity':'a','pos':[0,%g,%g]}\n",
               width, width, 2 * width, width / 2, width / 2, speed);
}

static Image export_small_frame(const char *options) {
    if (run_retake("export a.jsonl --size 160x90 --frames 15 %s -o a.png", options) != 0)
        fail_msg("%s", read_text("stderr"));
    return load_image_file("a.png");
}

static bool is_orange(const Image *image, int x, int y) {
    const uint8_t *pixel = image_pixel(image, x, y);
    return pixel[0] > 120 && pixel[0] > 2 * pixel[2];
}

static double psnr_and_free(Image a, Image b) {
    double decibels = psnr(&a, &b);
    image_free(&a);
    image_free(&b);
    return decibels;
}

// The stage's grid scales by powers of ten, so the two pictures should be the same.
TEST(a_millimetre_long_subject_looks_like_one_a_metre_long) {
    static const char *const options[] = {"", "--blur fast --set camera.type=mounted",
                                          "--blur fast --set overlays.tags=true"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        write_box_log(0.5, 3);
        Image large = export_small_frame(options[i]);
        write_box_log(0.0005, 0.003);
        Image small = export_small_frame(options[i]);
        CHECK(is_orange(&small, 80, 45) || is_orange(&small, 80, 85));
        CHECK(psnr_and_free(large, small) > 40);
    }
}

TEST(a_tiny_subject_is_in_focus_and_seen_by_a_games_camera) {
    write_box_log(0.0005, 0);
    Image focused = export_small_frame("--set lens.f_stop=4");
    CHECK(is_orange(&focused, 80, 45));
    CHECK(psnr_and_free(focused, export_small_frame("")) > 30);
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'entity':'a','shape':'box','size':0.001,'color':'#ff8030'}\n"
                          "{'t':0,'entity':'a'}\n"
                          "{'t':0,'camera':'game','pos':[0,0,0.004]}\n"
                          "{'t':1,'event':'end'}\n");
    Image from_game_camera = export_small_frame("--blur off");
    CHECK(is_orange(&from_game_camera, 80, 45));
    image_free(&from_game_camera);
}

TEST(blur_at_orbital_speed_is_close_to_the_reference) {
    static const double speeds[] = {8000, 300000};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        write_box_log(1.5, speeds[i]);
        Image image = export_small_frame("");
        CHECK(is_orange(&image, 80, 45));
        CHECK(psnr_and_free(image, export_small_frame("--blur reference --set blur.samples=128")) >
              36);
    }
}

RUN_TESTS(CASE(a_millimetre_long_subject_looks_like_one_a_metre_long),
          CASE(a_tiny_subject_is_in_focus_and_seen_by_a_games_camera),
          CASE(blur_at_orbital_speed_is_close_to_the_reference))

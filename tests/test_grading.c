// Grading, and the finish that a recording brings with it.
#include "drawing.h"

// Black, a quarter, middle grey and white, and then orange, each 20 pixels wide.
static void start_swatches(void) {
    static const char *const colors[] = {"000000", "404040", "767676", "ffffff", "c86432"};
    start_card_scene();
    for (int i = 0; i < (int)COUNT_OF(colors); i++) {
        char *keys = rt_format("'color':'#%s'", colors[i]);
        add_card(keys, 2, 2, (Vec3){2 * i, 0, 0}, ZERO_VECTOR);
        free(keys);
    }
}

enum { BLACK = 160, DARK_GREY = 180, MIDDLE_GREY = 200, WHITE = 220, ORANGE = 240 };

#define GRADE(settings) export_test_frame("a.jsonl", 0, "--blur off --set look." settings)

TEST(lift_gamma_and_gain_move_black_the_middle_and_white) {
    start_swatches();
    const Image *picture =
        GRADE("lift=[0.2,0,0] --set look.gain=[1,0.8,1] --set look.gamma=[1,1,2]");
    CHECK_PIXEL(picture, BLACK, 90, 51, 0, 0, 1);
    CHECK_PIXEL(picture, WHITE, 90, 255, 204, 255, 1);
    CHECK_PIXEL(picture, DARK_GREY, 90, 64 + 0.2 * 191, 0.8 * 64, 128, 1.5);
}

TEST(contrast_turns_about_middle_grey_and_saturation_keeps_greys) {
    start_swatches();
    const Image *picture = GRADE("contrast=2");
    CHECK_PIXEL(picture, MIDDLE_GREY, 90, 118, 118, 118, 2);
    CHECK_PIXEL(picture, WHITE, 90, 255, 255, 255, 0);
    CHECK_NEAR(rgb_at(picture, DARK_GREY, 90).y, 64.0 * 64 / 118, 1.5);
    picture = GRADE("saturation=0");
    const double luma = 0.2126 * 200 + 0.7152 * 100 + 0.0722 * 50;
    CHECK_PIXEL(picture, ORANGE, 90, luma, luma, luma, 1.5);
    CHECK_PIXEL(picture, DARK_GREY, 90, 64, 64, 64, 0);
}

// By the CIE's 1931 observer, a black body at 3,000 K is (1, 0.506, 0.155) of one at 6,500 K.
TEST(white_balance_makes_light_of_that_temperature_grey) {
    start_swatches();
    add_card("'color':'#b4844b'", 2, 2, (Vec3){-2, 0, 0}, ZERO_VECTOR); // that, but dimmer
    const Vec3 tungsten = rgb_at(GRADE("white_balance=3000"), 140, 90);
    CHECK(fabs(tungsten.x - tungsten.y) < 3 && fabs(tungsten.z - tungsten.y) < 3);
    const Vec3 tinted = rgb_at(GRADE("tint=1"), MIDDLE_GREY, 90);
    CHECK(tinted.x > tinted.y + 10 && tinted.z > tinted.y + 10);
}

// The table shows each half stop as 1/32 more. The card's light is 2^-2, and with the exposure
// 2^-1.
TEST(a_recording_s_finish_applies_unless_the_shot_sets_its_own) {
    write_text("a.jsonl", "{'retake_log':1,'background':'#000000','look':{'exposure':1,'bloom':0,"
                          "'vignette':0,'tone_table':[0");
    for (int i = 1; i < RETAKE_TONE_TABLE_SIZE; i++)
        append_text("a.jsonl", ",%g", i / 32.0);
    append_text("a.jsonl", "]}}\n" CARD_SCENE_CAMERA);
    add_card("'color':'#898989'", 90, 90, ZERO_VECTOR, ZERO_VECTOR);
    static const struct {
        const char *options;
        double green;
    } runs[] = {{"", 255 * 22 / 32.0},
                {"--set look.exposure=0", 255 * 20 / 32.0},
                {"--set look.tone_curve=none", 188},
                {"--preset plain", 137}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        CHECK(run_retake("export a.jsonl --size 64x36 --blur off --frames 0 %s -o a.png",
                         runs[i].options) == 0);
        Image picture = load_image_file("a.png");
        CHECK_NEAR(rgb_at(&picture, 1, 1).y, runs[i].green, 1.6);
        image_free(&picture);
    }
}

RUN_TESTS(CASE(lift_gamma_and_gain_move_black_the_middle_and_white),
          CASE(contrast_turns_about_middle_grey_and_saturation_keeps_greys),
          CASE(white_balance_makes_light_of_that_temperature_grey),
          CASE(a_recording_s_finish_applies_unless_the_shot_sets_its_own))

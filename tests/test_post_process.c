// Post-processing: bloom, tone curves, the vignette, LUTs and grain.
#include "drawing.h"

#define WHITE "'color':'#ffffff'"
#define GRAIN FAST_BLUR "--set look.grain=0.5"

TEST(bloom_surrounds_a_highlight_and_streaks_with_it) {
    start_card_scene();
    add_card(WHITE ",'glow':40", 1, 1, (Vec3){-7}, (Vec3){480});
    add_card("'color':'#808080'", 3, 3, (Vec3){12, 6}, ZERO_VECTOR);
    CHECK(linear_green_at(export_test_frame("a.jsonl", 15, ""), 90, 80) == 0);
    const Image *picture = export_test_frame("a.jsonl", 15, "--set look.bloom=1");
    CHECK(linear_green_at(picture, 90, 80) > 0.04 &&
          linear_green_at(picture, 90, 80) > 3 * linear_green_at(picture, 90, 40));
    CHECK_NEAR(linear_green_at(picture, 115, 80) / linear_green_at(picture, 90, 80), 1, 0.25);
    CHECK_NEAR(linear_green_at(picture, 280, 30), 0.2159, 0.012);
}

TEST(the_filmic_curve_whitens_highlights_and_the_vignette_darkens_corners) {
    start_card_scene();
    add_card("'color':'#767676'", 90, 90, (Vec3){0, 0, -1}, ZERO_VECTOR); // 18% grey
    add_card("'color':'#ff0000','glow':60", 2, 2, (Vec3){8}, ZERO_VECTOR);
    const Image *picture =
        export_test_frame("a.jsonl", 0, FAST_BLUR "--set look.tone_curve=filmic");
    CHECK_NEAR(linear_green_at(picture, 160, 90), 0.21, 0.005);
    CHECK(rgb_at(picture, 240, 90).x > 250 && rgb_at(picture, 240, 90).y > 150);
    picture = export_test_frame("a.jsonl", 0, FAST_BLUR "--set look.vignette=0.5");
    CHECK_NEAR(linear_green_at(picture, 0, 0) / linear_green_at(picture, 160, 90), 0.5, 0.015);
}

TEST(a_lut_maps_colours_and_is_found_beside_its_shot) {
    start_card_scene();
    add_card("'color':'#ff8020'", 90, 90, ZERO_VECTOR, ZERO_VECTOR);
    CHECK(run_shell("mkdir -p looks") == 0);
    write_text("looks/turn.cube", "TITLE 'turn'\nLUT_3D_SIZE 2\n");
    // The table rotates the channels: red takes blue, green takes red, and blue takes green.
    for (int i = 0; i < 8; i++)
        append_text("looks/turn.cube", "%d %d %d\n", i >> 2, i & 1, (i >> 1) & 1);
    write_text("looks/p.json", "{'look':{'lut':'turn.cube'}}");
    CHECK_PIXEL(export_test_frame("a.jsonl", 0, FAST_BLUR "--preset looks/p.json"), 9, 9, 32, 255,
                128, 1);
    write_text("flip.cube", "LUT_1D_SIZE 3\nDOMAIN_MAX 2 2 2\n1 1 1\n0 0 0\n0 0 0\n");
    CHECK_PIXEL(export_test_frame("a.jsonl", 0, FAST_BLUR "--set look.lut=flip.cube"), 9, 9, 0, 127,
                223, 1);
    CHECK_PIXEL(export_test_frame("a.jsonl", 0,
                                  FAST_BLUR "--set look.lut=flip.cube --set look.lut_strength=0.5"),
                9, 9, 127.5, 127.5, 127.5, 1);
}

TEST(grain_depends_on_seed_and_frame_and_keeps_the_mean) {
    start_card_scene();
    add_card("'color':'#808080'", 90, 90, ZERO_VECTOR, ZERO_VECTOR);
    const Image *first = export_test_frame("a.jsonl", 3, GRAIN);
    double mean = 0;
    const size_t pixel_count = image_pixel_count(first);
    for (size_t i = 0; i < pixel_count; i++)
        mean += first->pixels[4 * i] / (double)pixel_count;
    CHECK_NEAR(mean, 128, 0.2);
    const Image *again = export_test_frame("a.jsonl", 3, GRAIN);
    CHECK(image_rms_difference(first, again) == 0);
    const Image *next = export_test_frame("a.jsonl", 4, GRAIN);
    CHECK(image_rms_difference(again, next) > 8);
    CHECK(image_rms_difference(
              next, export_test_frame("a.jsonl", 4, GRAIN " --set look.grain_seed=1")) > 8);
}

RUN_TESTS(CASE(bloom_surrounds_a_highlight_and_streaks_with_it),
          CASE(the_filmic_curve_whitens_highlights_and_the_vignette_darkens_corners),
          CASE(a_lut_maps_colours_and_is_found_beside_its_shot),
          CASE(grain_depends_on_seed_and_frame_and_keeps_the_mean))

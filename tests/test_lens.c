// Projection, depth of field, and what is done to the summed light.
#include "drawing.h"

#define WHITE "'color':'#ffffff'"

// A focal length of 12 mm / 0.9 at f/0.00333 is an opening 4 m across.
#define WIDE_OPEN "--set lens.f_stop=0.0033333 "

static int soft_pixels(const Image *picture, int from, int to, int y) {
    int count = 0;
    for (int x = from; x < to; x++)
        count += linear_green_at(picture, x, y) > 0.01 && linear_green_at(picture, x, y) < 0.99;
    return count;
}

static void two_cards(void) {
    start_card_scene();
    append_text("a.jsonl", "{'entity':'near','unlit':true,'size':[6,6,0.001]," WHITE
                           "}\n{'t':0,'entity':'near','pos':[-8,0,0]}\n"
                           "{'entity':'far','unlit':true,'size':[12,12,0.001]," WHITE
                           "}\n{'t':0,'entity':'far','pos':[16,0,-10]}\n");
}

// From the opening's rim, a point twice as far as the focus is seen 2 m x 1/2 aside: 10 pixels. An
// edge then has the profile of a disc's segment.
TEST(depth_of_field_has_the_width_of_its_f_stop_and_no_ghost_copies) {
    two_cards();
    static const char *const blurs[] = {WIDE_OPEN "--set lens.focus=near",
                                        WIDE_OPEN "--set lens.focus=10 --blur reference"};
    for (size_t i = 0; i < COUNT_OF(blurs); i++) {
        const Image *picture = export_test_frame("a.jsonl", 0, blurs[i]);
        CHECK(soft_pixels(picture, 0, 160, 90) == 0);
        for (int x = 196; x < 224; x++) {
            double u = clamp((x + 0.5 - 210) / 10, -1, 1), mean = 0;
            for (int y = 80; y < 100; y++)
                mean += linear_green_at(picture, x, y) / 20;
            CHECK_NEAR(mean, 0.5 + (u * sqrt(1 - u * u) + asin(u)) / PI, i ? 0.02 : 0.05);
        }
    }
}

TEST(a_focus_pull_moves_from_one_entity_to_another) {
    two_cards();
    write_text("s.json", "{'replay':'a.jsonl','lens':{'focus':'near','pulls':[{'at':0.2,'ease':0.6,"
                         "'focus':'far'}]}}");
    const Image *half_way = export_test_frame("s.json", 15, FAST_BLUR WIDE_OPEN),
                *after = export_test_frame("s.json", 27, FAST_BLUR WIDE_OPEN);
    CHECK_NEAR(soft_pixels(half_way, 0, 160, 90), 20, 4);
    CHECK_NEAR(soft_pixels(half_way, 160, 320, 90), 20, 4);
    CHECK(soft_pixels(after, 160, 320, 90) == 0 && soft_pixels(after, 0, 160, 90) > 30);
    check_refused("export a.jsonl --set lens.f_stop=2 --set lens.focus=neer -o a.mp4", 2,
                  "lens: focus: the replay has no entity \"neer\"");
}

static int lit_pixels(const Image *picture, int from, int to, int y) {
    int count = 0;
    for (int x = from; x < to; x++)
        count += linear_green_at(picture, x, y) > 0.5;
    return count;
}

TEST(an_orthographic_camera_shows_near_and_far_at_one_scale) {
    two_cards();
    const Image *picture =
        export_test_frame("a.jsonl", 0, FAST_BLUR "--set camera.ortho_height=36");
    CHECK(lit_pixels(picture, 0, 160, 90) == 30 && lit_pixels(picture, 160, 320, 90) == 60);
    picture = export_test_frame("a.jsonl", 0,
                                FAST_BLUR "--set camera.projection=orthographic --subject far");
    CHECK(lit_pixels(picture, 0, 160, 90) == 30 && lit_pixels(picture, 160, 320, 90) == 60);
    append_text(
        "a.jsonl",
        "{'t':0,'camera':'game','ortho_height':36}\n{'t':1,'camera':'game','ortho_height':108}\n");
    picture = export_test_frame("a.jsonl", 15, FAST_BLUR "--shutter 0");
    CHECK(lit_pixels(picture, 160, 320, 90) == 30 && linear_green_at(picture, 200, 90) == 1);
}

TEST(of_two_sprites_at_one_depth_the_later_is_on_top) {
    start_card_scene();
    add_card("'color':'#ff0000'", 9, 9, ZERO_VECTOR, (Vec3){1});
    add_card("'color':'#00ff00'", 6, 6, ZERO_VECTOR, ZERO_VECTOR);
    add_card("'color':'#0000ff'", 3, 3, ZERO_VECTOR, (Vec3){1});
    const Image *picture = export_test_frame(
        "a.jsonl", 15, FAST_BLUR "--set camera.ortho_height=18 --set lens.focus=3");
    CHECK_PIXEL(picture, 160, 90, 0, 0, 255, 0);
    CHECK_PIXEL(picture, 184, 90, 0, 255, 0, 0);
    CHECK_PIXEL(picture, 198, 90, 255, 0, 0, 0);
    CHECK_CONTAINS(read_text("stderr"), "since there is no f_stop");
}

TEST(a_sprite_shows_the_cell_that_its_clip_chooses) {
    write_test_png("a.png", 2, 2,
                   "\xff\0\0\xff"
                   "\0\xff\0\xff"
                   "\0\0\xff\xff"
                   "\xff\xff\xff\0");
    start_card_scene();
    append_text("a.jsonl", "{'entity':'whole','image':'a.png','size':4,'unlit':true,'pixelated':"
                           "true}\n{'t':0,'entity':'whole','pos':[-8,0,0]}\n"
                           "{'entity':'turned','image':'a.png','size':4,'unlit':true,'pixelated':"
                           "true,'billboard':true}\n"
                           "{'t':0,'entity':'turned','pos':[8,0,0],'rot':[0,0.707,0,0.707]}\n"
                           "{'entity':'hero','image':'a.png','size':4,'unlit':true,'pixelated':"
                           "true,'sheet':{'columns':2,'rows':2,'fps':5}}\n"
                           "{'t':0,'entity':'hero','pos':[0,0,0],'anim':'0'}\n{'t':0.5,'entity':'"
                           "hero','anim':'1','anim_time':0}\n");
    const Image *picture = export_test_frame("a.jsonl", 7, FAST_BLUR);
    CHECK_PIXEL(picture, 70, 80, 255, 0, 0, 0);
    CHECK_PIXEL(picture, 90, 100, 0, 0, 0, 0);
    CHECK_PIXEL(picture, 230, 100, 0, 0, 255, 0);
    CHECK_PIXEL(picture, 150, 100, 0, 255, 0, 0);
    CHECK_PIXEL(export_test_frame("a.jsonl", 16, FAST_BLUR), 170, 80, 0, 0, 255, 0);
}

TEST(unity_s_camera_sees_a_sprite_unmirrored) {
    write_test_png("a.png", 2, 1,
                   "\xff\0\0\xff"
                   "\0\xff\0\xff");
    write_text("a.jsonl", "{'retake_log':1,'axes':'unity'}\n{'t':0,'camera':'game','pos':[0,0,-10],"
                          "'ortho_height':18}\n"
                          "{'entity':'a','image':'a.png','size':4,'unlit':true,'pixelated':true}\n{"
                          "'t':0,'entity':'a','pos':[8,0,0]}\n{'t':1,'entity':'a'}\n");
    CHECK_PIXEL(export_test_frame("a.jsonl", 0, FAST_BLUR), 230, 90, 255, 0, 0, 0);
}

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

TEST(the_filmic_curve_whitens_highlights_and_the_vignette_takes_its_share) {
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
    for (int i = 0; i < 8; i++)
        append_text("looks/turn.cube", "%d %d %d\n", i >> 2, i & 1, i >> 1 & 1);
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

TEST(grain_goes_by_seed_and_frame_and_keeps_the_mean) {
    start_card_scene();
    add_card("'color':'#808080'", 90, 90, ZERO_VECTOR, ZERO_VECTOR);
#define GRAIN FAST_BLUR "--set look.grain=0.5"
    const Image *first = export_test_frame("a.jsonl", 3, GRAIN);
    double mean = 0;
    for (int i = 0; i < 320 * 180; i++)
        mean += first->pixels[4 * (size_t)i] / (320.0 * 180);
    CHECK_NEAR(mean, 128, 0.2);
    const Image *again = export_test_frame("a.jsonl", 3, GRAIN);
    CHECK(image_rms_difference(first, again) == 0);
    const Image *next = export_test_frame("a.jsonl", 4, GRAIN);
    CHECK(image_rms_difference(again, next) > 8);
    CHECK(image_rms_difference(
              next, export_test_frame("a.jsonl", 4, GRAIN " --set look.grain_seed=1")) > 8);
}

TEST(a_letterbox_leaves_a_picture_that_the_camera_frames_for) {
    start_card_scene();
    add_card("'color':'#ff0000'", 900, 900, (Vec3){0, 0, -1}, ZERO_VECTOR);
    add_card(WHITE, 9, 9, ZERO_VECTOR, ZERO_VECTOR);
    const Image *picture =
        export_test_frame("a.jsonl", 0, FAST_BLUR "--set output.letterbox=2.6667");
    CHECK(picture->height == 180 && lit_pixels(picture, 0, 320, 90) == 60);
    CHECK(rgb_at(picture, 9, 29).x == 0 && rgb_at(picture, 9, 30).x == 255 &&
          rgb_at(picture, 9, 149).x == 255 && rgb_at(picture, 9, 150).x == 0);
}

// The card's streak runs through every band.
TEST(a_large_picture_s_bands_join_without_a_seam) {
    start_card_scene();
    add_card(WHITE, 6, 17.01, ZERO_VECTOR, (Vec3){60});
    const Image *picture = export_test_frame("a.jsonl", 15, FAST_BLUR "--size 1440x1980");
    CHECK(linear_green_at(picture, 720, 53) == 0 && linear_green_at(picture, 720, 55) == 1 &&
          linear_green_at(picture, 720, 1924) == 1 && linear_green_at(picture, 720, 1926) == 0);
    for (int y = 60; y < 1920; y++)
        CHECK_NEAR(linear_green_at(picture, 720 + 330, y), 0.5, 0.06);
}

TEST(a_device_is_chosen_by_number_or_name) {
    start_card_scene();
    CHECK(run_retake("devices") == 0);
    CHECK_CONTAINS(read_text("stdout"), ", in software");
    export_test_frame("a.jsonl", 0, FAST_BLUR "--device SOFTWARE");
    CHECK_CONTAINS(read_text("stderr"), "with llvmpipe");
    export_test_frame("a.jsonl", 0, FAST_BLUR "--device 0");
    check_refused("export a.jsonl --device abacus -o a.mp4", 1, "`retake devices` lists them");
}

RUN_TESTS(CASE(depth_of_field_has_the_width_of_its_f_stop_and_no_ghost_copies),
          CASE(a_focus_pull_moves_from_one_entity_to_another),
          CASE(an_orthographic_camera_shows_near_and_far_at_one_scale),
          CASE(of_two_sprites_at_one_depth_the_later_is_on_top),
          CASE(a_sprite_shows_the_cell_that_its_clip_chooses),
          CASE(unity_s_camera_sees_a_sprite_unmirrored),
          CASE(bloom_surrounds_a_highlight_and_streaks_with_it),
          CASE(the_filmic_curve_whitens_highlights_and_the_vignette_takes_its_share),
          CASE(a_lut_maps_colours_and_is_found_beside_its_shot),
          CASE(grain_goes_by_seed_and_frame_and_keeps_the_mean),
          CASE(a_letterbox_leaves_a_picture_that_the_camera_frames_for),
          CASE(a_large_picture_s_bands_join_without_a_seam),
          CASE(a_device_is_chosen_by_number_or_name))

// How a scene is projected: depth of field, orthographic cameras and their sprites, letterboxes and
// bands.
#include "drawing.h"

#define WHITE "'color':'#ffffff'"

// A focal length of 12 mm / 0.9 at f/0.00333 is an aperture 4 m across.
#define WIDE_OPEN "--set lens.f_stop=0.0033333 "

static void write_near_and_far_cards(void) {
    start_card_scene();
    append_text("a.jsonl", "{'entity':'near','unlit':true,'size':[6,6,0.001]," WHITE "}\n"
                           "{'t':0,'entity':'near','pos':[-8,0,0]}\n"
                           "{'entity':'far','unlit':true,'size':[12,12,0.001]," WHITE "}\n"
                           "{'t':0,'entity':'far','pos':[16,0,-10]}\n");
}

// From the aperture's rim, a point twice as far as the focus is seen 2 m x 1/2 aside: 10 pixels. An
// edge then has the profile of a disc's segment.
TEST(depth_of_field_has_the_width_of_its_f_stop_and_no_ghost_copies) {
    write_near_and_far_cards();
    static const struct {
        const char *options;
        double margin;
    } cases[] = {{WIDE_OPEN "--set lens.focus=near", 0.05},
                 {WIDE_OPEN "--set lens.focus=10 --blur reference", 0.02}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Image *picture = export_test_frame("a.jsonl", 0, cases[i].options);
        // The near card's edges lie between pixels, where rounding can put one sample across.
        for (int x = 0; x < 160; x++)
            CHECK_NEAR(linear_green_at(picture, x, 90), x >= 50 && x < 110 ? 1 : 0, 0.02);
        for (int x = 196; x < 224; x++) {
            const double u = clamp((x + 0.5 - 210) / 10, -1, 1); // in radii from the edge
            double mean = 0;
            for (int y = 80; y < 100; y++)
                mean += linear_green_at(picture, x, y) / 20;
            CHECK_NEAR(mean, 0.5 + (u * sqrt(1 - u * u) + asin(u)) / PI, cases[i].margin);
        }
    }
}

TEST(a_focus_pull_moves_from_one_entity_to_another) {
    write_near_and_far_cards();
    write_text("s.json", "{'replay':'a.jsonl','lens':{'focus':'near','pulls':[{'at':0.2,'ease':0.6,"
                         "'focus':'far'}]}}");
    const Image *half_way = export_test_frame("s.json", 15, FAST_BLUR WIDE_OPEN);
    const Image *after = export_test_frame("s.json", 27, FAST_BLUR WIDE_OPEN);
    CHECK_NEAR(count_partly_lit_pixels(half_way, 0, 160, 90), 20, 4);
    CHECK_NEAR(count_partly_lit_pixels(half_way, 160, 320, 90), 20, 4);
    CHECK(count_partly_lit_pixels(after, 160, 320, 90) == 0 &&
          count_partly_lit_pixels(after, 0, 160, 90) > 30);
    check_refused("export a.jsonl --set lens.f_stop=2 --set lens.focus=neer -o a.mp4", 2,
                  "lens: focus: the replay has no entity \"neer\"");
}

static int count_lit_pixels(const Image *picture, int from_x, int to_x, int y) {
    int count = 0;
    for (int x = from_x; x < to_x; x++)
        count += linear_green_at(picture, x, y) > 0.5;
    return count;
}

TEST(an_orthographic_camera_shows_near_and_far_at_one_scale) {
    write_near_and_far_cards();
    const Image *picture =
        export_test_frame("a.jsonl", 0, FAST_BLUR "--set camera.ortho_height=36");
    CHECK(count_lit_pixels(picture, 0, 160, 90) == 30 &&
          count_lit_pixels(picture, 160, 320, 90) == 60);
    picture = export_test_frame("a.jsonl", 0,
                                FAST_BLUR "--set camera.projection=orthographic --subject far");
    CHECK(count_lit_pixels(picture, 0, 160, 90) == 30 &&
          count_lit_pixels(picture, 160, 320, 90) == 60);
    append_text("a.jsonl", "{'t':0,'camera':'game','ortho_height':36}\n"
                           "{'t':1,'camera':'game','ortho_height':108}\n");
    picture = export_test_frame("a.jsonl", 15, FAST_BLUR "--shutter 0");
    CHECK(count_lit_pixels(picture, 160, 320, 90) == 30 && linear_green_at(picture, 200, 90) == 1);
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
    append_text("a.jsonl",
                "{'entity':'whole','image':'a.png','size':4,'unlit':true,"
                "'pixelated':true}\n"
                "{'t':0,'entity':'whole','pos':[-8,0,0]}\n"
                "{'entity':'turned','image':'a.png','size':4,'unlit':true,"
                "'pixelated':true,'billboard':true}\n"
                "{'t':0,'entity':'turned','pos':[8,0,0],'rot':[0,0.707,0,0.707]}\n"
                "{'entity':'hero','image':'a.png','size':4,'unlit':true,'pixelated':true,"
                "'sheet':{'columns':2,'rows':2,'fps':5}}\n"
                "{'t':0,'entity':'hero','pos':[0,0,0],'anim':'0'}\n"
                "{'t':0.5,'entity':'hero','anim':'1','anim_time':0}\n");
    const Image *picture = export_test_frame("a.jsonl", 7, FAST_BLUR);
    CHECK_PIXEL(picture, 70, 80, 255, 0, 0, 0);
    CHECK_PIXEL(picture, 90, 100, 0, 0, 0, 0);
    CHECK_PIXEL(picture, 230, 100, 0, 0, 255, 0);
    CHECK_PIXEL(picture, 150, 100, 0, 255, 0, 0);
    CHECK_PIXEL(export_test_frame("a.jsonl", 16, FAST_BLUR), 170, 80, 0, 0, 255, 0);
}

TEST(unitys_camera_sees_a_sprite_unmirrored) {
    write_test_png("a.png", 2, 1,
                   "\xff\0\0\xff"
                   "\0\xff\0\xff");
    write_text("a.jsonl", "{'retake_log':1,'axes':'unity'}\n"
                          "{'t':0,'camera':'game','pos':[0,0,-10],'ortho_height':18}\n"
                          "{'entity':'a','image':'a.png','size':4,'unlit':true,'pixelated':true}\n"
                          "{'t':0,'entity':'a','pos':[8,0,0]}\n"
                          "{'t':1,'entity':'a'}\n");
    CHECK_PIXEL(export_test_frame("a.jsonl", 0, FAST_BLUR), 230, 90, 255, 0, 0, 0);
}

TEST(a_letterbox_leaves_a_picture_that_the_camera_frames_for) {
    start_card_scene();
    add_card("'color':'#ff0000'", 900, 900, (Vec3){0, 0, -1}, ZERO_VECTOR);
    add_card(WHITE, 9, 9, ZERO_VECTOR, ZERO_VECTOR);
    const Image *picture =
        export_test_frame("a.jsonl", 0, FAST_BLUR "--set output.letterbox=2.6667");
    CHECK(picture->height == 180 && count_lit_pixels(picture, 0, 320, 90) == 60);
    CHECK(rgb_at(picture, 9, 29).x == 0 && rgb_at(picture, 9, 30).x == 255 &&
          rgb_at(picture, 9, 149).x == 255 && rgb_at(picture, 9, 150).x == 0);
}

// The card's streak runs through every band.
TEST(the_bands_of_a_large_picture_join_without_a_seam) {
    start_card_scene();
    add_card(WHITE, 6, 17.01, ZERO_VECTOR, (Vec3){60});
    const Image *picture = export_test_frame(
        "a.jsonl", 15, FAST_BLUR "--size 1440x1980 --set output.band_megapixels=2.6");
    CHECK(linear_green_at(picture, 720, 53) == 0 && linear_green_at(picture, 720, 55) == 1 &&
          linear_green_at(picture, 720, 1924) == 1 && linear_green_at(picture, 720, 1926) == 0);
    for (int y = 60; y < 1920; y++)
        CHECK_NEAR(linear_green_at(picture, 720 + 330, y), 0.5, 0.06);
}

RUN_TESTS(CASE(depth_of_field_has_the_width_of_its_f_stop_and_no_ghost_copies),
          CASE(a_focus_pull_moves_from_one_entity_to_another),
          CASE(an_orthographic_camera_shows_near_and_far_at_one_scale),
          CASE(of_two_sprites_at_one_depth_the_later_is_on_top),
          CASE(a_sprite_shows_the_cell_that_its_clip_chooses),
          CASE(unitys_camera_sees_a_sprite_unmirrored),
          CASE(a_letterbox_leaves_a_picture_that_the_camera_frames_for),
          CASE(the_bands_of_a_large_picture_join_without_a_seam))

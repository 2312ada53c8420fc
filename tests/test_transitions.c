// Transitions, and what titles and camera keys do to the picture over time.
#include "drawing.h"

// The first clip shows a white wall, and the second a blue one. They meet at frame 15.
static const Image *draw_transition(const char *transition, int frame) {
    start_card_scene();
    add_card("'color':'#0000ff'", 90, 90, ZERO_VECTOR, ZERO_VECTOR);
    CHECK(run_shell("mv a.jsonl blue.jsonl") == 0);
    start_card_scene();
    add_card("'color':'#ffffff'", 90, 90, ZERO_VECTOR, ZERO_VECTOR);
    write_text("s.json",
               "{'replay':'a.jsonl','clips':[{'to':0.5},"
               "{'replay':'blue.jsonl','from':0.5,'transition':{'seconds':0.4,%s}}]}",
               transition);
    return export_test_frame("s.json", frame, FAST_BLUR);
}

TEST(a_dissolve_mixes_two_replays_in_linear_light) {
    CHECK_PIXEL(draw_transition("'type':'dissolve'", 9), 9, 9, 255, 255, 255, 0);
    CHECK_NEAR(linear_green_at(draw_transition("'type':'dissolve'", 12), 9, 9), 0.75, 0.01);
    CHECK_PIXEL(draw_transition("'type':'dissolve'", 15), 9, 9, 188, 188, 255, 1.5);
    CHECK_PIXEL(draw_transition("'type':'dissolve'", 21), 9, 9, 0, 0, 255, 0);
}

TEST(a_dip_a_wipe_and_a_whip_are_half_done_at_the_cut) {
    CHECK_PIXEL(draw_transition("'type':'dip','color':'#ff0000'", 15), 9, 9, 255, 0, 0, 0);
    const Image *wipe = draw_transition("'type':'wipe','direction':'down'", 15);
    CHECK(linear_green_at(wipe, 9, 80) == 0 && linear_green_at(wipe, 9, 100) == 1);
    const Image *whip = draw_transition("'type':'whip'", 15);
    CHECK(linear_green_at(whip, 20, 90) == 1 && linear_green_at(whip, 300, 90) == 0);
    CHECK_NEAR(linear_green_at(whip, 160, 90), 0.5, 0.03);
    CHECK(count_partly_lit_pixels(whip, 0, TEST_FRAME_WIDTH, 90) > 30);
}

static PixelRegion draw_title(const char *keys, int frame) {
    write_text("p.json", "{'overlays':{'font':'DejaVu Sans','titles':[{%s}]}}", keys);
    return bright_region(export_test_frame("a.jsonl", frame, FAST_BLUR "--preset p.json"), 0.4);
}

TEST(a_picture_has_its_size_and_place_and_slides_in) {
    static const char logo[] = "'image':'logo.png','size':0.2,'screen':[0.5,0.25],'from':0.1,"
                               "'fade':0.4,'enter':'left'";
    start_card_scene();
    write_test_png("logo.png", 2, 1, "\xff\xff\xff\xff\xff\xff\xff\xff");
    const PixelRegion rest = draw_title(logo, 15), moving = draw_title(logo, 9);
    CHECK(rest.left == 124 && rest.right == 195 && rest.top == 27 && rest.bottom == 62);
    CHECK(moving.top == rest.top && moving.left > 80 && moving.left < 110);
}

TEST(a_title_shows_a_recorded_value_or_the_clock) {
    static const char *const pairs[][2] = {
        {"'text':'Score {}!','value':'score'", "'text':'Score 83.50!'"},
        {"'value':'score','format':'clock'", "'text':'1:23'"},
        {"'value':'time','format':'stopwatch'", "'text':'0:00.50'"},
    };
    start_card_scene();
    append_text("a.jsonl", "{'t':0,'name':'score','value':83.5}\n");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const PixelRegion shown = draw_title(pairs[i][0], 15), typed = draw_title(pairs[i][1], 15);
        CHECK(shown.count > 50 && memcmp(&shown, &typed, sizeof shown) == 0);
    }
}

static const Image *draw_path(const char *keys, const char *options, int frame) {
    write_text("s.json", "{'replay':'a.jsonl','camera':{'type':'path','keys':[%s]}}", keys);
    return export_test_frame("s.json", frame, options);
}

#define FIRST_KEY "{'pos':[0,0,10],'rot':[0,0,0,1],'fov':83.97442499163333"

TEST(keys_set_the_exposure_and_the_focus) {
    static const char keys[] = FIRST_KEY ",'focus':10},{'at':0.5,'exposure':-2,'focus':0.5}";
    static const char options[] = "--blur off --set lens.f_stop=0.05";
    start_card_scene();
    add_card("'color':'#ffffff'", 8, 8, ZERO_VECTOR, ZERO_VECTOR);
    const Image *first = draw_path(keys, options, 0), *last = draw_path(keys, options, 15);
    CHECK(linear_green_at(first, 160, 90) == 1 && count_partly_lit_pixels(first, 0, 160, 90) <= 1);
    CHECK_NEAR(linear_green_at(last, 160, 90), 0.25, 0.01);
    CHECK(linear_green_at(last, 116, 90) > 0.02 && linear_green_at(last, 124, 90) < 0.23);
}

// The card and the camera both go 60 m a second. At an eased key the camera is at rest.
TEST(a_path_is_moving_in_its_first_frame_unless_it_is_eased) {
    start_card_scene();
    add_card("'color':'#ffffff'", 8, 8, (Vec3){30}, (Vec3){60});
    const char *options = "--from 0.1 --blur max --shutter 360";
    const Image *following = draw_path(
        "{'pos':[6,0,10],'rot':[0,0,0,1],'fov':83.97442499163333},{'pos':[60,0,10]}", options, 0);
    CHECK(count_partly_lit_pixels(following, 0, 160, 90) <= 1);
    const Image *eased = draw_path(
        "{'pos':[6,0,10],'rot':[0,0,0,1],'fov':83.97442499163333,'ease':true},{'pos':[60,0,10]}",
        options, 0);
    CHECK(count_partly_lit_pixels(eased, 0, 160, 90) > 15);
}

RUN_TESTS(CASE(a_dissolve_mixes_two_replays_in_linear_light),
          CASE(a_dip_a_wipe_and_a_whip_are_half_done_at_the_cut),
          CASE(a_picture_has_its_size_and_place_and_slides_in),
          CASE(a_title_shows_a_recorded_value_or_the_clock),
          CASE(keys_set_the_exposure_and_the_focus),
          CASE(a_path_is_moving_in_its_first_frame_unless_it_is_eased))

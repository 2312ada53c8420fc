// Overlays, trails, ghosts and particles in the picture.
#include "drawing.h"

#define SHOW_INPUTS FAST_BLUR "--set overlays.inputs=true --set overlays.scale=2"

// `extra_keys` is empty, or more keys of the title, each after a comma.
static PixelRegion draw_title(const char *text, int frame, const char *extra_keys) {
    write_text("p.json",
               "{'overlays':{'font':'DejaVu Sans','titles':[{'text':'%s','size':0.15%s}]}}", text,
               extra_keys);
    return bright_region(export_test_frame("a.jsonl", frame, FAST_BLUR "--preset p.json"), 0.5);
}

TEST(a_title_is_where_and_when_it_is_asked_for) {
    start_card_scene();
    const char *timed = ",'screen':[0.25,0.5],'from':0.2,'to':0.8,'fade':0.1";
    PixelRegion region = draw_title("HH", 15, timed);
    CHECK_NEAR((region.left + region.right + 1) / 2.0, 80, 1);
    CHECK_NEAR((region.top + region.bottom + 1) / 2.0, 90, 2);
    CHECK(draw_title("HH", 5, timed).count == 0 && draw_title("HH", 24, timed).count == 0);
}

// Arabic letters take narrower forms as they join. A zero-width non-joiner keeps them apart.
TEST(text_is_shaped_and_is_never_markup) {
    start_card_scene();
    PixelRegion joined = draw_title("\\u0628\\u0628\\u0628\\u0628", 0, "");
    PixelRegion apart = draw_title("\\u0628\\u200c\\u0628\\u200c\\u0628\\u200c\\u0628", 0, "");
    CHECK(joined.count > 50 && joined.right - joined.left < 0.7 * (apart.right - apart.left));
    PixelRegion tagged = draw_title("<b>i</b>%s", 0, "");
    CHECK(tagged.right - tagged.left > 150 && !strstr(read_text("stderr"), "warning"));
    draw_title("\\udbff\\udffd", 0, "");
    CHECK_CONTAINS(read_text("stderr"), "no installed font has all the characters");
    export_test_frame("a.jsonl", 0,
                      FAST_BLUR "--set overlays.timecode=film --set overlays.font=Nonesuch");
    CHECK_CONTAINS(read_text("stderr"), "the font \"Nonesuch\" is not installed");
}

TEST(a_tag_stays_sharp_over_what_blurs_and_hides_behind_a_wall) {
    const Image *pictures[2];
    for (int i = 0; i < 2; i++) {
        start_card_scene();
        add_card("'color':'#400000','label':'Ada'", 2, 2, (Vec3){5, -3}, (Vec3){240.0 * i});
        pictures[i] = export_test_frame(
            "a.jsonl", 15, FAST_BLUR "--set overlays.tags=true --set overlays.scale=2");
    }
    PixelRegion still = bright_region(pictures[0], 0.001);
    PixelRegion moving = bright_region(pictures[1], 0.001);
    CHECK(still.count > 50 && still.count == moving.count && still.left == moving.left);
    CHECK(abs(still.left + still.right - 2 * 210) < 6 && still.bottom < 110 && still.bottom > 95);
    start_card_scene();
    add_card("'color':'#400000','label':'Ada'", 2, 2, ZERO_VECTOR, (Vec3){1});
    add_card("'color':'#400000'", 90, 90, (Vec3){0, 0, 5}, ZERO_VECTOR);
    CHECK(
        bright_region(export_test_frame("a.jsonl", 15, FAST_BLUR "--set overlays.tags=true"), 0.05)
            .count == 0);
}

TEST(tags_that_would_overlap_are_stacked) {
    PixelRegion regions[2];
    start_card_scene();
    for (int i = 0; i < 2; i++) {
        add_card("'color':'#400000','label':'Ada'", 2, 2, (Vec3){0, -3, -0.01 * i}, ZERO_VECTOR);
        regions[i] = bright_region(
            export_test_frame("a.jsonl", 15,
                              FAST_BLUR "--set overlays.tags=true --set overlays.scale=2"),
            0.5);
    }
    CHECK(regions[1].bottom == regions[0].bottom && regions[1].count > 1.6 * regions[0].count);
    CHECK(regions[1].bottom - regions[1].top > 2 * (regions[0].bottom - regions[0].top));
}

TEST(guides_are_on_the_thirds_at_any_shape) {
    start_card_scene();
    const Image *picture =
        export_test_frame("a.jsonl", 0, FAST_BLUR "--size 90x180 --set overlays.thirds=true");
    CHECK(linear_green_at(picture, 29, 9) > 0.05 && linear_green_at(picture, 60, 9) > 0.05 &&
          linear_green_at(picture, 9, 59) > 0.05 && linear_green_at(picture, 9, 120) > 0.05 &&
          linear_green_at(picture, 45, 90) == 0 && linear_green_at(picture, 27, 9) == 0);
}

TEST(a_key_lights_while_it_is_down_and_readouts_keep_to_their_corners) {
    start_card_scene();
    add_card("'color':'#000000'", 1, 1, ZERO_VECTOR, (Vec3){3});
    append_text("a.jsonl",
                "{'t':0.4,'input':'jump','value':1}\n{'t':0.6,'input':'jump','value':0}\n");
    PixelRegion down = bright_region(export_test_frame("a.jsonl", 15, SHOW_INPUTS), 0.3);
    PixelRegion up = bright_region(export_test_frame("a.jsonl", 20, SHOW_INPUTS), 0.3);
    CHECK(down.count > 3 * up.count && up.count > 0 && down.right < 80 && down.top > 140);
    PixelRegion time = bright_region(
        export_test_frame("a.jsonl", 15, FAST_BLUR "--set overlays.timecode=film"), 0.2);
    PixelRegion speed =
        bright_region(export_test_frame("a.jsonl", 15, FAST_BLUR "--set overlays.speed=km/h"), 0.2);
    CHECK(time.count && time.right < 80 && time.bottom < 30 && speed.count && speed.left > 240 &&
          speed.top > 140);
    check_refused("export a.jsonl --set overlays.inputs=jmp -o a.mp4", 2, "no input \"jmp\"");
}

TEST(a_trail_lies_along_the_last_seconds_of_the_path_and_not_across_a_teleport) {
    start_card_scene();
    append_text("a.jsonl", "{'entity':'a','size':0.001}\n{'t':0,'entity':'a','pos':[-15,0,0]}\n{'t'"
                           ":0.5,'entity':'a','pos':[0,0,0]}\n"
                           "{'t':0.6,'entity':'a','pos':[0,-6,0],'teleport':true}\n{'t':1,'entity':"
                           "'a','pos':[12,-6,0]}\n");
    write_text("p.json", "{'trails':{'entities':'a','seconds':0.3,'width':0.3,'color':'#00ff00'}}");
    const Image *picture =
        export_test_frame("a.jsonl", 12, FAST_BLUR "--shutter 0 --preset p.json");
    PixelRegion trail = bright_region(picture, 0.01);
    CHECK(abs(trail.left - 40) <= 2 && trail.right == 129 && trail.top >= 88 && trail.bottom <= 91);
    CHECK(linear_green_at(picture, 120, 90) > 2 * linear_green_at(picture, 50, 90));
    picture = export_test_frame("a.jsonl", 21, FAST_BLUR "--shutter 0 --preset p.json");
    CHECK(linear_green_at(picture, 150, 90) > 0.05 && linear_green_at(picture, 175, 150) > 0.3);
    for (int x = 150; x < 170; x++)
        CHECK(linear_green_at(picture, x, 120) == 0);
}

TEST(a_ghost_is_tinted_and_shows_only_its_nearest_surface) {
    write_text("b.jsonl", "{'retake_log':1}\n{'entity':'g','unlit':true,'color':'#ffffff','size':4}"
                          "\n{'t':0,'entity':'g','pos':[6,0,0]}\n"
                          "{'entity':'heart','parent':'g','unlit':true,'color':'#ffffff','size':2}"
                          "\n{'t':0,'entity':'heart'}\n");
    start_card_scene();
    add_card("'color':'#ffffff'", 4, 4, (Vec3){-6}, ZERO_VECTOR);
    const Image *picture =
        export_test_frame("a.jsonl b.jsonl", 0, FAST_BLUR "--set ghosts.opacity=0.5");
    CHECK_PIXEL(picture, 100, 90, 255, 255, 255, 0);
    CHECK_PIXEL(picture, 225, 90, 188, 188, 188, 0);
    Vec3 tinted = rgb_at(
        export_test_frame("a.jsonl b.jsonl", 0, FAST_BLUR "--set ghosts.color=#0000ff"), 225, 90);
    CHECK(tinted.z == 255 && tinted.x < 120);
}

TEST(particles_freeze_and_play_backwards) {
    start_card_scene();
    append_text("a.jsonl", "{'entity':'a','effect':{'kind':'sparks','size':5}}\n{'t':0,'entity':'a'"
                           ",'pos':[-9,0,0]}\n{'t':1,'entity':'a','pos':[9,0,0]}\n");
    const Image *forwards = export_test_frame("a.jsonl", 15, SHOW_EFFECTS);
    const Image *backwards = export_test_frame("a.jsonl", 15, SHOW_EFFECTS "--from 1 --to 0");
    CHECK(bright_region(forwards, 0.1).count > 50 &&
          image_rms_difference(forwards, backwards) == 0);
    const Image *frozen = export_test_frame(
        "a.jsonl", 9, SHOW_EFFECTS "--from 0.5 --to 0.5 --set duration=1 --shutter 360");
    CHECK(image_rms_difference(backwards, frozen) == 0);
    CHECK(image_rms_difference(frozen, export_test_frame("a.jsonl", 16, SHOW_EFFECTS)) > 3);
    CHECK(bright_region(export_test_frame("a.jsonl", 15, FAST_BLUR), 0.01).count == 0);
}

RUN_TESTS(CASE(a_title_is_where_and_when_it_is_asked_for), CASE(text_is_shaped_and_is_never_markup),
          CASE(a_tag_stays_sharp_over_what_blurs_and_hides_behind_a_wall),
          CASE(tags_that_would_overlap_are_stacked), CASE(guides_are_on_the_thirds_at_any_shape),
          CASE(a_key_lights_while_it_is_down_and_readouts_keep_to_their_corners),
          CASE(a_trail_lies_along_the_last_seconds_of_the_path_and_not_across_a_teleport),
          CASE(a_ghost_is_tinted_and_shows_only_its_nearest_surface),
          CASE(particles_freeze_and_play_backwards))

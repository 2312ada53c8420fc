// Entities whose model, colour, opacity, glow, light or sprite frame changes, and recorded values.
#include "drawing.h"

static const Image *draw_frame(int frame) {
    return export_test_frame("a.jsonl", frame, "--blur off");
}

TEST(colour_and_opacity_change_and_start_afresh_when_the_entity_returns) {
    start_card_scene();
    append_text("a.jsonl",
                "{'entity':'a','size':4,'unlit':true,'color':'#ff0000'}\n"
                "{'t':0,'entity':'a'}\n{'t':0.2,'entity':'a','color':'#00ff00'}\n"
                "{'t':0.4,'entity':'a','opacity':0.25}\n{'t':0.6,'entity':'a','gone':true}\n"
                "{'t':0.8,'entity':'a'}\n");
    CHECK_PIXEL(draw_frame(3), 160, 90, 255, 0, 0, 0);
    CHECK_PIXEL(draw_frame(9), 160, 90, 0, 255, 0, 0);
    CHECK_NEAR(linear_green_at(draw_frame(15), 160, 90), 0.25, 0.01);
    CHECK_PIXEL(draw_frame(27), 160, 90, 255, 0, 0, 0);
}

// Frame 15 lies half way between two changes that are a 50th of a second apart.
TEST(changes_a_tick_apart_are_a_fade) {
    start_card_scene();
    append_text(
        "a.jsonl",
        "{'entity':'a','size':4,'unlit':true}\n{'t':0,'entity':'a'}\n"
        "{'t':0.49,'entity':'a','color':'#000000'}\n{'t':0.51,'entity':'a','color':'#00ff00'}\n");
    CHECK_NEAR(linear_green_at(draw_frame(15), 160, 90), 0.5, 0.01);
}

TEST(glow_and_light_change) {
    start_lit_scene("[0,0,1]", 0, "#000000",
                    WHITE_WALL
                    "{'entity':'lamp','light':{'intensity':8,'range':14}}\n"
                    "{'t':0,'entity':'lamp','pos':[-7.95,0.05,4]}\n"
                    "{'t':0.3,'entity':'lamp','light':4}\n{'t':0.6,'entity':'lamp','light':0}\n"
                    "{'t':0.6,'entity':'wall','glow':0.125}\n");
    CHECK_NEAR(linear_green_at(draw_frame(12), 80, 89), 4 / 16.0, 0.01);
    CHECK_NEAR(linear_green_at(draw_frame(24), 80, 89), 0.125, 0.005);
}

TEST(a_model_and_a_sprite_frame_are_swapped) {
    write_test_png("sheet.png", 2, 2,
                   "\xff\0\0\xff"
                   "\0\xff\0\xff"
                   "\0\0\xff\xff"
                   "\xff\xff\0\xff");
    write_square_gltf("'extensions':{'KHR_materials_unlit':{}},", "", "");
    start_card_scene();
    append_text("a.jsonl", "{'entity':'a','shape':'quad','size':2,'image':'sheet.png','unlit':true,"
                           "'pixelated':true,'sheet':{'columns':2,'rows':2}}\n"
                           "{'t':0,'entity':'a','frame':2}\n{'t':0,'entity':'a','pos':[0,0,0]}\n"
                           "{'t':0.3,'entity':'a','model':'a.gltf'}\n"
                           "{'t':0.6,'entity':'a','model':null,'frame':1}\n");
    CHECK_PIXEL(draw_frame(3), 160, 90, 0, 0, 255, 0);
    const Image *picture = draw_frame(12);
    CHECK_PIXEL(picture, 160, 90, 255, 255, 255, 0);
    CHECK_PIXEL(picture, 190, 90, 255, 255, 255, 0);
    picture = draw_frame(24);
    CHECK_PIXEL(picture, 160, 90, 0, 255, 0, 0);
    CHECK_PIXEL(picture, 190, 90, 0, 0, 0, 0);
}

#define SHOW_VALUES "--blur off --set overlays.scale=2 --set overlays.values="

TEST(values_show_at_the_top_right_from_when_they_are_recorded) {
    start_card_scene();
    append_text("a.jsonl",
                "{'t':0.2,'name':'score','value':7}\n{'t':0.5,'name':'score','value':7000000}\n"
                "{'t':0.8,'name':'lap','text':'final'}\n");
    CHECK(bright_region(export_test_frame("a.jsonl", 0, SHOW_VALUES "true"), 0.2).count == 0);
    const PixelRegion seven =
        bright_region(export_test_frame("a.jsonl", 9, SHOW_VALUES "true"), 0.2);
    CHECK(seven.count && seven.left > 160 && seven.bottom < 90);
    const PixelRegion both =
        bright_region(export_test_frame("a.jsonl", 27, SHOW_VALUES "true"), 0.2);
    const PixelRegion one =
        bright_region(export_test_frame("a.jsonl", 27, SHOW_VALUES "score"), 0.2);
    CHECK(one.left < seven.left - 20 && both.bottom > one.bottom + 5);
    CHECK(run_retake("info a.jsonl") == 0);
    CHECK_CONTAINS(read_text("stdout"), "values    2\n  score: 2 samples");
    check_refused("export a.jsonl " SHOW_VALUES "scor -o a.mp4", 2, "score");
}

RUN_TESTS(CASE(colour_and_opacity_change_and_start_afresh_when_the_entity_returns),
          CASE(changes_a_tick_apart_are_a_fade), CASE(glow_and_light_change),
          CASE(a_model_and_a_sprite_frame_are_swapped),
          CASE(values_show_at_the_top_right_from_when_they_are_recorded))

// How small Quake III maps, shaders and models are drawn, against the game's arithmetic by hand.
#include "drawing.h"
#include "quake3_files.h"

#define PAK "game/baseq3/pak0.pk3"
#define DEMO "game/baseq3/demos/a.dm_68"
#define STILL FAST_BLUR "--shutter 0 "

// The view is 90 degrees wide, so a wall fills it, and its texture spans it once.
enum { LEFT = 80, MIDDLE = 160, RIGHT = 240, HORIZON = 90 };

static void start_game(TestWall wall, const char *script) {
    remove_tree("game");
    CHECK(run_shell("mkdir -p game/baseq3/demos") == 0);
    wall.shader = "textures/wall";
    wall.distance = 320;
    add_map_to_pk3(PAK, "room", wall);
    add_texture_to_pk3(PAK, "textures/wall.tga", 0xc86428, 0x2864c8); // 200, 100, 40 and reversed
    add_texture_to_pk3(PAK, "textures/glow.tga", 0x001e00, 0x000000);
    add_text_to_pk3(PAK, "scripts/a.shader", script);
    add_player_to_pk3(PAK);
    start_demo(DEMO, "room");
}

static const Image *draw_wall(TestWall wall, const char *script, int frame) {
    start_game(wall, script);
    add_still_snapshots(0, 1500);
    return export_test_frame(DEMO, frame, STILL);
}

TEST(a_wall_is_its_texture_times_four_times_its_lightmap) {
    const Image *picture = draw_wall((TestWall){.light = 32}, "", 0);
    CHECK_PIXEL(picture, LEFT, HORIZON, 100, 50, 20, 3);
    CHECK_PIXEL(picture, RIGHT, HORIZON, 20, 50, 100, 3);
    CHECK_PIXEL(draw_wall((TestWall){.light = 200}, "", 0), LEFT, HORIZON, 200, 100, 40, 3);
}

TEST(stages_blend_stored_values_and_follow_the_server_s_clock) {
    static const char script[] = "// a comment\r\ntextures/WALL\r\n{\r\n"
                                 "\tsurfaceparm nomarks\r\n"
                                 "\t{ map $lightmap\r\n}\r\n"
                                 "\t{\r\nmap textures/wall.jpg\r\ntcMod\u00a0scroll 0.5 0\r\n"
                                 "blendFunc GL_DST_COLOR GL_ZERO\r\n}\r\n"
                                 "\t{\r\nmap textures/glow.tga\r\nblendfunc add\r\n"
                                 "rgbGen wave square 0.5 0.5 0 0.6\r\n}\r\n}\r\n";
    CHECK_PIXEL(draw_wall((TestWall){.light = 32}, script, 0), LEFT, HORIZON, 100, 80, 20, 3);
    CHECK_PIXEL(export_test_frame(DEMO, 30, STILL), LEFT, HORIZON, 20, 50, 100, 3);
}

TEST(a_take_and_its_log_draw_as_the_demo_does) {
    const Image *demo = draw_wall((TestWall){.light = 32},
                                  "textures/wall\n{\n{\nmap textures/wall.tga\n"
                                  "tcMod rotate 40\ntcMod turb 0 0.1 0 1\n}\n}\n",
                                  20);
    CHECK(run_retake("import " DEMO " -o a.take") == 0 &&
          run_retake("dump a.take -o a.jsonl") == 0);
    remove_tree("game");
    CHECK(psnr(demo, export_test_frame("a.jsonl", 20, STILL)) > 60);
}

// Halfway to its middle, the curve has three quarters of its greatest bulge, which is half of its
// control point's. So it is at x = 320 - 120 and y = 160, which is 128 pixels left of the middle.
TEST(a_patch_is_a_quadratic_curve) {
    const Image *picture = draw_wall((TestWall){.bulge = 320},
                                     "textures/wall\n{\ncull none\n{\nmap textures/wall.tga\n"
                                     "tcMod scale 2 1\n}\n}\n",
                                     0);
    CHECK_PIXEL(picture, MIDDLE - 128 + 24, HORIZON, 40, 100, 200, 3);
    CHECK_NEAR(rgb_at(picture, MIDDLE - 128, HORIZON).x, 120, 40);
}

// The game's fog covers the square root of the way to its opaque distance: here, 160 of 640 units.
TEST(fog_thickens_with_the_distance_inside_it) {
    start_game((TestWall){.light = 64, .fog_shader = "textures/fog"},
               "textures/fog\n{\nsurfaceparm fog\nfogParms ( 0 1 0 ) 640\n}\n");
    add_still_snapshots(0, 100);
    CHECK_PIXEL(export_test_frame(DEMO, 0, STILL "--set look.fog=true"), MIDDLE - 20, HORIZON, 100,
                178, 20, 12);
}

enum { LIT = 185 }; // the game lights a model with 0.6 of the ambient light, plus 32

// Bo is 160 units away, where a unit is a pixel, and faces the camera.
static void write_duel(void) {
    start_game((TestWall){.light = 1}, "");
    for (int time = 0; time <= 500; time += 50)
        add_snapshot(&(TestSnapshot){
            time,
            {[P_Z] = -26, [P_VIEW_HEIGHT] = 26, [P_WEAPON] = 5},
            {{1, {[E_TYPE] = 1, [E_CLIENT] = 1, [E_X] = 160, [E_YAW] = 180, [E_WEAPON] = 5}}}});
}

TEST(a_player_s_parts_hang_on_their_tags) {
    write_duel();
    const Image *picture = export_test_frame(DEMO, 5, STILL);
    CHECK_PIXEL(picture, MIDDLE, HORIZON, LIT, 0, 0, 6);
    CHECK_PIXEL(picture, MIDDLE, HORIZON - 20, 0, LIT, 0, 6);
    CHECK_PIXEL(picture, MIDDLE, HORIZON - 40, 0, 0, LIT, 6);
    CHECK_PIXEL(picture, MIDDLE - 20, HORIZON - 20, LIT, LIT, 0, 6);
    CHECK_PIXEL(picture, MIDDLE + 20, HORIZON - 20, 0, 0, 0, 6);
}

TEST(only_the_game_s_camera_shows_the_gun_in_view) {
    write_duel();
    CHECK_PIXEL(export_test_frame(DEMO, 5, STILL), RIGHT, HORIZON, LIT, LIT, 0, 6);
    write_text("p.json", "{'camera':{'type':'fixed','pos':[0,0,0.1],'look_at':[0,0,9],'fov':59}}");
    CHECK_PIXEL(export_test_frame(DEMO, 5, STILL "--preset p.json"), RIGHT, HORIZON, 0, 0, 0, 6);
}

TEST(a_feed_has_a_row_for_each_recent_event) {
    start_card_scene();
    append_text("a.jsonl", "{'entity':'Ada'}\n{'entity':'Bo'}\n"
                           "{'t':0,'entity':'Ada','pos':[0,0,99]}\n"
                           "{'t':0,'entity':'Bo','pos':[0,0,99]}\n"
                           "{'t':0.2,'event':'kill','entity':'Ada','target':'Bo','text':'<axe>'}\n"
                           "{'t':0.6,'event':'kill','entity':'Bo','target':'Ada'}\n");
    PixelRegion regions[3];
    for (int i = 0; i < 3; i++)
        regions[i] = bright_region(
            export_test_frame("a.jsonl", 12 * i,
                              STILL "--set overlays.feed=true --set overlays.scale=2"),
            0.3);
    CHECK(regions[0].count == 0 && regions[1].left < 24 && regions[1].top < 24);
    CHECK(regions[2].top == regions[1].top && regions[2].bottom > regions[1].bottom + 12);
}

RUN_TESTS(CASE(a_wall_is_its_texture_times_four_times_its_lightmap),
          CASE(stages_blend_stored_values_and_follow_the_server_s_clock),
          CASE(a_take_and_its_log_draw_as_the_demo_does), CASE(a_patch_is_a_quadratic_curve),
          CASE(fog_thickens_with_the_distance_inside_it), CASE(a_player_s_parts_hang_on_their_tags),
          CASE(only_the_game_s_camera_shows_the_gun_in_view),
          CASE(a_feed_has_a_row_for_each_recent_event))

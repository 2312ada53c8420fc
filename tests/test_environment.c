// A recording's own light: ambient faces, a light grid, a panorama, fog, reflections, and the
// shadows and haze of lamps.
#include "drawing.h"

#define WHITE_BALL                                                                                 \
    "{'entity':'a','shape':'sphere','size':8,'color':'#ffffff'}\n{'t':0,'entity':'a'}\n"

// A scene with no sun. `header_keys` each follow a comma.
static const Image *draw_scene(const char *header_keys, const char *lines, const char *options) {
    write_text("a.jsonl",
               "{'retake_log':1,'sun':{'intensity':0}%s}\n" CARD_SCENE_CAMERA
               "{'t':1,'event':'end'}\n%s",
               header_keys, lines);
    return export_test_frame("a.jsonl", 0, options);
}

#define DARK ",'background':'#000000','ambient':'#000000'"

// The sky's "left" is +X.
TEST(each_ambient_face_lights_what_faces_that_way) {
    const char *header = ",'background':'#000000','ambient_intensity':0.5,'ambient_faces':{"
                         "'left':'#ff0000','right':'#000000','up':'#00ff00','down':'#000000',"
                         "'front':'#0000ff','back':'#000000'}";
    const Image *picture = draw_scene(header, WHITE_BALL, FAST_BLUR);
    CHECK_NEAR(rgb_at(picture, 160, 90).z, 188, 2);
    const Vec3 plus_x = rgb_at(picture, 198, 90), top = rgb_at(picture, 160, 52);
    CHECK(plus_x.x > 100 && plus_x.y < 8 && top.y > 100 && top.x < 8);
    CHECK(rgb_at(picture, 122, 90).x < 8 && rgb_at(picture, 160, 128).y < 8);
}

// The grid has two points, 10 m apart. The fifth block of its picture is for what faces +Z.
TEST(a_light_grid_is_interpolated_between_its_points) {
    char texels[6][2][4] = {[4] = {{0, 0, 0, -1}, {0, -1, 0, -1}}};
    write_test_png("grid.png", 12, 1, &texels[0][0][0]);
    const char *header = ",'background':'#000000','light_grid':{'image':'grid.png',"
                         "'origin':[-5,0,0],'spacing':10,'counts':[2,1,1],'intensity':0.8}";
    const Image *picture = draw_scene(header, WHITE_WALL, FAST_BLUR);
    CHECK_NEAR(linear_green_at(picture, 60, 90), 0, 0.005);
    CHECK_NEAR(linear_green_at(picture, 135, 90), 0.8 * 0.255, 0.01);
    CHECK_NEAR(linear_green_at(picture, 260, 90), 0.8, 0.01);
    write_test_png("grid.png", 6, 2, &texels[0][0][0]);
    draw_scene(header, WHITE_WALL, FAST_BLUR);
    CHECK_CONTAINS(read_text("stderr"), "it is 6x2, but light_grid.counts needs 12x1");
}

// The middle of the picture, which is green, lies towards +Z: behind the camera.
TEST(a_panorama_is_the_sky_and_lights_the_scene) {
    char texels[8][16][4] = {0};
    for (int i = 0; i < 8 * 16; i++) {
        char *texel = texels[i / 16][i % 16];
        texel[i % 16 >= 4 && i % 16 < 12 ? 1 : 0] = texel[3] = -1;
    }
    write_test_png("sky.png", 16, 8, &texels[0][0][0]);
    const Image *picture =
        draw_scene(",'panorama':'sky.png','sky_intensity':0.5", WHITE_BALL, FAST_BLUR);
    CHECK_PIXEL(picture, 160, 20, 188, 0, 0, 2);
    CHECK(rgb_at(picture, 160, 90).y > rgb_at(picture, 160, 90).x + 60);
    picture = draw_scene(",'panorama':'sky.png','panorama_turn':180", WHITE_BALL, FAST_BLUR);
    CHECK_PIXEL(picture, 160, 20, 0, 255, 0, 2);
}

#define GREY_CARD                                                                                  \
    "{'entity':'a','size':[90,90,0.001],'color':'#7c7c7c','unlit':true}\n{'t':0,'entity':'a'}\n"
#define SHOW_FOG FAST_BLUR "--set look.fog=true "

// The card, of 0.2, is two half-distances away.
TEST(exponential_fog_hides_and_additive_fog_only_adds) {
    const Image *picture =
        draw_scene(DARK ",'fog':{'distance':5,'color':'#ffffff'}", GREY_CARD, SHOW_FOG);
    CHECK_NEAR(linear_green_at(picture, 160, 90), 0.25 * 0.2 + 0.75, 0.01);
    picture = draw_scene(DARK ",'fog':{'kind':'additive','distance':5,'color':'#ffffff'}",
                         GREY_CARD, SHOW_FOG);
    CHECK_NEAR(linear_green_at(picture, 160, 90), 0.2 + 0.75, 0.01);
}

// A line that misses a lamp by d gathers its light in proportion to 1 / d.
TEST(a_lamp_in_fog_has_a_haze_that_falls_off_with_distance) {
    const char *header =
        DARK ",'fog':{'kind':'exponential','distance':200,'color':'#000000','lamp_haze':20}";
    const char *lamp =
        "{'entity':'lamp','light':{'intensity':20,'range':20}}\n{'t':0,'entity':'lamp'}\n";
    const Image *picture = draw_scene(header, lamp, SHOW_FOG);
    const double near = linear_green_at(picture, 175, 90), far = linear_green_at(picture, 190, 90);
    CHECK(near > 0.05);
    CHECK_NEAR(near / far, 2, 0.25);
    CHECK_NEAR(linear_green_at(picture, 160, 74), near, 0.1 * near);
    CHECK(linear_green_at(draw_scene(header, lamp, SHOW_FOG "--set look.lamp_haze=0"), 175, 90) ==
          0);
}

// The block is half way from the lamp to the wall, so its shadow spans x = 2 to 6.
TEST(a_lamp_casts_a_shadow) {
    const char *lines = WHITE_WALL "{'entity':'lamp','light':{'intensity':30,'range':40}}\n"
                                   "{'t':0,'entity':'lamp','pos':[-4,0,4]}\n"
                                   "{'entity':'block','size':[2,2,0.01]}\n"
                                   "{'t':0,'entity':'block','pos':[0,0,2]}\n";
    const Image *shadowed = draw_scene(DARK, lines, FAST_BLUR "--subject block");
    const Image *lit = draw_scene(DARK ",'lamp_shadows':false", lines, FAST_BLUR "--subject block");
    for (int x = 186; x <= 214; x += 14)
        CHECK(linear_green_at(shadowed, x, 90) < 0.002 && linear_green_at(lit, x, 90) > 0.03);
    static const int unshadowed[][2] = {{176, 90}, {226, 90}, {200, 66}, {100, 90}};
    for (size_t i = 0; i < COUNT_OF(unshadowed); i++) {
        const int x = unshadowed[i][0], y = unshadowed[i][1];
        CHECK_NEAR(linear_green_at(shadowed, x, y), linear_green_at(lit, x, y), 0.01);
    }
}

// The mirror is 2 m below the camera. The card stands on it, 4 m tall, so its image hangs as far
// down.
TEST(a_polished_floor_mirrors_what_stands_on_it) {
    const char *lines = "{'entity':'floor','shape':'plane','size':60,'color':'#bcbcbc','metallic':"
                        "1,'roughness':0}\n"
                        "{'t':0,'entity':'floor','pos':[0,-2,0]}\n"
                        "{'entity':'card','size':[4,4,0.1],'color':'#00ff00','unlit':true}\n{'t':0,"
                        "'entity':'card'}\n";
    const Image *picture =
        draw_scene(DARK, lines, FAST_BLUR "--subject card --set look.reflections=1");
    CHECK_NEAR(linear_green_at(picture, 160, 130), 0.53, 0.04);
    CHECK_NEAR(linear_green_at(picture, 160, 136), 0.52, 0.04);
    CHECK(linear_green_at(picture, 160, 155) < 0.01 && linear_green_at(picture, 186, 130) < 0.01);
    CHECK(linear_green_at(draw_scene(DARK, lines, FAST_BLUR), 160, 130) == 0);
}

#define SHOW_WEATHER "--blur off --set look.weather=true "
#define DAYLIT ",'background':'#000000','ambient':'#ffffff'"

TEST(snow_falls_except_under_a_roof_and_holds_still_when_frozen) {
    const char *snow = DAYLIT ",'weather':{'kind':'snow'}";
    const Image *first = draw_scene(snow, "", SHOW_WEATHER);
    CHECK(bright_region(first, 0.05).count > 100);
    CHECK(psnr(first, export_test_frame("a.jsonl", 9, SHOW_WEATHER)) < 35);
    const Image *frozen =
        export_test_frame("a.jsonl", 0, SHOW_WEATHER "--from 0.5 --to 0.5 --set duration=1");
    CHECK(psnr(frozen, export_test_frame("a.jsonl", 9,
                                         SHOW_WEATHER "--from 0.5 --to 0.5 --set duration=1")) >
          90);
    const char *roof =
        "{'entity':'roof','size':[200,1,200],'color':'#000000'}\n{'t':0,'entity':'roof','pos':[0,"
        "30,0]}\n"
        "{'entity':'walker','size':1,'color':'#000000'}\n{'t':0,'entity':'walker'}\n";
    CHECK(bright_region(draw_scene(snow, roof, SHOW_WEATHER "--subject walker"), 0.05).count == 0);
}

RUN_TESTS(CASE(each_ambient_face_lights_what_faces_that_way),
          CASE(a_light_grid_is_interpolated_between_its_points),
          CASE(a_panorama_is_the_sky_and_lights_the_scene),
          CASE(exponential_fog_hides_and_additive_fog_only_adds),
          CASE(a_lamp_in_fog_has_a_haze_that_falls_off_with_distance), CASE(a_lamp_casts_a_shadow),
          CASE(a_polished_floor_mirrors_what_stands_on_it),
          CASE(snow_falls_except_under_a_roof_and_holds_still_when_frozen))

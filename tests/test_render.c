// The basics of a picture: projection, colour, textures, the sky, and which things are drawn.
#include "drawing.h"

#include <unistd.h>

TEST(plain_shows_colours_as_given_where_they_project) {
    start_card_scene();
    add_card("'color':'#808080'", 4, 2.05, (Vec3){5, 3}, ZERO_VECTOR);
    add_card("'color':'#ff0000','opacity':0.5", 2, 2, (Vec3){-5, -3}, ZERO_VECTOR);
    const Image *picture = export_test_frame("a.jsonl", 0, "--blur off --set blur.tolerance=0");
    CHECK_PIXEL(picture, 190, 50, 128, 128, 128, 0);
    CHECK_PIXEL(picture, 229, 69, 128, 128, 128, 0);
    CHECK(linear_green_at(picture, 189, 60) == 0 && linear_green_at(picture, 230, 60) == 0);
    CHECK_NEAR(linear_green_at(picture, 200, 49), 0.25 * 0.2159, 0.003); // a quarter of a pixel
    CHECK_PIXEL(picture, 110, 120, 188, 0, 0, 0); // one face, blended in linear light
}

TEST(a_scene_500_km_out_looks_the_same) {
    const Image *pictures[2];
    for (int i = 0; i < 2; i++) {
        const int offset = i * 500000;
        write_text("a.jsonl",
                   "{'retake_log':1}\n"
                   "{'entity':'a','shape':'sphere','size':0.1}\n"
                   "{'t':0,'camera':'game','pos':[%d,0,%d.3]}\n"
                   "{'t':0,'entity':'a','pos':[%d.013,0,%d]}\n"
                   "{'t':1,'entity':'a','pos':[%d.9,0,%d]}\n",
                   offset, offset, offset, offset, offset, offset);
        pictures[i] = export_test_frame("a.jsonl", 1, "");
    }
    CHECK(linear_green_at(pictures[0], 180, 90) > 0.1 && psnr(pictures[0], pictures[1]) > 55);
}

// Seen from above, with the sun 45 degrees up in +X. The slab is 4 m up, so its shadow is 4 m to
// the left.
TEST(the_sun_lights_by_angle_and_casts_shadows_that_blur) {
    write_text("a.jsonl", "{'retake_log':1,'sun':{'direction':[1,1,0],'color':'#ffffff'},"
                          "'ambient':'#000000'}\n"
                          "{'entity':'floor','shape':'plane','size':90,'color':'#ffffff'}\n"
                          "{'t':0,'entity':'floor'}\n"
                          "{'entity':'slab','size':[2,0.01,4]}\n"
                          "{'t':0,'entity':'slab','pos':[0,4,-60]}\n"
                          "{'t':1,'entity':'slab','pos':[0,4,60]}\n" OVERHEAD_CAMERA);
    const Image *picture = export_test_frame("a.jsonl", 15, "");
    CHECK_NEAR(linear_green_at(picture, 250, 90), sqrt(0.5), 0.005);
    CHECK_NEAR(linear_green_at(picture, 106, 90), sqrt(0.5), 0.005);
    CHECK(linear_green_at(picture, 113, 90) == 0 && linear_green_at(picture, 127, 90) == 0);
    CHECK_NEAR(linear_green_at(picture, 120, 110), sqrt(0.5) / 2, 0.1);
    CHECK_NEAR(
        linear_green_at(export_test_frame("a.jsonl", 15, "--set look.shadows=false"), 120, 90),
        sqrt(0.5), 0.005);
}

// The shadow maps of so small a subject span about 100 m towards the floor, which is 500 m away.
TEST(what_lies_beyond_the_shadow_maps_is_lit) {
    write_text("a.jsonl",
               "{'retake_log':1,'sun':{'direction':[0,1,0.001],'color':'#ffffff'},"
               "'ambient':'#000000','background':'#000000','subject':'fly'}\n"
               "{'entity':'floor','shape':'plane','size':9000,'color':'#ffffff'}\n"
               "{'t':0,'entity':'floor','pos':[0,-490,0]}\n"
               "{'entity':'fly','size':0.1}\n"
               "{'t':0,'entity':'fly','pos':[1,9,0]}\n" OVERHEAD_CAMERA "{'t':1,'event':'end'}\n");
    CHECK_PIXEL(export_test_frame("a.jsonl", 0, FAST_BLUR), 158, 90, 255, 255, 255, 0);
}

TEST(fog_thickens_with_distance_and_the_tone_curve_spares_mid_tones) {
    write_text("a.jsonl",
               "{'retake_log':1,'fog':{'color':'#ffffff','start':5,'end':25}}\n" CARD_SCENE_CAMERA);
    add_card("'color':'#000000'", 90, 90, ZERO_VECTOR, ZERO_VECTOR);
    CHECK(linear_green_at(export_test_frame("a.jsonl", 0, ""), 160, 90) == 0);
    const Image *picture =
        export_test_frame("a.jsonl", 0, "--set look.fog=true --set look.tone_curve=neutral");
    CHECK_NEAR(linear_green_at(picture, 160, 90), 0.25, 0.003);
    picture = export_test_frame(
        "a.jsonl", 0, "--set look.fog=true --set look.tone_curve=neutral --set look.exposure=2");
    CHECK(linear_green_at(picture, 160, 90) < linear_green_at(picture, 260, 90) &&
          linear_green_at(picture, 260, 90) < 1);
}

// Red, green, blue, and white with a quarter of full alpha.
#define FOUR_COLOR_PIXELS                                                                          \
    "\xff\0\0\xff"                                                                                 \
    "\0\xff\0\xff"                                                                                 \
    "\0\0\xff\xff"                                                                                 \
    "\xff\xff\xff\x40"

TEST(textures_are_upright_and_cut_out_or_blend) {
    write_test_png("a.png", 2, 2, FOUR_COLOR_PIXELS);
    static const struct {
        const char *alpha_mode;
        int white_corner_value;
    } cases[] = {{"OPAQUE", 255}, {"MASK", 0}, {"BLEND", 137}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *material = rt_format("'alphaMode':'%s','extensions':{'KHR_materials_unlit':{}},"
                                   "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},",
                                   cases[i].alpha_mode);
        write_square_gltf(material, "", "");
        free(material);
        start_card_scene();
        append_text("a.jsonl", "{'entity':'a','model':'a.gltf'}\n"
                               "{'t':0,'entity':'a'}\n"
                               "{'entity':'mirrored','model':'a.gltf'}\n"
                               "{'t':0,'entity':'mirrored','pos':[9,0,0],'scale':[-1,1,1]}\n"
                               "{'entity':'away','model':'a.gltf'}\n"
                               "{'t':0,'entity':'away','pos':[-9,0,0],'rot':[0,1,0,0]}\n");
        const Image *picture = export_test_frame("a.jsonl", 0, "");
        CHECK_PIXEL(picture, 140, 70, 255, 0, 0, 0);
        CHECK_PIXEL(picture, 180, 70, 0, 255, 0, 0);
        CHECK_PIXEL(picture, 140, 110, 0, 0, 255, 0);
        CHECK_NEAR(image_pixel(picture, 180, 110)[0], cases[i].white_corner_value, 0);
        CHECK_PIXEL(picture, 270, 70, 255, 0, 0, 0);
        CHECK_PIXEL(picture, 50, 70, 0, 0, 0, 0);
    }
}

TEST(each_face_of_the_sky_is_where_the_manual_says) {
    static const struct {
        const char *name;
        const char *direction;
    } faces[] = {{"front", "0,0,1"},  {"back", "0,0,-1"},  {"left", "1,0,0"},
                 {"right", "-1,0,0"}, {"up", "0,1,0.001"}, {"down", "0,-1,0.001"}};
    write_test_png("corners.png", 2, 2, FOUR_COLOR_PIXELS);
    write_test_png("black.png", 1, 1, "\0\0\0\xff");
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        write_text("a.jsonl", "{'retake_log':1,'sky':{");
        for (size_t j = 0; j < COUNT_OF(faces); j++)
            append_text("a.jsonl", "'%s':'%s.png'%s", faces[j].name, i == j ? "corners" : "black",
                        j + 1 < COUNT_OF(faces) ? "," : "}}\n");
        append_text("a.jsonl", "{'t':0,'trauma':0}\n"
                               "{'t':1,'trauma':0}\n");
        char *options =
            rt_format("--set camera.type=fixed --set camera.pos=[0,0,0] --set camera.fov=90 "
                      "--set camera.look_at=[%s] --blur fast",
                      faces[i].direction);
        const Image *picture = export_test_frame("a.jsonl", 0, options);
        CHECK_PIXEL(picture, 100, 30, 255, 0, 0, 0);
        CHECK_PIXEL(picture, 220, 30, 0, 255, 0, 0);
        CHECK_PIXEL(picture, 100, 150, 0, 0, 255, 0);
        free(options);
    }
}

TEST(a_frame_is_the_same_alone_as_in_a_run) {
    CHECK(symlink(SOURCE_ROOT "/replays/arena.take", "arena.take") == 0);
    CHECK(run_retake("export arena.take --size 160x90 --fps 1 --shutter 6 --to 5 -o run%%d.png") ==
          0);
    for (int frame = 4; frame > 0; frame -= 2) {
        CHECK(
            run_retake("export arena.take --size 160x90 --fps 1 --shutter 6 --frames %d -o one.png",
                       frame) == 0);
        char *name = rt_format("run%d.png", frame);
        Image alone = load_image_file("one.png");
        Image in_run = load_image_file(name);
        assert_memory_equal(alone.pixels, in_run.pixels, 4 * image_pixel_count(&alone));
        image_free(&alone);
        image_free(&in_run);
        free(name);
    }
}

TEST(each_clip_shows_its_own_replay) {
    start_card_scene();
    add_card("'color':'#00ff00'", 4, 4, (Vec3){8, 0, 0}, ZERO_VECTOR);
    CHECK(rename("a.jsonl", "b.jsonl") == 0);
    start_card_scene();
    add_card("'color':'#00ff00'", 4, 4, (Vec3){-8, 0, 0}, ZERO_VECTOR);
    write_text("s.json", "{'replay':'a.jsonl','clips':[{},{'replay':'b.jsonl'},{}]}");
    CHECK(run_retake("export s.json --preset plain --size 320x180 --fps 1 -o clip%%d.png") == 0);
    for (int frame = 0; frame < 3; frame++) {
        char *name = rt_format("clip%d.png", frame);
        Image picture = load_image_file(name);
        CHECK(linear_green_at(&picture, 240, 90) == (frame == 1) &&
              linear_green_at(&picture, 80, 90) == (frame != 1));
        image_free(&picture);
        free(name);
    }
}

TEST(in_first_person_the_subject_and_what_it_carries_are_not_drawn) {
    start_card_scene();
    append_text("a.jsonl", "{'entity':'hero','shape':'box','size':[1,2,1]}\n"
                           "{'t':0,'entity':'hero'}\n"
                           "{'entity':'visor','parent':'hero','color':'#00ff00','unlit':true,"
                           "'size':[9,9,0.1]}\n"
                           "{'t':0,'entity':'visor','pos':[0,0,1]}\n");
    const char *first_person = "--subject hero --set camera.type=first_person";
    CHECK(linear_green_at(export_test_frame("a.jsonl", 0, first_person), 160, 90) == 0);
    char *with_body = rt_format("%s --set camera.body=true", first_person);
    CHECK(linear_green_at(export_test_frame("a.jsonl", 0, with_body), 160, 90) == 1);
    free(with_body);
}

TEST(a_real_race_shows_a_red_kart_on_sand_under_a_blue_sky) {
    const Image *picture =
        export_test_frame(stk_file("replay/standard_intermediate_hacienda.replay"), 0, "--from 2");
    Vec3 sky = rgb_at(picture, 100, 8);
    Vec3 road = rgb_at(picture, 160, 170);
    Vec3 kart = rgb_at(picture, 160, 102);
    CHECK(sky.z > sky.x + 50 && road.x > road.y && road.y > road.z + 30 &&
          kart.x > 2 * kart.y + 50);
}

RUN_TESTS(CASE(plain_shows_colours_as_given_where_they_project),
          CASE(a_scene_500_km_out_looks_the_same),
          CASE(the_sun_lights_by_angle_and_casts_shadows_that_blur),
          CASE(what_lies_beyond_the_shadow_maps_is_lit),
          CASE(fog_thickens_with_distance_and_the_tone_curve_spares_mid_tones),
          CASE(textures_are_upright_and_cut_out_or_blend),
          CASE(each_face_of_the_sky_is_where_the_manual_says),
          CASE(a_frame_is_the_same_alone_as_in_a_run), CASE(each_clip_shows_its_own_replay),
          CASE(in_first_person_the_subject_and_what_it_carries_are_not_drawn),
          CASE(a_real_race_shows_a_red_kart_on_sand_under_a_blue_sky))

// Materials, lights, fog and the stage, against values worked out from their definitions.
#include "drawing.h"

// Head on, GGX gives F0 / (4 alpha^2) of the light, where alpha is the roughness squared.
TEST(a_metal_reflects_the_sun_by_its_colour_and_roughness) {
    write_test_png("a.png", 2, 1,
                   "\0\xff\xff\xff"
                   "\0\xff\0\xff");
    const Image *picture = draw_lit_square("'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0,1],"
                                           "'roughnessFactor':0.7071},",
                                           "[0,0,1]", 1, "#000000");
    CHECK_NEAR(linear_green_at(picture, 160, 90), 0.5 / (4 * 0.25), 0.02);
    CHECK(image_pixel(picture, 160, 90)[2] < 8);
    // Here the half vector is 13.2 degrees off the normal, where the lobe is 0.75 of its peak.
    CHECK_NEAR(linear_green_at(picture, 195, 55), 0.5 * 0.75 / 0.95, 0.03);
    // The map makes the right half a diffuse dielectric. The left half is a fully rough metal,
    // which reflects a quarter of the light.
    picture = draw_lit_square("'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0}},",
                              "[0,0,1]", 0.5, "#000000");
    CHECK_NEAR(linear_green_at(picture, 158, 90), 0.5 / 4, 0.01);
    CHECK_NEAR(linear_green_at(picture, 162, 90), 0.5 * (0.96 + 0.01), 0.01);
}

// The normals lean 30 degrees right, left, up and down. The sun is 60 degrees off, to the right or
// above.
TEST(a_normal_map_turns_the_surface_as_gltf_has_it) {
    write_test_png("a.png", 4, 1,
                   "\xbf\x80\xee\xff"
                   "\x40\x80\xee\xff"
                   "\x80\xbf\xee\xff"
                   "\x80\x40\xee\xff");
    const Image *picture = draw_lit_square(DIFFUSE_MATERIAL "'normalTexture':{'index':0},",
                                           "[0.866,0,0.5]", 1, "#000000");
    CHECK_NEAR(linear_green_at(picture, 130, 90), 0.866, 0.02);
    CHECK_NEAR(linear_green_at(picture, 150, 90), 0, 0.02);
    picture = draw_lit_square(DIFFUSE_MATERIAL "'normalTexture':{'index':0},", "[0,0.866,0.5]", 1,
                              "#000000");
    CHECK_NEAR(linear_green_at(picture, 170, 90), 0.866, 0.02);
    CHECK_NEAR(linear_green_at(picture, 190, 90), 0, 0.02);
}

TEST(an_occlusion_map_dims_only_the_sky_and_an_emissive_map_needs_no_light) {
    write_test_png("a.png", 2, 1,
                   "\xff\xff\xff\xff"
                   "\x80\x80\x80\xff");
    const Image *picture = draw_lit_square(DIFFUSE_MATERIAL "'occlusionTexture':{'index':0},",
                                           "[0,1,0]", 0, "#c0c0c0");
    CHECK_NEAR(linear_green_at(picture, 180, 90) / linear_green_at(picture, 140, 90), 128 / 255.0,
               0.015);
    picture = draw_lit_square(DIFFUSE_MATERIAL "'occlusionTexture':{'index':0},", "[0,0,1]", 0.5,
                              "#000000");
    CHECK_NEAR(linear_green_at(picture, 180, 90), 0.5, 0.005);
    picture =
        draw_lit_square("'emissiveTexture':{'index':0},'emissiveFactor':[0,0.5,0],"
                        "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}},",
                        "[0,1,0]", 0, "#000000");
    CHECK(linear_green_at(picture, 140, 90) == 1);
    CHECK_NEAR(linear_green_at(picture, 180, 90), 2 * 0.2159, 0.01);
}

TEST(a_point_light_falls_off_with_the_square_of_distance_and_a_spot_keeps_to_its_cone) {
    start_lit_scene("[0,0,1]", 0, "#000000",
                    WHITE_WALL "{'entity':'lamp','light':{'intensity':8,'range':14}}\n"
                               "{'t':0,'entity':'lamp','pos':[-7.95,0.05,4]}\n"
                               "{'entity':'spot','light':{'intensity':8,'range':14,'cone':60,"
                               "'color':'#00ff00'}}\n"
                               "{'t':0,'entity':'spot','pos':[9.05,0.05,4],'rot':[0,1,0,0]}\n");
    const Image *picture = export_test_frame("a.jsonl", 0, FAST_BLUR);
    CHECK_NEAR(linear_green_at(picture, 80, 89), 8 / 16.0, 0.012);
    CHECK_NEAR(linear_green_at(picture, 50, 89), 8 / 25.0 * 0.8, 0.012);
    CHECK_NEAR(linear_green_at(picture, 250, 89), 8 / 16.0, 0.012);
    CHECK(linear_green_at(picture, 250 + 24, 89) == 0 && image_pixel(picture, 250, 89)[0] == 0);
    CHECK_NEAR(
        linear_green_at(export_test_frame("a.jsonl", 0, FAST_BLUR "--set look.lamps=0.5"), 80, 89),
        0.25, 0.01);
}

TEST(the_sky_lights_each_side_with_its_own_colour) {
    write_test_png("red.png", 1, 1, "\xff\0\0\xff");
    write_test_png("blue.png", 1, 1, "\0\0\xff\xff");
    write_test_png("grey.png", 1, 1, "\x60\x60\x60\xff");
    write_text("a.jsonl", "{'retake_log':1,'sun':{'intensity':0},'sky':{'left':'red.png',"
                          "'right':'blue.png','up':'grey.png','down':'grey.png','front':'grey.png',"
                          "'back':'grey.png'}}\n" CARD_SCENE_CAMERA
                          "{'entity':'a','shape':'sphere','size':8,'color':'#ffffff'}\n"
                          "{'t':0,'entity':'a'}\n"
                          "{'t':1,'entity':'a'}\n");
    const Image *picture = export_test_frame("a.jsonl", 0, FAST_BLUR);
    Vec3 plus_x = rgb_at(picture, 198, 90);
    Vec3 minus_x = rgb_at(picture, 121, 90);
    CHECK(plus_x.x > plus_x.z + 15 && minus_x.z > minus_x.x + 15);
    CHECK(linear_green_at(picture, 160, 52) > 1.5 * linear_green_at(picture, 160, 127));
}

#define MIST                                                                                       \
    FAST_BLUR "--set look.fog=true --set look.mist.distance=10 --set look.mist.color=#ffffff"

// Along a ray that climbs 5 m, the density's mean is (1 - e^-2.5) / 2.5 of that at its start.
TEST(mist_halves_at_its_distance_and_thins_with_height) {
    start_card_scene();
    add_card("'color':'#000000'", 90, 90, ZERO_VECTOR, ZERO_VECTOR);
    CHECK_NEAR(linear_green_at(export_test_frame("a.jsonl", 0, MIST), 160, 90), 0.5, 0.005);
    const Image *picture = export_test_frame("a.jsonl", 0, MIST " --set look.mist.height=2");
    CHECK_NEAR(linear_green_at(picture, 160, 40), 1 - exp2(-sqrt(125) / 10 * (1 - exp(-2.5)) / 2.5),
               0.01);
    CHECK(linear_green_at(picture, 160, 140) > 0.95);
}

TEST(ambient_occlusion_darkens_a_corner_and_not_a_flat_wall) {
    start_lit_scene("[0,0,1]", 0, "#c0c0c0",
                    WHITE_WALL "{'entity':'box','size':[4,4,4]}\n"
                               "{'t':0,'entity':'box','pos':[6,0,1]}\n");
    const Image *plain = export_test_frame("a.jsonl", 0, FAST_BLUR "--subject box");
    const Image *shaded =
        export_test_frame("a.jsonl", 0, FAST_BLUR "--subject box --set look.occlusion=1");
    CHECK(linear_green_at(shaded, 197, 90) < 0.8 * linear_green_at(plain, 197, 90));
    CHECK_NEAR(linear_green_at(shaded, 60, 90), linear_green_at(plain, 60, 90), 0.004);
}

// The same picture at two scales: the shadow maps and the grid follow the size of the action.
TEST(bare_telemetry_gets_a_ground_with_a_grid_and_a_shadow_at_any_scale) {
    static const double scales[] = {0.1, 1000};
    const Image *previous = NULL;
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const double scale = scales[i];
        write_text("a.jsonl",
                   "{'retake_log':1}\n"
                   "{'entity':'a','size':%g}\n"
                   "{'t':0,'entity':'a','pos':[0,%g,0]}\n"
                   "{'t':1,'entity':'a','pos':[0,%g,%g]}\n",
                   scale, scale, scale, 9 * scale);
        const Image *picture = export_test_frame(
            "a.jsonl", 0, "--shutter 0 --set look.stage=true --set camera.coverage=0.03");
        CHECK(rgb_at(picture, 160, 4).z > rgb_at(picture, 160, 4).x + 30 &&
              linear_green_at(picture, 20, 170) > 0.1);
        CHECK(!previous || psnr(previous, picture) > 27);
        previous = picture;
    }
    const Image *unshadowed = export_test_frame(
        "a.jsonl", 0,
        "--shutter 0 --set look.stage=true --set camera.coverage=0.03 --set look.shadows=false");
    int shadowed_count = 0;
    for (int y = 0; y < TEST_FRAME_HEIGHT; y++) {
        for (int x = 0; x < TEST_FRAME_WIDTH; x++)
            shadowed_count +=
                linear_green_at(previous, x, y) < 0.6 * linear_green_at(unshadowed, x, y);
    }
    CHECK(shadowed_count > 150);
}

TEST(entities_with_no_shape_get_stand_ins_only_on_the_stage) {
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'entity':'a'}\n"
                          "{'t':0,'entity':'a','pos':[0,1,0]}\n"
                          "{'t':1,'entity':'a','pos':[5,1,0]}\n");
    Vec3 stand_in =
        rgb_at(export_test_frame("a.jsonl", 0, FAST_BLUR "--set look.stage=true"), 160, 84);
    CHECK(stand_in.x > stand_in.z + 60);
    CHECK_PIXEL(export_test_frame("a.jsonl", 0, FAST_BLUR), 160, 84, 0, 0, 0, 0);
}

RUN_TESTS(CASE(a_metal_reflects_the_sun_by_its_colour_and_roughness),
          CASE(a_normal_map_turns_the_surface_as_gltf_has_it),
          CASE(an_occlusion_map_dims_only_the_sky_and_an_emissive_map_needs_no_light),
          CASE(a_point_light_falls_off_with_the_square_of_distance_and_a_spot_keeps_to_its_cone),
          CASE(the_sky_lights_each_side_with_its_own_colour),
          CASE(mist_halves_at_its_distance_and_thins_with_height),
          CASE(ambient_occlusion_darkens_a_corner_and_not_a_flat_wall),
          CASE(bare_telemetry_gets_a_ground_with_a_grid_and_a_shadow_at_any_scale),
          CASE(entities_with_no_shape_get_stand_ins_only_on_the_stage))

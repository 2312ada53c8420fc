// Materials beyond glTF's core: transmission, extra lobes, lightmaps, layers, lines and decals.
#include "drawing.h"

#define MATERIAL_EXTENSION(name, keys) "'extensions':{'KHR_materials_" name "':{" keys "}},"
#define UNLIT MATERIAL_EXTENSION("unlit", "")
#define SMOOTH_DIELECTRIC(color)                                                                   \
    "'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':0,'baseColorFactor':" color "},"
#define BLACK_DIELECTRIC "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[0,0,0,1]},"

// The square stands in the dark, 2 m in front of a white card whose right edge is at x = 2.4.
static const Image *draw_pane(const char *material) {
    write_square_gltf(material, "", "");
    start_lit_scene("[0,1,0]", 0, "#000000",
                    "{'entity':'a','model':'a.gltf'}\n{'t':0,'entity':'a'}\n");
    add_card("'color':'#ffffff'", 20, 20, (Vec3){-7.6, 0, -2}, ZERO_VECTOR);
    return export_test_frame("a.jsonl", 0, FAST_BLUR);
}

// Glass reflects 4% head on, and lets the rest through.
TEST(a_thin_pane_tints_what_is_behind_it_and_does_not_shift_it) {
    const Image *picture = draw_pane(SMOOTH_DIELECTRIC("[1,0.5,0,1]") MATERIAL_EXTENSION(
        "transmission", "'transmissionFactor':1"));
    CHECK_NEAR(linear_green_at(picture, 160, 90), 0.96 * 0.5, 0.01);
    CHECK_PIXEL(picture, 160, 90, 250, 184, 0, 3);
    CHECK(linear_green_at(picture, 178, 90) > 0.4 && linear_green_at(picture, 181, 90) < 0.01);
}

// A ray through x = 2.09 meets the pane at 11.8 degrees. In glass it goes on at 7.8 degrees, and so
// after 2 m it is at x = 2.36, still on the card. Unbent, the card ends at x = 2.
TEST(a_solid_refracts_and_absorbs_by_its_thickness) {
    const Image *picture = draw_pane(SMOOTH_DIELECTRIC(
        "[1,1,1,1]") "'extensions':{'KHR_materials_transmission':{'transmissionFactor':1},"
                     "'KHR_materials_volume':{'thicknessFactor':2,'attenuationDistance':1,"
                     "'attenuationColor':[1,0.5,1]}},");
    CHECK_NEAR(linear_green_at(picture, 160, 90), 0.96 * 0.5 * 0.5, 0.01);
    CHECK(linear_green_at(picture, 180, 90) > 0.15 && linear_green_at(picture, 183, 90) < 0.02);
}

// Later rounds draw only the tiles on the card's edge, and rough glass reads far beyond those.
TEST(rough_glass_is_the_same_in_every_tile) {
    draw_pane("'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':0.9,'baseColorFactor':["
              "1,0.5,1,1]}," MATERIAL_EXTENSION("transmission", "'transmissionFactor':1"));
    const Image *reference = export_test_frame("a.jsonl", 0, "--blur reference --samples 32");
    const Image *picture = export_test_frame("a.jsonl", 0, "--tolerance 0.5");
    for (int x = 122; x < 160; x += 4)
        CHECK_NEAR(linear_green_at(picture, x, 55), linear_green_at(reference, x, 55), 0.01);
}

// Head on, GGX gives F0 / (4 alpha^2) of the light, where alpha is the roughness squared.
TEST(specular_glossiness_and_a_clear_coat_have_their_highlights) {
    const Image *picture =
        draw_lit_square(MATERIAL_EXTENSION("pbrSpecularGlossiness",
                                           "'diffuseFactor':[0,0,0,1],"
                                           "'specularFactor':[1,0.5,0],'glossinessFactor':0.2929"),
                        "[0,0,1]", 1, "#000000");
    CHECK_NEAR(linear_green_at(picture, 160, 90), 0.5 / (4 * 0.25), 0.02);
    CHECK(image_pixel(picture, 160, 90)[2] < 8);
    picture =
        draw_lit_square(BLACK_DIELECTRIC MATERIAL_EXTENSION(
                            "clearcoat", "'clearcoatFactor':1,'clearcoatRoughnessFactor':0.5"),
                        "[0,0,1]", 1, "#000000");
    const double coat = 0.04 / (4 * 0.0625), base = 0.96 * 0.04 / 4;
    CHECK_NEAR(linear_green_at(picture, 160, 90), coat + base, 0.01);
}

// With the sun 60 degrees off, the half vector is 30 degrees off. At a roughness of 1 the Charlie
// distribution is then 3 sin(30) / (2 pi), and Neubelt's visibility term is 1/4.
TEST(sheen_shows_where_the_light_grazes) {
    const char *cloth = BLACK_DIELECTRIC
        "'extensions':{'KHR_materials_specular':{'specularFactor':0},"
        "'KHR_materials_sheen':{'sheenColorFactor':[0,1,0],'sheenRoughnessFactor':1}},";
    CHECK_NEAR(linear_green_at(draw_lit_square(cloth, "[0.866,0,0.5]", 1, "#000000"), 160, 90),
               0.75 / 4 * 0.5, 0.005);
    CHECK(linear_green_at(draw_lit_square(cloth, "[0,0,1]", 1, "#000000"), 160, 90) < 0.01);
}

TEST(a_lightmap_takes_the_place_of_the_ambient_light) {
    write_test_png("a.png", 2, 1,
                   "\xff\xff\xff\xff"
                   "\0\0\0\xff");
    const Image *picture = draw_lit_square(
        DIFFUSE_MATERIAL "'extras':{'retake_lightmap':{'index':0,'intensity':0.3}},", "[0,0,1]",
        0.2, "#ffffff");
    CHECK_NEAR(linear_green_at(picture, 140, 90), 0.3 + 0.2, 0.01);
    CHECK_NEAR(linear_green_at(picture, 180, 90), 0.2, 0.01);
}

// The base is 0.4, and the layer's picture is white on the left and black on the right.
static const Image *draw_layer(const char *layer_keys, int frame) {
    write_test_png("a.png", 2, 1,
                   "\xff\xff\xff\xff"
                   "\0\0\0\xff");
    char *material = rt_format(UNLIT "'pbrMetallicRoughness':{'baseColorFactor':[0.4,0.4,0.4,1]},"
                                     "'extras':{'retake_layers':[{'index':0,%s}]},",
                               layer_keys);
    write_square_gltf(material, "", "");
    free(material);
    start_lit_scene("[0,0,1]", 0, "#000000",
                    "{'entity':'a','model':'a.gltf'}\n{'t':0,'entity':'a'}\n");
    return export_test_frame("a.jsonl", frame, FAST_BLUR "--shutter 0");
}

TEST(a_layer_blends_multiplies_adds_scrolls_and_plays_frames) {
    static const struct {
        const char *keys;
        int frame;
        double left, right;
    } layers[] = {
        {"'blend':'blend','color':[1,1,1,0.5]", 0, 0.7, 0.2},
        {"'blend':'multiply','color':[0.5,0.5,0.5,1]", 0, 0.2, 0},
        {"'blend':'add','color':[0.25,0.25,0.25,1]", 0, 0.65, 0.4},
        {"'scroll':[1,0]", 15, 0, 1},
        {"'columns':2,'fps':2", 5, 1, 1},
        {"'columns':2,'fps':2", 20, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        const Image *picture = draw_layer(layers[i].keys, layers[i].frame);
        CHECK_NEAR(linear_green_at(picture, 140, 90), layers[i].left, 0.01);
        CHECK_NEAR(linear_green_at(picture, 180, 90), layers[i].right, 0.01);
    }
}

// Texture 0 is white on the left, and transparent on the right. The square is 80 pixels across.
static const Image *draw_stages(const char *keys, int frame) {
    write_test_png("a.png", 2, 1,
                   "\xff\xff\xff\xff"
                   "\xff\xff\xff\0");
    char *material = rt_format("'extras':{'retake_stages':{%s}},", keys);
    write_square_gltf(material, "", "");
    free(material);
    start_lit_scene("[0,0,1]", 0, "#000000",
                    "{'entity':'a','model':'a.gltf'}\n{'t':0,'entity':'a'}\n"
                    "{'t':0.5,'entity':'a','material_start':0.5}\n");
    return export_test_frame("a.jsonl", frame, FAST_BLUR "--shutter 0");
}

TEST(stages_blend_test_alpha_and_deform_on_their_entity_s_clock) {
    const Image *picture = draw_stages(
        "'stages':[{'color':[0.4,0.4,0.4,1]},{'textures':[{'index':0}],'color':[0.4,0,0.8,1],"
        "'source':'one','destination':'one','alpha_test':'from_half'}]",
        0);
    CHECK_PIXEL(picture, 140, 90, 204, 102, 255, 2);
    CHECK_PIXEL(picture, 180, 90, 102, 102, 102, 2);
    const char *moving = "'stages':[{}],'deforms':[{'direction':[1,0,0],"
                         "'wave':{'shape':'sawtooth','amplitude':10,'frequency':1}}]";
    CHECK_NEAR(bright_region(draw_stages(moving, 9), 0.5).left, 150, 1);
    CHECK_NEAR(bright_region(draw_stages(moving, 18), 0.5).left, 130, 1);
}

TEST(a_wrong_key_of_a_stage_is_named) {
    write_test_png("a.png", 1, 1, "\xff\xff\xff\xff");
    write_square_gltf("'extras':{'retake_stages':{'stages':[{'uv':'third'}]}},", "", "");
    check_refused("info a.gltf", 1, "\"uv\" must be");
}

TEST(misspelt_extras_are_named_in_a_warning) {
    draw_lit_square(
        "'extras':{'retake_lighmap':{'index':0},'retake_layers':[{'index':0,'blend':'mult'}]},",
        "[0,0,1]", 1, "#000000");
    CHECK_CONTAINS(read_text("stderr"), "retake_lighmap, a layer's blend other than");
}

static const Image *draw_square_in_mode(int mode) {
    write_square_gltf(UNLIT, "", "");
    json_t *gltf = json_load_file("a.gltf", 0, NULL);
    json_t *mesh = json_array_get(json_object_get(gltf, "meshes"), 0);
    json_object_set_new(json_array_get(json_object_get(mesh, "primitives"), 0), "mode",
                        json_integer(mode));
    CHECK(json_dump_file(gltf, "a.gltf", 0) == 0);
    json_decref(gltf);
    start_lit_scene("[0,0,1]", 0, "#000000",
                    "{'entity':'a','model':'a.gltf'}\n{'t':0,'entity':'a'}\n");
    return export_test_frame("a.jsonl", 0, FAST_BLUR);
}

static double green_across(const Image *picture, int x, int y) {
    return linear_green_at(picture, x - 1, y) + linear_green_at(picture, x, y);
}

// The vertices make two lines, down the square's left and right edges.
TEST(lines_and_points_are_drawn) {
    const Image *picture = draw_square_in_mode(1);
    CHECK(green_across(picture, 120, 90) > 0.2 && green_across(picture, 200, 90) > 0.2);
    CHECK(linear_green_at(picture, 160, 90) == 0 && linear_green_at(picture, 160, 50) == 0);
    picture = draw_square_in_mode(0);
    const PixelRegion corners = bright_region(picture, 0.02);
    CHECK_NEAR(corners.left, 119, 1);
    CHECK_NEAR(corners.bottom, 130, 1);
    CHECK(corners.count < 40 && green_across(picture, 120, 90) == 0);
}

// From above, +X is to the right and +Z is down. The block's top is over the decal's box.
TEST(a_decal_is_projected_down_onto_what_is_inside_its_box) {
    write_test_png("a.png", 2, 2,
                   "\xff\0\0\xff"
                   "\0\xff\0\xff"
                   "\0\0\xff\xff"
                   "\0\0\0\0");
    write_text(
        "a.jsonl",
        "{'retake_log':1,'background':'#000000','sun':{'intensity':0},'ambient':'#ffffff'}"
        "\n" OVERHEAD_CAMERA "{'entity':'floor','shape':'plane','size':40,'color':'#808080'}\n"
        "{'entity':'block','size':[1,2,1],'color':'#808080'}\n"
        "{'entity':'mark','shape':'decal','size':[8,1,4],'image':'a.png','pixelated':true}\n"
        "{'t':0,'entity':'floor'}\n{'t':0,'entity':'block','pos':[-2,1,-1]}\n"
        "{'t':0,'entity':'mark'}\n{'t':0.5,'entity':'mark','gone':true}\n{'t':1,'event':'end'}\n");
    const Image *picture = export_test_frame("a.jsonl", 0, FAST_BLUR);
    CHECK_PIXEL(picture, 152, 80, 255, 0, 0, 3);
    CHECK_PIXEL(picture, 180, 80, 0, 255, 0, 3);
    CHECK_PIXEL(picture, 140, 100, 0, 0, 255, 3);
    CHECK_PIXEL(picture, 180, 100, 128, 128, 128, 3);
    CHECK_PIXEL(picture, 135, 77, 128, 128, 128, 3); // the block
    CHECK_PIXEL(picture, 180, 65, 128, 128, 128, 3); // outside
    CHECK_PIXEL(export_test_frame("a.jsonl", 20, FAST_BLUR), 180, 80, 128, 128, 128, 3);
}

RUN_TESTS(CASE(a_thin_pane_tints_what_is_behind_it_and_does_not_shift_it),
          CASE(a_solid_refracts_and_absorbs_by_its_thickness),
          CASE(rough_glass_is_the_same_in_every_tile),
          CASE(specular_glossiness_and_a_clear_coat_have_their_highlights),
          CASE(sheen_shows_where_the_light_grazes),
          CASE(a_lightmap_takes_the_place_of_the_ambient_light),
          CASE(a_layer_blends_multiplies_adds_scrolls_and_plays_frames),
          CASE(stages_blend_test_alpha_and_deform_on_their_entity_s_clock),
          CASE(a_wrong_key_of_a_stage_is_named), CASE(misspelt_extras_are_named_in_a_warning),
          CASE(lines_and_points_are_drawn),
          CASE(a_decal_is_projected_down_onto_what_is_inside_its_box))

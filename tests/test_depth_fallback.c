// Drawing on a driver without ARB_clip_control, such as that of macOS. Mesa is told to hide the
// extension, and its software device is used whatever else the machine has.
#include "drawing.h"

static const Image *export_on_mesa(bool has_clip_control, int frame, const char *options) {
    if (!has_clip_control)
        setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_clip_control", true);
    char *all_options = rt_format("--device software %s", options);
    const Image *picture = export_test_frame("a.jsonl", frame, all_options);
    free(all_options);
    unsetenv("MESA_EXTENSION_OVERRIDE");
    return picture;
}

// The fallback's only visible trait is its coarser depth. Two cards that are 10 cm apart at 5 km
// get the same depth there, so the farther one, which is drawn later, covers the nearer.
TEST(hiding_the_extension_makes_the_renderer_use_its_fallback) {
    start_card_scene();
    add_card("'color':'#00ff00'", 4000, 4000, (Vec3){0, 0, -5000}, ZERO_VECTOR);
    add_card("'color':'#ff0000'", 4000, 4000, (Vec3){0, 0, -5000.1}, ZERO_VECTOR);
    CHECK_PIXEL(export_on_mesa(true, 0, FAST_BLUR), 150, 85, 0, 255, 0, 0);
    CHECK_PIXEL(export_on_mesa(false, 0, FAST_BLUR), 150, 85, 255, 0, 0, 0);
}

// With `max`, later rounds draw only the tiles of the moving edge, which clears depth another way.
TEST(the_fallback_orders_surfaces_blends_and_blurs) {
    static const char *const qualities[] = {"--blur fast", "--blur max"};
    write_text("a.jsonl", "{'retake_log':1,'background':'#0000ff'}\n" CARD_SCENE_CAMERA
                          "{'t':1,'event':'end'}\n");
    add_card("'color':'#808080'", 4, 4, (Vec3){-10, 4, 0}, ZERO_VECTOR);
    add_card("'color':'#00ff00'", 16, 16, (Vec3){-20, 8, -10}, ZERO_VECTOR);
    add_card("'color':'#ff0000','opacity':0.5", 4, 4, (Vec3){10, 4, 0}, ZERO_VECTOR);
    // Its left edge is at pixel 160, and moves 40 pixels while the shutter is open.
    add_card("'color':'#ffffff'", 12, 4, (Vec3){6.05, -5, 0}, (Vec3){240});
    for (size_t i = 0; i < COUNT_OF(qualities); i++) {
        const Image *picture = export_on_mesa(false, 15, qualities[i]);
        CHECK_PIXEL(picture, 60, 50, 128, 128, 128, 0); // in front of the green card
        CHECK_PIXEL(picture, 30, 50, 0, 255, 0, 0);
        CHECK_PIXEL(picture, 260, 50, 188, 0, 188, 1); // half red and half sky, in linear light
        CHECK_PIXEL(picture, 160, 20, 0, 0, 255, 0);
        CHECK_NEAR(linear_green_at(picture, 160, 140), 0.5, 0.03);
    }
}

// Seen from above, with the sun 45 degrees up in +X. The slab is 4 m up, so its shadow is 4 m, or
// 40 pixels, to the left.
TEST(the_fallback_casts_sun_shadows) {
    write_text("a.jsonl", "{'retake_log':1,'sun':{'direction':[1,1,0],'color':'#ffffff'},"
                          "'ambient':'#000000'}\n" OVERHEAD_CAMERA
                          "{'entity':'floor','shape':'plane','size':90,'color':'#ffffff'}\n"
                          "{'t':0,'entity':'floor'}\n"
                          "{'entity':'slab','size':[2,0.01,4]}\n"
                          "{'t':0,'entity':'slab','pos':[0,4,0]}\n"
                          "{'t':1,'event':'end'}\n");
    const Image *picture = export_on_mesa(false, 0, FAST_BLUR);
    CHECK(linear_green_at(picture, 120, 90) == 0);
    CHECK_NEAR(linear_green_at(picture, 100, 90), sqrt(0.5), 0.005);
    CHECK_NEAR(linear_green_at(picture, 250, 90), sqrt(0.5), 0.005);
}

// The ground's shader computes its own depth, which must agree with that of meshes and of the sky.
TEST(the_fallback_draws_the_stage_as_the_extension_does) {
    write_text("a.jsonl", "{'retake_log':1,'stage':true,'ground_height':0}\n"
                          "{'t':0,'camera':'game','pos':[0,2,10]}\n"
                          "{'entity':'half_buried','shape':'sphere','size':4,'color':'#ff8030'}\n"
                          "{'t':0,'entity':'half_buried'}\n"
                          "{'t':1,'event':'end'}\n");
    const char *options = "--blur off --set look.stage=true";
    const Image *with_extension = export_on_mesa(true, 0, options);
    const Image *with_fallback = export_on_mesa(false, 0, options);
    CHECK(linear_green_at(with_fallback, 20, 170) > 0.1);
    CHECK(psnr(with_extension, with_fallback) > 55);
}

RUN_TESTS(CASE(hiding_the_extension_makes_the_renderer_use_its_fallback),
          CASE(the_fallback_orders_surfaces_blends_and_blurs), CASE(the_fallback_casts_sun_shadows),
          CASE(the_fallback_draws_the_stage_as_the_extension_does))

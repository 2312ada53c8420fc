// A recording's own particles and beams, and the parts of an explosion.
#include "drawing.h"

#define GREEN_SQUARES "'kind':'particles','image':'a.png','color':'#00ff00','glow':1,"

// The emitter is at the origin from 0.1 s on. Its particles' picture is plain white.
static void start_emitter(const char *effect_keys) {
    write_test_png("a.png", 1, 1, "\xff\xff\xff\xff");
    start_card_scene();
    append_text("a.jsonl", "{'entity':'emitter','effect':{%s}}\n{'t':0.1,'entity':'emitter'}\n",
                effect_keys);
}

static const Image *draw_effects(int frame) {
    return export_test_frame("a.jsonl", frame, SHOW_EFFECTS);
}

// After 0.5 s it has gone 5 m across, and fallen 8 * 0.5^2 / 2 m. It faces the eye, and so grows
// on screen by the secant of its angle from the view's axis.
TEST(a_particle_flies_falls_and_grows) {
    start_emitter(GREEN_SQUARES
                  "'burst':1,'seconds':2,'size':2,'growth':2,'velocity':[10,0,0],'gravity':8");
    const Image *picture = draw_effects(18);
    const PixelRegion square = bright_region(picture, 0.5);
    CHECK_NEAR((square.left + square.right + 1) / 2.0, 210, 1);
    CHECK_NEAR((square.top + square.bottom + 1) / 2.0, 100, 1);
    CHECK_NEAR(square.count, 30 * 30 * sqrt(1 + 0.25 + 0.01), 50);
    CHECK_PIXEL(picture, 210, 100, 0, 255, 0, 2);
    CHECK(bright_region(draw_effects(2), 0.01).count == 0);
}

// With gravity g and drag k it falls g (t - (1 - e^-kt) / k) / k: here 4 (0.5 - 0.1) m.
TEST(drag_limits_a_fall) {
    start_emitter(GREEN_SQUARES "'burst':1,'seconds':2,'size':1,'gravity':40,'drag':10");
    const PixelRegion square = bright_region(draw_effects(18), 0.5);
    CHECK_NEAR((square.top + square.bottom + 1) / 2.0, 90 + 16, 1);
}

// Ten a second at 20 m/s lie 2 m apart.
TEST(a_stream_keeps_its_rate) {
    start_emitter(GREEN_SQUARES "'rate':10,'seconds':5,'size':0.4,'velocity':[20,0,0]");
    const Image *picture = draw_effects(29);
    int count = 0;
    for (int x = 180; x < 300; x++)
        count +=
            linear_green_at(picture, x, 90) >= 0.5 && linear_green_at(picture, x - 1, 90) < 0.5;
    CHECK_NEAR(count, 6, 1);
}

// At 120 m/s, each edge moves 20 pixels while the shutter is open.
TEST(a_particle_is_blurred_as_a_mesh_is) {
    start_emitter(GREEN_SQUARES "'burst':1,'seconds':2,'size':1,'velocity':[120,0,0]");
    const Image *picture = export_test_frame("a.jsonl", 5, "--shutter 180 --set look.effects=true");
    double total = 0;
    for (int x = 0; x < TEST_FRAME_WIDTH; x++)
        total += linear_green_at(picture, x, 90);
    CHECK_NEAR(total, 10 * hypot(1, 0.8), 0.5);
    CHECK_NEAR(linear_green_at(picture, 240, 90), 0.5 * hypot(1, 0.8), 0.05);
}

// The wall is just behind the particle on the left, and 5 m behind it on the right.
TEST(a_particle_fades_where_it_meets_a_surface) {
    start_emitter(GREEN_SQUARES "'burst':1,'seconds':5,'size':6");
    add_card("'color':'#000000'", 10, 10, (Vec3){-5, 0, -0.05}, ZERO_VECTOR);
    add_card("'color':'#000000'", 10, 10, (Vec3){5, 0, -5}, ZERO_VECTOR);
    const Image *picture = draw_effects(15);
    CHECK(linear_green_at(picture, 170, 90) > 0.95);
    CHECK(linear_green_at(picture, 150, 90) < 0.7);
}

// The particle's centre is behind the wall, and its front is not. The card makes the motion mixed.
TEST(blur_keeps_a_particle_that_is_half_in_a_surface) {
    start_emitter(GREEN_SQUARES "'burst':1,'seconds':5,'size':8,'velocity':[3,0,0]");
    add_card("'color':'#000000'", 30, 30, (Vec3){0, 0, 0.5}, ZERO_VECTOR);
    add_card("'color':'#000000'", 0.5, 0.5, (Vec3){1, 1.5, 1}, (Vec3){-30, 0, 0});
    const double still = linear_green_at(draw_effects(15), 170, 90);
    CHECK(still > 0.2);
    CHECK_NEAR(
        linear_green_at(export_test_frame("a.jsonl", 15, "--set look.effects=true"), 170, 90),
        still, 0.02);
}

TEST(a_beam_joins_two_entities_while_both_exist) {
    start_emitter("'kind':'beam','to':'end','image':'a.png','color':'#00ff00','glow':1,'size':1");
    append_text("a.jsonl", "{'entity':'end'}\n{'t':0,'entity':'end','pos':[8,0,0]}\n{'t':0.8,'"
                           "entity':'end','gone':true}\n");
    const PixelRegion beam = bright_region(draw_effects(15), 0.5);
    CHECK_NEAR(beam.left, 160, 1);
    CHECK_NEAR(beam.right, 239, 1);
    CHECK_NEAR(beam.bottom - beam.top + 1, 10, 1);
    CHECK(bright_region(draw_effects(27), 0.01).count == 0);
}

TEST(an_explosion_flashes_lights_its_surroundings_and_leaves_smoke) {
    start_lit_scene("[0,0,1]", 0, "#808080",
                    "{'entity':'wall','size':[90,90,0.001],'color':'#ffffff'}\n{'t':0,'entity':'"
                    "wall','pos':[0,0,-6]}\n"
                    "{'entity':'blast','effect':{'kind':'blast'}}\n{'t':0.1,'entity':'blast'}\n"
                    "{'t':0.4,'entity':'blast','gone':true}\n{'t':9,'event':'end'}\n");
    const double wall = linear_green_at(draw_effects(0), 160, 90);
    const Image *picture = draw_effects(5);
    CHECK(rgb_at(picture, 160, 90).x == 255);
    CHECK(rgb_at(picture, 185, 90).x > 150); // beyond the fireball
    CHECK(linear_green_at(draw_effects(90), 160, 70) < 0.8 * wall);
    CHECK(bright_region(draw_effects(260), 0.98 * wall).count ==
          TEST_FRAME_WIDTH * TEST_FRAME_HEIGHT);
}

TEST(keys_that_would_do_nothing_are_refused) {
    start_emitter("'kind':'smoke','rate':5");
    check_refused("info a.jsonl", 1,
                  "effect.rate is for the kinds particles and beam, not for smoke");
    start_emitter("'kind':'beam'");
    check_refused("info a.jsonl", 1, "a beam needs \"to\"");
}

RUN_TESTS(CASE(a_particle_flies_falls_and_grows), CASE(drag_limits_a_fall),
          CASE(a_stream_keeps_its_rate), CASE(a_particle_is_blurred_as_a_mesh_is),
          CASE(a_particle_fades_where_it_meets_a_surface),
          CASE(blur_keeps_a_particle_that_is_half_in_a_surface),
          CASE(a_beam_joins_two_entities_while_both_exist),
          CASE(an_explosion_flashes_lights_its_surroundings_and_leaves_smoke),
          CASE(keys_that_would_do_nothing_are_refused))

// Split screen: where the views stand, and what is drawn.
#include "camera/lens.h"
#include "drawing.h"
#include "views.h"

#define COOP SOURCE_ROOT "/replays/coop.take"
static const char *const layouts[] = {"mirrored", "centered", "zoom", "grid"};

static void open_split(ShotFixture *set, const char *replay, const char *layout, const char *size) {
    char *shot = rt_format(
        "{'output':{'size':'%s'},'shake':{'scale':0},'camera':{'type':'split','layout':'%s'}}",
        size, layout);
    fixture_open(set, replay, shot);
    free(shot);
}

// In half heights, as a division has it.
static NdcPoint seen_in(const ShotFixture *set, int64_t frame, int view, const char *entity) {
    ImageSize size = set->prepared.timeline.output.picture_size;
    CameraState framing = prepared_shot_evaluate_view(&set->prepared, frame, 0, view);
    Lens lens = lens_from_view(framing.view, framing.optics, size);
    Vec3 seen = lens_project(
        &lens, scene_body_centre(set->scene, scene_find_body(set->scene, entity, &test_report),
                                 prepared_shot_moment(&set->prepared, frame, 0)));
    return (NdcPoint){seen.x * size.width / size.height, seen.y};
}

static int count_views(const ScreenPartition *division) {
    unsigned views = 0;
    for (int i = 0; i < division->cell_count; i++)
        views |= 1U << division->cells[i].view_index;
    return __builtin_popcount(views);
}

TEST(every_player_is_in_their_own_region_and_no_view_jumps) {
    static const char *const players[] = {"p1", "p2", "p3", "p4"};
    for (int i = 0; i < 8; i++) {
        ShotFixture set;
        open_split(&set, COOP, layouts[i / 2], i % 2 ? "1080x1920" : "1920x1080");
        unsigned counts = 0;
        double fastest = 0;
        for (int64_t frame = 0; frame < frame_count(&set); frame++) {
            ScreenPartition division = prepared_shot_partition(&set.prepared, frame);
            counts |= 1U << count_views(&division);
            for (int view = 0; view < 4; view++) {
                NdcPoint spot = seen_in(&set, frame, view, players[view]),
                         before = seen_in(&set, frame - (frame > 0), view, players[view]);
                CHECK(fabs(spot.x) < division.aspect && fabs(spot.y) < 1);
                CHECK(partition_view_at(&division, (NdcPoint){spot.x / division.aspect, spot.y}) ==
                      division.cells[view].view_index);
                fastest = fmax(fastest, hypot(spot.x - before.x, spot.y - before.y) / 2);
            }
        }
        print_message("%s: at most %.3f of the height in a frame\n", layouts[i / 2], fastest);
        CHECK(fastest < 0.04);
        CHECK(i < 4 ? (counts & 0x16) == 0x16 : counts == (i < 6 ? 2U : 16U));
        fixture_free(&set);
    }
}

static Vec3 standing(double time) {
    return (Vec3){0, 0, 0 * time};
}

static Vec3 leaving(double time) {
    return (Vec3){1 + 2 * time, 0, 0};
}

static Vec3 beside(double time) {
    return (Vec3){-1.5, 0, 0 * time};
}

static void write_pair(const char *more) {
    start_log(",'background':'#808080','subject':'a'",
              "{'entity':'a','label':'A','shape':'sphere','color':'#ff0000','unlit':true}\n"
              "{'entity':'b','label':'B','shape':'sphere','color':'#0000ff','unlit':true}\n");
    append_text("a.jsonl", "%s", more);
    add_motion("a", 20, standing);
    add_motion("b", 20, leaving);
}

// The camera looks along +Z, so +X is to the left.
TEST(two_who_part_are_mirrored_about_a_border_across_their_line) {
    ShotFixture set;
    write_pair("");
    open_split(&set, "a.jsonl", "mirrored", "1920x1080");
    double strength = 0;
    for (int64_t frame = 0; frame < frame_count(&set); frame++) {
        ScreenPartition division = prepared_shot_partition(&set.prepared, frame);
        NdcPoint a = seen_in(&set, frame, 0, "a"), b = seen_in(&set, frame, 1, "b");
        CHECK(a.x > 0 && fabs(a.x + b.x) < 5e-3 && fabs(a.y) + fabs(b.y) < 1e-6);
        CHECK(division.border_strengths[0][1] >= strength &&
              division.border_strengths[0][1] - strength < 0.2);
        CHECK(count_views(&division) == (frame < 30    ? 1
                                         : frame > 150 ? 2
                                                       : count_views(&division)));
        strength = division.border_strengths[0][1];
    }
    CHECK(strength == 1);
    fixture_free(&set);
    open_split(&set, "a.jsonl", "centered", "1920x1080");
    CHECK_NEAR(seen_in(&set, 500, 0, "a").x, 8.0 / 9, 1e-6);
    fixture_free(&set);
}

TEST(two_who_stay_together_stay_merged_and_shake_as_one) {
    ShotFixture set;
    write_pair("{'entity':'c','label':'C','shape':'sphere','camera':'own'}\n{'camera':'own','seed':"
               "5}\n{'t':15,'trauma':1,'camera':'own'}\n");
    add_motion("c", 20, beside);
    fixture_open(&set, "a.jsonl", "{'camera':{'type':'split'}}");
    ScreenPartition division = prepared_shot_partition(&set.prepared, 453);
    CHECK(division.cells[2].view_index == 0 && division.cells[1].view_index == 1);
    CameraState hit = prepared_shot_evaluate_view(&set.prepared, 453, 0, 0),
                spared = prepared_shot_evaluate_view(&set.prepared, 453, 0, 1);
    CHECK(degrees_between(hit.view.rotation, hit.unshaken_view.rotation) > 0.1);
    CHECK(degrees_between(spared.view.rotation, spared.unshaken_view.rotation) < 1e-4);
    fixture_free(&set);
}

TEST(a_split_needs_two_to_four_subjects) {
    ShotFixture set;
    write_pair("");
    CHECK(!fixture_try_open(&set, "a.jsonl", "{'camera':{'type':'split','group':['a']}}"));
    CHECK_CONTAINS(test_report.message, "a split needs a second subject");
    CHECK(!fixture_try_open(&set, COOP,
                            "{'camera':{'type':'split','group':['p2','p3','p4','beacon']}}"));
    CHECK_CONTAINS(test_report.message, "at most 4 subjects");
}

#define SPLIT "--set camera.type=split "

// A green bar that only a's view shows races across the border's place.
TEST(nothing_smears_across_a_border) {
    write_pair(
        "{'entity':'bar','shape':'box','size':[0.5,9,0.1],'color':'#00ff00','unlit':true}\n"
        "{'t':14.9,'entity':'bar','pos':[-27,0,0]}\n{'t':15.1,'entity':'bar','pos':[33,0,0]}\n");
    static const char *const qualities[] = {"fast", "max"};
    for (size_t i = 0; i < COUNT_OF(qualities); i++) {
        char *options = rt_format(SPLIT "--set camera.border=0 --set camera.avoid=false --blur %s",
                                  qualities[i]);
        const Image *image = export_test_frame("a.jsonl", 450, options);
        CHECK(rgb_at(image, 161, 60).y > rgb_at(image, 161, 60).x + 5);
        for (int x = 100; x < 160; x++)
            CHECK_PIXEL(image, x, 60, 128, 128, 128, 0);
        CHECK_PIXEL(image, 72, 90, 0, 0, 255, 0);
        free(options);
    }
}

// Half of a pixel of black over 128 is 92 in sRGB.
TEST(a_border_is_as_wide_as_asked_and_anti_aliased) {
    write_pair("");
    const Image *image = export_test_frame("a.jsonl", 450, SPLIT "--set camera.border=0.0166667");
    CHECK_PIXEL(image, 157, 20, 128, 128, 128, 0);
    CHECK_PIXEL(image, 158, 20, 92, 92, 92, 2);
    CHECK_PIXEL(image, 160, 20, 0, 0, 0, 0);
    CHECK_PIXEL(image, 161, 20, 92, 92, 92, 2);
}

TEST(a_tile_of_a_grid_is_its_subjects_own_film) {
    const Image *grid = export_test_frame(
        COOP, 300,
        SPLIT
        "--set camera.layout=grid --set camera.border=0 --set look.shadows=false --size 640x360");
    const Image *own = export_test_frame(
        COOP, 300, "--set camera.type=follow --subject p4 --set look.shadows=false");
    Image tile = image_allocate(320, 180);
    for (int y = 0; y < 180; y++)
        memcpy(image_pixel(&tile, 0, y), image_pixel(grid, 320, 180 + y), (size_t)4 * 320);
    CHECK(psnr(&tile, own) > 35);
    free(tile.pixels);
}

TEST(a_split_frame_is_the_same_whatever_was_drawn_before) {
    CHECK(run_retake("export " COOP " " SPLIT "--size 160x90 --fps 1 --frames 6-11 -o %%02d.png") ==
          0);
    CHECK(run_retake("export " COOP " " SPLIT "--size 160x90 --fps 1 --frames 11 -o alone.png") ==
          0);
    CHECK(run_shell("cmp -s 11.png alone.png") == 0);
}

TEST(a_contact_sheet_shows_each_clip_from_end_to_end) {
    write_pair("");
    write_text("s.json", "{'replay':'a.jsonl','presets':['plain'],'camera':{'type':'follow'},'"
                         "clips':[{'to':1},{'from':9,'camera':{'subject':'b'}}]}");
    CHECK(run_retake("export s.json --sheet s.png") == 0);
    Image sheet = load_image_file("s.png");
    CHECK(sheet.width == 4 + 6 * 388 && sheet.height == 4 + 4 * 240);
    CHECK_PIXEL(&sheet, 4 + 5 * 388 + 192, 4 + 240 + 108, 255, 0, 0, 0);
    CHECK_PIXEL(&sheet, 4 + 192, 4 + 2 * 240 + 108, 0, 0, 255, 0);
    free(sheet.pixels);
}

TEST(export_auto_draws_the_shot_that_direct_writes) {
    write_pair("");
    CHECK(run_retake("direct a.jsonl --length 6 --size 96x54 -o d.json") == 0);
    CHECK(run_retake("export d.json --frames 150 -o one.png") == 0);
    CHECK(run_retake("export a.jsonl --auto --length 6 --size 96x54 --frames 150 -o two.png") == 0);
    CHECK(run_shell("cmp -s one.png two.png") == 0);
}

TEST(a_split_from_no_distance_still_holds_its_subjects) {
    ShotFixture set;
    write_pair("");
    fixture_open(&set, "a.jsonl", "{'camera':{'type':'split','distance':0}}");
    CHECK(fabs(seen_in(&set, 5, 1, "b").x) < 16.0 / 9);
    fixture_free(&set);
}

RUN_TESTS(CASE(every_player_is_in_their_own_region_and_no_view_jumps),
          CASE(two_who_part_are_mirrored_about_a_border_across_their_line),
          CASE(two_who_stay_together_stay_merged_and_shake_as_one),
          CASE(a_split_needs_two_to_four_subjects), CASE(nothing_smears_across_a_border),
          CASE(a_border_is_as_wide_as_asked_and_anti_aliased),
          CASE(a_tile_of_a_grid_is_its_subjects_own_film),
          CASE(a_split_frame_is_the_same_whatever_was_drawn_before),
          CASE(a_contact_sheet_shows_each_clip_from_end_to_end),
          CASE(export_auto_draws_the_shot_that_direct_writes),
          CASE(a_split_from_no_distance_still_holds_its_subjects))

// Split screens: where their views are, and what is drawn. The contact sheet and `export --auto`
// are also tested here, on the same pair of players.
#include "camera/lens.h"
#include "drawing.h"
#include "views.h"

#define COOP SOURCE_ROOT "/replays/coop.take"
static const char *const layouts[] = {"mirrored", "centered", "zoom", "grid"};

static void open_split(ShotFixture *fixture, const char *replay, const char *layout,
                       const char *size) {
    char *shot = rt_format("{'output':{'size':'%s'},'shake':{'scale':0},'camera':{'type':'split',"
                           "'layout':'%s'}}",
                           size, layout);
    fixture_open(fixture, replay, shot);
    free(shot);
}

// An entity's position in a view, in half heights from the centre, as in a ScreenPartition.
static NdcPoint position_in_view(const ShotFixture *fixture, int64_t frame, int view,
                                 const char *entity) {
    ImageSize size = fixture->prepared.timeline.output.picture_size;
    CameraState state = prepared_shot_evaluate_view(&fixture->prepared, frame, 0, view);
    Lens lens = lens_from_view(state.view, state.optics, size);
    Vec3 projected = lens_project(
        &lens,
        scene_body_centre(fixture->scene, scene_find_body(fixture->scene, entity, &test_report),
                          prepared_shot_world_time(&fixture->prepared, frame, 0)));
    return (NdcPoint){projected.x * size.width / size.height, projected.y};
}

static int count_views(const ScreenPartition *partition) {
    bool is_shown[MAX_SPLIT_VIEWS] = {false};
    int count = 0;
    for (int i = 0; i < partition->cell_count; i++) {
        const int view = partition->cells[i].view_index;
        count += !is_shown[view];
        is_shown[view] = true;
    }
    return count;
}

TEST(every_player_is_in_their_own_region_and_no_view_jumps) {
    static const char *const players[] = {"p1", "p2", "p3", "p4"};
    for (int i = 0; i < 8; i++) {
        ShotFixture fixture;
        const char *layout = layouts[i / 2];
        open_split(&fixture, COOP, layout, i % 2 ? "1080x1920" : "1920x1080");
        unsigned view_counts = 0; // bit n is set if any frame has n views
        double largest_step = 0;
        for (int64_t frame = 0; frame < frame_count(&fixture); frame++) {
            ScreenPartition partition = prepared_shot_partition(&fixture.prepared, frame);
            view_counts |= 1U << count_views(&partition);
            for (int view = 0; view < 4; view++) {
                NdcPoint position = position_in_view(&fixture, frame, view, players[view]);
                NdcPoint previous =
                    position_in_view(&fixture, frame > 0 ? frame - 1 : 0, view, players[view]);
                CHECK(fabs(position.x) < partition.aspect && fabs(position.y) < 1);
                CHECK(partition_view_at(&partition,
                                        (NdcPoint){position.x / partition.aspect, position.y}) ==
                      partition.cells[view].view_index);
                largest_step =
                    fmax(largest_step, hypot(position.x - previous.x, position.y - previous.y) / 2);
            }
        }
        print_message("%s: at most %.3f of the height in a frame\n", layout, largest_step);
        CHECK(largest_step < 0.04);
        const unsigned one_two_and_four = 1U << 1 | 1U << 2 | 1U << 4;
        if (strcmp(layout, "zoom") == 0)
            CHECK(view_counts == 1U << 1);
        else if (strcmp(layout, "grid") == 0)
            CHECK(view_counts == 1U << 4);
        else
            CHECK((view_counts & one_two_and_four) == one_two_and_four);
        fixture_free(&fixture);
    }
}

static Vec3 standing(double time) {
    (void)time;
    return (Vec3){0};
}

static Vec3 leaving(double time) {
    return (Vec3){1 + 2 * time, 0, 0};
}

static Vec3 beside(double time) {
    (void)time;
    return (Vec3){-1.5, 0, 0};
}

static void write_pair(const char *extra_lines) {
    start_log(",'background':'#808080','subject':'a'",
              "{'entity':'a','label':'A','shape':'sphere','color':'#ff0000','unlit':true}\n"
              "{'entity':'b','label':'B','shape':'sphere','color':'#0000ff','unlit':true}\n");
    append_text("a.jsonl", "%s", extra_lines);
    add_motion("a", 20, standing);
    add_motion("b", 20, leaving);
}

// The camera looks along +Z, so +X is to the left.
TEST(two_who_separate_are_mirrored_about_the_border_between_them) {
    ShotFixture fixture;
    write_pair("");
    open_split(&fixture, "a.jsonl", "mirrored", "1920x1080");
    double strength = 0;
    for (int64_t frame = 0; frame < frame_count(&fixture); frame++) {
        ScreenPartition partition = prepared_shot_partition(&fixture.prepared, frame);
        NdcPoint a = position_in_view(&fixture, frame, 0, "a");
        NdcPoint b = position_in_view(&fixture, frame, 1, "b");
        CHECK(a.x > 0 && fabs(a.x + b.x) < 5e-3 && fabs(a.y) + fabs(b.y) < 1e-6);
        CHECK(partition.border_strengths[0][1] >= strength &&
              partition.border_strengths[0][1] - strength < 0.2);
        if (frame < 30)
            CHECK(count_views(&partition) == 1);
        if (frame > 150)
            CHECK(count_views(&partition) == 2);
        strength = partition.border_strengths[0][1];
    }
    CHECK(strength == 1);
    fixture_free(&fixture);
    open_split(&fixture, "a.jsonl", "centered", "1920x1080");
    CHECK_NEAR(position_in_view(&fixture, 500, 0, "a").x, 8.0 / 9, 1e-6);
    fixture_free(&fixture);
}

TEST(two_who_stay_together_stay_merged_and_shake_as_one) {
    ShotFixture fixture;
    write_pair("{'entity':'c','label':'C','shape':'sphere','camera':'own'}\n"
               "{'camera':'own','seed':5}\n"
               "{'t':15,'trauma':1,'camera':'own'}\n");
    add_motion("c", 20, beside);
    fixture_open(&fixture, "a.jsonl", "{'camera':{'type':'split'}}");
    ScreenPartition partition = prepared_shot_partition(&fixture.prepared, 453);
    CHECK(partition.cells[2].view_index == 0 && partition.cells[1].view_index == 1);
    CameraState hit = prepared_shot_evaluate_view(&fixture.prepared, 453, 0, 0);
    CameraState not_hit = prepared_shot_evaluate_view(&fixture.prepared, 453, 0, 1);
    CHECK(degrees_between(hit.view.rotation, hit.unshaken_view.rotation) > 0.1);
    CHECK(degrees_between(not_hit.view.rotation, not_hit.unshaken_view.rotation) < 1e-4);
    fixture_free(&fixture);
}

TEST(a_split_needs_two_to_four_subjects) {
    ShotFixture fixture;
    write_pair("");
    CHECK(!fixture_try_open(&fixture, "a.jsonl", "{'camera':{'type':'split','group':['a']}}"));
    CHECK_CONTAINS(test_report.message, "a split needs a second subject");
    CHECK(!fixture_try_open(&fixture, COOP,
                            "{'camera':{'type':'split','group':['p2','p3','p4','beacon']}}"));
    CHECK_CONTAINS(test_report.message, "at most 4 subjects");
}

#define SPLIT "--set camera.type=split "

// A green bar that only a's view shows races across the line of the border.
TEST(nothing_smears_across_a_border) {
    write_pair("{'entity':'bar','shape':'box','size':[0.5,9,0.1],'color':'#00ff00',"
               "'unlit':true}\n"
               "{'t':14.9,'entity':'bar','pos':[-27,0,0]}\n"
               "{'t':15.1,'entity':'bar','pos':[33,0,0]}\n");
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
    const Image *follow = export_test_frame(
        COOP, 300, "--set camera.type=follow --subject p4 --set look.shadows=false");
    Image tile = image_allocate(320, 180);
    for (int y = 0; y < 180; y++)
        memcpy(image_pixel(&tile, 0, y), image_pixel(grid, 320, 180 + y), (size_t)4 * 320);
    CHECK(psnr(&tile, follow) > 35);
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
    write_text("s.json", "{'replay':'a.jsonl','presets':['plain'],'camera':{'type':'follow'},"
                         "'clips':[{'to':1},{'from':9,'camera':{'subject':'b'}}]}");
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
    ShotFixture fixture;
    write_pair("");
    fixture_open(&fixture, "a.jsonl", "{'camera':{'type':'split','distance':0}}");
    CHECK(fabs(position_in_view(&fixture, 5, 1, "b").x) < 16.0 / 9);
    fixture_free(&fixture);
}

RUN_TESTS(CASE(every_player_is_in_their_own_region_and_no_view_jumps),
          CASE(two_who_separate_are_mirrored_about_the_border_between_them),
          CASE(two_who_stay_together_stay_merged_and_shake_as_one),
          CASE(a_split_needs_two_to_four_subjects), CASE(nothing_smears_across_a_border),
          CASE(a_border_is_as_wide_as_asked_and_anti_aliased),
          CASE(a_tile_of_a_grid_is_its_subjects_own_film),
          CASE(a_split_frame_is_the_same_whatever_was_drawn_before),
          CASE(a_contact_sheet_shows_each_clip_from_end_to_end),
          CASE(export_auto_draws_the_shot_that_direct_writes),
          CASE(a_split_from_no_distance_still_holds_its_subjects))

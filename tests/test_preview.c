// The editor's previews, without a window. This program also serves as its own render worker.
#include "drawing.h"
#include "editor/preview.h"
#include "os/program.h"

static const double SIXTY_HERTZ_SECONDS = 1.0 / 60;

TEST(drafts_aim_at_the_displays_rate_only_while_they_keep_a_useful_size) {
    // A slow device draws as much as it can in 34 ms.
    CHECK_NEAR(preview_ideal_draft_side(180, 0.034, SIXTY_HERTZ_SECONDS), 180, 1e-6);
    CHECK_NEAR(preview_ideal_draft_side(180, 4 * 0.034, SIXTY_HERTZ_SECONDS), 90, 1e-6);
    // A quicker one goes no lower than 720 rows to gain speed.
    CHECK_NEAR(preview_ideal_draft_side(900, 0.034, SIXTY_HERTZ_SECONDS), 720, 1e-6);
    // One that can fill 1000 rows in four fifths of the display's interval does so.
    CHECK_NEAR(preview_ideal_draft_side(500, 0.002, 0.01), 1000, 1e-6);
    // A slow film does not make drafts slower.
    CHECK_NEAR(preview_ideal_draft_side(900, 0.034, 1), 900, 1e-6);
}

// Updates the preview until it has taken in an answer, or has failed. Returns whether it has not.
static bool await_answer(Preview *preview, PreviewTarget target) {
    for (int tries = 0; tries < 6000; tries++) {
        if (!preview_update(preview, target, &test_report))
            return false;
        if (preview_is_current(preview))
            return true;
        preview_wait_for_draft(preview, 0.01);
    }
    check_failed("no draft came", __LINE__);
}

// The card is 10 m wide, and covers the picture's centre only in the middle of the film.
static void check_centre(const Image *image, int green) {
    CHECK_PIXEL(image, image->width / 2, image->height / 2, 0, green, 0, 2);
}

TEST(the_shown_image_stays_whole_while_the_next_is_drawn_and_after_a_crash) {
    start_card_scene();
    add_card("'color':'#00ff00'", 10, 10, ZERO_VECTOR, (Vec3){40});
    ReplayCache replays = {.report = &test_report};
    json_t *json = json_pack("{sssss{ss}}", "replay", "a.jsonl", "presets", "plain", "output",
                             "size", "64x36");
    ShotSnapshot *snapshot = snapshot_create(&replays, json);
    CHECK(snapshot);
    Preview preview = {0};
    PreviewTarget target = {.snapshot = snapshot,
                            .key = {.revision = snapshot->revision, .frame = 15},
                            .viewport_size = {64, 36},
                            .picture_interval_seconds = SIXTY_HERTZ_SECONDS,
                            .is_moving = true};
    CHECK(await_answer(&preview, target));
    const Image first = preview.image;
    check_centre(&first, 255);

    target.key.frame = 0;
    CHECK(await_answer(&preview, target));
    check_centre(&preview.image, 0);
    check_centre(&first, 255);

    target.key.frame = 14;
    CHECK(await_answer(&preview, target) && preview.image.pixels == first.pixels);

    os_process_kill(preview.draft_client.renderer.worker.process);
    target.key.frame = 1;
    CHECK(!await_answer(&preview, target));
    CHECK_CONTAINS(test_report.message,
                   "cannot draw the picture: the process that draws was killed");
    check_centre(&preview.image, 255);

    preview_reset(&preview);
    snapshot_destroy(snapshot);
    json_decref(json);
    replay_cache_free(&replays);
}

int main(int argument_count, char **arguments) {
    if (argument_count > 1 && strcmp(arguments[1], RENDER_WORKER_COMMAND) == 0) {
        os_program_start(&argument_count, (const char **)arguments);
        return !render_worker_run(&(Report){0});
    }
    struct CMUnitTest tests[] = {
        CASE(drafts_aim_at_the_displays_rate_only_while_they_keep_a_useful_size),
        CASE(the_shown_image_stays_whole_while_the_next_is_drawn_and_after_a_crash),
    };
    prepare_cases(tests, COUNT_OF(tests));
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}

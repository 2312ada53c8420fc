// Measures a shot in short slices of time.
#include "editor/background_review.h"

#include "os/clock.h"

// Outdated work is still finished if it takes less than this, so that the curves keep moving while
// a slider does.
static const double MAX_OUTDATED_WORK_SECONDS = 0.15;

static void discard_work(BackgroundReview *background) {
    trace_builder_free(&background->trace_builder);
    snapshot_destroy(background->work_snapshot);
    background->work_snapshot = NULL;
    background->work_seconds = 0;
}

static bool start_work(BackgroundReview *background, const ShotSnapshot *snapshot, Report *report) {
    background->work_revision = snapshot->revision;
    background->work_snapshot = snapshot_create(snapshot->replay_cache, snapshot->json);
    if (!background->work_snapshot)
        return false;
    const PreparedShot *shot = &background->work_snapshot->prepared_shot;
    return trace_builder_init(&background->trace_builder, shot, /*timing_shot=*/shot,
                              /*has_camera=*/true, report);
}

// Makes `review` the result of the work in progress, which it ends.
static void adopt_review(BackgroundReview *background, Review review) {
    review_free(&background->review);
    background->review = review;
    background->revision = background->work_revision;
    discard_work(background);
}

bool background_review_work(BackgroundReview *background, const ShotSnapshot *snapshot,
                            double budget_seconds, Report *report) {
    const double start_time = os_steady_seconds();
    if (background->work_snapshot && background->work_revision != snapshot->revision &&
        background->work_seconds > MAX_OUTDATED_WORK_SECONDS)
        discard_work(background);
    if (background->revision == snapshot->revision)
        return true;
    if (!background->work_snapshot && !start_work(background, snapshot, report)) {
        adopt_review(background, (Review){0});
        return false;
    }
    bool has_more_ticks;
    do
        has_more_ticks = trace_builder_step(&background->trace_builder);
    while (has_more_ticks && os_steady_seconds() < start_time + budget_seconds);
    background->work_seconds += os_steady_seconds() - start_time;
    if (!has_more_ticks)
        adopt_review(background,
                     review_adopt_trace(trace_builder_finish(&background->trace_builder)));
    return true;
}

double background_review_progress(const BackgroundReview *background) {
    if (!background->work_snapshot)
        return 0;
    const Timeline *timeline = &background->work_snapshot->prepared_shot.timeline;
    const double film_time = background->trace_builder.iterator.instant.film_time;
    return fmin(film_time / timeline_film_time(timeline, timeline->frame_count), 1);
}

void background_review_free(BackgroundReview *background) {
    discard_work(background);
    review_free(&background->review);
    *background = (BackgroundReview){0};
}

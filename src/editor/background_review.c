#include "editor/background_review.h"

#include "os/clock.h"

// Work that is out of date is still finished if it takes less than this, so that the curves keep
// moving while a slider does.
static const double BRIEF_SECONDS = 0.15;

static void drop_work(BackgroundReview *survey) {
    trace_builder_free(&survey->tracer);
    cut_destroy(survey->copy);
    survey->copy = NULL;
    survey->spent = 0;
}

static void hand_in(BackgroundReview *survey, Review review) {
    review_free(&survey->review);
    survey->review = review;
    survey->revision = survey->copied;
    drop_work(survey);
}

bool survey_work(BackgroundReview *survey, const ShotSnapshot *cut, double seconds,
                 Report *report) {
    double start = os_steady_seconds();
    if (survey->copy && survey->copied != cut->revision && survey->spent > BRIEF_SECONDS)
        drop_work(survey);
    if (survey->revision == cut->revision)
        return true;
    if (!survey->copy) {
        survey->copied = cut->revision;
        survey->copy = cut_create(cut->reels, cut->json);
        if (!survey->copy || !trace_builder_init(&survey->tracer, &survey->copy->shoot,
                                                 &survey->copy->shoot, true, report)) {
            hand_in(survey, (Review){0});
            return false;
        }
    }
    bool has_more;
    do
        has_more = trace_builder_step(&survey->tracer);
    while (has_more && os_steady_seconds() < start + seconds);
    survey->spent += os_steady_seconds() - start;
    if (!has_more)
        hand_in(survey, review_from_tracer(&survey->tracer));
    return true;
}

double survey_share_done(const BackgroundReview *survey) {
    if (!survey->copy)
        return 0;
    const Timeline *timeline = &survey->copy->shoot.timeline;
    return fmin(survey->tracer.iterator.instant.film_time /
                    timeline_film_time(timeline, timeline->frame_count),
                1);
}

void survey_free(BackgroundReview *survey) {
    drop_work(survey);
    review_free(&survey->review);
    survey->revision = 0;
}

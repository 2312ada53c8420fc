#include "editor/survey.h"

#include "base/clock.h"

// Work that is out of date is still finished if it takes less than this, so that the curves keep
// moving while a slider does.
static const double BRIEF_SECONDS = 0.15;

static void drop_work(Survey *survey) {
    tracer_free(&survey->tracer);
    cut_destroy(survey->copy);
    survey->copy = NULL;
    survey->spent = 0;
}

static void hand_in(Survey *survey, Review review) {
    review_free(&survey->review);
    survey->review = review;
    survey->revision = survey->copied;
    drop_work(survey);
}

bool survey_work(Survey *survey, const Cut *cut, double seconds, Report *report) {
    double start = clock_seconds();
    if (survey->copy && survey->copied != cut->revision && survey->spent > BRIEF_SECONDS)
        drop_work(survey);
    if (survey->revision == cut->revision)
        return true;
    if (!survey->copy) {
        survey->copied = cut->revision;
        survey->copy = cut_create(cut->reels, cut->json);
        if (!survey->copy || !tracer_start(&survey->tracer, &survey->copy->shoot,
                                           &survey->copy->shoot, true, report)) {
            hand_in(survey, (Review){0});
            return false;
        }
    }
    bool has_more;
    do
        has_more = tracer_step(&survey->tracer);
    while (has_more && clock_seconds() < start + seconds);
    survey->spent += clock_seconds() - start;
    if (!has_more)
        hand_in(survey, review_finish(&survey->tracer));
    return true;
}

double survey_share_done(const Survey *survey) {
    if (!survey->copy)
        return 0;
    const Timeline *timeline = &survey->copy->shoot.timeline;
    return fmin(survey->tracer.ticker.timing.film_time /
                    timeline_film_time(timeline, timeline->frame_count),
                1);
}

void survey_free(Survey *survey) {
    drop_work(survey);
    review_free(&survey->review);
    survey->revision = 0;
}

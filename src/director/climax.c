// Chooses the climax's highlight and its time effect, and measures what the effect adds.
#include "director/climax.h"

#include "shot/time_map.h"

// World time on each side of the climax that is shown without a cut.
static const double SECONDS_BEFORE = 0.9, SECONDS_AFTER = 0.8;
// The effect comes this long after the highlight, so that its result is in the picture.
static const double EFFECT_DELAY_SECONDS = 0.05;
static const double ROUNDING_MARGIN_SECONDS = 0.005;
// Above this importance, an automatic effect is bullet time.
static const double BULLET_TIME_IMPORTANCE = 0.9;

// Time is frozen only if the subject is there to be seen.
static ClimaxEffect choose_effect(ClimaxEffect wanted, const Highlight *highlight,
                                  bool subject_remains) {
    const bool suits_bullet_time =
        highlight->importance > BULLET_TIME_IMPORTANCE && !highlight->is_about_other;
    if (subject_remains && (wanted == CLIMAX_EFFECT_BULLET_TIME ||
                            (wanted == CLIMAX_EFFECT_AUTO && suits_bullet_time)))
        return CLIMAX_EFFECT_BULLET_TIME;
    return CLIMAX_EFFECT_SLOW_MOTION;
}

static TimedItem effect_item(ClimaxEffect effect, double time, bool subject_remains) {
    const TimeReference at = {.is_set = true, .seconds = time};
    if (effect == CLIMAX_EFFECT_BULLET_TIME)
        return (TimedItem){
            .at = at, .ease_seconds = 0.3, .hold_seconds = 1.8, .orbit_degrees = 110};
    return (TimedItem){
        .at = at,
        .speed = 0.25,
        .ease_seconds = 0.25,
        .seconds_before = 0.3,
        .seconds_after = subject_remains ? 0.35 : 0.1,
    };
}

static double measure_added_seconds(const Climax *climax) {
    const Settings settings = settings_defaults();
    TimedItem item = climax->item;
    const TimedItems items = {.items = &item, .count = 1};
    TimeEffects effects = {0};
    if (climax->effect == CLIMAX_EFFECT_BULLET_TIME)
        effects.bullet_time = items;
    else
        effects.slow_motion = items;
    TimeMap map = time_map_build(climax->range.start, climax->range.end, &settings, &effects);
    const double added_seconds = map.length_seconds - range_seconds(climax->range);
    time_map_free(&map);
    return added_seconds;
}

static Climax climax_at(const SubjectMotion *motion, const Highlight *highlight,
                        TimeRange available, ClimaxEffect wanted) {
    const double remaining_seconds = 0.1; // for which the subject must still exist
    const double time =
        round_to_hundredths(clamp(highlight->time + EFFECT_DELAY_SECONDS,
                                  available.start + SECONDS_BEFORE + ROUNDING_MARGIN_SECONDS,
                                  available.end - SECONDS_AFTER - ROUNDING_MARGIN_SECONDS));
    const bool subject_remains = trajectory_exists(
        &motion->subject, subject_motion_nearest_sample(motion, time + remaining_seconds));
    const ClimaxEffect effect = choose_effect(wanted, highlight, subject_remains);
    Climax climax = {
        .highlight = highlight,
        .effect = effect,
        .item = effect_item(effect, time, subject_remains),
        .range = {fmax(time - SECONDS_BEFORE, available.start),
                  fmin(time + SECONDS_AFTER, available.end)},
    };
    climax.added_seconds = measure_added_seconds(&climax);
    return climax;
}

Climax climax_choose(const SubjectMotion *motion, const Highlights *highlights,
                     const TimeRanges *available, const DirectorSettings *settings,
                     double film_seconds) {
    const double uncut_seconds = SECONDS_BEFORE + SECONDS_AFTER;
    const Highlight *best = NULL;
    TimeRange best_range = {0};
    EACH (range, *available) {
        const Highlight *highlight =
            range_seconds(*range) > uncut_seconds ? highlights_best_in(highlights, *range) : NULL;
        if (highlight && (!best || highlight->importance > best->importance)) {
            best = highlight;
            best_range = *range;
        }
    }
    if (!best || settings->climax_effect == CLIMAX_EFFECT_NONE)
        return (Climax){0};
    const Climax climax = climax_at(motion, best, best_range, settings->climax_effect);
    const bool fits =
        film_seconds - climax.added_seconds >= fmax(uncut_seconds, settings->min_clip_seconds);
    return fits ? climax : (Climax){0};
}

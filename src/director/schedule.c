// Fits a replay to the film's length: by excerpts if it is too long, and by repeating or slowing it
// if it is too short.
#include "director/schedule.h"

#include <string.h>

#include "director/climax.h"
#include "director/cuts.h"
#include "director/excerpts.h"

static const double SECONDS_AFTER_SUBJECT = 1; // that may be shown once the subject is gone
static const double REPEAT_SPEED = 0.4;
static const double MIN_FILM_SECONDS = 0.1;

typedef struct {
    const SubjectMotion *motion;
    const Highlights *highlights;
    const DirectorSettings *settings;
    TimeRanges available; // the parts of the replay that may be shown; never empty
    Climax climax;
} ScheduleContext;

static TimeRanges find_available_ranges(const SubjectMotion *motion,
                                        const DirectorSettings *settings) {
    TimeRanges ranges = {0};
    if (!settings->is_continuous) {
        ranges =
            excerpts_available_ranges(motion, SECONDS_AFTER_SUBJECT, settings->min_clip_seconds);
        if (!ranges.count)
            ranges = excerpts_available_ranges(motion, 0, 0); // with no margin or minimum length
    }
    if (!ranges.count)
        PUSH(ranges, motion->range);
    return ranges;
}

static int clip_count_for(const DirectorSettings *settings, double seconds) {
    const double typical_count = round(seconds / settings->typical_clip_seconds);
    const double max_count = floor(seconds / settings->min_clip_seconds);
    return (int)fmax(fmin(typical_count, max_count), 1);
}

// ---- Clips in real time

// The range of that length whose highlights matter most.
static TimeRange best_continuous_range(const ScheduleContext *context, double seconds) {
    const double fraction_before_highlight = 0.3;
    const TimeRange whole = context->motion->range;
    TimeRange best = {whole.start, whole.start + seconds};
    double best_score = 0;
    EACH (highlight, *context->highlights) {
        const double ideal_start = round(highlight->time - fraction_before_highlight * seconds);
        const double start = fmax(fmin(ideal_start, whole.end - seconds), whole.start);
        double score = 0;
        EACH (other, *context->highlights) {
            if (other->time >= start && other->time <= start + seconds)
                score += other->importance * other->importance;
        }
        if (score > best_score) {
            best = (TimeRange){start, fmin(start + seconds, whole.end)};
            best_score = score;
        }
    }
    return best;
}

static TimeRanges choose_excerpts(const ScheduleContext *context, double seconds) {
    const Climax *climax = &context->climax;
    const Highlights no_highlights = {0};
    ExcerptParams params = {
        .motion = context->motion,
        .highlights = context->highlights,
        .settings = context->settings,
        .available = &context->available,
        .required = climax->range,
        .total_seconds = seconds,
    };
    if (context->settings->is_continuous) {
        const TimeRange range = best_continuous_range(context, seconds);
        if (!climax->highlight ||
            (climax->range.start >= range.start && climax->range.end <= range.end)) {
            TimeRanges excerpts = {0};
            PUSH(excerpts, range);
            return excerpts;
        }
        params.highlights = &no_highlights; // so that the excerpt grows from the climax
    }
    return excerpts_choose(&params);
}

static PlannedClip plan_real_time_clip(const ScheduleContext *context, TimeRange range) {
    const Climax *climax = &context->climax;
    PlannedClip clip = {
        .range = range,
        .duration_seconds = NAN,
        .highlight = highlights_best_in(context->highlights, range),
    };
    if (climax->highlight && climax->item.at.seconds > range.start &&
        climax->item.at.seconds < range.end) {
        clip.highlight = climax->highlight;
        clip.climax_effect = climax->effect;
        clip.climax_item = climax->item;
    }
    return clip;
}

// Adds clips that show so many seconds of world time.
static void add_real_time_clips(const ScheduleContext *context, double seconds,
                                Schedule *schedule) {
    const CutParams cut_params = {
        .motion = context->motion,
        .highlights = context->highlights,
        .settings = context->settings,
        .uncut_range = context->climax.range,
    };
    TimeRanges excerpts = choose_excerpts(context, seconds);
    TimeRanges clip_ranges = {0};
    EACH (excerpt, excerpts)
        cuts_divide_excerpt(&cut_params, *excerpt, &clip_ranges);
    EACH (range, clip_ranges)
        PUSH(schedule->clips, plan_real_time_clip(context, *range));
    free(clip_ranges.items);
    free(excerpts.items);
}

// ---- Filling a film that is longer than its replay

// Slows the whole replay evenly, for when it has nothing to show twice.
static void add_slowed_clips(const ScheduleContext *context, Schedule *schedule) {
    const TimeRanges *available = &context->available;
    const TimeRange whole = {available->items[0].start, available->items[available->count - 1].end};
    const int count = clip_count_for(context->settings, schedule->length_seconds);
    for (int i = 0; i < count; i++) {
        const TimeRange range = {
            .start = whole.start + range_seconds(whole) * i / count,
            .end = i + 1 < count ? whole.start + range_seconds(whole) * (i + 1) / count : whole.end,
        };
        const PlannedClip clip = {
            .range = range,
            .duration_seconds = schedule->length_seconds / count,
            .highlight = highlights_best_in(context->highlights, range),
        };
        PUSH(schedule->clips, clip);
    }
}

// `repeat_counts` says how often each highlight has been repeated. The climax is slow already,
// which counts as half a repeat.
static size_t choose_clip_to_repeat(const Schedule *schedule, const Highlights *highlights,
                                    const int *repeat_counts) {
    const double factor_per_repeat = 0.3;
    size_t best = 0;
    double best_priority = -1;
    for (size_t i = 0; i < schedule->clips.count; i++) {
        const PlannedClip *clip = &schedule->clips.items[i];
        double priority = 0;
        if (clip->highlight && !clip->is_repeat) {
            const double repeats = repeat_counts[clip->highlight - highlights->items] +
                                   (clip->climax_effect != CLIMAX_EFFECT_NONE ? 0.5 : 0);
            priority = clip->highlight->importance * pow(factor_per_repeat, repeats);
        }
        if (priority > best_priority) {
            best = i;
            best_priority = priority;
        }
    }
    return best;
}

// Up to so many world seconds of the clip, centred on its highlight.
static TimeRange range_to_repeat(const PlannedClip *clip, double max_seconds) {
    const double seconds = fmin(max_seconds, range_seconds(clip->range));
    const double middle = clip->highlight ? clip->highlight->time : clip->range.start;
    const double start =
        fmax(fmin(round_to_hundredths(middle - seconds / 2), clip->range.end - seconds),
             clip->range.start);
    return (TimeRange){start, fmin(start + seconds, clip->range.end)};
}

static void insert_clip(Schedule *schedule, size_t index, PlannedClip clip) {
    const size_t later_count = schedule->clips.count - index;
    PUSH(schedule->clips, clip);
    PlannedClip *clips = schedule->clips.items;
    memmove(&clips[index + 1], &clips[index], later_count * sizeof *clips);
    clips[index] = clip;
}

// Each repeat follows the clip that it repeats, as in a sports broadcast.
static void add_repeats(const ScheduleContext *context, double film_seconds, Schedule *schedule) {
    const Highlights *highlights = context->highlights;
    const int count = clip_count_for(context->settings, film_seconds);
    int *repeat_counts = rt_alloc(highlights->count, sizeof *repeat_counts);
    for (int i = 0; schedule->clips.count && i < count; i++) {
        const size_t index = choose_clip_to_repeat(schedule, highlights, repeat_counts);
        const PlannedClip *original = &schedule->clips.items[index];
        const PlannedClip repeat = {
            .range = range_to_repeat(original, REPEAT_SPEED * film_seconds / count),
            .duration_seconds = film_seconds / count,
            .highlight = original->highlight,
            .is_repeat = true,
        };
        if (repeat.highlight)
            repeat_counts[repeat.highlight - highlights->items]++;
        insert_clip(schedule, index + 1, repeat);
    }
    free(repeat_counts);
}

static void add_clips(const ScheduleContext *context, Schedule *schedule) {
    const double min_clip_seconds = context->settings->min_clip_seconds;
    const double available_seconds = ranges_total_seconds(&context->available);
    const double seconds = schedule->length_seconds - context->climax.added_seconds;
    if (seconds - available_seconds <= TIME_TOLERANCE_SECONDS) {
        add_real_time_clips(context, fmin(seconds, available_seconds), schedule);
        return;
    }
    const double min_repeatable_seconds = 2 * min_clip_seconds + 2;
    if (!context->highlights->count || available_seconds < min_repeatable_seconds) {
        add_slowed_clips(context, schedule);
        return;
    }
    const double repeat_seconds = fmax(seconds - available_seconds, min_clip_seconds);
    add_real_time_clips(context, fmin(seconds - repeat_seconds, available_seconds), schedule);
    add_repeats(context, repeat_seconds, schedule);
}

Schedule schedule_plan(const SubjectMotion *motion, const Highlights *highlights,
                       const DirectorSettings *settings) {
    ScheduleContext context = {
        .motion = motion,
        .highlights = highlights,
        .settings = settings,
        .available = find_available_ranges(motion, settings),
    };
    const double max_seconds = settings->is_continuous ? INFINITY : settings->max_length_seconds;
    context.climax = climax_choose(motion, highlights, &context.available, settings,
                                   number_or(settings->length_seconds, max_seconds));
    const double natural_seconds =
        ranges_total_seconds(&context.available) + context.climax.added_seconds;
    Schedule schedule = {
        .length_seconds = number_or(settings->length_seconds,
                                    fmax(fmin(natural_seconds, max_seconds), MIN_FILM_SECONDS)),
    };
    add_clips(&context, &schedule);
    free(context.available.items);
    return schedule;
}

#include "director/schedule.h"

#include "shot/time_map.h"

#include <string.h>

#include "director/excerpts.h"

static const double LINGER = 1;         // world seconds after the subject is gone
static const double REPEAT_SPEED = 0.4; // of a moment that is shown again
static const double STRONG = 0.9;       // the worth that earns bullet time

// The best beat, and what slowing it takes and adds.
typedef struct {
    const Highlight *highlight;
    ClimaxEffect kind;
    TimedItem slowing;
    Span whole;   // that must not be cut
    double extra; // film seconds
} Climax;

static const Highlight *best_in(const Highlights *highlights, Span span) {
    const Highlight *best = NULL;
    EACH (own, *highlights) {
        if (own->time >= span.from && own->time <= span.to && (!best || own->worth > best->worth))
            best = own;
    }
    return best;
}

static double extra_of(Climax *climax) {
    const Settings usual = settings_defaults();
    TimeEffects beats = {0};
    *(climax->kind == CLIMAX_EFFECT_BULLET_TIME ? &beats.bullet_time : &beats.slow_motion) =
        (TimedItems){&climax->slowing, 1};
    TimeMap pace = time_map_build(climax->whole.from, climax->whole.to, &usual, &beats);
    double extra = pace.length_seconds - (climax->whole.to - climax->whole.from);
    time_map_free(&pace);
    return extra;
}

// Time is stopped only on what the subject is there for.
static Climax plan_climax(const SubjectMotion *course, const Highlights *highlights,
                          const Spans *possible, const DirectorSettings *style, double length) {
    const double before = 0.9, after = 0.8;
    Climax climax = {0};
    const Span *run = NULL;
    EACH (span, *possible) {
        const Highlight *best =
            span->to - span->from > before + after ? best_in(highlights, *span) : NULL;
        if (best && (!climax.highlight || best->worth > climax.highlight->worth)) {
            climax.highlight = best;
            run = span;
        }
    }
    if (!run || style->climax_effect == CLIMAX_EFFECT_NONE)
        return (Climax){0};
    double at = round(100 * clamp(climax.highlight->time + 0.05, run->from + before + 0.005,
                                  run->to - after - 0.005)) /
                100;
    bool is_there = runner_exists(&course->subject, course_sample(course, at + 0.1));
    climax.kind = style->climax_effect == CLIMAX_EFFECT_BULLET_TIME ||
                          (style->climax_effect == CLIMAX_EFFECT_AUTO &&
                           climax.highlight->worth > STRONG && !climax.highlight->is_others)
                      ? CLIMAX_EFFECT_BULLET_TIME
                      : CLIMAX_EFFECT_SLOW_MOTION;
    climax.kind = is_there ? climax.kind : CLIMAX_EFFECT_SLOW_MOTION;
    climax.slowing = climax.kind == CLIMAX_EFFECT_BULLET_TIME
                         ? (TimedItem){{true, .seconds = at},
                                       .ease_seconds = 0.3,
                                       .hold_seconds = 1.8,
                                       .orbit_degrees = 110}
                         : (TimedItem){{true, .seconds = at},
                                       .speed = 0.25,
                                       .ease_seconds = 0.25,
                                       .seconds_before = 0.3,
                                       .seconds_after = is_there ? 0.35 : 0.1};
    climax.whole = (Span){fmax(at - before, run->from), fmin(at + after, run->to)};
    climax.extra = extra_of(&climax);
    return length - climax.extra >= fmax(before + after, style->min_clip_seconds) ? climax
                                                                                  : (Climax){0};
}

// The stretch of that length which holds the most.
static Span best_window(const SubjectMotion *course, const Highlights *highlights, double seconds) {
    Span best = {course->span.from, course->span.from + seconds};
    double most = 0;
    EACH (highlight, *highlights) {
        double from = fmax(fmin(round(highlight->time - 0.3 * seconds), course->span.to - seconds),
                           course->span.from),
               worth = 0;
        EACH (other, *highlights)
            worth += other->time >= from && other->time <= from + seconds
                         ? other->worth * other->worth
                         : 0;
        best = worth > most ? (Span){from, fmin(from + seconds, course->span.to)} : best;
        most = fmax(most, worth);
    }
    return best;
}

static int shots_in(const DirectorSettings *style, double seconds) {
    return (int)fmax(fmin(round(seconds / style->typical_clip_seconds),
                          floor(seconds / style->min_clip_seconds)),
                     1);
}

// For a replay that is too short to fill the film, and has nothing to show twice.
static PlannedClips spread_out(Span span, const DirectorSettings *style, double length) {
    const int count = shots_in(style, length);
    PlannedClips slots = {0};
    for (int i = 0; i < count; i++)
        PUSH(slots,
             (PlannedClip){
                 {span.from + (span.to - span.from) * i / count,
                  i + 1 < count ? span.from + (span.to - span.from) * (i + 1) / count : span.to},
                 length / count});
    return slots;
}

// Each goes after the slot that showed it, as in sport. The best come first, and then round again.
static void add_repeats(PlannedClips *slots, const Highlights *highlights,
                        const DirectorSettings *style, double seconds) {
    const int count = shots_in(style, seconds);
    int *shown = rt_alloc(highlights->count, sizeof *shown);
    for (int i = 0; slots->count && i < count; i++) {
        size_t place = 0;
        double most = -1;
        for (size_t j = 0; j < slots->count; j++) {
            const PlannedClip *own = &slots->items[j];
            double worth =
                own->highlight && !own->is_repeat
                    ? own->highlight->worth * pow(0.3, shown[own->highlight - highlights->items] +
                                                           (own->beat != CLIMAX_EFFECT_NONE) * 0.5)
                    : 0;
            place = worth > most ? j : place;
            most = fmax(most, worth);
        }
        const PlannedClip first = slots->items[place];
        double world = fmin(REPEAT_SPEED * seconds / count, first.span.to - first.span.from),
               middle = first.highlight ? first.highlight->time : first.span.from,
               from = fmax(fmin(round(100 * (middle - world / 2)) / 100, first.span.to - world),
                           first.span.from);
        if (first.highlight)
            shown[first.highlight - highlights->items]++;
        PUSH(*slots, first);
        memmove(slots->items + place + 1, slots->items + place,
                (slots->count - 1 - place) * sizeof first);
        slots->items[place + 1] = (PlannedClip){{from, fmin(from + world, first.span.to)},
                                                seconds / count,
                                                first.highlight,
                                                .is_repeat = true};
    }
    free(shown);
}

PlannedClips schedule(const SubjectMotion *course, const Highlights *highlights,
                      const DirectorSettings *style, double *length) {
    Spans possible = style->is_continuous
                         ? (Spans){0}
                         : passages_possible(course, LINGER, style->min_clip_seconds);
    if (!possible.count && !style->is_continuous)
        possible = passages_possible(course, 0, 0);
    if (!possible.count)
        PUSH(possible, course->span);
    const double all = spans_length(&possible);
    Climax climax = plan_climax(
        course, highlights, &possible, style,
        number_or(*length, style->is_continuous ? INFINITY : style->max_length_seconds));
    if (isnan(*length))
        *length = fmax(style->is_continuous ? all + climax.extra
                                            : fmin(all + climax.extra, style->max_length_seconds),
                       0.1);
    double seconds = *length - climax.extra,
           repeated = seconds - all > SLACK ? fmax(seconds - all, style->min_clip_seconds) : 0;
    PlannedClips slots = {0};
    if (repeated > 0 && (!highlights->count || all < 2 * style->min_clip_seconds + 2)) {
        slots = spread_out((Span){possible.items->from, possible.items[possible.count - 1].to},
                           style, *length);
        climax = (Climax){0};
        repeated = 0;
    } else {
        Spans passages = {0};
        Span window = best_window(course, highlights, fmin(seconds - repeated, all));
        if (style->is_continuous &&
            (!climax.kind || (climax.whole.from >= window.from && climax.whole.to <= window.to)))
            PUSH(passages, window);
        else
            passages = passages_choose(
                &(ExcerptParams){course, style->is_continuous ? &(Highlights){0} : highlights,
                                 style, &possible, climax.whole, fmin(seconds - repeated, all)});
        EACH (passage, passages)
            cuts_divide(&slots, course, highlights, style, *passage, climax.whole);
        free(passages.items);
    }
    EACH (slot, slots) {
        slot->highlight = best_in(highlights, slot->span);
        if (climax.kind && climax.slowing.at.seconds > slot->span.from &&
            climax.slowing.at.seconds < slot->span.to)
            *slot = (PlannedClip){slot->span, NAN, climax.highlight, climax.kind, climax.slowing};
    }
    if (repeated > 0)
        add_repeats(&slots, highlights, style, repeated);
    free(possible.items);
    return slots;
}

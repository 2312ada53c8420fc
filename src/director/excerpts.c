#include "director/excerpts.h"

#include <retake/feel.h>
#include <string.h>

static const double LEAST_SKIP = 1.2; // seconds; a shorter one looks like a fault
static const double REPEAT = 0.72;    // of its worth is left to a kind, each time that it is shown
static const double SHORT_REPLAY = 300; // seconds, within which the start belongs to the story

Spans passages_possible(const SubjectMotion *course, double linger, double shortest) {
    Spans spans = {0};
    for (size_t first = 0, end; first < course->count; first = end + 1) {
        for (end = first; end < course->count && runner_exists(&course->subject, end);)
            end++;
        Span span = {course_time(course, first),
                     end == course->count
                         ? course->span.to
                         : fmin(course_time(course, end) + linger, course->span.to)};
        if (end > first && spans.count && span.from <= spans.items[spans.count - 1].to)
            spans.items[spans.count - 1].to = span.to;
        else if (end > first && span.to - span.from >= shortest)
            PUSH(spans, span);
    }
    return spans;
}

double spans_length(const Spans *spans) {
    double length = 0;
    EACH (span, *spans)
        length += span->to - span->from;
    return length;
}

static const Span *span_holding(const Spans *spans, double time) {
    EACH (span, *spans) {
        if (time >= span->from && time <= span->to)
            return span;
    }
    return NULL;
}

// With one more, and with any skip under `least` closed.
static Spans joined(const ExcerptParams *plan, const Spans *spans, Span added, double least) {
    const Span *run = span_holding(plan->possible, added.from);
    Spans result = {0};
    bool is_placed = false;
    EACH (span, *spans) {
        bool meets = span->to + least >= added.from && span->from - least <= added.to &&
                     span_holding(plan->possible, span->from) == run;
        if (meets) {
            added = (Span){fmin(added.from, span->from), fmax(added.to, span->to)};
            continue;
        }
        if (!is_placed && span->from > added.from)
            PUSH(result, added);
        is_placed |= span->from > added.from;
        PUSH(result, *span);
    }
    if (!is_placed)
        PUSH(result, added);
    return result;
}

// Adds so many seconds around a time, most of them before it, if the whole stays within `most`.
static bool try_to_add(const ExcerptParams *plan, Spans *spans, double time, double seconds,
                       double most) {
    const Span *run = span_holding(plan->possible, time);
    if (!run)
        return false;
    seconds = fmin(seconds, run->to - run->from);
    double from =
        fmax(fmin(time - fmax(0.55 * seconds, seconds - 2), run->to - seconds), run->from);
    Spans more = joined(plan, spans, (Span){from, fmin(from + seconds, run->to)}, LEAST_SKIP);
    bool fits = spans_length(&more) <= most + SLACK;
    free((fits ? spans : &more)->items);
    *spans = fits ? more : *spans;
    return fits;
}

static double first_move(const SubjectMotion *course) {
    for (size_t i = 0; i < course->count; i++) {
        if (vec_length(course->velocities[i]) > 0.5 * course->subject.watched.size)
            return course_time(course, i);
    }
    return course->span.from;
}

static void add_highlights(const ExcerptParams *plan, Spans *spans, double most) {
    const Highlights *all = plan->highlights;
    double *worths = rt_alloc(all->count, sizeof *worths), top = 0;
    for (size_t i = 0; i < all->count; i++) {
        worths[i] =
            all->items[i].worth * (1 + 0.2 * retake_random((uint32_t)plan->style->seed, (double)i));
        top = fmax(top, worths[i]);
    }
    for (size_t round = 0; round < all->count && spans_length(spans) < most - 0.3; round++) {
        size_t best = 0;
        for (size_t i = 0; i < all->count; i++)
            best = worths[i] > worths[best] ? i : best;
        // A great moment gets a shot that leads up to it.
        const double time = all->items[best].time, shot = plan->style->typical_clip_seconds;
        bool is_added =
            (worths[best] > 0.7 * top && try_to_add(plan, spans, time, 1.9 * shot, most)) ||
            try_to_add(plan, spans, time, 1.05 * shot, most);
        for (size_t i = 0; is_added && i < all->count; i++)
            worths[i] *= strcmp(all->items[i].kind, all->items[best].kind) ? 1 : REPEAT;
        worths[best] = -1;
    }
    free(worths);
}

// Where little happens, the film samples the whole evenly.
static void add_samples(const ExcerptParams *plan, Spans *spans) {
    const double seconds = 2 * plan->style->typical_clip_seconds,
                 all = spans_length(plan->possible);
    const int count = (int)((plan->seconds - spans_length(spans)) / seconds);
    for (int i = 0; i < count; i++) {
        double into = all * (i + 0.5) / count;
        const Span *run = plan->possible->items;
        for (;
             into > run->to - run->from && run + 1 < plan->possible->items + plan->possible->count;
             run++)
            into -= run->to - run->from;
        try_to_add(plan, spans, run->from + into, seconds, plan->seconds);
    }
}

// Moves one end out by up to `seconds`, as far as the next passage.
static void stretch(const ExcerptParams *plan, Spans *spans, size_t number, bool is_end,
                    double seconds) {
    Span *span = &spans->items[number];
    const Span *run = span_holding(plan->possible, span->from);
    if (is_end)
        span->to = fmin(span->to + seconds,
                        fmin(run->to, number + 1 < spans->count ? span[1].from : INFINITY));
    else
        span->from = fmax(span->from - seconds, fmax(run->from, number ? span[-1].to : -INFINITY));
}

static bool keeps(const ExcerptParams *plan, Span span) {
    return plan->kept.to > plan->kept.from && span.from <= plan->kept.from &&
           span.to >= plan->kept.to;
}

// Shortens passages by so many seconds in all, as far as they can spare them.
static void give_back(const ExcerptParams *plan, Spans *spans, double seconds) {
    EACH (span, *spans) {
        const Span least = keeps(plan, *span) ? plan->kept : (Span){span->from, span->from};
        double spare =
            clamp(span->to - span->from - plan->style->min_clip_seconds, 0, fmax(seconds, 0));
        const double end = fmin(spare, span->to - least.to),
                     start = fmin(spare - end, least.from - span->from);
        *span = (Span){span->from + start, span->to - end};
        seconds -= start + end;
    }
}

// One passage slides up to the other, so that the length is kept.
static void close_skips(const ExcerptParams *plan, Spans *spans) {
    for (size_t i = 1; i < spans->count; i++) {
        Span *earlier = &spans->items[i - 1], *later = earlier + 1;
        const double skip = later->from - earlier->to;
        const Span back = {earlier->to, later->to - skip}, on = {earlier->from + skip, later->from};
        if (skip >= LEAST_SKIP || span_holding(plan->possible, earlier->from) !=
                                      span_holding(plan->possible, later->from))
            continue;
        if (!keeps(plan, *later) || back.to >= plan->kept.to)
            *later = back;
        else
            *earlier = on;
    }
}

static void fill_up(const ExcerptParams *plan, Spans *spans) {
    const Span *run = plan->possible->items;
    for (double left; (left = plan->seconds - spans_length(spans)) > SLACK;) {
        for (size_t i = 0; i < 2 * spans->count; i++)
            stretch(plan, spans, i / 2, i % 2, left / 2 / (double)spans->count);
        if (plan->seconds - spans_length(spans) < left - SLACK / 100)
            continue;
        if (run == plan->possible->items + plan->possible->count)
            break;
        Spans more =
            joined(plan, spans,
                   (Span){run->from, fmin(run->from + plan->style->min_clip_seconds, run->to)}, 0);
        free(spans->items);
        *spans = more;
        give_back(plan, spans, spans_length(spans) - plan->seconds);
        run++;
    }
}

// To hundredths, for people who will edit the shot. What that takes goes to the last ends with
// room.
static void round_off(const ExcerptParams *plan, Spans *spans) {
    EACH (span, *spans) {
        if (span->to - span->from > plan->style->min_clip_seconds + 0.02)
            *span = (Span){fmax(ceil(100 * span->from - 100 * SLACK) / 100, span->from),
                           fmin(floor(100 * span->to + 100 * SLACK) / 100, span->to)};
    }
    for (size_t i = 2 * spans->count; i-- > 0;)
        stretch(plan, spans, i / 2, i % 2, fmax(plan->seconds - spans_length(spans), 0));
}

// Those that touch become one. It frees what it is given.
static Spans merged(const ExcerptParams *plan, Spans spans) {
    Spans apart = {0};
    EACH (span, spans) {
        Spans more = joined(plan, &apart, *span, SLACK);
        free(apart.items);
        apart = more;
    }
    free(spans.items);
    return apart;
}

Spans passages_choose(const ExcerptParams *plan) {
    const SubjectMotion *course = plan->course;
    const double opening = 1.1 * plan->style->typical_clip_seconds, start = first_move(course);
    const bool has_room = plan->seconds > 4 * opening;
    Spans spans = {0};
    if (plan->kept.to > plan->kept.from)
        PUSH(spans, plan->kept);
    bool has_opening = has_room && course->span.to - course->span.from < SHORT_REPLAY &&
                       span_holding(plan->possible, start) &&
                       try_to_add(plan, &spans, start + 0.45 * opening, opening, plan->seconds);
    add_highlights(plan, &spans, plan->seconds - (has_room && !has_opening ? opening : 0));
    if (spans.count && !has_opening)
        stretch(plan, &spans, 0, false, fmin(opening, plan->seconds - spans_length(&spans)));
    add_samples(plan, &spans);
    const Highlight *best = plan->highlights->items;
    EACH (highlight, *plan->highlights)
        best = highlight->worth > best->worth ? highlight : best;
    if (!spans.count)
        try_to_add(plan, &spans, best ? best->time : start, plan->seconds, plan->seconds);
    fill_up(plan, &spans);
    spans = merged(plan, spans);
    close_skips(plan, &spans);
    spans = merged(plan, spans);
    round_off(plan, &spans);
    return spans;
}

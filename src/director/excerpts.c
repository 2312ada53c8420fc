// Adds excerpts around the best highlights, greedily, and then adjusts them to the exact length.
#include "director/excerpts.h"

#include <retake/feel.h>
#include <string.h>

// A shorter gap between two excerpts looks like a fault.
static const double MIN_GAP_SECONDS = 1.2;
// Each time that a kind of highlight is shown, others of that kind keep this much importance.
static const double REPEATED_KIND_FACTOR = 0.72;
// In a replay up to this long, the start belongs to the story.
static const double SHORT_REPLAY_SECONDS = 300;

typedef enum { EDGE_START, EDGE_END } ExcerptEdge;

// ---- Lists of ranges

TimeRanges excerpts_available_ranges(const SubjectMotion *motion, double seconds_after,
                                     double min_seconds) {
    TimeRanges ranges = {0};
    size_t sample = 0;
    while (sample < motion->sample_count) {
        if (!trajectory_exists(&motion->subject, sample)) {
            sample++;
            continue;
        }
        TimeRange range = {subject_motion_time(motion, sample), motion->range.end};
        while (sample < motion->sample_count && trajectory_exists(&motion->subject, sample))
            sample++;
        if (sample < motion->sample_count)
            range.end = fmin(subject_motion_time(motion, sample) + seconds_after, range.end);

        if (ranges.count && range.start <= ranges.items[ranges.count - 1].end)
            ranges.items[ranges.count - 1].end = range.end;
        else if (range_seconds(range) >= min_seconds)
            PUSH(ranges, range);
    }
    return ranges;
}

double ranges_total_seconds(const TimeRanges *ranges) {
    double seconds = 0;
    EACH (range, *ranges)
        seconds += range_seconds(*range);
    return seconds;
}

// NULL if the time is in no available range.
static const TimeRange *available_range_at(const ExcerptParams *params, double time) {
    EACH (range, *params->available) {
        if (time >= range->start && time <= range->end)
            return range;
    }
    return NULL;
}

static double missing_seconds(const ExcerptParams *params, const TimeRanges *excerpts) {
    return params->total_seconds - ranges_total_seconds(excerpts);
}

// A copy of the excerpts with one more. It absorbs those of the same available range that are
// within `max_gap_seconds` of it.
static TimeRanges copy_with_excerpt(const ExcerptParams *params, const TimeRanges *excerpts,
                                    TimeRange added, double max_gap_seconds) {
    const TimeRange *available = available_range_at(params, added.start);
    TimeRanges result = {0};
    bool is_inserted = false;
    EACH (excerpt, *excerpts) {
        const bool is_absorbed = excerpt->end + max_gap_seconds >= added.start &&
                                 excerpt->start - max_gap_seconds <= added.end &&
                                 available_range_at(params, excerpt->start) == available;
        if (is_absorbed) {
            added.start = fmin(added.start, excerpt->start);
            added.end = fmax(added.end, excerpt->end);
            continue;
        }
        if (!is_inserted && excerpt->start > added.start) {
            PUSH(result, added);
            is_inserted = true;
        }
        PUSH(result, *excerpt);
    }
    if (!is_inserted)
        PUSH(result, added);
    return result;
}

static void insert_excerpt(const ExcerptParams *params, TimeRanges *excerpts, TimeRange added,
                           double max_gap_seconds) {
    const TimeRanges result = copy_with_excerpt(params, excerpts, added, max_gap_seconds);
    free(excerpts->items);
    *excerpts = result;
}

static void merge_touching(const ExcerptParams *params, TimeRanges *excerpts) {
    TimeRanges merged = {0};
    EACH (excerpt, *excerpts)
        insert_excerpt(params, &merged, *excerpt, TIME_TOLERANCE_SECONDS);
    free(excerpts->items);
    *excerpts = merged;
}

// ---- Adding excerpts

// Adds so many seconds around a time, most of them before it, if the total then stays within
// `max_total_seconds`.
static bool try_add_around(const ExcerptParams *params, TimeRanges *excerpts, double time,
                           double seconds, double max_total_seconds) {
    const double min_fraction_before = 0.55;
    const double max_seconds_after = 2;
    const TimeRange *available = available_range_at(params, time);
    if (!available)
        return false;
    seconds = fmin(seconds, range_seconds(*available));
    const double seconds_before = fmax(min_fraction_before * seconds, seconds - max_seconds_after);
    const double start =
        fmax(fmin(time - seconds_before, available->end - seconds), available->start);
    const TimeRange added = {start, fmin(start + seconds, available->end)};
    const TimeRanges result = copy_with_excerpt(params, excerpts, added, MIN_GAP_SECONDS);
    if (ranges_total_seconds(&result) > max_total_seconds + TIME_TOLERANCE_SECONDS) {
        free(result.items);
        return false;
    }
    free(excerpts->items);
    *excerpts = result;
    return true;
}

static double first_movement_time(const SubjectMotion *motion) {
    const double moving_sizes_per_second = 0.5;
    for (size_t i = 0; i < motion->sample_count; i++) {
        if (vec_length(motion->velocities[i]) >
            moving_sizes_per_second * subject_motion_size(motion))
            return subject_motion_time(motion, i);
    }
    return motion->range.start;
}

static size_t index_of_greatest(const double *values, size_t count) {
    size_t greatest = 0;
    for (size_t i = 1; i < count; i++) {
        if (values[i] > values[greatest])
            greatest = i;
    }
    return greatest;
}

// Adds excerpts around highlights, the most important first, until the total is nearly reached.
static void add_highlights(const ExcerptParams *params, TimeRanges *excerpts,
                           double max_total_seconds) {
    const double random_variation = 0.2;
    const double nearly_full_seconds = 0.3;
    // A highlight with this fraction of the top priority also gets a clip that leads up to it.
    const double major_fraction = 0.7;
    const double major_seconds = 1.9 * params->settings->typical_clip_seconds;
    const double minor_seconds = 1.05 * params->settings->typical_clip_seconds;

    const Highlight *highlights = params->highlights->items;
    const size_t count = params->highlights->count;
    double *priorities = rt_alloc(count, sizeof *priorities); // negative once it has been tried
    double top_priority = 0;
    for (size_t i = 0; i < count; i++) {
        priorities[i] =
            highlights[i].importance *
            (1 + random_variation * retake_random((uint32_t)params->settings->seed, (double)i));
        top_priority = fmax(top_priority, priorities[i]);
    }
    for (size_t tried = 0;
         tried < count && ranges_total_seconds(excerpts) < max_total_seconds - nearly_full_seconds;
         tried++) {
        const size_t best = index_of_greatest(priorities, count);
        const double time = highlights[best].time;
        const bool is_major = priorities[best] > major_fraction * top_priority;
        const bool is_added =
            (is_major &&
             try_add_around(params, excerpts, time, major_seconds, max_total_seconds)) ||
            try_add_around(params, excerpts, time, minor_seconds, max_total_seconds);
        for (size_t i = 0; is_added && i < count; i++) {
            if (strcmp(highlights[i].kind, highlights[best].kind) == 0)
                priorities[i] *= REPEATED_KIND_FACTOR;
        }
        priorities[best] = -1;
    }
    free(priorities);
}

// The world time that is so many seconds into the ranges, laid end to end.
static double time_into_ranges(const TimeRanges *ranges, double seconds) {
    size_t i = 0;
    while (i + 1 < ranges->count && seconds > range_seconds(ranges->items[i])) {
        seconds -= range_seconds(ranges->items[i]);
        i++;
    }
    return ranges->items[i].start + seconds;
}

// Where little happens, the film samples the whole replay evenly.
static void add_evenly_spaced(const ExcerptParams *params, TimeRanges *excerpts) {
    const double seconds = 2 * params->settings->typical_clip_seconds;
    const double available_seconds = ranges_total_seconds(params->available);
    const int count = (int)(missing_seconds(params, excerpts) / seconds);
    for (int i = 0; i < count; i++) {
        const double time =
            time_into_ranges(params->available, available_seconds * (i + 0.5) / count);
        try_add_around(params, excerpts, time, seconds, params->total_seconds);
    }
}

// ---- Reaching the exact length

// Moves one edge outwards by up to `seconds`, as far as the neighbouring excerpt.
static void extend(const ExcerptParams *params, TimeRanges *excerpts, size_t index,
                   ExcerptEdge edge, double seconds) {
    TimeRange *excerpt = &excerpts->items[index];
    const TimeRange *available = available_range_at(params, excerpt->start);
    if (edge == EDGE_END) {
        const double next_start =
            index + 1 < excerpts->count ? excerpts->items[index + 1].start : INFINITY;
        excerpt->end = fmin(excerpt->end + seconds, fmin(available->end, next_start));
    } else {
        const double previous_end = index > 0 ? excerpts->items[index - 1].end : -INFINITY;
        excerpt->start = fmax(excerpt->start - seconds, fmax(available->start, previous_end));
    }
}

static bool contains_required(const ExcerptParams *params, TimeRange excerpt) {
    const TimeRange required = params->required;
    return required.end > required.start && excerpt.start <= required.start &&
           excerpt.end >= required.end;
}

// Shortens the excerpts by so many seconds in all, as far as they can spare them.
static void shorten(const ExcerptParams *params, TimeRanges *excerpts, double seconds) {
    EACH (excerpt, *excerpts) {
        const TimeRange kept = contains_required(params, *excerpt)
                                   ? params->required
                                   : (TimeRange){excerpt->start, excerpt->start};
        const double spare = clamp(range_seconds(*excerpt) - params->settings->min_clip_seconds, 0,
                                   fmax(seconds, 0));
        const double off_end = fmin(spare, excerpt->end - kept.end);
        const double off_start = fmin(spare - off_end, kept.start - excerpt->start);
        excerpt->start += off_start;
        excerpt->end -= off_end;
        seconds -= off_start + off_end;
    }
}

// Slides one excerpt up to its neighbour wherever the gap is too short, which keeps the total.
static void close_short_gaps(const ExcerptParams *params, TimeRanges *excerpts) {
    for (size_t i = 1; i < excerpts->count; i++) {
        TimeRange *earlier = &excerpts->items[i - 1];
        TimeRange *later = &excerpts->items[i];
        const double gap = later->start - earlier->end;
        if (gap >= MIN_GAP_SECONDS ||
            available_range_at(params, earlier->start) != available_range_at(params, later->start))
            continue;
        if (!contains_required(params, *later) || later->end - gap >= params->required.end)
            *later = (TimeRange){earlier->end, later->end - gap};
        else
            *earlier = (TimeRange){earlier->start + gap, later->start};
    }
}

// Extends all excerpts evenly. Once none can grow, it starts one in each available range in turn.
static void extend_to_total(const ExcerptParams *params, TimeRanges *excerpts) {
    const double min_progress_seconds = TIME_TOLERANCE_SECONDS / 100;
    size_t next_available = 0;
    while (missing_seconds(params, excerpts) > TIME_TOLERANCE_SECONDS) {
        const double missing = missing_seconds(params, excerpts);
        for (size_t i = 0; i < excerpts->count; i++) {
            const double per_edge = missing / 2 / (double)excerpts->count;
            extend(params, excerpts, i, EDGE_START, per_edge);
            extend(params, excerpts, i, EDGE_END, per_edge);
        }
        if (missing_seconds(params, excerpts) < missing - min_progress_seconds)
            continue;
        if (next_available == params->available->count)
            return;
        TimeRange added = params->available->items[next_available];
        added.end = fmin(added.start + params->settings->min_clip_seconds, added.end);
        insert_excerpt(params, excerpts, added, 0);
        shorten(params, excerpts, ranges_total_seconds(excerpts) - params->total_seconds);
        next_available++;
    }
}

// Rounds the edges inwards to hundredths of a second, for people who will edit the shot. The time
// that this removes is added to the last edges that have room.
static void round_edges(const ExcerptParams *params, TimeRanges *excerpts) {
    const double max_loss_seconds = 0.02;
    const double tolerance = 100 * TIME_TOLERANCE_SECONDS; // in hundredths
    EACH (excerpt, *excerpts) {
        if (range_seconds(*excerpt) <= params->settings->min_clip_seconds + max_loss_seconds)
            continue;
        excerpt->start = fmax(ceil(100 * excerpt->start - tolerance) / 100, excerpt->start);
        excerpt->end = fmin(floor(100 * excerpt->end + tolerance) / 100, excerpt->end);
    }
    for (size_t i = excerpts->count; i-- > 0;) {
        extend(params, excerpts, i, EDGE_END, fmax(missing_seconds(params, excerpts), 0));
        extend(params, excerpts, i, EDGE_START, fmax(missing_seconds(params, excerpts), 0));
    }
}

// The film opens on the subject's first movement or, failing that, on the time before its first
// excerpt.
static void add_excerpts(const ExcerptParams *params, TimeRanges *excerpts) {
    const SubjectMotion *motion = params->motion;
    const double opening_seconds = 1.1 * params->settings->typical_clip_seconds;
    const double movement_time = first_movement_time(motion);
    const double opening_time = movement_time + 0.45 * opening_seconds;
    const bool has_room_for_opening = params->total_seconds > 4 * opening_seconds;
    const bool has_opening =
        has_room_for_opening && range_seconds(motion->range) < SHORT_REPLAY_SECONDS &&
        available_range_at(params, movement_time) &&
        try_add_around(params, excerpts, opening_time, opening_seconds, params->total_seconds);
    const double reserved_seconds = has_room_for_opening && !has_opening ? opening_seconds : 0;
    add_highlights(params, excerpts, params->total_seconds - reserved_seconds);
    if (excerpts->count && !has_opening)
        extend(params, excerpts, 0, EDGE_START,
               fmin(opening_seconds, missing_seconds(params, excerpts)));
    add_evenly_spaced(params, excerpts);
    if (excerpts->count)
        return;
    const Highlight *best = highlights_best_in(params->highlights, motion->range);
    try_add_around(params, excerpts, best ? best->time : movement_time, params->total_seconds,
                   params->total_seconds);
}

TimeRanges excerpts_choose(const ExcerptParams *params) {
    TimeRanges excerpts = {0};
    if (params->required.end > params->required.start)
        PUSH(excerpts, params->required);
    add_excerpts(params, &excerpts);
    extend_to_total(params, &excerpts);
    merge_touching(params, &excerpts);
    close_short_gaps(params, &excerpts);
    merge_touching(params, &excerpts);
    round_edges(params, &excerpts);
    return excerpts;
}

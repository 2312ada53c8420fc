// Finds the cheapest set of cuts among evenly spaced times, by dynamic programming.
#include "director/cuts.h"

#include <retake/feel.h>

static const double STEP_SECONDS = 0.1; // between the times at which a cut may fall
static const double FORBIDDEN_CUT_COST = 1000;
// The cost of the last resort: one clip that runs to the excerpt's end, whatever its length.
static const double FALLBACK_COST = 1e6;
static const double LENGTH_ERROR_WEIGHT = 3;
// A clip lasts at most about this many times the typical length, plus that of the uncut range.
static const double MAX_TYPICAL_LENGTHS = 4;

// A time at which a clip may start, and the best way on from there.
typedef struct {
    double time;
    double cost; // of a cut here, and of all that follows
    size_t next; // the index of the following cut
} CutPoint;

static bool is_in_uncut_range(const CutParams *params, double time) {
    return time > params->uncut_range.start && time < params->uncut_range.end;
}

// The cost of a cut, for each unit of a highlight's importance. A cut goes just before a highlight,
// as its action starts, and never over it.
static double highlight_cost(double seconds_after_highlight) {
    const TimeRange action = {-0.45, 0.7};
    const double lead_up_start = -1.3;
    const double action_cost = 2.5, lead_up_cost = -0.5;
    if (seconds_after_highlight > action.start && seconds_after_highlight < action.end)
        return action_cost;
    if (seconds_after_highlight > lead_up_start && seconds_after_highlight < 0)
        return lead_up_cost;
    return 0;
}

// A change in the subject's velocity makes a cut cheaper.
static double cut_cost(const CutParams *params, double time) {
    const double radius_seconds = 0.15;
    const double change_weight = -0.3;
    if (is_in_uncut_range(params, time))
        return FORBIDDEN_CUT_COST;
    const Vec3 before = subject_motion_velocity(params->motion, time - radius_seconds);
    const Vec3 after = subject_motion_velocity(params->motion, time + radius_seconds);
    double cost = change_weight * vec_distance(before, after) /
                  (vec_length(before) + vec_length(after) + subject_motion_size(params->motion));
    EACH (highlight, *params->highlights)
        cost += highlight->importance * highlight_cost(time - highlight->time);
    return cost;
}

// The best length for a clip that starts at `time`. Noise varies it, so that cuts have no beat.
static double ideal_clip_seconds(const DirectorSettings *settings, double time) {
    const double variation = 0.3;
    const double clips_per_noise_cell = 1.7;
    const double typical = settings->typical_clip_seconds;
    return typical * (1 + variation * retake_noise((uint32_t)settings->seed + 1,
                                                   time / typical / clips_per_noise_cell));
}

// Sets the cost and the next cut of points[index], from those of the later points up to `last`.
static void choose_next_cut(const CutParams *params, CutPoint *points, size_t index, size_t last,
                            double min_seconds) {
    CutPoint *point = &points[index];
    const double ideal_seconds = ideal_clip_seconds(params->settings, point->time);
    const double max_seconds = MAX_TYPICAL_LENGTHS * params->settings->typical_clip_seconds +
                               params->uncut_range.end - params->uncut_range.start;
    point->cost = FALLBACK_COST;
    point->next = last;
    for (size_t next = index + 1; next <= last && points[next - 1].time - point->time < max_seconds;
         next++) {
        const double seconds = points[next].time - point->time;
        const double cost =
            points[next].cost + LENGTH_ERROR_WEIGHT * pow(seconds / ideal_seconds - 1, 2);
        if (seconds >= min_seconds && cost < point->cost) {
            point->cost = cost;
            point->next = next;
        }
    }
    point->cost += cut_cost(params, point->time);
}

static void divide_range(const CutParams *params, TimeRange range, TimeRanges *clip_ranges) {
    const DirectorSettings *settings = params->settings;
    const size_t last = (size_t)fmax(round(range_seconds(range) / STEP_SECONDS), 1);
    CutPoint *points = rt_alloc(last + 1, sizeof *points);
    points[0].time = range.start;
    for (size_t i = 1; i < last; i++)
        points[i].time = round_to_hundredths(range.start + (double)i * STEP_SECONDS);
    points[last].time = range.end;
    for (size_t i = last; i-- > 0;) {
        // The viewer needs time to take in the film's first clip.
        const bool opens_film = i == 0 && !clip_ranges->count;
        choose_next_cut(params, points, i, last,
                        opens_film ? settings->typical_clip_seconds : settings->min_clip_seconds);
    }
    for (size_t i = 0; i < last; i = points[i].next)
        PUSH(*clip_ranges, (TimeRange){points[i].time, points[points[i].next].time});
    free(points);
}

// A teleport looks like a cut already, so a cut falls on it where there is room.
void cuts_divide_excerpt(const CutParams *params, TimeRange excerpt, TimeRanges *clip_ranges) {
    const double min_seconds = params->settings->min_clip_seconds;
    TimeRange rest = excerpt;
    EACH (teleport, params->motion->teleport_times) {
        if (*teleport - rest.start < min_seconds || rest.end - *teleport < min_seconds ||
            is_in_uncut_range(params, *teleport))
            continue;
        divide_range(params, (TimeRange){rest.start, *teleport}, clip_ranges);
        rest.start = *teleport;
    }
    divide_range(params, rest, clip_ranges);
}

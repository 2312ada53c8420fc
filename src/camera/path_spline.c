// Measures a path's spline, times its waypoints by arc length, and evaluates it.
#include "camera/path_spline.h"

#include <assert.h>

#include "base/search.h"

// At a corner, the spline leaves a waypoint with less than this fraction of the chord's mean speed.
static const double CORNER_SPEED_FRACTION = 0.35;
enum { BISECTION_STEPS = 50 };

static void indices_around_span(const PathSpline *spline, size_t span_start, size_t indices[4]) {
    indices[0] = span_start > 0 ? span_start - 1 : span_start;
    indices[1] = span_start;
    indices[2] = span_start + 1;
    indices[3] = span_start + 2 < spline->count ? span_start + 2 : span_start + 1;
}

// The position at a parameter from 0 to 1 along a span. Each axis is a monotone cubic of chord
// length.
static Vec3 position_in_span(const PathSpline *spline, size_t span_start, double parameter) {
    size_t indices[4];
    indices_around_span(spline, span_start, indices);
    CurveKnots knots;
    double x[4], y[4], z[4];
    for (int i = 0; i < 4; i++) {
        const Waypoint *point = &spline->waypoints[indices[i]];
        knots.times[i] = point->chord_length;
        x[i] = point->position.x;
        y[i] = point->position.y;
        z[i] = point->position.z;
    }
    knots.has_before = knots.times[0] < knots.times[1];
    knots.has_after = knots.times[2] < knots.times[3];
    if (knots.times[1] == knots.times[2])
        return spline->waypoints[span_start].position;
    const double chord_length = knots.times[1] + (knots.times[2] - knots.times[1]) * parameter;
    return (Vec3){rt_curve_interpolate_number(&knots, x, chord_length),
                  rt_curve_interpolate_number(&knots, y, chord_length),
                  rt_curve_interpolate_number(&knots, z, chord_length)};
}

// ---- Preparing

static double span_length(const Waypoint *start) {
    return start->step_lengths[SPAN_STEP_COUNT];
}

static void measure_lengths(PathSpline *spline) {
    Waypoint *points = spline->waypoints;
    for (size_t i = 1; i < spline->count; i++)
        points[i].chord_length =
            points[i - 1].chord_length + vec_distance(points[i - 1].position, points[i].position);
    for (size_t i = 0; i + 1 < spline->count; i++) {
        double *lengths = points[i].step_lengths;
        Vec3 previous = points[i].position;
        for (int step = 1; step <= SPAN_STEP_COUNT; step++) {
            const Vec3 position = position_in_span(spline, i, (double)step / SPAN_STEP_COUNT);
            lengths[step] = lengths[step - 1] + vec_distance(previous, position);
            previous = position;
        }
        points[i + 1].arc_length = points[i].arc_length + span_length(&points[i]);
    }
}

// So as not to overshoot, the spline turns tightly at a waypoint where every axis starts, stops or
// reverses. The waypoint must be neither the first nor the last.
static bool is_corner(const PathSpline *spline, size_t index) {
    const Waypoint *points = spline->waypoints;
    const double next_chord = points[index + 1].chord_length - points[index].chord_length;
    return points[index].chord_length == points[index - 1].chord_length ||
           points[index].step_lengths[1] * SPAN_STEP_COUNT <= CORNER_SPEED_FRACTION * next_chord;
}

// The fraction of its time at which a move has covered a fraction of its distance. The move is a
// cubic Hermite curve, whose slope at each end is 0 if it is at rest there, and otherwise 1.
static double time_fraction(double distance_fraction, bool starts_at_rest, bool ends_at_rest) {
    if (!starts_at_rest && !ends_at_rest)
        return distance_fraction;
    const double start_slope = starts_at_rest ? 0 : 1;
    const double end_slope = ends_at_rest ? 0 : 1;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTION_STEPS; i++) {
        const double u = (low + high) / 2;
        const double covered =
            smooth_step(u) + u * (1 - u) * ((1 - u) * start_slope - u * end_slope);
        if (covered < distance_fraction)
            low = u;
        else
            high = u;
    }
    return high;
}

// A span that only turns or zooms takes as long as an average one.
static double pacing_length(const Waypoint *start, double average_length) {
    return span_length(start) > 0 ? span_length(start) : average_length;
}

// Gives times to the waypoints between two that have them.
static void time_waypoints_between(Waypoint *first, const Waypoint *last) {
    const double length = last->arc_length - first->arc_length;
    const double average_length = length > 0 ? length / (double)(last - first) : 1;
    double total = 0;
    for (const Waypoint *point = first; point < last; point++)
        total += pacing_length(point, average_length);
    const double duration = last->clip_seconds - first->clip_seconds;
    double covered = 0;
    for (Waypoint *point = first + 1; point < last; point++) {
        covered += pacing_length(point - 1, average_length);
        point->clip_seconds =
            first->clip_seconds +
            duration * time_fraction(covered / total, first->is_at_rest, last->is_at_rest);
    }
}

void path_spline_prepare(PathSpline *spline) {
    Waypoint *points = spline->waypoints;
    assert(spline->count > 0);
    const size_t last = spline->count - 1;
    assert(!isnan(points[0].clip_seconds) && !isnan(points[last].clip_seconds));
    measure_lengths(spline);
    for (size_t i = 0; i <= last; i++)
        points[i].is_at_rest = points[i].is_eased || (i > 0 && i < last && is_corner(spline, i));
    size_t previous_timed = 0;
    for (size_t i = 1; i <= last; i++) {
        if (isnan(points[i].clip_seconds))
            continue;
        time_waypoints_between(&points[previous_timed], &points[i]);
        previous_timed = i;
    }
}

// ---- Evaluating

PathSpan path_spline_span(const PathSpline *spline, double clip_seconds) {
    if (spline->count == 1)
        return (PathSpan){.knots.times = {0, 0, 1, 1}};
    const Waypoint *points = spline->waypoints;
    const size_t start =
        keys_last_at_or_before(SORTED_KEYS(points, spline->count - 1, clip_seconds), clip_seconds);
    const size_t end = start + 1;
    PathSpan span = {.time =
                         clamp(clip_seconds, points[start].clip_seconds, points[end].clip_seconds)};
    indices_around_span(spline, start, span.indices);
    for (int i = 0; i < 4; i++)
        span.knots.times[i] = points[span.indices[i]].clip_seconds;
    // Repeating a waypoint's value a second further out brings an eased curve to rest there.
    span.knots.has_before = start > 0 || points[start].is_eased;
    span.knots.has_after = end < spline->count - 1 || points[end].is_eased;
    if (start == 0 || points[start].is_eased) {
        span.indices[0] = start;
        span.knots.times[0] = span.knots.times[1] - 1;
    }
    if (end == spline->count - 1 || points[end].is_eased) {
        span.indices[3] = end;
        span.knots.times[3] = span.knots.times[2] + 1;
    }
    return span;
}

// The parameter, from 0 to 1, that is at an arc length from the start of a span.
static double parameter_at_length(const Waypoint *start, double length) {
    const double *lengths = start->step_lengths;
    int step = 0;
    while (step + 1 < SPAN_STEP_COUNT && lengths[step + 1] <= length)
        step++;
    if (lengths[step] == lengths[step + 1])
        return (double)step / SPAN_STEP_COUNT;
    const bool has_before = step > 0;
    const bool has_after = step + 1 < SPAN_STEP_COUNT;
    const int before = has_before ? step - 1 : step;
    const int after = has_after ? step + 2 : step + 1;
    const CurveKnots knots = {
        .times = {lengths[before], lengths[step], lengths[step + 1], lengths[after]},
        .has_before = has_before,
        .has_after = has_after};
    const double steps[4] = {before, step, step + 1, after};
    const double clamped_length = clamp(length, lengths[step], lengths[step + 1]);
    return rt_curve_interpolate_number(&knots, steps, clamped_length) / SPAN_STEP_COUNT;
}

Vec3 path_spline_position(const PathSpline *spline, double clip_seconds) {
    const Waypoint *points = spline->waypoints;
    if (spline->count == 1)
        return points[0].position;
    const PathSpan span = path_spline_span(spline, clip_seconds);
    const Waypoint *start = &points[span.indices[1]];
    const Waypoint *end = &points[span.indices[2]];
    if (span.time == end->clip_seconds)
        return end->position;
    // Repeating a waypoint's arc length makes the speed zero there.
    const Waypoint *before = start->is_at_rest ? start : &points[span.indices[0]];
    const Waypoint *after = end->is_at_rest ? end : &points[span.indices[3]];
    const double arc_lengths[4] = {before->arc_length, start->arc_length, end->arc_length,
                                   after->arc_length};
    const double length =
        rt_curve_interpolate_number(&span.knots, arc_lengths, span.time) - start->arc_length;
    return position_in_span(spline, span.indices[1], parameter_at_length(start, length));
}

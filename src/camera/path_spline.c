#include "camera/path_spline.h"

static void keys_around(const PathSpline *route, size_t first, size_t keys[4]) {
    keys[0] = first - (first > 0);
    keys[1] = first;
    keys[2] = first + 1;
    keys[3] = first + 1 + (first + 2 < route->count);
}

// At a share of the way from a key to the next. Each axis is a monotone cubic.
static Vec3 curve_at(const PathSpline *route, size_t first, double share) {
    size_t keys[4];
    keys_around(route, first, keys);
    CurveKnots knots;
    double values[3][4];
    for (int i = 0; i < 4; i++) {
        const Waypoint *point = &route->waypoints[keys[i]];
        knots.times[i] = point->chord;
        values[0][i] = point->position.x;
        values[1][i] = point->position.y;
        values[2][i] = point->position.z;
    }
    knots.has_before = knots.times[0] < knots.times[1];
    knots.has_after = knots.times[2] < knots.times[3];
    if (knots.times[1] == knots.times[2])
        return route->waypoints[first].position;
    double chord = knots.times[1] + (knots.times[2] - knots.times[1]) * share;
    return (Vec3){rt_curve_interpolate_number(&knots, values[0], chord),
                  rt_curve_interpolate_number(&knots, values[1], chord),
                  rt_curve_interpolate_number(&knots, values[2], chord)};
}

static void measure(PathSpline *route) {
    Waypoint *points = route->waypoints;
    for (size_t i = 1; i < route->count; i++)
        points[i].chord =
            points[i - 1].chord + vec_distance(points[i - 1].position, points[i].position);
    for (size_t i = 0; i + 1 < route->count; i++) {
        Vec3 last = points[i].position;
        for (int step = 1; step <= ROUTE_STEPS; step++) {
            Vec3 next = curve_at(route, i, (double)step / ROUTE_STEPS);
            points[i].lengths[step] = points[i].lengths[step - 1] + vec_distance(last, next);
            last = next;
        }
        points[i + 1].arc_length = points[i].arc_length + points[i].lengths[ROUTE_STEPS];
    }
}

// Not to overshoot, the curve turns tightly where each axis starts, stops or turns back. It leaves
// such a key with much less than its usual stride.
static bool is_corner(const Waypoint *point) {
    double onward = point[1].chord - point->chord;
    return point->chord == point[-1].chord || point->lengths[1] * ROUTE_STEPS <= 0.35 * onward;
}

// When a move that may start or end at rest has gone a share of its way, as a share of its time.
static double time_share(double goal, bool from_rest, bool to_rest) {
    if (!from_rest && !to_rest)
        return goal;
    double low = 0, high = 1;
    for (int i = 0; i < 50; i++) {
        double u = (low + high) / 2;
        double gone = smooth_step(u) + u * (1 - u) * ((1 - u) * !from_rest - u * !to_rest);
        *(gone < goal ? &low : &high) = u;
    }
    return high;
}

// A leg that only turns or zooms takes as long as an average one.
static void pace(Waypoint *first, Waypoint *last) {
    double length = last->arc_length - first->arc_length, total = 0, gone = 0;
    double usual = length > 0 ? length / (double)(last - first) : 1;
    for (const Waypoint *point = first; point < last; point++)
        total += point->lengths[ROUTE_STEPS] > 0 ? point->lengths[ROUTE_STEPS] : usual;
    for (Waypoint *point = first; point + 1 < last; point++) {
        gone += point->lengths[ROUTE_STEPS] > 0 ? point->lengths[ROUTE_STEPS] : usual;
        point[1].clip_seconds =
            first->clip_seconds + (last->clip_seconds - first->clip_seconds) *
                                      time_share(gone / total, first->rests, last->rests);
    }
}

void route_lay(PathSpline *route) {
    measure(route);
    Waypoint *timed = route->waypoints, *last = route->waypoints + route->count - 1;
    timed->rests = route->is_eased;
    for (Waypoint *point = timed + 1; point <= last; point++) {
        point->rests = point == last ? route->is_eased : is_corner(point);
        if (isnan(point->clip_seconds))
            continue;
        pace(timed, point);
        timed = point;
    }
}

PathSpan route_leg(const PathSpline *route, double time) {
    const Waypoint *points = route->waypoints;
    size_t low = 0, high = route->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(points[middle].clip_seconds <= time ? &low : &high) = middle;
    }
    PathSpan leg = {.time = clamp(time, points[low].clip_seconds, points[high].clip_seconds)};
    keys_around(route, low, leg.keys);
    for (int i = 0; i < 4; i++)
        leg.knots.times[i] = points[leg.keys[i]].clip_seconds;
    // A key that is repeated at a time of its own brings a curve to rest.
    leg.knots.has_before = leg.keys[0] != low || route->is_eased;
    leg.knots.has_after = leg.keys[3] != high || route->is_eased;
    leg.knots.times[0] -= leg.keys[0] == low;
    leg.knots.times[3] += leg.keys[3] == high;
    return leg;
}

// The share of a leg's curve that is this far along it.
static double share_at(const double *lengths, double length) {
    int step = 0;
    while (step + 1 < ROUTE_STEPS && lengths[step + 1] <= length)
        step++;
    bool has_before = step > 0, has_after = step + 1 < ROUTE_STEPS;
    CurveKnots knots = {{lengths[step - has_before], lengths[step], lengths[step + 1],
                         lengths[step + 1 + has_after]},
                        has_before,
                        has_after};
    if (knots.times[1] == knots.times[2])
        return (double)step / ROUTE_STEPS;
    const double steps[4] = {step - has_before, step, step + 1, step + 1 + has_after};
    return rt_curve_interpolate_number(&knots, steps,
                                       clamp(length, knots.times[1], knots.times[2])) /
           ROUTE_STEPS;
}

Vec3 route_position(const PathSpline *route, const PathSpan *leg) {
    const Waypoint *from = &route->waypoints[leg->keys[1]], *to = from + 1;
    const double distances[4] = {(from->rests ? from : &route->waypoints[leg->keys[0]])->arc_length,
                                 from->arc_length, to->arc_length,
                                 (to->rests ? to : &route->waypoints[leg->keys[3]])->arc_length};
    if (leg->time == to->clip_seconds)
        return to->position;
    double length =
        rt_curve_interpolate_number(&leg->knots, distances, leg->time) - from->arc_length;
    return curve_at(route, leg->keys[1], share_at(from->lengths, length));
}

Vec3 path_spline_position(const PathSpline *route, double time) {
    if (route->count < 2)
        return route->waypoints->position;
    PathSpan leg = route_leg(route, time);
    return route_position(route, &leg);
}

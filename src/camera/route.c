#include "camera/route.h"

static void keys_around(const Route *route, size_t first, size_t keys[4]) {
    keys[0] = first - (first > 0);
    keys[1] = first;
    keys[2] = first + 1;
    keys[3] = first + 1 + (first + 2 < route->count);
}

// At a share of the way from a key to the next. Each axis is a monotone cubic.
static Vec3 curve_at(const Route *route, size_t first, double share) {
    size_t keys[4];
    keys_around(route, first, keys);
    Knots knots;
    double values[3][4];
    for (int i = 0; i < 4; i++) {
        const Waypoint *point = &route->points[keys[i]];
        knots.time[i] = point->chord;
        values[0][i] = point->position.x;
        values[1][i] = point->position.y;
        values[2][i] = point->position.z;
    }
    knots.has_before = knots.time[0] < knots.time[1];
    knots.has_after = knots.time[2] < knots.time[3];
    if (knots.time[1] == knots.time[2])
        return route->points[first].position;
    double chord = knots.time[1] + (knots.time[2] - knots.time[1]) * share;
    return (Vec3){rt_curve_number(&knots, values[0], chord),
                  rt_curve_number(&knots, values[1], chord),
                  rt_curve_number(&knots, values[2], chord)};
}

static void measure(Route *route) {
    Waypoint *points = route->points;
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
        points[i + 1].distance = points[i].distance + points[i].lengths[ROUTE_STEPS];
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
    double length = last->distance - first->distance, total = 0, gone = 0;
    double usual = length > 0 ? length / (double)(last - first) : 1;
    for (const Waypoint *point = first; point < last; point++)
        total += point->lengths[ROUTE_STEPS] > 0 ? point->lengths[ROUTE_STEPS] : usual;
    for (Waypoint *point = first; point + 1 < last; point++) {
        gone += point->lengths[ROUTE_STEPS] > 0 ? point->lengths[ROUTE_STEPS] : usual;
        point[1].time = first->time + (last->time - first->time) *
                                          time_share(gone / total, first->rests, last->rests);
    }
}

void route_lay(Route *route) {
    measure(route);
    Waypoint *timed = route->points, *last = route->points + route->count - 1;
    timed->rests = route->eases;
    for (Waypoint *point = timed + 1; point <= last; point++) {
        point->rests = point == last ? route->eases : is_corner(point);
        if (isnan(point->time))
            continue;
        pace(timed, point);
        timed = point;
    }
}

Leg route_leg(const Route *route, double time) {
    const Waypoint *points = route->points;
    size_t low = 0, high = route->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(points[middle].time <= time ? &low : &high) = middle;
    }
    Leg leg = {.time = clamp(time, points[low].time, points[high].time)};
    keys_around(route, low, leg.keys);
    for (int i = 0; i < 4; i++)
        leg.knots.time[i] = points[leg.keys[i]].time;
    // A key that is repeated at a time of its own brings a curve to rest.
    leg.knots.has_before = leg.keys[0] != low || route->eases;
    leg.knots.has_after = leg.keys[3] != high || route->eases;
    leg.knots.time[0] -= leg.keys[0] == low;
    leg.knots.time[3] += leg.keys[3] == high;
    return leg;
}

// The share of a leg's curve that is this far along it.
static double share_at(const double *lengths, double length) {
    int step = 0;
    while (step + 1 < ROUTE_STEPS && lengths[step + 1] <= length)
        step++;
    bool has_before = step > 0, has_after = step + 1 < ROUTE_STEPS;
    Knots knots = {{lengths[step - has_before], lengths[step], lengths[step + 1],
                    lengths[step + 1 + has_after]},
                   has_before,
                   has_after};
    if (knots.time[1] == knots.time[2])
        return (double)step / ROUTE_STEPS;
    const double steps[4] = {step - has_before, step, step + 1, step + 1 + has_after};
    return rt_curve_number(&knots, steps, clamp(length, knots.time[1], knots.time[2])) /
           ROUTE_STEPS;
}

Vec3 route_position(const Route *route, const Leg *leg) {
    const Waypoint *from = &route->points[leg->keys[1]], *to = from + 1;
    const double distances[4] = {(from->rests ? from : &route->points[leg->keys[0]])->distance,
                                 from->distance, to->distance,
                                 (to->rests ? to : &route->points[leg->keys[3]])->distance};
    if (leg->time == to->time)
        return to->position;
    double length = rt_curve_number(&leg->knots, distances, leg->time) - from->distance;
    return curve_at(route, leg->keys[1], share_at(from->lengths, length));
}

Vec3 route_at(const Route *route, double time) {
    if (route->count < 2)
        return route->points->position;
    Leg leg = route_leg(route, time);
    return route_position(route, &leg);
}

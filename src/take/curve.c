// Monotone cubic interpolation, written as a cumulative Bezier curve so that it suits rotations
// too.
//
// Four samples bound three intervals. A delta is the change in value over one interval.
#include "take/curve.h"

#include "base/geometry.h"

enum { PREVIOUS_INTERVAL, MIDDLE_INTERVAL, NEXT_INTERVAL, INTERVAL_COUNT };

typedef struct {
    double seconds;
    double secant; // the slope of a straight line across it
} CurveInterval;

// The first and last edges of a Bezier curve's control polygon, as changes in value.
typedef struct {
    double first, last;
} BezierHandles;

// Slopes within 0 to 3 times the secant keep a cubic monotone.
static double limit_slope(double slope, double secant) {
    return secant < 0 ? clamp(slope, 3 * secant, 0) : clamp(slope, 0, 3 * secant);
}

// The slope at one end of the middle interval, from the parabola through three neighbouring
// samples. `adjacent` is the interval beyond that end, and `opposite` is the one beyond the other
// end. Either may be NULL.
static double end_slope(const CurveInterval *middle, const CurveInterval *adjacent,
                        const CurveInterval *opposite) {
    if (adjacent) {
        double slope = (adjacent->secant * middle->seconds + middle->secant * adjacent->seconds) /
                       (adjacent->seconds + middle->seconds);
        return limit_slope(limit_slope(slope, adjacent->secant), middle->secant);
    }
    if (!opposite)
        return middle->secant;
    double slope_change = (middle->secant - opposite->secant) * middle->seconds /
                          (middle->seconds + opposite->seconds);
    return limit_slope(middle->secant + slope_change, middle->secant);
}

static BezierHandles bezier_handles(const CurveKnots *knots, const double deltas[INTERVAL_COUNT]) {
    CurveInterval intervals[INTERVAL_COUNT];
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        const double seconds = knots->times[i + 1] - knots->times[i];
        intervals[i] =
            (CurveInterval){.seconds = seconds, .secant = seconds > 0 ? deltas[i] / seconds : 0};
    }
    const CurveInterval *middle = &intervals[MIDDLE_INTERVAL];
    const CurveInterval *previous = knots->has_before ? &intervals[PREVIOUS_INTERVAL] : NULL;
    const CurveInterval *next = knots->has_after ? &intervals[NEXT_INTERVAL] : NULL;
    return (BezierHandles){
        .first = end_slope(middle, previous, next) * middle->seconds / 3,
        .last = end_slope(middle, next, previous) * middle->seconds / 3,
    };
}

// The cumulative Bernstein basis: the weight at `time` of each edge of the control polygon.
static Vec3 edge_weights(const CurveKnots *knots, double time) {
    const double u = (time - knots->times[1]) / (knots->times[2] - knots->times[1]);
    const double v = 1 - u;
    return (Vec3){1 - v * v * v, u * u * (3 - 2 * u), u * u * u};
}

// The change in value from the start of the middle interval until `time`.
static double change_until(const CurveKnots *knots, const double deltas[INTERVAL_COUNT],
                           double time) {
    const BezierHandles handles = bezier_handles(knots, deltas);
    const double middle_edge = deltas[MIDDLE_INTERVAL] - handles.first - handles.last;
    return vec_dot(edge_weights(knots, time), (Vec3){handles.first, middle_edge, handles.last});
}

double rt_curve_interpolate_number(const CurveKnots *knots, const double values[4], double time) {
    const double deltas[INTERVAL_COUNT] = {values[1] - values[0], values[2] - values[1],
                                           values[3] - values[2]};
    if (deltas[MIDDLE_INTERVAL] == 0)
        return values[1];
    return values[1] + change_until(knots, deltas, time);
}

// Applies `fraction` of a rotation vector after `rotation`.
static Quat rotate_by(Quat rotation, Vec3 rotation_vector, double fraction) {
    return quat_mul(rt_quat_from_rotation_vector(vec_scale(rotation_vector, fraction)), rotation);
}

static Vec3 rotation_vector_between(Quat from, Quat to) {
    return rt_quat_to_rotation_vector(quat_mul(to, quat_inverse(from)));
}

static Quat interpolate_shortest_arcs(const CurveKnots *knots, const Quat rotations[4],
                                      double time) {
    double deltas[3][INTERVAL_COUNT]; // by axis, and then by interval
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        const Vec3 delta = rotation_vector_between(rotations[i], rotations[i + 1]);
        deltas[0][i] = delta.x;
        deltas[1][i] = delta.y;
        deltas[2][i] = delta.z;
    }
    const BezierHandles x = bezier_handles(knots, deltas[0]);
    const BezierHandles y = bezier_handles(knots, deltas[1]);
    const BezierHandles z = bezier_handles(knots, deltas[2]);
    const Vec3 first_edge = {x.first, y.first, z.first};
    const Vec3 last_edge = {x.last, y.last, z.last};
    const Vec3 middle_edge = rotation_vector_between(rotate_by(rotations[1], first_edge, 1),
                                                     rotate_by(rotations[2], last_edge, -1));
    const Vec3 weights = edge_weights(knots, time);
    Quat rotation = rotate_by(rotations[1], first_edge, weights.x);
    rotation = rotate_by(rotation, middle_edge, weights.y);
    return rotate_by(rotation, last_edge, weights.z);
}

// Splits the motion into a twist about the body's own spin axis, which may be many turns, and a
// remainder, which is small. So a wheel can steer while it spins.
Quat rt_curve_interpolate_rotation(const CurveKnots *knots, const Quat rotations[4],
                                   const Vec3 spins[4], double time) {
    Vec3 local_spins[4]; // radians a second, in the body's axes
    for (int i = 0; i < 4; i++)
        local_spins[i] =
            quat_rotate(quat_inverse(rotations[i]), vec_scale(spins[i], RADIANS_PER_DEGREE));
    const int faster = vec_length(local_spins[1]) >= vec_length(local_spins[2]) ? 1 : 2;
    const Vec3 axis = vec_normalize(local_spins[faster]);
    if (vec_length(axis) == 0)
        return interpolate_shortest_arcs(knots, rotations, time);

    double twists[INTERVAL_COUNT]; // radians
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        const Quat delta = quat_mul(quat_inverse(rotations[i]), rotations[i + 1]);
        const double from_rotations =
            2 * atan2(vec_dot((Vec3){delta.x, delta.y, delta.z}, axis), delta.w);
        const double from_spins = vec_dot(vec_add(local_spins[i], local_spins[i + 1]), axis) / 2 *
                                  (knots->times[i + 1] - knots->times[i]);
        twists[i] = from_spins + remainder(from_rotations - from_spins, 2 * PI);
    }
    const double twist_at_knots[4] = {-twists[0], 0, twists[1], twists[1] + twists[2]};
    Quat untwisted[4];
    for (int i = 0; i < 4; i++)
        untwisted[i] = quat_mul(rotations[i],
                                rt_quat_from_rotation_vector(vec_scale(axis, -twist_at_knots[i])));
    const Vec3 twist = vec_scale(axis, change_until(knots, twists, time));
    return quat_mul(interpolate_shortest_arcs(knots, untwisted, time),
                    rt_quat_from_rotation_vector(twist));
}

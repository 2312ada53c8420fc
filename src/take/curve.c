#include "take/curve.h"

#include "base/geometry.h"

// Slopes within 0 to 3 times the chord's keep a cubic monotone.
static double limit(double slope, double chord) {
    return chord < 0 ? clamp(slope, 3 * chord, 0) : clamp(slope, 0, 3 * chord);
}

// The slope at one end of the middle interval, from the parabola through three neighbouring
// samples. `near` is the interval beyond that end and `far` the one beyond the other.
static double end_slope(const double chords[3], const double spans[3], int near, bool has_near,
                        bool has_far) {
    int far = 2 - near;
    if (has_near) {
        double slope =
            (chords[near] * spans[1] + chords[1] * spans[near]) / (spans[near] + spans[1]);
        return limit(limit(slope, chords[near]), chords[1]);
    }
    if (!has_far)
        return chords[1];
    double bend = (chords[1] - chords[far]) * spans[1] / (spans[1] + spans[far]);
    return limit(chords[1] + bend, chords[1]);
}

// From the change over each of the three intervals, the change over the first and last thirds of
// the middle one, as a Bezier curve has them.
static void handles(const CurveKnots *knots, const double steps[3], double *first, double *last) {
    double spans[3], chords[3];
    for (int i = 0; i < 3; i++) {
        spans[i] = knots->times[i + 1] - knots->times[i];
        chords[i] = spans[i] > 0 ? steps[i] / spans[i] : 0;
    }
    *first = end_slope(chords, spans, 0, knots->has_before, knots->has_after) * spans[1] / 3;
    *last = end_slope(chords, spans, 2, knots->has_after, knots->has_before) * spans[1] / 3;
}

// How much of each third of the Bezier curve has been covered at `time`.
static Vec3 progress(const CurveKnots *knots, double time) {
    double u = (time - knots->times[1]) / (knots->times[2] - knots->times[1]), v = 1 - u;
    return (Vec3){1 - v * v * v, u * u * (3 - 2 * u), u * u * u};
}

static double advance(const CurveKnots *knots, const double steps[3], double time) {
    double first, last;
    handles(knots, steps, &first, &last);
    return vec_dot(progress(knots, time), (Vec3){first, steps[1] - first - last, last});
}

double rt_curve_interpolate_number(const CurveKnots *knots, const double values[4], double time) {
    double steps[3] = {values[1] - values[0], values[2] - values[1], values[3] - values[2]};
    return steps[1] == 0 ? values[1] : values[1] + advance(knots, steps, time);
}

static Quat turned(Vec3 turn, double share, Quat rotation) {
    return quat_mul(rt_quat_from_rotation_vector(vec_scale(turn, share)), rotation);
}

static Quat short_way_curve(const CurveKnots *knots, const Quat rotations[4], double time) {
    double steps[3][3], first[3], last[3]; // steps by axis, then by interval
    for (int i = 0; i < 3; i++) {
        Vec3 turn =
            rt_quat_to_rotation_vector(quat_mul(rotations[i + 1], quat_inverse(rotations[i])));
        steps[0][i] = turn.x;
        steps[1][i] = turn.y;
        steps[2][i] = turn.z;
    }
    for (int axis = 0; axis < 3; axis++)
        handles(knots, steps[axis], &first[axis], &last[axis]);
    Vec3 leaving = vec_load(first), arriving = vec_load(last), done = progress(knots, time);
    Vec3 between = rt_quat_to_rotation_vector(quat_mul(
        turned(arriving, -1, rotations[2]), quat_inverse(turned(leaving, 1, rotations[1]))));
    return turned(arriving, done.z, turned(between, done.y, turned(leaving, done.x, rotations[1])));
}

// Splits the motion into a twist about the body's own spin axis, which may be many turns, and what
// is left, which is small. So a wheel can steer while it spins.
Quat rt_curve_interpolate_rotation(const CurveKnots *knots, const Quat rotations[4],
                                   const Vec3 spins[4], double time) {
    Vec3 own[4];
    for (int i = 0; i < 4; i++)
        own[i] = quat_rotate(quat_inverse(rotations[i]), vec_scale(spins[i], RADIANS_PER_DEGREE));
    Vec3 axis = vec_normalize(vec_length(own[1]) >= vec_length(own[2]) ? own[1] : own[2]);
    if (vec_length(axis) == 0)
        return short_way_curve(knots, rotations, time);
    double twists[3];
    for (int i = 0; i < 3; i++) {
        Quat step = quat_mul(quat_inverse(rotations[i]), rotations[i + 1]);
        double seen = 2 * atan2(vec_dot((Vec3){step.x, step.y, step.z}, axis), step.w);
        double implied = vec_dot(vec_add(own[i], own[i + 1]), axis) / 2 *
                         (knots->times[i + 1] - knots->times[i]);
        twists[i] = implied + remainder(seen - implied, 2 * PI);
    }
    const double totals[4] = {-twists[0], 0, twists[1], twists[1] + twists[2]};
    Quat untwisted[4];
    for (int i = 0; i < 4; i++)
        untwisted[i] =
            quat_mul(rotations[i], rt_quat_from_rotation_vector(vec_scale(axis, -totals[i])));
    return quat_mul(short_way_curve(knots, untwisted, time),
                    rt_quat_from_rotation_vector(vec_scale(axis, advance(knots, twists, time))));
}

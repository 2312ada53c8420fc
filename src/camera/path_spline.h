// The positions of a path camera over time: a spline through its keys that never overshoots them,
// and the time at which each key is passed.
#pragma once

#include <stddef.h>

#include "take/curve.h"

// The arc length of each span, from one waypoint to the next, is measured in this many steps.
enum { SPAN_STEP_COUNT = 24 };

typedef struct {
    double clip_seconds; // film time; NAN for path_spline_prepare to choose
    Vec3 position;
    bool is_eased; // the camera comes to rest here, and so do its rotation and zoom

    // path_spline_prepare sets the remaining members, which must start at zero.
    double chord_length; // from the first waypoint, in straight lines
    double arc_length;   // from the first waypoint, along the spline
    // The arc length from this waypoint, at even steps of the parameter up to the next one.
    double step_lengths[SPAN_STEP_COUNT + 1];
    bool is_at_rest; // the camera stops here for an instant
} Waypoint;

typedef struct {
    Waypoint *waypoints;
    size_t count;
} PathSpline;

// The first and the last waypoint must have times, and all times must be in increasing order.
void path_spline_prepare(PathSpline *spline);
Vec3 path_spline_position(const PathSpline *spline, double clip_seconds);

// What is needed to interpolate any of the keys' values at a time.
typedef struct {
    // The two waypoints before the time and the two after. At the spline's ends, one is repeated.
    size_t indices[4];
    CurveKnots knots;
    double time; // clamped to the spline's range
} PathSpan;

PathSpan path_spline_span(const PathSpline *spline, double clip_seconds);

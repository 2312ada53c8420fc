// A path's keys in space and time: a curve through them that never overshoots, and when each is
// passed.
#pragma once

#include <stddef.h>

#include "take/curve.h"

enum { ROUTE_STEPS = 24 };

typedef struct {
    double clip_seconds; // film seconds; NAN for the route to set
    Vec3 position;
    // The route sets the rest.
    double chord, arc_length;        // from the first key: in straight lines, and along the curve
    double lengths[ROUTE_STEPS + 1]; // along the curve, at even steps on to the next key
    bool rests;                      // it stops here for an instant
} Waypoint;

typedef struct {
    Waypoint *waypoints;
    size_t count;
    bool is_eased; // starts and ends at rest
} PathSpline;

// The first and last points must have times, and all that have must be in order.
void route_lay(PathSpline *route);

// The four keys around a time, which is brought within the route. One that is lacking is the one
// next to it again.
typedef struct {
    size_t keys[4];
    CurveKnots knots;
    double time;
} PathSpan;

// For a route of two points or more.
PathSpan route_leg(const PathSpline *route, double time);
Vec3 route_position(const PathSpline *route, const PathSpan *leg);
Vec3 path_spline_position(const PathSpline *route, double time); // for any route

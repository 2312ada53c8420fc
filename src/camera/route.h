// A path's keys in space and time: a curve through them that never overshoots, and when each is
// passed.
#pragma once

#include <stddef.h>

#include "take/curve.h"

enum { ROUTE_STEPS = 24 };

typedef struct {
    double time; // film seconds; NAN for the route to set
    Vec3 position;
    // The route sets the rest.
    double chord, distance;          // from the first key: in straight lines, and along the curve
    double lengths[ROUTE_STEPS + 1]; // along the curve, at even steps on to the next key
    bool rests;                      // it stops here for an instant
} Waypoint;

typedef struct {
    Waypoint *points;
    size_t count;
    bool eases; // starts and ends at rest
} Route;

// The first and last points must have times, and all that have must be in order.
void route_lay(Route *route);

// The four keys around a time, which is brought within the route. One that is lacking is the one
// next to it again.
typedef struct {
    size_t keys[4];
    Knots knots;
    double time;
} Leg;

// For a route of two points or more.
Leg route_leg(const Route *route, double time);
Vec3 route_position(const Route *route, const Leg *leg);
Vec3 route_at(const Route *route, double time); // for any route

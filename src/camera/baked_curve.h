// Curves that are worked out at fixed instants, counted from time zero, and joined by a spline.
//
// Damping has memory and smoothing looks ahead, and a frame may do neither. So points are baked in
// fixed blocks, each from a bounded stretch of its sources. Blocks are kept only to save time.
#pragma once

#include <stdint.h>

#include "camera/pool.h"
#include "camera/segment.h"

enum { GRID_MAX_WIDTH = 12 };

typedef struct {
    double rate;       // points a second
    int width;         // numbers in a point
    bool has_angle;    // the first is in radians, and goes the short way from point to point
    bool has_rotation; // or the first four are a quaternion, which does
    Segment *spell;    // that the points depend on
    void *user;
    // Give one of these. `bake` fills in `count` points.
    void (*sample)(void *user, double time, double *point);
    void (*bake)(void *user, int64_t first, int count, double *points);
    int block; // points that are baked at once; 0 for the usual number
} BakedCurveParams;

typedef struct BakedCurve BakedCurve;

BakedCurve *grid_create(Pool *pool, BakedCurveParams plan);
const BakedCurveParams *grid_plan(const BakedCurve *grid);
// Asks it to keep at least this many points, for a reader that comes back to them.
void grid_keep(BakedCurve *grid, int points);

// Valid until the grid is next used.
const double *grid_point(BakedCurve *grid, int64_t index);
// Copies a run of points, with any angle or rotation unwound from the first on.
void grid_read(BakedCurve *grid, int64_t first, int count, double *points);
// A cubic B-spline through the four nearest points, so that even acceleration is continuous.
void grid_sample(BakedCurve *grid, double time, double *point);

// For a grid of width 1.
static inline double grid_value(BakedCurve *grid, double time) {
    double point[GRID_MAX_WIDTH];
    grid_sample(grid, time, point);
    return point[0];
}

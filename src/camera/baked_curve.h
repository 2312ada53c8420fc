// A curve whose points are computed at a fixed rate, counted from time zero, and joined by a
// spline.
//
// Damping depends on the past and smoothing on the future, but a frame may not depend on any other.
// So points are baked in fixed blocks, each from a bounded range of its sources. Blocks are cached
// only to save time.
#pragma once

#include <stdint.h>

#include "camera/pool.h"
#include "camera/segment.h"

enum { MAX_CURVE_CHANNELS = 12 };

typedef struct {
    double points_per_second;
    int channel_count;         // numbers in each point
    bool starts_with_angle;    // channel 0 is in radians, and goes the short way between points
    bool starts_with_rotation; // channels 0 to 3 are a quaternion, which does the same
    Segment *segment; // the time between two cuts; the points are baked again when it changes
    void *user;
    // Give exactly one of these two.
    void (*bake_point)(void *user, double time, double *point);
    void (*bake_block)(void *user, int64_t first_index, int count, double *points);
    int block_size; // points that are baked at once, rounded up to a power of two; 0 for a default
} BakedCurveParams;

typedef struct BakedCurve BakedCurve;

// The pool owns the curve.
BakedCurve *baked_curve_create(Pool *pool, BakedCurveParams params);
const BakedCurveParams *baked_curve_params(const BakedCurve *curve);
// Makes the cache hold at least this many points, for a reader that comes back to them.
void baked_curve_reserve(BakedCurve *curve, int point_count);

// The result is valid until the curve is next used.
const double *baked_curve_point(BakedCurve *curve, int64_t index);
// Copies consecutive points, and unwraps any angle or rotation from the first point on.
void baked_curve_read(BakedCurve *curve, int64_t first_index, int count, double *points);
// Evaluates a cubic B-spline of the four nearest points, so that even acceleration is continuous.
void baked_curve_evaluate(BakedCurve *curve, double time, double *point);
// These are for curves of one channel and of three.
double baked_curve_evaluate_scalar(BakedCurve *curve, double time);
Vec3 baked_curve_evaluate_vector(BakedCurve *curve, double time);

// A point that a camera films: the centre of a body, or a fixed position in the world.
#pragma once

#include "camera/baked_curve.h"

typedef struct {
    const Scene *scene;
    int body;    // -1 for a fixed position
    Vec3 centre; // in the body's space, or in the world's if there is no body
    Vec3 extent; // width, height and depth in metres, at the body's typical scale
    Segment *segment;
    BakedCurve *smoothed_positions; // or NULL
    struct PlacementCache *cache;   // or NULL
} TrackedPoint;

#define NO_SMOOTHING 0.0 // as `smoothing_seconds`

// The pool owns these points. A body's motion is averaged over `smoothing_seconds` each way.
TrackedPoint *tracked_point_create(Pool *pool, Segment *segment, const Scene *scene, int body,
                                   double smoothing_seconds);
TrackedPoint *tracked_point_create_fixed(Pool *pool, Vec3 position);
// Saves time for a point that several baked curves sample at the same instants.
void tracked_point_enable_cache(Pool *pool, TrackedPoint *point);

Vec3 tracked_point_position(const TrackedPoint *point, SampleTime world_time);
Vec3 tracked_point_unsmoothed_position(const TrackedPoint *point, SampleTime world_time);
// The body's placement, with its origin moved to the point's position.
Placement tracked_point_placement(const TrackedPoint *point, SampleTime world_time);

// The diagonal of its extent, in metres.
static inline double tracked_point_size(const TrackedPoint *point) {
    return vec_length(point->extent);
}

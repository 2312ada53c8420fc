// Something that a camera films: the centre of an entity, or a place.
#pragma once

#include "camera/baked_curve.h"

typedef struct {
    const Scene *scene;
    int body;    // -1 for a place
    Vec3 centre; // in the body's space, or the world's
    Vec3 extent; // its width, height and depth in metres, at its usual scale
    Segment *spell;
    BakedCurve *smoothed;    // or NULL
    struct MarkCache *cache; // or NULL
} TrackedPoint;

// With `smoothing`, its motion is averaged over that many seconds each way.
TrackedPoint *mark_of_body(Pool *pool, Segment *spell, const Scene *scene, int body,
                           double smoothing);
TrackedPoint *mark_of_place(Pool *pool, Segment *spell, Vec3 place);
// Saves time, for one that several grids ask for at the same instants.
void mark_remember(Pool *pool, TrackedPoint *mark);

Vec3 mark_at(const TrackedPoint *mark, SampleTime moment);
Vec3 mark_exactly(const TrackedPoint *mark, SampleTime moment); // never smoothed
// Its body's placement, moved so that the origin is the mark.
Placement mark_place(const TrackedPoint *mark, SampleTime moment);

static inline double mark_size(const TrackedPoint *mark) {
    return vec_length(mark->extent);
}

// Half of the height of a picture, in metres at the mark, of whose area it covers that share.
double mark_half_height(const TrackedPoint *mark, double coverage, double aspect);

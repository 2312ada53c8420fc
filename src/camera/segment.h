// A segment is the range of world time around a frame in which a camera does not cut. A camera that
// samples the past or the future stays within it, so nothing is smoothed across a teleport.
//
// The segment's ends are searched for lazily, only as far as the times that are asked about.
#pragma once

#include "scene/scene.h"

// To make one, set `take` and leave the rest zero.
typedef struct {
    Take *take;
    ARRAY(int) watched_tracks; // a jump in any of these is a cut
    ARRAY(double) cut_times;   // further cuts
    double earliest, latest;   // the times that are known so far to be within the segment
    bool has_found_start, has_found_end;
    unsigned generation; // changes whenever this comes to describe another segment
} Segment;

void segment_free(Segment *segment);
// A track of -1 is ignored.
void segment_watch_track(Segment *segment, int track);
// Watches the tracks of the body and of its ancestors.
void segment_watch_body(Segment *segment, const Scene *scene, int body);
void segment_add_cut(Segment *segment, double time);

// Makes this the segment that holds the world time `anchor`.
void segment_seek(Segment *segment, double anchor);
// The nearest time that is within the segment.
double segment_clamp(Segment *segment, double time);

static inline bool segment_contains(Segment *segment, double time) {
    return segment_clamp(segment, time) == time;
}

// A moving point's position at any time. Beyond the segment the point keeps the velocity that it
// has at that end, so that a spline through its samples does not fall behind there.
Vec3 segment_extrapolate(Segment *segment, double time,
                         Vec3 (*position_at)(void *user, double time), void *user);

// Where the views of a Voronoi split stand.
//
// They all face one way. The subjects are drawn together until one camera would hold them, and each
// view is that camera, moved by as much as its subject was. So a subject is always at its cell's
// site, and those that did not have to be drawn together have the very same view.
#pragma once

#include "camera/partition.h"

typedef struct {
    int count;
    FovTangents gate;
    bool is_flat, is_centered;
    double nearest, farthest; // that the camera stands before any subjects part; may be infinite
    double radius;            // of a subject
    double fill;              // of the frame, that they may take up
} VoronoiSplitParams;

typedef struct {
    double distance;              // from each view to the plane that it is framed on
    Vec3 shifts[MAX_SPLIT_VIEWS]; // of each view, from being aimed at the subjects' mean
    ScreenPartition division;
} VoronoiSplit;

// Places and shifts are in the camera's axes, about the subjects' mean.
VoronoiSplit parting_solve(const VoronoiSplitParams *plan, const Vec3 *places);

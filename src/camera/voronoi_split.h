// Places the views of a Voronoi split screen.
//
// All views face the same way. The subjects are moved together until one camera would hold them
// all, and each view is that camera, shifted by as much as its subject was moved. So a subject is
// always at its cell's site, and subjects that did not have to be moved together have exactly the
// same view.
#pragma once

#include "camera/partition.h"

typedef struct {
    int subject_count;
    FovTangents tangents;
    bool is_orthographic;
    bool centres_subjects; // in their cells
    // The camera backs off from the first distance to the second before any views split. An
    // infinite `max_distance` means that they never do.
    double min_distance, max_distance;
    double subject_radius; // metres
    double fill;           // the fraction of the frame that the subjects may take up
} VoronoiSplitParams;

typedef struct {
    double distance;              // from each view to the plane that it frames
    Vec3 shifts[MAX_SPLIT_VIEWS]; // of each view, from one that is aimed at the subjects' mean
    ScreenPartition partition;
} VoronoiSplit;

// The positions and the shifts are in the camera's axes, with the subjects' mean as their origin.
VoronoiSplit voronoi_split_solve(const VoronoiSplitParams *params, const Vec3 *positions);

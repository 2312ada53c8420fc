// Places on the globe as a flat world, in which east is +X and north is -Z. Distances and bearings
// from its middle are true.
#pragma once

#include "base/geometry.h"

typedef struct {
    double longitude, latitude; // degrees, on WGS 84
} Site;

typedef struct {
    Vec3 place;
    double north; // degrees clockwise from -Z at which true north lies there
} Projected;

Projected geo_project(Site middle, Site site, double altitude);
// Of an entity, from degrees: clockwise from -Z, nose up, and right wing down.
Quat geo_attitude(double heading, double pitch, double roll);

// Places on the globe as a flat world, in which east is +X and north is -Z. Distances and bearings
// from its middle are true.
#pragma once

#include "base/geometry.h"

typedef struct {
    double longitude, latitude; // degrees, on WGS 84
} GeoPoint;

typedef struct {
    Vec3 position;
    double north_degrees; // degrees clockwise from -Z at which true north lies there
} GeoProjection;

GeoProjection geo_project(GeoPoint middle, GeoPoint site, double altitude);
// Of an entity, from degrees: clockwise from -Z, nose up, and right wing down.
Quat geo_attitude(double heading, double pitch, double roll);

// Projects longitude and latitude to a flat world, in which east is +X and north is -Z. Distances
// and bearings from the projection's origin are true.
#pragma once

#include "base/geometry.h"

typedef struct {
    double longitude, latitude; // degrees, on WGS 84
} GeoPoint;

typedef struct {
    Vec3 position;
    double north_degrees; // the direction of true north there, clockwise from -Z
} GeoProjection;

GeoProjection geo_project(GeoPoint origin, GeoPoint point, double altitude_metres);
// An entity's rotation. Positive degrees turn it clockwise from -Z, nose up, and right wing down.
Quat geo_attitude(double heading_degrees, double pitch_degrees, double roll_degrees);

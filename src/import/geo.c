#include "import/geo.h"

#include "import/conventions.h"

static const double EQUATOR_RADIUS = 6378137, ECCENTRICITY_SQUARED = 6.69437999014e-3;

// In axes through the earth's centre.
typedef struct {
    Vec3 place, east, north, up;
} Footing;

static Footing footing_at(double longitude, double latitude) {
    double along = longitude * RADIANS_PER_DEGREE, rise = latitude * RADIANS_PER_DEGREE;
    Vec3 up = {cos(rise) * cos(along), cos(rise) * sin(along), sin(rise)},
         east = {-sin(along), cos(along), 0};
    double radius = EQUATOR_RADIUS / sqrt(1 - ECCENTRICITY_SQUARED * up.z * up.z);
    return (Footing){
        vec_mul_components(up, (Vec3){radius, radius, radius * (1 - ECCENTRICITY_SQUARED)}), east,
        vec_cross(up, east), up};
}

GeoProjection geo_project(GeoPoint middle, GeoPoint site, double altitude) {
    Footing from = footing_at(0, middle.latitude),
            to = footing_at(site.longitude - middle.longitude, site.latitude);
    Vec3 chord = vec_sub(to.place, from.place), axis = vec_cross(from.up, to.up);
    double sine = vec_length(axis), arc = atan2(sine, vec_dot(from.up, to.up)),
           stretch = sine > 1e-9 ? arc / sine : 1;
    Vec3 north = quat_rotate(rt_quat_from_rotation_vector(vec_scale(axis, -stretch)), to.north);
    return (GeoProjection){
        {stretch * vec_dot(chord, from.east), altitude, -stretch * vec_dot(chord, from.north)},
        atan2(vec_dot(north, from.east), vec_dot(north, from.north)) / RADIANS_PER_DEGREE};
}

Quat geo_attitude(double heading, double pitch, double roll) {
    return quat_from_euler(EULER_ZXY,
                           vec_scale((Vec3){-pitch, 180 - heading, roll}, RADIANS_PER_DEGREE));
}

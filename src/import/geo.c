// An azimuthal equidistant projection of the WGS 84 ellipsoid.
#include "import/geo.h"

#include "import/conventions.h"

static const double EQUATOR_RADIUS_METRES = 6378137;
static const double ECCENTRICITY_SQUARED = 6.69437999014e-3;

// The local east-north-up frame at a point of the surface, in earth-centred coordinates.
typedef struct {
    Vec3 position, east, north, up;
} TangentFrame;

static TangentFrame tangent_frame_at(double longitude_degrees, double latitude_degrees) {
    const double longitude = longitude_degrees * RADIANS_PER_DEGREE;
    const double latitude = latitude_degrees * RADIANS_PER_DEGREE;
    const Vec3 up = {cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)};
    const Vec3 east = {-sin(longitude), cos(longitude), 0};
    const double radius = EQUATOR_RADIUS_METRES / sqrt(1 - ECCENTRICITY_SQUARED * up.z * up.z);
    const Vec3 radii = {radius, radius, radius * (1 - ECCENTRICITY_SQUARED)};
    return (TangentFrame){.position = vec_mul_components(up, radii),
                          .east = east,
                          .north = vec_cross(up, east),
                          .up = up};
}

GeoProjection geo_project(GeoPoint origin, GeoPoint point, double altitude_metres) {
    static const double MIN_SINE = 1e-9;
    const TangentFrame from = tangent_frame_at(0, origin.latitude);
    const TangentFrame to = tangent_frame_at(point.longitude - origin.longitude, point.latitude);
    const Vec3 chord = vec_sub(to.position, from.position);
    const Vec3 axis = vec_cross(from.up, to.up);
    const double sine = vec_length(axis);
    const double arc_radians = atan2(sine, vec_dot(from.up, to.up));
    // The chord's shadow on the tangent plane is shorter than the arc by this factor.
    const double stretch = sine > MIN_SINE ? arc_radians / sine : 1;
    // The point's north, carried along the arc to the origin.
    const Vec3 north =
        quat_rotate(rt_quat_from_rotation_vector(vec_scale(axis, -stretch)), to.north);
    return (GeoProjection){
        .position = {stretch * vec_dot(chord, from.east), altitude_metres,
                     -stretch * vec_dot(chord, from.north)},
        .north_degrees =
            atan2(vec_dot(north, from.east), vec_dot(north, from.north)) / RADIANS_PER_DEGREE,
    };
}

Quat geo_attitude(double heading_degrees, double pitch_degrees, double roll_degrees) {
    // An unrotated entity faces +Z, which is south, so a heading of 0 is half a turn.
    const Vec3 degrees = {-pitch_degrees, 180 - heading_degrees, roll_degrees};
    return quat_from_euler(EULER_ZXY, vec_scale(degrees, RADIANS_PER_DEGREE));
}

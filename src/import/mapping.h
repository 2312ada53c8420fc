// What a user says about how other people's files are to be read. All zeroes leaves it to Retake.
#pragma once

#include <jansson.h>

#include "take/declarations.h"

// What a table's column can be.
typedef enum {
    ROLE_TIME,
    ROLE_ENTITY,
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_LONGITUDE,
    ROLE_LATITUDE,
    ROLE_ALTITUDE,
    ROLE_QX,
    ROLE_QY,
    ROLE_QZ,
    ROLE_QW,
    ROLE_RX,
    ROLE_RY,
    ROLE_RZ,
    ROLE_YAW,
    ROLE_PITCH,
    ROLE_ROLL,
    ROLE_COUNT
} ColumnRole;
#define ROLE_NAMES                                                                                 \
    "time|entity|x|y|z|longitude|latitude|altitude|qx|qy|qz|qw|rx|ry|rz|yaw|pitch|roll"

typedef enum {
    ENGINE_AUTO,
    ENGINE_GLTF,
    ENGINE_UNITY,
    ENGINE_GODOT,
    ENGINE_UNREAL,
    ENGINE_SOURCE,
    ENGINE_THREEJS,
    ENGINE_OPENXR,
    ENGINE_BLENDER,
    ENGINE_ROS,
    ENGINE_AIRSIM,
    ENGINE_NED
} Engine;
#define ENGINE_NAMES "auto|gltf|unity|godot|unreal|source|threejs|openxr|blender|ros|airsim|ned"

// The order in which turns about the fixed axes are made.
typedef enum {
    EULER_AUTO,
    EULER_XYZ,
    EULER_XZY,
    EULER_YXZ,
    EULER_YZX,
    EULER_ZXY,
    EULER_ZYX
} EulerOrder;
#define EULER_NAMES "auto|xyz|xzy|yxz|yzx|zxy|zyx"

typedef enum {
    TIME_AUTO,
    TIME_S,
    TIME_MS,
    TIME_US,
    TIME_NS,
    TIME_TICKS,
    TIME_DAYS,
    TIME_HHMMSS,
    TIME_MINUTES,
    TIME_HOURS
} TimeUnit;
#define TIME_UNIT_NAMES "auto|s|ms|us|ns|ticks|days|hhmmss|min|h"
typedef enum {
    LENGTH_AUTO,
    LENGTH_M,
    LENGTH_CM,
    LENGTH_MM,
    LENGTH_KM,
    LENGTH_IN,
    LENGTH_FT,
    LENGTH_YD,
    LENGTH_MI
} LengthUnit;
#define LENGTH_UNIT_NAMES "auto|m|cm|mm|km|in|ft|yd|mi"
typedef enum { ANGLE_AUTO, ANGLE_DEG, ANGLE_RAD } AngleUnit;
#define ANGLE_UNIT_NAMES "auto|deg|rad"
// Of longitudes and latitudes.
typedef enum { GEO_AUTO, GEO_DEG, GEO_RAD, GEO_DDMM, GEO_E7, GEO_SEMICIRCLES } GeoUnit;
#define GEO_UNIT_NAMES "auto|deg|rad|ddmm|e7|semicircles"
typedef enum { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;
#define DECIMAL_NAMES "auto|point|comma"
typedef enum { FACING_AUTO, FACING_RECORDED, FACING_MOTION } FacingMode;
#define FACING_NAMES "auto|recorded|motion"
typedef enum { BACKWARDS_REFUSE, BACKWARDS_SORT, BACKWARDS_CONTINUE } BackwardsTimePolicy;
#define BACKWARDS_NAMES "refuse|sort|continue"

// It lives as long as the JSON that it was read from.
typedef struct {
    json_t *columns[ROLE_COUNT]; // a name, a number from 1, or "" for none
    json_t *titles;              // in place of the table's own
    json_t *recognised_by;       // only read from the known loggers' files
    const char *logger;          // the name of a known one, or "none"
    Engine axes;
    TimeUnit time_unit;
    LengthUnit length_unit;
    AngleUnit angle_unit;
    GeoUnit geo_unit;
    EulerOrder euler;
    DecimalMark decimal;
    FacingMode facing;
    BackwardsTimePolicy backwards;
    int ground;             // 0 for the file's own, or else a Ground plus one
    double rate, gap, jump; // each is given if it is above 0
    json_t *inputs;         // true, false, or names
    json_t *models;         // by entity, or by type
    const char *level;
} ImportMapping;

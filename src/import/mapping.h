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

// Whose conventions a file follows for its axes, units and angles.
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

// The order of the rotations about the fixed axes.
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
// The unit of longitudes and latitudes.
typedef enum { GEO_AUTO, GEO_DEG, GEO_RAD, GEO_DDMM, GEO_E7, GEO_SEMICIRCLES } GeoUnit;
#define GEO_UNIT_NAMES "auto|deg|rad|ddmm|e7|semicircles"
typedef enum { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;
#define DECIMAL_NAMES "auto|point|comma"
// Whether an entity's rotation is the recorded one, or follows its motion.
typedef enum { FACING_AUTO, FACING_RECORDED, FACING_MOTION } FacingMode;
#define FACING_NAMES "auto|recorded|motion"
// What to do when a table's time runs backwards.
typedef enum { BACKWARDS_REFUSE, BACKWARDS_SORT, BACKWARDS_CONTINUE } BackwardsTimePolicy;
#define BACKWARDS_NAMES "refuse|sort|continue"

// The members are the keys of a shot's `import` section. The mapping borrows its text and JSON from
// the JSON that it was read from.
typedef struct {
    json_t *columns[ROLE_COUNT]; // each is a title, a number from 1, or "" for none
    json_t *titles;              // in place of the table's own
    json_t *recognised_by;       // patterns of titles; only read from the known loggers' files
    const char *logger;          // the name of a known logger, or "none"
    Engine axes;
    TimeUnit time_unit;
    LengthUnit length_unit;
    AngleUnit angle_unit;
    GeoUnit geo_unit;
    EulerOrder euler;
    DecimalMark decimal;
    FacingMode facing;
    BackwardsTimePolicy backwards;
    int ground; // 0 for the file's own, or else a GroundType plus one

    // Each of these three is given if it is above 0.
    double rate; // ticks, frames or rows in a second
    double gap;  // the most seconds between two rows that an entity moves across
    double jump; // the metres of one step above which it is a teleport

    json_t *inputs;    // true, false, or the titles of the columns to keep
    json_t *models;    // a file or a stand-in, by an entity's name, its type or a pattern
    const char *level; // a glTF file
} ImportMapping;

// The user's options for importing third-party files. With all zeroes, everything is detected.
// import/mapping_names.h has the names of the enums' values.
#pragma once

#include <string.h>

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
    ROLE_EULER_X,
    ROLE_EULER_Y,
    ROLE_EULER_Z,
    ROLE_YAW,
    ROLE_PITCH,
    ROLE_ROLL,
    ROLE_COUNT
} ColumnRole;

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
    ENGINE_NED // north, east and down
} Engine;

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

typedef enum {
    TIME_AUTO,
    TIME_S,
    TIME_MS,
    TIME_US,
    TIME_NS,
    TIME_TICKS, // a count of frames or game steps, at the mapping's `rate`
    TIME_DAYS,
    TIME_HHMMSS, // a time of day as one number, such as 123005
    TIME_MINUTES,
    TIME_HOURS
} TimeUnit;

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

typedef enum { ANGLE_AUTO, ANGLE_DEG, ANGLE_RAD } AngleUnit;

// The unit of longitudes and latitudes.
typedef enum {
    GEO_AUTO,
    GEO_DEG,
    GEO_RAD,
    GEO_DDMM,       // degrees times 100, plus minutes
    GEO_E7,         // ten-millionths of a degree
    GEO_SEMICIRCLES // 2^31 of them make 180 degrees
} GeoUnit;

typedef enum { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;

// Whether an entity's rotation is the recorded one, or follows its motion.
typedef enum { FACING_AUTO, FACING_RECORDED, FACING_MOTION } FacingMode;

// What to do when a table's time runs backwards.
typedef enum { BACKWARDS_REFUSE, BACKWARDS_SORT, BACKWARDS_SHIFT_LATER_ROWS } BackwardsTimePolicy;

// The members are the keys of a shot's `import` section. The mapping borrows its text and JSON from
// the JSON that it was read from. A title is the heading of a table's column, and a logger is a
// program that writes such tables.
typedef struct {
    json_t *columns[ROLE_COUNT]; // each is a title, a number from 1, or "" for none
    json_t *titles;              // in place of the table's own
    json_t *recognised_by;       // title patterns that identify a logger; only in its preset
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
    int ground; // to draw under the entities: a GroundType plus one, or 0 to let the importer
                // choose

    // Each of these three is given if it is above 0.
    double rate;            // ticks, frames or rows in a second
    double max_gap_seconds; // an entity is not interpolated between rows that are further apart
    double teleport_metres; // moving further than this between two rows is a teleport

    json_t *inputs;    // columns to import as player inputs: true for all, false, or their titles
    json_t *models;    // maps an entity's name, type or pattern to a model file or a stand-in shape
    const char *level; // a glTF file
} ImportMapping;

// Whether a value in `models` is a path. A stand-in and a game's own model have plain names.
static inline bool mapping_model_is_file(const char *model) {
    return strpbrk(model, "./\\") != NULL;
}

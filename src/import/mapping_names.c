// The names by which users choose the values of a mapping.
#include "import/mapping_names.h"

#include "import/camera_file.h"

const char *const column_role_names[] = {
    [ROLE_TIME] = "time",
    [ROLE_ENTITY] = "entity",
    [ROLE_X] = "x",
    [ROLE_Y] = "y",
    [ROLE_Z] = "z",
    [ROLE_LONGITUDE] = "longitude",
    [ROLE_LATITUDE] = "latitude",
    [ROLE_ALTITUDE] = "altitude",
    [ROLE_QX] = "qx",
    [ROLE_QY] = "qy",
    [ROLE_QZ] = "qz",
    [ROLE_QW] = "qw",
    [ROLE_EULER_X] = "rx",
    [ROLE_EULER_Y] = "ry",
    [ROLE_EULER_Z] = "rz",
    [ROLE_YAW] = "yaw",
    [ROLE_PITCH] = "pitch",
    [ROLE_ROLL] = "roll",
    NULL,
};

const char *const engine_names[] = {
    [ENGINE_AUTO] = "auto",
    [ENGINE_GLTF] = "gltf",
    [ENGINE_UNITY] = "unity",
    [ENGINE_GODOT] = "godot",
    [ENGINE_UNREAL] = "unreal",
    [ENGINE_SOURCE] = "source",
    [ENGINE_THREEJS] = "threejs",
    [ENGINE_OPENXR] = "openxr",
    [ENGINE_BLENDER] = "blender",
    [ENGINE_ROS] = "ros",
    [ENGINE_AIRSIM] = "airsim",
    [ENGINE_NED] = "ned",
    NULL,
};

const char *const euler_order_names[] = {
    [EULER_AUTO] = "auto", [EULER_XYZ] = "xyz", [EULER_XZY] = "xzy", [EULER_YXZ] = "yxz",
    [EULER_YZX] = "yzx",   [EULER_ZXY] = "zxy", [EULER_ZYX] = "zyx", NULL,
};

const char *const time_unit_names[] = {
    [TIME_AUTO] = "auto",
    [TIME_S] = "s",
    [TIME_MS] = "ms",
    [TIME_US] = "us",
    [TIME_NS] = "ns",
    [TIME_TICKS] = "ticks",
    [TIME_DAYS] = "days",
    [TIME_HHMMSS] = "hhmmss",
    [TIME_MINUTES] = "min",
    [TIME_HOURS] = "h",
    NULL,
};

const char *const length_unit_names[] = {
    [LENGTH_AUTO] = "auto", [LENGTH_M] = "m",
    [LENGTH_CM] = "cm",     [LENGTH_MM] = "mm",
    [LENGTH_KM] = "km",     [LENGTH_IN] = "in",
    [LENGTH_FT] = "ft",     [LENGTH_YD] = "yd",
    [LENGTH_MI] = "mi",     NULL,
};

const char *const angle_unit_names[] = {
    [ANGLE_AUTO] = "auto",
    [ANGLE_DEG] = "deg",
    [ANGLE_RAD] = "rad",
    NULL,
};

const char *const geo_unit_names[] = {
    [GEO_AUTO] = "auto",
    [GEO_DEG] = "deg",
    [GEO_RAD] = "rad",
    [GEO_DDMM] = "ddmm",
    [GEO_E7] = "e7",
    [GEO_SEMICIRCLES] = "semicircles",
    NULL,
};

const char *const decimal_mark_names[] = {
    [DECIMAL_AUTO] = "auto",
    [DECIMAL_POINT] = "point",
    [DECIMAL_COMMA] = "comma",
    NULL,
};

const char *const facing_mode_names[] = {
    [FACING_AUTO] = "auto",
    [FACING_RECORDED] = "recorded",
    [FACING_MOTION] = "motion",
    NULL,
};

const char *const backwards_time_names[] = {
    [BACKWARDS_REFUSE] = "refuse",
    [BACKWARDS_SORT] = "sort",
    [BACKWARDS_SHIFT_LATER_ROWS] = "continue",
    NULL,
};

const char *const camera_axes_names[] = {
    [CAMERA_AXES_AUTO] = "auto",
    [CAMERA_AXES_SOURCE] = "source",
    [CAMERA_AXES_BLENDER] = "blender",
    NULL,
};

const char *const mapping_ground_names[] = {
    [0] = "auto",
    [GROUND_GRID + 1] = "grid",
    [GROUND_LAND + 1] = "land",
    [GROUND_SEA + 1] = "sea",
    [GROUND_TERRAIN + 1] = "terrain",
    NULL,
};

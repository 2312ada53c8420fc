#include "import/conventions.h"

#include "take/axes.h"

// An engine that a log cannot name is a turn away from one that it can.
typedef enum { AS_IT_IS, Z_DOWN, Z_UP } Tilt;

static const struct {
    Axes axes;
    LengthUnit unit;
    EulerOrder order;
    int turn_axes[3];
    Tilt tilt;
    bool negates_x_and_y; // as angles
} engines[] = {
    [ENGINE_GLTF] = {RETAKE_AXES_GLTF, LENGTH_M, EULER_ZXY, {1, 0, 2}},
    [ENGINE_UNITY] = {RETAKE_AXES_UNITY, LENGTH_M, EULER_ZXY, {1, 0, 2}},
    [ENGINE_GODOT] = {RETAKE_AXES_GODOT, LENGTH_M, EULER_ZXY, {1, 0, 2}},
    [ENGINE_UNREAL] =
        {RETAKE_AXES_UNREAL, LENGTH_CM, EULER_XYZ, {2, 1, 0}, .negates_x_and_y = true},
    [ENGINE_SOURCE] = {RETAKE_AXES_SOURCE, LENGTH_IN, EULER_XYZ, {2, 1, 0}},
    [ENGINE_THREEJS] = {RETAKE_AXES_GLTF, LENGTH_M, EULER_ZYX, {1, 0, 2}},
    [ENGINE_OPENXR] = {RETAKE_AXES_GODOT, LENGTH_M, EULER_ZXY, {1, 0, 2}},
    [ENGINE_BLENDER] = {RETAKE_AXES_GLTF, LENGTH_M, EULER_XYZ, {2, 0, 1}, Z_UP},
    [ENGINE_ROS] = {RETAKE_AXES_SOURCE, LENGTH_M, EULER_XYZ, {2, 1, 0}},
    [ENGINE_AIRSIM] = {RETAKE_AXES_SOURCE, LENGTH_M, EULER_XYZ, {2, 1, 0}, Z_DOWN},
    [ENGINE_NED] = {RETAKE_AXES_SOURCE, LENGTH_M, EULER_XYZ, {2, 1, 0}, Z_DOWN},
};

static const int orders[][3] = {
    [EULER_AUTO] = {2, 0, 1}, [EULER_XYZ] = {0, 1, 2}, [EULER_XZY] = {0, 2, 1},
    [EULER_YXZ] = {1, 0, 2},  [EULER_YZX] = {1, 2, 0}, [EULER_ZXY] = {2, 0, 1},
    [EULER_ZYX] = {2, 1, 0}};

static Vec3 tilted(Engine engine, Vec3 v) {
    Tilt tilt = engines[engine].tilt;
    return tilt == Z_DOWN ? (Vec3){v.x, -v.y, -v.z} : tilt == Z_UP ? (Vec3){v.x, v.z, -v.y} : v;
}

Vec3 engine_convert_direction(Engine engine, Vec3 direction) {
    return rt_axes_convert_direction((CoordinateFrame){engines[engine].axes},
                                     tilted(engine, direction));
}

Quat engine_convert_rotation(Engine engine, Quat rotation) {
    Vec3 axis = tilted(engine, (Vec3){rotation.x, rotation.y, rotation.z});
    return rt_axes_convert_entity_rotation((CoordinateFrame){engines[engine].axes},
                                           (Quat){axis.x, axis.y, axis.z, rotation.w});
}

LengthUnit engine_length_unit(Engine engine) {
    return engines[engine].unit;
}

EulerOrder engine_euler_order(Engine engine) {
    return engines[engine].order;
}

const int *engine_yaw_pitch_roll_axes(Engine engine) {
    return engines[engine].turn_axes;
}

Quat engine_quat_from_euler(Engine engine, EulerOrder order, Vec3 radians) {
    return quat_from_euler(order, engines[engine].negates_x_and_y
                                      ? (Vec3){-radians.x, -radians.y, radians.z}
                                      : radians);
}

double length_unit_metres(LengthUnit unit) {
    static const double metres[] = {
        [LENGTH_AUTO] = 1,    [LENGTH_M] = 1,       [LENGTH_CM] = 0.01,
        [LENGTH_MM] = 0.001,  [LENGTH_KM] = 1000,   [LENGTH_IN] = 0.0254,
        [LENGTH_FT] = 0.3048, [LENGTH_YD] = 0.9144, [LENGTH_MI] = 1609.344};
    return metres[unit];
}

static Quat turn_about(int axis, double radians) {
    double parts[4] = {[3] = cos(radians / 2)};
    parts[axis] = sin(radians / 2);
    return quat_load(parts);
}

Quat quat_from_euler(EulerOrder order, Vec3 radians) {
    double angles[3];
    vec_store(radians, angles);
    Quat rotation = QUAT_IDENTITY;
    for (const int *axis = orders[order]; axis < orders[order] + 3; axis++)
        rotation = quat_mul(turn_about(*axis, angles[*axis]), rotation);
    return rotation;
}

static Vec3 wound_to(const double angles[3], Vec3 near) {
    Vec3 off = vec_sub(vec_load(angles), near);
    return vec_add(
        near, (Vec3){remainder(off.x, 2 * PI), remainder(off.y, 2 * PI), remainder(off.z, 2 * PI)});
}

// Where the middle angle is a right one, the other two turn about one line, and the first is kept.
Vec3 euler_from_quat(EulerOrder order, Quat rotation, Vec3 near) {
    const int i = orders[order][0], j = orders[order][1], k = orders[order][2];
    const double sign = (i + 1) % 3 == j ? 1 : -1;
    Affine matrix = rt_affine_compose((Vec3){0}, quat_normalize(rotation), UNIT_SCALE);
    double columns[3][3], angles[3], rest[4];
    vec_store(matrix.x, columns[0]);
    vec_store(matrix.y, columns[1]);
    vec_store(matrix.z, columns[2]);
    vec_store(near, angles);
    double level = hypot(columns[i][i], columns[i][j]);
    angles[j] = atan2(-sign * columns[i][k], level);
    angles[i] = level > 1e-7 ? atan2(sign * columns[j][k], columns[k][k]) : angles[i];
    quat_store(quat_mul(rotation,
                        quat_inverse(quat_mul(turn_about(j, angles[j]), turn_about(i, angles[i])))),
               rest);
    angles[k] = 2 * atan2(rest[k], rest[3]);
    Vec3 first = wound_to(angles, near);
    angles[i] += PI;
    angles[j] = PI - angles[j];
    angles[k] += PI;
    Vec3 second = wound_to(angles, near);
    return vec_distance(second, near) < vec_distance(first, near) - PI / 2 ? second : first;
}

// The table of engines' conventions, and Euler angles in any order.
#include "import/conventions.h"

#include "take/axes.h"

enum { X_AXIS, Y_AXIS, Z_AXIS };

// The type Axes covers only some engines. Any other engine's axes are first rotated into one of
// those.
typedef enum { PRE_ROTATION_NONE, PRE_ROTATION_FROM_Z_DOWN, PRE_ROTATION_FROM_Z_UP } PreRotation;

typedef struct {
    Axes axes;
    PreRotation pre_rotation;
    LengthUnit length_unit;
    EulerOrder euler_order;
    int yaw_pitch_roll_axes[3];
    bool negates_x_and_y_angles;
} EngineConventions;

#define Y_UP_ENGINE(engine_axes, order)                                                            \
    .axes = (engine_axes), .length_unit = LENGTH_M, .euler_order = (order),                        \
    .yaw_pitch_roll_axes = {Y_AXIS, X_AXIS, Z_AXIS}
#define X_FORWARD_ENGINE(engine_axes, unit)                                                        \
    .axes = (engine_axes), .length_unit = (unit), .euler_order = EULER_XYZ,                        \
    .yaw_pitch_roll_axes = {Z_AXIS, Y_AXIS, X_AXIS}

static const EngineConventions engines[] = {
    [ENGINE_GLTF] = {Y_UP_ENGINE(RETAKE_AXES_GLTF, EULER_ZXY)},
    [ENGINE_UNITY] = {Y_UP_ENGINE(RETAKE_AXES_UNITY, EULER_ZXY)},
    [ENGINE_GODOT] = {Y_UP_ENGINE(RETAKE_AXES_GODOT, EULER_ZXY)},
    [ENGINE_UNREAL] = {X_FORWARD_ENGINE(RETAKE_AXES_UNREAL, LENGTH_CM),
                       .negates_x_and_y_angles = true},
    [ENGINE_SOURCE] = {X_FORWARD_ENGINE(RETAKE_AXES_SOURCE, LENGTH_IN)},
    [ENGINE_THREEJS] = {Y_UP_ENGINE(RETAKE_AXES_GLTF, EULER_ZYX)},
    [ENGINE_OPENXR] = {Y_UP_ENGINE(RETAKE_AXES_GODOT, EULER_ZXY)},
    [ENGINE_BLENDER] = {.axes = RETAKE_AXES_GLTF,
                        .pre_rotation = PRE_ROTATION_FROM_Z_UP,
                        .length_unit = LENGTH_M,
                        .euler_order = EULER_XYZ,
                        .yaw_pitch_roll_axes = {Z_AXIS, X_AXIS, Y_AXIS}},
    [ENGINE_ROS] = {X_FORWARD_ENGINE(RETAKE_AXES_SOURCE, LENGTH_M)},
    [ENGINE_AIRSIM] = {X_FORWARD_ENGINE(RETAKE_AXES_SOURCE, LENGTH_M),
                       .pre_rotation = PRE_ROTATION_FROM_Z_DOWN},
    [ENGINE_NED] = {X_FORWARD_ENGINE(RETAKE_AXES_SOURCE, LENGTH_M),
                    .pre_rotation = PRE_ROTATION_FROM_Z_DOWN},
};

static const int axes_in_order[][3] = {
    [EULER_AUTO] = {Z_AXIS, X_AXIS, Y_AXIS}, [EULER_XYZ] = {X_AXIS, Y_AXIS, Z_AXIS},
    [EULER_XZY] = {X_AXIS, Z_AXIS, Y_AXIS},  [EULER_YXZ] = {Y_AXIS, X_AXIS, Z_AXIS},
    [EULER_YZX] = {Y_AXIS, Z_AXIS, X_AXIS},  [EULER_ZXY] = {Z_AXIS, X_AXIS, Y_AXIS},
    [EULER_ZYX] = {Z_AXIS, Y_AXIS, X_AXIS},
};

static Vec3 pre_rotate(Engine engine, Vec3 v) {
    if (engines[engine].pre_rotation == PRE_ROTATION_FROM_Z_DOWN)
        return (Vec3){v.x, -v.y, -v.z};
    if (engines[engine].pre_rotation == PRE_ROTATION_FROM_Z_UP)
        return (Vec3){v.x, v.z, -v.y};
    return v;
}

Vec3 engine_convert_direction(Engine engine, Vec3 direction) {
    return rt_axes_convert_direction((CoordinateFrame){.axes = engines[engine].axes},
                                     pre_rotate(engine, direction));
}

Quat engine_convert_rotation(Engine engine, Quat rotation) {
    const Vec3 axis = pre_rotate(engine, (Vec3){rotation.x, rotation.y, rotation.z});
    return rt_axes_convert_entity_rotation((CoordinateFrame){.axes = engines[engine].axes},
                                           (Quat){axis.x, axis.y, axis.z, rotation.w});
}

LengthUnit engine_length_unit(Engine engine) {
    return engines[engine].length_unit;
}

EulerOrder engine_euler_order(Engine engine) {
    return engines[engine].euler_order;
}

const int *engine_yaw_pitch_roll_axes(Engine engine) {
    return engines[engine].yaw_pitch_roll_axes;
}

Quat engine_quat_from_euler(Engine engine, EulerOrder order, Vec3 radians) {
    if (engines[engine].negates_x_and_y_angles)
        radians = (Vec3){-radians.x, -radians.y, radians.z};
    return quat_from_euler(order, radians);
}

double length_unit_metres(LengthUnit unit) {
    static const double metres[] = {
        [LENGTH_AUTO] = 1,    [LENGTH_M] = 1,       [LENGTH_CM] = 0.01,
        [LENGTH_MM] = 0.001,  [LENGTH_KM] = 1000,   [LENGTH_IN] = 0.0254,
        [LENGTH_FT] = 0.3048, [LENGTH_YD] = 0.9144, [LENGTH_MI] = 1609.344};
    return metres[unit];
}

static Quat rotation_about(int axis, double radians) {
    double components[4] = {[3] = cos(radians / 2)};
    components[axis] = sin(radians / 2);
    return quat_load(components);
}

Quat quat_from_euler(EulerOrder order, Vec3 radians) {
    double angles[3];
    vec_store(radians, angles);
    Quat rotation = QUAT_IDENTITY;
    for (int i = 0; i < 3; i++) {
        const int axis = axes_in_order[order][i];
        rotation = quat_mul(rotation_about(axis, angles[axis]), rotation);
    }
    return rotation;
}

// Adds whole turns to each angle, to bring it within half a turn of the reference.
static Vec3 unwrap_angles(const double angles[3], Vec3 reference) {
    const Vec3 offset = vec_sub(vec_load(angles), reference);
    return vec_add(reference, (Vec3){remainder(offset.x, 2 * PI), remainder(offset.y, 2 * PI),
                                     remainder(offset.z, 2 * PI)});
}

Vec3 euler_from_quat(EulerOrder order, Quat rotation, Vec3 reference) {
    static const double GIMBAL_LOCK_COSINE = 1e-7;
    const int first = axes_in_order[order][0];
    const int middle = axes_in_order[order][1];
    const int last = axes_in_order[order][2];
    const double parity = (first + 1) % 3 == middle ? 1 : -1;
    const Affine matrix = rt_affine_compose((Vec3){0}, quat_normalize(rotation), UNIT_SCALE);
    double columns[3][3];
    vec_store(matrix.x, columns[X_AXIS]);
    vec_store(matrix.y, columns[Y_AXIS]);
    vec_store(matrix.z, columns[Z_AXIS]);

    double angles[3];
    vec_store(reference, angles);
    const double middle_cosine = hypot(columns[first][first], columns[first][middle]);
    angles[middle] = atan2(-parity * columns[first][last], middle_cosine);
    // In gimbal lock the other two angles rotate about one line, and the first keeps its value.
    if (middle_cosine > GIMBAL_LOCK_COSINE)
        angles[first] = atan2(parity * columns[middle][last], columns[last][last]);
    const Quat first_two =
        quat_mul(rotation_about(middle, angles[middle]), rotation_about(first, angles[first]));
    double residual[4];
    quat_store(quat_mul(rotation, quat_inverse(first_two)), residual);
    angles[last] = 2 * atan2(residual[last], residual[3]);

    // Each rotation has two solutions. The flipped one is taken only if it is clearly nearer.
    const Vec3 principal = unwrap_angles(angles, reference);
    angles[first] += PI;
    angles[middle] = PI - angles[middle];
    angles[last] += PI;
    const Vec3 flipped = unwrap_angles(angles, reference);
    const bool is_flipped_nearer =
        vec_distance(flipped, reference) < vec_distance(principal, reference) - PI / 2;
    return is_flipped_nearer ? flipped : principal;
}

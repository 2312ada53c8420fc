// Converts between a view and a row of a camera file.
#include "import/camera_file.h"

#include "import/conventions.h"

static double metres_per_unit(const CameraFileFormat *format) {
    if (format->length_unit)
        return length_unit_metres(format->length_unit);
    if (format->axes == CAMERA_AXES_SOURCE)
        return length_unit_metres(LENGTH_IN);
    return length_unit_metres(format->is_cam ? LENGTH_CM : LENGTH_M);
}

// The rotation from the file's swizzled axes to the world's. By default a .cam's +X becomes -Z, the
// way that a camera looks. With a Source game's axes it becomes +Z, the way that an entity faces.
static Quat world_from_file(const CameraFileFormat *format) {
    if (format->is_cam && format->axes == CAMERA_AXES_SOURCE)
        return (Quat){.y = 1}; // half a turn about Y
    if (!format->is_cam && format->axes == CAMERA_AXES_BLENDER)
        return (Quat){.x = -sqrt(0.5), .w = sqrt(0.5)}; // from Z up to Y up
    return QUAT_IDENTITY;
}

// These two convert between a .cam's axes, which have Z up, and axes with Y up. They apply to
// positions and to angles alike.
static Vec3 swizzle_from_file(const CameraFileFormat *format, Vec3 v) {
    return format->is_cam ? (Vec3){-v.y, v.z, -v.x} : v;
}

static Vec3 swizzle_to_file(const CameraFileFormat *format, Vec3 v) {
    return format->is_cam ? (Vec3){-v.z, -v.x, v.y} : v;
}

static EulerOrder euler_order(const CameraFileFormat *format) {
    if (format->is_cam)
        return EULER_ZXY;
    if (format->euler_order)
        return format->euler_order;
    return format->axes == CAMERA_AXES_BLENDER ? EULER_XYZ : EULER_ZXY;
}

static Vec3 row_radians(const CameraFileFormat *format, const double *row) {
    const Vec3 degrees = swizzle_from_file(format, vec_load(row + CAMERA_FILE_ANGLES));
    return vec_scale(degrees, RADIANS_PER_DEGREE);
}

View camera_file_decode_row(const CameraFileFormat *format, const double row[CAMERA_FILE_WIDTH]) {
    const Vec3 position = swizzle_from_file(format, vec_load(row + CAMERA_FILE_POSITION));
    const Quat rotation = quat_from_euler(euler_order(format), row_radians(format, row));
    const double fov = row[CAMERA_FILE_FOV];
    const Quat to_world = world_from_file(format);
    return (View){
        .position = quat_rotate(to_world, vec_scale(position, metres_per_unit(format))),
        .rotation = quat_mul(to_world, rotation),
        .fov_degrees = format->is_cam ? fov_of_scaled_image(fov, 1 / format->aspect_ratio) : fov,
    };
}

void camera_file_encode_row(const CameraFileFormat *format, View view,
                            double row[CAMERA_FILE_WIDTH]) {
    const Quat to_file = quat_inverse(world_from_file(format));
    const Vec3 position = swizzle_to_file(format, quat_rotate(to_file, view.position));
    const Quat rotation = quat_mul(to_file, quat_normalize(view.rotation));
    const Vec3 radians = euler_from_quat(euler_order(format), rotation, row_radians(format, row));
    vec_store(vec_scale(position, 1 / metres_per_unit(format)), row + CAMERA_FILE_POSITION);
    vec_store(vec_scale(swizzle_to_file(format, radians), 1 / RADIANS_PER_DEGREE),
              row + CAMERA_FILE_ANGLES);
    row[CAMERA_FILE_FOV] = format->is_cam
                               ? fov_of_scaled_image(view.fov_degrees, format->aspect_ratio)
                               : view.fov_degrees;
}

// A view as a row of a camera file, and back.
#include "import/camera_file.h"

#include "import/conventions.h"

static double unit_metres(const CameraFileFormat *file) {
    return length_unit_metres(file->length_unit                  ? file->length_unit
                              : file->axes == CAMERA_AXES_SOURCE ? LENGTH_IN
                              : file->is_cam                     ? LENGTH_CM
                                                                 : LENGTH_M);
}

// A .cam's +X is the way that a camera looks, and a Source game's is the way that an entity faces.
static Quat into_world(const CameraFileFormat *file) {
    if (file->is_cam)
        return file->axes == CAMERA_AXES_SOURCE ? (Quat){0, 1, 0, 0} : QUAT_IDENTITY;
    return file->axes == CAMERA_AXES_BLENDER ? (Quat){-sqrt(0.5), 0, 0, sqrt(0.5)} : QUAT_IDENTITY;
}

// Positions and angles both swap like this.
static Vec3 from_file(const CameraFileFormat *file, Vec3 v) {
    return file->is_cam ? (Vec3){-v.y, v.z, -v.x} : v;
}

static Vec3 to_file(const CameraFileFormat *file, Vec3 v) {
    return file->is_cam ? (Vec3){-v.z, -v.x, v.y} : v;
}

static EulerOrder order_of(const CameraFileFormat *file) {
    return file->is_cam                        ? EULER_ZXY
           : file->euler_order                 ? file->euler_order
           : file->axes == CAMERA_AXES_BLENDER ? EULER_XYZ
                                               : EULER_ZXY;
}

static Vec3 radians_in(const CameraFileFormat *file, const double *row) {
    return vec_scale(from_file(file, vec_load(row + CAMERA_FILE_ANGLES)), RADIANS_PER_DEGREE);
}

View camera_file_decode_row(const CameraFileFormat *file, const double row[CAMERA_FILE_WIDTH]) {
    Vec3 place =
        vec_scale(from_file(file, vec_load(row + CAMERA_FILE_POSITION)), unit_metres(file));
    return (View){
        quat_rotate(into_world(file), place),
        quat_mul(into_world(file), quat_from_euler(order_of(file), radians_in(file, row))),
        file->is_cam ? fov_of_scaled_image(row[CAMERA_FILE_FOV], 1 / file->aspect_ratio)
                     : row[CAMERA_FILE_FOV]};
}

void camera_file_encode_row(const CameraFileFormat *file, View view,
                            double row[CAMERA_FILE_WIDTH]) {
    Quat back = quat_inverse(into_world(file));
    Vec3 radians = euler_from_quat(order_of(file), quat_mul(back, quat_normalize(view.rotation)),
                                   radians_in(file, row));
    vec_store(vec_scale(to_file(file, quat_rotate(back, view.position)), 1 / unit_metres(file)),
              row + CAMERA_FILE_POSITION);
    vec_store(vec_scale(to_file(file, radians), 1 / RADIANS_PER_DEGREE), row + CAMERA_FILE_ANGLES);
    row[CAMERA_FILE_FOV] =
        file->is_cam ? fov_of_scaled_image(view.fov_degrees, file->aspect_ratio) : view.fov_degrees;
}

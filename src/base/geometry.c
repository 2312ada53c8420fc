// Rotations by angle, affine transforms and boxes.
#include "base/geometry.h"

// How far the volume that three unit axes span may fall short of 1, if they are to count as
// perpendicular.
static const double SHEAR_TOLERANCE = 1e-6;

Quat rt_quat_from_rotation_vector(Vec3 rotation_vector) {
    const double radians = vec_length(rotation_vector);
    const Vec3 axis = vec_scale(rotation_vector, radians > 0 ? sin(radians / 2) / radians : 0);
    return (Quat){axis.x, axis.y, axis.z, cos(radians / 2)};
}

Vec3 rt_quat_to_rotation_vector(Quat q) {
    const Vec3 axis = {q.x, q.y, q.z};
    const double radians = 2 * atan2(vec_length(axis), fabs(q.w));
    return vec_scale(vec_normalize(axis), q.w < 0 ? -radians : radians);
}

Quat rt_quat_look_along(Vec3 direction) {
    const double horizontal_length = hypot(direction.x, direction.z);
    const double yaw = horizontal_length > 0 ? atan2(-direction.x, -direction.z) : 0;
    const double pitch = atan2(direction.y, horizontal_length);
    return quat_mul(rt_quat_from_rotation_vector((Vec3){0, yaw, 0}),
                    rt_quat_from_rotation_vector((Vec3){pitch, 0, 0}));
}

Affine rt_affine_compose(Vec3 position, Quat rotation, Vec3 scale) {
    return (Affine){.x = quat_rotate(rotation, (Vec3){scale.x, 0, 0}),
                    .y = quat_rotate(rotation, (Vec3){0, scale.y, 0}),
                    .z = quat_rotate(rotation, (Vec3){0, 0, scale.z}),
                    .origin = position};
}

Affine rt_affine_inverse(const Affine *m) {
    const double determinant = affine_determinant(m);
    const double factor = determinant != 0 ? 1 / determinant : 0;
    const Vec3 row_x = vec_scale(vec_cross(m->y, m->z), factor);
    const Vec3 row_y = vec_scale(vec_cross(m->z, m->x), factor);
    const Vec3 row_z = vec_scale(vec_cross(m->x, m->y), factor);
    Affine inverse = {.x = {row_x.x, row_y.x, row_z.x},
                      .y = {row_x.y, row_y.y, row_z.y},
                      .z = {row_x.z, row_y.z, row_z.z}};
    inverse.origin = vec_scale(affine_transform_vector(&inverse, m->origin), -1);
    return inverse;
}

// The rotation that takes the three coordinate axes to these unit vectors.
static Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z) {
    // Row i is the quaternion times four times its component i. The largest row rounds least.
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int largest = 3;
    for (int i = 0; i < 3; i++) {
        if (rows[i][i] > rows[largest][largest])
            largest = i;
    }
    return quat_normalize(quat_load(rows[largest]));
}

bool rt_affine_decompose(const Affine *m, Vec3 *position, Quat *rotation, Vec3 *scale) {
    const double x_sign = affine_determinant(m) < 0 ? -1 : 1;
    const Vec3 x = vec_scale(vec_normalize(m->x), x_sign);
    const Vec3 y = vec_normalize(m->y);
    const Vec3 z = vec_normalize(m->z);
    *position = m->origin;
    *rotation = quat_from_axes(x, y, z);
    *scale = (Vec3){x_sign * vec_length(m->x), vec_length(m->y), vec_length(m->z)};
    return vec_dot(x, vec_cross(y, z)) > 1 - SHEAR_TOLERANCE;
}

Affine rt_affine_normal_matrix(const Affine *m) {
    const Affine cofactors = {
        .x = vec_cross(m->y, m->z), .y = vec_cross(m->z, m->x), .z = vec_cross(m->x, m->y)};
    const double total_length =
        vec_length(cofactors.x) + vec_length(cofactors.y) + vec_length(cofactors.z);
    const double factor = copysign(total_length > 0 ? 3 / total_length : 0, affine_determinant(m));
    return (Affine){.x = vec_scale(cofactors.x, factor),
                    .y = vec_scale(cofactors.y, factor),
                    .z = vec_scale(cofactors.z, factor)};
}

Box rt_box_union(Box a, Box b) {
    return (Box){.min = {fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y), fmin(a.min.z, b.min.z)},
                 .max = {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y), fmax(a.max.z, b.max.z)}};
}

static Vec3 absolute_components(Vec3 v) {
    return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

Box rt_box_transform(Box box, const Affine *m) {
    if (box_is_empty(box))
        return box;
    const Affine absolute_matrix = {.x = absolute_components(m->x),
                                    .y = absolute_components(m->y),
                                    .z = absolute_components(m->z)};
    const Vec3 half_size = affine_transform_vector(&absolute_matrix, vec_scale(box_size(box), 0.5));
    const Vec3 centre = affine_transform_point(m, box_centre(box));
    return (Box){.min = vec_sub(centre, half_size), .max = vec_add(centre, half_size)};
}

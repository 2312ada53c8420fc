#include "base/geometry.h"

Quat rt_quat_from_rotation_vector(Vec3 turn) {
    double angle = vec_length(turn);
    Vec3 axis = vec_scale(turn, angle > 0 ? sin(angle / 2) / angle : 0);
    return (Quat){axis.x, axis.y, axis.z, cos(angle / 2)};
}

Vec3 rt_quat_to_rotation_vector(Quat q) {
    Vec3 axis = {q.x, q.y, q.z};
    double angle = 2 * atan2(vec_length(axis), fabs(q.w));
    return vec_scale(vec_normalize(axis), q.w < 0 ? -angle : angle);
}

Quat rt_quat_look_along(Vec3 direction) {
    double level = hypot(direction.x, direction.z);
    double yaw = level > 0 ? atan2(-direction.x, -direction.z) : 0;
    return quat_mul(rt_quat_from_rotation_vector((Vec3){0, yaw, 0}),
                    rt_quat_from_rotation_vector((Vec3){atan2(direction.y, level), 0, 0}));
}

Affine rt_affine_compose(Vec3 position, Quat rotation, Vec3 scale) {
    return (Affine){quat_rotate(rotation, (Vec3){scale.x, 0, 0}),
                    quat_rotate(rotation, (Vec3){0, scale.y, 0}),
                    quat_rotate(rotation, (Vec3){0, 0, scale.z}), position};
}

Affine rt_affine_inverse(const Affine *m) {
    double determinant = affine_determinant(m);
    double factor = determinant != 0 ? 1 / determinant : 0;
    Vec3 a = vec_scale(vec_cross(m->y, m->z), factor);
    Vec3 b = vec_scale(vec_cross(m->z, m->x), factor);
    Vec3 c = vec_scale(vec_cross(m->x, m->y), factor);
    Affine inverse = {.x = {a.x, b.x, c.x}, .y = {a.y, b.y, c.y}, .z = {a.z, b.z, c.z}};
    inverse.origin = vec_scale(affine_transform_vector(&inverse, m->origin), -1);
    return inverse;
}

bool rt_affine_decompose(const Affine *m, Vec3 *position, Quat *rotation, Vec3 *scale) {
    double mirror = affine_determinant(m) < 0 ? -1 : 1;
    Vec3 x = vec_scale(vec_normalize(m->x), mirror), y = vec_normalize(m->y),
         z = vec_normalize(m->z);
    // Each row is the quaternion times four times one of its own parts. The largest is safest.
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int largest = 3;
    for (int i = 0; i < 3; i++)
        largest = rows[i][i] > rows[largest][largest] ? i : largest;
    *position = m->origin;
    *rotation = quat_normalize(quat_load(rows[largest]));
    *scale = (Vec3){mirror * vec_length(m->x), vec_length(m->y), vec_length(m->z)};
    return vec_dot(x, vec_cross(y, z)) > 1 - 1e-6;
}

Affine rt_affine_normal_matrix(const Affine *m) {
    Affine normal = {vec_cross(m->y, m->z), vec_cross(m->z, m->x), vec_cross(m->x, m->y)};
    double size = vec_length(normal.x) + vec_length(normal.y) + vec_length(normal.z);
    double factor = copysign(size > 0 ? 3 / size : 0, affine_determinant(m));
    return (Affine){vec_scale(normal.x, factor), vec_scale(normal.y, factor),
                    vec_scale(normal.z, factor)};
}

Box rt_box_union(Box a, Box b) {
    return (Box){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y), fmin(a.min.z, b.min.z)},
                 {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y), fmax(a.max.z, b.max.z)}};
}

static Vec3 absolute(Vec3 v) {
    return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

Box rt_box_transform(Box box, const Affine *m) {
    if (box_is_empty(box))
        return box;
    Affine spread = {.x = absolute(m->x), .y = absolute(m->y), .z = absolute(m->z)};
    Vec3 half = affine_transform_vector(&spread, vec_scale(box_size(box), 0.5));
    Vec3 centre = affine_transform_point(m, box_centre(box));
    return (Box){vec_sub(centre, half), vec_add(centre, half)};
}

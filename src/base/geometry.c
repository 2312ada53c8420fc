#include "base/geometry.h"

Quat rt_quat_from_turn(Vec3 turn) {
    double angle = vec_length(turn);
    Vec3 axis = vec_scale(turn, angle > 0 ? sin(angle / 2) / angle : 0);
    return (Quat){axis.x, axis.y, axis.z, cos(angle / 2)};
}

Vec3 rt_turn_from_quat(Quat q) {
    Vec3 axis = {q.x, q.y, q.z};
    double angle = 2 * atan2(vec_length(axis), fabs(q.w));
    return vec_scale(vec_unit(axis), q.w < 0 ? -angle : angle);
}

Quat rt_quat_look(Vec3 direction) {
    double level = hypot(direction.x, direction.z);
    double yaw = level > 0 ? atan2(-direction.x, -direction.z) : 0;
    return quat_mul(rt_quat_from_turn((Vec3){0, yaw, 0}),
                    rt_quat_from_turn((Vec3){atan2(direction.y, level), 0, 0}));
}

Affine rt_affine(Vec3 position, Quat rotation, Vec3 scale) {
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
    inverse.origin = vec_scale(affine_vector(&inverse, m->origin), -1);
    return inverse;
}

Box rt_box_union(Box a, Box b) {
    return (Box){{fmin(a.low.x, b.low.x), fmin(a.low.y, b.low.y), fmin(a.low.z, b.low.z)},
                 {fmax(a.high.x, b.high.x), fmax(a.high.y, b.high.y), fmax(a.high.z, b.high.z)}};
}

static Vec3 absolute(Vec3 v) {
    return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

Box rt_box_transform(Box box, const Affine *m) {
    if (box_is_empty(box))
        return box;
    Affine spread = {.x = absolute(m->x), .y = absolute(m->y), .z = absolute(m->z)};
    Vec3 half = affine_vector(&spread, vec_scale(box_size(box), 0.5));
    Vec3 centre = affine_point(m, box_centre(box));
    return (Box){vec_sub(centre, half), vec_add(centre, half)};
}

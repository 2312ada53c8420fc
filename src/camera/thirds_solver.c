#include "camera/thirds_solver.h"

// The camera, the subject and the target make a triangle, of which two sides and the angle between
// the rays are known. That gives the line from subject to target in the camera's own axes, and the
// rotation is the level one that lays it along the real line.
Vec3 thirds_solve(const ThirdsSolver *thirds, Vec3 towards, double ratio) {
    double cosine = vec_dot(thirds->subject, thirds->target);
    double far = ratio * cosine + sqrt(fmax(0, 1 - ratio * ratio * (1 - cosine * cosine)));
    Vec3 line = vec_sub(vec_scale(thirds->target, far), vec_scale(thirds->subject, ratio));
    return quat_rotate(aim_rotation(towards, line), vec_scale(thirds->subject, -1));
}

ThirdsSolver thirds_create(Vec3 subject_ray, Vec3 target_ray, double max_elevation) {
    ThirdsSolver thirds = {subject_ray, target_ray};
    // A little beyond `high` there is no such triangle.
    double cosine = vec_dot(subject_ray, target_ray);
    double low = 0.2,
           high = cosine > 0 ? fmin(4, 0.95 / sqrt(fmax(1e-9, 1 - cosine * cosine))) : 0.95;
    // The camera rises until it passes overhead, so the first crossing is the one.
    const int steps = 64;
    thirds.reach = low;
    for (int i = 1; i <= steps; i++) {
        double ratio = low + (high - low) * i / steps;
        Vec3 back = thirds_solve(&thirds, (Vec3){0, 0, 1}, ratio);
        if (fabs(back.y) > sin(max_elevation))
            break;
        thirds.reach = ratio;
    }
    return thirds;
}

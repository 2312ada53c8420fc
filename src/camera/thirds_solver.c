// Solves the triangle that the camera, the subject and the target make.
#include "camera/thirds_solver.h"

static const double MIN_DISTANCE_RATIO = 0.2, MAX_DISTANCE_RATIO = 4;
// The ratio stays within this fraction of the largest one for which the triangle exists.
static const double SOLVABLE_FRACTION = 0.95;
enum { RATIO_SEARCH_STEPS = 64 };

// Two sides of the triangle are known, and the angle between the rays. That gives the line from the
// subject to the target in eye space, and the camera's rotation is the level one that lays this
// along the real line. Lengths are in units of the target's distance from the subject.
Vec3 thirds_solver_direction(const ThirdsSolver *solver, Vec3 to_target, double distance_ratio) {
    const double cosine = vec_dot(solver->subject_ray, solver->target_ray);
    const double discriminant = 1 - distance_ratio * distance_ratio * (1 - cosine * cosine);
    const double camera_to_target = distance_ratio * cosine + sqrt(fmax(0, discriminant));
    const Vec3 eye_to_target = vec_sub(vec_scale(solver->target_ray, camera_to_target),
                                       vec_scale(solver->subject_ray, distance_ratio));
    return quat_rotate(aim_rotation(to_target, eye_to_target), vec_scale(solver->subject_ray, -1));
}

ThirdsSolver thirds_solver_from_rays(Vec3 subject_ray, Vec3 target_ray, double max_elevation) {
    ThirdsSolver solver = {.subject_ray = subject_ray,
                           .target_ray = target_ray,
                           .max_distance_ratio = MIN_DISTANCE_RATIO};
    const double cosine = vec_dot(subject_ray, target_ray);
    const double sine = sqrt(fmax(1e-9, 1 - cosine * cosine));
    const double highest_ratio =
        cosine > 0 ? fmin(MAX_DISTANCE_RATIO, SOLVABLE_FRACTION / sine) : SOLVABLE_FRACTION;
    // The camera rises with the ratio until it passes overhead, so the search stops at the first
    // ratio that is too steep.
    for (int i = 1; i <= RATIO_SEARCH_STEPS; i++) {
        const double ratio =
            MIN_DISTANCE_RATIO + (highest_ratio - MIN_DISTANCE_RATIO) * i / RATIO_SEARCH_STEPS;
        const Vec3 to_camera = thirds_solver_direction(&solver, (Vec3){0, 0, 1}, ratio);
        if (fabs(to_camera.y) > sin(max_elevation))
            break;
        solver.max_distance_ratio = ratio;
    }
    return solver;
}

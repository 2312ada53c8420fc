#include "camera/wall_avoidance.h"

#include "camera/curve_filters.h"

static const double SWING_SECONDS = 0.4, PULL_SECONDS = 0.3;

struct WallAvoidance {
    ObstructionSolver *remedies;
    BakedCurve *swings; // a rise, and a sidestep each way
    BakedCurve *pull;
};

static void sample_swing(void *user, double time, double *point) {
    ArmRotation swing = remedy_swing(((WallAvoidance *)user)->remedies, time);
    point[0] = swing.rise;
    point[1] = fmax(0, -swing.sidestep);
    point[2] = fmax(0, swing.sidestep);
}

static ArmRotation swing_at(WallAvoidance *clearance, double time, double share) {
    double point[GRID_MAX_WIDTH];
    grid_sample(clearance->swings, time, point);
    return (ArmRotation){share * point[0], share * (point[2] - point[1])};
}

static void sample_pull(void *user, double time, double *pull) {
    WallAvoidance *clearance = user;
    *pull = remedy_pull(clearance->remedies, time, swing_at(clearance, time, 1));
}

WallAvoidance *clearance_create(CameraContext *crew, WallAvoidanceParams plan) {
    Pool *pool = &crew->pool;
    WallAvoidance *clearance = POOL_NEW(pool, 1, WallAvoidance);
    clearance->remedies = remedies_create(crew, plan);
    BakedCurveParams grid = {REMEDY_RATE, 3, .spell = plan.spell, .user = clearance,
                             .sample = sample_swing};
    clearance->swings = filter_swell(pool, grid_create(pool, grid), SWING_SECONDS);
    grid.width = 1;
    grid.sample = sample_pull;
    clearance->pull = filter_swell(pool, grid_create(pool, grid), PULL_SECONDS);
    return clearance;
}

View clearance_apply(WallAvoidance *clearance, double time, FocusedView sight, double share) {
    double pull = share * grid_value(clearance->pull, time);
    ArmRotation swing = swing_at(clearance, time, share);
    View view = sight.view;
    if (pull == 0 && swing.rise == 0 && swing.sidestep == 0)
        return view;
    Vec3 arm = vec_sub(view.position, sight.focus), moved = swung(arm, swing);
    Vec3 ray = vec_normalize(view_to_eye_space(view, sight.focus));
    // From overhead, a subject to one side could be held only by swinging round.
    double steepness =
        smooth_ramp(vec_normalize(moved).y, 0.7, 1) - smooth_ramp(vec_normalize(arm).y, 0.7, 1);
    Vec3 moved_ray = vec_normalize((Vec3){ray.x * (1 - steepness), ray.y, ray.z});
    Quat rotation = reaim_rotation(view.rotation, aim_rotation(vec_scale(arm, -1), ray),
                                   aim_rotation(vec_scale(moved, -1), moved_ray));
    return (View){vec_add(sight.focus, vec_scale(moved, 1 - pull)), rotation, view.fov_degrees};
}

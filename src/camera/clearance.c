#include "camera/clearance.h"

#include "camera/filters.h"

static const double SWING_SECONDS = 0.4, PULL_SECONDS = 0.3;

struct Clearance {
    Remedies *remedies;
    Grid *swings; // a rise, and a sidestep each way
    Grid *pull;
};

static void sample_swing(void *user, double time, double *point) {
    Swing swing = remedy_swing(((Clearance *)user)->remedies, time);
    point[0] = swing.rise;
    point[1] = fmax(0, -swing.sidestep);
    point[2] = fmax(0, swing.sidestep);
}

static Swing swing_at(Clearance *clearance, double time, double share) {
    double point[GRID_MAX_WIDTH];
    grid_sample(clearance->swings, time, point);
    return (Swing){share * point[0], share * (point[2] - point[1])};
}

static void sample_pull(void *user, double time, double *pull) {
    Clearance *clearance = user;
    *pull = remedy_pull(clearance->remedies, time, swing_at(clearance, time, 1));
}

Clearance *clearance_create(Crew *crew, ClearancePlan plan) {
    Pool *pool = &crew->pool;
    Clearance *clearance = POOL_NEW(pool, 1, Clearance);
    clearance->remedies = remedies_create(crew, plan);
    GridPlan grid = {REMEDY_RATE, 3, .spell = plan.spell, .user = clearance,
                     .sample = sample_swing};
    clearance->swings = filter_swell(pool, grid_create(pool, grid), SWING_SECONDS);
    grid.width = 1;
    grid.sample = sample_pull;
    clearance->pull = filter_swell(pool, grid_create(pool, grid), PULL_SECONDS);
    return clearance;
}

View clearance_apply(Clearance *clearance, double time, Sight sight, double share) {
    double pull = share * grid_value(clearance->pull, time);
    Swing swing = swing_at(clearance, time, share);
    View view = sight.view;
    if (pull == 0 && swing.rise == 0 && swing.sidestep == 0)
        return view;
    Vec3 arm = vec_sub(view.position, sight.focus), moved = swung(arm, swing);
    Vec3 ray = vec_unit(seen_from(view, sight.focus));
    // From overhead, a subject to one side could be held only by swinging round.
    double steepness = fade_in(vec_unit(moved).y, 0.7, 1) - fade_in(vec_unit(arm).y, 0.7, 1);
    Vec3 moved_ray = vec_unit((Vec3){ray.x * (1 - steepness), ray.y, ray.z});
    Quat rotation = recompose(view.rotation, compose(vec_scale(arm, -1), ray),
                              compose(vec_scale(moved, -1), moved_ray));
    return (View){vec_add(sight.focus, vec_scale(moved, 1 - pull)), rotation, view.fov_degrees};
}

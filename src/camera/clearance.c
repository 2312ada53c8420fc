#include "camera/clearance.h"

#include "camera/filters.h"

static const double RATE = 60;
static const double RISE_SECONDS = 0.4, PULL_SECONDS = 0.3;
static const double STEEPEST = 70 * RADIANS_PER_DEGREE;
static const double RISES[] = {5, 10, 17, 25, 35, 50}; // degrees to try

// A probe: how far the camera would have to rise, and what was found with no rise.
enum { RISE, FREE, WORLD_TIME, FOCUS, ARM = 6, WIDTH = 9 };

struct Clearance {
    Crew *crew;
    ClearancePlan plan;
    double radius;
    Grid *probes, *rise, *pull;
};

static Vec3 raised(Vec3 arm, double angle) {
    double level = hypot(arm.x, arm.z), elevation = atan2(arm.y, level), length = vec_length(arm);
    if (angle == 0 || elevation >= STEEPEST || level == 0)
        return arm;
    double room = STEEPEST - elevation;
    elevation += soft_limit(angle, 0.8 * room, room);
    double across = length * cos(elevation) / level;
    return (Vec3){arm.x * across, length * sin(elevation), arm.z * across};
}

static double free_share(const Clearance *clearance, const double *probe, double rise) {
    const Mark *subject = clearance->crew->focus;
    Vec3 focus = vec_load(probe + FOCUS), arm = vec_load(probe + ARM);
    double size = mark_size(subject);
    Glide glide = {focus, vec_add(focus, rise > 0 ? raised(arm, rise) : arm), clearance->radius,
                   size / 4};
    return solids_cast(clearance->crew->clip->reel->solids,
                       &(Cast){glide, probe[WORLD_TIME], subject->body, size});
}

static void sample_probe(void *user, double time, double *probe) {
    const Clearance *clearance = user;
    Sight sight = clearance->plan.sight(clearance->plan.user, time);
    probe[WORLD_TIME] = sight.world_time;
    vec_store(sight.focus, probe + FOCUS);
    vec_store(vec_sub(sight.view.position, sight.focus), probe + ARM);
    probe[FREE] = free_share(clearance, probe, 0);
    probe[RISE] = 0;
    // Coming a little nearer is less of a change than any rise.
    for (size_t i = 0; clearance->plan.may_rise && probe[FREE] < 0.9 && i < COUNT_OF(RISES); i++) {
        if (free_share(clearance, probe, RISES[i] * RADIANS_PER_DEGREE) == 1) {
            probe[RISE] = RISES[i] * RADIANS_PER_DEGREE;
            break;
        }
    }
}

// The share of the arm that is lost, once it has risen.
static void sample_pull(void *user, double time, double *pull) {
    Clearance *clearance = user;
    double rise = grid_value(clearance->rise, time), probe[WIDTH];
    grid_read(clearance->probes, llround(time * RATE), 1, probe);
    *pull = fmin(0.97, 1 - (rise > 0 ? free_share(clearance, probe, rise) : probe[FREE]));
}

Clearance *clearance_create(Crew *crew, ClearancePlan plan) {
    Pool *pool = &crew->pool;
    Clearance *clearance = POOL_NEW(pool, 1, Clearance);
    *clearance =
        (Clearance){crew, plan, given_or(crew->settings.clearance, mark_size(crew->focus) / 8)};
    GridPlan grid = {RATE, WIDTH, .spell = plan.spell, .user = clearance, .sample = sample_probe};
    clearance->probes = grid_create(pool, grid);
    grid_keep(clearance->probes, (int)(8 * RATE));
    clearance->rise = filter_swell(pool, clearance->probes, RISE_SECONDS);
    grid.width = 1;
    grid.sample = sample_pull;
    clearance->pull = filter_swell(pool, grid_create(pool, grid), PULL_SECONDS);
    return clearance;
}

View clearance_apply(Clearance *clearance, double time, Sight sight, double share) {
    double pull = share * grid_value(clearance->pull, time),
           rise = share * grid_value(clearance->rise, time);
    View view = sight.view;
    if (pull == 0 && rise == 0)
        return view;
    Vec3 arm = vec_sub(view.position, sight.focus), moved = raised(arm, rise);
    Vec3 ray = vec_unit(seen_from(view, sight.focus));
    Quat rotation = recompose(view.rotation, compose(vec_scale(arm, -1), ray),
                              compose(vec_scale(moved, -1), ray));
    return (View){vec_add(sight.focus, vec_scale(moved, 1 - pull)), rotation, view.fov_degrees};
}

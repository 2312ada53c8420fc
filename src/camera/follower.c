#include "camera/follower.h"

#include "camera/curve_filters.h"
#include "camera/heading.h"
#include "camera/lag_limit.h"

static const double RATE = 120;
static const double HALF_LIVES_REMEMBERED = 16; // what is forgotten is 1/65536 of the lag
static const double LONGEST_JUMP = 6;           // seconds
static const double MAX_SLOPE = 35 * PI / 180;  // the camera keeps to the road, but not to a loop
static const double LEAST_GRAVITY = 2;          // m/s^2
enum { FALL_POINTS = 6 };                       // each way, over which gravity is measured

enum { YAW, SLOPE, CENTRE, AIM = 5, WIDTH = 8 };

struct Follower {
    FollowerParams plan;
    Segment *spell;
    Heading *heading;
    int warm_up; // points
    BakedCurve *exact, *damped, *drift;
    BakedCurve *excess_lag; // NULL unless the lag is limited
};

static Vec3 subject_at(const Follower *trail, double time) {
    return mark_at(trail->plan.subject, sample_time_at(spell_time(trail->spell, time)));
}

static Vec3 place_at(void *trail, double time) {
    return subject_at(trail, time);
}

static void sample_exact(void *user, double time, double *point) {
    const Follower *trail = user;
    Vec3 ahead = heading_at(trail->heading, time);
    point[YAW] = atan2(ahead.x, ahead.z);
    point[SLOPE] = clamp(asin(clamp(vec_normalize(ahead).y, -1, 1)), -MAX_SLOPE, MAX_SLOPE);
    // The default lag is there from the first frame, and does not build up with a lurch.
    Vec3 place = subject_at(trail, time);
    if (spell_time(trail->spell, time) != time) {
        Vec3 beyond = vec_sub(spell_extrapolate(trail->spell, time, place_at, user), place);
        place = vec_add(place, vec_mul_components(beyond, trail->plan.limited_axes));
    }
    vec_store(place, point + CENTRE);
}

static double height_at(Follower *trail, int64_t index) {
    return grid_point(trail->exact, index)[CENTRE + 1];
}

// Whether it falls freely just before or just after, which covers a jump from take-off to landing.
// The instant of a bounce is a landing too.
static bool is_airborne(Follower *trail, int64_t index) {
    double before = height_at(trail, index - 1), now = height_at(trail, index);
    if (before >= now && height_at(trail, index + 1) > now)
        return false;
    double heights[5];
    for (int64_t i = 0; i < 5; i++)
        heights[i] = height_at(trail, index + (i - 2) * FALL_POINTS);
    double step = FALL_POINTS / RATE, drop = -LEAST_GRAVITY * step * step;
    return heights[0] - 2 * heights[1] + heights[2] < drop ||
           heights[2] - 2 * heights[3] + heights[4] < drop;
}

// The share of a gap that is left after one step.
static double kept(double half_life) {
    return 1 - retake_half_life_weight(half_life, 1 / RATE);
}

static Vec3 right_of(const Follower *trail, double yaw) {
    return (Vec3){-cos(yaw + trail->plan.angle), 0, sin(yaw + trail->plan.angle)};
}

static Vec3 within_dead_zone(const Follower *trail, Vec3 slack, double yaw) {
    const FollowerParams *plan = &trail->plan;
    Vec3 right = right_of(trail, yaw);
    Vec3 held = vec_scale(right, clamp(vec_dot(slack, right), -plan->dead_width, plan->dead_width));
    held.y = clamp(slack.y, -plan->dead_height, plan->dead_height);
    return held;
}

// This is retake_follow_step with its weights worked out once. It tracks the heading's lag, so that
// a heading can wind past a half turn.
static void bake_damped(void *user, int64_t first, int count, double *points) {
    Follower *trail = user;
    const FollowerParams *plan = &trail->plan;
    const double across = kept(plan->follow.half_life), up = kept(plan->follow.up_half_life),
                 down = kept(plan->follow.down_half_life), turn = kept(plan->turn_half_life),
                 recenter = kept(plan->recenter_half_life);
    const double *exact = grid_point(trail->exact, first - trail->warm_up);
    double last_yaw = exact[YAW], yaw_lag = 0, slope = exact[SLOPE];
    Vec3 centre = vec_load(exact + CENTRE), last = centre, slack = {0};
    double floor = centre.y;
    int aloft = 0; // steps
    for (int i = -trail->warm_up; i < count; i++) {
        aloft = plan->follow.jump_height > 0 && is_airborne(trail, first + i) ? aloft + 1 : 0;
        bool jumps = aloft > 0 && aloft < LONGEST_JUMP * RATE;
        exact = grid_point(trail->exact, first + i);
        double step = last_yaw - exact[YAW];
        yaw_lag = (yaw_lag + (fabs(step) > PI ? remainder(step, 2 * PI) : step)) * turn;
        last_yaw = exact[YAW];
        slope = exact[SLOPE] + (slope - exact[SLOPE]) * turn;

        Vec3 goal = vec_load(exact + CENTRE);
        goal.y = floor = jumps ? clamp(floor, goal.y - plan->follow.jump_height, goal.y) : goal.y;
        if (plan->dead_width > 0) {
            slack =
                within_dead_zone(trail, vec_scale(vec_add(slack, vec_sub(goal, last)), recenter),
                                 last_yaw + yaw_lag);
            last = goal;
            goal = vec_sub(goal, slack);
        }
        centre = vec_add(goal,
                         vec_mul_components(vec_sub(centre, goal),
                                            (Vec3){across, goal.y > centre.y ? up : down, across}));
        if (i < 0)
            continue;
        points[YAW] = last_yaw + yaw_lag;
        points[SLOPE] = slope;
        vec_store(centre, points + CENTRE);
        vec_store(goal, points + AIM);
        points += WIDTH;
    }
}

static void sample_drift(void *user, double time, double *point) {
    Follower *trail = user;
    Vec3 velocity =
        vec_scale(vec_sub(subject_at(trail, time + 0.1), subject_at(trail, time - 0.1)), 5);
    Vec3 right = right_of(trail, grid_point(trail->damped, llround(time * RATE))[YAW]);
    // A stroll counts in full, and a slight slip at speed hardly at all.
    *point = clamp(vec_dot(velocity, right) /
                       (0.25 * mark_size(trail->plan.subject) + 0.4 * vec_length(velocity)),
                   -1, 1);
}

static void sample_excess_lag(void *user, double time, double *point) {
    const Follower *trail = user;
    const double reach = 0.05; // seconds each way
    double speed = vec_distance(subject_at(trail, time + reach), subject_at(trail, time - reach)) /
                   (2 * reach);
    *point = lag_excess(speed, trail->plan.follow.half_life, trail->plan.distance);
}

static HeadingPlan plan_heading(const CameraContext *crew, const FollowerParams *plan) {
    HeadingPlan heading = {.subject = plan->subject, .kind = plan->heading, .front = QUAT_IDENTITY};
    if (plan->subject->body < 0)
        heading.kind = HEADING_WORLD;
    if (heading.kind != HEADING_AUTO)
        return heading;
    // A ball's facing says nothing of where it is going.
    Take *take = crew->scene->take;
    int track = crew->scene->bodies.items[plan->subject->body].track;
    bool spins = rt_sample_entity(take, track, sample_time_at(rt_take_start(take))).is_spinning;
    heading.kind = spins ? HEADING_TRAVEL : HEADING_FACING;
    if (!spins && !plan->keeps_axes)
        heading.front = crew_front(crew, plan->subject);
    return heading;
}

Follower *trail_create(CameraContext *crew, FollowerParams plan) {
    Pool *pool = &crew->pool;
    Follower *trail = POOL_NEW(pool, 1, Follower);
    double longest = fmax(fmax(plan.follow.half_life, plan.turn_half_life),
                          fmax(plan.follow.up_half_life, plan.follow.down_half_life));
    double seconds =
        HALF_LIVES_REMEMBERED * fmax(longest, plan.dead_width > 0 ? plan.recenter_half_life : 0);
    *trail = (Follower){
        plan, &crew->spell, heading_create(pool, &crew->spell, plan_heading(crew, &plan)),
        (int)ceil(RATE * (seconds + (plan.follow.jump_height > 0 ? LONGEST_JUMP : 0)))};
    int block = (int)clamp(trail->warm_up / 2.0, 128, 1024);
    trail->exact = grid_create(pool, (BakedCurveParams){RATE, AIM, true, .spell = &crew->spell,
                                                        .user = trail, .sample = sample_exact});
    grid_keep(trail->exact, trail->warm_up + 4 * block);
    trail->damped =
        grid_create(pool, (BakedCurveParams){RATE, WIDTH, true, .spell = &crew->spell,
                                             .user = trail, .bake = bake_damped, .block = block});
    grid_keep(trail->damped, (int)(12 * RATE));
    trail->drift =
        filter_blur(pool,
                    grid_create(pool, (BakedCurveParams){20, 1, .spell = &crew->spell,
                                                         .user = trail, .sample = sample_drift}),
                    0.8);
    if (vec_length(plan.limited_axes) > 0) {
        BakedCurveParams excess = {.rate = 10,
                                   .width = 1,
                                   .spell = &crew->spell,
                                   .user = trail,
                                   .sample = sample_excess_lag};
        trail->excess_lag = filter_swell(pool, grid_create(pool, excess), 0.4);
    }
    return trail;
}

// What is not damped is exact, and not a spline that passes near.
FollowerPose trail_at(Follower *trail, SampleTime moment) {
    const FollowerParams *plan = &trail->plan;
    const RetakeFollow *follow = &plan->follow;
    double point[GRID_MAX_WIDTH];
    grid_sample(trail->damped, moment.time, point);
    Vec3 subject = mark_at(plan->subject, moment), centre = vec_load(point + CENTRE);
    bool has_zone = plan->dead_width > 0;
    if (!has_zone && follow->half_life == 0)
        centre = (Vec3){subject.x, centre.y, subject.z};
    if (!has_zone && follow->up_half_life + follow->down_half_life + follow->jump_height == 0)
        centre.y = subject.y;
    Vec3 aim = has_zone ? vec_load(point + AIM) : subject;
    double lost = trail->excess_lag ? 1 - lag_kept(grid_value(trail->excess_lag, moment.time)) : 0;
    if (lost > 0)
        centre = vec_add(
            centre, vec_scale(vec_mul_components(vec_sub(aim, centre), plan->limited_axes), lost));
    if (plan->aim_lags_in_height)
        aim.y = centre.y;
    return (FollowerPose){subject, centre, aim, point[YAW], point[SLOPE]};
}

double trail_drift(Follower *trail, double time) {
    return grid_value(trail->drift, time);
}

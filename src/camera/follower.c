// Bakes a follower's damped motion. Each block runs the damping from a warm-up time before it.
#include "camera/follower.h"

#include "camera/curve_filters.h"
#include "camera/heading.h"
#include "camera/lag_limit.h"

static const double STEPS_PER_SECOND = 120;
static const double WARM_UP_HALF_LIVES = 16; // this leaves out 1/65536 of the lag
static const double CACHED_DAMPED_SECONDS = 12;
enum { MIN_BLOCK_STEPS = 128, MAX_BLOCK_STEPS = 1024 };

// The camera follows the slope of a road, but does not go round a loop.
static const double MAX_SLOPE = 35 * PI / 180;

static const double MAX_JUMP_SECONDS = 6;
static const double MIN_GRAVITY = 2; // m/s^2; a greater downward acceleration is free fall
enum { GRAVITY_STEPS = 6 };          // between the heights from which acceleration is measured

static const double SIDEWAYS_POINTS_PER_SECOND = 20, SIDEWAYS_BLUR_SECONDS = 0.8;
static const double LAG_EXCESS_POINTS_PER_SECOND = 10, LAG_EXCESS_EASE_SECONDS = 0.4;

// The channels of the undamped and the damped curve. Only the damped one has FOLLOWER_AIM.
enum {
    FOLLOWER_YAW = 0,
    FOLLOWER_SLOPE = 1,
    FOLLOWER_POSITION = 2,
    UNDAMPED_CHANNEL_COUNT = 5,
    FOLLOWER_AIM = 5,
    DAMPED_CHANNEL_COUNT = 8
};

struct Follower {
    FollowerParams params;
    Segment *segment;
    Heading *heading;
    int warm_up_steps;
    BakedCurve *undamped, *damped;
    BakedCurve *sideways_motion;
    BakedCurve *lag_excess; // NULL unless the lag is limited
};

static bool has_dead_zone(const FollowerParams *params) {
    return params->dead_zone_half_width > 0;
}

static Vec3 camera_right(const Follower *follower, double yaw) {
    const double camera_yaw = yaw + follower->params.camera_angle;
    return (Vec3){-cos(camera_yaw), 0, sin(camera_yaw)};
}

// ---- The subject's own motion

static Vec3 subject_position(void *user, double time) {
    const Follower *follower = user;
    return tracked_point_position(follower->params.subject,
                                  sample_time_at(segment_clamp(follower->segment, time)));
}

static void bake_undamped(void *user, double time, double *point) {
    Follower *follower = user;
    const Vec3 forward = heading_direction(follower->heading, time);
    point[FOLLOWER_YAW] = atan2(forward.x, forward.z);
    point[FOLLOWER_SLOPE] =
        clamp(asin(clamp(vec_normalize(forward).y, -1, 1)), -MAX_SLOPE, MAX_SLOPE);
    Vec3 position = subject_position(follower, time);
    // Beyond the segment the subject's motion is extrapolated, so that the default lag is already
    // there on the first frame, and does not build up with a lurch.
    if (!segment_contains(follower->segment, time)) {
        const Vec3 extrapolated =
            segment_extrapolate(follower->segment, time, subject_position, follower);
        position = vec_add(position, vec_mul_components(vec_sub(extrapolated, position),
                                                        follower->params.lag_limit_axes));
    }
    vec_store(position, point + FOLLOWER_POSITION);
}

static double height_at(Follower *follower, int64_t index) {
    return baked_curve_point(follower->undamped, index)[FOLLOWER_POSITION + 1]; // y
}

// Whether the subject is in free fall just before or just after this step, which covers a jump from
// take-off to landing. The instant of a bounce counts as a landing.
static bool is_airborne(Follower *follower, int64_t index) {
    const double height = height_at(follower, index);
    if (height_at(follower, index - 1) >= height && height_at(follower, index + 1) > height)
        return false;
    double heights[5];
    for (int64_t i = 0; i < 5; i++)
        heights[i] = height_at(follower, index + (i - 2) * GRAVITY_STEPS);
    const double seconds = GRAVITY_STEPS / STEPS_PER_SECOND;
    const double max_second_difference = -MIN_GRAVITY * seconds * seconds;
    return heights[0] - 2 * heights[1] + heights[2] < max_second_difference ||
           heights[2] - 2 * heights[3] + heights[4] < max_second_difference;
}

// ---- Damping
//
// This is retake_follow_step with its weights computed once. It tracks the yaw's lag, not the
// damped yaw, so that the lag can exceed half a turn.

// The fractions of a gap that are left after one step.
typedef struct {
    double horizontal, up, down, turn, recenter;
} DampingFactors;

typedef struct {
    double subject_yaw, yaw_lag, slope;
    int airborne_steps;
    double floor_height;   // that a jump is measured from
    Vec3 dead_zone_offset; // from the aim to the subject
    Vec3 previous_target;  // the subject at the last step, with any jump taken out
    Vec3 aim, pivot;
} DampingState;

static double damping_factor(double half_life) {
    return 1 - retake_half_life_weight(half_life, 1 / STEPS_PER_SECOND);
}

static void damp_heading(DampingState *state, const double *undamped, double factor) {
    double yaw_step = state->subject_yaw - undamped[FOLLOWER_YAW];
    if (fabs(yaw_step) > PI)
        yaw_step = remainder(yaw_step, 2 * PI);
    state->yaw_lag = (state->yaw_lag + yaw_step) * factor;
    state->subject_yaw = undamped[FOLLOWER_YAW];
    state->slope = undamped[FOLLOWER_SLOPE] + (state->slope - undamped[FOLLOWER_SLOPE]) * factor;
}

// Returns the aim for a subject that has moved to `target`.
static Vec3 apply_dead_zone(const Follower *follower, DampingState *state, Vec3 target,
                            double recenter_factor) {
    const double half_width = follower->params.dead_zone_half_width;
    const double half_height = follower->params.dead_zone_half_height;
    const Vec3 movement = vec_sub(target, state->previous_target);
    const Vec3 offset = vec_scale(vec_add(state->dead_zone_offset, movement), recenter_factor);
    const Vec3 right = camera_right(follower, state->subject_yaw + state->yaw_lag);
    state->dead_zone_offset =
        vec_scale(right, clamp(vec_dot(offset, right), -half_width, half_width));
    state->dead_zone_offset.y = clamp(offset.y, -half_height, half_height);
    state->previous_target = target;
    return vec_sub(target, state->dead_zone_offset);
}

static void step_damping(Follower *follower, DampingState *state, const DampingFactors *factors,
                         int64_t index) {
    const double jump_height = follower->params.damping.jump_height;
    if (jump_height > 0 && is_airborne(follower, index))
        state->airborne_steps++;
    else
        state->airborne_steps = 0;
    const double *undamped = baked_curve_point(follower->undamped, index);
    damp_heading(state, undamped, factors->turn);

    Vec3 aim = vec_load(undamped + FOLLOWER_POSITION);
    if (state->airborne_steps > 0 && state->airborne_steps < MAX_JUMP_SECONDS * STEPS_PER_SECOND)
        aim.y = clamp(state->floor_height, aim.y - jump_height, aim.y);
    state->floor_height = aim.y;
    if (has_dead_zone(&follower->params))
        aim = apply_dead_zone(follower, state, aim, factors->recenter);
    const double vertical = aim.y > state->pivot.y ? factors->up : factors->down;
    const Vec3 axis_factors = {factors->horizontal, vertical, factors->horizontal};
    state->pivot = vec_add(aim, vec_mul_components(vec_sub(state->pivot, aim), axis_factors));
    state->aim = aim;
}

static void bake_damped(void *user, int64_t first_index, int count, double *points) {
    Follower *follower = user;
    const FollowerParams *params = &follower->params;
    const DampingFactors factors = {.horizontal = damping_factor(params->damping.half_life),
                                    .up = damping_factor(params->damping.up_half_life),
                                    .down = damping_factor(params->damping.down_half_life),
                                    .turn = damping_factor(params->turn_half_life),
                                    .recenter = damping_factor(params->recenter_half_life)};
    const double *start =
        baked_curve_point(follower->undamped, first_index - follower->warm_up_steps);
    const Vec3 start_position = vec_load(start + FOLLOWER_POSITION);
    DampingState state = {.subject_yaw = start[FOLLOWER_YAW],
                          .slope = start[FOLLOWER_SLOPE],
                          .floor_height = start_position.y,
                          .previous_target = start_position,
                          .pivot = start_position};
    for (int i = -follower->warm_up_steps; i < count; i++) {
        step_damping(follower, &state, &factors, first_index + i);
        if (i < 0)
            continue;
        double *point = points + (ptrdiff_t)i * DAMPED_CHANNEL_COUNT;
        point[FOLLOWER_YAW] = state.subject_yaw + state.yaw_lag;
        point[FOLLOWER_SLOPE] = state.slope;
        vec_store(state.pivot, point + FOLLOWER_POSITION);
        vec_store(state.aim, point + FOLLOWER_AIM);
    }
}

// ---- Measures of the subject's velocity

static void bake_sideways_motion(void *user, double time, double *point) {
    Follower *follower = user;
    const double half_window = 0.1; // seconds
    const Vec3 displacement = vec_sub(subject_position(follower, time + half_window),
                                      subject_position(follower, time - half_window));
    const Vec3 velocity = vec_scale(displacement, 1 / (2 * half_window));
    const int64_t index = llround(time * STEPS_PER_SECOND);
    const Vec3 right =
        camera_right(follower, baked_curve_point(follower->damped, index)[FOLLOWER_YAW]);
    // A slow walk to the side counts in full, and a slight slip at high speed hardly at all.
    const double full_speed =
        0.25 * tracked_point_size(follower->params.subject) + 0.4 * vec_length(velocity);
    *point = clamp(vec_dot(velocity, right) / full_speed, -1, 1);
}

static void bake_lag_excess(void *user, double time, double *point) {
    Follower *follower = user;
    const double half_window = 0.05; // seconds
    const double distance = vec_distance(subject_position(follower, time + half_window),
                                         subject_position(follower, time - half_window));
    *point = lag_excess(distance / (2 * half_window), follower->params.damping.half_life,
                        follower->params.camera_distance);
}

// ---- Setting up

static HeadingParams choose_heading(const CameraContext *context, const FollowerParams *params) {
    const int body = params->subject->body;
    HeadingParams heading = {.subject = params->subject,
                             .kind = body < 0 ? HEADING_WORLD : params->heading,
                             .front_rotation = QUAT_IDENTITY};
    if (heading.kind != HEADING_AUTO)
        return heading;
    // The way that a rolling ball faces says nothing of where it is going.
    Take *take = context->scene->take;
    const int track = context->scene->bodies.items[body].track;
    const bool is_spinning =
        rt_sample_entity(take, track, sample_time_at(rt_take_start(take))).is_spinning;
    heading.kind = is_spinning ? HEADING_TRAVEL : HEADING_FACING;
    if (!is_spinning && !params->assumes_z_is_front)
        heading.front_rotation = context_front_rotation(context, body);
    return heading;
}

static int count_warm_up_steps(const FollowerParams *params) {
    const RetakeFollow *damping = &params->damping;
    double longest_half_life = fmax(fmax(damping->half_life, params->turn_half_life),
                                    fmax(damping->up_half_life, damping->down_half_life));
    if (has_dead_zone(params))
        longest_half_life = fmax(longest_half_life, params->recenter_half_life);
    double seconds = WARM_UP_HALF_LIVES * longest_half_life;
    if (damping->jump_height > 0)
        seconds += MAX_JUMP_SECONDS;
    return (int)ceil(STEPS_PER_SECOND * seconds);
}

static void create_damping_curves(Pool *pool, Follower *follower) {
    const int block_size =
        (int)clamp(follower->warm_up_steps / 2.0, MIN_BLOCK_STEPS, MAX_BLOCK_STEPS);
    const BakedCurveParams undamped = {.points_per_second = STEPS_PER_SECOND,
                                       .channel_count = UNDAMPED_CHANNEL_COUNT,
                                       .starts_with_angle = true,
                                       .segment = follower->segment,
                                       .user = follower,
                                       .bake_point = bake_undamped};
    follower->undamped = baked_curve_create(pool, undamped);
    baked_curve_reserve(follower->undamped, follower->warm_up_steps + 4 * block_size);
    const BakedCurveParams damped = {.points_per_second = STEPS_PER_SECOND,
                                     .channel_count = DAMPED_CHANNEL_COUNT,
                                     .starts_with_angle = true,
                                     .segment = follower->segment,
                                     .user = follower,
                                     .bake_block = bake_damped,
                                     .block_size = block_size};
    follower->damped = baked_curve_create(pool, damped);
    baked_curve_reserve(follower->damped, (int)(CACHED_DAMPED_SECONDS * STEPS_PER_SECOND));
}

Follower *follower_create(CameraContext *context, FollowerParams params) {
    Pool *pool = &context->pool;
    Segment *segment = &context->segment;
    Follower *follower = POOL_NEW(pool, 1, Follower);
    *follower =
        (Follower){.params = params,
                   .segment = segment,
                   .heading = heading_create(pool, segment, choose_heading(context, &params)),
                   .warm_up_steps = count_warm_up_steps(&params)};
    create_damping_curves(pool, follower);
    const BakedCurveParams sideways = {.points_per_second = SIDEWAYS_POINTS_PER_SECOND,
                                       .channel_count = 1,
                                       .segment = segment,
                                       .user = follower,
                                       .bake_point = bake_sideways_motion};
    follower->sideways_motion =
        curve_blur(pool, baked_curve_create(pool, sideways), SIDEWAYS_BLUR_SECONDS);
    if (vec_length(params.lag_limit_axes) > 0) {
        const BakedCurveParams excess = {.points_per_second = LAG_EXCESS_POINTS_PER_SECOND,
                                         .channel_count = 1,
                                         .segment = segment,
                                         .user = follower,
                                         .bake_point = bake_lag_excess};
        follower->lag_excess =
            curve_upper_envelope(pool, baked_curve_create(pool, excess), LAG_EXCESS_EASE_SECONDS);
    }
    return follower;
}

// ---- Evaluating

static Vec3 limit_lag(Follower *follower, double time, Vec3 pivot, Vec3 aim) {
    const double excess = baked_curve_evaluate_scalar(follower->lag_excess, time);
    const double removed_fraction = 1 - lag_kept_fraction(excess);
    const Vec3 lag = vec_mul_components(vec_sub(aim, pivot), follower->params.lag_limit_axes);
    return removed_fraction > 0 ? vec_add(pivot, vec_scale(lag, removed_fraction)) : pivot;
}

FollowerPose follower_evaluate(Follower *follower, SampleTime world_time) {
    const FollowerParams *params = &follower->params;
    const RetakeFollow *damping = &params->damping;
    double point[DAMPED_CHANNEL_COUNT];
    baked_curve_evaluate(follower->damped, world_time.time, point);
    FollowerPose pose = {.subject = tracked_point_position(params->subject, world_time),
                         .pivot = vec_load(point + FOLLOWER_POSITION),
                         .aim = vec_load(point + FOLLOWER_AIM),
                         .yaw = point[FOLLOWER_YAW],
                         .slope = point[FOLLOWER_SLOPE]};
    // Whatever is not damped is taken from the subject, since the spline only passes near it.
    if (!has_dead_zone(params)) {
        pose.aim = pose.subject;
        if (damping->half_life == 0) {
            pose.pivot.x = pose.subject.x;
            pose.pivot.z = pose.subject.z;
        }
        if (damping->up_half_life + damping->down_half_life + damping->jump_height == 0)
            pose.pivot.y = pose.subject.y;
    }
    if (follower->lag_excess)
        pose.pivot = limit_lag(follower, world_time.time, pose.pivot, pose.aim);
    if (params->aim_lags_in_height)
        pose.aim.y = pose.pivot.y;
    return pose;
}

double follower_sideways_motion(Follower *follower, double world_time) {
    return baked_curve_evaluate_scalar(follower->sideways_motion, world_time);
}

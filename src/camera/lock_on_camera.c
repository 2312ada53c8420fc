// The lock-on camera, which frames a subject and its target.
//
// A framing is the camera's arm (the vector from the subject to the camera) and the subject's
// position on the screen. Framings are solved at a fixed rate, and then rate-limited and smoothed.
// The camera always aims by the subject, so when both cannot be held in place, it is the target
// that moves on the screen.
#include "camera/controller.h"
#include "camera/curve_filters.h"
#include "camera/follower.h"
#include "camera/lock_targets.h"
#include "camera/thirds_solver.h"

// The channels of a framing. The first three are the arm, in spherical coordinates.
enum {
    ARM_AZIMUTH,
    ARM_ELEVATION,
    ARM_LOG_LENGTH,
    SUBJECT_NDC_X,
    SUBJECT_NDC_Y,
    FRAMING_CHANNEL_COUNT
};

static const double POINTS_PER_SECOND = 60;
static const double MAX_CHANGE_PER_SECOND[FRAMING_CHANNEL_COUNT] = {
    [ARM_AZIMUTH] = 270 * RADIANS_PER_DEGREE,
    [ARM_ELEVATION] = 150 * RADIANS_PER_DEGREE,
    [ARM_LOG_LENGTH] = 3,
    [SUBJECT_NDC_X] = 2,
    [SUBJECT_NDC_Y] = 2,
};
static const double RATE_LIMIT_SECONDS = 1, BLUR_SECONDS = 0.12;

static const double DEFAULT_DISTANCE_SIZES = 2; // in multiples of the subject's size
static const NdcPoint LOWER_LEFT_THIRD = {-1.0 / 3, -1.0 / 3};

// Soft limits on the arm's elevation, on the slope of the line to the target, and on the subject's
// position on the screen with the classic method.
static const double ELEVATION_KNEE = 60 * RADIANS_PER_DEGREE,
                    ELEVATION_LIMIT = 68 * RADIANS_PER_DEGREE;
static const double SLOPE_KNEE = 35 * RADIANS_PER_DEGREE, SLOPE_LIMIT = 50 * RADIANS_PER_DEGREE;
static const double CLASSIC_NDC_KNEE = 0.7, CLASSIC_NDC_LIMIT = 0.85;

typedef struct {
    CameraContext *context;
    Follower *follower;
    LockTargets *targets;
    FovTangents tangents;
    NdcPoint subject_ndc; // where the subject should be
    ThirdsSolver thirds;
    BakedCurve *framings;
} LockOnCamera;

// The instant for which a framing is being solved.
typedef struct {
    const LockOnCamera *camera;
    SampleTime world_time;
    FollowerPose pose;
    double *framing; // the blend of the targets so far
} LockOnInstant;

static void store_framing(Vec3 arm, NdcPoint subject_ndc, double *framing) {
    const double elevation = atan2(arm.y, hypot(arm.x, arm.z));
    framing[ARM_AZIMUTH] = atan2(arm.x, arm.z);
    framing[ARM_ELEVATION] = soft_limit(elevation, ELEVATION_KNEE, ELEVATION_LIMIT);
    framing[ARM_LOG_LENGTH] = log(fmax(vec_length(arm), 1e-6));
    framing[SUBJECT_NDC_X] = subject_ndc.x;
    framing[SUBJECT_NDC_Y] = subject_ndc.y;
}

// The camera follows from behind. By default the subject is on the third that leaves room ahead.
static void solve_without_target(const LockOnInstant *instant, double *framing) {
    const LockOnCamera *camera = instant->camera;
    NdcPoint subject_ndc = camera->subject_ndc;
    if (!camera->context->settings.screen_position.is_set) {
        const double leftward =
            -follower_sideways_motion(camera->follower, instant->world_time.time);
        subject_ndc.x *= 1 - 2 * smooth_ramp(leftward, 0.3, 0.8);
    }
    const Vec3 arm =
        quat_rotate(follower_pose_rotation(&instant->pose), camera->context->follow_arm);
    store_framing(arm, subject_ndc, framing);
}

// The unit vector towards the target. A target that is overhead, or inside the subject, has no
// horizontal direction, so the result is then biased towards the subject's heading.
static Vec3 target_direction(const LockOnInstant *instant, Vec3 to_target) {
    const double max_bias = 0.15 * tracked_point_size(instant->camera->context->subject);
    const double horizontal = hypot(to_target.x, to_target.z);
    const double bias = max_bias * (1 - smooth_ramp(horizontal, 0, 2 * max_bias));
    const double yaw = atan2(to_target.x + bias * sin(instant->pose.yaw),
                             to_target.z + bias * cos(instant->pose.yaw));
    const double slope = soft_limit(atan2(to_target.y, horizontal + bias), SLOPE_KNEE, SLOPE_LIMIT);
    return (Vec3){sin(yaw) * cos(slope), sin(slope), cos(yaw) * cos(slope)};
}

// Nearer than this, the subject or the target overflows the frame. A wider lens can be nearer.
static double default_min_distance(const LockOnCamera *camera, const TrackedPoint *target) {
    const double normal_lens_tangent = 0.52; // about 55 degrees
    return fmax(0.9 * tracked_point_size(camera->context->subject),
                0.7 * tracked_point_size(target)) *
           fmin(1, normal_lens_tangent / camera->tangents.y);
}

static void solve_thirds(const LockOnInstant *instant, const TrackedPoint *target, Vec3 to_target,
                         double *framing) {
    const LockOnCamera *camera = instant->camera;
    const double desired_distance = vec_length(camera->context->follow_arm);
    const double max_ratio = camera->thirds.max_distance_ratio;
    const double min_distance =
        number_or(camera->context->settings.min_distance, default_min_distance(camera, target));
    // A target that is too close is framed as if it were further away.
    const double separation =
        fmax(vec_length(to_target), fmin(min_distance, desired_distance) / max_ratio) + 1e-9;
    const double ratio = soft_limit(desired_distance / separation, 0.85 * max_ratio, max_ratio);
    const Vec3 to_camera =
        thirds_solver_direction(&camera->thirds, target_direction(instant, to_target), ratio);
    store_framing(vec_scale(to_camera, ratio * separation), camera->subject_ndc, framing);
}

// This works in a space that has the subject at its origin.
static void solve_classic(const LockOnInstant *instant, Vec3 to_target, double *framing) {
    const LockOnCamera *camera = instant->camera;
    const CameraContext *context = camera->context;
    Vec3 offset = context->settings.lock_offset;
    if (isnan(offset.x)) {
        const double size = tracked_point_size(context->subject);
        offset = (Vec3){0.4 * size, 0.5 * size, 0};
    }
    if (context->settings.heading != HEADING_WORLD) {
        const Vec3 forward =
            vec_mul_components(target_direction(instant, to_target), (Vec3){1, 0, 1});
        offset = quat_rotate(rt_quat_look_along(forward), offset);
    }
    const Vec3 subject = {0};
    const double unused_fov_degrees = 0;
    const View view =
        retake_lock_on(subject, to_target, offset, -context->follow_arm.z, unused_fov_degrees);
    const NdcPoint ndc = ndc_from_eye_point(view_to_eye_space(view, subject), camera->tangents);
    const NdcPoint limited_ndc = {soft_limit(ndc.x, CLASSIC_NDC_KNEE, CLASSIC_NDC_LIMIT),
                                  soft_limit(ndc.y, CLASSIC_NDC_KNEE, CLASSIC_NDC_LIMIT)};
    store_framing(view.position, limited_ndc, framing);
}

// `target` may be NULL.
static void solve_framing(const LockOnInstant *instant, const TrackedPoint *target,
                          double *framing) {
    const Placement placement = target ? tracked_point_placement(target, instant->world_time)
                                       : (Placement){.exists = false};
    const Vec3 to_target = vec_sub(placement.world.origin, instant->pose.subject);
    if (!placement.exists)
        solve_without_target(instant, framing);
    else if (instant->camera->context->settings.lock_method == LOCK_CLASSIC)
        solve_classic(instant, to_target, framing);
    else
        solve_thirds(instant, target, to_target, framing);
}

static void blend_in_target(void *user, WeightedTarget target) {
    const LockOnInstant *instant = user;
    double *blended = instant->framing;
    if (target.weight >= 1) {
        solve_framing(instant, target.point, blended);
        return;
    }
    double framing[FRAMING_CHANNEL_COUNT];
    solve_framing(instant, target.point, framing);
    framing[ARM_AZIMUTH] =
        blended[ARM_AZIMUTH] + remainder(framing[ARM_AZIMUTH] - blended[ARM_AZIMUTH], 2 * PI);
    for (int channel = 0; channel < FRAMING_CHANNEL_COUNT; channel++)
        blended[channel] += (framing[channel] - blended[channel]) * target.weight;
}

static void bake_framing(void *user, double world_time, double *framing) {
    const LockOnCamera *camera = user;
    const SampleTime clamped_time = context_time_from_world(camera->context, world_time).world;
    LockOnInstant instant = {.camera = camera,
                             .world_time = clamped_time,
                             .pose = follower_evaluate(camera->follower, clamped_time),
                             .framing = framing};
    lock_targets_visit(camera->targets, clamped_time.time, blend_in_target, &instant);
}

static View evaluate(void *state, CameraTime time) {
    const LockOnCamera *camera = state;
    const CameraContext *context = camera->context;
    double framing[FRAMING_CHANNEL_COUNT];
    baked_curve_evaluate(camera->framings, time.world.time, framing);
    const double length = exp(framing[ARM_LOG_LENGTH]);
    const double horizontal = length * cos(framing[ARM_ELEVATION]);
    Vec3 arm = {horizontal * sin(framing[ARM_AZIMUTH]), length * sin(framing[ARM_ELEVATION]),
                horizontal * cos(framing[ARM_AZIMUTH])};
    if (context->follow_half_life > 0) {
        const FollowerPose pose = follower_evaluate(camera->follower, time.world);
        const Vec3 lag = vec_sub(pose.pivot, pose.subject);
        // The lag is limited, so that the subject never catches up with the camera.
        const double lag_length = soft_limit(vec_length(lag), 0.3 * horizontal, 0.6 * horizontal);
        arm = vec_add(arm, vec_scale(vec_normalize(lag), lag_length));
    }
    const NdcPoint subject_ndc = {framing[SUBJECT_NDC_X], framing[SUBJECT_NDC_Y]};
    return (View){.position = vec_add(tracked_point_position(context->subject, time.world), arm),
                  .rotation =
                      aim_rotation(vec_scale(arm, -1), ndc_to_ray(subject_ndc, camera->tangents)),
                  .fov_degrees = context->fov_degrees};
}

static void store_target_body(void *user, WeightedTarget target) {
    int *body = user;
    *body = target.point ? target.point->body : -1;
}

static int newest_target_body(void *state, double world_time) {
    const LockOnCamera *camera = state;
    int body = -1;
    lock_targets_visit(camera->targets, world_time + SAMPLE_TIME_TOLERANCE, store_target_body,
                       &body);
    return body;
}

// By default the target is on the upper third that is across from the subject.
static ThirdsSolver make_thirds_solver(const LockOnCamera *camera) {
    const CameraSettings *settings = &camera->context->settings;
    const NdcPoint opposite_third = {
        camera->subject_ndc.x > 0 ? LOWER_LEFT_THIRD.x : -LOWER_LEFT_THIRD.x, -LOWER_LEFT_THIRD.y};
    const NdcPoint target_ndc = ndc_from_setting(settings->target_screen_position, opposite_third);
    return thirds_solver_from_rays(ndc_to_ray(camera->subject_ndc, camera->tangents),
                                   ndc_to_ray(target_ndc, camera->tangents),
                                   settings->max_elevation_degrees * RADIANS_PER_DEGREE);
}

bool lock_on_camera_init(CameraController *controller, CameraContext *context) {
    const CameraSettings *settings = &context->settings;
    Pool *pool = &context->pool;
    if (!context_focus_on_subject(context))
        return false;
    const double half_life = number_or(settings->half_life, 0);
    context->follow_half_life = half_life;
    context->follow_arm = context_compute_arm(context, DEFAULT_DISTANCE_SIZES);

    const FollowerParams follower_params = {
        .subject = context->subject,
        .heading = settings->heading,
        .turn_half_life = settings->turn_half_life,
        .damping = {.half_life = half_life, .up_half_life = half_life, .down_half_life = half_life},
    };
    LockOnCamera *camera = POOL_NEW(pool, 1, LockOnCamera);
    *camera = (LockOnCamera){
        .context = context,
        .follower = follower_create(context, follower_params),
        .tangents = fov_tangents(context->fov_degrees, context->aspect),
        .subject_ndc = ndc_from_setting(settings->screen_position, LOWER_LEFT_THIRD),
    };
    camera->targets = lock_targets_create(context);
    if (!camera->targets)
        return false;
    camera->thirds = make_thirds_solver(camera);

    const BakedCurveParams curve_params = {.points_per_second = POINTS_PER_SECOND,
                                           .channel_count = FRAMING_CHANNEL_COUNT,
                                           .starts_with_angle = true,
                                           .segment = &context->segment,
                                           .user = camera,
                                           .bake_point = bake_framing};
    BakedCurve *solved = baked_curve_create(pool, curve_params);
    BakedCurve *limited = curve_limit_rate(pool, solved, MAX_CHANGE_PER_SECOND, RATE_LIMIT_SECONDS);
    camera->framings = curve_blur_within_segment(pool, limited, BLUR_SECONDS);
    *controller = (CameraController){
        .state = camera, .evaluate = evaluate, .lock_on_target = newest_target_body};
    return true;
}

// Cameras on an arm from their subject: `follow`, and `orbit`, whose arm turns in film time.
// The arm is the vector to the camera from its pivot, a point that lags behind the subject.
#include "camera/controller.h"
#include "camera/group_framing.h"

static const double DEFAULT_DISTANCE_SIZES = 1.35; // in multiples of the subject's size
static const double DEFAULT_HALF_LIFE = 0.03;

// The fraction of the arm's horizontal length by which lag may bring the camera nearer to its
// subject. With the default lag, a chase camera only gains on its subject in swinging round a loop.
static const double MAX_CHASE_CATCH_UP = 0.1, MAX_CATCH_UP = 0.45;
// Between these elevations, the camera changes over to aiming at its own pivot.
static const double OVERHEAD_START = 65 * RADIANS_PER_DEGREE,
                    OVERHEAD_END = 80 * RADIANS_PER_DEGREE;

typedef struct {
    CameraContext *context;
    Follower *follower;
    GroupFraming *group_framing; // or NULL
    Vec3 arm;                    // for a heading along +Z
    FovTangents tangents;
    double max_catch_up;
} FollowCamera;

static double orbit_angle(const CameraContext *context, double clip_seconds) {
    const CameraSettings *settings = &context->settings;
    const double length = context->clip->time_map.length_seconds;
    const double progress =
        settings->is_eased ? smooth_ramp(clip_seconds, 0, length) : clip_seconds / length;
    const double total_degrees =
        number_or(settings->orbit_degrees, settings->spin_degrees_per_second * length);
    return total_degrees * RADIANS_PER_DEGREE * progress;
}

// A subject that passed under the camera would spin it round. So lag may use up only part of the
// arm, and a camera that looks straight down aims at its pivot.
static FollowerPose keep_subject_ahead(FollowerPose pose, Vec3 arm, double max_catch_up) {
    const Vec3 horizontal_axes = {1, 0, 1};
    const double arm_distance = hypot(arm.x, arm.z);
    const double overhead_weight =
        smooth_ramp(atan2(fabs(arm.y), arm_distance), OVERHEAD_START, OVERHEAD_END);
    const Vec3 aim_to_pivot = vec_mul_components(vec_sub(pose.pivot, pose.aim), horizontal_axes);
    pose.aim = vec_add(pose.aim, vec_scale(aim_to_pivot, overhead_weight));

    const Vec3 backward = vec_normalize(vec_mul_components(arm, horizontal_axes));
    const double catch_up = fmax(0, vec_dot(vec_sub(pose.aim, pose.pivot), backward));
    const double limit = max_catch_up * arm_distance;
    const double excess = catch_up - soft_limit(catch_up, limit * 4 / 9, limit);
    pose.pivot = vec_add(pose.pivot, vec_scale(backward, excess));
    return pose;
}

static View evaluate(void *state, CameraTime time) {
    const FollowCamera *camera = state;
    const CameraContext *context = camera->context;
    const CameraSettings *settings = &context->settings;
    const double world_time = time.world.time;
    FollowerPose pose = follower_evaluate(camera->follower, time.world);

    Vec3 arm = camera->arm;
    if (settings->type == CAMERA_ORBIT)
        arm = quat_rotate(yaw_rotation(orbit_angle(context, time.clip_seconds)), arm);
    Vec3 shift = {0};
    if (camera->group_framing) {
        shift = group_framing_shift(camera->group_framing, world_time);
        arm = vec_scale(arm, group_framing_arm_scale(camera->group_framing, world_time));
    }
    arm = quat_rotate(follower_pose_rotation(&pose), arm);
    pose = keep_subject_ahead(pose, arm, camera->max_catch_up);

    NdcPoint aim_ndc = ndc_from_setting(settings->screen_position, (NdcPoint){0});
    if (settings->lead > 0)
        // `lead` is a fraction of the frame's width, which is 2 in NDC.
        aim_ndc.x -= 2 * settings->lead * follower_sideways_motion(camera->follower, world_time);
    const Vec3 unshifted_position = vec_add(pose.pivot, arm);
    const View view = {.position = vec_add(unshifted_position, shift),
                       .rotation = aim_rotation(vec_sub(pose.aim, unshifted_position),
                                                ndc_to_ray(aim_ndc, camera->tangents)),
                       .fov_degrees = context->fov_degrees};
    if (!camera->group_framing && vec_distance(pose.aim, pose.subject) == 0)
        return view;
    const NdcPoint allowed_offset = {fabs(aim_ndc.x) + settings->dead_zone,
                                     fabs(aim_ndc.y) + settings->dead_zone};
    return view_keep_in_frame(view, camera->tangents, pose.subject, allowed_offset);
}

static View widen_for_group(void *state, CameraTime time, View view) {
    const FollowCamera *camera = state;
    return group_framing_widen_to_fit(camera->group_framing, time.world, view);
}

static Follower *create_follower(const FollowCamera *camera, double angle) {
    CameraContext *context = camera->context;
    const CameraSettings *settings = &context->settings;
    const double half_life = context->follow_half_life;
    const double dead_zone_scale = settings->dead_zone * vec_length(camera->arm);
    const bool lags_in_height = !isnan(settings->up_half_life) ||
                                !isnan(settings->down_half_life) || settings->jump_height > 0;
    FollowerParams params = {
        .subject = context->focus,
        .heading = settings->heading,
        .turn_half_life = settings->turn_half_life,
        .damping = {.half_life = half_life,
                    .up_half_life = number_or(settings->up_half_life, half_life),
                    .down_half_life = number_or(settings->down_half_life, half_life),
                    .jump_height = settings->jump_height},
        .aim_lags_in_height = lags_in_height,
        .camera_distance = fmax(vec_length(context->follow_arm),
                                DEFAULT_DISTANCE_SIZES * tracked_point_size(context->focus)),
        .camera_angle = angle,
        .dead_zone_half_width = dead_zone_scale * camera->tangents.x,
        .dead_zone_half_height = dead_zone_scale * camera->tangents.y,
        .recenter_half_life = settings->recenter_half_life,
    };
    if (settings->type == CAMERA_ORBIT && settings->heading == HEADING_AUTO)
        params.heading = HEADING_WORLD;
    // A lag that the shot asks for is never limited.
    if (isnan(settings->half_life))
        params.lag_limit_axes = (Vec3){1, lags_in_height ? 0 : 1, 1};
    return follower_create(context, params);
}

bool follow_camera_init(CameraController *controller, CameraContext *context) {
    const CameraSettings *settings = &context->settings;
    if (!context_focus_on_look_at(context))
        return false;
    context->follow_arm = context_compute_arm(context, DEFAULT_DISTANCE_SIZES);
    context->follow_half_life = number_or(settings->half_life, DEFAULT_HALF_LIFE);

    const bool is_orbit = settings->type == CAMERA_ORBIT;
    const double angle = settings->angle_degrees * RADIANS_PER_DEGREE;
    // A chase camera is one within 60 degrees of straight behind its subject.
    const bool is_default_chase = !is_orbit && cos(angle) > 0.5 && isnan(settings->half_life);
    FollowCamera *camera = POOL_NEW(&context->pool, 1, FollowCamera);
    *camera = (FollowCamera){.context = context,
                             .arm = quat_rotate(yaw_rotation(angle), context->follow_arm),
                             .tangents = fov_tangents(context->fov_degrees, context->aspect),
                             .max_catch_up = is_default_chase ? MAX_CHASE_CATCH_UP : MAX_CATCH_UP};
    camera->follower = create_follower(camera, angle);
    if (!is_orbit) {
        GroupFraming *framing = group_framing_create(context, camera->follower, camera->arm);
        if (!framing)
            return false;
        if (group_framing_is_needed(framing))
            camera->group_framing = framing;
    }
    *controller =
        (CameraController){.state = camera,
                           .evaluate = evaluate,
                           .adjust_after_walls = camera->group_framing ? widen_for_group : NULL};
    return true;
}

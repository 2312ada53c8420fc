// Weighs the targets that a follow camera frames, and bakes the shift and distance that hold them.
#include "camera/group_framing.h"

#include "camera/curve_filters.h"
#include "camera/interest_points.h"

static const double POINTS_PER_SECOND = 15;
enum { BLOCK_SIZE = 8 };
static const double SHIFT_BLUR_SECONDS = 0.7, ARM_SCALE_EASE_SECONDS = 0.7;
static const double DEFAULT_MAX_DISTANCE_ARMS = 4; // in multiples of the arm's horizontal length
// After wall avoidance, the group is kept within this far from the centre of the screen, in NDC.
static const double GROUP_NDC_KNEE = 0.8, GROUP_NDC_LIMIT = 0.92;

typedef struct {
    TrackedPoint *point;
    bool is_member; // the subject or one of `group`, which never leave the frame
    // These three are only for targets that are not members.
    RetakeInterest interest;
    double pull; // how much it shifts the camera
    double zoom; // how much it makes the camera back off
    // update_targets sets these two.
    Vec3 position;
    double weight;
} FramingTarget;

struct GroupFraming {
    CameraContext *context;
    Follower *follower;
    Vec3 arm;
    FovTangents fill_tangents; // of the part of the frame that the targets may fill
    double max_distance;
    bool has_group;               // of more members than the subject
    ARRAY(FramingTarget) targets; // the subject, then the other members, then the rest
    BakedCurve *shifts, *arm_scales;
};

// Places and weighs the targets at a time. Returns a view from the subject's position, with the
// rotation that the camera has before it is shifted.
static View update_targets(GroupFraming *framing, double time) {
    const SampleTime world_time = context_time_from_world(framing->context, time).world;
    const FollowerPose pose = follower_evaluate(framing->follower, world_time);
    const FramingTarget *subject = &framing->targets.items[0];
    EACH (target, framing->targets) {
        const Placement placement = tracked_point_placement(target->point, world_time);
        target->position = placement.world.origin;
        if (!placement.exists && target != subject)
            target->weight = 0;
        else if (target->is_member)
            target->weight = 1;
        else
            target->weight = retake_interest_weight(target->interest,
                                                    vec_distance(target->position, pose.subject));
    }
    const Vec3 forward = quat_rotate(follower_pose_rotation(&pose), vec_scale(framing->arm, -1));
    return (View){.position = subject->position, .rotation = rt_quat_look_along(forward)};
}

// The shift goes to the centre of the group, and from there across the picture towards the other
// targets. A pull along the line of sight would only bring the camera nearer to its subject.
static void bake_shift(void *user, double time, double *point) {
    GroupFraming *framing = user;
    const View view = update_targets(framing, time);
    Box group_bounds = BOX_EMPTY;
    Vec3 pull_sum = {0};
    double total_weight = 1;
    EACH (target, framing->targets) {
        const Vec3 eye_point = view_to_eye_space(view, target->position);
        if (target->is_member && target->weight > 0)
            group_bounds = rt_box_union(group_bounds, (Box){eye_point, eye_point});
        pull_sum = vec_add(pull_sum, vec_scale(eye_point, target->weight * target->pull));
        total_weight += target->weight * target->pull;
    }
    const Vec3 group_centre = box_centre(group_bounds);
    Vec3 shift = vec_scale(vec_add(group_centre, pull_sum), 1 / total_weight);
    shift.z = group_centre.z;
    vec_store(quat_rotate(view.rotation, shift), point);
}

// How far back from the view's position the camera must be to hold a target.
static double distance_to_fit(const GroupFraming *framing, View view, const FramingTarget *target) {
    const Vec3 eye_point = view_to_eye_space(view, target->position);
    const Vec3 extent = target->point->extent;
    const double half_width = fmax(extent.x, extent.z) / 2;
    return eye_point.z + fmax((fabs(eye_point.x) + half_width) / framing->fill_tangents.x,
                              (fabs(eye_point.y) + extent.y / 2) / framing->fill_tangents.y);
}

static void bake_arm_scale(void *user, double time, double *point) {
    GroupFraming *framing = user;
    const Vec3 shift =
        group_framing_shift(framing, segment_clamp(&framing->context->segment, time));
    View view = update_targets(framing, time);
    view.position = vec_add(view.position, shift);
    const double arm_length = vec_length(framing->arm);
    const double subject_distance = distance_to_fit(framing, view, &framing->targets.items[0]);
    double distance = arm_length;
    EACH (target, framing->targets) {
        double fitting_distance = distance_to_fit(framing, view, target);
        double weight = framing->has_group ? target->weight : 0;
        if (!target->is_member) {
            fitting_distance =
                fmin(fmax(fitting_distance, subject_distance), framing->max_distance);
            weight = fmin(1, target->weight * target->zoom);
        }
        distance = fmax(distance, arm_length + weight * (fitting_distance - arm_length));
    }
    *point = arm_length > 0 ? distance / arm_length : 1;
}

// ---- Setting up

// Adds a copy of `target` for each entity in `names`, except the subject.
static bool add_entities(GroupFraming *framing, const json_t *names, const char *setting_key,
                         FramingTarget target) {
    for (size_t i = 0; i < name_list_count(names); i++) {
        target.point = context_track_entity(framing->context, name_list_at(names, i), setting_key);
        if (!target.point)
            return false;
        if (target.point->body != framing->context->focus->body)
            PUSH(framing->targets, target);
    }
    return true;
}

static bool has_body(const GroupFraming *framing, int body) {
    EACH (target, framing->targets) {
        if (target->point->body == body)
            return true;
    }
    return false;
}

static void add_interest_points(GroupFraming *framing) {
    const TrackedInterestPoints points = interest_points_track(framing->context);
    EACH (point, points) {
        if (point->tracked->body >= 0 && has_body(framing, point->tracked->body))
            continue;
        const InterestPoint *settings = &point->settings;
        PUSH(framing->targets, (FramingTarget){.point = point->tracked,
                                               .interest = {.inner = settings->inner_radius,
                                                            .outer = settings->outer_radius,
                                                            .importance = settings->importance},
                                               .pull = settings->pull,
                                               .zoom = settings->zoom});
    }
}

static bool add_targets(GroupFraming *framing) {
    const CameraContext *context = framing->context;
    PUSH(framing->targets, (FramingTarget){.point = context->focus, .is_member = true});
    if (!add_entities(framing, context->settings.group, "group",
                      (FramingTarget){.is_member = true}))
        return false;
    framing->has_group = framing->targets.count > 1;

    // A secondary entity fades out once it is too far away to fit in the frame.
    const double widest_frame =
        2 * framing->max_distance * fmax(framing->fill_tangents.x, framing->fill_tangents.y);
    const FramingTarget secondary = {
        .interest = {.inner = widest_frame, .outer = 2 * widest_frame, .importance = 1},
        .pull = 1,
        .zoom = 1};
    if (!add_entities(framing, context->settings.secondary_group, "secondary", secondary))
        return false;
    add_interest_points(framing);
    return true;
}

GroupFraming *group_framing_create(CameraContext *context, Follower *follower, Vec3 arm) {
    const CameraSettings *settings = &context->settings;
    Pool *pool = &context->pool;
    const FovTangents tangents = fov_tangents(context->fov_degrees, context->aspect);
    GroupFraming *framing = POOL_NEW(pool, 1, GroupFraming);
    *framing = (GroupFraming){
        .context = context,
        .follower = follower,
        .arm = arm,
        .fill_tangents = {tangents.x * settings->group_fill, tangents.y * settings->group_fill},
        .max_distance =
            number_or(settings->max_distance, DEFAULT_MAX_DISTANCE_ARMS * hypot(arm.x, arm.z)),
    };
    const bool is_valid = add_targets(framing);
    pool_adopt(pool, framing->targets.items);
    if (!is_valid)
        return NULL;

    BakedCurveParams params = {.points_per_second = POINTS_PER_SECOND,
                               .channel_count = 3,
                               .segment = &context->segment,
                               .user = framing,
                               .bake_point = bake_shift,
                               .block_size = BLOCK_SIZE};
    framing->shifts = curve_blur(pool, baked_curve_create(pool, params), SHIFT_BLUR_SECONDS);
    params.channel_count = 1;
    params.bake_point = bake_arm_scale;
    framing->arm_scales =
        curve_upper_envelope(pool, baked_curve_create(pool, params), ARM_SCALE_EASE_SECONDS);
    return framing;
}

bool group_framing_is_needed(const GroupFraming *framing) {
    return framing->targets.count > 1;
}

// ---- Evaluating

Vec3 group_framing_shift(GroupFraming *framing, double world_time) {
    return baked_curve_evaluate_vector(framing->shifts, world_time);
}

double group_framing_arm_scale(GroupFraming *framing, double world_time) {
    return baked_curve_evaluate_scalar(framing->arm_scales, world_time);
}

View group_framing_widen_to_fit(const GroupFraming *framing, SampleTime world_time, View view) {
    if (!framing->has_group)
        return view;
    const FovTangents tangents = fov_tangents(view.fov_degrees, framing->context->aspect);
    double max_offset = 0;
    EACH (target, framing->targets) {
        if (!target->is_member)
            break;
        const Placement placement = tracked_point_placement(target->point, world_time);
        if (!placement.exists)
            continue;
        const NdcPoint ndc =
            ndc_from_eye_point(view_to_eye_space(view, placement.world.origin), tangents);
        max_offset = fmax(max_offset, fmax(fabs(ndc.x), fabs(ndc.y)));
    }
    const double limited_offset = soft_limit(max_offset, GROUP_NDC_KNEE, GROUP_NDC_LIMIT);
    if (limited_offset < max_offset)
        view.fov_degrees =
            fmax(view.fov_degrees, fov_to_fit(tangents.y * max_offset / limited_offset, 1));
    return view;
}

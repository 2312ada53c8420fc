// Eases into and out of the changes to a camera's arm that obstruction.h finds.
#include "camera/wall_avoidance.h"

#include "camera/curve_filters.h"
#include "take/decode.h"

static const double ROTATION_EASE_SECONDS = 0.4, SHORTENING_EASE_SECONDS = 0.3;
// The sine of the elevation from which the focus is moved towards the middle of the screen.
static const double OVERHEAD_SINE = 0.7;

// An upper envelope only eases positive values in, so each direction of sidestep has a channel.
enum { ROTATION_RISE, ROTATION_CLOCKWISE, ROTATION_ANTICLOCKWISE, ROTATION_CHANNEL_COUNT };

struct WallAvoidance {
    ObstructionSolver *solver;
    BakedCurve *rotations;
    BakedCurve *shortenings;
    bool is_indoors;
};

static void bake_rotation(void *user, double time, double *point) {
    WallAvoidance *avoidance = user;
    const ArmRotation rotation = obstruction_solver_rotation(avoidance->solver, time);
    point[ROTATION_RISE] = rotation.rise;
    point[ROTATION_CLOCKWISE] = fmax(0, -rotation.sidestep);
    point[ROTATION_ANTICLOCKWISE] = fmax(0, rotation.sidestep);
}

static ArmRotation eased_rotation(WallAvoidance *avoidance, double time, double weight) {
    double point[ROTATION_CHANNEL_COUNT];
    baked_curve_evaluate(avoidance->rotations, time, point);
    return (ArmRotation){.rise = weight * point[ROTATION_RISE],
                         .sidestep =
                             weight * (point[ROTATION_ANTICLOCKWISE] - point[ROTATION_CLOCKWISE])};
}

static void bake_shortening(void *user, double time, double *point) {
    WallAvoidance *avoidance = user;
    *point =
        obstruction_solver_shortening(avoidance->solver, time, eased_rotation(avoidance, time, 1));
}

WallAvoidance *wall_avoidance_create(CameraContext *context, WallAvoidanceParams params) {
    Pool *pool = &context->pool;
    WallAvoidance *avoidance = POOL_NEW(pool, 1, WallAvoidance);
    avoidance->is_indoors =
        rt_recording_properties(rt_take_header(context->scene->take)).is_indoors;
    params.prefers_rising &= !avoidance->is_indoors;
    avoidance->solver = obstruction_solver_create(context, params);
    BakedCurveParams curve = {.points_per_second = PROBES_PER_SECOND,
                              .channel_count = ROTATION_CHANNEL_COUNT,
                              .segment = params.segment,
                              .user = avoidance,
                              .bake_point = bake_rotation};
    avoidance->rotations =
        curve_upper_envelope(pool, baked_curve_create(pool, curve), ROTATION_EASE_SECONDS);
    curve.channel_count = 1;
    curve.bake_point = bake_shortening;
    avoidance->shortenings =
        curve_upper_envelope(pool, baked_curve_create(pool, curve), SHORTENING_EASE_SECONDS);
    return avoidance;
}

static double overhead_weight(Vec3 arm) {
    return smooth_ramp(vec_normalize(arm).y, OVERHEAD_SINE, 1);
}

// Tilts only part of the way down to the subject, and widens the lens to keep it in the picture.
// What was ahead of the subject, such as an opponent, then stays in view too.
static View keep_view_ahead(View view, Quat tilted_rotation) {
    const double max_fov_degrees = 100;
    const double tilt_degrees =
        asin(clamp(quat_rotate(view.rotation, (Vec3){0, 0, -1}).y, -1, 1)) / RADIANS_PER_DEGREE -
        asin(clamp(quat_rotate(tilted_rotation, (Vec3){0, 0, -1}).y, -1, 1)) / RADIANS_PER_DEGREE;
    const double room = fmax(max_fov_degrees - view.fov_degrees, 1e-6);
    const double widening = soft_limit(fmax(tilt_degrees, 0), 0.7 * room, room);
    view.rotation =
        quat_mul(tilted_rotation,
                 rt_quat_from_rotation_vector((Vec3){widening / 2 * RADIANS_PER_DEGREE, 0, 0}));
    view.fov_degrees += widening;
    return view;
}

View wall_avoidance_apply(WallAvoidance *avoidance, double time, View view, Vec3 focus,
                          double weight) {
    const double shortening = weight * baked_curve_evaluate_scalar(avoidance->shortenings, time);
    const ArmRotation rotation = eased_rotation(avoidance, time, weight);
    if (shortening == 0 && rotation.rise == 0 && rotation.sidestep == 0)
        return view;
    const Vec3 old_arm = vec_sub(view.position, focus);
    const Vec3 new_arm = arm_rotate(old_arm, rotation);
    const Vec3 old_ray = vec_normalize(view_to_eye_space(view, focus));
    // From overhead, a level camera could keep its focus to one side only by swinging round.
    const double centring = overhead_weight(new_arm) - overhead_weight(old_arm);
    const Vec3 new_ray = vec_normalize((Vec3){old_ray.x * (1 - centring), old_ray.y, old_ray.z});
    const Quat reaimed =
        reaim_rotation(view.rotation, aim_rotation(vec_scale(old_arm, -1), old_ray),
                       aim_rotation(vec_scale(new_arm, -1), new_ray));
    view.position = vec_add(focus, vec_scale(new_arm, 1 - shortening));
    if (avoidance->is_indoors)
        return keep_view_ahead(view, reaimed);
    view.rotation = reaimed;
    return view;
}

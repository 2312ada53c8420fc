// The lock-on camera. Where it stands, and where the subject is on the screen, are solved on a grid
// and then calmed. It always aims by the subject, so whatever cannot be held, it is the target that
// gives way.
#include "camera/curve_filters.h"
#include "camera/follower.h"
#include "camera/lock_targets.h"
#include "camera/thirds_solver.h"

// A stand: the way from the subject to the camera, and the subject's spot.
enum { AZIMUTH, ELEVATION, LOG_DISTANCE, SPOT_X, SPOT_Y, WIDTH };

static const double RATE = 60;
static const double FASTEST[WIDTH] = {270 * RADIANS_PER_DEGREE, 150 * RADIANS_PER_DEGREE, 3, 2, 2};
static const double CALM_SECONDS = 1, SMOOTH_SECONDS = 0.12;
static const NdcPoint LOWER_LEFT = {-1.0 / 3, -1.0 / 3};

typedef struct {
    CameraContext *crew;
    Follower *trail;
    LockTargets *targets;
    FovTangents gate;
    NdcPoint spot;
    Vec3 arm; // with no target
    ThirdsSolver thirds;
    BakedCurve *stands;
} LockOn;

// One instant, as it is solved.
typedef struct {
    LockOn *lock_on;
    SampleTime moment;
    FollowerPose trailing;
    double *stand;
} Solving;

static void store_stand(Vec3 arm, NdcPoint spot, double *stand) {
    double elevation = atan2(arm.y, hypot(arm.x, arm.z));
    stand[AZIMUTH] = atan2(arm.x, arm.z);
    stand[ELEVATION] = soft_limit(elevation, 60 * RADIANS_PER_DEGREE, 68 * RADIANS_PER_DEGREE);
    stand[LOG_DISTANCE] = log(fmax(vec_length(arm), 1e-6));
    stand[SPOT_X] = spot.x;
    stand[SPOT_Y] = spot.y;
}

// On the third that leaves room ahead of it.
static void stand_alone(const Solving *solving, double *stand) {
    const LockOn *lock_on = solving->lock_on;
    NdcPoint spot = lock_on->spot;
    if (!lock_on->crew->settings.screen_position.is_set)
        spot.x *= 1 - 2 * smooth_ramp(-trail_drift(lock_on->trail, solving->moment.time), 0.3, 0.8);
    store_stand(quat_rotate(trail_axes(&solving->trailing), lock_on->arm), spot, stand);
}

// A target that is overhead, or within the subject, lies in no direction. The subject's heading
// then stands in.
static Vec3 direction_of(const Solving *solving, Vec3 gap) {
    double near = 0.15 * mark_size(solving->lock_on->crew->subject), level = hypot(gap.x, gap.z);
    double bias = near * (1 - smooth_ramp(level, 0, 2 * near));
    double yaw =
        atan2(gap.x + bias * sin(solving->trailing.yaw), gap.z + bias * cos(solving->trailing.yaw));
    double slope =
        soft_limit(atan2(gap.y, level + bias), 35 * RADIANS_PER_DEGREE, 50 * RADIANS_PER_DEGREE);
    return (Vec3){sin(yaw) * cos(slope), sin(slope), cos(yaw) * cos(slope)};
}

// Nearer than this, the fighters burst the frame. A wide lens has room for them closer up.
static double usual_min_distance(const LockOn *lock_on, const TrackedPoint *target) {
    return fmax(0.9 * mark_size(lock_on->crew->subject), 0.7 * mark_size(target)) *
           fmin(1, 0.52 / lock_on->gate.y);
}

static void stand_for_thirds(const Solving *solving, const TrackedPoint *target, Vec3 gap,
                             double *stand) {
    const LockOn *lock_on = solving->lock_on;
    double wanted = vec_length(lock_on->arm), reach = lock_on->thirds.reach;
    double least =
        number_or(lock_on->crew->settings.min_distance, usual_min_distance(lock_on, target));
    // A target that is too close is framed as if it were further off.
    double length = fmax(vec_length(gap), fmin(least, wanted) / reach) + 1e-9;
    double ratio = soft_limit(wanted / length, 0.85 * reach, reach);
    Vec3 back = thirds_solve(&lock_on->thirds, direction_of(solving, gap), ratio);
    store_stand(vec_scale(back, ratio * length), lock_on->spot, stand);
}

static void stand_classically(const Solving *solving, Vec3 gap, double *stand) {
    const LockOn *lock_on = solving->lock_on;
    const CameraSettings *settings = &lock_on->crew->settings;
    double size = mark_size(lock_on->crew->subject);
    Vec3 offset =
        isnan(settings->lock_offset.x) ? (Vec3){0.4 * size, 0.5 * size, 0} : settings->lock_offset;
    if (settings->heading != HEADING_WORLD)
        offset = quat_rotate(
            rt_quat_look_along(vec_mul_components(direction_of(solving, gap), (Vec3){1, 0, 1})),
            offset);
    View view = retake_lock_on((Vec3){0}, gap, offset, -lock_on->arm.z, 0);
    NdcPoint spot = ndc_from_eye_point(view_to_eye_space(view, (Vec3){0}), lock_on->gate);
    store_stand(view.position,
                (NdcPoint){soft_limit(spot.x, 0.7, 0.85), soft_limit(spot.y, 0.7, 0.85)}, stand);
}

static void mix_in(void *user, WeightedTarget lock) {
    const Solving *solving = user;
    Placement target = lock.mark ? mark_place(lock.mark, solving->moment) : (Placement){0};
    Vec3 gap = vec_sub(target.world.origin, solving->trailing.subject);
    double own[WIDTH], *stand = solving->stand;
    if (!target.exists)
        stand_alone(solving, own);
    else if (solving->lock_on->crew->settings.lock_method == LOCK_CLASSIC)
        stand_classically(solving, gap, own);
    else
        stand_for_thirds(solving, lock.mark, gap, own);
    if (lock.weight < 1)
        own[AZIMUTH] = stand[AZIMUTH] + remainder(own[AZIMUTH] - stand[AZIMUTH], 2 * PI);
    for (int i = 0; i < WIDTH; i++)
        stand[i] = lock.weight < 1 ? stand[i] + (own[i] - stand[i]) * lock.weight : own[i];
}

static void sample_stand(void *user, double time, double *stand) {
    LockOn *lock_on = user;
    SampleTime moment = crew_cue_at_world(lock_on->crew, time).moment;
    Solving solving = {lock_on, moment, trail_at(lock_on->trail, moment), stand};
    targets_visit(lock_on->targets, moment.time, mix_in, &solving);
}

static View lock_on_view(void *self, CameraTime cue) {
    const LockOn *lock_on = self;
    const CameraContext *crew = lock_on->crew;
    double stand[GRID_MAX_WIDTH];
    grid_sample(lock_on->stands, cue.moment.time, stand);
    double distance = exp(stand[LOG_DISTANCE]), level = distance * cos(stand[ELEVATION]);
    Vec3 arm = {level * sin(stand[AZIMUTH]), distance * sin(stand[ELEVATION]),
                level * cos(stand[AZIMUTH])};
    if (crew->settings.half_life > 0) { // but the subject must never catch the camera up
        FollowerPose trailing = trail_at(lock_on->trail, cue.moment);
        Vec3 lag = vec_sub(trailing.centre, trailing.subject);
        arm = vec_add(arm, vec_scale(vec_normalize(lag),
                                     soft_limit(vec_length(lag), 0.3 * level, 0.6 * level)));
    }
    Vec3 ray = ndc_to_ray((NdcPoint){stand[SPOT_X], stand[SPOT_Y]}, lock_on->gate);
    return (View){vec_add(mark_at(crew->subject, cue.moment), arm),
                  aim_rotation(vec_scale(arm, -1), ray), crew->fov};
}

static void note_target(void *body, WeightedTarget lock) {
    *(int *)body = lock.mark ? lock.mark->body : -1;
}

static int lock_on_target(void *self, double world_time) {
    int body = -1;
    targets_visit(((LockOn *)self)->targets, world_time + SAMPLE_TIME_TOLERANCE, note_target,
                  &body);
    return body;
}

bool lock_on_set_up(CameraContext *crew, CameraController *hands) {
    const CameraSettings *settings = &crew->settings;
    Pool *pool = &crew->pool;
    if (!(crew->focus = crew_watch(crew, crew_subject(crew))))
        return false;
    double half_life = crew->half_life = number_or(settings->half_life, 0);
    crew->arm = crew_arm(crew, 2);
    LockOn *lock_on = POOL_NEW(pool, 1, LockOn);
    *lock_on = (LockOn){crew,
                        trail_create(crew, (FollowerParams){crew->subject,
                                                            settings->heading,
                                                            settings->turn_half_life,
                                                            {half_life, half_life, half_life}}),
                        targets_create(crew),
                        fov_tangents(crew->fov, crew->aspect),
                        ndc_from_setting(settings->screen_position, LOWER_LEFT),
                        crew->arm};
    NdcPoint opposite = {lock_on->spot.x > 0 ? LOWER_LEFT.x : -LOWER_LEFT.x, -LOWER_LEFT.y};
    lock_on->thirds = thirds_create(
        ndc_to_ray(lock_on->spot, lock_on->gate),
        ndc_to_ray(ndc_from_setting(settings->target_screen_position, opposite), lock_on->gate),
        settings->max_elevation_degrees * RADIANS_PER_DEGREE);
    BakedCurve *solved =
        grid_create(pool, (BakedCurveParams){RATE, WIDTH, true, .spell = &crew->spell,
                                             .user = lock_on, .sample = sample_stand});
    lock_on->stands =
        filter_smooth(pool, filter_calm(pool, solved, FASTEST, CALM_SECONDS), SMOOTH_SECONDS);
    *hands = (CameraController){lock_on, lock_on_view, .target = lock_on_target};
    return lock_on->targets != NULL;
}

// Casts spheres along a camera's arm, and tries rotations of the arm until one is clear.
#include "camera/obstruction.h"

#include <assert.h>

static const double MAX_ELEVATION = 85 * RADIANS_PER_DEGREE;

// These are tried in order. The first GENTLE_RISE_COUNT rises may be used even if the camera is not
// cramped.
static const double RISE_DEGREES[] = {5, 10, 17, 25, 35, 50, 65, 80, 100};
enum { GENTLE_RISE_COUNT = 6 };
static const double SIDESTEP_DEGREES[] = {0, 6, -6, 14, -14, 25, -25, 40, -40};

// If this much of the arm is free, coming nearer is less of a change than any rise.
static const double ACCEPTABLE_FREE_FRACTION = 0.9;
// A steeper rise must free this many times as much of the arm to be chosen.
static const double MIN_RISE_GAIN = 1.1;
// A camera is cramped if it is forced nearer than this times its subject's size.
static const double CRAMPED_SIZES = 0.7;
// The camera stays this fraction of the subject's width or height from its centre, and so outside
// it.
static const double MIN_DISTANCE_EXTENTS = 0.6;
static const double CACHED_PROBE_SECONDS = 10;

enum {
    // An obstruction must last for fewer probes than this for the camera to let it pass.
    BRIEF_PROBE_COUNT = 48,
    SWEEP_PROBE_COUNT = 4, // how far back each cast along the camera's own motion starts
};

// A probe is a cast along the camera's desired arm at one instant. These are its channels.
enum {
    PROBE_FREE_FRACTION = 0,
    PROBE_WORLD_TIME = 1,
    PROBE_FOCUS = 2,
    PROBE_ARM = 5,
    PROBE_CHANNEL_COUNT = 8
};

// Consecutive probes that were all blocked.
typedef struct {
    int64_t first_index, last_index;
    unsigned segment_generation;
    bool is_solved;
    double sidestep; // with which the camera lets the obstacle pass, or NAN if it does not
} BriefObstruction;

struct ObstructionSolver {
    CameraContext *context;
    WallAvoidanceParams params;
    double clearance; // the radius of the casts, in metres
    double subject_size;
    BakedCurve *probes;
    BriefObstruction cached_obstruction;
};

Vec3 arm_rotate(Vec3 arm, ArmRotation rotation) {
    if (rotation.sidestep != 0)
        arm = quat_rotate(yaw_rotation(rotation.sidestep), arm);
    if (rotation.rise == 0)
        return arm;
    const double horizontal = hypot(arm.x, arm.z);
    double elevation = atan2(arm.y, horizontal);
    if (elevation >= MAX_ELEVATION || horizontal == 0)
        return arm;
    const double max_rise = MAX_ELEVATION - elevation;
    elevation += soft_limit(rotation.rise, 0.8 * max_rise, max_rise);
    const double length = vec_length(arm);
    const double horizontal_scale = length * cos(elevation) / horizontal;
    return (Vec3){arm.x * horizontal_scale, length * sin(elevation), arm.z * horizontal_scale};
}

// ---- Probes

// The fraction of the cast that is free, in the world as it is at the probe's time.
static double cast_sphere(const ObstructionSolver *solver, const double *probe, SphereCast cast) {
    const CameraContext *context = solver->context;
    const CollisionQuery query = {.sphere_cast = cast,
                                  .world_time = probe[PROBE_WORLD_TIME],
                                  .subject_body = context->focus->body,
                                  .subject_size = solver->subject_size};
    return collision_free_fraction(context->clip->replay->collision_world, &query);
}

static bool is_cramped(const ObstructionSolver *solver, const double *probe, double free_fraction) {
    return free_fraction < 1 && free_fraction * vec_length(vec_load(probe + PROBE_ARM)) <
                                    CRAMPED_SIZES * solver->subject_size;
}

static Vec3 camera_position(const double *probe, ArmRotation rotation) {
    return vec_add(vec_load(probe + PROBE_FOCUS),
                   arm_rotate(vec_load(probe + PROBE_ARM), rotation));
}

static double arm_free_fraction(const ObstructionSolver *solver, const double *probe,
                                ArmRotation rotation) {
    SphereCast cast = {.from = vec_load(probe + PROBE_FOCUS),
                       .to = camera_position(probe, rotation),
                       .radius = solver->clearance,
                       .back_face_tolerance = solver->subject_size / 4};
    const double free_fraction = cast_sphere(solver, probe, cast);
    if (!is_cramped(solver, probe, free_fraction))
        return free_fraction;
    // Where the subject brushes past something, the camera may too.
    cast.radius /= 3;
    return cast_sphere(solver, probe, cast);
}

static void bake_probe(void *user, double time, double *probe) {
    const ObstructionSolver *solver = user;
    const FocusedView desired = solver->params.desired_view_at(solver->params.user, time);
    probe[PROBE_WORLD_TIME] = desired.world_time;
    vec_store(desired.focus, probe + PROBE_FOCUS);
    vec_store(vec_sub(desired.view.position, desired.focus), probe + PROBE_ARM);
    probe[PROBE_FREE_FRACTION] = arm_free_fraction(solver, probe, (ArmRotation){0});
}

static bool is_blocked(ObstructionSolver *solver, int64_t index) {
    return baked_curve_point(solver->probes, index)[PROBE_FREE_FRACTION] < 1;
}

ObstructionSolver *obstruction_solver_create(CameraContext *context, WallAvoidanceParams params) {
    assert(context->focus);
    ObstructionSolver *solver = POOL_NEW(&context->pool, 1, ObstructionSolver);
    const double size = tracked_point_size(context->focus);
    const BakedCurveParams probes = {.points_per_second = PROBES_PER_SECOND,
                                     .channel_count = PROBE_CHANNEL_COUNT,
                                     .segment = params.segment,
                                     .user = solver,
                                     .bake_point = bake_probe};
    *solver =
        (ObstructionSolver){.context = context,
                            .params = params,
                            .clearance = number_or(context->settings.wall_clearance, size / 8),
                            .subject_size = size,
                            .probes = baked_curve_create(&context->pool, probes)};
    baked_curve_reserve(solver->probes, (int)(CACHED_PROBE_SECONDS * PROBES_PER_SECOND));
    return solver;
}

// ---- Letting a brief obstacle pass

// Whether the camera, with its arm rotated so, touches nothing as it moves during the obstruction.
// If `rotation` is NULL, this tests the motion of the focus instead.
static bool is_motion_clear(ObstructionSolver *solver, const BriefObstruction *obstruction,
                            const ArmRotation *rotation) {
    for (int64_t index = obstruction->first_index; index <= obstruction->last_index + 1; index++) {
        double earlier[PROBE_CHANNEL_COUNT];
        double probe[PROBE_CHANNEL_COUNT];
        baked_curve_read(solver->probes, index - SWEEP_PROBE_COUNT, 1, earlier);
        baked_curve_read(solver->probes, index, 1, probe);
        SphereCast cast = {.from = vec_load(earlier + PROBE_FOCUS),
                           .to = vec_load(probe + PROBE_FOCUS)};
        if (rotation)
            cast = (SphereCast){.from = camera_position(earlier, *rotation),
                                .to = camera_position(probe, *rotation),
                                .radius = solver->clearance / 2};
        if (cast_sphere(solver, probe, cast) < 1)
            return false;
    }
    return true;
}

static bool cramps_camera(ObstructionSolver *solver, const BriefObstruction *obstruction) {
    for (int64_t index = obstruction->first_index; index <= obstruction->last_index; index++) {
        const double *probe = baked_curve_point(solver->probes, index);
        if (is_cramped(solver, probe, probe[PROBE_FREE_FRACTION]))
            return true;
    }
    return false;
}

// A post that flashes past in the picture is better than a sudden move right up to the subject.
static double choose_sidestep(ObstructionSolver *solver, const BriefObstruction *obstruction) {
    if (!cramps_camera(solver, obstruction))
        return NAN;
    for (size_t i = 0; i < COUNT_OF(SIDESTEP_DEGREES); i++) {
        const ArmRotation rotation = {.sidestep = SIDESTEP_DEGREES[i] * RADIANS_PER_DEGREE};
        if (is_motion_clear(solver, obstruction, &rotation))
            return rotation.sidestep;
    }
    // The camera cannot avoid an obstacle that the subject goes straight through.
    return is_motion_clear(solver, obstruction, NULL) ? NAN : 0;
}

// NAN unless this probe is blocked by a brief obstacle that the camera lets pass.
static double sidestep_at(ObstructionSolver *solver, int64_t index) {
    if (!is_blocked(solver, index))
        return NAN;
    int64_t first = index;
    int64_t last = index;
    while (last - first < BRIEF_PROBE_COUNT && is_blocked(solver, first - 1))
        first--;
    while (last - first < BRIEF_PROBE_COUNT && is_blocked(solver, last + 1))
        last++;
    if (last - first == BRIEF_PROBE_COUNT)
        return NAN;
    BriefObstruction *cached = &solver->cached_obstruction;
    const unsigned generation = solver->params.segment->generation;
    if (!cached->is_solved || cached->first_index != first ||
        cached->segment_generation != generation) {
        *cached = (BriefObstruction){.first_index = first,
                                     .last_index = last,
                                     .segment_generation = generation,
                                     .is_solved = true};
        cached->sidestep = choose_sidestep(solver, cached);
    }
    return cached->sidestep;
}

// ---- Rising and coming nearer

// Only a camera that would be cramped rises steeply.
static double choose_rise(const ObstructionSolver *solver, const double *probe) {
    const double unrotated_fraction = probe[PROBE_FREE_FRACTION];
    if (solver->params.prefers_rising && unrotated_fraction < ACCEPTABLE_FREE_FRACTION) {
        for (size_t i = 0; i < GENTLE_RISE_COUNT; i++) {
            const double rise = RISE_DEGREES[i] * RADIANS_PER_DEGREE;
            if (arm_free_fraction(solver, probe, (ArmRotation){.rise = rise}) == 1)
                return rise;
        }
    }
    if (!is_cramped(solver, probe, unrotated_fraction))
        return 0;
    double best_rise = 0;
    double best_fraction = unrotated_fraction;
    for (size_t i = 0; i < COUNT_OF(RISE_DEGREES) && best_fraction < ACCEPTABLE_FREE_FRACTION;
         i++) {
        const double rise = RISE_DEGREES[i] * RADIANS_PER_DEGREE;
        const double fraction = arm_free_fraction(solver, probe, (ArmRotation){.rise = rise});
        if (fraction > MIN_RISE_GAIN * best_fraction) {
            best_fraction = fraction;
            best_rise = rise;
        }
    }
    return best_rise;
}

ArmRotation obstruction_solver_rotation(ObstructionSolver *solver, double time) {
    const int64_t index = llround(time * PROBES_PER_SECOND);
    const double sidestep = sidestep_at(solver, index);
    if (!isnan(sidestep))
        return (ArmRotation){.sidestep = sidestep};
    return (ArmRotation){.rise = choose_rise(solver, baked_curve_point(solver->probes, index))};
}

// The fraction of the arm that keeps the camera outside its subject.
static double min_arm_fraction(const TrackedPoint *subject, Vec3 arm) {
    const double width = fmax(subject->extent.x, subject->extent.z);
    const Vec3 extent = {width, subject->extent.y, width};
    return MIN_DISTANCE_EXTENTS * vec_length(vec_mul_components(arm, extent)) / vec_dot(arm, arm);
}

double obstruction_solver_shortening(ObstructionSolver *solver, double time, ArmRotation rotation) {
    const int64_t index = llround(time * PROBES_PER_SECOND);
    if (!isnan(sidestep_at(solver, index)))
        return 0;
    const double *probe = baked_curve_point(solver->probes, index);
    const bool is_rotated = rotation.rise != 0 || rotation.sidestep != 0;
    const double free_fraction =
        is_rotated ? arm_free_fraction(solver, probe, rotation) : probe[PROBE_FREE_FRACTION];
    // A sidestep can keep the obstacle that is being let pass in the way for longer.
    const bool is_passing = rotation.sidestep != 0 && probe[PROBE_FREE_FRACTION] == 1 &&
                            is_cramped(solver, probe, free_fraction);
    if (free_fraction == 1 || is_passing)
        return 0;
    const Vec3 arm = arm_rotate(vec_load(probe + PROBE_ARM), rotation);
    return fmax(0, 1 - fmax(free_fraction, min_arm_fraction(solver->context->focus, arm)));
}

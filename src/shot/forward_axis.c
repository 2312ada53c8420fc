// Samples a body's travel, and finds the local axis that most of the travel is along.
#include "shot/forward_axis.h"

enum { SAMPLE_COUNT = 96 };
static const double VELOCITY_STEP_SECONDS = 0.1;
// A body that travels no more than this many times its size gives no evidence.
static const double MIN_TRAVEL_IN_BODY_SIZES = 2;
static const double UNROTATED_MIN_COSINE = 1 - 1e-9;

typedef struct {
    const char *name; // NULL for the usual front
    Vec3 direction;
    double min_cosine;   // of the angle between travel and the axis, for travel to be along it
    double min_fraction; // of the distance that must be along the axis, for it to be the front
} CandidateAxis;

// Backwards is a common convention. Sideways may be strafing, and so needs more evidence.
static const CandidateAxis candidate_axes[] = {
    {.name = NULL, .direction = {0, 0, 1}, .min_cosine = 0.5, .min_fraction = 0.5},
    {.name = "-Z", .direction = {0, 0, -1}, .min_cosine = 0.5, .min_fraction = 0.75},
    {.name = "+X", .direction = {1, 0, 0}, .min_cosine = 0.8, .min_fraction = 0.9},
    {.name = "-X", .direction = {-1, 0, 0}, .min_cosine = 0.8, .min_fraction = 0.9},
    {.name = "+Y", .direction = {0, 1, 0}, .min_cosine = 0.8, .min_fraction = 0.9},
    {.name = "-Y", .direction = {0, -1, 0}, .min_cosine = 0.8, .min_fraction = 0.9},
};
enum { CANDIDATE_AXIS_COUNT = COUNT_OF(candidate_axes) };

// Distances are horizontal, so that falling and lifting off do not count.
typedef struct {
    double distance;
    double distance_along[CANDIDATE_AXIS_COUNT];
    double upwardness[CANDIDATE_AXIS_COUNT]; // each axis's world Y, weighted by distance
    bool is_ever_rotated;
} AxisEvidence;

static void add_evidence(AxisEvidence *evidence, const Affine *world, Vec3 velocity,
                         double seconds) {
    const Vec3 horizontal_velocity = {velocity.x, 0, velocity.z};
    const double distance = vec_length(horizontal_velocity) * seconds;
    evidence->distance += distance;
    for (size_t i = 0; i < CANDIDATE_AXIS_COUNT; i++) {
        const CandidateAxis *axis = &candidate_axes[i];
        const Vec3 world_axis = vec_normalize(affine_transform_vector(world, axis->direction));
        // An aircraft points along its whole velocity, and a jumper along the horizontal part.
        const double cosine = fmax(vec_dot(world_axis, vec_normalize(velocity)),
                                   vec_dot(world_axis, vec_normalize(horizontal_velocity)));
        if (cosine >= axis->min_cosine)
            evidence->distance_along[i] += distance;
        evidence->upwardness[i] += world_axis.y * distance;
        evidence->is_ever_rotated |= vec_dot(world_axis, axis->direction) < UNROTATED_MIN_COSINE;
    }
}

static AxisEvidence gather_evidence(const Scene *scene, int body, TimeRange lifetime) {
    AxisEvidence evidence = {0};
    const double interval = (lifetime.end - lifetime.start) / SAMPLE_COUNT;
    const double step = fmin(VELOCITY_STEP_SECONDS, interval / 2);
    if (!(step > 0))
        return evidence;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const double time = lifetime.start + (i + 0.5) * interval;
        const Placement current = scene_place_body(scene, body, sample_time_at(time));
        if (!current.exists)
            continue;
        const Placement next =
            scene_place_body(scene, body, (SampleTime){.time = time + step, .anchor = time});
        const Vec3 velocity = vec_scale(vec_sub(next.world.origin, current.world.origin), 1 / step);
        add_evidence(&evidence, &current.world, velocity, interval);
    }
    return evidence;
}

// Of the axes that are perpendicular to `front`, the one that points up most.
static Vec3 choose_top_axis(Vec3 front, const AxisEvidence *evidence) {
    Vec3 top = {0};
    double max_upwardness = -INFINITY;
    for (size_t i = 0; i < CANDIDATE_AXIS_COUNT; i++) {
        if (vec_dot(candidate_axes[i].direction, front) == 0 &&
            evidence->upwardness[i] > max_upwardness) {
            max_upwardness = evidence->upwardness[i];
            top = candidate_axes[i].direction;
        }
    }
    return top;
}

static Quat rotation_to_axes(Vec3 front, Vec3 top) {
    const Affine basis = {.x = vec_cross(top, front), .y = top, .z = front};
    Vec3 origin, scale;
    Quat rotation;
    rt_affine_decompose(&basis, &origin, &rotation, &scale);
    return rotation;
}

ForwardAxis forward_axis_detect(const Scene *scene, int body, TimeRange lifetime) {
    const ForwardAxis usual = {.rotation = QUAT_IDENTITY};
    const AxisEvidence evidence = gather_evidence(scene, body, lifetime);
    if (evidence.distance <= MIN_TRAVEL_IN_BODY_SIZES * scene_body_size(scene, body))
        return usual;
    for (size_t i = 0; i < CANDIDATE_AXIS_COUNT; i++) {
        const CandidateAxis *axis = &candidate_axes[i];
        // A body that never rotates and goes along X is seen from the side, as in a platformer.
        const bool is_possible = axis->direction.z != 0 || evidence.is_ever_rotated;
        const bool is_front =
            is_possible && evidence.distance_along[i] >= axis->min_fraction * evidence.distance;
        if (!is_front)
            continue;
        if (!axis->name)
            return usual;
        const Vec3 top = choose_top_axis(axis->direction, &evidence);
        return (ForwardAxis){.name = axis->name,
                             .rotation = rotation_to_axes(axis->direction, top)};
    }
    return usual;
}

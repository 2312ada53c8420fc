// Samples a rotation adaptively over time, closely enough to count its whole turns.
#include "camera/unwrapped_rotation.h"

#include "base/search.h"

enum { STEP_COUNT = 32, MAX_SUBDIVISIONS = 16 };

// Consecutive samples' quaternions have at least this dot product, which is 23 degrees of rotation.
static const double MIN_SAMPLE_DOT = 0.98;

static Quat in_same_hemisphere(Quat rotation, Quat reference) {
    if (quat_dot(rotation, reference) < 0)
        return (Quat){-rotation.x, -rotation.y, -rotation.z, -rotation.w};
    return rotation;
}

static double unwrap_angle(double angle, double reference) {
    return reference + remainder(angle - reference, 2 * PI);
}

// Steps are subdivided, because a camera that passes close by its focus can swing round within a
// step of any fixed length.
static void add_samples_until(UnwrappedRotation *unwrapped, const UnwrapParams *params, double time,
                              int subdivisions) {
    const Quat rotation = params->rotation_at(params->user, time);
    UnwrappedSample previous = {.time = time, .rotation = rotation};
    if (unwrapped->count)
        previous = unwrapped->items[unwrapped->count - 1];
    if (fabs(quat_dot(rotation, previous.rotation)) < MIN_SAMPLE_DOT &&
        subdivisions < MAX_SUBDIVISIONS) {
        add_samples_until(unwrapped, params, (previous.time + time) / 2, subdivisions + 1);
        add_samples_until(unwrapped, params, time, subdivisions + 1);
        return;
    }
    PUSH(*unwrapped, (UnwrappedSample){.time = time,
                                       .rotation = in_same_hemisphere(rotation, previous.rotation),
                                       .yaw = unwrap_angle(rotation_yaw(rotation), previous.yaw)});
}

static UnwrappedSample sample_at(const UnwrappedRotation *unwrapped, double time) {
    if (!unwrapped->count)
        return (UnwrappedSample){.time = time, .rotation = QUAT_IDENTITY};
    const SortedKeys times = SORTED_KEYS(unwrapped->items, unwrapped->count, time);
    return unwrapped->items[keys_last_at_or_before(times, time)];
}

UnwrappedRotation unwrapped_rotation_bake(Pool *pool, UnwrapParams params) {
    UnwrappedRotation unwrapped = {0};
    const double duration = params.end_time - params.start_time;
    for (int i = 0; i <= STEP_COUNT; i++)
        add_samples_until(&unwrapped, &params, params.start_time + duration * i / STEP_COUNT, 0);
    pool_adopt(pool, unwrapped.items);

    const UnwrappedSample reference = sample_at(&unwrapped, params.reference_time);
    const double whole_turns = reference.yaw - unwrap_angle(reference.yaw, 0);
    const Quat sign = {0, 0, 0, reference.rotation.w < 0 ? -1 : 1};
    EACH (sample, unwrapped) {
        sample->yaw -= whole_turns;
        sample->rotation = quat_mul(sample->rotation, sign);
    }
    return unwrapped;
}

double unwrapped_rotation_yaw(const UnwrappedRotation *unwrapped, double time, double yaw) {
    return unwrap_angle(yaw, sample_at(unwrapped, time).yaw);
}

Quat unwrapped_rotation_fraction(const UnwrappedRotation *unwrapped, double time, Quat rotation,
                                 double fraction) {
    rotation = in_same_hemisphere(rotation, sample_at(unwrapped, time).rotation);
    const Vec3 axis = {rotation.x, rotation.y, rotation.z};
    const double angle = 2 * fraction * atan2(vec_length(axis), rotation.w);
    return rt_quat_from_rotation_vector(vec_scale(vec_normalize(axis), angle));
}

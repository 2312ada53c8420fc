// Finds a subject's raw direction, and the transitions that replace it where its yaw is unstable.
#include "camera/heading.h"

#include <assert.h>

#include "camera/composition.h"
#include "camera/curve_filters.h"

static const double POINTS_PER_SECOND = 30; // at which yaw is examined

// The direction of travel is measured over this time. For a subject that hardly moves, windows of
// twice the length are tried in turn.
static const double TRAVEL_WINDOW_SECONDS = 0.5;
enum { TRAVEL_WINDOW_COUNT = 5 };
static const double MIN_TRAVEL_SIZES = 0.01; // of the subject's size; a shorter move is rest

// Yaw is unstable above this pitch, if it changes faster than this rate times the pitch's cosine.
static const double STEEP_PITCH = 45 * RADIANS_PER_DEGREE;
static const double MAX_YAW_PER_SECOND = 240 * RADIANS_PER_DEGREE;
// In a transition, pitch is averaged over this time each way.
static const double PITCH_BLUR_SECONDS = 1.25;
// The direction stays short of the vertical, so that it still has a yaw.
static const double MAX_TRANSITION_PITCH = 0.49 * PI;

// A transition covers each unstable point, and TRANSITION_MARGIN points on both sides. To bound the
// search for its ends, it is split at each multiple of SPLIT_INTERVAL that is SPLIT_MARGIN points
// inside it.
enum { TRANSITION_MARGIN = 38, SPLIT_INTERVAL = 2048, SPLIT_MARGIN = 512 };

enum { ANGLE_YAW, ANGLE_PITCH, ANGLE_CHANNEL_COUNT };

typedef struct {
    int64_t first_index, end_index;
    unsigned segment_generation;
    double start_yaw, yaw_change;
    bool starts_at_split, ends_at_split;
} YawTransition;

struct Heading {
    HeadingParams params;
    Segment *segment;
    Vec3 initial_position; // of the subject, at the start of the take
    BakedCurve *angles, *blurred_angles;
    BakedCurve *transition_mask; // 1 where the step to the next point is in a transition, or else 0
    YawTransition cached_transition;
};

// ---- The raw direction

static SampleTime clamped_sample_time(const Heading *heading, double time) {
    return sample_time_at(segment_clamp(heading->segment, time));
}

static Vec3 subject_position(const Heading *heading, double time) {
    return tracked_point_position(heading->params.subject, clamped_sample_time(heading, time));
}

static bool counts_as_travel(const Heading *heading, Vec3 displacement) {
    return hypot(displacement.x, displacement.z) >
           MIN_TRAVEL_SIZES * tracked_point_size(heading->params.subject);
}

// A subject at rest keeps the direction in which it came or, if it has not moved yet, takes the one
// in which it will go.
static Vec3 travel_direction(const Heading *heading, double time) {
    const double window_end = segment_clamp(heading->segment, time) + TRAVEL_WINDOW_SECONDS / 2;
    const Vec3 position = subject_position(heading, window_end);
    for (int i = 0; i < TRAVEL_WINDOW_COUNT; i++) {
        const double earlier = window_end - ldexp(TRAVEL_WINDOW_SECONDS, i);
        const Vec3 displacement = vec_sub(position, subject_position(heading, earlier));
        if (counts_as_travel(heading, displacement))
            return displacement;
    }
    const Vec3 total_displacement = vec_sub(position, heading->initial_position);
    if (counts_as_travel(heading, total_displacement))
        return total_displacement;
    for (int i = 0; i < TRAVEL_WINDOW_COUNT; i++) {
        const double later = window_end + ldexp(TRAVEL_WINDOW_SECONDS, i);
        const Vec3 displacement = vec_sub(subject_position(heading, later), position);
        if (counts_as_travel(heading, displacement))
            return displacement;
    }
    return total_displacement;
}

static Vec3 raw_direction(const Heading *heading, double time) {
    const HeadingParams *params = &heading->params;
    if (params->kind == HEADING_TRAVEL)
        return travel_direction(heading, time);
    const Affine world =
        tracked_point_placement(params->subject, clamped_sample_time(heading, time)).world;
    return affine_transform_vector(&world, quat_rotate(params->front_rotation, (Vec3){0, 0, 1}));
}

static double pitch_of(Vec3 direction) {
    return atan2(direction.y, hypot(direction.x, direction.z));
}

static void bake_angles(void *heading, double time, double *point) {
    const Vec3 direction = raw_direction(heading, time);
    point[ANGLE_YAW] = atan2(direction.x, direction.z);
    point[ANGLE_PITCH] = pitch_of(direction);
}

// ---- Transitions

// Whether yaw is unstable from this point to the next.
static bool is_yaw_unstable(Heading *heading, int64_t index) {
    double points[2 * ANGLE_CHANNEL_COUNT];
    baked_curve_read(heading->angles, index, 2, points);
    const double *from = points;
    const double *to = points + ANGLE_CHANNEL_COUNT;
    const double pitch = fmax(fabs(from[ANGLE_PITCH]), fabs(to[ANGLE_PITCH]));
    const double yaw_per_second = fabs(to[ANGLE_YAW] - from[ANGLE_YAW]) * POINTS_PER_SECOND;
    return pitch > STEEP_PITCH && yaw_per_second > MAX_YAW_PER_SECOND * cos(pitch);
}

static void bake_transition_mask(void *heading, int64_t first_index, int count, double *points) {
    int64_t last_unstable_index = INT64_MIN;
    for (int i = -2 * TRANSITION_MARGIN; i < count; i++) {
        const int64_t index = first_index + i;
        if (is_yaw_unstable(heading, index + TRANSITION_MARGIN))
            last_unstable_index = index + TRANSITION_MARGIN;
        if (i >= 0)
            points[i] = last_unstable_index >= index - TRANSITION_MARGIN ? 1 : 0;
    }
}

static bool is_in_transition(Heading *heading, int64_t index) {
    return *baked_curve_point(heading->transition_mask, index) > 0;
}

static bool is_split_point(Heading *heading, int64_t index) {
    if (index % SPLIT_INTERVAL != 0)
        return false;
    for (int i = -SPLIT_MARGIN; i <= SPLIT_MARGIN; i++) {
        if (!is_in_transition(heading, index + i))
            return false;
    }
    return true;
}

static double time_of_point(int64_t index) {
    return (double)index / POINTS_PER_SECOND;
}

static YawTransition find_transition(Heading *heading, int64_t index) {
    int64_t first = index;
    while (is_in_transition(heading, first - 1) && !is_split_point(heading, first))
        first--;
    int64_t end = index + 1;
    while (is_in_transition(heading, end) && !is_split_point(heading, end))
        end++;
    double start_yaw = baked_curve_point(heading->angles, first)[ANGLE_YAW];
    double end_yaw = baked_curve_point(heading->angles, end)[ANGLE_YAW];
    // If the segment starts or ends within the transition, yaw never settles on that side.
    if (!segment_contains(heading->segment, time_of_point(end)))
        end_yaw = start_yaw;
    else if (!segment_contains(heading->segment, time_of_point(first)))
        start_yaw = end_yaw;
    return (YawTransition){.first_index = first,
                           .end_index = end,
                           .segment_generation = heading->segment->generation,
                           .start_yaw = start_yaw,
                           .yaw_change = remainder(end_yaw - start_yaw, 2 * PI),
                           .starts_at_split = is_in_transition(heading, first - 1),
                           .ends_at_split = is_in_transition(heading, end)};
}

static Vec3 direction_in_transition(Heading *heading, const YawTransition *transition,
                                    double time) {
    const double start = time_of_point(transition->first_index);
    const double end = time_of_point(transition->end_index);
    const double yaw =
        transition->start_yaw + transition->yaw_change * smooth_ramp(time, start, end);

    // Pitch is averaged too, so that a quick flip does not swing the camera up and down.
    const double seconds_inside = fmin(transition->starts_at_split ? INFINITY : time - start,
                                       transition->ends_at_split ? INFINITY : end - time);
    double pitch = pitch_of(raw_direction(heading, time));
    double blurred[ANGLE_CHANNEL_COUNT];
    baked_curve_evaluate(heading->blurred_angles, time, blurred);
    pitch += (blurred[ANGLE_PITCH] - pitch) * smooth_ramp(seconds_inside, 0, PITCH_BLUR_SECONDS);
    pitch = clamp(pitch, -MAX_TRANSITION_PITCH, MAX_TRANSITION_PITCH);
    return (Vec3){sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
}

static Vec3 stable_direction(Heading *heading, double time) {
    const double clamped_time = segment_clamp(heading->segment, time);
    const int64_t index = (int64_t)floor(clamped_time * POINTS_PER_SECOND);
    if (!is_in_transition(heading, index))
        return raw_direction(heading, time);
    YawTransition *transition = &heading->cached_transition;
    if (index < transition->first_index || index >= transition->end_index ||
        transition->segment_generation != heading->segment->generation)
        *transition = find_transition(heading, index);
    return direction_in_transition(heading, transition, clamped_time);
}

Vec3 heading_direction(Heading *heading, double time) {
    if (heading->params.kind == HEADING_WORLD)
        return (Vec3){0, 0, 1};
    Vec3 direction = stable_direction(heading, time);
    if (heading->params.kind == HEADING_TRAVEL)
        direction.y = 0;
    return direction;
}

static void prepare_travel(Heading *heading) {
    const TrackedPoint *subject = heading->params.subject;
    const SampleTime start = sample_time_at(rt_take_start(heading->segment->take));
    heading->initial_position = tracked_point_unsmoothed_position(subject, start);
    if (subject->smoothed_positions) {
        const double longest_window = ldexp(TRAVEL_WINDOW_SECONDS, TRAVEL_WINDOW_COUNT - 1);
        const double rate = baked_curve_params(subject->smoothed_positions)->points_per_second;
        baked_curve_reserve(subject->smoothed_positions, (int)(2 * longest_window * rate));
    }
}

Heading *heading_create(Pool *pool, Segment *segment, HeadingParams params) {
    assert(params.kind != HEADING_AUTO);
    Heading *heading = POOL_NEW(pool, 1, Heading);
    *heading = (Heading){.params = params, .segment = segment};
    if (params.kind == HEADING_WORLD)
        return heading;
    if (params.kind == HEADING_TRAVEL)
        prepare_travel(heading);
    const BakedCurveParams angles = {.points_per_second = POINTS_PER_SECOND,
                                     .channel_count = ANGLE_CHANNEL_COUNT,
                                     .starts_with_angle = true,
                                     .segment = segment,
                                     .user = heading,
                                     .bake_point = bake_angles};
    heading->angles = baked_curve_create(pool, angles);
    heading->blurred_angles = curve_blur(pool, heading->angles, PITCH_BLUR_SECONDS);
    const BakedCurveParams mask = {.points_per_second = POINTS_PER_SECOND,
                                   .channel_count = 1,
                                   .segment = segment,
                                   .user = heading,
                                   .bake_block = bake_transition_mask};
    heading->transition_mask = baked_curve_create(pool, mask);
    return heading;
}

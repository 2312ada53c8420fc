// Chooses the rivals, samples their paths and the subject's, and answers questions about them.
#include "director/subject_motion.h"

#include "base/sort.h"
#include "scene/default_stage.h"
#include "shot/forward_axis.h"
#include "take/decode.h"

enum { MAX_STEPS = 100000, MAX_RIVALS = 16 };
enum { RIVAL_SEARCH_STEPS = 48 }; // over which each entity's travel is measured
enum { TELEPORT_BISECTION_STEPS = 24 };
static const double SAMPLES_PER_SECOND = 20;
static const double MIN_STEP_SECONDS = 1e-9;
static const double MIN_RIVAL_SIZE_RATIO = 0.5, MAX_RIVAL_SIZE_RATIO = 20; // to the subject's size
static const double MIN_TELEPORT_SIZES = 1e-3; // a distance, in multiples of the subject's size
static const double MIN_VEHICLE_LENGTH_PER_HEIGHT = 1.1;

static Vec3 centre_of(const ObservedBody *observed, const Placement *placement) {
    return affine_transform_point(&placement->world, box_centre(observed->bounds));
}

// The x is NAN if the body does not exist then.
static Vec3 centre_if_existing(const Scene *scene, const ObservedBody *observed, double time) {
    const Placement placement = scene_place_body(scene, observed->body, sample_time_at(time));
    return placement.exists ? centre_of(observed, &placement) : (Vec3){.x = NAN};
}

// Where the subject gets to by `time` from `anchor`, without teleporting.
static Vec3 subject_centre(const SubjectMotion *motion, double time, double anchor) {
    const ObservedBody *subject = &motion->subject.observed;
    const Placement placement = scene_place_body(motion->replay->scene, subject->body,
                                                 (SampleTime){.time = time, .anchor = anchor});
    return centre_of(subject, &placement);
}

Vec3 subject_motion_position(const SubjectMotion *motion, double time) {
    return subject_centre(motion, time, time);
}

size_t subject_motion_nearest_sample(const SubjectMotion *motion, double time) {
    return (size_t)clamp(round((time - motion->range.start) / motion->step_seconds), 0,
                         (double)motion->sample_count - 1);
}

Vec3 subject_motion_velocity(const SubjectMotion *motion, double time) {
    return motion->velocities[subject_motion_nearest_sample(motion, time)];
}

// ---- Rivals

typedef struct {
    ObservedBody observed;
    double distance;    // that it has been seen to travel
    Vec3 last_position; // x is NAN if it did not exist
} RivalCandidate;

typedef ARRAY(RivalCandidate) RivalCandidates;

static int compare_furthest_first(const void *first, const void *second) {
    const RivalCandidate *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? 1 : -1;
    return a->observed.body - b->observed.body;
}

static bool has_type(const Scene *scene, int body) {
    const Definition *entity =
        rt_take_definition(scene->take, KIND_ENTITY, scene->bodies.items[body].track);
    return entity && rt_entity_properties(&entity->properties).type;
}

// Where the recording says what its subject is, things of no type are effects and scenery.
static RivalCandidates list_entities_of_similar_size(const SubjectMotion *motion) {
    const Scene *scene = motion->replay->scene;
    const bool needs_type = has_type(scene, motion->subject.observed.body);
    RivalCandidates candidates = {0};
    for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
        if (body == motion->subject.observed.body ||
            !body_is_root_entity(&scene->bodies.items[body]) ||
            (needs_type && !has_type(scene, body)))
            continue;
        const double size_ratio = scene_body_size(scene, body) / subject_motion_size(motion);
        if (size_ratio > MIN_RIVAL_SIZE_RATIO && size_ratio < MAX_RIVAL_SIZE_RATIO)
            PUSH(candidates, (RivalCandidate){.observed = observed_body(motion->replay, body),
                                              .last_position.x = NAN});
    }
    return candidates;
}

static void measure_travel(const SubjectMotion *motion, RivalCandidates *candidates) {
    for (int step = 0; step <= RIVAL_SEARCH_STEPS; step++) {
        const double time =
            motion->range.start + range_seconds(motion->range) * step / RIVAL_SEARCH_STEPS;
        EACH (candidate, *candidates) {
            const Vec3 position =
                centre_if_existing(motion->replay->scene, &candidate->observed, time);
            if (!isnan(position.x) && !isnan(candidate->last_position.x))
                candidate->distance += vec_distance(position, candidate->last_position);
            candidate->last_position = position;
        }
    }
}

// The search is coarse, so an entity that exists only briefly is not seen to travel.
static void choose_rivals(SubjectMotion *motion) {
    RivalCandidates candidates = list_entities_of_similar_size(motion);
    measure_travel(motion, &candidates);
    stable_sort(candidates.items, candidates.count, sizeof *candidates.items,
                compare_furthest_first);
    EACH (candidate, candidates) {
        if (candidate->distance > candidate->observed.size / 2 && motion->rivals.count < MAX_RIVALS)
            PUSH(motion->rivals,
                 (BodyTrajectory){.observed = candidate->observed,
                                  .positions = rt_alloc(motion->sample_count, sizeof(Vec3))});
    }
    free(candidates.items);
}

// ---- Sampling

static bool teleports_between(const SubjectMotion *motion, double from, double to) {
    return vec_distance(subject_centre(motion, to, from), subject_motion_position(motion, to)) >
           MIN_TELEPORT_SIZES * subject_motion_size(motion);
}

// A time just after a teleport that lies between the two.
static double find_teleport_time(const SubjectMotion *motion, double before, double after) {
    for (int i = 0; i < TELEPORT_BISECTION_STEPS; i++) {
        const double middle = (before + after) / 2;
        if (teleports_between(motion, before, middle))
            after = middle;
        else
            before = middle;
    }
    return after;
}

static void take_sample(SubjectMotion *motion, size_t sample) {
    const Scene *scene = motion->replay->scene;
    const double time = subject_motion_time(motion, sample);
    motion->subject.positions[sample] = centre_if_existing(scene, &motion->subject.observed, time);
    EACH (rival, motion->rivals)
        rival->positions[sample] = centre_if_existing(scene, &rival->observed, time);

    const double earlier = fmax(time - motion->step_seconds, motion->range.start);
    const double later = fmin(time + motion->step_seconds, motion->range.end);
    if (later > earlier && trajectory_exists(&motion->subject, sample)) {
        const Vec3 displacement =
            vec_sub(subject_centre(motion, later, time), subject_centre(motion, earlier, time));
        motion->velocities[sample] = vec_scale(displacement, 1 / (later - earlier));
    }
    if (teleports_between(motion, earlier, time))
        PUSH(motion->teleport_times, find_teleport_time(motion, earlier, time));
}

static void measure_subject_shape(SubjectMotion *motion) {
    const Scene *scene = motion->replay->scene;
    const ObservedBody *subject = &motion->subject.observed;
    const Body *body = &scene->bodies.items[subject->body];
    motion->local_centre = vec_mul_components(box_centre(subject->bounds), body->typical_scale);
    motion->front_rotation = forward_axis_detect(scene, subject->body, motion->range).rotation;
    const Vec3 extent =
        quat_rotate(quat_inverse(motion->front_rotation),
                    vec_mul_components(box_size(subject->bounds), body->typical_scale));
    motion->extent = (Vec3){fabs(extent.x), fabs(extent.y), fabs(extent.z)};
    motion->is_vehicle =
        motion->extent.z > MIN_VEHICLE_LENGTH_PER_HEIGHT * motion->extent.y &&
        !rt_sample_entity(scene->take, body->track, sample_time_at(motion->range.start))
             .is_spinning;
}

void subject_motion_init(SubjectMotion *motion, Replay *replay, int subject_body, TimeRange range) {
    const Scene *scene = replay->scene;
    const double step_count = clamp(ceil(range_seconds(range) * SAMPLES_PER_SECOND), 1, MAX_STEPS);
    const size_t sample_count = (size_t)step_count + 1;
    *motion = (SubjectMotion){
        .replay = replay,
        .range = range,
        .step_seconds = fmax(range_seconds(range) / step_count, MIN_STEP_SECONDS),
        .sample_count = sample_count,
        .subject = {.observed = observed_body(replay, subject_body),
                    .positions = rt_alloc(sample_count, sizeof(Vec3))},
        .name = scene->bodies.items[subject_body].name,
        .velocities = rt_alloc(sample_count, sizeof(Vec3)),
        .ground_height = scene->environment.uses_default_stage
                             ? default_stage_fit_flat(scene).ground_height
                             : -INFINITY,
    };
    measure_subject_shape(motion);
    choose_rivals(motion);
    for (size_t i = 0; i < sample_count; i++)
        take_sample(motion, i);
}

void subject_motion_free(SubjectMotion *motion) {
    EACH (rival, motion->rivals)
        free(rival->positions);
    free(motion->rivals.items);
    free(motion->subject.positions);
    free(motion->velocities);
    free(motion->teleport_times.items);
    *motion = (SubjectMotion){0};
}

// ---- Questions

// Teleports do not count.
typedef struct {
    Vec3 displacement;
    double path_length;
} HorizontalTravel;

static HorizontalTravel horizontal_travel(const SubjectMotion *motion, TimeRange range) {
    const Vec3 horizontal_step = {motion->step_seconds, 0, motion->step_seconds};
    const size_t last = subject_motion_nearest_sample(motion, range.end);
    HorizontalTravel travel = {0};
    for (size_t i = subject_motion_nearest_sample(motion, range.start); i <= last; i++) {
        const Vec3 step = vec_mul_components(motion->velocities[i], horizontal_step);
        travel.displacement = vec_add(travel.displacement, step);
        travel.path_length += vec_length(step);
    }
    return travel;
}

bool subject_motion_travels(const SubjectMotion *motion, TimeRange range) {
    const double min_straightness = 0.6;
    const double min_sizes_per_second = 1.2;
    const HorizontalTravel travel = horizontal_travel(motion, range);
    const double distance = vec_length(travel.displacement);
    return distance > min_straightness * travel.path_length &&
           distance > min_sizes_per_second * subject_motion_size(motion) * range_seconds(range);
}

const BodyTrajectory *subject_motion_nearest_rival(const SubjectMotion *motion, double time,
                                                   double max_distance_in_sizes) {
    const size_t sample = subject_motion_nearest_sample(motion, time);
    const BodyTrajectory *nearest = NULL;
    double nearest_in_sizes = max_distance_in_sizes;
    EACH (rival, motion->rivals) {
        const double distance_in_sizes =
            2 * vec_distance(rival->positions[sample], motion->subject.positions[sample]) /
            (rival->observed.size + subject_motion_size(motion));
        // The distance is NAN, and fails this test, if either body does not exist.
        if (distance_in_sizes < nearest_in_sizes) {
            nearest = rival;
            nearest_in_sizes = distance_in_sizes;
        }
    }
    return nearest;
}

static Vec3 facing_direction(const SubjectMotion *motion, double time) {
    const Placement placement = scene_place_body(
        motion->replay->scene, motion->subject.observed.body, sample_time_at(time));
    return affine_transform_vector(&placement.world,
                                   quat_rotate(motion->front_rotation, (Vec3){0, 0, 1}));
}

// The line of action, before it is made horizontal and normalised.
static Vec3 action_direction(const SubjectMotion *motion, double time) {
    const double radius_seconds = 0.7;
    const double max_rival_distance_in_sizes = 6;
    const double min_travel_sizes = 0.3;
    const TimeRange around = {time - radius_seconds, time + radius_seconds};
    const BodyTrajectory *rival =
        subject_motion_travels(motion, around)
            ? NULL
            : subject_motion_nearest_rival(motion, time, max_rival_distance_in_sizes);
    if (rival)
        return vec_sub(rival->positions[subject_motion_nearest_sample(motion, time)],
                       subject_motion_position(motion, time));
    const Vec3 displacement = horizontal_travel(motion, around).displacement;
    if (vec_length(displacement) < min_travel_sizes * subject_motion_size(motion))
        return facing_direction(motion, time);
    return displacement;
}

Vec3 subject_motion_line_of_action(const SubjectMotion *motion, double time) {
    const double min_length = 1e-9;
    const Vec3 direction = action_direction(motion, time);
    if (hypot(direction.x, direction.z) > min_length)
        return vec_normalize((Vec3){direction.x, 0, direction.z});
    return (Vec3){0, 0, 1};
}

// Detects jumps, top speed, hard turns, near misses and overtakes in the sampled motion.
#include "base/statistics.h"
#include "director/highlights.h"

typedef struct {
    const SubjectMotion *motion;
    const BodyTrajectory *rival;    // or NULL
    double median_speed, top_speed; // of the subject while it moves; INFINITY if it never does
} DetectorContext;

// The importance of one kind of highlight at a sample, or 0 if there is none.
typedef double HighlightDetector(const DetectorContext *context, size_t sample);

// The sample that is `seconds` later, clamped to the sampled range.
static size_t offset_sample(const SubjectMotion *motion, size_t sample, double seconds) {
    return subject_motion_nearest_sample(motion, subject_motion_time(motion, sample) + seconds);
}

// Whether a value is positive, and the first of the greatest within `radius_seconds`.
static bool is_peak(const SubjectMotion *motion, const double *values, size_t sample,
                    double radius_seconds) {
    bool is_greatest = values[sample] > 0;
    const size_t last = offset_sample(motion, sample, radius_seconds);
    for (size_t i = offset_sample(motion, sample, -radius_seconds); is_greatest && i <= last; i++)
        is_greatest = i < sample ? values[i] < values[sample] : values[i] <= values[sample];
    return is_greatest;
}

static void add_peaks(Highlights *highlights, const DetectorContext *context,
                      HighlightDetector *detect, DetectedHighlightKind kind,
                      double radius_seconds) {
    const SubjectMotion *motion = context->motion;
    double *importances = rt_alloc(motion->sample_count, sizeof *importances);
    for (size_t i = 0; i < motion->sample_count; i++)
        importances[i] = trajectory_exists(&motion->subject, i) ? detect(context, i) : 0;
    for (size_t i = 0; i < motion->sample_count; i++) {
        if (!is_peak(motion, importances, i, radius_seconds))
            continue;
        const Highlight highlight = {
            .time = subject_motion_time(motion, i),
            .importance = importances[i],
            .kind = detected_highlight_names[kind],
            .other_body = context->rival ? context->rival->observed.body : -1,
        };
        PUSH(*highlights, highlight);
    }
    free(importances);
}

// ---- The subject alone

static double detect_top_speed(const DetectorContext *context, size_t sample) {
    const double min_times_median = 1.15;
    const double min_fraction_of_top = 0.9;
    const double importance_at_top = 0.3;
    const double speed = vec_length(context->motion->velocities[sample]);
    const bool is_fast = speed > min_times_median * context->median_speed &&
                         speed > min_fraction_of_top * context->top_speed;
    return is_fast ? importance_at_top * speed / context->top_speed : 0;
}

// An aircraft turns hard by few degrees a second, so the acceleration counts as well as the angle.
static double detect_turn(const DetectorContext *context, size_t sample) {
    const double seconds = 1.5;
    const double hard_angle = 50 * RADIANS_PER_DEGREE;
    const double hard_acceleration = 4.5 * 9.8; // m/s^2
    const double base_importance = 0.22, max_bonus = 0.2;
    const SubjectMotion *motion = context->motion;
    const Vec3 before = motion->velocities[offset_sample(motion, sample, -seconds / 2)];
    const Vec3 after = motion->velocities[offset_sample(motion, sample, seconds / 2)];
    const double speed = fmin(vec_length(before), vec_length(after));
    if (speed < context->median_speed / 2 || speed < subject_motion_size(motion))
        return 0;
    const double angle = acos(clamp(vec_dot(vec_normalize(before), vec_normalize(after)), -1, 1));
    const double hardness = fmax(angle / hard_angle, speed * angle / seconds / hard_acceleration);
    return hardness > 1 ? base_importance + max_bonus * tanh(hardness - 1) : 0;
}

static double vertical_acceleration(const SubjectMotion *motion, size_t sample) {
    const size_t before = sample > 0 ? sample - 1 : sample;
    const size_t after = sample + 1 < motion->sample_count ? sample + 1 : sample;
    return (motion->velocities[after].y - motion->velocities[before].y) /
           (2 * motion->step_seconds);
}

// Whether something stops a fall that ends at this sample, which tells a jump from a dive.
static bool lands_at(const SubjectMotion *motion, size_t sample) {
    const double landing_seconds = 0.2;
    const double min_acceleration = 8; // m/s^2
    const size_t last = offset_sample(motion, sample, landing_seconds);
    for (size_t i = sample; i <= last; i++) {
        if (vertical_acceleration(motion, i) > min_acceleration)
            return true;
    }
    return false;
}

// A jump is a free fall with a landing. Its time is that of the fall's middle.
static void add_jumps(Highlights *highlights, const SubjectMotion *motion) {
    const double falling_acceleration = -5; // m/s^2
    const double min_seconds = 0.3, max_seconds = 6;
    const double flying_speed = 100; // m/s
    const double base_importance = 0.25, max_bonus = 0.5;
    size_t first = 0;
    while (first < motion->sample_count) {
        size_t end = first;
        while (end < motion->sample_count &&
               vertical_acceleration(motion, end) < falling_acceleration)
            end++;
        const double seconds = (double)(end - first) * motion->step_seconds;
        if (seconds >= min_seconds && seconds <= max_seconds && lands_at(motion, end) &&
            vec_length(motion->velocities[first]) < flying_speed) {
            const Highlight jump = {
                .time = subject_motion_time(motion, (first + end) / 2),
                .importance = base_importance + max_bonus * tanh(seconds - min_seconds),
                .kind = detected_highlight_names[HIGHLIGHT_JUMP],
                .other_body = -1,
            };
            PUSH(*highlights, jump);
        }
        first = end + 1;
    }
}

// ---- The subject and a rival

static Vec3 offset_to_rival(const DetectorContext *context, size_t sample) {
    return vec_sub(context->rival->positions[sample], context->motion->subject.positions[sample]);
}

static double mean_size(const DetectorContext *context) {
    return (context->rival->observed.size + subject_motion_size(context->motion)) / 2;
}

// The faster the two pass each other, the further apart they may be.
static double detect_near_miss(const DetectorContext *context, size_t sample) {
    const double min_sizes_per_second = 2;
    const double reach_sizes = 1.2, reach_seconds = 0.3;
    const double max_importance = 0.65, loss_at_reach = 0.3;
    const Vec3 before = offset_to_rival(context, offset_sample(context->motion, sample, -0.5));
    const Vec3 after = offset_to_rival(context, offset_sample(context->motion, sample, 0.5));
    const double relative_speed = vec_distance(before, after); // as those are a second apart
    const double size = mean_size(context);
    const double distance = vec_length(offset_to_rival(context, sample));
    const double reach = fmax(reach_sizes * size, reach_seconds * relative_speed);
    const bool is_near_miss = relative_speed > min_sizes_per_second * size && distance < reach &&
                              distance < fmin(vec_length(before), vec_length(after));
    return is_near_miss ? max_importance - loss_at_reach * distance / reach : 0;
}

// How far the subject is ahead of the rival, along its own velocity and in their mean size.
static double lead_in_sizes(const DetectorContext *context, size_t sample) {
    return -vec_dot(offset_to_rival(context, sample),
                    vec_normalize(context->motion->velocities[sample])) /
           mean_size(context);
}

// Whether the subject gets ahead at this sample, from clearly behind, and stays clearly ahead.
static bool takes_lead(const DetectorContext *context, size_t sample) {
    const double seconds = 2;
    const double clear_lead = 0.3;
    return sample > 0 && lead_in_sizes(context, sample - 1) < 0 &&
           lead_in_sizes(context, sample) >= 0 &&
           lead_in_sizes(context, offset_sample(context->motion, sample, -seconds)) < -clear_lead &&
           lead_in_sizes(context, offset_sample(context->motion, sample, seconds)) > clear_lead;
}

static double detect_overtake(const DetectorContext *context, size_t sample) {
    const double max_sizes_apart = 5;
    // The rival must be moving the subject's way: further in `rival_seconds` than the subject goes
    // in `subject_seconds`.
    const double rival_seconds = 0.5, subject_seconds = 0.2;
    const double importance = 0.65;
    const Vec3 velocity = context->motion->velocities[sample];
    const Vec3 *rival_positions = context->rival->positions;
    const size_t later = offset_sample(context->motion, sample, rival_seconds);
    const Vec3 rival_travel = vec_sub(rival_positions[later], rival_positions[sample]);
    const bool is_overtake =
        takes_lead(context, sample) &&
        vec_length(offset_to_rival(context, sample)) < max_sizes_apart * mean_size(context) &&
        vec_dot(rival_travel, velocity) > subject_seconds * pow(vec_length(velocity), 2);
    return is_overtake ? importance : 0;
}

static DetectorContext measure_speeds(const SubjectMotion *motion) {
    const double moving_sizes_per_second = 0.2;
    const double top_quantile = 0.99;
    WeightedValues speeds = {0};
    for (size_t i = 0; i < motion->sample_count; i++) {
        const double speed = vec_length(motion->velocities[i]);
        if (speed > moving_sizes_per_second * subject_motion_size(motion))
            PUSH(speeds, (WeightedValue){.value = speed, .weight = 1});
    }
    DetectorContext context = {.motion = motion};
    context.median_speed = number_or(weighted_quantile(&speeds, 0.5), INFINITY);
    context.top_speed = number_or(weighted_quantile(&speeds, top_quantile), INFINITY);
    free(speeds.items);
    return context;
}

void highlights_add_from_motion(Highlights *highlights, const SubjectMotion *motion) {
    // The least seconds between two highlights of each kind.
    const double speed_spacing = 5, turn_spacing = 2.5;
    const double near_miss_spacing = 2, overtake_spacing = 3;
    DetectorContext context = measure_speeds(motion);
    add_jumps(highlights, motion);
    add_peaks(highlights, &context, detect_top_speed, HIGHLIGHT_SPEED, speed_spacing);
    add_peaks(highlights, &context, detect_turn, HIGHLIGHT_TURN, turn_spacing);
    EACH (rival, motion->rivals) {
        context.rival = rival;
        add_peaks(highlights, &context, detect_near_miss, HIGHLIGHT_NEAR_MISS, near_miss_spacing);
        add_peaks(highlights, &context, detect_overtake, HIGHLIGHT_OVERTAKE, overtake_spacing);
    }
}

// What the director knows of a replay: where its subject and the rivals go, sampled evenly in time.
//
// A rival is another moving entity of about the subject's size, such as a car in the same race. A
// body's size is the diagonal of its bounds. A distance "in sizes" is a multiple of that.
#pragma once

#include "measure/visibility.h"
#include "shot/replay_cache.h"

typedef struct {
    ObservedBody observed;
    Vec3 *positions; // of its centre in the world, by sample; x is NAN where it does not exist
} BodyTrajectory;

typedef ARRAY(TimeRange) TimeRanges;

static inline double range_seconds(TimeRange range) {
    return range.end - range.start;
}

// The rounding error that sums of times may have, even of times that count from 1970.
#define TIME_TOLERANCE_SECONDS 1e-5

// The director writes times in hundredths of a second, for the people who will edit its shot.
static inline double round_to_hundredths(double value) {
    return round(100 * value) / 100;
}

typedef struct {
    Replay *replay;
    TimeRange range;
    double step_seconds; // between samples
    size_t sample_count;

    BodyTrajectory subject;
    const char *name;
    Quat front_rotation; // turns +Z to the subject's front, in its own axes
    Vec3 local_centre;   // of its bounds, in metres along its own axes
    Vec3 extent;         // the width, height and length of its bounds, in metres
    bool is_vehicle;     // it is longer than it is high, and does not spin
    Vec3 *velocities;    // by sample, in metres a second
    ARRAY(double) teleport_times;

    ARRAY(BodyTrajectory) rivals;
    double ground_height; // of the default stage; or -INFINITY
} SubjectMotion;

// The replay must outlive it.
void subject_motion_init(SubjectMotion *motion, Replay *replay, int subject_body, TimeRange range);
void subject_motion_free(SubjectMotion *motion);

static inline double subject_motion_size(const SubjectMotion *motion) {
    return motion->subject.observed.size;
}

static inline double subject_motion_time(const SubjectMotion *motion, size_t sample) {
    return motion->range.start + (double)sample * motion->step_seconds;
}

static inline bool trajectory_exists(const BodyTrajectory *trajectory, size_t sample) {
    return !isnan(trajectory->positions[sample].x);
}

size_t subject_motion_nearest_sample(const SubjectMotion *motion, double time);
// The velocity at the nearest sample.
Vec3 subject_motion_velocity(const SubjectMotion *motion, double time);
// The subject's centre at exactly that time.
Vec3 subject_motion_position(const SubjectMotion *motion, double time);
// Whether the subject goes a good distance during `range`, and mostly in one direction.
bool subject_motion_travels(const SubjectMotion *motion, TimeRange range);
// The nearest rival within `max_distance_in_sizes` times the mean of its size and the subject's, or
// NULL.
const BodyTrajectory *subject_motion_nearest_rival(const SubjectMotion *motion, double time,
                                                   double max_distance_in_sizes);
// A horizontal unit vector: the direction in which the subject travels, or else that towards a
// rival, or else that in which it faces.
Vec3 subject_motion_line_of_action(const SubjectMotion *motion, double time);

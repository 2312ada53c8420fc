// Samples any track of a take at any world time, which is seconds on the recording's clock.
#pragma once

#include "feel/shake.h"
#include "take/take.h"

// A frame's time is a sum, so it can fall a rounding error short of the row that it is meant to
// show. Teleports, spawns and hits within these seconds count as having happened.
#define SAMPLE_TIME_TOLERANCE 1e-9

// Two world times. Whether a thing exists, and on which side of a teleport it is, is decided at
// `anchor`. The thing then moves towards `time` as far as it can without a jump. So all the
// instants of one exposure can stay on the same side of a teleport.
typedef struct {
    double time, anchor;
} SampleTime;

static inline SampleTime sample_time_at(double time) {
    return (SampleTime){.time = time, .anchor = time};
}

typedef struct {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
    bool exists; // if not, this is the entity's pose at the nearest time when it does
    bool is_spinning;
} EntityPose;

// The rows around `when`. `*past_count` is how many of them are at or before its anchor.
RowSpan rt_sample_rows(Take *take, int track, SampleTime when, size_t *past_count);
// Whether there is continuous motion from the row before `index` to that row.
bool rt_rows_are_continuous(RowSpan rows, size_t index);

// The pose is relative to the entity's parent.
EntityPose rt_sample_entity(Take *take, int track, SampleTime when);
// Whether the entity exists at any time from `from` to `to`.
bool rt_sample_exists_during(Take *take, int track, double from, double to);

// At a recorded time, this gives the recorded values bit for bit.
View rt_sample_camera(Take *take, int track, SampleTime when);
// The same, for rows that are in no take.
View rt_rows_sample_camera(RowSpan rows, SampleTime when);
// 0 while the camera has a perspective projection.
double rt_sample_ortho_height(Take *take, int track, SampleTime when);

// The remaining functions accept -1 for a track that the take lacks.

// Trauma drives the camera shake, and is from 0 to 1. `decay` is how much is lost each second.
double rt_sample_trauma(Take *take, int track, double decay, double time);
// The input's latest value, or 0 before its first.
double rt_sample_input_level(Take *take, int track, double time);
// The sum of the input's samples that are later than `after`, and no later than `until`.
double rt_sample_input_delta(Take *take, int track, double after, double until);
// The last row at or before `time`, or NULL. It lasts as long as a result of rt_take_rows.
const double *rt_sample_latest_row(Take *take, int track, double time);

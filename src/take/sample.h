// Any track of a take at any time.
#pragma once

#include "feel/shake.h"
#include "take/take.h"

// A frame's time is a sum, so it can fall a rounding error short of the sample that it stands on.
// Teleports, spawns and hits that close count as having happened.
#define SAMPLE_TIME_TOLERANCE 1e-9

// A world time, seen from another. Whether a thing exists, and on which side of a teleport it is,
// is decided at `anchor`; it then moves to `time` as far as it can without a jump.
typedef struct {
    double time, anchor;
} SampleTime;

static inline SampleTime sample_time_at(double time) {
    return (SampleTime){time, time};
}

typedef struct {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
    bool exists; // if not, this is the entity's nearest pose
    bool is_spinning;
} EntityPose;

// The rows around a moment. `passed` counts those that have happened by its anchor.
RowSpan rt_sample_rows(Take *take, int track, SampleTime moment, size_t *passed);
// Whether there is continuous motion from the row before `index` to that row.
bool rt_rows_are_continuous(RowSpan rows, size_t index);

// Relative to the entity's parent.
EntityPose rt_sample_entity(Take *take, int track, SampleTime moment);
bool rt_sample_exists_during(Take *take, int track, double from, double to); // at any time in that
// At a recorded time, the recorded values bit for bit.
View rt_sample_camera(Take *take, int track, SampleTime moment);
View rt_rows_sample_camera(RowSpan rows,
                           SampleTime moment); // the same, for rows that are in no take
double rt_sample_ortho_height(Take *take, int track, SampleTime moment); // 0 in perspective
// These accept -1 for a track that the take lacks.
double rt_sample_trauma(Take *take, int track, double decay, double time);
double rt_sample_input_level(Take *take, int track, double time);
double rt_sample_input_delta(Take *take, int track, double after, double until); // the sum
const double *rt_sample_latest_row(Take *take, int track, double time); // NULL before the first row

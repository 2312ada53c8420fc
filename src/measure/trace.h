// A film's camera, tick by tick. Rates are for a second of the film, which is what a viewer feels.
#pragma once

#include "base/memory.h"
#include "camera/composition.h"
#include "measure/channels.h"
#include "shot/settings.h"
#include "take/rig_rows.h"

// The inputs that turn a camera are the first of a rig's. Even ones are across, and odd ones up.
enum { LOOK_INPUT_COUNT = RIG_STICK_Y + 1 };
enum { LOOK_AXIS_YAW, LOOK_AXIS_PITCH, LOOK_AXIS_COUNT };

typedef enum { JUMP_TURN, JUMP_STEP, JUMP_ZOOM } JumpKind;

typedef struct {
    double film_time, world_time;
    double duration;        // until the next tick
    size_t clip_index;      // of the timeline
    bool is_cut;            // nothing moves from the tick before to this one; so is the first
    bool is_shake_baked_in; // its unshaken view, since the recording has no other
    bool is_between_keys;   // of a recorded camera that has no sample on each tick
    bool is_subject_jitter; // and not the camera's
    JumpKind jump_kind;
    View unshaken_view, shaken_view;
    const char *subject_name, *target_name; // names, or NULL
    Vec3 subject_position;                  // its x is NAN if there is none
    double reference_depth;                 // at which a move is taken as an angle
    double ortho_depth;  // at which an orthographic picture is as high as its field of view; or 0
    NdcPoint target_ndc; // without the shake; NAN behind the camera
    float look_inputs[LOOK_INPUT_COUNT]; // since the tick before: counts, degrees, or tilt times
                                         // seconds
    float turn_degrees[LOOK_AXIS_COUNT]; // degrees since then, left and up
    float input_turn_degrees[LOOK_AXIS_COUNT]; // and those that look input accounts for
    float values[CHANNEL_COUNT];               // NAN where there is none
} Tick;

// How the camera answers one input.
typedef struct {
    double gain;              // degrees for each unit
    int delay_ticks;          // ticks
    double explained_degrees; // the degrees that this accounts for; 0 if there is no answer
    double fit;               // and their share of what it foretells
} LookResponse;

// Its names are the scenes'.
typedef struct {
    ARRAY(Tick) ticks;
    ReviewSettings settings;
    double tick_seconds; // seconds from tick to tick
    double aspect;
    unsigned features;
    double degrees_per_count; // of the mouse, as the rig declares it; or NAN
    LookResponse look_responses[LOOK_INPUT_COUNT];
} Trace;

// The seconds from the tick before, or NAN at a cut.
static inline double tick_elapsed(const Tick *tick) {
    return tick->is_cut ? NAN : tick[-1].duration;
}

// The rotation from one view to another, in degrees about the world's axes.
static inline Vec3 view_turn_degrees(View from, View to) {
    return vec_scale(rt_quat_to_rotation_vector(quat_mul(to.rotation, quat_inverse(from.rotation))),
                     1 / RADIANS_PER_DEGREE);
}

static inline Vec3 view_direction_to_eye_space(View view, Vec3 vector) {
    return quat_rotate(quat_inverse(view.rotation), vector);
}

// Ticks `first` up to, but not including, `end`.
typedef struct {
    size_t first, end;
} TickRange;

// The ticks from `first` up to the next cut.
static inline TickRange trace_uncut_range(const Trace *trace, size_t first) {
    size_t end = first + (first < trace->ticks.count);
    while (end < trace->ticks.count && !trace->ticks.items[end].is_cut)
        end++;
    return (TickRange){first, end};
}

#define EACH_UNCUT_RANGE(run, trace)                                                               \
    for (TickRange run = trace_uncut_range(trace, 0); run.first < run.end;                         \
         run = trace_uncut_range(trace, run.end))

static inline size_t trace_ticks_in(const Trace *trace, double seconds) {
    return (size_t)fmax(round(seconds / trace->tick_seconds), 1);
}

// The last tick at or before a film time, or else the first.
static inline size_t trace_tick_at(const Trace *trace, double film_time) {
    size_t low = 0, high = trace->ticks.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(trace->ticks.items[middle].film_time <= film_time + 1e-7 ? &low : &high) = middle;
    }
    return low;
}

static inline bool trace_has_values(const Trace *trace, int channel) {
    EACH (tick, trace->ticks) {
        if (!isnan(tick->values[channel]))
            return true;
    }
    return false;
}

static inline void trace_free(Trace *trace) {
    free(trace->ticks.items);
    *trace = (Trace){0};
}

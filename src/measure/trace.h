// A trace: the measurements of a film's camera on every tick. Rates are per second of film time,
// which is what a viewer feels.
//
// A tick is one instant at which the camera is measured, usually one step of the game. Look input
// is the player's input that turns the camera. A cut is a deliberate break in the camera's motion,
// and a jump an unintended one.
#pragma once

#include "base/memory.h"
#include "camera/composition.h"
#include "measure/channels.h"
#include "shot/settings.h"
#include "take/rig_rows.h"

// The look inputs are the first six RigInputIds: X and Y of the mouse, of a turn given in degrees,
// and of the stick. So a look input's index, modulo LOOK_AXIS_COUNT, is the axis that it turns.
enum { LOOK_INPUT_COUNT = RIG_STICK_Y + 1 };
enum { LOOK_AXIS_YAW, LOOK_AXIS_PITCH, LOOK_AXIS_COUNT };

// Whether a jump is a change of rotation, of position or of the field of view.
typedef enum { JUMP_TURN, JUMP_STEP, JUMP_ZOOM, JUMP_KIND_COUNT } JumpKind;

// Ticks are stored in one array, so tick[-1] is the previous tick. The first tick counts as a cut,
// so tick[-1] is safe to read wherever is_cut is false.
typedef struct {
    double film_time, world_time;
    double duration;   // film seconds until the next tick
    size_t clip_index; // in the timeline
    // The camera does not move continuously from the previous tick. True for the first tick.
    bool is_cut;
    bool is_shake_baked_in;   // unshaken_view includes the shake, as the recording has nothing else
    bool is_between_keys;     // the camera was recorded as keyframes, and is interpolated here
    bool is_turn_players_own; // a first-person view, with no look input to compare it with
    bool is_subject_jitter;   // CHANNEL_JITTER is the subject's jitter, and not the camera's
    JumpKind jump_kind;       // of CHANNEL_JUMP
    View unshaken_view, shaken_view;
    // Borrowed from the scene, so equal pointers mean the same body. NULL if there is none.
    const char *subject_name, *target_name;
    Vec3 subject_position;  // its x is NAN if there is no subject
    double reference_depth; // the distance at which a move of the camera is converted to an angle
    // The distance at which the field of view is as high as an orthographic picture; 0 for a
    // perspective picture.
    double ortho_depth;
    NdcPoint target_ndc; // seen by the unshaken view; NAN behind the camera

    // These three cover the time since the previous tick.
    float look_inputs[LOOK_INPUT_COUNT];       // summed deltas, or a held value times the seconds
    float turn_degrees[LOOK_AXIS_COUNT];       // the unshaken view's turn, to the left and up
    float input_turn_degrees[LOOK_AXIS_COUNT]; // the turn that the look input predicts

    float values[CHANNEL_COUNT]; // NAN where a channel has no value
} Tick;

// The fitted response of the camera to one look input.
typedef struct {
    double gain; // degrees of turn for each unit of input
    int delay_ticks;
    double explained_degrees; // how much of the camera's turning this explains; 0 if none does
    double fit;               // explained_degrees, as a fraction of the turning that it predicts
} LookResponse;

typedef struct {
    ARRAY(Tick) ticks;
    ReviewSettings settings;
    double tick_seconds;      // the usual interval between ticks
    double aspect;            // the picture's width over its height
    unsigned features;        // TraceFeature bits
    double degrees_per_count; // the mouse's sensitivity, as the rig declares it; or NAN
    LookResponse look_responses[LOOK_INPUT_COUNT];
} Trace;

void trace_free(Trace *trace);
// Whether any tick has a value in the channel.
bool trace_has_values(const Trace *trace, int channel);
// The index of the last tick at or before a film time, or 0 if there is none.
size_t trace_tick_at(const Trace *trace, double film_time);

// The number of usual ticks in a duration, and at least 1.
static inline size_t trace_ticks_in(const Trace *trace, double seconds) {
    return (size_t)fmax(round(seconds / trace->tick_seconds), 1);
}

// The film seconds since the previous tick, or NAN at a cut.
static inline double tick_elapsed(const Tick *tick) {
    return tick->is_cut ? NAN : tick[-1].duration;
}

// The rotation from one view to another, as a rotation vector in degrees, in world space.
static inline Vec3 view_turn_degrees(View from, View to) {
    const Quat turn = quat_mul(to.rotation, quat_inverse(from.rotation));
    return vec_scale(rt_quat_to_rotation_vector(turn), 1 / RADIANS_PER_DEGREE);
}

static inline Vec3 view_direction_to_eye_space(View view, Vec3 direction) {
    return quat_rotate(quat_inverse(view.rotation), direction);
}

// The ticks from `first` up to, but not including, `end`.
typedef struct {
    size_t first, end;
} TickRange;

// The ticks from `first` up to the next cut. It is empty if `first` is the count of ticks.
TickRange trace_uncut_range(const Trace *trace, size_t first);

// Loops with `range` as each run of ticks between two cuts.
#define EACH_UNCUT_RANGE(range, trace)                                                             \
    for (TickRange range = trace_uncut_range(trace, 0); range.first < range.end;                   \
         range = trace_uncut_range(trace, range.end))

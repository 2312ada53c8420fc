// The game's side of the recorder, shared by the files that make up its calls.
//
// A call checks what it is given, converts it to Retake's axes, and adds an order to the tick's
// batch. Everything slow is left to the scribe.
#pragma once

#include "base/names.h"
#include "record/sink.h"
#include "take/axes.h"
#include "take/declarations.h"
#include "take/rig_rows.h"

typedef struct {
    uint32_t inputs[RIG_INPUT_COUNT];
    double settings[TUNING_ROW_WIDTH]; // as last recorded
    double pose;
    uint64_t tick;    // the latest on which it was recorded, from 1
    bool missed_step; // so the next one's state cannot be worked out from the inputs
} RigRecordingState;

// What the game's side remembers of a definition. Tracks are 0 until they are needed.
typedef struct {
    DefinitionKind kind;
    char *name;
    union {
        struct {
            CoordinateFrame frame;
            bool absent, released;
            uint16_t given,
                held; // ROW_FLAG_RECORDED of scale and spin: ever, and waiting for a pose
            uint32_t animation;
            unsigned namesakes, depth;
            RetakeId eldest; // the first with this very declaration,
            RetakeId spare;  // which starts a list of those that were released
            RetakeId next_spare;
            Vec3 scale, spin; // those that are held
        } entity;
        struct {
            bool is_delta, has_level, of_rig;
            double level;
        } input;
        struct {
            double decay;
            RigRecordingState *rig;
            RetakeId subject, target;
        } camera;         // of KIND_FOCUS
        bool has_content; // of an asset
        bool was_flat;    // of a camera's track: its last row was orthographic
    };
} DefinitionState;

struct RetakeRecorder {
    Axes axes;
    double decay; // of the recording's shake
    bool keeps_ring;
    ARRAY(DefinitionState) definitions; // by definition
    NameMap names[KIND_COUNT];
    NameMap declarations; // the eldest entity of each
    size_t assets_seen;   // definitions before this need no loading
    CommandBatch batch;
    bool has_time;
    uint64_t ticks_ended;
    bool tick_refused; // so its samples have no time, and are refused too
    double first_time, first_clock;
    Report last_error;
    RecorderFailure worst_failure;
    RecorderFailure failure_since_wait; // from the other thread
    BatchQueue *queue;
    RecordingSink sink; // the other thread's, once there is a queue
};

static inline bool is_recording(const RetakeRecorder *recorder) {
    return recorder && recorder->worst_failure.status != RETAKE_STOPPED;
}

// Notes the failure whose cause is in `latest`, and returns its status.
RetakeStatus rt_recorder_fail(RetakeRecorder *recorder, RetakeStatus status);
// How a call ends that went well, or that was refused with the cause in `latest`.
RetakeStatus rt_recorder_outcome(RetakeRecorder *recorder, bool accepted);
bool rt_recorder_out_of_memory(RetakeRecorder *recorder); // stops the recording

// All these leave the cause of a failure in `latest`, and those that give a number then give 0.
bool rt_recorder_order(RetakeRecorder *recorder, RecordCommand order, const void *data);
// Frees `props`, and defines the assets that they name too.
uint32_t rt_recorder_define(RetakeRecorder *recorder, DefinitionKind kind, const char *name,
                            Bytes *props);
// The definition with this name, made with no properties if it is new.
uint32_t rt_recorder_named(RetakeRecorder *recorder, DefinitionKind kind, const char *name);
uint32_t rt_recorder_input(RetakeRecorder *recorder, const char *name, bool is_delta);
// Valid until the next definition.
DefinitionState *rt_recorder_entity(RetakeRecorder *recorder, RetakeId entity);
// Makes the rig of a camera that is being declared, and adds its keys to `props`. NULL on failure.
RigRecordingState *rt_recorder_new_rig(RetakeRecorder *recorder, RetakeCamera camera, Bytes *props);
// Has the assets that were named, and not given, read from files.
void rt_recorder_load_assets(RetakeRecorder *recorder);

// Whether they are all finite and in range. `what` and `whose` are for the message.
bool rt_recorder_check(RetakeRecorder *recorder, const double *values, size_t count,
                       const char *what, const char *whose);
// The same for a position and a rotation.
bool rt_recorder_check_pose(RetakeRecorder *recorder, Vec3 position, Quat rotation,
                            const char *whose);
// Sets columns of the track's row for this tick. Fails if `track` is 0.
bool rt_recorder_values(RetakeRecorder *recorder, uint32_t track, size_t column, unsigned flags,
                        const double *values, size_t count);
bool rt_recorder_input_value(RetakeRecorder *recorder, uint32_t input, double value);
bool rt_recorder_view(RetakeRecorder *recorder, const char *camera, View view, uint32_t flags);

static inline const char *name_or_main(const char *camera) {
    return camera && *camera ? camera : MAIN_CAMERA_NAME;
}

// The state of a recorder on the game's thread, shared by the files that implement retake/record.h.
//
// A tick is one step of the game, from one retake_tick to the next. A call checks its arguments,
// converts them (but for entities' poses) to Retake's axes, and adds a command to the tick's batch.
// The writer thread (record/sink.h) carries out the commands, and does everything slow.
//
// A definition is anything that the take numbers: an entity, an asset, a track, or a word (the name
// of an event or an animation). Number 0 is the header, so 0 also serves as "none".
#pragma once

#include "base/names.h"
#include "record/sink.h"
#include "take/axes.h"
#include "take/declarations.h"
#include "take/rig_rows.h"

typedef struct {
    CoordinateFrame frame;
    unsigned depth; // the number of its ancestors
    bool is_absent; // it has not appeared yet, or has gone
    bool is_released;
    uint32_t animation_track, appearance_track; // each is 0 until it is needed

    // A scale or a spin that is set while the entity is absent waits for its next pose.
    Vec3 pending_scale, pending_spin;
    uint16_t pending_flags;  // ROW_FLAG_RECORDED of those two columns, for the ones that wait
    uint16_t ever_set_flags; // the same flags, for the ones that the game has ever set

    // How many later entities asked for this one's name, and got it with a number.
    unsigned namesake_count;
    // Entities with identical declarations share a free list, which the first of them heads.
    RetakeId first_identical;
    RetakeId first_free; // in the first of them only
    RetakeId next_free;
} EntityRecordingState;

typedef struct {
    bool is_delta;
    bool belongs_to_rig;
    bool has_level;
    double level; // the latest that was recorded
} InputRecordingState;

typedef struct {
    uint32_t input_tracks[RIG_INPUT_COUNT];
    double tuning_row[TUNING_ROW_WIDTH]; // the rig's settings, as last recorded
    double last_pose;                    // RetakeRigState.pose after the last recorded step
    uint64_t last_tick_number;           // of the last recorded step, counted from 1
    // The last step was refused, so the next one's state does not follow from the inputs.
    bool has_missed_step;
} RigRecordingState;

typedef struct {
    double trauma_decay;
    RigRecordingState *rig;   // NULL if the camera has none
    RetakeId subject, target; // the latest that were recorded
} CameraRecordingState;

// What the game's thread remembers of a definition. Its kind chooses the member of the union.
typedef struct {
    DefinitionKind kind;
    char *name;
    union {
        EntityRecordingState entity;        // KIND_ENTITY
        InputRecordingState input;          // KIND_INPUT
        CameraRecordingState camera;        // KIND_FOCUS, which holds a camera's declaration
        double latest_row[SOUND_ROW_WIDTH]; // KIND_APPEARANCE, KIND_VALUE and KIND_SOUND_LOOP
        bool has_content;                   // KIND_ASSET
        bool was_orthographic;              // KIND_CAMERA and KIND_SHAKEN_CAMERA, in their last row
    };
} DefinitionState;

struct RetakeRecorder {
    Axes axes;
    double trauma_decay; // of the recording's shake
    bool has_ring_buffer;

    ARRAY(DefinitionState) definitions; // indexed by their numbers
    NameMap names[KIND_COUNT];          // for each kind, the numbers by name
    NameMap entities_by_declaration;    // the first entity with each declaration
    size_t first_unloaded_definition;   // the assets before this one have their content

    CommandBatch batch; // of the current tick
    bool has_ticked;
    bool is_tick_refused; // the current tick has no valid time, so its samples are refused too
    uint64_t ended_tick_count;
    double first_tick_time;           // on the game's clock
    double first_tick_steady_seconds; // on the system's clock

    Report last_error;
    RecorderFailure worst_failure;
    RecorderFailure failure_since_wait; // the writer thread's worst since retake_wait

    BatchQueue *queue;
    RecordingSink sink; // belongs to the writer thread, once there is a queue
};

// In a row, this stands for no entity or no word.
enum { NO_DEFINITION_VALUE = -1 };

// An entity's id, or 0 for none, as a row holds it.
static inline double entity_value(RetakeId id) {
    return id ? (double)id : NO_DEFINITION_VALUE;
}

// `recorder` may be NULL.
static inline bool is_recording(const RetakeRecorder *recorder) {
    return recorder && recorder->worst_failure.status != RETAKE_STOPPED;
}

// Valid until the next definition is added.
static inline DefinitionState *definition_state(const RetakeRecorder *recorder, uint32_t number) {
    return &recorder->definitions.items[number];
}

static inline const char *camera_name_or_main(const char *camera) {
    return camera && *camera ? camera : MAIN_CAMERA_NAME;
}

// Whether a quaternion's length is between about 0.5 and 1.5, so that it was meant as a rotation.
static inline bool is_roughly_unit_quat(Quat rotation) {
    const double squared_length = quat_dot(rotation, rotation);
    return squared_length > 0.26 && squared_length < 2.24;
}

// ---- recorder.c

// Notes a failure whose cause is in `last_error`. Returns the status for the failed call.
RetakeStatus rt_recorder_fail(RetakeRecorder *recorder, RetakeStatus status);
// The status for a call that was accepted, or else dropped with the cause in `last_error`.
RetakeStatus rt_recorder_end_call(RetakeRecorder *recorder, bool is_accepted);
// Stops the recording, and returns false.
bool rt_recorder_fail_out_of_memory(RetakeRecorder *recorder);

// Each function from here on leaves the cause of a failure in `last_error`, and then returns false,
// NULL or 0.

// Adds a command to the batch, with a copy of `command.size` bytes of `payload`.
bool rt_recorder_add_command(RetakeRecorder *recorder, RecordCommand command, const void *payload);

// ---- definitions.c

// Returns 0, which is no failure, if nothing of this kind has the name. `name` may be NULL.
uint32_t rt_recorder_find(const RetakeRecorder *recorder, DefinitionKind kind, const char *name);
// Adds a definition, and one for each new asset that its properties name. Returns its number.
uint32_t rt_recorder_define(RetakeRecorder *recorder, DefinitionKind kind, const char *name,
                            const Bytes *properties);
// Returns the number of the definition with this name. A new one gets no properties.
uint32_t rt_recorder_find_or_define(RetakeRecorder *recorder, DefinitionKind kind,
                                    const char *name);
// Has the writer thread read from files the assets that were named but not declared.
void rt_recorder_load_assets(RetakeRecorder *recorder);

// ---- samples.c

// Fails unless all the values are finite and in range. The message calls them the `quantity` of
// `owner_name`.
bool rt_recorder_check_values(RetakeRecorder *recorder, const double *values, size_t count,
                              const char *quantity, const char *owner_name);
bool rt_recorder_check_pose(RetakeRecorder *recorder, Vec3 position, Quat rotation,
                            const char *owner_name);
// Sets `count` columns of the track's row for this tick, and adds `row_flags` to the row. A `track`
// of 0, from a definition that failed, fails here too.
bool rt_recorder_add_values(RetakeRecorder *recorder, uint32_t track, size_t first_column,
                            unsigned row_flags, const double *values, size_t count);

// ---- entities.c, appearance.c, inputs.c, cameras.c and rig.c

// Fails unless `id` is that of an entity that is not released. Valid until the next definition.
DefinitionState *rt_recorder_find_entity(RetakeRecorder *recorder, RetakeId id);
// Ends the entity's appearance track, if it has changed anything.
bool rt_recorder_end_appearance(RetakeRecorder *recorder, RetakeId id);
uint32_t rt_recorder_find_or_define_input(RetakeRecorder *recorder, const char *name,
                                          bool is_delta);
bool rt_recorder_add_input_value(RetakeRecorder *recorder, uint32_t track, double value);
// `flags` are those of retake_record_camera.
bool rt_recorder_add_view(RetakeRecorder *recorder, const char *camera, View view, uint32_t flags);
// Defines the inputs of the rig of a camera that is being declared, and adds the rig's keys to
// `properties`. Returns memory for free().
RigRecordingState *rt_recorder_create_rig(RetakeRecorder *recorder, const RetakeCamera *camera,
                                          Bytes *properties);

// Carries batches of commands from the game's thread to the writer thread, and failures back.
#pragma once

#include <retake/record.h>

#include "base/report.h"
#include "take/axes.h"

// The comments say what each command's payload is.
typedef enum {
    RECORD_COMMAND_VALUES,     // doubles for the track's row, from `first_column` on
    RECORD_COMMAND_POSE,       // a PosePayload
    RECORD_COMMAND_TRAUMA,     // two doubles: the amount, and the decay
    RECORD_COMMAND_DEFINE,     // the new definition's name, and then its properties
    RECORD_COMMAND_ASSET,      // the asset's content
    RECORD_COMMAND_LOAD_ASSET, // the path of the file that holds the asset's content
    RECORD_COMMAND_SAVE,       // the path at which to save the ring buffer
} RecordCommandType;

// In a batch, each command is followed by its payload.
typedef struct {
    uint8_t type; // a RecordCommandType
    union {
        uint8_t first_column; // for a command that sets a row
        uint8_t kind;         // the DefinitionKind, for RECORD_COMMAND_DEFINE
    };
    uint16_t row_flags;
    uint32_t definition; // the number of the track or the asset
    size_t size;         // of the payload, in bytes
} RecordCommand;

// A pose in the game's axes. Most commands are poses, so the writer thread converts them.
typedef struct {
    Vec3 position;
    Quat rotation;
    CoordinateFrame frame;
} PosePayload;

// The commands of one tick, or of part of one.
typedef struct CommandBatch {
    Bytes commands;
    double time;
    double next_time; // of the next batch; equal to `time` if more of this tick may follow
    bool is_save;     // it holds a RECORD_COMMAND_SAVE, and nothing else
    bool is_last;     // it ends the recording
    struct CommandBatch *next;
} CommandBatch;

// All zeroes is no failure.
typedef struct {
    RetakeStatus status;
    Report report;
} RecorderFailure;

// Replaces `worst` if `status` is worse, so that it holds the first failure of the worst kind.
void rt_failure_keep_worst(RecorderFailure *worst, RetakeStatus status, const char *message);

typedef struct BatchQueue BatchQueue;
// Carries out a batch on the writer thread. `failure` starts zeroed.
typedef void BatchHandler(void *user, const CommandBatch *batch, RecorderFailure *failure);

// Starts the writer thread, which calls `handler` for each batch. NULL on failure.
BatchQueue *rt_queue_create(BatchHandler *handler, void *user);
// Moves the batch's commands into the queue, and gives the batch an empty buffer in exchange. If
// the thread is too far behind, this fails and leaves the batch alone. With `may_wait` it first
// waits for room, for as long as the thread makes progress.
bool rt_queue_send(BatchQueue *queue, CommandBatch *batch, bool may_wait, Report *report);
// Waits until every batch that was sent has been handled.
void rt_queue_wait(BatchQueue *queue);
// Whether any batch has failed since the last call. If so, sets `failure` to the worst.
bool rt_queue_collect_failure(BatchQueue *queue, RecorderFailure *failure);
// How the latest save stands. If it failed, `report` gets the cause.
RetakeSaveState rt_queue_save_state(BatchQueue *queue, Report *report);
// Handles the batches that are left and then `last_batch`, ends the thread and frees the queue.
// Any failure that was not collected is merged into `worst_failure`.
void rt_queue_finish(BatchQueue *queue, CommandBatch *last_batch, RecorderFailure *worst_failure);

// Carries batches of orders from the game's thread to the recorder's, and trouble back.
#pragma once

#include <retake/record.h>

#include "base/report.h"
#include "take/axes.h"

typedef enum {
    RECORD_COMMAND_VALUES,     // doubles, for the track's row from `column` on
    RECORD_COMMAND_POSE,       // a Posing
    RECORD_COMMAND_TRAUMA,     // the amount and the decay
    RECORD_COMMAND_DEFINE,     // of kind `column`: a name, and then properties
    RECORD_COMMAND_ASSET,      // its content
    RECORD_COMMAND_LOAD_ASSET, // the asset whose name is this path
    RECORD_COMMAND_SAVE,       // a path
} RecordCommandType;

// In a batch, each is followed by its data.
typedef struct {
    uint8_t type, column;
    uint16_t flags; // of the row
    uint32_t track;
    size_t size;
} RecordCommand;

// Most orders are poses, so converting them is left to the recorder's thread.
typedef struct {
    Vec3 position;
    Quat rotation;
    CoordinateFrame frame;
} PosePayload;

// One tick, or part of one.
typedef struct CommandBatch {
    Bytes commands;
    double time, next_time; // the two are the same if more of this tick may follow
    bool is_save, is_last;
    struct CommandBatch *next;
} CommandBatch;

typedef struct {
    RetakeStatus status;
    Report report;
} RecorderFailure;

// Keeps the first trouble of the worst kind.
void rt_failure_keep_worst(RecorderFailure *worst, RetakeStatus status, const char *message);

typedef struct BatchQueue BatchQueue;
typedef void BatchHandler(void *user, const CommandBatch *batch, RecorderFailure *trouble);

// Starts the thread, which calls `handle` for each batch. NULL if that fails.
BatchQueue *rt_queue_create(BatchHandler *handle, void *user);
// Takes the batch's orders, and leaves it an empty buffer. Fails, keeping them, if the thread is
// too far behind. With `patient` it waits first, for as long as the thread makes progress.
bool rt_queue_send(BatchQueue *queue, CommandBatch *batch, bool patient, Report *report);
void rt_queue_wait(BatchQueue *queue); // until all that was sent is handled
// Gives the worst trouble since the last call, if there was any.
bool rt_queue_collect_failure(BatchQueue *queue, RecorderFailure *trouble);
// Of the latest batch that is a save. Gives `report` the cause if that failed.
RetakeSaveState rt_queue_save_state(BatchQueue *queue, Report *report);
// Handles what is left and then `last`, and ends the thread.
void rt_queue_destroy(BatchQueue *queue, CommandBatch *last, RecorderFailure *trouble);

// Carries batches of orders from the game's thread to the recorder's, and trouble back.
#pragma once

#include <retake/record.h>

#include "base/report.h"
#include "take/axes.h"

typedef enum {
    ORDER_VALUES, // doubles, for the track's row from `column` on
    ORDER_POSE,   // a Posing
    ORDER_TRAUMA, // the amount and the decay
    ORDER_DEFINE, // of kind `column`: a name, and then properties
    ORDER_ASSET,  // its content
    ORDER_LOAD,   // the asset whose name is this path
    ORDER_SAVE,   // a path
} OrderType;

// In a batch, each is followed by its data.
typedef struct {
    uint8_t type, column;
    uint16_t flags; // of the row
    uint32_t track;
    size_t size;
} Order;

// Most orders are poses, so converting them is left to the recorder's thread.
typedef struct {
    Vec3 position;
    Quat rotation;
    Frame frame;
} Posing;

// One tick, or part of one.
typedef struct Batch {
    Bytes orders;
    double time, next_time; // the two are the same if more of this tick may follow
    bool is_save, is_last;
    struct Batch *next;
} Batch;

typedef struct {
    RetakeStatus status;
    Report report;
} Trouble;

// Keeps the first trouble of the worst kind.
void rt_trouble_note(Trouble *worst, RetakeStatus status, const char *message);

typedef struct Queue Queue;
typedef void BatchHandler(void *user, const Batch *batch, Trouble *trouble);

// Starts the thread, which calls `handle` for each batch. NULL if that fails.
Queue *rt_queue_create(BatchHandler *handle, void *user);
// Takes the batch's orders, and leaves it an empty buffer. Fails, keeping them, if the thread is
// too far behind. With `patient` it waits first, for as long as the thread makes progress.
bool rt_queue_send(Queue *queue, Batch *batch, bool patient, Report *report);
void rt_queue_wait(Queue *queue); // until all that was sent is handled
// Gives the worst trouble since the last call, if there was any.
bool rt_queue_collect(Queue *queue, Trouble *trouble);
// Of the latest batch that is a save. Gives `report` the cause if that failed.
RetakeSaveState rt_queue_save_state(Queue *queue, Report *report);
// Handles what is left and then `last`, and ends the thread.
void rt_queue_destroy(Queue *queue, Batch *last, Trouble *trouble);

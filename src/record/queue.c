// The queue of batches, and the writer thread's loop.
#include "record/queue.h"

#include <stdlib.h>

#include "record/platform.h"

enum {
    BYTES_PER_MIB = 1 << 20,
    // About a minute of 1,000 entities at 60 Hz.
    MAX_BACKLOG_BYTES = 256 * BYTES_PER_MIB,
    // Waking the thread costs the game a system call, so with less than this to do the thread is
    // left to wake by itself.
    WAKING_BACKLOG_BYTES = BYTES_PER_MIB,
    // A thread that finishes no batch for this long is stalled, and is not waited for.
    STALL_SECONDS = 5,
    // Batches are recycled with their buffers, so that a steady game allocates nothing.
    MAX_SPARE_BATCHES = 16,
    MAX_SPARE_BATCH_BYTES = 4 * BYTES_PER_MIB,
};

struct BatchQueue {
    PlatformThread *thread;
    BatchHandler *handler;
    void *user;

    // The thread's lock guards the members below. The lock is never held during anything slow.
    CommandBatch *head; // stays in the queue while it is being handled
    CommandBatch *tail;
    size_t backlog_bytes;
    double last_progress_seconds; // when the thread last finished a batch, or stopped being idle
    CommandBatch *spare_batches;
    size_t spare_count;
    RecorderFailure uncollected_failure;
    size_t sent_save_count, handled_save_count;
    RecorderFailure last_save_failure;
};

void rt_failure_keep_worst(RecorderFailure *worst, RetakeStatus status, const char *message) {
    if (status > worst->status) {
        worst->status = status;
        rt_set_error(&worst->report, "%s", message);
    }
}

static size_t batch_bytes(const CommandBatch *batch) {
    return sizeof *batch + batch->commands.count;
}

static void destroy_batch(CommandBatch *batch) {
    rt_bytes_free(&batch->commands);
    free(batch);
}

// Each function whose name ends in _locked needs the thread's lock.

static void remove_head_locked(BatchQueue *queue, const RecorderFailure *failure) {
    const CommandBatch *batch = queue->head;
    rt_failure_keep_worst(&queue->uncollected_failure, failure->status, failure->report.message);
    if (batch->is_save) {
        queue->handled_save_count++;
        queue->last_save_failure = *failure;
    }
    queue->head = batch->next;
    queue->backlog_bytes -= batch_bytes(batch);
    queue->last_progress_seconds = rt_steady_seconds();
}

// Returns whether the batch is now a spare one.
static bool try_recycle_locked(BatchQueue *queue, CommandBatch *batch) {
    if (queue->spare_count >= MAX_SPARE_BATCHES ||
        batch->commands.capacity >= MAX_SPARE_BATCH_BYTES)
        return false;
    batch->next = queue->spare_batches;
    queue->spare_batches = batch;
    queue->spare_count++;
    return true;
}

static CommandBatch *wait_for_batch(BatchQueue *queue) {
    rt_thread_lock(queue->thread);
    while (!queue->head)
        rt_thread_wait(queue->thread);
    CommandBatch *batch = queue->head;
    rt_thread_unlock(queue->thread);
    return batch;
}

static void run_writer_thread(void *user) {
    BatchQueue *queue = user;
    for (bool is_last = false; !is_last;) {
        CommandBatch *batch = wait_for_batch(queue);
        RecorderFailure failure = {0};
        queue->handler(queue->user, batch, &failure);
        is_last = batch->is_last;

        rt_thread_lock(queue->thread);
        remove_head_locked(queue, &failure);
        // The last batch belongs to the caller of rt_queue_finish.
        const bool is_still_owned = is_last || try_recycle_locked(queue, batch);
        rt_thread_wake(queue->thread);
        rt_thread_unlock(queue->thread);
        if (!is_still_owned)
            destroy_batch(batch);
    }
}

BatchQueue *rt_queue_create(BatchHandler *handler, void *user) {
    BatchQueue *queue = malloc(sizeof *queue);
    if (!queue)
        return NULL;
    *queue = (BatchQueue){.thread = rt_thread_create(), .handler = handler, .user = user};
    if (queue->thread && rt_thread_start(queue->thread, run_writer_thread, queue))
        return queue;
    rt_thread_destroy(queue->thread);
    free(queue);
    return NULL;
}

static void append_locked(BatchQueue *queue, CommandBatch *batch) {
    batch->next = NULL;
    if (queue->head) {
        queue->tail->next = batch;
    } else {
        queue->head = batch;
        queue->last_progress_seconds = rt_steady_seconds();
    }
    queue->tail = batch;
    if (batch->is_save)
        queue->sent_save_count++;
    queue->backlog_bytes += batch_bytes(batch);
    if (batch->is_last || queue->backlog_bytes > WAKING_BACKLOG_BYTES)
        rt_thread_wake(queue->thread);
}

// Returns a spare batch or a new one. NULL when memory runs out.
static CommandBatch *obtain_batch_locked(BatchQueue *queue) {
    CommandBatch *batch = queue->spare_batches;
    if (!batch)
        return calloc(1, sizeof *batch);
    queue->spare_batches = batch->next;
    queue->spare_count--;
    return batch;
}

// The batch that is being handled may hold a whole level's models, and so does not count.
static bool is_full_locked(const BatchQueue *queue) {
    return queue->head && queue->backlog_bytes - batch_bytes(queue->head) > MAX_BACKLOG_BYTES;
}

static bool is_stalled_locked(const BatchQueue *queue) {
    return rt_steady_seconds() - queue->last_progress_seconds >= STALL_SECONDS;
}

static bool send_locked(BatchQueue *queue, CommandBatch *batch, Report *report) {
    if (is_full_locked(queue))
        return rt_fail(report, "writing has fallen %d MB behind the game",
                       MAX_BACKLOG_BYTES / BYTES_PER_MIB);
    CommandBatch *queued_batch = obtain_batch_locked(queue);
    if (!queued_batch)
        return rt_fail(report, "out of memory");
    const Bytes empty_buffer = {.items = queued_batch->commands.items,
                                .capacity = queued_batch->commands.capacity};
    *queued_batch = *batch;
    batch->commands = empty_buffer;
    append_locked(queue, queued_batch);
    return true;
}

bool rt_queue_send(BatchQueue *queue, CommandBatch *batch, bool may_wait, Report *report) {
    rt_thread_lock(queue->thread);
    while (may_wait && is_full_locked(queue) && !is_stalled_locked(queue))
        rt_thread_wait(queue->thread);
    const bool is_sent = send_locked(queue, batch, report);
    rt_thread_unlock(queue->thread);
    return is_sent;
}

void rt_queue_wait(BatchQueue *queue) {
    rt_thread_lock(queue->thread);
    rt_thread_wake(queue->thread);
    while (queue->head)
        rt_thread_wait(queue->thread);
    rt_thread_unlock(queue->thread);
}

bool rt_queue_collect_failure(BatchQueue *queue, RecorderFailure *failure) {
    rt_thread_lock(queue->thread);
    const bool has_failure = queue->uncollected_failure.status != RETAKE_OK;
    if (has_failure)
        *failure = queue->uncollected_failure;
    queue->uncollected_failure.status = RETAKE_OK;
    rt_thread_unlock(queue->thread);
    return has_failure;
}

static RetakeSaveState save_state_locked(const BatchQueue *queue) {
    if (queue->sent_save_count == 0)
        return RETAKE_SAVE_NONE;
    if (queue->handled_save_count < queue->sent_save_count)
        return RETAKE_SAVE_BUSY;
    return queue->last_save_failure.status == RETAKE_OK ? RETAKE_SAVE_DONE : RETAKE_SAVE_FAILED;
}

RetakeSaveState rt_queue_save_state(BatchQueue *queue, Report *report) {
    rt_thread_lock(queue->thread);
    const RetakeSaveState state = save_state_locked(queue);
    if (state == RETAKE_SAVE_FAILED)
        *report = queue->last_save_failure.report;
    rt_thread_unlock(queue->thread);
    return state;
}

void rt_queue_finish(BatchQueue *queue, CommandBatch *last_batch, RecorderFailure *worst_failure) {
    last_batch->is_last = true;
    rt_thread_lock(queue->thread);
    append_locked(queue, last_batch);
    rt_thread_unlock(queue->thread);
    rt_thread_destroy(queue->thread); // waits until the last batch has been handled

    const RecorderFailure *failure = &queue->uncollected_failure;
    rt_failure_keep_worst(worst_failure, failure->status, failure->report.message);
    while (queue->spare_batches) {
        CommandBatch *batch = queue->spare_batches;
        queue->spare_batches = batch->next;
        destroy_batch(batch);
    }
    free(queue);
}

#include "record/queue.h"

#include <stdlib.h>

#include "record/platform.h"

// A minute of 1,000 entities at 60 Hz.
static const size_t BACKLOG_LIMIT = (size_t)256 << 20;
// Waking the thread costs the game a system call, so below this it is left to look for itself.
static const size_t URGENT_BACKLOG = (size_t)1 << 20;
static const double STALLED_SECONDS = 5;
// Buffers are used again, so that a steady game allocates nothing.
enum { SPARE_BATCHES = 16, LARGEST_SPARE = 4 << 20 };

struct BatchQueue {
    PlatformThread *worker;
    BatchHandler *handle;
    void *user;
    // The lock guards the rest, and is never held during anything slow.
    CommandBatch *first, *last, *spare;
    size_t backlog, spare_count; // bytes sent and not yet handled
    double progressed;           // when the thread last finished a batch, or was given work
    RecorderFailure trouble;
    size_t saves_sent, saves_handled;
    RecorderFailure of_save;
};

void rt_failure_keep_worst(RecorderFailure *worst, RetakeStatus status, const char *message) {
    if (status > worst->status) {
        worst->status = status;
        rt_set_error(&worst->report, "%s", message);
    }
}

static size_t weight_of(const CommandBatch *batch) {
    return sizeof *batch + batch->commands.count;
}

static void free_batch(CommandBatch *batch) {
    if (batch)
        rt_bytes_free(&batch->commands);
    free(batch);
}

static void work(void *user) {
    BatchQueue *queue = user;
    for (bool done = false; !done;) {
        rt_thread_lock(queue->worker);
        while (!queue->first)
            rt_thread_wait(queue->worker);
        CommandBatch *batch = queue->first;
        rt_thread_unlock(queue->worker);

        RecorderFailure trouble = {0};
        queue->handle(queue->user, batch, &trouble);
        done = batch->is_last;

        rt_thread_lock(queue->worker);
        rt_failure_keep_worst(&queue->trouble, trouble.status, trouble.report.message);
        if (batch->is_save) {
            queue->saves_handled++;
            queue->of_save = trouble;
        }
        queue->first = batch->next;
        queue->backlog -= weight_of(batch);
        queue->progressed = rt_steady_seconds();
        if (!done && queue->spare_count < SPARE_BATCHES &&
            batch->commands.capacity < LARGEST_SPARE) {
            batch->next = queue->spare;
            queue->spare = batch;
            queue->spare_count++;
            batch = NULL;
        }
        rt_thread_wake(queue->worker);
        rt_thread_unlock(queue->worker);
        if (!done)
            free_batch(batch);
    }
}

BatchQueue *rt_queue_create(BatchHandler *handle, void *user) {
    BatchQueue *queue = malloc(sizeof *queue);
    if (!queue)
        return NULL;
    *queue = (BatchQueue){rt_thread_create(), handle, user};
    if (queue->worker && rt_thread_start(queue->worker, work, queue))
        return queue;
    rt_thread_destroy(queue->worker);
    free(queue);
    return NULL;
}

static void append(BatchQueue *queue, CommandBatch *batch) {
    if (!queue->first)
        queue->progressed = rt_steady_seconds();
    batch->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = batch;
    queue->last = batch;
    queue->saves_sent += batch->is_save;
    queue->backlog += weight_of(batch);
    if (batch->is_last || queue->backlog > URGENT_BACKLOG)
        rt_thread_wake(queue->worker);
}

static CommandBatch *spare_batch(BatchQueue *queue) {
    CommandBatch *batch = queue->spare;
    if (!batch)
        return calloc(1, sizeof *batch);
    queue->spare = batch->next;
    queue->spare_count--;
    return batch;
}

// The batch in hand may be a whole level's models, and so does not count.
static bool is_full(const BatchQueue *queue) {
    return queue->first && queue->backlog - weight_of(queue->first) > BACKLOG_LIMIT;
}

bool rt_queue_send(BatchQueue *queue, CommandBatch *batch, bool patient, Report *report) {
    rt_thread_lock(queue->worker);
    while (patient && is_full(queue) && rt_steady_seconds() - queue->progressed < STALLED_SECONDS)
        rt_thread_wait(queue->worker);
    bool full = is_full(queue);
    CommandBatch *sent = full ? NULL : spare_batch(queue);
    if (sent) {
        Bytes empty = {sent->commands.items, 0, sent->commands.capacity};
        *sent = *batch;
        batch->commands = empty;
        append(queue, sent);
    }
    rt_thread_unlock(queue->worker);
    if (full)
        return rt_fail(report, "writing has fallen %zu MB behind the game", BACKLOG_LIMIT >> 20);
    return sent || rt_fail(report, "out of memory");
}

void rt_queue_wait(BatchQueue *queue) {
    rt_thread_lock(queue->worker);
    rt_thread_wake(queue->worker);
    while (queue->first)
        rt_thread_wait(queue->worker);
    rt_thread_unlock(queue->worker);
}

bool rt_queue_collect_failure(BatchQueue *queue, RecorderFailure *trouble) {
    rt_thread_lock(queue->worker);
    bool any = queue->trouble.status != RETAKE_OK;
    if (any)
        *trouble = queue->trouble;
    queue->trouble.status = RETAKE_OK;
    rt_thread_unlock(queue->worker);
    return any;
}

RetakeSaveState rt_queue_save_state(BatchQueue *queue, Report *report) {
    rt_thread_lock(queue->worker);
    RetakeSaveState state = !queue->saves_sent                         ? RETAKE_SAVE_NONE
                            : queue->saves_handled < queue->saves_sent ? RETAKE_SAVE_BUSY
                            : queue->of_save.status == RETAKE_OK       ? RETAKE_SAVE_DONE
                                                                       : RETAKE_SAVE_FAILED;
    if (state == RETAKE_SAVE_FAILED)
        *report = queue->of_save.report;
    rt_thread_unlock(queue->worker);
    return state;
}

void rt_queue_destroy(BatchQueue *queue, CommandBatch *last, RecorderFailure *trouble) {
    last->is_last = true;
    rt_thread_lock(queue->worker);
    append(queue, last);
    rt_thread_unlock(queue->worker);
    rt_thread_destroy(queue->worker);
    rt_failure_keep_worst(trouble, queue->trouble.status, queue->trouble.report.message);
    while (queue->spare)
        free_batch(spare_batch(queue));
    free(queue);
}

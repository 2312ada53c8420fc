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

struct Queue {
    Worker *worker;
    BatchHandler *handle;
    void *user;
    // The lock guards the rest, and is never held during anything slow.
    Batch *first, *last, *spare;
    size_t backlog, spare_count; // bytes sent and not yet handled
    double progressed;           // when the thread last finished a batch, or was given work
    Trouble trouble;
    size_t saves_sent, saves_handled;
    Trouble of_save;
};

void rt_trouble_note(Trouble *worst, RetakeStatus status, const char *message) {
    if (status > worst->status) {
        worst->status = status;
        rt_set_error(&worst->report, "%s", message);
    }
}

static size_t weight_of(const Batch *batch) {
    return sizeof *batch + batch->orders.count;
}

static void free_batch(Batch *batch) {
    if (batch)
        rt_bytes_free(&batch->orders);
    free(batch);
}

static void work(void *user) {
    Queue *queue = user;
    for (bool done = false; !done;) {
        rt_worker_lock(queue->worker);
        while (!queue->first)
            rt_worker_wait(queue->worker);
        Batch *batch = queue->first;
        rt_worker_unlock(queue->worker);

        Trouble trouble = {0};
        queue->handle(queue->user, batch, &trouble);
        done = batch->is_last;

        rt_worker_lock(queue->worker);
        rt_trouble_note(&queue->trouble, trouble.status, trouble.report.message);
        if (batch->is_save) {
            queue->saves_handled++;
            queue->of_save = trouble;
        }
        queue->first = batch->next;
        queue->backlog -= weight_of(batch);
        queue->progressed = rt_steady_seconds();
        if (!done && queue->spare_count < SPARE_BATCHES && batch->orders.capacity < LARGEST_SPARE) {
            batch->next = queue->spare;
            queue->spare = batch;
            queue->spare_count++;
            batch = NULL;
        }
        rt_worker_wake(queue->worker);
        rt_worker_unlock(queue->worker);
        if (!done)
            free_batch(batch);
    }
}

Queue *rt_queue_create(BatchHandler *handle, void *user) {
    Queue *queue = malloc(sizeof *queue);
    if (!queue)
        return NULL;
    *queue = (Queue){rt_worker_create(), handle, user};
    if (queue->worker && rt_worker_start(queue->worker, work, queue))
        return queue;
    rt_worker_destroy(queue->worker);
    free(queue);
    return NULL;
}

static void append(Queue *queue, Batch *batch) {
    if (!queue->first)
        queue->progressed = rt_steady_seconds();
    batch->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = batch;
    queue->last = batch;
    queue->saves_sent += batch->is_save;
    queue->backlog += weight_of(batch);
    if (batch->is_last || queue->backlog > URGENT_BACKLOG)
        rt_worker_wake(queue->worker);
}

static Batch *spare_batch(Queue *queue) {
    Batch *batch = queue->spare;
    if (!batch)
        return calloc(1, sizeof *batch);
    queue->spare = batch->next;
    queue->spare_count--;
    return batch;
}

// The batch in hand may be a whole level's models, and so does not count.
static bool is_full(const Queue *queue) {
    return queue->first && queue->backlog - weight_of(queue->first) > BACKLOG_LIMIT;
}

bool rt_queue_send(Queue *queue, Batch *batch, bool patient, Report *report) {
    rt_worker_lock(queue->worker);
    while (patient && is_full(queue) && rt_steady_seconds() - queue->progressed < STALLED_SECONDS)
        rt_worker_wait(queue->worker);
    bool full = is_full(queue);
    Batch *sent = full ? NULL : spare_batch(queue);
    if (sent) {
        Bytes empty = {sent->orders.items, 0, sent->orders.capacity};
        *sent = *batch;
        batch->orders = empty;
        append(queue, sent);
    }
    rt_worker_unlock(queue->worker);
    if (full)
        return rt_fail(report, "writing has fallen %zu MB behind the game", BACKLOG_LIMIT >> 20);
    return sent || rt_fail(report, "out of memory");
}

void rt_queue_wait(Queue *queue) {
    rt_worker_lock(queue->worker);
    rt_worker_wake(queue->worker);
    while (queue->first)
        rt_worker_wait(queue->worker);
    rt_worker_unlock(queue->worker);
}

bool rt_queue_collect(Queue *queue, Trouble *trouble) {
    rt_worker_lock(queue->worker);
    bool any = queue->trouble.status != RETAKE_OK;
    if (any)
        *trouble = queue->trouble;
    queue->trouble.status = RETAKE_OK;
    rt_worker_unlock(queue->worker);
    return any;
}

RetakeSaveState rt_queue_save_state(Queue *queue, Report *report) {
    rt_worker_lock(queue->worker);
    RetakeSaveState state = !queue->saves_sent                         ? RETAKE_SAVE_NONE
                            : queue->saves_handled < queue->saves_sent ? RETAKE_SAVE_BUSY
                            : queue->of_save.status == RETAKE_OK       ? RETAKE_SAVE_DONE
                                                                       : RETAKE_SAVE_FAILED;
    if (state == RETAKE_SAVE_FAILED)
        *report = queue->of_save.report;
    rt_worker_unlock(queue->worker);
    return state;
}

void rt_queue_destroy(Queue *queue, Batch *last, Trouble *trouble) {
    last->is_last = true;
    rt_worker_lock(queue->worker);
    append(queue, last);
    rt_worker_unlock(queue->worker);
    rt_worker_destroy(queue->worker);
    rt_trouble_note(trouble, queue->trouble.status, queue->trouble.report.message);
    while (queue->spare)
        free_batch(spare_batch(queue));
    free(queue);
}

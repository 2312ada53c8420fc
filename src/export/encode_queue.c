// A ring of frame buffers between the thread that draws and the thread that encodes.
#include "export/encode_queue.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "os/thread.h"

enum { SLOT_COUNT = 2 };

typedef struct {
    uint8_t *pixels;
    AudioSample *samples; // or NULL
    int64_t frame;
} EncodeSlot;

struct EncodeQueue {
    Encoder *encoder;
    OsThread thread;
    // The nth frame uses slot n % SLOT_COUNT, which is the encoding thread's from when the frame is
    // submitted until it is encoded.
    EncodeSlot slots[SLOT_COUNT];
    Report encoder_report; // the encoding thread's own, until that thread has ended

    OsMutex mutex; // guards the members below
    OsCondition state_changed;
    size_t submitted_count, encoded_count;
    bool is_finishing, has_failed;
};

// Returns the next slot to encode, or NULL if there will be no more.
static const EncodeSlot *wait_for_submitted_slot(EncodeQueue *queue) {
    os_mutex_lock(&queue->mutex);
    while (queue->encoded_count == queue->submitted_count && !queue->is_finishing)
        os_condition_wait(&queue->state_changed, &queue->mutex);
    const bool is_empty = queue->encoded_count == queue->submitted_count;
    const EncodeSlot *slot = is_empty ? NULL : &queue->slots[queue->encoded_count % SLOT_COUNT];
    os_mutex_unlock(&queue->mutex);
    return slot;
}

static void release_slot(EncodeQueue *queue, bool has_failed) {
    os_mutex_lock(&queue->mutex);
    queue->has_failed = has_failed;
    queue->encoded_count++;
    os_condition_broadcast(&queue->state_changed);
    os_mutex_unlock(&queue->mutex);
}

static void *run_encoding_thread(void *argument) {
    EncodeQueue *queue = argument;
    bool ok = true;
    while (ok) {
        const EncodeSlot *slot = wait_for_submitted_slot(queue);
        if (!slot)
            break;
        ok = encoder_write_frame(queue->encoder, slot->pixels, slot->samples, slot->frame,
                                 &queue->encoder_report);
        release_slot(queue, !ok);
    }
    return NULL;
}

static void destroy_queue(EncodeQueue *queue) {
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        free(queue->slots[i].pixels);
        free(queue->slots[i].samples);
    }
    os_mutex_free(&queue->mutex);
    os_condition_free(&queue->state_changed);
    free(queue);
}

EncodeQueue *encode_queue_create(Encoder *encoder, ImageSize size, PixelEncoding pixel_encoding,
                                 Report *report) {
    EncodeQueue *queue = rt_alloc(1, sizeof *queue);
    queue->encoder = encoder;
    const size_t pixel_count = (size_t)size.width * (size_t)size.height + INPUT_PADDING_PIXELS;
    for (size_t i = 0; i < SLOT_COUNT; i++)
        queue->slots[i].pixels = rt_alloc(pixel_count, bytes_per_pixel(pixel_encoding));
    os_mutex_init(&queue->mutex);
    os_condition_init(&queue->state_changed);
    if (!os_thread_try_start(&queue->thread, run_encoding_thread, queue)) {
        rt_fail(report, "cannot start the encoding thread: %s", strerror(errno));
        destroy_queue(queue);
        return NULL;
    }
    return queue;
}

// The mutex must be held.
static bool is_full(const EncodeQueue *queue) {
    return queue->submitted_count - queue->encoded_count == SLOT_COUNT;
}

uint8_t *encode_queue_acquire_buffer(EncodeQueue *queue) {
    os_mutex_lock(&queue->mutex);
    while (!queue->has_failed && is_full(queue))
        os_condition_wait(&queue->state_changed, &queue->mutex);
    uint8_t *pixels =
        queue->has_failed ? NULL : queue->slots[queue->submitted_count % SLOT_COUNT].pixels;
    os_mutex_unlock(&queue->mutex);
    return pixels;
}

void encode_queue_submit(EncodeQueue *queue, int64_t frame, AudioSample *adopted_samples) {
    os_mutex_lock(&queue->mutex);
    assert(!is_full(queue));
    EncodeSlot *slot = &queue->slots[queue->submitted_count % SLOT_COUNT];
    free(slot->samples);
    slot->samples = adopted_samples;
    slot->frame = frame;
    queue->submitted_count++;
    os_condition_broadcast(&queue->state_changed);
    os_mutex_unlock(&queue->mutex);
}

bool encode_queue_finish(EncodeQueue *queue, Report *report) {
    os_mutex_lock(&queue->mutex);
    queue->is_finishing = true;
    os_condition_broadcast(&queue->state_changed);
    os_mutex_unlock(&queue->mutex);
    os_thread_join(&queue->thread);
    const bool ok = !queue->has_failed;
    if (!ok)
        rt_fail(report, "%s", queue->encoder_report.message);
    destroy_queue(queue);
    return ok;
}

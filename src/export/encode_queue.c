#include "export/encode_queue.h"

#include <pthread.h>
#include <string.h>

#include "base/memory.h"

enum { BUFFERS = 2, PADDING = 64 }; // swscale reads a little past the end

struct EncodeQueue {
    Encoder *encoder;
    FrameListener listener;
    pthread_t thread;
    uint8_t *buffers[BUFFERS];
    int64_t frames[BUFFERS];
    Report failure;
    pthread_mutex_t lock; // guards what follows
    pthread_cond_t changed;
    size_t submitted, encoded;
    bool finishing, failed;
};

static void *encode_frames(void *argument) {
    EncodeQueue *relay = argument;
    pthread_mutex_lock(&relay->lock);
    while (!relay->failed && (relay->encoded < relay->submitted || !relay->finishing)) {
        if (relay->encoded == relay->submitted) {
            pthread_cond_wait(&relay->changed, &relay->lock);
            continue;
        }
        size_t slot = relay->encoded % BUFFERS;
        pthread_mutex_unlock(&relay->lock);
        bool written = encoder_write_frame(relay->encoder, relay->buffers[slot],
                                           relay->frames[slot], &relay->failure);
        if (written && relay->listener.on_frame_encoded)
            relay->listener.on_frame_encoded(relay->listener.user, relay->frames[slot]);
        pthread_mutex_lock(&relay->lock);
        relay->failed = !written;
        relay->encoded++;
        pthread_cond_broadcast(&relay->changed);
    }
    pthread_mutex_unlock(&relay->lock);
    return NULL;
}

static void destroy(EncodeQueue *relay) {
    for (size_t i = 0; i < BUFFERS; i++)
        free(relay->buffers[i]);
    pthread_mutex_destroy(&relay->lock);
    pthread_cond_destroy(&relay->changed);
    free(relay);
}

EncodeQueue *encode_queue_create(Encoder *encoder, ImageSize size, PixelEncoding pixels,
                                 FrameListener listener, Report *report) {
    EncodeQueue *relay = rt_alloc(1, sizeof *relay);
    relay->encoder = encoder;
    relay->listener = listener;
    for (size_t i = 0; i < BUFFERS; i++)
        relay->buffers[i] =
            rt_alloc((size_t)size.width * (size_t)size.height + PADDING, bytes_per_pixel(pixels));
    pthread_mutex_init(&relay->lock, NULL);
    pthread_cond_init(&relay->changed, NULL);
    int error = pthread_create(&relay->thread, NULL, encode_frames, relay);
    if (!error)
        return relay;
    rt_fail(report, "cannot start the encoding thread: %s", strerror(error));
    destroy(relay);
    return NULL;
}

uint8_t *encode_queue_acquire_buffer(EncodeQueue *relay) {
    pthread_mutex_lock(&relay->lock);
    while (!relay->failed && relay->submitted - relay->encoded == BUFFERS)
        pthread_cond_wait(&relay->changed, &relay->lock);
    uint8_t *buffer = relay->failed ? NULL : relay->buffers[relay->submitted % BUFFERS];
    pthread_mutex_unlock(&relay->lock);
    return buffer;
}

void encode_queue_submit(EncodeQueue *relay, int64_t frame) {
    pthread_mutex_lock(&relay->lock);
    relay->frames[relay->submitted++ % BUFFERS] = frame;
    pthread_cond_broadcast(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
}

bool encode_queue_finish(EncodeQueue *relay, Report *report) {
    pthread_mutex_lock(&relay->lock);
    relay->finishing = true;
    pthread_cond_broadcast(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
    pthread_join(relay->thread, NULL);
    bool encoded = !relay->failed || rt_fail(report, "%s", relay->failure.message);
    destroy(relay);
    return encoded;
}

// Hands frames to an encoder on its own thread, so that one is encoded while the next is drawn.
#pragma once

#include "media/encoder.h"

typedef struct EncodeQueue EncodeQueue;

// It is called on that thread, once the encoder has taken a frame. All zeroes is none.
typedef struct {
    void (*on_frame_encoded)(void *user, int64_t frame);
    void *user;
} FrameListener;

EncodeQueue *encode_queue_create(Encoder *encoder, ImageSize size, PixelEncoding pixels,
                                 FrameListener listener, Report *report);
// A buffer to draw the next frame in. Waits while all are in use. NULL once encoding has failed.
uint8_t *encode_queue_acquire_buffer(EncodeQueue *relay);
void encode_queue_submit(EncodeQueue *relay, int64_t frame);
// Waits for what was submitted, and frees the relay. Fails if encoding did.
bool encode_queue_finish(EncodeQueue *relay, Report *report);

// Passes frames to an encoder on a thread of its own, so that one frame is encoded while the next
// is drawn. Call all of these functions from one thread.
#pragma once

#include "media/encoder.h"

typedef struct EncodeQueue EncodeQueue;

// Nothing else may use `encoder` until encode_queue_finish has returned.
EncodeQueue *encode_queue_create(Encoder *encoder, ImageSize size, PixelEncoding pixel_encoding,
                                 Report *report);
// Returns a buffer for the next frame's pixels, and waits if all buffers are in use. Returns NULL
// once encoding has failed.
uint8_t *encode_queue_acquire_buffer(EncodeQueue *queue);
// Queues the buffer that was last acquired, with the frame's sound or NULL.
void encode_queue_submit(EncodeQueue *queue, int64_t frame, AudioSample *adopted_samples);
// Waits for the frames that were submitted, and destroys the queue. Fails if encoding did.
bool encode_queue_finish(EncodeQueue *queue, Report *report);

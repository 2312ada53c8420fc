// Hands frames to an encoder on its own thread, so that one is encoded while the next is drawn.
#pragma once

#include "media/encoder.h"

typedef struct Relay Relay;

// It is called on that thread, once the encoder has taken a frame. All zeroes is none.
typedef struct {
    void (*hear)(void *user, int64_t frame);
    void *user;
} FrameListener;

Relay *relay_start(Encoder *encoder, Size size, PixelKind pixels, FrameListener listener,
                   Report *report);
// A buffer to draw the next frame in. Waits while all are in use. NULL once encoding has failed.
uint8_t *relay_borrow(Relay *relay);
void relay_submit(Relay *relay, int64_t frame);
// Waits for what was submitted, and frees the relay. Fails if encoding did.
bool relay_finish(Relay *relay, Report *report);

// Hands frames to an encoder on its own thread, so that one is encoded while the next is drawn.
#pragma once

#include "media/encoder.h"

typedef struct Relay Relay;

Relay *relay_start(Encoder *encoder, Size size, Report *report);
// A buffer to draw the next frame in. Waits while all are in use. NULL once encoding has failed.
uint8_t *relay_borrow(Relay *relay);
void relay_submit(Relay *relay, int64_t frame);
// Waits for what was submitted, and frees the relay. Fails if encoding did.
bool relay_finish(Relay *relay, Report *report);

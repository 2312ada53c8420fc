// The one frame function: a pure function of the replay, the shot and the frame's number.
#pragma once

#include "film/exposure.h"

typedef struct Film Film;

// Needs a current GL context. The shoot and the report, which hears warnings, must outlive it.
// It makes ready for `first_frame`, but can draw any.
Film *film_create(const Shoot *shoot, int64_t first_frame, Report *report);
void film_destroy(Film *film);
// Goes on with another shoot of the same reels, or another size. Every frame must have been
// collected.
void film_use(Film *film, const Shoot *shoot);

// Draws a frame. One more may be drawn before it is collected, so that a GPU is never idle.
bool film_expose(Film *film, int64_t frame, Exposure *exposure, Report *report);
// The earliest frame not yet collected, with its bars and overlays: the output's kind of pixels,
// top row first.
bool film_collect(Film *film, uint8_t *pixels, Report *report);

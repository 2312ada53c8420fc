// The one frame function: a pure function of the replay, the shot and the frame's number.
#pragma once

#include "film/exposure.h"

typedef struct FilmRenderer FilmRenderer;

// Needs a current GL context. The shoot and the report, which hears warnings, must outlive it.
// It makes ready for `first_frame`, but can draw any.
FilmRenderer *film_renderer_create(const PreparedShot *shoot, int64_t first_frame, Report *report);
void film_renderer_destroy(FilmRenderer *film);
// Goes on with another shoot of the same reels, or another size. Every frame must have been
// collected.
void film_renderer_set_shot(FilmRenderer *film, const PreparedShot *shoot);

// Draws a frame. One more may be drawn before it is collected, so that a GPU is never idle.
bool film_renderer_draw_frame(FilmRenderer *film, int64_t frame, FrameRequest *exposure,
                              Report *report);
// The earliest frame not yet collected, with its bars and overlays: the output's kind of pixels,
// top row first.
bool film_renderer_read_frame(FilmRenderer *film, uint8_t *pixels, Report *report);

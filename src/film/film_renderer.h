// Draws a shot's frames, for the exporter and the editor alike. A frame is a pure function of the
// replay, the shot and the frame's number.
#pragma once

#include "camera/prepared_shot.h"
#include "film/frame_request.h"

typedef struct FilmRenderer FilmRenderer;

// Every function here needs the same GL context to be current.
// The shot and the report, which hears warnings, must outlive the renderer. It loads the replay of
// `first_frame`, but can draw any frame.
FilmRenderer *film_renderer_create(const PreparedShot *shot, int64_t first_frame, Report *report);
void film_renderer_destroy(FilmRenderer *film);
// Goes on with another shot from the same ReplayCache, or with another size. Every frame that was
// drawn must have been read.
void film_renderer_set_shot(FilmRenderer *film, const PreparedShot *shot);

// Draws a frame. One more may be drawn before this one is read, so that a GPU is never idle.
bool film_renderer_draw_frame(FilmRenderer *film, int64_t frame, FrameRequest *request,
                              Report *report);
// Reads the earliest frame that has not been read, and adds its letterbox bars and overlays. The
// pixels have the output's size and encoding, with the top row first.
bool film_renderer_read_frame(FilmRenderer *film, uint8_t *pixels, Report *report);

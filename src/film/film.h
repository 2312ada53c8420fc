// The one frame function: a pure function of the replay, the shot and the frame's number.
#pragma once

#include "camera/shoot.h"

typedef struct Film Film;

// Needs a current GL context. The shoot and the report, which hears warnings, must outlive it.
// It makes ready for `first_frame`, but can draw any.
Film *film_create(const Shoot *shoot, int64_t first_frame, Report *report);
void film_destroy(Film *film);

typedef struct {
    uint8_t *pixels;                 // to fill: sRGB, four bytes a pixel, top row first
    bool (*should_stop)(void *user); // asked between sub-frames; may be NULL
    void *user;
    int sub_frames; // set to how many were drawn
} Exposure;

bool film_render(Film *film, int64_t frame, Exposure *exposure, Report *report);

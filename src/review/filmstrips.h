// Filmstrips: small pictures of the ticks around the worst findings, for the report's page.
// A tick is one instant at which the camera is measured, usually one step of the game. A side is
// one of the films that the report compares.
#pragma once

#include "review/comparison.h"

enum { FILMSTRIP_FRAMES = 7 };

typedef struct {
    const Finding *finding; // borrowed from one side of the comparison
    size_t frame_count;
    size_t ticks[FILMSTRIP_FRAMES];
    // Every side is drawn at those ticks. A picture is empty if the page had no room for it.
    Bytes jpegs[MAX_COMPARISON_SIDES][FILMSTRIP_FRAMES];
} Filmstrip;

typedef ARRAY(Filmstrip) Filmstrips;

typedef struct {
    const char *device;              // as for gl_context_create
    bool (*should_stop)(void *user); // polled while drawing; `user` is NULL
} FilmstripOptions;

// Creates a GL context of its own, if there is anything to draw.
bool filmstrips_draw(Filmstrips *strips, const Comparison *comparison, FilmstripOptions options,
                     Report *report);
void filmstrips_free(Filmstrips *strips);

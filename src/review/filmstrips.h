// Pictures of the ticks around the worst findings, for the page.
#pragma once

#include "review/comparison.h"

enum { FILMSTRIP_FRAMES = 7 };

typedef struct {
    size_t side;
    const Finding *finding;
    size_t frame_count, ticks[FILMSTRIP_FRAMES];
    Bytes jpegs[2][FILMSTRIP_FRAMES]; // JPEG, for each side of the comparison
} Filmstrip;

typedef ARRAY(Filmstrip) Filmstrips;

typedef struct {
    const char *device; // as render/context.h has it
    bool (*should_stop)(void *user);
} FilmstripOptions;

// Makes a GL context of its own, if there is anything to draw. Free them even on failure.
bool filmstrips_draw(Filmstrips *strips, const Comparison *comparison, FilmstripOptions darkroom,
                     Report *report);
void filmstrips_free(Filmstrips *strips);

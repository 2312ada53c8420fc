// Draws two films side by side, under their labels. Its functions match those of FilmRenderer.
#pragma once

#include "film/film_renderer.h"

typedef struct SideBySide SideBySide;

// Each film keeps its picture's shape, and gets half of the first film's frame. The shots, the
// labels and the report must outlive the result.
SideBySide *side_by_side_create(const PreparedShot *const shots[2], const char *const labels[2],
                                int64_t first_frame, Report *report);
void side_by_side_destroy(SideBySide *side_by_side);
bool side_by_side_draw_frame(SideBySide *side_by_side, int64_t frame, FrameRequest *request,
                             Report *report);
// The pixels are 8-bit sRGB.
bool side_by_side_read_frame(SideBySide *side_by_side, uint8_t *pixels, Report *report);

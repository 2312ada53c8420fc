// One film, or two side by side under their labels. It is used as a Film is.
#pragma once

#include "film/film_renderer.h"

typedef struct SideBySide SideBySide;

// With no second shoot, it is the first alone. Otherwise each keeps its picture's shape, and gets
// half of the first's frame. Those and the labels must outlive it.
SideBySide *side_by_side_create(const PreparedShot *const shoots[2], const char *const labels[2],
                                int64_t first_frame, Report *report);
void side_by_side_destroy(SideBySide *spread);
bool side_by_side_draw_frame(SideBySide *spread, int64_t frame, FrameRequest *exposure,
                             Report *report);
bool side_by_side_read_frame(SideBySide *spread, uint8_t *pixels, Report *report);

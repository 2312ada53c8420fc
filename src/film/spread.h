// One film, or two side by side under their labels. It is used as a Film is.
#pragma once

#include "film/film.h"

typedef struct Spread Spread;

// With no second shoot, it is the first alone. Otherwise each keeps its picture's shape, and gets
// half of the first's frame. Those and the labels must outlive it.
Spread *spread_create(const Shoot *const shoots[2], const char *const labels[2],
                      int64_t first_frame, Report *report);
void spread_destroy(Spread *spread);
bool spread_expose(Spread *spread, int64_t frame, Exposure *exposure, Report *report);
bool spread_collect(Spread *spread, uint8_t *pixels, Report *report);

// A frame with its neighbours showing through: the one before in red, and the one after in blue.
#pragma once

#include "film/film.h"

// As film_expose and then film_collect, but with no blur. A neighbour across a cut is left out.
bool onion_draw(Film *film, const Timeline *timeline, int64_t frame, Exposure exposure,
                uint8_t *pixels, Report *report);

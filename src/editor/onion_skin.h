// A frame with its neighbours showing through: the one before in red, and the one after in blue.
#pragma once

#include "film/film_renderer.h"

// As film_renderer_draw_frame and then film_renderer_read_frame, but with no blur. A neighbour
// across a cut is left out.
bool onion_draw(FilmRenderer *film, const Timeline *timeline, int64_t frame, FrameRequest exposure,
                uint8_t *pixels, Report *report);

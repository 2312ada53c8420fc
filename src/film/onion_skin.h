// Onion skin: a frame with its neighbours showing through, the previous in red and the next in
// blue.
#pragma once

#include "film/film_renderer.h"

// Draws and reads back one frame, without motion blur, as RGBA bytes. A neighbour that
// is in another clip is left out.
bool onion_skin_draw(FilmRenderer *renderer, const Timeline *timeline, int64_t frame,
                     FrameRequest request, uint8_t *pixels, Report *report);

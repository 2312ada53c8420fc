// Where in the pixel, on the lens and on the sun each sub-frame takes its sample.
#pragma once

#include "render/renderer.h"

// Fills in sub-frame `index` of a round of `count`. A round of one is the centre of all three.
// Every aligned run of 2^k sub-frames is even over the pixel, and their order is scrambled, so that
// no speed of motion can keep in step with it. `patch` is the radius of lens that each is smeared
// over.
void jitter_place(SubFrame *sub_frame, PixelFilter filter, int index, int count, double patch);

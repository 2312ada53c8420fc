// Where in the pixel, on the lens and on the sun each sub-frame takes its sample.
#pragma once

#include "render/frame.h"

// Sets the `jitter`, `lens_point`, `sun_point` and `dither` of sub-frame `index` in a round of
// `count`. A round of one gets the centre of each.
//
// Every aligned run of 2^k sub-frames is spread evenly over the pixel. Their order is scrambled, so
// that no speed of motion can keep in step with it. `lens_patch_radius` is as in BlurFilter.
void jitter_sub_frame(SubFrame *sub_frame, PixelFilter filter, int index, int count,
                      double lens_patch_radius);

// How the shutter interval is cut into slices, and what each slice weighs.
#pragma once

#include "render/frame.h"

// Slice `index` of `count` equal ones. Only the members that concern the shutter are set.
BlurFilter shutter_slice(ShutterShape shape, int index, int count);
// The weight of a sub-frame that is blurred over the slice, or that is just its central instant.
double shutter_slice_weight(const BlurFilter *slice, bool is_blurred);

// How the shutter is cut into slices, and what each weighs.
#pragma once

#include "render/renderer.h"

// Slice `index` of `count` equal ones. Fills in what concerns the shutter.
Smear shutter_slice(ShutterShape shape, int index, int count);
double shutter_weight(const Smear *slice, bool smeared);

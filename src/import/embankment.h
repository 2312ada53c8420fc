// Ground for a track on the globe. Such a recording has no terrain, so whatever walks or drives up
// a hill would float over the flat land.
#pragma once

#include "import/take_builder.h"

// Gives the draft a level: a road under the path, with slopes down to the land, which is put at the
// path's lowest point. Each row starts with its time and its place, and then is 1 if it teleports.
void embankment_add(TakeBuilder *draft, RowSpan path);

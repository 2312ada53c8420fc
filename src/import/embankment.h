// Ground for a GPS track. Such a recording has no terrain, so whatever walks or drives up a hill
// would float over the flat land.
#pragma once

#include "import/path_row.h"
#include "import/take_builder.h"

// The column of a path that is not 0 in a row that the path teleports to.
enum { EMBANKMENT_PATH_TELEPORTS = PATH_SHARED_WIDTH };

// Gives the recording a level: a road under the path, with slopes down to the ground. The ground is
// put at the path's lowest point.
void embankment_add(TakeBuilder *builder, RowSpan path);

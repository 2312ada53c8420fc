// Split screen: a view for each of two to four subjects.
#pragma once

#include "camera/camera.h"

typedef struct Split Split;

// NULL on failure, with the cause in the crew's report.
Split *split_create(Crew *crew);
void split_destroy(Split *split);
// The cue is the timing's, within the crew's spell.
Framing split_frame(Split *split, const Focuser *focuser, Timing timing, Cue cue);
Division split_divide(Split *split, Cue cue);

// Split screen: a view for each of two to four subjects.
#pragma once

#include "camera/lens_controller.h"

typedef struct SplitScreen SplitScreen;

// NULL on failure, with the cause in the crew's report.
SplitScreen *split_create(CameraContext *crew);
void split_destroy(SplitScreen *split);
// The cue is the timing's, within the crew's spell.
CameraState split_frame(SplitScreen *split, const LensController *focuser, FilmInstant timing,
                        CameraTime cue);
ScreenPartition split_divide(SplitScreen *split, CameraTime cue);

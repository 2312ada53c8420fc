// A split screen: a view for each of two to four subjects, in a grid or in Voronoi cells.
#pragma once

#include "camera/camera.h"
#include "camera/lens_controller.h"

typedef struct SplitScreen SplitScreen;

// Returns NULL on failure, with the cause in the context's report. The split screen must be
// destroyed before the context's pool is freed.
SplitScreen *split_screen_create(CameraContext *context);
void split_screen_destroy(SplitScreen *split);
// `time` is the instant, clamped to the context's segment.
CameraState split_screen_evaluate(SplitScreen *split, const LensController *lens,
                                  FilmInstant instant, CameraTime time);
ScreenPartition split_screen_partition(SplitScreen *split, CameraTime time);

// A move from one clip's camera to the next's, in place of a cut. It swings round what the two are
// about, so it neither flies through that nor loses it.
#pragma once

#include "camera/camera.h"

typedef struct Blend Blend;

// Its memory is the later camera's.
Blend *blend_create(Camera *earlier, Camera *later);
// The later camera's own framing, once the blend is over.
CameraState blend_frame(Blend *blend, FilmInstant timing);
ScreenPartition blend_divide(Blend *blend, FilmInstant timing);

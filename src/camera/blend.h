// A move from one clip's camera to the next clip's, in place of a cut. It swings round the cameras'
// focus, so it neither flies through the focus nor loses sight of it.
#pragma once

#include "camera/camera.h"

typedef struct Blend Blend;

// The incoming camera's pool owns the blend.
Blend *blend_create(Camera *outgoing, Camera *incoming);
// The instants are in the incoming camera's clip. Once the blend is over, these give that camera's
// own results.
CameraState blend_evaluate(Blend *blend, FilmInstant instant);
ScreenPartition blend_partition(Blend *blend, FilmInstant instant);

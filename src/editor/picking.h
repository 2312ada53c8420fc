// Finds what is under a point of the picture.
#pragma once

#include "camera/lens.h"
#include "shot/replay_cache.h"

// Returns the body of the nearest entity whose bounds are under `point`. Failing that, it returns
// the entity whose centre is nearest to the point and within `tolerance`, in half heights of the
// picture; or else LEVEL_BODY. A part, such as a wheel, counts as the entity that carries it.
int pick_entity(const Scene *scene, const Lens *lens, SampleTime time, NdcPoint point,
                double tolerance);
// Returns where the ray through `point` hits the level or, if it does not, its position at
// `default_depth`.
Vec3 pick_position(const Replay *replay, const Lens *lens, SampleTime time, NdcPoint point,
                   double default_depth);

// What is under a point of the picture.
#pragma once

#include "camera/lens.h"
#include "shot/replay_cache.h"

// The entity whose box is met first, or else one whose middle is within `slack` of the spot; or
// LEVEL_BODY. A part, such as a wheel, counts as the entity that carries it.
int pick_entity(const Scene *scene, const Lens *lens, SampleTime moment, NdcPoint spot,
                double slack);
// Where the level is met; or, if it is not, the point at this depth.
Vec3 pick_place(const Replay *reel, const Lens *lens, SampleTime moment, NdcPoint spot,
                double depth);

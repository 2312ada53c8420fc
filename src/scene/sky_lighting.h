// The light that a sky sheds, from its colours or its pictures.
#pragma once

#include "model/image.h"
#include "scene/environment.h"

typedef struct {
    Vec3 ambient_cube[3][2]; // on a white surface that faces along each axis, and against it
    Vec3 zenith_reflection, horizon_reflection, ground_reflection; // what a mirror shows
} SkyLighting;

// `faces` are the six pictures of the environment's sky, or NULL. The light from above is the
// recording's `ambient`, if it names one; the sky then only varies it with direction.
SkyLighting sky_lighting_compute(const Environment *environment, const Image *faces);

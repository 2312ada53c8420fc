// The light that a sky sheds, from its colours or its pictures.
#pragma once

#include "model/image.h"
#include "scene/environment.h"

typedef struct {
    Vec3 facing[3][2];            // on a white surface that faces along each axis, and against it
    Vec3 zenith, horizon, ground; // what a mirror shows
} Skylight;

// `faces` are the six pictures of the environment's sky, or NULL. The light from above is the
// recording's `ambient`, if it names one; the sky then only varies it with direction.
Skylight skylight_of(const Environment *environment, const Image *faces);

// The ambient light and the reflections that come from a sky, be it a gradient or a sky box.
#pragma once

#include "model/image.h"
#include "scene/environment.h"

// Colours are linear.
typedef struct {
    // The brightness of a white surface that faces along an axis ([axis][0]), or against it
    // ([axis][1]).
    Vec3 ambient_cube[3][2];
    // What a mirror shows when it reflects a ray up, level or down.
    Vec3 zenith_reflection, horizon_reflection, ground_reflection;
} SkyLighting;

// `faces` are those of skybox_decode, or NULL. If the recording gives one ambient colour, that is
// the light from above, and the sky only varies it with direction.
SkyLighting sky_lighting_compute(const Environment *environment, const Image *faces);

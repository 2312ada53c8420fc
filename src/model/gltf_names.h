// glTF's names for the values of the model's enums, for both the reader and the writer.
#pragma once

#include "model/model.h"

// A field of view has no path of its own: it is animated through an extension.
static const char *const gltf_animation_path_names[] = {
    [ANIMATION_PATH_TRANSLATION] = "translation",
    [ANIMATION_PATH_ROTATION] = "rotation",
    [ANIMATION_PATH_SCALE] = "scale",
    [ANIMATION_PATH_WEIGHTS] = "weights",
};

static const char *const gltf_interpolation_names[] = {
    [INTERPOLATION_LINEAR] = "LINEAR",
    [INTERPOLATION_STEP] = "STEP",
    [INTERPOLATION_CUBIC_SPLINE] = "CUBICSPLINE",
};

static const char *const gltf_light_type_names[] = {
    [LIGHT_DIRECTIONAL] = "directional",
    [LIGHT_POINT] = "point",
    [LIGHT_SPOT] = "spot",
};

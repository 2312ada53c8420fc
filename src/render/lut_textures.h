// A colour look-up table on the GPU, for lut.glsl.
#pragma once

#include "render/gpu.h"
#include "shot/lut.h"

// All zeroes holds none.
typedef struct {
    const Lut *source; // it is only compared, to see whether the textures are up to date
    GLuint curves, cube;
} LutTextures;

// `lut` may be NULL.
LutOptions lut_shader_options(const Lut *lut);
// Uploads the table unless it is the one held, and binds it for the current program.
void lut_textures_bind(LutTextures *textures, Gpu *gpu, const Lut *lut, double strength);
void lut_textures_free(LutTextures *textures);

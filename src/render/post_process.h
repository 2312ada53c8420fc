// Turns summed light into the finished picture: bloom, tone mapping, the grade, the LUT and grain.
#pragma once

#include "render/bloom.h"
#include "render/lut_textures.h"

// All zeroes is ready for use.
typedef struct {
    Bloom bloom;
    LutTextures lut;
    Framebuffer sky_matte; // gives the alpha of a picture drawn as RENDER_FOREGROUND
    Framebuffer picture;   // in the output's pixel encoding, with its top row first
} PostProcess;

// For both of these, `light` is the whole picture's weighted sum.
void post_process_store_sky_matte(PostProcess *post, Gpu *gpu, const Framebuffer *light);
// Writes `picture`, and leaves it bound. `tone_table` is the recording's, or 0.
void post_process_draw(PostProcess *post, Gpu *gpu, const RenderFrame *frame,
                       const Framebuffer *light, GLuint tone_table);
void post_process_free(PostProcess *post);

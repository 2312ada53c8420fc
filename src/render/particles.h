// Draws the quads of scene/particle.h. They are uploaded once for each band, and the vertex shader
// moves them to each sub-frame's time.
#pragma once

#include "render/lighting.h"
#include "render/scene_targets.h"
#include "scene/particle.h"

// All zeroes is empty.
typedef struct {
    GLuint vertex_array, vertex_buffer, index_buffer;
    size_t indexed_count; // of the quads that the index buffer covers
} ParticleBuffer;

// What particles are drawn with.
typedef struct {
    const PassContext *pass;
    const FrameLighting *lighting;
    TextureCache *textures;
    const Framebuffer *gbuffer; // gives the depth against which they fade
} ParticlePass;

// Metres across a pixel, where clip-space w is 1.
static inline double lens_pixel_size(const Lens *lens, ImageSize size) {
    return 2 / (lens->scale_y * size.height);
}

// `vertices` has four for each quad.
void particle_buffer_upload(ParticleBuffer *buffer, const ParticleVertex *vertices,
                            size_t quad_count);
// Draws a run of quads into the bound framebuffer.
void particle_buffer_draw(const ParticleBuffer *buffer, const ParticlePass *particle_pass,
                          const Draw *draw);
void particle_buffer_free(ParticleBuffer *buffer);

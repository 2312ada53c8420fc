// Particles, trails and skid marks. They are uploaded once for each frame, and the vertex shader
// moves them to each sub-frame's time.
#pragma once

#include "render/pass.h"
#include "render/view.h"
#include "scene/effects.h"

// All zeroes is ready for particles_add_to_view.
typedef struct {
    ParticleVertices vertices;
    GLuint vertex_array, vertex_buffer;
} ParticleBuffer;

// Fills the buffer, and adds a transparent draw to the view for each emitter that it can see.
void particles_add_to_view(ParticleBuffer *particles, RenderView *view, const RenderFrame *frame,
                           const SkyLighting *sky_lighting);
// Draws one of those into the bound framebuffer.
void particles_draw(const ParticleBuffer *particles, const PassContext *pass, const Draw *draw,
                    bool has_fog);
void particles_free(ParticleBuffer *particles);

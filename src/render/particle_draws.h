// Gathers a band's particles, and turns them into draws.
#pragma once

#include "render/particles.h"

// Fills the buffer with the effects, trails and clouds that the view can see, and adds transparent
// draws for them to it.
void particles_add_to_view(ParticleBuffer *buffer, RenderView *view, const RenderFrame *frame,
                           const LocalLights *lights);
// Fills the buffer with rain or snow, and draws that over the sum of a band's sub-frames.
void particles_add_weather_to_band(ParticleBuffer *buffer, const ParticlePass *particle_pass,
                                   const Framebuffer *band_sum);

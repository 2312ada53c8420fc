// What effects.c, effect_particles.c and effect_ribbons.c share.
#pragma once

#include "scene/effect_styles.h"

// One emitter, being built for one frame.
typedef struct {
    const Scene *scene;
    const Emitter *emitter;
    const ParticleView *view;
    ParticleQuads *quads;
    // The world times of the shutter, less any that are too far from the frame's own.
    double start_time, end_time;
} EffectBuilder;

// Nothing is emitted after the recording ends.
Placement emitter_place(const Scene *scene, const Emitter *emitter, SampleTime time);
double emitter_strength(const Emitter *emitter, SampleTime time); // from 0 to 1
Vec3 emitter_velocity(const Scene *scene, const Emitter *emitter, SampleTime time);

typedef ARRAY(double) TimeList;

// The world times in a range at which the emitter starts to exist. The caller frees the items.
TimeList emitter_start_times(const Scene *scene, const Emitter *emitter, double from, double to);

void effect_add_particles(const EffectBuilder *effect, const ParticleLayer *layer, int layer_index);
void effect_add_ribbon(const EffectBuilder *builder, const RibbonStyle *style);
void effect_add_beam(const EffectBuilder *builder);

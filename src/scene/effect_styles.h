// What each kind of effect is made of. Lengths are in units of the emitter's size, and times in
// units of its lifetime.
#pragma once

#include "scene/particle.h"

typedef enum {
    SPAWN_STREAM,   // at a steady rate, while the emitter exists
    SPAWN_BURST,    // all together, each time that it appears
    SPAWN_ATTACHED, // never born: they stand at evenly spaced ages, and move with the emitter
} SpawnMode;

// Pieces that a burst throws out along arcs, and from which its particles start.
typedef struct {
    int count; // 0 if the particles start at the emitter
    double speed, drag, gravity;
} SubEmitters;

// One set of similar particles.
typedef struct {
    SpawnMode spawn;
    Sprite sprite;
    double count;     // alive at once, or in one burst. A list of layers ends with 0
    double lifetime;  // the longest
    double delay;     // of a burst: its particles start evenly within this time
    double variation; // from 0 to 1: how much lower a size, a speed or a lifetime may be
    SubEmitters sub_emitters;

    Vec3 box;                   // the half extents of the space in which they start
    Vec3 velocity;              // along the emitter's axes
    double spread_radians;      // from that velocity, at the most
    double random_speed;        // up to this much is added in any direction
    double inherited_velocity;  // the fraction of its emitter's that a particle keeps
    double drag;                // its velocity falls by a factor of e in 1 / drag
    double upward_acceleration; // which drag does not limit
    double terminal_speed;      // upwards, which drag takes its velocity towards
    double spin_radians;        // in a unit of time, at the most

    double start_radius, end_radius;
    double growth_exponent; // of the fraction of its life. Under 1, it grows fastest at first
    double streak;          // it is stretched along this much time of its motion
    bool is_joined;         // it is stretched to meet those born before and after it

    Vec3 albedo; // all zeroes for the emitter's colour
    bool is_lit, is_additive;
    double opacity;
    double glow;                 // it emits this many times the emitter's colour
    double start_heat, end_heat; // see ParticleVertex. It cools fastest at first
    double cooling_time;         // the fraction of its life that this takes; 0 for all of it
    double fade_in, fade_out;    // fractions of its life
    double end_erosion;
} ParticleLayer;

// A strip along the path of the emitter.
typedef struct {
    Sprite sprite;
    double opacity; // 0 if the effect has no ribbon
    double glow;    // 0 if it is lit instead
    double end_width;
    double fade_in; // a fraction of its life
    bool lies_on_ground;
} RibbonStyle;

typedef struct {
    Vec3 default_color;
    double default_size, default_lifetime_seconds;
    const ParticleLayer *layers; // or NULL
    RibbonStyle ribbon;
    double light; // on a white surface one size away, at its brightest; 0 for none
} EffectStyle;

const EffectStyle *effect_style(EffectKind kind);

enum { MAX_CUSTOM_LAYERS = 2 };

// The emitter's layers, or NULL. Those of EFFECT_PARTICLES are built in `storage`.
const ParticleLayer *emitter_layers(const Emitter *emitter,
                                    ParticleLayer storage[MAX_CUSTOM_LAYERS + 1]);

// Particles, and ribbons such as trails and skid marks.
//
// Each particle, and each segment of a ribbon, is born on a fixed grid of world times, and its path
// follows from its age and a seed. Nothing is simulated, so effects freeze, reverse and blur as
// everything else does.
#pragma once

#include "scene/scene.h"

// A corner of a particle's quad, or of a ribbon's segment. At an age of t seconds, it is at
// position + t velocity + t^2 (0, upward_acceleration, 0) / 2. It is then moved by `corner` times
// its radius, in the plane of the view.
typedef struct {
    float position[3];   // at birth, in metres from the camera
    float birth_seconds; // relative to the view's world time
    float velocity[3];
    float lifetime_seconds;
    float corner[2];                // each -1 or 1; a ribbon's edges have (-1, 0) and (1, 0)
    float start_radius, end_radius; // 0 for a ribbon
    float color[4];                 // linear and premultiplied, so an additive one has no alpha
    float upward_acceleration;
} ParticleVertex;

typedef ARRAY(ParticleVertex) ParticleVertices; // each three make a triangle

// What effects need to know of the frame that they are built for.
typedef struct {
    Vec3 camera_position;
    double world_time;
    double shutter_start_time, shutter_end_time; // the earliest and latest world times
    // At a distance d, a pixel is d * pixel_size_per_metre + ortho_pixel_size metres wide.
    double pixel_size_per_metre, ortho_pixel_size;
    Vec3 incident_light; // falls on the effects that are not emissive
} ParticleView;

// An emitter with the default colour, size and lifetime of its kind.
Emitter emitter_default(int body, EffectKind kind);
// False only if nothing that the emitter has emitted can be seen in a frame at this world time.
bool emitter_may_be_visible(const Scene *scene, const Emitter *emitter, double world_time);
// Appends the particles or ribbon segments that can be seen during the shutter. Returns their
// bounds, relative to the camera.
Box emitter_add_vertices(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                         ParticleVertices *vertices);

// Trails, skid marks and particles. Each bit of one is born on a fixed grid of world times, and its
// path follows from its age and a seed. So effects freeze, reverse and blur as all else does.
#pragma once

#include "scene/scene.h"

// A corner of a particle, or of a stretch of ribbon. At an age of t seconds it is at
// position + t velocity + t^2 (0, lift, 0) / 2, and then `corner` times its radius across the view.
typedef struct {
    float position[3], birth_seconds;    // metres from the view's origin; seconds from its time
    float velocity[3], lifetime_seconds; // seconds
    float corner[2];                     // a ribbon's sides have (-1, 0) and (1, 0)
    float start_radius, end_radius;      // 0 for a ribbon
    float color[4];                      // linear and premultiplied, so a glow has no alpha
    float upward_acceleration;
} ParticleVertex;

typedef ARRAY(ParticleVertex) ParticleVertices; // three make a triangle

typedef struct {
    Vec3 camera_position;                          // the camera's place
    double world_time;                             // the frame's
    double shutter_start_time, shutter_end_time;   // world times of its shutter
    double pixel_size_per_metre, ortho_pixel_size; // a pixel is taper x distance + flat metres wide
    Vec3 incident_light;                           // on what does not glow
} ParticleView;

Emitter emitter_default(int body, EffectKind kind);
// False only if nothing that it gives off can be seen in a frame at this world time.
bool emitter_may_be_visible(const Scene *scene, const Emitter *emitter, double time);
// Adds what of it can be seen during the shutter, and returns the bounds of that from the origin.
Box emitter_add_vertices(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                         ParticleVertices *wisps);

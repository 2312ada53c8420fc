// What effects, weather and clouds are drawn with: textured quads, built for one frame.
#pragma once

#include "scene/scene.h"
#include "scene/sprite_atlas.h"

// A time of birth or death that no shutter reaches.
#define FOREVER_SECONDS 1e20F

// A corner of a quad, as shaders/particle.vert takes it. Times are world seconds from the frame's
// own, and positions are metres from the camera.
typedef struct {
    float position[3], time; // where it is, and when. All else is as it is at that time too
    float velocity[3], upward_acceleration;
    float stretch[3];                // half of the length by which a round sprite is stretched
    float angle;                     // by which it is turned in the plane that faces the camera
    float radius, radius_per_second; // 0 for a ribbon, whose corners are where they are given
    float birth_time, death_time;    // it is drawn only between these
    // Colours are linear, and premultiplied by the opacity. An additive quad hides nothing.
    float albedo[3], opacity;
    float emission[3];
    float heat; // above 0 it is fire, whose emission is whiter and brighter where it is hotter
    float lamp_light[3];
    float erosion;   // from 0 to 1: it has lost the parts of its sprite that are thinner than this
    float corner[2]; // each -1 or 1
    float uv[2];
} ParticleVertex;

// Its corners are in the order of a triangle strip.
typedef struct {
    ParticleVertex corners[4];
    Box bounds;                     // relative to the camera, while the shutter is open
    const MaterialTexture *texture; // NULL for the sprite atlas
    int moves_with;                 // the body whose motion on screen it shares most
    bool lies_on_ground;            // it is drawn under all else
} ParticleQuad;

typedef ARRAY(ParticleQuad) ParticleQuads;

// What is needed to know of the frame that quads are built for.
typedef struct {
    Vec3 camera_position;
    double world_time;
    double shutter_start_time, shutter_end_time; // the earliest and latest world times
    // At a distance d, a pixel is d * pixel_size_per_metre + ortho_pixel_size metres wide.
    double pixel_size_per_metre, ortho_pixel_size;
} ParticleView;

static inline double particle_view_pixel_size(const ParticleView *view, double distance) {
    return view->pixel_size_per_metre * distance + view->ortho_pixel_size;
}

// Completes `quad` as a sprite that faces the camera, with `centre` at each corner, and appends it.
void particle_add_sprite(ParticleQuads *quads, const ParticleView *view, ParticleQuad quad,
                         const ParticleVertex *centre, UvRect cell);

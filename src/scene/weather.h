// Rain, snow and lightning. Drops and flakes lie on a lattice that repeats through the world and
// falls with them, so each is at a place that follows from the time alone.
#pragma once

#include "scene/collision.h"
#include "scene/particle.h"

// The camera, as the shutter opens and as it closes.
typedef struct {
    Affine to_world[2];
    Affine centre_to_world;
    double cone_cosine;            // nothing farther than this from the view's axis is on screen
    double aperture_radius;        // metres
    double inverse_focus_distance; // in 1 / metres
    double scale;                  // the size of the subject, where a person's is 1
} WeatherCamera;

// Appends the drops or flakes near the camera that no roof keeps off. They are so small that each
// is simply stretched along its motion on screen, and needs no other blur.
void weather_add_quads(const Scene *scene, CollisionWorld *collision, const ParticleView *view,
                       const WeatherCamera *camera, ParticleQuads *quads);
// The light that lightning adds to the sky, and to every surface.
Vec3 weather_lightning_at(const WeatherProperties *weather, double seconds_from_start);

// The light, sky and air that a take's header describes.
#pragma once

#include "base/vector.h"
#include "take/declarations.h"
#include "take/take.h"

enum { SKY_FACE_COUNT = 6 }; // right, left, up, down, front, back, as seen facing +Z

// Colours are linear.
typedef struct {
    bool uses_default_stage; // the recording asks for the stage, or names no background, sky or
                             // level
    GroundType ground;       // of the stage
    double ground_height;    // NAN to fit it to what moves
    bool has_background;
    Vec3 background_color;
    Vec3 zenith_color, horizon_color; // of the plain sky that is drawn otherwise
    bool has_gradient;
    const char *sky_assets[SKY_FACE_COUNT]; // the take's assets; NULL if there is no sky box
    Vec3 to_sun, sun_color; // a unit vector; the light on a white surface that faces it
    bool sun_casts_shadows;
    Vec3 ambient_color;
    bool has_ambient;
    Vec3 fog_color;
    double fog_start, fog_end, fog_max; // metres; the share of fog from `fog_end` on
    double fog_height, fog_base; // it thins by e in each height above its base; 0 for even fog
} Environment;

Environment environment_from_take(const Take *take);

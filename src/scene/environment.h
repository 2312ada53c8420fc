// The light, sky and air that a take's header describes.
#pragma once

#include "base/vector.h"
#include "take/members.h"
#include "take/take.h"

enum { SKY_FACES = 6 }; // right, left, up, down, front, back, as seen facing +Z

// Colours are linear.
typedef struct {
    bool is_bare;         // the recording asks for the stage, or names no background, sky or level
    Ground ground;        // of the stage
    double ground_height; // NAN to fit it to what moves
    bool has_background;
    Vec3 background;
    Vec3 zenith, horizon; // of the plain sky that is drawn otherwise
    bool has_gradient;
    const char *sky[SKY_FACES]; // the take's assets; NULL if there is no sky box
    Vec3 to_sun, sun;           // a unit vector; the light on a white surface that faces it
    bool shadows;
    Vec3 ambient;
    bool has_ambient;
    Vec3 fog;
    double fog_start, fog_end, fog_max; // metres; the share of fog from `fog_end` on
    double fog_height, fog_base; // it thins by e in each height above its base; 0 for even fog
} Environment;

Environment environment_of(const Take *take);

// The sky, light, fog, weather and look of a scene, as the renderer needs them.
#pragma once

#include "base/vector.h"
#include "take/declarations.h"
#include "take/take.h"

// Colours are linear, and lengths are in metres.
typedef struct {
    // The recording asks for the default stage, or has no background, sky box or level.
    bool uses_default_stage;
    GroundType ground;    // of the default stage
    double ground_height; // NAN to fit it to the entities

    bool has_background; // a flat colour replaces the sky
    Vec3 background_color;
    const char *sky_assets[CUBE_FACE_COUNT]; // names in the take; NULL if there is no sky box
    const char *panorama_asset;              // in place of those; or NULL
    double panorama_turn_radians;
    double sky_intensity;             // multiplies the pictures of either
    Vec3 zenith_color, horizon_color; // of the gradient that is drawn with none of those
    bool has_gradient;                // the recording chose one of those two colours

    Vec3 to_sun;    // a unit vector
    Vec3 sun_color; // the brightness of a white surface that faces the sun
    bool sun_casts_shadows;
    Vec3 ambient_color;
    bool has_ambient;       // the recording chose that colour
    bool has_ambient_faces; // it chose these, which replace that
    Vec3 ambient_faces[CUBE_FACE_COUNT];
    double ambient_intensity;
    bool lamps_cast_shadows;

    FogKind fog_kind;
    Vec3 fog_color;
    double fog_half_distance; // unless it is linear
    double fog_lamp_haze;
    double fog_start, fog_end; // distances from the camera
    double fog_max;            // the fog's opacity from `fog_end` on; 0 for no fog
    double fog_height; // the fog thins by a factor of e in each such height; 0 for uniform fog
    double fog_base;   // the height above which it thins

    RecordedLook look;
    WeatherProperties weather;
    CloudProperties clouds;
    uint64_t seed; // of the terrain and the clouds
} Environment;

// The result borrows the names of assets.
Environment environment_from_recording(const RecordingProperties *recording);

// Derives a scene's environment from a take's header.
#include "scene/environment.h"

Environment environment_from_recording(const RecordingProperties *recording) {
    Environment environment = {
        .uses_default_stage = recording->has_stage,
        .ground = recording->ground,
        .ground_height = recording->ground_height,
        .has_background = recording->has_background,
        .background_color = recording->background_color,
        .zenith_color = recording->zenith_color,
        .horizon_color = recording->horizon_color,
        .has_gradient = recording->has_sky_gradient,
        .to_sun = vec_normalize(recording->sun.direction),
        .sun_color = vec_scale(recording->sun.color, recording->sun.intensity),
        .sun_casts_shadows = recording->sun.casts_shadows,
        .ambient_color = recording->ambient_color,
        .has_ambient = recording->has_ambient,
        .has_ambient_faces = recording->has_ambient_faces,
        .ambient_intensity = recording->ambient_intensity,
        .lamps_cast_shadows = recording->lamps_cast_shadows,
        .panorama_asset = recording->panorama,
        .panorama_turn_radians = recording->panorama_turn_degrees * RADIANS_PER_DEGREE,
        .sky_intensity = recording->sky_intensity,
        .look = recording->look,
        .weather = recording->weather,
        .clouds = recording->clouds,
        .seed = (uint64_t)recording->seed,
        .fog_kind = recording->fog.kind,
        .fog_half_distance = recording->fog.half_distance,
        .fog_lamp_haze = recording->fog.lamp_haze,
        .fog_color = recording->fog.color,
        .fog_start = recording->fog.start,
        .fog_end = recording->fog.end,
        .fog_max = recording->fog.max_opacity,
        .fog_height = recording->fog.height,
        .fog_base = recording->fog.base,
    };
    for (int face = 0; face < CUBE_FACE_COUNT; face++) {
        environment.sky_assets[face] = recording->sky_images[face];
        environment.ambient_faces[face] = recording->ambient_faces[face];
    }
    return environment;
}

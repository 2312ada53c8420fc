#include "scene/environment.h"

#include "base/color.h"
#include "base/word_list.h"
#include "take/properties.h"

static Vec3 color_or(const Bytes *header, const char *key, Vec3 color) {
    rt_color_parse(rt_properties_get_text(header, key), &color);
    return color;
}

Environment environment_from_take(const Take *take) {
    static const char *const faces[SKY_FACE_COUNT] = {"sky.right", "sky.left",  "sky.up",
                                                      "sky.down",  "sky.front", "sky.back"};
    const Bytes *header = rt_take_header(take);
    Vec3 to_sun = vec_normalize(rt_properties_get_vector(header, "sun.direction", (Vec3){0}));
    int ground = rt_choices_find(rt_ground_names, rt_properties_get_text(header, "ground"));
    Environment environment = {
        .ground = ground < 0 ? GROUND_GRID : (GroundType)ground,
        .ground_height =
            rt_properties_get_number(header, "ground_height", ground == GROUND_SEA ? 0 : NAN),
        .to_sun = vec_length(to_sun) > 0 ? to_sun : vec_normalize((Vec3){0.45, 0.8, 0.4}),
        .sun_color = vec_scale(color_or(header, "sun.color", (Vec3){0.75, 0.7, 0.62}),
                               rt_properties_get_number(header, "sun.intensity", 1)),
        .sun_casts_shadows = rt_properties_get_boolean(header, "sun.shadows", true),
        .ambient_color = color_or(header, "ambient", (Vec3){0.34, 0.38, 0.45}),
        .has_ambient = rt_properties_get_text(header, "ambient") != NULL,
        .zenith_color = color_or(header, "zenith", (Vec3){0.1, 0.26, 0.62}),
        .horizon_color =
            color_or(header, "horizon", color_or(header, "fog.color", (Vec3){0.62, 0.72, 0.82})),
        .has_gradient =
            rt_properties_get_text(header, "zenith") || rt_properties_get_text(header, "horizon"),
        .fog_color = color_or(header, "fog.color", (Vec3){0.6, 0.7, 0.8}),
        .fog_start = rt_properties_get_number(header, "fog.start", 0),
        .fog_end = rt_properties_get_number(header, "fog.end", 1000),
        .fog_height = rt_properties_get_number(header, "fog.height", 0),
        .fog_base = rt_properties_get_number(header, "fog.base", 0),
    };
    bool has_fog = rt_properties_get_text(header, "fog.color") ||
                   rt_properties_get_number(header, "fog.end", 0) > 0;
    environment.fog_max = rt_properties_get_number(header, "fog.max", has_fog);
    environment.has_background =
        rt_color_parse(rt_properties_get_text(header, "background"), &environment.background_color);
    for (int i = 0; i < SKY_FACE_COUNT; i++)
        environment.sky_assets[i] = rt_properties_get_text(header, faces[i]);
    environment.uses_default_stage =
        rt_properties_get_boolean(header, "stage",
                                  !environment.has_background && !environment.sky_assets[0] &&
                                      !rt_properties_get_text(header, "level"));
    return environment;
}

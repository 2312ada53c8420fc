#include "scene/environment.h"

#include "base/choice.h"
#include "base/color.h"
#include "take/props.h"

static Vec3 color_or(const Bytes *header, const char *key, Vec3 color) {
    rt_color_parse(rt_props_text(header, key), &color);
    return color;
}

Environment environment_of(const Take *take) {
    static const char *const faces[SKY_FACES] = {"sky.right", "sky.left",  "sky.up",
                                                 "sky.down",  "sky.front", "sky.back"};
    const Bytes *header = rt_take_header(take);
    Vec3 to_sun = vec_unit(rt_props_vector(header, "sun.direction", (Vec3){0}));
    int ground = rt_choice_place(GROUND_NAMES, rt_props_text(header, "ground"));
    Environment environment = {
        .ground = ground < 0 ? GROUND_GRID : (Ground)ground,
        .ground_height = rt_props_number(header, "ground_height", ground == GROUND_SEA ? 0 : NAN),
        .to_sun = vec_length(to_sun) > 0 ? to_sun : vec_unit((Vec3){0.45, 0.8, 0.4}),
        .sun = vec_scale(color_or(header, "sun.color", (Vec3){0.75, 0.7, 0.62}),
                         rt_props_number(header, "sun.intensity", 1)),
        .shadows = rt_props_flag(header, "sun.shadows", true),
        .ambient = color_or(header, "ambient", (Vec3){0.34, 0.38, 0.45}),
        .has_ambient = rt_props_text(header, "ambient") != NULL,
        .zenith = color_or(header, "zenith", (Vec3){0.1, 0.26, 0.62}),
        .horizon =
            color_or(header, "horizon", color_or(header, "fog.color", (Vec3){0.62, 0.72, 0.82})),
        .has_gradient = rt_props_text(header, "zenith") || rt_props_text(header, "horizon"),
        .fog = color_or(header, "fog.color", (Vec3){0.6, 0.7, 0.8}),
        .fog_start = rt_props_number(header, "fog.start", 0),
        .fog_end = rt_props_number(header, "fog.end", 1000),
        .fog_height = rt_props_number(header, "fog.height", 0),
        .fog_base = rt_props_number(header, "fog.base", 0),
    };
    bool has_fog = rt_props_text(header, "fog.color") || rt_props_number(header, "fog.end", 0) > 0;
    environment.fog_max = rt_props_number(header, "fog.max", has_fog);
    environment.has_background =
        rt_color_parse(rt_props_text(header, "background"), &environment.background);
    for (int i = 0; i < SKY_FACES; i++)
        environment.sky[i] = rt_props_text(header, faces[i]);
    environment.is_bare = rt_props_flag(header, "stage",
                                        !environment.has_background && !environment.sky[0] &&
                                            !rt_props_text(header, "level"));
    return environment;
}

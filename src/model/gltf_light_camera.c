// Reads KHR_lights_punctual lights, and cameras.
#include "model/gltf_light_camera.h"

#include "io/setting_values.h"
#include "model/gltf_names.h"

// These two are in the units of Light.color, which are glTF's intensity over pi.
static const double DAYLIGHT_BRIGHTNESS = 3 / PI, MAX_SUN_BRIGHTNESS = 10 / PI;

static LightKind read_light_kind(const json_t *json) {
    for (LightKind kind = LIGHT_DIRECTIONAL; kind <= LIGHT_SPOT; kind++) {
        if (glb_string_equals(json, "type", gltf_light_type_names[kind]))
            return kind;
    }
    return LIGHT_NONE;
}

// A NULL `json` gives LIGHT_NONE.
static Light read_light(const json_t *json) {
    double intensity = clamp(glb_number(json, "intensity", 1), 0, 1e12);
    double color[3] = {1, 1, 1};
    rt_json_get_numbers(json_object_get(json, "color"), color, 3);
    for (int i = 0; i < 3; i++)
        color[i] = clamp(color[i], 0, 1) * intensity / PI;
    const json_t *spot = json_object_get(json, "spot");
    double outer_radians = clamp(glb_number(spot, "outerConeAngle", PI / 4), 0, PI / 2);
    double inner_radians = clamp(glb_number(spot, "innerConeAngle", 0), 0, outer_radians);
    const json_t *extras = json_object_get(json, "extras");
    return (Light){.kind = read_light_kind(json),
                   .color = vec_load(color),
                   .range = clamp(glb_number(json, "range", 0), 0, 1e9),
                   .inner_cone_radians = inner_radians,
                   .outer_cone_radians = outer_radians,
                   .radius = clamp(glb_number(extras, "retake_radius", 0), 0, 1e9),
                   .fades_linearly = glb_string_equals(extras, "retake_fade", "linear"),
                   .casts_no_shadow = json_is_false(json_object_get(extras, "retake_shadow"))};
}

static void read_camera(const json_t *json, Node *node) {
    const json_t *orthographic = json_object_get(json, "orthographic");
    if (orthographic) {
        node->ortho_height = clamp(2 * fabs(glb_number(orthographic, "ymag", 1)), 1e-6, 1e9);
    } else {
        double fov_radians = glb_number(json_object_get(json, "perspective"), "yfov", 1);
        node->fov_degrees = clamp(fov_radians / RADIANS_PER_DEGREE, 0.01, 179);
    }
}

void gltf_read_light_and_camera(const Glb *glb, const json_t *json, Node *node) {
    const json_t *lights =
        json_object_get(glb_extension(glb->json, GLTF_LIGHTS_EXTENSION), "lights");
    const json_t *light_index =
        json_object_get(glb_extension(json, GLTF_LIGHTS_EXTENSION), "light");
    node->light = read_light(json_array_get(lights, glb_unsigned(light_index, SIZE_MAX)));

    size_t camera_index = glb_unsigned(json_object_get(json, "camera"), SIZE_MAX);
    const json_t *camera = json_array_get(json_object_get(glb->json, "cameras"), camera_index);
    if (camera)
        read_camera(camera, node);
}

void gltf_normalise_lights(Model *model) {
    double sun_brightness = 0;
    EACH (node, model->nodes) {
        Vec3 color = node->light.color;
        if (node->light.kind == LIGHT_DIRECTIONAL)
            sun_brightness = fmax(sun_brightness, fmax(color.x, fmax(color.y, color.z)));
    }
    EACH (node, model->nodes) {
        Light *light = &node->light;
        if (sun_brightness > MAX_SUN_BRIGHTNESS)
            light->color = vec_scale(light->color, DAYLIGHT_BRIGHTNESS / sun_brightness);
        if (light->range == 0)
            light->range = light_default_range(light->color);
    }
}

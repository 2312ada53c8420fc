#include "model/gltf_light_camera.h"

#include "base/word_list.h"
#include "io/settings_json.h"

// As the light on a white surface: an intensity of 3, and of 10.
static const double DAYLIGHT = 3 / PI, BRIGHTEST_SUN = 10 / PI;

static Light light_of(const json_t *json) {
    const char *type = json_string_value(json_object_get(json, "type"));
    const json_t *spot = json_object_get(json, "spot");
    double color[3] = {1, 1, 1};
    rt_json_get_numbers(json_object_get(json, "color"), color, 3);
    for (int i = 0; i < 3; i++)
        color[i] = clamp(color[i], 0, 1) * clamp(glb_number(json, "intensity", 1), 0, 1e12) / PI;
    double outer = clamp(glb_number(spot, "outerConeAngle", PI / 4), 0, PI / 2);
    return (Light){(LightKind)(1 + rt_word_list_find("directional|point|spot", type)),
                   vec_load(color), clamp(glb_number(json, "range", 0), 0, 1e9),
                   clamp(glb_number(spot, "innerConeAngle", 0), 0, outer), outer};
}

void gltf_read_light_and_camera(const Glb *glb, const json_t *json, Node *node) {
    static const char name[] = "KHR_lights_punctual";
    node->light = light_of(json_array_get(
        json_object_get(glb_extension(glb->json, name), "lights"),
        glb_unsigned(json_object_get(glb_extension(json, name), "light"), SIZE_MAX)));
    const json_t *camera = json_array_get(json_object_get(glb->json, "cameras"),
                                          glb_unsigned(json_object_get(json, "camera"), SIZE_MAX));
    const json_t *flat = json_object_get(camera, "orthographic");
    double yfov = glb_number(json_object_get(camera, "perspective"), "yfov", 1);
    if (flat)
        node->ortho_height = clamp(2 * fabs(glb_number(flat, "ymag", 1)), 1e-6, 1e9);
    else if (camera)
        node->fov_degrees = clamp(yfov / RADIANS_PER_DEGREE, 0.01, 179);
}

void gltf_normalise_lights(Model *model) {
    double sun = 0;
    EACH (node, model->nodes) {
        Vec3 color = node->light.color;
        if (node->light.kind == LIGHT_DIRECTIONAL)
            sun = fmax(sun, fmax(color.x, fmax(color.y, color.z)));
    }
    EACH (node, model->nodes) {
        Light *light = &node->light;
        if (sun > BRIGHTEST_SUN)
            light->color = vec_scale(light->color, DAYLIGHT / sun);
        if (light->range == 0)
            light->range = light_default_range(light->color);
    }
}

// Builds each of the game's materials once.
#include "import/stk/materials.h"

#include "import/stk/textures.h"

// Its highlights with no gloss are as wide as those of this roughness.
static const double ROUGHNESS = 0.84;
// It mirrors only a quarter of the sky, which is most of what a surface with no gloss reflects.
static const double MATTE_SPECULAR = 0.35;
// A surface of colour C with the emission e also emits 10 e^3 C^2.
static const double GLOW_BOOST = 10;

// Any shader that is not listed here is opaque and lit.
static const struct {
    const char *name;
    AlphaMode alpha_mode;
    double glow;
} shaders[] = {
    {.name = "alphatest", .alpha_mode = ALPHA_CUTOUT},
    {.name = "grass", .alpha_mode = ALPHA_CUTOUT},
    {.name = "unlit", .alpha_mode = ALPHA_CUTOUT, .glow = 0.4}, // despite its name, it is lit too
    {.name = "alphablend", .alpha_mode = ALPHA_BLEND},
    {.name = "displace", .alpha_mode = ALPHA_BLEND},
    {.name = "additive", .alpha_mode = ALPHA_ADDITIVE},
};

static void add_map(StkModelBuilder *builder, const char *folder, const char *name,
                    TextureSlot slot, Material *material) {
    MaterialTexture *map = &material->textures[slot];
    *map = stk_get_texture(builder, folder, name, NULL);
    map->wrap[0] = material->textures[TEXTURE_BASE_COLOR].wrap[0];
    map->wrap[1] = material->textures[TEXTURE_BASE_COLOR].wrap[1];
}

static void add_surface_maps(StkModelBuilder *builder, const char *folder, const XmlElement *entry,
                             Material *material) {
    const bool is_off_by_day =
        xml_text_equals(entry, "shader", "dynamicnightbloom") && !builder->is_night;
    if (material->glow == 0 && !is_off_by_day)
        add_map(builder, folder, xml_text(entry, "gloss-map", ""), TEXTURE_GLOSS, material);
    if (material->alpha_mode == ALPHA_OPAQUE)
        add_map(builder, folder, xml_text(entry, "normal-map", ""), TEXTURE_NORMAL, material);
    material->specular = material->textures[TEXTURE_GLOSS].is_present ? 1 : MATTE_SPECULAR;
    material->roughness = ROUGHNESS;
    if (material->textures[TEXTURE_GLOSS].is_present || material->glow > 0)
        material->glow_boost = GLOW_BOOST;
}

static Material build_material(StkModelBuilder *builder, const char *folder,
                               const char *texture_name, const char *decal_name) {
    const XmlElement *entry = stk_builder_find_entry(builder, folder, texture_name);
    Material material = MATERIAL_DEFAULT;
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        if (xml_text_equals(entry, "shader", shaders[i].name)) {
            material.alpha_mode = shaders[i].alpha_mode;
            material.glow = shaders[i].glow;
        }
    }
    material.is_unlit = material_is_transparent(&material);
    material.is_double_sided = material.is_unlit || xml_text_equals(entry, "backface-culling", "N");
    material.textures[TEXTURE_BASE_COLOR] = stk_get_texture(builder, folder, texture_name, entry);
    if (!material.is_unlit)
        add_surface_maps(builder, folder, entry, &material);
    if (*decal_name) {
        material.textures[TEXTURE_FIRST_LAYER] = stk_get_texture(
            builder, folder, decal_name, stk_builder_find_entry(builder, folder, decal_name));
        material.textures[TEXTURE_FIRST_LAYER].uv_set = 1;
        material.layers[0] = TEXTURE_LAYER_DEFAULT;
    }
    return material;
}

// A key of `material_indices`, for free().
static char *make_key(const char *folder, const char *texture_name, const char *decal_name) {
    return rt_format("%s\n%s\n%s", folder, texture_name, decal_name);
}

int stk_get_material(StkModelBuilder *builder, const char *folder, const char *texture_name,
                     const char *decal_name) {
    if (!xml_text_equals(stk_builder_find_entry(builder, folder, texture_name), "shader", "decal"))
        decal_name = "";
    char *key = make_key(folder, texture_name, decal_name);
    int material = rt_name_map_find(&builder->material_indices, key);
    if (material < 0) {
        material = model_add_material(&builder->model,
                                      build_material(builder, folder, texture_name, decal_name));
        rt_name_map_set(&builder->material_indices, key, material);
    }
    free(key);
    return material;
}

// Those of grass say how far it sways.
bool stk_material_ignores_vertex_colors(const StkModelBuilder *builder, const char *folder,
                                        const char *texture_name) {
    const XmlElement *entry = stk_builder_find_entry(builder, folder, texture_name);
    return xml_text_equals(entry, "shader", "grass") || xml_text_equals(entry, "shader", "decal");
}

void stk_set_scrolling(StkModelBuilder *builder, const char *folder, const XmlElement *element) {
    char *key = make_key(folder, xml_text(element, "name", ""), "");
    int index = rt_name_map_find(&builder->material_indices, key);
    free(key);
    if (index < 0)
        return;
    double step_seconds = 0;
    if (xml_text_equals(element, "animByStep", "true"))
        step_seconds = fmax(xml_number(element, "dt", 0), 0);
    // "dx" and "dy" are for each step if there are steps, and otherwise for each second.
    double period_seconds = step_seconds > 0 ? step_seconds : 1;
    Material *material = &builder->model.materials.items[index];
    material->uv_scroll_step_seconds = step_seconds;
    material->uv_scroll_per_second[0] = xml_number(element, "dx", 0) / period_seconds;
    material->uv_scroll_per_second[1] = xml_number(element, "dy", 0) / period_seconds;
}

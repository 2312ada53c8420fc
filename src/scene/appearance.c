#include "scene/appearance.h"

#include "base/color.h"
#include "base/word_list.h"
#include "scene/effects.h"
#include "take/declarations.h"

static void finish_surface(Material *material, const Bytes *props) {
    double metallic = rt_properties_get_number(props, "metallic", NAN);
    double roughness = rt_properties_get_number(props, "roughness", NAN);
    if (isnan(metallic) && isnan(roughness))
        return;
    if (!isnan(metallic))
        material->metallic = clamp(metallic, 0, 1);
    if (!isnan(roughness) || material->specular == 0)
        material->roughness = isnan(roughness) ? 0.35 : clamp(roughness, 0, 1);
    material->specular = 1;
}

void appearance_apply_material(MeshPart *part, const Bytes *props, Vec3 color) {
    Material *material = &part->material;
    rt_color_parse(rt_properties_get_text(props, "color"), &color);
    double opacity = clamp(rt_properties_get_number(props, "opacity", 1), 0, 1);
    double glow = clamp(rt_properties_get_number(props, "glow", 0), 0, 1e4);
    material->base_color = vec_mul_components(material->base_color, color);
    material->is_unlit |= rt_properties_get_boolean(props, "unlit", false);
    part->is_billboard |= rt_properties_get_boolean(props, "billboard", false);
    finish_surface(material, props);
    if (glow > 0) {
        material->emissive = vec_scale(material->base_color, glow);
        material->textures[TEXTURE_EMISSIVE] = material->textures[TEXTURE_BASE_COLOR];
    }
    if (opacity < 1) {
        if (material->alpha_mode == ALPHA_OPAQUE)
            material->opacity = 1; // an opaque material's own alpha means nothing
        material->opacity *= opacity;
        material->alpha_mode =
            material->alpha_mode == ALPHA_ADDITIVE ? ALPHA_ADDITIVE : ALPHA_BLEND;
    }
}

void appearance_apply_image(PrefabCache *kits, MeshPart *part, const Bytes *props) {
    const char *name = rt_properties_get_text(props, "image");
    if (!name)
        return;
    const Scene *scene = kits->scene;
    MaterialTexture *map = &part->material.textures[TEXTURE_BASE_COLOR];
    *map = prefab_cache_get_texture(kits, name, &part->material.alpha_mode);
    map->is_pixelated = rt_properties_get_boolean(props, "pixelated", false);
    part->sprite_sheet = (SpriteSheet){
        (int)clamp(rt_properties_get_number(props, "sheet.columns", 1), 1, 4096),
        (int)clamp(rt_properties_get_number(props, "sheet.rows", 1), 1, 4096),
        clamp(rt_properties_get_number(props, "sheet.fps", 10), 0, 1000),
        rt_take_find(scene->take, KIND_ANIMATION, scene->bodies.items[part->body].name)};
    if (rt_properties_get_boolean(props, "reversed", false)) {
        part->local_transform.x = vec_scale(part->local_transform.x, -1);
        part->local_transform.z = vec_scale(part->local_transform.z, -1);
    }
}

static void add_lamp(Scene *scene, int body, const Bytes *props) {
    Vec3 color = UNIT_SCALE;
    bool has_color = rt_color_parse(rt_properties_get_text(props, "light.color"), &color);
    double range = rt_properties_get_number(props, "light.range", 0);
    double cone =
        clamp(rt_properties_get_number(props, "light.cone", 0), 0, 180) * RADIANS_PER_DEGREE;
    double intensity = rt_properties_get_number(props, "light.intensity",
                                                has_color || range > 0 || cone > 0 ? 5 : 0);
    if (!(intensity > 0))
        return;
    color = vec_scale(color, intensity);
    const Affine ahead = {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
    PUSH(scene->lights,
         (SceneLight){body,
                      -1,
                      ahead,
                      {cone > 0 ? LIGHT_SPOT : LIGHT_POINT, color,
                       range > 0 ? range : light_default_range(color), 0.35 * cone, 0.5 * cone}});
}

void appearance_add_light_and_emitter(Scene *scene, int body, const Bytes *props) {
    add_lamp(scene, body, props);
    int kind = rt_choices_find(rt_effect_names, rt_properties_get_text(props, "effect.kind"));
    if (kind < 0)
        return;
    Emitter emitter = emitter_default(body, (EffectKind)kind);
    rt_color_parse(rt_properties_get_text(props, "effect.color"), &emitter.color);
    emitter.size = fmax(rt_properties_get_number(props, "effect.size", emitter.size), 0);
    emitter.lifetime_seconds =
        clamp(rt_properties_get_number(props, "effect.seconds", emitter.lifetime_seconds), 0.01,
              MAX_EFFECT_SECONDS);
    PUSH(scene->emitters, emitter);
}

// Turns an entity's properties into changes of material, a sprite, a light and an emitter.
#include "scene/appearance.h"

#include "base/choices.h"
#include "scene/effects.h"

// A number that the entity does not declare is NAN. Declaring either of these two gives a material
// specular reflections, even if it was matte.
static void apply_metallic_roughness(Material *material, const EntityProperties *entity) {
    const double default_roughness = 0.35;
    if (isnan(entity->metallic) && isnan(entity->roughness))
        return;
    if (!isnan(entity->metallic))
        material->metallic = entity->metallic;
    if (!isnan(entity->roughness))
        material->roughness = entity->roughness;
    else if (material->specular == 0)
        material->roughness = default_roughness;
    material->specular = 1;
}

static void apply_opacity(Material *material, double opacity) {
    if (opacity >= 1)
        return;
    if (material->alpha_mode == ALPHA_OPAQUE)
        material->opacity = 1; // an opaque material's own alpha means nothing
    material->opacity *= opacity;
    if (material->alpha_mode != ALPHA_ADDITIVE)
        material->alpha_mode = ALPHA_BLEND;
}

// Opacity and glow that can change are left for part_appearance_at to apply.
static void bind_to_track(MeshPart *part, const EntityAppearance *entity, Vec3 untinted_color) {
    part->appearance = entity->binding;
    part->appearance.untinted_color = untinted_color;
    part->appearance.declared_opacity = entity->properties->opacity;
    if (entity->properties->glow > 0)
        part->material.glow = entity->properties->glow;
}

void appearance_apply_material(MeshPart *part, const EntityAppearance *appearance,
                               Vec3 default_color) {
    const EntityProperties *entity = appearance->properties;
    Material *material = &part->material;
    const Vec3 untinted_color = material->base_color;
    Vec3 tint = entity->has_color ? entity->color : default_color;
    material->base_color = vec_mul_components(material->base_color, tint);
    if (entity->is_unlit)
        material->is_unlit = true;
    if (entity->is_billboard)
        part->is_billboard = true;
    apply_metallic_roughness(material, entity);
    if (appearance->binding.track) {
        bind_to_track(part, appearance, untinted_color);
        return;
    }
    if (entity->glow > 0) {
        material->glow = 0;
        material->emissive = vec_scale(material->base_color, entity->glow);
        material->textures[TEXTURE_EMISSIVE] = material->textures[TEXTURE_BASE_COLOR];
    }
    apply_opacity(material, entity->opacity);
}

void appearance_apply_image(PrefabCache *cache, MeshPart *part, const EntityProperties *entity) {
    if (!entity->image)
        return;
    MaterialTexture texture =
        prefab_cache_get_texture(cache, entity->image, &part->material.alpha_mode);
    texture.is_pixelated = entity->is_pixelated;
    part->material.textures[TEXTURE_BASE_COLOR] = texture;
    const Scene *scene = cache->scene;
    const char *entity_name = scene->bodies.items[part->body].name;
    part->sprite_sheet =
        (SpriteSheet){.columns = (int)entity->sprite_sheet.columns,
                      .rows = (int)entity->sprite_sheet.rows,
                      .fps = entity->sprite_sheet.fps,
                      .animation_track = rt_take_find(scene->take, KIND_ANIMATION, entity_name)};
    if (entity->is_reversed) { // half a turn about Y
        part->local_transform.x = vec_scale(part->local_transform.x, -1);
        part->local_transform.z = vec_scale(part->local_transform.z, -1);
    }
}

static void add_light(Scene *scene, int body, const EntityAppearance *appearance) {
    const EntityProperties *entity = appearance->properties;
    // A light shines along its -Z, and an entity faces +Z.
    const Affine half_turn = {.x = {-1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, -1}};
    // An entity declares its cone's full angle, but a Light's two angles are measured from its
    // axis.
    const double inner_cone_fraction = 0.35; // of the full angle
    const double usual_intensity = 5;        // sets the range of a light that starts switched off
    Vec3 color = vec_scale(entity->light.color,
                           entity->light.intensity > 0 ? entity->light.intensity : usual_intensity);
    double cone_radians = entity->light.cone_degrees * RADIANS_PER_DEGREE;
    Light light = {.kind = cone_radians > 0 ? LIGHT_SPOT : LIGHT_POINT,
                   .color = color,
                   .range =
                       entity->light.range > 0 ? entity->light.range : light_default_range(color),
                   .radius = entity->light.radius,
                   .inner_cone_radians = inner_cone_fraction * cone_radians,
                   .outer_cone_radians = 0.5 * cone_radians};
    SceneLight attached = {.body = body, .node = -1, .local_transform = half_turn, .light = light};
    if (appearance->binding.track) {
        attached.appearance = appearance->binding;
        attached.level_source = LIGHT_LEVEL_RECORDED;
        attached.declared_intensity = entity->light.intensity;
        attached.light.color = entity->light.color;
    }
    PUSH(scene->lights, attached);
}

static void add_emitter(PrefabCache *cache, int body, const EntityProperties *entity) {
    Emitter emitter = emitter_from_properties(body, &entity->effect);
    AlphaMode unused_alpha_mode;
    if (entity->effect.image)
        emitter.texture = prefab_cache_get_texture(cache, entity->effect.image, &unused_alpha_mode);
    if (emitter.kind == EFFECT_BEAM)
        emitter.texture.wrap[1] = WRAP_REPEAT;
    emitter.end_body = rt_take_find(cache->scene->take, KIND_ENTITY, entity->effect.to);
    scene_add_emitter(cache->scene, emitter, !entity->light.is_declared);
}

void appearance_add_light_and_emitter(PrefabCache *cache, int body,
                                      const EntityAppearance *entity) {
    const EntityProperties *properties = entity->properties;
    if (properties->light.intensity > 0 || (properties->light.is_declared && entity->binding.track))
        add_light(cache->scene, body, entity);
    if (properties->effect.kind != NO_CHOICE)
        add_emitter(cache, body, properties);
}

// Merges the parts' equal materials, and works out each one's shader options and uniforms.
#include "render/material_table.h"

#include <glib.h>

#include "render/float_math.h"
#include "scene/appearance_playback.h"
#include "scene/uv_transform.h"

// How much of a tinted surface's colour is the tint's.
static const float TINT_STRENGTH = 0.85F;

// The table starts with these two, for depth-only drawing.
enum { SINGLE_SIDED_DEPTH_ENTRY, DOUBLE_SIDED_DEPTH_ENTRY };
static const Material SINGLE_SIDED = {.is_double_sided = false};
static const Material DOUBLE_SIDED = {.is_double_sided = true};

// As in shaders/sky_light.glsl and shaders/material.glsl.
static const double MAX_GLOSSY_ROUGHNESS = 0.35;
static const double FULL_GLOSS_ROUGHNESS_FACTOR = 0.21;
// A specular colour that is nearer than this to the usual one is not worth a texel of its own.
static const double SPECULAR_COLOR_TOLERANCE = 0.014;

static gboolean materials_equal(const void *first, const void *second) {
    return materials_shade_alike(first, second);
}

static guint hash_material(const void *key) {
    return material_shading_hash(key);
}

static bool has_any_map(const Material *material, TextureSlot first, TextureSlot last) {
    for (TextureSlot slot = first; slot <= last; slot++) {
        if (material->textures[slot].is_present)
            return true;
    }
    return false;
}

static MaterialOptions choose_options(const Material *material) {
    const MaterialTexture *maps = material->textures;
    const bool has_more_layers =
        has_any_map(material, TEXTURE_FIRST_LAYER + 1, TEXTURE_SLOT_COUNT - 1);
    return (MaterialOptions){
        .has_alpha_test = material->alpha_mode == ALPHA_CUTOUT,
        .has_extra_uvs = material_uv_set_count(material) > 1,
        .has_base_color_map = maps[TEXTURE_BASE_COLOR].is_present,
        .has_metallic_roughness_map = maps[TEXTURE_METALLIC_ROUGHNESS].is_present,
        .has_normal_map = maps[TEXTURE_NORMAL].is_present,
        .has_occlusion_map = maps[TEXTURE_OCCLUSION].is_present,
        .has_emissive_map = maps[TEXTURE_EMISSIVE].is_present,
        .has_gloss_map = maps[TEXTURE_GLOSS].is_present,
        .has_lightmap = maps[TEXTURE_LIGHTMAP].is_present,
        .has_extension_maps = has_any_map(material, TEXTURE_SPECULAR_COLOR, TEXTURE_TRANSMISSION),
        .has_layer = maps[TEXTURE_FIRST_LAYER].is_present || has_more_layers,
        .has_more_layers = has_more_layers,
    };
}

bool render_material_reads_slot(const RenderMaterial *material, TextureSlot slot) {
    const MaterialOptions *options = &material->options;
    if (slot >= TEXTURE_FIRST_LAYER)
        return slot == TEXTURE_FIRST_LAYER ? options->has_layer : options->has_more_layers;
    return slot >= TEXTURE_SPECULAR_COLOR ? options->has_extension_maps
                                          : material->source->textures[slot].is_present;
}

static bool emits_light(const Material *material) {
    for (int i = 0; i < MAX_TEXTURE_LAYERS; i++) {
        if (material->textures[TEXTURE_FIRST_LAYER + i].is_present &&
            material->layers[i].blend == BLEND_EMIT)
            return true;
    }
    return material->staged || vec_length(material->emissive) > 0 || material->glow > 0 ||
           has_any_map(material, TEXTURE_GLOSS, TEXTURE_LIGHTMAP);
}

static bool has_extra_lobes(const Material *material) {
    const Vec3 usual = vec_scale(UNIT_SCALE, DIELECTRIC_REFLECTANCE);
    const bool has_specular_color =
        material->textures[TEXTURE_SPECULAR_COLOR].is_present ||
        vec_distance(material->specular_color, usual) > SPECULAR_COLOR_TOLERANCE;
    return !material->is_unlit && !material->staged &&
           (material->clear_coat > 0 || vec_length(material->sheen_color) > 0 ||
            (material->specular > 0 && has_specular_color));
}

static bool is_glossy(const Material *material) {
    if (material->staged)
        return false;
    double min_roughness = material->roughness;
    if (material->textures[TEXTURE_GLOSS].is_present)
        min_roughness *= FULL_GLOSS_ROUGHNESS_FACTOR;
    if (material->textures[TEXTURE_METALLIC_ROUGHNESS].is_present)
        min_roughness = 0;
    return (material_has_specular(material) && min_roughness < MAX_GLOSSY_ROUGHNESS) ||
           (material->clear_coat > 0 && material->clear_coat_roughness < MAX_GLOSSY_ROUGHNESS);
}

// The light that gets through a solid, by the Beer-Lambert law.
static vec3s attenuation(const Material *material) {
    const double distances = material->attenuation_distance > 0
                                 ? material->thickness / material->attenuation_distance
                                 : 0;
    const Vec3 color = material->attenuation_color;
    return to_vec3(
        (Vec3){pow(color.x, distances), pow(color.y, distances), pow(color.z, distances)});
}

static MaterialUniforms make_uniforms(const Material *material) {
    MaterialUniforms uniforms = {
        .emissive = to_vec3(material->emissive),
        .roughness = (float)material->roughness,
        .metallic = (float)material->metallic,
        .specular = (float)material->specular,
        .specular_color = to_vec3(material->specular_color),
        .sheen_color = to_vec3(material->sheen_color),
        .sheen_roughness = (float)material->sheen_roughness,
        .clear_coat = (float)material->clear_coat,
        .clear_coat_roughness = (float)material->clear_coat_roughness,
        .glow_boost = (float)material->glow_boost,
        .alpha_cutoff = (float)material->alpha_cutoff,
        .normal_scale = (float)material->normal_scale,
        .occlusion_strength = (float)material->occlusion_strength,
        .lightmap_intensity = (float)material->lightmap_intensity,
        .is_unlit = material->is_unlit,
        .has_glossiness_map = material->has_glossiness_map,
        .coverage = material->alpha_mode == ALPHA_ADDITIVE ? 0 : 1,
        .min_alpha = material->alpha_mode >= ALPHA_BLEND ? 0 : 1,
        .attenuation = attenuation(material),
        .transmission = (float)material->transmission,
        .thickness = (float)material->thickness,
        .refractive_index = (float)material->refractive_index,
    };
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (material->textures[slot].is_present)
            uniforms.uv_sets |= (uint32_t)material->textures[slot].uv_set << 2 * slot;
    }
    return uniforms;
}

static RenderMaterial make_entry(const Material *material, bool may_glow) {
    return (RenderMaterial){
        .source = material,
        .options = choose_options(material),
        .is_emissive = may_glow || emits_light(material),
        .has_extra_lobes = has_extra_lobes(material),
        .is_glossy = is_glossy(material),
        .uniforms = make_uniforms(material),
    };
}

// A deformed part has vertices of its own. A sprite, a part whose appearance changes and one that
// refracts have uniforms of their own.
static bool can_share_entry(const MeshPart *part) {
    return !part->is_deformed && part->sprite_sheet.columns * part->sprite_sheet.rows <= 1 &&
           !part->appearance.track && !part->is_decal && part->material.thickness == 0;
}

void material_table_init(MaterialTable *table, const Scene *scene) {
    *table = (MaterialTable){
        .scene = scene,
        .entry_of_part = rt_alloc(scene->parts.count, sizeof *table->entry_of_part),
    };
    PUSH(table->entries, make_entry(&SINGLE_SIDED, false));
    PUSH(table->entries, make_entry(&DOUBLE_SIDED, false));
    GHashTable *entry_of_material = g_hash_table_new(hash_material, materials_equal);
    for (size_t i = 0; i < scene->parts.count; i++) {
        MeshPart *part = &scene->parts.items[i];
        void *found = NULL;
        if (can_share_entry(part) &&
            g_hash_table_lookup_extended(entry_of_material, &part->material, NULL, &found)) {
            table->entry_of_part[i] = GPOINTER_TO_SIZE(found);
            continue;
        }
        table->entry_of_part[i] = table->entries.count;
        PUSH(table->entries, make_entry(&part->material, part->appearance.track != 0));
        if (can_share_entry(part))
            g_hash_table_insert(entry_of_material, &part->material,
                                GSIZE_TO_POINTER(table->entry_of_part[i]));
    }
    g_hash_table_destroy(entry_of_material);
}

void material_table_free(MaterialTable *table) {
    free(table->entries.items);
    free(table->entry_of_part);
    *table = (MaterialTable){0};
}

const RenderMaterial *material_table_get(const MaterialTable *table, const MeshPart *part) {
    return &table->entries.items[table->entry_of_part[part - table->scene->parts.items]];
}

const RenderMaterial *material_table_get_depth_only(const MaterialTable *table,
                                                    const MeshPart *part) {
    const RenderMaterial *own = material_table_get(table, part);
    if (render_material_has_cutout_map(own) || part->is_deformed)
        return own;
    return &table->entries.items[part->material.is_double_sided ? DOUBLE_SIDED_DEPTH_ENTRY
                                                                : SINGLE_SIDED_DEPTH_ENTRY];
}

MaterialUniforms material_uniforms_at(const MaterialTable *table, const MeshPart *part,
                                      SampleTime time, const MaterialOverride *override) {
    MaterialUniforms uniforms = material_table_get(table, part)->uniforms;
    const UvTransform uv = uv_transform_at(table->scene, part, time);
    uniforms.uv_scale = to_vec2(uv.scale[0], uv.scale[1]);
    uniforms.uv_offset = to_vec2(uv.offset[0], uv.offset[1]);
    const PartAppearance appearance = part_appearance_at(table->scene, part, time);
    uniforms.glow = (float)appearance.glow;
    uniforms.override_opacity = (float)appearance.opacity;
    if (override) {
        uniforms.tint = to_vec3(override->tint);
        uniforms.tint_strength = override->is_tinted ? TINT_STRENGTH : 0;
        uniforms.override_opacity *= (float)(1 - override->transparency);
    }
    return uniforms;
}

LayerUniforms layer_uniforms_at(const Material *material, SampleTime time) {
    LayerUniforms uniforms = {0};
    for (int i = 0; i < MAX_TEXTURE_LAYERS; i++) {
        if (!material->textures[TEXTURE_FIRST_LAYER + i].is_present)
            continue;
        const TextureLayer *layer = &material->layers[i];
        const LayerTransform uv = layer_transform_at(layer, time);
        uniforms.colors.col[i] = to_vec4(vec_load(layer->color), layer->color[3]);
        uniforms.frames.col[i] = to_vec4(
            (Vec3){uv.frame.scale[0], uv.frame.scale[1], uv.frame.offset[0]}, uv.frame.offset[1]);
        uniforms.scroll_u.raw[i] = (float)uv.scroll[0];
        uniforms.scroll_v.raw[i] = (float)uv.scroll[1];
        uniforms.blends.raw[i] = (float)layer->blend;
    }
    return uniforms;
}

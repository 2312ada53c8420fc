// Merges the parts' equal materials, and works out each one's shader options and uniforms.
#include "render/material_table.h"

#include <glib.h>

#include "render/float_math.h"
#include "scene/uv_transform.h"

// How much of a tinted surface's colour is the tint's.
static const float TINT_STRENGTH = 0.85F;

// The table starts with these two, for depth-only drawing.
enum { SINGLE_SIDED_DEPTH_ENTRY, DOUBLE_SIDED_DEPTH_ENTRY };
static const Material SINGLE_SIDED = {.is_double_sided = false};
static const Material DOUBLE_SIDED = {.is_double_sided = true};

static bool textures_equal(const MaterialTexture *a, const MaterialTexture *b) {
    if (!a->is_present || !b->is_present)
        return a->is_present == b->is_present;
    return a->image == b->image && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1] &&
           a->is_pixelated == b->is_pixelated && a->uses_second_uv == b->uses_second_uv;
}

enum { MATERIAL_FACTOR_COUNT = 12 };

// The numbers that two materials must share in order to be batched.
typedef struct {
    double values[MATERIAL_FACTOR_COUNT];
} MaterialFactors;

static MaterialFactors material_factors(const Material *material) {
    return (MaterialFactors){{
        material->emissive.x,
        material->emissive.y,
        material->emissive.z,
        material->metallic,
        material->roughness,
        material->specular,
        material->normal_scale,
        material->occlusion_strength,
        material->uv_scroll_per_second[0],
        material->uv_scroll_per_second[1],
        material->uv_scroll_step_seconds,
        material->alpha_cutoff,
    }};
}

static gboolean materials_equal(const void *first, const void *second) {
    const Material *a = first;
    const Material *b = second;
    const MaterialFactors a_factors = material_factors(a);
    const MaterialFactors b_factors = material_factors(b);
    for (int i = 0; i < MATERIAL_FACTOR_COUNT; i++) {
        if (a_factors.values[i] != b_factors.values[i])
            return false;
    }
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (!textures_equal(&a->textures[slot], &b->textures[slot]))
            return false;
    }
    return a->alpha_mode == b->alpha_mode && a->is_double_sided == b->is_double_sided &&
           a->is_unlit == b->is_unlit;
}

static guint hash_material(const void *key) {
    const Material *material = key;
    const MaterialFactors factors = material_factors(material);
    guint hash = 0;
    for (int i = 0; i < MATERIAL_FACTOR_COUNT; i++)
        hash = 31 * hash + g_double_hash(&factors.values[i]);
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (material->textures[slot].is_present)
            hash = 31 * hash + (guint)material->textures[slot].image;
    }
    return hash;
}

static RenderMaterial make_entry(const Material *material) {
    const MaterialTexture *maps = material->textures;
    RenderMaterial entry = {
        .source = material,
        .options.has_base_color_map = maps[TEXTURE_BASE_COLOR].is_present,
        .options.has_alpha_test = material->alpha_mode == ALPHA_CUTOUT,
        .is_emissive = vec_length(material->emissive) > 0,
    };
    for (TextureSlot slot = TEXTURE_BASE_COLOR + 1; slot < TEXTURE_SLOT_COUNT; slot++)
        entry.options.has_detail_maps |= maps[slot].is_present;
    entry.uniforms = (MaterialUniforms){
        .emissive = to_vec3(material->emissive),
        .roughness = (float)material->roughness,
        .metallic = (float)material->metallic,
        .specular = (float)material->specular,
        .alpha_cutoff = (float)material->alpha_cutoff,
        .normal_scale = maps[TEXTURE_NORMAL].is_present ? (float)material->normal_scale : 0,
        .occlusion_strength = (float)material->occlusion_strength,
        .is_unlit = material->is_unlit,
        .metallic_roughness_uses_second_uv = maps[TEXTURE_METALLIC_ROUGHNESS].uses_second_uv,
        .normal_uses_second_uv = maps[TEXTURE_NORMAL].uses_second_uv,
        .occlusion_uses_second_uv = maps[TEXTURE_OCCLUSION].uses_second_uv,
        .emissive_uses_second_uv = maps[TEXTURE_EMISSIVE].uses_second_uv,
        .coverage = material->alpha_mode == ALPHA_ADDITIVE ? 0 : 1,
        .min_alpha = material->alpha_mode >= ALPHA_BLEND ? 0 : 1,
        .override_opacity = 1,
    };
    return entry;
}

// A deformed part has vertices of its own, and a sprite has texture coordinates of its own.
static bool can_share_entry(const MeshPart *part) {
    return !part->is_deformed && part->sprite_sheet.columns * part->sprite_sheet.rows <= 1;
}

void material_table_init(MaterialTable *table, const Scene *scene) {
    *table = (MaterialTable){
        .scene = scene,
        .entry_of_part = rt_alloc(scene->parts.count, sizeof *table->entry_of_part),
    };
    PUSH(table->entries, make_entry(&SINGLE_SIDED));
    PUSH(table->entries, make_entry(&DOUBLE_SIDED));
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
        PUSH(table->entries, make_entry(&part->material));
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
    if (override) {
        uniforms.tint = to_vec3(override->tint);
        uniforms.tint_strength = override->is_tinted ? TINT_STRENGTH : 0;
        uniforms.override_opacity = (float)(1 - override->transparency);
    }
    return uniforms;
}

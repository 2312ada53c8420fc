// The scene's distinct materials, ready for drawing. Parts with the same entry can be batched.
#pragma once

#include "render/shader_bindings.h"
#include "scene/scene.h"
#include "shot/decorations.h"

// All of a material but its base colour and opacity, which go with each instance.
typedef struct {
    const Material *source; // of the first part that has it
    MaterialOptions options;
    bool is_emissive;
    bool has_extra_lobes;      // as in shaders/surface.glsl
    bool is_glossy;            // some of it may be smooth enough to mirror the scene
    MaterialUniforms uniforms; // without what material_uniforms_at adds
} RenderMaterial;

typedef struct {
    const Scene *scene;
    ARRAY(RenderMaterial) entries; // in the order in which the parts first use them
    size_t *entry_of_part;
} MaterialTable;

// The scene must outlive it.
void material_table_init(MaterialTable *table, const Scene *scene);
void material_table_free(MaterialTable *table);
const RenderMaterial *material_table_get(const MaterialTable *table, const MeshPart *part);
// For a shadow map, where most materials are alike and so share an entry.
const RenderMaterial *material_table_get_depth_only(const MaterialTable *table,
                                                    const MeshPart *part);

// A part's uniforms, with its texture coordinates at a time, and an override that may be NULL.
MaterialUniforms material_uniforms_at(const MaterialTable *table, const MeshPart *part,
                                      SampleTime time, const MaterialOverride *override);

LayerUniforms layer_uniforms_at(const Material *material, SampleTime time);
// Whether the shader reads a texture in this slot, which the material may lack.
bool render_material_reads_slot(const RenderMaterial *material, TextureSlot slot);

static inline bool material_has_specular(const Material *material) {
    return !material->is_unlit && (material->specular + material->metallic > 0 ||
                                   material->textures[TEXTURE_GLOSS].is_present);
}

// Whether a texture's alpha cuts holes in it, which its shadow then has too.
static inline bool render_material_has_cutout_map(const RenderMaterial *material) {
    return material->options.has_alpha_test && material->options.has_base_color_map;
}

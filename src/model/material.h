// A surface's material: glTF's metallic-roughness model and its common extensions, with the
// lightmaps and texture layers that games have besides.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/vector.h"

// The last two are transparent, and are drawn after the others.
typedef enum { ALPHA_OPAQUE, ALPHA_CUTOUT, ALPHA_BLEND, ALPHA_ADDITIVE } AlphaMode;
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } WrapMode;

enum { MAX_TEXTURE_LAYERS = 3, UV_SET_COUNT = 3 };

// shaders/material_uniforms.glsl repeats these numbers.
typedef enum {
    TEXTURE_BASE_COLOR,
    TEXTURE_METALLIC_ROUGHNESS, // roughness in green, and metalness in blue
    TEXTURE_NORMAL,
    TEXTURE_OCCLUSION,
    TEXTURE_EMISSIVE,
    TEXTURE_GLOSS,          // gloss in red, metalness in green, and glow in blue
    TEXTURE_LIGHTMAP,       // baked light, which takes the place of the ambient light
    TEXTURE_SPECULAR_COLOR, // with `has_glossiness_map`, glossiness in alpha
    TEXTURE_SPECULAR,       // in alpha
    TEXTURE_CLEAR_COAT,     // in red
    TEXTURE_SHEEN_COLOR,
    TEXTURE_TRANSMISSION, // in red
    TEXTURE_FIRST_LAYER,
    TEXTURE_SLOT_COUNT = TEXTURE_FIRST_LAYER + MAX_TEXTURE_LAYERS
} TextureSlot;

// An image, and how a material samples it.
typedef struct {
    bool is_present;    // if not, the other fields mean nothing
    bool is_pixelated;  // it is magnified without filtering
    bool lacks_mipmaps; // as an atlas of lightmaps must
    int image;          // an index into the model's images
    WrapMode wrap[2];   // along u and v
    int uv_set;         // which of a vertex's texture coordinates it uses, from 0
} MaterialTexture;

// How a layer changes what is under it, as far as its alpha goes. The last adds emitted light, and
// the others change the base colour.
typedef enum { BLEND_MIX, BLEND_MULTIPLY, BLEND_ADD, BLEND_EMIT } LayerBlend;

// A further texture over the base colour.
typedef struct {
    LayerBlend blend;
    double color[4]; // linear RGBA, which multiplies the texture
    double uv_scroll_per_second[2];
    // The texture may be a grid of frames, which play along each row from the top left.
    double columns, rows, frames_per_second;
} TextureLayer;

typedef struct StagedShading StagedShading; // model/stages.h

// Colours are linear. From `emissive` up to `textures`, every member is made of doubles.
typedef struct {
    Vec3 base_color;
    double opacity;

    Vec3 emissive;
    // A surface of colour C also emits glow C + glow_boost glow^3 C^2.
    double glow, glow_boost;
    double metallic, roughness;
    double specular;     // scales the specular reflection: 0 is matte, and 1 is glTF's default
    Vec3 specular_color; // what it reflects head on, where it is not metal
    double clear_coat, clear_coat_roughness;
    Vec3 sheen_color;
    double sheen_roughness;
    double transmission; // the share of its diffuse light that passes through it instead
    // Of a solid that transmits. Light is left with `attenuation_color` after that distance, which
    // is 0 for a clear solid. With no thickness, it is a thin sheet and does not refract.
    double refractive_index, thickness, attenuation_distance;
    Vec3 attenuation_color;
    double normal_scale, occlusion_strength, lightmap_intensity;
    double uv_scroll_per_second[2];
    double uv_scroll_step_seconds; // if above 0, the textures jump at this interval
    double alpha_cutoff;           // for ALPHA_CUTOUT

    MaterialTexture textures[TEXTURE_SLOT_COUNT];
    TextureLayer layers[MAX_TEXTURE_LAYERS]; // for the textures from TEXTURE_FIRST_LAYER on
    AlphaMode alpha_mode;
    bool is_double_sided, is_unlit;
    bool has_glossiness_map; // its glossiness, 1 - roughness, is multiplied by a texture
    // If this is not NULL, it is drawn in place of the colours and textures above. Its model owns
    // it.
    const StagedShading *staged;
} Material;

// What common materials reflect head on.
#define DIELECTRIC_REFLECTANCE 0.04

#define MATERIAL_DEFAULT                                                                           \
    ((Material){.base_color = {1, 1, 1},                                                           \
                .opacity = 1,                                                                      \
                .roughness = 1,                                                                    \
                .specular_color = {DIELECTRIC_REFLECTANCE, DIELECTRIC_REFLECTANCE,                 \
                                   DIELECTRIC_REFLECTANCE},                                        \
                .refractive_index = 1.5,                                                           \
                .attenuation_color = {1, 1, 1},                                                    \
                .normal_scale = 1,                                                                 \
                .occlusion_strength = 1,                                                           \
                .lightmap_intensity = 1,                                                           \
                .alpha_cutoff = 0.5})

#define TEXTURE_LAYER_DEFAULT ((TextureLayer){.color = {1, 1, 1, 1}, .columns = 1, .rows = 1})

// Whether what is behind it shows through.
static inline bool material_is_transparent(const Material *material) {
    return material->alpha_mode >= ALPHA_BLEND || material->transmission > 0;
}

// Whether its look may change with time.
bool material_is_animated(const Material *material);
// One more than the highest `uv_set` of its textures.
int material_uv_set_count(const Material *material);
// These two ignore the base colour and the opacity.
bool materials_shade_alike(const Material *a, const Material *b);
unsigned material_shading_hash(const Material *material);

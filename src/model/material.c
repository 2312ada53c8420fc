// Compares and summarises materials.
#include "model/material.h"

#include <glib.h>

static bool scrolls(const double uv_per_second[2]) {
    return uv_per_second[0] != 0 || uv_per_second[1] != 0;
}

bool material_is_animated(const Material *material) {
    for (int i = 0; i < MAX_TEXTURE_LAYERS; i++) {
        const TextureLayer *layer = &material->layers[i];
        if (scrolls(layer->uv_scroll_per_second) || layer->frames_per_second > 0)
            return true;
    }
    return material->staged || scrolls(material->uv_scroll_per_second);
}

int material_uv_set_count(const Material *material) {
    int count = material->staged ? 2 : 1;
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (material->textures[slot].is_present)
            count = MAX(count, material->textures[slot].uv_set + 1);
    }
    return count;
}

enum {
    FACTOR_COUNT = (offsetof(Material, textures) - offsetof(Material, emissive)) / sizeof(double),
    LAYER_FACTOR_COUNT = (sizeof(TextureLayer) - offsetof(TextureLayer, color)) / sizeof(double),
};

static const double *doubles_at(const void *structure, size_t offset) {
    return (const double *)((const char *)structure + offset);
}

static bool doubles_equal(const void *a, const void *b, size_t offset, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (doubles_at(a, offset)[i] != doubles_at(b, offset)[i])
            return false;
    }
    return true;
}

static bool textures_equal(const MaterialTexture *a, const MaterialTexture *b) {
    if (!a->is_present || !b->is_present)
        return a->is_present == b->is_present;
    return a->image == b->image && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1] &&
           a->is_pixelated == b->is_pixelated && a->uv_set == b->uv_set;
}

bool materials_shade_alike(const Material *a, const Material *b) {
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (!textures_equal(&a->textures[slot], &b->textures[slot]))
            return false;
    }
    for (int i = 0; i < MAX_TEXTURE_LAYERS; i++) {
        if (a->layers[i].blend != b->layers[i].blend ||
            !doubles_equal(&a->layers[i], &b->layers[i], offsetof(TextureLayer, color),
                           LAYER_FACTOR_COUNT))
            return false;
    }
    return doubles_equal(a, b, offsetof(Material, emissive), FACTOR_COUNT) &&
           a->alpha_mode == b->alpha_mode && a->is_double_sided == b->is_double_sided &&
           a->is_unlit == b->is_unlit && a->has_glossiness_map == b->has_glossiness_map &&
           a->staged == b->staged;
}

unsigned material_shading_hash(const Material *material) {
    unsigned hash = 0;
    for (size_t i = 0; i < FACTOR_COUNT; i++)
        hash = 31 * hash + g_double_hash(doubles_at(material, offsetof(Material, emissive)) + i);
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (material->textures[slot].is_present)
            hash = 31 * hash + (unsigned)material->textures[slot].image;
    }
    return hash;
}

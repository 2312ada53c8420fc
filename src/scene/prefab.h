// Kits: the parts of each model or shape, made once however many entities have it. For build.c.
#pragma once

#include "model/shape.h"
#include "scene/scene.h"

typedef struct {
    ARRAY(MeshPart) parts; // at rest, in the model's space
    ARRAY(SceneLight) lights;
    AnimatedModel *animated_model; // the scene's
    bool has_deformed_parts;       // some part does
} Prefab;

typedef struct {
    Scene *scene; // which gets the primitives and images
    ARRAY(Prefab) prefabs;
    NameMap prefab_indices, image_indices;
} PrefabCache;

// Each is valid until the next call. A model that is lost gets a warning, and has no parts.
const Prefab *prefab_cache_get_model(PrefabCache *kits, const char *name, Report *report);
// Keeps only the nodes that can move, or that are `named`. The others' parts and lamps have node
// -1.
const Prefab *prefab_cache_get_level(PrefabCache *kits, const char *name, const NameMap *named,
                                     Report *report);
const Prefab *prefab_cache_get_shape(PrefabCache *kits, Shape shape, Vec3 size);
// A picture of the take's as a map, and the cheapest way to draw its alpha. Not given, if it is
// lost.
MaterialTexture prefab_cache_get_texture(PrefabCache *kits, const char *name, AlphaMode *alpha);
void prefab_cache_free(PrefabCache *kits);

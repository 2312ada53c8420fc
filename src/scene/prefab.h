// Prefabs: the parts and lights of a model or a shape, loaded once however many entities have it.
// They are needed only while a scene is being built.
#pragma once

#include "model/shape.h"
#include "scene/scene.h"

// The parts, lights and emitters are in the rest pose, in the model's space, and have no body yet.
typedef struct {
    ARRAY(MeshPart) parts;
    ARRAY(SceneLight) lights;
    ARRAY(Emitter) emitters;
    AnimatedModel *animated_model; // the scene owns it
    bool has_deformed_parts, has_driven_nodes;
} Prefab;

// An image of the take's that has been added to the scene's assets.
typedef struct {
    int image;
    AlphaMode alpha_mode; // the cheapest that draws it properly
} CachedImage;

// Start with only `scene` set.
typedef struct {
    Scene *scene; // receives the primitives, images and animated models
    ARRAY(Prefab) prefabs;
    NameMap prefab_indices;
    ARRAY(CachedImage) images;
    NameMap image_indices; // into `images`, by asset name
} PrefabCache;

// A prefab is valid until the next one is asked for. A model that cannot be read gets a warning,
// and has no parts. `report` must outlive the scene.
const Prefab *prefab_cache_get_model(PrefabCache *cache, const char *asset_name, Report *report);
// Keeps only the nodes that can move or are in `required_nodes`, and their ancestors. Parts,
// lights and emitters that cannot move get the node -1. Call it once.
const Prefab *prefab_cache_get_level(PrefabCache *cache, const char *asset_name,
                                     const NameMap *required_nodes, Report *report);
// A shape's prefab has exactly one part.
const Prefab *prefab_cache_get_shape(PrefabCache *cache, Shape shape, Vec3 size);
// It has no effects.
const Prefab *prefab_cache_get_stand_in(PrefabCache *cache, StandIn stand_in, Vec3 paint);
// An image of the take's as a clamped texture, which is not present if the asset cannot be read.
// Also gives the cheapest alpha mode that draws it properly.
MaterialTexture prefab_cache_get_texture(PrefabCache *cache, const char *asset_name,
                                         AlphaMode *alpha_mode);
void prefab_cache_free(PrefabCache *cache);

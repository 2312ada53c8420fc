// Applies what an entity's declaration says of its appearance, while the scene is being built.
#pragma once

#include "scene/prefab.h"

// An entity, and one of the models or the shape that it can have.
typedef struct {
    const EntityProperties *properties;
    AppearanceBinding binding; // what all of that model's parts and lights share
} EntityAppearance;

// Multiplies the part's material by the entity's colour and opacity, and gives it the entity's
// other material properties. `default_color` applies if the entity declares no colour.
void appearance_apply_material(MeshPart *part, const EntityAppearance *appearance,
                               Vec3 default_color);
// Maps the entity's image, if it has one, on a part of its shape. The part must have its body.
void appearance_apply_image(PrefabCache *cache, MeshPart *part, const EntityProperties *entity);
// Attaches the light and the emitter that the entity declares, if any, to its body. A beam's
// `end_body` is left as the track of that entity, which may have no body yet.
void appearance_add_light_and_emitter(PrefabCache *cache, int body, const EntityAppearance *entity);

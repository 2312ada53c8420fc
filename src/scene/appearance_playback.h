// How an entity looks at any time, if its recording changes its model, colour, opacity, glow, light
// or sprite frame.
#pragma once

#include "scene/scene.h"

// Whether a part or a light is of the model that its entity was declared with.
static inline bool appearance_is_declared(const AppearanceBinding *binding) {
    return !binding->track || binding->is_declared_model;
}

// Whether the model that a part or a light belongs to is the one that its entity shows at that
// time.
bool appearance_is_shown(const Scene *scene, const AppearanceBinding *binding, SampleTime time);

typedef struct {
    Vec3 base_color;
    double opacity; // a factor on all of the part, whatever its material's alpha mode
    double glow;
} PartAppearance;

PartAppearance part_appearance_at(const Scene *scene, const MeshPart *part, SampleTime time);
// The cell of its sprite sheet that the part's entity has chosen, or AS_DECLARED.
double part_sprite_frame_at(const Scene *scene, const MeshPart *part, SampleTime time);
// The clock of the part's staged shading: world time, unless its entity has started it afresh.
double part_material_seconds_at(const Scene *scene, const MeshPart *part, SampleTime time);
// The factor on the light's colour: 0 while it is off, or while its body does not exist.
double light_level_at(const Scene *scene, const SceneLight *light, bool body_exists,
                      SampleTime time);

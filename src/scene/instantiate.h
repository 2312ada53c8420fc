// Adds instances of prefabs to a scene that is being built.
#pragma once

#include "scene/appearance.h"

typedef ARRAY(Placement) PlacementArray;

// Grows the bounds of the part's body too.
void scene_add_rigid_part(Scene *scene, MeshPart part);
// Attaches all of a prefab to one body, in its rest pose.
void scene_add_rigid_instance(Scene *scene, int body, const Prefab *prefab,
                              const EntityAppearance *entity);
// Attaches a prefab to `body`, which is the latest, and gives each of its nodes a body too. The
// caller says what animates the instance, which is valid until the next one is added. `scratch` is
// working space, which the caller frees.
AnimatedInstance *scene_add_animated_instance(Scene *scene, int body, const Prefab *prefab,
                                              const EntityAppearance *entity,
                                              PlacementArray *scratch);

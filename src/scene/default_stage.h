// The default stage: the ground, and the stand-ins for invisible entities, that a recording gets if
// it brings no level, sky or background. A stand-in is a small built-in model that shows where such
// an entity is.
#pragma once

#include "scene/prefab.h"
#include "scene/terrain.h"

// If the cache's scene uses the default stage, gives a stand-in and a trail to each root entity
// that has nothing to draw. If other entities do have meshes or particles, only those that move get
// them.
void default_stage_add_stand_ins(PrefabCache *cache);

// All in metres.
typedef struct {
    double ground_height;
    double cell_size; // the unit of the ground's pattern, as between the finest lines of the grid
    double extent;    // the diagonal of the box in which everything moves
    Terrain *terrain; // for GROUND_TERRAIN, whose sea is at the ground's height; or NULL
} DefaultStage;

// Fits the stage to the size and the motion of the scene's entities.
DefaultStage default_stage_fit(const Scene *scene);
// The same without its terrain, so that there is nothing to free.
DefaultStage default_stage_fit_flat(const Scene *scene);
void default_stage_free(DefaultStage *stage);

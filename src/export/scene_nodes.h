// A replay's scene as nodes of a model that is to be written, and the keys that move them.
#pragma once

#include "export/key_reducer.h"
#include "scene/deformer.h"

// The keys of a node's position, rotation and scale.
typedef struct {
    KeyReducer keys[3];
    Transform latest;
    bool has_rest;
} TransformKeys;

#define MOVEMENT_EMPTY                                                                             \
    ((TransformKeys){{{ANIMATION_PATH_TRANSLATION, 3},                                             \
                      {ANIMATION_PATH_ROTATION, 4},                                                \
                      {ANIMATION_PATH_SCALE, 3}},                                                  \
                     {.rotation = QUAT_IDENTITY}})
void transform_keys_add_sample(TransformKeys *movement, double time, Transform now, bool is_frame);
// Adds the channels that change, or all if `whole`, to the model's one animation.
void transform_keys_finish(TransformKeys *movement, Model *model, int node, bool whole);

typedef struct {
    const MeshPart *part;
    int node;
    KeyReducer keys;
} MorphKeys;

typedef struct {
    const Scene *scene;
    int first_node; // that of the level; the other bodies follow in order
    TransformKeys *movements;
    ARRAY(MorphKeys) morphings;
    Placement *placements;
    Deformer bend;
} SceneNodes;

// The model borrows the scene's primitives and images: see scene_nodes_free_model.
SceneNodes scene_nodes_build(const Scene *scene, bool wants_stage, Model *model);
// With no moment, it is out of sight.
void scene_nodes_add_sample(SceneNodes *replica, Model *model, double time,
                            const SampleTime *moment, bool is_frame);
// Adds its channels to the model's one animation, and frees it.
void scene_nodes_finish(SceneNodes *replica, Model *model);
// Frees a model that replicas were built in.
void scene_nodes_free_model(Model *model);

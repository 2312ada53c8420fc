// Bakes the motion of one replay's scene into keyframes, for a model that is to be written as glTF.
#pragma once

#include "export/key_reducer.h"
#include "scene/scene.h"

typedef struct SceneBaker SceneBaker;

// Adds the scene's nodes to `model`, as scene_nodes_add does. Both must outlive the baker.
SceneBaker *scene_baker_create(Model *model, const Scene *scene, bool includes_stage);
void scene_baker_destroy(SceneBaker *baker);
const Scene *scene_baker_scene(const SceneBaker *baker);

// Samples the scene at `world_time`. That is NULL while the film shows another replay, and the
// scene is then hidden.
void scene_baker_add_sample(SceneBaker *baker, KeyTime time, const SampleTime *world_time);
// Moves the keys into channels of the model's first animation. Call it once, after all samples.
void scene_baker_finish(SceneBaker *baker);

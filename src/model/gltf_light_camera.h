// A glTF's lights and cameras, for gltf_read.c.
#pragma once

#include "model/glb.h"
#include "model/model.h"

// Gives a node the light and the camera that `json` names. One that does not exist is left out.
void gltf_read_light_and_camera(const Glb *glb, const json_t *json, Node *node);
// Exporters disagree on units by a factor of 683 or more. So a sun that is far above daylight is
// taken for daylight, and dims the model's lamps with it. Then each lamp gets a range.
void gltf_normalise_lights(Model *model);

// Reads a glTF's lights and cameras. Only the glTF reader uses it.
#pragma once

#include "model/glb.h"
#include "model/model.h"

// Gives a node the light and the camera that its JSON refers to. A reference to one that does not
// exist is ignored.
void gltf_read_light_and_camera(const Glb *glb, const json_t *json, Node *node);
// Exporters disagree on the units of light by a factor of 683 or more. So if a directional light is
// far brighter than daylight, this dims all of the model's lights until it is daylight. It then
// gives a default range to each light that has none.
void gltf_normalise_lights(Model *model);

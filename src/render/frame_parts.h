// Where a mesh part is during a frame, and which views it belongs in.
#pragma once

#include "render/frame.h"

// From the part's space to the world. A billboard is turned to face the camera.
Affine part_to_world(const RenderFrame *frame, const MeshPart *part, const SceneInstant *instant);
// Whether part_to_world can change while the shutter is open.
bool part_is_moving(const RenderFrame *frame, const MeshPart *part);
// The factor by which an override and its entity's appearance fade it, at shutter time 0.
double part_opacity(const RenderFrame *frame, const MeshPart *part);
bool part_is_visible(const RenderFrame *frame, const MeshPart *part);
bool part_casts_shadow(const RenderFrame *frame, const MeshPart *part);
// Whether its shadow is likely to be the same in the neighbouring frames.
bool part_has_static_shadow(const RenderFrame *frame, const MeshPart *part);

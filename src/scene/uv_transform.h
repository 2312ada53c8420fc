// Animated texture coordinates: scrolling textures, and the frames of sprite sheets.
#pragma once

#include "scene/scene.h"

// Texture coordinates are multiplied by `scale`, and then `offset` is added.
typedef struct {
    double scale[2], offset[2];
} UvTransform;

// What changes in steps is chosen at the time's anchor, and so holds through a whole shutter.
UvTransform uv_transform_at(const Scene *scene, const MeshPart *part, SampleTime time);

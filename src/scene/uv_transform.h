// Where a part's pictures lie at a world time: a sprite's cell, or how far they have scrolled.
#pragma once

#include "scene/scene.h"

// Texture coordinates are multiplied by `scale`, and then moved by `shift`.
typedef struct {
    double scale[2], offset[2];
} UvTransform;

// A sprite shows the cell of the moment's anchor throughout.
UvTransform uv_transform_at(const Scene *scene, const MeshPart *part, SampleTime moment);

// Animated texture coordinates: scrolling textures, and the frames of sprite sheets.
#pragma once

#include "scene/scene.h"

// Texture coordinates are multiplied by `scale`, and then `offset` is added.
typedef struct {
    double scale[2], offset[2];
} UvTransform;

// A sprite's frame, or a scroll that moves in steps, is chosen at `time.anchor`. All the instants
// of one exposure share that, so motion blur does not mix two steps.
UvTransform uv_transform_at(const Scene *scene, const MeshPart *part, SampleTime time);

typedef struct {
    double scroll[2];  // is added to the texture coordinates
    UvTransform frame; // from a tile of the result to the frame that is showing
} LayerTransform;

LayerTransform layer_transform_at(const TextureLayer *layer, SampleTime time);

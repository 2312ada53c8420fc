// Where a part's pictures lie at a world time: a sprite's cell, or how far they have scrolled.
#pragma once

#include "scene/scene.h"

// Texture coordinates are multiplied by `scale`, and then moved by `shift`.
typedef struct {
    double scale[2], shift[2];
} Crop;

// A sprite shows the cell of the moment's anchor throughout.
Crop sheet_crop(const Scene *scene, const Part *part, Moment moment);

// The parts in which a frame is drawn: each view of a split screen, and bands of what is large.
#pragma once

#include "render/renderer.h"

typedef struct {
    Portion portion;
    ImageSize size; // that is drawn, with its margins
} Band;

typedef ARRAY(Band) Bands;

// The division must outlive them.
Bands bands_plan(const ScreenPartition *division, ImageSize picture);
// For each tile, whether any of it is shown. For free().
bool *band_wanted(const Band *band, ImageSize picture);

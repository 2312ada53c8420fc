// Divides a picture into the bands in which it is drawn: each view of a split screen is at least
// one, and a large view is several strips.
#pragma once

#include "base/memory.h"
#include "render/band.h"

typedef ARRAY(Band) BandList;

// The partition must outlive the bands. The caller frees the list's items.
BandList bands_plan(const ScreenPartition *partition, ImageSize picture);
// Returns for each of the band's tiles whether any of it is shown in the picture, for free().
bool *band_find_shown_tiles(const Band *band, TileGrid tiles, ImageSize picture);

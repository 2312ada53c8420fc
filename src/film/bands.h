// Divides a picture into the bands in which it is drawn: each view of a split screen is at least
// one, and a large view is several strips.
#pragma once

#include "base/memory.h"
#include "os/gl_device.h"
#include "render/band.h"

typedef ARRAY(Band) BandList;

// The most pixels that are drawn undivided. Bands change a picture slightly, so this depends only
// on the sizes of memories, and never on how much of them is free.
double bands_max_pixels(const OutputSettings *output, const GlDevice *device,
                        uint64_t machine_memory_bytes);
// Roughly the memory that one renderer on this machine needs for its render targets and shadow
// maps. The scene's meshes and textures are not counted. Unless the device is discrete, it is the
// machine's memory.
uint64_t bands_estimate_memory_bytes(const OutputSettings *output, const GlDevice *device);

// The partition must outlive the bands. The caller frees the list's items.
BandList bands_plan(const ScreenPartition *partition, ImageSize picture, double max_pixels);
// The same for a 360 degree picture. `partition` has one cell.
BandList bands_plan_cube(const ScreenPartition *partition, ImageSize picture);
// Returns for each of the band's tiles whether any of it is shown in the picture, for free().
bool *band_find_shown_tiles(const Band *band, TileGrid tiles, ImageSize picture);

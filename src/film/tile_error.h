// Estimates how far a tile is from the converged picture: the root mean square, in 8-bit levels.
//
// The constants were fitted to the true errors of 19,000 tiles, from 21 frames of races, flights,
// the shipped replays, defocus, a still frame, a shaped shutter, and thin or transparent things.
// A whole frame of real gameplay can be up to 2 dB worse than the estimate, partly through its
// LODs.
#pragma once

#include "render/tiles.h"

// How much more the first three sub-frames differ than the tile's jitter and blur can explain.
double tile_unexplained_difference(TileMeasures measures, const TileStats *stats);
// After the first round, which makes three sub-frames. Those show different times, so there are no
// two estimates of the same picture to compare yet, and this goes mostly by the tile's sharpness.
double tile_error_after_first_round(TileMeasures measures, const TileStats *stats);
// After a later round, which is a complete estimate of the tile. `motion` runs from 0 where nothing
// is blurred to 1.
double tile_error_after_later_round(TileMeasures measures, double previous_error, double motion);

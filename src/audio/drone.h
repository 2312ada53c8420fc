// The low drone that is heard while the world stands still.
#pragma once

#include "audio/block.h"

// Adds one block of it, with a gain that goes from the first to the second.
void drone_add_block(int64_t block, double start_gain, double end_gain,
                     AudioSample samples[MIX_BLOCK_SAMPLES]);

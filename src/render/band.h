// A part of a picture that is drawn in one go: a view of a split screen, or a strip of a large one.
#pragma once

#include "camera/partition.h"
#include "render/tiles.h"

// Its rectangles are in the picture's pixels.
typedef struct {
    IntRect drawn; // with margins, which may reach past the picture
    IntRect kept;  // what it gives to the picture
    const ScreenPartition *partition;
    int view_index; // in the partition
    bool is_first;  // of the picture
} Band;

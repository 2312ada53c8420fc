// A part of a picture that is drawn in one go: a view of a split screen, a strip of a large one,
// or a face of the cube from which a 360 degree picture is made.
#pragma once

#include "camera/partition.h"
#include "render/tiles.h"

// The tangent of half of a cube face's field of view. It is over 1, so that the faces overlap.
#define CUBE_FACE_EXTENT 1.08

// Its rectangles are in the picture's pixels, or for a cube's face in its own.
typedef struct {
    IntRect drawn; // with margins, which may reach past the picture
    IntRect kept;  // what it gives to the picture
    const ScreenPartition *partition;
    int view_index; // in the partition
    bool is_first;  // of the picture
    bool is_cube_face;
    Quat face_rotation; // from the face's eye space to the camera's
} Band;

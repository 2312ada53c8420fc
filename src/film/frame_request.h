// How a caller wants one frame to be drawn.
#pragma once

#include "camera/lens.h"

// All zeroes draws the frame as the shot says.
typedef struct {
    bool (*should_stop)(void *user); // asked between sub-frames; may be NULL
    void *user;
    double mean_sub_frames; // an output: how many were drawn, averaged over the picture

    // For previews.
    bool is_draft; // use the quality `fast`, whatever the shot's is
    bool skips_motion_blur;
    // A pinhole camera that replaces the shot's, with no motion blur and no overlays; or NULL.
    const View *free_camera;
} FrameRequest;

// A view's frustum over the whole shutter interval, and where boxes appear in it.
#pragma once

#include "render/frame.h"

typedef struct {
    int step_count; // that of the shutter samples, or 0 for a lens that does not change
    Lens lenses[SHUTTER_STEPS + 1];
    ImageSize size; // pixels
    int tile_size;
    double slack_pixels; // added round all bounds, for jitter and for motion that curves
} SweptFrustum;

static inline const Lens *frustum_centre_lens(const SweptFrustum *frustum) {
    return &frustum->lenses[frustum->step_count / 2];
}

void frustum_init_from_camera(SweptFrustum *frustum, const RenderFrame *frame);

// A box in the world at each of the shutter samples, or just once if it does not move.
typedef struct {
    int step_count;
    Box boxes[SHUTTER_STEPS + 1];
} SweptBox;

// Where something can appear at any time in the shutter interval.
typedef struct {
    bool is_visible; // otherwise the rest means nothing
    IntRect pixels, tiles;
    IntRect centre_pixels; // at shutter time 0. All zeroes unless it is wholly on screen then
    double min_depth;
} ScreenBounds;

ScreenBounds frustum_project_box(const SweptFrustum *frustum, const SweptBox *box,
                                 bool uses_frozen_camera);
// The same for a box that does not move.
ScreenBounds frustum_project_still_box(const SweptFrustum *frustum, Box box,
                                       bool uses_frozen_camera);

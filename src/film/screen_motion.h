// Measures how a body moves on screen while the shutter is open.
#pragma once

#include "render/frame.h"

typedef struct {
    double streak_pixels; // of its fastest corner in view, in the whole shutter interval
    double slice_count;   // that would keep its path straight within each slice
    bool is_thin_and_fast;
} ScreenMotion;

ScreenMotion screen_motion_of_body(const RenderFrame *frame, int body);
// The motion that the camera gives to what stands still in the middle distance.
ScreenMotion screen_motion_of_scenery(const RenderFrame *frame);
// How many slices a straight streak of this length needs, for what it hides and uncovers.
double screen_motion_slices_for_streak(const RenderFrame *frame, double streak_pixels);

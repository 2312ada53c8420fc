// The overlays that overlay.c draws in turn.
#pragma once

#include "camera/prepared_shot.h"
#include "measure/input_controls.h"
#include "overlay/canvas.h"

#define OVERLAY_WHITE UNIT_SCALE
#define OVERLAY_PANEL_COLOR ((Vec3){0.004, 0.005, 0.008})
#define OVERLAY_PANEL_OPACITY 0.62

// One frame.
typedef struct {
    Canvas *canvas;
    const PreparedShot *shot;
    int64_t frame;
    const Clip *clip;
    const PreparedClip *prepared_clip;
    SampleTime moment;
    double left, top, width, height; // of the picture, within its bars
    double unit;                     // the height of small letters
    const InputControls *controls;
} OverlayFrame;

void overlay_draw_tags(const OverlayFrame *page);
void overlay_draw_timecode(const OverlayFrame *page);
void overlay_draw_speed(const OverlayFrame *page);
void overlay_draw_inputs(const OverlayFrame *page);

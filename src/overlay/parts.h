// The overlays that overlay.c draws in turn.
#pragma once

#include "camera/shoot.h"
#include "measure/controls.h"
#include "overlay/pen.h"

#define WHITE UNIT_SCALE
#define PANEL ((Vec3){0.004, 0.005, 0.008})
#define PANEL_OPACITY 0.62

// One frame.
typedef struct {
    Pen *pen;
    const Shoot *shoot;
    int64_t frame;
    const Clip *clip;
    const Setup *setup;
    Moment moment;
    double left, top, width, height; // of the picture, within its bars
    double unit;                     // the height of small letters
    const Controls *controls;
} Page;

void tags_draw(const Page *page);
void timecode_draw(const Page *page);
void speed_draw(const Page *page);
void inputs_draw(const Page *page);

// The elements that overlay.c draws over a frame, and the style that they share.
#pragma once

#include "camera/prepared_shot.h"
#include "measure/input_controls.h"
#include "overlay/canvas.h"
#include "overlay/overlay.h"

// Colours are in linear light.
#define OVERLAY_WHITE ((Vec3){1, 1, 1})
#define OVERLAY_PANEL_COLOR ((Vec3){0.004, 0.005, 0.008})
#define OVERLAY_PANEL_OPACITY 0.62
#define OVERLAY_PANEL_RADIUS 0.35 // in ems

// The frame that is being drawn on.
typedef struct {
    Canvas *canvas;
    const PreparedShot *shot;
    int64_t frame_index;
    const Clip *clip;
    const PreparedClip *prepared_clip;
    SampleTime world_time;
    double left, top, width, height; // of the picture within any letterbox bars, in pixels
    // The size of ordinary text, in pixels. Elements give their lengths as multiples of it, and
    // keep one em away from the picture's edges.
    double em;
    const InputControls *input_controls; // those that the clip shows
} OverlayFrame;

void overlay_draw_thirds(const OverlayFrame *frame);
void overlay_draw_name_tags(const OverlayFrame *frame);
void overlay_draw_timecode(const OverlayFrame *frame);
void overlay_draw_speed(const OverlayFrame *frame);
void overlay_draw_values(const OverlayFrame *frame);
void overlay_draw_feed(const OverlayFrame *frame);
void overlay_draw_inputs(const OverlayFrame *frame);
void overlay_draw_titles(const OverlayFrame *frame);

TitleBounds overlay_measure_title(const OverlayFrame *frame, const Title *title);
// A recorded value as text, for free(). NULL before it is first recorded.
char *overlay_format_value(const OverlayFrame *frame, const char *name, ValueFormat format);

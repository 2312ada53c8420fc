// What is written over a finished frame, and so never blurs: titles, readouts, tags and guides.
#pragma once

#include "camera/prepared_shot.h"
#include "model/image.h"

typedef struct OverlayRenderer OverlayRenderer;

// The shoot and the report, which hears of missing fonts and characters, must outlive it.
OverlayRenderer *overlay_renderer_create(const PreparedShot *shoot, Report *report);
void overlay_renderer_destroy(OverlayRenderer *overlays);
void overlay_renderer_draw(OverlayRenderer *overlays, int64_t frame, Image *image);

// Draws titles, readouts, name tags and guides over a finished frame, where nothing blurs them.
#pragma once

#include "camera/prepared_shot.h"
#include "model/image.h"

typedef struct OverlayRenderer OverlayRenderer;

// The shot and the report must outlive the renderer. The report receives its warnings, such as
// those about missing fonts and characters.
OverlayRenderer *overlay_renderer_create(const PreparedShot *shot, Report *report);
void overlay_renderer_destroy(OverlayRenderer *renderer);
// `image` is the whole frame, with any letterbox bars.
void overlay_renderer_draw(OverlayRenderer *renderer, int64_t frame_index, Image *image);

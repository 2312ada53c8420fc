// Draws titles, readouts, name tags and guides over a finished frame, where nothing blurs them.
#pragma once

#include "camera/prepared_shot.h"
#include "model/image.h"

typedef struct OverlayRenderer OverlayRenderer;

// The report must outlive the renderer. It receives warnings, such as those about missing fonts and
// characters. A renderer is for one shot, or copies of it.
OverlayRenderer *overlay_renderer_create(Report *report);
void overlay_renderer_destroy(OverlayRenderer *renderer);

typedef enum {
    OVERLAYS_OF_CLIP = 1,
    OVERLAYS_OF_FILM = 2, // the titles that are timed from the film's start
    OVERLAYS_ALL = OVERLAYS_OF_CLIP | OVERLAYS_OF_FILM
} OverlayLayers;

// `image` is the whole frame, with any letterbox bars.
void overlay_renderer_draw(OverlayRenderer *renderer, const PreparedShot *shot, int64_t frame_index,
                           OverlayLayers layers, Image *image);

// In fractions of the frame, from its top left.
typedef struct {
    double left, top, width, height;
} TitleBounds;

// Where a title rests in a frame, once it has come in.
TitleBounds overlay_renderer_title_bounds(OverlayRenderer *renderer, const PreparedShot *shot,
                                          int64_t frame_index, const Title *title);

// Labels for pictures that share one image: two films side by side, or a contact sheet's
// thumbnails.
#pragma once

#include "overlay/canvas.h"

// Labels two pictures that meet in the middle of the image as A and B, and draws a line between
// them. Each is `picture_width` pixels wide, and starts at the row `picture_top`.
void captions_draw_side_by_side(Canvas *canvas, const char *const labels[2], int picture_width,
                                int picture_top);
// Draws one line of text in a box, which should be black.
void captions_draw_thumbnail_label(Canvas *canvas, const char *text, int left, int top, int width,
                                   int height);

// The labels of two pictures that meet in the middle of a frame, and the line between them.
#pragma once

#include "overlay/canvas.h"

// Each picture is `width` pixels wide, and begins at the row `top`.
void captions_draw_side_by_side(Canvas *pen, const char *const labels[2], int width, int top);
// One line on black, in a box whose top left is given.
void captions_draw_thumbnail_label(Canvas *pen, const char *text, int x, int y, int height,
                                   int width);

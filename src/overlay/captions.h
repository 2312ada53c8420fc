// The labels of two pictures that meet in the middle of a frame, and the line between them.
#pragma once

#include "overlay/pen.h"

// Each picture is `width` pixels wide, and begins at the row `top`.
void captions_draw(Pen *pen, const char *const labels[2], int width, int top);
// One line on black, in a box whose top left is given.
void caption_draw_small(Pen *pen, const char *text, int x, int y, int height, int width);

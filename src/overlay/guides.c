// The rule-of-thirds grid: thin white lines, each on a wider dark one.
#include "overlay/elements.h"

static const double LINE_WIDTH = 1.0 / 16; // in ems
static const double LINE_OPACITY = 0.7;
static const double OUTLINE_WIDTH_RATIO = 3; // to the white line's width
static const double OUTLINE_OPACITY = 0.2;

void overlay_draw_thirds(const OverlayFrame *frame) {
    cairo_t *cairo = frame->canvas->cairo;
    cairo_new_path(cairo);
    for (int third = 1; third <= 2; third++) {
        cairo_move_to(cairo, frame->left + frame->width * third / 3, frame->top);
        cairo_rel_line_to(cairo, 0, frame->height);
        cairo_move_to(cairo, frame->left, frame->top + frame->height * third / 3);
        cairo_rel_line_to(cairo, frame->width, 0);
    }
    const double line_pixels = fmax(LINE_WIDTH * frame->em, 1);
    canvas_set_color(frame->canvas, OVERLAY_PANEL_COLOR, OUTLINE_OPACITY);
    cairo_set_line_width(cairo, OUTLINE_WIDTH_RATIO * line_pixels);
    cairo_stroke_preserve(cairo);
    canvas_set_color(frame->canvas, OVERLAY_WHITE, LINE_OPACITY);
    cairo_set_line_width(cairo, line_pixels);
    cairo_stroke(cairo);
}

// Text and panels on a picture, through Pango and Cairo. Lengths are in pixels.
#pragma once

#include <pango/pangocairo.h>

#include "base/names.h"
#include "base/vector.h"
#include "model/image.h"

// All zeroes but the report is ready.
typedef struct {
    Report *report;
    NameMap checked_texts;
    PangoContext *context;
    cairo_t *cairo; // between canvas_begin and canvas_end
    Image *image;
    const char *font;
} Canvas;

typedef struct {
    PangoLayout *layout;
    double indent, width, height;
} TextLayout;

void canvas_begin(Canvas *pen, Image *image, const char *font);
void canvas_end(Canvas *pen);
void canvas_free(Canvas *pen);

void canvas_set_color(const Canvas *pen, Vec3 linear, double opacity);
void canvas_fill_rounded_rect(const Canvas *pen, double x, double y, double width, double height,
                              double radius);
// Plain text, never markup, in lines of at most `widest`. Digits all have one width.
TextLayout canvas_lay_out_text(Canvas *pen, const char *text, double size, bool is_bold,
                               double widest);
// From its top left, in the pen's colour.
void canvas_draw_text(const Canvas *pen, TextLayout words, double x, double y);
// A dark rim, so that what is written there next reads on any picture.
void canvas_draw_text_shadow(const Canvas *pen, TextLayout words, double x, double y, double width,
                             double opacity);
void text_layout_free(TextLayout words);

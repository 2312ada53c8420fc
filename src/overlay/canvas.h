// Draws text and panels on an image, through Pango and Cairo. Lengths are in pixels, and positions
// are from the image's top left.
#pragma once

#include <pango/pangocairo.h>

#include "base/names.h"
#include "base/vector.h"
#include "model/image.h"

// Set `report`, and leave the rest zero. One canvas can draw on one image after another.
typedef struct {
    Report *report;        // receives warnings about missing fonts and characters
    NameMap checked_texts; // the font names and texts that need no further warning
    PangoContext *pango;
    // These three are valid between canvas_begin and canvas_end.
    cairo_t *cairo;
    Image *image;
    const char *font;
} Canvas;

// The image is 8-bit sRGB, and Cairo treats its alpha as premultiplied. Until canvas_end, its
// pixels have Cairo's order of channels. `font` is a Pango font description, such as
// "DejaVu Sans Bold".
void canvas_begin(Canvas *canvas, Image *image, const char *font);
void canvas_end(Canvas *canvas);
void canvas_free(Canvas *canvas);

void canvas_set_color(const Canvas *canvas, Vec3 linear_color, double opacity);
// The radius is reduced to fit, so a square with a large radius is a disc.
void canvas_fill_rounded_rect(const Canvas *canvas, double left, double top, double width,
                              double height, double radius);

// Draws an image that has straight alpha, scaled to that width.
void canvas_draw_image(const Canvas *canvas, const Image *image, double left, double top,
                       double width, double opacity);

typedef enum { TEXT_REGULAR, TEXT_BOLD } TextWeight;

typedef struct {
    PangoLayout *pango_layout;
    double indent; // from the layout's origin to the left edge of the text
    double width, height;
} TextLayout;

// Lays out plain text, never markup, in centred lines. All digits have the same width.
TextLayout canvas_lay_out_text(Canvas *canvas, const char *text, double font_size,
                               TextWeight weight, double max_width);
void text_layout_free(TextLayout *layout);
// Draws in the current colour.
void canvas_draw_text(const Canvas *canvas, const TextLayout *layout, double left, double top);
// Draws a soft dark outline, so that the same text can then be read on any picture. It changes the
// current colour.
void canvas_draw_text_shadow(const Canvas *canvas, const TextLayout *layout, double left,
                             double top, double outline_width, double opacity);

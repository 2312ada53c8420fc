// Text and panels on a picture, through Pango and Cairo. Lengths are in pixels.
#pragma once

#include <pango/pangocairo.h>

#include "base/names.h"
#include "base/vector.h"
#include "model/image.h"

// All zeroes but the report is ready.
typedef struct {
    Report *report;
    Names complaints;
    PangoContext *context;
    cairo_t *cairo; // between pen_begin and pen_end
    Image *image;
    const char *font;
} Pen;

typedef struct {
    PangoLayout *layout;
    double indent, width, height;
} Words;

void pen_begin(Pen *pen, Image *image, const char *font);
void pen_end(Pen *pen);
void pen_free(Pen *pen);

void pen_color(const Pen *pen, Vec3 linear, double opacity);
void pen_panel(const Pen *pen, double x, double y, double width, double height, double radius);
// Plain text, never markup, in lines of at most `widest`. Digits all have one width.
Words pen_set(Pen *pen, const char *text, double size, bool is_bold, double widest);
// From its top left, in the pen's colour.
void pen_write(const Pen *pen, Words words, double x, double y);
// A dark rim, so that what is written there next reads on any picture.
void pen_shade(const Pen *pen, Words words, double x, double y, double width, double opacity);
void words_free(Words words);

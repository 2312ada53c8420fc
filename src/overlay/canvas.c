// Wraps an image in a Cairo surface, and lays out text with Pango.
#include "overlay/canvas.h"

#include <assert.h>
#include <string.h>

#include "base/choices.h"
#include "base/color.h"

enum { BYTES_PER_PIXEL = 4 };

// A shadow is this many strokes of growing width, over each other.
enum { SHADOW_STROKE_COUNT = 5 };
// It lies lower than its text, by its width over this.
static const double SHADOW_DROP_DIVISOR = 6;

// Converts between the image's RGBA and Cairo's BGRA.
static void swap_red_and_blue(const Image *image) {
    const size_t pixel_count = image_pixel_count(image);
    uint8_t *pixels = image->pixels;
    for (size_t i = 0; i < pixel_count; i++) {
        uint8_t *pixel = pixels + BYTES_PER_PIXEL * i;
        const uint8_t first_channel = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = first_channel;
    }
}

// Hinting is off, so that text moves smoothly and has the same layout at every size of frame.
static PangoContext *create_pango_context(void) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, FALSE);
    cairo_font_options_destroy(options);
    return context;
}

// Returns true only the first time that it is given this text.
static bool mark_as_checked(Canvas *canvas, const char *text) {
    if (rt_name_map_find(&canvas->checked_texts, text) >= 0)
        return false;
    rt_name_map_set(&canvas->checked_texts, text, 0);
    return true;
}

// A list of families, or a generic one, always finds some font.
static bool is_family_missing(const Canvas *canvas, const char *family) {
    static const char *const generic_families[] = {"sans-serif", "sans", "serif", "monospace",
                                                   NULL};
    if (strchr(family, ',') || rt_choices_find(generic_families, family) != NO_CHOICE)
        return false;
    return !pango_font_map_get_family(pango_context_get_font_map(canvas->pango), family);
}

static void warn_if_font_is_missing(Canvas *canvas) {
    PangoFontDescription *description = pango_font_description_from_string(canvas->font);
    const char *family = pango_font_description_get_family(description);
    if (family && is_family_missing(canvas, family))
        rt_warn(canvas->report, "the font \"%s\" is not installed, so another stands in for it",
                family);
    pango_font_description_free(description);
}

void canvas_begin(Canvas *canvas, Image *image, const char *font) {
    assert(!canvas->cairo);
    if (!canvas->pango)
        canvas->pango = create_pango_context();
    canvas->image = image;
    canvas->font = font;
    if (mark_as_checked(canvas, font))
        warn_if_font_is_missing(canvas);
    swap_red_and_blue(image);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(image->pixels, CAIRO_FORMAT_ARGB32, image->width,
                                            image->height, BYTES_PER_PIXEL * image->width);
    canvas->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
}

void canvas_end(Canvas *canvas) {
    assert(canvas->cairo);
    cairo_destroy(canvas->cairo);
    canvas->cairo = NULL;
    swap_red_and_blue(canvas->image);
}

void canvas_free(Canvas *canvas) {
    if (canvas->pango)
        g_object_unref(canvas->pango);
    rt_name_map_free(&canvas->checked_texts);
}

void canvas_set_color(const Canvas *canvas, Vec3 linear_color, double opacity) {
    cairo_set_source_rgba(canvas->cairo, rt_srgb_from_linear(linear_color.x),
                          rt_srgb_from_linear(linear_color.y), rt_srgb_from_linear(linear_color.z),
                          opacity);
}

void canvas_fill_rounded_rect(const Canvas *canvas, double left, double top, double width,
                              double height, double radius) {
    radius = fmin(radius, fmin(width, height) / 2);
    // These four locate the centres of the corners' arcs.
    const double inner_left = left + radius;
    const double inner_right = left + width - radius;
    const double inner_top = top + radius;
    const double inner_bottom = top + height - radius;
    cairo_t *cairo = canvas->cairo;
    cairo_new_path(cairo);
    cairo_arc(cairo, inner_right, inner_bottom, radius, 0, PI / 2);
    cairo_arc(cairo, inner_left, inner_bottom, radius, PI / 2, PI);
    cairo_arc(cairo, inner_left, inner_top, radius, PI, 3 * PI / 2);
    cairo_arc(cairo, inner_right, inner_top, radius, 3 * PI / 2, 2 * PI);
    cairo_fill(cairo);
}

void canvas_draw_image(const Canvas *canvas, const Image *image, double left, double top,
                       double width, double opacity) {
    Image premultiplied = image_allocate(image->width, image->height);
    for (size_t i = 0; i < BYTES_PER_PIXEL * image_pixel_count(image); i += BYTES_PER_PIXEL) {
        const uint8_t *pixel = image->pixels + i;
        for (size_t channel = 0; channel < 3; channel++)
            premultiplied.pixels[i + 2 - channel] =
                (uint8_t)((pixel[channel] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX);
        premultiplied.pixels[i + 3] = pixel[3];
    }
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(premultiplied.pixels, CAIRO_FORMAT_ARGB32, image->width,
                                            image->height, BYTES_PER_PIXEL * image->width);
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, left, top);
    cairo_scale(cairo, width / image->width, width / image->width);
    cairo_rectangle(cairo, 0, 0, image->width, image->height);
    cairo_clip(cairo);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD); // keeps its edges sharp
    cairo_paint_with_alpha(cairo, opacity);
    cairo_restore(cairo);
    cairo_surface_destroy(surface);
    image_free(&premultiplied);
}

// A weight that the font's description gives is kept.
static void set_font(PangoLayout *layout, const char *font, double font_size, TextWeight weight) {
    PangoFontDescription *description = pango_font_description_from_string(font);
    pango_font_description_set_absolute_size(description, fmax(font_size, 1) * PANGO_SCALE);
    if (weight == TEXT_BOLD &&
        pango_font_description_get_weight(description) == PANGO_WEIGHT_NORMAL)
        pango_font_description_set_weight(description, PANGO_WEIGHT_BOLD);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
}

static void use_tabular_digits(PangoLayout *layout) {
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
}

TextLayout canvas_lay_out_text(Canvas *canvas, const char *text, double font_size,
                               TextWeight weight, double max_width) {
    PangoLayout *layout = pango_layout_new(canvas->pango);
    set_font(layout, canvas->font, font_size, weight);
    use_tabular_digits(layout);
    pango_layout_set_width(layout, (int)(max_width * PANGO_SCALE));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout, text, -1);
    if (pango_layout_get_unknown_glyphs_count(layout) > 0 && mark_as_checked(canvas, text))
        rt_warn(canvas->report, "no installed font has all the characters of \"%s\"", text);
    PangoRectangle extents;
    pango_layout_get_extents(layout, NULL, &extents);
    return (TextLayout){
        .pango_layout = layout,
        .indent = (double)extents.x / PANGO_SCALE,
        .width = (double)extents.width / PANGO_SCALE,
        .height = (double)extents.height / PANGO_SCALE,
    };
}

void text_layout_free(TextLayout *layout) {
    if (layout->pango_layout)
        g_object_unref(layout->pango_layout);
    *layout = (TextLayout){0};
}

void canvas_draw_text(const Canvas *canvas, const TextLayout *layout, double left, double top) {
    cairo_move_to(canvas->cairo, left - layout->indent, top);
    pango_cairo_show_layout(canvas->cairo, layout->pango_layout);
}

void canvas_draw_text_shadow(const Canvas *canvas, const TextLayout *layout, double left,
                             double top, double outline_width, double opacity) {
    cairo_t *cairo = canvas->cairo;
    cairo_new_path(cairo);
    cairo_move_to(cairo, left - layout->indent, top + outline_width / SHADOW_DROP_DIVISOR);
    pango_cairo_layout_path(cairo, layout->pango_layout);
    canvas_set_color(canvas, (Vec3){0}, opacity / SHADOW_STROKE_COUNT);
    for (int stroke = 1; stroke <= SHADOW_STROKE_COUNT; stroke++) {
        cairo_set_line_width(cairo, outline_width * stroke / SHADOW_STROKE_COUNT);
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

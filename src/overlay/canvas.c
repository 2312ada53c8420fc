#include "overlay/canvas.h"

#include <string.h>

#include "base/color.h"
#include "base/word_list.h"

// Cairo has its channels in the other order.
static void swap_red_and_blue(const Image *image) {
    size_t count = (size_t)image->width * (size_t)image->height;
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + 4 * count; pixel += 4) {
        uint8_t red = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = red;
    }
}

// No hinting, so that a tag glides and a picture has the same layout at every size.
static PangoContext *context_create(void) {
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

static bool is_news(Canvas *pen, const char *complaint) {
    bool known = rt_name_map_find(&pen->checked_texts, complaint) >= 0;
    rt_name_map_set(&pen->checked_texts, complaint, 0);
    return !known;
}

static void check_font(Canvas *pen) {
    PangoFontDescription *description = pango_font_description_from_string(pen->font);
    const char *family = pango_font_description_get_family(description);
    if (family && !strchr(family, ',') &&
        !pango_font_map_get_family(pango_context_get_font_map(pen->context), family) &&
        rt_word_list_find("sans-serif|sans|serif|monospace", family) < 0)
        rt_warn(pen->report, "the font \"%s\" is not installed, so another stands in for it",
                family);
    pango_font_description_free(description);
}

void canvas_begin(Canvas *pen, Image *image, const char *font) {
    if (!pen->context)
        pen->context = context_create();
    pen->image = image;
    pen->font = font;
    if (is_news(pen, font))
        check_font(pen);
    swap_red_and_blue(image);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, 4 * image->width);
    pen->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_line_join(pen->cairo, CAIRO_LINE_JOIN_ROUND);
}

void canvas_end(Canvas *pen) {
    cairo_destroy(pen->cairo);
    pen->cairo = NULL;
    swap_red_and_blue(pen->image);
}

void canvas_free(Canvas *pen) {
    if (pen->context)
        g_object_unref(pen->context);
    rt_name_map_free(&pen->checked_texts);
}

void canvas_set_color(const Canvas *pen, Vec3 linear, double opacity) {
    cairo_set_source_rgba(pen->cairo, rt_srgb_from_linear(linear.x), rt_srgb_from_linear(linear.y),
                          rt_srgb_from_linear(linear.z), opacity);
}

void canvas_fill_rounded_rect(const Canvas *pen, double x, double y, double width, double height,
                              double radius) {
    radius = fmin(radius, fmin(width, height) / 2);
    cairo_new_path(pen->cairo);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(pen->cairo, corner % 3 ? x + radius : x + width - radius,
                  corner < 2 ? y + height - radius : y + radius, radius, corner * PI / 2,
                  (corner + 1) * PI / 2);
    cairo_fill(pen->cairo);
}

TextLayout canvas_lay_out_text(Canvas *pen, const char *text, double size, bool is_bold,
                               double widest) {
    PangoLayout *layout = pango_layout_new(pen->context);
    PangoFontDescription *font = pango_font_description_from_string(pen->font);
    pango_font_description_set_absolute_size(font, fmax(size, 1) * PANGO_SCALE);
    if (is_bold && pango_font_description_get_weight(font) == PANGO_WEIGHT_NORMAL)
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    pango_layout_set_width(layout, (int)(widest * PANGO_SCALE));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout, text, -1);
    if (pango_layout_get_unknown_glyphs_count(layout) > 0 && is_news(pen, text))
        rt_warn(pen->report, "no installed font has all the characters of \"%s\"", text);
    PangoRectangle box;
    pango_layout_get_extents(layout, NULL, &box);
    return (TextLayout){layout, (double)box.x / PANGO_SCALE, (double)box.width / PANGO_SCALE,
                        (double)box.height / PANGO_SCALE};
}

void canvas_draw_text(const Canvas *pen, TextLayout words, double x, double y) {
    cairo_move_to(pen->cairo, x - words.indent, y);
    pango_cairo_show_layout(pen->cairo, words.layout);
}

void canvas_draw_text_shadow(const Canvas *pen, TextLayout words, double x, double y, double width,
                             double opacity) {
    enum { RINGS = 5 };
    cairo_new_path(pen->cairo);
    cairo_move_to(pen->cairo, x - words.indent, y + width / 6);
    pango_cairo_layout_path(pen->cairo, words.layout);
    canvas_set_color(pen, (Vec3){0}, opacity / RINGS);
    for (int ring = 1; ring <= RINGS; ring++) {
        cairo_set_line_width(pen->cairo, width * ring / RINGS);
        cairo_stroke_preserve(pen->cairo);
    }
    cairo_new_path(pen->cairo);
}

void text_layout_free(TextLayout words) {
    g_object_unref(words.layout);
}

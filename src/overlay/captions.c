#include "overlay/captions.h"

#include "overlay/elements.h"

// It stands above its picture if there is room, and otherwise within it.
static void caption_draw(Canvas *pen, const char *text, double middle, double width, double top) {
    double unit = width / 22;
    char *valid = g_utf8_make_valid(text, -1);
    TextLayout words = canvas_lay_out_text(pen, valid, unit, true, width - 2 * unit);
    double x = middle - words.width / 2, y = top - words.height - 0.5 * unit;
    if (y < 0) {
        y = top + 0.7 * unit;
        canvas_set_color(pen, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY);
        canvas_fill_rounded_rect(pen, x - 0.5 * unit, y - 0.2 * unit, words.width + unit,
                                 words.height + 0.4 * unit, 0.3 * unit);
    }
    canvas_set_color(pen, OVERLAY_WHITE, 1);
    canvas_draw_text(pen, words, x, y);
    text_layout_free(words);
    g_free(valid);
}

void captions_draw_side_by_side(Canvas *pen, const char *const labels[2], int width, int top) {
    double middle = floor(pen->image->width / 2.0), half = ceil(width / 480.0);
    canvas_set_color(pen, (Vec3){0}, 1);
    canvas_fill_rounded_rect(pen, middle - half, 0, 2 * half, pen->image->height, 0);
    for (int i = 0; i < 2; i++) {
        char *text = rt_format("%c: %s", 'A' + i, labels[i]);
        caption_draw(pen, text, middle + (i - 0.5) * width, width, top);
        free(text);
    }
}

void captions_draw_thumbnail_label(Canvas *pen, const char *text, int x, int y, int height,
                                   int width) {
    TextLayout words = canvas_lay_out_text(pen, text, 0.65 * height, false, width);
    canvas_set_color(pen, OVERLAY_WHITE, 0.85);
    canvas_draw_text(pen, words, x + 2, y + (height - words.height) / 2);
    text_layout_free(words);
}

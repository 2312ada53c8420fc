#include "overlay/captions.h"

#include "overlay/parts.h"

// It stands above its picture if there is room, and otherwise within it.
static void caption_draw(Pen *pen, const char *text, double middle, double width, double top) {
    double unit = width / 22;
    char *valid = g_utf8_make_valid(text, -1);
    Words words = pen_set(pen, valid, unit, true, width - 2 * unit);
    double x = middle - words.width / 2, y = top - words.height - 0.5 * unit;
    if (y < 0) {
        y = top + 0.7 * unit;
        pen_color(pen, PANEL, PANEL_OPACITY);
        pen_panel(pen, x - 0.5 * unit, y - 0.2 * unit, words.width + unit,
                  words.height + 0.4 * unit, 0.3 * unit);
    }
    pen_color(pen, WHITE, 1);
    pen_write(pen, words, x, y);
    words_free(words);
    g_free(valid);
}

void captions_draw(Pen *pen, const char *const labels[2], int width, int top) {
    double middle = floor(pen->image->width / 2.0), half = ceil(width / 480.0);
    pen_color(pen, (Vec3){0}, 1);
    pen_panel(pen, middle - half, 0, 2 * half, pen->image->height, 0);
    for (int i = 0; i < 2; i++) {
        char *text = rt_format("%c: %s", 'A' + i, labels[i]);
        caption_draw(pen, text, middle + (i - 0.5) * width, width, top);
        free(text);
    }
}

void caption_draw_small(Pen *pen, const char *text, int x, int y, int height, int width) {
    Words words = pen_set(pen, text, 0.65 * height, false, width);
    pen_color(pen, WHITE, 0.85);
    pen_write(pen, words, x + 2, y + (height - words.height) / 2);
    words_free(words);
}
